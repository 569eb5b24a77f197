//! Which files are kept when there is no room for all.

use std::collections::{HashMap, HashSet};

use crate::config::{Config, bytes};
use crate::inventory::Ranked;
use crate::name::Name;

pub(crate) const MAX_FILES: usize = 10_000;

/// The files that get room. Within a rank a file among a few goes before one among thousands, and then the smaller.
pub(crate) fn allot<'a>(files: &'a [Ranked], config: &Config) -> HashSet<&'a Name> {
    let surroundings = |name: &Name| [name.parent(), name.folders().next().unwrap_or_default()];
    let mut crowds = HashMap::<Name, usize>::new();
    for folder in files.iter().flat_map(|file| surroundings(&file.name)) {
        *crowds.entry(folder).or_default() += 1;
    }
    let crowd = |name| surroundings(name).iter().map(|folder| crowds[folder]).sum::<usize>().ilog10();
    let mut line: Vec<_> = files.iter().filter(|file| file.size <= bytes(config.max_file_mb)).collect();
    line.sort_by_cached_key(|file| (file.rank, crowd(&file.name), file.size, &file.name));

    let mut room = bytes(config.max_snapshot_mb);
    let fits = |file: &&Ranked| room.checked_sub(file.size).map(|left| room = left).is_some();
    line.into_iter().filter(fits).take(MAX_FILES).map(|file| &file.name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lone_file_goes_before_a_crowd_of_smaller_ones() {
        let file = |name: String, size| Ranked { name: Name::of(name), rank: 2, size, is_kept: false };
        let mut files: Vec<_> = (0..MAX_FILES + 100).map(|n| file(format!("samples/{n}/a"), 1)).collect();
        files.push(file("docs/thesis.odt".to_owned(), 900_000));
        let allotted = allot(&files, &Config::default());
        assert_eq!((allotted.len(), allotted.contains(&Name::of("docs/thesis.odt"))), (MAX_FILES, true));
    }
}
