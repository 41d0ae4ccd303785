//! The language that concepts are written in. An expression is data, and is never run as code.

mod parse;
mod sum;
mod value;
mod words;

use std::{fmt, iter};

pub use parse::ParseError;
pub(crate) use parse::{MOST_CHARACTERS, MOST_EXTRAS, MOST_QUALITIES, MOST_TESTS};
pub(crate) use sum::{Sum, Tenths};
pub use value::Marks;
pub use words::Sides;

use crate::vocabulary::{Quality, Thing, Vocabulary};

/// A statement about a position, such as `lead(material) >= 0 and own(passed_pawns) >= 1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expression(pub(crate) Form);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Tests(Node),
    Sum(Sum),
}

impl From<Node> for Expression {
    fn from(node: Node) -> Expression {
        Expression(Form::Tests(node))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Node {
    Test(Test),
    /// Two parts or more, none of which has the same joint.
    Joined(Joint, Vec<Node>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Joint {
    And,
    Or,
}

/// A count, compared with a number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Test {
    pub whose: Whose,
    pub selection: Selection,
    pub relation: Relation,
    pub number: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Whose {
    /// The side to move's.
    Own,
    Their,
    /// The first less the second.
    Lead,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    AtLeast,
    AtMost,
    Exactly,
}

/// Those of a side's things that have or lack some qualities.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Selection {
    thing: Word<Thing>,
    /// Each with whether the things must have it, or must lack it.
    qualities: Vec<(Word<Quality>, bool)>,
}

/// An entry of a vocabulary, and its place there.
type Word<W> = (usize, &'static W);

impl Selection {
    /// All of the vocabulary's thing with this number.
    pub fn of(thing: usize, vocabulary: &Vocabulary) -> Selection {
        Selection { thing: (thing, vocabulary.things[thing]), qualities: Vec::new() }
    }

    /// `None` if the thing cannot have that quality, or it is named already.
    pub fn with(&self, index: usize, has: bool, vocabulary: &Vocabulary) -> Option<Selection> {
        let quality = vocabulary.qualities[index];
        let is_new = self.qualities.iter().all(|((other, _), _)| *other != index);
        let mut narrower = self.clone();
        narrower.qualities.push(((index, quality), has));
        (is_new && self.thing().can_be(quality)).then_some(narrower)
    }

    pub fn thing(&self) -> &'static Thing {
        self.thing.1
    }

    pub fn quality_count(&self) -> usize {
        self.qualities.len()
    }
}

impl Expression {
    /// All that it counts.
    pub(crate) fn selections(&self) -> Vec<&Selection> {
        match &self.0 {
            Form::Tests(node) => node.tests().into_iter().map(|own| &own.selection).collect(),
            Form::Sum(sum) => sum.terms().map(|(_, own)| own).collect(),
        }
    }

    /// The same without each of its parts in turn, from the last. A sum keeps its first count.
    pub(crate) fn shorter(&self) -> Vec<Expression> {
        match &self.0 {
            Form::Tests(node) => node.shorter().into_iter().map(Expression::from).collect(),
            Form::Sum(sum) => sum.shorter().collect(),
        }
    }
}

impl Node {
    /// `parts` must not be empty.
    pub fn joined(joint: Joint, parts: impl IntoIterator<Item = Node>) -> Node {
        let flat = parts.into_iter().flat_map(|part| match part {
            Node::Joined(own, inner) if own == joint => inner,
            other => vec![other],
        });
        match <[Node; 1]>::try_from(Vec::from_iter(flat)) {
            Ok([only]) => only,
            Err(parts) => Node::Joined(joint, parts),
        }
    }

    fn shorter(&self) -> Vec<Node> {
        let Node::Joined(joint, parts) = self else { return Vec::new() };
        let replacing = |index: usize| {
            let by = iter::once(None).chain(parts[index].shorter().into_iter().map(Some));
            by.map(move |part| {
                let mut parts = parts.clone();
                parts.splice(index..=index, part);
                Node::joined(*joint, parts)
            })
        };
        (0..parts.len()).rev().flat_map(replacing).collect()
    }

    fn tests(&self) -> Vec<&Test> {
        match self {
            Node::Test(test) => vec![test],
            Node::Joined(_, parts) => parts.iter().flat_map(Node::tests).collect(),
        }
    }
}

impl Joint {
    fn word(self) -> &'static str {
        match self {
            Joint::And => "and",
            Joint::Or => "or",
        }
    }
}

impl Whose {
    pub const ALL: [Whose; 3] = [Whose::Lead, Whose::Own, Whose::Their];

    fn word(self) -> &'static str {
        match self {
            Whose::Own => "own",
            Whose::Their => "their",
            Whose::Lead => "lead",
        }
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Form::Tests(node) => node.fmt(f),
            Form::Sum(sum) => sum.fmt(f),
        }
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |node: &Node| match node {
            Node::Test(test) => test.to_string(),
            Node::Joined(..) => format!("({node})"),
        };
        match self {
            Node::Test(test) => test.fmt(f),
            Node::Joined(joint, parts) => {
                let parts = Vec::from_iter(parts.iter().map(part));
                f.write_str(&parts.join(&format!(" {} ", joint.word())))
            }
        }
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = match self.relation {
            Relation::AtLeast => ">=",
            Relation::AtMost => "<=",
            Relation::Exactly => "==",
        };
        write!(f, "{}({}) {sign} {}", self.whose.word(), self.selection, self.number)
    }
}

impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.thing().name)?;
        for ((_, quality), has) in &self.qualities {
            write!(f, " & {}{}", if *has { "" } else { "!" }, quality.name)?;
        }
        Ok(())
    }
}
