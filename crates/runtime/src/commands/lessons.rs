//! The commands that search, save and withdraw lessons.

use engine::Event;
use evidence::LessonUse;
use lessons::{Draft, Hit, LessonId, Scope};
use words::say;

use super::input::{first_word, usage};
use crate::locked::{LockedSession, Reply};

pub(super) fn forget(locked: &mut LockedSession, name: &str) -> Reply {
    let rules = &mut locked.session.family.session_rules;
    if let Some(at) = rules.iter().position(|rule| rule.name.eq_ignore_ascii_case(name)) {
        let name = rules.remove(at).name;
        return Ok(say!(locked.language(), "lessons-session-rule-withdrawn", name));
    }
    let id = locked.stores.library.find(name, &locked.place())?;
    locked.stores.library.forget(&id, locked.now)?;
    locked.handle(Event::Withdrawn(id.name().to_owned()));
    Ok(lessons::wording::withdrawn(&id, locked.language()))
}

pub(super) fn search(locked: &mut LockedSession, words: &str) -> Reply {
    if words.is_empty() {
        return usage(locked, "/flywheel-search WORDS");
    }
    let hits = locked.stores.library.search(words, &locked.place(), 5)?;
    locked.handle(Event::UsedLessons(LessonUse::Search));
    if hits.is_empty() {
        return Ok(say!(locked.language(), "lessons-no-match"));
    }
    let line = |hit: &Hit| format!("{:.2}  {}/{}: {}", hit.score, hit.id.kind().name(), hit.id.label(), hit.title);
    Ok(hits.iter().map(line).collect::<Vec<_>>().join("\n"))
}

pub(super) fn remember(locked: &mut LockedSession, input: &str) -> Reply {
    let mut scope = Scope::Global;
    let mut past_flag = |text| match first_word(text) {
        ("--project", rest) => {
            scope = locked.place();
            rest
        }
        _ => text,
    };
    let (kind, rest) = first_word(past_flag(input));
    let (name, rest) = first_word(past_flag(rest));
    let text = past_flag(rest);
    if text.is_empty() {
        return usage(locked, "/flywheel-remember [--project] patterns|entities|preferences|experiences NAME TEXT");
    }
    let id = LessonId::new(&scope, kind.parse()?, name)?;
    let file = locked.stores.library.file(&id);
    let saved = locked.stores.library.save(&Draft { id, text: text.to_owned(), supersedes: None }, locked.now)?;
    locked.handle(Event::UsedLessons(LessonUse::Save));
    let (language, updated, file) = (locked.language(), saved.updated, file.as_path());
    Ok(match saved.redacted {
        true => say!(language, "lessons-file-saved-redacted", updated, file),
        false => say!(language, "lessons-file-saved", updated, file),
    })
}
