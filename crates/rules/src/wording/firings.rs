//! What is said when a rule fires. The first line gives the rule, since a host may show the user no more than that.

use gates::CheckState;
use trace::text::one_line;
use trace::{Language, redact, some_of};
use words::{Text, say, text};

use super::effect::{code, named_and_excepted};
use crate::{Breach, Firing, Objection, Reason, Rule, Terms};

const MAX_TEXT: usize = 600;
/// More than this at one call would be read by no one.
const OBJECTIONS_SHOWN: usize = 3;

/// A rule's text in one line, so that it cannot pass for a line of ours.
fn quoted(rule: &Rule) -> String {
    one_line(&rule.text, MAX_TEXT)
}

/// For the user: why a call may not simply run.
pub fn account(objections: &[Objection]) -> Text {
    let lines = |it: &Objection| with_facts(opening(it), it.firing());
    Text::joined(objections.iter().take(OBJECTIONS_SHOWN).map(lines), "\n")
}

/// The same, for a reader of `language`.
pub fn objections(objections: &[Objection], language: Language) -> String {
    account(objections).to(language)
}

/// For the model: the same, and what would satisfy each rule.
pub fn objections_with_remedies(objections: &[Objection]) -> String {
    let lines = |it: &Objection| opening(it).english() + &remedies(it.firing());
    objections.iter().take(OBJECTIONS_SHOWN).map(lines).collect::<Vec<_>>().join("\n")
}

fn opening(objection: &Objection) -> Text {
    let Firing { rule, cause, .. } = objection.firing();
    let (name, text) = (&rule.name, quoted(rule));
    match objection {
        _ if rule.is_a_setting => text!("rules-matches-setting", cause, name),
        Objection::Blocks(_) => text!("rules-blocks", cause, name, text),
        Objection::Asks(_) => text!("rules-asks", cause, name, text),
        Objection::Tampers(_) => text!("rules-tampers", cause, name, text),
    }
}

/// `opening`, and a line for each reason.
fn with_facts(opening: Text, firing: &Firing) -> Text {
    let facts = firing.reasons.iter().map(|reason| text!("rules-sentence", fact = fact(reason, firing)));
    Text::joined([opening].into_iter().chain(facts), "\n")
}

/// A line for each reason, with what to do about it.
fn remedies(firing: &Firing) -> String {
    let line = |reason| format!("\n{}. {}", fact(reason, firing).english(), remedy(reason, firing.rule));
    firing.reasons.iter().map(|reason| line(reason).trim_end().to_owned()).collect()
}

fn fact(reason: &Reason, Firing { cause: file, .. }: &Firing) -> Text {
    let fact = match reason {
        Reason::Check { command, edit: Some(edit), .. } => text!("rules-fact-edit", edit, command),
        Reason::Check { command, state, .. } => match state {
            CheckState::Failed(error) if error.is_empty() => text!("rules-fact-failed", command),
            CheckState::Failed(error) => text!("rules-fact-failed-with", command, error),
            CheckState::Hidden => text!("rules-fact-hidden", command),
            CheckState::Passed | CheckState::Due => text!("rules-fact-due", command),
        },
        Reason::Branch(branch) => text!("rules-fact-branch", branch),
        Reason::Line(line) => text!("rules-fact-line", file, line),
        Reason::New => text!("rules-fact-new", file),
        Reason::Unchanged(pattern) => text!("rules-fact-unchanged", file, pattern),
        Reason::Text(text) => text!("rules-fact-text", text),
        Reason::Message(subject) => text!("rules-fact-message", subject),
        Reason::Shown => text!("rules-fact-shown", file),
        Reason::Searched => text!("rules-fact-searched", file),
    };
    fact.map_quotes(&redact)
}

fn remedy(reason: &Reason, Rule { terms, .. }: &Rule) -> String {
    match reason {
        Reason::Check { command, state: CheckState::Failed(_), .. } => format!("Mend that, and run `{command}` again."),
        Reason::Check { command, folder, .. } => format!(
            "After the last edit, run exactly `{command}` in {folder}, with no pipe: as a call of its own, or joined by \
             `&&` before this command."
        ),
        Reason::Branch(_) if terms.require.is_empty() => "Use a branch that the rule leaves free.".to_owned(),
        Reason::Line(_) => {
            format!("Add no line that matches {}. To move one, take it out first.", code(&terms.adds, " or "))
        }
        Reason::New => "Use a file that exists, or a place that the rule leaves free.".to_owned(),
        Reason::Unchanged(pattern) => format!("Change `{pattern}` too, or say why it needs no change."),
        Reason::Text(_) => format!("Leave out whatever matches {}.", code(&terms.matches, " or ")),
        Reason::Message(_) => format!("Write one that matches {}.", code(&terms.message, " or ")),
        Reason::Shown => "A program may still load it.".to_owned(),
        Reason::Searched => "Search narrower folders, or leave that file out.".to_owned(),
        Reason::Branch(_) => String::new(),
    }
}

