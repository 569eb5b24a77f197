//! Verifying writes, running the slash gates, and deciding whether a turn may end.

use evidence::{Deed, Kind};
use gates::wording::{self, Objection};
use gates::{CheckState, ClaimedWrites, Diligence, Files, Gate, Grade, MAX_HOLDS, ProjectCheck, Ruling};
use trace::{Act, Ending, Observation, Report, redact};
use workspace::Folder;

use crate::Action;
use crate::exchange::{Exchange, Reply};

#[derive(Default)]
pub(crate) struct State {
    writes: ClaimedWrites,
    /// The slash gates that have failed in this turn.
    failed: Vec<Gate>,
}

impl<'a> Exchange<'a> {
    fn folder(&self) -> Folder {
        Folder { cwd: self.who.cwd.clone().into(), root: self.session.project.root.clone() }
    }

    pub(crate) fn gates_outcome(&mut self, observation: &Observation) {
        let config = &self.engine.config.gates;
        if !config.gates.enabled {
            return;
        }
        self.session.family.write().ledger.observe(observation, &self.session.workspace);

        let Act::Write(effect) = &observation.call.act else { return };
        if observation.succeeded() && self.engine.live.is_some() {
            let (file, folder, writes) = (effect.path(), self.folder(), &mut self.session.gates.writes);
            writes.track(file, config, self.now);
            if config.auto_verify {
                writes.verify(&folder);
                let text = wording::missing_write(file);
                if writes.doubts(file) && !self.session.context.holds(&text) {
                    let summary = self.language().pick("A reported write is missing", "声称写入的文件不存在");
                    self.say(Kind::Warn, "claimed-write", text, summary.to_owned());
                }
            }
        }
    }

    pub(crate) fn gate_command(&mut self, name: &str, input: &str) -> Reply {
        let tracked = self.session.gates.writes.pending(&self.engine.config.gates, self.now);
        let gate = Gate::parse(name, input, tracked)?;
        let ruling = self.rule(&gate)?;
        let (report, folder) = (wording::report(&ruling).join("\n"), self.folder());
        self.session.gates.writes.verify(&folder);
        self.session.gates.failed.retain(|earlier| earlier.name() != name);
        if ruling.grade == Grade::Failed {
            self.session.gates.failed.push(gate);
            self.hold(&[Objection::gate(name, &Ok(ruling.clone()))]);
        }
        if ruling.grade == Grade::Passed { Ok(report) } else { Err(report.into()) }
    }

    fn rule(&mut self, gate: &Gate) -> Result<Ruling, String> {
        let session = self.who.family();
        let mut did = |deed| self.record(|live| live.evidence.session_did(deed, session)) == Some(true);
        let diligence = Diligence { searched: did(Deed::Search), saved: did(Deed::Save) };
        gate.rule(&self.folder(), diligence)
    }

    /// Notes a use of the lessons, for the close gate.
    pub(crate) fn did(&mut self, deed: Deed) {
        let (session, project, now) = (self.who.family(), self.session.project.key(), self.now);
        self.record(|live| live.evidence.note_deed(deed, session, &project, now));
    }

    /// `checked` answers the `Check` actions of the same event, in their order.
    pub(crate) fn turn_stopping(&mut self, message: &str, holds: u32, checked: Option<Vec<Report>>) {
        let config = &self.engine.config.gates.gates;
        if !config.enabled || self.who.root.is_some() {
            return;
        }
        let (mut objections, due) = self.standing_of_checks();
        let Some(reports) = checked.or_else(|| due.is_empty().then(Vec::new)) else {
            return due.into_iter().for_each(|check| self.ask_to_run(check));
        };
        let mut broken = Vec::new();
        for (ProjectCheck { command, .. }, Report { ending, output, .. }) in due.iter().zip(&reports) {
            match ending {
                Ending::Exited { status: 0 } => self.session.family.write().ledger.note_passed(command),
                // A shell exits with 126 or 127 when it cannot start the program, and above that when it is killed.
                Ending::Exited { status: 1..126 | 255 } => objections.push(Objection::check(command, output)),
                Ending::TimedOut => broken.push(format!("the check `{command}` timed out")),
                _ => {
                    broken.push(format!("the check `{command}` could not run: {}", trace::text::one_line(output, 200)))
                }
            }
        }
        for gate in self.session.gates.failed.clone() {
            let ruling = self.rule(&gate);
            if !ruling.as_ref().is_ok_and(|ruling| ruling.grade == Grade::Passed) {
                objections.push(Objection::gate(gate.name(), &ruling));
            }
        }
        if config.delivery {
            let folder = self.engine.live.as_ref().map(|_| self.folder());
            let found = self
                .session
                .family
                .read()
                .ledger
                .contradictions(message, folder.as_ref().map(|folder| folder as &dyn Files));
            objections.extend(found.into_iter().map(Objection::contradiction));
        }

        if !objections.is_empty() && holds < MAX_HOLDS {
            self.trials_held();
            return self.hold(&objections);
        }
        broken.extend(objections.into_iter().map(|objection| objection.reason));
        if !broken.is_empty() {
            self.release_unverified(&redact(&broken.join("; ")));
        }
    }

    /// The objections from checks that the agent has run itself, and the checks that are still to run.
    fn standing_of_checks(&self) -> (Vec<Objection>, Vec<&'a ProjectCheck>) {
        let (mut objections, mut due) = (Vec::new(), Vec::new());
        let checks = self.engine.config.gates.gates.checks.iter().filter(|_| self.engine.live.is_some());
        for check in checks.filter(|check| self.session.project.is_named(&check.project)) {
            match self.session.family.read().ledger.state_of(&check.command, &self.session.workspace) {
                CheckState::Settled => {}
                CheckState::Due => due.push(check),
                CheckState::Failed(line) => objections.push(Objection::check(&check.command, &line)),
            }
        }
        (objections, due)
    }

    fn ask_to_run(&mut self, check: &ProjectCheck) {
        let timeout_ms = u32::from(check.timeout_seconds.get()) * 1000;
        self.act(Action::Check { command: check.command.clone(), folder: self.session.workspace.clone(), timeout_ms });
    }

    fn hold(&mut self, objections: &[Objection]) {
        let reason = objections.iter().map(|objection| objection.reason.as_str()).collect::<Vec<_>>().join("; ");
        let (text, label) = (wording::hold(objections), self.language().pick("Held: ", "交付被拦下："));
        self.decide(Kind::Hold, &reason, &text);
        self.act(Action::Hold { text, summary: trace::text::one_line(&format!("{label}{reason}"), 120) });
    }

    fn release_unverified(&mut self, reason: &str) {
        let text = format!("{}{reason}", self.language().pick("a turn ended unverified: ", "本轮结束时未通过验证："));
        self.decide(Kind::Unverified, reason, &text);
        self.engine.note_problem(&text, self.now);
        self.act(Action::Unverified { text });
    }

    pub(crate) fn gates_turn_end(&mut self) {
        if self.who.root.is_none() {
            self.session.gates.failed.clear();
            self.session.family.write().ledger.end_turn();
        }
    }
}
