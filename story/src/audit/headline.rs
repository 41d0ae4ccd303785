//! The claims about a whole line or a position.

use plytale_chess::{
    Piece, Placed, Score,
    concepts::{Concept, Feature},
};
use shakmaty::{Chess, Color, File, Position as _, Role};

use super::{
    Checked, Past,
    board::{self, Replay, attackers, can_mate, mates_with, men, worth},
    cause, concept, contrast, defence, draw, point, tactic,
};
use crate::{
    claim::{Chance, Claim, Fact, Feat, Headline, Purpose, Scope, Spoils, TableResult, Tempo},
    format::{Rung, Scene},
};

/// An engine may score a sure draw a little off zero.
const NEARLY_DRAWN_CP: i32 = 30;
/// A mate up to this long is checked against every defence.
const LONGEST_SOLVED: u16 = 3;

pub fn holds(claim: &Headline, scene: &Scene, replay: &Replay, past: &Past) -> Checked<bool> {
    let start = &replay.positions[0];
    let sum = replay.sum(replay.len());
    Ok(match claim {
        // Whether a move is bad is the engine's word, and no board shows it.
        Headline::Verdict { .. } | Headline::Blunder | Headline::Better => true,
        Headline::Instead { .. } | Headline::Threatened { threat: None } => true,
        Headline::Graded { .. } | Headline::Best => replay.len() > 0,
        Headline::Praised { feat } => match feat {
            Feat::Sacrifice => {
                scene.claims.contains(&Claim::Step { ply: 1, purpose: Purpose::Sacrifice })
            }
            Feat::Tactic => !scene.themes.is_empty(),
            Feat::Punishment => !past.game.is_empty(),
            Feat::OnlyMove => start.legal_moves().len() > 1,
        },
        Headline::Threatened { threat: Some(threat) } => tactic::is_a_threat(threat, start),
        Headline::Key { second, score } => {
            Replay::new(&scene.fen, [second])?.moves.first() != replay.moves.first()
                && *score < scene.score
        }
        Headline::Mate { moves, line } => {
            let mating = Replay::new(&scene.fen, line)?;
            mating.moves.starts_with(&replay.moves) && is_mate(&mating, *moves)
        }
        Headline::Sum { net, spoils, scope } => {
            let fits_scope = match scope {
                Scope::Every => scene.proved && *net == sum,
                Scope::AtLeast | Scope::MainLine => scene.proved && *net < sum,
                Scope::Possible => !scene.proved && *net == sum,
            };
            *net == scene.net && fits_scope && accounts_for(spoils, replay)
        }
        Headline::Exchange { fen: Some(fen), moves, took, balance } => {
            let run = Replay::new(fen, moves)?;
            let own_sum = run.sum(run.len()) * if run.mover() == start.turn() { 1 } else { -1 };
            run.end().board() == start.board()
                && run.moves.last().and_then(|last| last.capture()) == took.map(Role::from)
                && *balance == scene.net + own_sum.min(0)
                && *balance >= 1
        }
        Headline::Exchange { fen: None, took, balance, .. } => {
            (1..=scene.net - took.map_or(0, |piece| worth(piece.into()))).contains(balance)
        }
        Headline::UnknownCapture { .. } => past.last_capture.is_some(),
        Headline::Fact(fact) => {
            let already = *fact == Fact::BareKing { already: true };
            replay.len() == 1
                && is_fact(fact, replay.end(), replay.mover())
                && (!already || is_fact(fact, start, replay.mover()))
        }
        Headline::Draw { by } => replay.len() == 0 && draw::by_rule(*by, replay, past),
        Headline::DrawnLine { line, by } => {
            let drawn = Replay::new(&scene.fen, line)?;
            scene.score.centipawns().abs() <= NEARLY_DRAWN_CP
                && drawn.moves == replay.moves
                && draw::by_rule(*by, &drawn, past)
        }
        Headline::Fortress { line, by } => {
            let held = Replay::new(&scene.fen, line)?;
            scene.score == Score::DRAW
                && draw::is_fortress(*by, held.end().board(), !replay.mover())
        }
        // The tables are the only witness, and the score must agree with them.
        Headline::Exact { result, .. } => match result {
            TableResult::Win => scene.score > Score::DRAW,
            TableResult::Draw => scene.score == Score::DRAW,
            TableResult::Loss => scene.score < Score::DRAW,
        },
        Headline::Least { line, spoils } => {
            let least = Replay::new(&scene.fen, line)?;
            least.moves.first() == replay.moves.first()
                && least.sum(least.len()) == scene.net
                && accounts_for(spoils, &least)
        }
        Headline::Overall { fen, line, spoils } => {
            let whole = Replay::new(fen, line)?;
            let own = if whole.mover() == replay.mover() {
                spoils.clone()
            } else {
                spoils.clone().reversed()
            };
            let is_the_balance = |claim: &Claim| matches!(claim, Claim::Headline(Headline::Exchange { balance, .. }) if *balance == whole.sum(whole.len()).abs());
            whole.positions.iter().any(|chess| chess.board() == start.board())
                && (scene.rung != Rung::Material || scene.claims.iter().any(is_the_balance))
                && accounts_for(&own, &whole)
        }
        Headline::Meets { san, by } => defence::holds(by, san, replay, past)?,
        Headline::StillLoses { line, spoils } => {
            let lost = Replay::new(&scene.fen, line)?;
            lost.moves.first() == replay.moves.first()
                && lost.sum(lost.len()) < 0
                && accounts_for(&spoils.clone().reversed(), &lost)
        }
        Headline::KingAttack { line, in_centre } => {
            let attack = Replay::new(&scene.fen, line)?;
            let king = start.board().king_of(!replay.mover());
            (!in_centre || king.is_some_and(|king| matches!(king.file(), File::D | File::E)))
                && attack.moves == replay.moves
                && attack.positions.iter().skip(1).step_by(2).any(is_king_in_danger)
        }
        Headline::Leads { line, feature } => {
            let led = Replay::new(&scene.fen, line)?;
            led.moves.iter().zip(&replay.moves).all(|(one, other)| one == other)
                && concept::holds(*feature, led.end())
        }
        Headline::Regains => past
            .game
            .played(past.game.len())
            .is_none_or(|last| last.is_capture() || last.is_promotion()),
        Headline::FirstStep => replay.len() > 0,
        Headline::PassesUp { san, point } => match past.game.len().checked_sub(1) {
            Some(ply) => {
                let other = Replay::new(&board::fen(past.game.position(ply).chess()), [san])?;
                other.end().board() != start.board()
                    && point.as_ref().is_none_or(|claim| point::holds(claim, 1, &other))
            }
            None => false,
        },
        Headline::Checkmate => start.is_checkmate(),
        Headline::Missed { fen, line, chance, tactic: used } => {
            let missed = Replay::new(fen, line)?;
            let is_there = |(ply, motif)| {
                (1..=missed.len()).contains(&ply) && tactic::motif(motif, ply, &missed, past)
            };
            is_chance(chance, &missed) && used.is_none_or(is_there)
        }
        Headline::Cause(cause) => cause::holds(cause, replay, past)?,
        Headline::Contrast(claim) => contrast::is_backed(claim, replay, past)?,
        Headline::LongGain { line, spoils } => {
            let long = Replay::new(&scene.fen, line)?;
            long.moves.starts_with(&replay.moves)
                && long.sum(long.len()) >= 1
                && accounts_for(spoils, &long)
        }
        Headline::Perpetual { line } => {
            scene.score.centipawns().abs() <= NEARLY_DRAWN_CP
                && is_chance(&Chance::Perpetual, &Replay::new(&scene.fen, line)?)
        }
        Headline::Tempo { by } => scene.claims.iter().any(|claim| match claim {
            Claim::Step { ply: 1, purpose: Purpose::Fork { .. } } => *by == Tempo::Fork,
            Claim::Step { ply: 1, purpose: Purpose::Threatens(threat) } => {
                *by != Tempo::Fork
                    && (*by == Tempo::Mate) == matches!(threat.chance, Chance::Mate { .. })
            }
            _ => false,
        }),
        Headline::MissedThreat { fen, san, threat } => {
            tactic::is_a_threat(threat, Replay::new(fen, [san])?.end())
        }
        Headline::Safe { line } => {
            let safe = Replay::new(&scene.fen, line)?;
            let settled = (1..safe.len().saturating_sub(1)).filter(|&ply| safe.rests(ply));
            safe.moves.starts_with(&replay.moves)
                && settled.map(|ply| safe.sum(ply)).all(|sum| sum >= 0)
        }
        Headline::AvoidsMate { score } => {
            !matches!(score, Score::Mated(_)) && !can_mate(replay.end(), 2)
        }
        Headline::Score { score, was } => {
            *score == scene.score && was.is_none_or(|was| was < *score)
        }
    })
}

