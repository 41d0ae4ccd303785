//! Filling in every sentence of a story or a puzzle.

use plytale_chess::Side;

use super::{in_game, puzzle, summary};
use crate::format::{Moment, Scene, Story, puzzle::Puzzle};

/// Writes all of a story's sentences from its claims, in place of any that it has. They address
/// `story.user` as "you". The findings of a re-check are a record, and stay as they are.
///
/// ```
/// use plytale_chess::Side;
/// use plytale_story::{format::Story, words};
///
/// # let line = include_str!("../../tests/stored/mistake.json");
/// let mut story: Story = serde_json::from_str(line)?;
/// story.user = Some(Side::Black);
/// words::write_story(&mut story);
///
/// // It was White's mistake, and is now told to Black.
/// let closing = story.moments[0].consequence.closing.as_deref();
/// assert_eq!(closing, Some("They can't get it back."));
/// # Ok::<(), serde_json::Error>(())
/// ```
pub fn write_story(story: &mut Story) {
    for moment in &mut story.moments {
        write_moment(moment, story.user);
    }
    if let Some(puzzle) = &mut story.puzzle {
        write_puzzle(puzzle);
    }
}

/// Writes a puzzle's task and the sentences of its solution.
pub fn write_puzzle(puzzle: &mut Puzzle) {
    let is_blacks_turn = puzzle.fen.split(' ').nth(1) == Some("b");
    let solver = if is_blacks_turn { Side::Black } else { Side::White };
    puzzle.task = puzzle::task(puzzle.goal, solver);
    if let Some(solution) = &mut puzzle.story {
        write_scene(solution, solver, None);
    }
}

pub fn write_moment(moment: &mut Moment, user: Option<Side>) {
    let punisher = !moment.side;
    write_scene(&mut moment.consequence, punisher, user);
    if let Some(correct) = &mut moment.correct {
        write_scene(correct, moment.side, user);
    }
    moment.in_game = moment.in_game.take().map(|old| in_game(old.reply, punisher, user));
    write_summary(moment, user);
}

/// A moment from a release without summaries lacks the claims for one, and gets none.
pub fn write_summary(moment: &mut Moment, user: Option<Side>) {
    if moment.reason.is_some() || moment.summary.is_some() {
        moment.summary = Some(summary(moment, user));
    }
}

fn write_scene(scene: &mut Scene, mover: Side, user: Option<Side>) {
    let sans: Vec<String> = scene.steps.iter().map(|step| step.san.clone()).collect();
    let text = super::scene(&scene.claims, &sans, mover, user);
    scene.headline = text.headline;
    scene.closing = text.closing;
    scene.likely = text.likely;
    for (step, sentence) in scene.steps.iter_mut().zip(text.steps) {
        step.text = sentence;
    }
}