/// For the model, in place of a blocked call's result. `way_through` is what a person can type.
pub fn blocked(objections: &str, way_through: &str) -> String {
    format!(
        "Steersman stopped this call: {objections}\nDo as the user's rule says, and do not work around it. If it \
         cannot be kept, tell the user, who can let this exact call run once by typing: {way_through}"
    )
}

/// For the model, when a rule that reminds has fired. It is the same at each call, so that it is said only once.
pub fn reminder(firing @ Firing { rule, .. }: &Firing) -> String {
    let (name, text) = (&rule.name, quoted(rule));
    match &rule.terms {
        _ if rule.is_a_setting => rule.text.clone(),
        terms if terms.speaks_at_turn_end() => {
            format!("Steersman: the user's rule \"{name}\" applies to your last turn: {text}{}", remedies(firing))
        }
        terms => {
            format!("Steersman: the user's rule \"{name}\" applies to {}: {text}", triggers(terms))
        }
    }
}

/// For the model alone. Most reminders have been given before and end in silence, so this reads no catalogue.
fn triggers(terms: &Terms) -> String {
    let writing = if terms.reminds_readers() { "" } else { "writing " };
    let lists = [("", &terms.commands), (writing, &terms.paths), ("reading ", &terms.reads)];
    let clause = |(verb, list): (&str, &Vec<String>)| match named_and_excepted(list) {
        (named, None) => format!("{verb}{named}"),
        (named, Some(excepted)) => format!("{verb}{named} (but not {excepted})"),
    };
    lists.into_iter().filter(|(_, list)| !list.is_empty()).map(clause).collect::<Vec<_>>().join(", ")
}

/// What the user sees of a reminder in the chat.
pub fn advised(Rule { name, is_a_setting, .. }: &Rule) -> Text {
    if *is_a_setting { text!("rules-advised", name) } else { text!("rules-reminded", name) }
}

/// What they are told of it afterwards: the rule, and the facts.
pub fn reminder_account(firing @ Firing { rule, .. }: &Firing) -> Text {
    if rule.is_a_setting { advised(rule) } else { with_facts(says(rule), firing) }
}

fn says(rule: &Rule) -> Text {
    text!("rules-says", name = &rule.name, text = quoted(rule))
}

/// For the model, above what the gate says of a check that `rule` requires.
pub fn required_by(rule: &Rule) -> String {
    format!("The rule \"{}\" says: {}", rule.name, quoted(rule))
}

/// Why a turn may not end yet.
pub fn holds_turn(firing @ Firing { rule, .. }: &Firing) -> gates::wording::Objection {
    let name = &rule.name;
    let (reason, more) = match firing.reasons.first().map(|reason| fact(reason, firing)) {
        Some(fact) => (text!("rules-against", fact, name), remedies(firing)),
        None => (text!("rules-due", name), "\nDo that now, unless it is done.".to_owned()),
    };
    gates::wording::Objection::of_rule(name, reason, required_by(rule) + &more)
}

/// For the model, when a snapshot shows that a call has broken a rule.
pub fn breach(breach @ Breach { rule, files, .. }: &Breach) -> String {
    let advice = match breach.line() {
        Some(line) => {
            format!("It added `{line}`. Take out each new line that matches {}.", code(&rule.terms.adds, " or "))
        }
        None => "Unless the rule means it to be done this way, put that back and tell the user.".to_owned(),
    };
    format!(
        "Steersman: that call changed {}, against the user's rule \"{}\": {}\n{advice}",
        some_of(files),
        rule.name,
        quoted(rule)
    )
}

/// The same for the user, with the way to take it back.
pub fn breach_line(call: &str, Breach { rule, files, .. }: &Breach, undo: &str, language: Language) -> String {
    say!(language, "rules-breach-line", call, files = some_of(files), name = &rule.name, undo)
}

/// What they are told of it afterwards: the facts, and the rule.
pub fn breach_account(call: &str, Breach { rule, files, .. }: &Breach) -> Text {
    Text::joined([text!("rules-breach", call, files = some_of(files), name = &rule.name), says(rule)], "\n")
}
