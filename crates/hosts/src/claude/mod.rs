//! Claude Code, through its hooks and its logs.

mod live;
pub(crate) mod log;
mod results;
pub(crate) mod tools;

use engine::Abilities;

use crate::hook::{Hook, Host};

/// A hook runs outside the session's sandbox, so it is no place for the user's checks.
const ABILITIES: Abilities =
    Abilities { title: "Claude Code", asks: true, speaks_any_time: true, runs_checks: false, returns_refusals: false };

/// The events that `connect` registers.
const HOOKS: &[Hook] = &[
    Hook::on("SessionStart"),
    Hook::on("UserPromptSubmit"),
    Hook::on_every_tool("PreToolUse"),
    Hook::on_every_tool("PermissionRequest"),
    Hook::on_every_tool("PostToolUse"),
    Hook::on_every_tool("PostToolUseFailure"),
    Hook::on("PostToolBatch"),
    Hook::on("SubagentStart"),
    Hook::on("SubagentStop"),
    Hook::on("Stop"),
    Hook::on_leaving("SessionEnd"),
];

/// All that `steersman hook claude` needs.
pub const HOST: Host = Host {
    name: "claude",
    abilities: ABILITIES,
    shows_whole_refusal: false,
    plugin_prefix: crate::tools::PLUGIN_PREFIX,
    hooks: HOOKS,
    decode: live::decode,
};
