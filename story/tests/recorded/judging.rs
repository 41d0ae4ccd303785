//! Scores and labels where other tools go wrong.

use plytale_chess::Score;
use plytale_story::{
    claim::{Claim, Headline},
    format::{Category, Kind, Rung},
    judge::Label,
};

use crate::tape::{Tape, game, played, reached};

#[test]
fn a_third_repetition_is_a_draw_only_with_its_history() {
    let mut tape = Tape::quick("repetition");
    let story = tape.tell(&game(None, "e4 Nf6 Qh5 Nxh5 Be2 Nf6 Bd3 Nh5 Be2 Nf6 Bf1 Nh5 Be2"));
    let [.., allowed, repeated] = &story.moves[..] else { panic!("no moves") };
    assert_eq!((allowed.label, allowed.score), (Some(Label::Blunder), Score::DRAW));
    assert_eq!((repeated.label, repeated.score), (None, Score::DRAW));

    let first_time = tape.tell(&game(None, "e4 Nf6 Qh5 Nxh5 Be2"));
    assert!(first_time.moves[4].score < Score::Cp(-400));
}

#[test]
fn no_mate_is_claimed_past_the_fifty_move_rule() {
    let mut tape = Tape::quick("fifty-moves");
    let late = tape.reached("7k/8/5K2/8/8/8/8/6R1 w - - 99 120", "Kh8", None).consequence;
    assert_eq!((late.rung, late.score), (Rung::Fact, Score::DRAW));
    assert!(late.headline.contains("fifty-move rule"), "{}", late.headline);
    let early = tape.reached("7k/8/5K2/8/8/8/8/6R1 w - - 0 120", "Kh8", None).consequence;
    assert_eq!(early.headline, "Kh8 was a mistake. It allows mate in 2. Let's see how.");
}

#[test]
fn castling_is_the_engines_choice_in_either_spelling() {
    let story =
        Tape::quick("castling").tell(&game(Some("3k4/8/8/8/8/8/1r6/R3K3 w Q - 0 1"), "e1c1"));
    assert_eq!((story.moves[0].best.as_deref(), story.moves[0].label), (Some("O-O-O+"), None));
}

#[test]
fn a_mate_that_was_forced_already_is_nobodys_mistake() {
    let (mut tape, fen) =
        (Tape::quick("forced-mate"), "2r5/1p1n3p/pp1p1p2/3PpPk1/PP4P1/2P2P2/2B2KP1/7R b - - 4 33");
    for name in ["h6", "Rxc3", "Kf4", "e4"] {
        let story = tape.tell(&game(Some(fen), name));
        assert_eq!((story.moves[0].label, story.moments.len()), (None, 0), "{name}");
    }
}

#[test]
fn a_mate_that_one_search_misses_is_searched_again() {
    let item = game(Some("7k/8/8/8/8/8/1R6/R5K1 w - - 0 1"), "Ra6");
    let blind_up_to = |depth: u8| {
        let story =
            Tape::quick(&format!("lost-mate-{depth}")).tell_altered(&item, |question, answer| {
                let is_the_start = question.fen().starts_with("7k/8/8/8/8/8/1R6/R5K1 w");
                if !is_the_start && question.limits().unwrap().depth.get() <= depth {
                    let score = Score::Cp(600).negated_if(question.fen().contains(" b "));
                    answer.variations.iter_mut().for_each(|line| line.score = score);
                }
                // Nor does the first search rank the move, as it would not among thirty.
                if is_the_start {
                    let unranked = answer
                        .variations
                        .iter_mut()
                        .filter(|line| line.moves[0].to_string() == "a1a6");
                    unranked.for_each(|line| line.score = Score::Cp(600));
                }
            });
        story.moves[0].label
    };
    assert_eq!(blind_up_to(14), None);
    assert_eq!(blind_up_to(20), Some(Label::Blunder));
}

#[test]
fn the_first_score_is_the_start_positions_own() {
    let odds = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1";
    let story = Tape::quick("odds").tell(&game(Some(odds), "d4"));
    assert_eq!(story.moves[0].label, None);
    assert!(story.moves[0].score < Score::Cp(-200));
    assert!(story.accuracy.unwrap().white.unwrap() > 90.0);
}

