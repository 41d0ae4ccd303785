//! A scene as it was told, beside what the deep searches make of it.

use plytale_chess::{Line, Score};
use shakmaty::{Move, uci::UciMove};

use super::first_release;
use crate::{
    claim::{Closing, Evidence, RoadNow, SumNow},
    format::{
        Road, Rung, Scene,
        recheck::{AsTold, Finding, Gap, Part, RoadAsTold, Ruling, Subject, mate_in},
    },
    lines::LONGEST_TOLD,
    scene::ToldLine,
    search::{Asked, Oracle, Search, all},
    words,
};

/// `told_line` has the told line if it is legal, and `now` is the scene as it is told after the check.
pub fn of(
    part: Part,
    told: &AsTold,
    told_line: Option<&ToldLine>,
    now: Option<&Scene>,
    oracle: &Oracle,
) -> Asked<Vec<Finding>> {
    let Some(ToldLine { line, mates, .. }) = told_line else {
        return Ok(vec![finding(part, false, Evidence::Illegal { line: told.line.clone() })]);
    };
    let trial = Trial { part, told, line, now, oracle };

    if let Some(moves) = told.mate.or(mates.then(|| line.len().div_ceil(2) as u16)) {
        return Ok(vec![trial.mate(moves)]);
    }
    // Someone else's line names no roads, but takes each of its own defences for one.
    let own_steps = line.sans().into_iter().zip(1..).skip(1).step_by(2);
    let own_steps = own_steps.map(|(san, ply)| RoadAsTold { ply, san, gap_cp: None, loses: true });
    let roads = if told.roads.is_empty() { own_steps.collect() } else { told.roads.clone() };
    let is_searched = |ply: usize| {
        line.len() <= LONGEST_TOLD && (2..=line.len() + 1).contains(&ply) && ply.is_multiple_of(2)
    };
    let is_new = |road: &&Road| {
        is_searched(road.ply)
            && trial.shares_line(road.ply)
            && !roads.iter().any(|old| (old.ply, &old.san) == (road.ply, &road.san))
    };
    let mut findings = all((roads
        .iter()
        .filter(|road| is_searched(road.ply))
        .map(|road| trial.road(road)))
    .chain(
        now.iter().flat_map(|scene| &scene.roads).filter(is_new).map(|road| trial.new_road(road)),
    )
    .chain(told.forced.iter().filter(|ply| is_searched(**ply)).map(|ply| trial.forced(*ply))))?;
    findings.sort_by_key(|finding| finding.ply);
    let mut depths = (1..=line.len())
        .step_by(2)
        .chain([line.len()])
        .filter_map(|ply| trial.depth(ply, Search::Branches));
    let depth = depths.next().map(|first| depths.fold(first, u8::min));
    findings.extend(
        [Some(trial.sum()), trial.closing()]
            .into_iter()
            .flatten()
            .map(|found| trial.at_depth(found, depth, Search::Branches)),
    );
    Ok(findings)
}

fn finding(scene: Part, holds: bool, evidence: Evidence) -> Finding {
    let claim = match evidence {
        Evidence::Road { .. } => Subject::Road,
        Evidence::NewRoad { .. } => Subject::NewRoad,
        Evidence::Forced { .. } => Subject::Forced,
        Evidence::Illegal { .. } | Evidence::Sum { .. } => Subject::Sum,
        Evidence::Closing { .. } => Subject::Closing,
        Evidence::Mate { .. } => Subject::Mate,
    };
    let verdict = if holds { Ruling::Confirmed } else { Ruling::Refuted };
    Finding {
        scene,
        claim,
        verdict,
        text: words::finding(&evidence),
        ply: None,
        san: None,
        told_gap_cp: None,
        gap_cp: None,
        depth: None,
        gaps: Vec::new(),
    }
}

struct Trial<'a> {
    part: Part,
    told: &'a AsTold,
    line: &'a Line,
    now: Option<&'a Scene>,
    oracle: &'a Oracle<'a>,
}

