//! The rules in force in a session, as a list.

use trace::Language;
use trace::text::one_line;

use crate::locked::{LockedSession, Reply};

/// With those that cannot be enforced, and why.
pub(crate) fn lines(locked: &LockedSession, language: Language) -> Reply {
    let (stores, place) = (locked.stores, locked.place());
    let mut lines: Vec<_> =
        stores.scorebook(&stores.evidence).rules(&place)?.iter().map(|it| it.line(language)).collect();
    for rule in &locked.session.family.session_rules {
        let (effect, reach) = (rules::wording::effect(&rule.terms, language), language.pick("this session", "本会话"));
        lines.push(format!("{}: {effect} · {reach}\n  {}", rule.name, one_line(&rule.text, 200)));
    }
    for fault in stores.library.broken_rules(&place)? {
        lines.push(format!("{}{}: {}", language.pick("Not enforced: ", "未生效："), fault.path, fault.problem));
    }
    if lines.is_empty() {
        let english = "No rule applies here. Tell the agent one, or draw them from AGENTS.md: /steersman rule propose";
        lines.push(
            language
                .pick(english, "这里还没有规则。直接告诉智能体，或从 AGENTS.md 生成：/steersman rule propose")
                .into(),
        );
    }
    Ok(lines.join("\n"))
}
