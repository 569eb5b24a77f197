//! What an adapter and `steersman serve` say to each other, one JSON value a line.
//!
//! The adapter opens with a [`Hello`] and gets an [`Offer`]. Each later [`Request`] gets one [`Response`]. Both ends
//! ship in one package, so this is private to it and may change in any release.

#![allow(missing_docs, reason = "fields are documented where their names do not say it all")]

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use trace::{Invocation, Report};
use ts_rs::TS;

#[derive(Debug, Default, Deserialize, TS)]
#[serde(default)]
pub struct Hello {
    /// The settings that the host gave the plugin.
    #[ts(type = "unknown")]
    pub row: Value,
    /// The ids and packages of the plugins that the host loads.
    pub plugins: Vec<String>,
    /// Why the previous child ended, if there was one.
    pub restarted: Option<String>,
}

/// What the adapter is to register with the host. It never changes while the host runs.
#[derive(Debug, Default, Serialize, TS)]
pub struct Offer {
    pub tools: Vec<Tool>,
    pub commands: Vec<SlashCommand>,
    pub sections: Vec<Section>,
    /// The guard is on, so a shell call that it fails to judge needs approval.
    pub guards: bool,
    /// The gates are on, so a turn that they fail to judge is unverified.
    pub holds: bool,
    /// Lines for the user.
    pub problems: Vec<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct Tool {
    pub name: &'static str,
    pub description: &'static str,
    #[ts(type = "object")]
    pub parameters: Value,
}

#[derive(Debug, Serialize, TS)]
pub struct SlashCommand {
    pub name: &'static str,
    pub description: &'static str,
    pub hint: &'static str,
}

/// A static part of the system prompt.
#[derive(Debug, Serialize, TS)]
pub struct Section {
    pub name: &'static str,
    pub order: u32,
    pub text: &'static str,
}

#[derive(Debug, Deserialize, TS)]
pub struct Request {
    pub id: u32,
    pub session: SessionRef,
    pub event: Event,
}

#[derive(Debug, Serialize, TS)]
pub struct Response {
    pub id: u32,
    /// Null if the request could not be handled.
    pub actions: Option<Vec<Action>>,
}

/// Who an event is from. It travels with every event, so that a restarted child needs no catching up.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct SessionRef {
    pub id: String,
    pub cwd: String,
    /// For a subagent, the session that the user talks to.
    pub root: Option<String>,
    /// The user has switched recall, learning and notices off.
    pub off: bool,
}

impl SessionRef {
    /// The id of the session that the user talks to.
    pub(crate) fn family(&self) -> &str {
        self.root.as_ref().unwrap_or(&self.id)
    }
}

#[derive(Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Event {
    /// A model request is about to be made.
    Step {
        /// The user's new message, if the request carries one.
        prompt: Option<String>,
        /// Our messages that the model can still see.
        context: Vec<String>,
    },
    /// Any tool is about to run.
    Call { call: Invocation },
    /// What came of the `approve` action for a call.
    Answered { call_id: String, approval: Approval },
    /// A tool has returned.
    Result { call: Invocation, report: Report },
    /// The host says, outside any call, that a background job has ended.
    JobEnded { report: Report },
    /// The host has loaded a skill for the model, from this folder.
    SkillLoaded { name: String, folder: String },
    /// The model has answered, and the turn will end unless it is held.
    Stopping {
        /// The answer.
        message: String,
        /// How often this turn has been held.
        holds: u32,
        /// The event is sent again with this, after `check` actions.
        checked: Option<Vec<Report>>,
    },
    /// A turn is over, however it ended.
    TurnEnd,
    /// The model calls one of our tools.
    Tool {
        name: String,
        #[ts(type = "unknown")]
        arguments: Value,
        /// The names of the agent's tools.
        tools: Vec<String>,
        /// The names of the agent's skills.
        skills: Vec<String>,
        /// The session's sandbox mode.
        sandbox: Option<String>,
        /// The event is sent again with this, after an `approve` action.
        approval: Option<Approval>,
    },
    /// A browser asks the host's web server for the dashboard. It belongs to no session, and the engine passes it over.
    Page { request: PageRequest },
    /// The user types one of our slash commands.
    Command { name: String, input: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Approval {
    Granted,
    Rejected,
    /// No one could be asked.
    Unavailable,
}

impl Event {
    /// The name under which `doctor` reports when this last happened.
    pub(crate) fn hook(&self) -> &'static str {
        match self {
            Self::Step { .. } => "step",
            Self::Call { .. } | Self::Answered { .. } => "call",
            Self::Result { .. } | Self::JobEnded { .. } => "result",
            Self::SkillLoaded { .. } => "skill",
            Self::Stopping { .. } => "gate",
            Self::TurnEnd => "turn-end",
            Self::Tool { .. } => "tool",
            Self::Command { .. } => "command",
            Self::Page { .. } => "page",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Action {
    /// Show the model `text`, and the user `summary`.
    Say { text: String, summary: String },
    /// The result of a tool or a slash command.
    Reply { ok: bool, text: String },
    /// Ask the user, and send back what they say.
    Approve { reason: String },
    /// Let the call run.
    Proceed,
    /// Do not let the call run, and give the model this in place of its result.
    Refuse { text: String },
    /// Run a command in the session's sandbox, and send back what comes of it.
    Check { command: String, folder: String, timeout_ms: u32 },
    /// As `say`, and give the model a step in which to act on it.
    Hold { text: String, summary: String },
    /// Let the turn end, and tell the user that it did not pass.
    Unverified { text: String },
    /// Send the browser this.
    Page { response: PageResponse },
    /// Change the session's sandbox mode.
    Sandbox { mode: &'static str },
    /// Set the session's off switch.
    Switch { off: bool },
    /// Tell the user of a problem.
    Tell { text: String },
}

#[derive(Debug, Deserialize, TS)]
pub struct PageRequest {
    pub method: String,
    /// The path below the dashboard's own.
    pub path: String,
    /// With their names in lower case.
    pub headers: BTreeMap<String, String>,
    pub body: String,
    /// It comes from this machine.
    pub local: bool,
    /// The host has checked the user's login, the Host and the Origin itself.
    pub vouched: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct PageResponse {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: String,
}
