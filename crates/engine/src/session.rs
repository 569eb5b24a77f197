//! Which parts hear of each event, and in what order.

use std::sync::Arc;

use evidence::{CallRecord, Note};
use jiff::Timestamp;
use learn::Concern;
use lessons::Context;
use trace::text::head;
use trace::{Call, Ending, Intent, Invocation, Language, Observation, Outcome, Report, path};

use crate::calls::{Job, Started};
use crate::exchange::Exchange;
use crate::parts::{approval, control, corrections, gates, guard, holdout, learning, recall, rules, snapshots};
use crate::{Action, Agent, Effects, Event, Family, Place, World, shells};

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
        let (config, effects) = (world.config(), Effects::default());
        let can_speak = world.abilities().speaks_any_time && !is_between_turns(&event);
        let mut exchange = Exchange { id, cwd, agent, family, world, config, now, call: None, can_speak, effects };
        dispatch(&mut exchange, event);
        exchange.effects
    }
}

/// Whether no model request need follow the event, so that a message has to wait for one.
fn is_between_turns(event: &Event) -> bool {
    matches!(event, Event::LastWord(_) | Event::InTurn(_) | Event::TurnEnd | Event::Permitted(_) | Event::Withdrawn(_))
}

fn dispatch(x: &mut Exchange, event: Event) {
    if moves_on(&event) {
        settle_unread_jobs(x);
    }
    match event {
        Event::Step { prompt, context } => step(x, prompt, context),
        Event::Compacted => x.agent.context = Context::default(),
        Event::Instructed { text, replaces } => x.agent.context.load(&text, replaces),
        Event::Call(invocation) => call_announced(x, invocation),
        Event::Answered(id, approval) => {
            if let Some(Started { index, question: Some(question), .. }) = x.agent.calls.running.get(&id) {
                x.call = Some(*index);
                approval::answered(x, &question.clone(), approval);
            }
        }
        Event::Result(invocation, report) => call_returned(x, invocation, &report),
        Event::Asking => x.family.awaits_the_user = true,
        Event::Dropped(invocation) => {
            if let Some(Started { index, question: Some(question), .. }) = x.agent.calls.running.get(&invocation.id) {
                x.call = Some(*index);
                approval::not_granted(x, &question.clone());
            }
            call_dropped(x, invocation);
        }
        Event::JobEnded(report) => job_ended(x, &report),
        Event::Opened => x.agent.calls.shells = Default::default(),
        Event::Moved(_) => {}
        Event::ShellOpened { shell, folder } => x.agent.calls.shells.put(shell, path::resolve(x.cwd, &folder)),
        Event::ShellReset { shell } => _ = x.agent.calls.shells.take(&shell),
        Event::Stopping { message, checked } => gates::stopping(x, &message, checked.as_deref()),
        Event::Changed(finished, aftermath) => {
            snapshots::changed(x, &finished, &aftermath);
            rules::changed(x, &finished, &aftermath);
        }
        Event::LastWord(message) => {
            gates::stopping(x, &message, None);
            if !x.has_acted(|action| matches!(action, Action::Hold(_))) {
                turn_end(x);
            }
        }
        Event::InTurn(key) => in_turn(x, key),
        Event::TurnEnd => turn_end(x),
        Event::SkillGiven(skill) => x.begin_trial(skill, Concern::Anything),
        Event::Did(deed) => x.did(deed),
        Event::Snap(mode) => control::snap(x, mode),
        Event::Typed(input) => x.agent.spoken = Language::of(&input).or(x.agent.spoken),
        Event::Gate { name, input } => gates::asked_for(x, &name, &input),
        Event::Switched { off } => x.family.off = off,
        Event::Permitted(call) => approval::permitted(x, &call),
        Event::Withdrawn(name) => learning::withdrawn(x, &name),
    }
}

