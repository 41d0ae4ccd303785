//! Whether an expression is true of a position, and which squares make it so.

use super::{Expression, Form, Joint, Node, Relation, Selection, Test, Whose};
use crate::{
    squares::Squares,
    view::{Sets, View},
};

/// The squares that make a concept true.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// Those that were counted for the side to move.
    pub own: Squares,
    /// Those that were counted for its opponent.
    pub their: Squares,
}

impl Marks {
    /// Whether some square counts for both sides.
    pub fn are_shared(&self) -> bool {
        (self.own & self.their).count() > 0
    }
}

impl Expression {
    /// Whether it is true, for the side to move.
    pub fn holds(&self, view: &View) -> bool {
        match &self.0 {
            Form::Tests(node) => node.holds(view),
            Form::Sum(sum) => sum.holds(view),
        }
    }

    /// The squares that its true parts count. `None` if it is false.
    pub fn marks(&self, view: &View) -> Option<Marks> {
        let marks = match self.true_part(view)?.0 {
            Form::Tests(node) => {
                Vec::from_iter(node.tests().iter().map(|own| own.selection.marks(own.whose, view)))
            }
            Form::Sum(sum) => sum.terms().map(|(_, own)| own.marks(Whose::Lead, view)).collect(),
        };
        let both = |all: Marks, more: Marks| Marks {
            own: all.own | more.own,
            their: all.their | more.their,
        };
        marks.into_iter().reduce(both)
    }

    /// The same with only the first true one of any alternatives. `None` if it is false.
    pub(crate) fn true_part(&self, view: &View) -> Option<Expression> {
        match &self.0 {
            Form::Tests(node) => node.true_part(view).map(Expression::from),
            Form::Sum(sum) => sum.holds(view).then(|| self.clone()),
        }
    }
}

impl Node {
    fn holds(&self, view: &View) -> bool {
        match self {
            Node::Test(test) => test.holds_of(test.selection.counts(view)),
            Node::Joined(Joint::And, parts) => parts.iter().all(|part| part.holds(view)),
            Node::Joined(Joint::Or, parts) => parts.iter().any(|part| part.holds(view)),
        }
    }

    fn true_part(&self, view: &View) -> Option<Node> {
        match self {
            Node::Test(_) => self.holds(view).then(|| self.clone()),
            Node::Joined(Joint::Or, parts) => parts.iter().find_map(|part| part.true_part(view)),
            Node::Joined(Joint::And, parts) => {
                let parts: Option<Vec<_>> = parts.iter().map(|part| part.true_part(view)).collect();
                parts.map(|parts| Node::joined(Joint::And, parts))
            }
        }
    }
}

impl Whose {
    /// From the counts of the side to move and of its opponent.
    pub fn count(self, [own, their]: [i32; 2]) -> i32 {
        match self {
            Whose::Own => own,
            Whose::Their => their,
            Whose::Lead => own - their,
        }
    }
}

impl Test {
    pub fn holds_of(&self, counts: [i32; 2]) -> bool {
        let count = self.whose.count(counts);
        match self.relation {
            Relation::AtLeast => count >= self.number,
            Relation::AtMost => count <= self.number,
            Relation::Exactly => count == self.number,
        }
    }
}

impl Selection {
    fn marks(&self, whose: Whose, view: &View) -> Marks {
        let [mut own, mut their] = [&view.own, &view.their]
            .map(|sets| Vec::from_iter(self.layers(sets).map(|(squares, _)| squares)));
        match whose {
            Whose::Own => their.clear(),
            Whose::Their => own.clear(),
            // A lead in material lies in the kinds of piece that the sides have unequal numbers of.
            Whose::Lead if self.thing().bulk.is_some() => {
                let pairs = own.into_iter().zip(their);
                (own, their) = pairs.filter(|(own, their)| own.count() != their.count()).unzip();
            }
            Whose::Lead => (),
        }
        let union = |all: Vec<Squares>| all.into_iter().fold(Squares::default(), |a, b| a | b);
        Marks { own: union(own), their: union(their) }
    }

    pub fn lead(&self, view: &View) -> i32 {
        Whose::Lead.count(self.counts(view))
    }

    /// For the side to move, and for its opponent.
    pub fn counts(&self, view: &View) -> [i32; 2] {
        [&view.own, &view.their].map(|sets| {
            let on_board = self.layers(sets).map(|(squares, weight)| weight * squares.count());
            on_board.sum::<i32>() + sets.things[self.thing.0].off_board
        })
    }

    fn layers(&self, sets: &Sets) -> impl Iterator<Item = (Squares, i32)> {
        let mut allowed = !Squares::default();
        for ((index, _), has) in &self.qualities {
            allowed = allowed & if *has { sets.qualities[*index] } else { !sets.qualities[*index] };
        }
        let layers = sets.things[self.thing.0].layers.iter();
        layers.map(move |(squares, weight)| (*squares & allowed, *weight))
    }
}
