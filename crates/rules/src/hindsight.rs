//! What the rules say of changes that have been made: after a call, and at the end of a turn.

use std::cell::{LazyCell, OnceCell};

use gates::{ChangedFile, CheckState};
use trace::path;
use trace::text::fingerprint;

use crate::firing::quote;
use crate::lines::AddedLines;
use crate::matcher::Matcher;
use crate::paths::Patterns;
use crate::{Action, Firing, Reason, Rule, Rulebook, Scene, cues};

/// What a snapshot shows that a call has done, from the top of the working copy.
pub struct Aftermath<'a> {
    /// The call in one line.
    pub summary: &'a str,
    /// The files that it wrote or removed.
    pub changed: &'a [&'a str],
    /// Those of them that are new.
    pub new: &'a [String],
    /// Gives them with their lines.
    pub files: &'a dyn Fn() -> Vec<ChangedFile>,
}

/// A rule that a call turns out to have broken.
#[derive(Debug)]
pub struct Breach<'a> {
    /// The rule.
    pub rule: &'a Rule,
    /// The files that show it.
    pub files: Vec<String>,
    /// The lines that it must not have added. They may hold secrets.
    lines: Vec<String>,
}

/// A turn that is about to end. Paths are from the top of the working copy.
pub struct TurnEnd<'a> {
    /// Gives the files that it has changed, without their lines.
    pub changed: &'a dyn Fn() -> Vec<ChangedFile>,
    /// Gives the files that any turn of the session has changed.
    pub changed_in_session: &'a dyn Fn() -> Vec<String>,
    /// The [`Breach::marks`] of its calls.
    pub marks: &'a [u64],
}

impl Breach<'_> {
    /// Numbers by which the end of the turn knows the lines again, without their being stored.
    pub fn marks(&self) -> impl Iterator<Item = u64> {
        self.lines.iter().map(|line| mark(self.rule, line))
    }

    /// The first line that it must not have added, fit to be shown.
    pub fn line(&self) -> Option<String> {
        self.lines.first().map(|line| quote(line))
    }
}

fn mark(rule: &Rule, line: &str) -> u64 {
    fingerprint((&rule.name, line.trim()))
}

