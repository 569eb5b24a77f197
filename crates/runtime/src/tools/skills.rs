//! The model's tool for skills.

use engine::Event;
use schemars::JsonSchema;
use serde::Deserialize;
use skills::{Change, Draft, Error, wording};

use super::arguments::required;
use crate::scorebook::skill_subject;
use crate::visit::{Reply, Visit};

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

pub(crate) fn skill_loaded(visit: &mut Visit, name: &str, folder: &str) {
    let shelf = &visit.stores.shelf;
    if visit.stores.config.skills.skills.enabled
        && visit.stores.problems.check(shelf.record_use(name, folder.as_ref(), visit.now)) == Some(true)
        && let Ok(skill) = shelf.owned(name)
    {
        visit.handle(Event::SkillGiven(skill_subject(name, &skill)));
    }
}

/// `catalog` names every skill that the host offers the agent, from whichever folder.
pub(crate) fn run(visit: &Visit, arguments: Arguments, catalog: &[String]) -> Reply {
    let name = arguments.name.clone().unwrap_or_default();
    let elsewhere = catalog.contains(&name) && matches!(visit.stores.shelf.owned(&name), Err(Error::NotFound(_)));
    match arguments.action {
        Verb::List => {
            Ok(wording::listing(&[visit.stores.shelf.list(visit.now), visit.stores.shelf.archived(visit.now)].concat()))
        }
        // A new skill of that name would hide a bundled one, or be hidden by a project's.
        Verb::Create if elsewhere => Err(Error::Exists(name).into()),
        _ if elsewhere => Err(Error::NotOurs(name).into()),
        _ => manage(visit, arguments),
    }
}

fn manage(visit: &Visit, arguments: Arguments) -> Reply {
    let Arguments { action, name, description, body, when_to_use, find, replace, path, content, version } = arguments;
    let (shelf, name, now) = (&visit.stores.shelf, required(name, "name")?, visit.now);
    let draft = Draft { description, body, when_to_use };
    let change = |change, verb| -> Reply {
        Ok(format!("{verb} the skill \"{name}\", now at v{}.", shelf.change(&name, &change, now)?))
    };
    let done = |result: skills::Result<()>, verb| Ok(result.map(|()| format!("{verb} the skill \"{name}\"."))?);
    match action {
        Verb::Create => done(shelf.create(&name, &draft, now), "Created"),
        Verb::Patch => {
            change(Change::Patch { find: required(find, "find")?, replace: required(replace, "replace")? }, "Patched")
        }
        Verb::Edit if draft == Draft::default() => {
            Err("This action needs `description`, `body` or `when_to_use`.".into())
        }
        Verb::Edit => change(Change::Edit(draft), "Edited"),
        Verb::WriteFile => change(
            Change::WriteFile { path: required(path, "path")?, content: required(content, "content")? },
            "Wrote the file in",
        ),
        Verb::RemoveFile => change(Change::RemoveFile { path: required(path, "path")? }, "Removed the file from"),
        Verb::Pin => change(Change::Pin(true), "Pinned"),
        Verb::Unpin => change(Change::Pin(false), "Unpinned"),
        Verb::Delete => done(shelf.archive(&name, now), "Archived"),
        Verb::Restore => done(shelf.restore(&name, version, now), "Restored"),
        Verb::History | Verb::List => Ok(wording::history(&shelf.versions(&name, now)?)),
    }
}
