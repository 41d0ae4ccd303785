//! Proposals that weigh a theme, and perhaps other counts, against material.

use fastrand::Rng;

use super::{MATERIAL, cost, partners, theme};
use crate::{
    discovery::sample::{Sample, bars},
    language::{Expression, MOST_EXTRAS, Tenths},
};

/// Round numbers, which a player can keep in mind.
const WEIGHTS: [i32; 8] = [1, 2, 3, 5, 10, 20, 30, 50];

/// A weight, and the place of a count in the sample.
type Term = (Tenths, usize);

/// One sum, with each bar that is worth trying: a side that is behind needs a lower one.
pub fn climb(sample: &Sample, random: &mut Rng) -> Vec<Expression> {
    let mut terms = vec![(Tenths::ONE, MATERIAL)];
    let mut choices = vec![theme(sample, random)];
    for _ in 0..random.usize(1..=MOST_EXTRAS) {
        let Some(term) = best_term(sample, &terms, &choices) else { break };
        terms.push(term);
        choices = partners(sample, random);
    }
    // The same sum is then always written alike.
    terms[1..].sort_by_key(|(weight, place)| (weight.0 < 0, *place));

    let counts = sample.counts();
    let total = |position: usize| {
        let part = |(weight, place): &Term| weight.0 * counts[*place].leads[position];
        terms.iter().map(part).sum::<i32>().div_euclid(Tenths::ONE.0)
    };
    let selection = |place: usize| counts[place].selection.clone();
    let with_bar = |bar| {
        let extras = terms[1..].iter().map(|(weight, place)| (*weight, selection(*place)));
        Expression::sum(selection(MATERIAL), extras.collect(), bar)
    };
    bars((0..sample.count()).map(total).collect()).into_iter().map(with_bar).collect()
}

/// The term that adds most to the separation, if any adds more than it costs.
fn best_term(sample: &Sample, terms: &[Term], choices: &[usize]) -> Option<Term> {
    let without = separation(sample, terms);
    let worth = |term: Term| {
        let gain = separation(sample, &[terms, &[term]].concat()) - without;
        (gain - cost(sample, &sample.counts()[term.1].selection), term)
    };
    let unused = choices.iter().filter(|place| terms.iter().all(|(_, used)| used != *place));
    let weights = || WEIGHTS.into_iter().flat_map(|size| [size, -size]).map(Tenths);
    let worths = unused.flat_map(|place| weights().map(|weight| worth((weight, *place))));
    let gains = worths.filter(|(worth, _)| *worth > 0.0);
    gains.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, best)| best)
}

/// How many standard deviations lie between a sum's mean in winning positions and in losing ones.
/// Unlike a delta, this does not depend on a bar.
fn separation(sample: &Sample, terms: &[Term]) -> f64 {
    let spread = sample.spread();
    let weighed = |values: &[f64]| -> f64 {
        terms.iter().map(|(weight, place)| f64::from(weight.0) * values[*place]).sum()
    };
    let row = |(weight, place): &Term| f64::from(weight.0) * weighed(&spread.covariances[*place]);
    // A sum that never varies would otherwise divide by 0.
    weighed(&spread.gaps) / terms.iter().map(row).sum::<f64>().max(1.0).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Chess;

    #[test]
    fn a_sum_finds_the_worth_of_a_piece() {
        // Here a knight is worth two pawns, and not three: the winner is a pawn up by that count.
        let winning =
            ["4k3/8/8/8/8/8/P7/4K3", "4k3/p7/8/8/8/8/8/4K1N1", "4k1n1/8/8/8/8/8/PPP5/4K3"];
        let [winning, losing] =
            ["w", "b"].map(|turn| winning.map(|own| format!("{own} {turn} - - 0 1")));
        let texts = [&winning, &losing].map(|all| all.iter().map(String::as_str).collect());
        let sample = Sample::new::<Chess>(texts, 1000).unwrap();
        let knights = sample.counts().iter().position(|own| own.selection.to_string() == "knights");
        let queens = sample.counts().iter().position(|own| own.selection.to_string() == "queens");
        let best = |place: Option<usize>| best_term(&sample, &[(Tenths::ONE, MATERIAL)], &[place?]);
        assert_eq!(best(knights), knights.map(|place| (Tenths(-10), place)));
        assert_eq!(best(queens), None);
    }
}
