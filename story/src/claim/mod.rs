//! The typed statements that sentences are rendered from and that the audit checks.

mod evidence;
mod mechanism;
mod point;
mod standing;

pub(crate) use evidence::{Evidence, RoadNow, SumNow};
pub use mechanism::{Cause, Contest, Defence, PriorMove, Refuted, SquareName, TradeFlaw};
use plytale_chess::{
    Draw, Piece, Placed, Score, concepts::Feature, fortress::Fortress, motifs::Motif,
};
pub use point::Point;
pub(crate) use point::{FORCING, NOTABLE};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub(crate) use standing::{Degree, Gist, Standing};

#[doc(hidden)]
pub use crate::released::claim::*;

/// "The mover" is the side that moves first in the scene.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "part", rename_all = "kebab-case")]
pub enum Claim {
    Headline(Headline),
    Step {
        /// Counting from 1.
        ply: usize,
        #[serde(flatten)]
        purpose: Purpose,
    },
    Closing(Closing),
    People(People),
    Refuted(Refuted),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Headline {
    /// Opens a consequence: what the move before the scene was.
    Verdict {
        san: String,
        verdict: Verdict,
    },
    /// Opens the scene of the correct move, which is its first step.
    Better,
    /// Opens a puzzle's solution: the second-best first move, and the mover's score after it.
    Key {
        second: String,
        score: Score,
    },
    /// The mover mates in at most this many moves, and `line` is one way.
    Mate {
        moves: u16,
        line: Vec<String>,
    },
    /// The mover gains `spoils` on the told line, and `net` on every road if the scene is proved.
    Sum {
        net: i32,
        spoils: Spoils,
        scope: Scope,
    },
    /// The captures that led into the scene from `fen`, what the last of them took, and the
    /// mover's sum when they are counted. An exchange that favoured the mover counts as even.
    Exchange {
        fen: Option<String>,
        moves: Vec<String>,
        took: Option<Piece>,
        balance: i32,
    },
    /// The move before the scene captured, and what it took is not known.
    UnknownCapture {
        san: String,
    },
    /// True of the position after the scene's one step.
    Fact(Fact),
    Cause(Cause),
    Contrast(Box<Contrast>),
    /// The mover has gained `spoils` at the end of the engine's line, which is not proved.
    LongGain {
        line: Vec<String>,
        spoils: Spoils,
    },
    /// The scene's first step makes a threat.
    Tempo {
        by: Tempo,
    },
    /// From `fen`, `san` was there in place of the move before the scene, and makes this threat.
    MissedThreat {
        fen: String,
        san: String,
        threat: ThreatLine,
    },
    /// The engine scores the game as drawn, and each of the mover's moves in its line gives check.
    Perpetual {
        line: Vec<String>,
    },
    /// The scene starts in a drawn position.
    Draw {
        by: Draw,
    },
    /// The scene starts in checkmate.
    Checkmate,
    /// From `fen`, `line` was there in place of the move before the scene.
    Missed {
        fen: String,
        line: Vec<String>,
        chance: Chance,
        /// The first tactic in it, with its ply.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        tactic: Option<(usize, Motif)>,
    },
    /// The mover loses no material along `line`.
    Safe {
        line: Vec<String>,
    },
    /// The mover is not mated, as after the move that was played.
    AvoidsMate {
        score: Score,
    },
    /// The mover's score, and what it was before the move that led here.
    Score {
        score: Score,
        was: Option<Score>,
    },
    /// Follows the verdict on a mistake that is labelled a blunder.
    Blunder,
    /// The pieces behind a sum that is less than the told line's: those of `line`, the road that loses least.
    Least {
        line: Vec<String>,
        spoils: Spoils,
    },
    /// The sum in pieces, counted from the start of the exchange that led into the scene.
    /// `line` starts at `fen`.
    Overall {
        fen: String,
        line: Vec<String>,
        spoils: Spoils,
    },
    /// The scene's first step meets the enemy's move `san`.
    Meets {
        san: String,
        #[serde(flatten)]
        by: Defence,
    },
    /// The mover checks the enemy king, takes its pawns or aims at it, in `line`.
    KingAttack {
        line: Vec<String>,
        /// The king is on the d- or the e-file, near its first rank.
        in_centre: bool,
    },
    /// The mover loses `spoils` in the engine's `line` all the same, counted for the other side.
    StillLoses {
        line: Vec<String>,
        spoils: Spoils,
    },
    /// The feature is there at the end of `line`, which may go on past the steps, and was not before the mistake.
    Leads {
        line: Vec<String>,
        feature: Feature,
    },
    /// The engine scores the game as drawn, and `line` ends it.
    DrawnLine {
        line: Vec<String>,
        by: Draw,
    },
    /// At the end of `line`, the side that does not move first in the scene cannot win.
    Fortress {
        line: Vec<String>,
        by: Fortress,
    },
    /// The mover's result by the tablebases, and what it was before the move that led here.
    Exact {
        result: TableResult,
        was: Option<TableResult>,
    },
    /// The scene's gain only makes up for what the move before it took.
    Regains,
    /// The reason is what the scene's first step does.
    FirstStep,
    /// The reason is the better move, `san`, which the other scene shows.
    PassesUp {
        san: String,
        /// What that move would have done.
        point: Option<Point>,
    },
}

/// A result with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum TableResult {
    Win,
    Draw,
    Loss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Mistake,
    Inaccuracy,
    Sound,
}

/// The mover's gain in pieces. Like pieces that were traded for each other are left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Spoils {
    pub won: Vec<Piece>,
    pub given: Vec<Piece>,
    pub promoted: Vec<Piece>,
    /// The other side's promotions.
    pub conceded: Vec<Piece>,
}

