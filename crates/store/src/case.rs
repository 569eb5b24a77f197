//! Disks on which `Notes.txt` and `notes.txt` are one file, as is usual on macOS and Windows.

use std::fs;
use std::path::{Path, PathBuf};

/// Whether letter case tells two names apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    /// It does.
    Counts,
    /// It does not.
    Ignored,
}

impl Case {
    /// How it is on the disk that holds `folder`.
    pub fn at(folder: &Path) -> Self {
        let twin = folder.ancestors().find_map(in_other_case);
        // It answers to a name that it does not list.
        if twin.is_some_and(|twin| as_listed(&twin) != twin) { Self::Ignored } else { Self::Counts }
    }

    /// What all spellings of `name` have in common.
    pub fn fold(self, name: &str) -> String {
        if self == Self::Ignored { name.to_lowercase() } else { name.to_owned() }
    }
}

/// `path` with its last part spelt as its folder lists it, which is the only spelling that git knows it by.
pub fn as_listed(path: &Path) -> PathBuf {
    let respelt = || {
        // Where case counts, this nearly always spares reading the folder.
        in_other_case(path)?.symlink_metadata().and_then(|_| path.symlink_metadata()).ok()?;
        let listing = fs::read_dir(path.parent()?).ok()?.flatten();
        let names: Vec<_> = listing.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        Some(path.with_file_name(spelling(path.file_name()?.to_str()?, &names)?))
    };
    respelt().unwrap_or_else(|| path.to_owned())
}

fn in_other_case(path: &Path) -> Option<PathBuf> {
    let name = path.file_name()?.to_str()?;
    let other = [name.to_ascii_uppercase(), name.to_ascii_lowercase()].into_iter().find(|other| other != name)?;
    Some(path.with_file_name(other))
}

fn spelling<'a>(name: &str, listed: &'a [String]) -> Option<&'a str> {
    let alike = || listed.iter().find(|other| other.to_lowercase() == name.to_lowercase());
    listed.iter().find(|other| *other == name).or_else(alike).map(String::as_str)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_spelt_as_listed_and_an_exact_match_wins() {
        let listed = ["Makefile", "makefile", "Résumé.md"].map(String::from);
        let found = ["makefile", "RÉSUMÉ.MD", "other"].map(|name| spelling(name, &listed));
        assert_eq!(found, [Some("makefile"), Some("Résumé.md"), None]);
    }

    #[test]
    fn the_disk_is_taken_for_what_it_is() {
        let top = tempfile::tempdir().unwrap();
        let [lower, upper] = ["app", "APP"].map(|name| top.path().join(name));
        fs::create_dir(&lower).unwrap();
        // Where both can be made, the one must not pass for a spelling of the other.
        let case = if fs::create_dir(&upper).is_ok() { Case::Counts } else { Case::Ignored };
        assert_eq!((Case::at(&lower), as_listed(&upper) == lower), (case, case == Case::Ignored));
    }
}
