//! The changes that the model may make only with the user's approval.

use engine::Action;
use lessons::{ProtectedChange, wording};
use trace::Approval;

use crate::locked::LockedSession;

/// The host repeats the call with the user's answer.
pub(super) fn require_approval(
    locked: &mut LockedSession,
    protected_changes: &[ProtectedChange],
    approval: Option<Approval>,
) -> Result<(), String> {
    let Some(first) = protected_changes.first() else { return Ok(()) };
    match approval {
        Some(Approval::Granted) => return Ok(()),
        Some(_) => {}
        None => {
            let lines: Vec<_> =
                protected_changes.iter().map(|each| wording::question(each, locked.language())).collect();
            locked.actions.push(Action::Ask { reason: lines.join("\n") });
        }
    }
    Err(wording::unapproved(&first.lesson.id))
}
