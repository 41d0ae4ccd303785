//! The letters for the pieces in other languages, and in lower case.

use plytale_chess::spelled;

const ENGLISH: [&str; 5] = ["K", "Q", "R", "B", "N"];

/// King, queen, rook, bishop and knight. Several languages share each of the first few.
const LANGUAGES: [(&str, [&str; 5]); 14] = [
    ("English", ENGLISH),
    ("German", ["K", "D", "T", "L", "S"]),
    ("Spanish or Italian", ["R", "D", "T", "A", "C"]),
    ("Czech", ["K", "D", "V", "S", "J"]),
    ("French", ["R", "D", "T", "F", "C"]),
    ("Portuguese", ["R", "D", "T", "B", "C"]),
    ("Dutch", ["K", "D", "T", "L", "P"]),
    ("Polish", ["K", "H", "W", "G", "S"]),
    ("Hungarian", ["K", "V", "B", "F", "H"]),
    ("Romanian", ["R", "D", "T", "N", "C"]),
    ("Finnish", ["K", "D", "T", "L", "R"]),
    ("Turkish", ["Ş", "V", "K", "F", "A"]),
    ("Russian", ["Кр", "Ф", "Л", "С", "К"]),
    ("Ukrainian", ["Кр", "Ф", "Т", "С", "К"]),
];

#[derive(Clone, Copy)]
pub struct Alphabet {
    pub language: &'static str,
    letters: [&'static str; 5],
    pub is_lower_case: bool,
}

impl Alphabet {
    pub fn all() -> impl Iterator<Item = Alphabet> {
        [false, true].into_iter().flat_map(|is_lower_case| {
            LANGUAGES.map(|(language, letters)| Alphabet { language, letters, is_lower_case })
        })
    }

    /// What a move's name may mean, with English letters. In lower case "bxc3" has two meanings.
    pub fn meanings(self, name: &str) -> Vec<String> {
        let name = name.trim_end_matches(['+', '#', '!', '?']);
        let promoted = self.pairs().find_map(|(own, english)| {
            let pawn = name.strip_suffix(&own)?.trim_end_matches('=');
            pawn.ends_with(['1', '8']).then(|| format!("{pawn}={english}"))
        });
        let is_a_pawn = name.starts_with(|c| matches!(c, 'a'..='h'));
        let needs_no_letter = is_a_pawn || name.starts_with(['O', 'o', '0']);
        let as_it_is = needs_no_letter.then(|| promoted.unwrap_or_else(|| name.to_owned()));
        let piece = self
            .pairs()
            .find_map(|(own, english)| Some(format!("{english}{}", name.strip_prefix(&own)?)));
        as_it_is.into_iter().chain(piece).filter(|name| spelled(name).is_some()).collect()
    }

    fn pairs(self) -> impl Iterator<Item = (String, &'static str)> {
        let written = move |letter: &str| {
            if self.is_lower_case { letter.to_lowercase() } else { letter.to_owned() }
        };
        self.letters.into_iter().map(written).zip(ENGLISH)
    }
}

/// Whether a word is a move in some alphabet.
pub fn is_a_move(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit())
        && Alphabet::all().any(|alphabet| !alphabet.meanings(word).is_empty())
}
