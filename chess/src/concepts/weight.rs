//! Whom a concept favours, how much it can explain, and where it makes a difference.

use shakmaty::{Bitboard, Board, Role};

use super::{Column, Concept, Feature, View};
use crate::{Piece, material};

/// Whether a concept is good or bad for the side that has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Valence {
    /// Good for the side that has it, as a passed pawn is.
    Asset,
    /// Bad for the side that has it, as doubled pawns are.
    Weakness,
    /// A kind of position, which only the score calls good or bad.
    Neutral,
}

/// How large a drop in the score a concept can explain, in order from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// It explains only a small drop, as doubled pawns do.
    Slight,
    /// It explains a larger drop, as an outpost does.
    Serious,
    /// It can explain any drop, as material or a king with no pawn cover can.
    Decisive,
}

impl Concept {
    /// Whether it is good or bad for the side that has it.
    pub fn valence(self) -> Valence {
        use Concept::*;
        match self {
            DoubledPawns { .. }
            | IsolatedPawn { .. }
            | BackwardPawn(_)
            | Passive(_)
            | KnightOnTheRim(_)
            | BadBishop
            | PinnedToKing(_)
            | PinnedToQueen(_)
            | BoxedRook(_)
            | KingInCentre
            | CannotCastle
            | BareKing
            | ThinCover
            | KingDrawnOut
            | TradedDown { .. }
            | OpenFileAtKing { .. } => Valence::Weakness,
            PawnEnding | RookEnding | MinorPieceEnding | OppositeBishops | QueensOff => {
                Valence::Neutral
            }
            _ => Valence::Asset,
        }
    }

    /// How large a drop in the score it can explain.
    pub fn weight(self) -> Weight {
        use Concept::*;
        match self {
            Material { .. }
            | TwoPiecesForARook
            | RookForAPiece
            | ExtraPiece
            | OnlyQueen
            | PawnOnTheSeventh { .. }
            | FarPassedPawn { .. }
            | ConnectedPassedPawns { .. }
            | BareKing
            | KingDrawnOut
            | KingAttack { pieces: 3.. }
            | QueenAtKing(_)
            | PawnEnding
            | ActiveKing
            | OppositeBishops => Weight::Decisive,
            PassedPawn { .. }
            | ProtectedPassedPawn { .. }
            | SeventhRank
            | Freedom
            | Development
            | PinnedToKing(_)
            | PinnedToQueen(_)
            | ShelteredKing
            | KingInCentre
            | CannotCastle
            | ThinCover
            | OpenFileAtKing { .. }
            | KingAttack { .. }
            | RookEnding
            | MinorPieceEnding
            | QueensOff
            | TradedDown { .. }
            | Outpost(_) => Weight::Serious,
            _ => Weight::Slight,
        }
    }
}

pub fn matters(feature: Feature, board: &Board) -> bool {
    use Concept::*;
    let view = View { board, side: feature.side.into() };
    // A queen needs help to mate, and without one it takes most of an army.
    let can_attack = |view: View| match view.officers().count() {
        pieces if view.own(Role::Queen).any() => pieces >= 2,
        pieces => pieces >= 5,
    };
    let officers = (view.officers() | view.enemy().officers()).count();
    let is_ending = board.queens().is_empty() && officers <= 4;
    let is_passed = |file| (view.passed_pawns() & Bitboard::from_file(file)).any();
    match feature.concept {
        ShelteredKing
        | KingInCentre
        | BareKing
        | ThinCover
        | KingDrawnOut
        | OpenFileAtKing { .. } => can_attack(view.enemy()),
        CannotCastle => can_attack(view.enemy()) && officers >= 8,
        KingAttack { pieces } => pieces >= 3 || view.own(Role::Queen).any(),
        TwoPiecesForARook | RookForAPiece | ExtraPiece | OnlyQueen => {
            material::lead(board, view.side) >= 0
        }
        ActiveKing => is_ending,
        Development | PawnCentre => officers >= 10,
        Freedom => view.officers().count() == view.enemy().officers().count(),
        IsolatedPawn { file: Column::A | Column::H } => false,
        IsolatedPawn { file } | DoubledPawns { file } => !is_passed(file.into()),
        // Among many pieces, a passed pawn counts once it has crossed the middle.
        PassedPawn { file } | ProtectedPassedPawn { file } | ConnectedPassedPawns { file } => {
            let mut own = (view.passed_pawns() & Bitboard::from_file(file.into())).into_iter();
            officers <= 6 || own.any(|pawn| view.height(pawn) >= 5)
        }
        Passive(placed) => view.height(placed.square) > 1 || placed.piece == Piece::Bishop,
        KnightOnTheRim(placed) => view.height(placed.square) <= 5,
        _ => true,
    }
}