pub fn is_chance(chance: &Chance, line: &Replay) -> bool {
    match chance {
        Chance::Mate { moves } => is_mate(line, *moves),
        Chance::Material { spoils } => line.sum(line.len()) >= 1 && accounts_for(spoils, line),
        Chance::Perpetual => {
            let repeats =
                line.positions.iter().filter(|position| *position == line.end()).count() > 1;
            (repeats || line.len() >= 7)
                && line.len() >= 3
                && line.positions.iter().skip(3).step_by(2).all(Chess::is_check)
        }
        Chance::Recapture(piece) => (line.moves.first())
            .is_some_and(|m| m.to() == piece.square && m.capture() == Some(piece.piece.into())),
    }
}

/// The side to move is in check, or an enemy bears on a square next to its king, stands within two of it,
/// or is a pawn on its way there.
fn is_king_in_danger(chess: &Chess) -> bool {
    let (board, enemy) = (chess.board(), !chess.turn());
    board.king_of(chess.turn()).is_some_and(|king| {
        let storms = |pawn: shakmaty::Square| {
            pawn.file().distance(king.file()) <= 2 && pawn.distance(king) <= 4
        };
        let mut around = shakmaty::attacks::king_attacks(king).with(king).into_iter();
        around.any(|square| attackers(board, square, enemy).any())
            || board.by_color(enemy).into_iter().any(|man| man.distance(king) <= 2)
            || board.by_piece(enemy.pawn()).into_iter().any(storms)
    })
}

