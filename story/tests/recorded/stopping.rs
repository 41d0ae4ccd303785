//! Which searches stop once they are steady, and which go the whole way.

use plytale_chess::{Answer, Answers, EngineId, Question, Score};
use plytale_story::{Item, Profile, Rules, Settings, Telling, tell};

use crate::tape::{Tape, game, played};

const MOVES: &str = "e4 e5 Qh5";
/// The board after them.
const LAST: &str = "rnbqkbnr/pppp1ppp/8/4p2Q/";

/// The depths of the single lines that are searched in the last position when Qh5 throws away so
/// many centipawns of a level game, each with whether it may stop early.
fn searches(tape: &mut Tape, lost_cp: i16) -> Vec<(u8, bool)> {
    let mut asked = Vec::new();
    tape.tell_altered(&game(None, MOVES), |question: &Question, answer: &mut Answer| {
        let (is_last, limits) =
            (question.fen().starts_with(LAST), question.limits().expect("a search"));
        let is_last =
            is_last && question.fen().contains(" b ") && question.searchmoves().is_empty();
        for line in &mut answer.variations {
            line.score = Score::Cp(if is_last { lost_cp } else { 0 });
        }
        if is_last && limits.multipv.get() == 1 {
            asked.push((limits.depth.get(), question.steady().is_some()));
        }
    });
    asked
}

#[test]
fn only_a_close_label_or_a_great_lead_goes_the_whole_way() {
    let mut tape = Tape::standard("stopping");
    tape.settings.rules = Rules { overview: false, explain: false, ..Rules::default() };
    let (scan, review, steady, full) = ((12, false), (14, true), (18, true), (18, false));
    assert_eq!(searches(&mut tape, 20), [scan]);
    assert_eq!(searches(&mut tape, 70), [scan, review]);
    assert_eq!(searches(&mut tape, 110), [scan, steady, full]);
    assert_eq!(searches(&mut tape, 300), [scan, steady]);
    assert_eq!(searches(&mut tape, 800), [scan, steady, full]);
    tape.settings.rules.steady = false;
    assert_eq!(searches(&mut tape, 70), [scan, full]);
    assert_eq!(searches(&mut tape, 300), [scan, full]);
}

#[test]
fn a_named_move_and_a_deep_profile_never_stop_early() {
    let may_stop = |item: &Item, profile| {
        let settings = Settings {
            engine: EngineId::new("Engine", &[]),
            profile_name: String::new(),
            profile,
            rules: Rules::default(),
            maia: Vec::new(),
        };
        let Telling::Needs(needs) = tell(item, &settings, &Answers::default()) else {
            panic!("it has no answers")
        };
        needs.questions.iter().any(|question| question.steady().is_some())
    };
    let scanning_deeply =
        Profile { scan_depth: Profile::PRODUCTION.scan_depth, ..Profile::STANDARD };
    assert!(may_stop(&game(None, MOVES), scanning_deeply));
    assert!(!may_stop(&game(None, MOVES), Profile::PRODUCTION));
    let named = played("rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2", "Qh5");
    assert!(!may_stop(&named, scanning_deeply));
}
