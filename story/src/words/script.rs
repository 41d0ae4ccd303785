//! A scene's claims, sorted by the sentences that they go into.

use std::cmp::Reverse;

use plytale_chess::{Piece, Side, motifs::Motif};

use super::{
    deed::{self, both},
    names::Voice,
    phrase::{Phrase, Value, say},
};
use crate::{
    claim::{Cause, Claim, Closing, Defence, Headline, People, Point, Purpose, Refuted, Spoils},
    format::Scene,
};

pub struct Script<'a> {
    pub sans: Vec<&'a str>,
    pub mover: Voice,
    pub headlines: Vec<&'a Headline>,
    pub closings: Vec<&'a Closing>,
    pub people: Vec<&'a People>,
    pub refuted: Option<&'a Refuted>,
    purposes: Vec<Vec<&'a Purpose>>,
}

impl<'a> Script<'a> {
    pub fn new(
        claims: &'a [Claim],
        sans: Vec<&'a str>,
        mover: Side,
        user: Option<Side>,
    ) -> Script<'a> {
        let mut script = Script {
            purposes: vec![Vec::new(); sans.len()],
            sans,
            mover: Voice::new(mover, user),
            headlines: Vec::new(),
            closings: Vec::new(),
            people: Vec::new(),
            refuted: None,
        };
        for claim in claims {
            match claim {
                Claim::Headline(headline) => script.headlines.push(headline),
                Claim::Closing(closing) => script.closings.push(closing),
                Claim::People(claim) => script.people.push(claim),
                Claim::Refuted(refuted) => script.refuted = Some(refuted),
                Claim::Step { ply, purpose } => {
                    let step = ply.checked_sub(1).and_then(|index| script.purposes.get_mut(index));
                    step.into_iter().for_each(|step| step.push(purpose));
                }
            }
        }
        script
    }

    pub fn of(scene: &'a Scene, mover: Side, user: Option<Side>) -> Script<'a> {
        let sans = scene.steps.iter().map(|step| step.san.as_str()).collect();
        Script::new(&scene.claims, sans, mover, user)
    }

    /// The steps from one ply to another.
    pub fn moves(&self, from: usize, to: usize) -> Value {
        Value::Moves((from..=to).map(|ply| self.san(ply)).collect::<Vec<_>>().join(" "))
    }

    /// Empty past the last step.
    pub fn san(&self, ply: usize) -> &'a str {
        ply.checked_sub(1).and_then(|index| self.sans.get(index)).copied().unwrap_or_default()
    }

    pub fn purposes(&self, ply: usize) -> &[&'a Purpose] {
        ply.checked_sub(1).and_then(|index| self.purposes.get(index)).map_or(&[], Vec::as_slice)
    }

    pub fn piece(&self, ply: usize) -> Piece {
        let moved = self.purposes(ply).iter().find_map(|purpose| match purpose {
            Purpose::Moves { piece } => Some(*piece),
            _ => None,
        });
        moved.unwrap_or(Piece::King)
    }

    /// What one of the mover's steps does, the most telling first, each with its interest.
    fn said(&self, ply: usize) -> Vec<(&'a Purpose, Phrase, u8)> {
        let (piece, san, purposes) = (self.piece(ply), self.san(ply), self.purposes(ply));
        let has = |wanted: Purpose| purposes.contains(&&wanted);
        let is_met = ply == 1 && self.defence().is_some_and(|(_, by)| !by.only_keeps());
        let pin_made = pin_made(purposes);
        let phrase = |purpose: &'a Purpose| match purpose {
            Purpose::Capture { piece } if has(Purpose::Recapture) => {
                Some((purpose, say!("takes-in-return", piece), 20))
            }
            Purpose::Capture { piece } if has(Purpose::Point(Point::Trades { takes: *piece })) => {
                None
            }
            Purpose::Point(Point::Trades { .. } | Point::Outnumbers { .. }) if is_met => None,
            Purpose::Tactic(Motif::Pin { .. } | Motif::RelativePin { .. })
                if let Some(made) = pin_made =>
            {
                Some((purpose, deed::of(made, piece, san, self.mover)?, purpose.interest()))
            }
            _ if Some(purpose) == pin_made => None,
            Purpose::Castles if has(Purpose::Check) => None,
            Purpose::Castles => Some((purpose, say!("castles-to-safety"), purpose.interest())),
            Purpose::Escape
                if is_met || has(Purpose::Check) || purposes.iter().any(|p| p.is_positional()) =>
            {
                None
            }
            Purpose::OutOfCheck if is_met => None,
            _ => Some((purpose, deed::of(purpose, piece, san, self.mover)?, purpose.interest())),
        };
        let mut said: Vec<_> = purposes.iter().copied().filter_map(phrase).collect();
        said.sort_by_key(|(_, _, interest)| Reverse(*interest));
        said
    }

    /// The most telling thing that one of the mover's steps does, and its interest.
    pub fn deed(&self, ply: usize) -> Option<(Phrase, u8)> {
        self.said(ply).into_iter().next().map(|(_, deed, interest)| (deed, interest))
    }

    /// The same with what it takes, or with its second point.
    pub fn deeds(&self, ply: usize) -> Option<(Phrase, u8)> {
        let said = self.said(ply);
        let ((main, deed, interest), others) = said.split_first()?;
        let taken = others.iter().find_map(|(purpose, ..)| match purpose {
            Purpose::Capture { piece }
                if main.is_the_point()
                    && !matches!(
                        main,
                        Purpose::Point(Point::StripsKing | Point::TakesPasser { .. })
                    ) =>
            {
                Some(piece)
            }
            _ => None,
        });
        let is_traded = others
            .iter()
            .find(|(purpose, ..)| matches!(purpose, Purpose::Point(Point::Trades { .. })));
        let second = others.iter().find(|(purpose, ..)| {
            purpose.is_positional()
                && (main.is_the_point() || **purpose == Purpose::Point(Point::Simplifies))
        });
        let whole = match (is_traded, taken, second) {
            (Some((_, trade, _)), ..) => both(trade.clone(), deed.clone()),
            (None, Some(piece), _) => both(say!("takes", piece = *piece), deed.clone()),
            (None, None, Some((_, second, _))) => both(deed.clone(), second.clone()),
            (None, None, None) => deed.clone(),
        };
        Some((whole, *interest))
    }

    pub fn find<T>(&self, read: impl Fn(&'a Headline) -> Option<T>) -> Option<T> {
        self.headlines.iter().copied().find_map(read)
    }

    pub fn has(&self, is_it: impl Fn(&Headline) -> bool) -> bool {
        self.headlines.iter().copied().any(is_it)
    }

    /// It tells a good move or a solution, and not a consequence.
    pub fn is_correct(&self) -> bool {
        self.has(|claim| claim.names_first_step() || matches!(claim, Headline::Key { .. }))
    }

    /// Its mover mates or wins material.
    pub fn gains(&self) -> bool {
        self.has(Headline::is_a_gain)
    }

    /// The gain on the road that loses least, where that is less than in the steps.
    pub fn least(&self) -> Option<&'a Spoils> {
        self.find(
            |claim| if let Headline::Least { spoils, .. } = claim { Some(spoils) } else { None },
        )
    }

    /// The gain, counted from the start of the exchange that led into the scene.
    pub fn overall(&self) -> Option<&'a Spoils> {
        self.find(
            |claim| if let Headline::Overall { spoils, .. } = claim { Some(spoils) } else { None },
        )
    }

    pub fn cause(&self) -> Option<&'a Cause> {
        self.find(|claim| if let Headline::Cause(cause) = claim { Some(cause) } else { None })
    }

    /// The enemy move that the first step meets, and how.
    pub fn defence(&self) -> Option<(&'a str, &'a Defence)> {
        self.find(|claim| {
            if let Headline::Meets { san, by } = claim { Some((san.as_str(), by)) } else { None }
        })
    }
}

/// The claim that a step makes the pin which its tactic rests on. It is said in the tactic's place.
pub fn pin_made<'a>(purposes: &[&'a Purpose]) -> Option<&'a Purpose> {
    let used = purposes.iter().find_map(|purpose| match purpose {
        Purpose::Tactic(Motif::Pin { pinned, .. } | Motif::RelativePin { pinned, .. }) => {
            Some(pinned)
        }
        _ => None,
    })?;
    let makes_it = |purpose: &&Purpose| matches!(purpose, Purpose::Point(Point::Pins { pinned, .. }) if pinned == used);
    purposes.iter().copied().find(makes_it)
}
