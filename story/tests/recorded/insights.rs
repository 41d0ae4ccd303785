//! Causes, threats and contrasts, and the audit of each.

use plytale_chess::{
    Network, Piece, Placed, Side, Variation, Weights,
    concepts::{Concept, Feature},
    motifs::{Motif, Theme},
};
use plytale_story::{
    claim::{
        Branch, Cause, Chance, Claim, Contrast, Course, Fate, Headline, People, Purpose, Tempo,
        ThreatLine,
    },
    format::Scene,
};
use shakmaty::Square;

use crate::tape::{Tape, passes, reached};

const QUIET: &str = "r2qr1k1/p1pb1pbp/1pn1p1p1/1BPp4/N2Pn3/1P2PN2/PB3PPP/R2QK2R w KQ - 6 12";
const LOOSE_KNIGHT: &str = "r3k3/pp1b1ppp/2n5/3N4/8/8/PPP2PPP/2B2RK1 b - - 0 1";

fn contrast(scene: &mut Scene) -> &mut Contrast {
    let found = scene.claims.iter_mut().find_map(|claim| match claim {
        Claim::Headline(Headline::Contrast(contrast)) => Some(&mut **contrast),
        _ => None,
    });
    found.expect("a contrast")
}

#[test]
fn a_mistake_has_its_cause_and_its_themes() {
    let mut tape = Tape::quick("causes");
    let ignored = tape.played(LOOSE_KNIGHT, "h6");
    assert!(ignored.consequence.headline.contains("It does not stop Nc7+."));
    assert_eq!(
        (&ignored.consequence.themes, &ignored.themes),
        (&vec![Theme::Fork], &vec![Theme::Fork])
    );

    let unguarded = tape.played("3r2k1/5pp1/7p/8/3N4/7P/5PP1/3R2K1 w - - 0 30", "Ra1");
    let headline = unguarded.consequence.headline;
    assert!(headline.contains("It moves the rook that was defending the d4 knight."), "{headline}");
}

#[test]
fn a_quiet_move_says_what_it_meets() {
    let fen = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 3 3";
    let correct = Tape::quick("quiet").played(fen, "a6").correct.unwrap();
    assert_eq!(correct.headline, "Better was g6. It blocks the queen's line to f7.");
}

#[test]
fn a_contrast_is_told_when_nothing_concrete_carries_the_drop() {
    let mut tape = Tape::standard("contrast");
    let mut scene = tape.played(QUIET, "Qe2").consequence;
    assert_eq!(scene.headline, "Qe2 was a mistake. It tends to give them the bishop pair.");
    assert!(contrast(&mut scene).played.len() >= 4 && passes(&scene, QUIET, "Qe2"));

    let forgeries: [fn(&mut Contrast); 6] = [
        |claim| claim.feature.side = Side::White,
        |claim| claim.feature.concept = Concept::ShelteredKing,
        |claim| claim.after = Course::Better,
        |claim| claim.at_once = true,
        |claim| claim.gain = Some(3),
        |claim| claim.played.iter_mut().step_by(2).for_each(|line| *line = "Qe2 Qe7".to_owned()),
    ];
    for (index, forge) in forgeries.into_iter().enumerate() {
        let mut forged = scene.clone();
        forge(contrast(&mut forged));
        assert!(!passes(&forged, QUIET, "Qe2"), "forgery {index}");
    }

    tape.settings.rules.explain = false;
    assert!(!tape.played(QUIET, "Qe2").consequence.headline.contains("bishop pair"));
}

#[test]
fn the_audit_refuses_false_tactics_threats_causes_and_branches() {
    let scene = Tape::quick("false-insights").played(LOOSE_KNIGHT, "h6").consequence;
    assert!(passes(&scene, LOOSE_KNIGHT, "h6"));
    let on = |piece, square| Placed { piece, square };
    let (king, rook, knight) =
        (on(Piece::King, Square::E8), on(Piece::Rook, Square::A8), on(Piece::Knight, Square::C6));
    let sans = |line: &str| line.split(' ').map(str::to_owned).collect::<Vec<_>>();
    let mate = ThreatLine { line: sans("Nc7+"), chance: Chance::Mate { moves: 1 } };
    let motifs = [
        Motif::Hanging,
        Motif::DoubleCheck,
        Motif::XRay,
        Motif::BackRankMate,
        Motif::SmotheredMate,
        Motif::Pin { pinned: knight, spared: None },
        Motif::RelativePin { pinned: rook, behind: knight },
        Motif::Skewer { front: king, behind: rook },
        Motif::Trapped { target: knight },
        Motif::Discovered { by: on(Piece::Rook, Square::F1), target: rook },
        Motif::RemovesDefender { of: rook },
        Motif::Deflection { defender: king, guarded: Square::A8 },
        Motif::Attraction { lured: king },
        Motif::Interference { defender: knight, of: rook },
        Motif::InBetween { before: rook },
    ];
    let purposes = [
        Purpose::Threatens(mate.clone()),
        Purpose::Stops(mate.clone()),
        Purpose::Develops,
        Purpose::Gains(Feature { side: Side::White, concept: Concept::BishopPair }),
    ];
    let headlines = [
        Headline::Cause(Cause::IgnoresThreat(mate)),
        Headline::Cause(Cause::LeavesLoose(knight)),
        Headline::Cause(Cause::Unguards { guard: king, square: Square::C7 }),
        Headline::Tempo { by: Tempo::Mate },
        Headline::Perpetual { line: sans("Nc7+ Kd8 Ne6+") },
    ];
    let branch = Branch {
        ply: 2,
        percent: 30,
        rating: 1500,
        line: sans("Kd8 Nxa8"),
        fate: Fate::Loses { net: 9 },
    };
    let steps = motifs
        .map(Purpose::Tactic)
        .into_iter()
        .chain(purposes)
        .map(|purpose| Claim::Step { ply: 1, purpose });
    for claim in
        steps.chain(headlines.map(Claim::Headline)).chain([Claim::People(People::Branch(branch))])
    {
        let mut forged = scene.clone();
        forged.claims.push(claim.clone());
        assert!(!passes(&forged, LOOSE_KNIGHT, "h6"), "{claim:?}");
    }
}

#[test]
fn a_likely_move_that_keeps_material_takes_the_final_word_away() {
    let mut tape = Tape::standard("likely");
    tape.settings.maia = vec![Network { rating: 1400, weights: Weights::of(b"") }];
    tape.settings.rules.explain = false;
    let mut with = |likely| {
        tape.likely = likely;
        let fen = "rn2k2r/p2qbp2/1p4b1/2pPpNBn/2P1P3/2N4p/PP2Q2P/R4RKB w kq - 2 20";
        // The knight's capture is the better one, and leaves the defender no such choice.
        let story = tape.tell_altered(&reached(fen, "Nh5", None), |question, answer| {
            if question.fen()[..45] == fen[..45] && answer.variations.len() > 1 {
                let worst = answer.variations.last().unwrap().score;
                let knight =
                    answer.variations.iter().position(|l| l.moves[0].to_string() == "f5e7");
                let knight = answer.variations.remove(knight.unwrap());
                answer.variations.push(Variation { score: worst, ..knight });
            }
        });
        story.moments[0].consequence.clone()
    };
    assert_eq!(with("Bxf5").closing.as_deref(), Some("You can't get it back."));
    let scene = with("Nf4");
    assert_eq!(scene.closing.as_deref(), Some("They are winning."));
    assert_eq!(
        scene.likely[1],
        "About 50% of players rated 1400 would answer Bxe7 with Nf4: net at least +1 for them."
    );
}
