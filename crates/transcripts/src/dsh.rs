//! DSH's session logs, in formats 0, 3 and 4.
//!
//! A log keeps a result only as the text that the model saw, so how a call ended is read from the markers at the end
//! of that text. `plugin/src/reports.ts` does the same for live results.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde_json::Value;
use trace::{Ending, Invocation, Report, listed};

use crate::lines::Lines;
use crate::{Error, Moment, Transcript};

const NEWEST_FORMAT: u64 = 4;
/// In code mode the model calls only this, and the calls that count are those made from inside it.
const CODE_TOOL: &str = "run_code";

trace::patterns! {
    MARKERS = r"(?:\n?\[(?:exit code|timed out|killed by signal|sandbox|status|still running)[^\n]*\])+(?:\nThe command keeps running.*)?\s*\z";
    EXIT = r"exit code: (-?[0-9]+)";
    JOB = r"(?:\Astarted background job|\Abackground job|moved to background job) ([A-Za-z0-9_-]+)";
    LOG_NAME = r"^session(?:\.v([0-9]+))?\.jsonl(?:\.zstd)?$";
}

/// The newest copy of each session log below `folder`, oldest session first.
pub fn logs_below(folder: &Path) -> Vec<PathBuf> {
    let mut newest = BTreeMap::new();
    for file in walkdir::WalkDir::new(folder).into_iter().flatten().map(walkdir::DirEntry::into_path) {
        let format = |name: &str| {
            LOG_NAME.captures(name).map(|found| found.get(1).and_then(|format| format.as_str().parse::<u32>().ok()))
        };
        if let Some(format) = file.file_name().and_then(|name| format(name.to_str()?)) {
            let kept = newest.entry(file.parent().map(Path::to_owned)).or_insert((format, file.clone()));
            *kept = kept.clone().max((format, file));
        }
    }
    let mut logs: Vec<_> = newest.into_values().map(|(_, file)| file).collect();
    logs.sort_by_cached_key(|file| {
        Lines::open(file).ok().and_then(|mut lines| lines.next()?.ok()?["createdAt"].as_i64())
    });
    logs
}

pub(crate) fn is_header(line: &Value) -> bool {
    line["version"].is_u64() && line["id"].is_string() && line.get("calls").is_none()
}

pub(crate) fn read(header: &Value, mut lines: Lines) -> Result<Transcript, Error> {
    if let Some(format) = header["version"].as_u64().filter(|format| *format > NEWEST_FORMAT) {
        return Err(lines.error(format!("DSH log format {format} is newer than this version of Steersman reads")));
    }
    let mut log = Log::default();
    while let Some(line) = lines.next() {
        match line {
            Ok(event) => log.take(&event),
            // A session that is still running, or that crashed, ends in half a line.
            Err(_) if lines.is_at_end() => break,
            Err(error) => return Err(error),
        }
    }
    let text = |key: &str| header[key].as_str().map(String::from);
    let parent = text("parentSession").filter(|_| header["origin"] == "subagent");
    Ok(Transcript {
        id: text("id").unwrap_or_default(),
        project: None,
        cwd: text("cwd").unwrap_or_default(),
        parent,
        moments: log.moments,
    })
}

#[derive(Default)]
struct Log {
    moments: Vec<(Timestamp, Moment)>,
    open_calls: HashMap<String, Invocation>,
    /// A step has begun, with the user's messages that have entered it so far.
    entering: Option<Vec<String>>,
    time: Timestamp,
}

impl Log {
    fn push(&mut self, moment: Moment) {
        self.moments.push((self.time, moment));
    }

