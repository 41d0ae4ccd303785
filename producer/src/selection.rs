//! Which games of an input are wanted.

use std::{collections::BTreeSet, num::NonZeroUsize};

use chrono::NaiveDate;
use plytale_chess::Side;
use plytale_story::tags::{self, Speed, Tags};

use crate::text::quoted;

/// Filters that say which games of an input are wanted. The default lets every game through.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Only this player's games, told to them as "you".
    pub player: Option<Player>,
    /// Only games at one of these speeds. When it is empty, any speed will do.
    pub speeds: Vec<Speed>,
    /// If true, only rated games. If false, casual games too.
    pub rated: bool,
    /// Only games played on this day or later. A game with no date is then left out.
    pub since: Option<NaiveDate>,
    /// Only this many games: the most recent of those that pass the other filters.
    pub latest: Option<NonZeroUsize>,
}

impl Selection {
    /// A game whose tags do not say is left out. `latest` is applied afterwards.
    pub(crate) fn admits(&self, tags: &Tags) -> bool {
        let is_recent = |since| tags::played_at(tags).is_some_and(|time| time.date() >= since);
        self.player.as_ref().is_none_or(|player| player.side_in(tags).is_some())
            && (self.speeds.is_empty()
                || tags::speed(tags).is_some_and(|s| self.speeds.contains(&s)))
            && (!self.rated || tags::is_rated(tags))
            && self.since.is_none_or(is_recent)
    }
}

/// A player's name, which is matched against a game's `White` and `Black` tags, ignoring case.
#[derive(Clone, Debug)]
pub struct Player(String);

impl Player {
    /// Takes a name, without the spaces around it.
    pub fn new(name: &str) -> Player {
        Player(name.trim().to_owned())
    }

    pub(crate) fn side_in(&self, tags: &Tags) -> Option<Side> {
        let wanted = || self.0.chars().flat_map(char::to_lowercase);
        let is_wanted = |name: &str| name.chars().flat_map(char::to_lowercase).eq(wanted());
        SIDES.into_iter().find(|side| tags::player(tags, *side).is_some_and(is_wanted))
    }
}

const SIDES: [Side; 2] = [Side::White, Side::Black];
const NAMES_SHOWN: usize = 20;

/// The input has games, but the selection left them all out, and nothing remains to tell.
#[derive(Debug, thiserror::Error)]
pub enum NoMatch {
    /// The wanted player is in none of the games.
    #[error("no game has the player {name}; {seen}")]
    Player {
        /// The wanted player's name, in quotation marks.
        name: String,
        /// A clause that names up to 20 of the players in the input, or says that it names none.
        seen: String,
    },
    /// No game passes all the filters. This holds how many were left out.
    #[error("no game passes the filters, of {0} in the input")]
    Filters(u64),
}

/// What the filters left out, to explain it if they leave nothing.
#[derive(Default)]
pub(crate) struct LeftOut {
    games: u64,
    names: BTreeSet<String>,
    saw_player: bool,
}

impl LeftOut {
    pub fn add(&mut self, tags: &Tags, selection: &Selection) {
        self.games += 1;
        self.saw_player |= selection.player.as_ref().is_some_and(|p| p.side_in(tags).is_some());
        if self.names.len() <= NAMES_SHOWN {
            self.names
                .extend(SIDES.iter().filter_map(|side| tags::player(tags, *side)).map(quoted));
        }
    }

    pub fn explanation(self, selection: &Selection) -> Option<NoMatch> {
        let Some(player) = selection.player.as_ref().filter(|_| !self.saw_player && self.games > 0)
        else {
            return (self.games > 0).then_some(NoMatch::Filters(self.games));
        };
        let more = if self.names.len() > NAMES_SHOWN { " and more" } else { "" };
        let shown = self.names.into_iter().take(NAMES_SHOWN).collect::<Vec<_>>().join(", ");
        let seen = match shown.as_str() {
            "" => "the input names no players".to_owned(),
            _ => format!("the input has {shown}{more}"),
        };
        Some(NoMatch::Player { name: quoted(&player.0), seen })
    }
}
