//! The commands that search, save and withdraw lessons.

use engine::Event;
use evidence::LessonUse;
use lessons::{Draft, Hit, LessonId, Scope};

use super::input::{first_word, usage};
use crate::locked::{LockedSession, Reply};

pub(super) fn forget(locked: &mut LockedSession, name: &str) -> Reply {
    let rules = &mut locked.session.family.session_rules;
    if let Some(at) = rules.iter().position(|rule| rule.name.eq_ignore_ascii_case(name)) {
        let name = rules.remove(at).name;
        return Ok(locked.language().pick(format!("Withdrew {name}."), format!("已撤回 {name}。")));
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
        return Ok(locked.language().pick("No lesson matches.", "没有匹配的经验。").into());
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
    let language = locked.language();
    let verb = if saved.updated { language.pick("Updated", "已更新") } else { language.pick("Saved", "已保存") };
    let note =
        if saved.redacted { language.pick(" (a secret was redacted)", "（已隐去其中的密钥）") } else { "" };
    Ok(format!("{verb} {}{note}", file.display()))
}
