//! Ways in which a simpler reading of the engine's lines tells a false or pointless story.

use plytale_chess::{Piece, Score};
use plytale_story::{
    Profile,
    claim::{Claim, Closing, Purpose},
    format::{Category, Kind, RoadOutcome, Rung, Scene},
};

use crate::tape::{NEW, OLD, Tape, game, reached, sans};

const KXH4: &str = "r2r2k1/p4p2/1q3n1p/8/1b2P2p/3B1PKP/1R3P2/3Q3R w - - 0 30";

fn claims(scene: &Scene, ply: usize, wanted: impl Fn(&Purpose) -> bool) -> bool {
    scene.claims.iter().any(
        |claim| matches!(claim, Claim::Step { ply: at, purpose } if *at == ply && wanted(purpose)),
    )
}

fn is_final(scene: &Scene) -> bool {
    scene.closing.as_deref().is_some_and(|closing| closing.contains("can't get it back"))
}

#[test]
fn a_sacrifice_is_told_to_the_rook_and_not_to_the_first_pawn() {
    for name in ["sacrifice-new", "sacrifice-old", "shortlist-new", "shortlist-old"] {
        let mut tape =
            Tape::new(name, if name.ends_with("new") { &NEW } else { &OLD }, Profile::STANDARD);
        tape.settings.rules.shortlist = name.starts_with("shortlist");
        let moment = tape.played(KXH4, "Kxh4");
        let scene = &moment.consequence;
        assert_eq!((moment.ply, moment.kind), (59, Kind::Mistake));
        assert_eq!(
            scene.headline,
            "Kxh4 was a mistake. It walks the king out into the open. It costs you the exchange and \
             a pawn: net +3 for them. Counting the pawn that Kxh4 took, +2. Let's see how."
        );
        assert!(
            matches!(sans(scene)[..], ["Nxe4", "fxe4", "Be7+" | "Qf6+", "Kg3", "Qxb2"]),
            "{name}"
        );
        assert_eq!(scene.steps.iter().map(|step| step.net).collect::<Vec<_>>(), [1, -2, -2, -2, 3]);
        assert!(scene.steps[0].text.contains("It is a sacrifice"));
        assert_eq!(scene.closing.as_deref(), Some("You can't get it back."));

        let at_ply_2: Vec<&str> =
            scene.roads.iter().filter(|road| road.ply == 2).map(|road| &*road.san).collect();
        assert!(
            ["fxe4", "Bxe4", "Rg1+"].iter().all(|road| at_ply_2.contains(road)),
            "{at_ply_2:?}"
        );
        assert!(!claims(scene, 2, |purpose| *purpose == Purpose::Forced));
        assert!(
            scene
                .roads
                .iter()
                .all(|road| road.outcome == RoadOutcome::Loses && road.net == Some(3))
        );
    }
}

#[test]
fn a_sum_is_read_at_rest_and_not_where_a_window_ends() {
    let fen = "1k3r2/1b4Q1/2p2rBp/p1Pp4/5P2/P6q/7R/3R3K b - - 3 39";
    let scene = Tape::standard("at-rest").reached(fen, "Rh2", None).consequence;
    assert_eq!((scene.category, scene.net, scene.steps.len()), (Category::MaterialShort, 5, 3));
}

#[test]
fn later_captures_do_not_postpone_the_payoff() {
    let mut tape = Tape::standard("payoff");
    let queen = tape
        .reached("1r5k/2q3pp/3b2b1/4n3/p2N2Q1/p3B3/B1PR2PP/2K5 b - - 5 32", "Qg4", None)
        .consequence;
    assert_eq!(queen.category, Category::MaterialShort);
    assert_eq!(sans(&queen).last(), Some(&"Nxg4"));

    let rook = tape
        .reached("6k1/1r4R1/4pq2/p2b4/2pPp3/2P1Q3/Pr1B2RP/4N1K1 b - - 0 39", "Rxg7+", None)
        .consequence;
    assert_eq!((rook.steps.len(), rook.net), (3, 5), "it ends with the captures on that square");
}

#[test]
fn a_trade_is_not_a_loss() {
    let (mut tape, fen) =
        (Tape::quick("trade"), "5rk1/5p1p/4p1p1/8/2P5/1P6/3Q2PP/3qR2K b - - 0 40");
    let queen_for_queen = tape.reached(fen, "Qxd2", Some(Piece::Queen)).consequence;
    assert_ne!(queen_for_queen.rung, Rung::Material);

    let queen_for_rook = tape.reached(fen, "Qxd2", Some(Piece::Rook)).consequence;
    assert!(
        queen_for_rook.headline.ends_with("net +9 for them. Counting the rook that Qxd2 took, +4.")
    );

    let unknown = tape.reached(fen, "Qxd2", None).consequence;
    assert!(unknown.headline.ends_with("That leaves out what Qxd2 took."));
    assert!(unknown.proved && unknown.score > Score::Cp(300) && !is_final(&unknown));
}

#[test]
fn a_plain_recapture_wins_nothing() {
    let story = Tape::quick("recapture").tell(&game(None, "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 h6"));
    let moment = story.moments.last().unwrap();
    let correct = moment.correct.as_ref().unwrap();
    assert!(sans(correct)[0].ends_with("xc6"));
    assert_ne!(correct.rung, Rung::Material, "{}", correct.headline);
}

