//! What holds of every story, over random legal play.

mod concepts;
mod toy;

use std::{
    cell::Cell,
    collections::BTreeSet,
    sync::{Arc, LazyLock},
};

use plytale_chess::{
    Answer, Answers, EngineId, Line, Notes, Position, Question, Recall, Side, material,
};
use plytale_story::{
    Game, Item, Profile, Rules, Settings, Telling,
    format::{Category, Rung, Scene, Story},
    stats::{Split, Statistics, Tally},
    tell,
};
use proptest::{
    prelude::*,
    sample::Index,
    strategy::ValueTree,
    test_runner::{RngSeed, TestRunner},
};
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position as _, uci::UciMove};

const STARTS: [&str; 3] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/pP1n1ppp/2n1b3/3pP3/1b4q1/2NB1N2/PpPQ1PPP/R3K2R w KQkq d6 0 1",
    "2r3k1/P4ppp/3n4/1P6/6p1/4N3/5P1p/3R1K2 w - - 0 1",
];

/// A few moves from somewhere in a random game.
fn games() -> impl Strategy<Value = Line> {
    (prop::sample::select(&STARTS[..]), prop::collection::vec(any::<Index>(), 4..40)).prop_map(
        |(fen, picks)| {
            let mut line = Line::new(fen.parse().expect("a legal start"));
            for pick in picks {
                if line.end().ending().is_none() {
                    line.push(*pick.get(&line.end().chess().legal_moves()));
                }
            }
            let last = line.suffix(line.len().saturating_sub(4));
            let start: Position = last.start().chess().clone().into();
            Line::read(start, &last.sans().join(" ")).expect("the same moves")
        },
    )
}

struct Counted {
    answers: Answers,
    notes: Option<Notes>,
    read: Cell<usize>,
}

impl Recall for Counted {
    fn recall(&self, question: &Question) -> Option<Arc<Answer>> {
        self.answers.recall(question).inspect(|_| self.read.set(self.read.get() + 1))
    }

    fn notes(&self) -> Option<&Notes> {
        self.notes.as_ref()
    }
}

fn told(moves: &Line, user: Side) -> Story {
    told_with(None, moves, user).0
}

/// With the number of times that an answer was read.
fn told_with(notes: Option<Notes>, moves: &Line, user: Side) -> (Story, usize) {
    let engine = EngineId::new("toy", &[]);
    let settings = Settings {
        engine,
        profile_name: String::new(),
        // It shortlists the candidates.
        profile: Profile::STANDARD,
        rules: Rules::default(),
        maia: Vec::new(),
    };
    let game = Some(Game { tags: Default::default(), moves: moves.clone() });
    let item = Item { id: String::new(), user: Some(user), game, ..Item::default() };
    let mut answers = Counted { answers: Answers::default(), notes, read: Cell::new(0) };
    loop {
        match tell(&item, &settings, &answers) {
            Telling::Told(story) => return (*story, answers.read.get()),
            Telling::Needs(needs) => {
                assert!(!needs.questions.is_empty());
                for question in needs.questions {
                    assert!(answers.answers.get(&question).is_none(), "asked twice: {question}");
                    let answer = toy::answer(&question);
                    answers.answers.insert(question, answer.into()).expect("the answer fits");
                }
            }
        }
    }
}

fn scenes(story: &Story) -> impl Iterator<Item = &Scene> {
    story.moments.iter().flat_map(|moment| moment.scenes())
}

fn mirrored(line: &Line) -> Line {
    let setup = line.start().chess().to_setup(EnPassantMode::Legal).into_mirrored();
    let start: Chess =
        setup.position(CastlingMode::Standard).expect("a mirrored position is legal");
    let moves: Vec<UciMove> =
        line.moves().map(|played| UciMove::from_chess960(played).to_mirrored()).collect();
    Line::replay(start.into(), &moves)
}

