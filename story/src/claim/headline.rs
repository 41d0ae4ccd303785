//! The statements about a whole scene.

use plytale_chess::{
    Draw, Piece, Placed, Score, concepts::Feature, fortress::Fortress, motifs::Motif,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Cause, Chance, Defence, Point, Spoils, ThreatLine};

/// A statement about a whole scene. "The mover" is the side that moves first in it, which in a
/// consequence is the opponent of the player who erred. Moves are written in SAN.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Headline {
    /// Opens a consequence by judging the move before the scene: "e3 was a mistake."
    Verdict {
        /// The move that is judged.
        san: String,
        /// How bad that move was.
        verdict: Verdict,
    },
    /// Opens the scene of the correct move, which is its first step.
    Better,
    /// Opens a puzzle's solution, whose first step is the key move: "The key is Qa5+."
    Key {
        /// The second-best first move.
        second: String,
        /// The mover's score after the second-best move.
        score: Score,
    },
    /// Opens the scene of a move that a reader asks about, which is its first step: "Rad1 is a good
    /// move."
    Graded {
        /// How the move compares with the engine's best.
        grade: Grade,
    },
    /// Opens the scene of a highlight, which is its first step: "Rxf6 was a sound sacrifice."
    Praised {
        /// What the move is praised for.
        feat: Feat,
    },
    /// Opens the scene of the best plan, whose first step is the engine's first choice.
    Best,
    /// Opens the scene of what follows an alternative to a good move: "Nxe5 would be worse."
    Instead {
        /// The alternative, which was played just before the scene.
        san: String,
    },
    /// What the other side would do if the mover could pass: "The threat is Qxb4."
    Threatened {
        /// The threat, or null if a pass would cost less than a pawn.
        threat: Option<ThreatLine>,
    },
    /// The mover can force mate: "It allows mate in 2."
    Mate {
        /// The most moves of its own that the mover needs.
        moves: u16,
        /// One way to mate, from the start of the scene. It may go on past the steps.
        line: Vec<String>,
    },
    /// The mover wins material: "It costs White a bishop: net +3 for Black."
    Sum {
        /// The mover's gain in pawns: the least on any road if the scene is proved, and otherwise
        /// the gain in the steps.
        net: i32,
        /// The pieces that the mover wins and gives in the steps.
        spoils: Spoils,
        /// How far the steps' gain holds on the other roads.
        scope: Scope,
    },
    /// Sets the scene's gain against the captures or the promotion that led into it: "Counting the
    /// pawn that Bxh7+ took, +2."
    Exchange {
        /// The position before `moves`; null if it is not known.
        fen: Option<String>,
        /// The run of captures on one square, or the promotion, that ends where the scene starts.
        moves: Vec<String>,
        /// What the last of these moves took; null if it only promoted.
        took: Option<Piece>,
        /// The mover's sum in pawns when these moves are counted. An exchange that favoured the
        /// mover counts as even.
        balance: i32,
    },
    /// The move before the scene captured, and what it took is not known.
    UnknownCapture {
        /// The capturing move.
        san: String,
    },
    /// Something that is true of the position after the scene's one step.
    ///
    /// Only moments that were stored without a `reason` have this.
    Fact(Fact),
    /// What the move before the scene did wrong: "It leaves the g5 bishop hanging."
    Cause(Cause),
    /// A positional reason: something that most good play has after one move, and lacks after the
    /// other.
    Contrast(Box<Contrast>),
    /// The mover wins material in the engine's line, which is not proved: "Black can win a pawn."
    LongGain {
        /// The moves from the start of the scene up to the gain. They may go on past the steps.
        line: Vec<String>,
        /// What the mover has won and given at the end of `line`.
        spoils: Spoils,
    },
    /// The scene's first step makes a threat.
    ///
    /// Only moments that were stored without a `reason` have this.
    Tempo {
        /// The kind of threat.
        by: Tempo,
    },
    /// Another move would have made a threat: "It misses Qh5, which threatens Qxf7#."
    ///
    /// Only moments that were stored without a `reason` have this.
    MissedThreat {
        /// The position in which the move before the scene was played.
        fen: String,
        /// The move that could have been played there.
        san: String,
        /// What that move would have threatened.
        threat: ThreatLine,
    },
    /// The engine scores the game as drawn, and the mover keeps checking: "It draws by perpetual
    /// check."
    Perpetual {
        /// The moves from the start of the scene. Each of the mover's gives check, except perhaps
        /// the first.
        line: Vec<String>,
    },
    /// The scene starts in a drawn position.
    Draw {
        /// The rule that makes it a draw.
        by: Draw,
    },
    /// The scene starts in checkmate.
    Checkmate,
    /// The move before the scene missed a chance: "It misses a fork with Nc7+."
    Missed {
        /// The position in which the move before the scene was played.
        fen: String,
        /// What could have been played from `fen`, starting with the better move.
        line: Vec<String>,
        /// What that line achieves for the side that erred.
        chance: Chance,
        /// The first tactic in the line, as a pair of its ply, counting from 1, and the tactic. It
        /// is left out if there is none.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        tactic: Option<(usize, Motif)>,
    },
    /// The mover gives nothing away: "It loses no material."
    ///
    /// Only moments that were stored without a `reason` have this.
    Safe {
        /// The moves that show it, from the start of the scene. They may go on past the steps.
        line: Vec<String>,
    },
    /// The mover escapes the mate that follows the move that was played: "It allows no quick mate."
    ///
    /// Only moments that were stored without a `reason` have this.
    AvoidsMate {
        /// The mover's score.
        score: Score,
    },
    /// How the game stands, in a scene that says nothing else: "White goes from better to worse."
    Score {
        /// The mover's score at the start of the scene.
        score: Score,
        /// The mover's score before the move that led here; null unless the scene is a consequence
        /// and that move is known to have raised the score.
        was: Option<Score>,
    },
    /// Follows the verdict on a mistake that is labelled a blunder.
    Blunder,
    /// Names the pieces behind the proved sum, where a road loses less than the steps do.
    Least {
        /// The road that loses least, from the start of the scene until it is at rest.
        line: Vec<String>,
        /// What the mover has won and given at the end of `line`.
        spoils: Spoils,
    },
    /// The mover's gain in pieces, counted from the start of the exchange that led into the scene.
    Overall {
        /// The position before that exchange.
        fen: String,
        /// The moves from `fen`: the exchange, and then those that make the gain.
        line: Vec<String>,
        /// What the scene's mover wins and gives in `line`, whichever side moves first there.
        spoils: Spoils,
    },
    /// The scene's first step meets an enemy move: "It guards a5 against Qa5+."
    Meets {
        /// The enemy move: the one that punishes the mistake or, in a consequence, the one that was
        /// missed.
        san: String,
        /// How the step meets it.
        #[serde(flatten)]
        by: Defence,
    },
    /// The mover checks the enemy king, takes its pawns or aims at it: "It goes for the king."
    KingAttack {
        /// The moves of the attack, which are the scene's steps.
        line: Vec<String>,
        /// The king is on the d- or the e-file, near its first rank.
        in_centre: bool,
    },
    /// Even the better move loses material in the engine's line: "It can still cost a knight."
    StillLoses {
        /// The moves from the start of the scene up to the loss.
        line: Vec<String>,
        /// What the other side, and not the mover, wins and gives in `line`.
        spoils: Spoils,
    },
    /// The mover's play leads to a feature that was not there before the mistake, such as a passed
    /// pawn.
    Leads {
        /// The moves from the start of the scene that bring it about. They may go on past the
        /// steps.
        line: Vec<String>,
        /// What is on the board at the end of `line`.
        feature: Feature,
    },
    /// The engine scores the game as drawn, and the steps end it: "It draws by stalemate."
    DrawnLine {
        /// The moves from the start of the scene up to the draw.
        line: Vec<String>,
        /// The rule that ends the game.
        by: Draw,
    },
    /// The mover reaches a position that the other side cannot win.
    Fortress {
        /// The moves from the start of the scene to that position; empty if the scene starts in it.
        line: Vec<String>,
        /// Why the other side cannot win.
        by: Fortress,
    },
    /// What the tablebases say: "A drawn ending is now lost."
    Exact {
        /// The mover's result at the start of the scene.
        result: TableResult,
        /// The mover's result before the move that led here; null if it is not known, or if the
        /// scene is not a consequence.
        was: Option<TableResult>,
    },
    /// The scene's gain only makes up for what the move before it took.
    Regains,
    /// The reason is what the scene's first step does.
    FirstStep,
    /// The reason is the better move, which the other scene shows: "It misses Nf3."
    PassesUp {
        /// The better move.
        san: String,
        /// What that move would have done; null if it has no point worth telling.
        point: Option<Point>,
    },
}

