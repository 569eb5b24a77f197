//! Judging each call before it runs, and acting on what the user says.

use evidence::Kind;
use guard::{Advice, Guard, Provenance, Unattended, Verdict, View, wording};
use serde_json::json;
use trace::text::digest;
use trace::{Call, Language, Observation, Outcome};
use workspace::Disk;

use crate::Action;
use crate::calls::Started;
use crate::exchange::{Exchange, Reply};
use crate::protocol::Approval;

/// What the guard worked out about a call that has not finished.
#[derive(Clone, Default)]
pub(crate) struct Judged {
    change: Provenance,
    /// The dry run, in the model's language, if the call needs approval.
    dry_run: Option<String>,
}

impl Exchange<'_> {
    fn with_guard<T>(&self, judge: impl FnOnce(&Guard) -> T) -> T {
        let (disk, family) = (self.engine.live.as_ref().map(|_| Disk::default()), self.session.family.read());
        let (view, workspace) =
            (disk.as_ref().map(|disk| disk as &dyn View), self.session.project.root.to_string_lossy());
        judge(&Guard { config: &self.engine.config.guard, view, workspace: &workspace, provenance: &family.provenance })
    }

    pub(crate) fn guard_call(&mut self, call: &Call) -> Judged {
        let ((verdict, change), network) = self.with_guard(|guard| (guard.judge(call), guard.watches_network(call)));
        let mut judged = Judged { change, dry_run: None };
        match verdict {
            Verdict::Allow => network.into_iter().for_each(|rule| self.journal_rule(rule, "retry+timeout", call)),
            Verdict::Warn(advice) => {
                self.journal_rule(&advice.rule, "retry+timeout", call);
                self.advise(advice);
            }
            Verdict::Ask(risk) => {
                self.journal_rule(&risk.rule, "dry-run+confirm", call);
                let now = self.now;
                if self.record(|live| live.evidence.use_permit(&permit(call), now)) != Some(true) {
                    let reason = wording::dry_run(&risk, self.language());
                    self.decide(Kind::Ask, &risk.rule, &reason);
                    self.act(Action::Approve { reason });
                    judged.dry_run = Some(wording::dry_run(&risk, Language::English));
                }
            }
        }
        judged
    }

    pub(crate) fn guard_answered(&mut self, started: &Started, approval: Approval) {
        let (dry_run, call) = (started.judged.dry_run.as_deref().unwrap_or_default(), &started.call);
        match (approval, self.engine.config.guard.guard.unattended) {
            (Approval::Granted, _) => self.act(Action::Proceed),
            (Approval::Rejected, _) => self.act(Action::Refuse { text: wording::rejected(dry_run) }),
            (Approval::Unavailable, Unattended::Warn) => {
                let summary = self.language().pick("Ran without approval", "未经批准即执行").to_owned();
                self.say(Kind::Warn, "unattended", wording::warning(dry_run), summary);
                self.act(Action::Proceed);
            }
            (Approval::Unavailable, Unattended::Refuse) => {
                let (permit, now) = (permit(call), self.now);
                self.record(|live| live.evidence.note_refusal(&permit, &call.summary(200), now));
                self.act(Action::Refuse { text: wording::unattended(dry_run, &permit) });
            }
        }
    }

    pub(crate) fn guard_outcome(&mut self, started: &Started, observation: &Observation) {
        if observation.outcome != Outcome::Refusal {
            let provenance = &mut self.session.family.write().provenance;
            provenance.absorb(started.judged.change.clone());
            provenance.note_run(&started.call, started.at, self.now);
        }
        let advice = observation
            .failure()
            .and_then(|failure| self.with_guard(|guard| guard.after_failure(&observation.call, failure)));
        advice.into_iter().for_each(|advice| self.advise(advice));
    }

    /// `/steersman allow ID`. Only a person can type a slash command.
    pub(crate) fn allow_command(&mut self, id: &str) -> Reply {
        let (language, now) = (self.language(), self.now);
        let call = self.record(|live| live.evidence.grant_permit(&id.to_lowercase(), now)).flatten();
        let call = call.ok_or_else(|| {
            language.pick(format!("No refused call has the id {id}."), format!("没有编号为 {id} 的被拒调用。"))
        })?;
        let reply = language
            .pick(format!("`{call}` may run once in the next hour."), format!("`{call}` 可在一小时内执行一次。"));
        self.say(Kind::Warn, "allowed", wording::permitted(&call), reply.clone());
        Ok(reply)
    }

    fn advise(&mut self, Advice { rule, text }: Advice) {
        if !self.who.off && !self.session.context.holds(&text) {
            self.say(Kind::Warn, &rule, text, format!("{}{rule}", self.language().pick("Advice: ", "建议：")));
        }
    }

    fn journal_rule(&mut self, rule: &str, strategy: &str, call: &Call) {
        self.journal("feedforward", json!({ "tool": call.tool, "rule": rule, "strategy": strategy }));
    }
}

/// Stands for one exact call in one folder.
fn permit(call: &Call) -> String {
    digest(format!("{}\n{}\n{}", call.tool, call.cwd, call.argument_text()))
}
