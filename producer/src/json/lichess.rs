//! A game from Lichess's API, with the tags that its PGN export would have.

use chrono::DateTime;
use plytale_story::tags::Tags;
use serde::Deserialize;

use crate::{game::Moves, read::Read};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Game {
    id: String,
    #[serde(default)]
    rated: bool,
    variant: Option<String>,
    speed: Option<String>,
    created_at: Option<i64>,
    status: Option<String>,
    players: Players,
    winner: Option<String>,
    opening: Option<Opening>,
    initial_fen: Option<String>,
    clock: Option<Clock>,
    /// The time left after each move, in hundredths of a second.
    #[serde(default)]
    clocks: Vec<u32>,
    moves: Option<String>,
}

#[derive(Deserialize)]
struct Players {
    white: Player,
    black: Player,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Player {
    user: Option<User>,
    rating: Option<u32>,
    ai_level: Option<u32>,
}

#[derive(Deserialize)]
struct User {
    name: String,
}

#[derive(Deserialize)]
struct Opening {
    eco: Option<String>,
    name: Option<String>,
}

#[derive(Deserialize)]
struct Clock {
    initial: u32,
    increment: u32,
}

pub fn read(line: u64, game: Game) -> Read {
    let (mut tags, mut notes) = (tags(&game), Vec::new());
    crate::clocks::add(&mut tags, game.clocks.iter().map(|left| Some(left / 100)));
    let moves = Moves::start(None, &tags, &mut notes).and_then(|start| {
        let names = game.moves.as_deref().ok_or("the game was exported without its moves")?;
        start.play_all(names.split_whitespace())
    });
    Read::game(line, tags, moves, notes)
}

fn tags(game: &Game) -> Tags {
    let began = game.created_at.and_then(DateTime::from_timestamp_millis);
    let at = |form| began.map(|time| time.format(form).to_string());
    let (result, termination) = match (game.winner.as_deref(), game.status.as_deref()) {
        (_, Some("created" | "started")) => ("*", "Unterminated"),
        (None, Some("aborted" | "noStart")) => ("*", "Abandoned"),
        (winner, status) => (
            winner.map_or("1/2-1/2", |side| if side == "white" { "1-0" } else { "0-1" }),
            match status {
                Some("outoftime" | "timeout") => "Time forfeit",
                Some("noStart") => "Abandoned",
                Some("cheat") => "Rules infraction",
                _ => "Normal",
            },
        ),
    };
    let (kind, speed) = (if game.rated { "Rated" } else { "Casual" }, game.speed.as_deref());
    let control = game.clock.as_ref().map(|clock| format!("{}+{}", clock.initial, clock.increment));
    let Players { white, black } = &game.players;
    let tags = [
        ("Event", Some(format!("{kind} {} game", speed.unwrap_or("chess")))),
        ("Site", Some(format!("https://lichess.org/{}", game.id))),
        ("Date", at("%Y.%m.%d")),
        ("UTCDate", at("%Y.%m.%d")),
        ("UTCTime", at("%H:%M:%S")),
        ("White", Some(white.name())),
        ("Black", Some(black.name())),
        ("WhiteElo", white.rating.map(|rating| rating.to_string())),
        ("BlackElo", black.rating.map(|rating| rating.to_string())),
        ("Result", Some(result.to_owned())),
        ("Termination", Some(termination.to_owned())),
        ("TimeControl", control.or((speed == Some("correspondence")).then(|| "-".to_owned()))),
        ("Variant", game.variant.clone().filter(|variant| variant != "standard")),
        ("FEN", game.initial_fen.clone()),
        ("ECO", game.opening.as_ref().and_then(|opening| opening.eco.clone())),
        ("Opening", game.opening.as_ref().and_then(|opening| opening.name.clone())),
    ];
    tags.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect()
}

impl Player {
    fn name(&self) -> String {
        match (&self.user, self.ai_level) {
            (Some(user), _) => user.name.clone(),
            (None, Some(level)) => format!("lichess AI level {level}"),
            (None, None) => "Anonymous".to_owned(),
        }
    }
}
