//! What is said when a rule fires. The first line gives the rule, since a host may show the user no more than that.

use gates::CheckState;
use trace::text::one_line;
use trace::{Bilingual, Language};

use super::effect::{code, triggers};
use crate::{Breach, Firing, Objection, Reason, Rule};

const MAX_TEXT: usize = 600;
const FILES_SHOWN: usize = 5;
/// More than this at one call would be read by no one.
const OBJECTIONS_SHOWN: usize = 3;

/// A rule's text in one line, so that it cannot pass for a line of ours.
fn quoted(rule: &Rule) -> String {
    one_line(&rule.text, MAX_TEXT)
}

/// For the user: why a call may not simply run.
pub fn objections(objections: &[Objection], language: Language) -> String {
    let lines = |it: &Objection| opening(it, language) + &facts(it.firing(), language);
    objections.iter().take(OBJECTIONS_SHOWN).map(lines).collect::<Vec<_>>().join("\n")
}

/// For the model: the same, and what would satisfy each rule.
pub fn objections_with_remedies(objections: &[Objection]) -> String {
    let lines = |it: &Objection| opening(it, Language::English) + &remedies(it.firing());
    objections.iter().take(OBJECTIONS_SHOWN).map(lines).collect::<Vec<_>>().join("\n")
}

fn opening(objection: &Objection, language: Language) -> String {
    let Firing { rule, cause, .. } = objection.firing();
    let (name, text) = (&rule.name, quoted(rule));
    match objection {
        _ if rule.is_a_setting => language.pick(
            format!("`{cause}` matches your own rule \"{name}\"."),
            format!("`{cause}` 符合你自己的规则“{name}”。"),
        ),
        Objection::Blocks(_) => language.pick(
            format!("`{cause}` is against the rule \"{name}\": {text}"),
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

/// A line for each reason.
fn facts(firing: &Firing, language: Language) -> String {
    let line = |reason| format!("\n{}{}", fact(reason, firing).to(language), language.pick(".", "。"));
    firing.reasons.iter().map(line).collect()
}

/// As [`facts`], each with what to do about it.
fn remedies(firing: &Firing) -> String {
    let line = |reason| format!("\n{}. {}", fact(reason, firing).english, remedy(reason, firing.rule));
    firing.reasons.iter().map(|reason| line(reason).trim_end().to_owned()).collect()
}

fn fact(reason: &Reason, Firing { cause, .. }: &Firing) -> Bilingual {
    let (english, chinese) = match reason {
        Reason::Check { command, edit: Some(edit), .. } => (
            format!("`{edit}` may change the code, and `{command}` does not run after it"),
            format!("`{edit}` 可能改动代码，之后没有再运行 `{command}`"),
        ),
        Reason::Check { command, state: CheckState::Failed(line), .. } => {
            let line = if line.is_empty() { String::new() } else { format!(": {line}") };
            (format!("`{command}` has failed on this code{line}"), format!("`{command}` 在当前代码上未通过{line}"))
        }
        Reason::Check { command, state: CheckState::Hidden, .. } => (
            format!("A pipe or a later command hides how `{command}` comes out"),
            format!("`{command}` 的结果被管道或后续命令掩盖了"),
        ),
        Reason::Check { command, .. } => (
            format!("`{command}` has not passed on the code as it is now"),
            format!("`{command}` 尚未在当前代码上通过"),
        ),
        Reason::Branch(branch) => (format!("It acts on the branch `{branch}`"), format!("它作用于分支 `{branch}`")),
        Reason::Line(line) => (format!("{cause} gains the line `{line}`"), format!("{cause} 新增了 `{line}`")),
        Reason::New => (format!("{cause} would be a new file"), format!("{cause} 是新文件")),
        Reason::Unchanged(pattern) => {
            (format!("{cause} has changed, and `{pattern}` has not"), format!("{cause} 已改动，而 `{pattern}` 没有"))
        }
        Reason::Text(text) => (format!("The command holds `{text}`"), format!("命令中含有 `{text}`")),
        Reason::Message(subject) => (format!("The message begins `{subject}`"), format!("提交信息以 `{subject}` 开头")),
        Reason::Shown => (format!("The call would show the text of {cause}"), format!("该调用会显示 {cause} 的内容")),
        Reason::Searched => {
            (format!("The search would show a line of {cause}"), format!("该搜索会显示 {cause} 中的行"))
        }
    };
    Bilingual::new(english, chinese)
}

fn remedy(reason: &Reason, Rule { terms, .. }: &Rule) -> String {
    match reason {
        Reason::Check { command, state: CheckState::Failed(_), .. } => format!("Mend that, and run `{command}` again."),
        Reason::Check { command, folder, .. } => format!(
            "After the last edit, run exactly `{command}` in {folder}, with no pipe: as a call of its own, or joined by \
             `&&` before this command."
        ),
        Reason::Branch(_) if terms.require.is_empty() => "Use a branch that the rule leaves free.".to_owned(),
        Reason::Line(_) => {
            format!("Add no line that matches {}. To move one, take it out first.", code(&terms.adds, " or "))
        }
        Reason::New => "Use a file that exists, or a place that the rule leaves free.".to_owned(),
        Reason::Unchanged(pattern) => format!("Change `{pattern}` too, or say why it needs no change."),
        Reason::Text(_) => format!("Leave out whatever matches {}.", code(&terms.matches, " or ")),
        Reason::Message(_) => format!("Write one that matches {}.", code(&terms.message, " or ")),
        Reason::Shown => "A program may still load it.".to_owned(),
        Reason::Searched => "Search narrower folders, or leave that file out.".to_owned(),
        Reason::Branch(_) => String::new(),
    }
}

/// For the model, in place of a blocked call's result. `way_through` is what a person can type.
pub fn blocked(objections: &str, way_through: &str) -> String {
    format!(
        "Steersman stopped this call: {objections}\nDo as the user's rule says, and do not work around it. If it \
         cannot be kept, tell the user, who can let this exact call run once by typing: {way_through}"
    )
}

/// For the model, when a rule that reminds has fired. It is the same at each call, so that it is said only once.
pub fn reminder(firing @ Firing { rule, .. }: &Firing) -> String {
    let (name, text) = (&rule.name, quoted(rule));
    match &rule.terms {
        _ if rule.is_a_setting => rule.text.clone(),
        terms if terms.speaks_at_turn_end() => {
            format!("Steersman: the user's rule \"{name}\" applies to your last turn: {text}{}", remedies(firing))
        }
        terms => {
            format!("Steersman: the user's rule \"{name}\" applies to {}: {text}", triggers(terms, Language::English))
        }
    }
}

/// What the user sees of that.
pub fn advised(Rule { name, is_a_setting, .. }: &Rule, language: Language) -> String {
    match is_a_setting {
        true => language.pick(
            format!("Told the agent to limit its wait and its retries, as your rule \"{name}\" asks"),
            format!("已按你的规则“{name}”，让智能体限制等待时间和重试次数"),
        ),
        false => {
            language.pick(format!("Reminded the agent of your rule: {name}"), format!("已向智能体提醒你的规则：{name}"))
        }
    }
}

/// For the model, above what the gate says of a check that `rule` requires.
pub fn required_by(rule: &Rule) -> String {
    format!("The rule \"{}\" says: {}", rule.name, quoted(rule))
}

/// Why a turn may not end yet.
pub fn holds_turn(firing @ Firing { rule, .. }: &Firing) -> gates::wording::Objection {
    let name = &rule.name;
    let (reason, more) = match firing.reasons.first().map(|reason| fact(reason, firing)) {
        Some(Bilingual { english, chinese }) => (
            Bilingual::new(format!("{english}, against the rule \"{name}\""), format!("{chinese}，违反了规则“{name}”")),
            remedies(firing),
        ),
        None => (
            Bilingual::new(format!("the rule \"{name}\" is due"), format!("该执行规则“{name}”了")),
            "\nDo that now, unless it is done.".to_owned(),
        ),
    };
    gates::wording::Objection::of_rule(name, reason, required_by(rule) + &more)
}

/// For the model, when a snapshot shows that a call has broken a rule.
pub fn breach(breach @ Breach { rule, files, .. }: &Breach) -> String {
    let advice = match breach.line() {
        Some(line) => {
            format!("It added `{line}`. Take out each new line that matches {}.", code(&rule.terms.adds, " or "))
        }
        None => "Unless the rule means it to be done this way, put that back and tell the user.".to_owned(),
    };
    format!(
        "Steersman: that call changed {}, against the user's rule \"{}\": {}\n{advice}",
        some_of(files),
        rule.name,
        quoted(rule)
    )
}

/// The same for the user, with the way to take it back.
pub fn breach_line(summary: &str, breach: &Breach, undo: &str, language: Language) -> String {
    let (files, name) = (some_of(&breach.files), &breach.rule.name);
    language.pick(
        format!("`{summary}` changed {files}, against your rule \"{name}\". To take it back: {undo}"),
        format!("`{summary}` 改动了 {files}，违反了你的规则“{name}”。如需撤回：{undo}"),
    )
}

fn some_of(files: &[String]) -> String {
    let shown: Vec<_> = files.iter().take(FILES_SHOWN).map(|file| one_line(file, 100)).collect();
    match files.len().saturating_sub(FILES_SHOWN) {
        0 => shown.join(", "),
        more => format!("{} (+{more})", shown.join(", ")),
    }
}
