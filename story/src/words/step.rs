//! One move: what it takes first, then check, then what it is for, then the sum.

use plytale_chess::{Piece, motifs::Motif};

use super::{Voice, capitalised, concept, listed, tactic};
use crate::claim::Purpose;

/// `actor` makes the move, and sums belong to `mover`.
pub fn text(purposes: &[&Purpose], san: &str, actor: Voice, mover: Voice) -> String {
    let has = |wanted: Purpose| purposes.contains(&&wanted);
    let (mut piece, mut deeds, mut threat, mut sum) = (Piece::King, Vec::new(), None, None);
    let (mut check, mut point, mut tactics) = (None, None, Vec::new());
    let theirs = |piece: Piece| format!("{} {piece}", actor.other().their());
    for purpose in purposes {
        match purpose {
            Purpose::Moves { piece: moved } => piece = *moved,
            Purpose::Castles => deeds.push("castles".to_owned()),
            Purpose::Capture { piece } if has(Purpose::Recapture) => {
                deeds.push(format!("takes {} in return", theirs(*piece)));
            }
            Purpose::Capture { piece } => deeds.push(format!("takes {}", theirs(*piece))),
            Purpose::Promotion { piece } => deeds.push(format!("promotes to a {piece}")),
            Purpose::OutOfCheck if piece == Piece::King => {
                deeds.push("steps out of check".to_owned())
            }
            Purpose::OutOfCheck => deeds.push("blocks the check".to_owned()),
            Purpose::Escape if !has(Purpose::Check) => {
                deeds.push("moves away from the attack".to_owned())
            }
            Purpose::Fork { targets } => {
                let targets: Vec<String> = match targets.as_slice() {
                    [one, two] if one.piece == two.piece => {
                        vec![format!("two of {}s", theirs(one.piece))]
                    }
                    _ => targets.iter().map(|target| target.piece.to_string()).collect(),
                };
                let owner =
                    if targets.len() > 1 { actor.other().their() + " " } else { String::new() };
                threat = Some(format!("forks {owner}{}", listed(&targets)));
            }
            Purpose::Attack { by, target, uncovered } => {
                let target = format!("{} on {}", theirs(target.piece), target.square);
                threat = Some(match uncovered {
                    true => format!("uncovers the {}'s attack on {target}", by.piece),
                    false => format!("attacks {target}"),
                });
            }
            Purpose::Tactic(Motif::DoubleCheck) => check = Some("double check".to_owned()),
            Purpose::Tactic(Motif::DiscoveredCheck { by }) => {
                check = Some(format!("a discovered check from the {}", by.piece))
            }
            Purpose::Tactic(motif) => tactics.extend(tactic::motif(*motif, actor)),
            Purpose::Threatens(menace) => {
                point = Some(format!("threatens {}", tactic::menace(menace)))
            }
            Purpose::Stops(menace) => point = Some(format!("meets {}", tactic::the_threat(menace))),
            Purpose::Gains(feature) => tactics.push(format!(
                "that gives {} {}",
                actor.them(),
                concept::name(feature.concept, actor)
            )),
            Purpose::Develops => deeds.push("comes into play".to_owned()),
            Purpose::Sum { net: 0 } => sum = Some("net 0".to_owned()),
            Purpose::Sum { net } => sum = Some(format!("net {net:+} for {}", mover.them())),
            _ => (),
        }
    }

    let mut deed = listed(&deeds);
    if has(Purpose::Check) {
        let check = check.as_deref().unwrap_or("check");
        deed += &match () {
            _ if deed.is_empty() => format!("gives {check}"),
            _ if has(Purpose::OutOfCheck) => format!(" and gives {check} itself"),
            _ if has(Purpose::Recapture) || deeds.len() > 1 => format!(", with {check}"),
            _ => format!(" with {check}"),
        };
    } else if deed.is_empty() {
        let plain = if piece == Piece::Pawn { "advances" } else { "moves" };
        deed = threat.take().unwrap_or_else(|| plain.to_owned());
    }
    let main = format!("{} {piece} {deed} ({san})", actor.their());
    if has(Purpose::Conditional) {
        return sum.map_or(format!("If {main} …"), |sum| format!("If {main}, that is {sum}."));
    }

    let opening = [Some(main), has(Purpose::Checkmate).then(|| "checkmate".to_owned())];
    let ending = [
        threat.or(point).map(|threat| format!("it {threat}")),
        has(Purpose::Sacrifice).then(|| format!("it is a sacrifice: the {piece} can be taken")),
        has(Purpose::OnlyLegalMove).then(|| "it is the only legal move".to_owned()),
        has(Purpose::Forced).then(|| "anything else is worse".to_owned()),
        sum,
    ];
    let sentences: Vec<String> = opening
        .iter()
        .flatten()
        .chain(&tactics)
        .chain(ending.iter().flatten())
        .map(|text| capitalised(text) + ".")
        .collect();
    sentences.join(" ")
}
