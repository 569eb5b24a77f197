//! Keeping the ledger, running the slash gates, and asking whether a turn may end.

use evidence::{Files, Kind, Moment, Note};
use gates::wording::{self, Objection};
use gates::{Decision, Delivery, Gate, Grade, ProjectCheck, RequiredCheck, Ruling, Stop};
use serde_json::json;
use shell::Effect;
use trace::text::one_line;
use trace::{Observation, Report, Verdict, path, redact};
use words::{say, text};

use super::rules::{self, Book};
use crate::exchange::Exchange;
use crate::{Action, Message};

/// The story of a session names this many files of a turn, and counts the rest.
const FILES_STORED: usize = 50;

pub(crate) fn prompt(x: &mut Exchange, prompt: &str) {
    if !x.is_subagent() {
        x.agent.delivery.note_prompt();
        x.family.ledger.note_prompt(prompt);
    }
}

/// The ledger is kept even with the gates off, since the user's rules ask it too.
pub(crate) fn outcome(x: &mut Exchange, observation: &Observation) {
    if x.is_subagent() {
        x.family.ledger.note_subagent();
    }
    let files = x.world.files(&x.agent.place, x.cwd);
    x.family.ledger.observe(observation, &x.agent.place.workspace, files.as_deref());
    x.effects.milestones.extend(x.family.ledger.take_milestones().into_iter().map(|it| (observation.index, it)));
    for change in observation.call.file_changes().iter() {
        check_write(x, observation, &change.effect);
    }
}

fn check_write(x: &mut Exchange, observation: &Observation, effect: &Effect) {
    if x.config.gates.gates.enabled
        && observation.succeeded()
        && !matches!(effect, Effect::Delete { .. })
        && let Some(files) = x.world.files(&x.agent.place, x.cwd)
        && x.agent.writes.is_contradicted(effect.path(), &*files, &x.config.gates, x.now)
    {
        let summary = text!("notice-missing-write", file = redact(path::name(effect.path())));
        x.say_once(Kind::Warn, "claimed-write", wording::missing_write(effect.path()), summary);
    }
}

pub(crate) fn asked_for(x: &mut Exchange, name: &str, input: &str) {
    let (ok, text) = match rule(x, name, input) {
        Ok(ruling) => {
            if ruling.grade == Grade::Failed {
                hold(x, &[Objection::gate(name, &Ok(ruling.clone()))]);
            }
            (ruling.grade == Grade::Passed, wording::report(&ruling).join("\n"))
        }
        Err(problem) => (false, problem),
    };
    x.act(Action::Reply { ok, text: redact(&text) });
}

fn rule(x: &mut Exchange, name: &str, input: &str) -> Result<Ruling, String> {
    let files = x.world.files(&x.agent.place, x.cwd).ok_or("this session has no files to look at")?;
    let gate = Gate::parse(name, &redact(input), x.agent.writes.pending(&x.config.gates, x.now))?;
    let ruling = gate.rule(&*files, x.family.diligence)?;
    x.agent.writes.verify(&*files);
    x.agent.delivery.note_ruling(gate, &ruling);
    Ok(ruling)
}

/// A check that both a setting and a rule name is listed once, as the setting's.
fn required_checks<'a>(x: &Exchange<'a>, books: &'a [Book]) -> Vec<RequiredCheck<'a>> {
    let settings = &x.config.gates.gates;
    let applies = |check: &&ProjectCheck| settings.enabled && x.world.is_named(&x.agent.place, &check.project);
    let of_setting =
        |check: &'a ProjectCheck| RequiredCheck { command: &check.command, setting: Some(check), rule: None };
    let mut checks: Vec<_> = settings.checks.iter().filter(applies).map(of_setting).collect();
    for check in rules::required_checks(books) {
        if checks.iter().all(|listed| listed.command != check.command) {
            checks.push(check);
        }
    }
    checks
}

pub(crate) fn stopping(x: &mut Exchange, message: &str, checked: Option<&[Report]>) {
    if x.is_subagent() {
        return;
    }
    let books = rules::books(x, &[]);
    let broken_rules = &rules::against_the_turn(x, &books);
    let (config, place) = (&x.config.gates, &x.agent.place);
    let (checks, runs_checks) = (required_checks(x, &books), x.world.abilities().runs_checks);
    let files = x.world.files(place, x.cwd);
    let workspace = place.workspace.clone();
    let diligence = x.family.diligence;
    let stop = Stop {
        message,
        checks: &checks,
        broken_rules,
        runs_checks,
        checked,
        workspace: &workspace,
        files: files.as_deref(),
        diligence,
    };
    match x.agent.delivery.judge(&stop, &mut x.family.ledger, config) {
        Decision::Release => {}
        Decision::Run(due) => {
            for ProjectCheck { command, timeout_seconds, .. } in due {
                let timeout_ms = u32::from(timeout_seconds.get()) * 1000;
                x.act(Action::Check { command: command.clone(), folder: workspace.clone(), timeout_ms });
            }
        }
        Decision::Hold(objections) => {
            x.agent.trials.held();
            hold(x, &objections);
        }
        Decision::Unverified(reasons) => {
            let text = say!(x.language(), "notice-unverified", reasons);
            x.decide(Kind::Unverified, &reasons.english(), &text, reasons);
            x.note(Note::Problem(text.clone()));
            x.act(Action::Unverified { text });
        }
    }
}

fn hold(x: &mut Exchange, objections: &[Objection]) {
    let reasons = wording::in_one_line(objections.iter().map(|objection| &objection.reason));
    let summary = say!(x.language(), "notice-held", reasons = one_line(&reasons.to(x.language()), 160));
    let text = wording::hold(objections);
    x.decide_to_say(Kind::Hold, &reasons.english(), &text, reasons);
    for Objection { claim, reason, rule, .. } in objections {
        if let Some(rule) = rule {
            x.family.rules.note_spoken(rule);
            x.decide_to_say(Kind::Rule, rule, &text, reason.clone());
        }
        if let Some(claim) = claim {
            x.note_moment(Moment::Claim { claim: redact(claim), evidence: reason.clone() });
        }
    }
    x.act(Action::Hold(Message { text, summary }));
}

pub(crate) fn turn_end(x: &mut Exchange) {
    if x.is_subagent() {
        return;
    }
    let books = rules::books(x, &[]);
    rules::turn_end(x, &books);
    if x.config.gates.gates.enabled {
        give_receipt(x, &books);
    }
    x.agent.delivery = Delivery::default();
    x.family.ledger.end_turn();
}

fn give_receipt(x: &mut Exchange, books: &[Book]) {
    let (ledger, place) = (&x.family.ledger, &x.agent.place);
    let work = x.world.work(place, x.id, x.family.turn, ledger.has_pushed());
    let required: Vec<_> = required_checks(x, books).iter().map(|check| check.command).collect();
    let receipt = ledger.receipt(work, &required, &place.workspace);
    if x.config.gates.gates.receipt && receipt.is_eventful() {
        x.act(Action::Show { text: receipt.line(x.language()) });
    }
    x.note_moment(Moment::Receipt {
        changed: Files::of(&receipt.changed),
        checks: json!(receipt.checks),
        files: json!(receipt.files[..receipt.files.len().min(FILES_STORED)]),
        git: json!(receipt.git),
        concerns: receipt.concerns.clone(),
        is_red: receipt.checks.iter().any(|check| check.outcome == Verdict::Failed),
    });
    x.effects.receipt = Some(receipt);
}
