//! Explainability: whether the concepts that are chosen from a few continuations hold in others.

use anyhow::{Context, ensure};
use serde::Serialize;

use crate::{
    choice::{Candidate, choose, fit, share},
    episodes::{Episode, Episodes, SUPPORT},
    game::Game,
    language::Selection,
    library::Library,
};

const RESAMPLES: usize = 2000;

/// A mean over episodes, with its 95% bootstrap interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// How well one way of explaining does.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    /// `library`, `hand-written`, `material` or `random`.
    pub explainer: &'static str,
    /// From 0 to 1.
    pub explainability: Estimate,
    /// The library's lead over it, episode by episode.
    pub library_lead: Estimate,
}

/// Whether a concept holds in each position of an episode: the positives, the negatives, and then the nearby ones.
struct Truths<'a> {
    episode: &'a Episode,
    all: Vec<bool>,
}

impl Truths<'_> {
    fn kinds(&self) -> [&[bool]; 3] {
        let (positives, rest) = self.all.split_at(self.episode.positives.len());
        let (negatives, nearby) = rest.split_at(self.episode.negatives.len());
        [positives, negatives, nearby]
    }

    fn fit(&self) -> f64 {
        let [positives, negatives, _] = self.kinds();
        fit(&positives[..SUPPORT], &negatives[..SUPPORT])
    }

    fn explainability(&self) -> f64 {
        let [positives, negatives, nearby] = self.kinds();
        fit(&positives[SUPPORT..], &negatives[SUPPORT..]).min(share(nearby, false))
    }
}

/// Measures a library on the first `count` episodes, beside other explainers that choose in the same way:
/// the game's hand-written concepts if it has any, and every lead in material. The last row is for
/// a concept of the library at random.
pub fn measure<G: Game>(
    library: &Library,
    episodes: &Episodes,
    count: usize,
) -> anyhow::Result<Vec<Row>> {
    let score = |(episode, number): (&Episode, u32)| {
        scores::<G>(library, episode).with_context(|| format!("episode {number}"))
    };
    let table: Vec<_> =
        episodes.episodes.iter().take(count).zip(1..).map(score).collect::<Result<_, _>>()?;
    ensure!(!table.is_empty(), "the held-out games have no mistake that makes an episode");
    let has_hand_written = !G::hand_written(&[G::Position::default()]).is_empty();
    let row = |(column, explainer)| Row {
        explainer,
        explainability: estimate(&Vec::from_iter(table.iter().map(|own: &[f64; 4]| own[column]))),
        library_lead: estimate(&Vec::from_iter(table.iter().map(|own| own[0] - own[column]))),
    };
    let explainers = ["library", "hand-written", "material", "random"].into_iter().enumerate();
    Ok(explainers.filter(|(_, own)| has_hand_written || *own != "hand-written").map(row).collect())
}

fn scores<G: Game>(library: &Library, episode: &Episode) -> anyhow::Result<[f64; 4]> {
    let Episode { positives, negatives, nearby, .. } = episode;
    ensure!(positives.len().min(negatives.len()) > SUPPORT, "it has too few positions");
    let texts = positives.iter().chain(negatives).chain(nearby);
    let positions: Vec<_> = texts.map(|text| G::read_position(text)).collect::<Result<_, _>>()?;
    let views = Vec::from_iter(positions.iter().map(G::view));
    let truths = |all| Truths { episode, all };

    let discovered = Vec::from_iter(library.concepts.iter().map(|concept| {
        (truths(views.iter().map(|view| concept.expression.holds(view)).collect()), concept.delta)
    }));
    // These have no delta, so the fit alone chooses among them.
    let equal =
        |rows: Vec<Vec<bool>>| Vec::from_iter(rows.into_iter().map(|all| (truths(all), 1.0)));
    let material = Selection::of(0, &G::vocabulary());
    let leads = Vec::from_iter(views.iter().map(|view| material.lead(view)));
    let mut bars = leads[..SUPPORT].to_vec();
    bars.sort_unstable();
    bars.dedup();
    let at_least = |bar: &i32| leads.iter().map(|lead| lead >= bar).collect();
    Ok([
        explained(&discovered),
        explained(&equal(G::hand_written(&positions))),
        explained(&equal(bars.iter().map(at_least).collect())),
        mean(&Vec::from_iter(discovered.iter().map(|(own, _)| own.explainability()))),
    ])
}

/// The mean over the chosen concepts, from each one's truths and delta. No answer counts 0.
fn explained(concepts: &[(Truths, f64)]) -> f64 {
    let candidate =
        |(truths, delta): &(Truths, f64)| Candidate { fit: truths.fit(), delta: *delta };
    let chosen = choose(&Vec::from_iter(concepts.iter().map(candidate)));
    mean(&Vec::from_iter(chosen.into_iter().map(|index| concepts[index].0.explainability())))
}

fn mean(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |sum, value| sum + value) / values.len().max(1) as f64
}

fn estimate(values: &[f64]) -> Estimate {
    let mut random = fastrand::Rng::with_seed(1);
    let mut resample =
        || mean(&Vec::from_iter(values.iter().map(|_| values[random.usize(..values.len())])));
    let mut means = Vec::from_iter((0..RESAMPLES).map(|_| resample()));
    means.sort_by(f64::total_cmp);
    let tail = RESAMPLES / 40;
    Estimate { mean: mean(values), low: means[tail], high: means[RESAMPLES - 1 - tail] }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn episode() -> Episode {
        let blank = |count| vec![String::new(); count];
        let [position, better, worse] = Default::default();
        Episode {
            position,
            better,
            worse,
            positives: blank(12),
            negatives: blank(12),
            nearby: blank(8),
            is_made_up: false,
        }
    }

    fn truths<'a>(episode: &'a Episode, pattern: &str) -> Truths<'a> {
        Truths { episode, all: pattern.chars().filter(|c| *c != ' ').map(|c| c == '1').collect() }
    }

    #[test]
    fn concepts_are_chosen_on_the_support_and_scored_on_the_rest() {
        let episode = episode();
        let shown_only = truths(&episode, "1111 11111100 0000 00000001 11110000");
        let held_out_only = truths(&episode, "0000 11111111 1111 00000000 00000000");
        assert_eq!((shown_only.fit(), held_out_only.explainability()), (1.0, 1.0));
        assert_eq!(explained(&[(held_out_only, 0.9), (shown_only, 0.1)]), 0.5);
        assert_eq!(explained(&[]), 0.0);
    }

    #[test]
    fn the_interval_of_a_fair_coin_is_two_standard_errors_wide_on_each_side() {
        let Estimate { mean, low, high } = estimate(&[0.0, 1.0].repeat(50));
        assert_eq!(mean, 0.5);
        assert!((low - 0.4).abs() < 0.015 && (high - 0.6).abs() < 0.015, "{low} to {high}");
    }
}
