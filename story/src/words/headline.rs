//! What the move was, and what it costs or wins.

use plytale_chess::{Draw, Piece, motifs::Motif};

use super::{Voice, closing, concept, listed, placed, tactic};
use crate::{
    claim::{Chance, Fact, Headline, Scope, Spoils, Tempo, Verdict},
    line::LONGEST_SHORT,
};

pub fn text(claims: &[&Headline], sans: &[String], mover: Voice) -> String {
    let scene = Scene {
        mover,
        first: sans.first().map_or("", String::as_str),
        correct: claims
            .iter()
            .any(|claim| matches!(claim, Headline::Better | Headline::Key { .. })),
        net: claims.iter().find_map(|claim| match claim {
            Headline::Sum { net, scope, .. } => Some((*net, *scope)),
            _ => None,
        }),
        ends: claims.iter().any(|claim| matches!(claim, Headline::Draw { .. })),
    };
    let mut sentences: Vec<String> = claims.iter().map(|claim| scene.sentence(claim)).collect();
    sentences.extend(claims.iter().find_map(|claim| match claim {
        Headline::Key { second, score } => Some(format!(
            "After the next best move, {second}, {}.",
            closing::would_be(*score, mover)
        )),
        _ => None,
    }));
    match sans.len() {
        0 | 1 => (),
        2..=LONGEST_SHORT => sentences.push("Let's see how.".to_owned()),
        _ => sentences.push("It takes a few moves. Let's see how.".to_owned()),
    }
    sentences.join(" ")
}

struct Scene<'a> {
    mover: Voice,
    first: &'a str,
    /// It tells the correct move, and not a consequence.
    correct: bool,
    net: Option<(i32, Scope)>,
    ends: bool,
}

impl Scene<'_> {
    fn sentence(&self, claim: &Headline) -> String {
        let Scene { mover, first, correct, .. } = *self;
        match claim {
            Headline::Verdict { san, verdict } => match verdict {
                Verdict::Mistake => format!("{san} was a mistake."),
                Verdict::Inaccuracy => format!("{san} was an inaccuracy."),

                Verdict::Sound => format!("{san} was a good move."),
            },
            Headline::Better if first.is_empty() => "There was a better move.".to_owned(),
            Headline::Better => format!("Better was {first}."),
            Headline::Key { .. } => format!("The key is {first}."),
            Headline::Mate { moves: 1, .. } if correct => "It mates at once.".to_owned(),
            Headline::Mate { moves, .. } if correct => format!("It forces {}.", mate_in(*moves)),
            Headline::Mate { moves: moves @ ..=3, .. } => format!("It allows {}.", mate_in(*moves)),
            Headline::Mate { moves, .. } => {
                format!("It lets {} force {}.", mover.them(), mate_in(*moves))
            }
            Headline::Sum { net, spoils, scope } => self.sum(*net, spoils, *scope),
            Headline::Exchange { moves, took, balance, .. } => {
                self.exchange(moves, *took, *balance)
            }
            Headline::UnknownCapture { san } => format!("That leaves out what {san} took."),
            Headline::Fact(Fact::BareKing { already: true }) => {
                format!("It leaves {} king without pawn cover.", mover.other().their())
            }
            Headline::Fact(fact) if correct => format!("After it, {}.", self.fact(fact)),
            Headline::Fact(fact) => format!("After {first}, {}.", self.fact(fact)),
            Headline::Cause(cause) => tactic::cause(cause, mover.other()),
            Headline::Contrast(claim) => {
                concept::contrast(claim, if correct { mover } else { mover.other() }, correct)
            }
            Headline::LongGain { line, spoils } => {
                let deed =
                    if correct { "it wins".to_owned() } else { mover.with_verb("win", "wins") };
                let moves = match line.len().div_ceil(2) {
                    1 => String::new(),
                    moves => format!(" within {moves} moves"),
                };
                format!("In the engine's main line {deed} {}{moves}.", booty(spoils))
            }
            Headline::Tempo { by } => match by {
                Tempo::Fork => format!("It allows a fork with {first}."),
                Tempo::Mate => format!("It lets {} go for mate with {first}.", mover.them()),
                Tempo::Attack => format!("It lets {} gain time with {first}.", mover.them()),
                Tempo::Threat => format!("It lets {} set up a threat with {first}.", mover.them()),
            },
            Headline::MissedThreat { san, threat, .. } => {
                format!("It misses {san}, which threatens {}.", tactic::menace(threat))
            }
            Headline::Perpetual { .. } if correct => {
                "It holds the draw with check after check.".to_owned()
            }
            Headline::Perpetual { .. } => {
                format!("It lets {} hold the draw with check after check.", mover.them())
            }
            Headline::Draw { by } => draw(*by).to_owned(),
            Headline::Checkmate => "It ends the game in mate.".to_owned(),
            Headline::Missed { line, chance, tactic, .. } => {
                self.missed(line, chance, tactic.map(|(_, motif)| motif))
            }
            Headline::Safe { .. } => "It avoids that loss.".to_owned(),
            Headline::AvoidsMate { .. } => "It avoids that mate.".to_owned(),
            Headline::Score { score, was: Some(was) } => closing::swing(*score, *was, mover),
            Headline::Score { score, was: None } => closing::standing(*score, mover),
        }
    }

    fn sum(&self, net: i32, spoils: &Spoils, scope: Scope) -> String {
        let (them, defender) = (self.mover.them(), self.mover.other().them());
        let can = scope == Scope::Possible;
        let verb = |plain: &str| if can { plain.to_owned() } else { format!("{plain}s") };
        let mut deeds = Vec::new();
        if !spoils.won.is_empty() {
            let takes =
                if self.correct { verb("win") } else { format!("{} {defender}", verb("cost")) };
            deeds.push(format!("{takes} {}{}", pieces(&spoils.won, ""), price(spoils)));
        }
        if !spoils.promoted.is_empty() {
            let gets = if self.correct {
                format!("{} {them}", verb("get"))
            } else {
                format!("{} {them}", verb("give"))
            };
            let price = if spoils.won.is_empty() { price(spoils) } else { String::new() };
            deeds.push(format!("{gets} {}{price}", pieces(&spoils.promoted, "new ")));
        }
        let opening = match scope {
            Scope::Possible => "It can",
            Scope::MainLine => "In the main line it",
            Scope::Every | Scope::AtLeast => "It",
        };
        format!("{opening} {}: net {}+{net} for {them}.", deeds.join(" and "), at_least(scope))
    }

    fn exchange(&self, moves: &[String], took: Option<Piece>, balance: i32) -> String {
        let last = moves.last().map_or("", String::as_str);
        let (net, scope) = self.net.unwrap_or((balance, Scope::Every));
        let counted = match took {
            Some(piece) if balance == net => {
                return format!("{last} itself only took back a {piece}.");
            }
            _ if moves.len() > 1 => format!("the exchange that {} began", moves[0]),
            Some(piece) if last.contains('=') => format!("the {piece} and the promotion of {last}"),
            Some(piece) => format!("the {piece} that {last} took"),
            None => format!("the promotion {last}"),
        };
        format!("Counting {counted}, {}+{balance}.", at_least(scope))
    }

    fn fact(&self, fact: &Fact) -> String {
        let (own, other) = (self.mover.their(), self.mover.other().their());
        match fact {
            Fact::Loose(piece) => format!("{other} {} is attacked and undefended", placed(piece)),
            Fact::Trapped(piece) => {
                format!("{other} {} is attacked and has no safe square", placed(piece))
            }
            Fact::BareKing { .. } => format!("{other} king has no pawn cover"),
            Fact::PassedPawn(pawn) => {
                format!("{own} passed pawn on {} is close to promoting", pawn.square)
            }
        }
    }

    fn missed(&self, line: &[String], chance: &Chance, motif: Option<Motif>) -> String {
        let first = line.first().map_or("", String::as_str);
        let opening = if self.net.is_some() || self.ends { "It also misses" } else { "It misses" };
        match chance {
            Chance::Mate { moves } => format!("{opening} {} with {first}.", mate_in(*moves)),
            Chance::Material { spoils } => {
                let wins = format!(
                    "wins {}{}",
                    booty(spoils),
                    if line.len() > 1 { " in the main line" } else { "" }
                );
                match motif.and_then(tactic::name) {
                    Some(name) => format!("{opening} {name}: {first} {wins}."),
                    None => format!("{opening} {first}, which {wins}."),
                }
            }
            Chance::Perpetual => {
                format!("{opening} {first}, which holds the draw with check after check.")
            }
            Chance::Recapture(piece) => {
                format!("{opening} {first}, taking back the {}.", placed(piece))
            }
        }
    }
}

