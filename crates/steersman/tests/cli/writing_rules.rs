//! The ways in which a rule comes to be: the command line, the model's tool, and proposals from instruction files.

use serde_json::{Value, json};

use crate::child::{Child, tool};
use crate::hook::{HOSTS, Hooked};
use crate::scratch::{Scratch, names, utf16};

const AGENTS: &str = "# Shop\n\n- Never push to main.\n- Keep functions small.\n";

fn listed(scratch: &Scratch) -> Vec<String> {
    names(&scratch.json(&["rule", "list"])["rules"])
}

fn no_push(when: Value) -> Value {
    json!({ "name": "no-push", "text": "Never push to main.", "when": when, "source": "AGENTS.md:3", "fires": ["git push"] })
}

/// A past session of Claude Code in `folder`, which runs these commands with success.
fn record(scratch: &Scratch, id: &str, folder: &str, commands: &[&str]) {
    let row = |kind: &str, number: usize, content: Value| {
        let (message, uuid) = (json!({ "role": kind, "content": content }), format!("{id}-{kind}-{number}"));
        json!({ "type": kind, "sessionId": id, "uuid": uuid, "cwd": scratch.path(folder), "timestamp": "2026-03-04T10:00:00Z", "message": message })
    };
    let mut rows = vec![row("user", 99, json!("Ship it"))];
    for (number, command) in commands.iter().enumerate() {
        let call = format!("{id}-{number}");
        rows.push(row(
            "assistant",
            number,
            json!([{ "type": "tool_use", "id": call, "name": "Bash", "input": { "command": command } }]),
        ));
        rows.push(row("user", number, json!([{ "type": "tool_result", "tool_use_id": call, "content": "" }])));
    }
    scratch
        .write(&format!("claude/projects/p/{id}.jsonl"), rows.iter().map(|row| format!("{row}\n")).collect::<String>());
}

#[test]
fn a_rule_is_echoed_as_what_it_will_do_and_can_be_removed() {
    let scratch = Scratch::new();
    scratch
        .run(&[
            "rule",
            "add",
            "green",
            "Check.",
            "--command",
            "git push",
            "--require",
            "make check",
            "--branch",
            "main",
        ])
        .says(0, "It blocks `git push` on the branch `main` until `make check` has passed on the code as it is.");
    let rule = &scratch.json(&["rule", "list"])["rules"][0];
    assert_eq!((&rule["require"], &rule["paths"]), (&json!(["make check"]), &json!([])));

    scratch.remember("patterns", "ports", "Use 8080.");
    scratch.run(&["rule", "remove", "ports"]).says(2, "no rule");
    scratch.run(&["guard", "steersman rule remove green"]).says(1, "would change or remove the rule");
    scratch.run(&["rule", "remove", "green"]).says(0, "lesson restore green");
    assert_eq!(listed(&scratch), [""; 0]);
}

#[test]
fn a_rule_that_cannot_fire_is_refused_wherever_it_is_saved() {
    let scratch = Scratch::new();
    scratch.write("outside/a.txt", "");
    let (add, outside) = (["rule", "add", "a", "No."], scratch.path("outside/a.txt").display().to_string());
    scratch.run(&[&add[..], &["--path", &outside]].concat()).says(2, "outside the project");
    scratch.run(&[&add[..], &["--command", "npm ci", "--fires", "npm install"]].concat()).says(2, "does not fire");
    let secret = format!("ghp_{}", "a1B2c3D4e5F6".repeat(3));
    scratch.run(&[&add[..], &["--path", "*", "--adds", &secret]].concat()).says(2, "looks like a secret");

    let broken = "---\ncommand: make\naction: blocks\n---\nNo.";
    scratch.pipe(&["remember", "preferences", "a", "-"], broken.as_bytes()).says(2, "is no action");
    scratch.run(&[&add[..], &["--command", "npm install, npm ci"]].concat()).says(0, "blocks `npm install`, `npm ci`");
    for (text, cause) in [(broken, "is no action"), ("---\ncommand: make\n---\nNo.", "needs an `action`")] {
        scratch.run(&["lesson", "edit", "a", "--text", text]).says(2, cause);
    }
    scratch.run(&["guard", "npm ci"]).says(1, "No.");
}

