//! The moves that people are likely to play: how many find the line, and where the others lead.

use plytale_chess::{Line, Permille, Score};
use shakmaty::Move;

use super::{Draft, Setup, Shows};
use crate::{
    claim::{Branch, Closing, Fate, People},
    format::Rung,
    lines::{HORIZON, evidence, extend, gain, to_checkmate},
    search::{Asked, Candidate, Oracle, Search, all},
};

/// A rarer move is no road.
const LIKELY: Permille = Permille(100);
const MOST_TOLD: usize = 3;

pub fn add(draft: &mut Draft, setup: &Setup, oracle: &Oracle) -> Asked<()> {
    let (is_consequence, line) = (matches!(setup.shows, Shows::Consequence { .. }), &draft.line);
    let Some(first) = line.played(1).filter(|_| is_consequence || draft.rung <= Rung::Material)
    else {
        return Ok(());
    };
    let predict = |plies: usize| oracle.predict(&setup.earlier.then(&line.prefix(plies)));
    let finds = predict(0);
    let of_ply = |ply: usize| {
        let Some(likely) = predict(ply - 1)? else { return Ok(Vec::new()) };
        let others = likely
            .moves
            .iter()
            .filter(|(m, share)| *share >= LIKELY && line.played(ply) != Some(*m));
        all(others.map(|(played, share)| {
            let (line, fate) = follow(draft, ply, *played, setup.lead_in.debt, oracle)?;
            Ok(Branch { ply, percent: share.percent(), rating: likely.rating, line, fate })
        }))
    };
    // The later steps of a line that proves nothing are only an example.
    let last = if draft.rung <= Rung::Material { line.len() + 1 } else { 2 };
    let mut branches = all((2..=last).step_by(2).map(of_ply))?.concat();
    let finds = finds?.map(|likely| {
        let share = likely.moves.iter().find(|(m, _)| *m == first).map(|(_, share)| *share);
        People::Finds { percent: share.unwrap_or_default().percent(), rating: likely.rating }
    });

    let holds = |branch: &Branch| match branch.fate {
        Fate::Mated => true,
        Fate::Loses { net } => 3 * net >= 2 * draft.net,
        Fate::Stands { .. } => false,
    };
    if let [Closing::Final { .. }] = draft.closing[..]
        && !branches.iter().all(holds)
    {
        draft.closing = vec![Closing::Standing { score: draft.score }];
    }
    branches.sort_by_key(|branch| std::cmp::Reverse(branch.percent));
    branches.truncate(MOST_TOLD);
    branches.sort_by_key(|branch| branch.ply);
    draft.people = finds.into_iter().chain(branches.into_iter().map(People::Branch)).collect();
    Ok(())
}

/// A defender's move and the evidence after it, and where that ends.
fn follow(
    draft: &Draft,
    ply: usize,
    played: Move,
    debt: i32,
    oracle: &Oracle,
) -> Asked<(Vec<String>, Fate)> {
    let mut so_far = draft.line.prefix(ply - 1);
    so_far.push(played);
    let san = vec![so_far.position(ply - 1).san(played)];
    if let Some(road) = draft.roads.iter().find(|road| road.ply == ply && road.san == san[0])
        && let Some(net) = road.net.filter(|_| road.outcome.loses())
    {
        return Ok((road.line.clone(), Fate::Loses { net }));
    }
    let best = oracle.rank(so_far.end(), Search::Onward)?.best;
    if let Score::Mates(_) = best.score
        && let Some(mate) = to_checkmate(so_far.then(&best.line), oracle)?
    {
        return Ok((mate.suffix(ply - 1).sans(), Fate::Mated));
    }
    let held = |choice: &Candidate| {
        let line: Line = extend(so_far.then(&choice.line), ply, oracle)?;
        let net = gain(&line, ply..ply + HORIZON).map(|net| net.min(draft.net));
        Ok(net.and_then(|net| Some((net, line.prefix(evidence(&line, ply, net)?)))))
    };
    let mut found = if draft.rung == Rung::Material { held(&best)? } else { None };
    // The engine may prefer an attack to the material, which another good move takes.
    if draft.rung == Rung::Material && found.as_ref().is_none_or(|(net, _)| *net < draft.net) {
        let choices = oracle.rank(so_far.end(), Search::Branches)?;
        let others = all(choices.near_best(oracle.rules()).map(held))?.into_iter().flatten();
        found = found.into_iter().chain(others).min_by_key(|(net, _)| -net);
    }
    Ok(match found.filter(|(net, _)| *net > debt) {
        Some((net, line)) => (line.suffix(ply - 1).sans(), Fate::Loses { net }),
        None => (san, Fate::Stands { score: best.score }),
    })
}
