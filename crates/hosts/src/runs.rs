//! The run format: one user turn a line, with one call for each model request.

use engine::{Abilities, Event};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;
use trace::{Ending, Intent, Invocation, Report, path};

use crate::{Transcript, claude, codex, dsh, tools};

/// A run does not say which host it is from.
const TOOLS: [tools::Table; 3] = [dsh::tools::TOOLS, claude::tools::TOOLS, codex::tools::TOOLS];

/// What a recording can do, whichever host it is from: it takes every word and question, and runs nothing.
pub const ABILITIES: Abilities = Abilities {
    title: "a recorded run",
    asks: true,
    speaks_any_time: true,
    runs_checks: false,
    returns_refusals: true,
};

trace::patterns! {
    /// Where a recorder cut a long command, with the word that it cut through.
    CUT = r"\S*\.\.\.\(\+[0-9]+ chars\)\z";
    /// Where a recorder took the middle out of a long text.
    GAP = r"\n?\[\.\.cut [0-9]+ #[0-9a-f]+\.\.\]\n?";
}

#[derive(Deserialize)]
struct Run {
    id: Value,
    #[serde(default)]
    session: Value,
    project: Option<String>,
    cwd: Option<String>,
    prompt: Option<String>,
    #[serde(rename = "final")]
    last_message: Option<String>,
    calls: Vec<Call>,
}

#[derive(Deserialize)]
struct Call {
    tool: String,
    #[serde(default)]
    args: Value,
    ok: bool,
    exit_code: Option<i32>,
    output: Option<String>,
}

pub(crate) fn read(line: Value) -> Result<Transcript, String> {
    let run: Run =
        serde_path_to_error::deserialize(line).map_err(|error| format!("neither a run nor a host's log: {error}"))?;
    let mut events = vec![Event::Step { prompt: Some(run.prompt.unwrap_or_default()), context: None }];
    for (number, call) in run.calls.into_iter().enumerate() {
        let (call, report) = call.read(number);
        events.extend([
            Event::Call(call.clone()),
            Event::Result(call, report),
            Event::Step { prompt: None, context: None },
        ]);
    }
    events.extend([Event::Stopping { message: run.last_message.unwrap_or_default(), checked: None }, Event::TurnEnd]);
    let key = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    Ok(Transcript {
        id: key(&run.id),
        session: (!run.session.is_null()).then(|| key(&run.session)),
        project: run.project,
        cwd: run.cwd.unwrap_or_else(|| "/workspace".to_owned()),
        parent: None,
        origin: None,
        // Runs carry no times.
        events: events.into_iter().map(|event| (Timestamp::UNIX_EPOCH, event)).collect(),
    })
}

impl Call {
    fn read(self, number: usize) -> (Invocation, Report) {
        let mut call = tools::invocation(&TOOLS, number.to_string(), self.tool.trim().to_lowercase(), self.args);
        mark_abridgements(&mut call.intent);
        let is_shell = matches!(call.intent, Intent::Shell { .. });
        let output = self.output.unwrap_or_default();
        let ending = match (self.ok, self.exit_code) {
            (ok, Some(status)) if status != 0 || ok => Ending::Exited { status },
            (true, None) if call.arguments["run_in_background"] == true => Ending::Running,
            (true, None) if is_shell => Ending::Unreported,
            (true, _) => Ending::Exited { status: 0 },
            (false, None) if is_shell && (output.is_empty() || output.to_lowercase().contains("timed out")) => {
                Ending::TimedOut
            }
            (false, _) => tools::error_ending(None, &output),
        };
        (call, Report { ending, output, job: None })
    }
}

/// Takes a recorder's marks out of a command, and notes that it is not whole.
fn mark_abridgements(intent: &mut Intent) {
    let Intent::Shell { command, abridged, .. } = intent else { return };
    if let Some(cut) = CUT.find(command) {
        command.truncate(cut.start());
        *abridged = true;
    }
    if let Some(gap) = GAP.find(command) {
        command.replace_range(gap.range(), &path::UNKNOWN.to_string());
        *abridged = true;
    }
}
