//! Exact results of endings, from Syzygy tablebases.

use std::path::Path;

use plytale_chess::{Answer, Question, Score, Variation};
use plytale_settings::{ConfigError, table_men_in};
use shakmaty::{Chess, Position as _, uci::UciMove};
use shakmaty_syzygy::{AmbiguousWdl, SyzygyError, Tablebase};

/// As far as a story reads a line.
const PLIES: usize = 20;

/// Why the tablebases could not answer a question.
#[derive(Debug, thiserror::Error)]
pub enum TablesError {
    /// A table that the position needs is missing or cannot be read, or no table can hold it.
    #[error(
        "the tablebases cannot answer {fen}: {cause}; check that --syzygy names a folder with the run's tables"
    )]
    Probe {
        /// The FEN of the question.
        fen: String,
        /// The error from reading the tables.
        cause: SyzygyError,
    },
    /// The thread that read the tables panicked.
    #[error("the look at the tablebases crashed")]
    Crashed,
}

/// The Syzygy tablebases of a folder. Without a folder it has none, and refuses every question.
#[derive(Default)]
pub struct Tables(Tablebase<Chess>);

impl Tables {
    /// Finds the tables in a folder, which must have at least all the three-man endings.
    pub fn open(folder: Option<&Path>) -> Result<Tables, ConfigError> {
        let mut tables = Tablebase::new();
        if let Some(folder) = folder {
            table_men_in(folder)?;
            tables
                .add_directory(folder)
                .map_err(|cause| ConfigError::Syzygy { folder: folder.into(), cause })?;
        }
        Ok(Tables(tables))
    }

    /// Answers with one line: best play for both sides, with the result as its score.
    pub fn answer(&self, question: &Question) -> Result<Answer, TablesError> {
        let best = self.best_line(question.searched().clone());
        let best =
            best.map_err(|cause| TablesError::Probe { fen: question.fen().to_owned(), cause })?;
        Ok(Answer { variations: vec![best], ..Answer::default() })
    }

    fn best_line(&self, mut chess: Chess) -> Result<Variation, SyzygyError> {
        // A win that the fifty-move rule may overtake is not claimed.
        let score = match self.0.probe_wdl(&chess)? {
            AmbiguousWdl::Win => Score::TABLE_WIN,
            AmbiguousWdl::Loss => -Score::TABLE_WIN,
            _ => Score::DRAW,
        };
        let mut moves = Vec::new();
        while moves.len() < PLIES
            && let Some((best, _)) = self.0.best_move(&chess)?
        {
            moves.push(UciMove::from_chess960(best));
            chess.play_unchecked(best);
        }
        Ok(Variation { score, moves })
    }
}
