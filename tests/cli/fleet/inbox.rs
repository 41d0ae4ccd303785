//! What a consumer of quick messages acks, and when, on a real broker.

use std::{collections::HashMap, time::Duration};

use plytale_fleet::{
    FleetError, Lane, Queue, Servers, Stop,
    broker::{Body, Handled, Inbox, Received},
};

use super::{
    rig::{RUNTIME, Rig},
    state::servers,
};
use crate::desk::{PATIENCE, wait_until};

/// Enough that most are fetched ahead, and acked together.
const MANY: usize = 300;
const FIRST: Queue = Queue::Answered(Lane::Users);
const LESSER: Queue = Queue::Answered(Lane::Nightly);

async fn fill(servers: &Servers, queue: &Queue, count: usize) {
    let bodies = (0..count).map(|number| Body::Answered(number.to_string())).collect();
    servers.broker.publish(queue, bodies, 0).await.expect("a broker");
}

#[test]
fn acking_many_at_once_takes_along_none_that_is_only_held() {
    let rig = Rig::new();
    let ((servers, _), stop) = (servers(&rig), Stop::default());
    let (mut first, mut lesser) = (0, 0);
    RUNTIME.block_on(async {
        fill(&servers, &FIRST, MANY).await;
        fill(&servers, &LESSER, MANY).await;
        let handle = async |queue: &Queue, _| {
            *(if *queue == FIRST { &mut first } else { &mut lesser }) += 1;
            if first == MANY {
                stop.drain.cancel();
            }
            Ok(Handled::Done)
        };
        Inbox::new(&servers.broker, vec![FIRST, LESSER]).serve(&stop, handle).await.unwrap();
    });
    let waiting = |queue| rig.queue(&servers.broker.queue_name(queue)).0 as usize;
    wait_until("the others are back", || (waiting(&FIRST), waiting(&LESSER)) == (0, MANY - lesser));
}

#[test]
fn a_message_whose_last_step_fails_comes_again_though_later_ones_are_done() {
    const FAILING: &str = "150";
    let rig = Rig::new();
    let ((servers, _), stop) = (servers(&rig), Stop::default());
    let mut seen: HashMap<String, usize> = HashMap::new();
    RUNTIME.block_on(async {
        fill(&servers, &FIRST, MANY).await;
        let handle = async |_: &Queue, message: Received| {
            let Body::Answered(name) = message.body else { panic!("another kind of message") };
            let times = *seen.entry(name.clone()).and_modify(|times| *times += 1).or_insert(1);
            if seen.len() == MANY && seen[FAILING] > 1 {
                stop.drain.cancel();
            }
            Ok(Handled::done_after(async move {
                if name != FAILING || times > 1 {
                    return Ok(());
                }
                tokio::time::sleep(Duration::from_millis(200)).await;
                Err(FleetError::damaged("a message", "its last step has failed"))
            }))
        };
        let serving = Inbox::new(&servers.broker, vec![FIRST]).serve(&stop, handle);
        tokio::time::timeout(PATIENCE, serving).await.expect("it comes again").unwrap();
    });
    assert_eq!(seen.values().sum::<usize>(), MANY + 1);
    assert_eq!(rig.queue(&servers.broker.queue_name(&FIRST)).0, 0);
}

#[test]
fn a_stopping_consumer_hands_back_what_it_holds_while_a_reply_is_still_owed() {
    const LAST: usize = 100;
    let rig = Rig::new();
    let ((servers, _), stop, answered) = (servers(&rig), Stop::default(), Stop::default());
    RUNTIME.block_on(fill(&servers, &FIRST, MANY));
    let mut handled = 0;
    let handle = async |_: &Queue, _| {
        handled += 1;
        if handled < LAST {
            return Ok(Handled::Done);
        }
        stop.drain.cancel();
        let answered = answered.now.clone();
        Ok(Handled::done_after(async move {
            answered.cancelled().await;
            Ok(())
        }))
    };
    let (queue, rest) = (|| rig.queue(&servers.broker.queue_name(&FIRST)), (MANY - LAST) as u32);
    std::thread::scope(|scope| {
        let _answer_at_the_end = answered.now.clone().drop_guard();
        scope.spawn(|| {
            RUNTIME.block_on(Inbox::new(&servers.broker, vec![FIRST]).serve(&stop, handle)).unwrap()
        });
        wait_until("the others are back", || queue().0 == rest);
    });
    wait_until("it has gone, and all that it handled stays acked", || queue() == (rest, 0));
}
