//! What the move was, and what it costs or wins.

use plytale_chess::{
    Draw, Piece,
    fortress::Fortress,
    motifs::{Motif, Theme},
};

use super::{
    Script, cause, concept, deed, defence,
    phrase::{Phrase, Value, first, one_move, rest, say, signed},
    spoils::{self, Verb},
    standing,
};
use crate::{
    claim::{
        Cause, Chance, Fact, Feat, Grade, Headline, Scope, Spoils, Tempo, ThreatLine, Verdict,
    },
    format::LONGEST_SHORT,
};

pub fn sentences(script: &Script) -> Vec<Phrase> {
    let mut sentences: Vec<Phrase> =
        script.headlines.iter().filter_map(|claim| sentence(claim, script)).collect();
    sentences.extend(script.find(|claim| match claim {
        Headline::Key { second, score } => {
            let clause = standing::would_be(*score, script.mover);
            Some(say!("after-next-best", second = one_move(second), clause))
        }
        _ => None,
    }));
    let is_a_proof = script.has(|claim| {
        matches!(
            claim,
            Headline::Sum { .. } | Headline::Mate { moves: ..=3, .. } | Headline::Key { .. }
        )
    });
    match script.sans.len() {
        2..=LONGEST_SHORT if is_a_proof => sentences.push(say!("see-how")),
        2.. if is_a_proof => sentences.push(say!("see-how-in-a-few-moves")),
        _ => (),
    }
    sentences
}

/// A sentence whose subject is the move that the scene is about.
pub fn it(deed: Phrase) -> Phrase {
    say!("it-does", deed)
}

/// `None` for a claim that another's sentence takes in.
pub fn sentence(claim: &Headline, script: &Script) -> Option<Phrase> {
    let (side, first, correct) = (script.mover, script.moves(1, 1), script.is_correct());
    Some(match claim {
        Headline::Verdict { san, verdict } => {
            let played = one_move(san);
            match verdict {
                _ if script.headlines.contains(&&Headline::Blunder) => say!("was-blunder", played),
                Verdict::Mistake => say!("was-mistake", played),
                Verdict::Inaccuracy => say!("was-inaccuracy", played),
                Verdict::Sound => say!("was-good", played),
            }
        }
        Headline::Better if script.sans.is_empty() => say!("there-was-better"),
        Headline::Better => say!("better-was", line = deed::line(first, None)),
        Headline::Key { .. } => say!("key-is", first),
        Headline::Graded { grade } => graded(*grade, first),
        Headline::Praised { feat } => praised(*feat, first),
        Headline::Best => say!("best-is", line = deed::line(first, None)),
        Headline::Instead { san } => say!("would-be-worse", other = one_move(san)),
        Headline::Threatened { threat } => threatened(threat.as_ref()),
        Headline::Mate { moves: 1, .. } if correct => say!("mates-at-once"),
        Headline::Mate { moves, .. } if correct => it(say!("forces", mate = mate_in(*moves))),
        Headline::Mate { moves: moves @ ..=3, .. } => say!("allows-mate", mate = mate_in(*moves)),
        Headline::Mate { moves, .. } => say!("allows-long-mate", side, mate = mate_in(*moves)),
        Headline::Sum { net, spoils, scope } => sum(*net, spoils, *scope, script),
        Headline::Exchange { moves, took, balance, .. } => {
            exchange(moves, *took, *balance, script)?
        }
        Headline::UnknownCapture { san } => say!("unknown-capture", played = one_move(san)),
        Headline::Fact(Fact::BareKing { already: true }) => {
            say!("leaves-king-bare", side = side.other())
        }
        Headline::Fact(found) => say!("after-move", first, clause = fact(found, script)),
        // The sum says what it took.
        Headline::Cause(Cause::GrabsPawn)
            if script.has(|claim| matches!(claim, Headline::Sum { .. })) =>
        {
            return None;
        }
        Headline::Cause(own) => it(cause::of(own, first.clone(), deed::line(first, None))),
        Headline::Meets { san, by } if correct => it(defence::of(by, san)),
        Headline::Meets { san, by } => say!("now", moves = first, deed = defence::of(by, san)),
        Headline::Contrast(claim) => it(concept::contrast(claim, side, correct)),
        Headline::LongGain { spoils, .. } if correct => {
            it(say!("can", deed = long_gain(spoils, script)))
        }
        Headline::LongGain { spoils, .. } => {
            say!("side-can", side, deed = long_gain(spoils, script))
        }
        Headline::KingAttack { in_centre, .. } if correct => {
            say!("goes-for-king", king = king(*in_centre))
        }
        Headline::KingAttack { in_centre, .. } => {
            say!("lets-go-for-king", side, king = king(*in_centre))
        }
        Headline::StillLoses { line, spoils } => {
            it(say!("with-line", deed = still_loses(spoils), moves = rest(line)))
        }
        Headline::Leads { feature, .. } => it(say!("can", deed = concept::result(*feature, side))),
        Headline::FirstStep => return first_step(script),
        Headline::PassesUp { san, point } => {
            it(say!("misses", line = deed::move_with(point.as_ref(), san, side.other())))
        }
        Headline::Tempo { by } => match by {
            Tempo::Fork => say!("allows-fork", first),
            Tempo::Mate => say!("lets-go-for-mate", side, first),
            Tempo::Attack => say!("lets-gain-time", side, first),
            Tempo::Threat => say!("lets-set-up-threat", side, first),
        },
        Headline::MissedThreat { san, threat, .. } => {
            it(say!("misses", line = deed::line(one_move(san), Some(deed::threatens(threat)))))
        }
        Headline::Perpetual { .. } if correct => it(say!("draws-by", rule = say!("perpetual"))),
        Headline::Perpetual { .. } => say!("lets-draw", side, rule = say!("perpetual")),
        Headline::DrawnLine { by, .. } if correct => it(say!("draws-by", rule = rule(*by))),
        Headline::DrawnLine { by, .. } => say!("lets-draw", side, rule = rule(*by)),
        Headline::Fortress { by, .. } => it(fortress(*by)),
        Headline::Exact { result, was } => standing::exact(*result, *was, side),
        Headline::Draw { by } => draw(*by),
        Headline::Checkmate => say!("ends-in-mate"),
        Headline::Missed { line, chance, tactic, .. } => {
            let line = missed(line, chance, tactic.map(|(_, motif)| motif));
            match script.has(|claim| matches!(claim, Headline::Sum { .. } | Headline::Draw { .. }))
            {
                true => say!("also-misses", line),
                false => it(say!("misses", line)),
            }
        }
        Headline::Safe { .. } => say!("loses-nothing"),
        Headline::AvoidsMate { .. } => say!("allows-no-mate"),
        Headline::Score { score, was: Some(was) } => standing::swing(*score, *was, side),
        Headline::Score { score, was: None } => {
            say!("sentence", clause = standing::state(*score, side))
        }
        Headline::Blunder
        | Headline::Least { .. }
        | Headline::Overall { .. }
        | Headline::Regains => return None,
    })
}

