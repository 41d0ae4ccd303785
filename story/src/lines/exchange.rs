//! The captures that lead into a scene. Winning back what they took is no gain.

use plytale_chess::{Line, Piece, material, motifs::LastCapture};
use shakmaty::{
    Role, Square,
    san::{San, SanPlus},
};

use crate::claim::Headline;

#[derive(Clone, Debug, Default)]
pub struct LeadIn {
    /// What the scene's mover is down in the exchange.
    pub debt: i32,
    /// Where the last move captured.
    pub square: Option<Square>,
    /// What the last move took, where that is known.
    pub took: Option<Piece>,
    fen: Option<String>,
    moves: Vec<String>,
}

impl LeadIn {
    /// The run of captures on one square, or the promotion, that ends with a ply of a game.
    pub fn up_to(game: &Line, ply: usize) -> LeadIn {
        let Some(last) = game.played(ply).filter(|last| material::gain(*last) > 0) else {
            return LeadIn::default();
        };
        let first = (1..=ply).rev().find(|&ply| !game.recaptures(ply)).unwrap_or(ply);
        let run = game.prefix(ply).suffix(first - 1);
        let last_movers_sum = run.sum(run.len()) * if run.len() % 2 == 1 { 1 } else { -1 };
        LeadIn {
            debt: last_movers_sum.max(0),
            square: last.is_capture().then(|| last.to()),
            took: last.capture().map(Piece::from),
            fen: Some(run.start().fen()),
            moves: run.sans(),
        }
    }

    /// What the move's name tells, when the position before it is not known.
    pub fn from_name(san: &SanPlus, took: Option<Piece>) -> LeadIn {
        let San::Normal { capture, to, promotion, .. } = san.san else { return LeadIn::default() };
        let debt = took.map_or(0, |piece| material::value(piece.into()))
            + promotion.map_or(0, |role| material::value(role) - material::value(Role::Pawn));
        let square = (capture || took.is_some()).then_some(to);
        let moves = if square.is_some() || debt > 0 { vec![san.to_string()] } else { Vec::new() };
        LeadIn { debt, square, took, fen: None, moves }
    }

    pub fn last_capture(&self) -> Option<LastCapture> {
        self.square.map(|square| LastCapture { square, took: self.took.map(Role::from) })
    }

    /// How many plies it has.
    pub fn plies(&self) -> usize {
        self.moves.len()
    }

    pub fn took_unknown(&self) -> bool {
        self.square.is_some() && self.took.is_none()
    }

    /// What a headline with this sum has to add.
    pub fn claim(&self, net: i32) -> Option<Headline> {
        let san = self.moves.last()?.clone();
        Some(if self.took_unknown() {
            Headline::UnknownCapture { san }
        } else {
            let (fen, moves) = (self.fen.clone(), self.moves.clone());
            Headline::Exchange { fen, moves, took: self.took, balance: net - self.debt }
        })
    }
}
