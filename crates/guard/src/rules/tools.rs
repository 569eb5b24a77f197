//! Tools that are not a shell, such as an MCP server's. All that is known of one is its name and its arguments.

use serde_json::Value;
use shell::space_humps;
use trace::{Act, Call, listed};

use super::rule::{Finding, Rule, always};
use super::{code, databases, sql};
use crate::losses::Losses;

pub(super) const RULE: Rule = Rule { id: "tool-delete", forms: &[], stake: always };

const DELETES: &str = "delete drop destroy truncate purge wipe terminate flush reset remove";
/// The things whose loss is great, in the singular.
const HOLDS_DATA: &str = "database db table schema collection keyspace dataset bucket project repo repository cluster \
    instance volume namespace stack backup snapshot organization";
/// In the name of a tool, these say that it only talks about its arguments.
const DISCUSSES: &str = "search grep find explain validate lint format docs documentation issue comment message note \
    file save list get describe preview plan";
const RUNS_QUERIES: &str = "sql query execute exec migration db database postgres postgresql mysql sqlite mongodb";

/// The rule that a call to such a tool would break.
pub(crate) fn finding(call: &Call) -> Option<Finding> {
    if !matches!(call.act, Act::Other | Act::Read) {
        return None;
    }
    // A tool's name starts with its server's.
    let action = words(call.tool.rsplit("__").next().unwrap_or(&call.tool));
    let has = |words: &[String], list: &str| words.iter().any(|word| listed(list, word));
    let is_dry_run = ["dry_run", "dryRun"].iter().any(|key| call.arguments().get(key) == Some(&Value::Bool(true)));
    if is_dry_run || has(&action, DISCUSSES) {
        return None;
    }
    // The last noun is what goes: `delete_project_label` leaves the project.
    let object = action.iter().rfind(|word| !listed(DELETES, word) && !listed("all by id name tool", word));
    let holds_data = object.is_some_and(|noun| listed(HOLDS_DATA, noun.trim_end_matches('s')));
    let deletes_data = has(&action, DELETES) && holds_data && !has(&action, "from");
    if deletes_data || has(&action, "flushall flushdb") {
        return Some(Finding { rule: &RULE, losses: Losses::default() });
    }
    let runs_queries = has(&words(&call.tool), RUNS_QUERIES);
    let keys = if runs_queries { "sql statement statements query queries command script" } else { "sql ddl" };
    let mut texts = Vec::new();
    collect(call.arguments(), keys, false, &mut texts);
    let mut statements = sql::destructive(texts.iter().copied());
    statements
        .extend(texts.iter().filter(|text| text.starts_with("db.")).flat_map(|text| code::read(text).destructive));
    Some(Finding { rule: &databases::STATEMENT, losses: Losses::of(statements).any()? })
}

/// The texts that stand under one of the `keys`, at any depth.
fn collect<'v>(value: &'v Value, keys: &str, is_wanted: bool, texts: &mut Vec<&'v str>) {
    match value {
        Value::String(text) if is_wanted => texts.push(text),
        Value::Array(items) => items.iter().for_each(|item| collect(item, keys, is_wanted, texts)),
        Value::Object(fields) => {
            for (key, field) in fields {
                collect(field, keys, words(key).iter().any(|word| listed(keys, word)), texts);
            }
        }
        _ => {}
    }
}

/// The words of a name in snake, kebab or camel case.
fn words(name: &str) -> Vec<String> {
    let spaced = space_humps(name).to_ascii_lowercase();
    spaced.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
}
