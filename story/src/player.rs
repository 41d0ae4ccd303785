//! A player's name, and taking it out of what mentions it.

use std::str::FromStr;

use plytale_chess::{Side, digest};

use crate::tags::{self, CLOCKS, Tags};

/// What stands in an erased name's place. It is PGN's word for an unknown value.
const UNKNOWN: &str = "?";
/// The tags whose whole value is a person's name.
const NAME_TAGS: [&str; 3] = ["White", "Black", "Annotator"];
/// These say nothing of who played, even if a name such as "1" or "blitz" can be found in them.
const IMPERSONAL_TAGS: [&str; 7] =
    ["Result", "TimeControl", CLOCKS, "ECO", "FEN", "Variant", "Rated"];
const IMPERSONAL_ENDINGS: [&str; 4] = ["Elo", "RatingDiff", "Date", "Time"];

/// A player's name. Names that differ only in case are the same.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlayerName(String);

/// The error for a name that is blank, or only a placeholder such as `?`.
#[derive(Debug, thiserror::Error)]
#[error("a player's name has more than spaces, `?`, `.` and `-`")]
pub struct NoName;

impl FromStr for PlayerName {
    type Err = NoName;

    fn from_str(name: &str) -> Result<PlayerName, NoName> {
        let name: String = name.trim().chars().flat_map(char::to_lowercase).collect();
        if name.chars().all(|c| "?.-".contains(c)) { Err(NoName) } else { Ok(PlayerName(name)) }
    }
}

impl PlayerName {
    /// The name of a side's player, if the tags give one.
    pub fn of(tags: &Tags, side: Side) -> Option<PlayerName> {
        tags::player(tags, side)?.parse().ok()
    }

    /// Everyone whom a game's tags name: its players and its annotator.
    pub fn all_in(tags: &Tags) -> Vec<PlayerName> {
        NAME_TAGS.iter().filter_map(|tag| tags.get(*tag)?.parse().ok()).collect()
    }

    /// The name, in lower case.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// What stands for the name where the name itself must not be kept.
    pub fn digest(&self) -> String {
        digest(&self.0)
    }

    /// The text with `?` wherever the name stands in it as a word.
    pub fn hidden_in(&self, text: &str) -> String {
        let (mut kept, mut rest, mut is_in_word) = (String::new(), text, false);
        while let Some(next) = rest.chars().next() {
            let after = self.after_it(rest).filter(|_| !is_in_word);
            match after.filter(|after| !after.starts_with(char::is_alphanumeric)) {
                Some(after) => {
                    kept.push_str(UNKNOWN);
                    rest = after;
                }
                None => {
                    kept.push(next);
                    (rest, is_in_word) = (&rest[next.len_utf8()..], next.is_alphanumeric());
                }
            }
        }
        kept
    }

    /// Takes the name out of a game's tags, with that player's title, team and the like.
    pub fn erase_from(&self, tags: &mut Tags) {
        let is_impersonal = |tag: &str| {
            IMPERSONAL_TAGS.contains(&tag) || IMPERSONAL_ENDINGS.iter().any(|it| tag.ends_with(it))
        };
        for side in [Side::White, Side::Black] {
            let own = side.to_string();
            if PlayerName::of(tags, side).as_ref() == Some(self) {
                tags.retain(|tag, _| !tag.starts_with(&own) || is_impersonal(tag));
                tags.insert(own, UNKNOWN.to_owned());
            }
        }
        for (tag, value) in tags {
            // The other player's name may hold this one, as "Ann Lee" holds "Ann".
            if !is_impersonal(tag) && tag != "White" && tag != "Black" {
                *value = self.hidden_in(value);
            }
        }
    }

    /// The rest of a text that starts with the name.
    fn after_it<'a>(&self, text: &'a str) -> Option<&'a str> {
        let (mut wanted, mut letters) = (self.0.as_str(), text.chars());
        while !wanted.is_empty() {
            wanted = letters.next()?.to_lowercase().try_fold(wanted, str::strip_prefix)?;
        }
        Some(letters.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tags(pairs: &[(&str, &str)]) -> Tags {
        pairs.iter().map(|(tag, value)| ((*tag).to_owned(), (*value).to_owned())).collect()
    }

    #[test]
    fn a_name_is_hidden_in_any_case_but_not_inside_a_word() {
        let name: PlayerName = " Élan ".parse().unwrap();
        assert_eq!(
            name.hidden_in("lichess_ÉLAN.pgn: élans, relÉlan"),
            "lichess_?.pgn: élans, relÉlan"
        );
        assert!(" ?? ".parse::<PlayerName>().is_err());
    }

    #[test]
    fn only_what_points_to_the_player_leaves_the_tags() {
        let lasting =
            [("Black", "1 Other"), ("BlackTitle", "FM"), ("Result", "1-0"), ("WhiteElo", "1")];
        let personal = [("White", "1"), ("WhiteFideId", "7"), ("Termination", "1 won on time")];
        let mut game = tags(&[&lasting[..], &personal].concat());
        "1".parse::<PlayerName>().unwrap().erase_from(&mut game);
        let left = [("White", "?"), ("Termination", "? won on time")];
        assert_eq!(game, tags(&[&lasting[..], &left].concat()));
    }
}
