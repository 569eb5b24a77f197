//! What went wrong, and a signature that is the same each time it does.

use regex::Captures;
use serde::{Deserialize, Serialize};

use crate::class::{self, Class};
use crate::text::{head, one_line};
use crate::{Call, path, redact};
use shell::Command;

const MAX_LINE: usize = 200;

crate::patterns! {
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
        let signature = normalise(&line, class::is_about_a_missing_file(&line));
        Self { signature, class: Class::of_line(&line), line, code: None }
    }

    /// The coarse class under which the journal files it.
    pub fn kind(&self) -> &str {
        self.code.as_deref().unwrap_or(match self.class {
            Class::MissingCommand(_) | Class::MissingModule(_) | Class::NotFound | Class::UnknownTask => "not-found",
            Class::Network | Class::Unreachable => "network",
            Class::Timeout => "timeout",
            Class::Permission => "permission",
            _ => "other",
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
