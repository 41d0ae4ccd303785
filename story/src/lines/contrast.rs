//! What sets the play after a mistake apart from the play after the best move.
//!
//! Good continuations of both are sampled, and a feature of the board is told only if it is there
//! in three quarters of one side's samples and in at most a quarter of the other's.

use std::{cmp::Reverse, mem::discriminant};

use plytale_chess::{
    Band, Line, Placed, Position, Score,
    concepts::{Concept, Feature, Features, Valence, Weight},
    label, material,
};

use shakmaty::Position as _;

use crate::{
    claim::{Contrast, Course},
    lines::first_rest,
    search::{Asked, Candidate, Oracle, Search, all},
};

const SAMPLES: usize = 8;
/// The plies after the first move at which the samples may part.
const BRANCHING: usize = 6;
/// A sample is read at the first rest from this ply on.
const READ_AT: usize = 8;
/// A move further behind the best than this is not good play.
const MARGIN_CP: i32 = 70;
/// A longer example is more than a reader can follow without a board.
const LONGEST_EXAMPLE: usize = 6;

/// One of the two moves, and the engine's best lines after it.
pub struct Contender<'a> {
    /// The move alone.
    pub first: Line,
    /// The mover's, after it.
    pub score: Score,
    /// The replies, best first, if they have been searched.
    pub replies: Option<Vec<&'a Candidate>>,
}

pub struct Contrasts {
    samples: [Vec<Line>; 2],
    /// What separates them, the best explanation first.
    pub found: Vec<(Course, Feature)>,
    debt: i32,
}

/// `debt` is what the mover had to win back before either move.
pub fn compare(
    played: &Contender,
    better: &Contender,
    debt: i32,
    oracle: &Oracle,
) -> Asked<Contrasts> {
    let (one, other) = (sample(played, oracle), sample(better, oracle));
    let samples = [one?, other?];
    let (start, mover) = (played.first.start(), played.first.mover());
    // A feature that has only just appeared at the end of a line may go again as quickly.
    let read = |lines: &Vec<Line>| -> Vec<[Features; 2]> {
        let at = |line: &Line, back| {
            Features::of(line.position(line.len().saturating_sub(back).max(1)).chess(), mover)
        };
        lines.iter().map(|line| [at(line, 0), at(line, 2)]).collect()
    };
    let ([worse_ends, better_ends], before) =
        (samples.each_ref().map(read), Features::of(start.chess(), mover));
    let drop = better.score.centipawns().min(1000) - played.score.centipawns().max(-1000);
    let mut comparison = Contrasts { samples, found: Vec::new(), debt };
    let mut ranked = Vec::new();
    for (course, own, others) in
        [(Course::Played, &worse_ends, &better_ends), (Course::Better, &better_ends, &worse_ends)]
    {
        let gainer = if course == Course::Better { mover } else { !mover };
        for feature in own.iter().flat_map(|[end, _]| end.iter()) {
            let concept = feature.concept;
            let points_the_right_way = match concept.valence() {
                Valence::Asset => feature.side == gainer.into(),
                Valence::Weakness => feature.side != gainer.into(),
                Valence::Neutral => course == Course::Played && ends_badly(concept, played, better),
            };
            let gain = comparison.gain(feature, start.board());
            let lasts = |[end, earlier]: &&[Features; 2]| {
                end.shows(feature) && (is_material(concept) || earlier.has(feature))
            };
            let shown = own.iter().filter(lasts).count();
            let also = others.iter().filter(|[end, _]| end.has(feature)).count();
            if points_the_right_way
                && gain
                    .map_or_else(|| is_at_stake(feature, course, start, &before), |gain| gain >= 1)
                && 4 * shown >= 3 * own.len()
                && 4 * also <= others.len()
                && drop <= most_explained(concept.weight())
            {
                let fit = (100 * shown / own.len()).min(100 - 100 * also / others.len());
                ranked.push(((merit(concept, course, fit), gain), course, feature));
            }
        }
    }
    ranked.sort_by_key(|(merit, ..)| Reverse(*merit));
    comparison.found = ranked.into_iter().map(|(_, course, feature)| (course, feature)).collect();
    Ok(comparison)
}

fn is_material(concept: Concept) -> bool {
    use Concept::*;
    matches!(concept, Material { .. } | TwoPiecesForARook | RookForAPiece | ExtraPiece | OnlyQueen)
}

/// Most things that are there already last in one set of lines and not in the other by chance.
fn is_at_stake(feature: Feature, course: Course, start: &Position, before: &Features) -> bool {
    use Concept::*;
    let had = before.has(feature);
    let could_castle = start.chess().castles().has_color(feature.side.into());
    match feature.concept {
        CannotCastle => could_castle,
        TradedDown { .. } => {
            !had && course == Course::Played
                && material::lead(start.board(), feature.side.into()) < 0
        }
        KingInCentre => !had || (could_castle && course == Course::Played),
        FarPassedPawn { .. } | ConnectedPassedPawns { .. } | ExtraPiece => true,
        BishopPair | ShelteredKing | PassedPawn { .. } => !had || course == Course::Better,
        // Where a piece might have stood after another move is too slight a reason.
        LongDiagonal(_) | Invader(_) | Passive(_) | CentralKnight(_) | KnightOnTheRim(_)
        | BoxedRook(_)
            if course == Course::Better =>
        {
            false
        }
        Invader(piece) => Placed::on(start.board(), piece.square) != Some(piece),
        LongDiagonal(_) | Outpost(_) => !before.iter().any(|old| {
            old.side == feature.side && discriminant(&old.concept) == discriminant(&feature.concept)
        }),
        _ => !had,
    }
}

