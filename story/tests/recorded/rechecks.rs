//! Shallow stories, put to deeper searches.

use plytale_story::{
    Item, Profile,
    format::{Moment, Rung},
    recheck::{Outside, Ruling, Scenes, Subject, candidates},
};

use crate::tape::{NEW, Tape, played, sans};

const KXH4: &str = "r2r2k1/p4p2/1q3n1p/8/1b2P2p/3B1PKP/1R3P2/3Q3R w - - 0 30";

/// The moment as the tape's own profile tells it, and after a check at `standard`.
fn recheck(tape: &mut Tape, mut item: Item) -> (Moment, Moment) {
    let told = tape.tell(&item);
    item.remember(told.clone());
    let due =
        candidates(&item, "deep", Profile::STANDARD, Scenes::Consequences, &tape.settings.rules)
            .remove(0);
    item.add_check(due.check);
    let afresh = tape.tell(&item);
    item.earlier.iter_mut().for_each(|earlier| earlier.kept = true);
    assert_eq!(tape.tell(&item), afresh, "a regeneration gives what the re-check gave");
    (told.moments[0].clone(), afresh.moments[0].clone())
}

fn rulings(moment: &Moment, claim: Subject) -> Vec<Ruling> {
    let findings = moment.recheck.iter().flat_map(|recheck| &recheck.findings);
    findings.filter(|finding| finding.claim == claim).map(|finding| finding.verdict).collect()
}

#[test]
fn a_line_that_someone_else_wrote_is_told_and_its_roads_are_proved() {
    let mut item = played(KXH4, "Kxh4");
    let ((after, played), line) = (item.named[0].result(), ["Nxe4", "fxe4", "Qf6+", "Kg3", "Qxb2"]);
    item.outside.push(Outside {
        ply: 59,
        fen_after: after.fen(),
        played,
        line: line.map(Into::into).into(),
        net: Some(3),
    });
    let (_, checked) = recheck(&mut Tape::quick("brought-line"), item);
    assert_eq!((sans(&checked.consequence), checked.consequence.proved), (line.into(), true));
    assert_eq!(rulings(&checked, Subject::Sum), [Ruling::Confirmed]);
    assert!(rulings(&checked, Subject::NewRoad).len() >= 2);
}

#[test]
fn depth_refutes_a_shallow_story_and_the_moment_is_told_again() {
    let one = 1.try_into().unwrap();
    let shallow =
        Profile { confirm_depth: one, lines_depth: one, branch_depth: one, ..Profile::QUICK };
    let (told, checked) = recheck(
        &mut Tape::new("refuted", &NEW, shallow),
        played("2k3nr/ppp2p1p/8/2n3P1/2Pr1B2/1P1P2P1/P3BP2/2R1K3 w - - 1 24", "Be3"),
    );
    assert_eq!(told.consequence.rung, Rung::Material);
    assert!(rulings(&checked, Subject::Road).contains(&Ruling::Refuted));
    assert_eq!(rulings(&checked, Subject::Sum), [Ruling::Refuted]);
    assert_eq!(rulings(&checked, Subject::Closing), [Ruling::Refuted]);
    assert!(checked.consequence.rung != Rung::Material && checked.consequence.rechecked);
}
