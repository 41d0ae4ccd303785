//! The concepts once more, from coordinates: files from 0, and ranks from 1 at the owner's end.

use plytale_chess::{
    Placed,
    concepts::{Column, Concept, Feature},
};
use shakmaty::{Board, Chess, Color, Position as _, Role, Square};

use super::board::{attackers, worth};

#[derive(Clone, Copy)]
struct Man {
    role: Role,
    square: Square,
    file: i32,
    rank: i32,
}

/// Both sides' men, with the ranks of one of them.
struct Armies<'a> {
    board: &'a Board,
    side: Color,
    own: Vec<Man>,
    enemy: Vec<Man>,
}

/// Whether a position has a feature, by the audit's own code and not the teller's.
pub fn holds(feature: Feature, chess: &Chess) -> bool {
    let side = Color::from(feature.side);
    let (us, them) = (Armies::new(chess.board(), side), Armies::new(chess.board(), !side));
    let (Some(king), Some(other)) =
        (of(&us.own, Role::King).next(), of(&us.enemy, Role::King).next())
    else {
        return false;
    };
    let pawns = || of(&us.own, Role::Pawn);
    let on = |column: Column, role| of(&us.own, role).filter(move |man| man.file == column as i32);
    let passed = |column| on(column, Role::Pawn).filter(|pawn| us.is_passed(*pawn));
    let that = |placed: Placed, holds: &dyn Fn(Man) -> bool| {
        of(&us.own, placed.piece.into()).any(|man| man.square == placed.square && holds(man))
    };
    let is_minor = |man: Man| worth(man.role) == 3;
    let is_central =
        |square: Square| [Square::D4, Square::D5, Square::E4, Square::E5].contains(&square);
    let cover = pawns()
        .filter(|p| {
            (p.file - king.file).abs() <= 1 && (king.rank..=king.rank + 2).contains(&p.rank)
        })
        .count();
    let ending = |fits: &dyn Fn(Man) -> bool| {
        [&us, &them].iter().all(|army| army.officers().count() > 0 && army.officers().all(fits))
    };
    let more = |value| {
        let count = |men: &[Man]| men.iter().filter(|man| worth(man.role) == value).count() as i32;
        count(&us.own) - count(&us.enemy)
    };
    match feature.concept {
        Concept::Material { lead } => {
            let total = |men: &[Man]| men.iter().map(|man| worth(man.role)).sum::<i32>();
            total(&us.own) - total(&us.enemy) >= lead
        }
        Concept::TwoPiecesForARook => [3, 5, 9].map(more) == [2, -1, 0],
        Concept::RookForAPiece => [3, 5, 9].map(more) == [-1, 1, 0],
        Concept::ExtraPiece => more(3) > 0 && more(5) == 0 && more(9) == 0,
        Concept::OnlyQueen => more(9) > 0 && of(&us.enemy, Role::Queen).count() == 0,
        Concept::PassedPawn { file } => passed(file).count() > 0,
        Concept::FarPassedPawn { file } => passed(file).any(|pawn| pawn.rank >= 6),
        Concept::PawnOnTheSeventh { file } => on(file, Role::Pawn).any(|pawn| pawn.rank == 7),
        Concept::TradedDown { pieces } => {
            us.officers().count() <= pieces.into()
                && !holds(Feature { concept: Concept::Material { lead: 0 }, ..feature }, chess)
        }
        Concept::ProtectedPassedPawn { file } => passed(file).any(|pawn| us.supports(pawn)),
        Concept::ConnectedPassedPawns { file } => {
            passed(file).count() > 0
                && pawns().any(|p| p.file == file as i32 + 1 && us.is_passed(p))
        }
        Concept::DoubledPawns { file } => on(file, Role::Pawn).count() > 1,
        Concept::IsolatedPawn { file } => {
            on(file, Role::Pawn).any(|pawn| beside(&us.own, pawn).count() == 0)
        }
        Concept::BackwardPawn(pawn) => that(pawn, &|pawn| {
            beside(&us.own, pawn).map(|other| other.rank).min() > Some(pawn.rank)
                && beside(&us.enemy, pawn).any(|guard| guard.rank == pawn.rank + 2)
        }),
        Concept::PawnCentre => [Column::D, Column::E]
            .iter()
            .all(|file| on(*file, Role::Pawn).any(|p| p.rank == 4 || p.rank == 5)),
        Concept::Wedge(pawn) => {
            that(pawn, &|p| (2..=5).contains(&p.file) && p.rank >= 5 && us.supports(p))
        }
        Concept::Outpost(piece) => that(piece, &|man| {
            is_minor(man)
                && (4..=6).contains(&man.rank)
                && us.supports(man)
                && beside(&us.enemy, man).all(|pawn| pawn.rank <= man.rank)
        }),
        Concept::CentralKnight(knight) => that(knight, &|man| is_central(man.square)),
        Concept::OpenFile { file } => {
            let closes =
                |man: &Man| man.file == file as i32 && matches!(man.role, Role::Pawn | Role::Rook);
            on(file, Role::Rook).count() > 0
                && on(file, Role::Pawn).count() == 0
                && !us.enemy.iter().any(closes)
        }
        Concept::DoubledRooks { file } => on(file, Role::Rook).count() > 1,
        Concept::SeventhRank => of(&us.own, Role::Rook).any(|rook| rook.rank == 7),
        Concept::RookBehindPassedPawn { file } => passed(file).any(|pawn| {
            on(file, Role::Rook)
                .any(|rook| rook.rank < pawn.rank && us.sees(rook).any(|s| s == pawn.square))
        }),
        Concept::BishopPair => {
            of(&us.own, Role::Bishop).count() >= 2 && of(&us.enemy, Role::Bishop).count() < 2
        }
        Concept::LongDiagonal(bishop) => {
            that(bishop, &|man| us.sees(man).filter(|s| is_central(*s)).count() >= 2)
        }
        Concept::Invader(piece) => {
            that(piece, &|man| man.rank >= 6 && attackers(us.board, man.square, !side).is_empty())
        }
        Concept::Development => {
            let [own, theirs] = [&us, &them]
                .map(|army| army.officers().filter(|man| is_minor(*man) && man.rank == 1).count());
            theirs >= own + 2
        }
        Concept::Freedom => {
            let [own, theirs] =
                [&us, &them].map(|army| army.officers().map(|man| army.room(man)).sum::<usize>());
            own >= theirs + 10
        }
        Concept::Passive(piece) => that(piece, &|man| us.room(man) < 2),
        Concept::KnightOnTheRim(knight) => that(knight, &|man| man.file % 7 == 0),
        Concept::BadBishop => {
            let is_fixed = |pawn: &Man| {
                of(&us.enemy, Role::Pawn).any(|p| (p.file, p.rank) == (pawn.file, pawn.rank + 1))
            };
            let colour = |man: &Man| (man.file + man.rank) % 2;
            let bishops: Vec<Man> = of(&us.own, Role::Bishop).collect();
            matches!(&bishops[..], [only] if pawns().filter(|p| is_fixed(p) && colour(p) == colour(only)).count() >= 3)
        }
        Concept::PinnedToKing(piece) => {
            that(piece, &|man| pinners(us.board, man.square, king.square).count() > 0)
        }
        Concept::PinnedToQueen(piece) => that(piece, &|man| {
            of(&us.own, Role::Queen).any(|queen| {
                pinners(us.board, man.square, queen.square).any(|by| by != Role::Queen)
            })
        }),
        Concept::BoxedRook(rook) => that(rook, &|rook| {
            let (left, right) =
                (rook.file < king.file && king.file <= 2, rook.file > king.file && king.file >= 5);
            rook.rank == 1 && king.rank == 1 && (left || right)
        }),
        Concept::ShelteredKing => king.rank == 1 && !(3..=5).contains(&king.file) && cover > 1,
        Concept::KingInCentre => (3..=4).contains(&king.file),
        Concept::CannotCastle => (3..=5).contains(&king.file) && !chess.castles().has_color(side),
        Concept::BareKing => cover == 0,
        Concept::ThinCover => cover < 2,
        Concept::KingDrawnOut => king.rank > 2,
        Concept::OpenFileAtKing { file } => {
            (file as i32 - king.file).abs() <= 1
                && on(file, Role::Pawn).count() == 0
                && us.enemy.iter().any(|man| {
                    let blocks = |pawn: Man| {
                        pawn.file == man.file
                            && (pawn.rank - man.rank) * (pawn.rank - king.rank) < 0
                    };
                    man.file == file as i32
                        && worth(man.role) >= 5
                        && !of(&us.enemy, Role::Pawn).any(blocks)
                })
        }
        Concept::KingAttack { pieces } => {
            us.officers().filter(|man| us.sees(*man).any(|s| s.distance(other.square) == 1)).count()
                >= pieces.into()
        }
        Concept::QueenAtKing(queen) => that(queen, &|man| man.square.distance(other.square) < 3),
        Concept::ActiveKing => king.rank >= 4 && king.rank > 9 - other.rank,
        Concept::PawnEnding => us.officers().chain(them.officers()).count() == 0,
        Concept::RookEnding => ending(&|man| man.role == Role::Rook),
        Concept::MinorPieceEnding => ending(&is_minor),
        Concept::OppositeBishops => {
            let shades: Vec<bool> =
                us.officers().chain(them.officers()).map(|man| man.square.is_dark()).collect();
            ending(&|man| man.role == Role::Bishop)
                && matches!(shades[..], [one, other] if one != other)
        }
        Concept::QueensOff => us.own.iter().chain(&us.enemy).all(|man| man.role != Role::Queen),
    }
}

