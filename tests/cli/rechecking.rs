//! `recheck` on one machine.

use serde_json::{Value, json};

use crate::desk::Desk;

pub const DEEP: &str =
    "profiles.deep = { confirm_depth = 11, lines_depth = 11, branch_depth = 11, hash_mb = 2 }";

/// After 3... Nd4, the pawn on e5 is poisoned.
const BAIT: &str = "r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3";
/// After ... Kd7, a knight forks the king and the queen.
const FORK: &str = "4k3/pp3ppp/6q1/8/2N5/8/PPP2PPP/R5K1 b - - 0 20";

fn findings(moment: &Value, claim: &str) -> Vec<Value> {
    let all = moment["recheck"]["findings"].as_array().into_iter().flatten();
    all.filter(|finding| finding["claim"] == claim).cloned().collect()
}

#[test]
fn only_the_chosen_moments_change_and_their_corrections_stay() {
    let desk = Desk::new();
    desk.set(DEEP);
    desk.run("tell games.pgn --out told").exits(0);
    let estimate = desk.run("recheck told --dry-run --engine ./none").exits(0).stdout;
    assert!(
        estimate.contains("at production: about") && estimate.contains("core-hours"),
        "{estimate}"
    );
    assert!(desk.run("recheck told --dry-run --max-core-hours 0").stdout.starts_with("0 of"));

    desk.run("recheck told --out checked --profile deep --max-moments 2").exits(0);
    let pairs = desk.moments("told").into_iter().zip(desk.moments("checked"));
    let changed: Vec<Value> =
        pairs.filter(|(old, new)| old != new).map(|(_, (_, moment))| moment).collect();
    assert_eq!(changed.len(), 2);
    for moment in &changed {
        let road = &findings(moment, "road")[0];
        assert_eq!((&moment["profile"], &road["depth"]), (&json!("deep"), &json!(11)));
        assert!(!findings(moment, "sum").is_empty() && !findings(moment, "closing").is_empty());
    }

    desk.run("regenerate checked --out again").exits(0);
    assert_eq!(
        (desk.stories("again"), &desk.record("again")["searches"]),
        (desk.stories("checked"), &json!(0))
    );
}

#[test]
fn someone_elses_line_is_confirmed_or_refuted() {
    let desk = Desk::new();
    desk.set(DEEP);
    let cases = [
        (FORK, "Kd7", json!("21. Ne5+ Ke6 22. Nxg6 hxg6"), 6, "confirmed"),
        (FORK, "Kd7", json!(["Ne5+", "Ke6", "Nxg6"]), 9, "refuted"),
        (FORK, "Kd7", json!("Ne5+ Ke6 Nxg7"), 9, "refuted"),
        (BAIT, "Nd4", json!("Nxe5 Qg5 Nxf7"), 2, "refuted"),
    ];
    let story = |(index, (fen, played, line, net, _)): (usize, &(_, _, _, _, _))| {
        json!({"id": index, "moments": [{"fen": fen, "move": played, "line": line, "net": net}]})
            .to_string()
            + "\n"
    };
    desk.write("set.jsonl", cases.iter().enumerate().map(story).collect::<String>());
    let printed = desk.run("recheck set.jsonl --out out --profile deep").exits(0).stdout;
    for ((_, moment), case) in desk.moments("out").iter().zip(&cases) {
        assert_eq!(findings(moment, "sum")[0]["verdict"], case.4, "{printed}");
    }
    assert!(printed.contains("is not a legal line"), "{printed}");
}

#[test]
fn a_search_that_reaches_the_node_cap_settles_nothing() {
    let desk = Desk::new();
    desk.set("profiles.capped = { confirm_depth = 40, lines_depth = 40, branch_depth = 40, node_cap = 20000 }");
    desk.run("tell games.pgn --out told").exits(0);
    desk.run("recheck told --out out --profile capped --ply 4").exits(0);
    let findings = &desk.record("out")["findings"];
    assert_eq!(findings["sum"].as_object().unwrap().keys().collect::<Vec<_>>(), ["unsettled"]);
}

#[test]
fn a_closing_in_other_words_is_not_refuted() {
    let desk = Desk::new();
    desk.set(DEEP);
    desk.run("tell games.pgn --out told").exits(0);
    desk.write(
        "told/stories.jsonl",
        desk.stories("told").replace("can't get it back", "has lost it for good"),
    );
    desk.run("recheck told --out out --profile deep --ply 4").exits(0);
    let (_, moment) =
        desk.moments("out").into_iter().find(|(_, moment)| moment["move"] == "e6").unwrap();
    let closing = &findings(&moment, "closing")[0];
    assert_eq!(
        (&closing["verdict"], &closing["text"]),
        (&json!("confirmed"), &json!("\"Black has lost it for good.\""))
    );
}

#[test]
fn a_checked_moment_outlasts_a_judging_that_overlooks_it_and_is_counted_once() {
    let desk = Desk::new();
    desk.set(DEEP);
    desk.set("profiles.blind = { scan_depth = 1, confirm_depth = 1, lines_depth = 1, branch_depth = 1, hash_mb = 1 }");
    // The elephant trap, which a search of depth 1 does not see.
    desk.write("bait.pgn", "1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5 Nbd7 5. cxd5 exd5 6. Nxd5 *");
    desk.run("tell games.pgn bait.pgn --out told").exits(0);
    let sums = |ran: crate::desk::Ran| {
        let line = ran
            .stdout
            .lines()
            .find_map(|line| line.strip_prefix("Re-checked, closing: "))
            .unwrap_or_default();
        line.split(' ').filter_map(|word| word.parse::<usize>().ok()).sum::<usize>()
    };
    let first = sums(desk.run("recheck told --out some --profile deep --max-moments 2").exits(0));
    let second = sums(desk.run("recheck some --out all --profile deep").exits(0));
    let all: usize =
        desk.moments("all").iter().map(|(_, moment)| findings(moment, "closing").len()).sum();
    assert!(first > 0 && first + second == all, "{first} + {second} of {all}");

    let moves = |run, only_checked: bool| -> Vec<_> {
        let own = desk
            .moments(run)
            .into_iter()
            .filter(|(_, own)| !only_checked || own["recheck"].is_object());
        own.map(|(id, own)| (id, own["ply"].clone())).collect()
    };
    desk.run("regenerate told --out plain --profile blind").exits(0);
    assert!(
        moves("all", true).iter().any(|own| !moves("plain", false).contains(own)),
        "nothing is overlooked"
    );
    desk.run("regenerate all --out again --profile blind").exits(0);
    assert_eq!(moves("again", true), moves("all", true));
}
