//! Sums and keys over random legal play.

use std::num::NonZeroU8;

use plytale_chess::{Draw, Ending, EngineId, Limits, Line, Position, Question, material};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use shakmaty::Position as _;

const STARTS: [&str; 4] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "bqnrnkrb/pppppppp/8/8/8/8/PPPPPPPP/BQNRNKRB w KQkq - 0 1",
    // Promotions, and then repetitions.
    "r3k2r/1P4P1/8/3pP3/8/8/1p4p1/R3K2R w KQkq d6 0 1",
    "k7/8/8/p1p1p1p1/P1P1P1P1/8/8/K7 b - - 30 40",
];

fn games() -> impl Strategy<Value = Line> {
    (prop::sample::select(&STARTS[..]), prop::collection::vec(any::<Index>(), 0..120)).prop_map(
        |(fen, picks)| {
            let mut line = Line::new(fen.parse().expect("a legal start"));
            for pick in picks {
                let moves = line.end().chess().legal_moves();
                if !moves.is_empty() {
                    line.push(*pick.get(&moves));
                }
            }
            line
        },
    )
}

fn ask(position: &Position) -> Option<Question> {
    let limits = Limits { hash_mb: 1, depth: NonZeroU8::MIN, node_cap: 1, multipv: NonZeroU8::MIN };
    Question::new(&EngineId::new("any", &[]), limits, position, &[])
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_sum_is_the_change_in_the_material_on_the_board(line in games(), cut in any::<Index>()) {
        let cut = cut.index(line.len() + 1);
        for line in [line.suffix(cut), line.prefix(cut).then(&line.suffix(cut))] {
            let lead = |ply| material::lead(line.position(ply).board(), line.mover());
            for ply in 0..=line.len() {
                prop_assert_eq!(line.sum(ply), lead(ply) - lead(0));
            }
        }
    }

    #[test]
    fn only_a_position_with_no_move_is_mate_or_stalemate(line in games()) {
        for from in (0..=line.len()).map(|ply| line.position(ply)) {
            for position in from.chess().legal_moves().iter().map(|legal| from.after(*legal)) {
                let is_stuck = matches!(position.ending(), Some(Ending::Checkmate | Ending::Draw(Draw::Stalemate)));
                prop_assert_eq!(is_stuck, position.chess().legal_moves().is_empty(), "{}", position.fen());
            }
        }
    }

    #[test]
    fn what_is_written_reads_back(line in games()) {
        let again = Line::read(line.start().clone(), &line.sans().join(" ")).unwrap();
        prop_assert_eq!(again.end().fen(), line.end().fen());
        let read: Position = line.end().fen().parse().unwrap();
        prop_assert_eq!(read.chess().legal_moves(), line.end().chess().legal_moves());
    }

    #[test]
    fn a_question_describes_its_position_and_asks_itself_again(line in games()) {
        if let Some(question) = ask(line.end()) {
            let as_sent = question.position().unwrap();
            prop_assert_eq!(as_sent.board(), line.end().board());
            prop_assert_eq!(as_sent.chess().legal_moves(), line.end().chess().legal_moves());
            prop_assert_eq!(ask(&as_sent).unwrap().key(), question.key());
            prop_assert_eq!(question.to_string().parse(), Ok(question));
        }
    }

    #[test]
    fn positions_that_share_a_key_end_alike_on_the_next_move(line in games()) {
        if let Some(as_sent) = ask(line.end()).and_then(|question| question.position()) {
            for played in line.end().chess().legal_moves() {
                prop_assert_eq!(as_sent.after(played).ending(), line.end().after(played).ending());
            }
        }
    }
}
