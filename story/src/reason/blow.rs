//! The pieces and squares that an idea rests on. Only these can be a cause, or need a defence.

use plytale_chess::{
    Line, Placed, material,
    motifs::{self, Motif},
};
use shakmaty::{Move, Square};

use super::{Idea, Theme};
use crate::{
    claim::{Chance, Point, Purpose},
    line::spoils,
    point,
};

pub struct Blow {
    /// The first move's name.
    pub san: String,
    /// The mover's moves, and then a mate that they threaten.
    pub moves: Vec<Move>,
    /// The dearest piece that falls, where it stands at the start.
    pub victim: Option<Placed>,
    /// The pieces that are attacked, forked or pinned before they have moved.
    pub hit: Vec<Placed>,
    /// Those of them that the first move hits.
    pub hit_at_once: Vec<Placed>,
    /// The squares beside the king that are aimed at.
    pub aimed_at: Vec<Square>,
    pub mates: bool,
    /// Where the piece stood that the mistake moved.
    pub risked: Option<Square>,
}

impl Blow {
    pub fn of(idea: &Idea) -> Blow {
        let (line, shown) = (&idea.line, idea.line.prefix(idea.shown));
        let mut blow = Blow {
            san: line.prefix(1).sans().concat(),
            moves: shown.moves().step_by(2).collect(),
            victim: victim(&shown).filter(|_| idea.theme == Theme::Material),
            hit: Vec::new(),
            hit_at_once: Vec::new(),
            aimed_at: Vec::new(),
            mates: idea.theme == Theme::Mate,
            risked: None,
        };
        let tactics = motifs::find(&shown, None).into_iter().filter(|(ply, _)| *ply <= 3);
        let points = (1..=idea.shown.min(3))
            .step_by(2)
            .flat_map(|ply| point::of(line, ply).into_iter().map(move |purpose| (ply, purpose)));
        for (ply, purpose) in
            tactics.map(|(ply, motif)| (ply, Purpose::Tactic(motif))).chain(points)
        {
            let known = blow.hit.len();
            blow.add(purpose, line, ply);
            blow.hit_at_once.extend(blow.hit.iter().skip(known).filter(|_| ply == 1));
        }
        let start = line.start().board();
        blow.hit.retain(|piece| Placed::on(start, piece.square) == Some(*piece));
        blow
    }

    fn add(&mut self, purpose: Purpose, line: &Line, ply: usize) {
        match purpose {
            Purpose::Tactic(Motif::Fork { targets }) => self.hit.extend(targets),
            Purpose::Point(Point::Attacks { targets }) => self.hit.extend(targets),
            Purpose::Tactic(Motif::Skewer { front, behind })
            | Purpose::Point(
                Point::Skewers { front, behind }
                | Point::Pins { pinned: front, behind }
                | Point::AttacksPinned { pinned: front, behind }
                | Point::GuardIsPinned { guard: front, behind },
            ) => self.hit.extend([front, behind]),
            Purpose::Tactic(Motif::Discovered { target, .. } | Motif::Trapped { target })
            | Purpose::Point(Point::Traps { target } | Point::ThreatensToTrap { target, .. }) => {
                self.hit.push(target);
            }
            Purpose::Point(Point::AimsAt { square }) => self.aimed_at.push(square.0),
            Purpose::Threatens(menace) if matches!(menace.chance, Chance::Mate { .. }) => {
                let again = line.position(ply).passed();
                let mate =
                    again.zip(menace.line.first()).and_then(|(at, san)| at.read_move(san).ok());
                self.aimed_at.extend(mate.map(Move::to));
            }
            _ => (),
        }
    }

    pub fn first(&self) -> Option<Move> {
        self.moves.first().copied()
    }

    /// The squares that it needs: where it starts, where it aims, and where it mates or wins a piece.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        let last = self.moves.last().filter(|_| self.mates && self.moves.len() <= 2);
        let landings = self.moves.first().into_iter().chain(last).map(|played| played.to());
        landings.chain(self.aimed_at.iter().copied()).chain(self.victim.map(|victim| victim.square))
    }
}

fn victim(line: &Line) -> Option<Placed> {
    let dearest =
        spoils(line).won.into_iter().max_by_key(|piece| material::value((*piece).into()))?;
    let takes_it = |ply: &usize| line.played(*ply).and_then(Move::capture) == Some(dearest.into());
    let ply = (1..=line.len()).step_by(2).find(takes_it)?;
    let mut square = line.played(ply)?.to();
    for earlier in (2..ply).step_by(2).rev().filter_map(|ply| line.played(ply)) {
        square = earlier.from().filter(|_| earlier.to() == square).unwrap_or(square);
    }
    Placed::on(line.start().board(), square).filter(|piece| piece.piece == dearest)
}
