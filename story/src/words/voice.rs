//! How a side is spoken of: "you" and "they" with a user, "White" and "Black" without.

use plytale_chess::Side;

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

    /// A phrase that starts with a verb in -s, to follow this side's name.
    pub fn conjugated(self, phrase: &str) -> String {
        if self.user.is_some() { phrase.replacen("s ", " ", 1) } else { phrase.to_owned() }
    }

    fn pick(self, user: &str, opponent: &str, after_colour: &str) -> String {
        match self.user {
            Some(side) if side == self.side => user.to_owned(),
            Some(_) => opponent.to_owned(),
            None => format!("{}{after_colour}", self.side),
        }
    }
}
