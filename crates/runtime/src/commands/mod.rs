//! The slash commands. Their replies are for people.

mod diff;
mod input;
mod lessons;
mod rule;
mod state;
mod undo;

use engine::Event;
use words::say;

pub(crate) use self::input::VERBS;
use self::input::{first_word, usage};
use crate::locked::{LockedSession, Reply};

pub(crate) fn run(locked: &mut LockedSession, name: &str, input: &str) {
    locked.handle(Event::Typed(input.to_owned()));
    let reply = match name {
        "steersman" if let Some(files) = rule::proposing(input) => {
            return locked.handle(Event::Proposing(files.into()));
        }
        "steersman" => steersman(locked, input),
        "flywheel-search" => lessons::search(locked, input),
        "flywheel-remember" => lessons::remember(locked, input),
        "verify" | "plan-gate" | "close-gate" => {
            return locked.handle(Event::Gate { name: name.to_owned(), input: input.to_owned() });
        }
        _ => Err(format!("Steersman has no command named /{name}").into()),
    };
    locked.reply(reply);
}

fn steersman(locked: &mut LockedSession, input: &str) -> Reply {
    let (verb, rest) = first_word(input);
    let family = &mut locked.session.family;
    let follows_an_undo = family.undone_after.take() == Some(family.turn);
    match (verb.to_lowercase().as_str(), rest) {
        ("" | "status", "") => state::plain(locked),
        ("details" | "--details", "") | ("status", "--details") => Ok(state::details(locked)),
        ("undo", words) => undo::run(locked, words, follows_an_undo),
        ("diff", words) => diff::run(locked, words),
        ("receipt", "") => receipt(locked),
        ("rule" | "rules", words) => rule::run(locked, words),
        ("off", "") => switch(locked, true),
        ("on", "") => switch(locked, false),
        ("allow", id) if !id.is_empty() => allow(locked, id),
        ("forget", name) if !name.is_empty() => lessons::forget(locked, name),
        _ => usage(locked, VERBS),
    }
}

fn receipt(locked: &LockedSession) -> Reply {
    let language = locked.language();
    let receipt = locked.live.sessions.receipt(&locked.session.id)?;
    let none = || say!(language, "chat-no-receipt");
    Ok(receipt.map_or_else(none, |receipt| receipt.lines(language).join("\n")))
}

fn switch(locked: &mut LockedSession, off: bool) -> Reply {
    locked.handle(Event::Switched { off });
    Ok(if off { say!(locked.language(), "chat-switched-off") } else { say!(locked.language(), "chat-switched-on") })
}

/// This needs no approval, since only a person can type a command.
fn allow(locked: &mut LockedSession, id: &str) -> Reply {
    let (call, reply) = locked.live.sessions.allow(id, locked.now, locked.language())?;
    locked.handle(Event::Permitted(call));
    Ok(reply)
}
