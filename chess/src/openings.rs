//! The names of openings, from the CC0 list of the project lichess-org/chess-openings.

use std::{collections::HashMap, sync::LazyLock};

use shakmaty::{Chess, EnPassantMode, Position as _, san::SanPlus, zobrist::Zobrist64};

use crate::{Line, Position};

/// An entry of the list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name {
    /// Its code in the Encyclopaedia of Chess Openings, such as `B12`.
    pub eco: &'static str,
    /// Its English name, such as "Caro-Kann Defense: Advance Variation".
    pub name: &'static str,
}

/// Every position on a named line, with its name if a line ends there. Positions, and not moves,
/// are the keys, so that a transposition is recognised.
static POSITIONS: LazyLock<HashMap<Zobrist64, Option<Name>>> = LazyLock::new(|| {
    let mut positions = HashMap::new();
    for row in include_str!("../data/openings.tsv").lines().skip(1) {
        let [eco, name, moves] = row.split('\t').collect::<Vec<_>>()[..] else { continue };
        let mut chess = Chess::default();
        for san in moves.split(' ').filter_map(|token| token.parse::<SanPlus>().ok()) {
            chess.play_unchecked(san.san.to_move(&chess).expect("the list's moves are legal"));
            positions.entry(key(&chess)).or_insert(None);
        }
        positions.insert(key(&chess), Some(Name { eco, name }));
    }
    positions
});

fn key(chess: &Chess) -> Zobrist64 {
    chess.zobrist_hash(EnPassantMode::Legal)
}

/// The name of the last named position in a game.
///
/// ```
/// use plytale_chess::{Line, Position, openings};
///
/// let game = Line::read(Position::default(), "e4 c6 d4 d5 e5 a5 h4")?;
/// assert_eq!(openings::name(&game).map(|name| name.eco), Some("B12"));
/// assert_eq!(openings::known_plies(&game), 5);
/// # Ok::<(), plytale_chess::MoveError>(())
/// ```
pub fn name(game: &Line) -> Option<Name> {
    (0..=game.len()).rev().find_map(|ply| entry(game.position(ply))?)
}

/// The number of a game's plies up to its last position on a named line.
pub fn known_plies(game: &Line) -> usize {
    (1..=game.len()).rfind(|ply| entry(game.position(*ply)).is_some()).unwrap_or(0)
}

fn entry(position: &Position) -> Option<Option<Name>> {
    POSITIONS.get(&key(position.chess())).copied()
}
