//! A line that was told before, tried first and on deeper searches.

use plytale_chess::Line;

use super::{Draft, Stage, mate, material};
use crate::{
    line,
    oracle::{Asked, Oracle, Search},
};

pub struct Pin<'a> {
    pub line: Line,
    /// It was told as the way to a mate, and not to material.
    pub mates: bool,
    pub oracle: &'a Oracle<'a>,
}

pub fn draft(stage: &Stage, _: &Oracle) -> Asked<Option<Draft>> {
    let Some(Pin { line, mates, oracle }) = stage.pin else { return Ok(None) };
    let draft = if *mates {
        let best = oracle.rank(stage.start, Search::Confirm)?.best;
        mate::draft(&Stage { candidates: vec![&best], score: best.score, ..stage.clone() }, oracle)?
    } else {
        let told = line::follow(line, stage.score, material::debt(stage), oracle)?;
        told.map(|told| material::of_told(stage, &told, oracle)).transpose()?
    };
    Ok(draft.map(|draft| Draft { rechecked: true, ..draft }))
}
