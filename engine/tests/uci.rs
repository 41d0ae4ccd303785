//! What is made of an engine's output, and what it is sent.

use plytale_chess::{Answer, EngineId, Limits, Line, Position, Question, Score};
use plytale_engine::uci::{self, Blocks, Garbage, Output};
use proptest::{prelude::*, test_runner::RngSeed};

const NODE_CAP: u64 = 1000;

fn question(position: &Position, only: &str) -> Question {
    let (depth, multipv) = (9.try_into().expect("not zero"), 2.try_into().expect("not zero"));
    let limits = Limits { hash_mb: 16, depth, node_cap: NODE_CAP, multipv };
    let only: Vec<_> =
        only.split_whitespace().map(|name| position.read_move(name).expect("a move")).collect();
    Question::new(&EngineId::new("test", &[]), limits, position, &only).expect("a question")
}

fn commands(question: &Question) -> String {
    uci::commands(question, question.limits().expect("a search"))
}

fn answer(output: &str) -> Option<Answer> {
    let mut blocks = Blocks::new(question(&Position::default(), "").limits()?);
    for line in output.lines() {
        if let Ok(Output::Line(info)) = uci::parse(line) {
            blocks.push(info);
        }
    }
    blocks.into_answer()
}

const SOUND: &str = "
    info string NNUE evaluation using a network
    info depth 1 seldepth 2 multipv 1 score cp 20 nodes 40 pv d2d4
    info depth 1 seldepth 2 multipv 2 score cp 10 nodes 40 pv e2e4
    info depth 2 currmove e2e4 currmovenumber 1
    info depth 2 seldepth 3 multipv 1 score cp 31 wdl 50 940 10 nodes 90 nps 9000 pv e2e4 e7e5
    info depth 2 seldepth 3 multipv 2 score mate -4 nodes 90 pv f2f3 e7e5
";

#[test]
fn the_last_block_is_the_answer_and_the_earlier_ones_are_kept() {
    let answer = answer(SOUND).unwrap();
    assert_eq!((answer.depth, answer.nodes), (2, 90));
    let scores: Vec<Score> = answer.variations.iter().map(|line| line.score).collect();
    assert_eq!(scores, [Score::Cp(31), Score::Mated(4)]);
    assert_eq!(answer.on_the_way.len(), 1);
    assert_eq!(answer.on_the_way[0].ranking[0], ("d2d4".parse().unwrap(), Score::Cp(20)));
}

#[test]
fn a_block_that_is_not_sound_leaves_the_one_before_it() {
    let line = |depth, rank, rest| format!("info depth {depth} multipv {rank} score cp 5 {rest}\n");
    let second = line(3, 2, "pv d2d4");
    for (flaw, block) in [
        ("a bound", line(3, 1, "lowerbound pv e2e4") + &second),
        ("mixed depths", line(4, 1, "pv e2e4") + &second),
        ("a move twice", line(3, 1, "pv d2d4") + &second),
        ("cut off by the cap", line(3, 1, "nodes 1000 pv e2e4") + &second),
        ("no first line", second.clone()),
        ("no second line", line(3, 1, "pv e2e4")),
    ] {
        assert_eq!(answer(&format!("{SOUND}{block}")).unwrap().depth, 2, "{flaw}");
    }
    assert_eq!(answer(&format!("{SOUND}{}{second}", line(3, 1, "pv e2e4"))).unwrap().depth, 3);
}

#[test]
fn a_search_with_no_line_is_no_answer() {
    assert_eq!(answer("info depth 0 score mate 0\nbestmove (none)"), None);
}

#[test]
fn garbage_is_told_from_chatter() {
    for line in [
        "Segmentation fault",
        "info depth x",
        "info depth 3 score cp 99999 pv e2e4",
        "info depth 3 pv e2e4",
        "info depth 3 score cp 1 pv e2e9",
    ] {
        assert_eq!(uci::parse(line), Err(Garbage), "{line}");
    }
    assert_eq!(uci::parse("info string depth pv"), Ok(Output::Other));
}

#[test]
fn the_engine_is_sent_what_the_key_holds() {
    let start: Position = "4k3/8/8/8/8/8/8/4K2R w K - 12 30".parse().unwrap();
    assert_eq!(
        commands(&question(&start, "e1g1")),
        "setoption name MultiPV value 1\nposition fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1\n\
         go depth 9 nodes 1000 searchmoves e1h1\n"
    );
    let repeated = Line::read(Position::default(), "Nf3 Nf6 Ng1 Ng8").unwrap();
    assert!(commands(&question(repeated.end(), "")).contains("moves g1f3 g8f6 f3g1 f6g8\n"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn any_output_gives_a_whole_block_or_nothing(
        output in "(info depth [1-3] multipv [0-3] score (cp|mate) -?[0-9]{1,5} (upperbound )?pv( [de]2[de]4){0,2}\n|\\PC{0,20}\n){0,30}"
    ) {
        if let Some(answer) = answer(&output) {
            prop_assert_eq!(answer.variations.len(), 2);
            prop_assert_ne!(answer.variations[0].moves.first(), answer.variations[1].moves.first());
            prop_assert!(answer.on_the_way.iter().all(|earlier| earlier.depth < answer.depth));
        }
    }
}
