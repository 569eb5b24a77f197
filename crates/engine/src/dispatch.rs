//! Which parts hear of each event, and in what order.

use std::sync::Arc;

use evidence::CallRecord;
use serde::de::DeserializeOwned;
use serde_json::Value;
use trace::{Call, Invocation, Language, Report, redact};

use crate::calls::{Finished, Started};
use crate::exchange::{Exchange, Reply};
use crate::hooks::control_tools::Host;
use crate::{Action, Event};

impl Exchange<'_> {
    pub(crate) fn dispatch(&mut self, event: Event) {
        match event {
            Event::Step { prompt, context } => self.step(prompt, context),
            Event::Call { call } => {
                let id = call.id.clone();
                let started = self.call_started(call, true);
                self.session.calls.running.put(id, started);
            }
            Event::Answered { call_id, approval } => {
                if let Some(started) = self.session.calls.running.get(&call_id) {
                    self.call = Some(started.index);
                    self.guard_answered(&started, approval);
                }
            }
            Event::Result { call, report } => self.call_returned(call, &report),
            Event::JobEnded { report } => {
                self.session.calls.end_job(&report).iter().for_each(|outcome| self.observe(outcome))
            }
            Event::Stopping { message, holds, checked } => self.turn_stopping(&message, holds, checked),
            Event::TurnEnd => {
                self.summarise_session();
                self.gates_turn_end();
                self.learning_turn_end();
                self.record(|live| live.evidence.prune());
                self.engine.curate_if_due(self.now);
            }
            Event::SkillLoaded { name, folder } => self.skill_loaded(&name, &folder),
            Event::Tool { name, arguments, tools, skills, sandbox, approval } => {
                let reply = self.tool(&name, arguments, &skills, &Host { tools, sandbox, approval });
                self.reply(reply);
            }
            Event::Page { .. } => {}
            Event::Command { name, input } => {
                self.session.spoken = Language::of(&input).or(self.session.spoken);
                let reply = self.command(&name, input.trim());
                self.reply(reply);
            }
        }
    }

    fn step(&mut self, prompt: Option<String>, context: Vec<String>) {
        self.session.context = lessons::Context::new(&context);
        self.session.monitor.handle_request(prompt.is_some());
        if let Some(prompt) = &prompt {
            self.session.spoken = Language::of(prompt).or(self.session.spoken);
            let (who, project, now) = (self.who, self.session.project.key(), self.now);
            self.record(|live| live.evidence.note_session(&who.id, &project, trace::text::head(prompt, 2000), now));
        }
        self.recall_at_step(prompt);
    }

    fn call_started(&mut self, invocation: Invocation, is_yet_to_run: bool) -> Arc<Started> {
        // The adapter asks a second time if the first answer is late. That is judged again, and not counted again.
        let repeated = self.session.calls.running.take(&invocation.id).map(|started| started.index);
        let index = repeated.unwrap_or_else(|| self.session.calls.next_index());
        let call = Arc::new(Call::read(invocation, &self.who.cwd));
        self.call = Some(index);
        if repeated.is_none() {
            self.control_call(&call);
        }
        let judged = if is_yet_to_run { self.guard_call(&call) } else { Default::default() };
        Arc::new(Started { index, call, at: self.now, judged })
    }

    fn call_returned(&mut self, invocation: Invocation, report: &Report) {
        // The host rejects some calls before their start is announced, and a restarted child has missed the start.
        let started =
            self.session.calls.running.take(&invocation.id).unwrap_or_else(|| self.call_started(invocation, false));
        self.session.monitor.handle_return(&started.call.tool, self.now.duration_since(started.at).unsigned_abs());
        self.session.calls.finish(started, report).iter().for_each(|outcome| self.observe(outcome));
    }

    fn observe(&mut self, (started, observation): &Finished) {
        self.call = Some(observation.index);
        self.guard_outcome(started, observation);
        self.control_outcome(observation);
        self.gates_outcome(observation);
        // Recall comes first, so that the model is not told what this very failure has just taught.
        observation.failure().into_iter().for_each(|failure| self.recall_at_failure(failure, &observation.call));
        self.learning_outcome(observation);

        let (estimate, failure) = (self.session.monitor.estimate(), observation.failure());
        let call = CallRecord {
            number: observation.index,
            summary: observation.call.summary(160),
            outcome: observation.outcome.name().to_owned(),
            error: failure.map(|failure| failure.line.clone()),
            signature: failure.map(|failure| failure.signature.clone()),
            p_hat: estimate.p_hat,
            mode: estimate.mode.name().to_owned(),
        };
        let (who, now) = (self.who, self.now);
        self.record(|live| live.evidence.note_call(&who.id, &call, now));
        self.answer.calls.push(call);
    }

    fn tool(&mut self, name: &str, arguments: Value, catalog: &[String], host: &Host) -> Reply {
        match name {
            skills::wording::TOOL => self.skill_tool(parse(arguments)?, catalog),
            lessons::wording::TOOL => self.lessons_tool(parse(arguments)?),
            "cybernetics_snap" => self.snap_tool(&parse(arguments)?),
            "cybernetics_status" => self.status_tool(&parse(arguments)?),
            "cybernetics_check" => self.check_tool(&parse(arguments)?, host),
            "cybernetics_sandbox_mode" => self.sandbox_tool(&parse(arguments)?, host),
            _ => Err(format!("Steersman has no tool named {name}").into()),
        }
    }

    fn command(&mut self, name: &str, input: &str) -> Reply {
        match name {
            "steersman" => self.steersman_command(input),
            "flywheel-search" => self.search_command(input),
            "flywheel-remember" => self.remember_command(input),
            "verify" | "plan-gate" | "close-gate" => self.gate_command(name, input),
            _ => Err(format!("Steersman has no command named /{name}").into()),
        }
    }

    fn reply(&mut self, reply: Reply) {
        let ok = reply.is_ok();
        self.act(Action::Reply { ok, text: reply.unwrap_or_else(|error| redact(&error.to_string())) });
    }
}

/// The host does not check a plugin tool's arguments against its schema, so we do.
fn parse<T: DeserializeOwned>(arguments: Value) -> Result<T, String> {
    let arguments = if arguments.is_null() { Value::Object(Default::default()) } else { arguments };
    serde_path_to_error::deserialize(arguments).map_err(|error| format!("Invalid arguments: {error}"))
}
