//! A receipt in one line, and in full.

use shell::Check;
use trace::text::one_line;
use trace::{Language, Tally, Verdict, at_most, path};
use words::{Text, say, text};

use super::{ChangedFile, GitFacts, REQUIRED, Receipt, ReceiptCheck};
use crate::ledger::name_of;

const FILES_LISTED: usize = 20;

impl Receipt {
    /// The receipt in one line, which ends with its first concern.
    pub fn line(&self, language: Language) -> String {
        let concern = self.concerns.first().map(|first| one_line(&first.to(language), 160));
        let concern = concern.map(|first| match self.concerns.len() - 1 {
            0 => format!("⚠ {first}"),
            more => format!("⚠ {first} (+{more}: /steersman receipt)"),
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
            _ => say!(language, "receipt-files", count),
        };
        let kept_count = self.changed.len() - deleted_count;
        let kept = brief(kept_count, self.changed.iter().filter(|_| kept_count == 1).find(|file| !is_deleted(file)));
        let deleted =
            brief(deleted_count, self.files.iter().find(|file| file.change == "removed").map(|file| &file.path));
        Some(match (kept_count, deleted_count) {
            (0, 0) => return None,
            (_, 0) => say!(language, "receipt-changed", changed = kept),
            (0, _) => say!(language, "receipt-deleted", deleted),
            _ => say!(language, "receipt-changed-and-deleted", changed = kept, deleted),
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
        let whole: Vec<_> = Check::ALL.map(name_of).into_iter().chain([REQUIRED]).filter(is_whole).collect();
        let part = green.iter().rfind(|check| !whole.contains(&check.kind.as_str()));
        let are_tests_partial =
            green.iter().any(|check| check.kind == name_of(Check::Tests)) && !whole.contains(&name_of(Check::Tests));
        let is_vouched_for = self.concerns.is_empty() && (!are_tests_partial || whole.contains(&REQUIRED));
        let kinds = Text::joined(whole.iter().map(|kind| text!("receipt-kind", kind)), text!("common-comma"));
        let whole = (!whole.is_empty()).then(|| match is_vouched_for {
            true => say!(language, "receipt-vouched-for", kinds),
            false => say!(language, "receipt-passed", kinds),
        });
        let part = part.filter(|_| whole.is_none() || !is_vouched_for).map(|check| check.as_a_part(language));
        Some(whole.into_iter().chain(part).collect::<Vec<_>>().join(" · ")).filter(|text| !text.is_empty())
    }

    /// The whole receipt.
    pub fn lines(&self, language: Language) -> Vec<String> {
        let section = |title: String, items: Vec<String>| match items.is_empty() {
            true => vec![format!("{title}: {}", say!(language, "common-none"))],
            false => [format!("{title}:")].into_iter().chain(items.iter().map(|item| format!("  {item}"))).collect(),
        };
        let files = self.files.iter().map(|file| file.line(language)).collect();
        let checks = self.checks.iter().map(|check| check.line(language)).collect();
        [
            section(
                say!(language, "receipt-title-changed"),
                if self.files.is_empty() { self.changed.clone() } else { files },
            ),
            section(say!(language, "receipt-title-checks"), checks),
            self.git.as_ref().map(|git| section("Git".to_owned(), git.lines(language))).unwrap_or_default(),
            section(say!(language, "receipt-title-concerns"), self.concerns_in(language)),
        ]
        .concat()
    }

    /// Its concerns, for a reader of `language`.
    pub fn concerns_in(&self, language: Language) -> Vec<String> {
        self.concerns.iter().map(|concern| concern.to(language)).collect()
    }
}

impl ChangedFile {
    fn line(&self, language: Language) -> String {
        let how = say!(language, "receipt-change", change = &self.change);
        let has_lines = self.added + self.removed > 0;
        let lines = if has_lines { format!(" +{} -{}", self.added, self.removed) } else { String::new() };
        format!("{} ({how}{lines})", one_line(&self.path, 400))
    }
}

impl ReceiptCheck {
    fn tests(&self) -> Option<Tally> {
        self.tally.filter(|_| self.kind == name_of(Check::Tests))
    }

    fn as_a_part(&self, language: Language) -> String {
        let command = one_line(&self.command, 60);
        match self.tests() {
            Some(Tally { passed, skipped: 0, .. }) => say!(language, "receipt-part-counted", command, passed),
            Some(Tally { passed, skipped, .. }) => {
                say!(language, "receipt-part-of-all", command, passed, all = passed.saturating_add(skipped))
            }
            None => say!(language, "receipt-part-passed", command),
        }
    }

    fn line(&self, language: Language) -> String {
        let outcome = match self.outcome {
            Verdict::Passed => "passed",
            Verdict::Failed => "failed",
            Verdict::Unknown => "unknown",
        };
        let mut check = text!("receipt-check", kind = &self.kind, command = &self.command, outcome);
        if let Some(Tally { passed, failed, skipped }) = self.tests() {
            check = text!("receipt-check-counted", check, passed, failed, skipped);
        }
        if self.partial {
            check = text!("receipt-check-partial", check);
        }
        if !self.fresh {
            check = text!("receipt-check-stale", check);
        }
        check.to(language)
    }
}

impl GitFacts {
    fn summary(&self, language: Language) -> Option<String> {
        match (self.commits.len(), self.unpushed) {
            (0, _) => None,
            (count, 0) => Some(say!(language, "receipt-commits", count)),
            (count, _) => Some(say!(language, "receipt-commits-unpushed", count)),
        }
    }

    fn lines(&self, language: Language) -> Vec<String> {
        let listed = |files: &[String]| (!files.is_empty()).then(|| at_most(files, FILES_LISTED));
        let commits = self.commits.iter().map(|it| text!("receipt-git-commit", id = &it.id, subject = &it.subject));
        let rest = [
            (self.unpushed > 0).then(|| text!("receipt-git-unpushed", count = self.unpushed)),
            listed(&self.users_files).map(|files| text!("receipt-git-users-files", files)),
            listed(&self.uncommitted).map(|files| text!("receipt-git-uncommitted", files)),
        ];
        commits.chain(rest.into_iter().flatten()).map(|line| line.to(language)).collect()
    }
}