/// The drop in centipawns beyond which a concept is at most a side effect.
fn most_explained(weight: Weight) -> i32 {
    match weight {
        Weight::Slight => 280,
        Weight::Serious => 550,
        Weight::Decisive => i32::MAX,
    }
}

/// What a move allows is easier to see than what another would have brought.
fn merit(concept: Concept, course: Course, fit: usize) -> usize {
    let weight = match (concept, concept.weight()) {
        (Concept::Material { .. }, _) => 70,
        _ if is_material(concept) => 65,
        (_, Weight::Decisive) => 40,
        (_, Weight::Serious) => 20,
        (_, Weight::Slight) => 0,
    };
    fit + weight + if course == Course::Played { 10 } else { 0 }
}

/// A trade explains a mistake when the ending is lost, or when it lets an advantage go.
fn ends_badly(concept: Concept, played: &Contender, better: &Contender) -> bool {
    let (now, was) = (Band::from(played.score), Band::from(better.score));
    let is_behind = material::lead(played.first.start().board(), played.first.mover()) < 0;
    let lets_go = was >= Band::ClearlyBetter && now < was;
    match concept {
        Concept::PawnEnding => true,
        Concept::OppositeBishops => lets_go,
        Concept::QueensOff => lets_go || (is_behind && now <= Band::ClearlyWorse),
        _ => lets_go || now <= Band::ClearlyWorse,
    }
}

fn sample(contender: &Contender, oracle: &Oracle) -> Asked<Vec<Line>> {
    let mut lines = vec![contender.first.clone()];
    for ply in 1..=BRANCHING {
        let ways = |line: &Line| {
            let so_far = line.prefix(ply);
            if so_far.len() < ply {
                return Ok(vec![so_far]);
            }
            let searched;
            let choices = match contender.replies.as_ref().filter(|_| ply == 1) {
                Some(known) => known.clone(),
                None => {
                    searched = oracle.rank(so_far.end(), Search::Sample)?;
                    searched.iter().collect()
                }
            };
            let best = choices.first().map_or(Score::DRAW, |best| best.score);
            let is_good = |choice: &&&Candidate| {
                best.centipawns() - choice.score.centipawns() <= MARGIN_CP
                    && label(best, choice.score).is_none()
            };
            Ok(choices
                .iter()
                .filter(is_good)
                .take(2)
                .map(|choice| so_far.then(&choice.line))
                .collect())
        };
        let mut spare = SAMPLES - lines.len();
        let kept = |mut ways: Vec<Line>| {
            ways.truncate(1 + spare.min(1));
            spare -= ways.len().saturating_sub(1);
            ways
        };
        lines = all(lines.iter().map(ways))?.into_iter().flat_map(kept).collect();
        if lines.len() == SAMPLES {
            break;
        }
    }
    all(lines.into_iter().map(|line| at_rest(line, oracle)))
}

fn at_rest(mut line: Line, oracle: &Oracle) -> Asked<Line> {
    for _ in 0..2 {
        if first_rest(&line, READ_AT).is_none() {
            line = line.then(&oracle.rank(line.end(), Search::Sample)?.best.line);
        }
    }
    Ok(line.prefix(first_rest(&line, READ_AT).unwrap_or(line.len())))
}

impl Contrasts {
    /// What a lead in material adds to the one before the move. Taking back is no gain.
    fn gain(&self, feature: Feature, before: &shakmaty::Board) -> Option<i32> {
        let Concept::Material { lead } = feature.concept else { return None };
        let is_mover =
            self.samples[0].first().is_some_and(|line| feature.side == line.mover().into());
        Some(
            lead - material::lead(before, feature.side.into())
                - if is_mover { self.debt } else { 0 },
        )
    }

    pub fn claim(&self, (after, feature): (Course, Feature)) -> Option<Contrast> {
        let own = &self.samples[usize::from(after == Course::Better)];
        let has =
            |line: &Line, ply| Features::of(line.position(ply).chess(), line.mover()).has(feature);
        // The ply from which a sample has it for good.
        let since = |line: &Line| (1..=line.len()).rev().take_while(|ply| has(line, *ply)).last();
        let (plies, example) =
            own.iter().filter_map(|line| Some((since(line)?, line))).min_by_key(|found| found.0)?;
        let gain = self.gain(feature, example.start().board());
        let is_short = !is_material(feature.concept) && (2..=LONGEST_EXAMPLE).contains(&plies);
        let [played, better] = self
            .samples
            .each_ref()
            .map(|lines| lines.iter().map(|line| line.sans().join(" ")).collect());
        Some(Contrast {
            fen: example.start().fen(),
            feature,
            after,
            had: has(example, 0),
            at_once: has(example, 1),
            gain,
            example: if is_short { example.prefix(plies).sans() } else { Vec::new() },
            played,
            better,
        })
    }
}