/// The enemy pieces that would attack `behind` if the piece on `front` were gone.
pub fn pinners(board: &Board, front: Square, behind: Square) -> impl Iterator<Item = Role> {
    let mut without = board.clone();
    without.discard_piece_at(front);
    let uncovered = move |(from, piece): (Square, shakmaty::Piece)| {
        let is_new = without.attacks_from(from).contains(behind)
            && !board.attacks_from(from).contains(behind);
        (is_new && board.color_at(front) == Some(!piece.color)).then_some(piece.role)
    };
    board.iter().filter_map(uncovered)
}

fn of(men: &[Man], role: Role) -> impl Iterator<Item = Man> {
    men.iter().copied().filter(move |man| man.role == role)
}

/// The pawns on the two files next to a man's.
fn beside(men: &[Man], man: Man) -> impl Iterator<Item = Man> {
    of(men, Role::Pawn).filter(move |pawn| (pawn.file - man.file).abs() == 1)
}

impl<'a> Armies<'a> {
    fn new(board: &'a Board, side: Color) -> Armies<'a> {
        let men = |color| {
            let man = |(square, piece): (Square, shakmaty::Piece)| {
                let (file, row) = (square as i32 % 8, square as i32 / 8);
                let rank = side.fold_wb(row + 1, 8 - row);
                (piece.color == color).then_some(Man { role: piece.role, square, file, rank })
            };
            board.iter().filter_map(man).collect()
        };
        Armies { board, side, own: men(side), enemy: men(!side) }
    }

    fn officers(&self) -> impl Iterator<Item = Man> {
        self.own.iter().copied().filter(|man| worth(man.role) > 1)
    }

    fn sees(&self, man: Man) -> impl Iterator<Item = Square> {
        self.board.attacks_from(man.square).into_iter()
    }

    fn is_passed(&self, pawn: Man) -> bool {
        of(&self.enemy, Role::Pawn)
            .all(|other| other.rank <= pawn.rank || (other.file - pawn.file).abs() > 1)
    }

    fn supports(&self, man: Man) -> bool {
        beside(&self.own, man).any(|pawn| pawn.rank == man.rank - 1)
    }

    fn room(&self, man: Man) -> usize {
        let is_guarded =
            |square| (attackers(self.board, square, !self.side) & self.board.pawns()).any();
        self.sees(man)
            .filter(|s| self.board.color_at(*s) != Some(self.side) && !is_guarded(*s))
            .count()
    }
}
