use engine::Event;
use serde::Deserialize;
use serde_json::Value;
use trace::Approval;
use ts_rs::TS;

/// Who an event is from.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct Who {
    /// The session's id.
    pub id: String,
    /// The folder that it is in now.
    pub cwd: String,
    /// For a subagent, the session that started it.
    pub parent: Option<String>,
}

/// What a host's event means.
#[derive(Debug)]
#[allow(missing_docs, reason = "the variants are documented")]
pub enum Input {
    /// Something for the engine.
    Event(Event),
    /// The host has loaded a skill for the model, from this folder.
    SkillLoaded { name: String, folder: String },
    /// The model calls one of our tools.
    Tool(ToolCall),
    /// The user types one of our slash commands.
    Command { name: String, input: String },
}

/// A call of one of our tools, with what only the host knows about the agent.
#[derive(Debug, Default)]
pub struct ToolCall {
    /// The tool's name.
    pub name: String,
    /// Its arguments, which the host has not checked.
    pub arguments: Value,
    /// The names of the agent's tools.
    pub tools: Vec<String>,
    /// The names of the agent's skills.
    pub skills: Vec<String>,
    /// The session's sandbox mode.
    pub sandbox: Option<String>,
    /// The call comes again with this, after the user was asked.
    pub approval: Option<Approval>,
}
