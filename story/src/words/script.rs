//! A scene's claims, sorted by the sentences that they go into.

use plytale_chess::{Piece, Side};

use super::{Voice, deed};
use crate::claim::{Cause, Claim, Closing, Defence, Headline, People, Purpose, Refuted};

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

    /// The most telling thing that one of the mover's steps does, and its interest.
    pub fn deed(&self, ply: usize) -> Option<(String, u8)> {
        let (piece, san) = (self.piece(ply), self.san(ply));
        let takes_back = self.purposes(ply).contains(&&Purpose::Recapture);
        let said = self.purposes(ply).iter().filter_map(|purpose| match purpose {
            Purpose::Capture { piece } if takes_back => {
                Some((format!("takes the {piece} in return"), 20))
            }
            Purpose::Castles => Some(("gets the king castled".to_owned(), purpose.interest())),
            _ => Some((deed::of(purpose, piece, san, self.mover)?, purpose.interest())),
        });
        said.max_by_key(|(_, interest)| *interest)
    }

    pub fn find<T>(&self, read: impl Fn(&'a Headline) -> Option<T>) -> Option<T> {
        self.headlines.iter().copied().find_map(read)
    }

    pub fn has(&self, is_it: impl Fn(&Headline) -> bool) -> bool {
        self.headlines.iter().copied().any(is_it)
    }

    /// It tells the correct move or a solution, and not a consequence.
    pub fn is_correct(&self) -> bool {
        self.has(|claim| matches!(claim, Headline::Better | Headline::Key { .. }))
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
