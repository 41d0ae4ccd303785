//! Filling in every sentence of a story or a puzzle.

use std::borrow::Cow;

use plytale_chess::Side;

use super::{Language, Script, Voice, game, merit, puzzle, reply_in, scene_in, summary};
use crate::format::{Explanation, Merit, Moment, Scene, Story, puzzle::Puzzle};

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
    write_story_in(story, Language::ENGLISH);
}

/// The same in any language. Fields that hold only a move keep their English SAN.
pub fn write_story_in(story: &mut Story, language: Language) {
    let writer = Writer { user: story.user, language };
    story.moments.iter_mut().for_each(|moment| writer.moment(moment));
    story.puzzle.iter_mut().for_each(|puzzle| writer.puzzle(puzzle));
    story.highlights.iter_mut().for_each(|merit| writer.merit(merit));
    story.explanation.iter_mut().for_each(|answer| write_explanation(answer, language));
    writer.overview(story);
}

/// A stored story for a reader. In English it keeps the words that it was stored with.
pub fn worded(story: &Story, language: Language) -> Cow<'_, Story> {
    let mut story = Cow::Borrowed(story);
    if language != Language::ENGLISH {
        write_story_in(story.to_mut(), language);
    }
    story
}

/// Writes all of an explanation's sentences from its claims.
pub fn write_explanation(answer: &mut Explanation, language: Language) {
    let writer = Writer { user: answer.user, language };
    answer.moment.iter_mut().for_each(|moment| writer.moment(moment));
    answer.merit.iter_mut().for_each(|merit| writer.merit(merit));
    answer.summary = merit::of_explanation(answer, language);
    for follow_up in &mut answer.follow_ups {
        follow_up.text = language.sentence(&merit::question(follow_up));
    }
}

pub fn write_overview(story: &mut Story) {
    Writer::english(story.user).overview(story);
}

/// Writes a puzzle's task and the sentences of its solution.
pub fn write_puzzle(puzzle: &mut Puzzle) {
    Writer::english(None).puzzle(puzzle);
}

/// The same in any language.
pub fn write_puzzle_in(puzzle: &mut Puzzle, language: Language) {
    Writer { user: None, language }.puzzle(puzzle);
}

pub fn write_moment(moment: &mut Moment, user: Option<Side>) {
    Writer::english(user).moment(moment);
}

pub fn write_moment_in(moment: &mut Moment, user: Option<Side>, language: Language) {
    Writer { user, language }.moment(moment);
}

pub fn write_summary(moment: &mut Moment, user: Option<Side>) {
    Writer::english(user).summary(moment);
}

#[derive(Clone, Copy)]
struct Writer {
    user: Option<Side>,
    language: Language,
}

impl Writer {
    fn english(user: Option<Side>) -> Writer {
        Writer { user, language: Language::ENGLISH }
    }

    fn puzzle(self, puzzle: &mut Puzzle) {
        let is_blacks_turn = puzzle.fen.split(' ').nth(1) == Some("b");
        let solver = if is_blacks_turn { Side::Black } else { Side::White };
        puzzle.task = puzzle::task_in(puzzle.goal, solver, self.language);
        if let Some(solution) = &mut puzzle.story {
            Writer { user: None, ..self }.scene(solution, solver);
        }
    }

    fn moment(self, moment: &mut Moment) {
        let punisher = !moment.side;
        self.scene(&mut moment.consequence, punisher);
        if let Some(correct) = &mut moment.correct {
            self.scene(correct, moment.side);
        }
        if let Some(in_game) = &mut moment.in_game {
            in_game.text = reply_in(&in_game.reply, Voice::new(punisher, self.user), self.language);
        }
        self.summary(moment);
    }

    fn merit(self, merit: &mut Merit) {
        self.scene(&mut merit.scene, merit.side);
        if let Some(alternative) = &mut merit.alternative {
            self.scene(&mut alternative.scene, !merit.side);
        }
        merit.summary = merit::of_merit(merit, self.user, self.language);
    }

    fn overview(self, story: &mut Story) {
        let sentences = game::sentences(story);
        story.summary = (!sentences.is_empty()).then(|| self.language.paragraph(&sentences));
        if let Some(opening) = &mut story.opening {
            opening.text = self.language.sentence(&game::opening(opening));
        }
    }

    /// A moment from a release without summaries lacks the claims for one, and gets none.
    fn summary(self, moment: &mut Moment) {
        if moment.reason.is_some() || moment.summary.is_some() {
            moment.summary = Some(summary::of_moment(moment, self.user, self.language));
        }
    }

    fn scene(self, scene: &mut Scene, mover: Side) {
        let text = scene_in(&Script::of(scene, mover, self.user), self.language);
        scene.headline = text.headline;
        scene.closing = text.closing;
        scene.likely = text.likely;
        for (step, sentence) in scene.steps.iter_mut().zip(text.steps) {
            step.text = sentence;
        }
    }
}