fn at_least(scope: Scope) -> &'static str {
    if matches!(scope, Scope::AtLeast | Scope::MainLine) { "at least " } else { "" }
}

/// A long mate may have a shorter one behind it, which the search did not reach.
fn mate_in(moves: u16) -> String {
    match moves {
        ..=3 => format!("mate in {moves}"),
        _ => format!("mate within {moves} moves"),
    }
}

pub fn draw(by: Draw) -> &'static str {
    match by {
        Draw::Stalemate => "It is stalemate, and the game is a draw.",
        Draw::InsufficientMaterial => {
            "It leaves too little material to mate, and the game is a draw."
        }
        Draw::Repetition => "The same position has now come up three times, which is a draw.",
        Draw::FiftyMoves => {
            "Fifty moves have now passed with no capture or pawn move, which is a draw."
        }
    }
}

/// "a rook for a knight", or "a new queen".
pub fn booty(spoils: &Spoils) -> String {
    let parts = [pieces(&spoils.won, ""), pieces(&spoils.promoted, "new ")];
    let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    listed(&parts) + &price(spoils)
}

/// " for a knight", or nothing when nothing was given.
fn price(spoils: &Spoils) -> String {
    let parts = [pieces(&spoils.given, ""), pieces(&spoils.conceded, "new ")];
    let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    if parts.is_empty() { String::new() } else { format!(" for {}", listed(&parts)) }
}

/// "two pawns and a rook", in the order in which they first fall.
fn pieces(pieces: &[Piece], adjective: &str) -> String {
    let firsts =
        pieces.iter().enumerate().filter(|(index, piece)| !pieces[..*index].contains(piece));
    let counted =
        firsts.map(|(_, piece)| match pieces.iter().filter(|other| *other == piece).count() {
            1 => format!("a {adjective}{piece}"),
            2 => format!("two {adjective}{piece}s"),
            3 => format!("three {adjective}{piece}s"),
            4 => format!("four {adjective}{piece}s"),
            count => format!("{count} {adjective}{piece}s"),
        });
    listed(&counted.collect::<Vec<_>>())
}
