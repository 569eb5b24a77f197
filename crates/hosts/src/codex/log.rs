//! Codex's rollouts. Each line wraps a `payload`, except in the first versions, where it is the bare item.

use std::collections::{HashMap, HashSet};

use engine::Event;
use jiff::Timestamp;
use serde_json::Value;
use trace::text::fingerprint;
use trace::{Intent, Report};

use super::{items, results};
use crate::conversation::{Conversation, texts};
use crate::lines::Lines;
use crate::{Error, Origin, Transcript};

const HELD: &str = "<hook_prompt";

trace::patterns! {
    /// Where the first versions tell the folder, and only there.
    FOLDER = r"(?s)^<environment_context>.*?(?:<cwd>|Current working directory: )([^<\n]+)";
    /// What stands in the user's place besides the prompts that a hook is shown.
    NOT_TYPED = r"^\s*<(?:user_instructions|user_action|skill)>";
}

pub(crate) fn is_header(line: &Value) -> bool {
    line["type"] == "session_meta" || (line["id"].is_string() && line.get("type").is_none() && time(line).is_some())
}

pub(crate) fn time(line: &Value) -> Option<Timestamp> {
    line["timestamp"].as_str()?.parse().ok()
}

pub(crate) fn folder(header: &Value) -> Option<&str> {
    payload(header)["cwd"].as_str()
}

pub(crate) fn origin(header: &Value) -> Option<Origin> {
    payload(header)["git"]["repository_url"].as_str().map(|url| Origin::Remote(url.to_owned()))
}

fn payload(line: &Value) -> &Value {
    line.get("payload").unwrap_or(line)
}

/// A fork may start with a copy of its original. What was `met` there is left out.
pub(crate) fn read(header: &Value, lines: Lines, met: &mut HashSet<u64>) -> Result<Transcript, Error> {
    let about = payload(header);
    let mut log = Log { is_in_a_copy: about["forked_from_id"].is_string(), ..Log::default() };
    log.conversation.time = time(header).unwrap_or_default();
    if let Some(folder) = folder(header) {
        log.conversation.enter(folder);
    }
    let first_own_line = about["subagent_history_start_ordinal"].as_u64();
    for line in lines.whole() {
        let line = line?;
        let is_the_parents = line["ordinal"].as_u64().zip(first_own_line).is_some_and(|(at, first)| at < first);
        if !is_the_parents && !log.repeats(&line, met) {
            log.take(&line);
        }
    }
    let text = |value: &Value| value.as_str().map(String::from);
    Ok(Transcript {
        parent: text(&about["source"]["subagent"]["thread_spawn"]["parent_thread_id"]),
        origin: origin(header),
        ..log.conversation.finish(text(&about["id"]).unwrap_or_default())
    })
}

#[derive(Default)]
struct Log {
    conversation: Conversation,
    is_in_a_copy: bool,
    /// The ids of the calls that the model has made itself, and not through a script.
    called: HashSet<String>,
    /// Codex's own records of commands whose result the model has not got yet.
    executions: HashMap<String, Report>,
    /// For each command that went on after its call had returned, its job.
    jobs: HashMap<String, String>,
}

impl Log {
    /// A copy has new times, so its lines are known by their content. It ends where the model does something new.
    fn repeats(&mut self, line: &Value, met: &mut HashSet<u64>) -> bool {
        self.is_in_a_copy |= line["type"] == "session_meta";
        let item = payload(line);
        if item["type"] != "message" && item.get("call_id").is_none() {
            return self.is_in_a_copy && line["type"] != "turn_context";
        }
        let is_new = met.insert(fingerprint(["type", "call_id", "arguments", "content"].map(|key| &item[key])));
        if is_new && (item["type"] != "message" || item["role"] == "assistant") {
            self.is_in_a_copy = false;
        }
        self.is_in_a_copy && !is_new
    }

    fn take(&mut self, line: &Value) {
        let (conversation, item) = (&mut self.conversation, payload(line));
        conversation.time = time(line).unwrap_or(conversation.time);
        match item["type"].as_str().or(line["type"].as_str()).unwrap_or_default() {
            "turn_context" if let Some(folder) = item["cwd"].as_str() => conversation.enter(folder),
            "message" if item["role"] == "user" => message(conversation, item),
            "message" if item["role"] == "assistant" => {
                for text in texts(&item["content"]) {
                    conversation.model_says(text);
                }
            }
            "function_call" | "custom_tool_call" | "local_shell_call" => {
                let call = items::call(item);
                self.called.insert(call.id.clone());
                conversation.model_calls(call);
            }
            "function_call_output" | "custom_tool_call_output" => self.result(item),
            "item_completed" => self.completed(&item["item"]),
            "task_complete" => conversation.end_turn(),
            "turn_aborted" => {
                conversation.retract_message();
                conversation.end_turn();
            }
            // The model's last words were the summary.
            "compacted" => {
                conversation.retract_message();
                conversation.push(Event::Compacted);
            }
            _ => {}
        }
    }

    fn result(&mut self, item: &Value) {
        let Some(call) = item["call_id"].as_str().and_then(|id| self.conversation.returns(id)) else { return };
        // What a script has done is told call by call, as it is to a hook.
        if matches!(call.intent, Intent::Delegate) {
            return;
        }
        let report = self.executions.remove(&call.id).unwrap_or_else(|| items::report(&call, &item["output"]));
        if let Some(job) = &report.job {
            self.jobs.insert(call.id.clone(), job.clone());
        }
        self.conversation.push(Event::Result(call, report));
    }

    fn completed(&mut self, item: &Value) {
        let id = item["id"].as_str().unwrap_or_default();
        if !self.called.contains(id) {
            if let Some((call, report)) = items::made_by_a_script(item) {
                self.conversation.push(Event::Call(call.clone()));
                self.conversation.push(Event::Result(call, report));
            }
        } else if let Some(report) = results::execution(item) {
            match self.jobs.remove(id) {
                // The output comes with the model's next poll.
                Some(job) => {
                    self.conversation.push(Event::JobEnded(Report { output: String::new(), job: Some(job), ..report }))
                }
                None => _ = self.executions.insert(id.to_owned(), report),
            }
        }
    }
}

fn message(conversation: &mut Conversation, item: &Value) {
    let kinds = item["internal_chat_message_metadata_passthrough"]["content_item_kinds"].as_array();
    let is_the_users = |kind: &Value| kind.as_str().is_some_and(|kind| kind.starts_with("user.") || kind == "unknown");
    let may_be_typed = kinds.is_none_or(|kinds| kinds.iter().any(is_the_users));
    for text in texts(&item["content"]) {
        if text.starts_with(HELD) {
            conversation.model_stops();
        } else if may_be_typed && !results::is_injected(text) && !NOT_TYPED.is_match(text) {
            conversation.user_types(text);
        } else {
            conversation.host_speaks();
            if let Some(found) = FOLDER.captures(text) {
                conversation.enter(&found[1]);
            }
        }
    }
}
