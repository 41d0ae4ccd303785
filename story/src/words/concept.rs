//! What a side has on the board, and what most lines after a move have in common.

use plytale_chess::concepts::{Concept, Feature, Valence};
use shakmaty::File;

use super::{
    names::{Voice, number},
    phrase::{Phrase, moves, one_move, say},
};
use crate::claim::{Contrast, Course};

/// What most lines after a move bring, as a phrase whose subject is the move.
pub fn contrast(claim: &Contrast, voice: Voice, is_correct: bool) -> Phrase {
    let (concept, owner) = (claim.feature.concept, voice.of(claim.feature.side));
    let better = claim.better.first().and_then(|line| line.split(' ').next()).unwrap_or_default();
    let feature = name(concept, owner);
    let deed = match (claim.gain, claim.after) {
        (Some(_), Course::Played) => say!("tends-to-cost", loser = owner.other()),
        (Some(_), Course::Better) => say!("tends-to-win"),
        _ if claim.had && concept.valence() == Valence::Asset => {
            say!("lets-keep", owner, feature = &feature)
        }
        _ if claim.at_once => result(claim.feature, voice),
        _ => say!("tends-to", deed = result(claim.feature, voice)),
    };
    match (claim.after, is_correct) {
        (Course::Played, true) => say!("steers-clear-of", feature),
        (Course::Better, false) => {
            say!("misses", line = say!("line-which", moves = one_move(better), deed))
        }
        _ => deed,
    }
}

/// "gives White the bishop pair", or "leads to a pawn ending".
pub fn result(feature: Feature, voice: Voice) -> Phrase {
    let (owner, concept) = (voice.of(feature.side), feature.concept);
    let feature = name(concept, owner);
    match concept.valence() {
        Valence::Neutral => say!("leads-to", feature),
        Valence::Weakness => say!("leaves-with", owner, feature),
        Valence::Asset => say!("gives", owner, feature),
    }
}

/// The moves that show it, in the scene that they start from or follow.
pub fn example(claim: &Contrast, is_correct: bool) -> Option<Phrase> {
    let is_own = (claim.after == Course::Better) == is_correct;
    let line = claim.example.get(usize::from(!is_correct)..).filter(|line| line.len() > 1)?;
    is_own.then(|| say!("one-line-is", moves = moves(line)))
}

pub fn name(concept: Concept, owner: Voice) -> Phrase {
    let enemy = owner.other();
    match concept {
        Concept::Material { .. } => say!("more-material"),
        Concept::TwoPiecesForARook => say!("two-pieces-for-a-rook"),
        Concept::RookForAPiece => say!("rook-for-a-piece"),
        Concept::ExtraPiece => say!("extra-piece"),
        Concept::OnlyQueen => say!("only-queen"),
        Concept::PassedPawn { file } => say!("passed-pawn-on", file),
        Concept::FarPassedPawn { file } => say!("far-passed-pawn", file),
        Concept::PawnOnTheSeventh { file } => say!("pawn-on-the-seventh", file),
        Concept::TradedDown { pieces } => say!("traded-down", count = pieces.clamp(1, 3)),
        Concept::ProtectedPassedPawn { file } => say!("protected-passed-pawn", file),
        Concept::ConnectedPassedPawns { file } => {
            say!(
                "connected-passed-pawns",
                file,
                next = File::from(file).offset(1).unwrap_or(File::H)
            )
        }
        Concept::DoubledPawns { file } => say!("doubled-pawns", file),
        Concept::IsolatedPawn { file } => say!("isolated-pawn", file),
        Concept::BackwardPawn(pawn) => say!("backward-pawn", square = pawn.square),
        Concept::PawnCentre => say!("pawn-centre"),
        Concept::Wedge(pawn) => say!("wedge", square = pawn.square),
        Concept::Outpost(own) => say!("outpost", piece = own.piece, square = own.square),
        Concept::CentralKnight(knight) => say!("central-knight", square = knight.square),
        Concept::OpenFile { file } => say!("open-file", file),
        Concept::DoubledRooks { file } => say!("doubled-rooks", file),
        Concept::SeventhRank => say!("seventh-rank", enemy),
        Concept::RookBehindPassedPawn { file } => say!("rook-behind-passed-pawn", file),
        Concept::BishopPair => say!("bishop-pair"),
        Concept::LongDiagonal(bishop) => say!("long-diagonal", square = bishop.square),
        Concept::Invader(own) => say!("invader", piece = own.piece, square = own.square, enemy),
        Concept::Development => say!("development"),
        Concept::Freedom => say!("freedom"),
        Concept::Passive(own) => say!("passive-piece", piece = own.piece, square = own.square),
        Concept::KnightOnTheRim(knight) => say!("knight-on-the-rim", square = knight.square),
        Concept::BadBishop => say!("bad-bishop"),
        Concept::PinnedToKing(own) => {
            say!("pinned-to-king", piece = own.piece, square = own.square)
        }
        Concept::PinnedToQueen(own) => {
            say!("pinned-to-queen", piece = own.piece, square = own.square)
        }
        Concept::BoxedRook(rook) => say!("boxed-rook", square = rook.square),
        Concept::ShelteredKing => say!("sheltered-king"),
        Concept::KingInCentre => say!("king-in-centre"),
        Concept::CannotCastle => say!("king-stuck"),
        Concept::BareKing => say!("bare-king"),
        Concept::ThinCover => say!("thin-cover"),
        Concept::KingDrawnOut => say!("king-drawn-out"),
        Concept::OpenFileAtKing { file } => say!("open-file-at-king", file),
        Concept::KingAttack { pieces } => {
            say!("pieces-at-king", number = number(pieces.clamp(2, 5)), enemy)
        }
        Concept::QueenAtKing(queen) => say!("queen-at-king", square = queen.square, enemy),
        Concept::ActiveKing => say!("active-king"),
        Concept::PawnEnding => say!("pawn-ending"),
        Concept::RookEnding => say!("rook-ending"),
        Concept::MinorPieceEnding => say!("minor-piece-ending"),
        Concept::OppositeBishops => say!("opposite-bishops"),
        Concept::QueensOff => say!("queens-off"),
    }
}
