//! The chat's commands in a shell, so that whatever a screen says to send works there too.

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use hosts::{Input, Who};
use jiff::Timestamp;
use runtime::{Action, Runtime, Sessions};
use serde_json::json;
use workspace::Project;

use crate::app::{App, current_folder, warn_of};
use crate::exit::Exit;

const SETTLING: Duration = Duration::from_secs(2);

/// A permit belongs to no session, so this works in any folder.
pub(crate) fn allow(app: &App, id: &str) -> Result<Exit> {
    let (sessions, _) = Sessions::open(&app.home)?;
    let (call, reply) = sessions.allow(id, Timestamp::now(), app.language()).map_err(|problem| anyhow!(problem))?;
    app.print(&json!({ "allowed": call }), [reply])
}

/// The latest session may hold a rule of that name for itself, and is told not to rely on a lesson.
pub(crate) fn forget(app: &App, name: &str) -> Result<Exit> {
    if let Some(who) = latest_session(app)? {
        return send(app, &who, &format!("forget {name}"));
    }
    let library = app.library()?;
    let id = library.find(name, &app.place()?)?;
    library.forget(&id, Timestamp::now())?;
    let text = lessons::wording::withdrawn(&id, app.language());
    app.print(&json!({ "session": null, "text": text }), [text.clone()])
}

/// Gives a command to the latest session in this working copy.
pub(crate) fn in_latest_session(app: &App, input: &str) -> Result<Exit> {
    let who = latest_session(app)?.context("no session has run in this working copy yet")?;
    let title = app.evidence()?.title(&who.id)?.map(|title| format!(", “{title}”")).unwrap_or_default();
    eprintln!("steersman: this goes to the latest session here{title}");
    send(app, &who, input)
}

fn latest_session(app: &App) -> Result<Option<Who>> {
    let cwd = Project::of(&current_folder()?).working_copy.to_string_lossy().into_owned();
    let id = Sessions::open(&app.home)?.0.latest_at(&cwd)?;
    Ok(id.map(|id| Who { id, cwd, parent: None }))
}

fn send(app: &App, who: &Who, input: &str) -> Result<Exit> {
    // Like an MCP server, we cannot speak to the model, so what it is to hear waits for its next request.
    let runtime = Runtime::for_one_event(&app.home, hosts::mcp::ABILITIES)?;
    let command = Input::Command { name: "steersman".to_owned(), input: input.to_owned() };
    let actions = runtime.handle(who, vec![command], Timestamp::now());
    runtime.finish(SETTLING);
    let mut reply = Err(anyhow!("the session gave no answer"));
    for action in actions {
        match action {
            Action::Reply { ok: true, text } => reply = Ok(hosts::hook::without_slashes(&text)),
            Action::Reply { ok: false, text } => reply = Err(anyhow!(text)),
            Action::Tell { text } => warn_of([text]),
            _ => {}
        }
    }
    let text = reply?;
    app.print(&json!({ "session": who.id, "text": text }), [text.clone()])
}
