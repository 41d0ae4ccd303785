//! A reader's question, as `plytale explain` and `POST /v1/explain` take it.

use clap::Args;
use plytale_chess::{Line, Position, Side};
use plytale_story::{Game, format::Story, tags::Tags, task::Explain};
use schemars::JsonSchema;
use serde::Deserialize;
use shakmaty::Position as _;

/// A reader's own line, in plies.
const LONGEST_LINE: usize = 60;

/// A position, and perhaps a move in it. The position is a FEN, or a ply of a stored story.
#[derive(Args, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Question {
    /// The position, if it is not in a story
    #[arg(long)]
    pub fen: Option<String>,
    /// For the API: the run that has the story, by its id [default: the story's newest]
    #[arg(skip)]
    pub run: Option<String>,
    /// The story's id. On the command line it can be left out if there is only one story
    #[arg(long)]
    pub id: Option<String>,
    /// Start before this ply of the story. White's first move is ply 1
    #[arg(long, value_name = "N")]
    pub ply: Option<u32>,
    /// Up to 60 plies of your own to play first, with spaces between them
    #[arg(long, value_name = "MOVES")]
    pub line: Option<String>,
    /// The move to explain, in SAN or UCI [default: the last of the line, or else the story's]
    #[arg(long = "move", value_name = "MOVE")]
    #[serde(rename = "move")]
    pub played: Option<String>,
    /// Explain no move, but what is threatened and what to do
    #[arg(long, conflicts_with = "played")]
    #[serde(default)]
    pub plan: bool,
    /// The players' rating, for Maia [default: the story's, or 1500]
    #[arg(long, value_name = "N")]
    pub rating: Option<u16>,
    /// For the API: the side to address as "you" [default: the story's, or neither]
    #[arg(skip)]
    pub user: Option<Side>,
}

/// Where a question starts.
struct Start {
    past: Line,
    /// The move that the story has next.
    next: Option<String>,
    user: Option<Side>,
    tags: Tags,
}

impl Question {
    /// `story` is the one that `id` names. The error says what is wrong with the question.
    pub fn task(&self, story: Option<&Story>) -> Result<Explain, String> {
        let Start { past, next, user, mut tags } = match (&self.fen, story, self.ply) {
            (Some(fen), None, None) => Start::at(fen)?,
            (None, Some(story), Some(ply)) => Start::in_story(story, ply)?,
            _ => return Err("give either `fen`, or `id` and `ply`".to_owned()),
        };
        let own = self.own_line(past.end())?;
        let whole = past.then(&own);
        let (past, name) = match (&self.played, own.sans().pop()) {
            (Some(_), _) if self.plan => return Err("give `move` or `plan`, not both".to_owned()),
            (None, _) if self.plan => (whole, None),
            (Some(played), _) => (whole, Some(played.clone())),
            (None, Some(last)) => (whole.prefix(whole.len() - 1), Some(last)),
            (None, None) => (whole, next),
        };
        let position = past.end();
        refuse_finished(position)?;
        let read = |name: String| {
            position
                .read_move(&name)
                .map_err(|error| format!("{name:?} {error} in {}", position.fen()))
        };
        let played = name.map(read).transpose()?;
        // Only the ratings matter, and the rest would keep equal questions apart in the cache.
        tags.retain(|name, _| name.ends_with("Elo"));
        for name in ["WhiteElo", "BlackElo"] {
            tags.extend(self.rating.map(|rating| (name.to_owned(), rating.to_string())));
        }
        Ok(Explain { id: "question".to_owned(), past, played, user: self.user.or(user), tags })
    }

    fn own_line(&self, start: &Position) -> Result<Line, String> {
        // Move numbers are passed over, whether or not a space follows them.
        let words = self.line.iter().flat_map(|line| line.split_whitespace());
        let names: Vec<&str> =
            words.filter_map(|word| word.rsplit('.').next().filter(|it| !it.is_empty())).collect();
        if names.len() > LONGEST_LINE {
            let count = names.len();
            return Err(format!("the line has {count} plies, and may have {LONGEST_LINE} at most"));
        }
        let mut line = Line::new(start.clone());
        for (name, ply) in names.into_iter().zip(1..) {
            let in_line = |cause: String| format!("at ply {ply} of the line: {cause}");
            refuse_finished(line.end()).map_err(in_line)?;
            line.push(
                line.end().read_move(name).map_err(|error| in_line(format!("{name:?} {error}")))?,
            );
        }
        Ok(line)
    }
}

impl Start {
    fn at(fen: &str) -> Result<Start, String> {
        let position = fen.parse().map_err(|error| format!("the FEN is wrong: {error}"))?;
        Ok(Start { past: Line::new(position), next: None, user: None, tags: Tags::new() })
    }

    fn in_story(story: &Story, ply: u32) -> Result<Start, String> {
        let game = story.game.as_ref().map(Game::try_from).transpose();
        let game = game.map_err(|error| format!("the story {} is damaged: {error}", story.id))?;
        let mut known = Vec::new();
        if let Some(Game { tags, moves }) = game {
            let (first, end) = (moves.start().ply(), moves.end().ply());
            if (first..=end).contains(&ply) {
                let index = (ply - first) as usize;
                let next = moves.sans().into_iter().nth(index);
                return Ok(Start { past: moves.prefix(index), next, user: story.user, tags });
            }
            known.push(format!("{first} to {end}"));
        }
        for moment in story.moments.iter().filter(|moment| story.index_of(moment).is_none()) {
            let Some(fen) = &moment.fen else { continue };
            if moment.ply == ply {
                let next = Some(moment.played.clone());
                return Ok(Start { next, user: story.user, ..Start::at(fen)? });
            }
            known.push(moment.ply.to_string());
        }
        let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
        Err(format!("the story {} has no position before ply {ply}; it has: {known}", story.id))
    }
}

/// A draw that a player must claim ends nothing, as real games go on from there.
fn refuse_finished(position: &Position) -> Result<(), String> {
    let chess = position.chess();
    let how = match chess {
        _ if chess.is_checkmate() => "checkmate",
        _ if chess.is_stalemate() => "stalemate",
        _ if chess.is_insufficient_material() => "too little material to mate",
        _ => return Ok(()),
    };
    Err(format!("the game is over in {}: {how}", position.fen()))
}
