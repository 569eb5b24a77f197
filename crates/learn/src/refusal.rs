//! Today's rules, applied to the text of a lesson that was learnt under older ones.

use shell::{Command, Dialect, Script};
use trace::Class;

use crate::episode::{is_a_library, is_a_tool};
use crate::errors::{is_mistyped_tool, is_typo};
use crate::safety;

/// Why a lesson of format 1 would not be learnt today. `signature` is that of its error.
pub fn refusal(text: &str, signature: &str) -> Option<&'static str> {
    let (failed, worked) = text.split_once('\n')?;
    let [goal, line] = quoted(failed)[..] else { return None };
    let goal = commands(goal);
    let fix: Vec<_> = quoted(worked).into_iter().flat_map(commands).collect();
    let (program, module) = (signature.strip_prefix("missing command: "), signature.strip_prefix("missing module: "));
    if let Some(bypass) = fix.iter().find_map(safety::bypass) {
        return Some(bypass);
    }
    if program.is_some_and(is_mistyped_tool) || goal.last().zip(fix.last()).is_some_and(is_retyped) {
        return Some("its error was a typo");
    }
    if fix.is_empty() {
        let was_typed = |name: &str| goal.iter().any(|command| command.launcher().iter().any(|word| word == name));
        let matters = program.is_some_and(|name| is_a_tool(name) && was_typed(name))
            || module.is_some_and(|name| is_a_library(name, line));
        return (!matters).then_some("it has no fix, and would not change the next command");
    }
    match Class::of_line(line) {
        _ if program.or(module).is_some() => None,
        Class::Unexplained => Some("its error names no cause"),
        Class::Code => Some("its error was in the work of that session"),
        _ if fix.iter().any(|command| command.text.contains("[redacted]")) => Some("its fix has lost a secret"),
        _ => None,
    }
}

fn quoted(line: &str) -> Vec<&str> {
    line.split('`').skip(1).step_by(2).collect()
}

fn commands(source: &str) -> Vec<Command> {
    Script::parse(source, Dialect::Bash, "/").commands
}

fn is_retyped((goal, fix): (&Command, &Command)) -> bool {
    let changed: Vec<_> = goal.words.iter().zip(&fix.words).filter(|(typed, meant)| typed != meant).collect();
    goal.words.len() == fix.words.len() && matches!(changed[..], [(typed, meant)] if is_typo(typed, meant))
}
