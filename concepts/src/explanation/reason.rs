//! From the continuations of two moves to the concepts that tell them apart, each as short as it can be.

use std::collections::HashSet;

use serde::Serialize;

use crate::{
    choice::{Candidate, MOST_CHOSEN, fit, ranked, share},
    game::Game,
    language::{Expression, Marks, Sides},
    library::{Concept, Library},
    picture::Diagram,
    view::View,
    walk::Walk,
};

/// A concept that holds in half of the continuations of either move fits, but tells a reader nothing.
/// So its shares must also be this far apart.
const LEAST_GAP: f64 = 0.5;

/// A concept that holds after the engine's move more often than after the other.
#[derive(Clone, Debug, Serialize)]
pub struct Reason {
    /// Its name in the library, unless a part was left out.
    pub name: String,
    /// Its expression, without the parts that are not needed to tell the moves apart.
    pub expression: String,
    /// The same in words.
    pub description: String,
    /// How often it holds after each move, in words. For a sum, also the count that differs most.
    pub evidence: String,
    /// In how many continuations of the engine's move it holds, and how many there are.
    pub after_best: [usize; 2],
    /// The same for the other move.
    pub after_move: [usize; 2],
    /// A continuation of the engine's move at whose end it holds.
    pub line: Vec<String>,
    /// The position at that end.
    pub position: String,
    /// What is true there: the description without needless alternatives, or a sum's count that differs most.
    pub caption: String,
    /// The squares that are counted there for the side that moves.
    pub squares: Vec<String>,
    /// Those that are counted for its opponent.
    pub opponent_squares: Vec<String>,
    /// The board there.
    #[serde(skip)]
    pub diagram: Diagram,
    /// The same squares, for drawing.
    #[serde(skip)]
    pub marks: Marks,
    /// The side that moves, and its opponent.
    #[serde(skip)]
    pub sides: Sides,
}

/// A move's name, and where it leads.
pub struct Branch<G: Game> {
    pub name: String,
    pub walks: Vec<Walk<G>>,
    pub views: Vec<View>,
}

/// The engine's move, and the other.
type Pair<'a, G> = [&'a Branch<G>; 2];

pub fn reasons<G: Game>(library: &Library, pair: Pair<G>) -> Vec<Reason> {
    let (mut concepts, mut candidates) = (Vec::new(), Vec::new());
    for concept in library.concepts.iter().filter(|own| gap(&own.expression, pair) >= LEAST_GAP) {
        let [after_best, after_move] = pair.map(|own| own.truths(&concept.expression));
        concepts.push(concept);
        candidates.push(Candidate { fit: fit(&after_best, &after_move), delta: concept.delta });
    }
    // Many concepts differ only in their numbers, and would make one point again and again.
    let (mut reasons, mut said) = (Vec::new(), HashSet::new());
    for concept in ranked(&candidates).into_iter().map(|index| concepts[index]) {
        let expression = shortest(&concept.expression, pair);
        let subjects = match expression.as_sum() {
            Some(sum) => vec![sum.greatest_difference(views(pair)).0],
            None => expression.selections(),
        };
        let known = said.len();
        said.extend(subjects.iter().map(ToString::to_string));
        if said.len() > known && reasons.len() < MOST_CHOSEN {
            reasons.extend(reason(concept, &expression, pair));
        }
    }
    reasons
}

fn views<G: Game>(pair: Pair<'_, G>) -> [&[View]; 2] {
    pair.map(|own| &own.views[..])
}

fn gap<G: Game>(expression: &Expression, pair: Pair<G>) -> f64 {
    let [after_best, after_move] = pair.map(|own| share(&own.truths(expression), true));
    after_best - after_move
}

/// "Or has the bishop pair" would only puzzle a player who has no bishop, and so would a count
/// that has nothing to do with the move.
fn shortest<G: Game>(expression: &Expression, pair: Pair<G>) -> Expression {
    let whole = gap(expression, pair);
    match expression.shorter().into_iter().find(|own| gap(own, pair) >= whole) {
        Some(shorter) => shortest(&shorter, pair),
        None => expression.clone(),
    }
}

fn reason<G: Game>(concept: &Concept, expression: &Expression, pair: Pair<G>) -> Option<Reason> {
    let [better, worse] = pair;
    let [after_best, after_move] = pair.map(|branch| {
        [branch.truths(expression).into_iter().filter(|holds| *holds).count(), branch.walks.len()]
    });
    let mut evidence = format!(
        "This is true after {} in {} of {} continuations, and after {} in {} of {}.",
        better.name, after_best[0], after_best[1], worse.name, after_move[0], after_move[1]
    );
    let sides = Sides::of(G::turn(&better.walks.first()?.end));
    let mut ends = better.walks.iter().zip(&better.views).filter(|(_, own)| expression.holds(own));
    let (Walk { line, end }, view, shown) = match expression.as_sum() {
        None => ends.find_map(|(walk, view)| Some((walk, view, expression.true_part(view)?)))?,
        Some(sum) => {
            let (count, means) = sum.greatest_difference(views(pair));
            let [first, second] = means.map(|mean| format!("{mean:+.1}"));
            evidence += &format!(
                " The count that makes the most difference is {}. \
                 {}'s count minus {}'s averages {first} after {}, and {second} after {}.",
                count.some(),
                sides.own,
                sides.their,
                better.name,
                worse.name
            );
            let oddness = |view| (f64::from(count.lead(view)) - means[0]).abs();
            let (walk, view) =
                ends.min_by(|one, other| oddness(one.1).total_cmp(&oddness(other.1)))?;
            (walk, view, count.stated(view))
        }
    };
    let (marks, diagram) = (shown.marks(view)?, G::diagram(end));
    let moves = line.positions().into_iter().zip(&line.moves);
    let is_whole = *expression == concept.expression;
    Some(Reason {
        name: if is_whole { concept.name.clone() } else { expression.name() },
        expression: expression.to_string(),
        description: expression.description(sides),
        evidence,
        after_best,
        after_move,
        line: moves.map(|(before, played)| G::write_move(&before, *played)).collect(),
        position: G::write_position(end),
        caption: shown.description(sides),
        squares: diagram.names(marks.own),
        opponent_squares: diagram.names(marks.their),
        diagram,
        marks,
        sides,
    })
}

impl<G: Game> Branch<G> {
    fn truths(&self, expression: &Expression) -> Vec<bool> {
        self.views.iter().map(|view| expression.holds(view)).collect()
    }
}
