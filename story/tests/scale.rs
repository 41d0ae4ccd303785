//! Labels and accuracy, against values worked out from Lichess's formulas.

use plytale_chess::Score::{Cp, Mated, Mates};
use plytale_story::judge::{
    Label::{Blunder, Inaccuracy, Mistake},
    game_accuracy, label, move_accuracy,
};
use shakmaty::Color;

#[test]
fn each_label_starts_at_its_threshold() {
    for (before, after, wanted) in [
        (Cp(0), Cp(-54), None),
        (Cp(0), Cp(-55), Some(Inaccuracy)),
        (Cp(0), Cp(-110), Some(Inaccuracy)),
        (Cp(0), Cp(-111), Some(Mistake)),
        (Cp(0), Cp(-168), Some(Mistake)),
        (Cp(0), Cp(-169), Some(Blunder)),
        (Cp(1500), Cp(900), None),
        (Cp(-1000), Mated(3), Some(Inaccuracy)),
        (Cp(-999), Mated(3), Some(Mistake)),
        (Cp(-701), Mated(3), Some(Mistake)),
        (Cp(-700), Mated(3), Some(Blunder)),
        (Mates(2), Cp(1000), Some(Inaccuracy)),
        (Mates(2), Cp(701), Some(Mistake)),
        (Mates(2), Cp(700), Some(Blunder)),
        (Mates(2), Mated(1), Some(Blunder)),
        (Mates(2), Mates(9), None),
        (Mated(9), Mated(1), None),
    ] {
        assert_eq!(label(before, after), wanted, "{before} to {after}");
    }
}

#[test]
fn accuracy_follows_the_win_percent_that_is_lost() {
    assert_eq!(move_accuracy(Cp(0), Cp(40)), 100.0);
    assert!((move_accuracy(Cp(0), Cp(-100)) - 67.24).abs() < 0.01);
    assert_eq!(move_accuracy(Mates(1), Mated(1)), 0.0);

    // White's two moves score 100 and 67.24, with weights 0.5 and 4.55.
    let game = game_accuracy(Color::White, &[Cp(0), Cp(0), Cp(0), Cp(-100)]);
    assert!((game.white.unwrap() - (70.49 + 80.41) / 2.0).abs() < 0.02, "{game:?}");
    assert_eq!(game.black, Some(100.0));
}
