//! The slash commands. People read these replies, and the model does not.

mod input;
mod rule;
mod state;

use engine::Event;
use evidence::Deed;
use lessons::{Draft, Hit, LessonId, Scope};
use snapshots::Request;

use self::input::{first_word, usage};
use crate::undoing::entry_of_undo;
use crate::visit::{Reply, Visit};

const SNAPSHOTS_LISTED: usize = 20;
pub(crate) const VERBS: &str = "/steersman [undo [list | preview] [ID] [--only PATH…] | receipt | rule | details | off | on | allow ID | forget NAME]";

pub(crate) fn run(visit: &mut Visit, name: &str, input: &str) {
    visit.handle(Event::Typed(input.to_owned()));
    let reply = match name {
        "steersman" => steersman(visit, input),
        "flywheel-search" => search(visit, input),
        "flywheel-remember" => remember(visit, input),
        "verify" | "plan-gate" | "close-gate" => {
            return visit.handle(Event::Gate { name: name.to_owned(), input: input.to_owned() });
        }
        _ => Err(format!("Steersman has no command named /{name}").into()),
    };
    visit.reply(reply);
}

fn steersman(visit: &mut Visit, input: &str) -> Reply {
    let (verb, rest) = first_word(input);
    match (verb.to_lowercase().as_str(), rest) {
        ("" | "status", "") => state::plain(visit),
        ("details" | "--details", "") | ("status", "--details") => Ok(state::details(visit)),
        ("undo", words) => undo(visit, words),
        ("receipt", "") => receipt(visit),
        ("rule" | "rules", words) => rule::run(visit, words),
        ("off", "") => switch(visit, true),
        ("on", "") => switch(visit, false),
        ("allow", id) if !id.is_empty() => allow(visit, id),
        ("forget", name) if !name.is_empty() => forget(visit, name),
        _ => usage(visit, VERBS),
    }
}

/// An undo can itself be undone, so typing the command is confirmation enough.
fn undo(visit: &Visit, input: &str) -> Reply {
    let (snapshots, root) = (&visit.stores.snapshots, visit.session.agent.place.root.as_ref());
    let (words, only) = input.split_once("--only").unwrap_or((input, ""));
    // Names that hold spaces are set apart by commas.
    let only = only.split(if only.contains(',') { ',' } else { ' ' }).map(str::trim).filter(|path| !path.is_empty());
    let only = only.map(|path| path.trim_start_matches("./").trim_end_matches('/').to_owned()).collect();
    let mut request = Request { session: Some(visit.session.id.clone()), only, ..Request::default() };
    for word in words.split_whitespace().map(|word| word.trim_start_matches('-').to_lowercase()) {
        match word.as_str() {
            "list" => {
                let line = |snapshot| snapshots::wording::listed(&snapshot);
                let lines: Vec<_> =
                    snapshots.list(root, visit.now)?.into_iter().take(SNAPSHOTS_LISTED).map(line).collect();
                let none = visit.language().pick("No file has changed here yet.", "这里还没有文件被改动。");
                return Ok(if lines.is_empty() { none.to_owned() } else { lines.join("\n") });
            }
            "preview" | "dry-run" => request.dry_run = true,
            "yes" => {}
            id if id.parse::<u64>().is_ok() && request.snapshot.is_none() => request.snapshot = Some(word),
            _ => return usage(visit, VERBS),
        }
    }
    let plan = snapshots.undo(root, &request, visit.now)?;
    entry_of_undo(root, &plan, visit.now).into_iter().for_each(|entry| visit.live.recorder.add(entry));
    Ok(snapshots::wording::report(&plan, request.dry_run, "/steersman undo", visit.language()).join("\n"))
}

fn receipt(visit: &Visit) -> Reply {
    let (receipt, language) = (visit.live.sessions.receipt(&visit.session.id)?, visit.language());
    let none = || language.pick("No turn has ended in this session yet.", "本会话还没有结束的轮次。").to_owned();
    Ok(receipt.map_or_else(none, |receipt| receipt.lines(language).join("\n")))
}

fn switch(visit: &mut Visit, off: bool) -> Reply {
    visit.handle(Event::Switched { off });
    let (english, chinese) = match off {
        true => (
            "Recall, learning and notices are off for this session. Your rules and the guard stay on.",
            "本会话已关闭召回、学习和提醒，你的规则和命令守卫仍然生效。",
        ),
        false => ("Steersman is on for this session.", "本会话已开启 Steersman。"),
    };
    Ok(visit.language().pick(english, chinese).into())
}

/// Only a person can type a slash command.
fn allow(visit: &mut Visit, id: &str) -> Reply {
    let language = visit.language();
    let unknown =
        || language.pick(format!("No refused call has the id {id}."), format!("没有编号为 {id} 的被拒调用。"));
    let call = visit.live.sessions.grant_permit(id, visit.now)?.ok_or_else(unknown)?;
    visit.handle(Event::Permitted(call.clone()));
    Ok(language.pick(format!("`{call}` may run once in the next hour."), format!("`{call}` 可在一小时内执行一次。")))
}

fn forget(visit: &mut Visit, name: &str) -> Reply {
    let id = visit.stores.library.find(name, &visit.place())?;
    visit.stores.library.forget(&id, visit.now)?;
    visit.handle(Event::Withdrawn(id.name().to_owned()));
    Ok(visit.language().pick(
        format!("Withdrew {id}. It will not be learnt again, unless you run `steersman lesson restore {id}`."),
        format!("已撤回 {id}，不会再次学习；可用 `steersman lesson restore {id}` 恢复。"),
    ))
}

fn search(visit: &mut Visit, words: &str) -> Reply {
    if words.is_empty() {
        return usage(visit, "/flywheel-search WORDS");
    }
    let hits = visit.stores.library.search(words, &visit.place(), 5)?;
    visit.handle(Event::Did(Deed::Search));
    if hits.is_empty() {
        return Ok(visit.language().pick("No lesson matches.", "没有匹配的经验。").into());
    }
    let line = |hit: &Hit| format!("{:.2}  {}/{}: {}", hit.score, hit.id.kind().name(), hit.id.label(), hit.title);
    Ok(hits.iter().map(line).collect::<Vec<_>>().join("\n"))
}

fn remember(visit: &mut Visit, input: &str) -> Reply {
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
    visit.handle(Event::Did(Deed::Save));
    let language = visit.language();
    let verb = if saved.updated { language.pick("Updated", "已更新") } else { language.pick("Saved", "已保存") };
    let note =
        if saved.redacted { language.pick(" (a secret was redacted)", "（已隐去其中的密钥）") } else { "" };
    Ok(format!("{verb} {}{note}", file.display()))
}
