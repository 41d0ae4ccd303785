//! One engine search, prediction of a human move or look at the tablebases, holding
//! everything that its answer depends on and nothing else.

use std::{fmt, num::NonZeroU8, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shakmaty::{Move, Position as _, uci::UciMove};

use crate::{Line, Position, Steady, Weights};

/// A smaller halfmove clock is sent as zero, so that transpositions share an answer.
const CLOCK_MATTERS_FROM: u32 = 40;
/// Past the fifty-move rule, all clocks are alike.
const CLOCK_LIMIT: u32 = 100;

/// A network sees the position and the seven before it.
const PLIES_SEEN: usize = 7;

/// An engine's version and networks. Builds for different CPUs search alike and share an id.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct EngineId(Arc<str>);

impl EngineId {
    /// Joins the name that an engine gives and the file names of its networks, as in
    /// `Stockfish 17.1 (a.nnue b.nnue)`.
    pub fn new(name: &str, networks: &[String]) -> EngineId {
        EngineId::whole(&format!("{name} ({})", networks.join(" ")))
    }

    /// A bar would end the id early in a question's text.
    pub(crate) fn whole(id: &str) -> EngineId {
        EngineId(id.replace('|', "/").into())
    }

    /// The engine's name and version, without the networks.
    pub fn name(&self) -> &str {
        self.0.rsplit_once(" (").map_or(&self.0, |(name, _)| name)
    }
}

impl fmt::Display for EngineId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// How far a search goes. It is never limited by time, as the result would not repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits {
    /// The size of the engine's hash table, in megabytes.
    pub hash_mb: u32,
    /// The depth to search to, in plies.
    pub depth: NonZeroU8,
    /// The number of nodes at which the search stops, even if it is short of its depth.
    pub node_cap: u64,
    /// How many of the best moves to find, each with its own line and score.
    pub multipv: NonZeroU8,
}

/// How a question is to be answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Method {
    /// The best lines and their scores, by an engine search within these limits.
    Search(Limits),
    /// What people play, by the network with these weights.
    Predict(Weights),
    /// The exact result and a best line, by the Syzygy tablebases.
    Tables,
}

/// One engine search, prediction or look at the tablebases. It is made only from a [`Position`], so
/// no engine sees one that is unvalidated.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    /// For anything but a search, only whose workers it goes to.
    engine: EngineId,
    method: Method,
    steady: Option<Steady>,
    fen: String,
    history: Vec<UciMove>,
    searchmoves: Vec<UciMove>,
    /// The position as the engine will see it.
    searched: shakmaty::Chess,
}

impl Question {
    /// Asks about a position, or with `only` about some of its legal moves.
    /// There is no question where there is no move to search.
    pub fn new(
        engine: &EngineId,
        mut limits: Limits,
        position: &Position,
        only: &[Move],
    ) -> Option<Question> {
        let legal = position.chess().legal_moves();
        let mut searchmoves: Vec<UciMove> =
            legal.iter().filter(|m| only.contains(m)).map(|m| UciMove::from_chess960(*m)).collect();
        searchmoves.sort_by_cached_key(UciMove::to_string);
        let choices = if only.is_empty() { legal.len() } else { searchmoves.len() };
        let choices = NonZeroU8::new(u8::try_from(choices).unwrap_or(u8::MAX))?;
        limits.multipv = limits.multipv.min(choices);

        let (root, history) = position.repeating_past();
        let clock = match position.chess().halfmoves() {
            ..CLOCK_MATTERS_FROM => 0,
            _ => root.chess().halfmoves().min(CLOCK_LIMIT),
        };
        Some(Question {
            engine: engine.clone(),
            method: Method::Search(limits),
            steady: None,
            fen: format!("{} {clock} 1", root.epd()),
            history: history.into_iter().map(UciMove::from_chess960).collect(),
            searchmoves,
            searched: position.chess().clone(),
        })
    }

    /// The same search, stopping as soon as it meets `rule`. A question that the rule cannot cut
    /// short stays as it is.
    #[must_use]
    pub fn until(self, rule: Steady) -> Question {
        let can_stop = self.limits().is_some_and(|limits| limits.depth > rule.from);
        Question { steady: can_stop.then_some(rule), ..self }
    }

    /// The same search, going to exactly this depth. Any other question stays as it is.
    #[must_use]
    pub fn at_depth(&self, depth: NonZeroU8) -> Question {
        let method = self.limits().map(|limits| Method::Search(Limits { depth, ..limits }));
        Question { method: method.unwrap_or(self.method), steady: None, ..self.clone() }
    }

    /// The rule by which the search may stop short of its depth, if it has one.
    pub fn steady(&self) -> Option<Steady> {
        self.steady
    }

    /// Asks what people play at the end of a line.
    pub fn prediction(engine: &EngineId, weights: Weights, past: &Line) -> Option<Question> {
        let unseen = past.len().saturating_sub(PLIES_SEEN);
        let (root, searched) = (past.position(unseen), past.end().chess());
        (!searched.legal_moves().is_empty()).then(|| Question {
            engine: engine.clone(),
            method: Method::Predict(weights),
            steady: None,
            fen: format!("{} {} 1", root.epd(), root.chess().halfmoves().min(CLOCK_LIMIT)),
            history: past.moves().skip(unseen).map(UciMove::from_chess960).collect(),
            searchmoves: Vec::new(),
            searched: searched.clone(),
        })
    }

    /// Asks the tablebases. They know the fifty-move rule, and nothing of castling or repetition.
    pub fn tables(engine: &EngineId, position: &Position) -> Option<Question> {
        let chess = position.chess();
        (!chess.legal_moves().is_empty() && chess.castles().is_empty()).then(|| Question {
            engine: engine.clone(),
            method: Method::Tables,
            steady: None,
            fen: format!("{} {} 1", position.epd(), chess.halfmoves().min(CLOCK_LIMIT)),
            history: Vec::new(),
            searchmoves: Vec::new(),
            searched: chess.clone(),
        })
    }

    /// The engine that must make the search. For any other question, it only says whose workers the
    /// question goes to.
    pub fn engine(&self) -> &EngineId {
        &self.engine
    }

    /// Whether this is a search, a prediction or a look at the tablebases.
    pub fn method(&self) -> Method {
        self.method
    }

    /// A search's limits, with MultiPV cut down to the number of moves that there are.
    pub fn limits(&self) -> Option<Limits> {
        if let Method::Search(limits) = self.method { Some(limits) } else { None }
    }

    /// The FEN of the position from which [`Question::history`] starts.
    pub fn fen(&self) -> &str {
        &self.fen
    }

    /// The moves that lead to the searched position, with castling as king takes rook.
    pub fn history(&self) -> &[UciMove] {
        &self.history
    }

    /// The only first moves to search, with castling as king takes rook. It is empty when all legal
    /// moves count.
    pub fn searchmoves(&self) -> &[UciMove] {
        &self.searchmoves
    }

    /// The position that is searched, without its past.
    pub fn searched(&self) -> &shakmaty::Chess {
        &self.searched
    }

    /// The searched position with just the past and the clock that the engine is told.
    pub fn position(&self) -> Option<Position> {
        self.line().map(|line| line.end().clone())
    }

    /// The history, played out.
    pub fn line(&self) -> Option<Line> {
        let mut line = Line::new(self.fen.parse().ok()?);
        for uci in &self.history {
            line.push(uci.to_move(line.end().chess()).ok()?);
        }
        Some(line)
    }
}
