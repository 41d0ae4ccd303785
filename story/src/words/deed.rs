//! What a move does, as a phrase whose subject is the move or its piece: "pins the f6 knight".

use plytale_chess::{
    Piece, Placed,
    concepts::{Column, Concept},
    motifs::Motif,
};
use shakmaty::File;

use super::{
    Voice, concept, listed,
    spoils::{self, Form},
    the, times,
};
use crate::claim::{Chance, Contest, Point, Purpose, Refuted, ThreatLine};

/// `None` for a purpose that says nothing by itself. `piece` makes the move.
pub fn of(purpose: &Purpose, piece: Piece, san: &str, actor: Voice) -> Option<String> {
    Some(match purpose {
        Purpose::Castles => "castles".to_owned(),
        Purpose::Capture { piece } => format!("takes the {piece} on {}", square_of(san)),
        Purpose::Promotion { piece: Piece::Queen } => "queens the pawn".to_owned(),
        Purpose::Promotion { piece } => format!("promotes to a {piece}"),
        Purpose::OutOfCheck if piece == Piece::King => "steps out of check".to_owned(),
        Purpose::OutOfCheck => "blocks the check".to_owned(),
        Purpose::Escape => format!("gets the attacked {piece} away"),
        Purpose::Check => "gives check".to_owned(),
        Purpose::Fork { targets } => format!("forks {}", all(targets)),
        Purpose::Attack { by, target, uncovered: true } => uncovers(*by, *target),
        Purpose::Attack { target, .. } => format!("attacks {}", the(*target)),
        Purpose::Tactic(motif) => return of_motif(*motif, san),
        Purpose::Threatens(threat) => format!("threatens {}", threatened(threat)),
        Purpose::Stops(threat) => format!("meets the threat of {}", first(&threat.line)),
        Purpose::Gains(feature) => match feature.concept {
            Concept::Outpost(piece) => format!("settles on an outpost on {}", piece.square),
            Concept::DoubledRooks { file } => {
                format!("doubles on the {}-file", File::from(file).char())
            }
            Concept::LongDiagonal(_) => "gets the long diagonal for the bishop".to_owned(),
            concept => format!("gains {}", concept::name(concept, actor)),
        },
        Purpose::Develops => format!("develops the {piece}"),
        Purpose::Point(point) => of_point(point, piece, san, actor),
        _ => return None,
    })
}

fn of_motif(motif: Motif, san: &str) -> Option<String> {
    Some(match motif {
        Motif::Fork { targets } => format!("forks {}", all(&targets)),
        Motif::Pin { pinned, .. } => {
            format!("exploits the pin of {} to the king", the(pinned))
        }
        Motif::RelativePin { pinned, behind } => {
            format!("exploits the pin of {} to the {}", the(pinned), behind.piece)
        }
        Motif::Skewer { front, behind } => format!("skewers {}", all(&[front, behind])),
        Motif::Discovered { by, target } => uncovers(by, target),
        Motif::DiscoveredCheck { by } => format!("uncovers a check from the {}", by.piece),
        Motif::DoubleCheck => "gives double check".to_owned(),
        Motif::Trapped { target } => format!("traps {}", the(target)),
        Motif::RemovesDefender { of } => format!("removes the defender of {}", the(of)),
        Motif::Deflection { defender, guarded } => {
            format!("draws the {} away from guarding {guarded}", defender.piece)
        }
        Motif::Attraction { lured } => format!("lures the {} to {}", lured.piece, square_of(san)),
        Motif::Interference { defender, of } => {
            format!("leaves {} cut off from the {}", the(of), defender.piece)
        }
        Motif::XRay => "backs up the exchange by x-ray".to_owned(),
        Motif::InBetween { before } => format!("comes before the recapture on {}", before.square),
        Motif::BackRankMate => "mates on the back rank".to_owned(),
        Motif::SmotheredMate => "gives smothered mate".to_owned(),
        Motif::Hanging | Motif::Sacrifice | Motif::Promotion | Motif::UnderPromotion => {
            return None;
        }
    })
}

