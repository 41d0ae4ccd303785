//! How a mistake comes about.

use plytale_chess::{
    Piece, Placed,
    concepts::{Column, Feature},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shakmaty::Square;

use super::{Contest, Spoils, SquareName, ThreatLine};

/// What the mistake, the move before the scene, did wrong. "The enemy" is the side that punishes
/// it. Pieces are named where they stand after the mistake, unless a field says otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "cause", rename_all = "kebab-case")]
pub enum Cause {
    /// The scene's first move was threatened already.
    IgnoresThreat(ThreatLine),
    /// The piece that moved was guarding a square that the scene's line uses.
    Unguards {
        /// The piece that moved, on the square that it left.
        guard: Placed,
        /// The square that it no longer guards.
        #[serde(with = "plytale_chess::square")]
        #[schemars(with = "String")]
        square: Square,
    },
    /// The piece has no defender.
    ///
    /// Only moments that were stored without a `reason` have this.
    LeavesLoose(Placed),
    /// The piece could be won before the move, and still can.
    LeavesHanging {
        /// The erring side's piece that can be won.
        piece: Placed,
        /// Its attackers and defenders after the mistake.
        count: Contest,
        /// The enemy's last move, if that is known to have made the threat; otherwise null.
        since: Option<PriorMove>,
    },
    /// Two pieces could be won, and the move saves only one.
    SavesOne {
        /// The kind of piece that moved to safety.
        saved: Piece,
        /// The piece that can still be won.
        left: Placed,
    },
    /// The piece moves to a square where it can be won.
    StepsIntoCapture {
        /// The piece that moved.
        piece: Placed,
        /// The enemy piece that can take it.
        by: Placed,
        /// The attackers and defenders of the piece on its new square.
        count: Contest,
    },
    /// The move captures on a guarded square, and loses material by it.
    TakesGuarded {
        /// The enemy piece that was taken, where it stood.
        took: Placed,
        /// The enemy piece that can take back.
        by: Placed,
        /// The attackers and defenders of the capturing piece after the mistake, so the attackers
        /// are the enemy's guards.
        count: Contest,
    },
    /// The piece that moved was guarding another.
    Abandons {
        /// The piece that moved, on the square that it left.
        guard: Placed,
        /// The piece that lost its guard, and can be won.
        piece: Placed,
    },
    /// The piece that moved stood between an enemy piece and a square.
    Opens {
        /// The enemy piece whose line is opened.
        by: Placed,
        /// The square that the enemy piece reaches along that line.
        square: SquareName,
        /// The kind of piece on that square; null if the square is empty.
        exposed: Option<Piece>,
    },
    /// The piece moves in between one of its own side's pieces and a square that this guarded.
    CutsOff {
        /// The piece whose line is blocked.
        guard: Placed,
        /// The square that it no longer guards.
        square: SquareName,
    },
    /// The piece moves to where one of the enemy's moves in the scene attacks or pins it.
    WalksInto {
        /// The piece that moved.
        piece: Placed,
    },
    /// The piece moves to where the scene's first move attacks it, and nothing is won.
    GivesTempo {
        /// The piece that moved.
        piece: Placed,
    },
    /// The piece takes a square from its own king, whose mate depends on that.
    TakesFlight {
        /// Where the piece went, and where the king could otherwise have fled.
        square: SquareName,
    },
    /// A pawn in front of the king moves.
    Loosens,
    /// The king moves up to its third rank or beyond, with no pawn of its own ahead of it, while
    /// the enemy has a queen.
    WalksOut,
    /// A pawn captures away from a file, which the scene's line then uses.
    OpensFile {
        /// The file that the pawn left, which then has no pawn of its side.
        file: Column,
    },
    /// The move trades off the last pieces.
    EntersPawnEnding,
    /// The move starts an exchange of unlike pieces: "gives a bishop and a knight for a rook and a
    /// pawn".
    Trades {
        /// The captures of the exchange, in SAN, starting with the mistake.
        line: Vec<String>,
        /// What the erring side wins and gives in it.
        spoils: Spoils,
    },
    /// The move trades a piece for one of equal worth.
    TradesOff {
        /// The kind of piece that captures, and is taken back.
        gives: Piece,
        /// The kind of enemy piece that it takes.
        takes: Piece,
        /// What is wrong with the trade; null if nothing in particular was found.
        flaw: Option<TradeFlaw>,
    },
    /// The scene's first moves trade one of the erring side's pieces for one of equal worth.
    AllowsTrade {
        /// The kind of piece that the erring side loses.
        gives: Piece,
        /// The kind of piece that it gets in return.
        takes: Piece,
        /// What is wrong with the trade for the erring side.
        flaw: TradeFlaw,
    },
    /// The piece moves to where it is pinned.
    PinsItself {
        /// The piece that moved.
        piece: Placed,
        /// The piece of its own side that it is pinned to.
        behind: Placed,
    },
    /// The piece moves onto the line of an enemy piece, with one more enemy piece between them.
    LinesUp {
        /// The piece that moved.
        piece: Placed,
        /// The enemy piece that would attack it if the one between them moved away.
        by: Placed,
    },
    /// A pawn's move leaves its side with a weakness, at once or after a trade on its square.
    Weakens {
        /// The weakness: doubled pawns, or an isolated pawn.
        feature: Feature,
    },
    /// In the opening, a pawn takes the square to which the king's knight would come out.
    TakesKnightSquare,
    /// The piece that moved was pinning an enemy piece.
    ReleasesPin {
        /// The enemy piece that is no longer pinned.
        piece: Placed,
    },
    /// The move takes a pawn that is not taken back, in place of what the position asks for.
    GrabsPawn,
    /// The move takes nothing and gives no check, and is worth about as much as passing.
    TooSlow,
    /// The king castles on the wing where one of the scene's moves advances a pawn.
    CastlesIntoStorm,
    /// The move takes a pawn with a pawn, and is taken back.
    ReleasesTension,
    /// The piece that moved stands in the way of a centre pawn that has not moved, or takes most of
    /// another piece's squares.
    ShutsIn {
        /// The erring side's pawn, bishop or rook that is shut in.
        piece: Placed,
    },
    /// The piece moves to the edge or backwards, and has few squares there.
    Sidelines {
        /// The piece that moved.
        piece: Placed,
    },
    /// In the opening, a piece that is out moves again, or a flank pawn moves, while other pieces
    /// are still at home.
    LosesTime {
        /// How many of the erring side's knights and bishops are on its first rank.
        undeveloped: u8,
    },
    /// The king could catch a passed pawn before its move, and cannot after it.
    LeavesSquare {
        /// The enemy's passed pawn.
        pawn: Placed,
    },
    /// In an ending, the king or a knight moves further from a pawn that matters.
    Strays {
        /// An enemy pawn that then advances, or one of the erring side's that the enemy king goes
        /// for.
        pawn: Placed,
    },
    /// The piece that moved stood right in front of a passed pawn.
    Unblocks {
        /// The enemy's passed pawn, which moves in the scene.
        pawn: Placed,
    },
    /// The king moves without castling, which it could still do.
    GivesUpCastling,
    /// The move gives check or attacks a piece, and the scene's first move simply steps away.
    EmptyThreat {
        /// The enemy piece that is attacked, which is the king for a check.
        target: Placed,
    },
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
    WeakSquares {
        /// True if the bishop moved on the dark squares, and false if on the light ones.
        are_dark: bool,
    },
}

/// The other side's move before the mistake, which made the threat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct PriorMove {
    /// The move, in SAN.
    pub san: String,
    /// The new attacker is not the piece that moved.
    pub uncovered: bool,
}