#[test]
fn the_closing_follows_the_score() {
    let mut tape = Tape::quick("closing");
    let mut closing = |fen, name, captured| {
        let scene = tape.reached(fen, name, captured).consequence;
        assert!(scene.rung == Rung::Material && scene.proved, "{name}");
        scene.closing.unwrap()
    };
    let pawn = Some(Piece::Pawn);
    assert_eq!(
        closing("5rk1/6pp/8/4R3/1p6/1P5P/2p3PK/4r3 w - - 0 40", "Rxe1", pawn),
        "Even so, you are clearly better."
    );
    assert_eq!(
        closing("6k1/p7/5pP1/1p3P2/2p5/7r/PP3qR1/5K2 w - - 0 41", "Qxf2+", pawn),
        "The game is about level."
    );
    assert_eq!(
        closing("5r1r/7k/5p2/5Pp1/p1QP2P1/4q2p/5R1P/5RK1 w - g6 0 35", "g5", None),
        "Your position makes up for it, and the game is about level."
    );
}

#[test]
fn a_step_says_what_it_takes_first_and_never_hides_a_check() {
    let mut tape = Tape::quick("captures");
    let out_of_check =
        tape.played("3qk3/ppp2ppp/8/8/2B5/8/PPP2PPP/3Q2K1 w - - 0 1", "Qd7+").consequence;
    assert!(
        out_of_check.steps[0].text.contains("takes the undefended queen"),
        "{:?}",
        out_of_check.steps
    );
    let checking = tape
        .reached("3r2k1/2r4p/7p/1N3p2/2Pbp3/4RP1P/6P1/1R4K1 b - - 2 29", "Nb5", None)
        .consequence;
    assert_eq!(
        checking.steps[0].text,
        "Their bishop takes the undefended rook with check (Bxe3+)."
    );
}

#[test]
fn a_purpose_is_more_than_geometry() {
    let mut tape = Tape::quick("purposes");
    let fork = tape.played("r3k3/pp1b1ppp/2n5/3N4/8/8/PPP2PPP/2B2RK1 b - - 0 1", "h6").consequence;
    assert!(
        fork.steps.iter().any(|step| step.text.contains("forks the king and the a8 rook")),
        "{:?}",
        fork.steps
    );

    // The rook that takes on c7 is taken, but so is the queen that takes it.
    let exchange =
        tape.reached("6k1/1qrQ1pp1/7p/8/8/p7/2R2PPP/5RK1 w - - 0 34", "Rxc7", None).consequence;
    assert_eq!(sans(&exchange), ["Rxc7", "Qxc7", "Qxc7"]);
    assert!(!claims(&exchange, 1, |purpose| *purpose == Purpose::Sacrifice));

    // The knight on f3 checks the king, but it is taken at once, so it forks nothing.
    let mut tape = Tape::standard("no-fork");
    tape.settings.rules.shortlist = true;
    let taken = tape
        .reached("5rr1/1R6/2pk3p/4nP2/P2p4/3P3q/2Q2RN1/6K1 b - - 3 33", "Rf2", None)
        .consequence;
    assert_eq!(sans(&taken)[..2], ["Nf3+", "Rxf3"]);
    assert!(!claims(&taken, 1, Purpose::is_threat));
}

#[test]
fn a_one_ply_story_is_short() {
    let fen = "8/5pk1/r3q1p1/2n1P2p/8/5NP1/2Q2PKP/3R4 w - - 3 33";
    let scene = Tape::quick("one-ply").reached(fen, "Qe6", None).consequence;
    assert_eq!(scene.headline, "Qe6 was a mistake. It costs you a knight: net +3 for them.");
    assert_eq!(scene.steps[0].text, "Their queen takes the undefended knight (Qxc5).");
}

#[test]
fn an_underpromotion_is_taught_only_when_it_is_needed() {
    let mut tape = Tape::quick("underpromotion");
    let fen = "1n6/P5pp/8/5k2/8/8/6PP/6K1 w - - 1 45";
    let quirk = tape.tell_altered(&reached(fen, "Kf5", None), |question, answer| {
        if question.searchmoves().is_empty() && question.fen()[..25] == fen[..25] {
            let rook =
                answer.variations.iter().position(|line| line.moves[0].to_string() == "a7b8r");
            let best = answer.variations[0].score;
            answer.variations.swap(0, rook.unwrap());
            answer.variations[0].score = best;
        }
    });
    assert_eq!(sans(&quirk.moments[0].consequence), ["axb8=Q"]);

    let needed = tape.reached("8/2q1P1k1/8/8/8/8/PP3PPP/6K1 w - - 1 45", "Qc7", None).consequence;
    assert_eq!(sans(&needed)[0], "e8=N+");
}

#[test]
fn a_road_that_the_budget_leaves_open_is_not_proved() {
    let mut tape = Tape::standard("no-budget");
    tape.settings.rules.road_searches = 0;
    // With its line cut off and no way to ask on, Rg1+ is never shown to lose anything.
    let story = tape.tell_altered(&crate::tape::played(KXH4, "Kxh4"), |question, answer| {
        for line in &mut answer.variations {
            let is_the_check = question.fen().contains("1b2n2K/3B1P1P/1R3P2/3Q3R w")
                && line.moves[0].to_string() == "h1g1";
            if is_the_check || question.fen().contains("1b2n2K/3B1P1P/1R3P2/3Q2R1") {
                line.moves.truncate(1);
            }
        }
    });
    let scene = &story.moments[0].consequence;
    assert_eq!((sans(scene)[0], scene.proved, scene.net), ("Nxe4", false, 3));
    assert!(scene.headline.contains("It can cost you the exchange and a pawn"));
    assert_eq!(
        scene.steps[1].text,
        "If your pawn takes the knight in return (fxe4), that is net -2 for them."
    );
    assert!(
        scene.claims.contains(&Claim::Closing(Closing::WayOut { ply: 2, san: "Rg1+".to_owned() }))
    );
    assert!(!is_final(scene));
}
