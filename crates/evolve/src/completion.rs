//! What a model has answered, apart from its reasoning.

use serde::de::DeserializeOwned;
use serde_json::Value;

/// A server without a parser for them leaves these in the content. Some templates write the opening one themselves.
const THOUGHT_TAGS: [(&str, &str); 3] =
    [("<think>", "</think>"), ("<thinking>", "</thinking>"), ("[THINK]", "[/THINK]")];

/// The body of a successful response.
pub(crate) struct Completion(pub(crate) Value);

impl Completion {
    pub(crate) fn is_cut_off(&self) -> bool {
        self.0["choices"][0]["finish_reason"] == "length"
    }

    /// Whether tokens went into anything but the answer. One that is merely too long would not gain from more.
    pub(crate) fn has_reasoned(&self) -> bool {
        let counted = self.0["usage"]["completion_tokens_details"]["reasoning_tokens"].as_u64();
        let is_shown = |key: &&str| self.message()[key].as_str().is_some_and(|thoughts| !thoughts.is_empty());
        counted.is_some_and(|tokens| tokens > 0)
            || ["reasoning_content", "reasoning"].iter().any(is_shown)
            || !starts_with_the_answer(&self.text())
    }

    pub(crate) fn answer<T: DeserializeOwned>(&self) -> serde_json::Result<T> {
        let text = self.text();
        // An answer may itself speak of the tags.
        if starts_with_the_answer(&text)
            && let Ok(answer) = serde_json::from_str(object_in(&text))
        {
            return Ok(answer);
        }
        serde_json::from_str(object_in(after_thoughts(&text)))
    }

    fn message(&self) -> &Value {
        &self.0["choices"][0]["message"]
    }

    fn text(&self) -> String {
        match &self.message()["content"] {
            Value::Array(parts) => {
                let texts = parts.iter().filter(|part| part["type"] == "text");
                texts.filter_map(|part| part["text"].as_str()).collect()
            }
            content => content.as_str().unwrap_or_default().to_owned(),
        }
    }
}

fn starts_with_the_answer(text: &str) -> bool {
    text.trim_start().starts_with(['{', '`'])
}

/// Thoughts that never end leave nothing, whatever drafts they hold.
fn after_thoughts(text: &str) -> &str {
    let after = |(opening, closing): &(&str, &str)| match text.split_once(closing) {
        Some((_, answer)) => Some(answer),
        None => text.trim_start().starts_with(opening).then_some(""),
    };
    THOUGHT_TAGS.iter().find_map(after).unwrap_or(text)
}

/// Models like to put a code fence around it.
fn object_in(text: &str) -> &str {
    text.find('{').zip(text.rfind('}')).and_then(|(start, end)| text.get(start..=end)).unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::Completion;

    fn vote(content: Value) -> Option<Value> {
        let completion = Completion(json!({ "choices": [{ "message": { "content": content } }] }));
        completion.answer::<Value>().ok().map(|answer| answer["vote"].clone())
    }

    #[test]
    fn a_draft_among_the_thoughts_is_not_the_answer() {
        for content in [
            json!("<think>Perhaps {\"vote\": \"archive\"}? No.</think>\n{\"vote\": \"keep\"}"),
            json!("Perhaps {\"vote\": \"archive\"}? No.\n</think>\n```json\n{\"vote\": \"keep\"}\n```"),
            json!("{\"vote\": \"archive\"} would be rash.</think>{\"vote\": \"keep\"}"),
            json!("{\"vote\": \"keep\", \"reason\": \"It strips </think> from logs.\"}"),
            json!([{ "type": "thinking", "text": "{}" }, { "type": "text", "text": "{\"vote\": \"keep\"}" }]),
        ] {
            assert_eq!(vote(content.clone()), Some(json!("keep")), "{content}");
        }
        assert_eq!(vote(json!("<think>Perhaps {\"vote\": \"archive\"}")), None);
    }
}