pub fn of_point(point: &Point, piece: Piece, san: &str, actor: Voice) -> String {
    let letter = |file: &Column| File::from(*file).char();
    match point {
        Point::Attacks { targets } => format!("attacks {}", all(targets)),
        Point::DoubleAttack { direct, by, uncovered } => {
            format!("attacks {} and {}", the(*direct), uncovers(*by, *uncovered))
        }
        Point::TakesPasser { pawn } => format!("gets rid of the {}", passed(*pawn)),
        Point::Eyes { target } => format!("eyes {}", the(*target)),
        Point::BreaksThrough => "breaks through to make a passed pawn".to_owned(),
        Point::Simplifies => "simplifies while ahead in material".to_owned(),
        Point::Faces { target } => format!("lines up against {}", the(*target)),
        Point::Hits { first, second } => format!("attacks {}", all(&[*first, *second])),
        Point::BarsCastling => format!("stops {} from castling short", actor.other().them()),
        Point::GuardsBackRank => "guards the back rank".to_owned(),
        Point::LeavesBackRank => "steps off the back rank".to_owned(),
        Point::Buries { piece } => format!("shuts in {}", the(*piece)),
        Point::Closes => "closes the position".to_owned(),
        Point::KingAdvances => "comes forward to join the fight".to_owned(),
        Point::Presses { target } => format!("adds pressure on {}", the(*target)),
        Point::Pins { pinned, behind } => format!("pins {} to the {}", the(*pinned), behind.piece),
        Point::Skewers { front, behind } => format!("skewers {}", all(&[*front, *behind])),
        Point::AttacksPinned { pinned, behind } => {
            format!("attacks {}, pinned to the {}", the(*pinned), behind.piece)
        }
        Point::Traps { target } => format!("traps {}", the(*target)),
        Point::ThreatensToTrap { target, san } => {
            format!("threatens {san}, trapping {}", the(*target))
        }
        Point::GuardIsPinned { guard, behind } => {
            format!("exploits the pin of {} to the {}", the(*guard), behind.piece)
        }
        Point::Outnumbers { count } => format!("takes on {}, {}", square_of(san), counted(*count)),
        Point::Trades { takes } if *takes == piece => format!("trades {takes}s"),
        Point::Trades { takes } => format!("trades off the {takes} on {}", square_of(san)),
        Point::OffersTrade { of } => format!("offers a trade of {of}s"),
        Point::Defends { piece } => format!("defends {}", the(*piece)),
        Point::Shields { piece } => format!("shields {}", the(*piece)),
        Point::Unpins { piece } => format!("unpins {}", the(*piece)),
        Point::AvoidsTrade => "avoids the trade for a knight".to_owned(),
        Point::Leaves { piece } => format!("leaves {} to be taken", the(*piece)),
        Point::AimsAt { square } => format!("aims at {}, next to the king", square.0),
        Point::NearsKing => "joins the attack on the king".to_owned(),
        Point::StripsKing => "breaks open the king's pawn cover".to_owned(),
        Point::Storms { hits: Some(pawn) } => {
            format!("hits {} to open lines to the king", the(*pawn))
        }
        Point::Storms { hits: None } => "starts a pawn storm against the king".to_owned(),
        Point::HuntsPasser { pawn } => format!("goes after the {}", passed(*pawn)),
        Point::TakesCentre => "claims the centre".to_owned(),
        Point::Prepares { san } => format!("prepares {san}"),
        Point::StopsCastling => {
            format!("disturbs {} king before it can castle", actor.other().their())
        }
        Point::KingStepsAside { from } => format!("steps off the line of {}", the(*from)),
        Point::OpensFile { file, at_king: true } => {
            format!("opens the {}-file at the king", letter(file))
        }
        Point::OpensFile { file, .. } => format!("opens the {}-file", letter(file)),
        Point::TakesFile { file } => format!("occupies the {}-file", letter(file)),
        Point::Challenges { pawn } => format!("challenges {}", the(*pawn)),
        Point::Invades => format!("invades on {}", square_of(san)),
        Point::MakesPasser { pawn } => format!("creates a {}", passed(*pawn)),
        Point::Runs { outruns: true } => "runs a pawn that the king cannot catch".to_owned(),
        Point::Runs { .. } => "pushes the passed pawn".to_owned(),
        Point::Blockades { pawn } => format!("blockades the {}", passed(*pawn)),
        Point::Watches { pawn } if piece == Piece::King => {
            format!("comes over to stop the {}", passed(*pawn))
        }
        Point::Watches { pawn } => format!("holds back the {}", passed(*pawn)),
        Point::Escorts { pawn } => format!("supports the {}", passed(*pawn)),
        Point::Opposition => "gains the opposition".to_owned(),
        Point::Approaches { pawn } => format!("heads for {}", the(*pawn)),
        Point::Centralises => format!("centralises the {piece}"),
        Point::Frees { piece } => format!("frees {}", the(*piece)),
        Point::GainsSpace => "gains space".to_owned(),
        Point::Activates => format!("activates the {piece}"),
        Point::HeadsFor { square } => format!("heads for {}", square.0),
        Point::Covers { square } => format!("covers {}", square.0),
        Point::Supports { piece } => format!("guards {}", the(*piece)),
    }
}

