//! Having each call judged by the user's rules: before it runs, and by what it turns out to have changed.

use evidence::Kind;
use rules::{Objection, Roots, Rulebook, Ruling, wording};
use snapshots::CallChanges;
use trace::Call;

use crate::exchange::Exchange;
use crate::wording::{BROKEN_RULE, RULE};
use crate::{Action, Finished, Place};

/// Gives the reminders that the call is due, and returns why it may not simply run.
pub(crate) fn judge<'a>(x: &mut Exchange, book: &'a Rulebook, place: &Place, call: &Call) -> Option<Objection<'a>> {
    if book.is_empty() {
        return None;
    }
    let disk = x.world.disk(place);
    let roots = Roots { root: &place.root, workspace: &place.workspace, view: disk.as_deref() };
    let Ruling { objection, reminders } = book.judge(call, roots);
    if !x.family.off {
        for rule in reminders.iter().map(|firing| firing.rule) {
            x.say_once(Kind::Rule, &rule.name, wording::reminder(rule), RULE.on(&rule.name, x.language()));
        }
    }
    objection
}

pub(crate) fn changed(x: &mut Exchange, finished: &Finished, aftermath: &CallChanges) {
    // A call that a rule objected to has only run because a person allowed it.
    if finished.was_ruled || finished.is_versioning {
        return;
    }
    let changed: Vec<_> = aftermath.written.iter().chain(&aftermath.removed).map(String::as_str).collect();
    if changed.is_empty() {
        return;
    }
    let place = x.world.place_at(&x.agent.place, &aftermath.working_copy);
    let book = x.world.rulebook(&place.scope());
    for (rule, files) in book.breaches(&finished.summary, &changed, &place.root) {
        let undo = format!("/steersman undo {}", aftermath.snapshot);
        x.act(Action::Show { text: wording::breach_line(&finished.summary, rule, &files, &undo, x.language()) });
        x.say(Kind::Rule, &rule.name, wording::breach(rule, &files), BROKEN_RULE.on(&rule.name, x.language()));
    }
}
