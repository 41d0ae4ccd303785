//! The rounds of one item: judge its moves, then tell its moments.

use plytale_chess::{Line, Question, Recall};

use crate::{
    Item, Named, Settings, Stage, Work,
    diagnosis::survey,
    format::{FORMAT, Story},
    judge::{self, Judged, Round},
    moment::{self, Occasion, Pins},
    oracle::{Asked, Oracle, all},
    puzzle, recheck,
};

#[derive(Debug)]
pub enum Telling {
    Told(Box<Story>),
    Needs(Needs),
}

/// Everything that can be asked before [`tell`] is called again.
#[derive(Debug)]
pub struct Needs {
    /// Never empty, and none of them among the answers.
    pub questions: Vec<Question>,
    /// What each of them is for, in the same order.
    pub stages: Vec<Stage>,
    /// A guess at the share of the item's work that is done, now and once these are answered.
    pub progress: (f64, f64),
}

/// Where each round starts and ends in an item's work, for a progress bar.
const SCAN: (f64, f64) = (0.0, 0.05);
const CONFIRM: (f64, f64) = (0.05, 0.2);
const LINES: (f64, f64) = (0.2, 0.6);
const ROADS: (f64, f64) = (0.6, 1.0);

/// Tells an item's story, or names the searches that it lacks.
pub fn tell(item: &Item, settings: &Settings, answers: &dyn Recall) -> Telling {
    let oracle = Oracle::new(item, settings, answers);
    match story(item, &oracle) {
        Ok(story) => Telling::Told(Box::new(story)),
        Err(progress) => {
            let (questions, stages) = oracle.into_missing().into_iter().unzip();
            Telling::Needs(Needs { questions, stages, progress })
        }
    }
}

fn story(item: &Item, oracle: &Oracle) -> Result<Story, (f64, f64)> {
    if let Some(earlier) = item.earlier.as_ref().filter(|earlier| earlier.kept) {
        return recheck::story(item, &earlier.story, oracle).map_err(|_| (0.0, 0.9));
    }
    let game = item.game.as_ref().map(|game| &game.moves);
    let pending = |_| (0.0, 0.9);
    match (oracle.rules().work, &item.game) {
        (Work::Stories, _) => (),
        (_, None) => return Ok(untold(item)),
        (Work::Judgements, Some(game)) => {
            let judged = judge::game(&game.moves, &[], oracle).map_err(|_| (0.0, 0.9))?;
            return Ok(Story {
                accuracy: Some(judged.accuracy()),
                moves: judged.moves(),
                ..untold(item)
            });
        }
        (Work::Tactics, Some(game)) => {
            let surveys = survey::of(&game.moves, item.user, oracle).map_err(pending)?;
            return Ok(Story { surveys, ..untold(item) });
        }
        (Work::Puzzles | Work::Keys, Some(game)) => {
            let puzzle = puzzle::of(game, oracle).map_err(pending)?.map(Box::new);
            return Ok(Story { puzzle, ..untold(item) });
        }
    }
    let ply_of = |named| game.and_then(|game| ply_in(game, named));
    let named_plies: Vec<usize> = item.named.iter().filter_map(ply_of).collect();
    let apart: Vec<&Named> = item.named.iter().filter(|named| ply_of(named).is_none()).collect();

    let judged = game.map(|game| judge::game(game, &named_plies, oracle)).transpose();
    let apart = all(apart.into_iter().map(|named| Occasion::apart(named, oracle)));
    let judged: Option<Judged> = judged.map_err(|round| match round {
        Round::Scan => SCAN,
        Round::Confirm => CONFIRM,
        Round::Lines => LINES,
    })?;
    let apart = apart.map_err(|_| LINES)?;

    let in_game = judged.iter().flat_map(|judged| Occasion::all_in(judged, &named_plies));
    let occasions: Vec<Occasion> = in_game.chain(apart.into_iter().flatten()).collect();
    let tell_moment =
        |occasion: &Occasion| match item.check_of(&occasion.after().fen(), &occasion.san) {
            Some(check) => recheck::moment(occasion, check, item.user, oracle),
            None => moment::tell(occasion, Pins::default(), item.user, oracle),
        };
    let moments: Vec<Asked<_>> = occasions.iter().map(tell_moment).collect();
    let share_told = moments.iter().flatten().count() as f64 / moments.len().max(1) as f64;
    let done = ROADS.0 + (ROADS.1 - ROADS.0) * share_told;
    let mut moments = all(moments).map_err(|_| (done, done))?;
    moment::finish(&mut moments, item.user);

    Ok(Story {
        accuracy: judged.as_ref().map(Judged::accuracy),
        moves: judged.as_ref().map(Judged::moves).unwrap_or_default(),
        moments,
        ..untold(item)
    })
}

fn untold(item: &Item) -> Story {
    Story {
        format: FORMAT,
        id: item.id.clone(),
        user: item.user,
        game: item.game.as_ref().map(Into::into),
        accuracy: None,
        moves: Vec::new(),
        moments: Vec::new(),
        surveys: Vec::new(),
        puzzle: None,
        stale: false,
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
