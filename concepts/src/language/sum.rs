//! A sum: the lead in one count, with others weighed against it. It stands alone in its expression,
//! as its sentence could not be joined to another and stay clear.

use std::{fmt, iter};

use super::{Expression, Form, Joint, Node, Relation, Selection, Sides, Test, Whose};
use crate::{view::View, vocabulary::Kind};

/// `lead(unit + 0.2 * extra) >= least`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sum {
    unit: Selection,
    /// At least one.
    extras: Vec<(Tenths, Selection)>,
    least: i32,
}

/// A weight. Whole tenths keep a sum exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tenths(pub i32);

impl Tenths {
    pub const ONE: Tenths = Tenths(10);

    fn size(self) -> f64 {
        f64::from(self.0.abs()) / f64::from(Tenths::ONE.0)
    }
}

impl Expression {
    /// Without extras, it is a plain comparison.
    pub(crate) fn sum(unit: Selection, extras: Vec<(Tenths, Selection)>, least: i32) -> Expression {
        if extras.is_empty() {
            let (whose, relation) = (Whose::Lead, Relation::AtLeast);
            return Node::Test(Test { whose, selection: unit, relation, number: least }).into();
        }
        Expression(Form::Sum(Sum { unit, extras, least }))
    }

    pub(crate) fn as_sum(&self) -> Option<&Sum> {
        match &self.0 {
            Form::Sum(sum) => Some(sum),
            Form::Tests(_) => None,
        }
    }
}

impl Sum {
    pub(super) fn terms(&self) -> impl Iterator<Item = (Tenths, &Selection)> {
        let extras = self.extras.iter().map(|(weight, selection)| (*weight, selection));
        iter::once((Tenths::ONE, &self.unit)).chain(extras)
    }

    pub(super) fn holds(&self, view: &View) -> bool {
        let total: i32 = self.terms().map(|(weight, own)| weight.0 * own.lead(view)).sum();
        total >= Tenths::ONE.0 * self.least
    }

    pub(super) fn shorter(&self) -> impl Iterator<Item = Expression> {
        (0..self.extras.len()).rev().map(|index| {
            let mut extras = self.extras.clone();
            extras.remove(index);
            Expression::sum(self.unit.clone(), extras, self.least)
        })
    }

    /// The count that adds most to the sum's being higher in the first positions than in the
    /// second, with its mean lead in each.
    pub fn greatest_difference(&self, views: [&[View]; 2]) -> (&Selection, [f64; 2]) {
        let means = |selection: &Selection| {
            let total = |views: &[View]| views.iter().map(|own| selection.lead(own)).sum::<i32>();
            views.map(|views| f64::from(total(views)) / views.len() as f64)
        };
        let part = |(weight, selection): &(Tenths, &Selection)| {
            let [first, second] = means(selection);
            f64::from(weight.0) * (first - second)
        };
        let greatest = self.terms().max_by(|one, other| part(one).total_cmp(&part(other)));
        let selection = greatest.map_or(&self.unit, |(_, selection)| selection);
        (selection, means(selection))
    }

    pub(super) fn words(&self, sides: Sides) -> String {
        let standing = match self.least {
            0 => "is level or ahead".to_owned(),
            ..0 => format!("trails by no more than {}", -self.least),
            _ => format!("leads by at least {}", self.least),
        };
        let extra = |(weight, selection): &(Tenths, Selection)| {
            let sign = if weight.0 > 0 { "plus" } else { "minus" };
            let each = if selection.thing().kind == Kind::Single { "a" } else { "each" };
            format!(", {sign} {} for {each} {}", weight.size(), selection.counted(1))
        };
        let extras: String = self.extras.iter().map(extra).collect();
        format!("{} {standing} when each side counts its {}{extras}", sides.own, self.unit.some())
    }

    pub(super) fn name(&self) -> String {
        let extra = |(weight, selection): &(Tenths, Selection)| {
            format!(" {} {}", if weight.0 > 0 { "plus" } else { "minus" }, selection.some())
        };
        self.unit.some() + &Vec::from_iter(self.extras.iter().map(extra)).join(",")
    }
}

impl Selection {
    /// What this count is in a position, as a statement that is true there.
    pub fn stated(&self, view: &View) -> Expression {
        let test = |whose, relation, number| {
            Node::Test(Test { whose, selection: self.clone(), relation, number })
        };
        if self.thing().kind != Kind::Single {
            return test(Whose::Lead, Relation::Exactly, self.lead(view)).into();
        }
        let has = |whose: Whose| match whose.count(self.counts(view)) {
            0 => test(whose, Relation::AtMost, 0),
            _ => test(whose, Relation::AtLeast, 1),
        };
        Node::joined(Joint::And, [Whose::Own, Whose::Their].map(has)).into()
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "lead({}", self.unit)?;
        for (weight, selection) in &self.extras {
            write!(f, " {} {} * {selection}", if weight.0 > 0 { '+' } else { '-' }, weight.size())?;
        }
        write!(f, ") >= {}", self.least)
    }
}
