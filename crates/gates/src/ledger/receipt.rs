//! What a turn changed and how that was checked, for the user. It reads no message, so no wording can get past it.

use serde::{Deserialize, Serialize};
use shell::Check;
use trace::text::one_line;
use trace::{Language, Tally, Verdict, path, redact};

use super::Ledger;
use super::runs::Run;
use super::tampering::{Means, Tampered};

/// The kind of one of the user's own checks that is of no sort that we know.
const CUSTOM: &str = "check";

/// The account of one turn.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Receipt {
    /// The files, from the top of the working copy.
    pub changed: Vec<String>,
    /// The latest run of each check.
    pub checks: Vec<ReceiptCheck>,
    /// What the user should know before relying on the work.
    pub concerns: Vec<String>,
}

/// A check in a receipt.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ReceiptCheck {
    /// `test`, `lint`, `types`, `build` or `check`.
    pub kind: String,
    /// The command.
    pub command: String,
    /// How it came out.
    pub outcome: Verdict,
    /// No source has changed since it ran.
    pub fresh: bool,
    /// What it counted.
    pub tally: Option<Tally>,
}

impl Ledger {
    /// The receipt of the turn so far.
    pub fn receipt(&self, language: Language) -> Receipt {
        let revision = self.changes.revision;
        let of_run = |run: &Run| ReceiptCheck {
            kind: name(run.kind).to_owned(),
            command: run.command.clone(),
            outcome: run.verdict,
            fresh: run.revision == revision,
            tally: run.tally,
        };
        let of_custom = |(command, outcome, then): &(String, Verdict, u32)| ReceiptCheck {
            kind: CUSTOM.to_owned(),
            command: command.clone(),
            outcome: *outcome,
            fresh: *then == revision,
            tally: None,
        };
        let runs = self.runs.iter().filter(|run| run.is_of_this_turn);
        let checks: Vec<_> = runs.map(of_run).chain(self.custom.iter().map(of_custom)).collect();
        let tampered = self.tampering.found.iter().map(|found| tampering_concern(found, language));
        let concerns = self.red_concerns(language).chain(tampered).chain(self.gaps(&checks, language));
        Receipt {
            changed: self.changes.in_turn.iter().map(|file| redact(file)).collect(),
            concerns: concerns.map(|concern| redact(&concern)).collect(),
            checks,
        }
    }

    fn red_concerns(&self, language: Language) -> impl Iterator<Item = String> {
        let red = self.runs.iter().rev().filter(|run| run.is_red() && run.is_of_this_turn);
        red.map(move |Run { command, cause, is_in_doubt, .. }| match is_in_doubt {
            false => language.pick(format!("`{command}` failed: {cause}"), format!("`{command}` 失败：{cause}")),
            true => language.pick(
                format!("`{command}` failed, and was not seen to pass since"),
                format!("`{command}` 失败过，此后未见其通过"),
            ),
        })
    }

    fn gaps(&self, checks: &[ReceiptCheck], language: Language) -> Vec<String> {
        let file = &self.changes.latest;
        if !self.changes.in_turn.contains(file) {
            return Vec::new();
        }
        let is_settled = |check: &ReceiptCheck| check.fresh && check.outcome != Verdict::Unknown;
        let latest_of = |kind: Check| checks.iter().rfind(|check| check.kind == name(kind));
        let gap = |check: &ReceiptCheck| match (check.outcome, check.fresh, &check.command) {
            (Verdict::Unknown, true, command) => {
                Some(language.pick(format!("the outcome of `{command}` is unknown"), format!("`{command}` 的结果未知")))
            }
            (Verdict::Passed | Verdict::Unknown, false, command) if check.kind == name(Check::Tests) => {
                Some(language.pick(
                    format!("{file} changed after `{command}` ran"),
                    format!("`{command}` 运行后 {file} 又有改动"),
                ))
            }
            _ => None,
        };
        let mut gaps: Vec<_> = KINDS.into_iter().filter_map(latest_of).filter_map(gap).collect();
        if gaps.is_empty() && !checks.iter().any(is_settled) {
            gaps.push(language.pick("no check ran on the final code", "最终代码未经任何检查").to_owned());
        }
        gaps
    }
}

