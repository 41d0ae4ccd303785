//! What the moves of a line that proves nothing do, and how many of them are worth showing.

use plytale_chess::Line;

use super::{Idea, IdeaKind, gift};
use crate::{
    claim::{FORCING, Headline, NOTABLE, Point, Purpose},
    lines::{point, purpose},
};

/// The most plies that are shown of quiet play, and of checks and captures.
pub const LONGEST_SKETCH: usize = 5;
pub const LONGEST_RUN: usize = 7;

/// What each of the mover's first four moves does.
pub struct Steps(pub Vec<Vec<Purpose>>);

impl Steps {
    pub fn of(line: &Line) -> Steps {
        let of_ply = |ply| [purpose::purposes(line, ply, None), point::of(line, ply)].concat();
        Steps((1..=line.len().min(LONGEST_RUN)).step_by(2).map(of_ply).collect())
    }

    fn interest(&self, index: usize) -> u8 {
        let purposes = self.0.get(index).into_iter().flatten();
        // Taking back, or taking in a trade, says nothing by itself.
        let takes_back = purposes.clone().any(|purpose| {
            matches!(purpose, Purpose::Recapture | Purpose::Point(Point::Trades { .. }))
        });
        let telling = purposes.filter(|p| !(takes_back && matches!(p, Purpose::Capture { .. })));
        telling.map(Purpose::interest).max().unwrap_or(0)
    }

    /// The plies up to the last move that adds something to the ones before it.
    pub fn worth_showing(&self, line: &Line) -> usize {
        let first = self.interest(0);
        let [second, third] = [1, 2].map(|index| {
            let plans =
                self.0.get(index).into_iter().flatten().filter(|purpose| purpose.is_a_plan());
            plans.map(Purpose::interest).max().unwrap_or(0).min(self.interest(index))
        });
        let takes_more = line.len() > 3 && !line.recaptures(3) && line.sum(4) > line.sum(2).max(0);
        let plies = match () {
            _ if third >= 72 && first.max(second) < 72 => 5,
            _ if third >= FORCING && first < 72 && (second >= FORCING || is_forcing(line, 1)) => 5,
            _ if first >= 72 && second < 72 && !is_forcing(line, 3) => 1,
            _ if second >= FORCING || second > 0 && first < 72 => 3,
            // A bare check says nothing until its sequel is shown.
            _ if takes_more || first < NOTABLE && line.position(1).is_check() => {
                if second == 0 && third > 0 { 5 } else { 3 }
            }
            _ if third >= FORCING && first < 20 => 5,
            _ => 1,
        };
        settled(line, plies)
    }

    /// When nothing else carries the drop, the story says plainly how play goes on.
    pub fn play(&self, line: &Line) -> Idea {
        let shown = self.worth_showing(line);
        let interest =
            (0..=shown / 2).map(|index| self.interest(index).saturating_sub(6 * index as u8)).max();
        let (theme, weight) = match interest.unwrap_or(0) {
            72.. => (IdeaKind::BestPlay, 120),
            FORCING.. => (IdeaKind::BestPlay, 85),
            NOTABLE.. => (IdeaKind::BestPlay, 55),
            20.. => (IdeaKind::BestPlay, 25),
            _ => (IdeaKind::Nothing, 0),
        };
        let idea = Idea::new(theme, weight, line, shown);
        if theme == IdeaKind::BestPlay { idea.claiming(Headline::FirstStep) } else { idea }
    }
}

pub fn is_forcing(line: &Line, ply: usize) -> bool {
    line.played(ply).is_some_and(|played| {
        played.is_capture() || played.is_promotion() || line.position(ply).is_check()
    })
}

/// `shown` plies, or more where they would end in the middle of a sacrifice or of a run of checks,
/// or fewer where they would show a gain that is not one.
pub fn settled(line: &Line, shown: usize) -> usize {
    let mut shown = repaid(line, shown.min(line.len()));
    while shown % 2 == 1
        && shown + 2 <= LONGEST_RUN
        && line.position(shown).is_check()
        && is_forcing(line, shown + 2)
        && (shown < LONGEST_SKETCH || line.sum(shown + 2) > line.sum(shown))
    {
        shown = repaid(line, shown + 2);
    }
    // A capture that the next move answers elsewhere would leave a false picture.
    let is_answered = |ply: usize| {
        ply > 1
            && ply < line.len()
            && line.sum(ply) >= 2
            && line.sum(ply + 1) <= line.sum(ply) - 2
            && !line.recaptures(ply + 1)
    };
    if shown % 2 == 1 && is_answered(shown) {
        shown -= 2;
    }
    gift::plies_before(line, shown)
}

/// `shown` plies, or as many as it takes for the mover to get back what it gives in them.
pub fn repaid(line: &Line, shown: usize) -> usize {
    let at_rest = |ply: usize| line.sum(ply + usize::from(line.recaptures(ply + 1)));
    let last = (shown.max(1) - 1) | 1;
    if last > line.len() || at_rest(last) > -2 {
        return shown;
    }
    let later = (last + 2..=line.len().min(LONGEST_RUN)).step_by(2);
    let mut later = later.take_while(|ply| is_forcing(line, *ply) || *ply == last + 2);
    later.find(|ply| at_rest(*ply) >= -1).unwrap_or(shown)
}
