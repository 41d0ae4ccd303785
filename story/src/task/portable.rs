//! Tasks in the form in which they are queued, cached and stored.
//!
//! Version 1 of those formats has one record for every kind of input, the [`Item`], and one for
//! every kind of output, the [`Story`]. A run's [`Work`] says which task its records stand for.
//! Only this file knows how each task is packed into them.

use plytale_chess::{Line, Recall};

use super::{
    CheckStory, Explain, FindTactics, FirstLook, Judge, Judgement, Rank, Sift, Solve, Stepped,
    Task, Tell,
};
use crate::{
    Earlier, Game, Item, Named, Settings, Work,
    diagnosis::Survey,
    format::{Accuracy, Explanation, RankedMove, Story},
    puzzle::Puzzle,
};

/// A task that can be sent to another machine, and whose output can be cached.
pub trait Portable: Task + Sized {
    /// The kind of run that tasks of this type belong in.
    const WORK: Work;

    /// The task as a record.
    fn pack(self) -> Item;

    /// The task that a record stands for, if it has what this type needs.
    fn unpack(item: Item) -> Option<Self>;

    /// Puts an output into an empty record.
    fn pack_output(output: Self::Output, record: Story) -> Story;

    /// Takes the output from its record.
    fn unpack_output(record: Story) -> Self::Output;
}

/// One step of whichever task a record stands for. This is all that a scheduler needs to know of tasks.
pub fn step_packed(item: &Item, settings: &Settings, answers: &dyn Recall) -> Stepped<Story> {
    let is_a_check = item.earlier.as_ref().is_some_and(|earlier| earlier.kept);
    let step = match settings.rules.work {
        _ if is_a_check => step_as::<CheckStory>,
        Work::Stories => step_as::<Tell>,
        Work::Judgements => step_as::<Judge>,
        Work::Tactics => step_as::<FindTactics>,
        Work::Puzzles => step_as::<Solve>,
        Work::Keys => step_as::<Sift>,
        Work::Explanations => step_as::<Explain>,
        Work::FirstLooks => step_as::<FirstLook>,
        Work::Rankings => step_as::<Rank>,
    };
    step(item, settings, answers)
}

fn step_as<T: Portable>(item: &Item, settings: &Settings, answers: &dyn Recall) -> Stepped<Story> {
    let Some(task) = T::unpack(item.clone()) else { return Stepped::Done(item.empty_story()) };
    task.step(settings, answers).map(|output| T::pack_output(output, item.empty_story()))
}

impl Portable for Tell {
    const WORK: Work = Work::Stories;

    fn pack(self) -> Item {
        self.0
    }

    fn unpack(item: Item) -> Option<Tell> {
        Some(Tell(item))
    }

    fn pack_output(story: Story, _: Story) -> Story {
        story
    }

    fn unpack_output(record: Story) -> Story {
        record
    }
}

impl Portable for FirstLook {
    const WORK: Work = Work::FirstLooks;

    fn pack(self) -> Item {
        self.0
    }

    fn unpack(item: Item) -> Option<FirstLook> {
        Some(FirstLook(item))
    }

    fn pack_output(story: Story, _: Story) -> Story {
        story
    }

    fn unpack_output(record: Story) -> Story {
        record
    }
}

impl Portable for CheckStory {
    const WORK: Work = Work::Stories;

    fn pack(self) -> Item {
        Item { earlier: Some(Earlier { story: self.story, kept: true }), ..self.item }
    }

    fn unpack(mut item: Item) -> Option<CheckStory> {
        let story = item.earlier.take()?.story;
        Some(CheckStory { item, story })
    }

    fn pack_output(story: Story, _: Story) -> Story {
        story
    }

    fn unpack_output(record: Story) -> Story {
        record
    }
}

impl Portable for Judge {
    const WORK: Work = Work::Judgements;

    fn pack(self) -> Item {
        Item { id: self.id, game: Some(self.game), ..Item::default() }
    }

