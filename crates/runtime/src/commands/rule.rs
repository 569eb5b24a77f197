//! `/steersman rule`: listing the rules, and adding one.

use lessons::{Scope, wording};
use rules::{Action, Terms};

use super::input::{first_word, usage};
use crate::visit::{Reply, Visit};

const FORM: &str = "/steersman rule [NAME --command \"WORDS\" | --path PATTERN [--action block|ask|remind] \
    [--repo | --everywhere] TEXT]";

trace::patterns! {
    /// A chat box may have made the quotes curly.
    VALUE = r#"^(?:"([^"]*)"|'([^']*)'|`([^`]*)`|“([^”]*)”|(\S+))\s*"#;
}

pub(super) fn run(visit: &Visit, input: &str) -> Reply {
    match first_word(input) {
        ("" | "list", "") => list(visit),
        ("add", rest) => add(visit, rest),
        _ => add(visit, input),
    }
}

fn list(visit: &Visit) -> Reply {
    let (stores, language) = (visit.stores, visit.language());
    let rules = stores.scorebook(&stores.evidence).rules(&visit.place())?;
    let mut lines: Vec<_> = rules.iter().map(|rule| rule.line(language)).collect();
    for fault in stores.library.broken_rules(&visit.place())? {
        lines.push(format!("{}{}: {}", language.pick("Not enforced: ", "未生效："), fault.path, fault.problem));
    }
    if lines.is_empty() {
        lines.push(format!("{}{FORM}", language.pick("No rule applies here. To add one: ", "这里还没有规则。添加：")));
    }
    Ok(lines.join("\n"))
}

fn add(visit: &Visit, input: &str) -> Reply {
    let place = visit.place();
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
        return usage(visit, FORM);
    }
    let terms = Terms::new(commands, paths, action)?.within(&visit.session.agent.place.root);
    let library = &visit.stores.library;
    let (id, saved) = library.add_rule(&scope, name, &words.join(" "), &terms, visit.now)?;
    Ok(wording::announcement(&library.read(&id)?, saved, visit.language()))
}

/// Takes a word, or a text in quotes, off the front of `rest`.
fn take_value<'a>(rest: &mut &'a str) -> &'a str {
    let Some((whole, [value])) = VALUE.captures(rest).map(|found| found.extract()) else { return "" };
    *rest = &rest[whole.len()..];
    value
}
