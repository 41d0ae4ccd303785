//! From a position to its puzzle.

use plytale_chess::{
    Line,
    motifs::{self, Theme},
};

use super::{
    FORMAT, ID_TAG, KEY_TAG, LastMove, Published, Puzzle, Scored, Surprise,
    solution::{Solution, Test},
};
use crate::{
    audit::{self, Past},
    claim::Headline,
    format::Scene,
    lines::LeadIn,
    scene,
    search::{Asked, Oracle},
    tags::Tags,
    words,
};

/// The whole puzzle at the end of `past`. `None` if there is no move to make.
pub fn in_full(past: &Line, tags: &Tags, oracle: &Oracle) -> Asked<Option<Puzzle>> {
    // Uniqueness rests on the second move, so that needs the full depth too.
    let plain = oracle.settings.plain();
    let oracle = &oracle.with(&plain);
    let Some(first) = Solution::key(past.end(), Test::Own, oracle)? else { return Ok(None) };
    let surprise = Surprise::of(past, &first, oracle);
    let published = Published::of(past.end(), oracle);
    let first_line = first.line.clone();
    let found = first.followed(oracle)?;
    let story = story(past, &found, oracle)?;
    let parts = Parts { found, first_line, surprise: surprise?, published: published?, story };
    Ok(Some(parts.into_puzzle(past, tags, oracle)))
}

/// The puzzle as far as one search shows it. `None` unless its first move stands out.
pub fn from_key(past: &Line, tags: &Tags, oracle: &Oracle) -> Asked<Option<Puzzle>> {
    let published = Published::of(past.end(), oracle)?;
    let stands_out = |own: &Solution| own.is_promising() || published.is_some_and(|own| own.unique);
    let first = Solution::key(past.end(), Test::Own, oracle)?.filter(stands_out);
    let Some(found) = first else { return Ok(None) };
    let surprise = Surprise::of(past, &found, oracle)?;
    let parts = Parts { first_line: found.line.clone(), found, surprise, published, story: None };
    Ok(Some(parts.into_puzzle(past, tags, oracle)))
}

/// The solution as a scene, if it is unique.
fn story(past: &Line, found: &Solution, oracle: &Oracle) -> Asked<Option<Scene>> {
    let key = &found.choices[0];
    let second = key.second.clone().filter(|_| found.flaw.is_none());
    let Some(Scored { san, score }) = second else { return Ok(None) };
    let opening = Headline::Key { second: san, score };
    let scores = (key.best.score, found.end_score);
    let versions = scene::solution(past, (&found.line, found.told()), opening, scores, oracle)?;
    let last_capture = LeadIn::up_to(past, past.len()).square;
    Ok(Some(audit::first_true(versions.wanted, versions.least, &Past { last_capture, game: past })))
}

struct Parts {
    found: Solution,
    /// The line of the key's own search.
    first_line: Line,
    surprise: Surprise,
    published: Option<Published>,
    story: Option<Scene>,
}

impl Parts {
    fn into_puzzle(self, past: &Line, tags: &Tags, oracle: &Oracle) -> Puzzle {
        let Parts { found, first_line, surprise, published, story } = self;
        let surprise = surprise.with_material_of(&found);
        let last_ply = past.len().checked_sub(1).map(|ply| past.suffix(ply));
        let mut tags = tags.clone();
        let mut puzzle = Puzzle {
            format: FORMAT,
            id: tags.remove(ID_TAG).unwrap_or_default(),
            fen: past.end().fen(),
            key: found.choices[0].best.san.clone(),
            unique: found.flaw.is_none(),
            score: surprise.score(),
            goal: found.goal(),
            task: String::new(),
            solution: found.line.prefix(found.plies).sans(),
            surprise,
            published,
            themes: themes(&found, &first_line, past),
            story,
            last_move: last_ply
                .map(|last| LastMove { fen: last.start().fen(), san: last.sans().concat() }),
            given_key: tags.remove(KEY_TAG),
            tags,
            profile: oracle.settings.profile_name.clone(),
            flaw: found.flaw,
            choices: found.choices,
        };
        words::write_puzzle(&mut puzzle);
        puzzle
    }
}

/// `first_line` is the key's search's. Where the defence is hopeless, a later search may give up
/// sooner than that one did.
fn themes(found: &Solution, first_line: &Line, past: &Line) -> Vec<Theme> {
    let (score, last) =
        (found.choices[0].best.score, LeadIn::up_to(past, past.len()).last_capture());
    let agrees = first_line.moves().take(found.plies).eq(found.line.moves().take(found.plies));
    let lines = [Some(&found.line), agrees.then_some(first_line)];
    // A motif of the last move shows only in the move after it.
    let motifs = motifs::find(&found.line.prefix(found.plies + 2), last).into_iter();
    let mut themes: Vec<Theme> = (motifs.filter(|(ply, _)| *ply <= found.plies))
        .map(|(_, motif)| motif.theme())
        .chain(found.line.prefix(found.plies).mates().then_some(Theme::Mate))
        .chain(
            lines
                .into_iter()
                .flatten()
                .flat_map(|line| motifs::composed_themes(line, found.plies, score)),
        )
        .collect();
    themes.sort();
    themes.dedup();
    themes
}
