//! Taking back a move that nobody made: how a composed position could have come about.

use std::num::NonZeroU32;

use shakmaty::{Chess, EnPassantMode, Position as _, Rank, Role, Setup, Square};

use crate::{Line, Position};

impl Position {
    /// A line of one legal move that ends in this position: a quiet one if there is any.
    /// `None` if only castling, en passant or no move at all leads here.
    pub fn a_way_here(&self) -> Option<Line> {
        self.ways_here().next()
    }

    /// All such lines, the captures last.
    pub fn ways_here(&self) -> impl Iterator<Item = Line> {
        let (board, last) = (self.board(), !self.turn());
        let captured = Role::ALL.into_iter().filter(|role| *role != Role::King).map(Some);
        let ways = std::iter::once(None).chain(captured).flat_map(move |captured| {
            board.by_color(last).into_iter().flat_map(move |to| {
                let may_be_new = last.relative_rank(to.rank()) == Rank::Eighth;
                let roles = board.role_at(to).into_iter().chain(may_be_new.then_some(Role::Pawn));
                roles.flat_map(move |role| {
                    (!board.occupied()).into_iter().map(move |from| (role, from, to, captured))
                })
            })
        });
        ways.filter_map(|(role, from, to, captured)| self.by(role, from, to, captured))
    }

    fn by(&self, role: Role, from: Square, to: Square, captured: Option<Role>) -> Option<Line> {
        let reach = shakmaty::attacks::attacks(to, role.of(self.turn()), self.board().occupied());
        if !reach.contains(from) && (role != Role::Pawn || from.file() != to.file()) {
            return None;
        }
        let (mut setup, last) = (self.chess().to_setup(EnPassantMode::Legal), !self.turn());
        setup.board.discard_piece_at(to);
        setup.board.set_piece_at(from, role.of(last));
        captured.into_iter().for_each(|role| setup.board.set_piece_at(to, role.of(!last)));
        let number = setup.fullmoves.get() - u32::from(last.is_black());
        let setup = Setup {
            turn: last,
            ep_square: None,
            halfmoves: setup.halfmoves.saturating_sub(1),
            fullmoves: NonZeroU32::new(number).unwrap_or(NonZeroU32::MIN),
            ..setup
        };
        let before = Position::from(setup.position::<Chess>(self.chess().castles().mode()).ok()?);
        let mut legal = before.chess().legal_moves().into_iter().filter(|m| m.to() == to);
        let played = legal.find(|played| before.after(*played).chess() == self.chess())?;
        let mut line = Line::new(before);
        line.push(played);
        Some(line)
    }
}
