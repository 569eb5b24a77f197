//! A session of a host that starts `steersman hook` for each event, with events as the real hosts send them.

use std::fs::OpenOptions;
use std::io::Write;
use std::sync::atomic::{AtomicU32, Ordering};

use serde_json::{Value, json};

use crate::scratch::Scratch;

pub(crate) const HOSTS: [&str; 2] = ["claude", "codex"];

pub(crate) struct Hooked<'a> {
    pub(crate) scratch: &'a Scratch,
    host: &'static str,
    /// The fields that each of its events has.
    common: Value,
}

/// What a hook has printed.
#[derive(Debug)]
pub(crate) struct Answer(pub(crate) Value);

fn new_id() -> String {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    format!("id-{}", NEXT.fetch_add(1, Ordering::Relaxed))
}

pub(crate) fn tool(name: &str, input: Value) -> Value {
    json!({ "tool_name": name, "tool_input": input, "tool_use_id": new_id() })
}

pub(crate) fn bash(command: &str) -> Value {
    tool("Bash", json!({ "command": command }))
}

pub(crate) fn with(fields: &Value, more: Value) -> Value {
    let all = [fields, &more].into_iter().flat_map(|fields| fields.as_object().unwrap().clone());
    Value::Object(all.collect())
}

impl<'a> Hooked<'a> {
    pub(crate) fn new(scratch: &'a Scratch, host: &'static str) -> Self {
        let id = new_id();
        let transcript = format!("host/projects/app/{id}.jsonl");
        scratch.write(&transcript, "");
        let common =
            json!({ "session_id": id, "cwd": scratch.path("app"), "transcript_path": scratch.path(&transcript) });
        Self { scratch, host, common }
    }

    pub(crate) fn subagent(&self) -> Self {
        Self { common: with(&self.common, json!({ "agent_id": new_id(), "agent_type": "helper" })), ..*self }
    }

    /// The same session, with its events from another folder.
    pub(crate) fn in_folder(&self, folder: &str) -> Self {
        Self { common: with(&self.common, json!({ "cwd": self.scratch.path(folder) })), ..*self }
    }

    pub(crate) fn event(&self, name: &str, fields: Value) -> Value {
        with(&with(&self.common, fields), json!({ "hook_event_name": name }))
    }

    pub(crate) fn send(&self, name: &str, fields: Value) -> Answer {
        let output = self.scratch.pipe(&["hook", self.host], self.event(name, fields).to_string().as_bytes());
        assert_eq!((output.code, output.err.as_str()), (0, ""));
        let answer = Answer(if output.out.is_empty() { Value::Null } else { output.json() });
        assert!(["", "deny"].contains(&answer.permission()) || (self.host, answer.permission()) == ("claude", "ask"));
        assert!(!output.out.contains(" /steersman "), "{answer:?}");
        answer
    }

    pub(crate) fn start(&self, source: &str) -> Answer {
        self.send("SessionStart", json!({ "source": source }))
    }

    pub(crate) fn prompt(&self, text: &str) -> Answer {
        self.prompt_in(&new_id(), text)
    }

    pub(crate) fn prompt_in(&self, turn: &str, text: &str) -> Answer {
        let key = if self.host == "claude" { "prompt_id" } else { "turn_id" };
        self.send("UserPromptSubmit", json!({ "prompt": text, key: turn }))
    }

    pub(crate) fn before(&self, call: &Value) -> Answer {
        self.send("PreToolUse", call.clone())
    }

    /// The result of a shell call.
    pub(crate) fn after(&self, call: &Value, status: i32, output: &str) -> Answer {
        let (event, result) = match (self.host, status) {
            ("claude", 0) => ("PostToolUse", json!({ "tool_response": { "stdout": output, "stderr": "" } })),
            ("claude", _) => ("PostToolUseFailure", json!({ "error": format!("Exit code {status}\n{output}") })),
            _ => {
                let item = json!({ "id": call["tool_use_id"], "exit_code": status, "aggregated_output": output });
                self.record(json!({ "type": "item_completed", "item": item }));
                ("PostToolUse", json!({ "tool_response": output }))
            }
        };
        self.send(event, with(call, result))
    }

    pub(crate) fn shell(&self, command: &str, status: i32, output: &str) -> Answer {
        let call = bash(command);
        self.before(&call);
        self.after(&call, status, output)
    }

    pub(crate) fn stop(&self, message: &str) -> Answer {
        self.send("Stop", json!({ "last_assistant_message": message }))
    }

    /// Adds an entry to the transcript, as Codex does.
    pub(crate) fn record(&self, payload: Value) {
        let mut file = OpenOptions::new().append(true).open(self.common["transcript_path"].as_str().unwrap()).unwrap();
        file.write_all(format!("{}\n", json!({ "payload": payload })).as_bytes()).unwrap();
    }
}

impl Answer {
    fn text(&self, pointer: &str) -> &str {
        self.0.pointer(pointer).and_then(Value::as_str).unwrap_or_default()
    }

    pub(crate) fn permission(&self) -> &str {
        self.text("/hookSpecificOutput/permissionDecision")
    }

    pub(crate) fn is_silent(&self) -> bool {
        self.0.is_null()
    }

    pub(crate) fn blocks(&self) -> bool {
        self.0["decision"] == "block"
    }

    /// The prompt that the answer says will let a call through.
    pub(crate) fn way_through(&self) -> String {
        let all = self.0.to_string();
        all[all.find("steersman allow ").unwrap()..].split(['"', '\\']).next().unwrap().to_owned()
    }

    #[track_caller]
    fn has(&self, pointer: &str, text: &str) -> &Self {
        assert!(self.text(pointer).contains(text), "wanted {text:?} at {pointer} of {:#}", self.0);
        self
    }

    #[track_caller]
    pub(crate) fn tells_the_model(&self, text: &str) -> &Self {
        self.has("/hookSpecificOutput/additionalContext", text)
    }

    #[track_caller]
    pub(crate) fn shows(&self, text: &str) -> &Self {
        self.has("/systemMessage", text)
    }

    #[track_caller]
    pub(crate) fn blocks_with(&self, text: &str) -> &Self {
        self.has("/decision", "block").has("/reason", text)
    }

    #[track_caller]
    pub(crate) fn decides(&self, permission: &str, reason: &str) -> &Self {
        self.has("/hookSpecificOutput/permissionDecision", permission)
            .has("/hookSpecificOutput/permissionDecisionReason", reason)
    }
}

/// The outcomes of all calls in the evidence, in the order of their numbers.
pub(crate) fn outcomes(scratch: &Scratch) -> Vec<String> {
    column(scratch, "SELECT outcome FROM calls ORDER BY number")
}

pub(crate) fn column(scratch: &Scratch, sql: &str) -> Vec<String> {
    let evidence = rusqlite::Connection::open(scratch.path("home/steersman/evidence.db")).unwrap();
    let mut query = evidence.prepare(sql).unwrap();
    query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

/// Saves a skill as the agent would, and returns a way to count its uses.
pub(crate) fn own_skill<'a>(scratch: &'a Scratch, name: &'a str) -> impl Fn() -> Value + 'a {
    scratch.write(&format!("home/skills/{name}/SKILL.md"), include_str!("../homes/v1/skills/ship/SKILL.md"));
    move || {
        let usage = std::fs::read_to_string(scratch.path("home/self-evolve/usage.json")).unwrap_or_default();
        serde_json::from_str::<Value>(&usage).unwrap_or_default()["skills"][name]["uses"].clone()
    }
}
