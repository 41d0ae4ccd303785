//! Where one side went wrong in one game: in which phase, with how much time, and for what reason.

use std::collections::BTreeMap;

use plytale_chess::{Phase, Side, openings};

use super::{Course, Mistakes, TimeLeft};
use crate::{
    Game,
    judge::{self, Aim, Judged},
    moment,
    overview::is_winning,
    search::{Asked, Oracle, Pending},
    tags::{self, Tags},
};

pub fn of(game: &Game, side: Side, oracle: &Oracle) -> Asked<Course> {
    let scanned = judge::game(&game.moves, &[], Aim::Scores, oracle).map_err(|_| Pending)?;
    let mut mistakes = scanned.mistakes();
    mistakes.retain(|ply| scanned.mover(*ply) == side);
    let (mut phases, mut clock) = (BTreeMap::new(), BTreeMap::new());
    for ply in plies_of(&scanned, side) {
        let count = |own: &mut Mistakes| {
            own.moves += 1;
            own.mistakes += u32::from(mistakes.contains(&ply));
        };
        count(phases.entry(Phase::of(game.moves.position(ply - 1))).or_default());
        if let Some(left) = time_left(&game.tags, ply) {
            count(clock.entry(left).or_default());
        }
    }
    let shallow = oracle.settings.at_scan_depth();
    let costliest = mistakes.first().copied();
    let worst = moment::first_confirmed(&game.moves, costliest, None, &oracle.with(&shallow))?;
    let family = |name: &str| name.split([':', ',']).next().unwrap_or(name).to_owned();
    Ok(Course {
        opening: openings::name(&game.moves).map(|own| family(own.name)),
        phases,
        clock,
        was_winning: was_winning(&scanned, side),
        was_losing: was_winning(&scanned, !side),
        worst: worst.and_then(|moment| Some(moment.reason?.kind)),
    })
}

fn plies_of(scanned: &Judged, side: Side) -> impl Iterator<Item = usize> {
    (1..=scanned.game.len()).filter(move |ply| scanned.mover(*ply) == side)
}

/// A lead that lasts for one move is a tactic that was missed, and not a won position.
fn was_winning(scanned: &Judged, side: Side) -> bool {
    let leads = |ply| is_winning(scanned.scores(ply).1);
    plies_of(scanned, side).map(leads).collect::<Vec<_>>().windows(2).any(|two| two == [true; 2])
}

fn time_left(tags: &Tags, ply: usize) -> Option<TimeLeft> {
    let start = tags::time_control(tags)?.0;
    let share = f64::from(tags::clock(tags, ply - 1)?) / Some(start).filter(|it| *it > 0.0)?;
    Some(match share {
        0.5.. => TimeLeft::Plenty,
        0.2.. => TimeLeft::Some,
        _ => TimeLeft::Little,
    })
}
