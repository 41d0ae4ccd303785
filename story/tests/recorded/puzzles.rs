//! Which solutions are unique, and how they are told.

use plytale_chess::{Network, Score, Weights, motifs::Theme};
use plytale_story::{
    Work,
    puzzle::{Flaw, Goal, Puzzle, distinct, ranked},
};

use crate::tape::{Tape, game};

const FORK: &str = "2r3k1/pp3ppp/4n3/3N4/8/8/PP3PPP/3R2K1 w - - 0 1";

const DESPERADO: &str = "7k/8/8/8/8/1q6/R7/K7 w - - 0 1";

fn tape(name: &str) -> Tape {
    let mut tape = Tape::quick(name);
    tape.settings.rules.work = Work::Puzzles;
    tape.settings.profile.lines = 2.try_into().expect("not zero");
    tape
}

fn solve(tape: &mut Tape, fen: &str, moves: &str) -> Puzzle {
    *tape.tell(&game(Some(fen), moves)).puzzle.expect("a puzzle")
}

fn told(puzzle: &Puzzle) -> String {
    let story = puzzle.story.as_ref().expect("a story");
    let steps = story.steps.iter().map(|step| &step.text);
    let lines = [&puzzle.task, &story.headline].into_iter().chain(steps).chain(&story.closing);
    lines.cloned().collect::<Vec<_>>().join("\n")
}

#[test]
fn a_mate_a_gain_and_a_draw_are_solved_and_told() {
    let mut tape = tape("puzzles");
    let mate = solve(&mut tape, "r6k/5Qpp/8/8/8/8/rq4PP/5RK1 w - - 0 1", "");
    assert_eq!((mate.goal, &*mate.solution.join(" ")), (Goal::Mate(2), "Qf8+ Rxf8 Rxf8#"));
    assert!(mate.unique && mate.surprise.given == 4 && mate.themes.contains(&Theme::BackRankMate));
    let [fork, draw] = [FORK, DESPERADO].map(|fen| solve(&mut tape, fen, ""));
    assert_eq!((draw.goal, draw.unique), (Goal::Hold, true));
    assert!(draw.themes.contains(&Theme::SacrificeToStalemate));
    assert!(mate.score > fork.score);
    insta::assert_snapshot!([&mate, &fork, &draw].map(told).join("\n\n"));
}

#[test]
fn each_flaw_is_named() {
    let mut tape = tape("flaws");
    let mut flaw = |fen| {
        let puzzle = solve(&mut tape, fen, "");
        assert!(!puzzle.unique && puzzle.story.is_none() && !puzzle.solution.is_empty());
        puzzle.flaw.expect("a flaw")
    };
    assert_eq!(flaw("7k/8/8/8/8/8/1q6/K7 w - - 0 1"), Flaw::OnlyLegalMove);
    assert_eq!(flaw("6k1/8/8/8/8/3qr3/8/K7 w - - 0 1"), Flaw::Lost);
    let two_good_moves = [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        "6k1/5ppp/8/8/8/8/8/RR4K1 w - - 0 1",
        // A mate, and a second move that wins as surely.
        "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1",
    ];
    for fen in two_good_moves {
        assert!(matches!(flaw(fen), Flaw::Second { at: 1, .. }), "{fen}");
    }
}

#[test]
fn a_later_search_can_spoil_a_solution() {
    let mut tape = tape("spoiled");
    let mut with_later = |fen: &str, best: Option<Score>, second: Option<Score>| {
        let story = tape.tell_altered(&game(Some(fen), ""), |question, answer| {
            if !fen.starts_with(&question.fen()[..question.fen().len() - 4])
                && let [one, other] = &mut answer.variations[..]
            {
                (one.score, other.score) =
                    (best.unwrap_or(one.score), second.unwrap_or(other.score));
            }
        });
        story.puzzle.expect("a puzzle")
    };
    let mate_in_three = "1r5k/6pp/8/8/8/B7/4R1PP/7K b - - 0 1";
    assert!(with_later(mate_in_three, None, None).unique);
    let dual = with_later(mate_in_three, None, Some(Score::Mates(4))).flaw;
    assert!(matches!(dual, Some(Flaw::Second { at: 2, .. })), "{dual:?}");
    let level = Some(Score::Cp(-600));
    assert_eq!(with_later(FORK, level, level).flaw, Some(Flaw::Refuted { at: 2 }));
}

#[test]
fn a_key_that_few_people_play_scores_higher() {
    let mut tape = tape("puzzle-people");
    tape.settings.maia = vec![Network { rating: 1500, weights: Weights::of(b"") }];
    let [common, rare] = ["Ne7+", "a3"].map(|likely| {
        tape.likely = likely;
        solve(&mut tape, FORK, "")
    });
    assert_eq!((common.surprise.people, rare.surprise.people), (Some(50), Some(0)));
    assert!(rare.score > common.score);
}

#[test]
fn the_best_of_each_theme_comes_first_and_none_comes_twice() {
    let fork = solve(&mut tape("ranking"), FORK, "");
    let with = |id: &str, score, themes: &[Theme]| Puzzle {
        id: id.into(),
        score,
        themes: themes.into(),
        ..fork.clone()
    };
    let puzzles = [
        with("pin", 0.1, &[Theme::Pin]),
        with("second fork", 0.5, &[Theme::Fork]),
        Puzzle { unique: false, ..with("flawed", 1.0, &[Theme::Mate]) },
        with("fork", 0.9, &[Theme::Fork]),
    ];
    let order: Vec<&str> = ranked(&puzzles).iter().map(|own| &*own.puzzle.id).collect();
    assert_eq!(order, ["fork", "pin", "second fork"]);

    let line = fork.line().expect("a solution");
    let sequel = Puzzle {
        fen: line.position(2).fen(),
        solution: line.suffix(2).sans(),
        ..with("sequel", 0.2, &[])
    };
    let again = Puzzle { fen: FORK.replace("PP3PPP", "PP3PP1"), ..with("missed again", 0.3, &[]) };
    let other =
        Puzzle { fen: DESPERADO.into(), solution: vec!["Rh2+".into()], ..with("other", 0.1, &[]) };
    let kept = distinct(vec![sequel, again, other, with("same", 0.4, &[]), with("fork", 0.9, &[])]);
    assert_eq!(kept.iter().map(|own| &*own.id).collect::<Vec<_>>(), ["fork", "other"]);
}