/// One side's result with best play, by the tablebases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum TableResult {
    /// The side can force a win.
    Win,
    /// Neither side can force a win.
    Draw,
    /// The other side can force a win.
    Loss,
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

/// How bad the move that a moment explains was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// The move is labelled a mistake or a blunder, or it is a named move that the engine does not
    /// show to be good.
    Mistake,
    /// The move is labelled an inaccuracy, or has no label but is clearly worse than the best.
    Inaccuracy,
    /// The move is about as good as the best.
    Sound,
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

/// Something that can be seen on the board. "The mover" is the side that moves first in the scene.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "fact", rename_all = "kebab-case")]
pub enum Fact {
    /// The other side's piece is attacked and undefended.
    Loose(Placed),
    /// The other side's piece is attacked and has no safe square.
    Trapped(Placed),
    /// The other side's king has no pawn cover.
    BareKing {
        /// It had none before the step either.
        already: bool,
    },
    /// The mover has a passed pawn on the sixth rank or beyond.
    PassedPawn(Placed),
}

/// A feature that is there at the end of three quarters or more of one move's sampled lines, and
/// of at most a quarter of the other's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Contrast {
    /// The position in which the mistake was played, and the better move could have been.
    pub fen: String,
    /// What sets the lines of one move apart from those of the other.
    pub feature: Feature,
    /// The move whose lines have the feature.
    pub after: Course,
    /// The feature is already there at `fen`.
    pub had: bool,
    /// The feature is there right after the move that `after` names.
    pub at_once: bool,
    /// For a lead in material, how much of it is new, in pawns; null for any other feature.
    pub gain: Option<i32>,
    /// A short line from `fen` that reaches the feature, in SAN. It may be empty.
    pub example: Vec<String>,
    /// The sampled lines that start with the mistake. Each is one string of SAN moves from `fen`,
    /// with spaces between them.
    pub played: Vec<String>,
    /// The sampled lines that start with the better move, written as in `played`.
    pub better: Vec<String>,
}

