//! What any draft gains once its line is settled: its tactics, and the point of each step.

use std::cmp::Reverse;

use plytale_chess::{
    Line, Piece, Placed,
    concepts::{Concept, Feature, Features, Valence, Weight},
    motifs::{self, Motif, Theme},
    passers::height,
    pressure,
};
use shakmaty::{File, Move, Role};

use super::{Draft, Setup, Shows};
use crate::{
    claim::{Cause, Chance, Defence, FORCING, Headline, NOTABLE, Point, Purpose},
    format::{Category, Rung},
    lines::{point, purpose, threat},
    search::{Asked, Oracle, all},
};

/// Beside a capture or a check, a point needs this interest to be worth a sentence.
const BESIDE_AN_ACTION: u8 = 56;
/// The same beside an escape, or castling.
const BESIDE_AN_ESCAPE: u8 = 34;
/// After this ply, a piece that leaves the first rank is not said to develop.
const LAST_DEVELOPING_PLY: u32 = 50;

pub fn add(draft: &mut Draft, setup: &Setup, oracle: &Oracle) -> Asked<()> {
    let last = setup.lead_in.last_capture();
    draft.themes = match draft.category {
        _ if draft.rung <= Rung::Material => motifs::themes(&draft.line, last),
        Category::MateLong => motifs::themes(&draft.evidence, last),
        _ => Vec::new(),
    };
    if draft.mates() {
        draft.themes.insert(0, Theme::Mate);
    }
    let found = motifs::find(&draft.line, last);
    let rival = match setup.shows {
        Shows::Correct { played, .. } if draft.rung > Rung::Material => Some(played),
        _ => None,
    };
    let of_ply = |ply| {
        let tactics = found
            .iter()
            .filter(|(at, _)| *at == ply)
            .filter(|(_, motif)| is_its_own(*motif, &draft.line, ply))
            .filter_map(|(_, motif)| tactic(*motif, draft));
        points(draft, ply, tactics.collect(), rival.filter(|_| ply == 1), oracle)
    };
    let points = all((1..=draft.line.len()).map(of_ply))?;
    // An escape that the mistake made too does not tell the two moves apart.
    if rival.is_some_and(|rival| first_purposes(rival).contains(&Purpose::Escape))
        && points.first().is_some_and(|own| !own.is_empty())
    {
        draft.purposes[0].retain(|purpose| *purpose != Purpose::Escape);
    }
    draft.purposes.iter_mut().zip(points).for_each(|(purposes, points)| purposes.extend(points));
    Ok(())
}

/// A piece that was under attack already is not trapped by this move.
fn is_its_own(motif: Motif, line: &Line, ply: usize) -> bool {
    let Motif::Trapped { target } = motif else { return true };
    let by_the_move = line.played(ply).is_some_and(|played| {
        let around = line.position(ply).board().attacks_from(target.square).with(target.square);
        (line.position(ply).board().attacks_from(played.to()) & around).any()
            && played.role() != Role::King
    });
    by_the_move || !pressure::hangs(line.position(ply - 1).board(), target.square)
}

/// A tactic is named only in a line that wins by it.
fn tactic(motif: Motif, draft: &Draft) -> Option<Purpose> {
    let purpose = match motif {
        Motif::Fork { targets } => Purpose::Fork { targets: targets.into() },
        // The step says these in its own way already.
        Motif::Sacrifice | Motif::Promotion | Motif::UnderPromotion => return None,
        _ => Purpose::Tactic(motif),
    };
    let wins = draft.rung <= Rung::Material || draft.category != Category::Positional;
    (!purpose.is_the_point() || wins && !is_fork_of_a_pawn(&purpose)).then_some(purpose)
}

fn is_fork_of_a_pawn(purpose: &Purpose) -> bool {
    matches!(purpose, Purpose::Fork { targets } if targets.iter().any(|t| t.piece == Piece::Pawn))
}

