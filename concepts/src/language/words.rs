//! An expression in plain English. The words follow from the expression alone, so they cannot say more than it does.

use plytale_chess::Side;

use super::{Expression, Form, Joint, Node, Relation, Selection, Test, Whose};
use crate::vocabulary::Kind;

/// What a description calls the two sides.
#[derive(Clone, Copy, Debug)]
pub struct Sides {
    /// The side to move.
    pub own: &'static str,
    /// Its opponent.
    pub their: &'static str,
}

impl Sides {
    /// For a description that is about no position.
    pub const ANY: Sides = Sides { own: "the side to move", their: "the opponent" };

    /// By their colours.
    pub fn of(turn: Side) -> Sides {
        match turn {
            Side::White => Sides { own: "White", their: "Black" },
            Side::Black => Sides { own: "Black", their: "White" },
        }
    }
}

impl Expression {
    /// One sentence that is true exactly where the expression is.
    pub fn description(&self, sides: Sides) -> String {
        let words = match &self.0 {
            Form::Tests(node) => node.words(sides, &mut None, true),
            Form::Sum(sum) => sum.words(sides),
        };
        capitalised(&words) + "."
    }

    /// A heading that lists what it counts.
    pub fn name(&self) -> String {
        capitalised(&match &self.0 {
            Form::Tests(node) => node.name(),
            Form::Sum(sum) => sum.name(),
        })
    }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl Node {
    fn name(&self) -> String {
        let mut subjects = Vec::new();
        for subject in self.tests().into_iter().map(Test::subject) {
            subjects.extend((!subjects.contains(&subject)).then_some(subject));
        }
        subjects.join(", ")
    }

    /// `speaking_of` is the last side that was a subject, which need not be named again.
    fn words(&self, sides: Sides, speaking_of: &mut Option<&str>, is_whole: bool) -> String {
        let (joint, parts) = match self {
            Node::Joined(joint, parts) => (*joint, parts),
            Node::Test(test) => {
                let side = if test.whose == Whose::Their { sides.their } else { sides.own };
                return match speaking_of.replace(side) == Some(side) {
                    true => test.predicate(sides.their),
                    false => format!("{side} {}", test.predicate(sides.their)),
                };
            }
        };
        // "Either" can follow a subject only if all of its alternatives have that subject.
        let is_their = |test: &&Test| test.whose == Whose::Their;
        let is_mixed = self.tests().iter().any(is_their) || *speaking_of != Some(sides.own);
        let opens_with_either = joint == Joint::Or && !is_whole;
        if opens_with_either && is_mixed {
            *speaking_of = None;
        }
        let word = |part: &Node| {
            let words = part.words(sides, speaking_of, false);
            speaking_of.take_if(|_| opens_with_either && is_mixed);
            words
        };
        let parts = Vec::from_iter(parts.iter().map(word));
        // The comma shows which joint is the outer one.
        let words = parts.join(&format!("{} {} ", if is_whole { "," } else { "" }, joint.word()));
        if opens_with_either { format!("either {words}") } else { words }
    }
}

impl Test {
    /// All of its sentence but the subject.
    fn predicate(&self, other: &str) -> String {
        let (selection, size) = (&self.selection, self.number.abs());
        let (counted, some) = (selection.counted(size), selection.some());
        let is_bulk = selection.thing().bulk.is_some();
        let (many, fewer) = if is_bulk { ("much", "less") } else { ("many", "fewer") };
        let more_or_fewer = if self.number > 0 { "more" } else { "fewer" };
        match (self.whose == Whose::Lead, self.relation, self.number) {
            (false, Relation::AtLeast, 1) if is_bulk => format!("has {some}"),
            (false, Relation::AtLeast, 1) => {
                let is_vowel = counted.starts_with(['a', 'e', 'i', 'o', 'u']);
                format!("has {} {counted}", if is_vowel { "an" } else { "a" })
            }
            (false, Relation::AtMost | Relation::Exactly, 0) => format!("has no {some}"),
            (false, Relation::AtLeast, _) => format!("has at least {size} {counted}"),
            (false, Relation::AtMost, _) => format!("has at most {size} {counted}"),
            (false, Relation::Exactly, _) => format!("has exactly {size} {counted}"),

            (true, Relation::AtLeast, 0) => format!("has at least as {many} {some} as {other}"),
            (true, Relation::AtMost, 0) => format!("has no more {some} than {other}"),
            (true, Relation::Exactly, 0) => format!("has exactly as {many} {some} as {other}"),
            (true, Relation::AtLeast, 1) => format!("has more {some} than {other}"),
            (true, Relation::AtMost, -1) => format!("has {fewer} {some} than {other}"),
            (true, Relation::AtLeast, ..0) => {
                format!("trails {other} by no more than {size} {counted}")
            }
            (true, Relation::AtMost, 1..) => {
                format!("has at most {size} more {counted} than {other}")
            }
            (true, Relation::Exactly, _) => {
                format!("has exactly {size} {more_or_fewer} {counted} than {other}")
            }
            (true, ..) => format!("has at least {size} {more_or_fewer} {counted} than {other}"),
        }
    }

    fn subject(&self) -> String {
        let few = match (self.relation, self.selection.thing()) {
            (Relation::Exactly, _) if self.whose == Whose::Lead && self.number == 0 => "equal ",
            (Relation::AtLeast | Relation::Exactly, _) => "",
            _ if self.whose != Whose::Lead && self.number == 0 => "no ",
            (_, thing) if thing.bulk.is_some() => "little ",
            _ => "few ",
        };
        let whose = if self.whose == Whose::Their { " for the opponent" } else { "" };
        format!("{few}{}{whose}", self.selection.some())
    }
}

impl Selection {
    /// As it is said after a number.
    pub(super) fn counted(&self, number: i32) -> String {
        let thing = self.thing();
        self.narrowed(if number == 1 { thing.one } else { thing.many }, number != 1)
    }

    /// As it is said after "no" or "more".
    pub fn some(&self) -> String {
        match self.thing() {
            thing if thing.kind == Kind::Single => thing.one.to_owned(),
            thing => self.narrowed(thing.bulk.unwrap_or(thing.many), thing.bulk.is_none()),
        }
    }

    fn narrowed(&self, noun: &str, is_plural: bool) -> String {
        let words = self.qualities.iter().map(|((_, own), has)| match has {
            true => own.is,
            false => own.is_not,
        });
        match &Vec::from_iter(words)[..] {
            [] => noun.to_owned(),
            [only] => format!("{noun} {only}"),
            all => {
                let verb = if is_plural { "are" } else { "is" };
                format!("{noun} that {verb} both {}", all.join(" and "))
            }
        }
    }
}