/// Everything that a scene says, with the ranks in it turned over if `flip`.
fn said(scene: &Scene, flip: bool) -> String {
    let text = format!(
        "{:?}",
        (
            scene.rung,
            scene.net,
            scene.proved,
            &scene.headline,
            scene
                .steps
                .iter()
                .map(|step| (&step.san, step.net, &step.text, &step.uci))
                .collect::<Vec<_>>(),
            &scene.closing,
            &scene.roads
        )
    );
    let pairs = text.chars().zip(" ".chars().chain(text.chars()));
    let turned = pairs.map(|(c, before)| match c {
        '1'..='8' if flip && "abcdefghNBRQ".contains(before) => char::from(b'1' + b'8' - c as u8),
        _ => c,
    });
    turned.collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48, max_shrink_iters: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn notes_save_work_and_change_nothing(game in games()) {
        let [(story, read), (noted, noted_read)] =
            [None, Some(Notes::default())].map(|notes| told_with(notes, &game, Side::White));
        prop_assert!(noted_read < read || story.moments.is_empty(), "{noted_read} of {read}");
        prop_assert_eq!(noted, story);
    }

    #[test]
    fn every_claim_passes_the_audit_and_every_sum_is_on_the_board(game in games()) {
        let story = told(&game, Side::White);
        for scene in scenes(&story) {
            prop_assert_eq!(&scene.fallbacks, &Vec::<String>::new(), "{}", scene.fen);
            let sans: Vec<&str> = scene.steps.iter().map(|step| step.san.as_str()).collect();
            let line = Line::read(scene.fen.parse().unwrap(), &sans.join(" ")).unwrap();
            let lead = |ply| material::lead(line.position(ply).board(), line.mover());
            for (step, ply) in scene.steps.iter().zip(1..) {
                prop_assert_eq!(step.net, lead(ply) - lead(0));
                prop_assert_eq!(step.san.contains('x'), step.text.contains(" takes "), "{}", step.text);
                prop_assert_eq!(step.san.ends_with('#'), step.text.contains("Checkmate."));
            }
            if scene.closing.as_ref().is_some_and(|closing| closing.contains("can't get it back")) {
                prop_assert!(scene.rung == Rung::Material && scene.proved && scene.score.centipawns() >= 150);
            }
        }
        let read: Story = serde_json::from_str(&serde_json::to_string(&story).unwrap()).unwrap();
        prop_assert_eq!(read, story);
    }

    #[test]
    fn the_statistics_of_two_halves_merge_into_those_of_the_whole(halves in prop::collection::vec(any::<bool>(), STORIES.len())) {
        let tally = |wanted: &dyn Fn(bool) -> bool| {
            let mut tally = Tally::default();
            STORIES.iter().zip(&halves).filter(|(_, half)| wanted(**half)).for_each(|(story, _)| tally.extend(Tally::of(story).iter()));
            // As it comes back from a store.
            serde_json::from_str::<Tally>(&serde_json::to_string(&tally).unwrap()).unwrap()
        };
        let mut merged = tally(&|half| half);
        merged.extend(tally(&|half| !half).iter());
        let statistics = Statistics::of(&merged, &Split::EVERY);
        prop_assert_eq!(&statistics, &Statistics::of(&tally(&|_| true), &Split::EVERY));
        let positional = STORIES.iter().flat_map(|story| &story.moments).filter(|moment| moment.consequence.category == Category::Positional);
        let by_phase = statistics.rows.iter().filter(|row| (row.split, row.table, row.row) == ("phase", "category", "positional"));
        prop_assert_eq!(by_phase.map(|row| row.count).sum::<u64>(), positional.count() as u64);
    }

    #[test]
    fn a_mirrored_game_has_the_mirrored_story(game in games()) {
        let (story, mirror) = (told(&game, Side::White), told(&mirrored(&game), Side::Black));
        let labels = |story: &Story| story.moves.iter().map(|played| played.label).collect::<Vec<_>>();
        prop_assert_eq!(labels(&story), labels(&mirror));
        let texts = |story, flip| scenes(story).map(|scene| said(scene, flip)).collect::<Vec<_>>();
        prop_assert_eq!(texts(&story, true), texts(&mirror, false));
    }
}

static STORIES: LazyLock<Vec<Story>> = LazyLock::new(|| {
    let mut runner = TestRunner::deterministic();
    (0..60)
        .map(|_| told(&games().new_tree(&mut runner).expect("a game").current(), Side::White))
        .collect()
});

/// The properties above would hold of a teller that told nothing.
#[test]
fn random_play_reaches_every_rung() {
    let rungs: BTreeSet<Rung> = STORIES.iter().flat_map(scenes).map(|scene| scene.rung).collect();
    assert_eq!(rungs.len(), 4, "{rungs:?}");
}

#[test]
fn moments_that_come_in_like_clusters_count_for_less() {
    let all = || STORIES.iter().flat_map(|story| &story.moments);
    let [one, other] = [Category::MaterialShort, Category::Positional]
        .map(|wanted| all().find(|moment| moment.consequence.category == wanted).unwrap());
    let interval = |stories: usize, each: usize| {
        let mut tally = Tally::default();
        for moment in [one, other].repeat(stories / 2) {
            tally.extend(
                Tally::of(&Story { moments: vec![moment.clone(); each], ..STORIES[0].clone() })
                    .iter(),
            );
        }
        let row = Statistics::of(&tally, &[Split::All]).rows.remove(0);
        (row.count, row.of, (1000.0 * row.low).round(), (1000.0 * row.high).round())
    };
    // Wilson's intervals for a half of 99 and of 9.
    assert_eq!(interval(100, 1), (50, 100, 403.0, 597.0));
    assert_eq!(interval(10, 10), (50, 100, 227.0, 773.0));
}
