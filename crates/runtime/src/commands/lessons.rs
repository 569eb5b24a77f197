//! The commands that search, save and withdraw lessons.

use engine::Event;
use evidence::LessonUse;
use lessons::{Draft, Hit, LessonId, Scope};

use super::input::{first_word, usage};
use crate::visit::{Reply, Visit};

pub(super) fn forget(visit: &mut Visit, name: &str) -> Reply {
    let id = visit.stores.library.find(name, &visit.place())?;
    visit.stores.library.forget(&id, visit.now)?;
    visit.handle(Event::Withdrawn(id.name().to_owned()));
    Ok(visit.language().pick(
        format!("Withdrew {id}. It will not be learnt again, unless you run `steersman lesson restore {id}`."),
        format!("已撤回 {id}，不会再次学习；可用 `steersman lesson restore {id}` 恢复。"),
    ))
}

pub(super) fn search(visit: &mut Visit, words: &str) -> Reply {
    if words.is_empty() {
        return usage(visit, "/flywheel-search WORDS");
    }
    let hits = visit.stores.library.search(words, &visit.place(), 5)?;
    visit.handle(Event::UsedLessons(LessonUse::Search));
    if hits.is_empty() {
        return Ok(visit.language().pick("No lesson matches.", "没有匹配的经验。").into());
    }
    let line = |hit: &Hit| format!("{:.2}  {}/{}: {}", hit.score, hit.id.kind().name(), hit.id.label(), hit.title);
    Ok(hits.iter().map(line).collect::<Vec<_>>().join("\n"))
}

pub(super) fn remember(visit: &mut Visit, input: &str) -> Reply {
    let mut scope = Scope::Global;
    let mut past_flag = |text| match first_word(text) {
        ("--project", rest) => {
            scope = visit.place();
            rest
        }
        _ => text,
    };
    let (kind, rest) = first_word(past_flag(input));
    let (name, rest) = first_word(past_flag(rest));
    let text = past_flag(rest);
    if text.is_empty() {
        return usage(visit, "/flywheel-remember [--project] patterns|entities|preferences|experiences NAME TEXT");
    }
    let id = LessonId::new(&scope, kind.parse()?, name)?;
    let file = visit.stores.library.file(&id);
    let saved = visit.stores.library.save(&Draft { id, text: text.to_owned(), supersedes: None }, visit.now)?;
    visit.handle(Event::UsedLessons(LessonUse::Save));
    let language = visit.language();
    let verb = if saved.updated { language.pick("Updated", "已更新") } else { language.pick("Saved", "已保存") };
    let note =
        if saved.redacted { language.pick(" (a secret was redacted)", "（已隐去其中的密钥）") } else { "" };
    Ok(format!("{verb} {}{note}", file.display()))
}
