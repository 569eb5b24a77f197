//! Everything that this part says to the model or asks the user, apart from the refusals in [`Error`](crate::Error).

use std::path::Path;

use store::Version;
use trace::text::one_line;
use trace::{Language, redact};
use words::say;

use crate::{Change, Entry, Request, Scope, Status};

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
    let line = |Entry { name, scope, status, version, uses, description, .. }: &Entry| {
        let scope = if *scope == Scope::Project { "project, " } else { "" };
        format!("- {name} ({scope}{}, v{version}, {uses} uses): {}", status.name(), one_line(description, 100))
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

/// Asks the user whether `request` may be carried out on the project's skill `name`, which lies in `folder`.
pub fn question(name: &str, request: &Request, folder: &Path, language: Language) -> String {
    let kind = match request {
        Request::Create(_) => "create",
        Request::Change(Change::Patch { .. }) => "patch",
        Request::Change(Change::Edit(_)) => "edit",
        Request::Change(Change::WriteFile { .. }) => "write-file",
        Request::Change(Change::RemoveFile { .. }) => "remove-file",
        Request::Change(Change::Pin(true)) => "pin",
        Request::Change(Change::Pin(false)) => "unpin",
        Request::Archive => "archive",
        Request::Restore(_) => "restore",
    };
    let question = say!(language, "skills-question", request = kind, name, folder = shown(&folder.to_string_lossy()));
    [question].into_iter().chain(gist(request)).collect::<Vec<_>>().join("\n")
}

/// The beginning of each text that a request would write, so that the user sees what they agree to.
fn gist(request: &Request) -> Vec<String> {
    match request {
        Request::Create(draft) | Request::Change(Change::Edit(draft)) => {
            [&draft.description, &draft.when_to_use, &draft.body]
                .into_iter()
                .flatten()
                .map(|text| shown(text))
                .collect()
        }
        Request::Change(Change::Patch { find, replace }) => {
            vec![format!("- {}", shown(find)), format!("+ {}", shown(replace))]
        }
        Request::Change(Change::WriteFile { path, content }) => vec![shown(path), shown(content)],
        Request::Change(Change::RemoveFile { path }) => vec![shown(path)],
        Request::Restore(Some(number)) => vec![format!("--version {number}")],
        Request::Change(Change::Pin(_)) | Request::Archive | Request::Restore(None) => Vec::new(),
    }
}

fn shown(text: &str) -> String {
    one_line(&redact(text), 300).replace(char::is_control, "\u{fffd}")
}

/// Tells the user of a project's skill that the curator would have archived, were it a global one.
pub fn left_idle(name: &str, folder: &Path) -> String {
    format!(
        "the skill {name} in {} has long gone unused; in that project, `steersman skill archive {name}` retires it \
        and `steersman skill pin {name}` keeps it",
        folder.display()
    )
}

/// The tool's answer when the user has said no.
pub const DECLINED: &str = "The user declined, so nothing was written in the project. Do not write it another way.";

/// The tool's answer when no one could be asked about the project's skill in `folder`.
pub fn unapproved(request: &Request, folder: &Path) -> String {
    let instead = match request {
        Request::Create(_) => " If it suits every project, leave `scope` out.",
        _ => "",
    };
    format!(
        "Nothing was written: a project's skills change only with the user's approval, and no one can be asked in this \
        session. Tell the user that they can ask for it again in an interactive session with approvals on, or make \
        the change in {} themselves.{instead}",
        folder.display()
    )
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