#[test]
fn colours_and_move_numbers_follow_the_fen() {
    let fen = "2br1k2/pp2P1pp/3p4/8/8/2n5/P4PPP/4R1K1 b - - 0 10";
    let story = Tape::quick("black-first").tell(&game(Some(fen), "Kg8 exd8=Q+"));
    assert_eq!(story.moves.iter().map(|played| played.ply).collect::<Vec<_>>(), [20, 21]);
    let moment = &story.moments[0];
    assert_eq!((moment.ply, moment.side.to_string()), (20, "Black".to_owned()));
    assert!(story.moves[0].score > Score::Cp(300), "scores are White's");
}

#[test]
fn chess960_castling_is_judged() {
    let fen = "bqnrnkrb/pppppppp/8/8/8/8/PPPPPPPP/BQNRNKRB w KQkq - 0 1";
    let story = Tape::quick("chess960").tell(&game(Some(fen), "O-O O-O"));
    assert_eq!(story.game.unwrap().moves, ["O-O", "O-O"]);
    assert!(story.moves[1].score.centipawns().abs() < 150);
}

#[test]
fn fools_mate_is_a_blunder_and_mate_in_one() {
    let story = Tape::quick("fools-mate").tell(&game(None, "f3 e5 g4"));
    assert_eq!(
        (story.moves[2].label, story.moves[2].score.to_string()),
        (Some(Label::Blunder), "#-1".to_owned())
    );
    let moment = story.moments.last().unwrap();
    assert_eq!((moment.kind, moment.consequence.category), (Kind::Mistake, Category::MateShort));
    assert_eq!(moment.consequence.steps[0].text, "Black's queen ends the game (Qh4#). Checkmate.");
}

#[test]
fn from_mating_to_mated_accuracy_is_still_a_number() {
    let story = Tape::quick("mating-to-mated")
        .tell(&game(Some("1r4k1/5ppp/8/8/8/8/r4PPP/1R4K1 w - - 0 1"), "Rb7"));
    assert_eq!(story.moves[0].label, Some(Label::Blunder));
    assert!((0.0..5.0).contains(&story.moves[0].accuracy));
    assert!((0.0..5.0).contains(&story.accuracy.unwrap().white.unwrap()));
    assert_eq!(story.accuracy.unwrap().black, None);
}

#[test]
fn a_last_move_that_draws_is_judged_as_a_draw() {
    let mut tape = Tape::quick("draws");
    let stalemate = tape.tell(&game(Some("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1"), "Qg6"));
    assert_eq!(
        (stalemate.moves[0].label, stalemate.moves[0].score),
        (Some(Label::Blunder), Score::DRAW)
    );
    assert_eq!(
        stalemate.moments[0].consequence.headline,
        "Qg6 was a blunder. It is stalemate, and the game is a draw. It also misses mate in 1 with Qg7#."
    );
    let fen = "6k1/5ppp/8/8/8/8/5PPP/R5K1 b - - 0 1";
    let repeated = tape.tell(&game(Some(fen), "Kf8 Rb1 Kg8 Ra1 Kf8 Rb1 Kg8 Ra1"));
    assert_eq!(repeated.moves[7].score, Score::DRAW);
    assert!(repeated.moments.last().unwrap().consequence.headline.contains("three times"));
}

#[test]
fn a_mate_score_whose_line_is_cut_short_is_no_story() {
    let mut tape = Tape::quick("cut-short");
    (tape.settings.profile.lines, tape.settings.profile.node_cap) =
        (4.try_into().unwrap(), 1_000_000);
    let study =
        tape.reached("8/8/8/7p/5p1p/1p1B1P2/ppp5/qkbR3K w - - 0 1", "Kb1", None).consequence;
    let mate = study.claims.iter().find_map(|claim| match claim {
        Claim::Headline(Headline::Mate { line, .. }) => line.last(),
        _ => None,
    });
    assert!(mate.is_none_or(|last| last.ends_with('#')), "{}", study.headline);

    let item = reached("6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1", "Kg8", None);
    let story = tape.tell_altered(&item, |question, answer| {
        if question.fen().starts_with("6k1/5ppp/8/8/8/8/5PPP/R5K1 w") {
            answer.variations.swap(0, 1);
            answer.variations[0].score = Score::Mates(2);
            answer.variations[0].moves.truncate(1);
            answer.variations[1].score = Score::Cp(0);
        }
    });
    assert!(!story.moments[0].consequence.headline.contains("mate"));
}

#[test]
fn a_named_move_as_good_as_the_engines_is_not_called_a_mistake() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    let moment = Tape::quick("sound").tell(&played(start, "Nf3")).moments.remove(0);
    assert_eq!((moment.kind, moment.correct), (Kind::Sound, None));
    assert_eq!(moment.consequence.headline, "Nf3 was a good move. The game is about level.");
}
