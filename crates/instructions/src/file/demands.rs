//! What a sentence of an instruction file demands, as far as a rule can hold the agent to it.

use rules::Action;

use super::deeds::{Deed, EVERYDAY, GRAVE, MOMENTS};
use super::phrasing::*;
use super::sentence::Sentence;
use super::triggers;

/// Triggers, and what is to happen at them.
#[derive(Debug)]
pub(super) struct Demand {
    pub(super) commands: Vec<String>,
    pub(super) paths: Vec<String>,
    pub(super) action: Action,
    /// It is against its triggers, and does not only use them to find a moment.
    pub(super) forbids: bool,
}

impl Sentence {
    /// What it demands in the file of `folder`. `opening` is the first sentence of its block.
    pub(super) fn demands(&self, opening: &Self, folder: &str) -> Vec<Demand> {
        if NO_DEMAND.is_match(&self.words) {
            return Vec::new();
        }
        let mut demands = self.against_code(folder);
        demands.extend(self.against_subject(opening, folder));
        demands.extend(self.against_deeds());
        demands.retain(|demand| !demand.commands.is_empty() || !demand.paths.is_empty());
        if demands.is_empty() {
            demands.extend(self.chore(folder));
        }
        demands
    }

    fn against_code(&self, folder: &str) -> Vec<Demand> {
        let mut demands = Vec::new();
        let mut demand = |commands, paths, action| demands.push(Demand { commands, paths, action, forbids: true });
        for (code, end) in self.series_after(&NOT_RUN) {
            demand(commands(code, true), Vec::new(), self.strictness(end));
        }
        for (code, end) in self.series_after(&NOT_USED).filter(|_| CHOICE.is_match(&self.words)) {
            demand(commands(code, false), Vec::new(), self.strictness(end));
        }
        for (code, end) in self.series_after(&NOT_WRITTEN) {
            demand(Vec::new(), paths(code, folder), self.strictness(end));
        }
        for (code, _) in self.series_after(&ASK_FIRST) {
            let commands = commands(code, self.words.contains("running §"));
            let paths = if commands.is_empty() { paths(code, folder) } else { Vec::new() };
            demand(commands, paths, Action::Ask);
        }
        demands
    }

    /// As in "`dist/` is generated. Do not edit it."
    fn against_subject(&self, opening: &Self, folder: &str) -> Option<Demand> {
        let (code, end) = opening.series_after(&OPENING).next()?;
        let (commands, paths) = match LEAVE_THEM.find(&self.words) {
            Some(_) => (Vec::new(), paths(code, folder)),
            None if std::ptr::eq(self, opening) && BANNED.is_match(&self.words[end..]) => {
                (commands(code, false), Vec::new())
            }
            None => return None,
        };
        Some(Demand { commands, paths, action: self.strictness(self.words.len()), forbids: true })
    }

    fn against_deeds(&self) -> Vec<Demand> {
        let strictness = |(phrases, _): &Deed| phrases.find(&self.words).map(|found| self.strictness(found.end()));
        let demand = |deed: &Deed, action| Demand { commands: owned(deed), paths: Vec::new(), action, forbids: true };
        let mut demands = Vec::new();
        for deed in &GRAVE {
            if let Some(action) = strictness(deed) {
                demands.push(demand(deed, action.max(Action::Ask)));
            }
        }
        for deed in &EVERYDAY {
            // The user will still want a commit now and then, so these only ever ask.
            if strictness(deed).is_some_and(|action| action != Action::Remind) {
                demands.push(demand(deed, Action::Ask));
            }
        }
        demands
    }

    /// A command to run before a commit, or after a change to certain files.
    fn chore(&self, folder: &str) -> Option<Demand> {
        if !RUNS_SOMETHING.is_match(&self.words) || NEGATION.is_match(&self.words) {
            return None;
        }
        let due = MOMENTS.iter().filter(|(moment, _)| moment.is_match(&self.words));
        let commands: Vec<_> = due.flat_map(owned).collect();
        let paths: Vec<_> = self.series_after(&AFTER_CHANGING).flat_map(|(code, _)| paths(code, folder)).collect();
        let has_a_trigger = !commands.is_empty() || !paths.is_empty();
        has_a_trigger.then_some(Demand { commands, paths, action: Action::Remind, forbids: false })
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

fn owned((_, commands): &Deed) -> Vec<String> {
    commands.iter().map(|command| (*command).to_owned()).collect()
}