/// How a step takes, and what it is for. `rival` starts with the mistake, and a better move
/// is not better for what that did too.
fn points(
    draft: &Draft,
    ply: usize,
    tactics: Vec<Purpose>,
    rival: Option<&Line>,
    oracle: &Oracle,
) -> Asked<Vec<Purpose>> {
    let (line, known, is_movers) = (&draft.evidence, &draft.purposes[ply - 1], ply % 2 == 1);
    let shared = &rival.map_or_else(Vec::new, first_purposes);
    let (mut points, mut manner): (Vec<_>, Vec<_>) =
        tactics.into_iter().chain(point::of(line, ply)).partition(Purpose::is_the_point);
    let has_cause = draft.headline.iter().any(|claim| matches!(claim, Headline::Cause(_)));
    manner.retain(|purpose| match purpose {
        Purpose::Point(Point::Trades { takes }) => {
            draft.rung > Rung::Material && *takes != Piece::Pawn
                || ply == 1 && draft.line.len() == 1
        }
        Purpose::Point(Point::Outnumbers { .. }) => {
            ply == 1 && !has_cause && !known.contains(&Purpose::Recapture)
        }
        _ => true,
    });
    if known.contains(&Purpose::Checkmate) {
        manner.extend(points.into_iter().find(|point| {
            matches!(point, Purpose::Tactic(Motif::BackRankMate | Motif::SmotheredMate))
        }));
        return Ok(manner);
    }
    let is_action = known.iter().any(|purpose| {
        matches!(
            purpose,
            Purpose::Capture { .. }
                | Purpose::Check
                | Purpose::OutOfCheck
                | Purpose::Promotion { .. }
        )
    });
    if is_action && !is_movers {
        return Ok(manner);
    }
    let is_an_offer = |threat: &Purpose| {
        matches!(threat, Purpose::Attack { target, uncovered: false, .. }
            if points.contains(&Purpose::Point(Point::OffersTrade { of: target.piece })))
    };
    let threat = purpose::threat(line, ply)
        .filter(|threat| !is_fork_of_a_pawn(threat) && !is_an_offer(threat));
    points.extend(threat);
    points.extend(gains(line, ply).into_iter().chain(develops(line, ply)));
    let is_met_by_both = |point: &Purpose| match (point, rival) {
        (Purpose::Stops(threat), Some(rival)) => {
            rival.played(2).is_some() && threat.line.first() != rival.sans().get(1)
        }
        _ => false,
    };
    points.retain(|point| fits(point, draft, ply) && !is_met_by_both(point));
    if points.iter().any(|point| !is_shared(point, shared) && point.interest() > 21) {
        points.retain(|point| !is_shared(point, shared));
    }
    let best = |points: &[Purpose]| points.iter().min_by_key(|p| Reverse(p.interest())).cloned();
    let seen = best(&points).map_or(0, |point| point.interest());
    let is_worth_a_search = match is_movers {
        true => {
            !is_action
                && seen < FORCING
                && !points.iter().any(|p| matches!(p, Purpose::Point(Point::OffersTrade { .. })))
        }
        false => seen < 20 && known.iter().all(Purpose::is_plain),
    };
    if is_worth_a_search {
        let searched = threat::purpose(line, ply, draft.score.negated_if(!is_movers), oracle)?;
        points.extend(
            searched
                .filter(|point| fits(point, draft, ply) && (!is_met_by_both(point) || seen == 0)),
        );
    }
    let takes_a_pawn = line.played(ply).and_then(Move::capture) == Some(Role::Pawn);
    let is_dodge = |purpose: &Purpose| matches!(purpose, Purpose::Escape | Purpose::OutOfCheck);
    let least = match known.iter().any(|p| matches!(p, Purpose::Escape | Purpose::Castles)) {
        _ if known.iter().any(|purpose| is_dodge(purpose) && shared.contains(purpose)) => 0,
        _ if is_action && ply == 1 && points.contains(&Purpose::Point(Point::Simplifies)) => 0,
        _ if is_action && ply == 1 && draft.category == Category::Positional && takes_a_pawn => {
            NOTABLE
        }
        _ if is_action => BESIDE_AN_ACTION,
        true if is_movers => BESIDE_AN_ESCAPE,
        true => u8::MAX,
        false => 0,
    };
    let main = best(&points).filter(|point| point.interest() >= least);
    // Where nothing is won, a move is often good for two small reasons.
    let has_room = ply == 1
        && !is_action
        && draft.category == Category::Positional
        && !draft.headline.iter().any(|claim| matches!(claim, Headline::Meets { .. }));
    points.retain(|point| {
        // A bishop that a pawn frees on its way to a threat is a side effect.
        let is_incidental = |main: &Purpose| {
            main.interest() >= FORCING && matches!(point, Purpose::Point(Point::Frees { .. }))
        };
        let is_beside =
            |main: &Purpose| main.interest() < 80 && !is_incidental(main) && !overlaps(main, point);
        has_room && is_worth_adding(point, draft) && main.as_ref().is_some_and(is_beside)
    });
    manner.extend(main.into_iter().chain(best(&points)));
    Ok(manner)
}

