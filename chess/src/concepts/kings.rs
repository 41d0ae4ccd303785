//! A king's safety, and its part in an ending.

use shakmaty::{Bitboard, File, Role, Square, attacks};

use super::{Concept, View, add_those};

pub fn add(view: View, can_castle: bool, found: &mut Vec<Concept>) {
    let (board, enemy) = (view.board, view.enemy());
    let Some((king, other)) = board.king_of(view.side).zip(board.king_of(enemy.side)) else {
        return;
    };
    let (height, cover) = (view.height(king), view.cover());
    let is_off_the_wings = (File::D..=File::F).contains(&king.file());
    add_those(
        found,
        [
            (height >= 3, Concept::KingDrawnOut),
            (cover == 0, Concept::BareKing),
            (is_off_the_wings && !can_castle, Concept::CannotCastle),
            (matches!(king.file(), File::D | File::E), Concept::KingInCentre),
            (cover <= 1, Concept::ThinCover),
            (height == 1 && !is_off_the_wings && cover >= 2, Concept::ShelteredKing),
            (height >= 4 && height > enemy.height(other), Concept::ActiveKing),
        ],
    );
    let heavy = enemy.own(Role::Rook) | enemy.own(Role::Queen);
    for file in File::ALL.into_iter().filter(|file| file.distance(king.file()) <= 1) {
        let squares = Bitboard::from_file(file);
        let is_clear = |from| {
            (attacks::between(from, Square::from_coords(file, king.rank())) & board.pawns())
                .is_empty()
        };
        let is_open = (view.own(Role::Pawn) & squares).is_empty()
            && (heavy & squares).into_iter().any(is_clear);
        add_those(found, [(is_open, Concept::OpenFileAtKing { file: file.into() })]);
    }
    let bears = |from: &_| (board.attacks_from(*from) & attacks::king_attacks(other)).any();
    let attackers = view.officers().into_iter().filter(bears).count() as u8;
    found.extend((2..=attackers).rev().map(|pieces| Concept::KingAttack { pieces }));
    let queens = view.placed(view.own(Role::Queen)).into_iter();
    found
        .extend(queens.filter(|queen| queen.square.distance(other) <= 2).map(Concept::QueenAtKing));
}
