//! Passing what a host has sent to the engine, a tool or a command.

use engine::Event;
use hosts::Input;

use crate::locked::LockedSession;
use crate::services::Stores;
use crate::{commands, tools};

pub(crate) fn take(locked: &mut LockedSession, input: Input) {
    look_at_the_repository(locked, &input);
    match input {
        Input::Event(event) => locked.handle(event),
        Input::SkillLoaded { name, folder } => tools::skill_loaded(locked, &name, &folder),
        Input::Tool(call) => tools::call(locked, call),
        Input::Command { name, input } => commands::run(locked, &name, input.trim()),
    }
}

pub(crate) fn is_from_the_user(input: &Input) -> bool {
    matches!(input, Input::Event(Event::Step { prompt: Some(_), .. }) | Input::Command { .. })
}

/// Keeps up with the lessons that the working copy carries. A result is judged by the rules that its call began under,
/// or a call could escape a rule by removing it.
fn look_at_the_repository(locked: &LockedSession, input: &Input) {
    let Stores { library, problems, .. } = locked.stores;
    if is_from_the_user(input) {
        problems.check(library.enter(&locked.place()));
    } else if matches!(input, Input::Event(Event::Call(_)) | Input::Tool(_)) {
        problems.check(library.follow(&locked.place()));
    }
}
