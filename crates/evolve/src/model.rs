//! An OpenAI-compatible endpoint, under a budget.

use std::time::Duration;

use anyhow::{Result, ensure};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use skills::Llm;
use trace::redact;
use trace::text::one_line;

use crate::completion::Completion;
use crate::dialect::Dialect;

const ATTEMPTS: u32 = 3;
const LONGEST_WAIT: Duration = Duration::from_secs(60);
const LEAST_REPLY_TOKENS: u32 = 256;

/// Why there is no answer.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("the budget of tokens is used up; `llm.budgetTokens` sets it")]
    Budget,
    /// The endpoint works, so the next question may fare better.
    #[error("the model's reply is rejected: {0}")]
    Reply(String),
    #[error("the model's endpoint {0}")]
    Endpoint(String),
}

pub(crate) struct Model<'a> {
    config: &'a Llm,
    agent: ureq::Agent,
    key: Option<String>,
    dialect: Dialect,
    pub(crate) spent: u32,
}

/// A failure that another attempt may get past, and the wait that the server asks for.
struct TransientError(String, Option<Duration>);

impl<'a> Model<'a> {
    pub(crate) fn new(config: &'a Llm, spent: u32) -> Result<Self> {
        ensure!(
            config.url.starts_with("http") && !config.model.is_empty(),
            "this needs a model: set `llm.url` and `llm.model` in config.yaml, and STEERSMAN_LLM_API_KEY if it takes a key"
        );
        Ok(Self {
            config,
            agent: net::agent(Duration::from_secs(config.timeout_seconds.into())),
            key: net::api_key("STEERSMAN_LLM_API_KEY"),
            dialect: Dialect::default(),
            spent,
        })
    }

    /// Asks for a `T`. `material` is data for the model to judge, and is redacted.
    pub(crate) fn ask<T: DeserializeOwned + JsonSchema>(
        &mut self,
        instructions: &str,
        material: &Value,
    ) -> Result<T, Error> {
        let settings = schemars::generate::SchemaSettings::draft07()
            .with(|settings| (settings.inline_subschemas, settings.meta_schema) = (true, None));
        let schema = settings.into_generator().into_root_schema_for::<T>().to_value();
        let messages = json!([
            { "role": "system", "content": format!("{instructions}\nAnswer with one JSON object of this schema: {schema}") },
            { "role": "user", "content": redacted(material).to_string() },
        ]);
        loop {
            let room = self.room(&messages)?;
            let completion = self.complete(&messages, &schema)?;
            if !completion.is_cut_off() {
                let malformed = |error| Error::Reply(format!("it is not the JSON that was asked for ({error})"));
                return completion.answer().map_err(malformed);
            }
            let budget_has_more = self.left(&messages) > room;
            if !(completion.has_reasoned() && budget_has_more && self.dialect.allow_more()) {
                return Err(Error::Reply("it was cut off at the limit of tokens".to_owned()));
            }
        }
    }

    /// What the budget has left for a reply to `messages`.
    fn left(&self, messages: &Value) -> u32 {
        self.config.budget_tokens.saturating_sub(self.spent).saturating_sub(most_tokens_in(messages))
    }

    /// The tokens that a reply to `messages` may take.
    fn room(&self, messages: &Value) -> Result<u32, Error> {
        let room = self.left(messages).min(self.dialect.allowance());
        if room < LEAST_REPLY_TOKENS { Err(Error::Budget) } else { Ok(room) }
    }

    fn complete(&mut self, messages: &Value, schema: &Value) -> Result<Completion, Error> {
        let mut attempt = 1;
        loop {
            let TransientError(cause, asked) = match self.attempt(messages, schema)? {
                Ok(body) => return Ok(Completion(body)),
                Err(setback) => setback,
            };
            let wait = asked.unwrap_or(Duration::from_secs(attempt.into()));
            if wait > LONGEST_WAIT {
                return Err(Error::Endpoint(format!("{cause}, and asks to be left for {} s", wait.as_secs())));
            }
            if attempt == ATTEMPTS {
                return Err(Error::Endpoint(format!("{cause}, after {ATTEMPTS} attempts")));
            }
            std::thread::sleep(wait);
            attempt += 1;
        }
    }

    /// One request. The outer error ends the run, and the inner one is worth another attempt.
    fn attempt(&mut self, messages: &Value, schema: &Value) -> Result<Result<Value, TransientError>, Error> {
        let (sent, room) = (most_tokens_in(messages), self.room(messages)?);
        let base = self.config.url.trim_end_matches('/').trim_end_matches("/chat/completions");
        let mut request = self.agent.post(format!("{base}/chat/completions"));
        if let Some(key) = &self.key {
            request = request.header("Authorization", format!("Bearer {key}"));
        }
        let body = self.dialect.request(&self.config.model, messages, schema, room);

        // A request whose answer is lost may still be paid for in full.
        let before = self.spent;
        self.spent += sent + room;
        let mut response = match request.send_json(body) {
            Ok(response) => response,
            Err(error) => {
                if never_arrived(&error) {
                    self.spent = before;
                }
                return Ok(Err(TransientError(format!("does not answer ({})", redact(&error.to_string())), None)));
            }
        };
        let retry_after = response.headers().get("retry-after").and_then(|header| header.to_str().ok());
        let wait = retry_after.and_then(|seconds| seconds.trim().parse().ok()).map(Duration::from_secs);
        let status = response.status().as_u16();
        let answer = response.body_mut().read_json::<Value>();
        if (200..300).contains(&status) {
            if let Some(used) = answer.as_ref().ok().and_then(tokens_used) {
                self.spent = before.saturating_add(used);
            }
            return Ok(
                answer.map_err(|error| TransientError(format!("sent an answer that breaks off ({error})"), None))
            );
        }
        self.spent = before;
        let answer = answer.unwrap_or_default();
        let complaint = answer["error"]["message"].as_str().or(answer["message"].as_str());
        let detail = complaint.map(|complaint| format!(": {}", one_line(&redact(complaint), 200)));
        let cause = format!("answers {status}{}", detail.unwrap_or_default());
        match status {
            400 | 422 if self.dialect.adapt_to(complaint.unwrap_or_default()) => self.attempt(messages, schema),
            401 | 403 => Err(Error::Endpoint(format!("{cause}; check STEERSMAN_LLM_API_KEY"))),
            408 | 429 | 500.. => Ok(Err(TransientError(cause, wait))),
            _ => Err(Error::Endpoint(cause)),
        }
    }
}

/// No token is shorter than a byte, so counting this way never lets a request overrun the budget.
fn most_tokens_in(messages: &Value) -> u32 {
    u32::try_from(messages.to_string().len()).unwrap_or(u32::MAX)
}

fn tokens_used(answer: &Value) -> Option<u32> {
    answer["usage"]["total_tokens"].as_u64()?.try_into().ok()
}

fn never_arrived(error: &ureq::Error) -> bool {
    match error {
        ureq::Error::Io(cause) => cause.kind() == std::io::ErrorKind::ConnectionRefused,
        other => matches!(other, ureq::Error::HostNotFound | ureq::Error::ConnectionFailed),
    }
}

/// Each text is redacted by itself, since JSON's escapes would hide the labels that secrets are found by.
fn redacted(value: &Value) -> Value {
    match value {
        Value::String(text) => redact(text).into(),
        Value::Array(items) => items.iter().map(redacted).collect(),
        Value::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), redacted(field))).collect(),
        other => other.clone(),
    }
}
