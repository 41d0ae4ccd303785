//! What is known better than an engine knows it: the tablebases, and positions that cannot be won.

use std::cmp::Reverse;

use plytale_chess::{Line, Position, Question, Score, fortress};
use shakmaty::Position as _;

use super::{Asked, Candidate, Oracle, all};
use crate::{Stage, claim::TableResult};

impl Oracle<'_> {
    /// The result for the side to move, if the tablebases have the position.
    pub fn outcome(&self, position: &Position) -> Asked<Option<TableResult>> {
        Ok(self.tables(position)?.map(|best| match best.score {
            Score::DRAW => TableResult::Draw,
            score if score > Score::DRAW => TableResult::Win,
            _ => TableResult::Loss,
        }))
    }

    fn tables(&self, position: &Position) -> Asked<Option<Candidate>> {
        let is_within = position.board().occupied().count() <= self.rules().table_men.into();
        let question = (is_within && position.ending().is_none())
            .then(|| Question::tables(&self.settings.engine, position));
        let Some(question) = question.flatten() else { return Ok(None) };
        let answer = self.look_up(question, Stage::Tables)?;
        Ok(answer
            .variations
            .first()
            .map(|best| Candidate::new(best.score, Line::replay(position.clone(), &best.moves))))
    }

    /// An engine's lines with their true scores, best first. If it was free to choose and has
    /// overlooked the best move, that takes the place of its worst.
    pub(super) fn corrected(
        &self,
        lines: Vec<Candidate>,
        position: &Position,
        is_free: bool,
    ) -> Asked<Vec<Candidate>> {
        let best = if is_free { self.tables(position) } else { Ok(None) };
        let mut lines = all(lines.into_iter().map(|line| self.exact(line)))?;
        lines.sort_by_key(|line| Reverse(line.score));
        let repeats = |best: &Candidate| {
            best.line.len() == 1 && best.line.end().ending().is_some() && !best.line.mates()
        };
        if let Some(best) =
            best?.filter(|best| !repeats(best) && lines.iter().all(|line| line.score < best.score))
        {
            lines.pop();
            lines.insert(0, best);
        }
        Ok(lines)
    }

    fn exact(&self, own: Candidate) -> Asked<Candidate> {
        if own.line.is_empty() {
            return Ok(own);
        }
        let Some(reply) = self.tables(own.line.position(1))? else { return Ok(held(own)) };
        let score = -reply.score;
        Ok(match (own.score, score) {
            (Score::Mates(_), Score::TABLE_WIN) | (Score::DRAW, Score::DRAW) => own,
            (Score::Mated(_), _) if score < Score::DRAW => own,
            _ => Candidate::new(score, own.line.prefix(1).then(&reply.line)),
        })
    }
}

/// A side that cannot win after the first move is not ahead, whatever it has.
fn held(own: Candidate) -> Candidate {
    let Score::Cp(cp) = own.score else { return own };
    let leader = if cp > 0 { own.line.mover() } else { !own.line.mover() };
    let reached = own.line.position(1);
    let is_drawn = reached.chess().is_insufficient_material()
        || fortress::against(reached.chess(), leader).is_some();
    if is_drawn { Candidate { score: Score::DRAW, ..own } } else { own }
}
