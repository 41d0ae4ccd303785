//! What a move does, as a phrase whose subject is the move or its piece: "pins the f6 knight".

use plytale_chess::{Piece, Placed, concepts::Concept, motifs::Motif};

use super::{
    concept,
    names::{Voice, all, passed},
    phrase::{Phrase, Value, first, moves, one_move, piece_of, rest, say, square_of},
    spoils,
};
use crate::claim::{Chance, Point, Purpose, Refuted, ThreatLine};

/// `None` for a purpose that says nothing by itself. `piece` makes the move.
pub fn of(purpose: &Purpose, piece: Piece, san: &str, actor: Voice) -> Option<Phrase> {
    Some(match purpose {
        Purpose::Castles => say!("castles"),
        Purpose::Capture { piece } => say!("takes-on", piece, square = square_of(san)),
        Purpose::Promotion { piece: Piece::Queen } => say!("queens-the-pawn"),
        Purpose::Promotion { piece } => say!("promotes-to", piece),
        Purpose::OutOfCheck if piece == Piece::King => say!("steps-out-of-check"),
        Purpose::OutOfCheck => say!("blocks-the-check"),
        Purpose::Escape => say!("gets-away", piece),
        Purpose::Check => say!("gives-check", check = say!("check")),
        Purpose::Fork { targets } => say!("forks", targets = all(targets)?),
        Purpose::Attack { by, target, uncovered: true } => uncovers(by, target),
        Purpose::Attack { target, .. } => say!("attacks", targets = target),
        Purpose::Tactic(motif) => return of_motif(motif, san),
        Purpose::Threatens(threat) => threatens(threat),
        Purpose::Stops(threat) => say!("meets-the-threat", threat = first(&threat.line)),
        Purpose::Gains(feature) => match feature.concept {
            Concept::Outpost(own) => say!("settles-on-outpost", square = own.square),
            Concept::DoubledRooks { file } => say!("doubles-on-file", file),
            Concept::LongDiagonal(_) => say!("gets-long-diagonal"),
            concept => say!("gains", feature = concept::name(concept, actor)),
        },
        Purpose::Develops => say!("develops", piece),
        Purpose::Point(point) => return of_point(point, piece, san, actor),
        _ => return None,
    })
}

fn of_motif(motif: &Motif, san: &str) -> Option<Phrase> {
    Some(match motif {
        Motif::Fork { targets } => say!("forks", targets = all(targets)?),
        Motif::Pin { pinned, .. } => say!("exploits-pin", pinned, behind = Piece::King),
        Motif::RelativePin { pinned, behind } => {
            say!("exploits-pin", pinned, behind = behind.piece)
        }
        Motif::Skewer { front, behind } => say!("skewers", targets = all(&[*front, *behind])?),
        Motif::Discovered { by, target } => uncovers(by, target),
        Motif::DiscoveredCheck { by } => say!("uncovers-check", piece = by.piece),
        Motif::DoubleCheck => say!("gives-check", check = say!("double-check")),
        Motif::Trapped { target } => say!("traps", target),
        Motif::RemovesDefender { of } => say!("removes-defender", target = of),
        Motif::Deflection { defender, guarded } => {
            say!("deflects", piece = defender.piece, square = guarded)
        }
        Motif::Attraction { lured } => say!("lures", piece = lured.piece, square = square_of(san)),
        Motif::Interference { defender, of } => {
            say!("interferes", target = of, piece = defender.piece)
        }
        Motif::XRay => say!("x-rays"),
        Motif::InBetween { before } => say!("comes-between", square = before.square),
        Motif::BackRankMate => say!("mates-on-back-rank"),
        Motif::SmotheredMate => say!("smothers"),
        Motif::Hanging | Motif::Sacrifice | Motif::Promotion | Motif::UnderPromotion => {
            return None;
        }
    })
}

