//! Whether an expression is true of a position, and which squares make it so.

use super::{Expression, Joint, Node, Relation, Selection, Test, Whose};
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

impl Expression {
    /// Whether it is true, for the side to move.
    pub fn holds(&self, view: &View) -> bool {
        self.0.holds(view)
    }

    /// The squares that its true parts count. `None` if it is false.
    pub fn marks(&self, view: &View) -> Option<Marks> {
        let tests = self.true_part(&[view])?.0;
        let both = |all: Marks, more: Marks| Marks {
            own: all.own | more.own,
            their: all.their | more.their,
        };
        tests.tests().into_iter().map(|test| test.marks(view)).reduce(both)
    }

    /// The same without the alternatives that are not needed in these positions. `None` if it is false in all.
    pub fn true_part(&self, views: &[&View]) -> Option<Expression> {
        self.0.true_part(views).map(Expression)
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

    fn true_part(&self, views: &[&View]) -> Option<Node> {
        let mut left = Vec::from_iter(views.iter().copied().filter(|view| self.holds(view)));
        match self {
            _ if left.is_empty() => None,
            Node::Test(_) => Some(self.clone()),
            Node::Joined(joint, parts) => {
                let needed = parts.iter().filter_map(|part| {
                    let needed = part.true_part(&left);
                    left.retain(|view| *joint == Joint::And || !part.holds(view));
                    needed
                });
                Some(Node::joined(*joint, needed))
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

    fn marks(&self, view: &View) -> Marks {
        let [mut own, mut their] = [&view.own, &view.their]
            .map(|sets| Vec::from_iter(self.selection.layers(sets).map(|(squares, _)| squares)));
        match self.whose {
            Whose::Own => their.clear(),
            Whose::Their => own.clear(),
            // A lead in material lies in the kinds of piece that the sides have unequal numbers of.
            Whose::Lead if self.selection.thing().bulk.is_some() => {
                let pairs = own.into_iter().zip(their);
                (own, their) = pairs.filter(|(own, their)| own.count() != their.count()).unzip();
            }
            Whose::Lead => (),
        }
        let union = |all: Vec<Squares>| all.into_iter().fold(Squares::default(), |a, b| a | b);
        Marks { own: union(own), their: union(their) }
    }
}

impl Selection {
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