fn is_worth_adding(point: &Purpose, draft: &Draft) -> bool {
    let (Some(played), board) = (draft.line.played(1), draft.line.start().board()) else {
        return false;
    };
    let is_told = draft.headline.contains(&Headline::Cause(Cause::CastlesIntoStorm));
    match point {
        Purpose::Point(Point::GainsSpace) => {
            !point::is_ending(board) && height(draft.line.mover(), played.to()) >= 5
        }
        Purpose::Point(Point::AimsAt { square }) => board.role_at(square.0).is_none(),
        Purpose::Point(Point::Invades) => played.role() == Role::Rook,
        Purpose::Point(Point::Storms { .. }) => !is_told,
        _ => point.is_positional(),
    }
}

fn first_purposes(line: &Line) -> Vec<Purpose> {
    let threat = Vec::from_iter(purpose::threat(line, 1));
    [purpose::purposes(line, 1, None), point::of(line, 1), threat].concat()
}

fn is_shared(point: &Purpose, shared: &[Purpose]) -> bool {
    let is_the_same = |other: &Purpose| match (point, other) {
        (Purpose::Attack { target, .. }, Purpose::Attack { target: other, .. }) => target == other,
        _ => point == other && point.interest() >= NOTABLE,
    };
    shared.iter().any(is_the_same)
}

/// Two points that would say the same thing twice.
fn overlaps(one: &Purpose, other: &Purpose) -> bool {
    let group = |purpose: &Purpose| match purpose {
        Purpose::Point(
            Point::Closes
            | Point::TakesCentre
            | Point::GainsSpace
            | Point::Storms { .. }
            | Point::Runs { .. }
            | Point::MakesPasser { .. },
        ) => Some(0),
        Purpose::Point(Point::Defends { .. } | Point::Shields { .. }) | Purpose::Stops(_) => {
            Some(1)
        }
        Purpose::Point(
            Point::Blockades { .. } | Point::Watches { .. } | Point::HuntsPasser { .. },
        ) => Some(2),
        Purpose::Point(Point::Frees { .. }) | Purpose::Gains(_) => Some(3),

        Purpose::Point(Point::AimsAt { .. } | Point::NearsKing) | Purpose::Threatens(_) => Some(4),
        _ => None,
    };
    one == other || group(one).is_some() && group(one) == group(other)
}

