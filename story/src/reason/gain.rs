//! Material as the reason: a gain that is proved, or one that the engine's own line shows.

use plytale_chess::{Line, material};
use shakmaty::{Move, Position as _};

use super::{
    Idea, IdeaKind, capped, gift,
    idea::{BestPlay, POINT_CP},
    steps::{LONGEST_RUN, Steps, is_forcing},
};
use crate::{
    claim::Headline,
    format::Lead,
    lines::{Reading, evidence, gain, last_at_rest, least_at_rest, spoils},
    search::{Asked, Oracle},
};

/// How far into the engine's line a gain is still believed.
const FAR: usize = 16;

/// The gains that can be told: the one that is `proved`, and those of the engine's `line`.
pub fn ideas(
    play: &BestPlay,
    line: &Line,
    proved: Option<Idea>,
    oracle: &Oracle,
) -> Asked<Vec<Idea>> {
    let is_forced = |idea: Option<Idea>| match idea {
        Some(idea) if idea.theme == IdeaKind::Material => {
            let is_optional = idea.weight <= 0 || gift::is_optional(&idea, play, oracle)?;
            Ok((!is_optional).then_some(idea))
        }
        other => Ok(other),
    };
    let proved = proved.filter(|idea| !is_overstated(idea, line));
    let (proved, read) = (is_forced(proved), is_forced(in_line(play, line)));
    let (proved, read, taken) = (proved?, read?, by_capture(play, line));
    // Where the proved line is the engine's own, only a much bigger gain adds anything to it.
    let is_the_best = proved.as_ref().is_some_and(|idea| idea.line.played(1) == line.played(1));
    let least = proved
        .as_ref()
        .map_or(0, |idea| if is_the_best { 2 * idea.weight } else { idea.weight + 50 });
    let mut ideas =
        Vec::from_iter(proved.into_iter().chain(read.filter(|idea| idea.weight >= least)));
    if taken.as_ref().is_some_and(|taken| takes_what_was_hung(play, taken)) {
        ideas.retain(|idea| !is_far_fetched(idea));
    }
    let is_told = is_the_best && !ideas.is_empty();
    ideas.extend(taken.filter(|_| !is_told));
    Ok(ideas)
}

/// A gain of which a pawn at most is proved, and of which the engine's own `line` keeps under half.
fn is_overstated(idea: &Idea, line: &Line) -> bool {
    (idea.chance.is_none() || idea.weight <= POINT_CP && idea.line.sum(idea.shown) > 1)
        && idea.line.played(1) == line.played(1)
        && 2 * last_at_rest(line) < idea.line.sum(idea.shown)
}

/// A piece that the mistake put where it is simply taken is the reason, whatever may fall later.
fn takes_what_was_hung(play: &BestPlay, taken: &Idea) -> bool {
    let was_put_there =
        |first: Move| play.origin.board().color_at(first.to()) != Some(!taken.line.mover());
    play.lead == Lead::Allowed
        && taken.weight > 3 * POINT_CP / 2
        && taken.line.played(1).is_some_and(was_put_there)
}

/// Something dearer than what its first move takes falls some moves later.
fn is_far_fetched(idea: &Idea) -> bool {
    let won = spoils(&idea.line.prefix(idea.shown)).won;
    let dearest = won.into_iter().map(|won| material::value(won.into())).max();
    idea.theme == IdeaKind::Material
        && idea.shown > 3
        && dearest > idea.line.played(1).map(material::gain)
}

/// The first move takes what it can keep, whatever the engine does with it later.
fn by_capture(play: &BestPlay, line: &Line) -> Option<Idea> {
    let first = line.played(1).filter(|first| first.is_capture())?;
    let plies = (1..=line.len()).take_while(|ply| *ply == 1 || line.recaptures(*ply)).last()?;
    let sum = line.sum(plies);
    let passed_over = play.rival.filter(|rival| {
        let takes_elsewhere = rival.played(1).is_some_and(|other| other.to() != first.to());
        play.lead == Lead::Missed && play.debt > 0 && takes_elsewhere
    });
    let gained = match passed_over {
        Some(rival) => (sum - last_at_rest(rival).max(0)).max(1),
        None => sum - play.debt - play.anyway,
    };
    let is_free = material::after_exchange(line.start().chess(), first) >= sum;
    let is_free = is_free && !takes_the_same(play, line);
    let lasts = gained > 1 || passed_over.is_some() || gain(line, [plies]) >= Some(sum);
    // What the other side takes elsewhere at once, and keeps, is the price.
    let is_paid =
        (plies + 1..=line.len().min(plies + 2)).all(|ply| line.sum(ply) < 1) && plies < line.len();
    // So is a dearer piece that it takes elsewhere, though the taker then falls.
    let is_paid = is_paid
        || plies + 2 <= line.len()
            && line.sum(plies + 1) < 0
            && line.recaptures(plies + 2)
            && line.sum(plies + 2) - play.debt < 1;
    (sum >= 1 && gained >= 1 && is_free && lasts && (!is_paid || passed_over.is_some()))
        .then(|| claimed(play, line, plies, gained * POINT_CP * 8 / 10))
}

