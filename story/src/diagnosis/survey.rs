//! One game's tactics: those that a side had, and those that it gave away.

use plytale_chess::{
    Line, Score, Side,
    motifs::{self, Theme},
};
use shakmaty::{Position as _, uci::UciMove};

use super::{Outcome, Sighting, Survey, course};
use crate::{
    Game,
    lines::{LeadIn, Reading, extend},
    search::{Asked, Oracle, Ranking, Search, all},
};

/// A move that costs this much has missed or allowed what there was.
const DROP_CP: i32 = 100;
/// Mate counts as this much, and so does any more: nothing is lost in a game that is decided.
const DECIDED_CP: i32 = 1000;
const BEHIND_CP: i32 = 150;
/// A longer mate is not a tactic to be seen at a glance.
const LONGEST_MATE_PLIES: usize = 5;
const REFUTATION_PLIES: usize = 5;

/// The user's side, or else both.
pub fn of(whole: &Game, user: Option<Side>, oracle: &Oracle) -> Asked<Vec<Survey>> {
    let game = &whole.moves;
    let rank = |ply| match ply == game.len() {
        true => oracle.rank(game.end(), Search::Scan),
        false => oracle.play_on(game.position(ply), Search::Scan),
    };
    let rankings = all((0..=game.len()).map(rank))?;
    let sides =
        [Side::White, Side::Black].into_iter().filter(|s| user.is_none_or(|user| user == *s));
    all(sides.map(|side| {
        // Both ask before either gives up, so that their searches go out together.
        let course = course::of(whole, side, oracle);
        let tactics = of_side(game, side, &rankings, oracle)?;
        Ok(Survey { course: Some(course?), ..tactics })
    }))
}

fn of_side(game: &Line, side: Side, rankings: &[Ranking], oracle: &Oracle) -> Asked<Survey> {
    let is_to_move = |ply: usize| Side::from(game.position(ply).turn()) == side;
    let score = |ply: usize| {
        rankings[ply]
            .score()
            .negated_if(!is_to_move(ply))
            .centipawns()
            .clamp(-DECIDED_CP, DECIDED_CP)
    };
    let own = || (1..=game.len()).filter(|ply| is_to_move(ply - 1));
    let sightings = own().flat_map(|ply| {
        let costs = score(ply - 1) - score(ply) >= DROP_CP;
        let chance = match rankings[ply - 1].best.first() == game.played(ply)
            || game.position(ply).chess().is_checkmate()
        {
            true => Outcome::Spotted,
            false if costs => Outcome::Missed,
            false => Outcome::Excluded,
        };
        let both = [
            Some((chance, ply - 1)),
            (chance == Outcome::Missed).then_some((Outcome::Allowed, ply)),
        ];
        both.into_iter().flatten().map(move |(outcome, from)| {
            let before = game.position(ply - 1);
            Ok(tactic(&rankings[from], &LeadIn::up_to(game, from), oracle)?.map(
                |(themes, line)| Sighting {
                    outcome,
                    themes,
                    played: game.played(ply).map(|played| before.san(played)).unwrap_or_default(),
                    ply: before.ply(),
                    fen: line.start().fen(),
                    line: line.sans(),
                    last_move: squares_of(game, from),
                    refutation: match outcome {
                        Outcome::Missed => rankings[ply]
                            .best
                            .line
                            .sans()
                            .into_iter()
                            .take(REFUTATION_PLIES)
                            .collect(),
                        _ => Vec::new(),
                    },
                },
            ))
        })
    });
    let behind = (1..=game.len()).find(|ply| score(*ply) <= -BEHIND_CP);
    Ok(Survey {
        side,
        moves: own().count() as u32,
        first_behind: behind.map(|ply| game.position(ply - 1).ply().div_ceil(2)),
        sightings: all(sightings)?.into_iter().flatten().collect(),
        course: None,
    })
}

/// Where a ply's piece starts and ends. A king that castles ends on its own square, not the rook's.
fn squares_of(game: &Line, ply: usize) -> Vec<String> {
    match game.played(ply).map(UciMove::from_standard) {
        Some(UciMove::Normal { from, to, .. }) => vec![from.to_string(), to.to_string()],
        _ => Vec::new(),
    }
}

/// The best move's own motifs, if its line mates or wins material. A later move's count when its
/// position comes.
fn tactic(
    ranking: &Ranking,
    lead_in: &LeadIn,
    oracle: &Oracle,
) -> Asked<Option<(Vec<Theme>, Line)>> {
    let themes_of = |line: &Line| -> Vec<Theme> {
        let found = motifs::find(line, lead_in.last_capture()).into_iter();
        let own = found.filter(|(ply, _)| *ply == 1);
        let mut themes: Vec<Theme> = own.map(|(_, motif)| motif.theme()).collect();
        // A check or a pawn that is thrown in first does not hide a piece that is there to be taken.
        if themes.is_empty() && takes_a_free_piece(line, lead_in) {
            themes.push(Theme::HangingPiece);
        }
        themes.dedup();
        themes
    };
    let line = &ranking.best.line;
    if line.mates()
        && line.len() <= LONGEST_MATE_PLIES
        && matches!(ranking.score(), Score::Mates(_))
    {
        return Ok(Some(([vec![Theme::Mate], themes_of(line)].concat(), line.clone())));
    }
    // Most positions end here, so that only a few lines are searched on.
    if themes_of(line).is_empty() || matches!(ranking.score(), Score::Mated(_)) {
        return Ok(None);
    }
    let line = extend(line.clone(), 0, oracle)?;
    let told = Reading::of(&line, lead_in.debt).map(|reading| line.prefix(reading.payoff));
    Ok(told.map(|line| (themes_of(&line), line)).filter(|(themes, _)| !themes.is_empty()))
}

/// Whether the line's third ply could have taken a hanging piece at once.
fn takes_a_free_piece(line: &Line, lead_in: &LeadIn) -> bool {
    let mut at_once = Line::new(line.start().clone());
    line.played(3)
        .filter(|later| line.start().chess().is_legal(*later))
        .into_iter()
        .for_each(|later| at_once.push(later));
    motifs::themes(&at_once, lead_in.last_capture()).contains(&Theme::HangingPiece)
}
