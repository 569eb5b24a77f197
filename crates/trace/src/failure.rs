//! What went wrong, and a signature that is the same each time it does.

use regex::Captures;
use serde::{Deserialize, Serialize};

use crate::shell::Command;
use crate::text::{head, one_line};
use crate::{Call, path, redact};

const MAX_LINE: usize = 200;

crate::patterns! {
    NETWORK = [
        // The name does not resolve.
        r"(?i-u:could not resolve (?:host|proxy)|name resolution|name or service not known)|无法解析",
        // The host is out of reach.
        r"(?i-u:network is unreachable|no route to host|(?:failed to|could not|couldn't|unable to) connect)",
        r"无法连接|网络不可达|拒绝连接",
        // The connection breaks.
        r"(?i-u:connection (?:refused|reset|timed out|closed))|连接(?:超时|被拒绝|失败)",
        r"(?i-u:remote end hung up|tls handshake|socket hang up|max retries exceeded|read timed out)",
        // The server is down.
        r"(?i-u:bad gateway|service unavailable|returned error: 50[234])",
        // The system's codes for all of these.
        r"(?i-u:\bE(?:CONN(?:REFUSED|RESET)|TIMEDOUT|NOTFOUND|AI_AGAIN|NETUNREACH)\b)",
    ].join("|");
    TIMEOUT = r"(?i-u:timed out|timeout)|超时";
    PERMISSION = r"(?i-u:permission denied|not permitted|access (?:is |to [ -~]* is )?denied|EACCES|EPERM|read-only file system|are you root)|权限不够|拒绝访问|不允许的操作";
    NOT_FOUND = r"(?i-u:no such file|not found|cannot find path|does not exist|ENOENT|NOT_FOUND)|没有那个文件|找不到|不存在";
    SYNTAX = r"(?i-u:syntax ?error|IndentationError|TabError|ParserError|parse error|unexpected (?:token|EOF|end of)|unterminated)|语法错误";

    PATH = r#"(?:[A-Za-z]:|~|[A-Za-z0-9_.@+-]*)(?:[/\\][^\s/\\'"`:,()\[\]‘’“”]+)+/?"#;
    ID = r"(?-u)\b(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|0x[0-9a-fA-F]+|[0-9a-f]{7,}|\d{4}-\d\d-\d\d[T ][\d:.,_]+Z?)\b";
    /// A number, and the word before it if that makes it a code which tells one error from another.
    NUMBER = r"(?i-u)(\b(?:errno|error:?|status|code|http|port) )?\b\d+(?:[.:]\d+)*(?:ms|s|m|[kmg]i?b)?\b";
}

/// What went wrong with a call.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    /// The one line that says it best, bounded and free of secrets.
    pub line: String,
    /// The same whenever the same thing goes wrong: paths, times and ids are taken out, and a missing name kept.
    pub signature: String,
    /// The sort of failure.
    pub class: Class,
    /// The host's own code for it.
    pub code: Option<String>,
}

/// The sorts of failure that call for different responses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Class {
    /// The named program is not installed.
    MissingCommand(String),
    /// The named module, package, header or library is not installed.
    MissingModule(String),
    /// A file or some other thing is not there.
    NotFound,
    /// Something could not be reached.
    Network,
    /// It took too long.
    Timeout,
    /// The system would not allow it.
    Permission,
    /// The command or the code is malformed.
    Syntax,
    /// Tests ran, and some failed.
    Tests,
    /// There is only the exit status to go by.
    Silent,
    /// Anything else.
    Other,
}

impl Failure {
    pub(crate) fn timeout(call: &Call) -> Self {
        Self::about(call, "timed out", Class::Timeout)
    }

    /// With no message, only the same command failing in the same way is the same failure.
    pub(crate) fn about(call: &Call, line: &str, class: Class) -> Self {
        let signature =
            format!("{line}: {}", crate::text::digest(call.script().map_or(&call.tool, |script| &script.source)));
        Self { line: line.to_owned(), signature, class, code: None }
    }

    pub(crate) fn from_line(line: &str) -> Self {
        let line = one_line(&redact(head(line, 4 * MAX_LINE)), MAX_LINE);
        let classes = [
            (&SYNTAX, Class::Syntax),
            (&NETWORK, Class::Network),
            (&PERMISSION, Class::Permission),
            (&NOT_FOUND, Class::NotFound),
            (&TIMEOUT, Class::Timeout),
        ];
        let class =
            classes.into_iter().find(|(pattern, _)| pattern.is_match(&line)).map_or(Class::Other, |(_, class)| class);
        Self { signature: normalise(&line, class == Class::NotFound), line, class, code: None }
    }

    /// The coarse class under which the journal files it.
    pub fn kind(&self) -> &str {
        self.code.as_deref().unwrap_or(match self.class {
            Class::MissingCommand(_) | Class::MissingModule(_) | Class::NotFound => "not-found",
            Class::Network => "network",
            Class::Timeout => "timeout",
            Class::Permission => "permission",
            Class::Syntax | Class::Tests | Class::Silent | Class::Other => "other",
        })
    }

    /// Whether `command` is the one that was not found.
    pub fn concerns(&self, command: &Command) -> bool {
        matches!(&self.class, Class::MissingCommand(name) if command.launcher().iter().any(|word| path::name(word) == name))
    }
}

/// `line` without what differs between two occurrences of one error.
fn normalise(line: &str, keep_names: bool) -> String {
    let plain_path = |found: &Captures| if keep_names { path::name(&found[0]) } else { "<path>" }.to_owned();
    let plain_number = |found: &Captures| {
        let is_a_code = found.get(1).is_some();
        if is_a_code { &found[0] } else { "#" }.to_owned()
    };
    let line = PATH.replace_all(line, plain_path);
    let line = ID.replace_all(&line, "#");
    NUMBER.replace_all(&line, plain_number).into_owned()
}
