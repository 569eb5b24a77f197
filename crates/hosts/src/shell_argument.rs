//! Finding a shell command among the arguments of a tool, whatever the tool is called.

use serde_json::Value;

trace::patterns! {
    /// How a `command` starts that is not for a shell. The guard has its own rule for the tools that take these.
    OTHER_LANGUAGE = [
        // A slash command, a patch, JSON, a comment in SQL, or a call in MongoDB's shell.
        r#"^(?:/[\w:-]+(?:\s|$)|\*\*\* |[{\[]\s*["{]|--|/\*|db\.)"#,
        // A keyword in capitals, as SQL and Redis are written.
        r"^[A-Z]{2,}(?:\s|;|$)",
        // With an option after it, `truncate` is the program.
        r"^(?i:select|insert|update|delete|drop|truncate|alter|create|with|begin|use)(?:;|\s+[^-\s])",
    ].join("|");
}

/// The `command` or `cmd` of a call as one text. It may be a list of words, and more may follow in `args`.
pub(crate) fn command_line(arguments: &Value) -> Option<String> {
    let command = ["command", "cmd"].iter().map(|name| &arguments[name]).find(|it| it.is_string() || it.is_array())?;
    let mut line = match (command.as_str(), words(command)) {
        (Some(line), _) => line.to_owned(),
        // No program has been split off, so each item is a command of its own.
        (None, lines) if lines.first()?.contains(' ') => lines.join("\n"),
        (None, words) => shell_words::join(words),
    };
    for word in words(&arguments["args"]) {
        line += &format!(" {}", shell_words::quote(&word));
    }
    Some(line)
}

/// Whether a tool that is not known to be a shell would hand `command` to one. In doubt it would.
pub(crate) fn is_for_a_shell(command: &str) -> bool {
    !command.trim().is_empty() && !OTHER_LANGUAGE.is_match(command.trim_start())
}

fn words(list: &Value) -> Vec<String> {
    let word = |item: &Value| item.as_str().map_or_else(|| item.to_string(), String::from);
    list.as_array().into_iter().flatten().map(word).collect()
}
