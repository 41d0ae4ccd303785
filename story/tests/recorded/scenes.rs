//! Whole stories as a reader gets them, and the audit that stands behind them.

use plytale_chess::{Line, Piece, Placed, Side};
use plytale_story::{
    Item, audit,
    claim::{Claim, Closing, Fact, Headline, Purpose},
    format::{Kind, Reply, RoadOutcome, Scene, Story},
    words,
};
use serde_json::Value;
use shakmaty::Square;

use crate::tape::{Tape, game, position};

/// White takes a poisoned pawn, and is mated.
const TRAP: &str = "e4 e5 Nf3 Nc6 Bc4 Nd4 Nxe5 Qg5 Nxf7 Qxg2 Rf1 Qxe4+ Be2 Nf3#";
/// Each side in turn leaves a queen to be taken.
const BLUNDERS: &str = "e4 e5 Qh5 Nf6 Nc3 Nc6 Nf3 Nxh5 Bc4 Qg5 Nxg5 h6";

fn text(story: &Story) -> String {
    let scene = |scene: &Scene| {
        let steps = scene.steps.iter().map(|step| format!("  {}\n", step.text));
        let closing = scene.closing.iter().map(|closing| format!("{closing}\n"));
        steps.chain(closing).fold(format!("{}\n", scene.headline), |text, line| text + &line)
    };
    let moments = story.moments.iter().map(|moment| {
        let in_game =
            moment.in_game.as_ref().map_or(String::new(), |reply| format!("{}\n", reply.text));
        let correct = moment.correct.as_ref().map(scene).unwrap_or_default();
        let key = if moment.key { ", key" } else { "" };
        format!(
            "[{} {:?}{key}]\n{}\n{}{in_game}{correct}",
            moment.ply,
            moment.kind,
            moment.summary.as_deref().unwrap_or_default(),
            scene(&moment.consequence)
        )
    });
    moments.collect::<Vec<_>>().join("\n")
}

#[test]
fn a_game_is_told_by_colour_or_to_its_player() {
    let (mut tape, item) = (Tape::quick("trap"), game(None, TRAP));
    insta::assert_snapshot!("by-colour", text(&tape.tell(&item)));
    insta::assert_snapshot!(
        "to-white",
        text(&tape.tell(&Item { user: Some(Side::White), ..item }))
    );
}

/// Empties every sentence.
fn without_words(value: &mut Value) {
    const SENTENCES: [&str; 4] = ["headline", "text", "closing", "summary"];
    match value {
        Value::Array(values) => values.iter_mut().for_each(without_words),
        Value::Object(fields) => fields.iter_mut().for_each(|(name, field)| match field {
            Value::String(text) if SENTENCES.contains(&name.as_str()) => text.clear(),
            _ => without_words(field),
        }),
        _ => (),
    }
}

#[test]
fn a_stored_story_is_put_into_words_again_from_its_claims_alone() {
    let (mut tape, item) = (Tape::quick("trap"), game(None, TRAP));
    let by_colour = tape.tell(&item);
    let to_white = tape.tell(&Item { user: Some(Side::White), ..item });

    let mut stored = serde_json::to_value(&by_colour).unwrap();
    without_words(&mut stored);
    let mut story: Story = serde_json::from_value(stored).unwrap();
    assert_ne!(story, by_colour);
    words::write_story(&mut story);
    assert_eq!(story, by_colour);

    story.user = Some(Side::White);
    words::write_story(&mut story);
    assert_eq!(text(&story), text(&to_white));
}

#[test]
fn the_story_says_what_happened_in_the_game() {
    let story =
        Tape::quick("blunders").tell(&Item { user: Some(Side::Black), ..game(None, BLUNDERS) });
    let at = |ply| story.moments.iter().find(|moment| moment.ply == ply).unwrap();
    let reply = |ply| at(ply).in_game.clone().unwrap();
    assert_eq!(at(5).kind, Kind::OpponentMistake);
    assert_eq!(reply(5).text, "In the game you missed it and played Nc6.");
    assert_eq!(reply(7).reply, Reply::Found { played: "Nxh5".to_owned() });
    assert!(at(6).consequence.headline.contains("It misses a free capture with Nxh5."));
    // White's blunder just before it does not push the user's own out of the key moments.
    assert!(at(10).key);
    // The game has only two ideas, one for each queen.
    assert_eq!(story.moments.iter().filter(|moment| moment.key).count(), 2);
}

