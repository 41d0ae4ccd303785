//! An engine that is asked nothing twice.

use std::collections::{BTreeMap, HashMap};

use crate::game::{Game, Ranked, Search};

type Ranking<G> = Vec<Ranked<<G as Game>::Move>>;

pub struct Analyst<'a, G: Game> {
    game: &'a mut G,
    known: HashMap<Search, HashMap<String, Ranking<G>>>,
}

impl<'a, G: Game> Analyst<'a, G> {
    pub fn new(game: &'a mut G) -> Analyst<'a, G> {
        Analyst { game, known: HashMap::new() }
    }

    pub async fn rank(
        &mut self,
        positions: &[G::Position],
        search: Search,
    ) -> anyhow::Result<Vec<Ranking<G>>> {
        let known = self.known.entry(search).or_default();
        let keys = Vec::from_iter(positions.iter().map(G::write_position));
        let unknown = keys.iter().zip(positions).filter(|(key, _)| !known.contains_key(*key));
        let unknown = BTreeMap::from_iter(unknown.map(|(key, own)| (key.clone(), own.clone())));
        if !unknown.is_empty() {
            let (new_keys, asked): (Vec<_>, Vec<_>) = unknown.into_iter().unzip();
            known.extend(new_keys.into_iter().zip(self.game.rank(&asked, search).await?));
        }
        Ok(keys.iter().map(|key| known.get(key).cloned().unwrap_or_default()).collect())
    }

    /// Each position's best move, or `None` if the game is over.
    pub async fn best(
        &mut self,
        positions: &[G::Position],
        search: Search,
    ) -> anyhow::Result<Vec<Option<Ranked<G::Move>>>> {
        let rankings = self.rank(positions, search).await?;
        Ok(rankings.iter().map(|ranking| ranking.first().copied()).collect())
    }
}
