//! Any host that calls our tools over MCP.

use engine::{Abilities, Action};

/// The name under which a host knows our server.
pub const SERVER: &str = "steersman";

/// A server sees nothing but the calls of its own tools. Whether the user can be asked is settled at each question.
pub const ABILITIES: Abilities = Abilities { asks: true, speaks_any_time: false, runs_checks: false };

/// Starts a part of a result that is meant for the user. MCP has no other way to reach them that every client shows.
const FOR_THE_USER: &str = "Tell the user: ";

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
                // These hosts have no slash command of ours.
                let text = text.replace("/steersman forget", "steersman lesson archive");
                answer.texts.push(format!("{FOR_THE_USER}{text}"));
            }
            Action::Ask { reason } => answer.question = Some(reason),
            Action::Tell { text } => answer.problems.push(text),
            _ => {}
        }
    }
    answer
}