/// One of the two moves that a contrast compares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Course {
    /// The mistake.
    Played,
    /// The move that should have been played.
    Better,
}

/// The kind of threat that a scene's first step makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Tempo {
    /// It threatens two pieces at once: "It allows a fork with Nc7+."
    Fork,
    /// It threatens mate: "It lets White go for mate with Qh5."
    Mate,
    /// It threatens a capture by the piece that moved: "It lets Black gain time with Nc6."
    Attack,
    /// It makes any other threat: "It lets White set up a threat with Re1."
    Threat,
}

/// How a move compares with the engine's best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Grade {
    /// It is the engine's first choice, or mates as fast.
    Good,
    /// It is within half a pawn of the best, and loses too little for a label.
    Equal,
    /// It is further behind the best, but still loses too little for a label.
    Playable,
    /// It has the label of an inaccuracy.
    Inaccuracy,
    /// It has the label of a mistake.
    Mistake,
    /// It has the label of a blunder.
    Blunder,
}

/// What a highlight is praised for. In each case every other move is a mistake or worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Feat {
    /// It gives up material.
    Sacrifice,
    /// It mates or wins material by a tactic.
    Tactic,
    /// It takes advantage of an error in the move before.
    Punishment,
    /// It is none of those.
    OnlyMove,
}

impl Headline {
    /// Whether it says that the mover mates or wins material.
    pub(crate) fn is_a_gain(&self) -> bool {
        matches!(self, Headline::Mate { .. } | Headline::Sum { .. } | Headline::LongGain { .. })
    }

    /// Whether it opens the scene of a good move by naming it.
    pub(crate) fn names_first_step(&self) -> bool {
        matches!(
            self,
            Headline::Better | Headline::Graded { .. } | Headline::Praised { .. } | Headline::Best
        )
    }
}
