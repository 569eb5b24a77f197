//! The four `cybernetics_*` tools.

use std::num::NonZeroU16;

use control::{Mode, Sandbox, wording};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;

use crate::Action;
use crate::exchange::{Exchange, Reply};
use crate::protocol::Approval;

/// What only the host knows about the agent that calls a tool.
pub(crate) struct Host {
    pub(crate) tools: Vec<String>,
    pub(crate) sandbox: Option<String>,
    pub(crate) approval: Option<Approval>,
}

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

impl Exchange<'_> {
    fn gauge_lines(&self) -> String {
        let config = &self.engine.config.control;
        wording::gauges(&self.session.monitor.gauges(config, self.now), config)
    }

    pub(crate) fn snap_tool(&mut self, arguments: &SnapArguments) -> Reply {
        if let Some(mode) = arguments.mode {
            self.session.monitor.hold_mode(mode, self.now);
        }
        self.journal_state("snap", json!({ "forced": arguments.mode }));
        Ok(format!("{}\nrules: {}", self.gauge_lines(), self.engine.config.guard.summary()))
    }

    pub(crate) fn status_tool(&mut self, arguments: &StatusArguments) -> Reply {
        let (id, n) = (self.who.id.as_str(), arguments.n.map_or(50, |n| n.get().into()));
        let entries =
            self.engine.live.iter().flat_map(|live| live.journal.latest(id)).filter(|entry| entry["sid"] == id);
        let deltas: Vec<_> = entries.filter_map(|entry| entry["delta"].as_f64()).take(n).collect();
        let mean = deltas.iter().fold(0.0, |sum, delta| sum + delta) / deltas.len().max(1) as f64;
        Ok(format!("calls: {}\nmeanDelta: {mean:.3}\n{}", deltas.len(), self.gauge_lines()))
    }

    pub(crate) fn check_tool(&self, arguments: &CheckArguments, host: &Host) -> Reply {
        Ok(wording::controllability(&arguments.goal, &arguments.required_tools, &host.tools))
    }

    pub(crate) fn sandbox_tool(&mut self, &SandboxArguments { mode }: &SandboxArguments, host: &Host) -> Reply {
        let current = host.sandbox.as_deref();
        match host.approval {
            _ if current == Some(mode.name()) => {}
            None => {
                let (from, to) = (current.unwrap_or("?"), mode.name());
                let reason = self.language().pick(
                    format!("Change this session's sandbox from {from} to {to}?"),
                    format!("将本会话的沙箱从 {from} 改为 {to}？"),
                );
                self.act(Action::Approve { reason });
                return Err(wording::sandbox_unchanged(false).into());
            }
            Some(Approval::Rejected) => return Err(wording::sandbox_unchanged(true).into()),
            Some(Approval::Unavailable) if mode.widens(current) => return Err(wording::sandbox_unchanged(false).into()),
            Some(Approval::Granted | Approval::Unavailable) => {
                self.journal("sandbox-mode", json!({ "sandboxFrom": current, "sandboxTo": mode.name() }));
                self.act(Action::Sandbox { mode: mode.name() });
            }
        }
        Ok(wording::sandbox_changed(mode))
    }
}
