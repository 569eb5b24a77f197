//! A turn: its model requests, and the ways in which it ends.

use evidence::Note;
use trace::Language;
use trace::text::head;

use super::jobs;
use crate::exchange::Exchange;
use crate::parts::{control, corrections, gates, holdout, learning, recall, snapshots};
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
    control::turn_end(x);
    gates::turn_end(x);
    learning::turn_end(x);
    snapshots::turn_end(x);
    x.note(Note::TurnEnd);
}
