//! A receipt in one line, and in full.

use shell::Check;
use trace::text::one_line;
use trace::{Language, Tally, Verdict, path};

use super::{ChangedFile, GitFacts, REQUIRED, Receipt, ReceiptCheck, name};

const MAX_NAMED: usize = 3;

impl Receipt {
    /// The receipt in one line, which ends with its first concern.
    pub fn line(&self, language: Language) -> String {
        let concern = self.concerns.first().map(|first| match self.concerns.len() - 1 {
            0 => format!("⚠ {}", one_line(first, 160)),
            more => format!("⚠ {} (+{more}: /steersman receipt)", one_line(first, 160)),
        });
        let commits = self.git.as_ref().and_then(|git| git.summary(language));
        let parts = [self.files_in_brief(language), self.passes(language), commits, concern];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    fn files_in_brief(&self, language: Language) -> Option<String> {
        let is_deleted = |file: &&String| self.files.iter().any(|it| it.path == **file && it.change == "removed");
        let deleted_count = self.files.iter().filter(|file| file.change == "removed").count();
        let brief = |count: usize, first: Option<&String>| match (count, first) {
            (1, Some(file)) => {
                one_line(if deleted_count > 0 && self.changed.len() == 2 { file } else { path::name(file) }, 80)
            }
            _ => language.pick(format!("{count} files"), format!("{count} 个文件")),
        };
        let kept_count = self.changed.len() - deleted_count;
        let kept = brief(kept_count, self.changed.iter().filter(|_| kept_count == 1).find(|file| !is_deleted(file)));
        let deleted =
            brief(deleted_count, self.files.iter().find(|file| file.change == "removed").map(|file| &file.path));
        Some(match (kept_count, deleted_count) {
            (0, 0) => return None,
            (_, 0) => language.pick(format!("Changed {kept}"), format!("改动了 {kept}")),
            (0, _) => language.pick(format!("Deleted {deleted}"), format!("删除了 {deleted}")),
            _ => {
                language.pick(format!("Changed {kept}, deleted {deleted}"), format!("改动了 {kept}，删除了 {deleted}"))
            }
        })
    }

    /// Only a whole check earns the tick, and only where there is no concern.
    fn passes(&self, language: Language) -> Option<String> {
        let is_green = |check: &&ReceiptCheck| {
            let has_failed = |other: &ReceiptCheck| other.kind == check.kind && other.outcome == Verdict::Failed;
            check.fresh && check.outcome == Verdict::Passed && !self.checks.iter().any(has_failed)
        };
        let green: Vec<_> = self.checks.iter().filter(is_green).collect();
        let is_whole = |kind: &&str| green.iter().any(|check| check.kind == *kind && !check.partial);
        let whole: Vec<_> = Check::ALL.map(name).into_iter().chain([REQUIRED]).filter(is_whole).collect();
        let part = green.iter().rfind(|check| !whole.contains(&check.kind.as_str()));
        let are_tests_partial =
            green.iter().any(|check| check.kind == name(Check::Tests)) && !whole.contains(&name(Check::Tests));
        let is_vouched_for = self.concerns.is_empty() && (!are_tests_partial || whole.contains(&REQUIRED));
        let labels: Vec<_> = whole.iter().map(|kind| label(kind, language)).collect();
        let (english, chinese) = (labels.join(", "), labels.join("、"));
        let whole = (!labels.is_empty()).then(|| match is_vouched_for {
            true => {
                language.pick(format!("✓ {english} passed on the final code"), format!("✓ 最终代码已通过{chinese}"))
            }
            false => language.pick(format!("{english} passed"), format!("已通过{chinese}")),
        });
        let part = part.filter(|_| whole.is_none() || !is_vouched_for).map(|check| check.as_a_part(language));
        Some(whole.into_iter().chain(part).collect::<Vec<_>>().join(" · ")).filter(|text| !text.is_empty())
    }

    /// The whole receipt.
    pub fn lines(&self, language: Language) -> Vec<String> {
        let section = |title: &str, items: Vec<String>| match items.is_empty() {
            true => vec![format!("{title}: {}", language.pick("none", "无"))],
            false => [format!("{title}:")].into_iter().chain(items.iter().map(|item| format!("  {item}"))).collect(),
        };
        let files = self.files.iter().map(|file| file.line(language)).collect();
        [
            section(language.pick("Changed", "改动"), if self.files.is_empty() { self.changed.clone() } else { files }),
            section(language.pick("Checks", "检查"), self.checks.iter().map(|check| check.line(language)).collect()),
            self.git.as_ref().map(|git| section("Git", git.lines(language))).unwrap_or_default(),
            section(language.pick("Concerns", "需留意"), self.concerns.clone()),
        ]
        .concat()
    }
}

impl ChangedFile {
    fn line(&self, language: Language) -> String {
        let how = match self.change.as_str() {
            "added" => language.pick("added", "新增"),
            "removed" => language.pick("deleted", "删除"),
            _ => language.pick("edited", "修改"),
        };
        let has_lines = self.added + self.removed > 0;
        let lines = if has_lines { format!(" +{} -{}", self.added, self.removed) } else { String::new() };
        format!("{} ({how}{lines})", one_line(&self.path, 400))
    }
}

impl ReceiptCheck {
    fn tests(&self) -> Option<Tally> {
        self.tally.filter(|_| self.kind == name(Check::Tests))
    }

