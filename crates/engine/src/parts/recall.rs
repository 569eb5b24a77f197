//! Giving lessons unasked: at the start of a session, for a prompt, and at a failure.

use evidence::{Kind, LessonUse, Note, Subject};
use learn::{Concern, Record, Verdict};
use lessons::{Audience, KnownFailure, Lesson, Recall, Recalled, Why};
use trace::text::one_line;
use trace::{Call, Failure, Observation, Outcome, path};
use words::{Text, say, text};

use crate::exchange::{Exchange, Told};
use crate::parts::holdout;
use crate::{Place, World};

pub(crate) fn at_step(x: &mut Exchange, prompt: Option<String>) {
    let cue = x.agent.reminder.cue(prompt, &x.agent.context, &x.config.lessons);
    let Some((reason, prompt)) = cue.filter(|_| is_welcome(x)) else { return };
    x.note_lesson_use(LessonUse::Search);
    if x.agent.reminder.take_briefing() {
        let runbook = x.world.runbook(&x.agent.place.scope());
        x.agent.hazards = runbook.hazards();
        if x.config.learning.briefing {
            give(x, "briefing", None, |_, audience| runbook.briefing(audience.context));
        }
    }
    give(x, reason, None, |world, audience| world.recall(&prompt, audience));
}

/// A host that cannot speak before a call would only say this along with the result, which may make it needless.
pub(crate) fn call(x: &mut Exchange, call: &Call) {
    if x.world.abilities().speaks_any_time {
        warn_of_known_failure(x, call);
    }
}

fn warn_of_known_failure(x: &mut Exchange, call: &Call) {
    let is_welcome = is_welcome(x);
    let Some(hazard) = x.agent.hazards.met_by(call.commands(), &x.agent.place.workspace) else { return };
    if let Some(lesson) = lesson_of(hazard, x.world, &x.agent.place).filter(|_| is_welcome) {
        give(x, "command", None, |_, audience| Recall::before_command(lesson, audience));
    }
}

fn lesson_of(hazard: &KnownFailure, world: &dyn World, place: &Place) -> Option<Lesson> {
    world.about_error(&hazard.signature, &place.scope()).into_iter().find(|lesson| lesson.id.path() == hazard.lesson)
}

pub(crate) fn outcome(x: &mut Exchange, observation: &Observation) {
    if matches!(observation.outcome, Outcome::Unknown | Outcome::Pending) {
        warn_of_known_failure(x, &observation.call);
    }
    for hazard in x.agent.hazards.outlived_by(observation, &x.agent.place.workspace) {
        if let Some(lesson) = lesson_of(&hazard, x.world, &x.agent.place) {
            x.note(Note::Finding(Subject::from(&lesson), Verdict::Obsolete));
        }
    }
    if let Some(hazard) = x.agent.hazards.disproved_by(observation, &x.agent.place.workspace)
        && let Some(lesson) = lesson_of(&hazard, x.world, &x.agent.place)
    {
        x.note(Note::Finding(Subject::from(&lesson), Verdict::Broken));
        x.agent.reminder.note_known(&lesson);
    } else if let Some(failure) = observation.failure()
        && is_welcome(x)
    {
        at_failure(x, &observation.call, failure);
    }
}

fn at_failure(x: &mut Exchange, call: &Call, failure: &Failure) {
    let mut commands = call.commands().iter().rev();
    let folder = commands.find_map(|command| path::below(&command.cwd, &x.agent.place.workspace));
    let known = x.world.for_error_in(&failure.signature, folder.unwrap_or_default(), &x.agent.place.scope());
    for lesson in &known {
        x.note(Note::Revived(lesson.id.path().to_owned()));
    }
    let strictness = x.agent.monitor.estimate().mode.strictness();
    give(x, "failure", Some(failure), |world, audience| world.recall_at(failure, known, strictness, audience));

    if let Some(name) = x.world.skill_quoting(&failure.line, &x.agent.place) {
        x.say_once(Kind::Recall, "failure", skills::wording::mentions_error(&name), text!("notice-skill", name));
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
    let worth = |lesson: &Lesson| match x.agent.reminder.was_just_learnt(lesson) {
        true => 0.0,
        // Its error is back, whatever the record still says.
        false if failure.is_some() => lesson.worth(Record { obsolete: 0, ..x.world.record(&lesson.into()) }),
        false => lesson.worth(x.world.record(&lesson.into())),
    };
    let audience = Audience { place: &x.agent.place.scope(), context: &x.agent.context, worth: &worth };
    let Some(recall) = choose(x.world, &audience) else { return };
    if holdout::withholds(x, reason, &recall) {
        return;
    }
    for Recalled { lesson, .. } in &recall.lessons {
        let own_error = || lesson.origin().map(|origin| origin.signature);
        let signature = failure.map(|failure| failure.signature.clone()).or_else(own_error);
        x.begin_trial(lesson.into(), signature.map_or(Concern::Nothing, Concern::Error));
    }
    x.agent.reminder.note_given(&recall);
    let told = told_of(x, &recall);
    x.say(Kind::Recall, reason, recall.message, told);
}

fn told_of(x: &Exchange, Recall { lessons, texts, .. }: &Recall) -> Told {
    if lessons.iter().all(|given| matches!(given.why, Why::Runbook)) {
        let line = say!(x.language(), "notice-briefed", commands = texts.join(" - "));
        return Told { line: one_line(&line, 160).into(), account: Text::joined(texts, "\n") };
    }
    let names: Vec<_> = lessons.iter().map(|given| given.lesson.id.label()).collect();
    let name = if let [only] = &names[..] { only } else { "NAME" };
    Told { line: text!("notice-recalled", names = names.join(", "), name), account: Text::joined(texts, "\n\n") }
}
