//! The app's routes, with a fleet behind them.

use reqwest::Method;

use super::lichess;
use crate::{api::Site, desk::wait_until, fleet::rig::Rig};

#[test]
fn a_review_and_a_diagnosis_are_searched_by_the_workers() {
    let mut rig = Rig::new();
    let _lichess = lichess(&mut rig.desk);
    let _roles = [rig.start("worker"), rig.start("aggregator")];
    let site = Site::start(&rig.desk, "serve --fleet");
    let added = site.call(Method::POST, "/app/downloads?site=lichess&name=Reader").1;
    let game = format!("/app/games/{}", added["ids"][0].as_str().unwrap());
    assert_eq!(site.get(&game).1["state"], "waiting");

    let look = site.call(Method::POST, &format!("{game}/first-look?lang=de")).1;
    assert!(look["cards"][0]["summary"].as_str().unwrap().contains("Sxh5"), "{look}");
    assert!(look["moves"].as_array().unwrap().iter().all(|own| own["label"].is_null()));
    site.call(Method::POST, &game);
    wait_until("it is told", || site.get(&game).1["state"] == "told");
    assert_eq!(site.get(&game).1["review"]["moves"][4]["label"], "blunder");

    let diagnosed = site.call(Method::POST, "/app/users/reader/diagnosis").1;
    let won_and_lost = &diagnosed["view"]["diagnosis"]["won_and_lost"];
    assert_eq!((&diagnosed["left"], &won_and_lost["losing"]["lost"]), (&0.into(), &4.into()));
}
