//! Any host that calls our tools over MCP.

use engine::{Abilities, Action};

use crate::hook::{Payload, without_slashes};
use crate::tools;

/// The name under which a host knows our server.
pub const SERVER: &str = "steersman";

/// A server sees nothing but the calls of its own tools. Whether the user can be asked is settled at each question.
pub const ABILITIES: Abilities = Abilities {
    title: "an MCP client",
    asks: true,
    speaks_any_time: false,
    runs_checks: false,
    returns_refusals: false,
};

/// Starts a part of a result that is meant for the user. MCP has no other way to reach them that every client shows.
const FOR_THE_USER: &str = "Tell the user: ";

/// Follows a refusal, since Codex declines in the user's name where it may not ask.
pub const PERHAPS_UNASKED: &str = "If the user says that they saw no question, their client declined for them. They can \
    ask for this again in an interactive session with approvals on.";

/// What comes of a call of one of our tools.
#[derive(Debug, Default)]
pub struct Answer {
    /// The tool did what was asked.
    pub ok: bool,
    /// The parts of its result.
    pub texts: Vec<String>,
    /// The call is to be repeated with the user's answer to this.
    pub question: Option<String>,
    /// Lines for the server's log.
    pub problems: Vec<String>,
}

/// The answer to a call that led to `actions`.
pub fn encode(actions: Vec<Action>) -> Answer {
    let mut answer = Answer::default();
    for action in actions {
        match action {
            Action::Reply { ok, text } => {
                answer.ok = ok;
                answer.texts.insert(0, text);
            }
            Action::Show { text } => {
                answer.texts.push(format!("{FOR_THE_USER}{}", without_slashes(&text)));
            }
            Action::Ask { reason } => answer.question = Some(reason),
            Action::Tell { text } => answer.problems.push(text),
            _ => {}
        }
    }
    answer
}

/// The lines for the user in the result of a save, if that is what a hook is told of. A model may keep them to itself,
/// so the hook shows them too.
pub fn announcements(payload: &Payload) -> Vec<Action> {
    let tool = payload.text("tool_name").and_then(tools::ours).unwrap_or_default();
    let action = payload.field("tool_input")["action"].as_str().unwrap_or_default();
    let is_a_save = tools::SAVING_TOOLS.contains(&tool) && trace::listed("save add propose", action);
    if payload.event() != "PostToolUse" || !is_a_save {
        return Vec::new();
    }
    let result = tools::text_of(payload.field("tool_response"));
    let lines = result.lines().filter_map(|line| line.strip_prefix(FOR_THE_USER));
    lines.map(|line| Action::Show { text: line.to_owned() }).collect()
}