pub fn of_point(point: &Point, piece: Piece, san: &str, actor: Voice) -> Option<Phrase> {
    let (enemy, square) = (actor.other(), square_of(san));
    Some(match point {
        Point::Attacks { targets, uncovered: Some(by) } => uncovers(by, targets.first()?),
        Point::Attacks { targets, .. } => say!("attacks", targets = all(targets)?),
        Point::DoubleAttack { direct, by, uncovered } => {
            say!("attacks-and-uncovers", direct, piece = by.piece, target = uncovered)
        }
        Point::Hits { first, second } => say!("attacks", targets = all(&[*first, *second])?),
        Point::Eyes { target } => say!("eyes", target),
        Point::Faces { target } => say!("lines-up-against", target),
        Point::Presses { target } => say!("presses", target),
        Point::Pins { pinned, behind } => say!("pins", pinned, behind = behind.piece),
        Point::Skewers { front, behind } => say!("skewers", targets = all(&[*front, *behind])?),
        Point::AttacksPinned { pinned, behind } => {
            say!("attacks-pinned", pinned, behind = behind.piece)
        }
        Point::Traps { target } => say!("traps", target),
        Point::ThreatensToTrap { target, san } => {
            say!("threatens-to-trap", threat = one_move(san), target)
        }
        Point::GuardIsPinned { guard, behind } => {
            say!("exploits-pin", pinned = guard, behind = behind.piece)
        }
        Point::Outnumbers { count } => say!("outnumbers", square, contest = count),
        Point::Trades { takes } if *takes == piece => say!("trades", piece),
        Point::Trades { takes } => say!("trades-off", piece = takes, square),
        Point::OffersTrade { of } => say!("offers-trade", piece = of),
        Point::Simplifies => say!("simplifies"),

        Point::Defends { piece } => say!("defends", own = piece),
        Point::Shields { piece } => say!("shields", own = piece),
        Point::Unpins { piece } => say!("unpins", own = piece),
        Point::Supports { piece } => say!("supports", own = piece),
        Point::AvoidsTrade => say!("avoids-trade"),
        Point::Leaves { piece } => say!("leaves-to-be-taken", own = piece),

        Point::AimsAt { square } => say!("aims-at", square),
        Point::NearsKing => say!("nears-king"),
        Point::StripsKing => say!("strips-king"),
        Point::Storms { hits: Some(pawn) } => say!("storms-at", target = pawn),
        Point::Storms { hits: None } => say!("storms"),
        Point::StopsCastling => say!("stops-castling", enemy),
        Point::BarsCastling => say!("bars-castling", enemy),
        Point::GuardsBackRank => say!("guards-back-rank"),
        Point::LeavesBackRank => say!("leaves-back-rank"),
        Point::KingStepsAside { from } => say!("steps-off-line", by = from),

        Point::TakesPasser { pawn } => say!("takes-passer", passer = passed(pawn)),
        Point::HuntsPasser { pawn } => say!("hunts-passer", passer = passed(pawn)),
        Point::MakesPasser { pawn } => say!("makes-passer", file = pawn.square.file()),
        Point::BreaksThrough => say!("breaks-through"),
        Point::Runs { outruns: true } => say!("outruns-king"),
        Point::Runs { .. } => say!("pushes-passer"),
        Point::Blockades { pawn } => say!("blockades", passer = passed(pawn)),
        Point::Watches { pawn } if piece == Piece::King => {
            say!("comes-to-stop", passer = passed(pawn))
        }
        Point::Watches { pawn } => say!("holds-back", passer = passed(pawn)),
        Point::Escorts { pawn } => say!("escorts", passer = passed(pawn)),
        Point::Opposition => say!("gains-opposition"),
        Point::Approaches { pawn } => say!("approaches", target = pawn),
        Point::KingAdvances => say!("king-advances"),

        Point::OpensFile { file, at_king: true } => say!("opens-file-at-king", file),
        Point::OpensFile { file, .. } => say!("opens-file", file),
        Point::TakesFile { file } => say!("takes-file", file),
        Point::Challenges { pawn } => say!("challenges", target = pawn),
        Point::Invades => say!("invades", square),
        Point::Buries { piece } => say!("shuts-in", target = piece),
        Point::Closes => say!("closes-position"),
        Point::TakesCentre => say!("claims-centre"),
        Point::Prepares { san } => say!("prepares", next = one_move(san)),
        Point::Centralises => say!("centralises", piece),
        Point::Frees { piece } => say!("frees", own = piece),
        Point::GainsSpace => say!("gains-space"),
        Point::Activates => say!("activates", piece),
        Point::HeadsFor { square } => say!("heads-for", square),
        Point::Covers { square } => say!("covers", square),
    })
}

