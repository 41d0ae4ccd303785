//! What the move was, and what it costs or wins.

use plytale_chess::{
    Draw, Piece,
    fortress::Fortress,
    motifs::{Motif, Theme},
};

use super::{
    Script, capitalised, concept, deed, mechanism, placed,
    spoils::{self, Form},
    standing, the,
};
use crate::{
    claim::{Cause, Chance, Fact, Headline, Scope, Spoils, Tempo, Verdict},
    format::LONGEST_SHORT,
};

pub fn text(script: &Script) -> String {
    let mut sentences: Vec<String> =
        script.headlines.iter().filter_map(|claim| sentence(claim, script)).collect();
    sentences.extend(script.find(|claim| match claim {
        Headline::Key { second, score } => Some(format!(
            "After the next best move, {second}, {}.",
            standing::would_be(*score, script.mover)
        )),
        _ => None,
    }));
    let is_a_proof = script.has(|claim| {
        matches!(
            claim,
            Headline::Sum { .. } | Headline::Mate { moves: ..=3, .. } | Headline::Key { .. }
        )
    });
    match script.sans.len() {
        2..=LONGEST_SHORT if is_a_proof => sentences.push("Let's see how.".to_owned()),
        2.. if is_a_proof => sentences.push("It takes a few moves. Let's see how.".to_owned()),
        _ => (),
    }
    sentences.join(" ")
}

