//! Everything that this part says to the model.

use trace::text::length;

use crate::excerpt::excerpt;
use crate::{Hit, Lesson, LessonId, Saved};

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
fn inert(text: &str) -> String {
    OUR_TAGS.replace_all(text, "&lt;$1").into_owned()
}

/// The lessons in one message of at most `budget` characters, or `None` if not even their pointers fit.
pub(crate) fn recall(lessons: &[&Lesson], budget: usize) -> Option<String> {
    recall_about(&lessons.iter().map(|lesson| (*lesson, &[][..])).collect::<Vec<_>>(), budget)
}

/// As [`recall`], with the terms that each lesson matched. They decide what is kept of one that is too long.
pub(crate) fn recall_about(lessons: &[(&Lesson, &[String])], budget: usize) -> Option<String> {
    let tags: Vec<_> = lessons.iter().map(|(lesson, _)| opening_tag(lesson)).collect();
    let mut texts: Vec<_> = lessons.iter().map(|(lesson, _)| inert(&lesson.text())).collect();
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
    format!("{OPEN}{}{}{CLOSE_LESSON}{CLOSE}", opening_tag(lesson), inert(&lesson.text()))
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
        inert(&hits.iter().map(line).collect::<String>())
    )
}

/// The tool's answer to a save.
pub fn saved(id: &LessonId, saved: Saved) -> String {
    let verb = if saved.updated { "Updated" } else { "Saved" };
    let reach = if id.scope().key().is_empty() { "every project" } else { "this project" };
    format!(
        "{verb} the lesson \"{id}\" for {reach}.{}",
        if saved.redacted { " A secret in it was redacted." } else { "" }
    )
}

/// The tool's answer to a retirement.
pub fn retired(id: &LessonId) -> String {
    format!("Retired the lesson \"{id}\". The user can bring it back with `steersman lesson restore`.")
}
