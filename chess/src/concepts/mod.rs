//! What can be read off a board, in the same way for either colour.

mod facts;
mod kings;
mod pawns;
mod pieces;
mod weight;

pub use facts::{far_passed_pawns, has_pawn_cover, loose_pieces, trapped_pieces};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shakmaty::{Bitboard, Board, Chess, Color, File, Position as _, Role, Square};
pub use weight::{Valence, Weight};

use crate::{Placed, Side, material, tactics};

/// Something that a side has in a position. Ranks are counted from that side's own end. A king's
/// cover is its own pawns on its file or one beside it, level with it or up to two ranks ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "concept", rename_all = "kebab-case")]
pub enum Concept {
    /// The side leads in material by at least this much.
    Material {
        /// The lead, in pawns. A negative number means that the side is behind by no more than
        /// that.
        lead: i32,
    },
    /// Two more knights and bishops than the enemy, one rook fewer, and as many queens.
    TwoPiecesForARook,
    /// One rook more, one knight or bishop fewer, and as many queens.
    RookForAPiece,
    /// More knights and bishops, and as many rooks and queens.
    ExtraPiece,
    /// A queen against none.
    OnlyQueen,

    /// A pawn with no enemy pawn ahead of it on its file or those beside it.
    PassedPawn {
        /// The pawn's file.
        file: Column,
    },
    /// A passed pawn on the sixth rank or beyond.
    FarPassedPawn {
        /// The pawn's file.
        file: Column,
    },
    /// A pawn that is one step from promoting.
    PawnOnTheSeventh {
        /// The pawn's file.
        file: Column,
    },
    /// A passed pawn that another pawn defends.
    ProtectedPassedPawn {
        /// The file of the passed pawn.
        file: Column,
    },
    /// Passed pawns on two neighbouring files.
    ConnectedPassedPawns {
        /// Of the two files, the one nearer the a-file.
        file: Column,
    },
    /// Two or more of the side's pawns on one file.
    DoubledPawns {
        /// The file that they share.
        file: Column,
    },
    /// A pawn with none of its side's pawns on the files beside it.
    IsolatedPawn {
        /// The pawn's file.
        file: Column,
    },
    /// A pawn whose neighbours have all gone ahead, while an enemy pawn guards the square before
    /// it.
    BackwardPawn(Placed),
    /// Pawns on the fourth or fifth rank of both centre files.
    PawnCentre,
    /// A pawn on the c- to f-file, in the enemy's half and defended by another.
    Wedge(Placed),

    /// A knight or bishop on ranks four to six that a pawn defends, with no enemy pawn ahead of it
    /// on the files beside it.
    Outpost(Placed),
    /// A knight on d4, e4, d5 or e5.
    CentralKnight(Placed),
    /// A rook on a file with no pawn and no enemy rook.
    OpenFile {
        /// The rook's file.
        file: Column,
    },
    /// Two or more of the side's rooks on one file.
    DoubledRooks {
        /// The file that they share.
        file: Column,
    },
    /// A rook on the seventh rank.
    SeventhRank,
    /// A rook behind a passed pawn of its own side, with nothing between them.
    RookBehindPassedPawn {
        /// The file of the rook and the pawn.
        file: Column,
    },
    /// Two bishops against fewer.
    BishopPair,
    /// A bishop that bears on two of the four centre squares.
    LongDiagonal(Placed),
    /// A queen, rook or knight on the sixth rank or beyond, and not attacked.
    Invader(Placed),
    /// At least two fewer knights and bishops on the first rank than the enemy has.
    Development,
    /// At least ten more squares for the pieces than the enemy's have.
    Freedom,
    /// A knight, bishop, rook or queen with at most one square to go to that no enemy pawn guards.
    Passive(Placed),
    /// A knight on the a- or h-file.
    KnightOnTheRim(Placed),
    /// The side's only bishop has three or more of its own pawns on its colour, each blocked by an
    /// enemy pawn.
    BadBishop,
    /// A knight, bishop, rook or queen that shields its king from an enemy piece.
    PinnedToKing(Placed),
    /// A knight or bishop that shields the queen from a rook or bishop.
    PinnedToQueen(Placed),
    /// A rook on the first rank between its king and the near corner.
    BoxedRook(Placed),

    /// The king is on the first rank, off the d-, e- and f-files, with at least two pawns as cover.
    ShelteredKing,
    /// The king is on the d- or e-file.
    KingInCentre,
    /// The king is on the d-, e- or f-file with no right to castle.
    CannotCastle,
    /// The king has no pawn as cover.
    BareKing,
    /// The king has at most one pawn as cover.
    ThinCover,
    /// The king is on the third rank or beyond.
    KingDrawnOut,
    /// An enemy rook or queen stands on the king's file or one beside it. The side has no pawn on
    /// that file, and no enemy pawn stands between that piece and the king's rank.
    OpenFileAtKing {
        /// The file of the enemy rook or queen.
        file: Column,
    },
    /// Several of the side's pieces bear on the squares around the enemy king.
    KingAttack {
        /// At least this many do, not counting the king and the pawns. It is 2 or more.
        pieces: u8,
    },
    /// A queen within two squares of the enemy king.
    QueenAtKing(Placed),
    /// The king is on the fourth rank or beyond, and further advanced than the enemy king.
    ActiveKing,

