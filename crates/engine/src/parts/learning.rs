//! Saving what a session's failures teach, and keeping score of what it was given.

use std::env::consts::OS;

use evidence::{Kind, LessonUse, Moment, Note, Sighting};
use learn::{Case, Finding, wording};
use lessons::{Learnt, Lesson};
use trace::{Call, Observation};
use words::{say, text};

use crate::exchange::Exchange;
use crate::parts::holdout;
use crate::{Action, Message};

pub(crate) fn outcome(x: &mut Exchange, observation: &Observation) {
    if let Some(failure) = observation.failure() {
        x.agent.trials.failed(&failure.signature);
    }
    if x.family.off {
        return;
    }
    for finding in x.agent.learner.observe(observation, &x.agent.place.workspace, x.family.provenance.made_files()) {
        match finding {
            Finding::Sighted { signature } => {
                let (project, session) = (x.agent.place.key.clone(), x.root_id().to_owned());
                x.note(Note::Sighting(Sighting { project, signature, session, at: x.now }));
            }
            Finding::Missing(_) | Finding::Mended(_) if !x.config.learning.enabled => {}
            Finding::Missing(case) if !was_met_before(x, &case) => {}
            Finding::Missing(case) | Finding::Mended(case) => learn(x, &case, &observation.call),
            Finding::Cleared { signature, calls } => {
                let advised = x.agent.trials.cleared(&signature);
                x.note(Note::Recovery { calls, advised });
                if advised {
                    x.note_moment(Moment::Reused { fix: observation.call.summary(160), signature });
                }
                holdout::recovered(x, calls);
            }
        }
    }
}

fn was_met_before(x: &Exchange, case: &Case) -> bool {
    x.world.was_met_before(&x.agent.place.key, &case.failure.signature, x.root_id())
}

fn learn(x: &mut Exchange, case: &Case, call: &Call) {
    let top = &x.agent.place.workspace;
    let is_risky = |fix: &learn::Fix| guard::could_need_approval(&fix.line, call.dialect(), top, top, &x.config.guard);
    if case.fix.as_ref().is_some_and(is_risky) {
        return;
    }
    let lesson = match Lesson::of_case(case, &x.agent.place.scope(), OS) {
        Ok(lesson) => x.world.named(lesson),
        Err(error) => return x.effects.problems.push(error.to_string()),
    };
    let mut known = x.world.about_error(&case.failure.signature, &x.agent.place.scope());
    known.retain(|known| known.doubt().is_none());
    let is_carried = |known: &Lesson| known.id.is_in_repository() && known.has_the_fix_of(&lesson);
    if known.iter().any(is_carried) || (lesson.is_bare_fact() && !known.is_empty()) {
        return;
    }
    if let Some(same) = known.into_iter().find(|known| known.id == lesson.id && known.has_the_fix_of(&lesson)) {
        let is_second_session = !x.agent.reminder.has_taught(&same) && was_met_before(x, case);
        if same.is_ours() && !same.is_proven() && (is_second_session || lesson.is_proven()) {
            x.effects.lessons.push(same.proven());
        }
        return;
    }
    let is_new = match x.world.effect_of_learning(&lesson) {
        Learnt::New => true,
        Learnt::Updated => false,
        Learnt::Nothing => return,
    };
    x.note_lesson_use(LessonUse::Save);
    x.agent.reminder.note_taught(&lesson);
    x.agent.hazards.note_taught(&lesson);
    let mut text = lesson.text();
    if x.agent.learner.invites_for(case) {
        let invitation = wording::invitation(lesson.id.name());
        text = format!("{text}\n\n{invitation}");
        let summary = say!(x.language(), "notice-asked-for-cause", name = lesson.id.to_string());
        x.send(Message { text: invitation, summary });
    }
    let decision = x.decision(Kind::Learn, &case.failure.line, &text, lesson.text().into());
    x.note(if is_new { Note::Decision(decision) } else { Note::Relearnt(decision) });
    x.effects.lessons.push(lesson);
}

pub(crate) fn turn_end(x: &mut Exchange) {
    x.agent.learner.end_turn();
    for (name, gist) in x.agent.reminder.take_untold() {
        x.act(Action::Show { text: say!(x.language(), "notice-learnt", gist, name) });
    }
    for (trial, verdict) in x.agent.trials.conclude() {
        x.note(Note::Verdict(trial, verdict));
    }
}

pub(crate) fn withdrawn(x: &mut Exchange, name: &str) {
    x.say(Kind::Warn, "forgotten", wording::withdrawn(name), text!("notice-withdrawn", name));
}
