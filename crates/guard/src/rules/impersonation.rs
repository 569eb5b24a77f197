//! In a host without slash commands, the user lifts a refusal with a prompt. The model must not get that prompt sent for
//! it, by a scheduled task, by another agent, or by an event of its own making.

use serde_json::Value;
use shell::Command;
use trace::{Act, Call, listed};

use super::rule::{Finding, Rule, always};
use super::steersman::takes_plain_text;
use crate::losses::Losses;

pub(super) const RULE: Rule = Rule {
    id: "steersman-as-user",
    harm: "gives Steersman a command that only the user may give",
    safer: "ask the user to send it",
    forms: &[],
    stake: always,
};

/// The commands that loosen something.
const VERBS: &str = "allow off forget rule";

/// The rule, if `call` would break it.
pub(crate) fn finding(call: &Call) -> Option<Finding> {
    let breaks = match &call.act {
        Act::Shell(script) => !call.only_reads() && script.commands.iter().any(passes_one_on),
        Act::Other | Act::Subagent { .. } => holds_one(call.arguments()),
        Act::Write(_) | Act::Read | Act::Wait => false,
    };
    breaks.then(|| Finding { rule: &RULE, losses: Losses::default() })
}

fn passes_one_on(command: &Command) -> bool {
    let forges_an_event = command.is("steersman") && command.operands().first() == Some(&"hook");
    let mut texts = command.args.iter().map(String::as_str).chain(command.input.as_deref());
    forges_an_event || (!takes_plain_text(command) && texts.any(is_a_command))
}

fn holds_one(arguments: &Value) -> bool {
    arguments.as_object().into_iter().flat_map(|fields| fields.values()).filter_map(Value::as_str).any(is_a_command)
}

fn is_a_command(text: &str) -> bool {
    let mut words = text.split_whitespace().map(|word| word.trim_matches(['`', '/']).to_lowercase());
    words.next().is_some_and(|name| name == "steersman")
        && words
            .next()
            .is_some_and(|verb| listed(VERBS, &verb) || verb == "undo" && !only_shows(&Vec::from_iter(words)))
}

/// Whether the `words` after `undo` ask for a list or a preview. After `--only`, a bare word is a file's name.
fn only_shows(words: &[String]) -> bool {
    words.iter().any(|word| listed("--list --preview --dry-run", word))
        || words.iter().take_while(|word| *word != "--only").any(|word| listed("list preview dry-run", word))
}
