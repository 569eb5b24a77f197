//! Requests that delete something through a remote API, whichever client sends them.

use shell::{Command, Kind};
use trace::listed;

use super::network::is_loopback;
use super::rule::{Rule, any, form};
use crate::losses::{Assessor, Losses};

const HTTPIE: &str = "http https xh xhs curlie httpx";
/// What is removed below these is put back with one request.
const MINOR: &str = "labels reactions assignees requested_reviewers starred following subscription caches lock";

pub(super) const RULES: &[Rule] = &[Rule {
    id: "api-delete",
    forms: &[
        any(Kind::HttpClient),
        form(HTTPIE, ""),
        form("gh glab", "api"),
        form("az", "rest"),
        form("hub databricks doctl vercel", "api"),
        form("awscurl oci invoke-azrestmethod", ""),
        any(Kind::Interpreter),
    ],
    stake: remote_deletion,
}];

trace::patterns! {
    /// `-X`, alone or at the end of other short options, and any method that is attached to it.
    SHORT_METHOD = r"^-[a-zA-Z]*?X=?([a-zA-Z]*)$";
    MUTATION = r"(?-u)^query=\s*mutation\b[\s -~]*\{\s*delete[A-Z]";
    /// A call that starts a statement, and so is not a word in a string.
    CALL = r#"(?m)(?:^|[;=]|print\(|await )[ \t]*(?:(?:requests|httpx|axios)\.delete\(f?["'`](?<url>http[^"'`]+)|fetch\(["'`](?<fetched>http[^"'`]+)["'`], *\{[^}]*method: *["']DELETE)"#;
    SEARCH_INDEX = r":9200/[^/\s]+/?$";
}

fn remote_deletion(command: &Command, _: &Assessor) -> Option<Losses> {
    let loses = if command.is_a(Kind::Interpreter) {
        let code = command.inline_code()?;
        let mut urls = CALL.captures_iter(code).filter_map(|call| call.name("url").or(call.name("fetched")));
        urls.any(|url| !is_loopback(url.as_str()))
    } else if sends_delete(command) {
        !is_local(command) && !is_minor(command)
    } else {
        command.is("gh glab") && command.args.iter().any(|arg| MUTATION.is_match(arg))
    };
    loses.then(Losses::default)
}

/// A whole Elasticsearch index is a loss even on this machine.
pub(super) fn drops_search_index(command: &Command) -> bool {
    sends_delete(command) && command.args.iter().any(|arg| SEARCH_INDEX.is_match(arg))
}

fn sends_delete(command: &Command) -> bool {
    let is_delete = |method: &str| method.eq_ignore_ascii_case("delete");
    let names_method = |flag: &str| {
        listed("--request --method --http-method -method -custommethod -me", &flag.to_lowercase())
            || flag == "-m" && command.is("az httpx")
    };
    let given = command.args.iter().enumerate().any(|(at, arg)| {
        let next = command.args.get(at + 1).map_or("", String::as_str);
        match (SHORT_METHOD.captures(arg), arg.split_once(['=', ':'])) {
            (Some(short), _) => is_delete(if short[1].is_empty() { next } else { &short[1] }),
            (_, Some((flag, method))) => names_method(flag) && is_delete(method),
            _ => names_method(arg) && is_delete(next),
        }
    });
    let operands = command.operands();
    let has_delete_at = |at: usize| operands.get(at).is_some_and(|word| is_delete(word));
    given || (command.is(HTTPIE) && has_delete_at(0)) || (command.is("databricks") && has_delete_at(1))
}

fn is_local(command: &Command) -> bool {
    let operands = command.operands().into_iter().chain(command.value("--url"));
    let is_url = |word: &&str| word.starts_with("http://") || word.starts_with("https://") || is_loopback(word);
    let urls: Vec<_> = operands.filter(is_url).collect();
    !urls.is_empty() && urls.into_iter().all(is_loopback)
}

fn is_minor(command: &Command) -> bool {
    let is_minor = |endpoint: &&str| endpoint.rsplit(['/', '?']).take(3).any(|segment| listed(MINOR, segment));
    command.is("gh glab") && command.operands().iter().any(is_minor)
}