fn step(x: &mut Exchange, prompt: Option<String>, context: Option<Vec<String>>) {
    if let Some(mut messages) = context {
        messages.extend(x.agent.outbox.iter().map(|waiting| waiting.text.clone()));
        x.agent.context.reset_to(&messages);
    }
    x.agent.monitor.handle_request(prompt.is_some());
    if let Some(prompt) = &prompt {
        open_turn(x);
        x.agent.spoken = Language::of(prompt).or(x.agent.spoken);
        gates::prompt(x, prompt);
        x.note(Note::Prompt { project: x.agent.place.key.clone(), text: head(prompt, 2000).to_owned() });
        holdout::prompt(x);
    }
    snapshots::step(x);
    recall::at_step(x, prompt.clone());
    if let Some(prompt) = &prompt {
        corrections::prompt(x, prompt);
    }
    x.effects.actions.extend(x.agent.outbox.drain(..).map(Action::Say));
}

fn open_turn(x: &mut Exchange) {
    x.agent.turn.is_open = true;
    let Place { identity, key, root, .. } = x.agent.place.clone();
    x.note(Note::Turn { place: evidence::Place { root, project: key, identity }, parent: x.agent.root.clone() });
}

fn in_turn(x: &mut Exchange, key: Option<String>) {
    if x.agent.turn.is_open && (key.is_none() || key != x.agent.turn.key) {
        settle_unread_jobs(x);
        turn_end(x);
        // A turn that stops at a question was denied there. Any other was cut off while its calls were at work.
        if std::mem::take(&mut x.family.awaits_the_user) {
            snapshots::turn_left(x);
        }
    }
    x.agent.turn.key = key;
}

fn turn_end(x: &mut Exchange) {
    x.agent.turn.is_open = false;
    control::turn_end(x);
    gates::turn_end(x);
    learning::turn_end(x);
    snapshots::turn_end(x);
    x.note(Note::TurnEnd);
}

fn call_announced(x: &mut Exchange, invocation: Invocation) {
    if matches!(invocation.intent, Intent::Delegate) {
        return;
    }
    if !x.agent.turn.is_open {
        open_turn(x);
    }
    let id = invocation.id.clone();
    let unanswered = (!x.world.abilities().returns_refusals).then(|| invocation.clone());
    let (started, call) = start(x, invocation);
    let rulebook = x.world.rulebook(&x.agent.place.scope());
    let objection = rules::judge(x, &rulebook, &call);
    let (change, risk) = guard::judge(x, &call);
    let question = approval::seek(x, &call, objection.as_ref(), risk.as_ref());
    recall::call(x, &call);
    snapshots::call(x, started.index, &call);
    x.agent
        .calls
        .running
        .put(id, Started { change, question, was_ruled: objection.is_some(), call: Some(call), ..started });
    x.family.awaits_the_user = x.has_acted(|action| matches!(action, Action::Ask { .. }));
    if let Some(invocation) = unanswered.filter(|_| x.has_acted(|action| matches!(action, Action::Refuse { .. }))) {
        call_dropped(x, invocation);
    }
}

fn call_dropped(x: &mut Exchange, invocation: Invocation) {
    if let Some(&Started { index, .. }) = x.agent.calls.running.get(&invocation.id) {
        call_returned(x, invocation, &Report { ending: Ending::Stopped, output: String::new(), job: None });
        snapshots::never_ran(x, index);
    }
}

fn start(x: &mut Exchange, invocation: Invocation) -> (Started, Call) {
    if let Some(outer) = &invocation.within {
        x.agent.calls.delegated.put(outer.clone(), ());
    }
    // A host asks a second time if the first answer is late. That is judged again, and not counted again.
    let repeated = x.agent.calls.running.take(&invocation.id).map(|started| started.index);
    let index = repeated.unwrap_or_else(|| x.agent.calls.number());
    let shell_folder = invocation.lasting_shell.as_ref().and_then(|shell| x.agent.calls.shells.get(shell));
    let cwd = shell_folder.map_or(x.cwd, String::as_str).to_owned();
    let call = Call::read(invocation, &cwd);
    x.call = Some(index);
    if repeated.is_none() {
        control::call(x, &call);
    }
    let started =
        Started { index, at: x.now, cwd, change: Default::default(), question: None, was_ruled: false, call: None };
    (started, call)
}

