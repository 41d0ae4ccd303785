//! Redis and RabbitMQ together: each step is recorded in the first, then announced on the second.
//! A message that is lost in between is found by the sweep.

use std::sync::Arc;

use plytale_chess::{EngineId, Question};
use plytale_settings::FleetSettings;

use crate::{
    FleetError, Haste, ItemRef, Lane, Patience, Queue, Result,
    broker::{Body, Broker},
    names::check_name,
    state::{Ask, Millis, Settlement, State},
};

/// Clients of Redis and the broker, which are all that a worker needs. Clones share them.
#[derive(Clone)]
pub struct Servers {
    /// Redis, where each step is recorded first.
    pub state: Arc<State>,
    /// RabbitMQ, where each step is then announced.
    pub broker: Arc<Broker>,
    /// The settings that both were made from, with the fleet's limits and time-outs.
    pub settings: Arc<FleetSettings>,
}

impl Servers {
    /// Checks the settings. Each server is connected to when it is first needed.
    pub fn new(settings: &FleetSettings, patience: Patience) -> Result<Servers> {
        check_name(&settings.namespace).map_err(|error| FleetError::Setting {
            key: "fleet.namespace",
            cause: error.to_string(),
        })?;
        Ok(Servers {
            state: State::new(settings, patience)?.into(),
            broker: Broker::new(settings, patience)?.into(),
            settings: settings.clone().into(),
        })
    }

    /// Has an item wait for its questions, and sends those that are not on their way already.
    pub async fn ask(&self, ask: Ask<'_>) -> Result<()> {
        // A job that no worker could read would be waited for without end.
        for text in ask.questions.iter().map(Question::to_string) {
            text.parse::<Question>().map_err(|error| FleetError::damaged(&text, error))?;
        }
        let Some(asked) = self.state.ask(&ask).await? else { return Ok(()) };
        if asked.answered {
            return self.announce(std::slice::from_ref(ask.item), asked.at).await;
        }
        if let Some((haste, questions)) = asked.ahead {
            self.send(|engine| Queue::Ahead(haste, engine), &questions, asked.at).await?;
        }
        self.send(|engine| Queue::Jobs(ask.item.lane, engine), &asked.to_send, asked.at).await
    }

    /// Sends ahead the jobs of the item whose turn has come, now that another is finished.
    pub async fn give_turn(&self) -> Result<()> {
        let (at, Some(item)) = self.state.newly_in_front().await? else { return Ok(()) };
        let needs = self.state.needs(&item).await?;
        self.send(|engine| Queue::Ahead(Haste::Turn, engine), &Vec::from_iter(&needs), at).await
    }

    async fn send(
        &self,
        queue: impl Fn(EngineId) -> Queue,
        questions: &[&Question],
        at: Millis,
    ) -> Result<()> {
        let Some(first) = questions.first() else { return Ok(()) };
        let jobs = questions.iter().map(|question| Body::Job(question.to_string()));
        self.broker.publish(&queue(first.engine().clone()), jobs.collect(), at).await
    }

    /// Gives an answer or a failure to every waiter, starting with the ones that are known.
    pub async fn settle(
        &self,
        question: &Question,
        mut settlement: Settlement<'_>,
        mut waiters: Vec<ItemRef>,
    ) -> Result<()> {
        loop {
            let settled = self.state.settle(question, &settlement, &waiters).await?;
            self.announce(&settled.answered, settled.at).await?;
            if settled.still_waiting.is_empty() {
                return Ok(());
            }
            if let (Settlement::Searched(answer), false) = (&settlement, waiters.is_empty()) {
                settlement = Settlement::Known(answer);
            }
            waiters = settled.still_waiting;
        }
    }

    /// Calls an aggregator to each of these items.
    pub async fn announce(&self, items: &[ItemRef], at: Millis) -> Result<()> {
        for lane in Lane::BOTH {
            let own = items.iter().filter(|item| item.lane == lane);
            let bodies = own.map(|item| Body::Answered(item.to_string())).collect();
            self.broker.publish(&Queue::Answered(lane), bodies, at).await?;
        }
        Ok(())
    }
}
