//! What Steersman adds to a host.

#![allow(missing_docs, reason = "fields are documented where their names do not say it all")]

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

/// What a host is to register. It never changes while the host runs.
#[derive(Debug, Default, Serialize, TS)]
pub struct Offer {
    pub tools: Vec<Tool>,
    pub commands: Vec<SlashCommand>,
    pub sections: Vec<Section>,
    /// The host's tools whose calls need approval if the guard fails to judge them.
    pub guarded: Vec<&'static str>,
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
    pub description: String,
    pub hint: &'static str,
}

/// A static part of the system prompt.
#[derive(Debug, Serialize, TS)]
pub struct Section {
    pub name: &'static str,
    pub order: u32,
    pub text: &'static str,
}
