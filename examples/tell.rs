//! Tells a game through the library, and prints what went wrong in it.
//!
//!     cargo run --example tell -- "e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7#"

use anyhow::Context;
use plytale_chess::{Line, Position};
use plytale_runner::Runner;
use plytale_settings::Config;
use plytale_story::{Game, Item, task::Tell};

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let text = std::env::args().nth(1).context("give a game's moves, such as \"f3 e5 g4 Qh4#\"")?;
    let moves = Line::read(Position::default(), &text).context("cannot read a move")?;
    let game = Game { tags: Default::default(), moves };
    let item = Item { id: "example".to_owned(), game: Some(game), ..Item::default() };

    // These are the command line's settings: `plytale.toml` and the `PLYTALE_*` variables.
    let runner = Runner::here(Config::load()?);
    let story = runner.one(Tell(item)).await?;

    for moment in &story.moments {
        let number = moment.ply.div_ceil(2);
        println!("Move {number}: {}", moment.summary.as_deref().unwrap_or_default());
    }
    Ok(())
}
