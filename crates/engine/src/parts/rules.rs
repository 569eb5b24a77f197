//! Having the user's rules judge each call: before it runs, by what it turns out to have changed, and at the turn's end.

use std::sync::Arc;

use evidence::Kind;
use gates::{ChangedFile, RequiredCheck};
use rules::{Aftermath, Firing, Objection, Rule, Rulebook, Ruling, Scene, TurnEnd, wording};
use serde_json::json;
use snapshots::{CallChanges, Span};
use trace::{Call, Observation, path};
use words::text;

use crate::exchange::{Exchange, Told};
use crate::{Action, Finished, Message, Place};

/// More than this at one call would be read by no one.
const MAX_REMINDERS: usize = 3;

/// Rules, and the working copy in which they hold.
pub(crate) struct Book {
    rules: Arc<Rulebook>,
    place: Place,
}

/// The rules in force where the agent works, and in the working copies `elsewhere` that a call reaches into.
pub(crate) fn books(x: &Exchange, elsewhere: &[Place]) -> Vec<Book> {
    let settings = Book { rules: Rulebook::of_settings(&x.config.guard).into(), place: x.agent.place.clone() };
    let places = std::iter::once(&x.agent.place).chain(elsewhere);
    places.flat_map(|place| books_of(x, place)).chain([settings]).filter(|book| !book.rules.is_empty()).collect()
}

fn books_of(x: &Exchange, place: &Place) -> [Book; 2] {
    let of_the_session = Rulebook::new(&x.family.session_rules).into();
    [x.world.rulebook(&place.scope()), of_the_session].map(|rules| Book { rules, place: place.clone() })
}

fn with_scene<T>(x: &Exchange, place: &Place, others: &[Place], judge: impl FnOnce(&Scene) -> T) -> T {
    let disk = x.world.disk(place);
    let others: Vec<_> = others.iter().map(|other| other.workspace.as_str()).collect();
    let turn =
        || x.world.changed_in(place, Span::Turn(x.root_id(), x.agent.turn.errand.number), true).unwrap_or_default();
    judge(&Scene {
        root: &place.root,
        workspace: &place.workspace,
        others: &others,
        view: disk.as_deref(),
        checkout: x.world.checkout(),
        ledger: Some(&x.family.ledger),
        turn: Some(&turn),
    })
}

/// Gives the reminders that the call is due, and returns why it may not simply run.
pub(crate) fn judge<'a>(x: &mut Exchange, books: &'a [Book], elsewhere: &[Place], call: &Call) -> Vec<Objection<'a>> {
    let mut ruling = Ruling::default();
    for Book { rules, place } in books {
        if rules.requires_a_check_for(call) {
            note_edits_of_others(x, place, true);
        }
        ruling.join(with_scene(x, place, elsewhere, |scene| rules.judge(call, scene)));
    }
    let asking = ruling.objections.iter().map(|objection| (objection.firing().rule, "dry-run+confirm"));
    let advising = ruling.reminders.iter().map(|firing| (firing.rule, "retry+timeout"));
    for (rule, strategy) in asking.chain(advising).filter(|(rule, _)| rule.is_a_setting) {
        x.journal("feedforward", json!({ "tool": call.tool, "rule": rule.name, "strategy": strategy }));
    }
    remind(x, &ruling.reminders);
    ruling.objections
}

fn remind(x: &mut Exchange, firings: &[Firing]) {
    let off = x.family.off;
    for firing @ Firing { rule, .. } in firings.iter().filter(|_| !off).take(MAX_REMINDERS) {
        let kind = if rule.is_a_setting { Kind::Warn } else { Kind::Rule };
        let told = Told { line: wording::advised(rule), account: wording::reminder_account(firing) };
        x.say_once(kind, &rule.name, wording::reminder(firing), told);
    }
}

/// A pass is of the code as it was, whoever has changed that since. Unless it `looks`, it goes by the last snapshot.
fn note_edits_of_others(x: &mut Exchange, place: &Place, looks: bool) {
    let mark = x.family.rules.mark_of(&place.root);
    if let Some((files, mark)) = x.world.changed_by_others(place, x.root_id(), mark, looks) {
        x.family.ledger.note_changed_otherwise(&files, &place.workspace);
        x.family.rules.set_mark(&place.root, mark);
    }
}

