//! `steersman serve`, driven as the adapter drives it.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{self, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::scratch::Scratch;

pub(crate) struct Child {
    process: process::Child,
    lines: Lines<BufReader<ChildStdout>>,
    cwd: String,
}

impl Child {
    pub(crate) fn start(scratch: &Scratch) -> Self {
        Self::of(scratch, scratch.command("app", &["serve"]))
    }

    pub(crate) fn of(scratch: &Scratch, mut command: Command) -> Self {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(process.stdout.take().unwrap()).lines();
        let mut child = Self { process, lines, cwd: scratch.path("app").to_string_lossy().into_owned() };
        child.write(&json!({}));
        assert!(child.receive().unwrap()["tools"].is_array());
        child
    }

    fn write(&mut self, message: &Value) {
        self.process.stdin.as_ref().unwrap().write_all(format!("{message}\n").as_bytes()).unwrap();
    }

    pub(crate) fn send(&mut self, id: usize, session: &str, event: Value) {
        self.write(&json!({ "id": id, "session": { "id": session, "cwd": self.cwd }, "event": event }));
    }

    /// The next whole line, unless the child has ended.
    pub(crate) fn receive(&mut self) -> Option<Value> {
        serde_json::from_str(&self.lines.next()?.ok()?).ok()
    }

    /// The answer to an event, as JSON text. There must be one.
    #[track_caller]
    pub(crate) fn ask(&mut self, session: &str, event: Value) -> String {
        self.send(0, session, event);
        let answer = &self.receive().unwrap()["answer"];
        assert!(answer.is_object());
        answer.to_string()
    }

    /// Plays a turn with one failing call, and returns all its answers.
    #[track_caller]
    pub(crate) fn turn(&mut self, session: &str, text: &str) -> String {
        let end = [json!({ "kind": "stopping", "message": "Done." }), json!({ "kind": "turn-end" })];
        let events = [prompt(text), call("make"), result("make", 2, "make: *** No targets.  Stop.")];
        events.into_iter().chain(end).map(|event| self.ask(session, event)).collect()
    }

    pub(crate) fn kill(&mut self) {
        self.process.kill().unwrap();
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        let _ = self.process.wait();
    }
}

pub(crate) fn prompt(text: &str) -> Value {
    json!({ "kind": "step", "entering": [{ "source": { "kind": "user" }, "text": text }], "context": [] })
}

pub(crate) fn call(command: &str) -> Value {
    json!({ "kind": "call", "call": { "callId": "c", "name": "bash", "arguments": { "command": command } } })
}

pub(crate) fn result(command: &str, status: i32, output: &str) -> Value {
    let result = json!({ "isError": false, "text": format!("{output}\n[exit code: {status}]") });
    json!({ "kind": "result", "call": call(command)["call"], "result": result })
}

pub(crate) fn tool(name: &str, arguments: Value) -> Value {
    json!({ "kind": "tool", "name": name, "arguments": arguments, "tools": [], "skills": [] })
}

pub(crate) fn save_lesson(name: &str, text: &str) -> Value {
    tool("lessons", json!({ "action": "save", "name": name, "text": text }))
}

/// `action` is `create` or `edit`.
pub(crate) fn write_skill(action: &str, name: &str, body: &str) -> Value {
    tool("skill_manage", json!({ "action": action, "name": name, "description": name, "body": body }))
}

pub(crate) fn load_skill(scratch: &Scratch, name: &str) -> Value {
    let text = format!("Base directory for this skill: {}", scratch.path("home/skills").join(name).display());
    let call = json!({ "callId": "c", "name": "skill", "arguments": { "name": name } });
    json!({ "kind": "result", "call": call, "result": { "isError": false, "text": text } })
}
