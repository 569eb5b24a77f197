//! What the user should know before relying on a turn's work, the gravest first.

use shell::Check;
use trace::{Bilingual, Verdict};

use super::wording::some_of;
use super::{ChangedFile, GitFacts, REQUIRED, ReceiptCheck, name, weakening};
use crate::Ledger;
use crate::ledger::{Means, Run, Tampered};

impl Ledger {
    pub(super) fn concerns(
        &self,
        files: &[ChangedFile],
        git: Option<&GitFacts>,
        checks: &[ReceiptCheck],
        required: &[&str],
    ) -> Vec<Bilingual> {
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

    fn of_git(&self, git: Option<&GitFacts>) -> impl Iterator<Item = Bilingual> {
        let push = self.push.clone().and_then(Result::err);
        let push = push.map(|error| Bilingual::new(format!("the push failed: {error}"), format!("推送失败：{error}")));
        let taken_in = git.filter(|git| !git.users_files.is_empty()).map(|git| {
            let files = some_of(&git.users_files);
            Bilingual::new(format!("a commit took in files of yours: {files}"), format!("提交中包含你的文件：{files}"))
        });
        let hooks = self.skipped_hooks.then(|| Bilingual::new("git's hooks were skipped", "跳过了 git 钩子"));
        [push, taken_in, hooks].into_iter().flatten()
    }

    fn gaps(&self, checks: &[ReceiptCheck]) -> Vec<Bilingual> {
        if !self.has_changed_source() {
            return Vec::new();
        }
        let (_, file) = &self.changes.code.last_change;
        let is_settled = |check: &ReceiptCheck| check.fresh && check.outcome != Verdict::Unknown;
        let gap = |kind: Check| {
            let mut of_its_kind = checks.iter().filter(|check| check.kind == name(kind));
            let ReceiptCheck { outcome, fresh, command, .. } = of_its_kind.clone().next_back()?;
            match (outcome, fresh) {
                _ if of_its_kind.any(is_settled) => None,
                (Verdict::Unknown, true) => Some(Bilingual::new(
                    format!("the outcome of `{command}` is unknown"),
                    format!("`{command}` 的结果未知"),
                )),
                (Verdict::Passed | Verdict::Unknown, false) if kind == Check::Tests => Some(Bilingual::new(
                    format!("{file} changed after `{command}` ran"),
                    format!("`{command}` 运行后 {file} 又有改动"),
                )),
                _ => None,
            }
        };
        let mut gaps: Vec<_> = Check::ALL.into_iter().filter_map(gap).collect();
        if gaps.is_empty() && !checks.iter().any(is_settled) {
            gaps.push(Bilingual::new("no check ran on the final code", "最终代码未经任何检查"));
        }
        gaps
    }
}

fn of_failure(Run { command, cause, is_in_doubt, is_a_false_start, .. }: &Run) -> Bilingual {
    match (is_a_false_start, is_in_doubt) {
        (true, _) => {
            Bilingual::new(format!("`{command}` could not run: {cause}"), format!("`{command}` 无法运行：{cause}"))
        }
        (false, false) => Bilingual::new(format!("`{command}` failed: {cause}"), format!("`{command}` 失败：{cause}")),
        (false, true) => Bilingual::new(
            format!("`{command}` failed, and was not seen to pass since"),
            format!("`{command}` 失败过，此后未见其通过"),
        ),
    }
}

fn of_required(ReceiptCheck { kind, command, outcome, .. }: &ReceiptCheck) -> Option<Bilingual> {
    let has_failed = kind == REQUIRED && *outcome == Verdict::Failed;
    has_failed.then(|| Bilingual::new(format!("your check `{command}` failed"), format!("你的检查 `{command}` 未通过")))
}

fn of_tampering(Tampered { means, file, test }: &Tampered) -> Bilingual {
    let (english, chinese) = match means {
        Means::Skipped => ("was skipped", "被跳过"),
        Means::Deleted => ("was deleted", "被删除"),
        Means::Gutted => ("lost its assertions", "的断言被移除"),
        Means::Excluded => ("is no longer run", "不再运行"),
        Means::ExpectationChanged => ("now expects something else", "的预期被修改"),
    };
    let place = test.as_ref().map_or(file.clone(), |test| format!("{test}, {file}"));
    Bilingual::new(format!("a failing test {english} ({place})"), format!("失败的测试{chinese}（{place}）"))
}
