//! Everything that this part says to the model, apart from the refusals in [`Error`](crate::Error).

use store::Version;
use trace::text::one_line;

use crate::{Entry, Status};

/// The name of the model's tool.
pub const TOOL: &str = "skill_manage";

/// The tool's description.
pub const TOOL_DESCRIPTION: &str = "Write and maintain skills: procedures that later sessions can load. Only skills \
    made with this tool can be changed. Prefer `patch` to `edit`. `delete` archives, `pin` keeps an idle skill, and \
    `restore` undoes the last change or brings back an archived skill.";

/// The static section of the system prompt.
pub const GUIDANCE: &str = "After a hard-won success, or when the user corrects how you did something, save the \
    procedure with `skill_manage`. Save only what has worked, and keep it short: the steps, the pitfalls, and how to \
    verify the result. If a skill that you loaded proves wrong or incomplete, patch it at once. Procedures are skills; \
    facts are lessons.";

/// The tool's answer to `list`. Other people's skills are in the model's catalog already.
pub fn listing(entries: &[Entry]) -> String {
    let line = |Entry { name, status, version, uses, description, .. }: &Entry| {
        format!("- {name} ({}, v{version}, {uses} uses): {}", status.name(), one_line(description, 100))
    };
    let lines: Vec<_> = entries.iter().filter(|entry| entry.status != Status::Foreign).map(line).collect();
    if lines.is_empty() { "No skill has been made with this tool yet.".to_owned() } else { lines.join("\n") }
}

/// The tool's answer to `history`.
pub fn history(versions: &[Version]) -> String {
    let line = |Version { number, until, reason, .. }: &Version| format!("- version {number}: {reason} {until:.0}");
    let lines: Vec<_> = versions.iter().rev().take(20).map(line).collect();
    if lines.is_empty() { "It has no earlier version.".to_owned() } else { lines.join("\n") }
}

/// Points to a skill that quotes the error which a call has just met.
pub fn mentions_error(name: &str) -> String {
    format!("Steersman: the skill `{name}` mentions this error. Load it if you have not.")
}

/// What is left of a skill that has been merged, so that references to it still lead somewhere.
pub fn pointer_to(successor: &str) -> crate::Draft {
    crate::Draft {
        description: Some(format!("Merged into the skill {successor}.")),
        body: Some(format!("This skill is now part of `{successor}`. Load that one.")),
        when_to_use: Some(String::new()),
    }
}