/// `None` for a claim that another's sentence takes in.
fn sentence(claim: &Headline, script: &Script) -> Option<String> {
    let (mover, first, correct) = (script.mover, script.san(1), script.is_correct());
    let them = mover.them();
    Some(match claim {
        Headline::Verdict { san, verdict } => match verdict {
            _ if script.headlines.contains(&&Headline::Blunder) => format!("{san} was a blunder."),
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
        Headline::Mate { moves, .. } => format!("It lets {them} force {}.", mate_in(*moves)),
        Headline::Sum { net, spoils, scope } => sum(*net, spoils, *scope, script),
        Headline::Exchange { moves, took, balance, .. } => exchange(moves, *took, *balance, script),
        Headline::UnknownCapture { san } => format!("That leaves out what {san} took."),
        Headline::Fact(Fact::BareKing { already: true }) => {
            format!("It leaves {} king without pawn cover.", mover.other().their())
        }
        Headline::Fact(found) => {
            format!("After {}, {}.", if correct { "it" } else { first }, fact(found, script))
        }
        // The sum says what it took.
        Headline::Cause(Cause::GrabsPawn)
            if script.has(|claim| matches!(claim, Headline::Sum { .. })) =>
        {
            return None;
        }
        Headline::Cause(cause) => format!("It {}.", mechanism::cause(cause, first)),
        Headline::Meets { san, by } if correct => format!("It {}.", mechanism::defence(by, san)),
        Headline::Meets { san, by } => format!("Now {first} {}.", mechanism::defence(by, san)),
        Headline::Contrast(claim) => format!("It {}.", concept::contrast(claim, mover, correct)),
        Headline::LongGain { spoils, .. } => {
            let who = if correct { "It".to_owned() } else { capitalised(&mover.they()) };
            format!("{who} can {}.", long_gain(spoils, Form::Win, script))
        }
        Headline::KingAttack { in_centre, .. } if correct => {
            format!("It goes for {}.", king(*in_centre))
        }
        Headline::KingAttack { in_centre, .. } => {
            format!("It lets {them} go for {}.", king(*in_centre))
        }
        Headline::StillLoses { line, spoils } => {
            format!("It {} ({}).", still_loses(spoils), line.get(1..).unwrap_or_default().join(" "))
        }
        Headline::Leads { feature, .. } => {
            format!("It can {}.", concept::result(*feature, mover, Form::Win))
        }
        Headline::FirstStep => return first_step(script),
        Headline::PassesUp { san, point: None } => format!("It misses {san}."),
        Headline::PassesUp { san, point: Some(point) } => {
            format!(
                "It misses {san}, which {}.",
                deed::of_point(point, deed::piece_of(san), san, mover.other())
            )
        }
        Headline::Tempo { by } => match by {
            Tempo::Fork => format!("It allows a fork with {first}."),
            Tempo::Mate => format!("It lets {them} go for mate with {first}."),
            Tempo::Attack => format!("It lets {them} gain time with {first}."),
            Tempo::Threat => format!("It lets {them} set up a threat with {first}."),
        },
        Headline::MissedThreat { san, threat, .. } => {
            format!("It misses {san}, which threatens {}.", deed::threatened(threat))
        }
        Headline::Perpetual { .. } if correct => "It draws by perpetual check.".to_owned(),
        Headline::Perpetual { .. } => format!("It lets {them} draw by perpetual check."),
        Headline::DrawnLine { by, .. } if correct => format!("It draws by {}.", rule(*by)),
        Headline::DrawnLine { by, .. } => format!("It lets {them} draw by {}.", rule(*by)),
        Headline::Fortress { by, .. } => format!("It leads to {}.", fortress(*by)),
        Headline::Exact { result, was } => standing::exact(*result, *was, mover),
        Headline::Draw { by } => draw(*by).to_owned(),
        Headline::Checkmate => "It ends the game in mate.".to_owned(),
        Headline::Missed { line, chance, tactic, .. } => {
            let is_more =
                script.has(|claim| matches!(claim, Headline::Sum { .. } | Headline::Draw { .. }));
            let also = if is_more { " also" } else { "" };
            format!("It{also} misses {}.", missed(line, chance, tactic.map(|(_, motif)| motif)))
        }
        Headline::Safe { .. } => "It loses no material.".to_owned(),
        Headline::AvoidsMate { .. } => "It allows no quick mate.".to_owned(),
        Headline::Score { score, was: Some(was) } => standing::swing(*score, *was, mover),
        Headline::Score { score, was: None } => capitalised(&standing::state(*score, mover)) + ".",
        Headline::Blunder
        | Headline::Least { .. }
        | Headline::Overall { .. }
        | Headline::Regains => {
            return None;
        }
    })
}

/// The headline needs the first step only if it has no other reason.
fn first_step(script: &Script) -> Option<String> {
    let is_a_reason = |claim: &Headline| {
        !matches!(claim, Headline::Cause(Cause::GrabsPawn | Cause::TooSlow))
            && matches!(
                claim,
                Headline::Cause(_)
                    | Headline::Meets { .. }
                    | Headline::Missed { .. }
                    | Headline::PassesUp { .. }
            )
    };
    match script.is_correct() {
        _ if script.has(is_a_reason) => None,
        true => script.deed(1).map(|(deed, _)| format!("It {deed}.")),
        false => Some(format!("It allows {}.", script.san(1))),
    }
}

/// Where a road loses less than the steps do, the pieces are that road's, as the number is.
fn sum(net: i32, spoils: &Spoils, scope: Scope, script: &Script) -> String {
    let (them, defender) = (script.mover.them(), script.mover.other().them());
    let (opening, form) =
        if scope == Scope::Possible { ("It can", Form::Win) } else { ("It", Form::Wins) };
    let verb = match (script.is_correct(), form) {
        (true, _) => form.win().to_owned(),
        (false, Form::Win) => format!("cost {defender}"),
        (false, _) => format!("costs {defender}"),
    };
    let least = script
        .find(|claim| if let Headline::Least { spoils, .. } = claim { Some(spoils) } else { None });
    let named = if is_at_least(scope) { least } else { Some(spoils) };
    let at_least = if is_at_least(scope) { "at least " } else { "" };
    let deed = match named {
        Some(spoils) if !script.is_correct() && !spoils.promoted.is_empty() => {
            let lets = if form == Form::Win { "let" } else { "lets" };
            format!("{lets} {them} {}", spoils::wins(spoils, Form::Win))
        }
        Some(spoils) if is_at_least(scope) => {
            spoils::gain(spoils, &format!("{verb} at least"), form)
        }
        Some(spoils) => spoils::gain(spoils, &verb, form),
        None => format!("{verb} material"),
    };
    format!("{opening} {deed}: net {at_least}+{net} for {them}.")
}

pub fn is_at_least(scope: Scope) -> bool {
    matches!(scope, Scope::AtLeast | Scope::MainLine)
}

fn exchange(moves: &[String], took: Option<Piece>, balance: i32, script: &Script) -> String {
    let last = moves.last().map_or("", String::as_str);
    let sum = script.find(|claim| {
        if let Headline::Sum { net, scope, .. } = claim { Some((*net, *scope)) } else { None }
    });
    let (net, scope) = sum.unwrap_or((balance, Scope::Every));
    let counted = match took {
        Some(piece) if balance == net => return format!("{last} itself only took back a {piece}."),
        _ if moves.len() > 1 => format!("the exchange that {} began", moves[0]),
        Some(piece) if last.contains('=') => format!("the {piece} and the promotion of {last}"),
        Some(piece) => format!("the {piece} that {last} took"),
        None => format!("the promotion {last}"),
    };
    format!("Counting {counted}, {}+{balance}.", if is_at_least(scope) { "at least " } else { "" })
}

pub fn king(in_centre: bool) -> &'static str {
    if in_centre { "the king in the centre" } else { "the king" }
}

