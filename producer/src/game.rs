//! From a game's tags and the names of its moves to a legal game.

use plytale_chess::{Castling, Line, MoveError, Position, Score, read_move};
use plytale_story::tags::{Tags, known};
use shakmaty::{Chess, Move, Position as _};

use crate::{limits, text::quoted};

/// Legal moves, without the positions between them that a [`Line`] keeps.
#[derive(Clone, Debug)]
pub struct Moves {
    start: Position,
    end: Chess,
    played: Vec<Move>,
    /// The file's own, each with the ply that it follows, if they were asked for.
    pub scores: Vec<(usize, Score)>,
}

impl Moves {
    /// A game before its first move. `fen` overrides the tag.
    pub fn start(fen: Option<&str>, tags: &Tags, notes: &mut Vec<String>) -> Result<Moves, String> {
        let castling = castling(known(tags, "Variant").unwrap_or_default())?;
        let start = match fen.or(known(tags, "FEN")) {
            Some(fen) => position(fen, castling, notes)?,
            None => Position::default(),
        };
        Ok(Moves {
            end: start.chess().clone(),
            start,
            played: Vec::with_capacity(128),
            scores: Vec::new(),
        })
    }

    pub fn play(&mut self, name: &str) -> Result<(), String> {
        if self.played.len() == limits::PLIES {
            return Err(format!("the game is longer than {} plies", limits::PLIES));
        }
        let played = read_move(&self.end, name).map_err(|error| refusal(&self.end, name, error))?;
        self.end.play_unchecked(played);
        self.played.push(played);
        Ok(())
    }

    pub fn play_all<'a>(
        mut self,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Result<Moves, String> {
        names.into_iter().try_for_each(|name| self.play(name))?;
        Ok(self)
    }

    /// The same game before its first move.
    pub fn restarted(&self) -> Moves {
        Moves {
            start: self.start.clone(),
            end: self.start.chess().clone(),
            played: Vec::new(),
            scores: Vec::new(),
        }
    }

    pub fn start_position(&self) -> &Position {
        &self.start
    }

    pub fn played(&self) -> &[Move] {
        &self.played
    }

    /// The number of the move to be played next.
    pub fn number(&self) -> u32 {
        self.end.fullmoves().get()
    }
}

impl From<Moves> for Line {
    fn from(moves: Moves) -> Line {
        let mut line = Line::new(moves.start);
        moves.played.into_iter().for_each(|played| line.push(played));
        line
    }
}

fn castling(variant: &str) -> Result<Castling, String> {
    let name: String = variant.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    match name.trim_end_matches("chess") {
        "" | "standard" | "normal" | "classical" | "fromposition" | "odds" => Ok(Castling::Detect),
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "fisherandom" | "fisherrandom"
        | "frc" | "dfrc" | "wildfr" | "freestyle" | "schach960" => Ok(Castling::Chess960),
        _ => Err(format!("the variant {} is not chess or Chess960", quoted(variant))),
    }
}

pub fn position(
    fen: &str,
    castling: Castling,
    notes: &mut Vec<String>,
) -> Result<Position, String> {
    let read =
        Position::read_fen(fen, castling).map_err(|error| format!("{error}: {}", quoted(fen)))?;
    if read.dropped_castling_right {
        notes.push("a castling right was dropped, as its king or rook is not in place".to_owned());
    }
    Ok(read.position)
}

/// Names a move as a player would look for it: "12... Nf6 is illegal".
pub fn refusal(chess: &Chess, name: &str, error: MoveError) -> String {
    let number = format!("{}{}", chess.fullmoves(), chess.turn().fold_wb(".", "..."));
    match error {
        _ if matches!(name, "--" | "Z0" | "0000") => format!("{number} {name} is a null move"),
        MoveError::Illegal | MoveError::Ambiguous if name.len() < 20 => {
            format!("{number} {} {error}", name.trim())
        }
        _ => format!("{number} {} {error}", quoted(name)),
    }
}