    fn unpack(item: Item) -> Option<Judge> {
        Some(Judge { id: item.id, game: item.game? })
    }

    fn pack_output(Judgement { accuracy, moves }: Judgement, record: Story) -> Story {
        Story { accuracy: Some(accuracy), moves, ..record }
    }

    fn unpack_output(record: Story) -> Judgement {
        let accuracy = record.accuracy.unwrap_or(Accuracy { white: None, black: None });
        Judgement { accuracy, moves: record.moves }
    }
}

impl Portable for FindTactics {
    const WORK: Work = Work::Tactics;

    fn pack(self) -> Item {
        Item { id: self.id, user: self.side, game: Some(self.game), ..Item::default() }
    }

    fn unpack(item: Item) -> Option<FindTactics> {
        Some(FindTactics { id: item.id, game: item.game?, side: item.user })
    }

    fn pack_output(surveys: Vec<Survey>, record: Story) -> Story {
        Story { surveys, ..record }
    }

    fn unpack_output(record: Story) -> Vec<Survey> {
        record.surveys
    }
}

impl Portable for Solve {
    const WORK: Work = Work::Puzzles;

    fn pack(self) -> Item {
        let game = Game { tags: self.tags, moves: self.past };
        Item { id: self.id, game: Some(game), ..Item::default() }
    }

    fn unpack(item: Item) -> Option<Solve> {
        let Game { tags, moves } = item.game?;
        Some(Solve { id: item.id, past: moves, tags })
    }

    fn pack_output(puzzle: Option<Puzzle>, record: Story) -> Story {
        Story { puzzle: puzzle.map(Box::new), ..record }
    }

    fn unpack_output(record: Story) -> Option<Puzzle> {
        record.puzzle.map(|puzzle| *puzzle)
    }
}

impl Portable for Sift {
    const WORK: Work = Work::Keys;

    fn pack(self) -> Item {
        self.0.pack()
    }

    fn unpack(item: Item) -> Option<Sift> {
        Solve::unpack(item).map(Sift)
    }

    fn pack_output(puzzle: Option<Puzzle>, record: Story) -> Story {
        Solve::pack_output(puzzle, record)
    }

    fn unpack_output(record: Story) -> Option<Puzzle> {
        Solve::unpack_output(record)
    }
}

impl Portable for Explain {
    const WORK: Work = Work::Explanations;

    fn pack(self) -> Item {
        let before = self.past.end().clone();
        let named = Vec::from_iter(self.played.map(|played| Named::Played { before, played }));
        let game = Some(Game { tags: self.tags, moves: self.past });
        Item { id: self.id, user: self.user, game, named, ..Item::default() }
    }

    fn unpack(item: Item) -> Option<Explain> {
        let Game { tags, moves } = item.game?;
        let played = item.named.iter().find_map(|named| match named {
            Named::Played { played, .. } => Some(*played),
            Named::Reached { .. } => None,
        });
        Some(Explain { id: item.id, past: moves, played, user: item.user, tags })
    }

    fn pack_output(explanation: Option<Explanation>, record: Story) -> Story {
        Story { explanation: explanation.map(Box::new), ..record }
    }

    fn unpack_output(record: Story) -> Option<Explanation> {
        record.explanation.map(|explanation| *explanation)
    }
}

impl Portable for Rank {
    const WORK: Work = Work::Rankings;

    fn pack(self) -> Item {
        let game = Game { tags: Default::default(), moves: Line::new(self.position) };
        Item { id: self.id, game: Some(game), ..Item::default() }
    }

    fn unpack(item: Item) -> Option<Rank> {
        Some(Rank { id: item.id, position: item.game?.moves.end().clone() })
    }

    fn pack_output(ranking: Vec<RankedMove>, record: Story) -> Story {
        Story { ranking, ..record }
    }

    fn unpack_output(record: Story) -> Vec<RankedMove> {
        record.ranking
    }
}
