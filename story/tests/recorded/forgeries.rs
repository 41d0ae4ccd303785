//! The audit of causes, defences, points and refutations: each false one is turned down.

use plytale_chess::{Draw, Piece, Placed, fortress::Fortress};
use plytale_story::{
    claim::{
        Cause, Chance, Claim, Contest, Defence, Headline, Point, Purpose, Refuted, SquareName,
        TableResult,
    },
    format::{RoadOutcome, Scene},
};
use shakmaty::Square::{self, *};

use crate::tape::{Tape, passes};

/// h6 lets the knight fork king and rook on c7, and Rd8 does not.
const FORK: &str = "r3k3/pp1b1ppp/2n5/3N4/8/8/PPP2PPP/2B2RK1 b - - 0 1";

fn on(piece: Piece, square: Square) -> Placed {
    Placed { piece, square }
}

fn line(sans: &str) -> Vec<String> {
    sans.split(' ').map(str::to_owned).collect()
}

fn refuses(scene: &Scene, moves: &str, claims: impl IntoIterator<Item = Claim>) {
    assert!(passes(scene, FORK, moves));
    for claim in claims {
        let mut forged = scene.clone();
        forged.claims.push(claim.clone());
        assert!(!passes(&forged, FORK, moves), "{claim:?}");
    }
}

#[test]
fn false_causes_and_draws() {
    let scene = Tape::quick("false-causes").played(FORK, "h6").consequence;
    let (pawn, knight, rook) = (on(Piece::Pawn, H6), on(Piece::Knight, C6), on(Piece::Rook, A8));
    let (theirs, count) = (on(Piece::Bishop, C1), Contest { attackers: 1, defenders: 0 });
    let causes = [
        Cause::LeavesHanging { piece: knight, count, since: None },
        Cause::SavesOne { saved: Piece::Pawn, left: rook },
        Cause::StepsIntoCapture { piece: pawn, by: theirs, count },
        Cause::TakesGuarded { took: pawn, by: theirs, count },
        Cause::Abandons { guard: on(Piece::Pawn, H7), piece: knight },
        Cause::Opens { by: theirs, square: SquareName(H8), exposed: None },
        Cause::CutsOff { guard: rook, square: SquareName(C7) },
        Cause::WalksInto { piece: rook },
        Cause::GivesTempo { piece: pawn },
        Cause::TakesFlight { square: SquareName(H6) },
        Cause::PinsItself { piece: pawn, behind: rook },
        Cause::ReleasesPin { piece: theirs },
        Cause::ShutsIn { piece: knight },
        Cause::TradesOff { gives: Piece::Knight, takes: Piece::Knight, flaw: None },
        Cause::Loosens,
        Cause::WalksOut,
        Cause::GrabsPawn,
        Cause::EntersPawnEnding,
        Cause::GivesUpCastling,
    ];
    let others = [
        Headline::DrawnLine { line: line("Nc7+ Kd8 Nxa8"), by: Draw::Stalemate },
        Headline::DrawnLine { line: line("Nc7+ Kd8 Nxa8"), by: Draw::Repetition },
        Headline::Fortress { line: line("Nc7+"), by: Fortress::Locked },
        Headline::Exact { result: TableResult::Draw, was: None },
    ];
    refuses(
        &scene,
        "h6",
        causes.map(Headline::Cause).into_iter().chain(others).map(Claim::Headline),
    );
}

#[test]
fn false_defences() {
    let scene = Tape::quick("false-defences").played(FORK, "h6").correct.unwrap();
    let (knight, bishop, theirs) =
        (on(Piece::Knight, C6), on(Piece::Bishop, D7), on(Piece::Knight, D5));
    let defences = [
        Defence::Removes { piece: theirs },
        Defence::Saves { piece: knight },
        Defence::TradesOff { piece: bishop },
        Defence::Defends { piece: knight },
        Defence::Blocks { by: theirs, square: SquareName(C7) },
        Defence::Covers {
            square: SquareName(C7),
            against: "Nc7+".to_owned(),
            stops: true,
            uncovered: None,
        },
        Defence::KeepsGuard { guard: bishop, square: SquareName(C7) },
        Defence::Unpins { piece: bishop },
        Defence::StepsAway { piece: knight },
        Defence::MakesRoom { square: SquareName(E7) },
        Defence::GainsTime,
        Defence::RestartsCount,
    ];
    let meets = |by| Claim::Headline(Headline::Meets { san: "Nc7+".to_owned(), by });
    refuses(&scene, "", defences.map(meets));
}

#[test]
fn false_points_and_refutations() {
    let scene = Tape::quick("false-points").played(FORK, "h6").consequence;
    let points = [
        Point::StripsKing,
        Point::StopsCastling,
        Point::Trades { takes: Piece::Knight },
        Point::MakesPasser { pawn: on(Piece::Pawn, C2) },
        Point::Runs { outruns: true },
        Point::Presses { target: on(Piece::Pawn, F7) },
        Point::OffersTrade { of: Piece::Knight },
    ];
    let refuted = |sans, chance| Refuted {
        ply: 2,
        line: line(sans),
        chance: Some(chance),
        point: None,
        score: None,
        duty: None,
    };
    let refutations = [
        refuted("Ke7 Re1+", Chance::Mate { moves: 1 }),
        refuted("Ke7 Nd5+", Chance::Material { spoils: Default::default() }),
    ];
    let steps = points.map(|point| Claim::Step { ply: 1, purpose: Purpose::Point(point) });
    refuses(&scene, "h6", steps.into_iter().chain(refutations.map(Claim::Refuted)));
}

#[test]
fn a_road_that_is_marked_mated_must_end_in_mate() {
    let mut scene = Tape::quick("false-road").played(FORK, "h6").consequence;
    (scene.roads[0].outcome, scene.roads[0].net) = (RoadOutcome::Mate, None);
    assert!(!passes(&scene, FORK, "h6"));
}

#[test]
fn a_pinned_piece_forks_nothing() {
    let mut scene = Tape::quick("false-fork").played(FORK, "h6").consequence;
    let fork = Purpose::Fork { targets: vec![on(Piece::Rook, A8), on(Piece::Rook, E8)] };
    let moves = Purpose::Moves { piece: Piece::Knight };
    scene.claims = [moves, fork].map(|purpose| Claim::Step { ply: 1, purpose }).into();
    scene.steps.truncate(1);
    (scene.steps[0].san, scene.roads, scene.net) = ("Nc7".to_owned(), Vec::new(), 0);
    (scene.rung, scene.proved) = (plytale_story::format::Rung::Fact, false);
    // In the second position the knight blocks a check, and so is pinned where it lands.
    for (fen, holds) in [
        ("r3r2k/p7/8/3N4/8/8/8/1K6 w - - 0 1", true),
        ("r3r2k/pK5q/8/3N4/8/8/8/8 w - - 0 1", false),
    ] {
        scene.fen = fen.to_owned();
        assert_eq!(passes(&scene, FORK, "h6"), holds, "{fen}");
    }
}
