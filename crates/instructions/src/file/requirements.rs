//! What a sentence of an instruction file demands, as far as a rule can hold the agent to it.

use rules::{Action, Terms};

use super::git_actions::{EVERYDAY, GRAVE, GitAction, MAIN_BRANCHES, MOMENTS, TO_MAIN};
use super::phrasing::*;
use super::sentence::Sentence;
use super::triggers;

/// Triggers, and what is to happen at them.
#[derive(Debug)]
pub(super) struct Requirement {
    pub(super) terms: Terms,
    /// It is against its triggers, and does not only use them to find a moment.
    pub(super) forbids: bool,
}

fn prohibition(commands: Vec<String>, paths: Vec<String>, action: Action) -> Requirement {
    Requirement { terms: Terms { commands, paths, action, ..Terms::default() }, forbids: true }
}

impl Sentence {
    /// What it demands in the file of `folder`. `opening` is the first sentence of its block, which `is_introduced` by a colon or not.
    pub(super) fn requirements(&self, opening: &Self, is_introduced: bool, folder: &str) -> Vec<Requirement> {
        if NO_DEMAND.is_match(&self.words) {
            return Vec::new();
        }
        let mut requirements = self.against_code(folder);
        requirements.extend(self.against_subject(opening, folder));
        requirements.extend(self.against_git_actions(std::ptr::eq(self, opening) && !is_introduced));
        requirements.retain(|requirement| requirement.terms.has_trigger());
        if requirements.is_empty() {
            requirements.extend(self.chore(folder));
        }
        requirements
    }

    fn against_code(&self, folder: &str) -> Vec<Requirement> {
        let mut requirements = Vec::new();
        let mut requirement = |commands, paths, action| requirements.push(prohibition(commands, paths, action));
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
        if NOT_WRITTEN.find(&self.words).is_some_and(|found| found.as_str().contains(" read")) {
            requirements.iter_mut().for_each(|Requirement { terms, .. }| terms.reads.clone_from(&terms.paths));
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
        Some(prohibition(commands, paths, self.strictness(self.words.len())))
    }

    /// Unless it `stands_alone`, the words before it may say what is not to be committed.
    fn against_git_actions(&self, stands_alone: bool) -> Vec<Requirement> {
        let strictness = |(phrases, _): &GitAction| phrases.find(&self.words).map(|found| self.strictness(found.end()));
        let grave = |named| Some(prohibition(owned(named), Vec::new(), strictness(named)?.max(Action::Ask)));
        let mut requirements: Vec<_> = GRAVE.iter().filter_map(grave).collect();
        if let Some(mut requirement) = grave(&TO_MAIN) {
            requirement.terms.branch = MAIN_BRANCHES.map(String::from).into();
            requirement.terms.commands.extend(self.words.contains("commit or push").then(|| "git commit".to_owned()));
            requirements.push(requirement);
        }
        for named @ (phrases, _) in &EVERYDAY {
            // "API keys: never commit" is no rule about every commit.
            let has_no_subject =
                |start: usize| !self.words[..start].contains([':', '：', ',', '—', '–', '-', '(', '§']);
            let is_bare = stands_alone && phrases.find(&self.words).is_some_and(|found| has_no_subject(found.start()));
            let is_about_all = is_bare || UNLESS_ASKED.is_match(&self.words);
            // The user will still want a commit now and then, so these only ever ask.
            if is_about_all && strictness(named).is_some_and(|action| action != Action::Remind) {
                requirements.push(prohibition(owned(named), Vec::new(), Action::Ask));
            }
        }
        requirements
    }

    /// A command to run after a change to certain files, or before a commit.
    fn chore(&self, folder: &str) -> Option<Requirement> {
        let (code, _) = self.series_after(&RUNS_SOMETHING).next().filter(|_| !NEGATION.is_match(&self.words))?;
        let paths: Vec<_> = self.series_after(&AFTER_CHANGING).flat_map(|(code, _)| paths(code, folder)).collect();
        if !paths.is_empty() {
            return Some(Requirement {
                terms: Terms { paths, action: Action::Remind, ..Terms::default() },
                forbids: false,
            });
        }
        // A reminder would come after the commit, so a duty that holds only at times gets no rule.
        let require = commands(code, true);
        let is_plain =
            folder.is_empty() && require == code && !CONDITION.is_match(&self.words) && !self.words.contains("or §");
        let commands: Vec<_> =
            MOMENTS.iter().filter(|(moment, _)| moment.is_match(&self.words)).flat_map(owned).collect();
        (is_plain && !commands.is_empty())
            .then(|| Requirement { terms: Terms { commands, require, ..Terms::default() }, forbids: false })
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
