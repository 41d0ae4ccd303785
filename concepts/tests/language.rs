//! Expressions: reading them, their words, their truth and their squares. And libraries of them.

use plytale_concepts::{
    Expression, Game, Library, Sides,
    games::{Chess, Go, Shogi},
};
use proptest::prelude::*;
use serde_json::json;

fn parse(text: &str) -> Result<Expression, String> {
    Expression::parse(text, &Chess::vocabulary()).map_err(|error| error.to_string())
}

#[test]
fn the_words_follow_from_the_expression() {
    let cases = [
        ("lead(material) > 0", "White has more material than Black."),
        ("lead(material) >= 0", "White has at least as much material as Black."),
        ("lead(material) >= -1", "White trails Black by no more than 1 point of material."),
        ("lead(rooks) <= 2", "White has at most 2 more rooks than Black."),
        ("lead(pawns) < -1", "White has at least 2 fewer pawns than Black."),
        ("lead(pawns) == 2", "White has exactly 2 more pawns than Black."),
        ("their(isolated_pawns) >= 1", "Black has an isolated pawn."),
        ("their(bishop_pair) == 0", "Black has no bishop pair."),
        ("own(minor_pieces & !home) <= 2", "White has at most 2 minor pieces off its back rank."),
        (
            "lead(material + 0.2 * control - knights & !central + 1.5 * bishop_pair) >= 1",
            "White leads by at least 1 when each side counts its material, plus 0.2 for each controlled square, \
             minus 1 for each knight outside the centre, plus 1.5 for a bishop pair.",
        ),
        (
            "lead(pawns+2*rooks)>=0",
            "White is level or ahead when each side counts its pawns, plus 2 for each rook.",
        ),
        (
            "lead(pawns - 10 * rooks) >= -2",
            "White trails by no more than 2 when each side counts its pawns, minus 10 for each rook.",
        ),
        (
            "own(knights & advanced & hole) >= 1",
            "White has a knight that is both in the enemy half and out of reach of enemy pawns.",
        ),
        (
            "own(queens) >= 1 or (own(rooks) >= 2 and their(pawns) == 0)",
            "White has a queen, or has at least 2 rooks and Black has no pawns.",
        ),
        (
            "own(queens) >= 1 and (own(rooks) >= 1 or own(pawns) >= 1)",
            "White has a queen, and either has a rook or has a pawn.",
        ),
        (
            "own(queens) >= 1 and (their(rooks) >= 1 or own(pawns) >= 1) and own(bishops) >= 1",
            "White has a queen, and either Black has a rook or White has a pawn, and White has a bishop.",
        ),
    ];
    for (text, words) in cases {
        let expression = parse(text).unwrap();
        assert_eq!(expression.description(Sides { own: "White", their: "Black" }), words);
        assert_eq!(parse(&expression.to_string()), Ok(expression));
    }
}