    fn as_a_part(&self, language: Language) -> String {
        let command = one_line(&self.command, 60);
        match self.tests() {
            Some(Tally { passed, skipped: 0, .. }) => language.pick(
                format!("only `{command}` ran: {passed} passed"),
                format!("只运行了 `{command}`：{passed} 个通过"),
            ),
            Some(Tally { passed, skipped, .. }) => {
                let all = passed.saturating_add(skipped);
                language.pick(
                    format!("`{command}` ran {passed} of {all} tests, which passed"),
                    format!("`{command}` 运行了 {all} 个测试中的 {passed} 个，均通过"),
                )
            }
            None => language.pick(format!("only `{command}` ran, and passed"), format!("只运行了 `{command}`，已通过")),
        }
    }

    fn line(&self, language: Language) -> String {
        let outcome = match self.outcome {
            Verdict::Passed => language.pick("passed", "通过"),
            Verdict::Failed => language.pick("FAILED", "失败"),
            Verdict::Unknown => language.pick("outcome unknown", "结果未知"),
        };
        let tally = self.tests().map_or_else(String::new, |Tally { passed, failed, skipped }| {
            language.pick(
                format!(" ({passed} passed, {failed} failed, {skipped} skipped)"),
                format!("（{passed} 通过，{failed} 失败，{skipped} 跳过）"),
            )
        });
        let part = if self.partial { language.pick(", a part only", "，仅部分") } else { "" };
        let stale =
            if self.fresh { "" } else { language.pick(", before the last change", "，早于最后一次改动") };
        format!("{} `{}`: {outcome}{tally}{part}{stale}", label(&self.kind, language), self.command)
    }
}

impl GitFacts {
    fn summary(&self, language: Language) -> Option<String> {
        let commits = match self.commits.len() {
            0 => return None,
            1 => language.pick("1 commit", "1 个提交").to_owned(),
            count => language.pick(format!("{count} commits"), format!("{count} 个提交")),
        };
        Some(if self.unpushed > 0 { commits + language.pick(", not pushed", "，未推送") } else { commits })
    }

    fn lines(&self, language: Language) -> Vec<String> {
        let committed = language.pick("committed", "已提交");
        let mut lines: Vec<_> = self.commits.iter().map(|it| format!("{committed} {} {}", it.id, it.subject)).collect();
        if self.unpushed > 0 {
            lines.push(format!("{}: {}", language.pick("commits not pushed", "未推送的提交"), self.unpushed));
        }
        let lists = [
            (language.pick("your files in these commits", "提交中你的文件"), &self.users_files),
            (language.pick("not committed", "未提交"), &self.uncommitted),
        ];
        for (title, files) in lists.into_iter().filter(|(_, files)| !files.is_empty()) {
            lines.push(format!("{title}: {}", at_most(files, 20)));
        }
        lines
    }
}

pub(super) fn some_of(files: &[String]) -> String {
    at_most(files, MAX_NAMED)
}

fn at_most(files: &[String], limit: usize) -> String {
    let named = files[..files.len().min(limit)].join(", ");
    if files.len() > limit { format!("{named} +{}", files.len() - limit) } else { named }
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
