//! What a sentence of an instruction file demands, as far as a rule can hold the agent to it.

use rules::Action;

use super::git_actions::{EVERYDAY, GRAVE, GitAction, MOMENTS};
use super::phrasing::*;
use super::sentence::Sentence;
use super::triggers;

/// Triggers, and what is to happen at them.
#[derive(Debug)]
pub(super) struct Requirement {
    pub(super) commands: Vec<String>,
    pub(super) paths: Vec<String>,
    pub(super) action: Action,
    /// It is against its triggers, and does not only use them to find a moment.
    pub(super) forbids: bool,
}

impl Sentence {
    /// What it demands in the file of `folder`. `opening` is the first sentence of its block.
    pub(super) fn requirements(&self, opening: &Self, folder: &str) -> Vec<Requirement> {
        if NO_DEMAND.is_match(&self.words) {
            return Vec::new();
        }
        let mut requirements = self.against_code(folder);
        requirements.extend(self.against_subject(opening, folder));
        requirements.extend(self.against_git_actions());
        requirements.retain(|requirement| !requirement.commands.is_empty() || !requirement.paths.is_empty());
        if requirements.is_empty() {
            requirements.extend(self.chore(folder));
        }
        requirements
    }

    fn against_code(&self, folder: &str) -> Vec<Requirement> {
        let mut requirements = Vec::new();
        let mut requirement =
            |commands, paths, action| requirements.push(Requirement { commands, paths, action, forbids: true });
        for (code, end) in self.series_after(&NOT_RUN) {
            requirement(commands(code, true), Vec::new(), self.strictness(end));
        }
        for (code, end) in self.series_after(&NOT_USED).filter(|_| CHOICE.is_match(&self.words)) {
            requirement(commands(code, false), Vec::new(), self.strictness(end));
        }
        for (code, end) in self.series_after(&NOT_WRITTEN) {
            requirement(Vec::new(), paths(code, folder), self.strictness(end));
        }
        for (code, _) in self.series_after(&ASK_FIRST) {
            let commands = commands(code, self.words.contains("running §"));
            let paths = if commands.is_empty() { paths(code, folder) } else { Vec::new() };
            requirement(commands, paths, Action::Ask);
        }
        requirements
    }

    /// As in "`dist/` is generated. Do not edit it."
    fn against_subject(&self, opening: &Self, folder: &str) -> Option<Requirement> {
        let (code, end) = opening.series_after(&OPENING).next()?;
        let (commands, paths) = match LEAVE_THEM.find(&self.words) {
            Some(_) => (Vec::new(), paths(code, folder)),
            None if std::ptr::eq(self, opening) && BANNED.is_match(&self.words[end..]) => {
                (commands(code, false), Vec::new())
            }
            None => return None,
        };
        Some(Requirement { commands, paths, action: self.strictness(self.words.len()), forbids: true })
    }

    fn against_git_actions(&self) -> Vec<Requirement> {
        let strictness = |(phrases, _): &GitAction| phrases.find(&self.words).map(|found| self.strictness(found.end()));
        let requirement = |named: &GitAction, action| Requirement {
            commands: owned(named),
            paths: Vec::new(),
            action,
            forbids: true,
        };
        let mut requirements = Vec::new();
        for named in &GRAVE {
            if let Some(action) = strictness(named) {
                requirements.push(requirement(named, action.max(Action::Ask)));
            }
        }
        for named in &EVERYDAY {
            // The user will still want a commit now and then, so these only ever ask.
            if strictness(named).is_some_and(|action| action != Action::Remind) {
                requirements.push(requirement(named, Action::Ask));
            }
        }
        requirements
    }

    /// A command to run before a commit, or after a change to certain files.
    fn chore(&self, folder: &str) -> Option<Requirement> {
        if !RUNS_SOMETHING.is_match(&self.words) || NEGATION.is_match(&self.words) {
            return None;
        }
        let due = MOMENTS.iter().filter(|(moment, _)| moment.is_match(&self.words));
        let commands: Vec<_> = due.flat_map(owned).collect();
        let paths: Vec<_> = self.series_after(&AFTER_CHANGING).flat_map(|(code, _)| paths(code, folder)).collect();
        let has_a_trigger = !commands.is_empty() || !paths.is_empty();
        has_a_trigger.then_some(Requirement { commands, paths, action: Action::Remind, forbids: false })
    }

    /// How strictly to hold to a prohibition whose object ends at `end`.
    fn strictness(&self, end: usize) -> Action {
        let is_whole = NO_LIMIT.is_match(&self.words[end..]);
        match (is_whole, UNLESS_ASKED.is_match(&self.words), CONDITION.is_match(&self.words)) {
            (true, true, _) => Action::Ask,
            (true, false, false) => Action::Block,
            _ => Action::Remind,
        }
    }
}

fn commands(code: &[String], is_run: bool) -> Vec<String> {
    code.iter().flat_map(|code| triggers::commands(code, is_run)).collect()
}

fn paths(code: &[String], folder: &str) -> Vec<String> {
    code.iter().filter_map(|code| triggers::path(code, folder)).collect()
}

fn owned((_, commands): &GitAction) -> Vec<String> {
    commands.iter().map(|command| (*command).to_owned()).collect()
}
