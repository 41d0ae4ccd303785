//! A draw as the reason, whatever the engine's score.

use plytale_chess::Score;
use plytale_story::format::{Moment, ReasonKind};

use crate::tape::{Tape, game, sans};

fn is_a_draw_by(moment: &Moment, words: &str) {
    let summary = moment.summary.as_deref().expect("the moment");
    assert!(summary.contains(words), "{summary}");
    assert_eq!(moment.reason.as_ref().expect("a summary").kind, ReasonKind::Draw);
}

#[test]
fn a_reply_that_repeats_for_the_third_time() {
    let item =
        game(Some("6k1/5pp1/7p/8/8/1P5P/5PP1/3R2K1 w - - 0 30"), "Rd3 Kf8 Rd1 Kg8 Rd3 Kf8 Rd1");
    let moment = Tape::quick("draw-repetition").tell(&item).moments.pop().unwrap();
    assert_eq!((moment.played.as_str(), sans(&moment.consequence)), ("Rd1", vec!["Kg8"]));
    is_a_draw_by(&moment, "repetition");
}

#[test]
fn a_reply_that_completes_fifty_moves() {
    let moment = Tape::quick("draw-fifty").played("8/8/8/4k3/8/8/P7/R3K3 w - - 98 90", "Kd2");
    is_a_draw_by(&moment, "fifty-move rule");
    assert!(moment.correct.unwrap().headline.contains("starts the count of fifty moves again"));
}

#[test]
fn a_rook_that_gives_itself_up_for_stalemate() {
    let moment = Tape::standard("draw-stalemate").played("k7/4K3/8/7r/1Q6/8/8/8 w - - 0 70", "Qb6");
    is_a_draw_by(&moment, "stalemate");
    assert!(sans(&moment.consequence).last().unwrap().contains('x'));
}

#[test]
fn nobody_is_winning_a_dead_locked_position() {
    let fen = "3k4/8/1p1p1p1p/pPpPpPpP/P1P1P1P1/8/3R4/3K3R w - - 0 50";
    let moment = Tape::quick("draw-locked").played(fen, "Kc1");
    assert_eq!((moment.label, moment.consequence.score), (None, Score::DRAW));
    assert!(moment.consequence.headline.ends_with("about level."));
}

#[test]
fn a_rooks_pawn_with_the_wrong_bishop() {
    let moment = Tape::quick("draw-bishop").played("7k/8/6p1/7P/8/3B4/8/6K1 w - - 0 60", "Bxg6");
    assert_eq!(moment.consequence.score, Score::DRAW);
    is_a_draw_by(&moment, "the bishop cannot drive the king from the rook pawn's corner");
}
