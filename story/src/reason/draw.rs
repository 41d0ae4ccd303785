//! A draw as the reason: by rule, by checks without end, or in a position that cannot be won.

use plytale_chess::{Draw, Ending, Line, Score, fortress};
use shakmaty::Position as _;

use super::{Idea, IdeaKind, idea::BestPlay};
use crate::{
    claim::{Chance, Headline},
    search::{Asked, Oracle, Search},
};

/// The most plies that are shown on the way to a draw.
const LONGEST_SHOWN: usize = 8;
/// An engine may score a sure draw a little off zero.
const NEARLY_DRAWN_CP: i32 = 30;
const LONGEST_TRICK: usize = 3;
const LONGEST_PERPETUAL: usize = 16;
const PERPETUAL_CHECKS: usize = 4;

pub fn idea(play: &BestPlay, line: &Line, oracle: &Oracle) -> Asked<Option<Idea>> {
    if play.best.score.centipawns().abs() > NEARLY_DRAWN_CP {
        return Ok(None);
    }
    let idea = |line: &Line, shown, claim| {
        Idea::new(IdeaKind::Draw, 2 * play.drop, line, shown).claiming(claim)
    };
    let by_rule = |line: Line| {
        let Some(Ending::Draw(by)) = line.end().ending() else { return None };
        Some(idea(&line, line.len(), Headline::DrawnLine { line: line.sans(), by }))
    };
    let at_once = at_once(line).and_then(by_rule);
    if let Some(found) = at_once.or_else(|| stalemate(line).and_then(by_rule)) {
        return Ok(Some(found));
    }
    if let Some(line) = perpetual(line, oracle)? {
        let shown = if line.position(1).is_check() { 3 } else { 5 };
        let found = idea(&line, shown, Headline::Perpetual { line: line.sans() });
        return Ok(Some(Idea { chance: Some((line.sans(), Chance::Perpetual)), ..found }));
    }
    if play.best.score != Score::DRAW {
        return Ok(None);
    }
    let held = (0..=line.len().min(LONGEST_SHOWN)).find_map(|plies| {
        let by = fortress::against(line.position(plies).chess(), !line.mover())?;
        Some(idea(line, plies.max(1), Headline::Fortress { line: line.prefix(plies).sans(), by }))
    });
    // An engine shuffles when it sees nothing better, and that repetition is no reason.
    let ended = by_rule(line.prefix(LONGEST_SHOWN))
        .filter(|_| line.end().ending() != Some(Ending::Draw(Draw::Repetition)) || line.len() <= 4);
    Ok(held.or(ended))
}

/// The engine's move, or another, ends the game on the spot.
fn at_once(line: &Line) -> Option<Line> {
    let start = line.start();
    let draws = |played: &_| matches!(start.after(*played).ending(), Some(Ending::Draw(_)));
    let first = line.played(1).into_iter().chain(start.chess().legal_moves()).find(draws)?;
    let mut drawn = Line::new(start.clone());
    drawn.push(first);
    Some(drawn)
}

/// The line up to where taking the mover's piece would be stalemate. The engine's own defence
/// may put that off for ever.
fn stalemate(line: &Line) -> Option<Line> {
    // Further on, a trick that the engine's defence sidesteps is not what holds the draw.
    let most = if line.end().chess().is_stalemate() { LONGEST_SHOWN - 1 } else { LONGEST_TRICK };
    (1..=line.len().min(most))
        .step_by(2)
        .find_map(|ply| taken_into_stalemate(&line.prefix(ply)))
        .or_else(|| desperado(line))
}

fn taken_into_stalemate(line: &Line) -> Option<Line> {
    let mut captures = line.end().chess().capture_moves().into_iter();
    let capture = captures.find(|taken| line.end().after(*taken).chess().is_stalemate())?;
    let mut trick = line.clone();
    trick.push(capture);
    Some(trick)
}

/// The mover's only piece that can move keeps checking, and its second check offers it.
fn desperado(line: &Line) -> Option<Line> {
    let onward = |line: &Line| {
        let moves = line.end().chess().legal_moves().into_iter();
        let lines = moves.map(|played| {
            let mut longer = line.clone();
            longer.push(played);
            longer
        });
        lines.collect::<Vec<_>>()
    };
    let first = Some(line.prefix(1)).filter(|first| first.end().is_check())?;
    let tricks = onward(&first).into_iter().map(|fled| {
        let mut checks = onward(&fled).into_iter().filter(|check| check.end().is_check());
        checks.find_map(|check| taken_into_stalemate(&check))
    });
    // It is the reason only if it works against most ways out of the check.
    let tricks: Vec<Option<Line>> = tricks.collect();
    let works = 2 * tricks.iter().flatten().count() > tricks.len();
    tricks.into_iter().flatten().next().filter(|_| works)
}

fn perpetual(line: &Line, oracle: &Oracle) -> Asked<Option<Line>> {
    // One quiet move may prepare the checks.
    let checks = |line: &Line| (3..=line.len()).step_by(2).all(|ply| line.position(ply).is_check());
    let is_shown = |line: &Line| {
        let comes_back =
            (0..line.len()).any(|ply| line.position(ply).chess() == line.end().chess());
        let given =
            (1..=line.len()).step_by(2).filter(|ply| line.position(*ply).is_check()).count();
        comes_back && given >= 2 || given >= PERPETUAL_CHECKS
    };
    // The far end of an engine's line is shallow, and may let go of the checks for no reason.
    let while_checking = |line: &Line| {
        let lengths = (1..=line.len().min(LONGEST_PERPETUAL)).map(|plies| line.prefix(plies));
        lengths.take_while(checks).last().unwrap_or_else(|| line.prefix(1))
    };
    let mut line = while_checking(line);
    // An engine's line stops as soon as it sees the draw, which may be before a reader can.
    if (1..=line.len()).any(|ply| ply % 2 == 1 && line.position(ply).is_check()) && !is_shown(&line)
    {
        let onward = oracle.rank(line.end(), Search::Onward)?.best;
        if onward.score.centipawns().abs() <= NEARLY_DRAWN_CP {
            line = while_checking(&line.then(&onward.line));
        }
    }
    Ok((checks(&line) && is_shown(&line)).then_some(line))
}
