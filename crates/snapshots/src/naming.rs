//! Whether a call names a file.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use globset::{GlobBuilder, GlobSet};
use serde::{Deserialize, Serialize};

use crate::name::Name;
use crate::survey::pairs;

/// Absolute paths with their links resolved, or patterns of such paths.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Names {
    /// What it writes.
    pub(crate) files: BTreeSet<Name>,
    /// What it makes, moves or removes, with all that lies below.
    pub(crate) trees: BTreeSet<Name>,
    /// The trees that are only operands, which were not there before it.
    pub(crate) guessed: BTreeSet<Name>,
    /// For the target of each move, its source.
    #[serde(with = "pairs")]
    pub(crate) moves: BTreeMap<Name, Name>,
    /// The targets whose source was there before, and was not the session's.
    pub(crate) carried: BTreeSet<Name>,
    /// None of them is a pattern.
    pub(crate) are_literal: bool,
    #[serde(skip)]
    pub(crate) patterns: OnceCell<[GlobSet; 3]>,
}

impl Names {
    fn patterns(&self) -> &[GlobSet; 3] {
        let compile = |names: &BTreeSet<Name>| {
            let texts =
                names.iter().map(Name::to_string).filter(|text| !self.are_literal && trace::path::is_pattern(text));
            let globs = texts.flat_map(|text| GlobBuilder::new(&text).literal_separator(true).build());
            GlobSet::new(globs).unwrap_or_default()
        };
        self.patterns.get_or_init(|| [&self.files, &self.trees, &self.carried].map(compile))
    }

    pub(crate) fn has(&self, path: &Name) -> bool {
        let [files, trees, _] = self.patterns();
        self.files.contains(path) || files.is_match(path.path()) || lies_in(path, &self.trees, trees)
    }

    /// Whether what arrives at `path` was moved there from somewhere that held it before the call.
    pub(crate) fn carries(&self, path: &Name) -> bool {
        lies_in(path, &self.carried, &self.patterns()[2])
    }

    /// Where a move has taken `path` from.
    pub(crate) fn source_of(&self, path: &Name) -> Option<Name> {
        let (target, source) = path.ancestors().find_map(|above| self.moves.get_key_value(&above))?;
        let rest = path.below(target)?;
        Some(if rest.0.is_empty() { source.clone() } else { source.join(&rest.0) })
    }

    /// The files below `working_copy` that a file tool names.
    pub(crate) fn below(&self, working_copy: &Name) -> Vec<Name> {
        self.files
            .union(&self.trees)
            .filter_map(|name| name.below(working_copy))
            .filter(|name| !name.0.is_empty())
            .collect()
    }
}

fn lies_in(path: &Name, trees: &BTreeSet<Name>, patterns: &GlobSet) -> bool {
    !trees.is_empty() && path.ancestors().any(|above| trees.contains(&above) || patterns.is_match(above.path()))
}
