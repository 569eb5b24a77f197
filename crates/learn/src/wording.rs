//! Everything that this part says to the model.

use crate::Case;

/// The text of a learnt lesson.
pub fn lesson(case: &Case, system: &str) -> String {
    let code = |text: &str| format!("`{}`", text.replace('`', "'"));
    let place = if case.folder.is_empty() { system.to_owned() } else { format!("{system}, in {}", case.folder) };
    let failed = format!("{} failed ({place}): {}", code(&case.command), code(&case.failure.line));
    let Some(fix) = &case.fix else { return format!("{failed}\nIt was missing in an earlier session too.") };
    let line = if fix.line.contains('`') { format!("`` {} ``", fix.line) } else { code(&fix.line) };
    let worked = if fix.is_only_steps { format!("It worked after {line}.") } else { format!("What worked: {line}") };
    match fix.secrets.iter().map(|name| code(name)).collect::<Vec<_>>().join(" and ") {
        names if names.is_empty() => format!("{failed}\n{worked}"),
        names => format!("{failed}\n{worked}\nSet {names} first. The value is not saved."),
    }
}

/// After a hard-won fix, the model knows more than its commands show.
pub fn invitation(name: &str) -> String {
    format!(
        "Steersman saved that fix as the lesson \"{name}\". If you know the cause, add it with the `lessons` tool. \
         If it took a procedure, write a skill. Otherwise go on."
    )
}

/// The user has withdrawn a lesson that the model may have seen.
pub fn withdrawn(name: &str) -> String {
    format!("Steersman: the user has withdrawn the lesson \"{name}\". Do not rely on it.")
}