/// How far the told line speaks for the roads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Scope {
    /// No road loses less.
    Every,
    /// The pieces fall on every road, but a little may come back afterwards.
    AtLeast,
    /// A road that leaves the line early loses less.
    MainLine,
    /// A road is not shown to lose anything.
    Possible,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "fact", rename_all = "kebab-case")]
pub enum Fact {
    /// The other side's piece is attacked and undefended.
    Loose(Placed),
    /// The other side's piece is attacked and has no safe square.
    Trapped(Placed),
    /// The other side's king has no pawn cover, perhaps `already` before the step.
    BareKing { already: bool },
    /// The mover has a passed pawn on the sixth rank or beyond.
    PassedPawn(Placed),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "chance", rename_all = "kebab-case")]
pub enum Chance {
    Mate {
        moves: u16,
    },
    Material {
        spoils: Spoils,
    },
    /// To take this piece, which has just captured.
    Recapture(Placed),
    /// To hold the draw by checking.
    Perpetual,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Purpose {
    Moves {
        piece: Piece,
    },
    Castles,
    Capture {
        piece: Piece,
    },
    /// The capture answers one on the same square.
    Recapture,
    Promotion {
        piece: Piece,
    },
    OutOfCheck,
    /// The piece was threatened, and is safe where it goes.
    Escape,
    Check,
    Checkmate,
    Fork {
        targets: Vec<Placed>,
    },
    /// A new threat, by the piece that moved or by one that it uncovered.
    Attack {
        by: Placed,
        target: Placed,
        uncovered: bool,
    },
    Tactic(Motif),
    /// What the mover would do if the other side passed.
    Threatens(ThreatLine),
    /// What the other side would have done if the mover had passed.
    Stops(ThreatLine),
    /// The mover did not have this before.
    Gains(Feature),
    /// A knight or a bishop leaves the first rank.
    Develops,
    Sacrifice,
    OnlyLegalMove,
    /// No other move is a road.
    Forced,
    /// Another road at this ply is not proved.
    Conditional,
    Sum {
        net: i32,
    },
    Point(Point),
}

/// Scores are the mover's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Closing {
    /// The other side can't get the material back.
    Final {
        score: Score,
    },
    /// The road that keeps the story from being proved.
    WayOut {
        ply: usize,
        san: String,
    },
    Standing {
        score: Score,
    },
    /// What the mistake did to the score.
    Swing {
        score: Score,
        was: Score,
    },
    /// The mover was worse before the mistake.
    BackToLevel {
        score: Score,
        was: Score,
    },
    /// The mover is ahead in material, and the game is level all the same.
    PaidFor {
        score: Score,
    },
    /// The steps end in stalemate.
    Stalemate,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Menace")]
pub struct ThreatLine {
    pub line: Vec<String>,
    pub chance: Chance,
}

/// A feature that is there at the end of three quarters or more of one move's sampled lines, and
/// of at most a quarter of the other's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Contrast {
    /// Before the two moves.
    pub fen: String,
    pub feature: Feature,
    pub after: Course,
    /// It is there at `fen`.
    pub had: bool,
    /// It is there right after the move.
    pub at_once: bool,
    /// For a lead in material, how much of it is new.
    pub gain: Option<i32>,
    /// A short way to it from `fen`, or nothing.
    pub example: Vec<String>,
    /// The samples, from `fen`, with spaces between the moves.
    pub played: Vec<String>,
    pub better: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Course {
    Played,
    Better,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Tempo {
    Fork,
    Mate,
    /// The piece that moved would make the capture.
    Attack,
    Threat,
}

/// By Maia's network for `rating`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum People {
    /// The share that plays the scene's first move.
    Finds {
        percent: u8,
        rating: u16,
    },
    Branch(Branch),
}

/// A likely move of the defender's that the steps do not take.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Branch {
    pub ply: usize,
    pub percent: u8,
    pub rating: u16,
    /// The move and what follows, as far as the evidence goes.
    pub line: Vec<String>,
    pub fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "fate", rename_all = "kebab-case")]
pub enum Fate {
    Mated,
    /// The mover keeps this sum.
    Loses {
        net: i32,
    },
    /// The mover's score, where no sum is shown.
    Stands {
        score: Score,
    },
}

impl std::ops::Neg for TableResult {
    type Output = TableResult;

    fn neg(self) -> TableResult {
        match self {
            TableResult::Win => TableResult::Loss,
            TableResult::Draw => TableResult::Draw,
            TableResult::Loss => TableResult::Win,
        }
    }
}

impl ThreatLine {
    pub(crate) fn is_of_a_pawn(&self) -> bool {
        matches!(&self.chance, Chance::Material { spoils } if spoils.net() <= 1)
    }
}

impl Spoils {
    /// The same, as the other side sees it.
    pub(crate) fn reversed(self) -> Spoils {
        Spoils {
            won: self.given,
            given: self.won,
            promoted: self.conceded,
            conceded: self.promoted,
        }
    }

    /// The gain in points.
    pub fn net(&self) -> i32 {
        let value = |piece: &Piece| plytale_chess::material::value((*piece).into());
        let taken = |pieces: &[Piece]| pieces.iter().map(value).sum::<i32>();
        let made = |pieces: &[Piece]| taken(pieces) - pieces.len() as i32;
        taken(&self.won) - taken(&self.given) + made(&self.promoted) - made(&self.conceded)
    }
}

impl Purpose {
    /// It says nothing about why the move is played.
    pub fn is_plain(&self) -> bool {
        matches!(self, Purpose::Moves { .. })
    }

    pub fn is_threat(&self) -> bool {
        matches!(self, Purpose::Fork { .. } | Purpose::Attack { .. })
    }
}
