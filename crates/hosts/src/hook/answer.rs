//! The engine's actions on standard output.
//!
//! Codex discards an answer with a key that it does not expect, so none is ever empty. No answer says "allow": a call
//! that we do not stop is left to the host's own permissions.

use engine::{Action, Message};
use serde_json::{Map, json};

use super::typed::without_slashes;
use crate::tools::{PREFIX, SAVING_TOOLS};

/// Our messages name the tools as DSH offers them. These hosts have them from our MCP server, under longer names.
fn with_long_tool_names(text: String) -> String {
    let lengthen =
        |text: String, tool| text.replace(&format!("the `{tool}` tool"), &format!("the `{PREFIX}{tool}` tool"));
    SAVING_TOOLS.into_iter().fold(text, lengthen)
}

/// The answer to the event that the host calls `event`, unless there is nothing to say.
pub fn encode(event: &str, actions: Vec<Action>) -> Option<String> {
    let (mut for_the_model, mut for_the_user) = (Vec::new(), Vec::new());
    let mut block = None;
    let mut permission = None;
    for action in actions {
        match action {
            Action::Say(Message { text, summary }) => {
                for_the_model.push(text);
                for_the_user.push(summary);
            }
            Action::Hold(Message { text, .. }) | Action::Reply { text, .. } => block = Some(text),
            Action::Ask { reason } => permission = Some(("ask", reason)),
            Action::Refuse { text } => permission = Some(("deny", text)),
            Action::Show { text } | Action::Unverified { text } | Action::Tell { text } => for_the_user.push(text),
            // These hosts run no check for us, and their sandboxes are not ours to change.
            Action::Check { .. } | Action::Sandbox { .. } => {}
        }
    }
    let joined = |texts: Vec<String>, gap| (!texts.is_empty()).then(|| without_slashes(&texts.join(gap)));
    let (mut answer, mut specific) = (Map::new(), Map::new());
    // At a stop the model gets the reason. At a prompt the user does, and the model gets neither.
    if let Some(reason) = block {
        answer.insert("decision".into(), json!("block"));
        answer.insert("reason".into(), json!(without_slashes(&reason)));
    }
    if let Some(lines) = joined(for_the_user, "\n") {
        answer.insert("systemMessage".into(), json!(format!("Steersman: {lines}")));
    }
    if let Some((decision, reason)) = permission {
        specific.insert("permissionDecision".into(), json!(decision));
        specific.insert("permissionDecisionReason".into(), json!(without_slashes(&reason)));
    }
    if let Some(text) = joined(for_the_model, "\n\n") {
        specific.insert("additionalContext".into(), json!(with_long_tool_names(text)));
    }
    if !specific.is_empty() {
        specific.shift_insert(0, "hookEventName".into(), json!(event));
        answer.insert("hookSpecificOutput".into(), specific.into());
    }
    (!answer.is_empty()).then(|| json!(answer).to_string())
}
