//! Everything that this part says, to the model and to the user.

use trace::Language;
use trace::text::{length, one_line};

use crate::excerpt::excerpt;
use crate::{Hit, Lesson, LessonId, ProtectedChange, Saved, Scope};

/// The name of the model's tool.
pub const TOOL: &str = "lessons";

/// The tool's description.
pub const TOOL_DESCRIPTION: &str = "Search, read, save or retire lessons: short notes that persist across sessions.";

/// The static section of the system prompt.
pub const GUIDANCE: &str = "Lessons from earlier sessions are given to you when they match. Search with the `lessons` \
    tool before unfamiliar work or when stuck. Save one when the user corrects you or states a lasting preference, or \
    when you find a fact or fix that was not obvious: one topic, a few lines, exact commands and errors, no secrets. \
    End it with keywords in English and in the user's language, and search in both. Update or retire a lesson that \
    proves wrong.";

const OPEN: &str =
    "<past-lessons>\nNotes from earlier sessions. They may be out of date, and the user's instructions come first.\n";
const CLOSE: &str = "</past-lessons>";
const CLOSE_LESSON: &str = "\n</lesson>\n";
const CUT: &str = "…\n[Cut. Read the rest with the `lessons` tool: action \"read\" and this name.]";

trace::patterns! {
    OUR_TAGS = r"(?i)<(\s*/?\s*(?:past-)?lessons?(?-u:\b))";
}

pub(crate) fn is_recall(message: &str) -> bool {
    message.starts_with(OPEN)
}

/// The tags that open the lessons in a message.
pub(crate) fn opening_tags(message: &str) -> impl Iterator<Item = &str> {
    message.split_inclusive('\n').filter(|line| line.starts_with("<lesson name="))
}

/// Opens a lesson in a message. Finding it again in the context is how we know that this revision was given.
pub(crate) fn opening_tag(lesson: &Lesson) -> String {
    let name = lesson.id.name().replace(['"', '<', '>', '\n'], "_");
    let origin = lesson.id.origin().map(|origin| format!(" from=\"{origin}\"")).unwrap_or_default();
    format!("<lesson name=\"{name}\"{origin} type=\"{}\" rev=\"{}\">\n", lesson.id.kind().name(), lesson.revision())
}

/// Stored text cannot open or close our wrapper.
fn escaped(text: &str) -> String {
    OUR_TAGS.replace_all(text, "&lt;$1").into_owned()
}

/// The lessons in one message of at most `budget` characters, or `None` if not even their pointers fit.
pub(crate) fn recall(lessons: &[&Lesson], budget: usize) -> Option<String> {
    recall_about(&lessons.iter().map(|lesson| (*lesson, &[][..])).collect::<Vec<_>>(), budget)
}

/// As [`recall`], with the terms that each lesson matched. They decide what is kept of one that is too long.
pub(crate) fn recall_about(lessons: &[(&Lesson, &[String])], budget: usize) -> Option<String> {
    let tags: Vec<_> = lessons.iter().map(|(lesson, _)| opening_tag(lesson)).collect();
    let mut texts: Vec<_> = lessons.iter().map(|(lesson, _)| escaped(&lesson.text())).collect();
    let frame = length(OPEN) + length(CLOSE) + tags.iter().map(|tag| length(tag) + length(CLOSE_LESSON)).sum::<usize>();
    let mut room = budget.checked_sub(frame)?;

    // Short lessons go first and whole, and leave what they do not need to the longer ones.
    let mut shortest_first: Vec<_> = texts.iter_mut().zip(lessons).collect();
    shortest_first.sort_by_key(|(text, _)| length(text));
    for ((text, (_, terms)), waiting) in shortest_first.into_iter().zip((1..=lessons.len()).rev()) {
        let share = room / waiting;
        if length(text) > share {
            *text = format!("{}{CUT}", excerpt(text, terms, share.checked_sub(length(CUT))?).trim_end());
        }
        room -= length(text);
    }
    let body: String = tags.iter().zip(&texts).map(|(tag, text)| format!("{tag}{text}{CLOSE_LESSON}")).collect();
    Some(format!("{OPEN}{body}{CLOSE}"))
}

/// One whole lesson, as the tool's `read` returns it.
pub fn whole(lesson: &Lesson) -> String {
    format!("{OPEN}{}{}{CLOSE_LESSON}{CLOSE}", opening_tag(lesson), escaped(&lesson.text()))
}

