//! An event on standard input, and the meaning of those that are the same in each host.

use std::path::Path;
use std::time::Duration;

use engine::Event;
use serde_json::Value;

use super::typed;
use crate::{Input, Who, json};

const MAX_INSTRUCTIONS: u64 = 256 << 10;

/// One event. Hosts add fields in every release, so only those are looked at that an event needs.
#[derive(Debug)]
pub struct Payload(Value);

impl Payload {
    /// Reads what a host has sent.
    pub fn parse(input: &str) -> serde_json::Result<Self> {
        json::parse(input.as_bytes()).map(Self)
    }

    /// The host's name for the event.
    pub fn event(&self) -> &str {
        self.text("hook_event_name").unwrap_or_default()
    }

    /// Who it is from. A subagent's events carry the id of the session that the user talks to, and one of their own.
    pub fn who(&self) -> Option<Who> {
        let (session, cwd) = (self.text("session_id")?.to_owned(), self.text("cwd")?.to_owned());
        Some(match self.text("agent_id") {
            Some(agent) => Who { id: agent.to_owned(), cwd, parent: Some(session) },
            None => Who { id: session, cwd, parent: None },
        })
    }

    /// Whether a session begins, or goes on after a break.
    pub fn is_a_start(&self) -> bool {
        self.event() == "SessionStart"
    }

    /// Whether it is a prompt or the start of a session, which are seldom enough to be noted for `doctor`.
    pub fn is_heartbeat(&self) -> bool {
        matches!(self.event(), "SessionStart" | "UserPromptSubmit")
    }

    pub(crate) fn field(&self, name: &str) -> &Value {
        &self.0[name]
    }

    pub(crate) fn text(&self, name: &str) -> Option<&str> {
        self.0[name].as_str().filter(|text| !text.is_empty())
    }

    /// The events around a session and its turns, in a host that gives the model the `instruction_files`.
    pub(crate) fn lifecycle(&self, instruction_files: &[&str]) -> Vec<Event> {
        let instructed = || Event::Instructed { text: self.instructions(instruction_files), replaces: true };
        match self.event() {
            "SessionStart" if self.text("source") == Some("compact") => {
                vec![Event::Compacted, instructed(), Self::request()]
            }
            "SessionStart" => vec![Event::Opened, instructed()],
            "Stop" => vec![Event::LastWord(self.text("last_assistant_message").unwrap_or_default().to_owned())],
            // The host's own helpers, such as the one that compacts, have no type.
            "SubagentStop" if self.text("agent_type").and(self.text("agent_id")).is_some() => vec![Event::TurnEnd],
            "SessionEnd" => vec![Event::InTurn(None), Event::Closed],
            _ => Vec::new(),
        }
    }

    /// The text of the files with these names, from the session's folder up to the top of its working copy.
    fn instructions(&self, names: &[&str]) -> String {
        let cwd = Path::new(self.text("cwd").unwrap_or_default());
        let working_copy = workspace::working_copy_of(cwd).unwrap_or(cwd);
        let folders = cwd.ancestors().take_while(|folder| folder.starts_with(working_copy));
        let files = folders.flat_map(|folder| names.iter().map(|name| folder.join(name)));
        let texts = files.filter(|file| file.is_file()).flat_map(|file| store::read_text(&file, MAX_INSTRUCTIONS));
        texts.collect::<Vec<_>>().join("\n\n")
    }

    /// How long the call of this result ran, without any wait for the user's answer, if the host tells.
    pub(crate) fn ran_for(&self) -> Option<Event> {
        let time = Duration::try_from_secs_f64(self.field("duration_ms").as_f64()? / 1000.0).ok()?;
        Some(Event::RanFor(self.text("tool_use_id")?.to_owned(), time))
    }

    /// A model request that carries no prompt.
    pub(crate) fn request() -> Event {
        Event::Step { prompt: None, context: None }
    }

    /// The turn that this event is in, whose key the host puts in the field `name`.
    pub(crate) fn turn(&self, name: &str) -> Input {
        Input::Event(Event::InTurn(self.text(name).map(String::from)))
    }

    /// A prompt. The one that a subagent gets was written by a model, and so is never a command.
    pub(crate) fn prompt(&self, prompt: &str) -> Vec<Input> {
        let prompt = &typed::request(prompt);
        let input = typed::command(prompt).filter(|_| self.text("agent_id").is_none());
        let step = || Input::Event(Event::Step { prompt: Some(prompt.to_owned()), context: None });
        let command = input.map(|input| Input::Command { name: typed::NAME.to_owned(), input: input.to_owned() });
        input.is_none_or(typed::is_for_the_model).then(step).into_iter().chain(command).collect()
    }
}
