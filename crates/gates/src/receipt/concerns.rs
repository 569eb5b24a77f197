//! What the user should know before relying on a turn's work, the gravest first.

use shell::Check;
use trace::{Verdict, at_most};
use words::{Text, text};

use super::{ChangedFile, FILES_NAMED, GitFacts, REQUIRED, ReceiptCheck, weakening};
use crate::Ledger;
use crate::ledger::{Means, Run, Tampered, name_of};

impl Ledger {
    pub(super) fn concerns(
        &self,
        files: &[ChangedFile],
        git: Option<&GitFacts>,
        checks: &[ReceiptCheck],
        required: &[&str],
    ) -> Vec<Text> {
        let tampered = &self.tampering.found;
        let told: Vec<_> =
            tampered.iter().filter(|it| it.means != Means::ExpectationChanged).map(|it| &it.file).collect();
        let mut concerns: Vec<_> = self.runs_of_the_turn().rev().filter(|run| run.is_red()).map(of_failure).collect();
        concerns.extend(checks.iter().filter_map(of_required));
        concerns.extend(self.of_git(git));
        concerns.extend(tampered.iter().map(of_tampering));
        concerns.extend(weakening::concerns(files, &told, required));
        concerns.extend(self.gaps(checks));
        concerns
    }

    fn of_git(&self, git: Option<&GitFacts>) -> impl Iterator<Item = Text> {
        let push = self.push.clone().and_then(Result::err).map(|error| text!("receipt-push-failed", error));
        let users_files = git.map(|git| &git.users_files).filter(|files| !files.is_empty());
        let taken_in = users_files.map(|files| text!("receipt-files-taken-in", files = at_most(files, FILES_NAMED)));
        let hooks = self.skipped_hooks.then(|| text!("receipt-hooks-skipped"));
        [push, taken_in, hooks].into_iter().flatten()
    }

    fn gaps(&self, checks: &[ReceiptCheck]) -> Vec<Text> {
        if !self.has_changed_source() {
            return Vec::new();
        }
        let (_, file) = &self.changes.code.last_change;
        let is_settled = |check: &ReceiptCheck| check.fresh && check.outcome != Verdict::Unknown;
        let gap = |kind: Check| {
            let mut of_its_kind = checks.iter().filter(|check| check.kind == name_of(kind));
            let ReceiptCheck { outcome, fresh, command, .. } = of_its_kind.clone().next_back()?;
            match (outcome, fresh) {
                _ if of_its_kind.any(is_settled) => None,
                (Verdict::Unknown, true) => Some(text!("receipt-outcome-unknown", command)),
                (Verdict::Passed | Verdict::Unknown, false) if kind == Check::Tests => {
                    Some(text!("receipt-changed-after-run", file, command))
                }
                _ => None,
            }
        };
        let mut gaps: Vec<_> = Check::ALL.into_iter().filter_map(gap).collect();
        if gaps.is_empty() && !checks.iter().any(is_settled) {
            gaps.push(text!("receipt-unchecked"));
        }
        gaps
    }
}

fn of_failure(Run { command, cause, is_in_doubt, is_a_false_start, .. }: &Run) -> Text {
    match (is_a_false_start, is_in_doubt) {
        (true, _) => text!("receipt-run-could-not-start", command, cause),
        (false, false) => text!("receipt-run-failed", command, cause),
        (false, true) => text!("receipt-run-in-doubt", command),
    }
}

fn of_required(ReceiptCheck { kind, command, outcome, .. }: &ReceiptCheck) -> Option<Text> {
    let has_failed = kind == REQUIRED && *outcome == Verdict::Failed;
    has_failed.then(|| text!("receipt-required-failed", command))
}

fn of_tampering(Tampered { means, file, test }: &Tampered) -> Text {
    let place = test.as_ref().map_or(file.clone(), |test| format!("{test}, {file}"));
    text!("receipt-tampered", how = means.name(), place)
}
