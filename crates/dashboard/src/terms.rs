//! A rule's terms as the form holds them.

use std::path::Path;

use lessons::Scope;
use serde::{Deserialize, Serialize};

use crate::mirror::mirror;

mirror!(enum Action = rules::Action { Block, Ask, Remind });

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Terms {
    commands: Vec<String>,
    paths: Vec<String>,
    reads: Vec<String>,
    finish: bool,
    require: Vec<String>,
    branch: Vec<String>,
    adds: Vec<String>,
    new: bool,
    with: Vec<String>,
    matches: Vec<String>,
    message: Vec<String>,
    action: Action,
}

impl From<rules::Terms> for Terms {
    fn from(terms: rules::Terms) -> Self {
        let rules::Terms { commands, paths, reads, finish, require, branch, adds, new, with, matches, message, action } =
            terms;
        let action = action.into();
        Self { commands, paths, reads, finish, require, branch, adds, new, with, matches, message, action }
    }
}

impl Terms {
    /// Holds them to all that `steersman rule add` does.
    pub(crate) fn checked_in(self, place: &Scope) -> Result<rules::Terms, rules::RuleError> {
        let Self { commands, paths, reads, finish, require, branch, adds, new, with, matches, message, action } = self;
        let action = action.into();
        rules::Terms { commands, paths, reads, finish, require, branch, adds, new, with, matches, message, action }
            .checked_within(place.root(), |path| Path::new(path).exists())
    }
}
