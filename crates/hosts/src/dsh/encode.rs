use engine::{Action, Message};

use super::wire::{Answer, Check, Notice, Reply};

/// The engine's actions, as the adapter carries them out.
pub fn encode(actions: Vec<Action>) -> Answer {
    let notice = |Message { text, summary }| Notice { text, summary };
    let mut answer = Answer::default();
    for action in actions {
        match action {
            Action::Say(message) => answer.say.get_or_insert_default().push(notice(message)),
            Action::Hold(message) => answer.steer = Some(notice(message)),
            Action::Ask { reason } => answer.approve = Some(reason),
            Action::Refuse { text, .. } => answer.deny = Some(text),
            Action::Check { command, folder, timeout_ms } => {
                answer.checks.get_or_insert_default().push(Check { command, workdir: folder, timeout_ms });
            }
            Action::Unverified { text } => answer.unverified = Some(text),
            Action::Reply { ok, text } => answer.reply = Some(Reply { ok, text }),
            Action::Sandbox { mode } => answer.sandbox = Some(mode),
            Action::Show { text } => answer.show.get_or_insert_default().push(text),
            Action::Tell { text } => answer.problems.get_or_insert_default().push(text),
        }
    }
    answer
}
