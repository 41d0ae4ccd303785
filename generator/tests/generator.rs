//! Training, tuning, files and sampling, with a tiny network.

mod rooks;

use plytale_chess::{EngineId, Position, motifs::Theme};
use plytale_generator::{
    Corpus, Course, Error, Generator, Recipe, Shape, Source, Training, Tuning, UNLIKE,
    few_of_each_idea,
};
use plytale_story::{Profile, Rules, Settings, puzzle::Puzzle};
use serde_json::json;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position as _, Setup};

fn sources(count: usize) -> Vec<Source> {
    let source = |(position, key)| Source { position, key, themes: vec![Theme::Pin] };
    rooks::hanging_rooks().take(count).map(source).collect()
}

fn corpus() -> Corpus {
    Corpus::new(sources(120)).expect("enough puzzles")
}

fn training(seed: u64, steps: u32, corpus: &Corpus) -> Training {
    let shape = Shape::new(32, 1).expect("a shape");
    let recipe = Recipe { seed, shape, steps, batch: 4, corpus: corpus.digest() };
    Training::new(recipe, corpus).expect("a network")
}

fn advance(training: &mut Training, steps: u32, corpus: &Corpus) {
    (0..steps).for_each(|_| _ = training.step(corpus).expect("a step"));
}

fn changed(position: &Position, change: impl Fn(&mut Setup)) -> Position {
    let mut setup = position.chess().to_setup(EnPassantMode::Legal);
    (setup.castling_rights, setup.ep_square) = (Default::default(), None);
    change(&mut setup);
    setup.position::<Chess>(CastlingMode::Standard).expect("a legal position").into()
}

#[test]
fn the_held_out_loss_falls_and_a_resumed_training_has_the_same_weights() {
    let corpus = corpus();
    let mut whole = training(1, 30, &corpus);
    let before = whole.held_out_loss(&corpus).unwrap();
    advance(&mut whole, 26, &corpus);
    let mut resumed = Training::from_bytes(&whole.to_bytes().unwrap()).unwrap();
    advance(&mut whole, 4, &corpus);
    advance(&mut resumed, 4, &corpus);

    let after = whole.held_out_loss(&corpus).unwrap();
    assert!(after < 0.9 * before, "from {before} to {after}");
    assert!(whole.to_bytes().unwrap() == resumed.to_bytes().unwrap());
    let start = |seed| training(seed, 30, &corpus).generator(&corpus).to_bytes().unwrap();
    assert!(start(1) == start(1) && start(1) != start(2));
}

#[test]
fn a_corpus_ignores_order_and_repeats_and_refuses_too_few() {
    let mut shuffled = sources(120);
    shuffled.reverse();
    shuffled.extend(sources(10));
    assert_eq!(Corpus::new(shuffled).unwrap().digest(), corpus().digest());
    assert_ne!(Corpus::new(sources(100)).unwrap().digest(), corpus().digest());
    assert!(matches!(Corpus::new(sources(5)), Err(Error::TooFew { least: 20, .. })));
}

#[test]
fn a_learned_position_is_known_from_either_wing_and_in_either_colour() {
    let corpus = corpus();
    let bytes = training(1, 1, &corpus).generator(&corpus).to_bytes().unwrap();
    let (generator, learned) =
        (Generator::from_bytes(&bytes).unwrap(), sources(9).remove(8).position);
    let other_wing = changed(&learned, |setup| setup.board.flip_horizontal());
    for position in [&learned, &other_wing, &changed(&other_wing, Setup::mirror)] {
        assert_eq!((generator.is_candidate(position), corpus.distance_to(position)), (false, 0));
    }
    let a_rook_less = changed(&learned, |setup| {
        (setup.board.rooks() & setup.board.black())
            .for_each(|own| setup.board.discard_piece_at(own));
    });
    assert_eq!((generator.is_candidate(&a_rook_less), corpus.distance_to(&a_rook_less)), (true, 1));
}

#[test]
fn a_damaged_or_foreign_file_is_refused() {
    let corpus = corpus();
    let training = training(1, 1, &corpus);
    let good = training.generator(&corpus).to_bytes().unwrap();
    let refusal = |bytes: &[u8]| Generator::from_bytes(bytes).err().expect("a refusal").to_string();
    let edited = |old: &str, new: &str| {
        let at = good.windows(old.len()).position(|own| own == old.as_bytes()).expect(old);
        [&good[..at], new.as_bytes(), &good[at + old.len()..]].concat()
    };
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 1;

    assert_eq!(refusal(&flipped), "it is damaged: its checksum does not match");
    assert_eq!(refusal(&edited("[32,1]", "[64,1]")), "it is damaged: its checksum does not match");
    assert!(refusal(&good[..good.len() - 1]).starts_with("it is damaged: it is cut short"));
    assert_eq!(
        refusal(&edited("format\\\":1", "format\\\":2")),
        "it has format 2, from a newer Plytale"
    );
    for foreign in [&b""[..], b"1. e4 e5", &edited("plytale-generator", "another-generator")] {
        assert_eq!(refusal(foreign), "it is not a file of Plytale's puzzle generator");
    }
    assert_eq!(
        refusal(&training.to_bytes().unwrap()),
        "it holds the checkpoint of a training, and not a generator's weights"
    );
}