impl Trial<'_> {
    fn road(&self, road: &RoadAsTold) -> Asked<Finding> {
        let RoadAsTold { ply, san, loses, .. } = road;
        let played = self.line.position(ply - 1).read_move(san).ok();
        let defences = self.oracle.rank(self.line.position(ply - 1), Search::Branches)?;
        let is_road =
            defences.within(self.oracle.rules().road_margin_cp).any(|near| near.first() == played);
        let is_full = defences.within(self.oracle.rules().road_margin_cp).count()
            == usize::from(self.oracle.rules().roads.get());
        let roads_now =
            self.now.iter().filter(|_| self.shares_line(*ply)).flat_map(|scene| &scene.roads);
        let loses_now = roads_now
            .into_iter()
            .find(|now| (now.ply, &now.san) == (*ply, san))
            .map(|now| now.outcome.loses());
        let now = match is_road {
            true => RoadNow::Road { loses: loses_now },
            false if is_full => RoadNow::CrowdedOut,
            false => RoadNow::NoRoad,
        };
        let holds = is_road && loses_now.is_none_or(|now| now == *loses);
        let found = finding(self.part, holds, Evidence::Road { san: san.clone(), now });
        Ok(Finding {
            told_gap_cp: road.gap_cp,
            san: Some(san.clone()),
            ..self.measured(found, *ply, played)
        })
    }

    fn new_road(&self, road: &Road) -> Asked<Finding> {
        let (san, loses) = (&road.san, road.outcome.loses());
        let evidence = Evidence::NewRoad { san: san.clone(), loses };
        let played = self.line.position(road.ply - 1).read_move(san).ok();
        let found = self.measured(finding(self.part, loses, evidence), road.ply, played);
        Ok(Finding { san: Some(san.clone()), ..found })
    }

    fn forced(&self, ply: usize) -> Asked<Finding> {
        let (position, played) = (self.line.position(ply - 1), self.line.played(ply));
        let defences = self.oracle.rank(position, Search::Branches)?;
        let is_alone =
            defences.within(self.oracle.rules().road_margin_cp).all(|near| near.first() == played);
        let other = defences
            .iter()
            .filter_map(|defence| defence.first())
            .find(|other| Some(*other) != played);
        let san = played.map(|played| position.san(played)).unwrap_or_default();
        let rival = other.filter(|_| !is_alone).map(|other| position.san(other));
        let evidence = Evidence::Forced { san: san.clone(), other: rival };
        Ok(Finding {
            san: Some(san),
            ..self.measured(finding(self.part, is_alone, evidence), ply, other)
        })
    }

    fn sum(&self) -> Finding {
        let on_the_board = self.line.sum(self.line.len());
        let (claimed, now) = (self.told.net.unwrap_or(on_the_board), self.material_now());
        let is_miscounted = self.told.roads.is_empty()
            && claimed != on_the_board
            && now.is_none_or(|now| now.net != claimed);
        let (holds, now) = match now {
            _ if is_miscounted => (false, SumNow::Miscounted(on_the_board)),
            Some(now) if now.proved => (now.net >= claimed, SumNow::Proved(now.net)),
            Some(now) => (self.told.unproved && now.net >= claimed, SumNow::Possible(now.net)),
            None => (false, SumNow::Gone),
        };
        finding(self.part, holds, Evidence::Sum { claimed, now })
    }

    fn closing(&self) -> Option<Finding> {
        let (claimed, now) = (self.told.closing.as_ref()?, self.material_now());
        let holds = now.is_some_and(|now| {
            let closings = Closing::all_in(&now.claims);
            match self.told.closing_claims.as_slice() {
                [] => first_release::says(claimed, &closings, now),
                told => Closing::gists(told) == Closing::gists(&closings),
            }
        });
        let becomes = now.filter(|_| !holds).and_then(|now| now.closing.clone());
        Some(finding(self.part, holds, Evidence::Closing { claimed: claimed.clone(), becomes }))
    }

    fn mate(&self, claimed: u16) -> Finding {
        let now = self.now.and_then(mate_in);
        let holds = now.is_some_and(|moves| moves <= claimed);
        let found = finding(self.part, holds, Evidence::Mate { claimed, now });
        // A mate that has been found is not in doubt, however shallow the search.
        let depth = self.depth(0, Search::Confirm);
        if found.verdict == Ruling::Confirmed {
            Finding { depth, ..found }
        } else {
            self.at_depth(found, depth, Search::Confirm)
        }
    }

    /// The scene after the check, if it still wins material with the same first move.
    fn material_now(&self) -> Option<&Scene> {
        self.now.filter(|scene| scene.rung == Rung::Material && self.shares_line(2))
    }

    /// Whether the scene after the check has the told moves before a ply.
    fn shares_line(&self, ply: usize) -> bool {
        let steps = self.now.iter().flat_map(|scene| &scene.steps).map(|step| &step.san);
        steps.take(ply - 1).eq(&self.line.prefix(ply - 1).sans())
    }

    fn depth(&self, ply: usize, search: Search) -> Option<u8> {
        self.oracle.answer(self.line.position(ply), search).map(|answer| answer.depth)
    }

    fn at_depth(&self, found: Finding, depth: Option<u8>, search: Search) -> Finding {
        let is_capped = depth.is_some_and(|depth| depth < self.oracle.limits(search).depth.get());
        Finding {
            verdict: if is_capped { Ruling::Unsettled } else { found.verdict },
            depth,
            ..found
        }
    }

    /// Adds how far a defence is behind the best one, at each depth.
    fn measured(&self, found: Finding, ply: usize, defence: Option<Move>) -> Finding {
        let Some(answer) = self.oracle.answer(self.line.position(ply - 1), Search::Branches) else {
            return found;
        };
        let gap = |ranking: &[(UciMove, Score)]| {
            let own = ranking
                .iter()
                .find(|(first, _)| Some(*first) == defence.map(UciMove::from_chess960))?;
            match (ranking.first()?.1, own.1) {
                (Score::Cp(best), Score::Cp(own)) => Some(i32::from(best) - i32::from(own)),
                _ => None,
            }
        };
        let last: Vec<_> = answer
            .variations
            .iter()
            .filter_map(|line| Some((*line.moves.first()?, line.score)))
            .collect();
        let gaps = answer
            .on_the_way
            .iter()
            .filter_map(|step| Some(Gap { depth: step.depth, gap_cp: gap(&step.ranking)? }));
        let found = Finding { ply: Some(ply), gap_cp: gap(&last), gaps: gaps.collect(), ..found };
        self.at_depth(found, Some(answer.depth), Search::Branches)
    }
}
