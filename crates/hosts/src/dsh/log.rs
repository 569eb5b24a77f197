//! DSH's session logs, in formats 0, 3 and 4.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use engine::Event;
use jiff::Timestamp;
use serde_json::Value;
use trace::Invocation;

use super::results;
use super::wire::{Entering, Execution, ToolResult};
use crate::lines::Lines;
use crate::{Error, Transcript};

const NEWEST_FORMAT: u64 = 4;

trace::patterns! {
    LOG_NAME = r"^session(?:\.v([0-9]+))?\.jsonl(?:\.zstd)?$";
}

pub(crate) fn is_named_like_one(file: &Path) -> bool {
    format_in_name(file).is_some()
}

fn format_in_name(file: &Path) -> Option<u32> {
    let name = LOG_NAME.captures(file.file_name()?.to_str()?)?;
    Some(name.get(1).and_then(|format| format.as_str().parse().ok()).unwrap_or_default())
}

/// Of the logs in each session's folder, the one in the newest format.
pub(crate) fn newest_copies(mut files: Vec<PathBuf>) -> Vec<PathBuf> {
    files.sort_by_cached_key(|file| (format_in_name(file), file.clone()));
    let newest: BTreeMap<_, _> = files.into_iter().map(|file| (file.parent().map(Path::to_owned), file)).collect();
    newest.into_values().collect()
}

pub(crate) fn is_header(line: &Value) -> bool {
    line["version"].is_u64() && line["id"].is_string()
}

pub(crate) fn read(header: &Value, mut lines: Lines) -> Result<Transcript, Error> {
    if let Some(format) = header["version"].as_u64().filter(|format| *format > NEWEST_FORMAT) {
        return Err(lines.error(format!("DSH log format {format} is newer than this version of Steersman reads")));
    }
    let mut log = Log::default();
    while let Some(line) = lines.next() {
        match line {
            Ok(event) => {
                log.take(&event);
                if is_inherited_so_far(header, &event) {
                    log.leave_to_the_original();
                }
            }
            // A session that is still running, or that crashed, ends in half a line.
            Err(_) if lines.is_at_end() => break,
            Err(error) => return Err(error),
        }
    }
    let text = |key: &str| header[key].as_str().map(String::from);
    let parent = text("parentSession").filter(|_| header["origin"] == "subagent");
    Ok(Transcript {
        id: text("id").unwrap_or_default(),
        cwd: text("cwd").unwrap_or_default(),
        parent,
        events: log.events,
        ..Transcript::default()
    })
}

/// Whether the log up to `line` is a fork's copy of its original. Format 0 counts those lines, and later ones mark the end.
fn is_inherited_so_far(header: &Value, line: &Value) -> bool {
    let is_counted = line["seq"].as_u64().zip(header["seedLength"].as_u64()).is_some_and(|(at, length)| at < length);
    is_counted || line["type"] == "session/end-seed" && line["data"]["inherited"] == true
}

#[derive(Default)]
struct Log {
    events: Vec<(Timestamp, Event)>,
    open_calls: HashMap<String, Invocation>,
    /// The messages that have entered since the model last spoke.
    entering: Vec<Entering>,
    time: Timestamp,
}

impl Log {
    fn push(&mut self, event: Event) {
        self.events.push((self.time, event));
    }

    /// Drops what has happened, but for the folder and the instructions that it leaves in force.
    fn leave_to_the_original(&mut self) {
        self.events.retain(|(_, event)| matches!(event, Event::Moved(_) | Event::Instructed { .. }));
        self.open_calls.clear();
        self.entering.clear();
    }

    fn take(&mut self, line: &Value) {
        self.time = line["time"].as_i64().and_then(|time| Timestamp::from_millisecond(time).ok()).unwrap_or(self.time);
        let data = &line["data"];
        // The earliest logs, which DSH still opens, have a message's fields in the event itself.
        let message = data.get("message").unwrap_or(data);
        let text = |key: &str| data[key].as_str().unwrap_or_default().to_owned();
        match line["type"].as_str().unwrap_or_default() {
            "user/message" | "steering/message" => {
                let message = Entering { source: message["source"].clone(), text: text_of(&message["content"]) };
                if let Some(report) = results::job_end(&message) {
                    self.push(Event::JobEnded(report));
                }
                if let Some(event) = results::instructions(&message) {
                    self.push(event);
                }
                self.entering.push(message);
            }
            "assistant/message" => {
                let prompt = results::prompt(&std::mem::take(&mut self.entering));
                self.push(Event::Step { prompt, context: None });
                let content = &message["content"];
                if content.as_array().is_some_and(|blocks| blocks.iter().all(|block| block["type"] != "tool-call")) {
                    self.push(Event::Stopping { message: text_of(content), checked: None });
                }
            }
            "tool/call" => {
                let arguments = serde_json::from_str(&text("arguments")).unwrap_or_default();
                self.call(Execution { call_id: text("callId"), within: None, name: text("name"), arguments });
            }
            "tool/result" => {
                let block = &message["content"][0];
                let result = if block["toolCallId"].is_string() { block } else { message };
                let id = result["toolCallId"].as_str().or(result["callId"].as_str());
                self.result(id.unwrap_or_default(), result, &data["error"]["code"]);
            }
            "tool/code-dispatch-start" | "tool/ptc-dispatch-start" => {
                let (within, arguments) = (Some(text("rootCallId")), data["arguments"].clone());
                self.call(Execution { call_id: text("subCallId"), within, name: text("name"), arguments });
            }
            "tool/code-dispatch" | "tool/ptc-dispatch" => self.result(&text("subCallId"), data, &data["error"]["code"]),
            "working-directory/change" if data["cwd"].is_string() => self.push(Event::Moved(text("cwd"))),
            "compaction/summary" => self.push(Event::Compacted),
            "turn/end" => self.push(Event::TurnEnd),
            _ => {}
        }
    }

    fn call(&mut self, execution: Execution) {
        let call = results::call(execution);
        self.push(Event::Call(call.clone()));
        self.open_calls.insert(call.id.clone(), call);
    }

    fn result(&mut self, id: &str, result: &Value, code: &Value) {
        let Some(call) = self.open_calls.remove(id) else { return };
        let result = ToolResult {
            is_error: result["isError"] == true,
            code: code.as_str().map(String::from),
            text: text_of(&result["content"]),
        };
        for event in results::result(call, result) {
            self.push(event);
        }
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