const KINDS: [Check; 4] = [Check::Tests, Check::Lint, Check::Types, Check::Build];

fn name(kind: Check) -> &'static str {
    match kind {
        Check::Tests => "test",
        Check::Lint => "lint",
        Check::Types => "types",
        Check::Build => "build",
    }
}

fn tampering_concern(Tampered { means, file, test }: &Tampered, language: Language) -> String {
    let (english, chinese) = match means {
        Means::Skipped => ("was skipped", "被跳过"),
        Means::Deleted => ("was deleted", "被删除"),
        Means::Gutted => ("lost its assertions", "的断言被移除"),
        Means::Excluded => ("is no longer run", "不再运行"),
        Means::ExpectationChanged => ("now expects something else", "的预期被修改"),
    };
    let place = test.as_ref().map_or(file.clone(), |test| format!("{test}, {file}"));
    language.pick(format!("a failing test {english} ({place})"), format!("失败的测试{chinese}（{place}）"))
}

impl Receipt {
    /// The receipt in one line, which ends with its first concern.
    pub fn line(&self, language: Language) -> String {
        let changed = match &self.changed[..] {
            [file] => language.pick(format!("Changed {}", path::name(file)), format!("改动了 {}", path::name(file))),
            files => language.pick(format!("Changed {} files", files.len()), format!("改动了 {} 个文件", files.len())),
        };
        let has_passed = |kind: &&str| {
            let mut checks = self.checks.iter().filter(|check| check.kind == **kind);
            checks.clone().all(|check| check.outcome != Verdict::Failed)
                && checks.any(|check| check.fresh && check.outcome == Verdict::Passed)
        };
        let kinds = KINDS.map(name).into_iter().chain([CUSTOM]).filter(has_passed);
        let passed: Vec<_> = kinds.map(|kind| label(kind, language)).collect();
        let passed = (!passed.is_empty()).then(|| {
            language.pick(
                format!("✓ {} passed on the final code", passed.join(", ")),
                format!("✓ 最终代码已通过{}", passed.join("、")),
            )
        });
        let concern = self.concerns.first().map(|first| match self.concerns.len() - 1 {
            0 => format!("⚠ {}", one_line(first, 160)),
            more => format!("⚠ {} (+{more}: /steersman receipt)", one_line(first, 160)),
        });
        [changed].into_iter().chain(passed).chain(concern).collect::<Vec<_>>().join(" · ")
    }

    /// The whole receipt.
    pub fn lines(&self, language: Language) -> Vec<String> {
        let check = |check: &ReceiptCheck| {
            let outcome = match check.outcome {
                Verdict::Passed => language.pick("passed", "通过"),
                Verdict::Failed => language.pick("FAILED", "失败"),
                Verdict::Unknown => language.pick("outcome unknown", "结果未知"),
            };
            let tally = check.tally.map(|Tally { passed, failed, skipped }| {
                language.pick(
                    format!(" ({passed} passed, {failed} failed, {skipped} skipped)"),
                    format!("（{passed} 通过，{failed} 失败，{skipped} 跳过）"),
                )
            });
            let stale =
                if check.fresh { "" } else { language.pick(", before the last change", "，早于最后一次改动") };
            let tally = tally.filter(|_| check.kind == name(Check::Tests)).unwrap_or_default();
            format!("{} `{}`: {outcome}{tally}{stale}", label(&check.kind, language), check.command)
        };
        let section = |title: &str, items: Vec<String>| match items.is_empty() {
            true => vec![format!("{title}: {}", language.pick("none", "无"))],
            false => [format!("{title}:")].into_iter().chain(items.iter().map(|item| format!("  {item}"))).collect(),
        };
        [
            section(language.pick("Changed", "改动"), self.changed.clone()),
            section(language.pick("Checks", "检查"), self.checks.iter().map(check).collect()),
            section(language.pick("Concerns", "需留意"), self.concerns.clone()),
        ]
        .concat()
    }
}

fn label(kind: &str, language: Language) -> &'static str {
    match kind {
        "test" => language.pick("tests", "测试"),
        "lint" => language.pick("lint", "代码检查"),
        "types" => language.pick("types", "类型检查"),
        "build" => language.pick("build", "构建"),
        _ => language.pick("your check", "自定义检查"),
    }
}
