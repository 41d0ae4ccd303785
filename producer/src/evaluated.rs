//! The scores that a PGN file has in its `[%eval]` comments.

use plytale_chess::Score;
use plytale_story::tags::Tags;

use crate::{Batch, NoMatch, batch};

/// Hands on each game's tags, its plies, and White's scores, each with the ply that it follows.
pub fn read_evaluated(
    batches: &[Batch],
    mut take: impl FnMut(&Tags, usize, &[(usize, Score)]),
) -> Result<(), NoMatch> {
    let mut batches = batches.to_vec();
    batches
        .iter_mut()
        .flat_map(|batch| &mut batch.inputs)
        .for_each(|input| input.keeps_scores = true);
    batch::read(&batches, |entry| {
        if let Ok((game, ..)) = entry.into_item()
            && let Some(moves) = &game.content.moves
        {
            take(&game.tags, moves.played().len(), &moves.scores);
        }
        true
    })
}
