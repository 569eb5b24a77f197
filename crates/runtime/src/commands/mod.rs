//! The slash commands. People read these replies, and the model does not.

mod input;
mod lessons;
mod rule;
mod state;
mod undo;

use engine::Event;

pub(crate) use self::input::VERBS;
use self::input::{first_word, usage};
use crate::visit::{Reply, Visit};

pub(crate) fn run(visit: &mut Visit, name: &str, input: &str) {
    visit.handle(Event::Typed(input.to_owned()));
    let reply = match name {
        "steersman" => steersman(visit, input),
        "flywheel-search" => lessons::search(visit, input),
        "flywheel-remember" => lessons::remember(visit, input),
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
        ("undo", words) => undo::run(visit, words),
        ("receipt", "") => receipt(visit),
        ("rule" | "rules", words) => rule::run(visit, words),
        ("off", "") => switch(visit, true),
        ("on", "") => switch(visit, false),
        ("allow", id) if !id.is_empty() => allow(visit, id),
        ("forget", name) if !name.is_empty() => lessons::forget(visit, name),
        _ => usage(visit, VERBS),
    }
}

fn receipt(visit: &Visit) -> Reply {
    let language = visit.language();
    let receipt = visit.live.sessions.receipt(&visit.session.id)?;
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

/// This needs no approval, since only a person can type a command.
fn allow(visit: &mut Visit, id: &str) -> Reply {
    let language = visit.language();
    let unknown =
        || language.pick(format!("No refused call has the id {id}."), format!("没有编号为 {id} 的被拒调用。"));
    let call = visit.live.sessions.grant_permit(id, visit.now)?.ok_or_else(unknown)?;
    visit.handle(Event::Permitted(call.clone()));
    Ok(language.pick(format!("`{call}` may run once in the next hour."), format!("`{call}` 可在一小时内执行一次。")))
}
