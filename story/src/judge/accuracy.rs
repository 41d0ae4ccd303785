//! Accuracy of a move and of a side's game, from 0 to 100.

use plytale_chess::Score;
use shakmaty::{ByColor, Color};

/// The accuracy of a move that takes its side's score from `before` to `after`.
pub fn move_accuracy(before: Score, after: Score) -> f64 {
    let lost = (before.win_percent() - after.win_percent()).max(0.0);
    (103.1668 * (-0.043_544_15 * lost).exp() - 3.1669 + 1.0).clamp(0.0, 100.0)
}

/// Each side's accuracy, from White's score at the start and after every ply.
/// A side that made no move has none.
pub fn game_accuracy(first_mover: Color, scores: &[Score]) -> ByColor<Option<f64>> {
    let plies = scores.len().saturating_sub(1);
    let width = (plies / 10).clamp(2, 8);
    let percents: Vec<f64> = scores.iter().map(|score| score.win_percent()).collect();
    let spreads: Vec<f64> =
        percents.windows(width).map(|w| deviation(w).clamp(0.5, 12.0)).collect();

    ByColor::new_with(|side| {
        let (mut weighted, mut weights, mut inverses, mut moves) = (0.0, 0.0, 0.0, 0.0);
        for before in (usize::from(side != first_mover)..plies).step_by(2) {
            let own = |index: usize| scores[index].negated_if(side.is_black());
            let accuracy = move_accuracy(own(before), own(before + 1));
            // The window that ends at this ply; the plies before the first full one share it.
            let weight = spreads[(before + 2).saturating_sub(width)];
            weighted += accuracy * weight;
            weights += weight;
            inverses += 1.0 / accuracy.max(1.0);
            moves += 1.0;
        }
        (moves > 0.0).then(|| (weighted / weights + moves / inverses) / 2.0)
    })
}

fn deviation(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt()
}
