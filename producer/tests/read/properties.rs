//! Random games in random spellings, and random damage.

use plytale_chess::{Line, Position};
use plytale_fleet::message::Entry;
use plytale_story::{Item, StoredItem};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use serde_json::json;
use shakmaty::{CastlingMode, Position as _};

use crate::{entries, items, read};

const START: &str = "r3k2r/pP1n1ppp/2n1b3/3pP3/1b4q1/2NB1N2/PpPQ1PPP/R3K2R w KQkq d6 0 1";
const BETWEEN: [&str; 8] =
    [" ", "\n", "\r\n", "\u{a0}", " {a (b} ", "!? $3 ", " (1. a4 {)} (--)) ", " ; e4 {\n"];

/// A game's moves in SAN, and as someone might write each.
fn games() -> impl Strategy<Value = (Vec<String>, Vec<String>)> {
    prop::collection::vec((any::<Index>(), 0..4u8), 0..60).prop_map(|picks| {
        let (mut line, mut written) =
            (Line::new(START.parse::<Position>().expect("legal")), Vec::new());
        for (pick, spelling) in picks {
            let legal = line.end().chess().legal_moves();
            if legal.is_empty() {
                break;
            }
            let played = *pick.get(&legal);
            let (san, uci) =
                (line.end().san(played), played.to_uci(CastlingMode::Standard).to_string());
            written.push(match spelling {
                0 => san,
                1 => san.replace('N', "♞").replace('Q', "♕").replace('O', "0").replace('=', ""),
                2 => format!("{}{}-{}", played.role().upper_char(), &uci[..2], &uci[2..]),
                _ => uci,
            });
            line.push(played);
        }
        (line.sans(), written)
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_game_reads_back_however_it_is_written((sans, written) in games(), gaps in prop::collection::vec(any::<Index>(), 60)) {
        let text: String = written.iter().zip(gaps).map(|(name, gap)| format!("{name}{}", gap.get(&BETWEEN))).collect();
        prop_assert_eq!(read(format!("[FEN \"{START}\"]\n{text}*")), [sans.join(" ")]);

        let story = json!({"game": {"fen": START, "moves": written}});
        let stored = StoredItem::from(&items(story.to_string())[0]);
        prop_assert_eq!(&stored.game.as_ref().unwrap().moves, &sans);
        prop_assert_eq!(StoredItem::from(&Item::try_from(&stored).unwrap()), stored);
    }

    #[test]
    fn damage_to_one_item_never_costs_the_next(
        (sans, _) in games(), as_json: bool, at: Index, damage in "[ -~\n½♞]{0,12}", cut in 0..9usize,
    ) {
        let (mut first, next) = match as_json {
            true => (json!({"game": {"fen": START, "moves": sans}}).to_string(), "\n{\"game\": {\"tags\": {\"Round\": \"9\"}, \"moves\": [\"d4\"]}}"),
            false => (format!("[Event \"a\"]\n[FEN \"{START}\"]\n\n{} *", sans.join(" ")), "\n\n[Event \"next\"]\n\n1. d4 *"),
        };
        let from = 12 + at.index(first.len() - 12);
        first.replace_range(from..first.len().min(from + cut), &damage);
        let entries = entries(first + next, None);
        let last = entries.last().and_then(|entry| if let Entry::Item { item, .. } = entry { item.game.as_ref() } else { None });
        prop_assert_eq!(last.map(|game| game.moves.sans()), Some(vec!["d4".to_owned()]), "{:?}", entries.last());
        prop_assert!(entries.len() >= 2, "{:?}", entries);
    }
}
