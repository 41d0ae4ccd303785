//! How the leads in a sample's counts vary, from which the merit of any sum of them follows.

use rayon::prelude::*;

pub struct Spread {
    /// For each count, its mean lead in winning positions, less that in losing ones.
    pub gaps: Vec<f64>,
    /// For each pair of counts, their covariance among positions with the same label.
    pub covariances: Vec<Vec<f64>>,
}

impl Spread {
    /// Each count's leads are those of the winning positions, and then of as many losing ones.
    pub fn of(leads: &[&[i32]]) -> Spread {
        let gap = |[winning, losing]: [&[i32]; 2]| mean(winning) - mean(losing);
        let within_labels = |one, other| {
            let pairs = halves(one).into_iter().zip(halves(other));
            pairs.map(|(one, other)| covariance(one, other)).sum::<f64>() / 2.0
        };
        let row = |one| leads.iter().map(|other| within_labels(one, other)).collect();
        Spread {
            gaps: leads.iter().map(|own| gap(halves(own))).collect(),
            covariances: leads.par_iter().copied().map(row).collect(),
        }
    }
}

fn halves(values: &[i32]) -> [&[i32]; 2] {
    values.split_at(values.len() / 2).into()
}

fn mean(values: &[i32]) -> f64 {
    values.iter().copied().map(f64::from).sum::<f64>() / values.len() as f64
}

fn covariance(one: &[i32], other: &[i32]) -> f64 {
    let products: f64 = one.iter().zip(other).map(|(one, other)| f64::from(one * other)).sum();
    products / one.len() as f64 - mean(one) * mean(other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gap_between_the_labels_is_no_part_of_a_covariance() {
        let spread = Spread::of(&[&[9, 11, -1, 1], &[2, -2, 5, 1]]);
        assert_eq!(spread.gaps, [10.0, -3.0]);
        assert_eq!(spread.covariances, [[1.0, -2.0], [-2.0, 4.0]]);
    }
}