/// The tool's answer to a search.
pub fn matches(hits: &[Hit]) -> String {
    if hits.is_empty() {
        return "No lesson matches. Try other words, or another language.".to_owned();
    }
    let line =
        |hit: &Hit| format!("- {} ({}, score {:.1}): {}\n", hit.id.label(), hit.id.kind().name(), hit.score, hit.title);
    format!(
        "{}Scores under 1 are weak. Use action \"read\" for a lesson's text.",
        escaped(&hits.iter().map(line).collect::<String>())
    )
}

/// Where a lesson applies, in words.
pub fn reach(id: &LessonId, language: Language) -> &'static str {
    match id.scope() {
        Scope::Global => language.pick("every project", "所有项目"),
        Scope::Project(_) => language.pick("this project", "本项目"),
        Scope::Repository { .. } => language.pick("this repository", "本仓库"),
    }
}

/// The tool's answer to a save.
pub fn saved(lesson: &Lesson, saved: Saved) -> String {
    let (id, verb) = (&lesson.id, if saved.updated { "Updated" } else { "Saved" });
    let (noun, effect) = match lesson.terms_of_rule() {
        Ok(Some(terms)) => ("rule", format!(" It {}.", rules::wording::effect(&terms, Language::English))),
        Ok(None) => ("lesson", String::new()),
        Err(flaw) => ("lesson", format!(" It is not enforced: {flaw}.")),
    };
    let note = if saved.redacted { " A secret in it was redacted." } else { "" };
    format!("{verb} the {noun} \"{id}\" for {}.{effect}{note}", reach(id, Language::English))
}

/// The line that tells the user of a save, and how to take it back.
pub fn announcement(lesson: &Lesson, saved: Saved, language: Language) -> String {
    let (id, reach) = (&lesson.id, reach(&lesson.id, language));
    let (english, chinese) = if saved.updated { ("Updated", "更新") } else { ("Saved", "保存") };
    // Forgetting an updated lesson would take its earlier text away too.
    let undo = if saved.updated { "steersman lesson restore" } else { "/steersman forget" };
    let gist = gist(lesson, language);
    match lesson.is_rule() {
        true => language.pick(
            format!("{english} the rule \"{id}\" for {reach}: {gist} · To take it back: {undo} {id}"),
            format!("已为{reach}{chinese}规则“{id}”：{gist} · 如需撤回：{undo} {id}"),
        ),
        false => language.pick(
            format!("{english} the lesson \"{id}\" for {reach}. To take it back: {undo} {id}"),
            format!("已为{reach}{chinese}经验“{id}”。如需撤回：{undo} {id}"),
        ),
    }
}

/// What a lesson says, and for a rule what it does.
fn gist(lesson: &Lesson, language: Language) -> String {
    let text = one_line(&lesson.text(), 200);
    match lesson.terms_of_rule() {
        Ok(Some(terms)) => format!("{text} ({})", rules::wording::effect(&terms, language)),
        _ => text,
    }
}

/// What the user is asked before the model may change a rule, or a lesson in the repository.
pub fn question(ProtectedChange { lesson, successor }: &ProtectedChange, language: Language) -> String {
    let (id, now) = (&lesson.id, gist(lesson, language));
    let what = match lesson.is_rule() {
        true => language.pick("your rule", "你的规则"),
        false => language.pick("the repository's lesson", "仓库中的经验"),
    };
    match successor.as_ref().map(|successor| gist(successor, language)) {
        Some(then) => language.pick(
            format!("Let the agent change {what} \"{id}\"?\nNow: {now}\nThen: {then}"),
            format!("允许智能体修改{what}“{id}”吗？\n现在：{now}\n改为：{then}"),
        ),
        None => language.pick(
            format!("Let the agent remove {what} \"{id}\"?\n{now}"),
            format!("允许智能体删除{what}“{id}”吗？\n{now}"),
        ),
    }
}

/// The tool's answer when the user has not approved such a change.
pub fn unapproved(id: &LessonId) -> String {
    format!(
        "Nothing was changed: \"{id}\" is the user's, and they have not approved this. Do not work around it. They \
         can change it themselves with `steersman lesson edit {id}` or `steersman lesson archive {id}`."
    )
}

/// The tool's answer to a retirement.
pub fn retired(id: &LessonId) -> String {
    format!("Retired the lesson \"{id}\". The user can bring it back with `steersman lesson restore`.")
}

/// For the user, who has withdrawn a lesson or a rule.
pub fn withdrawn(id: &crate::LessonId, language: Language) -> String {
    language.pick(
        format!(
            "Withdrew {id}. It will not be learnt again, unless you run `steersman lesson restore {id}` in a shell."
        ),
        format!("已撤回 {id}，不会再次学习；可在终端运行 `steersman lesson restore {id}` 恢复。"),
    )
}
