//! Pawn structure.

use shakmaty::{Bitboard, File, Role, Square};

use super::{Concept, View, add_those};

pub fn add(view: View, found: &mut Vec<Concept>) {
    let (pawns, passed) = (view.own(Role::Pawn), view.passed_pawns());
    let (supported, guarded) = (view.pawn_attacks(), view.enemy().pawn_attacks());
    let on = |file: File, squares: Bitboard| squares & Bitboard::from_file(file);
    let beside = |file: File| -> Bitboard {
        pawns.into_iter().filter(|pawn| pawn.file().distance(file) == 1).collect()
    };
    for at in File::ALL.into_iter().filter(|file| on(*file, pawns).any()) {
        let (file, runners) = (at.into(), on(at, passed));
        let has_partner = at.offset(1).is_some_and(|next| on(next, passed).any());
        let is_far = runners.into_iter().any(|pawn| view.height(pawn) >= 6);
        add_those(
            found,
            [
                (
                    runners.into_iter().any(|pawn| view.height(pawn) == 7),
                    Concept::PawnOnTheSeventh { file },
                ),
                (is_far, Concept::FarPassedPawn { file }),
                (runners.any() && has_partner, Concept::ConnectedPassedPawns { file }),
                ((runners & supported).any(), Concept::ProtectedPassedPawn { file }),
                (runners.any(), Concept::PassedPawn { file }),
                (on(at, pawns).more_than_one(), Concept::DoubledPawns { file }),
                (beside(at).is_empty(), Concept::IsolatedPawn { file }),
            ],
        );
    }
    for pawn in view.placed(pawns) {
        let (square, neighbours) = (pawn.square, beside(pawn.square.file()));
        let is_held = square.offset(view.side.fold_wb(8, -8)).is_some_and(|s| guarded.contains(s));
        let is_last = neighbours.into_iter().all(|other| view.height(other) > view.height(square));
        let is_central = (File::C..=File::F).contains(&square.file());
        add_those(
            found,
            [
                (neighbours.any() && is_last && is_held, Concept::BackwardPawn(pawn)),
                (
                    is_central && view.height(square) >= 5 && supported.contains(square),
                    Concept::Wedge(pawn),
                ),
            ],
        );
    }
    let is_up = |pawn: Square| (4..=5).contains(&view.height(pawn));
    let holds_centre = [File::D, File::E].map(|file| on(file, pawns).into_iter().any(is_up));
    add_those(found, [(holds_centre == [true; 2], Concept::PawnCentre)]);
}
