//! Story sets: a JSON object a line, with a game, named moments or both.

use std::io;

use plytale_chess::{Castling, Line, Piece, Position, Side};
use plytale_story::{
    Game, Item, Named,
    format::{FORMAT, GameRecord},
};
use serde::{Deserialize, de::IgnoredAny};
use shakmaty::{
    Role, Square,
    san::{San, SanPlus, Suffix},
    uci::UciMove,
};

use crate::{
    Read, Refusal, game, id,
    lines::{self, Lines},
    quoted,
};

#[derive(Deserialize)]
struct Header {
    format: Option<u32>,
    id: Option<String>,
}

#[derive(Deserialize)]
struct StoryLine {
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
}

pub fn next_read(lines: &mut Lines) -> io::Result<Option<Read>> {
    lines.peek_text()?;
    let Some(line) = lines.next_line()? else { return Ok(None) };
    let mut notes = Vec::new();
    let text = line.text.ok_or_else(|| Refusal { id: None, reason: lines::too_long() });
    let item = text.and_then(|text| read(&text, &mut notes));
    Ok(Some(Read { line: line.number, item, notes }))
}

fn read(text: &str, notes: &mut Vec<String>) -> Result<Item, Refusal> {
    let header: Header = parse(text).map_err(|reason| Refusal { id: None, reason })?;
    let item = match header.format {
        Some(format) if format > FORMAT => {
            Err(format!("the story has format {format}, from a newer Plytale"))
        }
        _ => parse(text).and_then(|story| item(story, notes)),
    };
    let item = item.map_err(|reason| Refusal { id: header.id.clone(), reason })?;
    let own_id =
        || item.game.as_ref().map_or_else(|| format!("{:016x}", id::content(&item)), id::of_game);
    Ok(Item { id: header.id.unwrap_or_else(own_id), ..item })
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, String> {
    if !text.trim_start().starts_with('{') {
        return Err("the line is not a JSON object".to_owned());
    }
    // Each line is parsed alone, so serde's own line number is always 1.
    serde_json::from_str(text)
        .map_err(|error| error.to_string().replace(" at line 1 column ", " at column "))
}

fn item(story: StoryLine, notes: &mut Vec<String>) -> Result<Item, String> {
    if story.game.is_none() && story.moments.is_none() {
        return Err("the story has neither `moments` nor `game`".to_owned());
    }
    let game = story.game.map(|record| read_game(record, notes)).transpose()?;
    let mut named = Vec::new();
    for (entry, number) in story.moments.unwrap_or_default().into_iter().zip(1..) {
        // A game is judged afresh, so the moments that an earlier run found in it are dropped.
        if game.is_none() || entry.named.unwrap_or(entry.consequence.is_none()) {
            named.push(
                read_moment(entry, notes).map_err(|reason| format!("moment {number}: {reason}"))?,
            );
        }
    }
    Ok(Item { id: String::new(), user: story.user, game, named })
}

fn read_game(record: GameRecord, notes: &mut Vec<String>) -> Result<Game, String> {
    let fen = record.fen.as_deref().or(record.tags.get("FEN").map(String::as_str));
    let mut moves = Line::new(game::start(fen, &record.tags, notes)?);
    record.moves.iter().try_for_each(|name| game::play(&mut moves, name))?;
    Ok(Game { tags: record.tags, moves })
}

fn read_moment(entry: MomentEntry, notes: &mut Vec<String>) -> Result<Named, String> {
    let mut position = |fen: Option<String>| {
        fen.map(|fen| game::position(&fen, Castling::Detect, notes)).transpose()
    };
    match (position(entry.fen)?, position(entry.fen_after)?) {
        (Some(before), after) => {
            let name = &entry.played;
            let played =
                before.read_move(name).map_err(|error| game::refusal(&before, name, error))?;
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
    let name = name.trim().trim_end_matches(['!', '?']);
    let (board, side) = (after.board(), !after.turn());
    let stands = |role: Role, square: Square| board.piece_at(square) == Some(role.of(side));
    let mut san = match name.parse() {
        Ok(UciMove::Normal { from, to, promotion }) => {
            let role = promotion.map_or(board.role_at(to), |_| Some(Role::Pawn))?;
            let file = (role == Role::Pawn && from.file() != to.file()).then(|| from.file());
            San::Normal { role, file, rank: None, capture: file.is_some(), to, promotion }
        }
        _ => name.replace('0', "O").parse::<SanPlus>().ok()?.san,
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