/// Comes before the ledger hears of the call, so that a run in it counts for the code as it now is.
pub(crate) fn outcome(x: &mut Exchange, observation: &Observation) {
    let (call, home) = (&observation.call, x.agent.place.clone());
    if call.commands().iter().any(shell::Command::may_run_code) {
        note_edits_of_others(x, &home, false);
    }
    let written: Vec<_> = call.effects().into_iter().flat_map(|effect| effect.paths()).collect();
    let below = |place: &Place| -> Vec<_> {
        written.iter().filter_map(|file| path::below(file, &place.workspace)).map(String::from).collect()
    };
    if below(&home).len() < written.len() {
        for place in x.world.other_places(&home, call) {
            x.family.ledger.note_changed_otherwise(&below(&place), &place.workspace);
        }
    }
    let has_snapshots = x.config.snapshots.enabled && x.world.checkout().is_some();
    if !has_snapshots && observation.succeeded() {
        x.family.rules.note_named(below(&home), x.family.turn);
    }
}

pub(crate) fn changed(x: &mut Exchange, finished: &Finished, changes: &CallChanges) {
    // A call that a rule objected to has only run because a person allowed it.
    if finished.was_ruled || finished.is_versioning {
        return;
    }
    let changed: Vec<_> = changes.written.iter().chain(&changes.removed).map(String::as_str).collect();
    if changed.is_empty() {
        return;
    }
    let (world, place) = (x.world, x.world.place_at(&x.agent.place, &changes.working_copy));
    let files = || world.changed_in(&place, Span::Call(&changes.snapshot), true).unwrap_or_default();
    let aftermath = Aftermath { summary: &finished.summary, changed: &changed, new: &changes.added, files: &files };
    for Book { rules, .. } in books_of(x, &place).iter().filter(|book| !book.rules.is_empty()) {
        for breach in with_scene(x, &place, &[], |scene| rules.breaches(&aftermath, scene)) {
            let rule = breach.rule;
            if rule.terms.action == rules::Action::Remind && breach.line().is_some() {
                remind(x, &[Firing { rule, cause: String::new(), reasons: Vec::new() }]);
                continue;
            }
            x.family.rules.note_forbidden_lines(breach.marks());
            let undo = format!("/steersman undo {}", changes.snapshot);
            x.act(Action::Show { text: wording::breach_line(&finished.summary, &breach, &undo, x.language()) });
            let account = wording::breach_account(&finished.summary, &breach);
            let told = Told { line: text!("notice-broken-rule", name = &rule.name), account };
            x.say(Kind::Rule, &rule.name, wording::breach(&breach), told);
        }
    }
}

/// The checks that the rules require before a turn that changed code ends.
pub(crate) fn required_checks<'a>(books: &'a [Book]) -> impl Iterator<Item = RequiredCheck<'a>> {
    let check = |(rule, command): (&'a Rule, &'a str)| RequiredCheck {
        command,
        setting: None,
        rule: Some((&rule.name, wording::required_by(rule))),
    };
    books.iter().flat_map(|book| book.rules.required_at_turn_end()).map(check)
}

/// What else they have against the end of the turn. A rule that nothing could satisfy speaks once.
pub(crate) fn against_the_turn(x: &Exchange, books: &[Book]) -> Vec<gates::wording::Objection> {
    let mut firings = at_turn_end(x, books, false);
    firings.retain(|firing| !firing.reasons.is_empty() || !x.family.rules.has_spoken(&firing.rule.name));
    firings.iter().map(wording::holds_turn).collect()
}

/// Comes before the ledger forgets the turn.
pub(crate) fn turn_end(x: &mut Exchange, books: &[Book]) {
    let firings = at_turn_end(x, books, true);
    remind(x, &firings);
    x.family.rules.end_turn();
}

fn at_turn_end<'a>(x: &Exchange, books: &'a [Book], reminding: bool) -> Vec<Firing<'a>> {
    let (place, memory) = (&x.agent.place, &x.family.rules);
    let changed_in = |span, turn| -> Vec<ChangedFile> {
        x.world.changed_in(place, span, false).unwrap_or_else(|| memory.named_in(turn))
    };
    let changed = || changed_in(Span::Turn(x.id, x.family.turn), Some(x.family.turn));
    let changed_in_session = || changed_in(Span::Session(x.id), None).into_iter().map(|file| file.path).collect();
    let end = TurnEnd { changed: &changed, changed_in_session: &changed_in_session, marks: memory.forbidden_lines() };
    books
        .iter()
        .flat_map(|book| with_scene(x, place, &[], |scene| book.rules.at_turn_end(&end, scene, reminding)))
        .collect()
}

/// The user wants rules from these instruction files, or from all. Where their request is no prompt, ours starts a turn.
pub(crate) fn proposing(x: &mut Exchange, files: &str) {
    let account = text!("notice-proposing");
    let message = Message { text: wording::proposing(files), summary: account.to(x.language()) };
    x.decide_to_say(Kind::Invite, "propose", &message.text, account);
    if x.can_speak {
        x.send(message);
    } else {
        x.act(Action::Reply { ok: true, text: message.summary.clone() });
        x.act(Action::Hold(message));
    }
}
