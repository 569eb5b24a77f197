//! Projects under the names that people know them by.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use evidence::Place;
use lessons::Scope;
use serde::Serialize;

use crate::Dashboard;

#[derive(Serialize)]
pub(crate) struct Project {
    key: String,
    /// Its remote, else its folder. Unknown until a session has run there.
    location: Option<String>,
}

impl Dashboard<'_> {
    /// Those with sessions, the most recently used first, and then those that only have lessons.
    pub(crate) fn projects(self) -> Result<Vec<Project>> {
        let of_place = |Place { root, project, identity }| {
            let is_a_folder = std::path::Path::new(&identity).is_absolute();
            Project { key: project, location: Some(if is_a_folder { root } else { identity }) }
        };
        let of_lesson = |entry: lessons::Entry| Project { key: entry.id.scope().key().to_owned(), location: None };
        let (places, lessons) = (self.book.evidence.places()?, self.book.library.list(None)?);
        let all = places.into_iter().map(of_place).chain(lessons.into_iter().map(of_lesson));
        let mut seen = BTreeSet::from([String::new()]);
        Ok(all.filter(|project| seen.insert(project.key.clone())).collect())
    }

    /// The latest working copy of the project with this key, with the lessons that it carries. No key means everywhere.
    pub(crate) fn enter(self, key: &str) -> Result<Scope> {
        if key.is_empty() {
            return Ok(Scope::Global);
        }
        let Some(place) = self.book.evidence.places()?.into_iter().find(|place| place.project == key) else {
            let known = self.projects()?.into_iter().find(|project| project.key == key);
            return Ok(Scope::Project(known.context("there is no such project")?.key));
        };
        let scope = Scope::working_copy(key, &place.root);
        self.book.library.enter(&scope)?;
        Ok(scope)
    }
}
