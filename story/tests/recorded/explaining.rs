//! A reader's questions about one move or position.

use plytale_chess::{Line, Network, Weights};
use plytale_story::{
    claim::Grade,
    format::{ArrowKind, Curiosity, Explanation},
    task::Explain,
};

use crate::tape::{Tape, position};

/// The bishop on b4 hangs.
const HANGING: &str = "r2k2nr/ppp5/3p3p/8/1b6/1QN4b/PP1BBPqP/R3KR2 b Q - 3 16";
/// Nf5 forks queen and bishop, and exd3 allows mate.
const FORK: &str = "rnbq1rk1/pp2nppp/2p1p2B/8/4p2P/2PP2Q1/P1P1BPP1/R3K1NR b KQ - 1 10";
const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn ask(tape: &mut Tape, fen: &str, name: Option<&str>) -> Explanation {
    let past = Line::new(position(fen));
    let played = name.map(|name| past.end().read_move(name).expect("a legal move"));
    let task =
        Explain { id: "test".to_owned(), past, played, user: None, tags: Default::default() };
    tape.run(&task).expect("a position with moves")
}

#[test]
fn a_bad_move_gets_its_refutation_and_leads_to_the_best() {
    let answer = ask(&mut Tape::quick("explain-bad"), HANGING, Some("Nf6"));
    assert_eq!(answer.verdict, Some(Grade::Blunder));
    assert!(answer.summary.contains("leaves the b4 bishop hanging: Qxb4"), "{}", answer.summary);
    let first = &answer.follow_ups[0];
    assert_eq!((first.kind, &first.played), (Curiosity::WhyBest, &answer.best));
    for next in &answer.follow_ups {
        let moves = [next.line.as_slice(), std::slice::from_ref(&next.played)].concat().join(" ");
        assert!(Line::read(position(HANGING), &moves).is_ok(), "{moves}");
    }
}

#[test]
fn a_good_move_gets_what_it_does_and_why_the_natural_one_fails() {
    let answer = ask(&mut Tape::quick("explain-good"), FORK, Some("Nf5"));
    assert_eq!((answer.verdict, answer.moment), (Some(Grade::Good), None));
    assert!(answer.summary.contains("forks the queen and the h6 bishop"), "{}", answer.summary);
    assert!(answer.summary.contains("exd3 does not stop Qxg7#"), "{}", answer.summary);

    let step = &answer.merit.expect("a merit").scene.steps[0];
    assert_eq!(step.uci.as_deref(), Some("e7f5"));
    assert!(step.fen.as_ref().expect("a board").starts_with("rnbq1rk1/pp3ppp/2p1p2B/5n2/"));
    let arrows = step.marks.iter().flat_map(|marks| &marks.arrows);
    let arrows: Vec<_> = arrows.map(|it| (format!("{}{}", it.from.0, it.to.0), it.kind)).collect();
    assert_eq!(arrows[0], ("e7f5".to_owned(), ArrowKind::Move));
    for target in ["f5g3", "f5h6"] {
        assert!(arrows.contains(&(target.to_owned(), ArrowKind::Attack)), "{arrows:?}");
    }
}

#[test]
fn an_equal_move_is_called_equal() {
    let answer = ask(&mut Tape::quick("explain-equal"), START, Some("g3"));
    assert_eq!(answer.verdict, Some(Grade::Equal));
    assert!(answer.summary.starts_with("g3 is about as good as the best move."));
}

#[test]
fn a_position_gets_the_threat_and_the_plan() {
    let mut tape = Tape::quick("explain-plan");
    let answer = ask(&mut tape, HANGING, None);
    assert_eq!((&answer.played, answer.verdict), (&None, None));
    assert!(answer.summary.starts_with("The threat is Qxb4, which wins"), "{}", answer.summary);
    assert!(answer.summary.contains(&format!("The best move is {}.", answer.best)));
    assert!(ask(&mut tape, START, None).summary.starts_with("There is no immediate threat."));
}

#[test]
fn with_maia_the_follow_ups_are_what_players_choose() {
    let mut tape = Tape::quick("explain-likely");
    tape.settings.maia = vec![Network { rating: 1500, weights: Weights::of(b"") }];
    tape.likely = "Ne7";
    let answer = ask(&mut tape, HANGING, Some("Nf6"));
    let other = answer.follow_ups.iter().find(|next| next.kind == Curiosity::WhyNot);
    let other = other.expect("another move");
    assert_eq!((other.text.as_str(), other.percent), ("Why not Ne7?", Some(50)));
}

#[test]
fn a_step_that_makes_a_pin_does_not_exploit_it() {
    let fen = "rnb1k1nr/pppp3p/1q3pp1/4N2Q/1b1PP3/8/PP1B1PPP/RN2KB1R w KQkq - 0 9";
    let merit = ask(&mut Tape::quick("explain-pin"), fen, Some("Nxg6")).merit.expect("a merit");
    let last = &merit.scene.steps[2].text;
    assert!(last.contains("(Qxh8). It pins the g8 knight to the king."), "{last}");
}

#[test]
fn a_check_that_only_the_mistake_makes_possible_is_not_stopped() {
    let fen = "1r2qn1r/3npk2/3p1p2/1ppP1P2/4PQ2/1P2B1N1/4B1P1/1R4K1 b - - 4 36";
    let summary = ask(&mut Tape::standard("explain-king-step"), fen, Some("Kg8")).summary;
    assert!(summary.contains("Better was Ne5") && !summary.contains("stopping"), "{summary}");
}
