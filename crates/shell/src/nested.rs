//! The commands that may stand among another's arguments. No list of wrappers is ever complete.

use crate::{Command, Dialect, Kind, Script, changes, is_flag, is_known, listed, program_name};

/// How far among the arguments a command is looked for.
const MAX_START: usize = 12;
/// After another program these are nearly always its verbs, and not the tools of the same name.
const EVERYDAY_VERBS: &str = "install copy move del erase";

impl Command {
    /// The commands that it may run, though its entry does not say that it does.
    pub fn nested(&self) -> Vec<Self> {
        if let Some(tasks) = &self.entry().tasks {
            let tool = self.placed_operands("").into_iter().find(|operand| !listed(tasks.verbs, operand.word));
            // In `npm rm` and `yarn install`, a tool of the system lends its name to a verb.
            let tool = tool.filter(|_| self.is_a(Kind::Launcher)).map(|tool| self.starting_at(tool.at));
            return Vec::from_iter(tool.filter(|tool| !tool.is_a(Kind::Chore)));
        }
        let launches = self.is_a(Kind::Launcher) || self.is_a(Kind::Interpreter);
        let does_its_own_job = || self.check().is_some() || self.is_a(Kind::Install) || self.displays();
        if !self.is_unknown() && (!launches || does_its_own_job()) {
            return Vec::new();
        }
        let is_code = |at: usize| at > 0 && listed(self.entry().code, &self.args[at - 1]);
        let starts = (0..self.args.len().min(MAX_START)).filter(|at| !self.is_prose(*at) && !is_code(*at));
        starts.flat_map(|at| self.commands_at(at)).collect()
    }

    /// What may be the wrappers that it runs through, from the outermost on, each with the rest of the line.
    pub fn wrappers(&self) -> impl Iterator<Item = Self> {
        let words = self.launcher().split_last().map_or(&[][..], |(_, wrappers)| wrappers);
        let programs = words.iter().enumerate().filter(|(_, word)| !is_flag(word) && !word.contains('='));
        programs.take(MAX_START).map(|(at, word)| Self {
            program: program_name(word),
            args: self.words[at + 1..].to_vec(),
            words: self.words.clone(),
            ..Self::default()
        })
    }

    fn commands_at(&self, at: usize) -> Vec<Self> {
        let word = &self.args[at];
        let word = word
            .split_once('=')
            .filter(|(flag, value)| is_flag(flag) && value.contains(' '))
            .map_or(&**word, |it| it.1);
        match word.split_once(' ') {
            Some((first, _)) if is_known(&program_name(first)) => {
                let commands = Script::parse(word, Dialect::Bash, &self.cwd).commands.into_iter();
                commands.map(|command| Self { place: self.place.clone(), ..command }).collect()
            }
            None if !is_flag(word) && !listed(EVERYDAY_VERBS, word) => vec![self.starting_at(at)],
            _ => Vec::new(),
        }
    }

    fn starting_at(&self, at: usize) -> Self {
        let mut inner =
            Self { program: program_name(&self.args[at]), args: self.args[at + 1..].to_vec(), ..self.clone() };
        if self.entry().tasks.is_some() {
            inner.args.retain(|arg| arg != "--");
        }
        Self { effects: changes::of(&inner, &[]), ..inner }
    }
}
