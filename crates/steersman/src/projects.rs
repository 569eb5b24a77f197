//! Projects as a person knows them, in place of the keys that they are filed under.

use std::collections::HashMap;

use runtime::Sessions;
use workspace::Project;

use crate::app::{App, current_folder};

/// The identities of the projects that have been worked in lately, by their keys.
pub(crate) struct Projects(HashMap<String, String>);

impl Projects {
    /// A listing is still of use without them, so what cannot be read is left out.
    pub(crate) fn known(app: &App) -> Self {
        let saved = Sessions::projects(&app.home).unwrap_or_default();
        let here = current_folder().ok().map(|folder| Project::of(&folder));
        Self(saved.into_iter().chain(here.map(|project| (project.key(), project.identity))).collect())
    }

    /// The remote or the folder of the project with this key, or else the last part of that.
    pub(crate) fn label<'a>(&'a self, key: &'a str) -> &'a str {
        self.0.get(key).map_or_else(|| Project::name_in(key), |identity| Project::label(identity))
    }
}
