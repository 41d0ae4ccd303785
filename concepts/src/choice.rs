//! Choosing the concepts that set a better move apart from a worse one.

/// A concept fits if it is true of this share of the better move's continuations, and false of
/// this share of the worse move's.
const LEAST_FIT: f64 = 0.5;
pub const MOST_CHOSEN: usize = 3;

/// What an explainer knows of a concept when it chooses.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub fit: f64,
    pub delta: f64,
}

/// The share of the values that are as wanted, or 0 if there are none.
pub fn share(values: &[bool], wanted: bool) -> f64 {
    values.iter().filter(|own| **own == wanted).count() as f64 / values.len().max(1) as f64
}

/// From whether a concept holds at the end of each continuation.
pub fn fit(after_better: &[bool], after_worse: &[bool]) -> f64 {
    share(after_better, true).min(share(after_worse, false))
}

/// The candidates' numbers, by fit times delta.
pub fn ranked(candidates: &[Candidate]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..candidates.len());
    order.sort_by(|one, other| {
        let [one, other] = [candidates[*one], candidates[*other]];
        let by_product = (other.fit * other.delta).total_cmp(&(one.fit * one.delta));
        by_product.then(other.fit.total_cmp(&one.fit)).then(other.delta.total_cmp(&one.delta))
    });
    order
}

/// The numbers of the best three candidates that fit. If none fits, the best one.
pub fn choose(candidates: &[Candidate]) -> Vec<usize> {
    let order = ranked(candidates);
    let fitting = order.iter().copied().filter(|own| candidates[*own].fit >= LEAST_FIT);
    match Vec::from_iter(fitting.take(MOST_CHOSEN)) {
        none if none.is_empty() => order.into_iter().take(1).collect(),
        some => some,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(pairs: &[(f64, f64)]) -> Vec<usize> {
        choose(&Vec::from_iter(pairs.iter().map(|&(fit, delta)| Candidate { fit, delta })))
    }

    #[test]
    fn the_fit_is_the_lesser_share() {
        assert_eq!(fit(&[true, true, true, false], &[true, true, false, false]), 0.5);
    }

    #[test]
    fn three_that_fit_are_chosen_by_fit_times_delta() {
        let pairs = [(0.25, 0.9), (0.5, 0.1), (1.0, 0.2), (0.5, 0.6), (0.75, 0.1)];
        assert_eq!(chosen(&pairs), [3, 2, 4]);
    }

    #[test]
    fn the_best_one_stands_in_when_none_fits() {
        assert_eq!(chosen(&[(0.0, 0.9), (0.25, 0.1), (0.25, 0.2)]), [2]);
        assert!(chosen(&[]).is_empty());
    }
}
