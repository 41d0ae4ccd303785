//! The first release stored a check's closing only as a sentence. Its few phrases are fixed, and are
//! read here as the claims that they stood for.

use plytale_chess::Band;

use crate::{claim::Closing, format::Scene};

/// Whether a sentence of that release says what a scene's closings do.
pub fn says(sentence: &str, closings: &[Closing], scene: &Scene) -> bool {
    let has = |phrase: &str| sentence.contains(phrase);
    let is_said = |closing: &Closing| match closing {
        Closing::Final { .. } => has("can't get it back"),
        Closing::WayOut { san, .. } => {
            has(&format!(" {san} instead")) || has(&format!("after {san},"))
        }
        Closing::BackToLevel { .. } => has("back to level"),
        Closing::PaidFor { .. } => has("makes up for it"),
        Closing::Standing { score } => {
            let is_behind = Band::from(*score) < Band::Level;
            // A side that had gained and was behind all the same got one of these openings.
            let says_behind = has("Even so") || has("Even then");
            let is_alone = closings.len() == 1 && scene.proved;
            has(degree((*score).into()))
                && !has("makes up")
                && !has("back to")
                && (!is_alone || is_behind == says_behind)
        }
        Closing::Swing { .. } | Closing::Stalemate => false,
    };
    !closings.is_empty() && closings.iter().all(is_said)
}

fn degree(band: Band) -> &'static str {
    match band {
        Band::Level => "level",
        Band::SlightlyBetter | Band::SlightlyWorse => "slightly",
        Band::ClearlyBetter | Band::ClearlyWorse => "clearly",
        // "Winning" or "losing".
        Band::Winning | Band::Losing => "ing.",
    }
}
