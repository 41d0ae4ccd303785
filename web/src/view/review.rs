//! A game's review, and its row in a list.

use std::collections::{BTreeMap, BTreeSet};

use plytale_chess::{Label, Side, motifs::Theme};
use plytale_story::{
    Game,
    format::{JudgedMove, Story},
    tags::{self, Speed, Tags},
    words::{self, Language},
};
use serde::Serialize;

use super::{Card, balance::Balance};

/// All that a game's page shows. A story that is not finished gives as much of it as there is.
#[derive(Serialize)]
pub struct Review {
    heading: Heading,
    /// The game's start. `None` without a game.
    fen: Option<String>,
    moves: Vec<Move>,
    summary: Option<String>,
    opening: Option<String>,
    /// The moments and highlights in the game's order, and then those that are not from the game.
    cards: Vec<Card>,
}

/// Who played a game, and how it went.
#[derive(Serialize)]
pub struct Heading {
    id: String,
    user: Option<Side>,
    sides: [Player; 2],
    result: Option<String>,
    has_game: bool,
    day: Option<String>,
    speed: Option<Speed>,
    opening: Option<String>,
    themes: BTreeSet<Theme>,
}

#[derive(Serialize)]
struct Player {
    side: Side,
    name: Option<String>,
    rating: Option<u16>,
    accuracy: Option<f64>,
    errors: BTreeMap<Label, usize>,
}

#[derive(Serialize)]
struct Move {
    san: String,
    #[serde(flatten)]
    verdict: Option<Verdict>,
}

#[derive(Serialize)]
struct Verdict {
    label: Option<Label>,
    best: Option<String>,
    #[serde(flatten)]
    after: Balance,
}

impl Review {
    /// Words a story for a reader.
    pub fn of(story: &Story, language: Language) -> Review {
        Review::of_worded(&words::worded(story, language), language)
    }

    /// The same for a story that has its sentences in this language already.
    pub fn of_worded(story: &Story, language: Language) -> Review {
        let game = story.game.as_ref().and_then(|game| Game::try_from(game).ok());
        let sans = game.iter().flat_map(|game| game.moves.sans());
        let verdicts = story.moves.iter().map(|own| Some(own.into()));
        let moves = sans.zip(verdicts.chain(std::iter::repeat_with(|| None)));

        let moments =
            story.moments.iter().map(|own| (Card::of_moment(own, language), story.index_of(own)));
        let highlights = story.highlights.iter().map(|own| {
            let index = story.moves.iter().position(|played| played.ply == own.ply);
            (Card::of_merit(own, language), index)
        });
        let placed = |(card, index): (Option<Card>, Option<usize>)| {
            let mut card = card?;
            card.ply = index.map(|index| index + 1);
            Some(card)
        };
        let mut cards: Vec<Card> = moments.chain(highlights).filter_map(placed).collect();
        cards.sort_by_key(|card| card.ply.unwrap_or(usize::MAX));
        Review {
            heading: story.into(),
            fen: game.as_ref().map(|game| game.moves.start().fen()),
            moves: moves.map(|(san, verdict)| Move { san, verdict }).collect(),
            summary: story.summary.clone(),
            opening: story.opening.as_ref().map(|own| own.text.clone()),
            cards,
        }
    }
}

impl From<&Story> for Heading {
    fn from(story: &Story) -> Heading {
        let none = Tags::new();
        let tags = story.game.as_ref().map_or(&none, |game| &game.tags);
        let known = |name: &str| tags::known(tags, name).map(str::to_owned);
        let player = |side: Side| Player {
            side,
            name: known(&side.to_string()),
            rating: tags::rating(tags, side),
            accuracy: (story.accuracy)
                .and_then(|both| if side == Side::White { both.white } else { both.black }),
            errors: [Label::Inaccuracy, Label::Mistake, Label::Blunder]
                .map(|label| (label, story.labelled(side, label)))
                .into(),
        };
        Heading {
            id: story.id.clone(),
            user: story.user,
            sides: [Side::White, Side::Black].map(player),
            result: known("Result")
                .filter(|result| result != "*")
                .or_else(|| result_of_mate(story)),
            has_game: story.game.is_some(),
            day: tags::played_at(tags).map(|time| time.date().to_string()),
            speed: tags::speed(tags),
            opening: known("Opening").or(story.opening.as_ref().map(|own| own.name.clone())),
            themes: story.moments.iter().flat_map(|moment| moment.themes.clone()).collect(),
        }
    }
}

impl From<&JudgedMove> for Verdict {
    fn from(own: &JudgedMove) -> Verdict {
        Verdict {
            label: own.label,
            best: own.best.clone(),
            after: Balance::of(Side::White, own.score),
        }
    }
}

/// A game that was pasted with no tags can still have ended.
fn result_of_mate(story: &Story) -> Option<String> {
    let record =
        story.game.as_ref().filter(|own| own.moves.last().is_some_and(|it| it.ends_with('#')))?;
    let loser = Game::try_from(record).ok()?.moves.end().turn();
    Some(if loser.is_black() { "1-0" } else { "0-1" }.to_owned())
}