#[test]
fn the_audit_refuses_each_kind_of_false_claim() {
    let fen = "r2r2k1/p4p2/1q3n1p/8/1b2P2p/3B1PKP/1R3P2/3Q3R w - - 0 30";
    let true_scene = Tape::standard("audit").played(fen, "Kxh4").consequence;
    let game = Line::read(position(fen), "Kxh4").unwrap();
    let past = audit::Past { last_capture: Some(Square::H4), game: &game };
    assert_eq!(audit::scene(&true_scene, &past), Ok(()));

    let on = |piece, square| Placed { piece, square };
    let step = |ply, purpose| Claim::Step { ply, purpose };
    let sans = |line: &str| line.split(' ').map(str::to_owned).collect();
    let false_claims = [
        step(1, Purpose::Capture { piece: Piece::Rook }),
        step(1, Purpose::Recapture),
        step(1, Purpose::Check),
        step(2, Purpose::Forced),
        step(2, Purpose::Conditional),
        step(2, Purpose::OutOfCheck),
        step(3, Purpose::Checkmate),
        step(
            3,
            Purpose::Fork {
                targets: vec![on(Piece::King, Square::H4), on(Piece::Rook, Square::H1)],
            },
        ),
        step(4, Purpose::OnlyLegalMove),
        step(5, Purpose::Sacrifice),
        step(5, Purpose::Sum { net: 5 }),
        step(6, Purpose::Check),
        Claim::Headline(Headline::Mate { moves: 3, line: sans("Nxe4 fxe4") }),
        Claim::Headline(Headline::Fact(Fact::Loose(on(Piece::Queen, Square::D1)))),
        Claim::Headline(Headline::Checkmate),
        Claim::Headline(Headline::Safe { line: sans("Qxf2+ Rxf2 Kh8 Rg1 a6") }),
        Claim::Closing(Closing::WayOut { ply: 2, san: "Rg1+".to_owned() }),
        Claim::Closing(Closing::PaidFor { score: true_scene.score }),
    ];
    for claim in false_claims {
        let mut scene = true_scene.clone();
        scene.claims.push(claim.clone());
        assert!(audit::scene(&scene, &past).is_err(), "{claim:?}");
    }

    let forgeries: [fn(&mut Scene); 7] = [
        |scene| scene.steps[1].net = 0,
        |scene| scene.steps[3].san = "Kh3".to_owned(),
        |scene| scene.net = 4,
        |scene| scene.roads[1].outcome = RoadOutcome::Open,
        |scene| scene.roads.retain(|road| road.ply != 6),
        |scene| {
            scene
                .claims
                .retain(|claim| !matches!(claim, Claim::Step { purpose: Purpose::Check, .. }))
        },
        |scene| {
            for claim in &mut scene.claims {
                if let Claim::Headline(Headline::Sum { spoils, .. }) = claim {
                    spoils.given = vec![Piece::Bishop];
                }
            }
        },
    ];
    for (index, forge) in forgeries.into_iter().enumerate() {
        let mut scene = true_scene.clone();
        forge(&mut scene);
        assert!(audit::scene(&scene, &past).is_err(), "forgery {index}");
    }
}

#[test]
fn a_scene_that_fails_the_audit_falls_a_rung_and_says_why() {
    // The engine is made to call a line with a poor defence in it a forced mate.
    let item = crate::tape::reached(
        "rnbqkbnr/pppp1ppp/8/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w KQkq - 0 3",
        "e5",
        None,
    );
    let story = Tape::quick("false-mate").tell_altered(&item, |question, answer| {
        if question.fen().starts_with("rnbqkbnr/pppp1ppp/8/4p3/2B1P3/8/PPPP1PPP/RNBQK1NR w") {
            answer.variations[0].score = plytale_chess::Score::Mates(2);
            answer.variations[0].moves =
                ["d1h5", "a7a6", "h5f7"].map(|uci| uci.parse().unwrap()).into();
        }
    });
    let scene = &story.moments[0].consequence;
    assert!(!scene.headline.contains("mate"), "{}", scene.headline);
    assert!(scene.fallbacks[0].contains("Mate"));
}
