//! Inviting the model to save what the user has said for good.

use evidence::Kind;
use instructions::wording::INVITATION;
use words::text;

use crate::exchange::Exchange;

/// A subagent's prompt is written by a model, and so states nothing of the user's.
pub(crate) fn prompt(x: &mut Exchange, prompt: &str) {
    let wants_lessons = x.config.learning.enabled && x.agent.reminder.is_welcome(&x.config.lessons);
    if wants_lessons && !x.family.off && !x.is_subagent() && x.agent.corrections.note_if_new(prompt) {
        x.say(Kind::Invite, "rule", INVITATION.to_owned(), text!("notice-invited"));
    }
}
