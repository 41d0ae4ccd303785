//! Telling a game: judge its moves, explain its mistakes, and put them into words.

use plytale_chess::{Line, Notes, Recall};

use super::{Needs, Preview, Progress, Stepped, Task, attempt_item};
use crate::{
    Item, Named, Settings,
    format::{JudgedMove, Moment, Story},
    judge::{self, Aim, Judged, Pass},
    moment::{self, PlayedMove, ToldLines},
    overview, recheck,
    search::{Asked, Oracle, all},
    words,
};

/// Where each pass starts and ends in an item's work, for a progress bar.
const SCAN: Progress = (0.0, 0.05);
const CONFIRM: Progress = (0.05, 0.2);
const LINES: Progress = (0.2, 0.6);
const ROADS: Progress = (0.6, 0.95);

/// Tells the story of a game, or of the moments that a story set names.
#[derive(Clone, Debug)]
pub struct Tell(pub Item);

impl Task for Tell {
    type Output = Story;

    fn step(&self, settings: &Settings, answers: &dyn Recall) -> Stepped<Story> {
        let mut preview = None;
        match attempt_item(&self.0, settings, answers, |oracle| {
            story(&self.0, oracle, &mut preview)
        }) {
            Stepped::Needs(needs) => Stepped::Needs(Needs { preview, ..needs }),
            done => done,
        }
    }
}

/// A story whose moves are judged, with the moments that are told so far.
struct Draft {
    judged: Option<Judged>,
    moves: Vec<JudgedMove>,
    moments: Vec<Slot>,
}

struct Slot {
    /// The winning chances that its move lost.
    lost: f64,
    state: Result<Moment, PlayedMove>,
}

/// Where answers are missing, `preview` gets what is ready.
fn story(item: &Item, oracle: &Oracle, preview: &mut Option<Preview>) -> Result<Story, Progress> {
    // A re-check reads searches that other moments may have made, so all of it is done each time.
    let notes = oracle.notes().filter(|_| item.checks.is_empty());
    let start = || Draft::new(item, oracle);
    Notes::resume(notes, start, |draft| draft.story(item, oracle, preview)).map(|(_, story)| story)
}

impl Draft {
    fn new(item: &Item, oracle: &Oracle) -> Result<Draft, Progress> {
        let (mut judged, played_moves) = moves_to_tell(item, oracle)?;
        judged.iter_mut().for_each(Judged::shorten);
        let moves = judged.as_ref().map(Judged::moves).unwrap_or_default();
        let slot = |own: PlayedMove| Slot { lost: own.lost().unwrap_or(0.0), state: Err(own) };
        Ok(Draft { judged, moves, moments: played_moves.into_iter().map(slot).collect() })
    }

    fn story(
        &mut self,
        item: &Item,
        oracle: &Oracle,
        preview: &mut Option<Preview>,
    ) -> Result<Story, Progress> {
        for slot in &mut self.moments {
            if let Err(played_move) = &slot.state
                && let Ok(told) = moment(item, played_move, oracle)
            {
                slot.state = Ok(told);
            }
        }
        let (told, moves) = (self.moments.iter().flat_map(|slot| &slot.state), self.moves.clone());
        if told.clone().count() < self.moments.len() {
            let done =
                ROADS.0 + (ROADS.1 - ROADS.0) * told.count() as f64 / self.moments.len() as f64;
            *preview = Some(Preview { user: item.user, moves, moments: self.worst_told() });
            return Err((done, done));
        }
        let mut moments: Vec<Moment> = told.cloned().collect();
        moment::relate(&mut moments, item.user);
        let accuracy = self.judged.as_ref().map(Judged::accuracy);
        let mut story = Story { accuracy, moves, moments, ..item.empty_story() };
        if let Some(judged) = self.judged.as_ref().filter(|_| oracle.rules().overview) {
            let Ok(highlights) = overview::highlights(judged, &story.moments, item.user, oracle)
            else {
                *preview = Some(story.into());
                return Err((ROADS.1, ROADS.1));
            };
            story.highlights = highlights;
            story.opening = overview::opening(&judged.game);
            story.summary_claims = overview::claims(&story);
        }
        words::write_story(&mut story);
        Ok(story)
    }

    /// The worst moments, down to the first that is not told yet.
    fn worst_told(&self) -> Vec<Moment> {
        let mut ranked: Vec<&Slot> = self.moments.iter().collect();
        ranked.sort_by(|one, other| other.lost.total_cmp(&one.lost));
        ranked.into_iter().map_while(|slot| slot.state.as_ref().ok().cloned()).collect()
    }
}

/// The game's mistakes and its named moves, and then the named moves that are not in it.
fn moves_to_tell(
    item: &Item,
    oracle: &Oracle,
) -> Result<(Option<Judged>, Vec<PlayedMove>), Progress> {
    let game = item.game.as_ref().map(|game| &game.moves);
    let ply_of = |named| game.and_then(|game| ply_in(game, named));
    let named_plies: Vec<usize> = item.named.iter().filter_map(ply_of).collect();
    let named_apart = item.named.iter().filter(|named| ply_of(named).is_none());

    // Both ask before either gives up, so that their searches go out together.
    let judged =
        game.map(|game| judge::resumed(game, &named_plies, Aim::Moments, oracle)).transpose();
    let apart = all(named_apart.map(|named| PlayedMove::apart(named, oracle)));
    let judged = judged.map_err(|pass| match pass {
        Pass::Scan => SCAN,
        Pass::Confirm => CONFIRM,
        Pass::Lines => LINES,
    })?;
    let apart = apart.map_err(|_| LINES)?;

    let mut played_moves = Vec::new();
    if let Some(judged) = &judged {
        played_moves = PlayedMove::all_in(judged, &named_plies);
        played_moves
            .extend(recheck::overlooked(item, judged, &played_moves, oracle).map_err(|_| LINES)?);
        played_moves.sort_by_key(|played_move| played_move.past.len());
    }
    played_moves.extend(apart.into_iter().flatten());
    Ok((judged, played_moves))
}

fn moment(item: &Item, played_move: &PlayedMove, oracle: &Oracle) -> Asked<Moment> {
    match item.check_of(&played_move.after().fen(), &played_move.san) {
        Some(check) => recheck::moment(played_move, check, item.user, oracle),
        None => moment::tell(played_move, ToldLines::default(), item.user, oracle),
    }
}

/// The ply of the game that a named moment refers to, if any.
fn ply_in(game: &Line, named: &Named) -> Option<usize> {
    let Named::Played { before, played } = named else { return None };
    (1..=game.len()).find(|&ply| {
        let here = game.position(ply - 1);
        here.ply() == before.ply()
            && here.chess() == before.chess()
            && game.played(ply) == Some(*played)
    })
}
