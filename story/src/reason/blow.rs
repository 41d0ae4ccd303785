//! The pieces and squares that an idea rests on. Only these can be a cause, or need a defence.

use plytale_chess::{
    Ending, Line, Placed, Position, material,
    motifs::{self, Motif},
    pressure,
};
use shakmaty::{Bitboard, Move, Role, Square, attacks};

use super::{Idea, IdeaKind};
use crate::{
    claim::{Chance, Headline, Point, Purpose},
    lines::{point, spoils},
};

pub struct Blow {
    /// The first move's name.
    pub san: String,
    /// The mover's moves.
    pub moves: Vec<Move>,
    /// Their names.
    pub sans: Vec<String>,
    /// The dearest piece that falls, where it stands at the start.
    pub victim: Option<Placed>,
    /// The pieces that are attacked, forked or pinned before they have moved.
    pub hit: Vec<Placed>,
    /// Those of them that the first move hits.
    pub hit_at_once: Vec<Placed>,
    /// Two pieces that its first move attacks at once.
    pub forked: Vec<Placed>,
    /// The mates that its moves threaten, each with its square.
    pub aimed_at: Vec<(Square, String)>,
    /// It carries some of the drop, and is worth guarding against.
    pub is_notable: bool,
    /// Its first move gets out of check.
    pub answers_check: bool,
    /// It draws by checks without end.
    pub is_perpetual: bool,
    /// A piece that runs out of squares.
    pub trapped: Option<Placed>,
    /// The mover's other pieces that bear on the first move's square.
    pub backers: Bitboard,
    /// A piece of the mover's and an enemy on its line, whose screen moves away or is pinned.
    pub line_ups: Vec<(Square, Square)>,
    pub mates: bool,
    pub is_an_attack: bool,
    /// It mates, wins material or draws.
    pub is_concrete: bool,
    /// How its steps end the game, if they do.
    pub ending: Option<Ending>,
    /// The position after its first move.
    pub struck: Position,
    /// Where the piece stood that the mistake moved, and where it went.
    pub risked: Option<Square>,
    pub risked_on: Option<Square>,
}

impl Blow {
    pub fn of(idea: &Idea) -> Blow {
        let (line, shown) = (&idea.line, idea.line.prefix(idea.shown));
        let mut blow = Blow {
            san: line.prefix(1).sans().concat(),
            moves: shown.moves().step_by(2).collect(),
            victim: victim(&shown).filter(|_| idea.theme == IdeaKind::Material),
            sans: shown.sans().into_iter().step_by(2).collect(),
            forked: Vec::new(),
            answers_check: line.start().is_check(),
            is_notable: idea.weight >= 50,
            is_perpetual: idea
                .claims
                .iter()
                .any(|claim| matches!(claim, Headline::Perpetual { .. })),
            hit: Vec::new(),
            hit_at_once: Vec::new(),
            aimed_at: Vec::new(),
            trapped: None,
            backers: line.played(1).map_or(Bitboard::EMPTY, |first| {
                let others = pressure::bearing(line.start().board(), first.to(), line.mover());
                others & !Bitboard::from_iter(first.from())
            }),
            line_ups: line_ups(&shown, victim(&shown)),
            mates: idea.theme == IdeaKind::Mate,
            is_an_attack: idea.theme == IdeaKind::Attack,
            is_concrete: idea.theme.is_concrete(),
            ending: shown.end().ending(),
            struck: line.position(line.len().min(1)).clone(),
            risked: None,
            risked_on: None,
        };
        let tactics = motifs::find(&shown, None).into_iter().filter(|(ply, _)| *ply <= 3);
        // The last move of a combination collects, and whatever it attacks is beside the point.
        let last = if idea.shown > 3 || !blow.is_concrete { 3 } else { 1 };
        let points = (1..=idea.shown.min(last))
            .step_by(2)
            .flat_map(|ply| point::of(line, ply).into_iter().map(move |purpose| (ply, purpose)));
        for (ply, purpose) in
            tactics.map(|(ply, motif)| (ply, Purpose::Tactic(motif))).chain(points)
        {
            let known = blow.hit.len();
            let is_a_fork = matches!(purpose, Purpose::Tactic(Motif::Fork { .. }));
            blow.add(purpose, line, ply);
            blow.hit_at_once.extend(blow.hit.iter().skip(known).filter(|_| ply == 1));
            if ply == 1 && is_a_fork && blow.hit.len() == known + 2 {
                blow.forked = blow.hit[known..].to_vec();
            }
        }
        let start = line.start().board();
        blow.hit.retain(|piece| Placed::on(start, piece.square) == Some(*piece));
        blow
    }

