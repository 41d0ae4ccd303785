//! What is known about a move that is to be told.

use plytale_chess::{Ending, Label, Line, Position, Score};
use shakmaty::Move;

use crate::{
    Item, Named,
    claim::Verdict,
    format::{Moment, Story},
    judge::{self, Aim, Judged},
    lines::LeadIn,
    search::{Asked, Oracle, Pending, Ranking, Search, is_clearly_above},
};

#[derive(Clone)]
pub struct PlayedMove {
    pub san: String,
    /// The known moves up to and including this one.
    pub past: Line,
    pub replies: Ranking,
    pub lead_in: LeadIn,
    /// Unknown when only the position after the move is.
    pub choice: Option<Options>,
    /// The moves of the game that followed, with their labels. Unknown without a game.
    pub sequel: Option<Vec<(String, Option<Label>)>>,
    pub named: bool,
}

/// The move among the others that could have been played.
#[derive(Clone)]
pub struct Options {
    pub played: Move,
    pub ranking: Ranking,
    pub label: Option<Label>,
    /// The known moves before it.
    pub past: Line,
    /// The captures just before it.
    pub lead_in: LeadIn,
}

impl Options {
    pub fn before(&self) -> &Position {
        self.ranking.best.line.start()
    }
}

impl PlayedMove {
    /// The moments of a game, in its order.
    pub fn all_in(judged: &Judged, named_plies: &[usize]) -> Vec<PlayedMove> {
        let told = (1..=judged.game.len())
            .filter(|ply| named_plies.contains(ply) || judged.is_moment(*ply));
        let moment =
            |ply| Some(PlayedMove::at(judged, ply)?.in_game(judged, named_plies.contains(&ply)));
        told.filter_map(moment).collect()
    }

    /// A move of a game that is no moment by the game's judging, searched on its own.
    pub fn overlooked(judged: &Judged, ply: usize, oracle: &Oracle) -> Asked<Option<PlayedMove>> {
        let alone = PlayedMove::of_last_move(judged.game.prefix(ply), oracle)?;
        Ok(alone.map(|alone| alone.in_game(judged, false)))
    }

    fn in_game(self, judged: &Judged, named: bool) -> PlayedMove {
        let later = (self.past.len() + 1..=judged.game.len()).take(crate::lines::LONGEST_TOLD);
        let sequel = later.filter_map(|ply| {
            Some((judged.game.position(ply - 1).san(judged.game.played(ply)?), judged.label(ply)))
        });
        PlayedMove { sequel: Some(sequel.collect()), named, ..self }
    }

    /// A named moment that is part of no game.
    pub fn apart(named: &Named, oracle: &Oracle) -> Asked<Option<PlayedMove>> {
        match named {
            Named::Played { before, played } => {
                let mut game = Line::new(before.clone());
                game.push(*played);
                PlayedMove::of_last_move(game, oracle)
            }
            Named::Reached { after, san, captured } => Ok(Some(PlayedMove {
                san: san.to_string(),
                past: Line::new(after.clone()),
                replies: oracle.rank(after, Search::Lines)?,
                lead_in: LeadIn::from_name(san, *captured),
                choice: None,
                sequel: None,
                named: true,
            })),
        }
    }

    /// The move of a moment that was told before, with no search of the rest of its game.
    pub fn of_moment(
        item: &Item,
        story: &Story,
        moment: &Moment,
        oracle: &Oracle,
    ) -> Asked<Option<PlayedMove>> {
        let is_it =
            |after: &Position, san: &str| after.fen() == moment.fen_after && san == moment.played;
        let in_game = item.game.as_ref().and_then(|game| {
            let mut plies = story.moves.iter().zip(1..=game.moves.len());
            let (_, ply) =
                plies.find(|(judged, ply)| is_it(game.moves.position(*ply), &judged.san))?;
            Some(game.moves.prefix(ply))
        });
        let Some(past) = in_game else {
            let mut named = item.named.iter().map(|named| (named, named.result()));
            let found = named.find(|(_, (after, san))| is_it(after, san));
            return found.map_or(Ok(None), |(named, _)| PlayedMove::apart(named, oracle));
        };
        let later = story.moves.iter().skip(past.len()).take(crate::lines::LONGEST_TOLD);
        let sequel = Some(later.map(|judged| (judged.san.clone(), judged.label)).collect());
        Ok(PlayedMove::of_last_move(past, oracle)?.map(|found| PlayedMove {
            sequel,
            named: moment.named,
            ..found
        }))
    }

    /// The same move, on another oracle's searches.
    pub fn again(&self, oracle: &Oracle) -> Asked<PlayedMove> {
        let judged = self
            .choice
            .as_ref()
            .map(|_| PlayedMove::of_last_move(self.past.clone(), oracle))
            .transpose()?;
        let (replies, choice) = match judged.flatten() {
            Some(judged) => (judged.replies, judged.choice),
            None => (oracle.rank(self.after(), Search::Lines)?, None),
        };
        Ok(PlayedMove { replies, choice, ..self.clone() })
    }

    /// The last of some moves, searched on its own.
    pub fn of_last_move(past: Line, oracle: &Oracle) -> Asked<Option<PlayedMove>> {
        let Some(before) = past.len().checked_sub(1) else { return Ok(None) };
        let judged =
            judge::game(&past.suffix(before), &[1], Aim::Moments, oracle).map_err(|_| Pending)?;
        Ok(PlayedMove::at(&judged, 1).map(|alone| PlayedMove {
            lead_in: LeadIn::up_to(&past, past.len()),
            choice: alone.choice.map(|choice| Options {
                past: past.prefix(before),
                lead_in: LeadIn::up_to(&past, before),
                ..choice
            }),
            past,
            ..alone
        }))
    }

    fn at(judged: &Judged, ply: usize) -> Option<PlayedMove> {
        let (game, played) = (&judged.game, judged.game.played(ply)?);
        Some(PlayedMove {
            san: game.position(ply - 1).san(played),
            past: game.prefix(ply),
            replies: judged.after(ply),
            lead_in: LeadIn::up_to(game, ply),
            choice: Some(Options {
                played,
                ranking: judged.before(ply).clone(),
                label: judged.label(ply),
                past: game.prefix(ply - 1),
                lead_in: LeadIn::up_to(game, ply - 1),
            }),
            sequel: None,
            named: true,
        })
    }

    pub fn after(&self) -> &Position {
        self.past.end()
    }

    /// The score of the side that made the move.
    pub fn score(&self) -> Score {
        -self.replies.score()
    }

    /// The winning chances that the move lost, in percent and to a tenth.
    pub fn lost(&self) -> Option<f64> {
        let lost = self.choice.as_ref()?.ranking.score().win_percent() - self.score().win_percent();
        Some((lost.max(0.0) * 10.0).round() / 10.0)
    }

    pub fn verdict(&self) -> Verdict {
        let Some(choice) = &self.choice else {
            // The story set's word is all there is to go by.
            let mates = self.after().ending() == Some(Ending::Checkmate);
            return if mates { Verdict::Sound } else { Verdict::Mistake };
        };
        let listed = choice.ranking.find(choice.played).map(|listed| listed.score);
        let at_best = listed.map_or(self.score(), |listed| listed.max(self.score()));
        match choice.label {
            None if !is_clearly_above(choice.ranking.score(), at_best) => Verdict::Sound,
            None | Some(Label::Inaccuracy) if !self.named => Verdict::Inaccuracy,
            // Whoever named the move called it a mistake, and the engine agrees that it is worse.
            _ => Verdict::Mistake,
        }
    }
}
