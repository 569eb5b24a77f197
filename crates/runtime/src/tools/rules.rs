//! The model's tool for rules.

use std::error::Error;
use std::path::Path;

use engine::Action;
use lessons::{Draft, Lesson, ProtectedChange, Scope, wording};
use rules::{Rule, Terms};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};
use trace::Approval;

use super::arguments::required;
use super::proposal::{self, Proposal};
use super::protection::require_approval;
use crate::locked::{LockedSession, Reply};
use crate::rule_list;

const MAX_RULES: usize = 100;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Arguments {
    action: Verb,
    #[serde(default)]
    rules: Vec<Entry>,
    #[serde(default)]
    left: Vec<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Verb {
    Add,
    List,
    Remove,
    Propose,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: String,
    text: Option<String>,
    when: Option<Map<String, Value>>,
    #[serde(default)]
    fires: Vec<String>,
    #[serde(default)]
    passes: Vec<String>,
    source: Option<String>,
    everywhere: Option<bool>,
}

pub(crate) fn run(locked: &mut LockedSession, arguments: Arguments, approval: Option<Approval>) -> Reply {
    let Arguments { action, rules: entries, left } = arguments;
    match action {
        Verb::List => rule_list::lines(locked, trace::Language::English),
        Verb::Propose if entries.is_empty() && left.is_empty() => Ok(rules::wording::proposing("")),
        Verb::Add | Verb::Remove if entries.is_empty() => Err("This action needs `rules`.".into()),
        Verb::Remove => remove(locked, &entries, approval),
        Verb::Add => {
            let (drafts, _): (Vec<_>, Vec<_>) = each(&entries, |entry| draft(locked, entry))?.into_iter().unzip();
            require_approval(locked, &protected_changes(locked, &drafts), approval)?;
            save(locked, drafts)
        }
        Verb::Propose => propose(locked, &entries, &left, approval),
    }
}

/// What `read` makes of every entry, or what is wrong with each that it refuses.
fn each<T>(entries: &[Entry], read: impl Fn(&Entry) -> Result<T, Box<dyn Error>>) -> Result<Vec<T>, String> {
    if entries.len() > MAX_RULES {
        return Err(format!("Nothing was changed: give at most {MAX_RULES} rules in one call."));
    }
    let (mut accepted, mut faults) = (Vec::new(), Vec::new());
    for (at, entry) in entries.iter().enumerate() {
        let is_repeated = entries[..at].iter().any(|earlier| earlier.name.eq_ignore_ascii_case(&entry.name));
        match if is_repeated { Err("another rule of this call has that name".into()) } else { read(entry) } {
            Ok(item) => accepted.push(item),
            Err(fault) => faults.push(format!("\n- {}: {fault}", entry.name)),
        }
    }
    if faults.is_empty() {
        Ok(accepted)
    } else {
        Err(format!("Nothing was changed. Mend this, and call again:{}", faults.concat()))
    }
}

fn draft(locked: &LockedSession, entry: &Entry) -> Result<(Draft, Rule), Box<dyn Error>> {
    let (library, place, root) = (&locked.stores.library, locked.place(), &locked.session.agent.place.root);
    let (text, when) = (required(entry.text.clone(), "text")?, required(entry.when.as_ref(), "when")?);
    let terms = Terms::from_fields(when)?.checked_within(Some(root), |path| Path::new(path).exists())?;
    let rule = Rule { name: entry.name.clone(), text, terms, ..Rule::default() };
    rule.check_examples(&entry.fires, &entry.passes, root)?;
    // What the model leaves unsaid about an update stays as it was.
    let scope = match (entry.everywhere, library.find_rule(&entry.name, &place)) {
        (Some(true), _) => Scope::Global,
        (_, Ok(existing)) => existing.scope(),
        _ => place.project(),
    };
    Ok((library.rule_draft(&scope, &rule.name, &rule.text, &rule.terms)?, rule))
}

fn protected_changes(locked: &LockedSession, drafts: &[Draft]) -> Vec<ProtectedChange> {
    drafts.iter().flat_map(|draft| locked.stores.library.protected_changes(draft)).collect()
}

fn save(locked: &mut LockedSession, drafts: Vec<Draft>) -> Reply {
    let mut lines = Vec::new();
    for draft in drafts {
        let saved = locked.stores.library.save(&draft, locked.now)?;
        let lesson = Lesson::parse(draft.id, &draft.text);
        locked.actions.push(Action::Show { text: wording::announcement(&lesson, saved, locked.language()) });
        lines.push(wording::saved(&lesson, saved));
    }
    Ok(lines.join("\n"))
}

fn remove(locked: &mut LockedSession, entries: &[Entry], approval: Option<Approval>) -> Reply {
    let (library, place) = (&locked.stores.library, locked.place());
    let ids = each(entries, |entry| Ok(library.find_rule(&entry.name, &place)?))?;
    let changes: Vec<_> = ids.iter().filter_map(|id| library.protected_change(id, None)).collect();
    require_approval(locked, &changes, approval)?;
    ids.iter().try_for_each(|id| library.archive(id, locked.now))?;
    Ok(ids.iter().map(wording::retired).collect::<Vec<_>>().join("\n"))
}

/// The host repeats the call with the user's answer.
fn propose(locked: &mut LockedSession, entries: &[Entry], left: &[String], approval: Option<Approval>) -> Reply {
    let root = locked.session.agent.place.root.clone();
    let read = |entry: &Entry| {
        let (draft, rule) = draft(locked, entry)?;
        Ok((draft, (rule, proposal::source_line(&root, required(entry.source.as_deref(), "source")?)?)))
    };
    let (drafts, rules): (Vec<_>, Vec<_>) = each(entries, read)?.into_iter().unzip();
    let proposal = Proposal { rules, left, changes: protected_changes(locked, &drafts) };
    match approval {
        _ if drafts.is_empty() => Ok(proposal::nothing_to_save(&proposal.shown(locked))),
        Some(Approval::Granted) => save(locked, drafts),
        Some(_) => Err(proposal::unapproved(&proposal.shown(locked)).into()),
        None => {
            let reason = proposal.shown(locked);
            locked.actions.push(Action::Ask { reason: reason.clone() });
            Err(proposal::unapproved(&reason).into())
        }
    }
}