fn call_returned(x: &mut Exchange, invocation: Invocation, report: &Report) {
    if x.agent.calls.delegated.take(&invocation.id).is_some() {
        return;
    }
    x.family.awaits_the_user = false;
    let job = report.job.clone().and_then(|id| Some((id, invocation.kept()?)));
    let shell = invocation.lasting_shell.clone();
    let (started, call) = match x.agent.calls.running.take(&invocation.id) {
        Some(mut started) => {
            let call = started.call.take().unwrap_or_else(|| Call::read(invocation, &started.cwd));
            (started, call)
        }
        // A host rejects some calls before it announces them.
        None => start(x, invocation),
    };
    let Started { index, at, cwd, change, question, was_ruled, .. } = started;
    x.agent.monitor.handle_return(&call.tool, x.now.duration_since(at).unsigned_abs());
    let mut observation = Observation::read(index, Arc::new(call.without_secrets()), report);
    let asks_after_a_job = report.job.is_some() && job.is_none();
    if asks_after_a_job {
        // The outcome belongs to the command that started the job.
        observation.outcome = Outcome::Pending;
    }
    if let Some((id, invocation)) = job {
        let mut job = Job { index, cwd, invocation, output: String::new(), status: None };
        job.keep(&report.output);
        x.agent.calls.jobs.put(id, job);
    }
    if let Some(shell) = shell {
        x.agent.calls.shells.put(shell, shells::folder_after(&observation.call, report));
    }
    guard::returned(x, &observation, &report.output, change, at);
    snapshots::returned(x, &observation, question.is_some(), was_ruled);
    observe(x, &observation);
    if asks_after_a_job {
        job_reported(x, report);
    }
}

/// Takes a read of a background job's output. The first that tells its end gives the job its outcome.
fn job_reported(x: &mut Exchange, report: &Report) {
    let (Some(id), jobs) = (&report.job, &mut x.agent.calls.jobs) else { return };
    if report.ending == Ending::Running {
        jobs.get_mut(id).into_iter().for_each(|job| job.keep(&report.output));
    } else if let Some(job) = jobs.take(id) {
        settle(x, job, report.ending.clone(), &report.output);
    }
}

/// The host's word that a job has exited comes without the output, so the outcome waits for the model to read that.
fn job_ended(x: &mut Exchange, report: &Report) {
    let job = report.job.as_ref().and_then(|id| x.agent.calls.jobs.get_mut(id));
    match (job, &report.ending) {
        (Some(job), Ending::Exited { status }) if report.output.is_empty() => job.status = Some(*status),
        _ => job_reported(x, report),
    }
}

/// Whether the model goes on to something that must be judged in the light of every job that has ended.
fn moves_on(event: &Event) -> bool {
    match event {
        Event::Call(call) => matches!(
            call.intent,
            Intent::Shell { .. } | Intent::Write { .. } | Intent::Delete { .. } | Intent::Patch(_)
        ),
        event => matches!(event, Event::Stopping { .. } | Event::LastWord(_) | Event::TurnEnd),
    }
}

fn settle_unread_jobs(x: &mut Exchange) {
    while let Some(job @ Job { status: Some(status), .. }) = x.agent.calls.jobs.take_oldest(|job| job.status.is_some())
    {
        settle(x, job, Ending::Exited { status }, "");
    }
    x.call = None;
}

fn settle(x: &mut Exchange, job: Job, ending: Ending, last_read: &str) {
    let report = Report { ending, output: job.output + last_read, job: None };
    observe(x, &Observation::read(job.index, Arc::new(Call::read(job.invocation, &job.cwd)), &report));
}

fn observe(x: &mut Exchange, observation: &Observation) {
    x.call = Some(observation.index);
    guard::outcome(x, observation);
    control::outcome(x, observation);
    gates::outcome(x, observation);
    // Recall comes first, so that the model is not told what this very failure has just taught.
    recall::outcome(x, observation);
    learning::outcome(x, observation);

    let (estimate, failure) = (x.agent.monitor.estimate(), observation.failure());
    x.note(Note::Call(CallRecord {
        number: observation.index,
        summary: observation.call.summary(160),
        outcome: observation.outcome.name().to_owned(),
        error: failure.map(|failure| failure.line.clone()),
        signature: failure.map(|failure| failure.signature.clone()),
        p_hat: estimate.p_hat,
        mode: estimate.mode.name().to_owned(),
    }));
}
