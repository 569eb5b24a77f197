//! Passing what a host has sent to the engine, a tool or a command.

use engine::Event;
use hosts::Input;

use crate::services::Stores;
use crate::visit::Visit;
use crate::{commands, tools};

pub(crate) fn take(visit: &mut Visit, input: Input) {
    look_at_the_repository(visit, &input);
    match input {
        Input::Event(event) => visit.handle(event),
        Input::SkillLoaded { name, folder } => tools::skill_loaded(visit, &name, &folder),
        Input::Tool(call) => tools::call(visit, call),
        Input::Command { name, input } => commands::run(visit, &name, input.trim()),
    }
}

pub(crate) fn is_from_the_user(input: &Input) -> bool {
    matches!(input, Input::Event(Event::Step { prompt: Some(_), .. }) | Input::Command { .. })
}

/// Keeps up with the lessons that the working copy carries. A result is judged by the rules that its call began under,
/// or a call could escape a rule by removing it.
fn look_at_the_repository(visit: &Visit, input: &Input) {
    let Stores { library, problems, .. } = visit.stores;
    if is_from_the_user(input) {
        problems.check(library.enter(&visit.place()));
    } else if matches!(input, Input::Event(Event::Call(_)) | Input::Tool(_)) {
        problems.check(library.follow(&visit.place()));
    }
}
