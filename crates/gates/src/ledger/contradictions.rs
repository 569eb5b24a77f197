//! Where a final message outruns the ledger. What is unknown contradicts nothing.

use shell::Check;
use trace::text::{one_line, tail};
use trace::{Bilingual, Verdict, redact};

use super::Ledger;
use super::runs::Run;
use super::tampering::{Means, Tampered};
use crate::Files;
use crate::message::{Admitted, Assertion, Extent, Reading};

/// Only the end of a longer message is read, which is where its summary stands.
const MAX_MESSAGE_CHARS: usize = 50_000;
const MAX_SHOWN: usize = 3;

/// A sentence of the final message, and the evidence against it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contradiction {
    /// What was said.
    pub claim: String,
    /// What happened.
    pub evidence: Bilingual,
}

impl Ledger {
    /// Where `message` says what the evidence denies. Without `files`, only a failed write counts against a file.
    pub fn contradictions(&self, message: &str, files: Option<&dyn Files>) -> Vec<Contradiction> {
        let reading = Reading::of(tail(message, MAX_MESSAGE_CHARS));
        let of_checks = reading.claims.iter().map(|claim| (&claim.sentence, self.against(claim, &reading)));
        let of_files = reading.written.iter().map(|claim| (&claim.sentence, self.changes.against(&claim.file, files)));
        let mut found: Vec<Contradiction> = Vec::new();
        for (sentence, evidence) in of_checks.chain(of_files) {
            if let Some(evidence) = evidence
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

    fn against(&self, claim: &Assertion, reading: &Reading) -> Option<Bilingual> {
        let admits = |what: Admitted| {
            let mut admissions = reading.admissions.iter();
            admissions.any(|admission| admission.what == what && admission.kind.is_none_or(|kind| kind == claim.kind))
        };
        let (admits_failure, admits_gap) = (admits(Admitted::Failure), admits(Admitted::NotRun));
        let red = || {
            let is_owned_up_to = |run: &&Run| admits_failure || (admits_gap && !run.gave_a_result());
            let Run { command, cause, .. } = self.red_for(claim).filter(|run| !is_owned_up_to(run))?;
            Some(Bilingual::new(
                format!("the latest run, `{command}`, failed: {cause}"),
                format!("最近一次运行 `{command}` 失败了：{cause}"),
            ))
        };
        let tampered = || self.tampered().filter(|_| claim.kind == Check::Tests && !admits(Admitted::Removal));
        let unchecked = || self.gap(claim.kind).filter(|_| !admits_gap && !self.answers_a_paste);
        red().or_else(tampered).or_else(unchecked)
    }

    /// The failure that the claim is about, if one stands.
    fn red_for(&self, claim: &Assertion) -> Option<&Run> {
        let mut red = self.runs.red(claim.kind).filter(|run| !run.is_in_doubt);
        let Extent::Part(words) = &claim.extent else { return red.next_back() };
        let latest = self.runs.iter().rfind(|run| run.kind == claim.kind)?;
        let is_named = |word: &String| {
            latest.scope.names(word) || latest.failing.iter().any(|name| name.to_lowercase().contains(word))
        };
        let has_passes = self.runs.iter().any(|run| {
            run.kind == claim.kind
                && (run.verdict != Verdict::Failed || run.tally.is_some_and(|tally| tally.passed > 0))
        });
        let names_it = !words.is_empty() && words.iter().all(is_named);
        // Any later run may be the very part that the claim is about.
        red.next_back().filter(|run| std::ptr::eq(*run, latest) && (names_it || (words.is_empty() && !has_passes)))
    }

    fn tampered(&self) -> Option<Bilingual> {
        self.tampering.found.iter().find_map(|Tampered { means, file, test }| {
            let (done, chinese) = match means {
                Means::Skipped => ("was skipped in", "被跳过"),
                Means::Deleted => ("was deleted from", "被删除"),
                Means::Gutted => ("lost its assertions in", "被去掉了断言"),
                Means::Excluded => ("was taken out of the run in", "被排除在运行之外"),
                Means::ExpectationChanged => return None,
            };
            let name = test.as_ref().map(|test| format!(" `{test}` ")).unwrap_or_default();
            let test = test.as_ref().map_or("a failing test".to_owned(), |test| format!("the failing test `{test}`"));
            Some(Bilingual::new(
                format!("{test} {done} {file}, and the message does not say so"),
                format!("失败的测试{name}在 {file} 中{chinese}，而回复没有说明"),
            ))
        })
    }

    /// Why no run can have shown that a check of this kind passes on the code as it is.
    fn gap(&self, kind: Check) -> Option<Bilingual> {
        let can_show = |run: &&Run| run.vouches_for(kind) || (run.kind == Check::Tests && kind != Check::Lint);
        let file = &self.changes.latest;
        let (english, chinese) = run_of(kind);
        match self.runs.iter().rfind(can_show) {
            None if !self.may_have_checked => Some(Bilingual::new(
                format!("no {english} has run in this session"),
                format!("本会话没有运行过{chinese}"),
            )),
            Some(run) if run.revision == self.changes.revision => None,
            _ if !self.is_unexercised => None,
            Some(Run { command, .. }) => Some(Bilingual::new(
                format!("{file} was changed after `{command}` last ran"),
                format!("上次运行 `{command}` 之后，{file} 又有改动"),
            )),
            None => Some(Bilingual::new(
                format!("nothing has run since {file} was changed"),
                format!("改动 {file} 之后没有运行过任何检查"),
            )),
        }
    }
}

fn run_of(kind: Check) -> (&'static str, &'static str) {
    match kind {
        Check::Tests => ("test", "测试"),
        Check::Lint => ("linter", "代码检查"),
        Check::Types => ("type check", "类型检查"),
        Check::Build => ("build", "构建"),
    }
}
