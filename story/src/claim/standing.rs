//! What a closing says, apart from its words and its exact score.

use plytale_chess::Score;

use super::{Claim, Closing};

/// How far a side is ahead, or behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Degree {
    Level,
    Slight,
    Plain,
    Clear,
    Decisive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub degree: Degree,
    pub is_behind: bool,
}

impl From<Score> for Standing {
    fn from(score: Score) -> Standing {
        let degree = match score.centipawns().abs() {
            ..50 => Degree::Level,
            50..100 => Degree::Slight,
            100..220 => Degree::Plain,
            220..400 => Degree::Clear,
            _ => Degree::Decisive,
        };
        Standing { degree, is_behind: degree > Degree::Level && score.centipawns() < 0 }
    }
}

/// Two closings with the same gist say the same thing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gist {
    Final,
    WayOut { ply: usize, san: String },
    Stands(Standing),
    Swing { from: Standing, to: Standing },
    BackToLevel,
    PaidFor,
    Stalemate,
}

impl Closing {
    pub(crate) fn all_in(claims: &[Claim]) -> Vec<Closing> {
        let closing =
            |claim: &Claim| if let Claim::Closing(own) = claim { Some(own.clone()) } else { None };
        claims.iter().filter_map(closing).collect()
    }

    pub(crate) fn gists(closings: &[Closing]) -> Vec<Gist> {
        let gist = |closing: &Closing| match closing {
            Closing::Final { .. } => Gist::Final,
            Closing::WayOut { ply, san } => Gist::WayOut { ply: *ply, san: san.clone() },
            Closing::Standing { score } => Gist::Stands((*score).into()),
            Closing::Swing { score, was } => {
                Gist::Swing { from: (*was).into(), to: (*score).into() }
            }
            Closing::BackToLevel { .. } => Gist::BackToLevel,
            Closing::PaidFor { .. } => Gist::PaidFor,
            Closing::Stalemate => Gist::Stalemate,
        };
        closings.iter().map(gist).collect()
    }
}
