//! One idea that stays on the board for several moves.

use crate::format::{Lead, Moment, ReasonKind, SameIdea};

/// An idea that comes back after more plies than this is a new one.
const LONGEST_GAP: u32 = 4;

/// Marks each moment that turns on the same move as one shortly before it.
pub fn link(moments: &mut [Moment]) {
    for index in 0..moments.len() {
        let same_as = earlier(moments, index).map(|found| SameIdea {
            ply: moments[found].ply,
            played: moments[found].played.clone(),
        });
        if let Some(reason) = &mut moments[index].reason {
            reason.same_as = same_as;
        }
    }
}

/// For each moment, the index of the first that has its idea.
pub fn idea_numbers(moments: &[Moment]) -> Vec<usize> {
    let mut numbers = Vec::new();
    for index in 0..moments.len() {
        numbers.push(earlier(moments, index).map_or(index, |found| numbers[found]));
    }
    numbers
}

fn earlier(moments: &[Moment], index: usize) -> Option<usize> {
    let key = |moment: &Moment| {
        let reason = moment.reason.as_ref().filter(|reason| reason.kind != ReasonKind::Score)?;
        let owner = if reason.lead == Lead::Missed { moment.side } else { !moment.side };
        // Moments that a story set names need not come from one game.
        Some((owner, reason.key_move.clone()?)).filter(|_| !moment.named)
    };
    let (own, ply) = (key(&moments[index])?, moments[index].ply);
    moments[..index].iter().rposition(|other| {
        (1..=LONGEST_GAP).contains(&ply.saturating_sub(other.ply))
            && key(other).as_ref() == Some(&own)
    })
}
