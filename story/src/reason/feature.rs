//! Ideas in what a line leaves on the board: a passed pawn, a wrecked structure, the wrong ending.

use std::cmp::Reverse;

use plytale_chess::{
    Line, Piece, Placed,
    concepts::{Concept, Feature, Features, Valence},
    material, passers,
};
use shakmaty::{Bitboard, Board, Color, File, Move, Square};

use super::{
    Case, Idea, IdeaKind, Ideas, capped, gift,
    idea::{BestPlay, POINT_CP},
    probe,
    steps::{LONGEST_RUN, LONGEST_SKETCH, Steps, is_forcing, settled},
};
use crate::{
    claim::{Course, Headline, Point, Purpose},
    lines::{
        contrast::{Contender, compare},
        point,
    },
    search::{Asked, Oracle},
};

/// A feature must still be there this many plies after it comes.
const LASTS: usize = 4;
/// The most plies of checks and captures that may lead to a feature.
const LONGEST_FORCED: usize = 12;
/// With an idea that carries this share of the drop, nothing is sampled.
const ENOUGH_PERCENT: u8 = 30;

/// `rest` is the part of the drop that material leaves open.
pub fn ideas(
    play: &BestPlay,
    line: &Line,
    steps: &Steps,
    rest: i32,
    oracle: &Oracle,
) -> Asked<Vec<Idea>> {
    let passer = passer(play, line, steps, rest, oracle);
    let left = left_behind(play, line, steps, rest, oracle)?;
    Ok(passer?.into_iter().chain(left).collect())
}

/// A passed pawn that the line makes or pushes. It weighs what the score loses when it is lifted
/// off the board, beyond the worth of any pawn.
fn passer(
    play: &BestPlay,
    line: &Line,
    steps: &Steps,
    rest: i32,
    oracle: &Oracle,
) -> Asked<Option<Idea>> {
    let found = steps.0.iter().zip((1..=LONGEST_SKETCH).step_by(2)).find_map(|(purposes, ply)| {
        purposes.iter().find_map(|purpose| match purpose {
            Purpose::Point(Point::MakesPasser { pawn }) => Some((ply, pawn.square)),
            Purpose::Point(Point::Runs { .. } | Point::BreaksThrough) => {
                Some((ply, line.played(ply)?.to()))
            }
            _ => None,
        })
    });
    let Some((ply, pawn)) = found else { return Ok(None) };
    let position = line.position(ply);
    let without = probe::edited(position, |board| board.discard_piece_at(pawn), oracle)?;
    let queens = line.moves().step_by(2).any(|m| m.is_promotion() && m.to().file() == pawn.file());
    let carried =
        without.map_or(POINT_CP, |score| capped(play.best.score) - capped(-score) - POINT_CP);
    let weight = if queens { rest } else { carried.min(rest) * 3 / 4 };
    let file = pawn.file().into();
    let feature = Feature { side: line.mover().into(), concept: Concept::PassedPawn { file } };
    let is_new = passers::of(play.origin.board(), line.mover())
        .iter()
        .all(|old| old.square.file() != pawn.file());
    let shown = settled(line, ply.max(steps.worth_showing(line)));
    if shown < ply {
        return Ok(None);
    }
    let claim = match is_new && Features::of(position.chess(), line.mover()).has(feature) {
        true => Headline::Leads { line: line.prefix(ply).sans(), feature },
        false => Headline::FirstStep,
    };
    Ok(Some(Idea::new(IdeaKind::Passer, weight, line, shown).claiming(claim)))
}

