//! Explaining a move by the concepts that set the engine's move apart from it.

use std::{collections::HashSet, slice};

use anyhow::Context;
use fastrand::Rng;
use serde::Serialize;

use crate::{
    analyst::Analyst,
    choice::{Candidate, choose, fit, share},
    game::{Care, Game, Ranked, Search},
    language::{Expression, Marks, Sides},
    library::{Concept, Library},
    picture::Diagram,
    view::View,
    walk::{GOOD, Walk, compared, continuations},
};

/// For each of the two moves.
const CONTINUATIONS: usize = 8;
/// With fewer, some concept of a large library would fit by chance.
const LEAST_CONTINUATIONS: usize = 4;
/// A concept that holds in half of the continuations of either move fits, but tells a reader nothing.
/// So its shares must also be this far apart.
const LEAST_GAP: f64 = 0.5;

/// What sets the engine's move apart from another.
#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    /// The position before the move.
    pub position: String,
    /// The move that was asked about.
    #[serde(rename = "move")]
    pub played: String,
    /// The engine's move.
    pub best: String,
    /// How the two compare.
    pub summary: String,
    /// Up to three, the best first. There are none for a good move, or if no concept fits.
    pub concepts: Vec<Reason>,
}

/// A concept that holds after the engine's move more often than after the other.
#[derive(Clone, Debug, Serialize)]
pub struct Reason {
    /// Its name in the library, unless an alternative was left out.
    pub name: String,
    /// Its expression, without the alternatives that no continuation needs.
    pub expression: String,
    /// The same in words.
    pub description: String,
    /// How often it holds after each move, in words.
    pub evidence: String,
    /// In how many continuations of the engine's move it holds, and how many there are.
    pub after_best: [usize; 2],
    /// The same for the other move.
    pub after_move: [usize; 2],
    /// A continuation of the engine's move at whose end it holds.
    pub line: Vec<String>,
    /// The position at that end.
    pub position: String,
    /// What is true there: the description without the alternatives that are not needed.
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
struct Branch<G: Game> {
    name: String,
    walks: Vec<Walk<G>>,
    views: Vec<View>,
}

/// Compares a legal move with the engine's.
pub async fn explain<G: Game>(
    game: &mut G,
    library: &Library,
    start: &G::Position,
    played: G::Move,
) -> anyhow::Result<Explanation> {
    let analyst = &mut Analyst::new(game);
    let search = Search { care: Care::Full, ..Search::CHOICES };
    let best = analyst.best(slice::from_ref(start), search).await?[0];
    let best = best.context("the engine has no move here, as the game is over")?;
    let [better, worse] = [best.played, played].map(|own| G::write_move(start, own));
    let mut explanation = Explanation {
        position: G::write_position(start),
        played: worse.clone(),
        best: better.clone(),
        summary: format!("{worse} is the engine's move."),
        concepts: Vec::new(),
    };
    if played == best.played {
        return Ok(explanation);
    }

    let [(after_best, high), (after_played, low)] =
        compared(start, [best.played, played], analyst).await?;
    let (Some(high), Some(low)) = (high, low) else {
        let last = if low.is_none() { &worse } else { &better };
        explanation.summary =
            format!("The engine plays {better}. After {last}, it takes the game to be over.");
        return Ok(explanation);
    };
    explanation.summary = comparison::<G>(&better, &worse, high, low);
    if high - low <= GOOD {
        return Ok(explanation);
    }

    let (random, mut branches) = (&mut Rng::with_seed(1), Vec::new());
    for (beginning, name) in [(after_best, better), (after_played, worse)] {
        let walks = continuations(&[beginning], CONTINUATIONS, |_| true, analyst, random).await?;
        if walks.len() < LEAST_CONTINUATIONS {
            explanation.summary += &format!(
                " Too few continuations of {name} reach different quiet positions, so no concept was tried."
            );
            return Ok(explanation);
        }
        let views = walks.iter().map(|walk| G::view(&walk.end)).collect();
        branches.push(Branch { name, walks, views });
    }
    explanation.concepts = reasons(library, &branches[0], &branches[1]);
    if explanation.concepts.is_empty() {
        explanation.summary += " No concept of the library sets the two apart.";
    }
    Ok(explanation)
}

fn comparison<G: Game>(better: &str, worse: &str, high: i32, low: i32) -> String {
    let (won, (size, unit)) = (Ranked::<G::Move>::WON, G::HUNDRED);
    if low - high > GOOD {
        format!("The engine first chose {better}, but on a second look it rates {worse} higher.")
    } else if high - low <= GOOD {
        format!("The engine plays {better}, and rates {worse} about as highly.")
    } else if low == -won {
        format!("The engine plays {better}. It finds a forced loss after {worse}.")
    } else if high == won {
        format!("The engine finds a forced win after {better}, and none after {worse}.")
    } else {
        let loss = f64::from(high - low) / 100.0 * size;
        let digits = usize::from(loss < 20.0);
        format!("The engine plays {better}, and rates {worse} about {loss:.digits$} {unit} worse.")
    }
}

fn reasons<G: Game>(library: &Library, better: &Branch<G>, worse: &Branch<G>) -> Vec<Reason> {
    let (mut concepts, mut candidates) = (Vec::new(), Vec::new());
    for concept in &library.concepts {
        let [after_best, after_move] = [better, worse].map(|own| own.truths(&concept.expression));
        let gap = share(&after_best, true) - share(&after_move, true);
        if gap >= LEAST_GAP {
            concepts.push(concept);
            candidates.push(Candidate { fit: fit(&after_best, &after_move), delta: concept.delta });
        }
    }
    let chosen = choose(&candidates).into_iter();
    let mut reasons =
        Vec::from_iter(chosen.filter_map(|index| reason(concepts[index], better, worse)));
    // Two concepts may differ only in the alternatives that were left out.
    let mut said = HashSet::new();
    reasons.retain(|own| said.insert(own.expression.clone()));
    reasons
}

fn reason<G: Game>(concept: &Concept, better: &Branch<G>, worse: &Branch<G>) -> Option<Reason> {
    // "Or has the bishop pair" would only puzzle a player who has no bishop.
    let expression = &concept.expression.true_part(&Vec::from_iter(&better.views))?;
    let mut ends = better.walks.iter().zip(&better.views);
    let (Walk { line, end }, view) = ends.find(|(_, view)| expression.holds(view))?;
    let (marks, diagram, sides) =
        (expression.marks(view)?, G::diagram(end), Sides::of(G::turn(end)));
    let [after_best, after_move] = [better, worse].map(|branch| {
        [branch.truths(expression).into_iter().filter(|holds| *holds).count(), branch.walks.len()]
    });
    let moves = line.positions().into_iter().zip(&line.moves);
    Some(Reason {
        name: if *expression == concept.expression {
            concept.name.clone()
        } else {
            expression.name()
        },
        expression: expression.to_string(),
        description: expression.description(sides),
        evidence: format!(
            "This is true after {} in {} of {} continuations, and after {} in {} of {}.",
            better.name, after_best[0], after_best[1], worse.name, after_move[0], after_move[1]
        ),
        after_best,
        after_move,
        line: moves.map(|(before, played)| G::write_move(&before, *played)).collect(),
        position: G::write_position(end),
        caption: expression.true_part(&[view])?.description(sides),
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
