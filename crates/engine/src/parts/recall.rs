//! Giving lessons unasked: at the start of a session, for a prompt, and at a failure.

use std::env::consts::OS;

use evidence::{Deed, Kind, Note, Subject};
use learn::Concern;
use lessons::{Audience, Lesson, Recall, Recalled};
use trace::{Failure, Observation, path};

use crate::World;
use crate::exchange::Exchange;
use crate::wording::{RECALLED, SKILL};

pub(crate) fn at_step(x: &mut Exchange, prompt: Option<String>) {
    let cue = x.agent.reminder.cue(prompt, &x.agent.context, &x.config.lessons);
    let Some((reason, prompt)) = cue.filter(|_| is_welcome(x)) else { return };
    x.did(Deed::Search);
    if !x.is_subagent() && x.config.learning.briefing && x.agent.reminder.take_briefing() {
        give(x, "briefing", None, |world, audience| world.briefing(audience));
    }
    give(x, reason, None, |world, audience| world.recall(&prompt, audience));
}

pub(crate) fn outcome(x: &mut Exchange, observation: &Observation) {
    let Some(failure) = observation.failure().filter(|_| is_welcome(x)) else { return };
    let mut known = x.world.about_error(&failure.signature, &x.agent.place.scope());
    known.iter().for_each(|lesson| x.note(Note::Revived(lesson.id.path().to_owned())));
    let mut commands = observation.call.commands().iter().rev();
    let folder = commands.find_map(|command| path::below(&command.cwd, &x.agent.place.workspace));
    lessons::nearest_first(&mut known, &failure.signature, folder.unwrap_or_default(), OS);
    let strictness = x.agent.monitor.estimate().mode.strictness();
    give(x, "failure", Some(failure), |world, audience| world.recall_at(failure, known, strictness, audience));

    if let Some(name) = x.world.skill_quoting(&failure.line) {
        x.say_once(Kind::Recall, "failure", skills::wording::mentions_error(&name), SKILL.on(&name, x.language()));
    }
}

fn is_welcome(x: &Exchange) -> bool {
    !x.family.off && x.agent.reminder.is_welcome(&x.config.lessons)
}

fn give(
    x: &mut Exchange,
    reason: &str,
    failure: Option<&Failure>,
    choose: impl FnOnce(&dyn World, &Audience) -> Option<Recall>,
) {
    let worth = |lesson: &Lesson| match x.agent.reminder.is_fresh_in_mind(lesson) {
        true => 0.0,
        false => x.world.record(&Subject::from(lesson)).worth(lesson.is_ours()),
    };
    let audience = Audience { place: &x.agent.place.scope(), context: &x.agent.context, worth: &worth };
    let Some(recall) = choose(x.world, &audience) else { return };
    for Recalled { lesson, .. } in &recall.lessons {
        let own_error = || lesson.origin().map(|origin| origin.signature);
        let signature = failure.map(|failure| failure.signature.clone()).or_else(own_error);
        x.begin_trial(lesson.into(), signature.map_or(Concern::Nothing, Concern::Error));
    }
    x.agent.reminder.note_given(&recall);
    let names: Vec<_> = recall.lessons.iter().map(|given| given.lesson.id.label()).collect();
    x.say(Kind::Recall, reason, recall.message, RECALLED.on(&names.join(", "), x.language()));
}
