//! What a diagnosis counts, in games whose tactics are known.

use plytale_chess::{Side, motifs::Theme};
use plytale_story::{
    Work,
    diagnosis::{Outcome, Outcome::*},
};

use crate::tape::{Tape, game};

const KNIGHT_FORK: &str = "r3k3/pp1b1ppp/2n5/3N4/8/8/PPP2PPP/2B2RK1 b - - 0 1";

#[test]
fn each_outcome_follows_the_100_cp_rule() {
    let mut tape = Tape::standard("surveys");
    tape.settings.rules.work = Work::Tactics;
    let mut seen = |fen, moves: &str, theme| -> Vec<(Side, String, Outcome)> {
        let surveys = tape.tell(&game(fen, moves)).surveys.into_iter();
        let all = surveys
            .flat_map(|survey| survey.sightings.into_iter().map(move |seen| (survey.side, seen)));
        all.filter(|(_, seen)| seen.themes.contains(&theme))
            .map(|(side, seen)| (side, seen.played, seen.outcome))
            .collect()
    };
    let by = |side, played: &str, outcome| (side, played.to_owned(), outcome);
    let allowed = by(Side::Black, "h6", Allowed);
    assert_eq!(
        seen(Some(KNIGHT_FORK), "h6 Nc7+ Kd8 Nxa8", Theme::Fork),
        [by(Side::White, "Nc7+", Spotted), allowed.clone()]
    );
    assert_eq!(
        seen(Some(KNIGHT_FORK), "h6 a3", Theme::Fork),
        [by(Side::White, "a3", Missed), allowed]
    );
    // A slower mate costs nothing.
    assert_eq!(
        seen(Some("6k1/8/6K1/8/8/8/8/R7 w - - 0 1"), "Ra2", Theme::Mate),
        [by(Side::White, "Ra2", Excluded)]
    );
    // The engine takes on f7 first.
    assert!(seen(None, "e4 e5 Nf3 Nc6 Bc4 Qh4 a3", Theme::HangingPiece).contains(&by(
        Side::White,
        "a3",
        Missed
    )));
    // Taking back is no tactic.
    assert_eq!(
        seen(None, "d4 d5 Bg5 e6 Bxd8 Kxd8", Theme::HangingPiece)
            .iter()
            .filter(|seen| seen.1 == "Kxd8")
            .count(),
        0
    );

    let story = tape.tell(&game(None, "e4 e5 Qh5 Nf6 Nc3 Nxh5"));
    assert_eq!(
        story.surveys.iter().map(|own| (own.moves, own.first_behind)).collect::<Vec<_>>()[0],
        (3, Some(3))
    );
}
