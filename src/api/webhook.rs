//! Reporting the end of each posted run to the one address in the settings.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use anyhow::ensure;
use futures_util::{StreamExt, stream};
use hmac::{Hmac, Mac};
use plytale_fleet::{FleetError, RunId, run::Status, store::CHUNK};
use plytale_settings::{ApiSettings, Secret};
use reqwest::{Client, Url, header::CONTENT_TYPE, redirect::Policy};
use serde_json::json;
use sha2::Sha256;

use super::state::Api;

const POLL: Duration = Duration::from_millis(500);
const TIMEOUT: Duration = Duration::from_secs(10);
const AT_ONCE: usize = 8;
/// The pause after a failure doubles each time, from a second to this.
const LONGEST_PAUSE: Duration = Duration::from_secs(600);
const GIVEN_UP_AFTER_SECONDS: i64 = 86_400;

pub struct Webhook {
    client: Client,
    url: Url,
    secret: Secret,
}

impl Webhook {
    pub fn of(settings: &ApiSettings) -> Result<Option<Webhook>, String> {
        let Some(url) = &settings.webhook_url else { return Ok(None) };
        let url =
            Url::parse(url.reveal()).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
        let url = url.ok_or("the setting `api.webhook_url` is an http:// or https:// URL")?;
        let secret = settings.webhook_secret.clone().filter(|own| !own.reveal().trim().is_empty());
        let secret = secret.ok_or("the setting `api.webhook_url` needs `api.webhook_secret`")?;
        // A redirect would send the report to an address that nobody has set.
        let client = Client::builder().redirect(Policy::none()).timeout(TIMEOUT).build();
        let client =
            client.map_err(|error| format!("cannot make the webhook's client: {error}"))?;
        Ok(Some(Webhook { client, url, secret }))
    }

    /// Reports a run if it has ended, and then owes nothing for it.
    async fn report(&self, api: &Api, run: &RunId) -> anyhow::Result<()> {
        let status = match api.status(run).await {
            Err(FleetError::NoRun(_)) => return Ok(api.fleet.store.remove_notice(run).await?),
            status => status?,
        };
        let Some(ended) = status.ended else { return Ok(()) };
        let now = chrono::Utc::now().timestamp();
        match self.send(&status, ids(api, &status).await?, now).await {
            Err(error) if now - ended < GIVEN_UP_AFTER_SECONDS => return Err(error),
            Err(error) => {
                tracing::error!(%run, error = format!("{error:#}"), "giving up a webhook")
            }
            Ok(()) => (),
        }
        api.fleet.store.remove_notice(run).await?;
        // A retry may have begun meanwhile.
        if api.status(run).await?.ended != status.ended {
            api.expect_end(run).await?;
        }
        Ok(())
    }

    async fn send(&self, status: &Status, ids: Vec<String>, now: i64) -> anyhow::Result<()> {
        let body = json!({"event": "run-ended", "status": status, "ids": ids}).to_string();
        let signer = Hmac::<Sha256>::new_from_slice(self.secret.reveal().as_bytes())?;
        let signature = signer.chain_update(format!("{now}.{body}")).finalize().into_bytes();
        let request = (self.client.post(self.url.clone()))
            .header(CONTENT_TYPE, "application/json")
            .header("Plytale-Signature", format!("t={now},v1={signature:x}"));
        // The URL may hold a token.
        let reply = request.body(body).send().await.map_err(reqwest::Error::without_url)?;
        ensure!(reply.status().is_success(), "the receiver answered {}", reply.status());
        Ok(())
    }
}

/// Goes on for ever, unless there is no webhook.
pub async fn report_all(webhook: Option<Webhook>, api: &Api) {
    let Some(webhook) = &webhook else { return };
    let mut failures = HashMap::<RunId, (Instant, Duration)>::new();
    loop {
        tokio::time::sleep(POLL).await;
        let owed = api.fleet.store.notices().await;
        let Ok(mut owed) =
            owed.inspect_err(|error| tracing::error!(%error, "cannot list the webhooks"))
        else {
            continue;
        };
        failures.retain(|run, _| owed.contains(run));
        owed.retain(|run| failures.get(run).is_none_or(|(at, pause)| at.elapsed() >= *pause));
        let reports = stream::iter(owed).map(async |run| (webhook.report(api, &run).await, run));
        let mut reports = reports.buffer_unordered(AT_ONCE);
        while let Some((outcome, run)) = reports.next().await {
            let Err(error) = outcome else { continue };
            tracing::warn!(%run, error = format!("{error:#}"), "a webhook has failed, and will be sent again");
            let pause = failures.get(&run).map_or(Duration::from_secs(1), |(_, pause)| 2 * *pause);
            failures.insert(run, (Instant::now(), pause.min(LONGEST_PAUSE)));
        }
    }
}

/// A run that was retried over HTTP may be a whole night, so this stops at a batch's size.
async fn ids(api: &Api, status: &Status) -> Result<Vec<String>, FleetError> {
    let (store, mut ids) = (&api.fleet.store, Vec::new());
    for number in 0..status.items.min(api.config.api.max_items as u64).div_ceil(CHUNK) {
        let items = match store.chunk(&status.run, number).await {
            Err(FleetError::Damaged { .. }) => None,
            items => items?,
        };
        ids.extend(items.into_iter().flatten().map(|own| own.item.id).filter(|id| !id.is_empty()));
    }
    Ok(ids)
}
