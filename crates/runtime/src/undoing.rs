//! An undo as a part of the record, whichever way the user has asked for it.

use std::path::Path;

use evidence::{Entry, Files, Moment, Note};
use jiff::Timestamp;
use snapshots::Plan;

/// The evidence of an undo in `working_copy`, unless it has changed nothing.
pub fn entry_of_undo(working_copy: &Path, plan: &Plan, now: Timestamp) -> Option<Entry> {
    let moment = Moment::Undone {
        root: working_copy.to_string_lossy().into_owned(),
        snapshot: plan.id.clone()?,
        restored: Files::of(&plan.restored),
        removed: Files::of(&plan.removed),
        is_redo: plan.is_redo,
    };
    Some(Entry { session: plan.session.clone(), at: now, note: Note::Moment(None, moment) })
}
