//! A position and the same with the colours swapped are alike to every concept.

use plytale_concepts::{
    Expression, Game, Library,
    games::{Chess, Go, Shogi},
};
use proptest::prelude::*;
use shakmaty::{CastlingMode, EnPassantMode, Position as _};

/// A test of every thing, alone and with each quality. The names come from the vocabulary's own listing.
fn every_count<G: Game>() -> Vec<String> {
    let (vocabulary, mut counts) = (G::vocabulary(), Vec::new());
    let listing = vocabulary.listing();
    let names = listing.lines().filter_map(|line| line.strip_prefix("  ")?.split(':').next());
    for thing in names.clone() {
        counts.push(thing.to_owned());
        counts.extend(names.clone().map(|quality| format!("{thing} & {quality}")));
    }
    counts.retain(|own| Expression::parse(&format!("own({own}) >= 0"), &vocabulary).is_ok());
    assert!(counts.len() > 20);
    counts
}

fn check<G: Game>(seed: u64, plies: usize, swapped: fn(&G::Position) -> String) {
    let (mut random, mut position) = (fastrand::Rng::with_seed(seed), G::Position::default());
    for _ in 0..plies {
        if let Some(played) = random.choice(G::moves(&position)) {
            position = G::play(&position, played);
        }
    }
    let other = G::read_position(&swapped(&position)).expect("a legal position");
    assert_ne!(G::turn(&position), G::turn(&other));
    let (views, vocabulary) = ([G::view(&position), G::view(&other)], G::vocabulary());

    let numbers = Vec::from_iter(0..1000);
    for count in every_count::<G>() {
        for whose in ["own", "their"] {
            let test = |text: String| Expression::parse(&text, &vocabulary).expect("a test");
            let is_below =
                |number: &i32| test(format!("{whose}({count}) > {number}")).holds(&views[0]);
            let same = test(format!("{whose}({count}) == {}", numbers.partition_point(is_below)));
            assert!(
                same.holds(&views[0]) && same.holds(&views[1]),
                "{same}: {}",
                G::write_position(&position)
            );
        }
    }
    for concept in Library::read::<G>(G::LIBRARY).expect("a library").concepts {
        assert_eq!(concept.expression.holds(&views[0]), concept.expression.holds(&views[1]));
    }
}

fn other_case(text: &str) -> String {
    let swap =
        |c: char| if c.is_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
    text.chars().map(swap).collect()
}

fn other_turn(turn: &str) -> &str {
    if turn == "w" { "b" } else { "w" }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn in_chess(seed: u64, plies in 0..120usize) {
        check::<Chess>(seed, plies, |position| {
            let setup = position.chess().to_setup(EnPassantMode::Legal).into_mirrored();
            plytale_chess::Position::from(setup.position::<shakmaty::Chess>(CastlingMode::Standard).unwrap()).fen()
        });
    }

    #[test]
    fn in_go(seed: u64, plies in 0..200usize) {
        check::<Go>(seed, plies, |position| {
            let text = position.to_string();
            let [rows, turn, komi, black, white, ko] = Vec::from_iter(text.split(' '))[..] else { panic!() };
            let rows = rows.replace('X', "#").replace('O', "X").replace('#', "O");
            format!("{rows} {} -{komi} {white} {black} {ko}", other_turn(turn))
        });
    }

    #[test]
    fn in_shogi(seed: u64, plies in 0..150usize) {
        check::<Shogi>(seed, plies, |position| {
            let text = Shogi::write_position(position);
            let [rows, turn, hands, _] = Vec::from_iter(text.split(' '))[..] else { panic!() };
            let turned = String::from_iter(rows.split_inclusive(|c| c != '+').rev());
            format!("{} {} {}", other_case(&turned), other_turn(turn), other_case(hands))
        });
    }
}
