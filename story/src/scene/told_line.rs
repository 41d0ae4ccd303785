//! A line that was told before, tried first and on deeper searches.

use plytale_chess::Line;

use super::{Draft, Setup, mate, material};
use crate::{
    lines,
    search::{Asked, Oracle, Search},
};

pub struct ToldLine<'a> {
    pub line: Line,
    /// It was told as the way to a mate, and not to material.
    pub mates: bool,
    pub oracle: &'a Oracle<'a>,
}

pub fn draft(setup: &Setup, _: &Oracle) -> Asked<Option<Draft>> {
    let Some(ToldLine { line, mates, oracle }) = setup.told_line else { return Ok(None) };
    let draft = if *mates {
        let best = oracle.rank(setup.start, Search::Confirm)?.best;
        mate::draft(&Setup { candidates: vec![&best], score: best.score, ..setup.clone() }, oracle)?
    } else {
        let told = lines::follow(line, setup.score, material::debt(setup), oracle)?;
        told.map(|told| material::of_told(setup, &told, oracle)).transpose()?
    };
    Ok(draft.map(|draft| Draft { rechecked: true, ..draft }))
}
