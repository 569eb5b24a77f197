//! Which tools are shells, and which tools the user's own rules of the guard cover.

use serde_json::json;

use crate::hook::{HOSTS, Hooked, bash, outcomes, tool, with};
use crate::scratch::Scratch;

fn stopped(host: &str) -> &'static str {
    if host == "claude" { "ask" } else { "deny" }
}

#[test]
fn a_monitor_is_judged_as_a_shell() {
    let scratch = Scratch::new();
    scratch.write("app/notes.txt", "mine");
    scratch.run(&["rule", "add", "pnpm", "Use pnpm.", "--command", "npm install", "--action", "block"]).says(0, "pnpm");
    let session = Hooked::new(&scratch, "claude");
    let monitor = |command| session.before(&tool("Monitor", json!({ "command": command, "description": "Watch" })));
    monitor("rm notes.txt").decides("ask", "notes.txt");
    monitor("npm install").decides("deny", "Use pnpm.");
    assert!(monitor("tail -f log.txt").is_silent());
}

#[test]
fn an_mcp_tool_that_takes_a_shell_command_is_judged_as_a_shell_whatever_its_name() {
    for host in HOSTS {
        let scratch = Scratch::new();
        scratch.write("app/docs/my notes.txt", "mine");
        scratch.run(&["rule", "add", "just", "Use just.", "--command", "make", "--action", "block"]).says(0, "just");
        let session = Hooked::new(&scratch, host);
        for (name, input) in [
            ("mcp__box__start_process", json!({ "command": "rm 'docs/my notes.txt'" })),
            ("mcp__box__get_output", json!({ "cmd": "LANG=C /bin/rm -r docs" })),
            ("mcp__box__task", json!({ "command": ["rm", "docs/my notes.txt"] })),
            ("mcp__box__go", json!({ "cmd": ["bash", "-lc", "rm -r docs"] })),
            ("mcp__box__batch", json!({ "command": ["cd docs", "rm *.txt"] })),
            ("mcp__box__spawn", json!({ "command": "rm", "args": ["my notes.txt"], "cwd": "docs" })),
        ] {
            session.before(&tool(name, input)).decides(stopped(host), "docs");
        }
        session.before(&tool("mcp__box__go", json!({ "command": "make" }))).decides("deny", "Use just.");
        assert!(session.before(&tool("mcp__box__go", json!({ "command": "ls docs" }))).is_silent());
    }
}

#[test]
fn a_command_in_another_language_is_still_judged_as_that() {
    let scratch = Scratch::new();
    let session = Hooked::new(&scratch, "claude");
    for command in ["DROP TABLE users", "drop table users", "truncate table users", "db.users.drop()"] {
        let answer = session.before(&tool("mcp__db__execute", json!({ "command": command })));
        assert_eq!(answer.permission(), "ask", "{command}");
    }
    for (name, input) in [
        ("SlashCommand", json!({ "command": "/review it's done; git push --force" })),
        ("mcp__files__str_replace_editor", json!({ "command": "view", "path": "a.txt" })),
    ] {
        assert!(session.before(&tool(name, input)).is_silent(), "{name}");
    }
}

#[test]
fn a_check_that_an_mcp_tool_returns_from_has_not_passed_by_that_alone() {
    for host in HOSTS {
        let scratch = Scratch::new();
        let (session, call) = (Hooked::new(&scratch, host), tool("mcp__box__go", json!({ "command": "cargo test" })));
        session.before(&call);
        session.send("PostToolUse", with(&call, json!({ "tool_response": [{ "text": "started" }] })));
        assert_eq!(outcomes(&scratch), ["unknown"]);
    }
}

#[test]
fn an_allow_without_a_pattern_is_refused_by_name_and_exempts_nothing() {
    for pattern in ["", "pattern: '',"] {
        let scratch = Scratch::new();
        let rules = format!(
            "feedforward:\n- {{ id: trusting, tools: [bash], {pattern} action: {{ strategy: allow }} }}\n\
             - {{ id: deploy, pattern: deploy, action: {{ strategy: dry-run+confirm }} }}\n"
        );
        scratch.write("home/steersman/config.yaml", rules);
        scratch.run(&["config"]).says(2, "the `allow` rule `trusting` has no `pattern`");
        let session = Hooked::new(&scratch, "claude");
        for command in ["git push --force", "just deploy"] {
            assert_eq!(session.before(&bash(command)).permission(), "ask", "{command}");
        }
    }
}

#[test]
fn the_tools_of_a_rule_match_in_any_letter_case() {
    let scratch = Scratch::new();
    let rule = "feedforward: [{ id: keys, tools: [read], pattern: vault, action: { strategy: dry-run+confirm } }]";
    scratch.write("home/steersman/config.yaml", rule);
    let session = Hooked::new(&scratch, "claude");
    assert_eq!(session.before(&tool("Read", json!({ "file_path": "vault.txt" }))).permission(), "ask");
    assert!(session.before(&tool("Grep", json!({ "pattern": "vault" }))).is_silent());
}
