//! One event of a host that starts a process for each.
//!
//! To such a host the exit status 2 means "block", so no fault of ours may end that way. A fault is named on standard
//! error, and the host goes on as if we had nothing to say.

use std::ffi::OsString;
use std::io::{self, Write};
use std::panic::{UnwindSafe, catch_unwind};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use hosts::hook::{self, Audience, Host, Payload};
use hosts::setup;
use jiff::Timestamp;
use runtime::Runtime;

use crate::{app, commands::connect};

const MAX_EVENT_BYTES: u64 = 32 << 20;
/// How long the end of the process waits for the evidence to be stored.
const SETTLING: Duration = Duration::from_secs(2);

/// Answers the event on standard input, for the host that is named among `args`.
pub(crate) fn run(args: &[OsString]) -> ExitCode {
    let Some(host) = hosts::WITH_HOOKS.into_iter().find(|host| args.iter().any(|arg| arg == host.name)) else {
        eprintln!("steersman: `hook` needs a host: {}", hosts::WITH_HOOKS.map(|host| host.name).join(" or "));
        return ExitCode::FAILURE;
    };
    let is_plugin = args.iter().any(|arg| arg == "--plugin");
    catch_panic(|| answer(host, is_plugin, &app::read_stdin(MAX_EVENT_BYTES)?))
}

fn catch_panic(work: impl FnOnce() -> Result<()> + UnwindSafe) -> ExitCode {
    if let Ok(Err(error)) = catch_unwind(work) {
        let _ = writeln!(io::stderr(), "steersman: {error:#}");
    }
    ExitCode::SUCCESS
}

fn answer(host: &Host, is_plugin: bool, input: &str) -> Result<()> {
    let payload = Payload::parse(input).context("the event is not JSON")?;
    let who = payload.who().context("the event names no session or no folder")?;
    if is_plugin && let Some(setup) = setup::Host::named(host.name).and_then(setup::Host::setup) {
        if payload.is_a_start() {
            app::warn_of(connect::prepare_for_plugin(&app::home()?, &setup).err());
        }
        // The host runs both, and each event must count once.
        if setup.has_hook(payload.event()) {
            return Ok(());
        }
    }
    let inputs = (host.decode)(&payload);
    if inputs.is_empty() {
        return Ok(());
    }
    let runtime = Runtime::for_one_event(&app::home()?, host.abilities)?;
    let now = Timestamp::now();
    let actions = [hosts::mcp::announcements(&payload), runtime.handle(&who, inputs, now)].concat();
    let answer = hook::encode(Audience { host, event: payload.event(), is_plugin }, actions);
    // The evidence is stored even if the host no longer listens.
    let sent = answer.map_or(Ok(()), |answer| writeln!(io::stdout(), "{answer}"));
    if payload.is_heartbeat() {
        runtime.note_hook(host.name, now);
    }
    runtime.finish(SETTLING);
    Ok(sent?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_blocks_nothing() {
        let faulty = Host { decode: |_| panic!("a bug"), ..hosts::claude::HOST };
        assert_eq!(catch_panic(|| answer(&faulty, false, r#"{"session_id": "s", "cwd": "/app"}"#)), ExitCode::SUCCESS);
    }
}