impl Rulebook {
    /// The rules that a call turns out to have broken. Changing a rule's own file counts. A generator that a rule
    /// commends may write where no hand should, and yet may not add a forbidden line.
    pub fn breaches(&self, aftermath: &Aftermath, scene: &Scene) -> Vec<Breach<'_>> {
        let files: Vec<_> = aftermath.changed.iter().map(|file| (*file, file.to_lowercase())).collect();
        let is_likely = |kind, cue: &str| match kind {
            cues::WRITTEN => files.iter().any(|(_, key)| key.contains(cue)),
            cues::OWN_FILE => files.iter().any(|(file, _)| file.ends_with(cue)),
            _ => false,
        };
        let in_the_call = LazyCell::new(|| AddedLines::of(&(aftermath.files)()));
        let in_the_turn = LazyCell::new(|| scene.turn.map(|turn| AddedLines::of(&turn())));
        let mut breaches = Vec::new();
        for matcher @ Matcher { rule, .. } in self.cued(is_likely) {
            let (terms, mut breach) = (&rule.terms, Breach { rule, files: Vec::new(), lines: Vec::new() });
            let is_about_lines = !terms.adds.is_empty();
            let applies = LazyCell::new(|| {
                let is_binding = is_about_lines || (terms.action != Action::Remind && !rule.excuses(aftermath.summary));
                terms.with.is_empty() && is_binding && matcher.on_branch(|| current_branch(scene)).is_some()
            });
            for (file, key) in &files {
                let is_named = matcher.paths.matches(key)
                    && (!terms.new || aftermath.new.iter().any(|new| new == file))
                    && *applies;
                let was_not_moved =
                    |line: &&String| in_the_turn.as_ref().is_none_or(|turn| turn.to(file).contains(line));
                let lines = if is_named && is_about_lines { in_the_call.to(file) } else { &[] };
                let lines: Vec<_> =
                    lines.iter().filter(|line| matcher.adds.find(line).is_some()).filter(was_not_moved).collect();
                if path::below(&rule.file, scene.root) == Some(file) || (is_named && is_about_lines != lines.is_empty())
                {
                    breach.files.push((*file).to_owned());
                    breach.lines.extend(lines.into_iter().cloned());
                }
            }
            breaches.extend((!breach.files.is_empty()).then_some(breach));
        }
        breaches
    }

    /// The commands that must have passed before a turn that changed code ends, each with its rule.
    pub fn required_at_turn_end(&self) -> Vec<(&Rule, &str)> {
        let rules = self.cued(|kind, _| kind == cues::TURN_END).map(|matcher| &matcher.rule);
        let holding = rules.filter(|rule| rule.terms.finish && rule.terms.action == Action::Block);
        holding.flat_map(|rule| rule.terms.require.iter().map(move |command| (rule, command.as_str()))).collect()
    }

    /// The rules that hold the turn, or those that only remind. The [required checks](Self::required_at_turn_end) are
    /// left to the gate.
    pub fn at_turn_end(&self, end: &TurnEnd, scene: &Scene, reminding: bool) -> Vec<Firing<'_>> {
        let (changed, in_session) = (LazyCell::new(end.changed), LazyCell::new(end.changed_in_session));
        let lines = OnceCell::new();
        let lines = || lines.get_or_init(|| AddedLines::of(&scene.turn.map(|turn| turn()).unwrap_or_default()));
        let is_likely = |kind, _: &str| kind == cues::TURN_END || (kind == cues::WRITTEN && !end.marks.is_empty());
        let mut firings = Vec::new();
        for matcher @ Matcher { rule, .. } in self.cued(is_likely) {
            let terms = &rule.terms;
            if (terms.action == Action::Remind) != reminding {
                continue;
            }
            if terms.finish {
                firings.extend(at_finish(rule, scene));
                continue;
            }
            let is_forbidden = |line: &&String| match terms.with.is_empty() {
                true => end.marks.contains(&mark(rule, line)),
                false => matcher.adds.find(line).is_some(),
            };
            let fires = |file: &&ChangedFile| {
                matcher.paths.matches(&file.path.to_lowercase())
                    && (!terms.new || file.change == "added")
                    && (terms.adds.is_empty() || lines().to(&file.path).iter().any(|line| is_forbidden(&line)))
            };
            let is_of_interest = !terms.with.is_empty() || (!terms.adds.is_empty() && !reminding);
            let Some(file) = is_of_interest.then(|| changed.iter().find(fires)).flatten() else { continue };
            let is_unchanged = |pattern: &&String| {
                let pattern = Patterns::new(std::slice::from_ref(pattern));
                !in_session.iter().any(|file| pattern.matches(&file.to_lowercase()))
            };
            let reasons: Vec<_> = match terms.with.is_empty() {
                true => lines()
                    .to(&file.path)
                    .iter()
                    .filter(is_forbidden)
                    .take(3)
                    .map(|it| Reason::Line(quote(it)))
                    .collect(),
                false => terms.with.iter().filter(is_unchanged).cloned().map(Reason::Unchanged).collect(),
            };
            if !reasons.is_empty() && matcher.on_branch(|| current_branch(scene)).is_some() {
                firings.push(Firing::new(rule, &file.path, reasons));
            }
        }
        firings.sort_by_key(|firing| &firing.rule.name);
        firings
    }
}

fn at_finish<'r>(rule: &'r Rule, scene: &Scene) -> Option<Firing<'r>> {
    let ledger = scene.ledger.filter(|ledger| ledger.has_changed_code())?;
    let is_left_to_the_gate = rule.terms.action == Action::Block;
    let unmet = |command: &String| {
        let (state, folder) = (ledger.state_of(command, scene.workspace), scene.workspace.to_owned());
        (state != CheckState::Passed).then(|| Reason::Check { command: command.clone(), folder, state, edit: None })
    };
    let reasons: Vec<_> = rule.terms.require.iter().filter(|_| !is_left_to_the_gate).filter_map(unmet).collect();
    (rule.terms.require.is_empty() || !reasons.is_empty()).then(|| Firing::new(rule, "", reasons))
}

fn current_branch(scene: &Scene) -> Vec<String> {
    Vec::from_iter(scene.branch_after(&[], scene.root))
}