pub fn still_loses(spoils: &Spoils) -> String {
    match spoils.promoted.is_empty() {
        true => spoils::gain(spoils, "can still cost", Form::Win),
        false => "still lets a pawn promote".to_owned(),
    }
}

/// A gain in the engine's line, which may only be what was lost before.
pub fn long_gain(spoils: &Spoils, form: Form, script: &Script) -> String {
    let spoils = script.overall().unwrap_or(spoils);
    match script.headlines.contains(&&Headline::Regains) {
        true => spoils::gain(spoils, &format!("{} back", form.win()), form),
        false => spoils::wins(spoils, form),
    }
}

fn fact(fact: &Fact, script: &Script) -> String {
    let (own, other) = (script.mover.their(), script.mover.other().their());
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

/// What follows "misses".
pub fn missed(line: &[String], chance: &Chance, motif: Option<Motif>) -> String {
    let first = deed::first(line);
    match (chance, motif.and_then(tactic)) {
        (Chance::Mate { moves }, _) => format!("{} with {first}", mate_in(*moves)),
        (Chance::Material { .. }, Some(name)) => format!("{name} with {first}"),
        (Chance::Material { .. }, None) => format!("a win of material with {first}"),
        (Chance::Perpetual, _) => format!("a perpetual check with {first}"),
        (Chance::Recapture(piece), _) => format!("{first}, taking back {}", the(*piece)),
    }
}

/// What a player who missed it would be told to look for.
fn tactic(motif: Motif) -> Option<&'static str> {
    Some(match motif.theme() {
        Theme::Fork => "a fork",
        Theme::HangingPiece => "a free capture",
        Theme::Pin => "the use of a pin",
        Theme::Skewer => "a skewer",
        Theme::DiscoveredAttack => "a discovered attack",
        Theme::DoubleCheck => "a double check",
        Theme::TrappedPiece => "a chance to trap a piece",
        Theme::CapturingDefender => "a chance to remove a defender",
        Theme::Deflection => "a deflection",
        Theme::Attraction => "a decoy",
        Theme::Interference => "an interference",
        Theme::XRayAttack => "an x-ray",
        _ => return None,
    })
}

/// A long mate may have a shorter one behind it, which the search did not reach.
pub fn mate_in(moves: u16) -> String {
    match moves {
        ..=3 => format!("mate in {moves}"),
        _ => format!("mate within {moves} moves"),
    }
}

pub fn rule(by: Draw) -> &'static str {
    match by {
        Draw::Stalemate => "stalemate",
        Draw::InsufficientMaterial => "leaving too little material to mate",
        Draw::Repetition => "repeating the position for the third time",
        Draw::FiftyMoves => "the fifty-move rule",
    }
}

pub fn fortress(by: Fortress) -> &'static str {
    match by {
        Fortress::Locked => "a draw: the pawns are locked, and nothing can get in",
        Fortress::WrongBishop => {
            "a draw: the bishop cannot drive the king from the rook pawn's corner"
        }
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
