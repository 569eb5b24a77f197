//! The version that each file goes back to in an undo, and what stands in its way.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use store::Case;

use crate::log::{Log, Step};
use crate::name::Name;
use crate::state::{State, Version};
use crate::{Error, Result};

/// The version that a path goes back to.
pub(crate) struct Target {
    pub(crate) version: Version,
    /// Why what has happened since stands in the way.
    pub(crate) hindrance: Option<Skip>,
}

/// Why a file is left as it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "why", content = "cause", rename_all = "camelCase")]
pub enum Skip {
    /// Someone else has changed it since.
    ChangedSince,
    /// Its earlier content cannot be had.
    NotKept,
    /// Its present content is past a limit, so replacing it could not be undone.
    TooLarge,
    /// It was moved here from a place that it cannot go back to.
    OnlyCopy,
    /// Writing it failed.
    Failed(String),
}

/// The files that the `chosen` of all `steps` have changed, each with the version that it had before them.
pub(crate) fn targets(log: &Log, steps: &[Step], chosen: &[&Step], case: Case) -> Result<BTreeMap<Name, Target>> {
    let chosen: BTreeSet<_> = chosen.iter().map(|step| step.id).collect();
    let first = chosen.first().copied().unwrap_or_default();
    // A later step and the undo that took it back have cancelled each other.
    let undone = steps.iter().filter(|step| step.id > first).filter_map(|step| Some([step.id, step.undone_by?]));
    let cancelled: BTreeSet<_> = undone.flatten().collect();
    let mut targets = BTreeMap::<Name, Target>::new();
    let mut changed_since = Vec::new();
    for (step, change) in log.changes_from(first)? {
        if chosen.contains(&step) {
            targets.entry(change.name).or_insert(Target { version: change.before, hindrance: None });
        } else if !cancelled.contains(&step) {
            // Names that begin alike are neighbours in the map, so a database's journals follow it.
            let owner = change.name.owner();
            let near = targets.range_mut(Name(owner.to_vec())..).take_while(|(name, _)| name.0.starts_with(owner));
            for (_, target) in near.filter(|(name, _)| name.owner() == owner) {
                target.hindrance = Some(Skip::ChangedSince);
            }
            changed_since.push(change.name);
        }
    }
    spare_other_spellings(&mut targets, &changed_since, case);
    Ok(targets)
}

/// Where case is ignored, bringing back `notes.txt` would replace a `Notes.txt` that someone has written since.
fn spare_other_spellings(targets: &mut BTreeMap<Name, Target>, changed_since: &[Name], case: Case) {
    let mut spellings = BTreeMap::<_, BTreeSet<_>>::new();
    for name in changed_since {
        spellings.entry(case.fold(&name.to_string())).or_default().insert(name.to_string());
    }
    for (name, target) in targets {
        let name = name.to_string();
        if spellings.get(&case.fold(&name)).is_some_and(|spellings| spellings.iter().any(|other| *other != name)) {
            target.hindrance = Some(Skip::ChangedSince);
        }
    }
}

/// A file that was moved stays where it is if it cannot go back, since removing it would leave no copy.
pub(crate) fn spare_only_copies(targets: &mut BTreeMap<Name, Target>, present: &State) {
    let hindered = targets.values().filter(|target| target.hindrance.is_some());
    let stranded: BTreeSet<_> = hindered.filter_map(|target| Some(target.version.object()?.0.to_owned())).collect();
    for (name, target) in targets.iter_mut().filter(|(_, target)| target.version == Version::Absent) {
        let content = present.entries.get(name).and_then(|entry| entry.version.object());
        if content.is_some_and(|(object, size)| size > 0 && stranded.contains(object)) {
            target.hindrance.get_or_insert(Skip::OnlyCopy);
        }
    }
}

/// Keeps the files that `only` names, or all if it is empty. A database and its journals go together.
pub(crate) fn narrow(targets: &mut BTreeMap<Name, Target>, only: &[String], case: Case) -> Result<()> {
    let is_named = |name: &Name, wanted: &String| {
        let is_of_that_database = name.owner() == Name::of(wanted).owner();
        let is_below = trace::path::below(&case.fold(&name.to_string()), &case.fold(wanted)).is_some();
        wanted.is_empty() || is_of_that_database || is_below
    };
    if let Some(stray) = only.iter().find(|wanted| !targets.keys().any(|name| is_named(name, wanted))) {
        return Err(Error::NotChanged(stray.clone()));
    }
    targets.retain(|name, _| only.is_empty() || only.iter().any(|wanted| is_named(name, wanted)));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn targets(names: &[&str]) -> BTreeMap<Name, Target> {
        names.iter().map(|name| (Name::of(name), Target { version: Version::Absent, hindrance: None })).collect()
    }

    #[test]
    fn a_later_file_in_another_case_stands_in_the_way_only_where_it_is_the_same_file() {
        for (case, expected) in [(Case::Ignored, Some(Skip::ChangedSince)), (Case::Counts, None)] {
            let mut targets = targets(&["docs/notes.txt", "plan.txt"]);
            spare_other_spellings(&mut targets, &[Name::of("Docs/Notes.txt")], case);
            let hindrances: Vec<_> = targets.into_values().map(|target| target.hindrance).collect();
            assert_eq!(hindrances, [expected, None]);
        }
    }

    #[test]
    fn both_halves_of_a_rename_by_case_are_named_together_where_case_is_ignored() {
        for (case, expected) in [(Case::Ignored, 2), (Case::Counts, 1)] {
            let mut targets = targets(&["README.md", "Readme.md", "plan.txt"]);
            narrow(&mut targets, &["README.md".to_owned()], case).unwrap();
            assert_eq!(targets.len(), expected);
        }
    }
}
