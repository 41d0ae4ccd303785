//! A second reading of a game in which a move was refused.

use plytale_chess::spelled;
use shakmaty::{Bitboard, Role, san::San};

use super::letters::{self, Alphabet};
use crate::game::Moves;

/// How many ways to read a game's start are followed at once.
const MOST_READINGS: usize = 16;

pub enum Mended {
    /// With a note on what was done.
    Read(Box<Moves>, String),
    /// Why the piece letters are to blame.
    Letters(&'static str),
    No,
}

/// `legal` has the moves before the refused one, and `words` all that were written.
pub fn moves(legal: Moves, words: &[&str]) -> Mended {
    let rest = words.get(legal.played().len()..).unwrap_or_default();
    if is_a_boards_signal(rest) {
        let note = format!(
            "the illegal {} at the end was dropped: an electronic board signals the result with the kings in the centre",
            rest.join(" ")
        );
        return Mended::Read(legal.into(), note);
    }
    let start = legal.restarted();
    let of_alphabet =
        |alphabet| readings(&start, words, alphabet).into_iter().map(move |game| (alphabet, game));
    // An English game with one wrong letter may be legal in another language by chance.
    let is_foreign = words.iter().any(|word| spelled(word).is_none() && letters::is_a_move(word));
    let mut games = Alphabet::all()
        .filter(|alphabet| is_foreign || alphabet.is_lower_case)
        .flat_map(of_alphabet);
    match games.next() {
        Some((_, first)) if games.any(|(_, other)| other.played() != first.played()) => {
            Mended::Letters(
                "the piece letters are not the English capitals, and can be read as more than one game",
            )
        }
        Some((Alphabet { language, is_lower_case, .. }, game)) => {
            let case = if is_lower_case { ", in lower case" } else { "" };
            Mended::Read(game.into(), format!("the piece letters were read as {language}{case}"))
        }
        None if is_foreign => Mended::Letters(
            "the piece letters are not the English capitals, and no one alphabet makes every move legal",
        ),
        None => Mended::No,
    }
}

fn is_a_boards_signal(last_words: &[&str]) -> bool {
    let is_king_to_centre = |word: &&str| matches!(spelled(word), Some(San::Normal { role: Role::King, to, .. }) if Bitboard::CENTER.contains(to));
    (1..=2).contains(&last_words.len()) && last_words.iter().all(is_king_to_centre)
}

/// The legal games that the words can stand for.
fn readings(start: &Moves, words: &[&str], alphabet: Alphabet) -> Vec<Moves> {
    let mut games = vec![start.clone()];
    for word in words {
        let meanings = alphabet.meanings(word);
        let onward = |game: &Moves| {
            let played = meanings.iter().map(|name| game.clone().play_all([name.as_str()]));
            played.flatten().collect::<Vec<_>>()
        };
        games = games.iter().flat_map(onward).collect();
        if games.is_empty() || games.len() > MOST_READINGS {
            return Vec::new();
        }
    }
    games
}
