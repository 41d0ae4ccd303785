use plytale_fleet::message::Entry;
use plytale_producer::{Batch, Input, Player, Selection, check};
use plytale_story::tags::Speed;

use crate::selected;

const GAMES: &str = r#"
[Event "Rated Blitz game"] [White "Me"] [UTCDate "2025.03.02"] [TimeControl "300+3"] 1. a3 *
[Event "Casual Rapid game"] [White "Me"] [WhiteElo "1500"] [BlackElo "1500"] [Date "2025.03.04"] [TimeControl "300+5"] 1. b3 *
[Site "Chess.com"] [Black "Me"] [WhiteElo "900"] [BlackElo "900"] [Date "2025.03.01"] [TimeControl "300+5"] 1. c3 *
[White "Other"] [Date "2025.03.03"] [TimeControl "1/86400"] 1. d3 *
[White "Other"] [Date "????.??.??"] 1. e3 *
[White "Other"] [Date "2025.03.03"] [TimeControl "1/86400"] 1. d3 *
"#;

fn kept(selection: Selection) -> String {
    let first = |entry: Entry| entry.into_item().ok()?.0.game?.moves.sans().pop();
    selected(GAMES, selection).into_iter().filter_map(first).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_filter_works_on_a_file() {
    let (all, two) = (Selection::default, 2.try_into().ok());
    assert_eq!(kept(Selection { speeds: vec![Speed::Blitz], ..all() }), "a3 c3");
    assert_eq!(
        kept(Selection { speeds: vec![Speed::Rapid, Speed::Correspondence], ..all() }),
        "b3 d3"
    );
    assert_eq!(kept(Selection { rated: true, ..all() }), "a3 c3");
    assert_eq!(kept(Selection { since: "2025-03-03".parse().ok(), ..all() }), "b3 d3");
    assert_eq!(kept(Selection { latest: two, ..all() }), "b3 d3");
    assert_eq!(kept(Selection { latest: two, player: Some(Player::new("me")), ..all() }), "a3 b3");
}

#[test]
fn filters_that_leave_nothing_say_why() {
    let said = |name, speeds| {
        let selection =
            Selection { player: Some(Player::new(name)), speeds, ..Selection::default() };
        let batch = Batch { inputs: vec![Input::from_bytes("games", GAMES.as_bytes())], selection };
        check(&[batch], |_| ()).unwrap_err().to_string()
    };
    assert_eq!(said("you", vec![]), r#"no game has the player "you"; the input has "Me", "Other""#);
    assert_eq!(said("me", vec![Speed::Bullet]), "no game passes the filters, of 6 in the input");
}
