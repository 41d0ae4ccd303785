//! The teller's concepts against the audit's, which are written apart.

use std::collections::HashSet;

use plytale_chess::{
    Line,
    concepts::{Feature, Features},
};
use plytale_story::audit::has_feature;
use shakmaty::{Color, EnPassantMode, Position as _};

use crate::STARTS;

/// Positions that random play seldom reaches.
const RARE: [&str; 5] = [
    "4k3/3b4/4p3/3pPp2/3P1P2/8/3B4/4K3 w - - 0 1",
    "6k1/1r6/8/8/8/2PP4/2R5/2R3K1 w - - 0 1",
    "6k1/5pp1/8/8/8/8/5PP1/6K1 w - - 0 1",
    "6k1/5b2/8/8/8/8/5B2/6K1 w - - 0 1",
    "r1bqk2r/pp3ppp/3p4/3Np1B1/3PP3/8/PPP2PPP/R2QK2R w KQkq - 0 1",
];

#[test]
fn both_see_the_same_features_for_either_colour() {
    let mut kinds = HashSet::new();
    for (game, fen) in STARTS.iter().chain(&RARE).cycle().take(24).enumerate() {
        let (mut line, mut seen) = (Line::new(fen.parse().unwrap()), Vec::<Feature>::new());
        while line.len() < 80 && line.end().ending().is_none() {
            let chess = line.end().chess();
            let features = Features::of(chess, Color::White);
            features
                .iter()
                .for_each(|feature| seen.extend((!seen.contains(&feature)).then_some(feature)));
            for feature in &seen {
                assert_eq!(
                    features.has(*feature),
                    has_feature(*feature, chess),
                    "{feature:?} in {}",
                    line.end().fen()
                );
                kinds.insert(std::mem::discriminant(&feature.concept));
            }

            let setup = chess.to_setup(EnPassantMode::Legal).into_mirrored();
            let mirror = Features::of(
                &setup.position(shakmaty::CastlingMode::Standard).unwrap(),
                Color::Black,
            );
            let outline = |features: &Features, first| {
                let of = |f: Feature| {
                    (f.side == first, std::mem::discriminant(&f.concept), features.shows(f))
                };
                features.iter().map(of).collect::<Vec<_>>()
            };
            assert_eq!(
                outline(&features, Color::White.into()),
                outline(&mirror, Color::Black.into())
            );

            let legal = chess.legal_moves();
            line.push(legal[(game + 1) * (line.len() + 7).pow(3) % 1009 % legal.len()]);
        }
    }
    assert_eq!(kinds.len(), 48);
}
