//! An OpenAI-compatible endpoint, under a budget.

use std::time::Duration;

use anyhow::{Result, ensure};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use skills::Llm;
use trace::redact;
use trace::text::one_line;

const ATTEMPTS: u32 = 3;
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// A reply needs at least the first of these many tokens, and the largest skill fits in the second.
const REPLY_TOKENS: (u32, u32) = (256, 6000);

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
    /// Some providers take only `json_object`.
    takes_schemas: bool,
    pub(crate) spent: u32,
}

/// A failure that another attempt may get past, and the wait that the server asks for.
struct Setback(String, Option<Duration>);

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
            takes_schemas: true,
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
        let choice = &self.complete(&messages, &schema)?["choices"][0];
        if choice["finish_reason"] == "length" {
            return Err(Error::Reply("it was cut off at the limit of tokens".to_owned()));
        }
        let text = choice["message"]["content"].as_str().unwrap_or_default();
        // Models like to put a code fence around it.
        let object = text.find('{').zip(text.rfind('}')).and_then(|(start, end)| text.get(start..=end)).unwrap_or(text);
        serde_json::from_str(object)
            .map_err(|error| Error::Reply(format!("it is not the JSON that was asked for ({error})")))
    }

    fn complete(&mut self, messages: &Value, schema: &Value) -> Result<Value, Error> {
        let mut attempt = 1;
        loop {
            let Setback(cause, asked) = match self.attempt(messages, schema)? {
                Ok(completion) => return Ok(completion),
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

    fn attempt(&mut self, messages: &Value, schema: &Value) -> Result<Result<Value, Setback>, Error> {
        // No token is shorter than a byte, so this never lets a request overrun the budget.
        let sent = u32::try_from(messages.to_string().len()).unwrap_or(u32::MAX);
        let room = self.config.budget_tokens.saturating_sub(self.spent).saturating_sub(sent).min(REPLY_TOKENS.1);
        if room < REPLY_TOKENS.0 {
            return Err(Error::Budget);
        }
        let format = if self.takes_schemas {
            json!({ "type": "json_schema", "json_schema": { "name": "reply", "schema": schema } })
        } else {
            json!({ "type": "json_object" })
        };
        let request = self.agent.post(format!(
            "{}/chat/completions",
            self.config.url.trim_end_matches('/').trim_end_matches("/chat/completions")
        ));
        let request =
            self.key.iter().fold(request, |request, key| request.header("Authorization", format!("Bearer {key}")));
        let body =
            json!({ "model": self.config.model, "messages": messages, "max_tokens": room, "response_format": format });

        // A request whose answer is lost may still be paid for in full.
        let before = self.spent;
        self.spent += sent + room;
        let mut response = match request.send_json(body) {
            Ok(response) => response,
            Err(error) => {
                self.spent = if never_arrived(&error) { before } else { self.spent };
                return Ok(Err(Setback(format!("does not answer ({})", redact(&error.to_string())), None)));
            }
        };
        let wait = response
            .headers()
            .get("retry-after")
            .and_then(|wait| wait.to_str().ok()?.trim().parse().ok())
            .map(Duration::from_secs);
        let (status, answer) = (response.status().as_u16(), response.body_mut().read_json::<Value>());
        if (200..300).contains(&status) {
            let used =
                answer.as_ref().ok().and_then(|answer| u32::try_from(answer["usage"]["total_tokens"].as_u64()?).ok());
            self.spent = used.map_or(self.spent, |used| before.saturating_add(used));
            return Ok(answer.map_err(|error| Setback(format!("sent an answer that breaks off ({error})"), None)));
        }
        self.spent = before;
        let detail = answer.unwrap_or_default()["error"]["message"]
            .as_str()
            .map(|message| format!(": {}", one_line(&redact(message), 200)));
        let cause = format!("answers {status}{}", detail.unwrap_or_default());
        match status {
            400 | 422 if std::mem::take(&mut self.takes_schemas) => Ok(Err(Setback(cause, Some(Duration::ZERO)))),
            401 | 403 => Err(Error::Endpoint(format!("{cause}; check STEERSMAN_LLM_API_KEY"))),
            408 | 429 | 500.. => Ok(Err(Setback(cause, wait))),
            _ => Err(Error::Endpoint(cause)),
        }
    }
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
