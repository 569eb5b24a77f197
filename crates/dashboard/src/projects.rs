//! Projects under the names that people know them by, and the working copy that stands for each.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result};
use evidence::Place;
use lessons::Scope;
use serde::Serialize;
use words::say;

use crate::Dashboard;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Project {
    key: String,
    /// Its remote, else its folder. Unknown until a session has run there.
    location: Option<String>,
}

impl Dashboard<'_> {
    /// Those with a working copy, in the order of [`Self::places`], and then those that only have lessons.
    pub(crate) fn projects(self) -> Result<Vec<Project>> {
        let of_place = |Place { root, project, identity }| {
            let is_a_folder = Path::new(&identity).is_absolute();
            Project { key: project, location: Some(if is_a_folder { root } else { identity }) }
        };
        let of_lesson = |entry: lessons::Entry| Project { key: entry.id.scope().key().to_owned(), location: None };
        let lessons = self.book.library.list(None)?;
        let all = self.places()?.into_iter().map(of_place).chain(lessons.into_iter().map(of_lesson));
        let mut seen = BTreeSet::from([String::new()]);
        Ok(all.filter(|project| seen.insert(project.key.clone())).collect())
    }

    /// One working copy of each project: the one that the dashboard was started in, else the latest that is still there.
    pub(crate) fn places(self) -> Result<Vec<Place>> {
        let mut places = self.book.evidence.places()?;
        if let Some(here) = self.here {
            let (root, project) = (here.working_copy.to_string_lossy().into_owned(), here.key());
            // Any folder would pass for a project.
            if workspace::is_working_copy(&here.working_copy) || places.iter().any(|place| place.project == project) {
                places.insert(0, Place { root, project, identity: here.identity.clone() });
            }
        }
        places.sort_by_cached_key(|place| !Path::new(&place.root).is_dir());
        let mut seen = BTreeSet::new();
        places.retain(|place| seen.insert(place.project.clone()));
        Ok(places)
    }

    /// The working copy of the project with this key, if it has one on the disk.
    pub(crate) fn working_copy(self, key: &str) -> Result<Option<workspace::Project>> {
        let place = self.places()?.into_iter().find(|place| place.project == key && Path::new(&place.root).is_dir());
        Ok(place.map(|Place { root, identity, .. }| workspace::Project { identity, working_copy: root.into() }))
    }

    /// The scope of the project with this key, with the lessons that its working copy carries. No key means everywhere.
    pub(crate) fn enter(self, key: &str) -> Result<Scope> {
        if key.is_empty() {
            return Ok(Scope::Global);
        }
        let Some(project) = self.working_copy(key)? else {
            let known = self.projects()?.into_iter().find(|project| project.key == key);
            return Ok(Scope::Project(known.with_context(|| say!(self.language, "page-no-such-project"))?.key));
        };
        let scope = Scope::working_copy(key, &project.working_copy.to_string_lossy());
        self.book.library.enter(&scope)?;
        Ok(scope)
    }
}
