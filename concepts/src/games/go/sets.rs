//! The sets of points that Go concepts are made of. They come from distances and liberties, and read no life or death.

use std::collections::VecDeque;

use plytale_chess::Side;

use super::position::Position;
use crate::{
    squares::Squares,
    view::{Amount, Sets, Table, View},
    vocabulary::{
        Kind::{Men, Places, Tally},
        Quality, Thing, Vocabulary,
    },
};

/// A stone has influence for so many steps over empty points.
const REACH: u8 = 4;
/// Territory is so many steps nearer to one side's stones than to the other's.
const TERRITORY_MARGIN: u8 = 3;
/// A group with fewer points of influence than this is weak, and with fewer than the second, boxed in.
const WEAK: i32 = 10;
const BOXED_IN: i32 = 3;

#[rustfmt::skip]
static THINGS: &Table<Thing, Camp, Amount> = &[
    (Thing::new("stones", Men, ["stone", "stones"], ""), |own| Amount::of(own.stones)),
    (Thing::new("influence", Places, ["point of influence", "points of influence"], "an empty point within four steps of its stones, and nearer to them than to the enemy's"),
        |own| Amount::of(own.influence)),
    (Thing::new("territory", Places, ["point of likely territory", "points of likely territory"], "a point of influence that is at least three steps nearer"),
        |own| Amount::of(own.territory)),
    (Thing::new("liberties", Places, ["liberty", "liberties"], "an empty point beside one of its stones"), |own| Amount::of(own.liberties)),
    (Thing::new("count", Tally, ["point by a rough count", "points by a rough count"], "its influence, stones and komi, with the enemy's boxed-in stones in place of its own"),
        |own| Amount::of(own.area()).plus(own.komi)),
    (Thing::new("prisoners", Tally, ["prisoner", "prisoners"], "the stones that it has taken"), |own| Amount::tally(own.prisoners, Squares::default())),
    (Thing::new("groups", Tally, ["separate group", "separate groups"], "stones that are joined directly or by its influence"), |own| own.groups(i32::MAX)),
    (Thing::new("weak_groups", Tally, ["weak group", "weak groups"], "with fewer than ten points of influence"), |own| own.groups(WEAK)),
];

#[rustfmt::skip]
static QUALITIES: &Table<Quality, Camp, Squares> = &[
    (Quality::new("corner", Places, ["in the corners", "outside the corners"], "within the sixth line from two edges"), |own| own.by_lines(|_, far| far <= own.third())),
    (Quality::new("side", Places, ["on the sides", "away from the sides"], "within the sixth line from one edge"), |own| own.by_lines(|near, far| near <= own.third() && far > own.third())),
    (Quality::new("low", Places, ["on the first or second line", "on the third line or higher"], ""), |own| own.by_lines(|near, _| near <= 2)),
    (Quality::new("high", Places, ["on the fifth line or higher", "on the first four lines"], ""), |own| own.by_lines(|near, _| near >= 5)),
    (Quality::new("contact", Places, ["next to enemy stones", "clear of enemy stones"], ""), |own| own.beside_enemy),
    (Quality::new("atari", Men, ["in atari", "out of atari"], ""), |own| own.in_chains(1)),
    (Quality::new("short", Men, ["with three liberties or fewer", "with four liberties or more"], "counted for the whole chain"), |own| own.in_chains(3)),
    (Quality::new("weak", Men, ["in weak groups", "outside weak groups"], ""), |own| own.in_groups(WEAK)),
    (Quality::new("boxed_in", Men, ["in boxed-in groups", "outside boxed-in groups"], "with fewer than three points of influence"), |own| own.in_groups(BOXED_IN)),
];

pub fn vocabulary() -> Vocabulary {
    Vocabulary::of(THINGS, QUALITIES)
}

pub fn view(position: &Position) -> View {
    let [mut own, mut their] = [position.turn, !position.turn].map(|side| Camp::of(position, side));
    (own.enemy_boxed_in, their.enemy_boxed_in) =
        (their.in_groups(BOXED_IN), own.in_groups(BOXED_IN));
    let [own, their] = [own, their].map(|camp| Sets::of(&camp, THINGS, QUALITIES));
    View { own, their }
}