/// The verdict on a move that a reader asks about.
pub fn graded(grade: Grade, played: Value) -> Phrase {
    match grade {
        Grade::Good => say!("is-good", played),
        Grade::Equal => say!("is-equal", played),
        Grade::Playable => say!("is-playable", played),
        Grade::Inaccuracy => say!("is-inaccuracy", played),
        Grade::Mistake => say!("is-mistake", played),
        Grade::Blunder => say!("is-blunder", played),
    }
}

pub fn praised(feat: Feat, played: Value) -> Phrase {
    match feat {
        Feat::Sacrifice => say!("praise-sacrifice", played),
        Feat::Tactic => say!("praise-tactic", played),
        Feat::Punishment => say!("praise-punishment", played),
        Feat::OnlyMove => say!("praise-only-move", played),
    }
}

/// What the other side would do after a pass.
pub fn threatened(claim: Option<&ThreatLine>) -> Phrase {
    let Some(claim) = claim else { return say!("no-threat") };
    let threat = first(&claim.line);
    let gain = match &claim.chance {
        Chance::Mate { moves: 2.. } => return say!("threat-is-mate", threat),
        Chance::Material { spoils } => Some(say!("can", deed = spoils::wins(spoils))),
        _ => None,
    };
    say!("threat-is", line = deed::line(threat, deed::plain_gain(claim).or(gain)))
}

/// The headline needs the first step only if it has no other reason.
fn first_step(script: &Script) -> Option<Phrase> {
    let is_a_reason = |claim: &Headline| match claim {
        Headline::Cause(cause) => !matches!(cause, Cause::GrabsPawn | Cause::TooSlow),
        Headline::Meets { .. } | Headline::Missed { .. } | Headline::PassesUp { .. } => true,
        _ => false,
    };
    match script.is_correct() {
        _ if script.has(is_a_reason) => None,
        true => script.deed(1).map(|(deed, _)| it(deed)),
        false => Some(it(say!("allows", line = deed::line(script.moves(1, 1), None)))),
    }
}

/// Where a road loses less than the steps do, the pieces are that road's, as the number is.
fn sum(net: i32, spoils: &Spoils, scope: Scope, script: &Script) -> Phrase {
    let (side, loser) = (script.mover, script.mover.other());
    let (verb, verb_at_least) = match script.is_correct() {
        true => (Verb::Wins, Verb::WinsAtLeast),
        false => (Verb::Costs(loser), Verb::CostsAtLeast(loser)),
    };
    let deed = match if is_at_least(scope) { script.least() } else { Some(spoils) } {
        Some(spoils) if !script.is_correct() && !spoils.promoted.is_empty() => {
            say!("lets-gain", side, gain = spoils::wins(spoils))
        }
        Some(spoils) if is_at_least(scope) => spoils::gain(spoils, verb_at_least),
        Some(spoils) => spoils::gain(spoils, verb),
        None => verb.material(),
    };
    let deed = if scope == Scope::Possible { say!("can", deed) } else { deed };
    say!("sum", deed, net = amount(net, scope), side)
}

