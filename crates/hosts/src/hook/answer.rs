//! The engine's actions on standard output.
//!
//! Codex discards an answer with a key that it does not expect, so none is ever empty. No answer says "allow": a call
//! that we do not stop is left to the host's own permissions.

use engine::{Action, Message};
use serde::Serialize;

use super::typed::without_slashes;

/// Our messages name the tool as DSH offers it. These hosts have it from our MCP server, under a longer name.
const LESSONS_TOOL: (&str, &str) = ("the `lessons` tool", "the `mcp__steersman__lessons` tool");

#[derive(Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
struct Answer {
    /// At a stop the model gets the reason. At a prompt the user does, and the model gets neither.
    #[serde(skip_serializing_if = "Option::is_none")]
    decision: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    /// Only the user sees this.
    #[serde(skip_serializing_if = "Option::is_none")]
    system_message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hook_specific_output: Option<Specific>,
}

#[derive(PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
struct Specific {
    hook_event_name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    permission_decision: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    permission_decision_reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    additional_context: Option<String>,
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
    let additional_context = joined(for_the_model, "\n\n").map(|text| text.replace(LESSONS_TOOL.0, LESSONS_TOOL.1));
    let answer = Answer {
        decision: block.as_ref().map(|_| "block"),
        reason: block.as_deref().map(without_slashes),
        system_message: joined(for_the_user, "\n").map(|lines| format!("Steersman: {lines}")),
        hook_specific_output: (permission.is_some() || additional_context.is_some()).then(|| Specific {
            hook_event_name: event.to_owned(),
            permission_decision: permission.as_ref().map(|(decision, _)| *decision),
            permission_decision_reason: permission.map(|(_, reason)| without_slashes(&reason)),
            additional_context,
        }),
    };
    (answer != Answer::default()).then(|| serde_json::to_string(&answer).expect("an answer serialises"))
}
