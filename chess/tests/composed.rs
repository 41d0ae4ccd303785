//! Each theme of composed puzzles, lines that only look like one, and moves that lead to a position.

use plytale_chess::{
    Line, Position, Score,
    motifs::{Theme, Theme::*, composed_themes},
};

fn found(fen: &str, moves: &str, score: i16) -> Vec<Theme> {
    let line = Line::read(fen.parse().expect("a position"), moves).expect("legal moves");
    composed_themes(&line, line.len(), Score::Cp(score))
}

#[test]
fn each_theme_is_found_and_its_near_miss_is_not() {
    let cases = [
        (AttackingWithdrawal, "7k/7p/6B1/8/8/8/8/K7 w - - 0 1", "Bb1", "Bf5"),
        (KnightOnTheRim, "7k/p7/8/8/8/2N5/8/K7 w - - 0 1", "Na4", "Nb1"),
        (SacrificeToStalemate, "7k/8/8/8/8/1q6/6R1/K7 w - - 0 1", "Rh2+ Kg7 Rh7+", "Rh2+ Kg7 Rg2+"),
        (Novotny, "7k/6b1/8/r7/2N5/8/8/1K6 w - - 0 1", "Ne5", "Nd2"),
        (UnprotectedPosition, "7k/8/3p4/8/2N5/8/8/1K6 w - - 0 1", "Ne5", "Nxd6"),
        (Paralysis, "4k3/5p2/8/5b2/7K/8/p7/R7 b - - 0 1", "Bb1 Kg5 Ke7", "Be6 Kg5 Ke7"),
        (Bristol, "k7/p7/8/8/2B5/1Q6/8/7K w - - 0 1", "Bg8", "Be6"),
        (
            KingOnTour,
            "qk6/8/8/8/8/8/8/6K1 w - - 0 1",
            "Kf2 Qa2+ Ke3 Qb1 Kd4",
            "Kf2 Qa2+ Ke3 Qb1 Kf3",
        ),
        (Switchback, "4k3/p7/8/3p4/8/2N5/8/4K3 w - - 0 1", "Nxd5 a6 Nc3", "Nb1 a6 Nc3"),
    ];
    for (theme, fen, shows, misses) in cases {
        assert!(found(fen, shows, 300).contains(&theme), "{theme:?}");
        assert!(!found(fen, misses, 300).contains(&theme), "{theme:?} in {misses}");
    }
    assert_eq!(found(cases[0].1, "Bb1", 0), [], "a retreat in a level game attacks nothing");
}

#[test]
fn a_way_to_a_position_is_quiet_if_it_can_be() {
    let way = |fen: &str| {
        let position: Position = fen.parse().expect("a position");
        let way = position.a_way_here()?;
        assert_eq!(way.end().chess(), position.chess());
        Some(way.sans().concat())
    };
    assert_eq!(way("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 9").as_deref(), Some("d5"));
    assert!(way("k7/8/8/8/8/8/8/R6K b - - 0 1").is_some_and(|san| san.ends_with("a1+")));
    // A pawn that checks from behind its own men came by a capture.
    assert_eq!(way("4k3/3P4/3P4/8/8/8/8/K7 b - - 0 1").as_deref(), Some("cxd7+"));
    assert_eq!(way("4k3/8/8/8/8/8/PP6/K7 w - - 0 1").map(|san| san.contains('x')), Some(false));
    assert_eq!(way("4k3/8/8/8/8/8/PPP5/KB6 b - - 0 1"), None);
}
