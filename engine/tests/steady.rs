//! A search that stops once it is steady, on the real engine.

use plytale_chess::{Limits, Line, Permille, Position, Question, Steady};
use plytale_engine::{Searcher, discover};
use plytale_settings::Driver;

#[tokio::test]
async fn it_gives_the_answer_of_the_first_depth_that_meets_the_rule() {
    let mut searcher = Searcher::new(&discover(None).unwrap(), Driver::default());
    let engine = searcher.identify().await.unwrap();
    let number = |own: u8| own.try_into().unwrap();
    let rule = Steady { from: number(8), depths: number(4), band: Permille(60) };
    let game = Line::read(Position::default(), "e4 e5 Qh5 Nf6 Nc3 Nc6 Nf3 Nxh5").unwrap();
    let mut stops = Vec::new();
    for (ply, lines) in (0..=game.len()).zip([1, 3].into_iter().cycle()) {
        let limits = Limits {
            hash_mb: 1,
            depth: number(12),
            node_cap: u64::MAX >> 1,
            multipv: number(lines),
        };
        let full = Question::new(&engine, limits, game.position(ply), &[]).unwrap();
        let iterations = searcher.answer(&full).await.unwrap().iterations();
        let depth = rule.first_met_in(&iterations).unwrap_or(12);
        let steady = searcher.answer(&full.clone().until(rule)).await.unwrap();
        assert_eq!(steady, searcher.answer(&full.at_depth(number(depth))).await.unwrap());
        stops.push(depth);
    }
    assert!(stops.contains(&8) && stops.iter().any(|depth| *depth > 8), "{stops:?}");
}