    fn take(&mut self, event: &Value) {
        self.time = event["time"].as_i64().and_then(|time| Timestamp::from_millisecond(time).ok()).unwrap_or(self.time);
        let data = &event["data"];
        let text = |key: &str| data[key].as_str().unwrap_or_default().to_owned();
        match event["type"].as_str().unwrap_or_default() {
            "step/start" => _ = self.entering.get_or_insert_default(),
            "user/message" if data["source"]["kind"] == "user" => {
                self.entering.get_or_insert_default().push(text_of(&data["content"]))
            }
            "user/message" if data["source"]["kind"] == "tool-jobs" || data["source"]["plugin"] == "tool-jobs" => {
                let notice = text_of(&data["content"]);
                let job = JOB.captures(&notice).map(|job| job[1].to_owned());
                self.push(Moment::JobEnded(Report {
                    ending: ending(notice.rsplit("[status").next().unwrap_or_default()),
                    output: String::new(),
                    job,
                }));
            }
            "assistant/message" => {
                let prompts = self.entering.take().filter(|prompts| !prompts.is_empty());
                self.push(Moment::Request(prompts.map(|prompts| prompts.join("\n"))));
                let content = &data["message"]["content"];
                if content.as_array().is_some_and(|blocks| blocks.iter().all(|block| block["type"] != "tool-call")) {
                    self.push(Moment::Final(text_of(content)));
                }
            }
            "tool/call" => {
                self.call(text("callId"), text("name"), serde_json::from_str(&text("arguments")).unwrap_or_default());
            }
            "tool/result" => {
                let message = &data["message"];
                let result = if message["toolCallId"].is_string() { message } else { &message["content"][0] };
                self.result(result["toolCallId"].as_str().unwrap_or_default(), result, &data["error"]["code"]);
            }
            "tool/code-dispatch-start" | "tool/ptc-dispatch-start" => {
                self.open_calls.remove(&text("rootCallId"));
                self.call(text("subCallId"), text("name"), data["arguments"].clone());
            }
            "tool/code-dispatch" | "tool/ptc-dispatch" => self.result(&text("subCallId"), data, &data["error"]["code"]),
            "compaction/summary" => self.push(Moment::Compaction),
            "turn/end" => self.push(Moment::TurnEnd),
            _ => {}
        }
    }

    fn call(&mut self, id: String, tool: String, arguments: Value) {
        let call = Invocation { id, tool, arguments, abridged: false };
        if call.tool != CODE_TOOL {
            self.push(Moment::Call(call.clone()));
        }
        self.open_calls.insert(call.id.clone(), call);
    }

    fn result(&mut self, id: &str, result: &Value, code: &Value) {
        let Some(call) = self.open_calls.remove(id) else { return };
        let text = text_of(&result["content"]);
        let report = if result["isError"] == true {
            Report { ending: Ending::Error { code: code.as_str().map(String::from) }, output: text, job: None }
        } else if listed("bash pwsh job_output", &call.tool) {
            let (output, markers) = text.split_at(MARKERS.find(&text).map_or(text.len(), |markers| markers.start()));
            let started = JOB
                .captures(&text)
                .filter(|_| call.arguments["run_in_background"] == true)
                .or_else(|| JOB.captures(markers));
            let ending = if started.is_some() { Ending::Running } else { ending(markers) };
            let job = call.arguments["job_id"].as_str().map(String::from).or(started.map(|job| job[1].to_owned()));
            Report { ending, output: output.to_owned(), job }
        } else {
            Report { ending: Ending::Exited { status: 0 }, output: text, job: None }
        };
        self.push(Moment::Result(call, report));
    }
}

fn ending(markers: &str) -> Ending {
    match () {
        () if markers.contains("access denied") || markers.contains(": killed") || markers.contains(": stopping") => {
            Ending::Stopped
        }
        () if markers.contains("[timed out") => Ending::TimedOut,
        () if markers.contains(": running") => Ending::Running,
        () if markers.contains("[killed by signal") || markers.contains(": failed") => Ending::Exited { status: -1 },
        () => Ending::Exited { status: EXIT.captures(markers).and_then(|exit| exit[1].parse().ok()).unwrap_or(0) },
    }
}

fn text_of(blocks: &Value) -> String {
    let texts = blocks
        .as_array()
        .into_iter()
        .flatten()
        .filter(|block| block["type"] == "text")
        .filter_map(|block| block["text"].as_str());
    texts.collect::<Vec<_>>().join("\n")
}
