//! The one classification of errors.

use std::sync::LazyLock;

use regex::{RegexSet, SetMatches};
use serde::{Deserialize, Serialize};

/// The sorts of failure that call for different responses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Class {
    /// The named program is not installed.
    MissingCommand(String),
    /// The named module, package, header or library is not installed.
    MissingModule(String),
    /// A file or the like is not there.
    NotFound,
    /// Something else that is needed is not there, such as a setting.
    Missing,
    /// The project has no script, target or service of that name.
    UnknownTask,
    /// The tool does not take that flag or value.
    Usage,
    /// The shell took the command's words for its own syntax.
    Quoting,
    /// The command or the code is malformed.
    Syntax,
    /// A service refuses, or does not answer.
    Unreachable,
    /// A name does not resolve, or a connection breaks.
    Network,
    /// It took too long.
    Timeout,
    /// It comes and goes by itself, as a rate limit or a lock does.
    Transient,
    /// The system would not allow it.
    Permission,
    /// Tests ran, and some failed.
    Tests,
    /// A fault in the code, or in the work at hand.
    Code,
    /// A program raised it, for a fault of its own or of its surroundings.
    Exception,
    /// The line says that something failed, and not why.
    Unexplained,
    /// There is only the exit status to go by.
    Silent,
    /// Anything else.
    Other,
}

struct Row {
    class: Class,
    /// Case is ignored.
    pattern: &'static str,
    #[cfg_attr(not(test), expect(dead_code, reason = "a test checks it"))]
    example: &'static str,
}

const fn row(class: Class, pattern: &'static str, example: &'static str) -> Row {
    Row { class, pattern, example }
}

