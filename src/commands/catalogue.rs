//! `plytale catalogue`: the sources that `regenerate` tells.

use futures_util::TryStreamExt;
use plytale_fleet::message::Intake;
use plytale_runner::{Feed, fleet::connect};
use plytale_settings::Config;

use crate::{
    args::Catalogue,
    exit::Exit,
    input,
    terminal::{self, Remarks, summary},
};

pub async fn run(command: Catalogue, config: &Config) -> anyhow::Result<Exit> {
    let store = connect(config)?.store;
    let (mut done, mut left_out) = (0, 0);
    match command {
        Catalogue::Add(input) => {
            let (mut new, mut intake, mut remarks) =
                (0, Intake::default(), Remarks::new("`check --json`"));
            let adding = async |entries: async_channel::Receiver<_>| {
                while let Ok(entry) = entries.recv().await {
                    remarks.warn(&entry);
                    match entry.into_item() {
                        Ok((item, ..)) => {
                            (done, new) = (
                                done + 1,
                                new + u64::from(store.take_in(&mut (&item).into(), None).await?),
                            )
                        }
                        Err(other) => intake.count(other),
                    }
                }
                Ok(())
            };
            Feed::of_batches(input::batches(*input, None, config)?).drain(adding).await?;
            terminal::print(&summary::catalogued(new, done - new, &intake));
            left_out = intake.skipped;
        }
        Catalogue::Remove { ids } => {
            for id in ids {
                if store.remove_source(&id).await? {
                    done += 1;
                } else {
                    terminal::warn(&format!("the catalogue has no story {id:?}"));
                    left_out += 1;
                }
            }
        }
        Catalogue::List => {
            let mut sources = std::pin::pin!(store.catalogue().await?.1);
            while let Some(source) = sources.try_next().await? {
                left_out += u64::from(source.is_err());
                source.map_or_else(
                    |error| terminal::warn(&error.to_string()),
                    |source| terminal::print(&(source.id + "\n")),
                );
            }
            done = 1;
        }
    }
    Ok(Exit::after(done, left_out))
}
