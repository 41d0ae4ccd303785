//! How a mistake comes about, and how another move would have prevented it.

use plytale_chess::{
    Piece, Placed, Score,
    concepts::{Column, Feature},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shakmaty::Square;

use super::{Chance, Point, Spoils, ThreatLine};

/// A square, written as in "e4".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SquareName(
    #[serde(with = "plytale_chess::square")]
    #[schemars(with = "String")]
    pub Square,
);

/// The pieces that bear on a square, with those that stand behind them on the same line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Contest {
    pub attackers: u8,
    pub defenders: u8,
}

/// What the move before the scene did wrong. Pieces are named where they stand after it, and a
/// `guard` that moved where it stood before.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "cause", rename_all = "kebab-case")]
pub enum Cause {
    /// The scene's first move was threatened already.
    IgnoresThreat(ThreatLine),
    /// The piece that moved was guarding a square that the scene's line uses.
    Unguards {
        guard: Placed,
        #[serde(with = "plytale_chess::square")]
        #[schemars(with = "String")]
        square: Square,
    },
    /// The piece has no defender.
    LeavesLoose(Placed),
    /// The piece could be won before the move, and still can.
    LeavesHanging { piece: Placed, count: Contest, since: Option<PriorMove> },
    /// Two pieces could be won, and the move saves only one.
    SavesOne { saved: Piece, left: Placed },
    /// The piece moves to a square where `by` can take it.
    StepsIntoCapture { piece: Placed, by: Placed, count: Contest },
    /// The move captures on a square that `by` guards.
    TakesGuarded { took: Placed, by: Placed, count: Contest },
    /// The piece that moved was guarding another.
    Abandons { guard: Placed, piece: Placed },
    /// The piece that moved stood between the enemy's `by` and a square, which may hold a piece.
    Opens { by: Placed, square: SquareName, exposed: Option<Piece> },
    /// The piece moves in between `guard` and a square.
    CutsOff { guard: Placed, square: SquareName },
    /// The piece moves to where one of the enemy's moves in the scene attacks or pins it.
    WalksInto { piece: Placed },
    /// The piece moves to where the scene's first move attacks it, and nothing is won.
    GivesTempo { piece: Placed },
    /// The piece takes a square from its own king, whose mate depends on that.
    TakesFlight { square: SquareName },
    /// A pawn in front of the king moves.
    Loosens,
    /// The king moves up to its third rank or beyond, with no pawn of its own ahead of it, while the
    /// enemy has a queen.
    WalksOut,
    /// A pawn captures away from a file, which the scene's line then uses.
    OpensFile { file: Column },
    /// The move trades off the last pieces.
    EntersPawnEnding,
    /// The move starts an exchange. `line` starts with it, and `spoils` are its side's.
    Trades { line: Vec<String>, spoils: Spoils },
    /// The move trades a piece for one of equal worth.
    TradesOff { gives: Piece, takes: Piece, flaw: Option<TradeFlaw> },
    /// The scene's first moves trade one of the erring side's pieces for one of equal worth.
    AllowsTrade { gives: Piece, takes: Piece, flaw: TradeFlaw },
    /// The piece moves to where it is pinned.
    PinsItself { piece: Placed, behind: Placed },
    /// The piece moves onto the line of the enemy's `by`, with one enemy piece between them.
    LinesUp { piece: Placed, by: Placed },
    /// A pawn's move leaves its side with this weakness, at once or after a trade on its square.
    Weakens { feature: Feature },
    /// In the opening, a pawn takes the square to which the king's knight would come out.
    TakesKnightSquare,
    /// The piece that moved was pinning this one, which is now free.
    ReleasesPin { piece: Placed },
    /// The move takes a pawn that is not taken back, in place of what the position asks for.
    GrabsPawn,
    /// The move takes nothing and gives no check, and is worth about as much as passing.
    TooSlow,
    /// The king castles on the wing where one of the scene's moves advances a pawn.
    CastlesIntoStorm,
    /// The move takes a pawn with a pawn, and is taken back.
    ReleasesTension,
    /// The piece stands in the way of a centre pawn that has not moved, or takes most of another piece's squares.
    ShutsIn { piece: Placed },
    /// The piece moves to the edge or backwards, and has few squares there.
    Sidelines { piece: Placed },
    /// In the opening, a piece that is out moves again, or a flank pawn moves, while this many are at home.
    LosesTime { undeveloped: u8 },
    /// The king could catch this passed pawn, and now cannot.
    LeavesSquare { pawn: Placed },
    /// The king moves further from this pawn.
    Strays { pawn: Placed },
    /// The piece stood right in front of this passed pawn.
    Unblocks { pawn: Placed },
    /// The king moves without castling, which it could still do.
    GivesUpCastling,
    /// The move gives check, or attacks `target`, and the scene's first move deals with that.
    EmptyThreat { target: Placed },
}

/// What is wrong with an even trade, for the side that makes or allows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum TradeFlaw {
    /// It has less material.
    Behind,
    /// It gives a developed piece for one that is still on the first rank.
    Undeveloped,
    /// It takes a bishop that has two or more of its own pawns fixed on its colour.
    BadBishop,
    /// Its piece bore on a square next to the enemy king.
    Attacker,
    /// It takes a piece that was pinned.
    Pinned,
    /// It trades queens while the enemy king is on a centre file, near its first rank.
    KingInCentre,
    /// The enemy has two more knights and bishops on the first rank.
    Lagging,
    /// It gives one of its two bishops for a knight, and the enemy has both.
    BishopPair,
    /// Its piece has many more squares than the one that it takes.
    Active,
    /// It gives a bishop for a knight, and most of its centre pawns stand on the other colour.
    WeakSquares { are_dark: bool },
}

