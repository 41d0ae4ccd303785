//! One story of a story set: a game, named moments or both.

use plytale_chess::{Castling, Piece, Position, Side, spelled};
use plytale_story::{Named, format::GameRecord, recheck::Outside, tags::Tags};
use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;
use shakmaty::{
    CastlingSide, Role, Square,
    san::{San, SanPlus, Suffix},
};

use crate::{
    game::{self, Moves},
    limits,
    read::{Content, Read},
    text::quoted,
};

#[derive(Deserialize)]
pub struct StoryEntry {
    user: Option<Side>,
    game: Option<GameRecord>,
    moments: Option<Vec<MomentEntry>>,
}

#[derive(Deserialize)]
struct MomentEntry {
    fen: Option<String>,
    fen_after: Option<String>,
    #[serde(rename = "move")]
    played: String,
    captured: Option<Piece>,
    named: Option<bool>,
    consequence: Option<IgnoredAny>,
    /// Any value is taken, as only a re-check gives these two a meaning.
    line: Option<Value>,
    #[serde(alias = "sum")]
    net: Option<Value>,
}

pub fn read(line: u64, mut story: StoryEntry) -> Read {
    let tags = story.game.as_mut().map(|game| std::mem::take(&mut game.tags)).unwrap_or_default();
    let mut notes = Vec::new();
    Read { line, id: None, content: content(story, &tags, &mut notes), tags, notes }
}

fn content(story: StoryEntry, tags: &Tags, notes: &mut Vec<String>) -> Result<Content, String> {
    if story.game.is_none() && story.moments.is_none() {
        return Err("the story has neither `moments` nor `game`".to_owned());
    }
    let moves = story.game.map(|game| {
        Moves::start(game.fen.as_deref(), tags, notes)?
            .play_all(game.moves.iter().map(String::as_str))
    });
    let (moves, moments) = (moves.transpose()?, story.moments.unwrap_or_default());
    if moments.len() > limits::MOMENTS {
        return Err(format!("the story has more than {} moments", limits::MOMENTS));
    }
    let (mut named, mut outside) = (Vec::new(), Vec::new());
    for (mut entry, number) in moments.into_iter().zip(1..) {
        // A game is judged afresh, so the moments that an earlier run found in it are dropped.
        if moves.is_none() || entry.named.unwrap_or(entry.consequence.is_none()) {
            let (line, net) = (entry.line.take(), entry.net.take());
            let moment =
                read_moment(entry, notes).map_err(|reason| format!("moment {number}: {reason}"))?;
            outside.extend(line.and_then(|line| brought(&moment, &line, net)));
            named.push(moment);
        }
    }
    Ok(Content { user: story.user, moves, named, outside, told: None })
}

/// A line as a list or as text, with or without move numbers, and a sum such as `3` or `"+3"`.
fn brought(moment: &Named, line: &Value, net: Option<Value>) -> Option<Outside> {
    let text = match line {
        Value::Array(moves) => {
            moves.iter().map(Value::as_str).collect::<Option<Vec<_>>>()?.join(" ")
        }
        other => other.as_str()?.to_owned(),
    };
    let names = text
        .split([' ', ',', '.', '…'])
        .filter(|word| !word.bytes().all(|byte| byte.is_ascii_digit()));
    let net = net.and_then(|net| net.as_str().map_or(net.to_string(), str::to_owned).parse().ok());
    let ((after, played), line) =
        (moment.result(), names.take(limits::PLIES).map(str::to_owned).collect());
    Some(Outside { ply: after.ply().saturating_sub(1), fen_after: after.fen(), played, line, net })
}

fn read_moment(entry: MomentEntry, notes: &mut Vec<String>) -> Result<Named, String> {
    let mut position = |fen: Option<String>| {
        fen.map(|fen| game::position(&fen, Castling::Detect, notes)).transpose()
    };
    match (position(entry.fen)?, position(entry.fen_after)?) {
        (Some(before), after) => {
            let name = &entry.played;
            let played = before
                .read_move(name)
                .map_err(|error| game::refusal(before.chess(), name, error))?;
            if after.is_some_and(|after| after.board() != before.after(played).board()) {
                return Err(format!("{} does not lead from `fen` to `fen_after`", quoted(name)));
            }
            Ok(Named::Played { before, played })
        }
        (None, Some(_)) if entry.captured == Some(Piece::King) => {
            Err("a king cannot be captured".to_owned())
        }
        (None, Some(after)) => {
            let san =
                last_move(&after, &entry.played, entry.captured.is_some()).ok_or_else(|| {
                    format!("{} cannot be the move that led to `fen_after`", quoted(&entry.played))
                })?;
            Ok(Named::Reached { after, san, captured: entry.captured })
        }
        (None, None) => Err("it has neither `fen` nor `fen_after`".to_owned()),
    }
}

/// A move's name, checked as far as the position after it allows.
fn last_move(after: &Position, name: &str, captured: bool) -> Option<SanPlus> {
    let (board, side) = (after.board(), !after.turn());
    let stands = |role: Role, square: Square| board.piece_at(square) == Some(role.of(side));
    let mut san = match spelled(name)? {
        // Both squares, as in UCI: the board says which piece it was.
        San::Normal {
            file: Some(from),
            rank: Some(_),
            role: Role::Pawn,
            capture,
            to,
            promotion,
        } => {
            let role = promotion.map_or(board.role_at(to), |_| Some(Role::Pawn))?;
            let file = (role == Role::Pawn && from != to.file()).then_some(from);
            match role {
                Role::King if from.distance(to.file()) > 1 => {
                    San::Castle(CastlingSide::from_king_side(from < to.file()))
                }
                _ => San::Normal {
                    role,
                    file,
                    rank: None,
                    capture: capture || file.is_some(),
                    to,
                    promotion,
                },
            }
        }
        san => san,
    };
    let fits = match &mut san {
        San::Normal { role, to, promotion, capture, .. } => {
            *capture |= captured;
            stands(promotion.unwrap_or(*role), *to)
        }
        San::Castle(wing) => {
            !captured
                && stands(Role::King, wing.king_to(side))
                && stands(Role::Rook, wing.rook_to(side))
        }
        San::Put { .. } | San::Null => false,
    };
    fits.then(|| SanPlus { san, suffix: Suffix::from_position(after.chess()) })
}