#[test]
fn the_built_in_weights_write_legal_positions_that_depend_on_the_seed_alone() {
    let generator = Generator::built_in().unwrap();
    let fens = |seed, numbers| {
        let samples = generator.sample(seed, numbers, None).unwrap();
        Vec::from_iter(samples.into_iter().map(|own| own.map(|own| own.fen())))
    };
    let all = fens(1, 0..70);
    assert!(all.len() == 70 && all.iter().flatten().count() >= 66, "{all:?}");
    assert_eq!(fens(1, 60..67), all[60..67]);
    assert_ne!(fens(2, 0..5), all[..5]);
    assert!(matches!(generator.sample(1, 0..1, Some(Theme::Novotny)), Err(Error::UnknownTheme)));
}

/// As the engine would report it.
fn searched(fen: &str, key: &str, is_unique: bool, is_surprising: bool) -> Puzzle {
    let published = json!({
        "unique": is_unique, "counter_intuitive": is_surprising, "first_depth": 1, "captured": 5,
    });
    let puzzle = json!({
        "format": 1, "id": "", "fen": fen, "key": key, "unique": true, "score": 0.1, "goal": "win",
        "task": "", "solution": [key], "choices": [], "themes": [], "tags": {}, "profile": "",
        "surprise": {"settled_depth": 1, "weak_gap": 0, "given": 0}, "published": published,
    });
    serde_json::from_value(puzzle).expect("a puzzle")
}

#[test]
fn a_tuning_keeps_the_best_of_what_is_unique_natural_new_and_varied() {
    let corpus = Corpus::new(sources(200)).unwrap();
    let mut training = training(1, 60, &corpus);
    advance(&mut training, 60, &corpus);
    let start = training.generator(&corpus);
    let settings = Settings {
        engine: EngineId::new("Stockfish", &[]),
        profile_name: "quick".to_owned(),
        profile: Profile::QUICK,
        rules: Rules::default(),
        maia: Vec::new(),
    };
    let tuning = |samples| {
        let (weights, corpus, settings) = (String::new(), corpus.digest(), settings.clone());
        Tuning::new(Course { seed: 1, samples, weights, corpus, settings }, &start).unwrap()
    };
    let kept = |tuning: &mut Tuning, puzzles: &[Puzzle]| {
        tuning.learn(puzzles, Vec::new(), &start, &corpus).unwrap()
    };
    let puzzle = |own: &Source, is_unique, is_surprising| {
        searched(&own.position.fen(), &own.position.san(own.key), is_unique, is_surprising)
    };
    let new = sources(600).split_off(200);
    let mut new = new.into_iter().filter(|own| corpus.distance_to(&own.position) >= UNLIKE);
    let mut is_kept_alone = |own: &Source| kept(&mut tuning(1), &[puzzle(own, true, false)]) == 1;
    let [plain, surprising] = [(); 2].map(|()| new.find(&mut is_kept_alone).unwrap());

    let refused = [
        puzzle(&plain, false, true),
        puzzle(&sources(1)[0], true, true),
        searched("4k3/pp3n2/8/3b4/8/2N5/1P3B2/4K3 w - - 0 1", "Nxd5", true, true),
    ];
    assert_eq!(kept(&mut tuning(1000), &refused), 0);

    // Four places, and so one for each kind of ending.
    let (mut tuning, both) =
        (tuning(100), [puzzle(&plain, true, false), puzzle(&surprising, true, true)]);
    assert_eq!(kept(&mut tuning, &both), 1);
    let tuned = tuning.generator(&start);
    assert!(tuned.is_candidate(&plain.position) && !tuned.is_candidate(&surprising.position));
    assert_eq!(kept(&mut tuning, &both[1..]), 0);
}

#[test]
fn one_trick_is_one_idea_on_any_board_wing_and_colour() {
    let puzzles = [
        ("2r3k1/pp4pp/4p3/8/3Pn3/5Q2/PPq3PP/5R1K w - - 0 1", "Qf7+"),
        ("1kr5/pp3P1p/2q3p1/8/3Q4/5N2/PPP2PPP/1K5R b - - 0 1", "Qxc2+"),
        ("1kr5/pp3P1p/2q3p1/8/3Q4/5N2/PP3PPP/1K5R b - - 0 1", "Qc2+"),
        ("2r3k1/pp4pp/4p3/8/3Pn3/5Q2/PPq3PP/5R1K w - - 0 1", "Qf8+"),
    ];
    let puzzles = puzzles.map(|(fen, key)| searched(fen, key, true, true)).to_vec();
    let keys = |most| {
        Vec::from_iter(few_of_each_idea(puzzles.clone(), most).into_iter().map(|own| own.key))
    };
    assert_eq!(keys(1), ["Qf7+", "Qf8+"]);
    assert_eq!(keys(2), ["Qf7+", "Qxc2+", "Qf8+"]);
}
