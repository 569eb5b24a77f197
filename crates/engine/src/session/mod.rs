//! Which parts hear of each event, and in what order.

mod calls;
mod jobs;
mod outcomes;
mod turns;

use jiff::Timestamp;
use learn::Concern;
use lessons::Context;
use trace::{Language, path};

use crate::exchange::Exchange;
use crate::parts::{approval, control, gates, learning, rules, snapshots};
use crate::{Agent, Effects, Event, Family, World};

/// One agent's session. Its two states are all that must be saved.
#[derive(Debug, Default)]
pub struct Session {
    /// The host's id for it.
    pub id: String,
    /// The folder that it is in, which the host tells with every event.
    pub cwd: String,
    /// Its own state.
    pub agent: Agent,
    /// What it shares with its subagents.
    pub family: Family,
}

impl Session {
    /// Decides what to do about one event. The events of a session must come in order.
    pub fn handle(&mut self, event: Event, now: Timestamp, world: &dyn World) -> Effects {
        if let Event::Moved(folder) = &event {
            self.cwd.clone_from(folder);
        }
        let Self { id, cwd, agent, family } = self;
        let config = world.config();
        let effects = Effects::default();
        let can_speak = world.abilities().speaks_any_time && !is_between_turns(&event, agent);
        let mut exchange = Exchange { id, cwd, agent, family, world, config, now, call: None, can_speak, effects };
        dispatch(&mut exchange, event);
        exchange.effects
    }
}

/// Whether no model request need follow the event, so that a message has to wait for one.
fn is_between_turns(event: &Event, agent: &Agent) -> bool {
    match event {
        Event::Lost(_) => !agent.turn.is_open,
        Event::LastWord(_) | Event::InTurn(_) | Event::TurnEnd | Event::Permitted(_) | Event::Withdrawn(_) => true,
        _ => false,
    }
}

fn dispatch(x: &mut Exchange, event: Event) {
    if jobs::must_be_settled_for(&event) {
        jobs::settle_unread(x);
    }
    match event {
        Event::Step { prompt, context } => turns::step(x, prompt, context),
        Event::Compacted => x.agent.context = Context::default(),
        Event::Instructed { text, replaces } => x.agent.context.load(&text, replaces),
        Event::Call(invocation) => calls::announced(x, invocation),
        Event::Answered(id, approval) => calls::answered(x, &id, approval),
        Event::Result(invocation, report) => calls::returned(x, invocation, &report),
        Event::Asking => snapshots::asking(x),
        Event::RanFor(id, time) => calls::ran_for(x, &id, time),
        Event::Dropped(invocation) => calls::dropped(x, invocation),
        Event::JobEnded(report) => jobs::ended(x, &report),
        Event::Opened | Event::Closed => {
            x.agent.calls.shells = Default::default();
            snapshots::host_end(x);
        }
        Event::Moved(_) => {}
        Event::ShellOpened { shell, folder } => x.agent.calls.shells.put(shell, path::resolve(x.cwd, &folder)),
        Event::ShellReset { shell } => _ = x.agent.calls.shells.take(&shell),
        Event::Stopping { message, checked } => gates::stopping(x, &message, checked.as_deref()),
        Event::Changed(finished, aftermath, lost) => {
            snapshots::changed(x, &finished, &aftermath, lost.as_ref());
            rules::changed(x, &finished, &aftermath);
        }
        Event::Lost(lost) => snapshots::lost(x, &lost),
        Event::LastWord(message) => turns::last_word(x, &message),
        Event::InTurn(key) => turns::enter(x, key),
        Event::TurnEnd => turns::end(x),
        Event::SkillGiven(skill) => x.begin_trial(skill, Concern::Anything),
        Event::UsedLessons(lesson_use) => x.note_lesson_use(lesson_use),
        Event::Snap(mode) => control::snap(x, mode),
        Event::Typed(input) => x.agent.spoken = Language::of(&input).or(x.agent.spoken),
        Event::Proposing(files) => rules::proposing(x, &files),
        Event::Gate { name, input } => gates::asked_for(x, &name, &input),
        Event::Switched { off } => x.family.off = off,
        Event::Permitted(call) => approval::permitted(x, &call),
        Event::Withdrawn(name) => learning::withdrawn(x, &name),
    }
}
