//! The model's tool for skills.

use std::path::Path;

use engine::{Action, Event};
use schemars::JsonSchema;
use serde::Deserialize;
use skills::{Change, Draft, Error, Request, Scope, wording};
use trace::Approval;

use super::arguments::required;
use crate::locked::{LockedSession, Reply};
use crate::scorebook::skill_subject;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Arguments {
    action: Verb,
    /// Kebab-case. Every action but list needs it.
    name: Option<String>,
    /// create, edit: one line on what it does.
    description: Option<String>,
    /// create, edit: Markdown, without front matter.
    body: Option<String>,
    /// create, edit: optional.
    when_to_use: Option<String>,
    /// create: `project` if only for this repository.
    scope: Option<Scope>,
    /// patch: text that occurs exactly once.
    find: Option<String>,
    /// patch
    replace: Option<String>,
    /// write_file, remove_file: a path inside the skill.
    path: Option<String>,
    /// write_file
    content: Option<String>,
    /// restore: a number from history.
    version: Option<u32>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Verb {
    Create,
    Patch,
    Edit,
    WriteFile,
    RemoveFile,
    Delete,
    Pin,
    Unpin,
    List,
    History,
    Restore,
}

pub(crate) fn skill_loaded(locked: &mut LockedSession, name: &str, folder: &str) {
    let stores = locked.stores;
    if !stores.config.skills.skills.enabled {
        return;
    }
    let shelves = stores.shelves(&locked.session.agent.place);
    for shelf in shelves.each() {
        let is_from_here = stores.problems.check(shelf.record_use(name, folder.as_ref(), locked.now)) == Some(true);
        if is_from_here {
            if let Ok(skill) = shelf.owned(name) {
                locked.handle(Event::SkillGiven(skill_subject(name, &skill)));
            }
            return;
        }
    }
}

/// `catalog` names every skill that the host offers the agent, from whichever folder.
pub(crate) fn run(
    locked: &mut LockedSession,
    arguments: Arguments,
    catalog: &[String],
    approval: Option<Approval>,
) -> Reply {
    let (shelves, now) = (locked.stores.shelves(&locked.session.agent.place), locked.now);
    if matches!(arguments.action, Verb::List) {
        return Ok(wording::listing(&[shelves.list(now), shelves.archived(now)].concat()));
    }
    let name = required(arguments.name.clone(), "name")?;
    let creates = matches!(arguments.action, Verb::Create);
    // A new skill of that name would hide a bundled one, or be hidden by one in another folder.
    if catalog.contains(&name) && matches!(shelves.holding(&name).owned(&name), Err(Error::NotFound(_))) {
        return Err(if creates { Error::Exists(name) } else { Error::NotOurs(name) }.into());
    }
    let shelf = match arguments.scope.or(creates.then_some(Scope::Global)) {
        Some(scope) => shelves.of(scope).map_err(ToString::to_string)?,
        None => shelves.holding(&name),
    };
    let Some((request, verb)) = request(arguments)? else { return Ok(wording::history(&shelf.versions(&name, now)?)) };
    shelves.check(shelf, &name, &request, now)?;
    if shelf.scope() == Scope::Project {
        require_approval(locked, &name, &request, &shelf.root().join(&name), approval)?;
    }
    match request {
        Request::Create(draft) => shelf.create(&name, &draft, now)?,
        Request::Archive => shelf.archive(&name, now)?,
        Request::Restore(version) => shelf.restore(&name, version, now)?,
        Request::Change(change) => {
            let version = shelf.change(&name, &change, now)?;
            return Ok(format!("{verb} the skill \"{name}\", now at v{version}."));
        }
    }
    Ok(format!("{verb} the skill \"{name}\"."))
}

/// What the arguments ask to be written, if anything, and the words that report it done.
fn request(arguments: Arguments) -> Result<Option<(Request, &'static str)>, String> {
    let Arguments { action, description, body, when_to_use, find, replace, path, content, version, .. } = arguments;
    let draft = Draft { description, body, when_to_use };
    let change = |change, verb| (Request::Change(change), verb);
    Ok(Some(match action {
        Verb::Create => (Request::Create(draft), "Created"),
        Verb::Patch => {
            change(Change::Patch { find: required(find, "find")?, replace: required(replace, "replace")? }, "Patched")
        }
        Verb::Edit if draft == Draft::default() => {
            return Err("This action needs `description`, `body` or `when_to_use`.".into());
        }
        Verb::Edit => change(Change::Edit(draft), "Edited"),
        Verb::WriteFile => change(
            Change::WriteFile { path: required(path, "path")?, content: required(content, "content")? },
            "Wrote the file in",
        ),
        Verb::RemoveFile => change(Change::RemoveFile { path: required(path, "path")? }, "Removed the file from"),
        Verb::Pin => change(Change::Pin(true), "Pinned"),
        Verb::Unpin => change(Change::Pin(false), "Unpinned"),
        Verb::Delete => (Request::Archive, "Archived"),
        Verb::Restore => (Request::Restore(version), "Restored"),
        Verb::History | Verb::List => return Ok(None),
    }))
}

/// We write outside the host's sandbox, and into files that may be committed, so each write in a project is asked for.
/// The host then repeats the call with the answer.
fn require_approval(
    locked: &mut LockedSession,
    name: &str,
    request: &Request,
    folder: &Path,
    approval: Option<Approval>,
) -> Result<(), String> {
    match approval {
        Some(Approval::Granted) => Ok(()),
        Some(Approval::Rejected) => Err(wording::DECLINED.to_owned()),
        Some(Approval::Unavailable) => Err(wording::unapproved(request, folder)),
        None => {
            let reason = wording::question(name, request, folder, locked.language());
            locked.actions.push(Action::Ask { reason });
            Err(wording::unapproved(request, folder))
        }
    }
}
