//! Everything that this part says to the model.

use crate::{Case, Fix};

/// The text of a learnt lesson.
pub fn lesson(case: &Case, system: &str) -> String {
    let code = |text: &str| format!("`{}`", text.replace('`', "'"));
    let place = if case.folder.is_empty() { system.to_owned() } else { format!("{system}, in {}", case.folder) };
    let failed = format!("{} failed ({place}): {}", code(&case.command), code(&case.failure.line));
    let Some(Fix { steps, instead }) = &case.fix else { return format!("{failed}\nNo fix is known yet.") };
    let steps = steps.iter().map(|step| code(step)).collect::<Vec<_>>().join(", then ");
    match instead {
        None => format!("{failed}\nIt worked after {steps}."),
        Some(instead) if steps.is_empty() => format!("{failed}\nWhat worked: {}", code(instead)),
        Some(instead) => format!("{failed}\nWhat worked: {steps}, then {}", code(instead)),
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
