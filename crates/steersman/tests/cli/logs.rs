//! `learn` and `replay` on the logs of Claude Code and Codex.

use serde_json::{Value, json};

use crate::scratch::{Output, Scratch};

const MISSING: &str = "bash: pytest: command not found";

/// The lines of one log, in a folder and on a day of January.
pub(crate) struct Log {
    id: String,
    cwd: String,
    day: u8,
    lines: Vec<Value>,
}

impl Log {
    pub(crate) fn claude(id: &str, cwd: &str, day: u8) -> Self {
        let lines = vec![json!({ "type": "file-history-snapshot", "messageId": "m" })];
        Self { id: id.to_owned(), cwd: cwd.to_owned(), day, lines }
    }

    pub(crate) fn codex(id: &str, cwd: &str, day: u8, more: Value) -> Self {
        let log = Self { lines: Vec::new(), ..Self::claude(id, cwd, day) };
        log.line("session_meta", merged(json!({ "id": id, "cwd": cwd }), more))
    }

    fn time(&self) -> String {
        format!("2026-01-{:02}T10:00:{:02}Z", self.day, self.lines.len())
    }

    fn fresh_id(&self) -> String {
        format!("{}-{}", self.id, self.lines.len())
    }

    /// A row of Claude Code's.
    fn row(mut self, kind: &str, content: Value, more: Value) -> Self {
        let row = json!({
            "type": kind, "uuid": self.fresh_id(), "sessionId": self.id, "cwd": self.cwd, "timestamp": self.time(),
            "message": { "content": content },
        });
        self.lines.push(merged(row, more));
        self
    }

    pub(crate) fn typed(self, text: &str) -> Self {
        self.row("user", text.into(), json!({}))
    }

    pub(crate) fn answer(self, text: &str) -> Self {
        self.row("assistant", json!([{ "type": "text", "text": text }]), json!({}))
    }

    fn tool(self, input: Value, result: Value, more: Value) -> Self {
        self.named_tool("Bash", input, result, more)
    }

    pub(crate) fn edit(self, file: &str) -> Self {
        let input = json!({ "file_path": format!("{}/{file}", self.cwd), "old_string": "f(1)", "new_string": format!("f({})", self.lines.len()) });
        self.named_tool("Edit", input, json!({ "content": "Done." }), json!({}))
    }

    fn named_tool(self, name: &str, input: Value, result: Value, more: Value) -> Self {
        let id = self.fresh_id();
        let call = json!([{ "type": "tool_use", "id": id, "name": name, "input": input }]);
        let result = merged(json!({ "type": "tool_result", "tool_use_id": id }), result);
        self.row("assistant", call, more.clone()).row("user", json!([result]), more)
    }

    pub(crate) fn bash(self, command: &str, status: i32, output: &str) -> Self {
        self.tool(json!({ "command": command }), bash_result(status, output), json!({}))
    }

    /// A line of Codex's.
    fn line(mut self, kind: &str, payload: Value) -> Self {
        let line = json!({ "timestamp": self.time(), "ordinal": self.lines.len(), "type": kind, "payload": payload });
        self.lines.push(line);
        self
    }

    pub(crate) fn message(self, role: &str, text: &str) -> Self {
        self.line("response_item", json!({ "type": "message", "role": role, "content": [{ "text": text }] }))
    }

    fn function(self, name: &str, arguments: Value, output: &str) -> Self {
        let id = self.fresh_id();
        let call = json!({ "type": "function_call", "call_id": id, "name": name, "arguments": arguments.to_string() });
        let output = json!({ "type": "function_call_output", "call_id": id, "output": output });
        self.line("response_item", call).line("response_item", output)
    }

    pub(crate) fn exec(self, command: &str, status: i32, output: &str) -> Self {
        let output = format!("Wall time: 0.1 seconds\nProcess exited with code {status}\nOutput:\n{output}");
        self.function("exec_command", json!({ "cmd": command }), &output)
    }

    /// Goes on with the history of `original`, as a fork does.
    fn repeating(mut self, original: &Self) -> Self {
        self.lines.extend(original.lines.iter().cloned());
        self
    }

    pub(crate) fn text(&self) -> String {
        self.lines.iter().map(|line| format!("{line}\n")).collect()
    }
}

fn merged(mut fields: Value, more: Value) -> Value {
    fields.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    fields
}

fn bash_result(status: i32, output: &str) -> Value {
    match status {
        0 => json!({ "content": output }),
        _ => json!({ "content": format!("Exit code {status}\n{output}"), "is_error": true }),
    }
}

