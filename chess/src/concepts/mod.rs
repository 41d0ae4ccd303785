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

/// Something that a side has. Ranks are counted from its own end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "concept", rename_all = "kebab-case")]
pub enum Concept {
    /// A lead of this much or more, which may be negative.
    Material {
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

    PassedPawn {
        file: Column,
    },
    /// On the sixth rank or beyond.
    FarPassedPawn {
        file: Column,
    },
    PawnOnTheSeventh {
        file: Column,
    },
    ProtectedPassedPawn {
        file: Column,
    },
    /// On this file and the next.
    ConnectedPassedPawns {
        file: Column,
    },
    DoubledPawns {
        file: Column,
    },
    IsolatedPawn {
        file: Column,
    },
    /// Its neighbours have all gone ahead, and an enemy pawn guards the square before it.
    BackwardPawn(Placed),
    /// Pawns on the fourth or fifth rank of both centre files.
    PawnCentre,
    /// A pawn on the c- to f-file, in the enemy's half and defended by another.
    Wedge(Placed),

    /// A knight or bishop on ranks four to six, with a pawn behind it and none that can hit it.
    Outpost(Placed),
    CentralKnight(Placed),
    /// A rook on a file with no pawn and no enemy rook.
    OpenFile {
        file: Column,
    },
    DoubledRooks {
        file: Column,
    },
    SeventhRank,
    RookBehindPassedPawn {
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
    /// A piece with at most one square that no enemy pawn guards.
    Passive(Placed),
    KnightOnTheRim(Placed),
    /// The only bishop, with three or more pawns blocked by pawns on its colour.
    BadBishop,
    PinnedToKing(Placed),
    /// A knight or bishop that shields the queen from a rook or bishop.
    PinnedToQueen(Placed),
    /// A rook on the first rank between its king and the near corner.
    BoxedRook(Placed),

    /// On the first rank of a wing, with at least two pawns as cover.
    ShelteredKing,
    /// On the d- or e-file.
    KingInCentre,
    /// On the d-, e- or f-file with no right to castle.
    CannotCastle,
    BareKing,
    /// At most one pawn as cover.
    ThinCover,
    /// On the third rank or beyond.
    KingDrawnOut,
    /// An enemy rook or queen on the king's file or the next, where the side has no pawn,
    /// and with none of the enemy's before the king's rank.
    OpenFileAtKing {
        file: Column,
    },
    /// At least this many pieces bear on the squares around the enemy king.
    KingAttack {
        pieces: u8,
    },
    /// Within two squares of the enemy king.
    QueenAtKing(Placed),
    /// On the fourth rank or beyond, and further up than the enemy king.
    ActiveKing,

    /// Behind in material, with at most this many pieces besides the king and the pawns.
    TradedDown {
        pieces: u8,
    },
    PawnEnding,
    RookEnding,
    MinorPieceEnding,
    OppositeBishops,
    QueensOff,
}

/// A file of the board, as it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Column {
    A,
    B,
    C,
    D,
    E,
    F,
    G,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Feature {
    pub side: Side,
    #[serde(flatten)]
    pub concept: Concept,
}

/// A position's features, worked out once.
pub struct Features {
    board: Board,
    all: Vec<Feature>,
}

impl Features {
    /// Those of `first` come first, so that the order is the same with the colours swapped.
    pub fn of(chess: &Chess, first: Color) -> Features {
        let of_side = |side: Color| {
            let own = concepts(chess, side).into_iter();
            own.map(move |concept| Feature { side: side.into(), concept })
        };
        let all = of_side(first).chain(of_side(!first)).collect();
        Features { board: chess.board().clone(), all }
    }

    pub fn iter(&self) -> impl Iterator<Item = Feature> {
        self.all.iter().copied()
    }

    pub fn has(&self, feature: Feature) -> bool {
        match feature.concept {
            Concept::Material { lead } => material::lead(&self.board, feature.side.into()) >= lead,
            _ => self.all.contains(&feature),
        }
    }

    /// It is there, and in a position where it makes a difference.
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
