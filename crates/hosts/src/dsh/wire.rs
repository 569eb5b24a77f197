//! What the adapter and `steersman serve` say to each other, one JSON value a line.
//!
//! The adapter opens with a [`Hello`] and gets an offer. Each later [`Request`] gets one [`Response`]. Both ends ship
//! in one package, so this is private to it and may change in any release.

#![allow(missing_docs, reason = "fields are documented where their names do not say it all")]

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::Who;
use crate::web::{PageRequest, PageResponse};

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

#[derive(Debug, Deserialize, TS)]
pub struct Request {
    pub id: u32,
    pub session: Who,
    pub event: Event,
}

#[derive(Debug, Serialize, TS)]
pub struct Response {
    pub id: u32,
    /// Null if the request could not be handled.
    pub answer: Option<Answer>,
}

/// One of DSH's hooks, with what DSH passed to it.
#[derive(Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Event {
    /// A model request is about to be made.
    Step {
        /// The messages that are new in it.
        entering: Vec<Entering>,
        /// Our messages that the model can still see.
        context: Vec<String>,
        /// It is the first since DSH created or resumed the session.
        #[serde(default)]
        opening: bool,
    },
    /// Any tool is about to run.
    Call { call: Execution },
    /// What came of `approve` for a call.
    Answered { call_id: String, approval: Approval },
    /// A tool has returned.
    Result { call: Execution, result: ToolResult },
    /// The model has answered, and the turn will end unless it is held.
    Stopping {
        message: String,
        /// The event is sent again with this, after `checks`.
        checked: Option<Vec<Checked>>,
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
        /// The event is sent again with this, after `approve`.
        approval: Option<Approval>,
    },
    /// The user types one of our slash commands.
    Command { name: String, input: String },
    /// A browser asks DSH's web server for the dashboard. It belongs to no session.
    Page { request: PageRequest },
}

/// A message that enters the model's context.
#[derive(Debug, Deserialize, TS)]
pub struct Entering {
    #[ts(type = "unknown")]
    pub source: Value,
    pub text: String,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Execution {
    pub call_id: String,
    /// In code mode, the id of the call that it is made from.
    pub within: Option<String>,
    pub name: String,
    #[ts(type = "unknown")]
    pub arguments: Value,
}

#[derive(Debug, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ToolResult {
    pub is_error: bool,
    /// DSH's code for the error.
    pub code: Option<String>,
    /// What the model is shown.
    pub text: String,
}

/// What came of running one of the user's checks.
#[derive(Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Checked {
    Ran {
        #[ts(type = "number | null")]
        exit_code: Option<i64>,
        timed_out: bool,
        denied: bool,
        output: String,
    },
    Threw {
        error: String,
    },
}

#[derive(Clone, Copy, Debug, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Approval {
    Granted,
    Rejected,
    /// No one could be asked.
    Unavailable,
}

/// What the adapter is to do. What is absent needs no doing.
#[derive(Debug, Default, Serialize, TS)]
#[ts(optional_fields)]
pub struct Answer {
    /// Add these to the model's request.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub say: Option<Vec<Notice>>,
    /// Give the model this, and a step in which to act on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steer: Option<Notice>,
    /// Ask the user this, and send back what they say.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approve: Option<String>,
    /// Deny the call, with this for the model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deny: Option<String>,
    /// Run these in the session's sandbox, and send back what comes of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checks: Option<Vec<Check>>,
    /// Let the turn end, and tell the user this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unverified: Option<String>,
    /// The result of a tool or a slash command.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply: Option<Reply>,
    /// Change the session's sandbox to this mode.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sandbox: Option<&'static str>,
    /// Show the user these lines, and not the model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub show: Option<Vec<String>>,
    /// Tell the user of these.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problems: Option<Vec<String>>,
    /// Send the browser this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<PageResponse>,
}

/// A message for the model, of which the user sees the summary.
#[derive(Debug, Serialize, TS)]
pub struct Notice {
    pub text: String,
    pub summary: String,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Check {
    pub command: String,
    pub workdir: String,
    pub timeout_ms: u32,
}

#[derive(Debug, Serialize, TS)]
pub struct Reply {
    pub ok: bool,
    pub text: String,
}
