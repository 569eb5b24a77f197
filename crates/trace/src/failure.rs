//! Finding the line of an output that says what went wrong, and a signature that is the same each time it does.

use regex::{Captures, Regex};
use serde::{Deserialize, Serialize};

use crate::shell::Command;
use crate::text::{head, one_line};
use crate::{Call, path, redact};

const MAX_LINE: usize = 200;
/// A hidden failure is looked for only this near the end: an error further up was one that the program got over.
const LAST_LINES: usize = 12;

crate::patterns! {
    COLOURS = r"\x1b\[[0-9;?]*[A-Za-z]";
    MISSING_COMMAND = [
        r"(?m)command not found: ([A-Za-z0-9_.+-]+)$",
        r"(?:^|: )([A-Za-z0-9_.+-]+)[:：] ?(?:(?:command )?not found\r?$|未找到命令|找不到命令)",
        r"'([^'\s]+)' (?:is not recognized as|不是内部或外部命令)",
        r#"无法将[“"]([^”"\s]+)[”"]项识别为"#,
        r"^(?:/usr/bin/)?env: [‘']?([A-Za-z0-9_.+-]+)[’']?: No such file",
        r"failed to run command [‘']([A-Za-z0-9_.+-]+)[’']: No such file",
        r"no such (?:sub)?command: `([^`\s]+)`",
    ].join("|");
    MISSING_MODULE = [
        r"No module named '?([A-Za-z_][A-Za-z0-9_.]*)",
        r"Cannot find (?:module|package) '([^'./][^']*)'",
        r"cannot load such file -- (\S+)",
        r"there is no package called [‘']([^’']+)",
        r"Can't locate (\S+\.pm) in @INC",
        r"fatal error: '?(\S+\.h(?:pp)?)'?(?:: No such file| file not found)",
        r"cannot find -l([A-Za-z0-9_+-]+)",
    ].join("|");
    FAILED_TEST = r"(?m-u)^(?:FAILED |FAIL:? |--- FAIL: |not ok |ERROR: test)[!-~]|^test [!-~]+ \.\.\. FAILED";
    PASSING_TALLY = r"(?m-u)(?:^|[ =])[1-9]\d* (?:tests? )?pass(?:ed|ing)\b|Tests run: [1-9]\d*, Failures: 0, Errors: 0|^test result: ok|^ok +\t";
    /// Gradle ends every failure with the same words, and gives the cause above them, the root of it last.
    GRADLE_CAUSE = r"(?m)^\* What went wrong:\r?\n(?:.*\S.*\n)*? *> .*(?:\n +> .*)*|^\* What went wrong:\r?\n.+";
    /// npm's first lines about an error are often the same for very different ones.
    NPM_PREAMBLE = r"^npm (?:ERR!|error) (?:code (?:ENOENT|ELIFECYCLE|[0-9]+)|syscall|path|errno|command failed)";
    TEST_TALLY = r"(?mi-u)(?:^|[ =])[1-9]\d* (?:tests? )?(?:failed|failing|failures?)(?:$|[,;. ])|^FAILED \(|test result: FAILED|\bfail(?:ed|ures)?:? +[1-9]\d*(?:,|$)|^FAIL$|tests failed";
    EXCEPTION = r"(?m-u)^(?:E +|Uncaught )?(?:\w+\.)*\w*(?:Error|Exception|DoesNotExist)(?: \[\w+\])?(?::|$)";
    /// Lines that programs print only when they give up.
    FATAL = r"(?m)^(?:\[ERROR\] |ERROR: |[Ee]rror(?:\[E[0-9]+\])?: |fatal: |FATAL|E: |npm (?:ERR!|error) | ?ERR_PNPM|panic: |curl: \([0-9]+\)|错误[:：]|致命错误|BUILD FAIL|Segmentation fault)|: (?:missing go\.sum entry|no required module provides)|: (?:fatal )?(?:error|错误)(?: [A-Z]+[0-9]+)?[:：] ?|' (?:\([0-9]+\) )?panicked at|^[A-Z][a-z]+-[A-Za-z]+ ?: ";
    GAVE_UP = r"(?m)^g?make(?:\[[0-9]+\])?: \*\*\* ";
    TROUBLE = r"(?i-u:error|fail|cannot|can't|could not|couldn't|unable|denied|refused|not found|no such|invalid|unknown|unrecognized|missing|is required|not permitted)|错误|失败|无法|找不到|没有那个|不存在|拒绝|权限";
    /// Programs report these, and go on all the same.
    HARMLESS = r"dependency resolver does not currently|^(?:WARNING|[Ww]arning)|Warning: ";

    NETWORK = r"(?i-u:could not resolve (?:host|proxy)|name resolution|name or service not known|network is unreachable|no route to host|connection (?:refused|reset|timed out|closed)|failed to connect|could not connect|couldn't connect|unable to connect|remote end hung up|tls handshake|socket hang up|max retries exceeded|read timed out|bad gateway|service unavailable|returned error: 50[234]|\bE(?:CONN(?:REFUSED|RESET)|TIMEDOUT|NOTFOUND|AI_AGAIN|NETUNREACH)\b)|无法解析|连接(?:超时|被拒绝|失败)|无法连接|网络不可达|拒绝连接";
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
    pub(crate) fn read(call: &Call, output: &str, status: i32) -> Self {
        let output = COLOURS.replace_all(output, "");
        let trouble = || {
            output.lines().rev().find(|line| TROUBLE.is_match(line) && !HARMLESS.is_match(line)).map(Self::from_line)
        };
        let silent = || Self::about(call, &format!("exit status {status}"), Class::Silent);
        // A tool's error is all message. A process may have printed anything before it failed.
        let first_line =
            || output.lines().find(|line| !line.trim().is_empty() && call.script().is_none()).map(Self::from_line);
        missing_command(&output)
            .or_else(|| recognised(&output))
            .or_else(trouble)
            .or_else(first_line)
            .unwrap_or_else(silent)
    }

    pub(crate) fn timeout(call: &Call) -> Self {
        Self::about(call, "timed out", Class::Timeout)
    }

    /// With no message, only the same command failing in the same way is the same failure.
    fn about(call: &Call, line: &str, class: Class) -> Self {
        let signature =
            format!("{line}: {}", crate::text::digest(call.script().map_or(&call.tool, |script| &script.source)));
        Self { line: line.to_owned(), signature, class, code: None }
    }

    fn from_line(line: &str) -> Self {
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

    fn missing(pattern: &Regex, output: &str, what: &str, class: fn(String) -> Class) -> Option<Self> {
        let found = pattern
            .captures_iter(output)
            .find(|found| !HARMLESS.is_match(line_at(output, found.get_match().start())))?;
        let name = found.iter().skip(1).flatten().next()?;
        let (signature, class) =
            (format!("missing {what}: {}", head(name.as_str(), 80)), class(head(name.as_str(), 80).to_owned()));
        Some(Self { signature, class, ..Self::from_line(line_at(output, name.start())) })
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

pub(crate) fn missing_command(output: &str) -> Option<Failure> {
    Failure::missing(&MISSING_COMMAND, output, "command", Class::MissingCommand)
}

/// A failure that the end of an output shows beyond doubt.
pub(crate) fn unmistakable(output: &str) -> Option<Failure> {
    let start = output.trim_end().rmatch_indices('\n').nth(LAST_LINES).map_or(0, |(at, _)| at);
    recognised(&COLOURS.replace_all(&output[start..], ""))
}

/// Whether an output counts tests that passed, and none that failed.
pub(crate) fn tallies_only_passes(output: &str) -> bool {
    PASSING_TALLY.is_match(output) && !TEST_TALLY.is_match(output)
}

/// Whether one of the commands, or the shell, speaks up in its own name, as in `grep: x: No such file`.
pub(crate) fn has_complaint(commands: &[Command], output: &str) -> bool {
    let speaks = |name: &str| {
        name != "which"
            && (crate::listed("bash sh fatal", name) || commands.iter().any(|command| command.program == name))
    };
    output.lines().any(|line| {
        line.split_once(": ")
            .is_some_and(|(name, rest)| speaks(path::name(name)) && TROUBLE.is_match(rest) && !rest.starts_with("type"))
    })
}

fn recognised(output: &str) -> Option<Failure> {
    let first = |pattern: &Regex| {
        let lines = pattern.find_iter(output).map(|found| line_at(output, found.end() - 1));
        lines.filter(|line| !HARMLESS.is_match(line)).min_by_key(|line| NPM_PREAMBLE.is_match(line))
    };
    let last = |pattern: &Regex| pattern.find_iter(output).last().map(|found| line_at(output, found.end() - 1));
    let tests = || {
        let (name, tally) = (first(&FAILED_TEST), last(&TEST_TALLY));
        // Go reports a package that it could not even load as a failed test.
        let failure = Failure::from_line(name.or(tally).filter(|line| !line.contains("[setup failed]"))?);
        // Fewer failing tests is progress, so their number tells two failures apart.
        let count = TEST_TALLY.find(tally.unwrap_or_default()).map_or("", |count| count.as_str());
        Some(Failure {
            signature: format!("{} {}", failure.signature, count.trim_matches(|c: char| !c.is_alphanumeric())),
            class: Class::Tests,
            ..failure
        })
    };
    // A traceback ends with its cause. A compiler or an installer starts with it.
    let exception = || last(&EXCEPTION).filter(|_| output.contains("Traceback") || output.contains("\n    at "));
    let message = || {
        first(&GRADLE_CAUSE)
            .map(|cause| cause.trim_start_matches([' ', '>']))
            .or_else(exception)
            .or_else(|| first(&FATAL))
            .or_else(|| last(&EXCEPTION))
            .or_else(|| first(&GAVE_UP))
            .map(Failure::from_line)
    };
    Failure::missing(&MISSING_MODULE, output, "module", Class::MissingModule).or_else(tests).or_else(message)
}

fn line_at(text: &str, offset: usize) -> &str {
    let offset = text.floor_char_boundary(offset);
    text[text[..offset].rfind('\n').map_or(0, |newline| newline + 1)..].lines().next().unwrap_or_default()
}

fn normalise(line: &str, keep_names: bool) -> String {
    let line = PATH.replace_all(
        line,
        |found: &Captures| if keep_names { path::name(&found[0]).to_owned() } else { "<path>".to_owned() },
    );
    let line = ID.replace_all(&line, "#");
    NUMBER
        .replace_all(
            &line,
            |found: &Captures| if found.get(1).is_some() { found[0].to_owned() } else { "#".to_owned() },
        )
        .into_owned()
}
