//! A line that wins material, with the closing that its proof allows.

use plytale_chess::{Band, Line, Piece, Score, material};

use super::{Draft, Setup, Shows};
use crate::{
    claim::{Closing, Headline, Purpose, Scope},
    format::{Category, LONGEST_SHORT, Rung},
    lines::{self, LONGEST_TOLD, Told, gain, least_at_rest, spoils},
    search::{Asked, Candidate, Oracle, Ranking, Search, is_clearly_above},
};

const SAFE_GAIN: i32 = 3;
const SAFE_WHEN_WINNING: i32 = 2;
const NEAR_THE_CLOSING_CP: i32 = 40;

pub fn draft(setup: &Setup, oracle: &Oracle) -> Asked<Option<Draft>> {
    let told = lines::choose(&setup.candidates, debt(setup), oracle)?;
    let played = match setup.shows {
        Shows::Correct { score, .. } => Some(score),
        Shows::Consequence { .. } | Shows::Choice => None,
    };
    // A deep search may find less in a move than the sketch that put it forward.
    told.filter(|told| played.is_none_or(|played| is_clearly_above(told.score, played)))
        .filter(|told| !happens_anyway(setup, told, oracle))
        .map(|told| of_told(setup, &told, oracle))
        .transpose()
}

/// What the mover must win back before it has gained. An unknown capture took a pawn at least.
pub fn debt(setup: &Setup) -> i32 {
    setup.lead_in.debt + i32::from(setup.lead_in.took_unknown())
}

pub fn category(plies: usize) -> Category {
    if plies <= LONGEST_SHORT { Category::MaterialShort } else { Category::MaterialLong }
}

pub fn of_told(setup: &Setup, told: &Told, oracle: &Oracle) -> Asked<Draft> {
    let (line, proved) = (&told.walk.line, told.proof.is_proved());
    let (payoff, sum) = (line.len(), line.sum(line.len()));
    let net = if proved { told.proof.least() } else { sum };
    let profile = &oracle.settings.profile;
    let end = match profile.confirm_depth > profile.branch_depth {
        true => end_of(line, oracle)?,
        false => told.walk.end.clone(),
    };
    let score = end.score().negated_if(payoff % 2 == 1);
    let evidence = line.then(&end.best.line);
    let mut draft = Draft {
        category: category(payoff),
        net,
        proved,
        score,
        closing: closing(setup, told, &end, oracle),
        roads: told.proof.records(),
        ..Draft::new(setup, Rung::Material, &evidence, payoff)
    };
    draft.headline.push(Headline::Sum { net, spoils: spoils(line), scope: scope(told) });
    // The correct move's lead-in is the other side's move, worth a word only if it left a debt.
    if matches!(setup.shows, Shows::Consequence { .. }) || setup.lead_in.debt > 0 {
        draft.headline.extend(setup.lead_in.claim(net));
    }
    let least = if net < sum {
        least(told, &evidence).filter(|least| is_part_of(least, line))
    } else {
        Some(line.clone())
    };
    let of_least = |line: &Line| Headline::Least { line: line.sans(), spoils: spoils(line) };
    draft.headline.extend(least.as_ref().filter(|_| net < sum).map(of_least));
    draft.headline.extend(least.and_then(|least| overall(setup, &least)));
    for (purposes, ply) in draft.purposes.iter_mut().zip(1..) {
        let plain =
            purposes.iter().any(|p| matches!(p, Purpose::OnlyLegalMove | Purpose::Recapture));
        if told.proof.ways_out().any(|road| road.ply == ply) {
            purposes.push(Purpose::Conditional);
        } else if !plain && told.proof.roads.iter().filter(|road| road.ply == ply).count() == 1 {
            purposes.push(Purpose::Forced);
        }
        if payoff > 1 && line.sum(ply) != line.sum(ply - 1) {
            purposes.push(Purpose::Sum { net: line.sum(ply) });
        }
    }
    Ok(draft)
}

/// The road that loses least, up to where it rests with the proved sum.
fn least(told: &Told, evidence: &Line) -> Option<Line> {
    let net = told.proof.least();
    let roads = told.proof.roads.iter().filter(|road| !road.keeps(net + 1));
    let mut lines =
        roads.map(|road| (&road.line, road.ply)).chain([(evidence, told.walk.line.len())]);
    lines.find_map(|(line, from)| {
        let rests =
            |ply: &usize| line.sum(*ply) == net && lines::first_rest(line, *ply) == Some(*ply);
        Some(line.prefix((from..=line.len()).find(rests)?))
    })
}

/// Pieces that change hands on another road alone would mean nothing beside the steps.
fn is_part_of(road: &Line, told: &Line) -> bool {
    let (there, here) = (spoils(road), spoils(told));
    let worth = |piece: &Piece| material::value((*piece).into());
    let officers = |pieces: &[Piece]| pieces.iter().filter(|piece| worth(piece) > 1).count();
    let dearest = |pieces: &[Piece]| pieces.iter().map(worth).max();
    officers(&there.won) <= officers(&here.won) && dearest(&there.won) <= dearest(&here.won)
}

