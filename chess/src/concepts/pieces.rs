//! Where the pieces stand, and which of them are left.

use shakmaty::{Bitboard, File, Role, Square};

use super::{Concept, View, add_those};
use crate::{Piece, Placed, material};

const CENTRE: Bitboard = Bitboard::CENTER;

pub fn add(view: View, found: &mut Vec<Concept>) {
    view.placed(view.officers()).into_iter().for_each(|placed| of_piece(view, placed, found));
    of_rooks(view, found);
    of_imbalances(view, found);
    let (enemy, bishops) = (view.enemy(), view.own(Role::Bishop));
    let at_home = |view: View| {
        let minors = view.own(Role::Knight) | view.own(Role::Bishop);
        (minors & Bitboard::from_rank(view.side.backrank())).count()
    };
    let freedom = |view: View| view.officers().into_iter().map(|at| room(view, at)).sum::<usize>();
    let is_blocked = |pawn: &Square| {
        let ahead = pawn.offset(view.side.fold_wb(8, -8));
        ahead.is_some_and(|ahead| enemy.own(Role::Pawn).contains(ahead))
    };
    let is_bad = bishops.single_square().is_some_and(|bishop| {
        let alike = view.own(Role::Pawn).into_iter().filter(|p| p.is_light() == bishop.is_light());
        alike.filter(is_blocked).count() >= 3
    });
    add_those(
        found,
        [
            (
                bishops.more_than_one() && !enemy.own(Role::Bishop).more_than_one(),
                Concept::BishopPair,
            ),
            (at_home(view) + 2 <= at_home(enemy), Concept::Development),
            (freedom(view) >= freedom(enemy) + 10, Concept::Freedom),
            (is_bad, Concept::BadBishop),
        ],
    );
    of_endings(view, found);
}

/// The squares that a piece can go to and no enemy pawn guards.
fn room(view: View, square: Square) -> usize {
    let open = !view.board.by_color(view.side) & !view.enemy().pawn_attacks();
    (view.board.attacks_from(square) & open).count()
}

fn of_piece(view: View, placed: Placed, found: &mut Vec<Concept>) {
    let (Placed { piece, square }, board) = (placed, view.board);
    let (height, is_minor) = (view.height(square), matches!(piece, Piece::Knight | Piece::Bishop));
    let attackers = |target, occupied| board.attacks_to(target, !view.side, occupied);
    let hidden = |target| {
        attackers(target, board.occupied().without(square)) & !attackers(target, board.occupied())
    };
    let shields =
        |role, from: Bitboard| view.own(role).into_iter().any(|at| (hidden(at) & from).any());
    let is_outpost = (4..=6).contains(&height)
        && view.pawn_attacks().contains(square)
        && view.stoppers(square).into_iter().all(|pawn| pawn.file() == square.file());
    let is_boxed = board.king_of(view.side).is_some_and(|king| {
        let is_outside = match king.file() {
            File::B | File::C => square.file() < king.file(),
            File::F | File::G => square.file() > king.file(),
            _ => false,
        };
        is_outside && height == 1 && view.height(king) == 1
    });
    let is_safe = attackers(square, board.occupied()).is_empty();
    let is_on_edge = matches!(square.file(), File::A | File::H);
    let sees_centre = (board.attacks_from(square) & CENTRE).more_than_one();
    add_those(
        found,
        [
            (is_minor && is_outpost, Concept::Outpost(placed)),
            (piece == Piece::Knight && CENTRE.contains(square), Concept::CentralKnight(placed)),
            (piece == Piece::Bishop && sees_centre, Concept::LongDiagonal(placed)),
            (piece != Piece::Bishop && height >= 6 && is_safe, Concept::Invader(placed)),
            (room(view, square) <= 1, Concept::Passive(placed)),
            (piece == Piece::Knight && is_on_edge, Concept::KnightOnTheRim(placed)),
            (shields(Role::King, Bitboard::FULL), Concept::PinnedToKing(placed)),
            (is_minor && shields(Role::Queen, !board.queens()), Concept::PinnedToQueen(placed)),
            (piece == Piece::Rook && is_boxed, Concept::BoxedRook(placed)),
        ],
    );
}

fn of_rooks(view: View, found: &mut Vec<Concept>) {
    let (rooks, passed) = (view.own(Role::Rook), view.passed_pawns());
    add_those(
        found,
        [(rooks.into_iter().any(|rook| view.height(rook) == 7), Concept::SeventhRank)],
    );
    for at in File::ALL {
        let (file, squares) = (at.into(), Bitboard::from_file(at));
        let is_open = (squares & (view.board.pawns() | view.enemy().own(Role::Rook))).is_empty();
        let backs = |rook: Square| {
            let mut seen = (view.board.attacks_from(rook) & passed & squares).into_iter();
            seen.any(|pawn| view.height(pawn) > view.height(rook))
        };
        add_those(
            found,
            [
                ((rooks & squares).more_than_one(), Concept::DoubledRooks { file }),
                ((rooks & squares).any() && is_open, Concept::OpenFile { file }),
                ((rooks & squares).into_iter().any(backs), Concept::RookBehindPassedPawn { file }),
            ],
        );
    }
}

fn of_imbalances(view: View, found: &mut Vec<Concept>) {
    let more = |role| view.own(role).count() as i32 - view.enemy().own(role).count() as i32;
    let balance = (more(Role::Knight) + more(Role::Bishop), more(Role::Rook), more(Role::Queen));
    add_those(
        found,
        [
            (balance == (2, -1, 0), Concept::TwoPiecesForARook),
            (balance == (-1, 1, 0), Concept::RookForAPiece),
            (matches!(balance, (1.., 0, 0)), Concept::ExtraPiece),
            (balance.2 > 0 && view.enemy().own(Role::Queen).is_empty(), Concept::OnlyQueen),
        ],
    );
}

fn of_endings(view: View, found: &mut Vec<Concept>) {
    let (own, theirs, board) = (view.officers(), view.enemy().officers(), view.board);
    let only = |kinds: Bitboard| own.any() && theirs.any() && (own | theirs).is_subset(kinds);
    if material::lead(board, view.side) < 0 {
        found.extend((own.count().max(1) as u8..=3).map(|pieces| Concept::TradedDown { pieces }));
    }
    let singles = own.single_square().zip(theirs.single_square());
    let are_opposite = singles.is_some_and(|(one, other)| one.is_light() != other.is_light());
    add_those(
        found,
        [
            ((own | theirs).is_empty(), Concept::PawnEnding),
            (only(board.rooks()), Concept::RookEnding),
            (only(board.bishops()) && are_opposite, Concept::OppositeBishops),
            (only(board.bishops() | board.knights()), Concept::MinorPieceEnding),
            (board.queens().is_empty(), Concept::QueensOff),
        ],
    );
}