/// The other side's move before the mistake, which made the threat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PriorMove {
    pub san: String,
    /// The new attacker is not the piece that moved.
    pub uncovered: bool,
}

/// How a scene's first move meets an enemy move. Pieces are named where they stand before it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "defence", rename_all = "kebab-case")]
pub enum Defence {
    /// It takes the piece that would have made the move.
    Removes { piece: Placed },
    /// It takes a piece that the enemy's idea needs later, or that backs the move up.
    RemovesHelper { piece: Placed },
    /// It takes a piece that attacks one of its own, which is then safe.
    RemovesAttacker { piece: Placed, of: Placed },
    /// The piece that could be won moves to where it cannot.
    Saves { piece: Placed },
    /// The piece that could be won captures something first.
    TradesOff { piece: Placed },
    /// The piece that could be won is safe, with one more defender.
    Defends { piece: Placed },
    /// It stands between the enemy's `by` and a square.
    Blocks { by: Placed, square: SquareName },
    /// The square has one more defender, or the piece that moved is a new one. The enemy's move
    /// `against` lands there, and if it `stops` it, that move would now lose material.
    Covers {
        square: SquareName,
        against: String,
        stops: bool,
        /// The new defender, if the move only opens its line.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        uncovered: Option<Piece>,
    },
    /// The enemy's checks run out in `line`, which starts with this move.
    EscapesChecks { line: Vec<String> },
    /// It takes the square to which an enemy pawn would advance.
    BarsPawn { square: SquareName },
    /// It puts a second piece between the enemy's `by` and one of its own.
    Screens { piece: Placed, by: Placed },
    /// The piece moves off the line of the enemy's `by`.
    LeavesLine { piece: Placed, by: Placed },
    /// The piece stays off the line of the enemy's `by`, or moves to a square that is not on it.
    KeepsOffLine { piece: Placed, by: Placed },
    /// The piece has a new square to go to.
    GivesRetreat { piece: Placed, square: SquareName },
    /// The enemy has no mate in two, and the engine sees none.
    AvoidsMate,
    /// The piece is not pinned.
    AvoidsPin { piece: Placed },
    /// It doubles no pawn.
    KeepsPawns,
    /// It gives check, or attacks something that must be seen to.
    GainsTime,
    /// A pawn's move or a capture starts the count of fifty moves again.
    RestartsCount,
    /// It reaches a position that has not been on the board before.
    AvoidsRepetition,
    /// The guard stays, and still bears on the square.
    KeepsGuard { guard: Placed, square: SquareName },
    /// The piece stays between the enemy's `by` and a square.
    KeepsShut { piece: Placed, by: Placed, square: SquareName },
    /// The piece that the enemy's move would have hit moves first.
    StepsAway { piece: Placed },
    /// The piece that would have fallen some moves later moves first.
    Withdraws { piece: Placed },
    /// The piece is one of two that the enemy's move would have attacked, and moves first.
    AvoidsFork { piece: Placed },
    /// The piece was pinned, and is no longer.
    Unpins { piece: Placed },
    /// The king has a new square to go to.
    MakesRoom { square: SquareName },
    /// The piece stays, and cannot be won.
    KeepsSafe { piece: Placed },
    /// The piece is not traded off.
    KeepsOn { piece: Piece },
    /// The pawn stays on its file.
    KeepsClosed { file: Column },
    /// The pawns in front of the king stay.
    KeepsCover,
    /// The king does not come further up the board.
    KeepsKingBack,
    /// The king can still catch this passed pawn.
    StaysInSquare { pawn: Placed },
    /// `line` starts with the enemy's move, which the next one parries, or punishes with `chance`.
    Answers { line: Vec<String>, chance: Option<Chance> },
}

/// A natural move of the defender's that the steps do not take, and how it is punished.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Refuted {
    /// The ply of the scene at which it would be played.
    pub ply: usize,
    /// The move, and its refutation.
    pub line: Vec<String>,
    /// What the refutation takes or mates, counted from after the move.
    pub chance: Option<Chance>,
    /// What the refutation does, where it takes nothing.
    pub point: Option<Point>,
    /// The refuting side's score, where the refutation is too long to show and wins.
    pub score: Option<Score>,
    /// The piece that makes the move was needed to guard this square, where the refutation lands.
    pub duty: Option<(Piece, SquareName)>,
}

impl Cause {
    /// The mistake itself starts a trade.
    pub(crate) fn is_a_trade(&self) -> bool {
        matches!(
            self,
            Cause::Trades { .. }
                | Cause::TradesOff { .. }
                | Cause::ReleasesTension
                | Cause::EntersPawnEnding
        )
    }
}

impl Defence {
    /// It only leaves alone what the mistake spoiled, so the move has a point of its own besides.
    pub(crate) fn only_keeps(&self) -> bool {
        matches!(
            self,
            Defence::KeepsGuard { .. }
                | Defence::KeepsShut { .. }
                | Defence::KeepsSafe { .. }
                | Defence::KeepsOn { .. }
                | Defence::KeepsClosed { .. }
                | Defence::KeepsCover
                | Defence::KeepsKingBack
                | Defence::AvoidsPin { .. }
                | Defence::KeepsPawns
                | Defence::KeepsOffLine { .. }
                | Defence::GainsTime
                | Defence::AvoidsRepetition
        )
    }
}
