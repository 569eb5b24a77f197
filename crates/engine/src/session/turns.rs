//! A turn: its model requests, and the ways in which it ends.

use evidence::Note;
use trace::text::head;
use trace::{Language, Outcome};

use super::{jobs, outcomes};
use crate::calls::Started;
use crate::exchange::Exchange;
use crate::parts::{approval, control, corrections, gates, holdout, learning, recall, snapshots};
use crate::{Action, Place};

/// A model request is about to be made.
pub(super) fn step(x: &mut Exchange, prompt: Option<String>, context: Option<Vec<String>>) {
    if let Some(mut messages) = context {
        messages.extend(x.agent.outbox.iter().map(|waiting| waiting.text.clone()));
        x.agent.context.reset_to(&messages);
    }
    x.agent.monitor.handle_request(prompt.is_some());
    if let Some(prompt) = &prompt {
        snapshots::prompt(x, prompt);
        open(x);
        x.agent.spoken = Language::of(prompt).or(x.agent.spoken);
        gates::prompt(x, prompt);
        x.note(Note::Prompt { project: x.agent.place.key.clone(), text: head(prompt, 2000).to_owned() });
        holdout::prompt(x);
    }
    snapshots::step(x);
    recall::at_step(x, prompt.clone());
    if let Some(prompt) = &prompt {
        corrections::prompt(x, prompt);
    }
    x.effects.actions.extend(x.agent.outbox.drain(..).map(Action::Say));
}

pub(super) fn open(x: &mut Exchange) {
    x.agent.turn.is_open = true;
    x.world.abilities().title.clone_into(&mut x.agent.host);
    snapshots::turn_start(x);
    let Place { identity, key, root, .. } = x.agent.place.clone();
    x.note(Note::Turn {
        place: evidence::Place { root, project: key, identity },
        parent: x.agent.root.clone(),
        host: x.world.abilities().title,
    });
}

/// The host is now in the turn with this key, so any other that is still open was interrupted.
pub(super) fn enter(x: &mut Exchange, key: Option<String>) {
    if x.agent.turn.is_open && (key.is_none() || key != x.agent.turn.key) {
        jobs::settle_unread(x);
        end(x);
    }
    x.agent.turn.key = key;
}

pub(super) fn last_word(x: &mut Exchange, message: &str) {
    gates::stopping(x, message, None);
    if !x.has_acted(|action| matches!(action, Action::Hold(_))) {
        end(x);
    }
}

pub(super) fn end(x: &mut Exchange) {
    x.agent.turn.is_open = false;
    x.agent.turn.failed_permit = None;
    close_questions(x);
    control::turn_end(x);
    gates::turn_end(x);
    learning::turn_end(x);
    snapshots::turn_end(x);
    x.note(Note::TurnEnd);
}

/// A user who declines a call often ends the turn with that, and the host then says no more of it.
///
/// The same silence follows a call that was approved and then interrupted. So this only completes the record: the call
/// stays open for the snapshots and the other parts, which must allow for its having run.
fn close_questions(x: &mut Exchange) {
    let open: Vec<_> = x.agent.calls.running.oldest_first().filter_map(Started::settle).collect();
    for (index, question) in open {
        approval::left_open(x, index, &question);
        // The next prompt takes its place after the latest call on record.
        outcomes::record(x, index, question.call, &Outcome::Refusal);
    }
}
