//! Holding back a call that a rule or the guard objects to, and acting on what the user says.

use evidence::{Answer, Kind, Moment, Note};
use guard::{Question, Resolution, Risk};
use rules::Objection;
use trace::{Approval, Call, Class, Observation, Outcome};
use words::{Text, say, text};

use crate::exchange::{Exchange, Told};
use crate::state::FailedPermit;
use crate::{Action, Message, Permit};

/// The question that the call waits on, if any. One answer covers both the rule and the risk, so both are shown.
pub(crate) fn seek(x: &mut Exchange, call: &Call, objections: &[Objection], risk: Option<&Risk>) -> Option<Question> {
    if objections.is_empty() && risk.is_none() {
        return None;
    }
    let question = Question::about(call, is_binding(objections));
    if x.world.is_permitted(&question.permit) {
        note_moment(x, &question, Answer::Permitted);
        x.effects.permit = Some(Permit::Used { id: question.permit });
        return None;
    }
    let is_a_second_try =
        |failed: &mut FailedPermit| failed.id == question.permit && (failed.was_denied || call.widens_rights);
    if x.agent.turn.failed_permit.take_if(is_a_second_try).is_some() {
        note_moment(x, &question, Answer::Permitted);
        return None;
    }
    let reasons = |ruled: Text| {
        let ruled = (!objections.is_empty()).then_some(ruled);
        Text::joined(ruled.into_iter().chain(risk.map(guard::wording::account)), "\n")
    };
    let account = reasons(rules::wording::account(objections));
    let for_the_user = account.to(x.language());
    let for_the_model = reasons(rules::wording::objections_with_remedies(objections).into()).english();
    let question = question.because(for_the_model.clone(), for_the_user.clone());
    for rule in objections.iter().map(|objection| objection.firing().rule) {
        x.decide(if rule.is_a_setting { Kind::Ask } else { Kind::Rule }, &rule.name, &for_the_user, account.clone());
    }
    if matches!(objections.first(), Some(Objection::Blocks(_))) {
        let text = rules::wording::blocked(&for_the_model, &format!("/steersman allow {}", question.permit));
        note_moment(x, &question, Answer::Blocked);
        refuse_for_now(x, &question, text);
        return Some(question);
    }
    if let Some(risk) = risk {
        x.decide(Kind::Ask, &risk.rule, &for_the_user, account);
    }
    if x.world.abilities().asks {
        // A host's dialog need not say who is asking.
        x.act(Action::Ask { reason: format!("Steersman: {for_the_user}") });
    } else {
        answered(x, &question, Approval::Unavailable);
    }
    Some(question)
}

/// Whether only a person can lift them. An entry of `feedforward` yields to `guard.unattended`.
pub(crate) fn is_binding(objections: &[Objection]) -> bool {
    objections.iter().any(|objection| !objection.firing().rule.is_a_setting)
}

pub(crate) fn answered(x: &mut Exchange, question: &Question, approval: Approval) {
    let resolution = question.resolve(approval, &x.config.guard);
    let answer = match resolution {
        Resolution::Run => Answer::Approved,
        Resolution::RunWithWarning(_) => Answer::RanUnasked,
        Resolution::Refuse(_) => Answer::Denied,
        Resolution::RefuseForNow(_) => Answer::Unanswered,
    };
    note_moment(x, question, answer);
    match resolution {
        Resolution::Run => {}
        Resolution::RunWithWarning(text) => {
            let call = &question.call;
            let told = Told { line: text!("notice-unapproved-line", call), account: text!("notice-unapproved", call) };
            x.say(Kind::Warn, "unattended", text, told);
        }
        Resolution::Refuse(text) => x.act(Action::Refuse { text, why: question.why.clone(), way_through: None }),
        Resolution::RefuseForNow(text) => refuse_for_now(x, question, text),
    }
}

/// The host has not run a call that we asked about, and does not say whether anyone was there to answer.
pub(crate) fn not_granted(x: &mut Exchange, question: &Question) {
    note_moment(x, question, Answer::NotGranted);
    offer_permit(x, question);
    let summary = way_through(x, question);
    x.send(Message { text: guard::wording::not_granted(&question.call, &question.permit), summary });
}

/// The turn is over, and nothing more was heard of the call with this `index`. Whoever ended it wants no way through.
pub(crate) fn left_open(x: &mut Exchange, index: u32, question: &Question) {
    let (call, permit) = (question.call.clone(), question.permit.clone());
    x.note(Note::Moment(Some(index), Moment::Answer { call, answer: Answer::NotGranted, permit }));
}

fn way_through(x: &Exchange, Question { call, permit, .. }: &Question) -> String {
    say!(x.language(), "notice-way-through", call, permit)
}

/// Whether this event has let a call run that no one could be asked about.
pub(crate) fn runs_unasked(x: &Exchange) -> bool {
    x.effects
        .notes
        .iter()
        .any(|note| matches!(note, Note::Moment(_, Moment::Answer { answer: Answer::RanUnasked, .. })))
}

fn note_moment(x: &mut Exchange, question: &Question, answer: Answer) {
    x.note_moment(Moment::Answer { call: question.call.clone(), answer, permit: question.permit.clone() });
}

fn offer_permit(x: &mut Exchange, question: &Question) {
    x.effects.permit = Some(Permit::Offered { id: question.permit.clone(), call: question.call.clone() });
}

fn refuse_for_now(x: &mut Exchange, question: &Question, text: String) {
    offer_permit(x, question);
    let way_through = Some(way_through(x, question));
    x.act(Action::Refuse { text, why: question.why.clone(), way_through });
}

/// The permit that the call of this event has used up.
pub(crate) fn permit_used(x: &Exchange) -> Option<String> {
    if let Some(Permit::Used { id }) = &x.effects.permit { Some(id.clone()) } else { None }
}

/// A call has returned, which may have run on a `permit`.
pub(crate) fn returned(x: &mut Exchange, permit: Option<String>, observation: &Observation) {
    let Some(id) = permit.filter(|_| !observation.succeeded()) else { return };
    let lacked_a_right = observation.failure().is_some_and(|failure| failure.class == Class::Permission);
    let was_denied = lacked_a_right || observation.outcome == Outcome::Refusal;
    x.agent.turn.failed_permit = Some(FailedPermit { id, was_denied });
}

pub(crate) fn permitted(x: &mut Exchange, call: &str) {
    x.say(Kind::Warn, "allowed", guard::wording::permitted(call), text!("notice-allowed", call));
}
