//! A trade as the mistake: what is given for what, and why an even one is wrong.

use plytale_chess::{Line, material, passers::height, pressure};
use shakmaty::{Bitboard, Board, Color, File, Move, Role, Square, attacks};

use super::{Idea, cause::Slip};
use crate::{
    claim::{Cause, TradeFlaw},
    lines::{point, spoils},
};

/// A bishop with this many of its own pawns fixed on its colour is a bad one.
const FIXED_PAWNS: usize = 2;

/// The files from c to f.
const CENTRE_FILES: Bitboard = Bitboard(0x3c3c_3c3c_3c3c_3c3c);

/// The mistake captures, and is taken back.
pub fn made(slip: &Slip) -> Option<Cause> {
    let (played, mistake) = (slip.choice.played, slip.choice.mistake);
    let takes = mistake.capture().filter(|_| played.recaptures(2) && !mistake.is_promotion())?;
    if slip.choice.lead_in.square == Some(mistake.to()) {
        return None;
    }
    let plies = (2..=played.len()).take_while(|ply| played.recaptures(*ply)).last()?;
    let (run, gives) = (played.prefix(plies), slip.mover.piece);
    let spoils = spoils(&run);
    let is_even = material::value(takes) == material::value(gives.into());
    match (is_even, takes) {
        (false, _) if spoils.given.len() >= 2 && !spoils.won.is_empty() => {
            Some(Cause::Trades { line: run.sans(), spoils })
        }
        (false, _) => None,
        (true, Role::Pawn) => Some(Cause::ReleasesTension),
        (true, _) => {
            let flaw = flaw(slip, slip.before, slip.from, slip.to);
            Some(Cause::TradesOff { gives, takes: takes.into(), flaw })
        }
    }
}

/// The other side's best play starts with a trade that suits it, which the better move avoids.
pub fn allowed(slip: &Slip, idea: &Idea) -> Option<Cause> {
    let line = &idea.line;
    let is_trade = |line: &Line, ply: usize| {
        let is_even = |m: &Move| {
            m.role() != Role::Pawn
                && m.capture().map(material::value) == Some(material::value(m.role()))
        };
        line.played(ply).filter(is_even).filter(|m| {
            line.recaptures(ply + 1) && (!line.recaptures(ply) || m.role() == Role::Queen)
        })
    };
    let (ply, trade) =
        (1..=3.min(idea.shown + 1)).find_map(|ply| Some((ply, is_trade(line, ply)?)))?;
    let (own, theirs) = match ply % 2 {
        1 => (trade.to(), trade.from()?),
        _ => (trade.from()?, trade.to()),
    };
    let board = line.position(ply - 1).board();
    let (gives, takes) = (board.role_at(own)?, board.role_at(theirs)?);
    let better = &slip.choice.better.line;
    let is_traded_anyway =
        (1..=4).filter_map(|ply| is_trade(better, ply)).any(|m| [gives, takes].contains(&m.role()));
    let is_forced = ply == 1 || own == slip.to || line.recaptures(ply);
    // What a piece is worth where it stands is the taker's own choice, and no fault of the mistake's.
    let is_general = |flaw: &TradeFlaw| {
        !matches!(flaw, TradeFlaw::Active | TradeFlaw::WeakSquares { .. } | TradeFlaw::BishopPair)
    };
    let flaw = flaw(slip, board, own, theirs)
        .filter(|flaw| is_general(flaw) && is_forced && !is_traded_anyway)?;
    Some(Cause::AllowsTrade { gives: gives.into(), takes: takes.into(), flaw })
}

pub fn enters_pawn_ending(slip: &Slip) -> Option<Cause> {
    let played = slip.choice.played;
    let has_pieces = |ply| {
        let board = played.position(ply).board();
        board.occupied() != board.pawns() | board.kings()
    };
    let settled = if played.recaptures(2) { 2 } else { 1 };
    let better_takes_too = slip.choice.better.first().is_some_and(|better| better.to() == slip.to);
    (slip.choice.mistake.is_capture() && has_pieces(0) && !has_pieces(settled) && !better_takes_too)
        .then_some(Cause::EntersPawnEnding)
}

/// What is wrong with giving the piece on `own` for the one on `theirs`.
fn flaw(slip: &Slip, board: &Board, own: Square, theirs: Square) -> Option<TradeFlaw> {
    let side = slip.side;
    let is_minor = (board.knights() | board.bishops()).contains(theirs);
    let at_home = |side: Color| {
        let minors = board.by_color(side) & (board.knights() | board.bishops());
        (minors & Bitboard::from_rank(side.backrank())).count()
    };
    let gives_a_bishop = board.bishops().contains(own) && board.knights().contains(theirs);
    let bishops = |side: Color| board.by_piece(side.bishop()).count();
    let centre = board.by_piece(side.pawn()) & CENTRE_FILES;
    let on_the_other_colour =
        centre.into_iter().filter(|pawn| pawn.is_dark() != own.is_dark()).count();
    let is_at_home = matches!(theirs.file(), File::B | File::C | File::F | File::G);
    let around_the_king = attacks::king_attacks(board.king_of(!side)?).without(theirs);
    let attackers = point::officers(board, side)
        .into_iter()
        .filter(|piece| (board.attacks_from(*piece) & around_the_king).any());
    let attackers = Bitboard::from_iter(attackers);
    Some(match () {
        _ if material::lead(board, side) <= -2 => TradeFlaw::Behind,
        _ if pressure::pin_on(board, theirs).is_some() => TradeFlaw::Pinned,
        _ if board.queens().contains(theirs)
            && point::is_king_in_the_centre(slip.choice.before(), !side) =>
        {
            TradeFlaw::KingInCentre
        }
        _ if is_minor && is_at_home && height(!side, theirs) == 1 && height(side, own) > 1 => {
            TradeFlaw::Undeveloped
        }
        _ if attackers.contains(own)
            && attackers.more_than_one()
            && !point::is_king_in_the_centre(slip.choice.before(), side)
            && point::can_attack(board, side) =>
        {
            TradeFlaw::Attacker
        }
        _ if is_bad_bishop(board, theirs, !side) => TradeFlaw::BadBishop,
        _ if at_home(!side) >= at_home(side) + 2 => TradeFlaw::Lagging,
        _ if gives_a_bishop && bishops(side) == 2 && bishops(!side) == 2 => TradeFlaw::BishopPair,
        _ if gives_a_bishop
            && on_the_other_colour >= 2
            && 3 * on_the_other_colour > 2 * centre.count() =>
        {
            TradeFlaw::WeakSquares { are_dark: own.is_dark() }
        }
        _ if is_minor && pressure::room(board, own) >= pressure::room(board, theirs) + 3 => {
            TradeFlaw::Active
        }
        _ => return None,
    })
}

fn is_bad_bishop(board: &Board, square: Square, side: Color) -> bool {
    let is_fixed = |pawn: &Square| {
        let ahead = pawn.offset(side.fold_wb(8, -8));
        pawn.is_light() == square.is_light()
            && ahead.is_some_and(|ahead| board.piece_at(ahead) == Some((!side).pawn()))
    };
    board.role_at(square) == Some(Role::Bishop)
        && board.by_piece(side.pawn()).into_iter().filter(is_fixed).count() >= FIXED_PAWNS
}
