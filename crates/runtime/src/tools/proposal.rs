//! Rules that the model has drawn from instruction files, as the user is shown them.

use std::path::Path;
use std::time::Duration;

use lessons::{MAX_LESSON_BYTES, ProtectedChange};
use rules::Rule;
use trace::text::one_line;
use trace::{path, redact};
use words::say;

use crate::Trial;
use crate::locked::LockedSession;
use crate::services::project_at;

/// A host waits only so long for a tool.
const TRIAL_TIME: Duration = Duration::from_secs(3);
const FIRINGS_SHOWN: usize = 2;

pub(super) struct Proposal<'a> {
    /// Each with its [`source_line`].
    pub(super) rules: Vec<(Rule, String)>,
    /// The orders that no rule can express, each as `FILE:LINE why`.
    pub(super) left: &'a [String],
    /// The rules in force that it would replace with looser ones.
    pub(super) changes: Vec<ProtectedChange>,
}

/// The line at `FILE:LINE`, after that reference. It is read from the disk, so that the user need not trust a quotation.
pub(super) fn source_line(root: &str, source: &str) -> Result<String, String> {
    let wrong = |problem: &str| format!("the source {source:?} {problem}");
    let (file, lines) = source.trim().rsplit_once(':').ok_or_else(|| wrong("is not FILE:LINE"))?;
    let number: usize =
        lines.split('-').next().and_then(|first| first.parse().ok()).ok_or_else(|| wrong("is not FILE:LINE"))?;
    let absolute = path::resolve(root, file);
    let shown = path::below(&absolute, root).ok_or_else(|| wrong("lies outside the project"))?;
    let text = store::read_text(Path::new(&absolute), MAX_LESSON_BYTES).map_err(|error| error.to_string())?;
    let line = number.checked_sub(1).and_then(|at| text.lines().nth(at)).filter(|line| !line.trim().is_empty());
    Ok(format!("{shown}:{number}: {}", one_line(&redact(line.ok_or_else(|| wrong("names no line with text"))?), 200)))
}

impl Proposal<'_> {
    /// The question for the user.
    pub(super) fn shown(&self, locked: &LockedSession) -> String {
        let (language, place) = (locked.language(), &locked.session.agent.place);
        let rules: Vec<_> = self.rules.iter().map(|(rule, _)| rule.clone()).collect();
        let trial = Trial::of(&rules, &locked.stores.home, &project_at(place), TRIAL_TIME).unwrap_or_default();
        let mut lines = Vec::new();
        if !rules.is_empty() {
            lines.push(say!(language, "lessons-proposal-question"));
        }
        for (Rule { name, text, terms, .. }, source) in &self.rules {
            lines.push(format!("- {name}: {}", rules::wording::effect(terms, language)));
            lines.push(format!("  {source}"));
            let text = one_line(text, 200);
            lines.extend(
                (!source.contains(&text)).then(|| format!("  {}", say!(language, "lessons-proposal-text", text))),
            );
            let past = trial.lines(name, FIRINGS_SHOWN, language).into_iter().filter(|_| trial.sessions > 0);
            lines.extend(past.map(|line| format!("  {line}")));
        }
        lines.extend(self.changes.iter().map(|change| lessons::wording::question(change, language)));
        if !self.left.is_empty() {
            lines.push(say!(language, "lessons-proposal-left"));
        }
        for order in self.left {
            let (source, why) = order.trim().split_once(' ').unwrap_or((order, ""));
            lines.push(match source_line(&place.root, source.trim_end_matches(':')) {
                Ok(line) if why.is_empty() => format!("- {line}"),
                Ok(line) => format!("- {line} ({})", one_line(why, 120)),
                Err(_) => format!("- {}", one_line(order, 200)),
            });
        }
        // A cloned file must not move the cursor, and so hide what is being agreed to.
        redact(&lines.join("\n")).replace(|c: char| c.is_control() && c != '\n', "")
    }
}

/// The tool's answer when the user has not said yes. Some hosts cannot put the question at all.
pub(super) fn unapproved(question: &str) -> String {
    format!(
        "Nothing was saved, since the user has not approved. If they were not asked, show them all of the following, and \
         once they agree hand in the same rules with action \"add\". Otherwise ask what they want changed.\n{question}"
    )
}

pub(super) fn nothing_to_save(list: &str) -> String {
    format!("There is no rule to save. Tell the user:\n{list}")
}
