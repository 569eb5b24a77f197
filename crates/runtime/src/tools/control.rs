//! The four `cybernetics_*` tools.

use std::num::NonZeroU16;

use control::{Mode, Sandbox, SandboxChange, wording};
use engine::{Action, Event};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use trace::Approval;
use words::say;

use crate::locked::{LockedSession, Reply};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SnapArguments {
    mode: Option<Mode>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct StatusArguments {
    n: Option<NonZeroU16>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub(crate) struct CheckArguments {
    goal: String,
    required_tools: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SandboxArguments {
    mode: Sandbox,
}

fn gauges(locked: &LockedSession) -> String {
    let config = &locked.stores.config.control;
    wording::gauges(&locked.session.agent.monitor.gauges(config, locked.now), config)
}

pub(super) fn snap(locked: &mut LockedSession, arguments: &SnapArguments) -> String {
    locked.handle(Event::Snap(arguments.mode));
    format!("{}\nrules: {}", gauges(locked), locked.stores.config.guard.summary())
}

pub(super) fn status(locked: &LockedSession, arguments: &StatusArguments) -> String {
    let id = locked.session.id.as_str();
    let window = arguments.n.map_or(50, |calls| calls.get().into());
    let entries = locked.live.journal.latest(id).filter(|entry| entry["sid"] == id);
    let deltas: Vec<_> = entries.filter_map(|entry| entry["delta"].as_f64()).take(window).collect();
    // The `sum` of no floats is -0.0, which would be printed with its sign.
    let mean = deltas.iter().fold(0.0, |sum, delta| sum + delta) / deltas.len().max(1) as f64;
    format!("calls: {}\nmeanDelta: {mean:.3}\n{}", deltas.len(), gauges(locked))
}

pub(super) fn check(arguments: &CheckArguments, tools: &[String]) -> String {
    wording::controllability(&arguments.goal, &arguments.required_tools, tools)
}

pub(super) fn sandbox(
    locked: &mut LockedSession,
    &SandboxArguments { mode }: &SandboxArguments,
    current: Option<&str>,
    approval: Option<Approval>,
) -> Reply {
    match mode.change_from(current, approval) {
        SandboxChange::Needless => {}
        SandboxChange::Ask => {
            let (from, to) = (current.unwrap_or("?"), mode.name());
            let reason = say!(locked.language(), "control-sandbox-question", from, to);
            locked.actions.push(Action::Ask { reason });
            return Err(wording::sandbox_unchanged(false).into());
        }
        SandboxChange::Declined => return Err(wording::sandbox_unchanged(true).into()),
        SandboxChange::Unapproved => return Err(wording::sandbox_unchanged(false).into()),
        SandboxChange::Make => {
            locked.journal("sandbox-mode", json!({ "sandboxFrom": current, "sandboxTo": mode.name() }));
            locked.actions.push(Action::Sandbox { mode: mode.name() });
        }
    }
    Ok(wording::sandbox_changed(mode))
}
