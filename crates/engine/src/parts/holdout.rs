//! Drawing a session for the holdout, and recording what is needed to compare its two arms.

use evidence::{Decision, Kind, Note};
use learn::Arm;
use lessons::Recall;

use crate::exchange::Exchange;

/// Only a session that is just beginning is drawn, since any other may have had lessons already.
pub(crate) fn prompt(x: &mut Exchange) {
    if x.family.arm.is_some() || x.is_subagent() || x.family.turn > 0 || x.agent.next_call() > 0 {
        return;
    }
    x.family.arm = Arm::draw(x.id, &x.config.learning);
    if let Some(arm) = x.family.arm {
        measure(x, Kind::Arm, arm.name().to_owned(), x.config.learning.holdout.to_string());
    }
}

/// Whether `recall` is to be kept from the model. Then each of its lessons is recorded once.
pub(crate) fn withholds(x: &mut Exchange, reason: &str, recall: &Recall) -> bool {
    if x.family.arm != Some(Arm::Withheld) {
        return false;
    }
    // A purge finds a lesson in the record by its name in quotes.
    let names: Vec<_> = x.agent.reminder.note_withheld(recall).iter().map(|name| format!("\"{name}\"")).collect();
    if !names.is_empty() {
        let names = names.join(", ");
        x.decide(Kind::Withheld, reason, &names, names.as_str().into());
    }
    true
}

pub(crate) fn recovered(x: &mut Exchange, calls: u32) {
    if x.family.arm.is_some() {
        measure(x, Kind::Recovered, calls.to_string(), String::new());
    }
}

fn measure(x: &mut Exchange, kind: Kind, reason: String, text: String) {
    let root = x.root_id().to_owned();
    x.note(Note::Measured {
        root,
        decision: Decision { call: None, kind, reason, text, account: Default::default(), is_for_the_model: false },
    });
}
