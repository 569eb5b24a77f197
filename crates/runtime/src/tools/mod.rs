//! The model's tools.

mod arguments;
mod control;
mod lessons;
mod proposal;
mod protection;
mod rules;
mod skills;

use hosts::ToolCall;
use hosts::offer::Tool;
use settings::Config;

use self::arguments::{parse, tool};
pub(crate) use self::skills::skill_loaded;
use crate::locked::{LockedSession, Reply};

pub(crate) fn offered(config: &Config) -> Vec<Tool> {
    let mut tools = vec![
        tool::<lessons::Arguments>(::lessons::wording::TOOL, ::lessons::wording::TOOL_DESCRIPTION),
        tool::<rules::Arguments>(::rules::wording::TOOL, ::rules::wording::TOOL_DESCRIPTION),
    ];
    if config.skills.skills.enabled {
        tools.push(tool::<skills::Arguments>(::skills::wording::TOOL, ::skills::wording::TOOL_DESCRIPTION));
    }
    if config.control.control.enabled {
        use ::control::wording::{CHECK, SANDBOX, SNAP, STATUS};
        tools.extend([
            tool::<control::SnapArguments>("cybernetics_snap", SNAP),
            tool::<control::StatusArguments>("cybernetics_status", STATUS),
            tool::<control::CheckArguments>("cybernetics_check", CHECK),
            tool::<control::SandboxArguments>("cybernetics_sandbox_mode", SANDBOX),
        ]);
    }
    tools
}

pub(crate) fn call(locked: &mut LockedSession, call: ToolCall) {
    let reply = answer(locked, call);
    locked.reply(reply);
}

fn answer(
    locked: &mut LockedSession,
    ToolCall { name, arguments, tools, skills, sandbox, approval }: ToolCall,
) -> Reply {
    match name.as_str() {
        ::skills::wording::TOOL => skills::run(locked, parse(arguments)?, &skills, approval),
        ::lessons::wording::TOOL => lessons::run(locked, parse(arguments)?, approval),
        ::rules::wording::TOOL => rules::run(locked, parse(arguments)?, approval),
        "cybernetics_snap" => Ok(control::snap(locked, &parse(arguments)?)),
        "cybernetics_status" => Ok(control::status(locked, &parse(arguments)?)),
        "cybernetics_check" => Ok(control::check(&parse(arguments)?, &tools)),
        "cybernetics_sandbox_mode" => control::sandbox(locked, &parse(arguments)?, sandbox.as_deref(), approval),
        _ => Err(format!("Steersman has no tool named {name}").into()),
    }
}
