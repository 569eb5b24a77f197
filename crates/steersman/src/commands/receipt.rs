use anyhow::{Context, Result};
use runtime::Sessions;
use serde_json::json;

use crate::app::App;
use crate::exit::Exit;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A session's id, as `steersman status` shows it. The default is this project's latest
    session: Option<String>,
}

pub(crate) fn run(app: &App, Args { session }: Args) -> Result<Exit> {
    let (sessions, _) = Sessions::open(&app.home)?;
    let session = match session {
        Some(session) => session,
        None => sessions.latest_in(app.place()?.key())?.context("no turn has ended in this project yet")?,
    };
    let receipt =
        sessions.receipt(&session)?.with_context(|| format!("no turn of the session {session} is on record"))?;
    let mut worded = json!(receipt);
    worded["concerns"] = json!(receipt.concerns_in(app.language()));
    app.print(&worded, receipt.lines(app.language()).iter().map(|line| hosts::hook::without_slashes(line)))
}
