//! Mistakes whose first true fact is not their reason.

use plytale_chess::Side;
use plytale_story::{
    Item,
    format::{Moment, ReasonKind},
};

use crate::tape::{Tape, game, sans};

/// Tells a mistake, and checks that its summary is short and has these words.
fn told(name: &str, fen: &str, mistake: &str, words: &[&str]) -> Moment {
    let mut tape = Tape::standard(&format!("reason-{name}"));
    tape.settings.rules.shortlist = true;
    let moment = tape.played(fen, mistake);
    let summary = moment.summary.as_deref().expect("a summary");
    assert!(words.iter().all(|words| summary.contains(words)), "{summary}");
    assert!(summary.split_whitespace().count() <= 45, "{summary}");
    for scene in moment.scenes() {
        assert!(!scene.steps.is_empty() && scene.fallbacks.is_empty(), "{scene:?}");
    }
    moment
}

fn kind(moment: &Moment) -> ReasonKind {
    moment.reason.as_ref().expect("a reason").kind
}

#[test]
fn the_natural_capture_is_refuted() {
    let fen = "4rrk1/pp4pp/2n5/3R4/1P1P1p2/P2q1P2/1B3QPP/4R2K w - - 1 24";
    let moment = told("overload", fen, "Rd7", &["Qc2", "Qxc2 allows Rxe1#"]);
    assert_eq!((kind(&moment), sans(&moment.consequence)[0]), (ReasonKind::Tactic, "Qc2"));
}

#[test]
fn a_trade_is_told_by_what_it_leaves() {
    let fen = "rn1k3r/p1p2ppp/1pb1p3/2b5/4nB2/PBN2N2/1PP2PPP/R4RK1 b - - 3 11";
    let moment = told("trade", fen, "Bxf2+", &["a bishop and a knight for a rook and a pawn"]);
    assert_eq!(kind(&moment), ReasonKind::Trade);
}

#[test]
fn the_better_move_says_how_it_avoids_the_loss() {
    let fen = "r2k2nr/ppp5/3p3p/8/1b6/1QN4b/PP1BBPqP/R3KR2 b Q - 3 16";
    let words = ["leaves the b4 bishop hanging", "a5, which defends the b4 bishop"];
    assert_eq!(kind(&told("defends", fen, "Nf6", &words)), ReasonKind::HangingPiece);
}

#[test]
fn what_the_defender_need_not_give_is_not_counted() {
    let fen = "r2k3r/ppp5/3p1n1p/8/1b6/1QN4b/PP1BBPqP/2KR1R2 b - - 5 17";
    let moment = told("least", fen, "Re8", &["leaves the b4 bishop hanging"]);
    assert!(!moment.consequence.headline.contains("rook"), "{}", moment.consequence.headline);
}

#[test]
fn an_opening_fault_shuts_in_a_piece_and_wins_nothing() {
    let fen = "rnbqkbnr/pppp1ppp/8/4p3/3PP3/8/PPP2PPP/RNBQKBNR b KQkq - 0 2";
    let moment = told("opening", fen, "Bd6", &["blocks the d-pawn", "dxe5 Bxe5 Nf3"]);
    assert_eq!(kind(&moment), ReasonKind::Opening);
    assert!(!moment.correct.unwrap().headline.contains("win"));
}

#[test]
fn a_guard_that_moves_is_the_reason_and_not_the_file_it_leaves() {
    let fen = "r5r1/p1B1k1pp/1pb1pp2/8/8/PBN5/1PP2KPP/3R4 w - - 0 18";
    told("entry", fen, "Bg3", &["guarding d8", "Rgd8", "Rd2+"]);
}

#[test]
fn an_attack_is_told_by_its_next_blow() {
    let fen = "rq4k1/1p1b2pp/p1n1p1n1/3pPr2/8/P4N2/1PBNQPPP/2R1R1K1 b - - 10 18";
    let moment = told("attack", fen, "Rf7", &["Ng5 attacks the f7 rook", "Qh5 threatens Qxh7+"]);
    assert_eq!(kind(&moment), ReasonKind::KingAttack);
}

#[test]
fn a_token_pawn_is_not_the_reason() {
    let fen = "r2q1r2/pbpp1pk1/8/2p3p1/8/2PB4/PPP2PPP/R2Q1RK1 w - - 0 13";
    told("token", fen, "Qh5", &["Rh8 gain time with an attack on the queen", "h-file"]);
}

