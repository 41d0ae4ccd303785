//! What a diagnosis says in sentences.

use plytale_chess::motifs::Theme;

use super::{Language, phrase::say};
use crate::format::{
    advice::{Focus, Unlike},
    survey::{Count, Outcome, Sighting},
};

/// A theme's name as a heading, such as "Forks" or "Removing the defender".
pub fn theme(theme: Theme) -> &'static str {
    Language::ENGLISH.theme(theme)
}

impl Language {
    /// A sentence on what helps a player who keeps missing or allowing a tactic.
    pub fn habit(self, theme: Theme) -> &'static str {
        let habit = match theme {
            Theme::Mate | Theme::BackRankMate | Theme::SmotheredMate => say!("habit-checks"),
            Theme::HangingPiece => say!("habit-loose-pieces"),
            Theme::Fork => say!("habit-two-targets"),
            Theme::Pin | Theme::Skewer | Theme::XRayAttack => say!("habit-one-line"),
            Theme::DiscoveredAttack | Theme::DoubleCheck => say!("habit-behind"),
            Theme::TrappedPiece => say!("habit-way-back"),
            Theme::CapturingDefender | Theme::Deflection | Theme::Interference => {
                say!("habit-defender")
            }
            Theme::Attraction | Theme::Sacrifice => say!("habit-further"),
            Theme::Intermezzo => say!("habit-in-between"),
            Theme::Promotion | Theme::UnderPromotion => say!("habit-passed-pawn"),
            _ => say!("habit-quiet-moves"),
        };
        self.constant(habit.id)
    }
}

/// One piece of advice in words: "The clock: 4 of your 10 losses were on time."
pub fn advice(focus: Focus) -> String {
    let tactic = match focus {
        Focus::Tactic(tactic) => tactic,
        Focus::Clock { lost_on_time, losses } => {
            return format!("The clock: {lost_on_time} of your {losses} losses were on time.");
        }
    };
    let deed = |(verb, Count { scenes, games }): (&str, Count)| {
        let noun = if games == 1 { "game" } else { "games" };
        (scenes > 0).then(|| format!("{verb} {scenes} in {games} {noun}"))
    };
    let deeds = [("allowed", tactic.allowed), ("missed", tactic.missed)];
    let habit = Language::ENGLISH.habit(tactic.theme);
    let deeds: Vec<String> = deeds.into_iter().filter_map(deed).collect();
    format!("{}: you {}. {habit}", theme(tactic.theme), deeds.join(" and "))
}

/// The sentence that says why a player is not compared with others.
pub fn no_peers(unlike: &[Unlike]) -> String {
    let reason = |unlike: &Unlike| match unlike {
        Unlike::Speed(speed) => format!("these games are {speed} and not rapid"),
        Unlike::Depth(depth) => format!("the depth is {depth} and not 12"),
        Unlike::Site => "some games are not from Lichess".to_owned(),
        Unlike::Rating(None) => "your rating is not known".to_owned(),
        Unlike::Rating(Some(rating)) => format!("your rating of {rating} is outside 800 to 2199"),
        Unlike::Engine(engine) => format!("the engine is not the baseline's {}", engine.name()),
    };
    let reasons: Vec<String> = unlike.iter().map(reason).collect();
    format!("There is no comparison with other players, as {}.", reasons.join(", and "))
}

/// What a player is told at a sighting's position: "You played e3 here. Find the better move."
pub fn task(seen: &Sighting) -> String {
    let played = &seen.played;
    match seen.outcome {
        Outcome::Spotted => format!("You found {played}."),
        Outcome::Missed => format!("You played {played} here. Find the better move."),
        Outcome::Excluded => {
            format!("You played {played} here, which cost little. Find the tactic.")
        }
        Outcome::Allowed => format!("You have just played {played}. Find their best reply."),
    }
}