/// Whether a point belongs in this scene's story.
fn fits(purpose: &Purpose, draft: &Draft, ply: usize) -> bool {
    let is_of_the_king = match purpose {
        Purpose::Threatens(threat) | Purpose::Stops(threat) => {
            matches!(threat.chance, Chance::Mate { .. })
        }
        Purpose::Point(point) => matches!(
            point,
            Point::AimsAt { .. }
                | Point::NearsKing
                | Point::StripsKing
                | Point::GuardIsPinned { .. }
                | Point::OpensFile { at_king: true, .. }
                | Point::Runs { .. }
        ),
        _ => false,
    };
    let defence = draft.headline.iter().find_map(|claim| match claim {
        Headline::Meets { by, .. } if ply == 1 => Some(by),
        _ => None,
    });
    let is_defensive = matches!(
        purpose,
        Purpose::Stops(_)
            | Purpose::Point(
                Point::Defends { .. }
                    | Point::Shields { .. }
                    | Point::Unpins { .. }
                    | Point::Supports { .. }
            )
    );
    let is_of_the_capture = matches!(
        purpose,
        Purpose::Point(Point::GuardIsPinned { .. } | Point::StripsKing | Point::TakesPasser { .. })
    );
    match ply % 2 {
        _ if matches!(purpose, Purpose::Tactic(_)) => true,
        0 => true,
        _ if matches!(purpose, Purpose::Point(Point::Leaves { .. })) => false,
        // Beside a mate, a threat to win a piece is noise, unless a long mate starts with that win.
        _ if draft.mates() => {
            is_of_the_king
                || draft.category == Category::MateLong && purpose.interest() >= 80
                || !purpose.is_threat() && purpose.interest() < NOTABLE
        }
        // A move that keeps a file closed is not played to open lines.
        _ if matches!(defence, Some(Defence::KeepsClosed { .. }))
            && matches!(purpose, Purpose::Point(Point::Storms { .. })) =>
        {
            false
        }
        _ if defence.is_some_and(|by| !matches!(by, Defence::Answers { .. })) => {
            let is_named = |claim: &Headline| match (claim, purpose) {
                (Headline::Meets { san, by }, Purpose::Stops(threat)) => {
                    let against =
                        if let Defence::Covers { against, .. } = by { against } else { san };
                    [san, against]
                        .iter()
                        .any(|named| named.ends_with('#') || threat.line.first() == Some(named))
                }
                _ => false,
            };
            let stops_mate = is_of_the_king && !draft.headline.iter().any(is_named);
            (!is_defensive || stops_mate)
                && (purpose.interest() >= NOTABLE || defence.is_some_and(Defence::only_keeps))
        }
        _ if draft.rung != Rung::Material => true,
        _ if *purpose == Purpose::Point(Point::StopsCastling) => false,
        // The story ends with the gain, so a threat on its last step leads nowhere.
        _ if ply == draft.line.len() => {
            is_of_the_capture || is_of_the_king && purpose.interest() >= FORCING
        }
        _ => bears_on(purpose, &draft.evidence.prefix(draft.line.len() + 1), ply),
    }
}

/// Whether a threatened piece moves, falls or is defended in the rest of the line.
fn bears_on(threat: &Purpose, line: &Line, ply: usize) -> bool {
    let targets: &[Placed] = match threat {
        Purpose::Fork { targets } | Purpose::Point(Point::Attacks { targets, .. }) => targets,
        Purpose::Attack { target, .. } => std::slice::from_ref(target),
        _ => return true,
    };
    let is_quiet = line.played(ply).is_some_and(|played| !played.is_capture())
        && !line.position(ply).is_check();
    let mut later = line.moves().skip(ply);
    is_quiet
        || later.any(|played| {
            let touches = |t: &Placed| [played.from(), Some(played.to())].contains(&Some(t.square));
            targets.iter().any(|target| target.piece != Piece::King && touches(target))
        })
}

fn gains(line: &Line, ply: usize) -> Option<Purpose> {
    let side = line.position(ply - 1).turn();
    let [old, new] = [ply - 1, ply].map(|ply| Features::of(line.position(ply).chess(), side));
    let is_gain = |feature: &Feature| {
        feature.side == side.into()
            && feature.concept.valence() == Valence::Asset
            && matches!(
                feature.concept,
                Concept::Outpost(Placed { piece: Piece::Knight, .. })
                    | Concept::DoubledRooks { .. }
                    | Concept::LongDiagonal(_)
                    | Concept::RookBehindPassedPawn { .. }
            )
            && new.shows(*feature)
            && !old.has(*feature)
            && !matches!(feature.concept, Concept::Outpost(own) if line.played(ply).map(Move::to) != Some(own.square) || matches!(own.square.file(), File::A | File::H))
    };
    new.iter()
        .filter(is_gain)
        .max_by_key(|feature| feature.concept.weight() > Weight::Slight)
        .map(Purpose::Gains)
}

fn develops(line: &Line, ply: usize) -> Option<Purpose> {
    let (played, before) = (line.played(ply)?, line.position(ply - 1));
    (matches!(played.role(), Role::Knight | Role::Bishop)
        && played.from().is_some_and(|from| {
            from.rank() == before.turn().backrank() && is_home(played.role(), from.file())
        })
        && before.ply() <= LAST_DEVELOPING_PLY)
        .then_some(Purpose::Develops)
}

fn is_home(role: Role, file: File) -> bool {
    matches!((role, file), (Role::Knight, File::B | File::G) | (Role::Bishop, File::C | File::F))
}
