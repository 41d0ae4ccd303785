//! The last stage: every sentence that a reader sees, rendered from claims.
//!
//! Nothing here looks at a board or asks an engine. So [`write_story`] can put a stored story into
//! words again, as after a change of wording or for a reader of another [`Language`].
//!
//! The modules here choose what to say, as phrases. The words are in the Fluent files of `locales`.

pub mod diagnosis;
pub mod puzzle;

mod cause;
mod closing;
mod concept;
mod deed;
mod defence;
mod finding;
mod game;
mod headline;
mod language;
mod merit;
mod names;
mod people;
mod phrase;
mod play;
mod screen;
mod script;
mod spoils;
mod standing;
mod step;
mod summary;
mod whole;

pub(crate) use finding::finding;
pub use language::{Language, UnknownLanguage};
use names::Voice;
use phrase::{one_move, say};
use plytale_chess::Side;
use script::Script;
pub use whole::{
    worded, write_explanation, write_puzzle, write_puzzle_in, write_story, write_story_in,
};
pub(crate) use whole::{write_moment, write_moment_in, write_overview, write_summary};

use crate::{
    claim::Claim,
    format::{InGame, Moment, Reply},
};

/// All the sentences of one scene.
pub struct SceneText {
    /// The opening sentences, which say what the line shows.
    pub headline: String,
    /// The words for each move of the line, in order.
    pub steps: Vec<String>,
    /// The last words, which say how things stand. `None` if the claims give none.
    pub closing: Option<String>,
    /// A sentence for each claim about what players are likely to do. Empty without Maia.
    pub likely: Vec<String>,
}

/// The sentences of a scene whose steps are `sans`, and in which `mover` moves first.
pub fn scene(claims: &[Claim], sans: &[String], mover: Side, user: Option<Side>) -> SceneText {
    let script = Script::new(claims, sans.iter().map(String::as_str).collect(), mover, user);
    scene_in(&script, Language::ENGLISH)
}

/// The whole explanation of a moment, in at most 45 words.
pub fn summary(moment: &Moment, user: Option<Side>) -> String {
    summary::of_moment(moment, user, Language::ENGLISH)
}

/// What the punisher did in the game.
pub fn in_game(reply: Reply, punisher: Side, user: Option<Side>) -> InGame {
    let text = reply_in(&reply, Voice::new(punisher, user), Language::ENGLISH);
    InGame { reply, text }
}

fn scene_in(script: &Script, language: Language) -> SceneText {
    let step = |ply| language.paragraph(&step::sentences(script, ply));
    let closing = closing::sentences(script);
    SceneText {
        headline: language.paragraph(&headline::sentences(script)),
        steps: (1..=script.sans.len()).map(step).collect(),
        closing: (!closing.is_empty()).then(|| language.paragraph(&closing)),
        likely: people::sentences(script).iter().map(|each| language.sentence(each)).collect(),
    }
}

fn reply_in(reply: &Reply, side: Voice, language: Language) -> String {
    language.sentence(&match reply {
        Reply::Found { played } => say!("in-game-found", side, played = one_move(played)),
        Reply::Strayed { found, missed, played } => {
            let [found, missed, played] = [found, missed, played].map(|san| one_move(san));
            say!("in-game-strayed", side, found, missed, played)
        }
        Reply::Missed { played } => say!("in-game-missed", side, played = one_move(played)),
        Reply::Other { played } => say!("in-game-other", side, played = one_move(played)),
        Reply::GameEnded => say!("in-game-ended"),
    })
}