/// The first row that matches decides.
#[rustfmt::skip]
static ROWS: &[Row] = &[
    row(Class::Quoting, r"no matches found|event not found|bad pattern|syntax error near", "zsh: no matches found: app[dev]"),
    row(Class::Syntax, r"syntax ?error|indentationerror|taberror|parsererror|parse error|unexpected (?:token|eof|end of)|unterminated|语法错误", "SyntaxError: invalid syntax"),
    row(Class::Unexplained, r"^\W*(?:error|fail(?:ed|ure)?|build fail\w+|traceback .*|failed without a message)\W*$", "FAIL"),
    row(Class::Unexplained, r"exit(?:ed with)? (?:status|code):? \d+\W*$|\*\*\* .*error \d+|\[(?:setup|build) failed\]", "make: *** [all] Error 2"),
    row(Class::Unexplained, r#"^\W*(?:error:? )?command failed|^\s*[{\["].*[,{]$|^\s*\d+ +(?:fail|error|pass)"#, "error: command failed"),
    row(Class::Code, r"assertion|nameerror|zerodivision|panicked at", "NameError: name 'n' is not defined"),
    row(Class::Code, r"nothing to commit|merge conflict|^conflict|would be overwritten|unstaged changes|pathspec|failed to push|\[rejected\]|already exists|is ambiguous", "error: failed to push some refs"),
    row(Class::Code, r"no (?:open )?pull requests found|no commits between|could not resolve to an? |http 404|no checks reported", "gh: Not Found (HTTP 404)"),
    row(Class::UnknownTask, r"missing script|no rule to make target|(?:no such|unknown|invalid) (?:service|preset|target|task|script|profile|project|workspace)", "no such service: cache"),
    row(Class::UnknownTask, r#"(?:script|task|target|recipe|command|project) (?:["'`]\S+ )?not found(?:\W*$| in| "|\. )|(?:contain|find) (?:recipe|task)|no task|know how to build task|did not match any packages"#, "Task 'fmt' not found in root project"),
    row(Class::Usage, r"(?:unknown|unrecognized|unrecognised|invalid|illegal|unexpected|unsupported|no such|bad) (?:\w+ )?(?:flag|option|argument|field|command|subcommand|choice|switch|value)", "unknown flag: --short"),
    row(Class::Usage, r"^usage:|flag provided but not|http 422|arguments? (?:are|is) required|required arguments?|accepts (?:at most )?\d+ arg|invalid command code", "usage: tool [-h]"),
    row(Class::Unreachable, r"refused|(?:cannot|can't|could not|couldn't|failed to|unable to) (?:connect|reach)|connecterror|is the .* running|cannot open display", "Connection refused on port 5432"),
    row(Class::Network, r"could not resolve (?:host|proxy)|name resolution|name or service not known|无法解析", "Could not resolve host: a.test"),
    row(Class::Network, r"network is unreachable|no route to host|(?:failed to|could not|couldn't|unable to) connect|无法连接|网络不可达|拒绝连接", "No route to host"),
    row(Class::Network, r"connection (?:refused|reset|timed out|closed)|连接(?:超时|被拒绝|失败)|remote end hung up|tls handshake|socket hang up", "Connection reset by peer"),
    row(Class::Network, r"max retries exceeded|read timed out|bad gateway|service unavailable|returned error: 50[234]", "502 Bad Gateway"),
    row(Class::Network, r"\be(?:conn(?:refused|reset)|timedout|notfound|ai_again|netunreach)\b", "getaddrinfo ENOTFOUND a.test"),
    row(Class::Permission, r"permission denied|not permitted|access (?:is |to [ -~]* is )?denied|eacces|eperm|read-only file system|are you root|权限不够|拒绝访问|不允许的操作", "Permission denied"),
    row(Class::NotFound, r"no such file|not found|cannot find path|does not exist|enoent|not_found|没有那个文件|找不到|不存在", "a.txt: No such file or directory"),
    row(Class::Timeout, r"timed out|timeout|超时", "the request timed out"),
    row(Class::Transient, r"hung up|hang up|resolve host|error connecting to|rate limit|too many requests|(?:http|error:?) 50\d", "HTTP 503"),
    row(Class::Transient, r"try again|internal (?:server )?error|temporar|index\.lock|could not get lock", "Could not get lock"),
    row(Class::Missing, r"(?:cannot|can't|could not|couldn't|unable to) (?:find|locate|load|open)|not installed|missing|no module", "Could not locate executable `lint`"),
    row(Class::Missing, r"not set|must be set|environment variable|not configured|keyerror: '(?-i:[A-Z_]+)'", "KeyError: 'API_HOST'"),
    row(Class::Code, r"\.\w+:\d+:(?:\d+:)? |^error\[e|error ts\d|error cs\d", "main.go:4:2: undefined: run"),
    row(Class::Exception, r"(?:type|attribute|value|key|index|reference|runtime|notimplemented|recursion)error|segmentation fault", "TypeError: x is not a function"),
];

static PATTERNS: LazyLock<RegexSet> = LazyLock::new(|| {
    // Unicode's classes take far longer to compile, and these words are ASCII.
    let ascii = [(r"\w", "[a-z0-9_]"), (r"\W", "[^a-z0-9_]"), (r"\d", "[0-9]"), (r"\b", r"(?-u:\b)")];
    let pattern =
        |row: &Row| ascii.iter().fold(format!("(?i){}", row.pattern), |all, (from, to)| all.replace(from, to));
    RegexSet::new(ROWS.iter().map(pattern)).expect("the built-in patterns are valid")
});

impl Class {
    /// What the words of an error's line say that it is.
    pub fn of_line(line: &str) -> Self {
        classes(PATTERNS.matches(line)).next().cloned().unwrap_or(Self::Other)
    }

    /// Whether something could not be reached.
    pub fn is_network(&self) -> bool {
        matches!(self, Self::Network | Self::Unreachable)
    }
}

/// Whether the names in `line` tell one such error from another. Stored signatures rest on this, so it must not change.
pub(crate) fn is_about_a_missing_file(line: &str) -> bool {
    let is_decisive =
        |class: &&Class| matches!(class, Class::Syntax | Class::Network | Class::Permission | Class::NotFound);
    classes(PATTERNS.matches(line)).find(is_decisive) == Some(&Class::NotFound)
}

fn classes(matches: SetMatches) -> impl Iterator<Item = &'static Class> {
    matches.into_iter().map(|at| &ROWS[at].class)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_is_the_first_to_fit_its_example() {
        for (at, row) in ROWS.iter().enumerate() {
            assert_eq!(PATTERNS.matches(row.example).into_iter().next(), Some(at), "{}", row.example);
        }
    }
}