fn uncovers(by: Placed, target: Placed) -> String {
    format!("uncovers the {}'s attack on {}", by.piece, the(target))
}

fn all(pieces: &[Placed]) -> String {
    match pieces {
        [one, two] if one.piece == two.piece && one.piece != Piece::Queen => {
            format!("the {}s on {} and {}", one.piece, one.square, two.square)
        }
        _ => listed(&pieces.iter().map(|piece| the(*piece)).collect::<Vec<_>>()),
    }
}

/// "passed d-pawn".
pub fn passed(pawn: Placed) -> String {
    format!("passed {}-pawn", pawn.square.file().char())
}

/// "attacked twice and defended once".
pub fn counted(Contest { attackers, defenders }: Contest) -> String {
    format!("attacked {} and defended {}", times(attackers), times(defenders))
}

/// Where a move lands.
pub fn square_of(san: &str) -> &str {
    let end = san.rfind(|c: char| c.is_ascii_digit()).map_or(0, |digit| digit + 1);
    san.get(end.saturating_sub(2)..end).unwrap_or_default()
}

pub fn first(line: &[String]) -> &str {
    line.first().map_or("", String::as_str)
}

/// "Qh7#", or "to win a rook with Nxf7".
pub fn threatened(ThreatLine { line, chance }: &ThreatLine) -> String {
    match chance {
        Chance::Mate { moves: 1 } => first(line).to_owned(),
        Chance::Mate { .. } => format!("mate with {}", first(line)),
        // What a quiet move goes on to win depends on the defence.
        Chance::Material { spoils }
            if line.len() <= 3
                && spoils.promoted.is_empty()
                && first(line).contains(['x', '+']) =>
        {
            format!("to {} with {}", spoils::wins(spoils, Form::Win), first(line))
        }
        _ => first(line).to_owned(),
    }
}

/// "Rxe1#", or "Qxc4+ Kb8 Qxf1, winning a rook": a line that punishes a move.
pub fn punishment(line: &[String], chance: &Chance) -> String {
    match chance {
        Chance::Mate { .. } if line.len() > 3 => format!("{} and mate", first(line)),
        Chance::Material { spoils } if line.len() <= 5 => {
            format!("{}, {}", line.join(" "), spoils::wins(spoils, Form::Winning))
        }
        Chance::Material { spoils } => {
            format!("{}, {}", first(line), spoils::wins(spoils, Form::Winning))
        }
        _ => line.join(" "),
    }
}

/// Why a natural move fails, as a sentence. `punisher` answers it.
pub fn refutation(refuted: &Refuted, punisher: Voice) -> String {
    let (tried, answer) = (first(&refuted.line), refuted.line.get(1..).unwrap_or_default());
    let how = match (&refuted.chance, &refuted.point) {
        (Some(chance @ Chance::Material { .. }), _) if tried.contains('x') => {
            punishment(answer, chance) + " in return"
        }
        (Some(chance), _) => punishment(answer, chance),
        (None, Some(point)) => {
            let san = first(answer);
            format!("{san}, which {}", of_point(point, piece_of(san), san, punisher))
        }
        (None, None) => {
            format!("{}, and {} on top", answer.join(" "), punisher.with_verb("are", "is"))
        }
    };
    match refuted.duty {
        Some((piece, square)) => {
            format!("The {piece} is tied to {}: {tried} allows {how}.", square.0)
        }
        None => format!("If {tried}, then {how}."),
    }
}

pub fn piece_of(san: &str) -> Piece {
    let letter = san.chars().next().filter(char::is_ascii_uppercase);
    letter.and_then(shakmaty::Role::from_char).map_or(Piece::Pawn, Piece::from)
}