    /// The side is behind in material, and has few pieces left.
    TradedDown {
        /// It has at most this many besides the king and the pawns. The number is from 1 to 3.
        pieces: u8,
    },
    /// Only kings and pawns are left.
    PawnEnding,
    /// Each side has a rook or more, and nothing else but its king and pawns.
    RookEnding,
    /// Each side has at least one knight or bishop, and there are no rooks or queens.
    MinorPieceEnding,
    /// Besides kings and pawns, each side has just one bishop, and the two move on opposite
    /// colours.
    OppositeBishops,
    /// Neither side has a queen.
    QueensOff,
}

/// A file of the board, as it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Column {
    /// The a-file.
    A,
    /// The b-file.
    B,
    /// The c-file.
    C,
    /// The d-file.
    D,
    /// The e-file.
    E,
    /// The f-file.
    F,
    /// The g-file.
    G,
    /// The h-file.
    H,
}

impl From<File> for Column {
    fn from(file: File) -> Column {
        use Column::{A, B, C, D, E, F, G, H};
        [A, B, C, D, E, F, G, H][file as usize]
    }
}

impl From<Column> for File {
    fn from(column: Column) -> File {
        File::ALL[column as usize]
    }
}

/// Something that one side has in a position, such as a passed pawn. Ranks are counted from that
/// side's own end. A king's cover is its own pawns on its file or one beside it, level with it or
/// up to two ranks ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Feature {
    /// The side that has it, whether it is an asset or a weakness.
    pub side: Side,
    /// What the side has.
    #[serde(flatten)]
    pub concept: Concept,
}

/// A position's features, worked out once.
pub struct Features {
    board: Board,
    all: Vec<Feature>,
}

impl Features {
    /// Finds the features of both sides. Those of `first` come first, so that the order is the same
    /// with the colours swapped.
    pub fn of(chess: &Chess, first: Color) -> Features {
        let of_side = |side: Color| {
            let own = concepts(chess, side).into_iter();
            own.map(move |concept| Feature { side: side.into(), concept })
        };
        let all = of_side(first).chain(of_side(!first)).collect();
        Features { board: chess.board().clone(), all }
    }

    /// All the features of both sides. Each side's material is listed once, with its exact lead.
    pub fn iter(&self) -> impl Iterator<Item = Feature> {
        self.all.iter().copied()
    }

    /// Whether the position has a feature. A lead in material counts as any smaller lead too.
    pub fn has(&self, feature: Feature) -> bool {
        match feature.concept {
            Concept::Material { lead } => material::lead(&self.board, feature.side.into()) >= lead,
            _ => self.all.contains(&feature),
        }
    }

    /// Whether the position has a feature, and is of a kind in which it makes a difference.
    pub fn shows(&self, feature: Feature) -> bool {
        self.has(feature) && weight::matters(feature, &self.board)
    }
}

fn concepts(chess: &Chess, side: Color) -> Vec<Concept> {
    let view = View { board: chess.board(), side };
    let mut found = vec![Concept::Material { lead: material::lead(view.board, side) }];
    kings::add(view, chess.castles().has_color(side), &mut found);
    pawns::add(view, &mut found);
    pieces::add(view, &mut found);
    found
}

/// The board as one side sees it.
#[derive(Clone, Copy)]
struct View<'a> {
    board: &'a Board,
    side: Color,
}

impl<'a> View<'a> {
    fn enemy(self) -> View<'a> {
        View { side: !self.side, ..self }
    }

    fn own(self, role: Role) -> Bitboard {
        self.board.by_piece(role.of(self.side))
    }

    /// All but the king and the pawns.
    fn officers(self) -> Bitboard {
        self.board.by_color(self.side) & !self.board.pawns() & !self.board.kings()
    }

    fn placed(self, squares: Bitboard) -> Vec<Placed> {
        tactics::dearest_first(self.board, squares, self.side)
    }

    /// The rank, from 1 at the side's own end.
    fn height(self, square: Square) -> i32 {
        self.side.relative_rank(square.rank()) as i32 + 1
    }

    fn pawn_attacks(self) -> Bitboard {
        let attacks = |pawn| shakmaty::attacks::pawn_attacks(self.side, pawn);
        self.own(Role::Pawn).into_iter().map(attacks).fold(Bitboard::EMPTY, |all, more| all | more)
    }

    /// The enemy's pawns that are ahead of a square, on its file and those beside it.
    fn stoppers(self, square: Square) -> Bitboard {
        let stops = |pawn: &Square| {
            pawn.file().distance(square.file()) <= 1 && self.height(*pawn) > self.height(square)
        };
        self.enemy().own(Role::Pawn).into_iter().filter(stops).collect()
    }

    fn passed_pawns(self) -> Bitboard {
        self.own(Role::Pawn).into_iter().filter(|pawn| self.stoppers(*pawn).is_empty()).collect()
    }

    /// The pawns beside the king or up to two ranks ahead of it, within a file.
    fn cover(self) -> usize {
        let Some(king) = self.board.king_of(self.side) else { return 0 };
        let covers = |pawn: &Square| {
            pawn.file().distance(king.file()) <= 1
                && (0..=2).contains(&(self.height(*pawn) - self.height(king)))
        };
        self.own(Role::Pawn).into_iter().filter(covers).count()
    }
}

fn add_those<const N: usize>(found: &mut Vec<Concept>, concepts: [(bool, Concept); N]) {
    found.extend(concepts.into_iter().filter_map(|(holds, concept)| holds.then_some(concept)));
}
