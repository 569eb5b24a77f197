//! Codex CLI, through its hooks and its logs.

mod items;
mod live;
pub(crate) mod log;
mod patch;
mod results;
mod rollout;
pub(crate) mod tools;

use engine::Abilities;

use crate::hook::{Hook, Host};

/// Codex runs a call that a hook wants to ask about. A hook runs outside the sandbox, so it runs no check.
const ABILITIES: Abilities =
    Abilities { title: "Codex", asks: false, speaks_any_time: true, runs_checks: false, returns_refusals: false };

/// The events that `connect` registers.
const HOOKS: &[Hook] = &[
    Hook::on("SessionStart"),
    Hook::on("UserPromptSubmit"),
    Hook::on_every_tool("PreToolUse"),
    Hook::on_every_tool("PermissionRequest"),
    Hook::on_every_tool("PostToolUse"),
    Hook::on("SubagentStop"),
    Hook::on("Stop"),
    Hook::on_leaving("Interrupt"),
    Hook::on_leaving("SessionEnd"),
];

/// All that `steersman hook codex` needs.
pub const HOST: Host = Host {
    name: "codex",
    abilities: ABILITIES,
    shows_whole_refusal: true,
    plugin_prefix: crate::tools::PREFIX,
    hooks: HOOKS,
    decode: live::decode,
};
