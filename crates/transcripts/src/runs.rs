//! The run format: one user turn a line, with one call for each model request.

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;
use trace::{Ending, Invocation, Report};

use crate::{Moment, Transcript};

trace::patterns! {
    /// Where a recorder cut a long command, with the word that it cut through.
    CUT = r"\S*\.\.\.\(\+[0-9]+ chars\)\z";
}

#[derive(Deserialize)]
struct Run {
    id: Value,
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
        serde_path_to_error::deserialize(line).map_err(|error| format!("neither a run nor a DSH log: {error}"))?;
    let mut moments = vec![Moment::Request(Some(run.prompt.unwrap_or_default()))];
    for (n, Call { tool, mut args, ok, exit_code, output }) in run.calls.into_iter().enumerate() {
        let (tool, output) = (tool.trim().to_lowercase(), output.unwrap_or_default());
        let is_shell = trace::listed("bash pwsh", &tool);
        let ending = match (ok, exit_code) {
            (_, Some(status)) if status != 0 || ok => Ending::Exited { status },
            (true, None) if args["run_in_background"] == true => Ending::Running,
            (true, _) => Ending::Exited { status: 0 },
            (false, None) if is_shell && (output.is_empty() || output.to_lowercase().contains("timed out")) => {
                Ending::TimedOut
            }
            (false, _) => Ending::Error { code: None },
        };
        let kept = args["command"].as_str().and_then(|command| Some(command[..CUT.find(command)?.start()].to_owned()));
        let abridged = kept.map(|kept| args["command"] = kept.into()).is_some();
        let call = Invocation { id: n.to_string(), tool, arguments: args, abridged };
        moments.extend([
            Moment::Call(call.clone()),
            Moment::Result(call, Report { ending, output, job: None }),
            Moment::Request(None),
        ]);
    }
    moments.extend([Moment::Final(run.last_message.unwrap_or_default()), Moment::TurnEnd]);
    Ok(Transcript {
        id: run.id.as_str().map_or_else(|| run.id.to_string(), String::from),
        project: run.project,
        cwd: run.cwd.unwrap_or_else(|| "/workspace".to_owned()),
        parent: None,
        // Runs carry no times.
        moments: moments.into_iter().map(|moment| (Timestamp::UNIX_EPOCH, moment)).collect(),
    })
}