#[test]
fn a_buried_piece_outweighs_a_threat_that_is_simply_met() {
    let fen = "r4rk1/1pqb2pp/p1n1p1n1/3pP3/8/PB3N2/1P1N1PPP/2RQR1K1 b - - 6 16";
    told("buried", fen, "Qb8", &["Qb8 shuts in the a8 rook"]);
}

#[test]
fn a_sacrifice_is_followed_until_it_is_repaid() {
    let fen = "r1bqk2r/ppp1bppp/5n2/3P1nN1/2Bp4/2P5/PP3PPP/RNBQ1RK1 w kq - 2 9";
    let moment = told("repaid", fen, "cxd4", &["misses Nxf7 Kxf7 d6+"]);
    assert_eq!(kind(&moment), ReasonKind::MissedTactic);
}

#[test]
fn a_race_is_told_by_its_passed_pawn() {
    let fen = "8/8/p3k1p1/4Bpn1/PPK2P2/8/8/8 b - - 0 40";
    let moment = told("race", fen, "Nf3", &["b5", "passed pawn"]);
    assert_eq!(kind(&moment), ReasonKind::Endgame);
}

#[test]
fn a_king_that_walks_out_is_blamed_for_it() {
    let fen = "r2r2k1/p4p2/1q3n1p/8/1b2P2p/3B1PKP/1R3P2/3Q3R w - - 0 30";
    told("king-walk", fen, "Kxh4", &["walks the king out into the open", "Nxe4 fxe4"]);
}

#[test]
fn an_idea_that_stays_on_the_board_is_one_key_moment() {
    // The queen on h5 hangs for three plies. Later Black's is put where a knight takes it.
    let item = game(None, "e4 e5 Qh5 Nf6 Nc3 Nc6 Nf3 Nxh5 Bc4 Qg5 Nxg5 h6");
    let story = Tape::quick("same-idea").tell(&Item { user: Some(Side::White), ..item });
    let at = |ply| story.moments.iter().find(|moment| moment.ply == ply).unwrap();
    let same_as = |ply| at(ply).reason.clone().unwrap().same_as.map(|earlier| earlier.ply);
    assert_eq!([5, 6, 7, 10].map(same_as), [None, Some(5), Some(6), None]);
    assert!(at(7).summary.as_deref().unwrap().starts_with("Same idea as 3...Nc6."));
    assert_eq!([5, 6, 7].into_iter().filter(|ply| at(*ply).key).count(), 1);
}

#[test]
fn a_side_line_does_not_win_a_queen_while_the_other_queen_falls() {
    // After Rhf1 Be3 Rxf3, Bxd2+ takes White's queen too.
    let fen = "r1b1k2r/pp3p2/2pp3p/4p1p1/B3P3/2NP1q1P/PPPQ1b2/2KR3R w kq - 0 16";
    let moment = told("both-queens", fen, "d4", &["allows Be3", "Better was Rhf1"]);
    let better = &moment.correct.expect("a better move").steps[0].text;
    assert!(!better.contains("winning the queen"), "{better}");
}

#[test]
fn a_piece_that_gets_away_in_the_line_is_not_trapped() {
    // After g4, Rb6 drives the queen off, and the bishop has e6.
    let fen = "1r1qkbnr/p1pnp2p/2Q2pp1/5b2/3p1P2/3P3P/PPP3P1/RNB1KBNR w KQk - 1 11";
    let better = told("gets-away", fen, "Qa4", &["g4"]).correct.expect("a better move");
    assert!(better.headline.contains("f5 bishop") && !better.headline.contains("traps"));
}

#[test]
fn a_hopeless_defence_is_not_said_to_avoid_the_mate() {
    let fen = "2r1kr2/3R4/Q1p1p2p/4B3/3P1R2/4q1P1/PP4KP/4b3 b - - 0 38";
    let summary = told("hopeless", fen, "Qd2+", &["forces mate", "Better was"]).summary;
    assert!(!summary.as_deref().unwrap().contains("mating net"), "{summary:?}");
}

#[test]
fn a_knight_that_can_be_taken_back_wins_only_the_exchange() {
    // After Nxa8 the engine plays f5, as the knight cannot get out.
    let fen = "r4rk1/1p1q1pbp/p1np1Bp1/3Np3/4P3/8/PPP2PPP/R2QK2R w KQ - 5 14";
    told("taken-back", fen, "c3", &["Nb6", "the exchange"]);
}