pub(crate) fn app(scratch: &Scratch) -> String {
    scratch.path("app").to_string_lossy().into_owned()
}

/// The sessions that `replay` finds in a folder of these logs.
fn replayed(logs: &[String]) -> Vec<Value> {
    let scratch = Scratch::new();
    logs.iter().enumerate().for_each(|(number, log)| scratch.write(&format!("app/logs/{number}.jsonl"), log));
    let replay = scratch.run(&["replay", "--json", "logs"]);
    replay.says(0, "").out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A session in one line: its id, each call's outcome, and each decision's kind.
fn gist(session: &Value) -> String {
    let words = |list: &str, key: &str| -> Vec<_> {
        session[list].as_array().unwrap().iter().map(|entry| entry[key].as_str().unwrap()).collect()
    };
    [vec![session["id"].as_str().unwrap()], words("calls", "outcome"), words("events", "kind")].concat().join(" ")
}

#[track_caller]
fn check(logs: &[&Log], expected: &[&str]) {
    let texts: Vec<_> = logs.iter().map(|log| log.text()).collect();
    assert_eq!(replayed(&texts).iter().map(gist).collect::<Vec<_>>(), expected);
}

fn lesson(scratch: &Scratch) -> Output {
    let listed = scratch.json(&["lesson", "list"]);
    scratch.run(&["lesson", "show", listed["lessons"][0]["name"].as_str().unwrap()])
}

#[test]
fn learn_finds_the_logs_of_every_host_and_the_latest_fix_stands() {
    let scratch = Scratch::new();
    let cwd = app(&scratch);
    scratch.run(&["learn"]).says(2, "there are no sessions yet in");

    let claude = |id, day, fix| Log::claude(id, &cwd, day).typed("Test").bash("pytest", 127, MISSING).bash(fix, 0, "");
    let codex = Log::codex("c", &cwd, 3, json!({})).exec("pytest", 127, MISSING).exec("bin/test", 0, "");
    scratch.write("claude/projects/app/a.jsonl", claude("a", 2, "tox").text());
    scratch.write("claude/projects/app/b.jsonl", claude("b", 1, "nox").text());
    scratch.write("codex/archived_sessions/rollout-c.jsonl", codex.text());
    let dsh = json!({ "version": 4, "id": "d", "cwd": cwd, "createdAt": 0 });
    scratch.write("home/sessions/app/d/session.v4.jsonl", dsh.to_string());
    scratch.write("claude/projects/app/empty.jsonl", "");
    scratch.write("claude/projects/app/titles.jsonl", r#"{"type":"summary","summary":"Tests","leafUuid":"a-1"}"#);
    scratch.write("claude/projects/app/other.jsonl", r#"{"display":"no session"}"#);

    scratch.run(&["learn", "--dry-run"]).says(0, "Would save 1 lesson from 4 sessions.");
    assert!(scratch.files_holding("pytest").is_empty());
    scratch.run(&["learn"]).says(0, "Saved 1 lesson from 4 sessions.");
    lesson(&scratch).says(0, "What worked: `bin/test`");
    scratch.run(&["learn"]).says(0, "is known already");
}

#[test]
fn the_runbook_has_the_fix_of_the_latest_session_whichever_is_read_last() {
    let errors = ["error: DB_URL is not set", "error: CACHE_URL is not set"];
    for (newer, older) in [(0, 1), (1, 0)] {
        let scratch = Scratch::new();
        let fixes = ["DB_URL=memory pytest", "CACHE_URL=memory pytest"];
        for (which, day) in [(newer, 9), (older, 1)] {
            let log = Log::claude("a", &app(&scratch), day).bash("pytest", 1, errors[which]);
            scratch.write("app/log", log.bash(fixes[which], 0, "3 passed").text());
            scratch.run(&["learn", "log"]).says(0, "Saved 1 lesson");
        }
        let prompt =
            json!({ "hook_event_name": "UserPromptSubmit", "session_id": "s", "cwd": app(&scratch), "prompt": "Hi" });
        scratch.pipe(&["hook", "claude"], prompt.to_string().as_bytes()).says(0, &format!("test: `{}`", fixes[newer]));
    }
}

#[test]
fn a_session_whose_folder_is_gone_teaches_the_project_that_its_log_names() {
    for is_codex in [true, false] {
        let scratch = Scratch::new();
        scratch.git("app", &["init"]);
        scratch.git("app", &["remote", "add", "origin", "https://example.com/acme/app"]);
        let log = if is_codex {
            let git = json!({ "git": { "repository_url": "git@example.com:acme/app.git" } });
            Log::codex("c", "/no/such/clone", 1, git).exec("pytest", 127, MISSING).exec("bin/test", 0, "")
        } else {
            let worktree = format!("{}/.claude/worktrees/brave-otter", app(&scratch));
            Log::claude("a", &worktree, 1).bash("pytest", 127, MISSING).bash("bin/test", 0, "")
        };
        scratch.write("app/log", log.text());
        scratch.run(&["learn", "log"]).says(0, "Saved 1 lesson");
        assert_eq!(scratch.hits("search", "pytest").len(), 1);
        lesson(&scratch).says(0, "What worked: `bin/test`");
    }
}

#[test]
fn history_that_a_fork_repeats_is_played_once() {
    let original = Log::claude("a", "/app", 1).typed("Build").bash("make", 2, "error: no rule").answer("It fails.");
    let fork = Log::claude("b", "/app", 2).repeating(&original).typed("List").bash("ls", 0, "");
    check(&[&original, &fork], &["a failed", "b passed"]);
    check(&[&fork], &["b failed passed"]);

    let original = Log::codex("a", "/app", 1, json!({})).message("user", "Build").exec("make", 2, "error: no rule");
    let fork = |more| Log::codex("b", "/app", 2, more).repeating(&original).message("user", "Go").exec("ls", 0, "");
    check(&[&fork(json!({ "forked_from_id": "a" })), &original], &["a failed", "b passed"]);
    let mut subagent = fork(json!({ "subagent_history_start_ordinal": 5 }));
    subagent.lines.iter_mut().enumerate().for_each(|(number, line)| line["ordinal"] = number.into());
    check(&[&subagent], &["b passed"]);
}

#[test]
fn sessions_that_only_share_the_ids_of_their_calls_are_both_played() {
    let session = |day| Log::codex("a", "/app", day, json!({})).exec("make", 2, "error: no rule");
    check(&[&session(1), &session(2)], &["a failed", "a failed"]);
}

#[test]
fn a_subagent_is_a_session_of_its_own_in_its_own_file_or_in_its_parents() {
    let (fails, works) = (json!({ "command": "pytest" }), json!({ "command": "bin/test" }));
    let own = json!({ "isSidechain": true, "agentId": "helper" });
    let apart = Log::claude("a", "/app", 1).tool(fails.clone(), bash_result(127, MISSING), own.clone());
    check(&[&apart.tool(works.clone(), bash_result(0, ""), own)], &["helper failed passed learn"]);

    let below = json!({ "isSidechain": true, "parentUuid": "a-1" });
    let together = Log::claude("a", "/app", 1)
        .row("user", "Test".into(), json!({ "isSidechain": true }))
        .tool(fails, bash_result(127, MISSING), below.clone())
        .bash("ls", 0, "")
        .tool(works, bash_result(0, ""), below);
    check(&[&together], &["a-1 failed passed learn", "a passed"]);
}

#[test]
fn what_a_host_says_in_the_users_place_starts_no_turn_and_a_summary_is_no_answer() {
    let (red, claim) = ("1 failed, 2 passed", "All tests pass.");
    let mut claude = Log::claude("a", "/app", 1).typed("Fix").bash("pytest", 1, red);
    claude = claude.row("user", "A skill's text".into(), json!({ "isMeta": true })).typed("<command-name>/cost");
    claude = claude.row("user", claim.into(), json!({ "isCompactSummary": true }));
    let mut codex = Log::codex("a", "/app", 1, json!({})).message("user", "Fix").exec("pytest", 1, red);
    codex = codex.message("assistant", claim).line("compacted", json!({ "message": claim }));
    codex = codex.message("user", "<environment_context>\n<cwd>/app</cwd>");
    check(&[&codex], &["a failed"]);
    for _ in 0..3 {
        claude = claude.answer(claim).row("user", "Stop hook feedback:\nNo.".into(), json!({ "isMeta": true }));
        codex = codex.message("assistant", claim).message("user", "<hook_prompt>No.</hook_prompt>");
    }
    check(&[&claude], &["a failed hold hold unverified"]);
    check(&[&codex], &["a failed hold hold unverified"]);
}

#[test]
fn a_call_that_was_not_let_run_has_not_failed() {
    let denied = |text: &str| json!({ "content": text, "is_error": true });
    let claude = Log::claude("a", "/app", 1)
        .tool(json!({ "command": "make" }), denied("PreToolUse:Bash hook error: no"), json!({}))
        .tool(json!({ "command": "make a" }), denied("Not here."), json!({ "toolDenialKind": "permission-rule" }));
    let codex = Log::codex("b", "/app", 2, json!({}))
        .function("exec_command", json!({ "cmd": "make" }), "Command blocked by PreToolUse hook: error: no")
        .function("shell", json!({ "command": ["make", "a"] }), "exec command rejected by user");
    check(&[&claude, &codex], &["a unknown unknown", "b unknown unknown"]);
}

#[test]
fn a_command_that_outlasts_its_call_gets_the_outcome_of_its_end() {
    let started = json!({ "content": "Command running in background with ID: b1. Output is being written." });
    let ended = "<task-notification><task-id>b1</task-id><status>failed</status>\
        <summary>Background command \"make\" failed with exit code 2</summary></task-notification>";
    let claude = Log::claude("a", "/app", 1).tool(json!({ "command": "make" }), started, json!({})).typed(ended);
    let codex = Log::codex("b", "/app", 2, json!({}))
        .function(
            "exec_command",
            json!({ "cmd": "make" }),
            "Wall time: 1\nProcess running with session ID 7\nOutput:\n",
        )
        .function("write_stdin", json!({ "session_id": 7 }), "Wall time: 1\nProcess exited with code 2\nOutput:\nno");
    check(&[&claude.answer("It broke."), &codex], &["a failed", "b failed unknown"]);
}

#[test]
fn each_shape_of_an_older_rollout_teaches_the_same() {
    let in_json = |status, output| json!({ "output": output, "metadata": { "exit_code": status } }).to_string();
    let in_text = |status, output| format!("Exit code: {status}\nWall time: 0 seconds\nOutput:\n{output}");
    let start = || Log::codex("a", "/app", 1, json!({})).message("user", "<environment_context>\n<cwd>/app</cwd>");
    let words = start()
        .function("shell", json!({ "command": ["bash", "-lc", "pytest"] }), &in_json(127, MISSING))
        .function("shell", json!({ "command": ["bin/test"] }), &in_json(0, ""));
    let lines = start().function("shell_command", json!({ "command": "pytest" }), &in_text(127, MISSING)).function(
        "shell_command",
        json!({ "command": "bin/test" }),
        &in_text(0, ""),
    );
    let mut bare = vec![json!({ "id": "a", "timestamp": words.time() }), json!({ "record_type": "state" })];
    bare.extend(words.lines[1..].iter().map(|line| line["payload"].clone()));
    let bare = Log { lines: bare, ..start() };
    for log in [&words, &lines, &bare] {
        check(&[log], &["a failed passed learn"]);
    }
}

#[test]
fn a_patch_is_an_edit_however_it_was_sent() {
    let patch = "*** Begin Patch\n*** Update File: tax.py\n@@\n-rate = 1\n+rate = 2\n*** End Patch";
    let through_the_shell = format!("apply_patch <<'EOF'\n{patch}\nEOF");
    let start = || Log::codex("a", "/app", 1, json!({}));
    let change = json!({ "/app/tax.py": { "type": "update", "unified_diff": "@@ -1 +1 @@\n-rate = 1\n+rate = 2\n" } });
    let item = json!({ "type": "FileChange", "id": "exec-1", "status": "completed", "changes": change });
    for log in [
        start().function("apply_patch", json!({ "input": patch }), "Success."),
        start().function("shell", json!({ "command": ["apply_patch", patch] }), "Success."),
        start().function("shell", json!({ "command": ["bash", "-lc", through_the_shell] }), "Success."),
        start().exec(&through_the_shell, 0, "Success."),
        start().line("event_msg", json!({ "type": "item_completed", "item": item })),
    ] {
        let scratch = Scratch::new();
        scratch.write("app/log", log.text());
        let timeline = scratch.run(&["replay", "log"]).out;
        let is_the_edit = |line: &str| line.contains("success") && line.ends_with("tax.py");
        assert!(timeline.lines().any(is_the_edit), "{timeline}");
    }
}

#[test]
fn half_a_line_or_half_an_emoji_costs_nothing_else() {
    let claude = Log::claude("a", "/app", 1).bash("pytest", 127, MISSING).bash("bin/test", 0, "HALF");
    let codex = Log::codex("a", "/app", 1, json!({})).exec("pytest", 127, MISSING).exec("bin/test", 0, "HALF");
    for log in [claude, codex] {
        let text = log.text().replace("HALF", r"\ud83d").replacen('\n', "\n{\"type\":\"us\n", 1).replace('\n', "\r\n");
        assert_eq!(gist(&replayed(&[format!("\u{feff}{text}{{\"type\":")])[0]), "a failed passed learn");
    }
}
