//! A game's summary, opening and highlights.

use plytale_chess::{Score, Side};
use plytale_story::{
    Item, audit,
    claim::Feat,
    format::{Finish, GameClaim, Shape, Story},
    tags::CLOCKS,
};

use crate::tape::{Tape, game};

/// Légal's mate: Nxe5 offers the queen, and Black takes it.
const LEGAL: &str = "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 a6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#";

fn tagged(moves: &str, tags: &[(&str, &str)]) -> Item {
    let mut item = game(None, moves);
    let own = tags.iter().map(|(name, value)| ((*name).to_owned(), (*value).to_owned()));
    item.game.iter_mut().for_each(|game| game.tags = own.clone().collect());
    item
}

fn told(name: &str, item: &Item) -> Story {
    let mut tape = Tape::quick(name);
    tape.settings.rules.overview = true;
    tape.tell(item)
}

/// Bh6 threatens mate, and walks into a fork.
fn fork() -> Item {
    let fen = "rnbq1rk1/pp2nppp/2p1p3/8/4p2P/2PP2Q1/P1P1BPP1/R1B1K1NR w KQ - 0 10";
    game(Some(fen), "Bh6 Nf5 Qg4 Nxh6 Qxe4 Nf5")
}

#[test]
fn a_tactic_is_praised_and_the_capture_that_ends_it_is_not() {
    let story = told("highlight", &fork());
    let praised: Vec<_> = story.highlights.iter().map(|it| (it.ply, it.kind)).collect();
    assert_eq!(praised, [(20, Some(Feat::Tactic))]);
    let summary = &story.highlights[0].summary;
    assert!(summary.starts_with("Nf5 was well spotted. It forks the queen"), "{summary}");
}

#[test]
fn a_game_is_summed_up_and_its_opening_named() {
    let story = told("overview", &game(None, LEGAL));
    let summary = story.summary.as_deref().expect("a summary");
    assert!(summary.starts_with("White won by checkmate on move 7. The turning point was "));
    assert!(summary.contains("The lesson of "), "{summary}");
    let opening = story.opening.expect("an opening");
    assert!(opening.name.starts_with("Philidor Defense"), "{}", opening.name);
    assert_eq!(opening.left.map(|left| left.played).as_deref(), Some("Bg4"));
}

#[test]
fn only_the_users_moves_are_praised() {
    let story = told("overview-user", &Item { user: Some(Side::White), ..fork() });
    assert_eq!(story.highlights, []);
    let summary = story.summary.expect("a summary");
    assert!(summary.contains("In the final position they are winning"), "{summary}");
}

#[test]
fn a_blunder_in_time_trouble_is_told_as_that() {
    let tags = [(CLOCKS, "60 60 59 58 57 4 56"), ("TimeControl", "60+0")];
    let story = told("overview-haste", &tagged("e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7#", &tags));
    let summary = story.summary.expect("a summary");
    assert!(summary.contains("was 3...Nf6, played with 4 seconds left."), "{summary}");
    assert!(summary.ends_with("keep some time in hand for the critical moments."), "{summary}");
}

#[test]
fn a_loss_on_time_in_a_level_game_is_put_down_to_the_clock() {
    let tags = [("Result", "1-0"), ("Termination", "Time forfeit")];
    let story = told("overview-flag", &tagged("e4 e5 Nf3", &tags));
    let summary = story.summary.expect("a summary");
    assert!(
        summary.starts_with("White won on time after move 2. The clock decided it"),
        "{summary}"
    );
}

#[test]
fn false_claims_about_a_game_are_turned_down() {
    let story = told("overview-false", &game(None, "e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7#"));
    assert!(story.summary_claims.iter().all(|claim| audit::game_claim(claim, &story)));
    let course = |finish, shape| GameClaim::Course { finish, ply: 7, shape };
    let mate = Finish::Mate(Side::White);
    let forged = [
        course(Finish::Mate(Side::Black), None),
        course(Finish::Draw, None),
        course(mate, Some(Shape::Level)),
        course(mate, Some(Shape::LevelUntil { ply: 7 })),
        course(mate, Some(Shape::Swings { count: 2 })),
        course(mate, Some(Shape::Turned { side: Side::Black, ply: 6 })),
        GameClaim::Clock { side: Side::Black, score: Score::DRAW },
        GameClaim::TurningPoint { ply: 6, seconds: Some(4) },
        GameClaim::TurningPoint { ply: 2, seconds: None },
        GameClaim::WinLetGo { ply: 6, seconds: None },
        GameClaim::Gradual { side: Side::Black },
        GameClaim::End { score: Score::DRAW },
    ];
    for claim in forged {
        assert!(!audit::game_claim(&claim, &story), "{claim:?}");
    }
}

#[test]
fn the_rule_turns_the_overview_off() {
    let story = Tape::quick("overview-off").tell(&fork());
    assert_eq!((story.summary, story.opening, story.highlights), (None, None, Vec::new()));
}
