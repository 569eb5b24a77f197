//! Everything that this part says, to the model and to the user.

use trace::Language;
use trace::text::{length, one_line};
use words::say;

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

/// The lessons in one message of at most `budget` characters, and what it holds of the text of each. `None` if not
/// even their pointers fit.
pub(crate) fn recall(lessons: &[&Lesson], budget: usize) -> Option<(String, Vec<String>)> {
    recall_about(&lessons.iter().map(|lesson| (*lesson, &[][..])).collect::<Vec<_>>(), budget)
}

/// As [`recall`], with the terms that each lesson matched. They decide what is kept of one that is too long.
pub(crate) fn recall_about(lessons: &[(&Lesson, &[String])], budget: usize) -> Option<(String, Vec<String>)> {
    let tags: Vec<_> = lessons.iter().map(|(lesson, _)| opening_tag(lesson)).collect();
    let mut texts: Vec<_> = lessons.iter().map(|(lesson, _)| escaped(&lesson.text())).collect();
    let frame = length(OPEN) + length(CLOSE) + tags.iter().map(|tag| length(tag) + length(CLOSE_LESSON)).sum::<usize>();
    let mut room = budget.checked_sub(frame)?;

    // Short lessons go first and whole, and leave what they do not need to the longer ones.
    let mut given: Vec<_> = lessons.iter().map(|(lesson, _)| lesson.text()).collect();
    let mut shortest_first: Vec<_> = texts.iter_mut().zip(&mut given).zip(lessons).collect();
    shortest_first.sort_by_key(|((text, _), _)| length(text));
    for (((text, given), (_, terms)), waiting) in shortest_first.into_iter().zip((1..=lessons.len()).rev()) {
        let share = room / waiting;
        if length(text) > share {
            let kept = excerpt(text, terms, share.checked_sub(length(CUT))?).trim_end().to_owned();
            (*text, *given) = (format!("{kept}{CUT}"), format!("{kept}…"));
        }
        room -= length(text);
    }
    let body: String = tags.iter().zip(&texts).map(|(tag, text)| format!("{tag}{text}{CLOSE_LESSON}")).collect();
    Some((format!("{OPEN}{body}{CLOSE}"), given))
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
pub fn reach(id: &LessonId, language: Language) -> String {
    let scope = match id.scope() {
        Scope::Global => "global",
        Scope::Project(_) => "project",
        Scope::Repository { .. } => "repository",
    };
    say!(language, "lessons-reach", scope)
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

/// The line that tells the user of a save, and how to take it back. An update is taken back with `restore`, since
/// forgetting the lesson would take its earlier text away too.
pub fn announcement(lesson: &Lesson, Saved { updated, .. }: Saved, language: Language) -> String {
    let (name, reach) = (lesson.id.to_string(), reach(&lesson.id, language));
    match lesson.is_rule() {
        true => say!(language, "lessons-rule-saved", updated, name, reach, gist = gist(lesson, language)),
        false => say!(language, "lessons-saved", updated, name, reach),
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
    let (name, now) = (lesson.id.to_string(), gist(lesson, language));
    let kind = if lesson.is_rule() { "rule" } else { "lesson" };
    match successor {
        Some(successor) => say!(language, "lessons-change-question", kind, name, now, then = gist(successor, language)),
        None => say!(language, "lessons-remove-question", kind, name, now),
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
pub fn withdrawn(id: &LessonId, language: Language) -> String {
    say!(language, "lessons-withdrawn", name = id.to_string())
}
