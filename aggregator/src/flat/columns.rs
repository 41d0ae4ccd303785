//! What a moment's row holds. New columns go at the end.

use plytale_story::{
    format::{Moment, Story},
    stats::Split,
    tags::{self, Tags},
};
use serde::Serialize;

pub enum Value {
    Text(String),
    Whole(i64),
    Real(f64),
    Flag(bool),
}

type Read<T> = fn(&Story, &Moment) -> Option<T>;

pub enum Source {
    Text(Read<String>),
    Whole(Read<i64>),
    Real(Read<f64>),
    Flag(Read<bool>),
}

pub struct Column {
    pub name: &'static str,
    pub source: Source,
}

impl Column {
    pub fn of(&self, story: &Story, moment: &Moment) -> Option<Value> {
        match self.source {
            Source::Text(read) => read(story, moment).map(Value::Text),
            Source::Whole(read) => read(story, moment).map(Value::Whole),
            Source::Real(read) => read(story, moment).map(Value::Real),
            Source::Flag(read) => read(story, moment).map(Value::Flag),
        }
    }
}

use Source::{Flag, Real, Text, Whole};

pub const COLUMNS: &[Column] = &[
    column("id", Text(|story, _| Some(story.id.clone()))),
    column("ply", Whole(|_, moment| Some(moment.ply.into()))),
    column("side", Text(|_, moment| name(moment.side))),
    column("move", Text(|_, moment| Some(moment.played.clone()))),
    column("fen", Text(|_, moment| moment.fen.clone())),
    column(
        "player",
        Text(|story, moment| tags::player(tags(story)?, moment.side).map(str::to_owned)),
    ),
    column(
        "rating",
        Whole(|story, moment| tags::rating(tags(story)?, moment.side).map(Into::into)),
    ),
    column("user", Text(|story, _| name(story.user))),
    column("day", Text(|story, _| Some(tags::played_at(tags(story)?)?.date().to_string()))),
    column("speed", Text(|story, moment| Some(Split::Speed.group(story, moment)))),
    column("phase", Text(|story, moment| Some(Split::Phase.group(story, moment)))),
    column("kind", Text(|_, moment| name(moment.kind))),
    column("label", Text(|_, moment| name(moment.label))),
    column("lost", Real(|_, moment| moment.lost)),
    column("key", Flag(|_, moment| Some(moment.key))),
    column("reason", Text(|_, moment| name(moment.reason.as_ref()?.kind))),
    column("category", Text(|_, moment| name(moment.consequence.category))),
    column("rung", Text(|_, moment| name(moment.consequence.rung))),
    column("net", Whole(|_, moment| Some(moment.consequence.net.into()))),
    column("proved", Flag(|_, moment| Some(moment.consequence.proved))),
    column("better", Text(|_, moment| Some(moment.correct.as_ref()?.steps.first()?.san.clone()))),
    column("correct_rung", Text(|_, moment| name(moment.correct.as_ref()?.rung))),
    column(
        "themes",
        Text(|_, moment| Some(moment.themes.iter().filter_map(name).collect::<Vec<_>>().join(" "))),
    ),
    column("profile", Text(|_, moment| Some(moment.profile.clone()))),
    column("rechecked", Flag(|_, moment| Some(moment.recheck.is_some()))),
    column("stale", Flag(|story, _| Some(story.stale))),
    column("summary", Text(|_, moment| moment.summary.clone())),
];

const fn column(name: &'static str, source: Source) -> Column {
    Column { name, source }
}

fn tags(story: &Story) -> Option<&Tags> {
    story.game.as_ref().map(|game| &game.tags)
}

/// A value's name in a story's JSON.
fn name(value: impl Serialize) -> Option<String> {
    serde_json::to_value(value).ok()?.as_str().map(str::to_owned)
}
