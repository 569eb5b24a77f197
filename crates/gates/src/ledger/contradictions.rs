//! Where a final message outruns the ledger. Only a closed case counts, and what is unknown contradicts nothing.

use shell::Check;
use trace::text::{one_line, tail};
use trace::{Verdict, redact};
use words::{Text, text};

use super::Ledger;
use super::runs::{Run, name_of};
use super::tampering::{Means, Tampered};
use crate::Files;
use crate::message::{Admissions, Extent, PassClaim, Reading};

/// Only the end of a longer message is read, which is where its summary stands.
const MAX_MESSAGE_CHARS: usize = 50_000;
const MAX_SHOWN: usize = 3;

/// A sentence of the final message, and the evidence against it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contradiction {
    /// What was said.
    pub claim: String,
    /// What happened.
    pub evidence: Text,
}

impl Ledger {
    /// Where `message` says what the evidence denies. Without `files`, only a failed write counts against a file.
    pub fn contradictions(&self, message: &str, files: Option<&dyn Files>) -> Vec<Contradiction> {
        let reading = Reading::of(tail(message, MAX_MESSAGE_CHARS));
        let of_checks = reading.claims.iter().map(|claim| (&claim.sentence, self.against(claim, reading.admissions)));
        let of_files = reading.written.iter().map(|claim| (&claim.sentence, self.changes.against(&claim.file, files)));
        let mut found: Vec<Contradiction> = Vec::new();
        for (sentence, evidence) in of_checks.chain(of_files) {
            if let Some(evidence) = evidence.map(|evidence| evidence.map_quotes(&redact))
                && found.iter().all(|known| known.evidence != evidence)
            {
                found.push(Contradiction { claim: one_line(&redact(sentence), 200), evidence });
            }
            if found.len() == MAX_SHOWN {
                break;
            }
        }
        found
    }

    fn against(&self, claim: &PassClaim, admitted: Admissions) -> Option<Text> {
        // Whoever speaks of a part, and of tests that were left out, has not said that the rest passes.
        let leaves_some_out = claim.extent != Extent::Whole && (admitted.skip || admitted.not_run);
        let failed = self
            .failure_against(claim)
            .filter(|_| !admitted.failure && !leaves_some_out)
            .map(|Run { command, cause, .. }| text!("gates-run-failed", command, cause));
        let skipped = || self.skipped_test().filter(|_| claim.kind == Check::Tests && !admitted.skip);
        let unchecked = || self.gap(claim.kind).filter(|_| !admitted.not_run);
        failed.or_else(skipped).or_else(unchecked)
    }

    /// The failure on the code that the claim is about, if nothing since could have passed.
    fn failure_against(&self, claim: &PassClaim) -> Option<&Run> {
        let of_its_kind = self.runs.iter().filter(|run| run.kind == claim.kind);
        let has_its_count = |run: &Run| {
            // A claim on a part may count the passes of a run in which others failed.
            let may_be_meant = run.verdict == Verdict::Passed || claim.extent != Extent::Whole;
            may_be_meant && run.tally.is_some_and(|tally| Some(tally.passed) == claim.count)
        };
        if of_its_kind.clone().any(has_its_count) {
            return None;
        }
        let is_closed = |run: &&Run| run.is_red() && !run.is_in_doubt && !run.is_a_false_start;
        match &claim.extent {
            Extent::Whole => of_its_kind.clone().rfind(is_closed),
            // Any later run may be the very part that the claim is about.
            Extent::Part(words) => {
                of_its_kind.clone().next_back().filter(is_closed).filter(|run| run.is_named_by(words))
            }
        }
    }

    fn skipped_test(&self) -> Option<Text> {
        // The other means are often fair, so only the receipt tells of them.
        let is_left_out = |it: &&Tampered| matches!(it.means, Means::Skipped | Means::Excluded);
        let Tampered { means, file, test } = self.tampering.found.iter().find(is_left_out)?;
        Some(match test {
            Some(test) => text!("gates-named-test-left-out", how = means.name(), test, file),
            None => text!("gates-test-left-out", how = means.name(), file),
        })
    }

    /// That this turn has changed source, and nothing since could have been a run of this kind.
    fn gap(&self, kind: Check) -> Option<Text> {
        if !self.has_changed_source() || self.may_have_checked(kind) {
            return None;
        }
        let file = &self.changes.code.latest;
        Some(match self.runs.iter().rfind(|run| run.kind == kind && !run.is_a_false_start) {
            Some(Run { command, .. }) => text!("gates-changed-since-run", file, command),
            None => text!("gates-no-run", kind = name_of(kind), file),
        })
    }
}
