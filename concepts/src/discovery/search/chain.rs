//! Proposals that join a test of a theme to one or two more, of which one counts material.

use fastrand::Rng;
use fixedbitset::FixedBitSet;

use super::{MATERIAL, cost, partners, theme};
use crate::{
    discovery::sample::{Sample, Tried, Truth},
    language::{Expression, Joint, Node, Relation, Test},
};

const MOST_TESTS: usize = 3;
/// How often each test of a proposal is chosen again, given the others.
const PASSES: usize = 2;

/// Tests that are joined from the left, as in `(theme or second) and third`.
struct Chain<'a> {
    sample: &'a Sample,
    /// A place without a test changes nothing.
    links: Vec<(Joint, Option<&'a Tried>)>,
}

pub fn climb(sample: &Sample, mut random: Rng) -> Option<Expression> {
    let counts = sample.counts();
    let count = &counts[theme(sample, &mut random)];
    let (quality, has) = (random.usize(..sample.vocabulary.qualities.len()), random.bool());
    let narrower = (random.u32(..4) == 0).then(|| sample.narrowed(count, quality, has)).flatten();
    let theme = &narrower.as_ref().unwrap_or(count).tests;
    // The best number is not the only useful one: a side that is behind needs a lower bar.
    let rising = Vec::from_iter(theme.iter().filter(|own| own.truth.delta() > 0.0));
    let first = random.choice(rising)?;
    let themes = if random.bool() { vec![first] } else { theme.iter().collect() };
    let partners = partners(sample, &mut random).into_iter();
    let partners = Vec::from_iter(partners.flat_map(|own| &counts[own].tests));

    let mut links = vec![(Joint::And, Some(first))];
    for _ in 0..random.usize(..MOST_TESTS) {
        links.push((if random.bool() { Joint::And } else { Joint::Or }, None));
    }
    let mut chain = Chain { sample, links };
    let length = chain.links.len();
    for place in (1..=PASSES * length).map(|step| step % length) {
        chain.links[place].1 = chain.best_at(place, if place == 0 { &themes } else { &partners });
        chain.links[0].1?;
    }
    let earns_its_place = |place: usize| {
        chain.links[place].1.is_none_or(|own| chain.best_at(place, &[own]).is_some())
    };
    let mut tests = chain.links.iter().filter_map(|(_, tried)| *tried);
    let has_material = tests.any(|own| own.test.selection == counts[MATERIAL].selection);
    (has_material && (0..length).all(earns_its_place)).then(|| chain.expression())?
}

impl<'a> Chain<'a> {
    /// The test that adds most to the delta at a place, if any adds more than it costs.
    fn best_at(&self, place: usize, choices: &[&'a Tried]) -> Option<&'a Tried> {
        let [if_false, if_true] = [false, true].map(|value| self.truth_with(place, value));
        let decisive = if_true.combined(&if_false, FixedBitSet::difference_with);
        // The chain may gain just from the test's being true anywhere, which is no merit of this test.
        let without = decisive.delta().max(0.0);
        let worth = |own: &Tried| {
            own.truth.delta_within(&decisive) - without - cost(self.sample, &own.test.selection)
        };
        let worths = choices.iter().map(|own| (worth(own), *own)).filter(|(worth, _)| *worth > 0.0);
        worths.max_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, best)| best)
    }

    /// Where the chain is true, if the test at a place always has this value.
    fn truth_with(&self, place: usize, value: bool) -> Truth {
        let (mut truth, fixed) = (self.sample.constant(true), self.sample.constant(value));
        for (index, (joint, tried)) in self.links.iter().enumerate() {
            let next = if index == place { Some(&fixed) } else { tried.map(|own| &own.truth) };
            truth = match (next, joint) {
                (None, _) => truth,
                (Some(next), Joint::And) => truth.combined(next, FixedBitSet::intersect_with),
                (Some(next), Joint::Or) => truth.combined(next, FixedBitSet::union_with),
            };
        }
        truth
    }

    /// The theme comes last, so that a sentence begins with what matters most.
    fn expression(&self) -> Option<Expression> {
        let tests = (self.links.iter())
            .filter_map(|(joint, tried)| Some((*joint, tried.as_ref()?.test.clone())));
        let links = as_tie_break(tests.collect());
        let mut nodes = links.into_iter().map(|(joint, test)| (joint, Node::Test(test)));
        let (_, theme) = nodes.next()?;
        Some(nodes.fold(theme, |rest, (joint, test)| Node::joined(joint, [test, rest])).into())
    }
}

/// "More material, or as much and the theme" is easier to follow than the same in two bounds.
fn as_tie_break(links: Vec<(Joint, Test)>) -> Vec<(Joint, Test)> {
    let ([theme, (Joint::And, level), (Joint::Or, ahead)]
    | [theme, (Joint::Or, ahead), (Joint::And, level)]) = &links[..]
    else {
        return links;
    };
    if level.relation != Relation::AtLeast
        || *ahead != (Test { number: level.number + 1, ..level.clone() })
    {
        return links;
    }
    let level = Test { relation: Relation::Exactly, ..level.clone() };
    vec![theme.clone(), (Joint::And, level), (Joint::Or, ahead.clone())]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, games::Chess, language::Form};

    fn said(second: (Joint, &str), third: (Joint, &str)) -> Vec<String> {
        let link = |(joint, text)| match Expression::parse(text, &Chess::vocabulary()) {
            Ok(Expression(Form::Tests(Node::Test(test)))) => (joint, test),
            other => panic!("{other:?}"),
        };
        let links = [(Joint::And, "own(rooks) >= 1"), second, third].map(link).to_vec();
        as_tie_break(links)[1..].iter().map(|(joint, test)| format!("{joint:?} {test}")).collect()
    }

    #[test]
    fn two_bounds_of_one_count_become_a_tie_only_if_they_are_one_apart() {
        let (level, ahead) = ((Joint::And, "lead(pawns) >= 0"), (Joint::Or, "lead(pawns) >= 1"));
        let tie = ["And lead(pawns) == 0", "Or lead(pawns) >= 1"];
        assert_eq!(said(level, ahead), tie);
        assert_eq!(said(ahead, level), tie);
        for other in ["lead(pawns) >= 2", "lead(rooks) >= 1", "own(pawns) >= 1"] {
            assert_eq!(said(level, (Joint::Or, other))[0], "And lead(pawns) >= 0");
        }
    }
}
