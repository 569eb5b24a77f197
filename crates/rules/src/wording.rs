//! Everything that this part says, to the model and to the user.

use trace::Language;
use trace::text::one_line;

use crate::{Action, Firing, Objection, Rule, Terms};

const MAX_TEXT: usize = 600;
const FILES_SHOWN: usize = 5;

/// A rule's text in one line, so that it cannot pass for a line of ours.
fn quoted(rule: &Rule) -> String {
    one_line(&rule.text, MAX_TEXT)
}

/// Why a call may not simply run, for the user who is asked and for the model.
pub fn objection(objection: &Objection, language: Language) -> String {
    let Firing { rule, cause } = objection.firing();
    let (name, text) = (&rule.name, quoted(rule));
    match objection {
        Objection::Blocks(_) => language.pick(
            format!("`{cause}` is against the user's rule \"{name}\": {text}"),
            format!("`{cause}` 违反了规则“{name}”：{text}"),
        ),
        Objection::Asks(_) => language.pick(
            format!("`{cause}` needs approval under the rule \"{name}\": {text}"),
            format!("按规则“{name}”，`{cause}` 需要批准：{text}"),
        ),
        Objection::Tampers(_) => language.pick(
            format!("`{cause}` would change or remove the rule \"{name}\": {text}"),
            format!("`{cause}` 会修改或删除规则“{name}”：{text}"),
        ),
    }
}

/// For the model, in place of a blocked call's result. `way_through` is what a person can type.
pub fn blocked(objection: &str, way_through: &str) -> String {
    format!(
        "Steersman stopped this call.\n{objection}\nDo as the rule says, and do not work around it. If it cannot be \
         kept, tell the user, who can let this exact call run once by typing: {way_through}"
    )
}

/// For the model, when a rule that reminds has fired.
pub fn reminder(rule: &Rule) -> String {
    format!("Steersman: the user's rule \"{}\" applies to {}: {}", rule.name, rule.terms.triggers(), quoted(rule))
}

/// For the model, when a snapshot shows that a call has changed `files` against a rule.
pub fn breach(rule: &Rule, files: &[&str]) -> String {
    format!(
        "Steersman: that call changed {}, against the user's rule \"{}\": {}\nUnless the rule means it to be done this \
         way, put that back and tell the user.",
        some_of(files),
        rule.name,
        quoted(rule)
    )
}

/// The same for the user, with the way to take it back.
pub fn breach_line(summary: &str, rule: &Rule, files: &[&str], undo: &str, language: Language) -> String {
    let (files, name) = (some_of(files), &rule.name);
    language.pick(
        format!("`{summary}` changed {files}, against your rule \"{name}\". To take it back: {undo}"),
        format!("`{summary}` 改动了 {files}，违反了你的规则“{name}”。如需撤回：{undo}"),
    )
}

/// What a rule does, such as "blocks `npm install`".
pub fn effect(terms: &Terms, language: Language) -> String {
    let verb = match terms.action {
        Action::Block => language.pick("blocks ", "拦截 "),
        Action::Ask => language.pick("asks before ", "先征求同意："),
        Action::Remind => language.pick("reminds at ", "提醒："),
    };
    let is_about_writing = terms.commands.is_empty() && terms.action != Action::Remind;
    format!("{verb}{}{}", if is_about_writing { language.pick("writing ", "写入 ") } else { "" }, terms.triggers())
}

fn some_of(files: &[&str]) -> String {
    let shown: Vec<_> = files.iter().take(FILES_SHOWN).map(|file| one_line(file, 100)).collect();
    match files.len().saturating_sub(FILES_SHOWN) {
        0 => shown.join(", "),
        more => format!("{} (+{more})", shown.join(", ")),
    }
}