pub fn is_at_least(scope: Scope) -> bool {
    matches!(scope, Scope::AtLeast | Scope::MainLine)
}

fn amount(net: i32, scope: Scope) -> Value {
    if is_at_least(scope) { say!("at-least", net = signed(net)).into() } else { signed(net) }
}

fn exchange(
    moves: &[String],
    took: Option<Piece>,
    balance: i32,
    script: &Script,
) -> Option<Phrase> {
    let sum = script.find(|claim| {
        if let Headline::Sum { net, scope, .. } = claim { Some((*net, *scope)) } else { None }
    });
    let (own, scope) = sum.unwrap_or((balance, Scope::Every));
    let (last, net) = (moves.last()?, amount(balance, scope));
    let played = one_move(last);
    Some(match took {
        Some(piece) if balance == own => say!("only-took-back", played, piece),
        _ if moves.len() > 1 => say!("counting-exchange", played = first(moves), net),
        Some(piece) if last.contains('=') => say!("counting-both", played, piece, net),
        Some(piece) => say!("counting-capture", played, piece, net),
        None => say!("counting-promotion", played, net),
    })
}

pub fn king(in_centre: bool) -> Phrase {
    if in_centre { say!("the-king-in-the-centre") } else { say!("the-piece", piece = Piece::King) }
}

pub fn still_loses(spoils: &Spoils) -> Phrase {
    match spoils.promoted.is_empty() {
        true => say!("can-still", deed = spoils::gain(spoils, Verb::CostsItsSide)),
        false => say!("still-lets-promote"),
    }
}

/// A gain in the engine's line, which may only be what was lost before.
pub fn long_gain(spoils: &Spoils, script: &Script) -> Phrase {
    let regains = script.headlines.contains(&&Headline::Regains);
    let verb = if regains { Verb::WinsBack } else { Verb::Wins };
    spoils::gain(script.overall().unwrap_or(spoils), verb)
}

fn fact(fact: &Fact, script: &Script) -> Phrase {
    let side = script.mover.other();
    let own = |piece: Piece| say!("own-piece", side, piece);
    match fact {
        Fact::Loose(it) => say!("fact-loose", own = own(it.piece), square = it.square),
        Fact::Trapped(it) => say!("fact-trapped", own = own(it.piece), square = it.square),
        Fact::BareKing { .. } => say!("fact-bare-king", own = own(Piece::King)),
        Fact::PassedPawn(pawn) => {
            let own = say!("own-passed-pawn", side = script.mover);
            say!("fact-passed-pawn", own, square = pawn.square)
        }
    }
}

/// What follows "misses".
pub fn missed(line: &[String], chance: &Chance, motif: Option<Motif>) -> Phrase {
    let chance = match chance {
        Chance::Mate { moves } => mate_in(*moves),
        Chance::Material { .. } => motif.and_then(tactic).unwrap_or(say!("chance-material")),
        Chance::Perpetual => say!("chance-perpetual"),
        Chance::Recapture(target) => return say!("line-taking-back", moves = first(line), target),
    };
    say!("chance-with", chance, first = first(line))
}

/// What a player who missed it would be told to look for.
fn tactic(motif: Motif) -> Option<Phrase> {
    Some(match motif.theme() {
        Theme::Fork => say!("chance-fork"),
        Theme::HangingPiece => say!("chance-capture"),
        Theme::Pin => say!("chance-pin"),
        Theme::Skewer => say!("chance-skewer"),
        Theme::DiscoveredAttack => say!("chance-discovery"),
        Theme::DoubleCheck => say!("chance-double-check"),
        Theme::TrappedPiece => say!("chance-trap"),
        Theme::CapturingDefender => say!("chance-removal"),
        Theme::Deflection => say!("chance-deflection"),
        Theme::Attraction => say!("chance-decoy"),
        Theme::Interference => say!("chance-interference"),
        Theme::XRayAttack => say!("chance-x-ray"),
        _ => return None,
    })
}

/// A long mate may have a shorter one behind it, which the search did not reach.
fn mate_in(count: u16) -> Phrase {
    if count <= 3 { say!("mate-in", count) } else { say!("mate-within", count) }
}

pub fn rule(by: Draw) -> Phrase {
    match by {
        Draw::Stalemate => say!("stalemate"),
        Draw::InsufficientMaterial => say!("too-little-material"),
        Draw::Repetition => say!("repetition"),
        Draw::FiftyMoves => say!("fifty-moves"),
    }
}

pub fn fortress(by: Fortress) -> Phrase {
    match by {
        Fortress::Locked => say!("leads-to-locked-draw"),
        Fortress::WrongBishop => say!("leads-to-wrong-bishop"),
    }
}

pub fn draw(by: Draw) -> Phrase {
    match by {
        Draw::Stalemate => say!("drawn-by-stalemate"),
        Draw::InsufficientMaterial => say!("drawn-by-material"),
        Draw::Repetition => say!("drawn-by-repetition"),
        Draw::FiftyMoves => say!("drawn-by-fifty-moves"),
    }
}
