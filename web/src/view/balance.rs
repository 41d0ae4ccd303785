//! A score, as a page shows it.

use plytale_chess::{Score, Side};
use serde::Serialize;

/// How things stand for White.
#[derive(Serialize)]
pub struct Balance {
    score: String,
    /// From 0 to 100.
    win: f64,
}

impl Balance {
    pub fn of(side: Side, score: Score) -> Balance {
        let whites = score.negated_if(side == Side::Black);
        let score = match whites {
            Score::Mates(0) => "1–0".to_owned(),
            Score::Mated(0) => "0–1".to_owned(),
            Score::Mates(moves) => format!("#{moves}"),
            Score::Mated(moves) => format!("#−{moves}"),
            Score::TABLE_WIN => "+−".to_owned(),
            lost if -lost == Score::TABLE_WIN => "−+".to_owned(),
            Score::Cp(-4..5) => "0.0".to_owned(),
            Score::Cp(cp) => format!("{:+.1}", f64::from(cp) / 100.0).replace('-', "−"),
        };
        Balance { score, win: whites.win_percent().round() }
    }
}
