//! The user lifts a refusal with a command, in a shell or as a prompt. The model must not run it, nor get that prompt sent
//! for it by a scheduled task, by another agent, or by an event of its own making.

use serde_json::Value;
use shell::Command;
use trace::{Act, Call, listed};

use super::rule::{Finding, Rule, always};
use super::steersman::{NAMES, takes_plain_text, wrapped};
use crate::losses::Losses;

pub(super) const RULE: Rule = Rule { id: "steersman-as-user", forms: &[], stake: always };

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
    let acts_as_the_user = |command: &Command| {
        command.is(NAMES) && listed("hook allow off forget", command.verb()) && !command.has("--help -h")
    };
    let mut texts = command.args.iter().map(String::as_str).chain(command.input.as_deref());
    acts_as_the_user(command)
        || wrapped(command).as_ref().is_some_and(acts_as_the_user)
        || (!takes_plain_text(command) && texts.any(is_a_command))
}

fn holds_one(arguments: &Value) -> bool {
    arguments.as_object().into_iter().flat_map(|fields| fields.values()).filter_map(Value::as_str).any(is_a_command)
}

fn is_a_command(text: &str) -> bool {
    // A host's slash command joins the verb to our name with a colon, and an IDE puts its context above the request.
    let request = text.trim_end().lines().next_back().unwrap_or_default();
    [text, request, request.rsplit('>').next().unwrap_or_default()].into_iter().any(starts_with_a_command)
}

fn starts_with_a_command(text: &str) -> bool {
    let words = text.split(|c: char| c.is_whitespace() || c == ':').filter(|word| !word.is_empty());
    let mut words = words.map(|word| word.trim_matches(['`', '/']).to_lowercase());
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
