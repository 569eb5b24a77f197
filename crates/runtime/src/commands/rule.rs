//! `/steersman rule`: listing the rules, and adding one.

use lessons::{Scope, wording};
use rules::{Action, Terms};

use super::input::{first_word, usage};
use crate::locked::{LockedSession, Reply};

const FORM: &str = "/steersman rule [NAME --command \"WORDS\" | --path PATTERN [--action block|ask|remind] \
    [--repo | --everywhere] TEXT]";

trace::patterns! {
    /// A chat box may have made the quotes curly.
    VALUE = r#"^(?:"([^"]*)"|'([^']*)'|`([^`]*)`|“([^”]*)”|(\S+))\s*"#;
}

pub(super) fn run(locked: &LockedSession, input: &str) -> Reply {
    match first_word(input) {
        ("" | "list", "") => list(locked),
        ("add", rest) => add(locked, rest),
        _ => add(locked, input),
    }
}

fn list(locked: &LockedSession) -> Reply {
    let (stores, language) = (locked.stores, locked.language());
    let rules = stores.scorebook(&stores.evidence).rules(&locked.place())?;
    let mut lines: Vec<_> = rules.iter().map(|rule| rule.line(language)).collect();
    for fault in stores.library.broken_rules(&locked.place())? {
        lines.push(format!("{}{}: {}", language.pick("Not enforced: ", "未生效："), fault.path, fault.problem));
    }
    if lines.is_empty() {
        lines.push(format!("{}{FORM}", language.pick("No rule applies here. To add one: ", "这里还没有规则。添加：")));
    }
    Ok(lines.join("\n"))
}

fn add(locked: &LockedSession, input: &str) -> Reply {
    let place = locked.place();
    let (mut commands, mut paths) = (Vec::new(), Vec::new());
    let mut action = Action::Block;
    let mut scope = place.project();
    let (name, mut rest) = first_word(input);
    let mut words = Vec::new();
    while !rest.is_empty() {
        let word;
        (word, rest) = first_word(rest);
        match word {
            "--command" => commands.push(take_value(&mut rest).to_owned()),
            "--path" => paths.push(take_value(&mut rest).to_owned()),
            "--action" => action = take_value(&mut rest).parse()?,
            "--repo" => scope = place.clone(),
            "--everywhere" => scope = Scope::Global,
            _ => words.push(word),
        }
    }
    if name.starts_with('-') || words.is_empty() || (commands.is_empty() && paths.is_empty()) {
        return usage(locked, FORM);
    }
    let terms = Terms::new(commands, paths, action)?.within(&locked.session.agent.place.root);
    let library = &locked.stores.library;
    let (id, saved) = library.add_rule(&scope, name, &words.join(" "), &terms, locked.now)?;
    Ok(wording::announcement(&library.read(&id)?, saved, locked.language()))
}

/// Takes a word, or a text in quotes, off the front of `rest`.
fn take_value<'a>(rest: &mut &'a str) -> &'a str {
    let Some((whole, [value])) = VALUE.captures(rest).map(|found| found.extract()) else { return "" };
    *rest = &rest[whole.len()..];
    value
}
