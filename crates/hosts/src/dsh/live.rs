//! The adapter's events.

use engine::Event;
use serde_json::Value;
use trace::{Approval, Ending, Report};

use super::wire::{self, Checked, Entering};
use super::{markers, results};
use crate::{Input, ToolCall};

/// What an event of the adapter's means, in order.
pub fn decode(event: wire::Event) -> Vec<Input> {
    let one = |event| vec![Input::Event(event)];
    match event {
        wire::Event::Step { entering, context, opening } => {
            let step = Event::Step { prompt: results::prompt(&entering), context: Some(context) };
            let opened = opening.then_some(Input::Event(Event::Opened));
            opened.into_iter().chain(entering.iter().filter_map(news)).chain(one(step)).collect()
        }
        wire::Event::Call { call } => one(Event::Call(results::call(call))),
        wire::Event::Answered { call_id, approval } => one(Event::Answered(call_id, answer(approval))),
        wire::Event::Result { call, result } => {
            let loads_a_skill = call.name == "skill" && !result.is_error;
            let skill = loads_a_skill.then(|| skill(&call.arguments["name"], &result.text)).flatten();
            results::result(results::call(call), result).into_iter().map(Input::Event).chain(skill).collect()
        }
        wire::Event::Stopping { message, checked } => {
            one(Event::Stopping { message, checked: checked.map(|all| all.into_iter().map(check).collect()) })
        }
        wire::Event::TurnEnd => one(Event::TurnEnd),
        wire::Event::Tool { name, arguments, tools, skills, sandbox, approval } => {
            vec![Input::Tool(ToolCall { name, arguments, tools, skills, sandbox, approval: approval.map(answer) })]
        }
        wire::Event::Command { name, input } => vec![Input::Command { name, input }],
        wire::Event::Page { .. } => Vec::new(),
    }
}

/// The name under which `doctor` reports when an event like this last came.
pub fn hook_name(event: &wire::Event) -> &'static str {
    match event {
        wire::Event::Step { .. } => "step",
        wire::Event::Call { .. } | wire::Event::Answered { .. } => "call",
        wire::Event::Result { .. } => "result",
        wire::Event::Stopping { .. } => "gate",
        wire::Event::TurnEnd => "turn-end",
        wire::Event::Tool { .. } => "tool",
        wire::Event::Command { .. } => "command",
        wire::Event::Page { .. } => "page",
    }
}

/// What DSH itself says in a message: that a job has ended, that the prompt has named a skill, or an AGENTS.md.
fn news(message: &Entering) -> Option<Input> {
    if message.source["kind"] == "skill-invocation" {
        return skill(&message.source["name"], &message.text);
    }
    results::job_end(message).map(Event::JobEnded).or_else(|| results::instructions(message)).map(Input::Event)
}

fn skill(name: &Value, text: &str) -> Option<Input> {
    Some(Input::SkillLoaded { name: name.as_str()?.to_owned(), folder: results::skill_folder(text)? })
}

fn answer(approval: wire::Approval) -> Approval {
    match approval {
        wire::Approval::Granted => Approval::Granted,
        wire::Approval::Rejected => Approval::Rejected,
        wire::Approval::Unavailable => Approval::Unavailable,
    }
}

fn check(checked: Checked) -> Report {
    let (ending, output) = match checked {
        Checked::Ran { timed_out: true, output, .. } => (Ending::TimedOut, output),
        Checked::Ran { denied: true, exit_code, output, .. } if exit_code != Some(0) => (Ending::Stopped, output),
        Checked::Ran { exit_code, output, .. } => (markers::exited(exit_code), output),
        Checked::Threw { error } => (Ending::Error { code: None }, error),
    };
    Report { ending, output, job: None }
}
