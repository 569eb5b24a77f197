//! How the latest sessions are doing, from the journal's tail.

use anyhow::Result;
use evidence::Journal;
use jiff::Timestamp;
use runtime::Sessions;
use serde::Serialize;
use serde_json::{Value, json};
use trace::Language;
use words::say;

use crate::app::{App, local};
use crate::exit::Exit;
use crate::projects::Projects;

const SESSIONS_SHOWN: usize = 5;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Show each session's id, and the control loop's figures
    #[arg(long)]
    details: bool,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Status {
    id: String,
    project: Option<String>,
    host: Option<String>,
    folder: Option<String>,
    seen: Timestamp,
    calls: u32,
    failures: u32,
    p_hat: Option<f64>,
    mode: Option<String>,
    health: Option<u64>,
}

pub(crate) fn run(app: &App, args: &Args) -> Result<Exit> {
    let journal = Journal::new(&app.home, &app.settings.config.control.state_log);
    let mut sessions = latest_sessions(&journal);
    // The journal is worth showing even if the saved sessions cannot be read.
    let saved = Sessions::open(&app.home).ok().map(|(saved, _)| saved);
    for status in &mut sessions {
        if let Some(place) = saved.as_ref().and_then(|saved| saved.whereabouts(&status.id).ok()?) {
            (status.host, status.folder) = (place.host, Some(place.folder));
        }
    }
    if sessions.is_empty() {
        eprintln!("{}", say!(app.language(), "report-status-empty"));
    }
    let (projects, evidence) = (Projects::known(app), app.evidence().ok());
    let lines = |status: &Status| {
        let title = evidence.as_ref().and_then(|evidence| evidence.title(&status.id).ok()?);
        if args.details { details(status) } else { plain(status, title, &projects, app.language()) }
    };
    app.print(&json!({ "journal": journal.path(), "sessions": sessions }), sessions.iter().map(lines))
}

fn latest_sessions(journal: &Journal) -> Vec<Status> {
    let mut sessions: Vec<Status> = Vec::new();
    for entry in journal.latest("") {
        let Some(id) = entry["sid"].as_str() else { continue };
        if sessions.len() < SESSIONS_SHOWN && sessions.iter().all(|status| status.id != id) {
            let seen = entry["ts"].as_i64().and_then(|time| Timestamp::from_millisecond(time).ok()).unwrap_or_default();
            sessions.push(Status { id: id.to_owned(), seen, ..Status::default() });
        }
        if let Some(status) = sessions.iter_mut().find(|status| status.id == id) {
            status.add(&entry);
        }
    }
    sessions
}

impl Status {
    /// Entries come newest first, so the first value of each figure stands.
    fn add(&mut self, entry: &Value) {
        let text = |key: &str| entry[key].as_str().map(String::from);
        self.calls += u32::from(entry["event"] == "result");
        self.failures += u32::from(entry["delta"] == 1);
        self.project = self.project.take().or_else(|| text("project"));
        self.mode = self.mode.take().or_else(|| text("mode")).or_else(|| text("to"));
        self.p_hat = self.p_hat.or(entry["pHat"].as_f64());
        self.health = self.health.or(entry["health"].as_u64());
    }
}

fn plain(status: &Status, title: Option<String>, projects: &Projects, language: Language) -> String {
    let Status { calls, failures, .. } = status;
    let project = status.project.as_deref().map(|key| projects.label(key));
    let names =
        [status.host.as_deref(), project.filter(|_| project != status.folder.as_deref()), status.folder.as_deref()];
    let place = names.into_iter().flatten().collect::<Vec<_>>().join("  ");
    let mode = status.mode.as_deref().and_then(|mode| mode.parse().ok()).unwrap_or(control::Mode::Fast);
    let counts =
        say!(language, "report-status-calls", calls, failures, going = control::wording::going(mode, language));
    let title = title.map(|title| format!("  “{title}”\n")).unwrap_or_default();
    format!("{}  {place}\n{title}  {counts}\n", local(status.seen))
}

fn details(status: &Status) -> String {
    let Status { id, calls, failures, .. } = status;
    let (project, mode) = (status.project.as_deref().unwrap_or("unknown"), status.mode.as_deref().unwrap_or("fast"));
    let (seen, p_hat) = (local(status.seen), status.p_hat.unwrap_or_default());
    let health = status.health.map_or("unknown".to_owned(), |health| health.to_string());
    let [host, folder] = [&status.host, &status.folder].map(|name| name.as_deref().unwrap_or("unknown"));
    format!(
        "session: {id}\nhost: {host}\nfolder: {folder}\nproject: {project}\nseen: {seen}\ncalls: {calls}\nfailures: {failures}\nmode: {mode}\npHat: {p_hat:.3}\nhealth: {health}\n"
    )
}