/// What the line wins within a story's length. A gain that is further off is claimed only if
/// checks and captures lead to it.
fn in_line(play: &BestPlay, line: &Line) -> Option<Idea> {
    // The better move may only win back what the mistake leaves with the other side.
    let had_back = play.rival.filter(|_| play.lead == Lead::Missed).map(last_at_rest);
    let owed = had_back.map_or(play.debt, |back| back.clamp(0, play.debt)) + play.anyway;
    let Some(Reading { payoff, held }) = Reading::of(line, owed) else {
        return far_off(play, line);
    };
    let is_a_pawn = held - owed <= 1;
    if is_a_pawn && is_a_gambit(play, line) || takes_the_same(play, line) && held <= play.debt {
        return None;
    }
    if is_for_show(play, line, payoff)
        || line.sum(payoff) < 1
        || is_a_pawn && !is_direct(line, payoff)
    {
        return None;
    }
    let percent = if is_backed(play, line, payoff) { 85 } else { 25 };
    let weight = (held - owed) * POINT_CP * percent / 100;
    Some(claimed(play, line, payoff, weight))
}

/// Taking back is no gain beside a mistake that took back too.
fn takes_the_same(play: &BestPlay, line: &Line) -> bool {
    let mistake =
        play.rival.and_then(|rival| rival.played(1)).filter(|_| play.lead == Lead::Missed);
    mistake
        .zip(line.played(1))
        .is_some_and(|(one, other)| one.is_capture() && one.to() == other.to())
}

/// A pawn that falls after a quiet move, and leaves its winner no better off, has been given for play.
pub fn is_a_gambit(play: &BestPlay, line: &Line) -> bool {
    !is_forcing(line, 1)
        && capped(play.best.score) < 50
        && material::lead(line.start().board(), line.mover()) >= 0
}

/// The gain comes with the second move, or with at most one quiet move among checks and captures.
pub fn is_direct(line: &Line, payoff: usize) -> bool {
    (1..payoff).step_by(2).filter(|ply| !is_forcing(line, *ply)).count() <= 1
}

fn far_off(play: &BestPlay, line: &Line) -> Option<Idea> {
    let owed = play.debt + play.anyway;
    let sum = gain(line, 1..=FAR).filter(|sum| *sum >= owed + 2)?;
    let plies = evidence(line, 1, sum)? - 2;
    // A new queen that far off is a race, which the passed pawn tells better.
    let is_a_race = !spoils(&line.prefix(plies)).promoted.is_empty();
    let worth =
        Some((sum - owed) * POINT_CP).filter(|_| is_backed(play, line, plies) && !is_a_race)?;
    let is_by_force = (1..=plies).step_by(2).all(|ply| is_forcing(line, ply));
    Some(match is_by_force && line.sum(plies) >= 1 {
        true => {
            Idea { shown: plies.min(LONGEST_RUN), ..claimed(play, line, plies, worth * 60 / 100) }
        }
        false => Idea { weight: worth * 30 / 100, ..Steps::of(line).play(line) },
    })
}

fn claimed(play: &BestPlay, line: &Line, plies: usize, weight: i32) -> Idea {
    let taken_back = with_price(play, line, plies);
    let (line, plies) = taken_back.as_ref().map_or((line, plies), |longer| (longer, longer.len()));
    let won = line.prefix(plies);
    let mut idea = Idea::new(IdeaKind::Material, weight, line, plies);
    idea.claims.push(Headline::LongGain { line: won.sans(), spoils: spoils(&won) });
    idea.claims.extend((line.sum(plies) <= play.debt).then_some(Headline::Regains));
    idea
}

/// A losing side often puts off taking back, or never does. If it can, and the score agrees,
/// a knight that takes a rook has won only the exchange.
fn with_price(play: &BestPlay, line: &Line, plies: usize) -> Option<Line> {
    let capture = line.played(plies).filter(|own| plies % 2 == 1 && own.is_capture())?;
    let mut longer = line.prefix(plies);
    let chess = longer.end().chess();
    let is_clean = |own: &Move| material::after_exchange(chess, *own) == material::gain(*own);
    let mut replies = chess.legal_moves().into_iter();
    let reply = replies.find(|own| own.to() == capture.to() && is_clean(own))?;
    let (lead, price) = (material::lead(chess.board(), line.mover()), material::gain(reply));
    longer.push(reply);
    let is_agreed = 2 * capped(play.best.score) < (2 * lead - price) * POINT_CP;
    let is_put_off = !line.recaptures(plies + 1);
    (is_put_off && price > 1 && is_agreed && longer.sum(plies + 1) >= 1).then_some(longer)
}

/// Material that the score does not show is paid for, or comes back.
fn is_backed(play: &BestPlay, line: &Line, plies: usize) -> bool {
    let lead = material::lead(line.position(plies).board(), line.mover());
    capped(play.best.score) >= 70 * lead.min(4) - 60 || lead <= 0
}

/// The engine gives the gain back, or its score is far below what the material would be worth.
pub fn is_for_show(play: &BestPlay, line: &Line, plies: usize) -> bool {
    let lead = material::lead(line.position(plies).board(), line.mover());
    let (score, sum) = (capped(play.best.score), line.sum(plies));
    let own = if line.played(1) == play.best.first() { &play.best.line } else { line };
    let is_the_line = own.prefix(plies).moves().eq(line.prefix(plies).moves());
    let onward = if is_the_line && own.len() > line.len() { own } else { line };
    let comes_back = least_at_rest(&onward.prefix(FAR), plies).is_some_and(|least| least < 1);
    let is_slow = plies > 1 || !line.played(1).is_some_and(Move::is_capture);
    let is_too_low = lead >= 2 && sum >= 2 && score < 50;
    is_slow && (comes_back && score < (70 * lead - 60).max(0) || is_too_low)
}
