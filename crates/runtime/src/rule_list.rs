//! The rules in force in a session, as a list.

use trace::Language;
use trace::text::one_line;
use words::say;

use crate::locked::{LockedSession, Reply};

/// With those that cannot be enforced, and why.
pub(crate) fn lines(locked: &LockedSession, language: Language) -> Reply {
    let (stores, place) = (locked.stores, locked.place());
    let mut lines: Vec<_> =
        stores.scorebook(&stores.evidence).rules(&place)?.iter().map(|it| it.line(language)).collect();
    for rule in &locked.session.family.session_rules {
        let (effect, reach) =
            (rules::wording::effect(&rule.terms, language), say!(language, "lessons-reach", scope = "session"));
        lines.push(format!("{}: {effect} · {reach}\n  {}", rule.name, one_line(&rule.text, 200)));
    }
    for fault in stores.library.broken_rules(&place)? {
        lines.push(say!(language, "lessons-not-enforced", file = fault.path, problem = fault.problem));
    }
    if lines.is_empty() {
        lines.push(say!(language, "lessons-no-rule"));
    }
    Ok(lines.join("\n"))
}
