//! Whether other arguments to the same program answer an error, or ask for something else.

use shell::{Command, Kind, is_flag};
use trace::{Class, Failure, path};

use crate::errors::{blames, is_typo};
use crate::goal::{plain_args, targets};

/// What differs between the arguments of a goal that failed and those of a later command.
pub(crate) struct Rewording<'r> {
    goal: &'r Command,
    later: &'r Command,
    failure: &'r Failure,
    dropped: Vec<&'r str>,
    added: Vec<&'r str>,
}

impl<'r> Rewording<'r> {
    pub(crate) fn of(goal: &'r Command, later: &'r Command, failure: &'r Failure) -> Self {
        let (old, new) = (plain_args(goal), plain_args(later));
        let dropped = old.iter().copied().filter(|arg| !new.contains(arg)).collect();
        let added = new.iter().copied().filter(|arg| !old.contains(arg)).collect();
        Self { goal, later, failure, dropped, added }
    }

    pub(crate) fn mends_a_typo(&self) -> bool {
        matches!((&self.dropped[..], &self.added[..]), ([typed], [meant]) if is_typo(typed, meant))
    }

    /// Whether the change is the kind that such an error calls for.
    pub(crate) fn answers(&self, class: &Class) -> bool {
        match class {
            _ if self.dropped.is_empty() && self.added.is_empty() => false,
            Class::UnknownTask => self.renames(),
            Class::Usage => self.keeps_its_verbs() && !self.narrows_to_paths() && self.corrects_usage(),
            _ if self.dropped.is_empty() => self.only_adds_flags(),
            _ => self.replaces_what_failed(),
        }
    }

    /// Any two words may be swapped, and only a name for the same thing is a correction.
    fn renames(&self) -> bool {
        let ([old], [_] | [_, _]) = (&self.dropped[..], &self.added[..]) else { return false };
        self.blames(old) && (self.goal.check().is_none() || self.later.check() == self.goal.check())
    }

    fn keeps_its_verbs(&self) -> bool {
        let pairs = plain_args(self.goal).into_iter().zip(plain_args(self.later));
        let mut verbs = pairs.take_while(|(old, _)| !is_flag(old)).take(2);
        verbs.all(|(old, new)| old == new || self.blames(old) || is_flag(new))
    }

    fn narrows_to_paths(&self) -> bool {
        let names_paths = |command: &Command| command.is("git") && command.args.iter().any(|arg| arg == "--");
        names_paths(self.later) && !names_paths(self.goal)
    }

    /// Whether only what the tool refused has changed. To leave out a part of a request is to ask for something else.
    fn corrects_usage(&self) -> bool {
        let (flags, operands): (Vec<&str>, Vec<&str>) = self.dropped.iter().partition(|arg| is_flag(arg));
        let names_a_flag = self.goal.args.iter().any(|arg| is_flag(arg) && self.blames(arg));
        let drops_blamed_flags = !flags.is_empty() && flags.iter().all(|flag| self.blames(flag));
        let answers = !names_a_flag || drops_blamed_flags || operands.iter().any(|operand| self.blames(operand));
        let works_without_it = names_a_flag && (self.goal.check().is_some() || self.goal.is_a(Kind::Install));
        let is_the_same_job = !self.added.is_empty() || works_without_it;
        answers && is_the_same_job && self.dropped.len() <= 3 && self.added.len() <= 4
    }

    /// More operands than flags to take them mean another job.
    fn only_adds_flags(&self) -> bool {
        let flags = self.added.iter().filter(|arg| is_flag(arg)).count();
        let picks_other_targets = targets(self.later).iter().any(|target| self.added.contains(target));
        flags > 0 && self.added.len() <= 2 * flags && !picks_other_targets
    }

    fn replaces_what_failed(&self) -> bool {
        let has_a_reason_to_go = |old: &&str| {
            let is_refined = self.added.iter().any(|new| self.refines(old, new));
            is_refined || (self.blames(old) && (is_flag(old) || self.is_a_flags_value(old)))
        };
        self.added.len() <= self.dropped.len() + 2 && self.dropped.iter().all(has_a_reason_to_go)
    }

    fn is_a_flags_value(&self, word: &str) -> bool {
        let follows_a_flag = plain_args(self.goal).windows(2).any(|pair| is_flag(pair[0]) && pair[1] == word);
        follows_a_flag && !targets(self.goal).contains(&word)
    }

    /// Whether `new` is `old` with another value or version, or in another folder.
    fn refines(&self, old: &str, new: &str) -> bool {
        let takes_a_value = (is_flag(old) && !targets(self.goal).contains(&old)) || self.goal.is_a(Kind::Install);
        let is_same_file = path::name(old) == path::name(new) && self.blames(path::name(old));
        let is_elsewhere = is_same_file && !self.goal.only_reads();
        (takes_a_value && stem(old) == stem(new)) || is_elsewhere
    }

    fn blames(&self, arg: &str) -> bool {
        blames(self.failure, arg)
    }
}

/// A flag without its value, or a package without its version.
fn stem(word: &str) -> Option<&str> {
    word.split(['=', '<', '>', '@', '~']).find(|part| !part.is_empty())
}