#[test]
fn a_faulty_expression_is_refused_with_its_place() {
    let test = "own(pawns) >= 1";
    let cases = [
        ("", "character 1: expected `own`"),
        ("own(prawns) >= 1", "character 5: there is no thing \"prawns\". Choose from material,"),
        ("own(control & attacked) >= 1", "character 15: `control` cannot take `attacked`"),
        ("own(pawns & deep & !deep) >= 1", "cannot take `deep`"),
        ("own(pawns & deep & edge & hole) >= 1", "at most 2 qualities"),
        ("lead(bishop_pair) >= 1", "takes no `lead`"),
        ("own(pawns) >= -1", "character 15: expected a whole number from 0 to 999"),
        ("lead(pawns) >= 99999999999", "from -999 to 999"),
        ("lead(pawns + rooks) >= 1.5", "character 24: expected a whole number"),
        ("lead(pawns + rooks) <= 1", "character 21: expected `>=`"),
        ("lead(pawns + 0.25 * rooks) >= 1", "character 14: expected a weight from 0.1 to 99.9"),
        ("lead(pawns + 0 * rooks) >= 1", "expected a weight"),
        ("lead(pawns + 2 rooks) >= 1", "character 16: expected `*`"),
        ("lead(pawns + rooks + queens + knights + bishops) >= 1", "at most 4 counts"),
        ("own(pawns + rooks) >= 1", "character 11: a sum stands alone"),
        (&format!("lead(pawns + rooks) >= 1 or {test}"), "character 26: a sum stands alone"),
        ("own(pawns) >= 1; drop", "character 16: expected `and`, `or` or the end"),
        (&format!("{test} and {test} or {test}"), "needs brackets"),
        (&format!("(({test}))"), "character 2: brackets cannot be nested"),
        (&[test; 7].join(" or "), "at most 6 comparisons"),
        (&"(".repeat(100_000), "at most 600 characters"),
    ];
    for (text, cause) in cases {
        let error = parse(text).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_marks_are_the_squares_of_the_part_that_is_true() {
    // White has a knight for a pawn, and Black is to move.
    let position = Chess::read_position("r3k3/pp6/8/8/8/8/P7/R3K1N1 b - - 0 1").unwrap();
    let marks = |text| {
        let marks = parse(text).unwrap().marks(&Chess::view(&position))?;
        Some([marks.own, marks.their].map(|squares| Vec::from_iter(squares.iter())))
    };
    let [a7, b7, a2, g1] = [8, 9, 48, 62];
    assert_eq!(marks("lead(material) == -2"), Some([vec![a7, b7], vec![a2, g1]]));
    assert_eq!(marks("own(knights) >= 1 or their(knights) >= 1"), Some([vec![], vec![g1]]));
    assert_eq!(marks("own(pawns) >= 1 and own(passed_pawns) >= 1"), None);
}

#[test]
fn a_sum_is_exact_at_its_bar() {
    // White has three pawns more, and a knight less.
    let position = Chess::read_position("4k1n1/8/8/8/8/8/PPP5/4K3 w - - 0 1").unwrap();
    let holds = |text| parse(text).unwrap().holds(&Chess::view(&position));
    assert!(holds("lead(knights + 0.4 * pawns + 0.2 * minor_pieces) >= 0"));
    assert!(
        !holds("lead(knights + 0.3 * pawns) >= 0") && holds("lead(knights + 0.3 * pawns) >= -1")
    );
    assert!(holds("lead(pawns - knights) >= 4") && !holds("lead(pawns - knights) >= 5"));
}

#[test]
fn a_library_is_read_back_and_a_faulty_one_is_refused() {
    let file = |concept| {
        let good = json!({"name": "Pawns", "expression": "lead(pawns) > 0", "delta": 0.2, "description": "A lie."});
        json!({"format": "plytale-concept-library", "version": 1, "game": "chess", "concepts": [good, concept]})
            .to_string()
    };
    let whole = file(json!({"name": "Rooks", "expression": "own(rooks) >= 1", "delta": 0.3}));
    let library = Library::read::<Chess>(&whole).unwrap();
    let written = library.write::<Chess>().unwrap();
    assert!(written.contains("has more pawns than the opponent.") && !written.contains("A lie."));
    assert_eq!(Library::read::<Chess>(&written).unwrap(), library);
    assert_eq!(library.concepts[0].name, "Rooks");

    let cases = [
        (
            whole.replace("own(rooks)", "own(stones)"),
            "concept 2: in its expression: at character 5",
        ),
        (whole.replace("0.3", "-1"), "concept 2: its delta"),
        (whole.replace("\"chess\"", "\"go\""), "for the game \"go\""),
        (whole.replace("\"version\":1", "\"version\":2"), "`version` is 2"),
        (file(json!({"name": "Half"})), "missing field `expression` at line 1"),
        (whole[..40].to_owned(), "line 1 column 40"),
        ("{}".to_owned(), "its `format` is not"),
    ];
    for (text, cause) in cases {
        let error = format!("{:#}", Library::read::<Chess>(&text).unwrap_err());
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn each_built_in_library_has_concepts_and_is_as_plytale_would_write_it() {
    fn check<G: Game>() {
        let library = Library::read::<G>(G::LIBRARY).unwrap();
        assert!(library.concepts.len() >= 10 && !library.labelled_by.is_empty(), "{}", G::NAME);
        assert!(library.write::<G>().unwrap() == G::LIBRARY, "{}", G::NAME);
    }
    check::<Chess>();
    check::<Go>();
    check::<Shogi>();
}

proptest! {
    #[test]
    fn any_text_is_refused_or_read_back_alike(
        text in r"((own|lead|their)\((pawns|control|é)( & !?(deep|attacked)){0,2}( [+-] [0-9.]{1,4} \* rooks)?\) (>=|<|==) -?[0-9]{1,3}| and | or |\(|\)){0,7}",
    ) {
        if let Ok(expression) = parse(&text) {
            prop_assert_eq!(parse(&expression.to_string()), Ok(expression));
        }
    }
}
