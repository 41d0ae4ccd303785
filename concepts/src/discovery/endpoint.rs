//! The proposer that asks a language model, through an endpoint with OpenAI's chat protocol.

use std::time::Duration;

use anyhow::{Context, bail, ensure};
use reqwest::{Client, Url, header::CONTENT_TYPE, redirect::Policy};
use serde_json::{Value, json};

use crate::{
    language::{MOST_CHARACTERS, MOST_EXTRAS, MOST_QUALITIES, MOST_TESTS},
    library::Library,
    vocabulary::Vocabulary,
};

const PROPOSALS: usize = 20;
/// So many of the library's best concepts are shown to the model.
const SHOWN: usize = 40;
/// A model on a laptop can think for minutes.
const PATIENCE: Duration = Duration::from_secs(600);
const LONGEST_ANSWER: usize = 4 << 20;

/// A language model. It is sent the game's vocabulary and earlier proposals, and no game or position.
pub struct Endpoint {
    client: Client,
    url: Url,
    model: String,
    key: Option<String>,
}

impl Endpoint {
    /// `base` is the address up to `/chat/completions`, such as `http://localhost:8080/v1`.
    pub fn new(base: &str, model: String, key: Option<String>) -> anyhow::Result<Endpoint> {
        let url = Url::parse(base).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let mut url = url.context("an endpoint's address starts with http:// or https://")?;
        url.set_path(&format!("{}/chat/completions", url.path().trim_end_matches('/')));
        // The key must go only where the user has sent it.
        let client = Client::builder().redirect(Policy::none()).timeout(PATIENCE).build()?;
        Ok(Endpoint { client, url, model, key })
    }

    /// Texts that the model means as expressions.
    pub(super) async fn propose(
        &self,
        game: &str,
        vocabulary: &Vocabulary,
        library: &Library,
        feedback: &[String],
    ) -> anyhow::Result<Vec<String>> {
        let messages = json!([
            { "role": "system", "content": instructions(game, vocabulary) },
            { "role": "user", "content": request(library, feedback) },
        ]);
        let place = || format!("the endpoint at {}", self.url.origin().ascii_serialization());
        let answer = self.ask(messages).await.with_context(place)?;
        Ok(answer.lines().filter_map(proposal).take(PROPOSALS).collect())
    }

    async fn ask(&self, messages: Value) -> anyhow::Result<String> {
        let body = json!({ "model": self.model, "messages": messages }).to_string();
        let mut request =
            self.client.post(self.url.clone()).header(CONTENT_TYPE, "application/json").body(body);
        if let Some(key) = &self.key {
            request = request.bearer_auth(key);
        }
        let mut response = request.send().await.map_err(reqwest::Error::without_url)?;
        let mut bytes = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(reqwest::Error::without_url)? {
            bytes.extend(chunk);
            ensure!(bytes.len() <= LONGEST_ANSWER, "its answer is longer than 4 MB");
        }
        let answer: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        if !response.status().is_success() {
            let message = answer["error"]["message"].as_str().unwrap_or("no reason given");
            bail!("it answered {}: {message:.300}", response.status());
        }
        let content = answer["choices"][0]["message"]["content"].as_str();
        Ok(content.context("its answer is not a chat completion with a text")?.to_owned())
    }
}

/// Models number their lines and put them in backticks, whatever they are told.
fn proposal(line: &str) -> Option<String> {
    let is_dressing = |c: char| c.is_whitespace() || c.is_ascii_digit() || "-*.)`".contains(c);
    let text = line.trim_start_matches(is_dressing).split('`').next()?.trim();
    let counts = ["own(", "their(", "lead("].iter().any(|start| text.contains(start));
    counts.then(|| text.chars().take(MOST_CHARACTERS + 1).collect())
}

fn instructions(game: &str, vocabulary: &Vocabulary) -> String {
    format!(
        "You look for concepts of {game}: statements about a quiet position that are true more often \
         when the side to move is winning than when it is losing. The difference between those two \
         shares is a concept's delta.\n\n\
         Write each as an expression. own(X) counts X for the side to move, their(X) counts it for \
         the opponent, and lead(X) is the first less the second. X is a thing, and then up to \
         {MOST_QUALITIES} qualities, each after `&`, or after `& !` for its opposite. Compare a count \
         with a whole number by >=, <= or ==. Join up to {MOST_TESTS} comparisons by `and` or by `or`. \
         To mix the two, use one level of brackets. For example:\n\
         lead({0}) >= 1 or (lead({0}) == 0 and own({1}) >= 3)\n\n\
         An expression can instead be a single sum, which adds up to {MOST_EXTRAS} weighed counts to the \
         first. Weights are in tenths, and the sum is compared with a whole number by >=. For example:\n\
         lead({0} + 0.5 * {1}) >= 1\n\n{2}\n\
         Answer with up to {PROPOSALS} new expressions, one on a line, and nothing else. \
         Prefer those that a player could say in one sentence.",
        vocabulary.things[0].name,
        vocabulary.things[1].name,
        vocabulary.listing(),
    )
}

fn request(library: &Library, feedback: &[String]) -> String {
    let kept = library.concepts.iter().take(SHOWN);
    let kept: String = kept.map(|own| format!("{:.3}  {}\n", own.delta, own.expression)).collect();
    format!(
        "The best concepts so far, with their deltas:\n{kept}\n\
         What became of your latest proposals:\n{}\n\n\
         Propose concepts that have a higher delta, or that are true in other positions.",
        feedback.join("\n")
    )
}
