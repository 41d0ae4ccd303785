//! Human roads, with a tiny generated network.

use std::{fs, io::Write};

use flate2::{Compression, write::GzEncoder};
use plytale_engine::maia::file::{Block, Convolution, Excitation, Layer, MAGIC, Net, Tower};
use prost::Message;
use serde_json::Value;

use crate::{desk::Desk, fleet::rig::Rig};

/// The policy's planes for a move of one square up the board, and for a knight's two up and one right.
const ONE_FORWARD: usize = 0;
const KNIGHT_UP_RIGHT: usize = 56;

fn layer(count: usize, high: impl Fn(usize) -> bool) -> Layer {
    let steps = (0..count).flat_map(|index| [if high(index) { 0xff } else { 0 }; 2]).collect();
    Layer { least: 0.0, most: 8.0, steps }
}

/// A network whose players like one kind of move far better than all others.
fn write_network(desk: &Desk, rating: u16, liked: usize) {
    let zeros = |count| layer(count, |_| false);
    let convolution = |inputs: usize, outputs: usize| Convolution {
        weights: zeros(9 * inputs * outputs),
        biases: layer(outputs, |plane| plane == liked),
        ..Convolution::default()
    };
    let excitation = Excitation {
        squeeze: zeros(2),
        squeeze_biases: zeros(1),
        excite: zeros(4),
        excite_biases: zeros(4),
    };
    let tower = Tower {
        input: convolution(112, 2),
        blocks: vec![Block { first: convolution(2, 2), second: convolution(2, 2), excitation }],
        policy_hidden: convolution(2, 2),
        policy: convolution(2, 80),
    };
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(&Net { magic: MAGIC, tower }.encode_to_vec()).expect("memory");
    fs::create_dir_all(desk.path("maia")).expect("a folder");
    desk.write(&format!("maia/maia-{rating}.pb.gz"), packed.finish().expect("memory"));
}

/// White loses the queen to Nxh5, which for Black is a jump to the side.
fn prepare(desk: &Desk) {
    desk.write(
        "rated.pgn",
        "[WhiteElo \"900\"]\n[BlackElo \"2400\"]\n\n1. e4 e5 2. Qh5 Nf6 3. Nc3 *",
    );
    write_network(desk, 1100, KNIGHT_UP_RIGHT);
    write_network(desk, 1900, ONE_FORWARD);
}

fn last_consequence(desk: &Desk, run: &str) -> Value {
    desk.moments(run).pop().expect("a moment").1["consequence"].clone()
}

#[test]
fn each_side_is_predicted_at_its_own_rating_and_the_answers_are_cached() {
    let desk = Desk::new();
    prepare(&desk);
    desk.run("tell rated.pgn --out plain").exits(0);
    assert_eq!(desk.record("plain")["human_roads"], "stand-in");
    assert_eq!(last_consequence(&desk, "plain")["likely"], Value::Null);

    let printed = desk.run("tell rated.pgn --out out --maia maia").exits(0).stdout;
    assert_eq!(desk.record("out")["human_roads"], "maia");
    assert_eq!(desk.record("out")["audit_fallbacks"], 0);
    assert!(printed.contains("Under 5% of players rated 1900 would find Nxh5."), "{printed}");
    let likely = last_consequence(&desk, "out")["likely"].to_string();
    // Two knights have that jump: from c3 to d5, and from g1 to h3.
    for said in [
        "50% of players rated 1100 would answer Nxh5 with Nd5: net at least +",
        "50% would answer Nxh5 with Nh3: net",
    ] {
        assert!(likely.contains(said), "{likely}");
    }

    desk.run("tell rated.pgn --out warm --maia maia").exits(0);
    assert_eq!(
        (desk.record("warm")["searches"].as_u64(), desk.stories("warm")),
        (Some(0), desk.stories("out"))
    );
    write_network(&desk, 1100, ONE_FORWARD);
    desk.run("tell rated.pgn --out other --maia maia").exits(0);
    assert!(!last_consequence(&desk, "other")["likely"].to_string().contains("Nh3"));
}

#[test]
fn weights_that_cannot_be_used_are_named() {
    let desk = Desk::new();
    prepare(&desk);
    desk.run("tell rated.pgn --out out --maia nowhere").exits(1).warns("Maia folder nowhere");
    desk.run("tell rated.pgn --out out --maia .").exits(1).warns("maia-1500.pb.gz");
    desk.write("maia/maia-1900.pb.gz", "<html>");
    desk.run("tell rated.pgn --out out --maia maia")
        .exits(1)
        .warns("maia-1900.pb.gz: it is no gzipped network");
}

#[test]
fn a_fleet_predicts_alike_and_a_worker_without_the_weights_says_so() {
    let rig = Rig::new();
    prepare(&rig.desk);
    let (_aggregator, lacking) = (rig.start("aggregator"), rig.start("worker"));
    rig.desk
        .run("tell rated.pgn --out out --maia maia --fleet")
        .exits(1)
        .warns("lacks the run's Maia weights");
    drop(lacking);

    let _worker = rig.start("worker --maia maia");
    rig.desk.run("tell rated.pgn --out fleet --maia maia --fleet").exits(0);
    rig.desk.run("tell rated.pgn --out here --maia maia").exits(0);
    assert_eq!(rig.desk.stories("fleet"), rig.desk.stories("here"));
}

#[test]
fn a_re_check_and_a_regeneration_keep_the_likely_moves_without_being_asked() {
    let desk = Desk::new();
    prepare(&desk);
    desk.set(crate::rechecking::DEEP);
    desk.run("tell rated.pgn --out told --maia maia").exits(0);
    desk.run("regenerate told --out again").exits(0);
    assert_eq!(desk.stories("again"), desk.stories("told"));
    desk.run("recheck told --out checked --profile deep").exits(0);
    let scene = last_consequence(&desk, "checked");
    assert!(
        scene["rechecked"] == true && scene["likely"].to_string().contains("would find Nxh5"),
        "{scene}"
    );
}
