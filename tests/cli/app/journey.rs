//! From a name or some PGN to a review, a retry, a question and a diagnosis.

use serde_json::{Value, json};

use super::{App, lichess};
use crate::{
    browser::Browser,
    desk::{Desk, GAMES, wait_until},
    report::{ODD_NAME, as_tag},
};

const FOCUS: &str = "document.activeElement.tagName";

#[test]
fn on_a_wide_screen() {
    from_a_name_to_another_device(false);
}

#[test]
fn on_a_phone() {
    from_a_name_to_another_device(true);
}

fn from_a_name_to_another_device(is_phone: bool) {
    let mut desk = Desk::new();
    let (_site, app) = (lichess(&mut desk), App::open(&desk, ""));
    let start = || {
        let browser = Browser::start(&desk);
        if is_phone {
            browser.become_a_phone();
        }
        browser.visit(&app.url);
        browser.wait_for("h1", "See why");
        browser
    };
    let (browser, pointer) = (start(), if is_phone { "touch" } else { "mouse" });
    browser.is_sound();
    browser.type_into("[name=name]", "Reader");
    browser.click(".fetch");
    browser.wait_for(".errors", "Reader (you)");
    assert!(browser.text(".sentence").contains("The turning point was 3.Nc3."));
    assert_eq!(browser.text(".worst"), "The board shows your costliest move: 3. Nc3??");
    browser.is_sound();

    browser.click(".next");
    assert_eq!(browser.text(".sentence"), "You played 3. Nc3?? here. Find a better move.");
    browser.click(".hint");
    assert_eq!((browser.count(".ring"), browser.eval(FOCUS) == "BODY"), (1, false));
    browser.drag(pointer, "h5e5");
    browser.wait_for(".verdict.right", "");
    assert_eq!(browser.piece_on("e5"), "Q");
    browser.shows_board_and_sentence();
    browser.wait_for(".chip .solved", "");
    browser.play("f8e7");
    assert_eq!(browser.text(".next"), "Finish", "the moment that was solved is behind the reader");
    browser.go_back();
    browser.wait_for(".verdict.right", "");

    browser.go_back();
    browser.wait_for(".panel h2", "Your turn");
    browser.play("a2a3");
    browser.wait_for(".verdict.wrong", "");
    let refuted = browser.text(".panel");
    assert!(refuted.contains("a3 was a blunder") && !refuted.contains("Qxe5"), "{refuted}");
    browser.click(".show-line");
    assert_eq!(browser.piece_on("h5"), "n");
    assert!(browser.text(".announcer").contains(&browser.text(".sentence")));
    browser.is_sound();
    browser.click(".show-me");
    assert!(browser.text(".sentence").contains("(Qxe5+)") && browser.piece_on("e5") == "Q");
    let reason = browser.text(".reason");
    browser.click(".next");
    assert!(browser.text(".sentence").ends_with("at the first try: 0 of 1."));
    browser.go_back();
    browser.wait_for(".game-move", "");
    browser.click(".game-move");
    assert!(browser.text(".sentence") == reason && reason.contains("Better was Qxe5+"));
    assert_eq!(browser.count("details[open]"), 0);
    browser.shows_board_and_sentence();

    // A move of the reader's own, for the other side, and the line played on.
    browser.drag(pointer, "d7d6");
    browser.wait_for(".sentence", "d6 is a blunder");
    browser.play("h5f7");
    let answer = browser.wait_for(".sentence", "Qxf7+ is a blunder");
    browser.reload();
    browser.wait_for(".sentence", &answer);
    assert_eq!((browser.piece_on("f7"), browser.piece_on("d6")), ("Q".into(), "p".into()));
    browser.is_sound();
    browser.click("nav option[value=de]");
    browser.wait_for(".panel h2", "4. Dxf7+??Grober Fehler");
    browser.click("nav option[value=en]");
    browser.wait_for(".sentence", &answer);

    browser.click("nav a.brand");
    assert_eq!(browser.wait_for("a.game .about strong", "Rival4").lines().count(), 4);
    browser.click(".diagnose");
    browser.wait_for("header", "4 rated games");
    browser.click(".weakness[data-key=hangingPiece]");
    browser.click(".causes .tab");
    assert!(browser.text(".advice").starts_with("Before each move, see which pieces"));
    assert_eq!(browser.text(".trend td").lines().take(2).collect::<Vec<_>>(), ["2", "2"]);
    browser.is_sound();
    browser.click(".practise");
    browser.wait_for(".due", "4 of 4");
    // With the page at its top, the move scrolls a button under the finger.
    browser.eval("scrollTo(0, 0)");
    browser.point(pointer, &[["[data-square=a7]"; 2], ["[data-square=a6]"; 2]]);
    browser.wait_for(".sentence", "a6 was a blunder");
    browser.wait_for(".due", "3 of 4");
    browser.shows_board_and_sentence();
    browser.is_sound();
    for (tab, text) in [(3, "Left something hanging44"), (3, "Under a fifth8"), (4, "in 4 games")] {
        browser.click(&format!(".sections .tab:nth-child({tab})"));
        assert!(browser.text("tbody").contains(text), "{}", browser.text("tbody"));
    }
    browser.is_sound();

    let other = start();
    other.click(".players a");
    other.wait_for(".weakness[aria-pressed=true]", "Hanging pieces");
    other.wait_for(".tried", "2 positions");
    other.click(".practise");
    other.wait_for(".due", "3 of 4");
}