fn is_mate(line: &Replay, moves: u16) -> bool {
    line.end().is_checkmate()
        && line.len() % 2 == 1
        && line.len() < 2 * usize::from(moves)
        && (moves > LONGEST_SOLVED || mates_with(&line.positions[0], line.moves[0], moves))
}

/// For each kind of piece, the named ones make up the change in the mover's lead.
pub fn accounts_for(spoils: &Spoils, line: &Replay) -> bool {
    let count =
        |pieces: &[Piece], role| pieces.iter().filter(|p| Role::from(**p) == role).count() as i32;
    let lead = |chess: &Chess, role| {
        men(chess.board(), line.mover(), role) - men(chess.board(), !line.mover(), role)
    };
    let pawns_promoted = spoils.promoted.len() as i32 - spoils.conceded.len() as i32;
    Role::ALL.into_iter().all(|role| {
        let named = count(&spoils.won, role) + count(&spoils.promoted, role)
            - count(&spoils.given, role)
            - count(&spoils.conceded, role)
            - if role == Role::Pawn { pawns_promoted } else { 0 };
        named == lead(line.end(), role) - lead(&line.positions[0], role)
    })
}

fn is_fact(fact: &Fact, chess: &Chess, mover: Color) -> bool {
    let (board, other) = (chess.board(), !mover);
    let stands = |placed: &Placed, color: Color| {
        board.piece_at(placed.square) == Some(Role::from(placed.piece).of(color))
    };
    let pawns = |color: Color| board.by_piece(color.pawn()).into_iter();
    let height = |color: Color, square: shakmaty::Square| color.relative_rank(square.rank()) as i32;
    match fact {
        Fact::Loose(piece) => {
            stands(piece, other)
                && attackers(board, piece.square, mover).any()
                && attackers(board, piece.square, other).is_empty()
        }
        Fact::Trapped(piece) => tactic::is_trapped(chess, *piece),
        Fact::BareKing { .. } => {
            concept::holds(Feature { side: other.into(), concept: Concept::BareKing }, chess)
        }
        Fact::PassedPawn(pawn) => {
            let mut near =
                pawns(other).filter(|theirs| theirs.file().distance(pawn.square.file()) <= 1);
            stands(pawn, mover)
                && pawn.piece == Piece::Pawn
                && height(mover, pawn.square) >= 5
                && near.all(|theirs| height(mover, theirs) <= height(mover, pawn.square))
        }
    }
}
