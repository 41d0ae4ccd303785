//! Reading an expression, within limits that keep it short enough to say in a sentence.

use super::{Expression, Joint, Node, Relation, Selection, Tenths, Test, Whose};
use crate::vocabulary::{Kind, Vocabulary};

pub const MOST_CHARACTERS: usize = 600;
pub const MOST_TESTS: usize = 6;
pub const MOST_QUALITIES: usize = 2;
/// So many counts may be added to the first in a sum.
pub const MOST_EXTRAS: usize = 3;
const LARGEST_NUMBER: i32 = 999;
const SUM_ALONE: &str = "a sum stands alone, as in `lead(… + 0.5 * …) >= 1`";

/// Why a text is not an expression, and where in it.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("at character {place}: {cause}")]
pub struct ParseError {
    place: usize,
    cause: String,
}

impl Expression {
    /// Reads an expression that uses a game's names.
    pub fn parse(text: &str, vocabulary: &Vocabulary) -> Result<Expression, ParseError> {
        if text.chars().count() > MOST_CHARACTERS {
            let cause = format!("an expression has at most {MOST_CHARACTERS} characters");
            return Err(ParseError { place: MOST_CHARACTERS + 1, cause });
        }
        let mut parser = Parser { text, rest: text.trim_start(), tests: 0, vocabulary };
        if let Some(sum) = parser.clone().sum()? {
            return Ok(sum);
        }
        let node = parser.parts(false)?;
        match parser.rest.is_empty() {
            true => Ok(node.into()),
            false => Err(parser.error("expected `and`, `or` or the end")),
        }
    }
}

#[derive(Clone)]
struct Parser<'a> {
    text: &'a str,
    /// What is not read yet. It never starts with a space.
    rest: &'a str,
    tests: usize,
    vocabulary: &'a Vocabulary,
}

impl<'a> Parser<'a> {
    /// The whole text as a sum. `None` if it does not start like one.
    fn sum(mut self) -> Result<Option<Expression>, ParseError> {
        if !(self.takes("lead") && self.takes("(")) {
            return Ok(None);
        }
        let (unit, mut extras) = (self.selection(Whose::Lead)?, Vec::new());
        while let Some((_, sign)) = [("+", 1), ("-", -1)].into_iter().find(|own| self.takes(own.0))
        {
            if extras.len() == MOST_EXTRAS {
                return Err(self.error(format!("a sum has at most {} counts", 1 + MOST_EXTRAS)));
            }
            extras.push((Tenths(sign * self.weight()?), self.selection(Whose::Own)?));
        }
        if extras.is_empty() {
            return Ok(None);
        }
        self.expects(")")?;
        self.expects(">=")?;
        let least = self.number(-LARGEST_NUMBER, 0)?;
        match self.rest.is_empty() {
            true => Ok(Some(Expression::sum(unit, extras, least))),
            false => Err(self.error(SUM_ALONE)),
        }
    }

    /// In tenths, with the `*` after it. A count without one weighs 1.
    fn weight(&mut self) -> Result<i32, ParseError> {
        let ends_it = |c: char| !c.is_ascii_digit() && c != '.';
        let text = &self.rest[..self.rest.find(ends_it).unwrap_or(self.rest.len())];
        if text.is_empty() {
            return Ok(Tenths::ONE.0);
        }
        let (whole, tenth) = text.split_once('.').unwrap_or((text, "0"));
        let tenths = format!("{whole}{tenth}").parse().ok();
        let tenths = tenths.filter(|own| tenth.len() == 1 && (1..=LARGEST_NUMBER).contains(own));
        let tenths =
            tenths.ok_or_else(|| self.error("expected a weight from 0.1 to 99.9, in tenths"))?;
        self.takes(text);
        self.expects("*").map(|()| tenths)
    }

    /// Parts with one joint between them. A mix of `and` and `or` needs brackets.
    fn parts(&mut self, is_in_brackets: bool) -> Result<Node, ParseError> {
        let (mut parts, mut chosen) = (vec![self.part(is_in_brackets)?], None);
        while let Some(joint) =
            [Joint::And, Joint::Or].into_iter().find(|joint| joint.word() == self.word())
        {
            if *chosen.get_or_insert(joint) != joint {
                return Err(self.error("a mix of `and` and `or` needs brackets"));
            }
            self.takes(joint.word());
            parts.push(self.part(is_in_brackets)?);
        }
        Ok(Node::joined(chosen.unwrap_or(Joint::And), parts))
    }

