//! Games as people and electronic boards write them.

use crate::{items, read};

fn game_and_note(text: &str) -> (String, String) {
    let (notes, games): (Vec<String>, Vec<String>) =
        read(text).into_iter().partition(|line| line.starts_with("note"));
    (games.join(" | "), notes.join(" | "))
}

#[test]
fn a_result_can_have_spaces() {
    for (written, result) in
        [("1 - 0", "1-0"), ("0 -1", "0-1"), ("½ – ½", "1/2-1/2"), ("1/2 - 1/2", "1/2-1/2")]
    {
        for tag in [format!("[Result \"{written}\"]\n"), String::new()] {
            let [item] = &items(format!("{tag}1. e4 e5 {written}\n"))[..] else {
                panic!("{written}")
            };
            assert_eq!(item.game.as_ref().unwrap().tags["Result"], result);
        }
    }
}

#[test]
fn a_boards_last_king_move_is_dropped_and_no_other() {
    let start = "1. e4 e5 2. Ke2 Ke7 3. Ke3 Ke6";
    for end in ["4. Kd4", "4. Kd4 Kd5", "4. Ke4 Ke5"] {
        let (game, note) = game_and_note(&format!("{start} {end} 1/2-1/2"));
        assert_eq!(game, "e4 e5 Ke2 Ke7 Ke3 Ke6");
        assert!(note.contains("an electronic board"), "{note}");
    }
    for end in ["4. Kd4 a6", "4. Kb5"] {
        assert!(read(format!("{start} {end} *"))[0].contains("is illegal"), "{end}");
    }
}

#[test]
fn piece_letters_can_be_in_another_language_or_in_lower_case() {
    let english = "e4 d5 exd5 c6 dxc6 Nf6 cxb7 Bg4 bxa8=Q Qc7 Nf3 Rg8 Ke2";
    for (letters, said) in [
        (["K", "D", "T", "L", "S"], "German"),
        (["R", "D", "T", "F", "C"], "French"),
        (["R", "D", "T", "A", "C"], "Spanish or Italian"),
        (["K", "D", "T", "L", "P"], "Dutch"),
        (["K", "H", "W", "G", "S"], "Polish"),
        (["Кр", "Ф", "Л", "С", "К"], "Russian"),
        (["k", "q", "r", "b", "n"], "English, in lower case"),
        (["k", "d", "t", "l", "s"], "German, in lower case"),
    ] {
        let written =
            |c: char| "KQRBN".find(c).map_or(c.to_string(), |index| letters[index].to_owned());
        let text: String = english.chars().map(written).collect();
        let note = format!("note: the piece letters were read as {said}");
        assert_eq!(game_and_note(&format!("1. {text} *")), (english.to_owned(), note));
    }
    assert_eq!(game_and_note("1. Sf3 Sf6 *").0, "Nf3 Nf6");
}

#[test]
fn letters_that_give_no_game_or_two_are_named_as_the_cause() {
    // Both the bishop and the pawn can take on c3.
    let two = "1. d4 nf6 2. nc3 nd5 3. bd2 nxc3 4. bxc3 *";
    assert!(read(two)[0].ends_with("can be read as more than one game"), "{:?}", read(two));
    assert!(
        read("1. e4 e5 2. Sf3 Cc6 3. Lb5 Cc3 *")[0]
            .contains("no one alphabet makes every move legal")
    );
}
