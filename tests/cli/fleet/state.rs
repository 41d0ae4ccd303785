//! The steps that must be atomic, raced against each other on a real Redis.

use futures_util::future::{join, join_all};
use plytale_chess::{Answer, Limits, Position, Question, Score, Variation};
use plytale_fleet::{
    ItemRef, Lane, Patience, Queue, RunId, Servers,
    broker::{Body, Received},
    message::Place,
    state::{Ask, Finish, JobClaim, Settlement},
    store::{Manifest, RunItem},
};
use plytale_settings::Config;
use plytale_story::{
    StoredItem,
    stats::{Tally, Total},
};

use super::rig::{ENGINE, RUNTIME, Rig};

/// More than one script hands an answer to.
const ITEMS: u64 = 1200;

pub fn servers(rig: &Rig) -> (Servers, Manifest) {
    let window = [("PLYTALE_FLEET__WINDOW".to_owned(), "10000".to_owned())];
    let config = Config::layered(&rig.desk.path("plytale.toml"), window).expect("settings");
    let (manifest, _inside) = (
        Manifest::new(Lane::Users, config.pin(ENGINE.clone()).expect("a profile")),
        RUNTIME.enter(),
    );
    (Servers::new(&config.fleet, Patience::Endless).expect("addresses"), manifest)
}

async fn admit(servers: &Servers, manifest: &Manifest, run: &str, items: u64) -> Vec<ItemRef> {
    let run: RunId = run.parse().expect("an id");
    servers.state.begin(&run, manifest, None).await.expect("Redis");
    servers
        .state
        .feed(&run, Lane::Users, items, true)
        .await
        .expect("Redis")
        .expect("a live run")
        .items
}

#[test]
fn an_answer_or_a_failure_reaches_every_waiter_in_every_run() {
    let rig = Rig::new();
    let (servers, manifest) = servers(&rig);
    let item = StoredItem::default();
    let task = RunItem { item, place: Place { file: String::new(), line: 1 }, trace: None };
    let variations = vec![Variation { score: Score::DRAW, moves: vec!["e2e4".parse().unwrap()] }];
    let (answer, queue) = (
        Answer { depth: 1, nodes: 1, variations, ..Answer::default() },
        Queue::Jobs(Lane::Users, ENGINE.clone()),
    );
    let message =
        Received { body: Body::Answered(String::new()), sent: 0, trace: None, redelivered: false };

    RUNTIME.block_on(async {
        for (depth, fails) in [(1, false), (2, true)] {
            let limits = Limits {
                hash_mb: 1,
                depth: depth.try_into().unwrap(),
                node_cap: 10_000,
                multipv: 1.try_into().unwrap(),
            };
            let questions = [Question::new(&ENGINE, limits, &Position::default(), &[]).unwrap()];
            let early = admit(&servers, &manifest, &format!("early{depth}"), ITEMS).await;
            let late = admit(&servers, &manifest, &format!("late{depth}"), ITEMS / 4).await;
            let ask = async |item| {
                servers
                    .ask(Ask {
                        item,
                        task: &task,
                        questions: &questions,
                        found: &[],
                        progress: 0.0,
                    })
                    .await
                    .unwrap()
            };
            // What a worker does with each message that is sent for the question.
            let work = async || match servers
                .state
                .claim(&questions[0], "worker", (&queue, 0))
                .await
                .unwrap()
            {
                JobClaim::Yours { waiters, .. } => {
                    let outcome = if fails {
                        Settlement::Failed("poison")
                    } else {
                        Settlement::Searched(&answer)
                    };
                    servers.settle(&questions[0], outcome, waiters).await.unwrap();
                }
                other => assert_eq!(other, JobClaim::Unwanted),
            };
            let sent = servers.broker.waiting_in(&queue).await.unwrap();
            join_all(early.iter().map(ask)).await;
            assert_eq!(servers.broker.waiting_in(&queue).await.unwrap(), sent + 1);

            // The late ones ask while the outcome is being handed out.
            join(work(), async {
                for item in &late {
                    ask(item).await
                }
            })
            .await;
            if servers.broker.waiting_in(&queue).await.unwrap() > sent + 1 {
                assert!(fails, "an answer is in the cache, and is not asked for again");
                work().await;
            }
            for item in early.iter().chain(&late) {
                let opened = servers.state.open_item(item, &message).await.unwrap().unwrap();
                assert_eq!(
                    (opened.answers.count(), opened.failure.is_some()),
                    (usize::from(!fails), fails),
                    "{item}"
                );
            }
        }
    });
}

#[test]
fn an_item_that_many_finish_at_once_is_counted_once() {
    let rig = Rig::new();
    let ((one, manifest), (other, _)) = (servers(&rig), servers(&rig));
    RUNTIME.block_on(async {
        let (items, tally) =
            (admit(&one, &manifest, "run", 50).await, Tally::from_iter([(Total::Moments, 3)]));
        let all = async |servers: &Servers| {
            join_all(items.iter().map(|item| servers.state.finish(item, Finish::Told, &tally)))
                .await
        };
        let (ones, others) = join(all(&one), all(&other)).await;
        let counted: Vec<_> = ones.into_iter().chain(others).filter_map(Result::unwrap).collect();
        assert_eq!((counted.len(), counted.iter().filter(|after| after.is_over).count()), (50, 1));
        let live = one.state.snapshot(&items[0].run, Lane::Users).await.unwrap().unwrap();
        assert_eq!(live.tally.get(Total::Moments), 150);
    });
}