fn uncovers(by: &Placed, target: &Placed) -> Phrase {
    say!("uncovers-attack", piece = by.piece, target)
}

/// Two deeds of one subject.
pub fn both(first: Phrase, second: Phrase) -> Phrase {
    say!("both", first, second)
}

/// "Qh5, which threatens Qh7#", or the moves alone.
pub fn line(moves: Value, deed: Option<Phrase>) -> Phrase {
    match deed {
        Some(deed) => say!("line-which", moves, deed),
        None => say!("line", moves),
    }
}

/// A move with its point, where the move is not a step of the scene.
pub fn move_with(point: Option<&Point>, san: &str, actor: Voice) -> Phrase {
    line(one_move(san), point.and_then(|point| of_point(point, piece_of(san), san, actor)))
}

/// What a threat wins, unless it starts with a quiet move, whose gain depends on the defence.
pub fn plain_gain(ThreatLine { line, chance }: &ThreatLine) -> Option<Phrase> {
    let is_forcing = line.len() <= 3 && line.first().is_some_and(|san| san.contains(['x', '+']));
    match chance {
        Chance::Material { spoils } if is_forcing && spoils.promoted.is_empty() => {
            Some(spoils::wins(spoils))
        }
        _ => None,
    }
}

/// "threatens Qh7#", or "threatens to win a rook with Nxf7".
pub fn threatens(claim: &ThreatLine) -> Phrase {
    let threat = first(&claim.line);
    match (&claim.chance, plain_gain(claim)) {
        (Chance::Mate { moves: 2.. }, _) => say!("threatens-mate", threat),
        (_, Some(gain)) => say!("threatens-gain", threat, gain),
        _ => say!("threatens", threat),
    }
}

/// "Rxe1#", or "Qxc4+ Kb8 Qxf1, winning a rook": a line that punishes a move.
pub fn punishment(line: &[String], chance: &Chance, is_in_return: bool) -> Phrase {
    match chance {
        Chance::Mate { .. } if line.len() > 3 => say!("line-and-mate", moves = first(line)),
        Chance::Material { spoils } => {
            let moves = if line.len() <= 5 { moves(line) } else { first(line) };
            match is_in_return {
                true => say!("line-winning-in-return", moves, gain = spoils::wins(spoils)),
                false => say!("line-winning", moves, gain = spoils::wins(spoils)),
            }
        }
        _ => say!("line", moves = moves(line)),
    }
}

/// Why a natural move fails, as a sentence. `punisher` answers it.
pub fn refutation(refuted: &Refuted, punisher: Voice) -> Option<Phrase> {
    let (tried, answer) = refuted.line.split_first()?;
    let line = match (&refuted.chance, &refuted.point) {
        (Some(chance), _) => punishment(answer, chance, tried.contains('x')),
        (None, Some(point)) => move_with(Some(point), answer.first()?, punisher),
        (None, None) => say!("line-on-top", moves = rest(&refuted.line), side = punisher),
    };
    let tried = one_move(tried);
    Some(match refuted.duty {
        Some((piece, square)) => say!("refutation-by-duty", piece, square, tried, line),
        None => say!("refutation", tried, line),
    })
}