    fn add(&mut self, purpose: Purpose, line: &Line, ply: usize) {
        match purpose {
            Purpose::Tactic(Motif::Fork { targets }) => self.hit.extend(targets),
            Purpose::Point(Point::Attacks { targets, .. }) => self.hit.extend(targets),
            Purpose::Point(
                Point::DoubleAttack { direct, uncovered, .. }
                | Point::Hits { first: direct, second: uncovered },
            ) => self.hit.extend([direct, uncovered]),
            Purpose::Tactic(Motif::Skewer { front, behind })
            | Purpose::Point(
                Point::Skewers { front, behind }
                | Point::Pins { pinned: front, behind }
                | Point::AttacksPinned { pinned: front, behind }
                | Point::GuardIsPinned { guard: front, behind },
            ) => self.hit.extend([front, behind]),
            Purpose::Tactic(Motif::Discovered { target, .. }) => self.hit.push(target),
            Purpose::Tactic(Motif::Trapped { target })
            | Purpose::Point(Point::Traps { target } | Point::ThreatensToTrap { target, .. }) => {
                self.hit.push(target);
                self.trapped = Some(target);
            }

            Purpose::Threatens(threat) if matches!(threat.chance, Chance::Mate { .. }) => {
                let again = line.position(ply).passed();
                let mate =
                    again.zip(threat.line.first()).and_then(|(at, san)| at.read_move(san).ok());
                self.aimed_at.extend(mate.map(Move::to).zip(threat.line.first().cloned()));
            }
            _ => (),
        }
    }

    pub fn first(&self) -> Option<Move> {
        self.moves.first().copied()
    }

    /// The squares that it needs, each with the move that lands there: where it starts, and where it
    /// mates or takes a piece.
    pub fn squares(&self) -> impl Iterator<Item = (Square, &str)> {
        let is_needed = |(index, played): &(usize, &Move)| {
            let mates = self.mates && *index == 1 && self.sans[1].ends_with(['+', '#']);
            // A guard does not stop a cheaper piece from taking.
            let collects = self.victim.is_some_and(|victim| {
                victim.square == played.to()
                    && material::value(victim.piece.into()) <= material::value(played.role())
            });
            let takes_next =
                *index == 1 && !self.is_concrete && played.capture() == Some(Role::Pawn);
            *index == 0 || mates || collects || takes_next
        };
        let landings = self.moves.iter().enumerate().filter(is_needed);
        let landings = landings.map(|(index, played)| (played.to(), self.sans[index].as_str()));
        landings.chain(self.aimed_at.iter().map(|(square, san)| (*square, san.as_str())))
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

/// The kings, queens and rooks that the mover's moves uncover an attack on, or that pin a guard,
/// each after the piece whose line it stands on.
fn line_ups(line: &Line, victim: Option<Placed>) -> Vec<(Square, Square)> {
    let (mover, start) = (line.mover(), line.start().board());
    let mut found = Vec::new();
    for (played, ply) in line.moves().zip(1..).step_by(2).take(3) {
        let board = line.position(ply).board();
        let guards = board.attacks_to(played.to(), !mover, board.occupied());
        let pins = guards
            .into_iter()
            .chain(victim.map(|victim| victim.square))
            .filter_map(|guard| pressure::pin_on(board, guard));
        found.extend(pins.map(|pin| (pin.by.square, pin.behind.square)));
        // What the last move uncovers is no longer part of the combination, unless it is the king.
        let collects = ply == line.len() && victim.is_some();
        let pieces = if collects { Bitboard::EMPTY } else { board.rooks_and_queens() };
        for target in board.by_color(!mover) & (board.kings() | pieces) {
            let is_uncovered = |by: &Square| {
                *by != played.to()
                    && played
                        .from()
                        .is_some_and(|from| attacks::between(*by, target).contains(from))
            };
            let attackers = board.attacks_to(target, mover, board.occupied());
            found.extend(attackers.into_iter().filter(is_uncovered).map(|by| (by, target)));
        }
    }
    found.retain(|(by, target)| {
        start.color_at(*by) == Some(mover)
            && start.attacks_to(*target, mover, Bitboard::EMPTY).contains(*by)
    });
    found
}