    fn part(&mut self, is_in_brackets: bool) -> Result<Node, ParseError> {
        if is_in_brackets && self.rest.starts_with('(') {
            return Err(self.error("brackets cannot be nested"));
        }
        if !self.takes("(") {
            return self.test().map(Node::Test);
        }
        let inner = self.parts(true)?;
        self.expects(")")?;
        Ok(inner)
    }

    fn test(&mut self) -> Result<Test, ParseError> {
        self.tests += 1;
        if self.tests > MOST_TESTS {
            return Err(self.error(format!("an expression has at most {MOST_TESTS} comparisons")));
        }
        let whose = Whose::ALL.into_iter().find(|whose| whose.word() == self.word());
        let whose = whose.ok_or_else(|| self.error("expected `own`, `their` or `lead`"))?;
        self.takes(whose.word());
        self.expects("(")?;
        let selection = self.selection(whose)?;
        if self.rest.starts_with(['+', '-']) {
            return Err(self.error(SUM_ALONE));
        }
        self.expects(")")?;

        let signs = [
            (">=", Relation::AtLeast, 0),
            ("<=", Relation::AtMost, 0),
            ("==", Relation::Exactly, 0),
            (">", Relation::AtLeast, 1),
            ("<", Relation::AtMost, -1),
        ];
        let sign = signs.into_iter().find(|(sign, ..)| self.takes(sign));
        let (_, relation, shift) = sign.ok_or_else(|| self.error("expected >=, <=, ==, > or <"))?;
        let least = if whose == Whose::Lead { -LARGEST_NUMBER } else { 0 };
        Ok(Test { whose, selection, relation, number: self.number(least, shift)? })
    }

    fn number(&mut self, least: i32, shift: i32) -> Result<i32, ParseError> {
        let fault = self.error(format!("expected a whole number from {least} to {LARGEST_NUMBER}"));
        let (sign, digits) = (if self.takes("-") { -1 } else { 1 }, self.word());
        self.takes(digits);
        let number = digits.parse().ok().map(|size: u16| sign * i32::from(size) + shift);
        let is_whole = !self.rest.starts_with('.');
        number.filter(|own| is_whole && (least..=LARGEST_NUMBER).contains(own)).ok_or(fault)
    }

    fn selection(&mut self, whose: Whose) -> Result<Selection, ParseError> {
        let vocabulary = self.vocabulary;
        let (name, thing) = self.name("thing", vocabulary.things.iter().map(|own| own.name))?;
        let mut selection = Selection::of(thing, vocabulary);
        if whose == Whose::Lead && selection.thing().kind == Kind::Single {
            return Err(self.error(format!("`{name}` counts 0 or 1, so it takes no `lead`")));
        }
        self.takes(name);
        while self.takes("&") {
            let has = !self.takes("!");
            let names = vocabulary.qualities.iter().map(|own| own.name);
            let (word, quality) = self.name("quality", names)?;
            if selection.quality_count() == MOST_QUALITIES {
                return Err(self.error(format!("a count has at most {MOST_QUALITIES} qualities")));
            }
            selection = selection
                .with(quality, has, vocabulary)
                .ok_or_else(|| self.error(format!("`{name}` cannot take `{word}` here")))?;
            self.takes(word);
        }
        Ok(selection)
    }

    /// The next word, and its place among the known ones.
    fn name(
        &self,
        what: &str,
        known: impl Iterator<Item = &'static str>,
    ) -> Result<(&'a str, usize), ParseError> {
        let (word, known) = (self.word(), Vec::from_iter(known));
        let fault = || format!("there is no {what} {word:?}. Choose from {}", known.join(", "));
        let index = known.iter().position(|name| *name == word);
        Ok((word, index.ok_or_else(|| self.error(fault()))?))
    }

    /// The next word, which is not taken.
    fn word(&self) -> &'a str {
        let ends_it = |c: char| !c.is_alphanumeric() && c != '_';
        &self.rest[..self.rest.find(ends_it).unwrap_or(self.rest.len())]
    }

    fn takes(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).inspect(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn expects(&mut self, sign: &str) -> Result<(), ParseError> {
        if self.takes(sign) { Ok(()) } else { Err(self.error(format!("expected `{sign}`"))) }
    }

    fn error(&self, cause: impl Into<String>) -> ParseError {
        let place = self.text.chars().count() - self.rest.chars().count() + 1;
        ParseError { place, cause: cause.into() }
    }
}
