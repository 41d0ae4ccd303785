//! The words of a game: the things that a side can have, and the qualities that they can have.

/// Something to count, such as passed pawns.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Thing {
    /// As it is written in an expression.
    pub name: &'static str,
    pub kind: Kind,
    pub one: &'static str,
    pub many: &'static str,
    /// The word for some of it, if that is not `many`: "material", for "points of material".
    pub bulk: Option<&'static str>,
    /// Its exact definition, where the words leave a doubt.
    pub meaning: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Pieces or stones on the board, which can have any quality.
    Men,
    /// Squares, which have only the qualities that need no man on them.
    Places,
    /// A number that has no qualities, such as the pieces in hand.
    Tally,
    /// Something that a side has or has not, such as the bishop pair.
    Single,
}

impl Thing {
    pub const fn new(
        name: &'static str,
        kind: Kind,
        [one, many]: [&'static str; 2],
        meaning: &'static str,
    ) -> Thing {
        Thing { name, kind, one, many, bulk: None, meaning }
    }

    pub const fn in_bulk(self, word: &'static str) -> Thing {
        Thing { bulk: Some(word), ..self }
    }

    pub fn can_be(&self, quality: &Quality) -> bool {
        self.kind == Kind::Men || (self.kind == Kind::Places && quality.kind == Kind::Places)
    }
}

/// Narrows a thing down, as "in the centre" does.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Quality {
    pub name: &'static str,
    /// [`Kind::Men`] if an empty square cannot have it.
    pub kind: Kind,
    pub is: &'static str,
    pub is_not: &'static str,
    pub meaning: &'static str,
}

impl Quality {
    pub const fn new(
        name: &'static str,
        kind: Kind,
        [is, is_not]: [&'static str; 2],
        meaning: &'static str,
    ) -> Quality {
        Quality { name, kind, is, is_not, meaning }
    }
}

/// The names that a game's expressions may use.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    /// The first is the game's plain count of material.
    pub(crate) things: Vec<&'static Thing>,
    pub(crate) qualities: Vec<&'static Quality>,
}

impl Vocabulary {
    /// From tables that also say how each set is found.
    pub(crate) fn of<T, Q>(
        things: &'static [(Thing, T)],
        qualities: &'static [(Quality, Q)],
    ) -> Vocabulary {
        Vocabulary {
            things: things.iter().map(|(thing, _)| thing).collect(),
            qualities: qualities.iter().map(|(quality, _)| quality).collect(),
        }
    }

    /// Every name with its meaning, one on a line, under headings that say how it may be used.
    pub fn listing(&self) -> String {
        let line = |name: &str, words: &str, meaning: &str| match meaning {
            "" => format!("  {name}: {words}\n"),
            _ => format!("  {name}: {words} ({meaning})\n"),
        };
        let things = |kind| {
            let own = self.things.iter().filter(|thing| thing.kind == kind);
            let words = |own: &Thing| if kind == Kind::Single { own.one } else { own.many };
            own.map(|own| line(own.name, words(own), own.meaning)).collect::<String>()
        };
        let qualities = |kind| {
            let own = self.qualities.iter().filter(|quality| quality.kind == kind);
            own.map(|own| line(own.name, own.is, own.meaning)).collect::<String>()
        };
        let sections = [
            ("Things on the board, which take any quality", things(Kind::Men)),
            ("Squares, which take the qualities of squares", things(Kind::Places)),
            ("Numbers, which take no quality", things(Kind::Tally)),
            (
                "Things that count 0 or 1, and take no quality, nor `lead` outside a sum",
                things(Kind::Single),
            ),
            ("Qualities of squares, and of the things on them", qualities(Kind::Places)),
            ("Qualities only of things on the board", qualities(Kind::Men)),
        ];
        let filled = sections.into_iter().filter(|(_, lines)| !lines.is_empty());
        filled.map(|(heading, lines)| format!("{heading}:\n{lines}")).collect()
    }
}