/// The board as one side sees it.
struct Camp {
    size: usize,
    stones: Squares,
    influence: Squares,
    territory: Squares,
    liberties: Squares,
    beside_enemy: Squares,
    /// The stones of each, with its liberties.
    chains: Vec<(Squares, i32)>,
    /// The stones of each, with its points of influence.
    groups: Vec<(Squares, i32)>,
    enemy_boxed_in: Squares,
    prisoners: i32,
    /// In whole points, for the side that gets it.
    komi: i32,
}

impl Camp {
    fn of(position: &Position, side: Side) -> Camp {
        let points = || 0..position.stones.len();
        let [near, far] = [side, !side].map(|side| steps(position, side));
        let those = |is_wanted: &dyn Fn(u8, u8) -> bool| {
            Squares::from_iter(points().filter(|point| is_wanted(near[*point], far[*point])))
        };
        let stones = those(&|own, _| own == 0);
        let influence = those(&|own, their| (1..=REACH).contains(&own) && own < their);
        let liberties = those(&|own, _| own == 1);
        let around =
            |set: Squares| Squares::from_iter(set.iter().flat_map(|own| position.beside(own)));
        let chain = |chain| (chain, (around(chain) & liberties).count());
        let group = |region: Squares| (region & stones, (region & influence).count());
        let komi = if side == Side::White { position.komi } else { -position.komi };
        Camp {
            size: position.size,
            stones,
            influence,
            territory: influence
                & those(&|own, their| their.saturating_sub(own) >= TERRITORY_MARGIN),
            liberties,
            beside_enemy: around(those(&|_, their| their == 0)),
            chains: regions(position, stones).into_iter().map(chain).collect(),
            groups: regions(position, stones | influence).into_iter().map(group).collect(),
            enemy_boxed_in: Squares::default(),
            prisoners: position.prisoners(side).into(),
            komi: komi.max(0.0) as i32,
        }
    }

    fn area(&self) -> Squares {
        self.influence | (self.stones & !self.in_groups(BOXED_IN)) | self.enemy_boxed_in
    }

    fn groups(&self, room: i32) -> Amount {
        let count = self.groups.iter().filter(|(_, own)| *own < room).count();
        Amount::tally(count as i32, self.in_groups(room))
    }

    /// The stones of the groups with less room than this.
    fn in_groups(&self, room: i32) -> Squares {
        union(self.groups.iter().filter(|(_, own)| *own < room))
    }

    /// The stones of the chains with at most so many liberties.
    fn in_chains(&self, liberties: i32) -> Squares {
        union(self.chains.iter().filter(|(_, own)| *own <= liberties))
    }

    fn third(&self) -> usize {
        self.size / 3
    }

    /// The points by their lines from the nearest edge, and from the nearer of the two edges across that.
    fn by_lines(&self, is_wanted: impl Fn(usize, usize) -> bool) -> Squares {
        let line = |index: usize| 1 + index.min(self.size - 1 - index);
        let is_wanted = |point: &usize| {
            let (row, column) = (line(point / self.size), line(point % self.size));
            is_wanted(row.min(column), row.max(column))
        };
        (0..self.size * self.size).filter(is_wanted).collect()
    }
}

fn union<'a>(sets: impl Iterator<Item = &'a (Squares, i32)>) -> Squares {
    sets.fold(Squares::default(), |all, (more, _)| all | *more)
}

/// From each point to a side's nearest stone, over empty points. The greatest number if there is no way.
fn steps(position: &Position, side: Side) -> Vec<u8> {
    let start = |stone: &Option<Side>| if *stone == Some(side) { 0 } else { u8::MAX };
    let mut steps = Vec::from_iter(position.stones.iter().map(start));
    let mut waiting = VecDeque::from_iter((0..steps.len()).filter(|point| steps[*point] == 0));
    while let Some(point) = waiting.pop_front() {
        let further = steps[point].saturating_add(1);
        for next in position.beside(point) {
            if position.is_empty(next) && further < steps[next] {
                steps[next] = further;
                waiting.push_back(next);
            }
        }
    }
    steps
}

/// The parts of a set that hang together.
fn regions(position: &Position, set: Squares) -> Vec<Squares> {
    let (mut regions, mut left) = (Vec::new(), set);
    while let Some(first) = left.iter().next() {
        let (mut region, mut waiting) = (Squares::default(), vec![first]);
        while let Some(point) = waiting.pop() {
            region.insert(point);
            waiting.extend(position.beside(point).filter(|at| (left & !region).contains(*at)));
        }
        left = left & !region;
        regions.push(region);
    }
    regions
}
