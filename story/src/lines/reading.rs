//! What a line wins, and at which ply. A sum means something only at rest.

use plytale_chess::{Line, material};

/// No story shows more plies.
pub const LONGEST_TOLD: usize = 8;
/// How far into a line a gain is looked for.
pub const HORIZON: usize = 10;
/// How long a gain must last. The rest of an engine's line is too shallow to count against it.
const LASTS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The ply at which the gain is in hand.
    pub payoff: usize,
    /// The part of that ply's sum that lasts.
    pub held: i32,
}

impl Reading {
    /// The payoff of a line that gains more than `debt` soon enough to be told.
    pub fn of(line: &Line, debt: i32) -> Option<Reading> {
        Sums::of(line).read(debt)
    }

    /// Also reads the line as if the mover did not give material back by choice. That is a guess,
    /// good for choosing a line, and the proof tests it.
    pub fn hopeful(line: &Line, debt: i32) -> Option<Reading> {
        let cut = before_giving_back(line, 0, debt + 1).map(|plies| line.prefix(plies));
        let cut = cut.and_then(|cut| Sums { line: &cut, ends: true }.read(debt));
        match (Reading::of(line, debt), cut) {
            (Some(whole), Some(cut)) if cut.held <= whole.held => Some(whole),
            (whole, cut) => cut.or(whole),
        }
    }
}

/// The first ply from `from` on after which the mover, with `sum` in hand and no capture to
/// answer, starts an exchange that costs it material.
pub fn before_giving_back(line: &Line, from: usize, sum: i32) -> Option<usize> {
    let (sums, takes) = (Sums::of(line), |ply| line.played(ply).is_some_and(|m| m.is_capture()));
    (from.next_multiple_of(2)..line.len()).step_by(2).find(|&ply| {
        let kept = (ply + 1..=line.len()).find(|&p| sums.rests(p)).map(|p| line.sum(p));
        let had = line.sum(ply);
        had >= sum && !takes(ply) && takes(ply + 1) && kept.is_some_and(|kept| kept < had)
    })
}

/// The most that the mover holds at any of these plies; `None` if the line never comes to rest.
pub fn gain(line: &Line, plies: impl IntoIterator<Item = usize>) -> Option<i32> {
    let sums = Sums::of(line);
    plies.into_iter().filter_map(|ply| sums.held(ply)).max()
}

/// Whether the first plies are the whole exchange on one square, and nothing that they win is paid
/// for elsewhere. What follows them is then a detail.
pub fn is_won_outright(line: &Line, plies: usize) -> bool {
    let sum = line.sum(plies);
    let at_once = line.played(1).map(|first| material::after_exchange(line.start().chess(), first));
    at_once == Some(sum) && first_rest(line, plies).is_none_or(|rest| line.sum(rest) >= sum)
}

/// How many plies it takes to show a sum held and at rest, from a ply on.
pub fn evidence(line: &Line, from: usize, sum: i32) -> Option<usize> {
    let sums = Sums::of(line);
    let held = (from..=line.len()).find(|&ply| sums.held(ply) >= Some(sum))?;
    (held..=line.len()).find(|&ply| sums.rests(ply)).map(|rest| rest + 2)
}

/// The first ply from `from` on at which the line rests, or its end if the game is over there.
pub fn first_rest(line: &Line, from: usize) -> Option<usize> {
    let sums = Sums::of(line);
    (from..=line.len()).find(|&ply| sums.rests(ply)).or(sums.ends.then_some(line.len()))
}

/// The least sum at rest from a ply to the end of the line.
pub fn least_at_rest(line: &Line, from: usize) -> Option<i32> {
    let sums = Sums::of(line);
    (from..=line.len()).filter(|&ply| sums.rests(ply)).map(|ply| line.sum(ply)).min()
}

/// The sum at the last ply within the horizon at which the line rests.
pub fn last_at_rest(line: &Line) -> i32 {
    let sums = Sums::of(line);
    (0..=HORIZON).rfind(|&ply| sums.rests(ply)).map_or(0, |ply| line.sum(ply))
}

pub fn is_long_enough(line: &Line, from: usize) -> bool {
    let sums = Sums::of(line);
    sums.ends || (from + LASTS..=line.len()).any(|ply| sums.rests(ply))
}

struct Sums<'a> {
    line: &'a Line,
    /// Nothing follows the last ply.
    ends: bool,
}

impl<'a> Sums<'a> {
    fn of(line: &'a Line) -> Sums<'a> {
        Sums { line, ends: line.end().ending().is_some() }
    }

    /// Whether the next two plies leave the sum alone.
    fn rests(&self, ply: usize) -> bool {
        let last = self.line.len();
        ply <= last
            && (self.ends || ply + 2 <= last)
            && (ply..=last.min(ply + 2)).all(|next| self.line.sum(next) == self.line.sum(ply))
    }

    /// The part of a ply's sum that is still there whenever the line rests in the plies after it.
    fn held(&self, ply: usize) -> Option<i32> {
        let mut rests = (ply..=self.line.len()).filter(|&p| self.rests(p));
        let first = rests.next()?;
        let lasting = rests.take_while(|&p| p <= ply + LASTS).chain([first, ply]);
        lasting.map(|p| self.line.sum(p)).min()
    }

    fn read(&self, debt: i32) -> Option<Reading> {
        // A gain too far off to be told must not hide a smaller one that can be.
        [HORIZON, LONGEST_TOLD].into_iter().find_map(|horizon| {
            let most = (1..=horizon).filter_map(|ply| self.held(ply)).max()?;
            (1..=LONGEST_TOLD).find_map(|payoff| {
                let held = self.held(payoff)?;
                let enough = held > debt && 3 * (held - debt) >= 2 * (most - debt);
                (enough && self.can_stop(payoff, held)).then_some(Reading { payoff, held })
            })
        })
    }

    /// Whether a reader who stops at this ply has a fair picture.
    fn can_stop(&self, ply: usize, held: i32) -> bool {
        let (line, sum) = (self.line, self.line.sum(ply));
        // An even trade is left out, unless it is bigger than the gain and so the point of the line.
        let mere_trade = || {
            line.recaptures(ply + 2)
                && !line.recaptures(ply + 1)
                && line.sum(ply + 1) >= 0
                && line.sum(ply + 2) >= sum
        };
        let goes_on = match ply % 2 {
            1 => line.played(ply + 1).is_some_and(|reply| reply.is_capture()) && !mere_trade(),
            _ => line.recaptures(ply + 1),
        };
        sum != line.sum(ply - 1) && !goes_on && sum - held <= 1 && 3 * held >= 2 * sum
    }
}
