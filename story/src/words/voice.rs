//! How a side is spoken of: "you" and "they" with a user, "White" and "Black" without.

use plytale_chess::Side;

use crate::judge::Band;

#[derive(Clone, Copy)]
pub struct Voice {
    side: Side,
    user: Option<Side>,
}

impl Voice {
    pub fn new(side: Side, user: Option<Side>) -> Voice {
        Voice { side, user }
    }

    pub fn other(self) -> Voice {
        Voice { side: !self.side, ..self }
    }

    pub fn of(self, side: Side) -> Voice {
        Voice { side, ..self }
    }

    pub fn they(self) -> String {
        self.pick("you", "they", "")
    }

    pub fn them(self) -> String {
        self.pick("you", "them", "")
    }

    pub fn their(self) -> String {
        self.pick("your", "their", "'s")
    }

    /// "you are", "they are" or "White is", given "are" and "is".
    pub fn with_verb(self, plural: &str, singular: &str) -> String {
        format!("{} {}", self.they(), if self.user.is_some() { plural } else { singular })
    }

    /// Who has the upper hand when this side's score is in a band, and by how much.
    pub fn leader(self, band: Band) -> Option<(Voice, &'static str)> {
        let degree = match band {
            Band::Level => return None,
            Band::Winning | Band::Losing => "winning",
            Band::ClearlyBetter | Band::ClearlyWorse => "clearly better",
            Band::SlightlyBetter | Band::SlightlyWorse => "slightly better",
        };
        Some((if band > Band::Level { self } else { self.other() }, degree))
    }

    fn pick(self, user: &str, opponent: &str, after_colour: &str) -> String {
        match self.user {
            Some(side) if side == self.side => user.to_owned(),
            Some(_) => opponent.to_owned(),
            None => format!("{}{after_colour}", self.side),
        }
    }
}
