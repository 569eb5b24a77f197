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

const LINES_SHOWN: usize = 3;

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
        let facts =
            TurnFacts { end, scene, changed: OnceCell::new(), in_session: OnceCell::new(), lines: OnceCell::new() };
        let is_likely = |kind, _: &str| kind == cues::TURN_END || (kind == cues::WRITTEN && !end.marks.is_empty());
        let wanted = self.cued(is_likely).filter(|matcher| (matcher.rule.terms.action == Action::Remind) == reminding);
        let mut firings: Vec<_> = wanted
            .filter_map(|matcher| match &matcher.rule.terms {
                terms if terms.finish => at_finish(&matcher.rule, scene),
                terms if !terms.with.is_empty() => facts.missing_companions(matcher),
                terms if !terms.adds.is_empty() => facts.lines_left_by_scripts(&matcher.rule),
                _ => None,
            })
            .collect();
        firings.sort_by_key(|firing| &firing.rule.name);
        firings
    }
}

/// Each is fetched once, and only if a rule needs it.
struct TurnFacts<'a> {
    end: &'a TurnEnd<'a>,
    scene: &'a Scene<'a>,
    changed: OnceCell<Vec<ChangedFile>>,
    in_session: OnceCell<Vec<String>>,
    lines: OnceCell<AddedLines>,
}

impl TurnFacts<'_> {
    fn changed(&self) -> &[ChangedFile] {
        self.changed.get_or_init(self.end.changed)
    }

    fn added_to(&self, file: &ChangedFile) -> &[String] {
        let of_the_turn = || AddedLines::of(&self.scene.turn.map(|turn| turn()).unwrap_or_default());
        self.lines.get_or_init(of_the_turn).to(&file.path)
    }

    fn missing_companions<'m>(&self, matcher: &'m Matcher) -> Option<Firing<'m>> {
        let terms = &matcher.rule.terms;
        let file = self.changed().iter().find(|file| {
            matcher.paths.matches(&file.path.to_lowercase())
                && (!terms.new || file.change == "added")
                && (terms.adds.is_empty() || self.added_to(file).iter().any(|line| matcher.adds.find(line).is_some()))
        })?;
        matcher.on_branch(|| current_branch(self.scene))?;
        let in_session = self.in_session.get_or_init(self.end.changed_in_session);
        let is_unchanged = |pattern: &&String| {
            let pattern = Patterns::new(std::slice::from_ref(*pattern));
            !in_session.iter().any(|file| pattern.matches(&file.to_lowercase()))
        };
        let reasons: Vec<_> = terms.with.iter().filter(is_unchanged).cloned().map(Reason::Unchanged).collect();
        (!reasons.is_empty()).then(|| Firing::new(&matcher.rule, &file.path, reasons))
    }

    /// A line that the user has let through is not among them.
    fn lines_left_by_scripts<'r>(&self, rule: &'r Rule) -> Option<Firing<'r>> {
        self.changed().iter().find_map(|file| {
            let left = self.added_to(file).iter().filter(|line| self.end.marks.contains(&mark(rule, line)));
            let reasons: Vec<_> = left.take(LINES_SHOWN).map(|line| Reason::Line(quote(line))).collect();
            (!reasons.is_empty()).then(|| Firing::new(rule, &file.path, reasons))
        })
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