/// The heaviest thing that the line's first moves leave for good, and the other course does not.
fn left_behind(
    play: &BestPlay,
    line: &Line,
    steps: &Steps,
    rest: i32,
    oracle: &Oracle,
) -> Asked<Option<Idea>> {
    let mover = line.mover();
    let at =
        |line: &Line, ply: usize| Features::of(line.position(ply.min(line.len())).chess(), mover);
    let (old, start) = (Features::of(play.origin.chess(), mover), at(line, 0));
    let elsewhere = play.rival.map(|rival| at(rival, 8));
    let mut found = Vec::new();
    // Checks and captures can be followed much further than quiet play.
    let forced = (1..=line.len()).step_by(2).take_while(|ply| is_forcing(line, *ply)).last();
    let reach = forced.map_or(0, |ply| ply + 1).clamp(4, LONGEST_FORCED).min(line.len());
    let reach = reach.min(gift::plies_before(line, reach) + 1);
    for ply in (1..=reach).filter(|ply| !line.recaptures(ply + 1) && line.sum(*ply).abs() <= 1) {
        let (now, later) = (at(line, ply), at(line, ply + LASTS));
        let is_new = |feature: &Feature| {
            now.shows(*feature)
                && (later.has(*feature) || feature.concept == Concept::PawnEnding)
                && !old.has(*feature)
                && !(start.has(*feature) && feature.concept.valence() == Valence::Neutral)
                // One pawn ending is won where another is drawn.
                && (feature.concept == Concept::PawnEnding && capped(play.best.score) > 300
                    || !elsewhere.as_ref().is_some_and(|there| there.has(*feature)))
                && (feature.side == mover.into())
                    == (feature.concept.valence() != Valence::Weakness)
                && (ply <= LONGEST_SKETCH + 1 || feature.concept == Concept::PawnEnding)
                && (0..=ply)
                    .find(|first| at(line, *first).has(*feature))
                    .is_some_and(|first| is_brought_about(feature.concept, line, first))
        };
        let board = line.position(ply).board();
        let rated = now.iter().filter(is_new).filter_map(|feature| {
            let (theme, worth) = worth(feature.concept, play, board, rest)?;
            Some((worth - 8 * ply as i32, theme, ply, feature))
        });
        found.extend(rated);
    }
    found.sort_by_key(|(worth, ..)| Reverse(*worth));
    let Some(&(worth, theme, ply, feature)) = found.first() else { return Ok(None) };
    let repaired = match repair(feature, line.position(ply).board()) {
        Some((from, to)) => {
            let mend = |board: &mut Board| {
                board
                    .remove_piece_at(from)
                    .into_iter()
                    .for_each(|pawn| board.set_piece_at(to, pawn));
            };
            probe::edited(line.position(ply), mend, oracle)?
        }
        None => None,
    };
    let given_back =
        repaired.map(|score| capped(play.best.score) - capped(score.negated_if(ply % 2 == 1)));
    let weight =
        given_back.map_or(worth, |back| (worth + back.clamp(0, 2 * worth.max(0))) / 2).min(rest);
    let claim = Headline::Leads { line: line.prefix(ply).sans(), feature };
    // A trade that does the damage needs no sequel.
    let sequel = if line.recaptures(ply) { 0 } else { steps.worth_showing(line).min(3) };
    let shown = settled(line, ply.max(sequel)).min(LONGEST_RUN + 1);
    Ok(Some(Idea::new(theme, weight, line, shown).claiming(claim)))
}

/// Whether the mover makes a feature come at a ply. What the defender does to itself by choice is
/// one line among many.
fn is_brought_about(concept: Concept, line: &Line, ply: usize) -> bool {
    use Concept::*;
    let is_of_the_king = matches!(concept, BareKing | KingDrawnOut | CannotCastle);
    let is_by_force = match ply {
        0 => !is_of_the_king,
        _ if ply % 2 == 1 => !is_of_the_king || line.played(ply).is_some_and(Move::is_capture),
        _ => line.recaptures(ply) || line.position(ply - 1).is_check(),
    };
    let board = line.position(ply).board();
    is_by_force
        && (!is_of_the_king || point::can_attack(board, line.mover()) && board.queens().any())
}

