//! Polite requests: our own User-Agent, one at a time, and a wait when the site asks for one.

use std::{error::Error, io::Read, thread, time::Duration};

use plytale_settings::Sites;
use reqwest::{
    blocking::{Client, Response},
    header::{ACCEPT, RETRY_AFTER},
    redirect::Policy,
};

use super::{Site, SiteError};
use crate::limits;

const LONGEST_WAIT: u64 = 600;
const MOST_REDIRECTS: usize = 5;

pub struct Http<'a> {
    site: Site,
    client: Client,
    settings: &'a Sites,
    tell_user: &'a dyn Fn(&str),
}

impl<'a> Http<'a> {
    pub fn new(
        site: Site,
        settings: &'a Sites,
        tell_user: &'a dyn Fn(&str),
    ) -> Result<Http<'a>, SiteError> {
        let contact = settings.contact.as_deref().map(|contact| format!("; contact: {contact}"));
        let version = env!("CARGO_PKG_VERSION");
        let agent =
            format!("Plytale/{version} (chess mistake explainer{})", contact.unwrap_or_default());
        // A reply must not be able to send us, or the token, to another host.
        let same_site = Policy::custom(|step| {
            let stays = step.previous().iter().all(|url| url.origin() == step.url().origin());
            if stays && step.previous().len() <= MOST_REDIRECTS {
                step.follow()
            } else {
                step.stop()
            }
        });
        let client = Client::builder()
            .user_agent(agent)
            .redirect(same_site)
            .timeout(Duration::from_secs(settings.timeout_seconds.get().into()))
            .build()
            .map_err(|error| SiteError::Failed(site, causes(&error.without_url())))?;
        Ok(Http { site, client, settings, tell_user })
    }

    /// `None` where there is no such thing.
    pub fn get(&self, path: &str) -> Result<Option<Response>, SiteError> {
        let (site, sites) = (self.site, self.settings);
        let (base, accept, token) = match site {
            Site::Lichess => (&sites.lichess_url, "application/x-ndjson", &sites.lichess_token),
            Site::Chesscom => (&sites.chesscom_url, "application/json", &None),
        };
        let mut failures = self.failures();
        loop {
            let url = format!("{}{path}", base.trim_end_matches('/'));
            let mut request = self.client.get(url).header(ACCEPT, accept);
            if let Some(token) = token {
                request = request.bearer_auth(token.reveal());
            }
            let reply = match request.send() {
                Ok(reply) => reply,
                Err(error) if error.is_builder() => {
                    return Err(self.failed(format!(
                        "a `sites` setting is wrong: {}",
                        causes(&error.without_url())
                    )));
                }
                Err(error) => {
                    failures.add(causes(&error.without_url()))?;
                    continue;
                }
            };
            let status = reply.status().as_u16();
            let refused = |advice| Err(SiteError::Refused { site, status, advice });
            match status {
                200 => return Ok(Some(reply)),
                404 => match is_internal_error(reply) {
                    true => failures.add("it reports an internal error".to_owned())?,
                    false => return Ok(None),
                },
                410 => return Ok(None),
                429 if failures.are_spent() => {
                    return refused(": too many requests; try again later");
                }
                429 => {
                    let asked = reply.headers().get(RETRY_AFTER);
                    let asked = asked.and_then(|value| value.to_str().ok()?.parse().ok());
                    drop(reply);
                    failures.wait_as_asked(asked);
                }
                401 if token.is_some() => {
                    return refused(": check the setting `sites.lichess_token`");
                }
                403 if sites.contact.is_none() => {
                    return refused(": give it a way to reach you, in the setting `sites.contact`");
                }
                500.. => failures.add(format!("HTTP {status}"))?,
                _ => return refused(""),
            }
        }
    }

    pub fn failures(&self) -> Failures<'_> {
        Failures { http: self, count: 0 }
    }

    pub fn failed(&self, cause: String) -> SiteError {
        SiteError::Failed(self.site, cause)
    }

    pub fn too_large(&self, limit: usize) -> SiteError {
        self.failed(format!("a reply is larger than {}", limits::in_words(limit)))
    }
}

/// Chess.com answers its own failures with 404, and with the same code as for an unknown user.
fn is_internal_error(reply: Response) -> bool {
    let body: serde_json::Value = serde_json::from_reader(reply.take(4096)).unwrap_or_default();
    body["message"].as_str().is_some_and(|message| message.contains("internal error"))
}

/// Failures in a row.
pub struct Failures<'a> {
    http: &'a Http<'a>,
    count: u8,
}

impl Failures<'_> {
    /// Waits before the next attempt, if there is to be one.
    pub fn add(&mut self, cause: String) -> Result<(), SiteError> {
        if self.are_spent() {
            return Err(self.http.failed(cause));
        }
        thread::sleep(Duration::from_millis(250 << self.count.min(6)));
        self.count += 1;
        Ok(())
    }

    fn are_spent(&self) -> bool {
        self.count + 1 >= self.http.settings.attempts.get()
    }

    fn wait_as_asked(&mut self, asked: Option<u64>) {
        let Http { site, settings, tell_user, .. } = self.http;
        let seconds = asked.unwrap_or(settings.wait_seconds.into()).min(LONGEST_WAIT);
        tell_user(&format!("{site} asks us to slow down: waiting {seconds} s."));
        thread::sleep(Duration::from_secs(seconds));
        self.count += 1;
    }
}

/// The outermost error of a request says little, and the innermost says what happened.
pub fn causes(error: &(dyn Error + 'static)) -> String {
    let chain = std::iter::successors(Some(error), |error| (*error).source());
    chain.last().unwrap_or(error).to_string()
}