/// The gain in pieces, with what the mover lost in the exchange that led here.
pub fn overall(setup: &Setup, line: &Line) -> Option<Headline> {
    let before = setup.earlier.len().checked_sub(setup.lead_in.plies())?;
    let whole = setup.earlier.suffix(before).then(line);
    let spoils = match whole.mover() == line.mover() {
        true => spoils(&whole),
        false => spoils(&whole).reversed(),
    };
    // A new queen that is won would come to a pawn, which is not how a player sees it.
    let promotes = setup.earlier.suffix(before).moves().any(|played| played.is_promotion());
    (setup.lead_in.debt > 0 && !promotes).then(|| Headline::Overall {
        fen: whole.start().fen(),
        line: whole.sans(),
        spoils,
    })
}

/// Whether the material changes hands with the other move too, and so explains nothing.
fn happens_anyway(setup: &Setup, told: &Told, oracle: &Oracle) -> bool {
    let (line, kept) = (&told.walk.line, told.proof.kept);
    let dearest =
        |line: &Line| spoils(line).won.into_iter().map(|won| material::value(won.into())).max();
    // Deep in another line, only the fall of a like piece is taken for the same loss.
    let gains = |other: &Line, sum: i32| {
        let alike = (1..=LONGEST_TOLD).any(|plies| dearest(&other.prefix(plies)) == dearest(line));
        gain(other, 1..=if alike { LONGEST_TOLD } else { line.len() }) >= Some(sum)
    };
    match setup.shows {
        Shows::Consequence { choice: None } | Shows::Choice => false,
        Shows::Consequence { choice: Some((mistake, choices)) } => {
            let loss = kept - material::gain(mistake);
            let mut others =
                choices.near_best(oracle.rules()).filter(|c| c.first() != Some(mistake));
            others.all(|other| gains(&other.line.suffix(1), loss + other.line.sum(1)))
        }
        Shows::Correct { played, .. } => gains(played, kept),
    }
}

fn scope(told: &Told) -> Scope {
    let (payoff, proof) = (told.walk.line.len(), &told.proof);
    let sum = told.walk.line.sum(payoff);
    if !proof.is_proved() {
        Scope::Possible
    } else if proof.least() >= sum {
        Scope::Every
    } else if proof.roads.iter().any(|road| !road.told && road.ply <= payoff && !road.keeps(sum)) {
        Scope::MainLine
    } else {
        Scope::AtLeast
    }
}

fn closing(setup: &Setup, told: &Told, end: &Ranking, oracle: &Oracle) -> Vec<Closing> {
    let line = &told.walk.line;
    let score = end.score().negated_if(line.len() % 2 == 1);
    if let Some(road) = told.proof.ways_out().next() {
        let san = road.line.sans().swap_remove(road.ply - 1);
        let alike = Band::from(score) == Band::from(told.score);
        let standing = alike.then_some(Closing::Standing { score });
        return [Closing::WayOut { ply: road.ply, san }].into_iter().chain(standing).collect();
    }
    let least_score = score.min(told.score).min(told.walk.end_score());
    // A pawn often comes back in play that no search here reaches, and so do two unless the game is won.
    let is_won = Band::from(least_score) == Band::Winning;
    let has_room = told.proof.least() >= if is_won { SAFE_WHEN_WINNING } else { SAFE_GAIN };
    let is_final = has_room
        && least_score.centipawns() >= oracle.rules().closing_cp.into()
        && stays_lost(setup, told, end, oracle);
    let ahead = material::lead(line.end().board(), line.mover()) > 0;
    vec![match (Band::from(score), setup.was()) {
        _ if is_final => Closing::Final { score: least_score },
        (Band::Level, Some(was)) if Band::from(was) < Band::Level => {
            Closing::BackToLevel { score, was }
        }
        (Band::Level, _) if ahead => Closing::PaidFor { score },
        _ => Closing::Standing { score },
    }]
}

/// "Can't get it back" speaks of the whole gain and of all the play that the engine sees, so it
/// asks for more than the proof does: no line from the end may rest with the material returned.
fn stays_lost(setup: &Setup, told: &Told, end: &Ranking, oracle: &Oracle) -> bool {
    let (line, proof) = (&told.walk.line, &told.proof);
    let (payoff, sum) = (line.len(), line.sum(line.len()));
    let took = setup.lead_in.took.map_or(0, |piece| material::value(piece.into()));
    let most_of_it = (sum - 1).min((2 * sum + 2) / 3).max(1);
    let mut replies = proof.roads.iter().filter(|road| road.ply > payoff);
    let from_the_end = match payoff % 2 {
        1 => told.walk.end.within(oracle.rules().road_margin_cp).collect(),
        _ => vec![&told.walk.end.best],
    };
    let holds = |onward: &Candidate| {
        matches!(onward.score.negated_if(payoff % 2 == 1), Score::Mates(_))
            || least_at_rest(&line.then(&onward.line), payoff).is_none_or(|least| least >= 1)
    };
    !setup.lead_in.took_unknown()
        && proof.least() > took
        && proof.kept >= most_of_it
        && replies.all(|reply| reply.keeps(most_of_it))
        && from_the_end.into_iter().chain([&end.best]).all(holds)
}

/// A deep look at the end of a line. It goes the whole way where the closing words hang on it.
fn end_of(line: &Line, oracle: &Oracle) -> Asked<Ranking> {
    let end = oracle.rank(line.end(), Search::Confirm)?;
    let lead = end.score().negated_if(line.len() % 2 == 1).centipawns();
    match (lead - i32::from(oracle.rules().closing_cp)).abs() < NEAR_THE_CLOSING_CP {
        true => oracle.thorough().rank(line.end(), Search::Confirm),
        false => Ok(end),
    }
}