/// What a feature is usually worth, in centipawns.
fn worth(concept: Concept, play: &BestPlay, board: &Board, rest: i32) -> Option<(IdeaKind, i32)> {
    use Concept::*;
    let mover = play.best.line.mover();
    let (score, lead) = (capped(play.best.score), material::lead(board, mover));
    // Trades help the side that is ahead, or the side that was under attack.
    let simplifies = lead > 0 && score >= 150 || lead <= 0 && score.abs() < 100;
    Some(match concept {
        PawnEnding => (IdeaKind::Trade, 60 + rest * 2 / 3),
        TwoPiecesForARook => (IdeaKind::Trade, 260),
        OppositeBishops if lead < 0 => (IdeaKind::Trade, rest * 2 / 3),
        QueensOff if simplifies && lead > 0 => (IdeaKind::Trade, 60 + rest / 4),
        QueensOff if simplifies => (IdeaKind::Trade, 50),
        RookEnding | MinorPieceEnding if simplifies => (IdeaKind::Trade, 50 + rest / 5),
        BishopPair => (IdeaKind::Trade, 95),
        BareKing | KingDrawnOut => (IdeaKind::Attack, 170),
        CannotCastle => (IdeaKind::Attack, 110),

        DoubledPawns { .. } => (IdeaKind::Structure, 90),
        IsolatedPawn { .. } => (IdeaKind::Structure, 40),
        PawnCentre => (IdeaKind::Activity, 75),
        Outpost(Placed { piece: Piece::Knight, .. }) | SeventhRank => (IdeaKind::Activity, 85),
        Development => (IdeaKind::Activity, 75),
        _ => return None,
    })
}

/// Where a doubled pawn would stand if it had not captured.
fn repair(feature: Feature, board: &Board) -> Option<(Square, Square)> {
    let Concept::DoubledPawns { file } = feature.concept else { return None };
    let (side, file) = (Color::from(feature.side), File::from(file));
    let on = |file| board.by_piece(side.pawn()) & Bitboard::from_file(file);
    let front = *point::in_order(on(file), side).last()?;
    let beside =
        [-1, 1].into_iter().filter_map(|step| file.offset(step)).find(|f| on(*f).is_empty())?;
    let home = Square::from_coords(beside, front.rank().offset(side.fold_wb(-1, 1))?);
    board.role_at(home).is_none().then_some((front, home))
}

/// Most of what two sets of lines differ in is a side effect.
fn is_a_reason(concept: Concept) -> bool {
    use Concept::*;
    matches!(
        concept,
        PassedPawn { .. }
            | FarPassedPawn { .. }
            | ConnectedPassedPawns { .. }
            | PawnEnding
            | OppositeBishops
            | BareKing
            | KingAttack { .. }
            | BishopPair
            | DoubledPawns { .. }
            | SeventhRank
    )
}

/// When nothing concrete carries the drop, what most good lines have in common may.
pub fn add_contrast(ideas: &mut Ideas, case: &Case, oracle: &Oracle) -> Asked<()> {
    let heaviest =
        [&ideas.allowed, &ideas.missed].map(|ideas| ideas.first().map_or(0, |idea| idea.weight));
    let is_carried = [&ideas.allowed, &ideas.missed]
        .iter()
        .filter_map(|ideas| ideas.first())
        .any(|idea| idea.is_pinned || case.share(idea) >= ENOUGH_PERCENT || idea.weight >= 85);
    let Some(choice) = case.choice.filter(|_| oracle.rules().explain && !is_carried) else {
        return Ok(());
    };
    let played = Contender {
        first: choice.played.prefix(1),
        score: -case.replies.score(),
        replies: Some(case.replies.iter().collect()),
    };
    let better = Contender {
        first: choice.better.line.prefix(1),
        score: choice.better.score,
        replies: None,
    };
    let comparison = compare(&played, &better, choice.lead_in.debt, oracle)?;
    let serious = comparison.found.iter().find(|(_, feature)| is_a_reason(feature.concept));
    let Some(contrast) = serious.and_then(|found| comparison.claim(*found)) else { return Ok(()) };
    let side =
        if contrast.after == Course::Played { &mut ideas.allowed } else { &mut ideas.missed };
    let Some(plain) = side.last() else { return Ok(()) };
    let weight = heaviest[0].max(heaviest[1]) + 1;
    let idea = Idea::new(IdeaKind::Activity, weight, &plain.line, plain.shown);
    side.insert(0, idea.claiming(Headline::Contrast(contrast.into())));
    Ok(())
}
