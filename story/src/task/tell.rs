//! Telling a game: judge its moves, explain its mistakes, and put them into words.

use plytale_chess::{Line, Recall};

use super::{Needs, Preview, Progress, Stepped, Task, attempt};
use crate::{
    Item, Named, Settings,
    format::{Moment, Story},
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
        match attempt(self.0.tags(), settings, answers, |oracle| {
            story(&self.0, oracle, &mut preview)
        }) {
            Stepped::Needs(needs) => Stepped::Needs(Needs { preview, ..needs }),
            done => done,
        }
    }
}

/// Where answers are missing, `preview` gets what is ready.
fn story(item: &Item, oracle: &Oracle, preview: &mut Option<Preview>) -> Result<Story, Progress> {
    let (judged, played_moves) = moves_to_tell(item, oracle)?;
    let moves = judged.as_ref().map(Judged::moves).unwrap_or_default();
    let moments: Vec<Asked<Moment>> =
        played_moves.iter().map(|played_move| moment(item, played_move, oracle)).collect();
    let told = moments.iter().flatten().count();
    if told < moments.len() {
        let done = ROADS.0 + (ROADS.1 - ROADS.0) * told as f64 / moments.len() as f64;
        let moments = worst_told(&played_moves, moments);
        *preview = Some(Preview { user: item.user, moves, moments });
        return Err((done, done));
    }
    let mut moments: Vec<Moment> = moments.into_iter().flatten().collect();
    moment::relate(&mut moments, item.user);
    let accuracy = judged.as_ref().map(Judged::accuracy);
    let mut story = Story { accuracy, moves, moments, ..item.empty_story() };
    if let Some(judged) = judged.filter(|_| oracle.rules().overview) {
        let Ok(highlights) = overview::highlights(&judged, &story.moments, item.user, oracle)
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
fn worst_told(played_moves: &[PlayedMove], moments: Vec<Asked<Moment>>) -> Vec<Moment> {
    let losses = played_moves.iter().map(|played_move| played_move.lost().unwrap_or(0.0));
    let mut ranked: Vec<_> = losses.zip(moments).collect();
    ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
    ranked.into_iter().map_while(|(_, moment)| moment.ok()).collect()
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
    let judged = game.map(|game| judge::game(game, &named_plies, Aim::Moments, oracle)).transpose();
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
