//! Each tactic in a line of its own, and lines that only look like one.

use plytale_chess::{
    Line,
    motifs::{LastCapture, Theme, Theme::*, themes},
};
use shakmaty::{Role, Square};

fn found(fen: &str, moves: &str, last: Option<LastCapture>) -> Vec<Theme> {
    themes(&Line::read(fen.parse().expect("a position"), moves).expect("legal moves"), last)
}

#[test]
fn each_tactic_is_found_alone() {
    let cases: &[(&str, &str, &[Theme])] = &[
        ("r3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1", "Nc7+ Kd7 Nxa8", &[Fork]),
        ("4k3/8/8/3n4/8/8/8/3RK3 w - - 0 1", "Rxd5", &[HangingPiece]),
        ("4k3/p3q3/8/8/8/8/3R4/2R2K2 w - - 0 1", "Re1 a6 Rxe7+", &[Pin]),
        ("3q2k1/p7/5n2/6B1/4P3/8/8/6K1 w - - 0 1", "e5 a6 exf6", &[Pin]),
        ("8/8/8/3k3q/8/8/8/R5K1 w - - 0 1", "Ra5+ Kd4 Rxh5", &[Skewer]),
        ("3q2k1/8/8/8/8/3B4/8/3R2K1 w - - 0 1", "Bc4+ Kg7 Rxd8", &[DiscoveredAttack]),
        ("4k3/8/8/8/4N3/8/8/4R1K1 w - - 0 1", "Nf6+", &[DoubleCheck]),
        ("4k3/7p/8/8/8/1P6/b1P5/2K5 w - - 0 1", "Kb2 Bxb3 cxb3", &[TrappedPiece]),
        ("6k1/6p1/5n2/3b2B1/8/8/8/3R2K1 w - - 0 1", "Bxf6 gxf6 Rxd5", &[CapturingDefender]),
        ("3qk3/5p2/8/8/2B5/8/8/3Q2K1 w - - 0 1", "Bxf7+ Kxf7 Qxd8", &[Deflection]),
        (
            "3q2k1/8/8/4N3/8/8/8/K6R w - - 0 1",
            "Rh8+ Kxh8 Nf7+ Kg7 Nxd8",
            &[Fork, Attraction, Sacrifice],
        ),
        ("3r3k/8/8/1N6/3n4/8/8/K2R4 w - - 0 1", "Nd6 Kg7 Rxd4", &[Interference]),
        ("6k1/4P3/8/8/8/8/8/6K1 w - - 0 1", "e8=R+", &[Promotion, UnderPromotion]),
        ("6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1", "Ra8#", &[BackRankMate]),
        ("6rk/6pp/8/6N1/8/8/8/6K1 w - - 0 1", "Nf7#", &[SmotheredMate]),
        ("2r3k1/5ppp/8/2q5/8/8/2R2PPP/2Q3K1 w - - 0 1", "Rxc5 Rxc5 Qxc5", &[]),
        (
            "3r2k1/3q1ppp/8/Q7/8/8/5PPP/3R2K1 w - - 0 1",
            "Qxd8+ Qxd8 Rxd8#",
            &[XRayAttack, BackRankMate],
        ),
        // The forking knight can simply be taken.
        ("r2bk3/8/8/3N4/8/8/7P/4K3 w - - 0 1", "Nc7+ Bxc7 h3", &[Sacrifice]),
    ];
    for (fen, moves, expected) in cases {
        assert_eq!(found(fen, moves, None), *expected, "{moves}");
    }
}

#[test]
fn the_capture_before_a_line_counts() {
    let last = Some(LastCapture { square: Square::D5, took: Some(Role::Knight) });
    assert_eq!(found("4k3/8/8/3n4/8/8/8/3RK3 w - - 0 1", "Rxd5", last), []);
    let fen = "4k3/p7/8/3n4/8/8/7Q/3R2K1 w - - 0 1";
    assert_eq!(found(fen, "Qh8+ Ke7 Rxd5", last), [Intermezzo]);
    assert_eq!(found(fen, "Qh8+ Ke7 Rxd5", None), []);
}