#[test]
fn pasted_and_dropped_games_are_listed_and_bad_input_is_named() {
    let mut desk = Desk::new();
    let (_site, app) = (lichess(&mut desk), App::open(&desk, ""));
    let browser = Browser::start(&desk);
    browser.visit(&app.url);
    browser.wait_for("h1", "");
    browser.type_into("[name=name]", "Nobody");
    browser.click(".fetch");
    browser.wait_for(".by-name .problem", "Lichess has no player called “Nobody”");
    browser.type_into("textarea", "1. e4 e4");
    browser.click(".paste");
    browser.wait_for(".by-pgn .status", "line 1");

    let drop = r#"(text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "games.pgn"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"#;
    let games = GAMES.replace("\"Three\"", &as_tag(ODD_NAME)) + "\n[White \"Two\"]\n\n1. e5 *";
    browser.call(drop, games.into());
    browser.wait_for(".player", "Two");
    browser.click(".player");
    browser.wait_for(".by-pgn .status", "Added 3 games");
    assert!(browser.text(".by-pgn .problem").contains("left out"));
    browser.wait_for("a.game", ODD_NAME);
    assert_eq!(browser.eval("document.images.length"), 0);

    browser.eval("document.querySelector('textarea').value = '1. f3 e5 2. g4 Qh4# 0-1'");
    browser.click(".paste");
    browser.wait_for(".player", "Black");
    browser.click(".player");
    browser.wait_for(".errors", "White (you)");
    browser.click(".moves li:last-child .move:last-child");
    assert_eq!(browser.text(".score"), "0–1");
    browser.visit(&format!("{}#game=none", app.url));
    browser.wait_for(".problem", "This game is not here");
}

#[test]
fn the_worst_moment_is_read_while_the_rest_is_searched() {
    let mut desk = Desk::new();
    // The story's own searches are deeper than a first look's, and wait here for a file.
    desk.script(
        r#"while IFS= read -r line; do
          if [[ $line == "go depth 8"* ]]; then until [ -e go-on ]; do sleep 0.05; done; fi
          echo "$line"
        done | "$stockfish""#,
    );
    desk.set("profiles.deeper = { scan_depth = 5, confirm_depth = 8, lines_depth = 8, branch_depth = 6, hash_mb = 1 }");
    desk.export("PLYTALE_ENGINE", "./engine");
    let app = App::open(&desk, "games.pgn --player Three --profile deeper");
    let browser = Browser::start(&desk);
    browser.visit(&app.url);
    browser.wait_for(".worst", "2... e6??");
    browser.click(".worst");
    browser.click(".forward");
    assert!(browser.text(".sentence").starts_with("e6 exposes the queen"));
    browser.wait_for(".working", "Searching the rest");
    assert!(browser.text(".panel").contains("a quick first look"));

    desk.write("go-on", "");
    wait_until("the story is told", || browser.count(".working") == 0);
    assert!(!browser.text(".panel").contains("first look"));
    assert_eq!((browser.piece_on("e6"), browser.piece_on("e7")), (json!("p"), Value::Null));
    browser.is_sound();
}
