//! The engine's actions on standard output.
//!
//! Codex discards an answer with a key that it does not expect, so none is ever empty. No answer says "allow": a call
//! that we do not stop is left to the host's own permissions.

use engine::{Action, Message};
use serde_json::{Map, Value, json};

use super::Host;
use super::typed::without_slashes;
use crate::tools::{PREFIX, SAVING_TOOLS};

const NAME: &str = "Steersman";

/// Whom an answer is for.
#[derive(Clone, Copy)]
pub struct Audience<'a> {
    /// The host.
    pub host: &'a Host,
    /// Its name for the event.
    pub event: &'a str,
    /// It has our hooks and tools from the plugin.
    pub is_plugin: bool,
}

/// The texts of an answer, by where they go.
#[derive(Default)]
struct Parts {
    for_the_model: Vec<String>,
    for_the_user: Vec<String>,
    /// Why the turn may not end.
    hold: Option<String>,
    /// What a command answers, in place of the model.
    reply: Option<String>,
    /// The host's word for what becomes of a call, and why.
    permission: Option<(&'static str, String)>,
}

/// The answer to an event, unless there is nothing to say.
pub fn encode(audience: Audience, actions: Vec<Action>) -> Option<String> {
    let mut parts = Parts::default();
    for action in actions {
        parts.add(action, audience.host);
    }
    let answer = parts.into_answer(audience);
    (!answer.is_empty()).then(|| Value::Object(answer).to_string())
}

impl Parts {
    fn add(&mut self, action: Action, host: &Host) {
        match action {
            Action::Say(Message { text, summary }) => {
                self.for_the_model.push(text);
                self.for_the_user.push(summary);
            }
            Action::Hold(Message { text, .. }) => self.hold = Some(text),
            Action::Reply { text, .. } => self.reply = Some(signed(&text)),
            Action::Ask { reason } => self.permission = Some(("ask", reason)),
            Action::Refuse { text, why, way_through } if host.shows_whole_refusal => {
                let lines: Vec<_> = [signed(&why)].into_iter().chain(way_through).collect();
                self.permission = Some(("deny", lines.join("\n")));
                self.for_the_model.push(text);
            }
            Action::Refuse { text, why, way_through } => {
                let seen = text.lines().next().unwrap_or_default();
                let unseen = why.lines().filter(|line| !seen.contains(line)).map(String::from);
                self.for_the_user.extend(unseen.chain(way_through));
                self.permission = Some(("deny", text));
            }
            Action::Show { text } | Action::Unverified { text } | Action::Tell { text } => self.for_the_user.push(text),
            // These hosts run no check for us, and their sandboxes are not ours to change.
            Action::Check { .. } | Action::Sandbox { .. } => {}
        }
    }

    fn into_answer(self, audience: Audience) -> Map<String, Value> {
        let text = |text: &str| json!(without_slashes(text));
        let (mut answer, mut specific) = (Map::new(), Map::new());
        if let Some(reason) = self.reply.as_ref().or(self.hold.as_ref()) {
            answer.insert("decision".into(), json!("block"));
            answer.insert("reason".into(), text(reason));
        }
        // A prompt that is only blocked looks like an error, and Claude Code leaves it in the box to be sent again.
        // Both hosts heed these keys first. The block is for a client that knows no others.
        if let Some(reply) = &self.reply {
            answer.insert("continue".into(), json!(false));
            answer.insert("stopReason".into(), text(reply));
        }
        if !self.for_the_user.is_empty() {
            answer.insert("systemMessage".into(), text(&signed(&self.for_the_user.join("\n"))));
        }
        if let Some((decision, reason)) = self.permission {
            specific.insert("permissionDecision".into(), json!(decision));
            specific.insert("permissionDecisionReason".into(), text(&reason));
        }
        if !self.for_the_model.is_empty() {
            let context = with_long_tool_names(self.for_the_model.join("\n\n"), audience);
            specific.insert("additionalContext".into(), text(&context));
        }
        if !specific.is_empty() {
            specific.shift_insert(0, "hookEventName".into(), json!(audience.event));
            answer.insert("hookSpecificOutput".into(), specific.into());
        }
        answer
    }
}

/// A host names the event that a line comes from, and not who has written it.
fn signed(text: &str) -> String {
    if text.starts_with(NAME) { text.to_owned() } else { format!("{NAME}: {text}") }
}

/// Our messages name the tools as DSH offers them. These hosts have them from our MCP server, under longer names.
fn with_long_tool_names(text: String, Audience { host, is_plugin, .. }: Audience) -> String {
    let prefix = if is_plugin { host.plugin_prefix } else { PREFIX };
    let lengthen =
        |text: String, tool| text.replace(&format!("the `{tool}` tool"), &format!("the `{prefix}{tool}` tool"));
    SAVING_TOOLS.into_iter().fold(text, lengthen)
}
