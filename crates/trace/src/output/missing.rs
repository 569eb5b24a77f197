//! Programs and modules that are not installed. Stored lessons are found by these signatures, so they never change.

use regex::Regex;

use super::lines::{Line, first_capture, is_harmless};
use crate::text::head;
use crate::{Class, Failure};

const MAX_NAME: usize = 80;
/// Every wording in `MISSING_COMMAND` holds one of these. Most outputs hold none, and the pattern is never compiled.
const COMMAND_SIGNS: [&str; 6] = ["not found", "not recognized", "No such file", "no such ", "命令", "识别"];

crate::patterns! {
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
}

pub(crate) fn missing_command(lines: &[Line]) -> Option<Failure> {
    let has_a_sign = lines.iter().any(|line| COMMAND_SIGNS.iter().any(|sign| line.text.contains(sign)));
    if has_a_sign { missing(&MISSING_COMMAND, lines, "command", Class::MissingCommand) } else { None }
}

pub(super) fn missing_module(lines: &[Line]) -> Option<Failure> {
    missing(&MISSING_MODULE, lines, "module", Class::MissingModule)
}

fn missing(pattern: &Regex, lines: &[Line], what: &str, class: fn(String) -> Class) -> Option<Failure> {
    lines.iter().find_map(|line| {
        let name = first_capture(pattern, &line.text).filter(|_| !is_harmless(&line.text))?;
        let name = head(name, MAX_NAME);
        let signature = format!("missing {what}: {name}");
        Some(Failure { signature, class: class(name.to_owned()), ..Failure::from_line(&line.text) })
    })
}
