//! What a side has on the board, and what most lines after a move have in common.

use plytale_chess::{
    Placed,
    concepts::{Column, Concept, Feature, Valence},
};
use shakmaty::File;

use super::{Voice, placed, spoils::Form};
use crate::claim::{Contrast, Course};

/// What most lines after a move bring, as a phrase whose subject is the move.
pub fn contrast(claim: &Contrast, voice: Voice, is_correct: bool) -> String {
    let (concept, owner) = (claim.feature.concept, voice.of(claim.feature.side));
    let better = claim.better.first().and_then(|line| line.split(' ').next()).unwrap_or_default();
    let deed = match (claim.gain, claim.after) {
        (Some(_), Course::Played) => format!("tends to cost {} material", owner.other().them()),
        (Some(_), Course::Better) => "tends to win material".to_owned(),
        _ if claim.had && concept.valence() == Valence::Asset => {
            format!("lets {} keep {}", owner.them(), name(concept, owner))
        }
        _ if claim.at_once => result(claim.feature, voice, Form::Wins),
        _ => format!("tends to {}", result(claim.feature, voice, Form::Win)),
    };
    match (claim.after, is_correct) {
        (Course::Played, true) => format!("steers clear of {}", name(concept, owner)),
        (Course::Better, false) => format!("misses {better}, which {deed}"),
        _ => deed,
    }
}

/// "gives White the bishop pair", or "leads to a pawn ending".
pub fn result(feature: Feature, voice: Voice, form: Form) -> String {
    let (owner, ending) = (voice.of(feature.side), if form == Form::Wins { "s" } else { "" });
    let (them, thing) = (owner.them(), name(feature.concept, owner));
    match feature.concept.valence() {
        Valence::Neutral => format!("lead{ending} to {thing}"),
        Valence::Weakness => format!("leave{ending} {them} with {thing}"),
        Valence::Asset => format!("give{ending} {them} {thing}"),
    }
}

/// The moves that show it, in the scene that they start from or follow.
pub fn example(claim: &Contrast, is_correct: bool) -> Option<String> {
    let own = (claim.after == Course::Better) == is_correct;
    let moves =
        claim.example.get(usize::from(!is_correct)..).filter(|moves| own && moves.len() > 1)?;
    Some(format!("One line is {}.", moves.join(" ")))
}

pub fn name(concept: Concept, owner: Voice) -> String {
    let (theirs, letter) = (owner.other().their(), |file: Column| File::from(file).char());
    let a = |piece: Placed| format!("a {}", placed(&piece));
    match concept {
        Concept::Material { .. } => "more material".into(),
        Concept::TwoPiecesForARook => "two pieces against a rook".into(),
        Concept::RookForAPiece => "a rook against a minor piece".into(),
        Concept::ExtraPiece => "an extra piece".into(),
        Concept::OnlyQueen => "the only queen".into(),
        Concept::PassedPawn { file } => format!("a passed {}-pawn", letter(file)),
        Concept::FarPassedPawn { file } => {
            format!("a passed {}-pawn close to promoting", letter(file))
        }
        Concept::PawnOnTheSeventh { file } => {
            format!("a passed {}-pawn one step from promoting", letter(file))
        }
        Concept::TradedDown { pieces } => {
            let left = ["one piece", "two pieces"]
                .get(usize::from(pieces).saturating_sub(1))
                .unwrap_or(&"three pieces");
            format!("less material, and at most {left} left to fight with")
        }
        Concept::ProtectedPassedPawn { file } => {
            format!("a protected passed {}-pawn", letter(file))
        }
        Concept::ConnectedPassedPawns { file } => {
            let next = File::from(file).offset(1).unwrap_or(File::H).char();
            format!("connected passed {}- and {next}-pawns", letter(file))
        }
        Concept::DoubledPawns { file } => format!("doubled {}-pawns", letter(file)),
        Concept::IsolatedPawn { file } => format!("an isolated {}-pawn", letter(file)),
        Concept::BackwardPawn(pawn) => format!("a backward pawn on {}", pawn.square),
        Concept::PawnCentre => "both the d- and the e-pawn in the centre".into(),
        Concept::Wedge(pawn) => format!("space, with a supported pawn on {}", pawn.square),
        Concept::Outpost(piece) => format!("an outpost for the {}", placed(&piece)),
        Concept::CentralKnight(knight) => format!("a central knight on {}", knight.square),
        Concept::OpenFile { file } => format!("the open {}-file for a rook", letter(file)),
        Concept::DoubledRooks { file } => format!("doubled rooks on the {}-file", letter(file)),
        Concept::SeventhRank => format!("a rook on {theirs} second rank"),
        Concept::RookBehindPassedPawn { file } => {
            format!("a rook behind the passed {}-pawn", letter(file))
        }
        Concept::BishopPair => "the bishop pair".into(),
        Concept::LongDiagonal(bishop) => format!("the long diagonal for the {}", placed(&bishop)),
        Concept::Invader(piece) => format!("{}, deep in {theirs} position", a(piece)),
        Concept::Development => "a lead in development".into(),
        Concept::Freedom => "much more room for the pieces".into(),
        Concept::Passive(piece) => format!("{} that has almost no squares", a(piece)),
        Concept::KnightOnTheRim(knight) => format!("a knight out on {}", knight.square),
        Concept::BadBishop => "a bad bishop, with three pawns fixed on its colour".into(),
        Concept::PinnedToKing(piece) => format!("{} pinned to the king", a(piece)),
        Concept::PinnedToQueen(piece) => format!("{} pinned to the queen", a(piece)),
        Concept::BoxedRook(rook) => format!("{} shut in by the king", a(rook)),
        Concept::ShelteredKing => "a king that is sheltered on the wing".into(),
        Concept::KingInCentre => "the king in the centre".into(),
        Concept::CannotCastle => "a king that is stuck in the centre".into(),
        Concept::BareKing => "a king that has no pawn cover".into(),
        Concept::ThinCover => "at most one pawn to cover the king".into(),
        Concept::KingDrawnOut => "a king that is out in the open".into(),
        Concept::OpenFileAtKing { file } => {
            format!("a king under pressure down the {}-file", letter(file))
        }
        Concept::KingAttack { pieces } => {
            let count = ["two", "three", "four"]
                .get(usize::from(pieces).saturating_sub(2))
                .unwrap_or(&"five");
            format!("{count} pieces aimed at {theirs} king")
        }
        Concept::QueenAtKing(queen) => format!("{}, close to {theirs} king", a(queen)),
        Concept::ActiveKing => "the more active king".into(),
        Concept::PawnEnding => "a pawn ending".into(),
        Concept::RookEnding => "a rook ending".into(),
        Concept::MinorPieceEnding => "a minor-piece ending".into(),
        Concept::OppositeBishops => "an ending with opposite-coloured bishops".into(),
        Concept::QueensOff => "a position without queens".into(),
    }
}
