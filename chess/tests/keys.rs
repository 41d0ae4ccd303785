//! What a question holds, and what it leaves out.

use std::num::NonZeroU8;

use plytale_chess::{Draw, Ending, EngineId, Limits, Line, Permille, Position, Question, Steady};

fn limits() -> Limits {
    let number = |n| NonZeroU8::new(n).expect("not zero");
    Limits { hash_mb: 16, depth: number(12), node_cap: 1_000_000, multipv: number(3) }
}

fn engine() -> EngineId {
    EngineId::new("Stockfish 17.1", &["nn-1.nnue".to_owned()])
}

fn after(moves: &str) -> Position {
    Line::read(Position::default(), moves).expect("legal moves").end().clone()
}

fn ask(position: &Position) -> Question {
    Question::new(&engine(), limits(), position, &[]).expect("a position with moves")
}

#[test]
fn the_text_and_the_key_are_pinned() {
    let question = ask(&after("e4"));
    assert_eq!(
        question.to_string(),
        "v1|Stockfish 17.1 (nn-1.nnue)|hash 16 depth 12 nodes 1000000 multipv 3|\
         rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"
    );
    // The start of `sha256sum` of that text.
    assert_eq!(question.key().to_string(), "41b814ebb718618b69b0f3e6dec5219c");
}

#[test]
fn everything_that_changes_an_answer_changes_the_key() {
    let (start, one) = (Position::default(), NonZeroU8::MIN);
    let with = |limits| Question::new(&engine(), limits, &start, &[]);
    let questions = [
        with(limits()),
        with(Limits { hash_mb: 32, ..limits() }),
        with(Limits { depth: one, ..limits() }),
        with(Limits { node_cap: 1, ..limits() }),
        with(Limits { multipv: one, ..limits() }),
        Question::new(&engine(), limits(), &start, &[start.read_move("e4").unwrap()]),
        Question::new(
            &EngineId::new("Stockfish 17.1", &["nn-2.nnue".to_owned()]),
            limits(),
            &start,
            &[],
        ),
        Question::new(
            &EngineId::new("Stockfish 15.1", &["nn-1.nnue".to_owned()]),
            limits(),
            &start,
            &[],
        ),
    ];
    let keys: std::collections::HashSet<_> =
        questions.iter().flatten().map(Question::key).collect();
    assert_eq!(keys.len(), questions.len());
}

#[test]
fn an_en_passant_square_counts_only_when_the_capture_is_legal() {
    assert_eq!(ask(&after("e4 g6 d4")).key(), ask(&after("d4 g6 e4")).key());
    assert_ne!(ask(&after("e4 a6 e5 d5")).key(), ask(&after("e4 d5 e5 a6")).key());
    let pinned: Position = "8/8/8/K2pP2r/8/8/8/7k w - d6 0 2".parse().unwrap();
    assert_eq!(ask(&pinned).fen(), "8/8/8/K2pP2r/8/8/8/7k w - - 0 1");
}

#[test]
fn history_is_sent_once_a_position_has_come_back() {
    assert!(ask(&after("e4 Nf6 Qh5 Nxh5 Be2 Nf6")).history().is_empty());
    let twice = after("e4 Nf6 Qh5 Nxh5 Be2 Nf6 Bd3 Nh5 Be2 Nf6 Bf1 Nh5");
    let bare: Position = twice.fen().parse().unwrap();
    assert_ne!(ask(&twice).key(), ask(&bare).key());

    let as_sent = ask(&twice).position().unwrap();
    let third = |position: &Position| position.after(position.read_move("Be2").unwrap()).ending();
    assert_eq!(third(&as_sent), Some(Ending::Draw(Draw::Repetition)));
    assert_eq!(third(&bare), None);
}

#[test]
fn the_clock_counts_only_when_the_fifty_move_rule_is_in_sight() {
    let at = |clock: u32| ask(&format!("7k/8/5K2/8/8/8/8/6R1 w - - {clock} 120").parse().unwrap());
    assert_eq!(at(39), at(0));
    assert_eq!(at(99).fen(), "7k/8/5K2/8/8/8/8/6R1 w - - 99 1");
}

#[test]
fn a_finished_game_or_an_illegal_choice_is_no_question() {
    assert!(Question::new(&engine(), limits(), &after("f3 e5 g4 Qh4#"), &[]).is_none());
    let whites = Position::default().read_move("e4").unwrap();
    assert!(Question::new(&engine(), limits(), &after("d4"), &[whites]).is_none());
}

#[test]
fn a_rule_for_stopping_is_in_the_key_where_it_can_cut_the_search_short() {
    let rule = |from: u8, band| Steady {
        from: from.try_into().unwrap(),
        depths: 4.try_into().unwrap(),
        band: Permille(band),
    };
    let (full, steady) = (ask(&after("e4")), ask(&after("e4")).until(rule(8, 60)));
    assert!(
        steady.to_string().contains("|hash 16 depth 12 nodes 1000000 multipv 3 steady 8 4 60|")
    );
    assert_eq!(steady.to_string().parse(), Ok(steady.clone()));
    assert!(steady.key() != full.key() && steady.key() != full.clone().until(rule(8, 50)).key());
    assert_eq!(
        (full.clone().until(rule(12, 60)), steady.at_depth(limits().depth)),
        (full.clone(), full)
    );
    for wrong in ["steady 12 4 60", "steady 8 0 60", "steady 8 4", "stable 8 4 60"] {
        assert!(steady.to_string().replace("steady 8 4 60", wrong).parse::<Question>().is_err());
    }
}
