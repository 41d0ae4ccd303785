//! The headings and labels that a terminal or a page puts around a story.

use std::collections::BTreeMap;

use plytale_chess::{Label, Side, motifs::Theme};

use super::{
    Language,
    names::Voice,
    phrase::{say, signed},
};
use crate::format::{Road, RoadOutcome, Story};

impl Language {
    /// A theme's name as a heading, such as "Forks".
    pub fn theme(self, theme: Theme) -> &'static str {
        let name = match theme {
            Theme::Mate => say!("theme-mate"),
            Theme::Fork => say!("theme-fork"),
            Theme::HangingPiece => say!("theme-hanging-piece"),
            Theme::Pin => say!("theme-pin"),
            Theme::Skewer => say!("theme-skewer"),
            Theme::DiscoveredAttack => say!("theme-discovered-attack"),
            Theme::DoubleCheck => say!("theme-double-check"),
            Theme::TrappedPiece => say!("theme-trapped-piece"),
            Theme::CapturingDefender => say!("theme-capturing-defender"),
            Theme::Deflection => say!("theme-deflection"),
            Theme::Attraction => say!("theme-attraction"),
            Theme::Interference => say!("theme-interference"),
            Theme::XRayAttack => say!("theme-x-ray-attack"),
            Theme::Intermezzo => say!("theme-intermezzo"),
            Theme::Sacrifice => say!("theme-sacrifice"),
            Theme::Promotion => say!("theme-promotion"),
            Theme::UnderPromotion => say!("theme-under-promotion"),
            Theme::BackRankMate => say!("theme-back-rank-mate"),
            Theme::SmotheredMate => say!("theme-smothered-mate"),
            Theme::AttackingWithdrawal => say!("theme-attacking-withdrawal"),
            Theme::KnightOnTheRim => say!("theme-knight-on-the-rim"),
            Theme::SacrificeToStalemate => say!("theme-sacrifice-to-stalemate"),
            Theme::Novotny => say!("theme-novotny"),
            Theme::UnprotectedPosition => say!("theme-unprotected-position"),
            Theme::Paralysis => say!("theme-paralysis"),
            Theme::Bristol => say!("theme-bristol"),
            Theme::KingOnTour => say!("theme-king-on-tour"),
            Theme::Switchback => say!("theme-switchback"),
        };
        self.constant(name.id)
    }

    /// A player as a heading, by name or else by colour: "White", or "White (you)".
    pub fn player(self, name: Option<&str>, side: Side, user: Option<Side>) -> String {
        let colour = if side == Side::White { say!("page-white") } else { say!("page-black") };
        let name = name.unwrap_or(self.constant(colour.id));
        if user == Some(side) { self.sentence(&say!("name-of-user", name)) } else { name.into() }
    }

    /// A side's errors in a game: "2 blunders, 1 mistake, 0 inaccuracies".
    pub fn errors(self, story: &Story, side: Side) -> String {
        let [blunders, mistakes, inaccuracies] =
            [Label::Blunder, Label::Mistake, Label::Inaccuracy]
                .map(|label| story.labelled(side, label));
        self.sentence(&say!("errors", blunders, mistakes, inaccuracies))
    }

    /// The same in a line of its own, with the side's accuracy in percent.
    pub fn performance(self, story: &Story, side: Side, accuracy: f64) -> String {
        let (name, errors) = (self.player(None, side, story.user), self.errors(story, side));
        let percent = format!("{accuracy:.0}");
        self.sentence(&say!("performance", name = &*name, percent = &*percent, errors = &*errors))
    }

    /// The hint that the terminal has left out so many moments.
    pub fn more_moments(self, count: usize) -> String {
        self.sentence(&say!("more-moments", count))
    }

    /// What stands in place of moments in a game that has none.
    pub fn no_moments(self) -> String {
        self.sentence(&say!("no-mistakes"))
    }

    /// The line that says how deeply an explanation was searched.
    pub fn depth(self, depth: u8) -> String {
        self.sentence(&say!("searched-to", depth))
    }

    /// The material that a side has gained in a line: "Net +3 for White".
    pub fn net(self, net: i32, side: Side, user: Option<Side>) -> String {
        let side = Voice::new(side, user);
        let sum = if net == 0 { say!("net-zero") } else { say!("net", net = signed(net), side) };
        self.sentence(&say!("heading", text = sum))
    }

    /// What becomes of a defence, to follow its moves.
    pub fn road(self, road: &Road) -> String {
        self.sentence(&match (road.outcome, road.net) {
            (RoadOutcome::Mate, _) => say!("road-is-mated"),
            (RoadOutcome::Loses, Some(net)) => say!("road-loses", net = net.unsigned_abs()),
            _ => say!("road-may-escape"),
        })
    }

    /// How many players choose a move, to follow its name.
    pub fn share_of_players(self, percent: u8) -> String {
        self.sentence(&say!("branch-share", percent))
    }

    /// The fixed texts of the pages, by their messages' names without `page-`.
    pub fn page_labels(self) -> BTreeMap<&'static str, &'static str> {
        let label = |id: &'static str| Some((id.strip_prefix("page-")?, self.constant(id)));
        self.message_ids().filter_map(label).filter(|(_, text)| !text.contains('{')).collect()
    }

    /// All that a page's script says: those texts, the ones in which it fills in a `{$variable}`,
    /// the themes' names, and the piece letters.
    pub fn page_messages(self) -> BTreeMap<&'static str, String> {
        let is_shared = |id: &&str| id.starts_with("theme-") || *id == "piece-letters";
        let message = |id: &'static str| {
            Some((id.strip_prefix("page-").or(Some(id).filter(is_shared))?, self.template(id)?))
        };
        self.message_ids().filter_map(message).collect()
    }
}
