//! The questions that readers would ask: Maia's second and third moves at each key moment.

use std::path::Path;

use anyhow::Context;
use plytale_chess::{EngineId, Question};
use plytale_engine::maia::Maia;
use plytale_settings::networks_in;
use plytale_story::{Game, format::Story, tags};
use serde_json::json;

/// Enough to show an exchange that is going on.
const PLIES_BEFORE: usize = 8;

/// Reads stories from standard input, and prints a body for `POST /v1/explain` on each line.
pub fn print(data: &Path) -> anyhow::Result<()> {
    let (folder, engine) = (data.join("maia"), EngineId::new("none", &[]));
    let (networks, maia) = (networks_in(&folder)?, Maia::open(Some(&folder))?);
    for line in std::io::stdin().lines() {
        let story: Story = serde_json::from_str(&line?)?;
        let game = Game::try_from(story.game.as_ref().context("no game")?)?;
        for moment in story.moments.iter().filter(|moment| moment.key) {
            let past = game.moves.prefix(story.index_of(moment).context("not in the game")?);
            let rating = tags::rating(&game.tags, moment.side).context("no rating")?;
            let nearest = networks.iter().min_by_key(|(own, _)| own.rating.abs_diff(rating));
            let weights = nearest.context("no network")?.0.weights;
            let question = Question::prediction(&engine, weights, &past).context("no move")?;
            for (uci, _) in maia.predict(weights, &question)?.likely.iter().skip(1).take(2) {
                let played = past.end().san(uci.to_move(past.end().chess())?);
                let recent = past.suffix(past.len().saturating_sub(PLIES_BEFORE));
                let (fen, line) = (recent.start().fen(), recent.sans().join(" "));
                println!("{}", json!({"fen": fen, "line": line, "move": played, "rating": rating}));
            }
        }
    }
    Ok(())
}
