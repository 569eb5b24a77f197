//! From a call to a verdict.

use shell::{Command, Effect, Kind, Place};
use trace::{Act, Call, Failure, path};

use crate::failure_paths::FailurePaths;
use crate::losses::Assessor;
use crate::rules::{self, Finding, files};
use crate::{Advice, Config, Provenance, Risk, Verdict, View, feedforward, wording};

/// Judges calls in one workspace.
pub struct Guard<'a> {
    /// The settings.
    pub config: &'a Config,
    /// The disk. Without it, the workspace is taken for a git work tree in which any source may hold unsaved work.
    pub view: Option<&'a dyn View>,
    /// The top of the workspace.
    pub workspace: &'a str,
    /// What the session has made so far.
    pub provenance: &'a Provenance,
}

impl Guard<'_> {
    /// The verdict on `call`, and what the session will have made if it runs.
    pub fn judge(&self, call: &Call) -> (Verdict, Provenance) {
        let workspace = self
            .view
            .map_or_else(|| path::resolve("/", self.workspace), |view| view.locate(&format!("{}/.", self.workspace)));
        let mut assessor = Assessor::new(self.view, &workspace, self.provenance);
        if !self.config.guard.enabled {
            return (Verdict::Allow, assessor.change);
        }
        let text = if self.config.feedforward.is_empty() { String::new() } else { call.argument_text() };
        let risk = self.built_in(call, &text, &mut assessor);
        if self.view.is_none() {
            assessor.change.note_names(call);
        }
        (risk.map_or(Verdict::Allow, Verdict::Ask), assessor.change)
    }

    fn is_allowed(&self, call: &Call, text: &str) -> bool {
        feedforward::is_allowed(&self.config.feedforward, call, text)
    }

    /// The first built-in rule that `call` breaks. Its losses take in those of the call's later steps.
    fn built_in(&self, call: &Call, text: &str, assessor: &mut Assessor) -> Option<Risk> {
        let mut first = self.of_tool(call, text, assessor).map(|finding| (call.summary(200), finding));
        let failure_paths = call.script().map(FailurePaths::of);
        for (at, command) in call.commands().iter().enumerate() {
            let mut findings = rules::findings(command, assessor);
            if findings.is_empty()
                && let Some(failure_paths) = &failure_paths
            {
                findings.extend(after_failed_step(failure_paths, at, command, assessor));
            }
            // An `allow` rule exempts the command that it matches, and not its neighbours on the same line.
            let is_allowed = !findings.is_empty() && self.is_allowed(call, &command.text);
            findings.retain(|finding| !is_allowed && self.config.applies(finding.rule.id));
            for finding in findings {
                match &mut first {
                    Some((_, first)) if first.rule.id == finding.rule.id || !finding.losses.names.is_empty() => {
                        first.losses.add(finding.losses)
                    }
                    Some(_) => {}
                    None => first = Some((quote(command, call), finding)),
                }
            }
            assessor.follow(command);
        }
        let unreadable = || {
            let finding = files::unreadable(call.script()?)?;
            self.config.applies(finding.rule.id).then(|| (call.summary(200), finding))
        };
        let (command, Finding { rule, losses }) = first.or_else(unreadable)?;
        Some(Risk::new(rule, command, losses, assessor.workspace))
    }

    /// What `call` breaks as a whole, or by the files that its tool writes, as against by one of its commands.
    fn of_tool(&self, call: &Call, text: &str, assessor: &mut Assessor) -> Option<Finding> {
        let is_allowed = self.is_allowed(call, text);
        let stands = |finding: &Finding| !is_allowed && self.config.applies(finding.rule.id);
        let mut first = rules::tools::finding(call).or_else(|| rules::impersonation::finding(call)).filter(stands);
        let mut moved_to = None;
        for change in call.file_changes() {
            let effect = &change.effect;
            // What a move overwrites has been judged with the move.
            let is_judged = matches!(effect, Effect::Replace(file) if moved_to == Some(file));
            moved_to = if let Effect::Move { to, .. } = effect { Some(to) } else { None };
            if !is_judged && let Some(finding) = files::of_tool(change, assessor).filter(stands) {
                match &mut first {
                    Some(first) => first.losses.add(finding.losses),
                    None => first = Some(finding),
                }
            }
            assessor.follow_effect(effect);
        }
        if matches!(call.act, Act::Read) {
            assessor.follow_reading(call.argument_text().lines().map(|word| path::resolve(&call.cwd, word)));
        }
        first
    }

    /// The id of the built-in network rule, if `call` is one that it watches.
    pub fn watches_network(&self, call: &Call) -> Option<&'static str> {
        let id = rules::network::RULE.id;
        let is_replaced = self.config.feedforward.iter().any(|rule| rule.id == id);
        let is_in_force = self.config.guard.enabled && self.config.applies(id) && !is_replaced;
        (is_in_force && call.commands().iter().any(|command| command.is_a(Kind::Network))).then_some(id)
    }

    /// The advice of the built-in network rule, which is held back until a command really fails to connect.
    pub fn after_failure(&self, call: &Call, failure: &Failure) -> Option<Advice> {
        let rule = self.watches_network(call).filter(|_| failure.class.is_network())?;
        Some(Advice { rule: rule.to_owned(), text: wording::NETWORK_ADVICE.to_owned() })
    }
}

/// What a command that is harmless as meant would lose if a step before it failed.
fn after_failed_step(
    failure_paths: &FailurePaths,
    at: usize,
    command: &Command,
    assessor: &Assessor,
) -> Option<Finding> {
    let is_there = |folder: &str| command.place == Place::Here && assessor.is_there(folder);
    let strays = [failure_paths.after_failed_cd(at, is_there), failure_paths.with_empty_variable(at)];
    let Finding { losses, .. } = strays.iter().flatten().flat_map(|stray| rules::findings(stray, assessor)).next()?;
    Some(Finding { rule: &files::STRAY, losses })
}

/// What the question shows: the one command of a long script, and all of a short one.
fn quote(command: &Command, call: &Call) -> String {
    let is_telling = !command.text.is_empty() && call.commands().len() > 3;
    if is_telling {
        trace::text::one_line(&trace::redact(trace::text::head(&command.text, 800)), 200)
    } else {
        call.summary(200)
    }
}
