//! Which kind of reason an idea makes.

use plytale_chess::pressure;

use super::{Idea, IdeaKind};
use crate::{
    claim::Cause,
    format::{Lead, Reason, ReasonKind},
    lines::point,
};

/// The last ply of the opening.
pub const OPENING_PLIES: u32 = 24;

impl Reason {
    pub(super) fn of(lead: Lead, idea: &Idea, cause: Option<&Cause>, share: u8) -> Reason {
        use ReasonKind::*;
        let (start, first) = (idea.line.start(), idea.line.played(1));
        let either = |allowed, missed| if lead == Lead::Allowed { allowed } else { missed };
        let is_simply_taken = first.is_some_and(|first| {
            // A pawn that falls on the way to a piece does not name the kind.
            let is_the_gain = 2 * pressure::at_stake(start.board(), first.to())
                > idea.line.sum(idea.shown).max(1);
            first.is_capture() && is_the_gain
        });
        let is_trade = matches!(
            cause,
            Some(Cause::Trades { .. } | Cause::TradesOff { .. } | Cause::AllowsTrade { .. })
        );
        let kind = match idea.theme {
            IdeaKind::Mate => either(Mate, MissedMate),
            IdeaKind::Draw => Draw,
            IdeaKind::Material if is_simply_taken => either(HangingPiece, MissedCapture),
            IdeaKind::Material => either(Tactic, MissedTactic),
            IdeaKind::Attack => either(KingAttack, MissedAttack),
            IdeaKind::Passer => Endgame,
            IdeaKind::Trade => Trade,
            IdeaKind::Structure => Structure,
            IdeaKind::Nothing if cause.is_none() => Score,
            _ if is_trade => Trade,
            _ if point::is_ending(start.board()) => Endgame,
            _ if start.ply() <= OPENING_PLIES => Opening,
            _ => Activity,
        };
        let key_move = first.map(|first| shakmaty::uci::UciMove::from_standard(first).to_string());
        Reason { kind, lead, share, key_move, same_as: None }
    }

    /// For a moment whose every explanation failed the audit.
    pub(crate) fn none() -> Reason {
        Reason {
            kind: ReasonKind::Score,
            lead: Lead::Allowed,
            share: 0,
            key_move: None,
            same_as: None,
        }
    }
}
