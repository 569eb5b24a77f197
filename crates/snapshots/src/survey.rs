//! What a look at a working copy finds besides its files.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::name::Name;
use crate::refs::Refs;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Survey {
    /// The top, if git follows it, and each repository or submodule inside. Refs are absent where git could not say.
    #[serde(with = "pairs")]
    pub(crate) repositories: BTreeMap<Name, Option<Refs>>,
    /// The folders that were not looked into.
    #[serde(with = "pairs")]
    pub(crate) unseen: BTreeMap<Name, Unseen>,
    /// Folders that look like a tool's, and are looked into since git tracks files in them.
    #[serde(default)]
    pub(crate) vendored: BTreeSet<Name>,
}

/// Why a folder was not looked into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Unseen {
    /// A tool is known to make it again.
    Recreated,
    /// It holds the history of a version control system, which a part of an earlier state would only damage.
    History,
    /// It is past a limit, or cannot be read.
    Unlisted,
}

impl Default for Survey {
    /// Nothing has been looked at.
    fn default() -> Self {
        let unseen = BTreeMap::from([(Name::default(), Unseen::Unlisted)]);
        Self { repositories: BTreeMap::new(), unseen, vendored: BTreeSet::new() }
    }
}

impl Survey {
    /// Why nothing is known of what is at `name`, if that is so.
    pub(crate) fn hides(&self, name: &Name) -> Option<Unseen> {
        name.ancestors().find_map(|folder| self.unseen.get(&folder)).copied()
    }

    pub(crate) fn sees(&self, name: &Name) -> bool {
        self.hides(name).is_none()
    }

    /// The folder of the innermost repository that holds `name`.
    pub(crate) fn repository_of(&self, name: &Name) -> Option<&Name> {
        name.ancestors().find_map(|folder| self.repositories.get_key_value(&folder)).map(|(folder, _)| folder)
    }

    pub(crate) fn refs(&self, repository: &Name) -> Option<&Refs> {
        self.repositories.get(repository)?.as_ref()
    }

    /// The commit that the top is at.
    pub(crate) fn commit(&self) -> Option<&str> {
        self.refs(&Name::default())?.head.as_deref()
    }
}

/// A map as a list, since a name need not be text and so cannot be a key in JSON.
pub(crate) mod pairs {
    use super::{BTreeMap, Deserialize, Name, Serialize};

    pub(crate) fn serialize<V: Serialize, S: serde::Serializer>(
        map: &BTreeMap<Name, V>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.collect_seq(map)
    }

    pub(crate) fn deserialize<'d, V: Deserialize<'d>, D: serde::Deserializer<'d>>(
        from: D,
    ) -> Result<BTreeMap<Name, V>, D::Error> {
        Ok(Vec::deserialize(from)?.into_iter().collect())
    }
}
