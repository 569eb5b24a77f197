//! What the tables of rules are made of.

use shell::{Command, Kind};
use trace::listed;

use super::grammar;
use crate::losses::{Assessor, Losses};

/// One kind of loss, and the commands that cause it.
#[derive(Debug)]
pub(crate) struct Rule {
    /// The catalogue has its harm as `guard-harm-ID`, and a safer way as `guard-safer-ID`.
    pub(crate) id: &'static str,
    pub(crate) forms: &'static [Form],
    /// What a matching command would lose here and now. `None` lets it pass.
    pub(crate) stake: fn(&Command, &Assessor) -> Option<Losses>,
}

/// The shape of a command. Every list in it is separated by spaces.
#[derive(Debug)]
pub(crate) struct Form {
    programs: &'static str,
    /// It is for the programs of this kind instead.
    kind: Option<Kind>,
    /// Words that follow one another among the operands. `a|b` is either, and `*` at an end stands for anything.
    words: &'static str,
    /// At least one of these flags must be given.
    with: &'static str,
    /// None of these flags may be, nor any of these operands up to the verb. After it, an operand is only a name.
    unless: &'static str,
}

pub(crate) struct Finding {
    pub(crate) rule: &'static Rule,
    pub(crate) losses: Losses,
}

pub(super) const fn form(programs: &'static str, words: &'static str) -> Form {
    Form { programs, kind: None, words, with: "", unless: "" }
}

pub(super) const fn any(kind: Kind) -> Form {
    Form { kind: Some(kind), ..form("", "") }
}

impl Form {
    pub(super) const fn with(self, with: &'static str) -> Self {
        Self { with, ..self }
    }

    pub(super) const fn unless(self, unless: &'static str) -> Self {
        Self { unless, ..self }
    }

    pub(super) fn is_for(&self, command: &Command) -> bool {
        let is_named = || self.programs.split(' ').any(|program| fits(program, &command.program));
        self.kind.map_or_else(is_named, |kind| command.is_a(kind))
    }

    pub(super) fn matches(&self, command: &Command) -> bool {
        if !self.is_for(command) {
            return false;
        }
        let (operands, words) = (command.placed_operands(""), Vec::from_iter(self.words.split_whitespace()));
        let follows = |start: usize| {
            words.iter().enumerate().all(|(at, word)| {
                operands.get(start + at).is_some_and(|operand| word.split('|').any(|word| fits(word, operand.word)))
            })
        };
        let Some(start) = (0..operands.len().max(1)).find(|start| follows(*start)) else { return false };
        let path = if words.is_empty() || command.is("git") { &operands[..] } else { &operands[..start + words.len()] };
        grammar::is_verb_position(command, &operands[..start])
            && (self.with.is_empty() || command.has(self.with))
            && !(command.has(self.unless) || path.iter().any(|operand| listed(self.unless, operand.word)))
    }
}

fn fits(pattern: &str, word: &str) -> bool {
    match (pattern.strip_prefix('*'), pattern.strip_suffix('*')) {
        (Some(end), _) => word.ends_with(end),
        (_, Some(start)) => word.starts_with(start),
        _ => pattern.eq_ignore_ascii_case(word),
    }
}

/// The stake of a rule whose loss cannot be looked at from here.
pub(super) fn always(_: &Command, _: &Assessor) -> Option<Losses> {
    Some(Losses::default())
}