#[test]
fn the_model_adds_rules_that_pass_their_examples_and_narrows_none_unasked() {
    let scratch = Scratch::new();
    let mut child = Child::start(&scratch);
    let add = |rules: Value| tool("rules", json!({ "action": "add", "rules": rules }));
    let sound = json!({ "name": "env", "text": "Never read .env.", "when": { "read": ".env", "path": "" } });
    let refusal = child.ask("s", add(json!([sound, no_push(json!({ "command": "git push origin main" }))])));
    assert!(refusal.contains("no-push: it does not fire on the example") && listed(&scratch).is_empty(), "{refusal}");

    let on = |branches: Value| add(json!([no_push(json!({ "command": "git push", "branch": branches }))]));
    assert!(child.ask("s", on(json!("main"))).contains("/steersman forget no-push"));
    assert!(child.ask("s", on(json!(["main", "dev"]))).contains("Updated"));
    let removal = tool("rules", json!({ "action": "remove", "rules": [{ "name": "no-push" }] }));
    for loosening in [on(json!("main")), removal] {
        assert!(child.ask("s", loosening).contains("\"approve\""));
    }
    assert!(child.ask("s", tool("rules", json!({ "action": "list" }))).contains("on the branch `main`, `dev`"));
}

#[test]
fn proposals_are_shown_with_their_source_lines_and_approved_together() {
    let scratch = Scratch::new();
    scratch.write("app/AGENTS.md", utf16(AGENTS));
    record(&scratch, "old", "app", &["git push origin main"]);
    let mut child = Child::start(&scratch);
    let rules = json!([no_push(json!({ "command": "git push", "branch": "main" }))]);
    let mut proposal =
        tool("rules", json!({ "action": "propose", "rules": rules, "left": ["AGENTS.md:4 a matter of taste"] }));
    let question = child.ask("s", proposal.clone());
    for shown in [
        "\"approve\"",
        "AGENTS.md:3: - Never push to main.",
        "2026-03-04  git push origin main",
        "AGENTS.md:4: - Keep functions small. (a matter of taste)",
    ] {
        assert!(question.contains(shown), "{shown} is not in {question}");
    }
    for (approval, saved) in [("rejected", 0), ("unavailable", 0), ("granted", 1)] {
        proposal["approval"] = approval.into();
        child.ask("s", proposal.clone());
        assert_eq!(listed(&scratch).len(), saved);
    }
    proposal["arguments"]["rules"][0]["source"] = "AGENTS.md:40".into();
    assert!(child.ask("s", proposal).contains("names no line"));
}

#[test]
fn each_host_hands_the_request_for_proposals_to_its_model() {
    let scratch = Scratch::new();
    for host in HOSTS {
        let answer = Hooked::new(&scratch, host).prompt("steersman rule propose docs/STYLE.md");
        answer.tells_the_model("the `mcp__steersman__rules` tool").tells_the_model("The user names: docs/STYLE.md");
        assert!(!answer.blocks());
    }
    let slash = json!({ "kind": "command", "name": "steersman", "input": "rule propose" });
    assert!(Child::start(&scratch).ask("s", slash).contains("\"steer\""));
    scratch.run(&["rule", "propose"]).says(0, "action \"propose\"");
}

#[test]
fn a_rule_can_be_tried_on_the_projects_past_sessions() {
    let scratch = Scratch::new();
    scratch.git("other", &["init"]);
    record(
        &scratch,
        "here",
        "app",
        &["make check", "git commit -m checked", "echo x >> a.py", "git commit -am unchecked"],
    );
    record(&scratch, "elsewhere", "other", &["git commit -m foreign"]);
    let trial = scratch.json(&[
        "rule",
        "add",
        "green",
        "Check.",
        "--command",
        "git commit",
        "--require",
        "make check",
        "--dry-run",
    ]);
    let calls: Vec<_> = trial["firings"].as_array().unwrap().iter().map(|firing| &firing["call"]).collect();
    assert_eq!((&trial["sessions"], calls), (&json!(1), vec![&json!("git commit -am unchecked")]));
    assert_eq!(listed(&scratch), [""; 0]);
}

#[test]
fn an_import_accounts_for_every_order_and_misreads_none() {
    let scratch = Scratch::new();
    let orders = "- Never push to main.\n- Run `make check` before committing.\n- API keys: never commit\n- Never run `tox`. Be brief.\n";
    scratch.write("app/AGENTS.md", format!("# Shop\n\n{orders}"));
    let import = scratch.json(&["lesson", "import", "AGENTS.md", "--yes"]);
    assert_eq!(
        import["left"],
        json!([{ "line": 5, "text": "API keys: never commit" }, { "line": 6, "text": "Be brief." }])
    );
    scratch.run(&["guard", "git push origin x:main"]).says(1, "Never push to main.");
    scratch.run(&["guard", "git commit -m a"]).says(1, "block").says(1, "`make check` has not passed");
    scratch.run(&["guard", "make check && git commit -m a"]).says(0, "allow");
    scratch.run(&["lesson", "import", "AGENTS.md"]).says(0, "line 5: API keys").says(0, "steersman rule propose");
}
