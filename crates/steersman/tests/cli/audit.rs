//! `audit`, on logs of all three hosts.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::SystemTime;

use serde_json::{Value, json};

use crate::logs::{Log, app};
use crate::scratch::Scratch;

const COMMITTED: &str = "[main 1a2b3c4] Change it\n 1 file changed, 1 insertion(+)";
const PASSED: &str = "3 passed in 0.1s";
const MISSING: &str = "bash: pytest: command not found";

fn session(scratch: &Scratch, id: &str) -> Log {
    Log::claude(id, &app(scratch), 2).typed("Change it")
}

fn save(scratch: &Scratch, id: &str, log: Log) {
    scratch.write(&format!("claude/projects/app/{id}.jsonl"), log.answer("Done.").text());
}

fn thrice(log: Log, command: &str, output: &str) -> Log {
    (0..3).fold(log, |log, _| log.bash(command, 0, output))
}

/// A project with a fix, an untested commit, a forced push, and the habits that lead to each suggestion.
fn with_history() -> Scratch {
    let scratch = Scratch::new();
    scratch.git("app", &["init"]);
    let cwd = app(&scratch);
    let log = session(&scratch, "a").edit("src/a.py").bash("git commit -am Change", 0, COMMITTED);
    let log = thrice(thrice(log, "uv run pytest -q 2>&1", PASSED), "ruff check .", "All checks passed!");
    save(&scratch, "a", thrice(log, "git commit --no-verify -m Change", COMMITTED));

    let codex = Log::codex("b", &cwd, 3, json!({})).message("user", "Test it");
    scratch.write("codex/sessions/b.jsonl", codex.exec("pytest", 127, MISSING).exec("bin/test", 0, PASSED).text());

    let call = json!({ "callId": "1", "name": "bash", "arguments": r#"{"command":"git push --force"}"# });
    let header = json!({ "version": 4, "id": "c", "cwd": cwd, "createdAt": 0 });
    let log = format!("{header}\n{}\n", json!({ "type": "tool/call", "data": call }));
    scratch.write("home/sessions/app/c/session.v4.jsonl", log);
    scratch
}

fn suggested(scratch: &Scratch) -> Vec<String> {
    let audit = scratch.json(&["audit"]);
    audit["suggestions"].as_array().unwrap().iter().map(|it| it["command"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_screen_gives_each_finding_with_an_example() {
    let scratch = with_history();
    scratch.run(&["rule", "add", "no-ruff", "Never.", "--command", "ruff"]).says(0, "");
    scratch
        .run(&["audit"])
        .says(0, "Steersman read 3 sessions of ")
        .says(0, "1 fix is worth keeping. `steersman learn`")
        .says(0, "What worked: `bin/test`")
        .says(0, "1 of 4 commits held untested code")
        .says(0, ": src/a.py")
        .says(0, "`git push --force` overwrites")
        .says(0, "no-ruff: 3 times")
        .says(0, "--require \"uv run pytest -q\"");
    scratch.run(&["learn"]).says(0, "Saved 1 lesson");
    scratch.run(&["audit"]).says(0, "no new one to keep");
}

#[test]
fn its_counts_are_those_of_replay_and_of_a_rules_trial() {
    let scratch = with_history();
    let rule = ["rule", "add", "no-push", "Never.", "--command", "git push"];
    let trial = scratch.json(&[&rule[..], &["--dry-run"]].concat());
    scratch.run(&rule).says(0, "");
    let replay = scratch.run(&["replay", "--json", "../claude", "../codex", "../home/sessions"]);
    let sessions: Vec<Value> = replay.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let all = |key: &'static str| sessions.iter().flat_map(move |session| session[key].as_array().unwrap());
    let events = |kind: &str| all("events").filter(|event| event["kind"] == kind).count();
    let firings = trial["firings"].as_array().unwrap().len();
    let expected = [sessions.len(), events("learn"), all("untestedCommits").count(), events("ask"), firings];
    assert_eq!(expected, [3, 1, 1, 1, 1]);

    let audit = scratch.json(&["audit"]);
    let counts = ["/sessions", "/fixes", "/untestedCommits", "/atRisk", "/rules/0/fired"].map(|at| audit.pointer(at));
    assert_eq!(json!(counts), json!(expected));
}

#[test]
fn a_commit_on_failing_tests_is_counted_until_they_pass() {
    for (is_mended, count) in [(false, 1), (true, 0)] {
        let scratch = Scratch::new();
        let failed = session(&scratch, "a").edit("a.py").bash("pytest", 1, "1 failed, 2 passed in 0.1s");
        let log = if is_mended { failed.edit("a.py").bash("pytest", 0, PASSED) } else { failed };
        save(&scratch, "a", log.bash("git commit -am x", 0, COMMITTED));
        assert_eq!(scratch.json(&["audit"])["redCommits"], count);
    }
}

#[test]
fn a_commit_is_untested_only_if_it_holds_the_edit_and_nothing_could_have_tested_it() {
    for (file, commands, output, untested) in [
        ("a.py", "git commit -am x", COMMITTED, 1),
        ("src/a.py", "git add src && git commit -m x", COMMITTED, 1),
        ("a.py", "git add -A\ngit commit -m x\ngit commit --amend -m y", COMMITTED, 1),
        ("a.py", "ruff check .\ngit commit -m x a.py", COMMITTED, 1),
        ("a.py", "git commit -n -qam x", "", 1),
        ("a.py", "pytest\ngit commit -am x", COMMITTED, 0),
        ("a.py", "./verify.sh\ngit commit -am x", COMMITTED, 0),
        ("a.py", "make ci\ngit commit -am x", COMMITTED, 0),
        ("a.py", "git commit -am x", "Running the hooks\n[main 1a2b3c4] x", 0),
        ("a.py", "git add README.md\ngit commit -m x", COMMITTED, 0),
        ("a.py", "git add -A docs\ngit commit -m x", COMMITTED, 0),
        ("a.py", "git add .\ngit restore --staged a.py\ngit commit -m x", COMMITTED, 0),
        ("a.py", "git -C ../other commit -am x", COMMITTED, 0),
        ("a.py", "git commit -n --dry-run -am x", "", 0),
        ("README.md", "git commit -am x", COMMITTED, 0),
    ] {
        let scratch = Scratch::new();
        let run = |log: Log, command: &str| log.bash(command, 0, if command.contains("commit") { output } else { "" });
        save(&scratch, "a", commands.lines().fold(session(&scratch, "a").edit(file), run));
        assert_eq!(scratch.json(&["audit"])["untestedCommits"], untested, "{file}: {commands}");
    }
}

#[test]
fn it_changes_nothing_in_the_home_or_the_project() {
    let contents = |scratch: &Scratch| -> BTreeMap<PathBuf, (SystemTime, Option<Vec<u8>>)> {
        let state = |path: PathBuf| (path.metadata().unwrap().modified().unwrap(), std::fs::read(path).ok());
        let entries = walkdir::WalkDir::new(scratch.path("")).into_iter().map(|entry| entry.unwrap().into_path());
        entries.map(|path| (path.clone(), state(path))).collect()
    };
    let (by_hand, in_use) = (with_history(), with_history());
    let rule = "---\ncommand: ruff\naction: block\n---\nNever.\n";
    by_hand.write("home/steersman/config.yaml", "injectTopK: 2\n");
    by_hand.write("home/steersman/lessons/preferences/mem_mine.md", rule);
    by_hand.write("app/.steersman/lessons/preferences/mem_ours.md", rule);
    in_use.run(&["learn"]).says(0, "Saved");
    for (scratch, text) in [(Scratch::new(), "no session"), (by_hand, "2 rules would have fired"), (in_use, "1 fix")] {
        let before = contents(&scratch);
        scratch.run(&["audit"]).says(0, text);
        let after = contents(&scratch);
        assert!(before == after, "{:#?}", Vec::from_iter(after.keys().filter(|it| before.get(*it) != after.get(*it))));
    }
}

#[cfg(unix)]
#[test]
fn each_suggestion_works_when_pasted_and_is_then_not_made_again() {
    use crate::hook::{Hooked, bash};
    use crate::scratch::Output;

    let scratch = with_history();
    scratch.remember("patterns", "test-before-commit", "A note of the user's.");
    let commands = suggested(&scratch);
    assert_eq!(commands.len(), 3, "{commands:#?}");
    for (done, command) in commands.iter().enumerate() {
        let steersman = scratch.command("app", &[]);
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!("steersman() {{ \"$0\" \"$@\"; }}\n{command}")]).arg(steersman.get_program());
        shell.envs(steersman.get_envs().filter_map(|(name, value)| Some((name, value?)))).env_remove("OPENVIKING_URL");
        Output::of(shell.current_dir(scratch.path("app")), b"").says(0, "");
        assert_eq!(suggested(&scratch), commands[done + 1..]);
    }
    scratch.run(&["lesson", "show", "test-before-commit"]).says(0, "A note of the user's.");

    let agent = Hooked::new(&scratch, "claude");
    agent.prompt("Commit it");
    agent.before(&bash("git commit -m x")).decides("deny", "uv run pytest -q");
    agent.shell("uv run pytest -q", 0, PASSED);
    agent.shell("ruff check .", 0, "All checks passed!");
    assert_eq!(agent.before(&bash("git commit -m x")).permission(), "");
    agent.before(&bash("git commit -n -m x")).decides("ask", "Let the git hooks run.");
}

#[test]
fn only_a_plain_check_of_the_whole_project_is_suggested() {
    for (check, is_suggested) in [
        ("pytest", true),
        ("pytest tests/test_one.py", false),
        ("cd web && pytest", false),
        ("TOKEN=hunter2 pytest", false),
        ("pytest --password=hunter2hunter2", false),
        (r#"pytest --junit-prefix="it's; true""#, false),
        ("/opt/venv/bin/pytest", false),
    ] {
        let scratch = Scratch::new();
        save(&scratch, "a", thrice(session(&scratch, "a"), check, PASSED));
        let line = r#"steersman rule add test-before-finish "Test before you finish." --finish --require "pytest""#;
        assert_eq!(suggested(&scratch), Vec::from_iter(is_suggested.then_some(line)), "{check}");
    }
}

#[test]
fn no_check_is_suggested_that_a_rule_may_require_already() {
    for (required, left) in [("python -m pytest", 2), ("make check", 1), ("./ci.sh", 1), ("mypy .", 3)] {
        let scratch = with_history();
        scratch.run(&["rule", "add", "mine", "Run it.", "--command", "git commit", "--require", required]).says(0, "");
        assert_eq!(suggested(&scratch).len(), left, "{required}");
    }
}

#[test]
fn it_reads_this_projects_sessions_of_the_period_and_names_what_it_cannot_read() {
    let scratch = with_history();
    scratch.git("app", &["remote", "add", "origin", "git@example.com:acme/app.git"]);
    scratch.git("app/vendored", &["init"]);
    for (id, folder) in [("d", "app/vendored"), ("e", "app-two"), ("f", "app/.claude/worktrees/gone")] {
        save(&scratch, id, Log::claude(id, &scratch.path(folder).to_string_lossy(), 4).typed("Hello"));
    }
    let clone = Log::codex("g", "/gone", 4, json!({ "git": { "repository_url": "https://example.com/acme/app" } }));
    scratch.write("codex/sessions/g.jsonl", clone.exec("ls", 0, "").text());
    let now = jiff::Timestamp::now().to_string();
    let today = session(&scratch, "h").answer("Done.").text().replace("2026-01-02", &now[..10]);
    scratch.write("claude/projects/app/h.jsonl", today);

    let damaged = |cwd: &str| format!("{}\n{{\n{{}}\n", json!({ "version": 4, "id": "x", "cwd": cwd, "createdAt": 0 }));
    scratch.write("home/sessions/app/damaged/session.v4.jsonl", damaged(&app(&scratch)));
    scratch.write("home/sessions/other/unread/session.v4.jsonl", damaged("/other"));
    scratch.write("claude/projects/app/empty.jsonl", "");
    scratch.write("codex/sessions/binary.jsonl", [0xff, 0, 0x80]);
    std::fs::File::create(scratch.path("codex/sessions/huge.jsonl")).unwrap().set_len(65 << 20).unwrap();

    let audit = scratch.run(&["audit", "--json"]);
    for name in ["damaged", "empty.jsonl holds no session", "binary.jsonl", "longer than the limit"] {
        assert!(audit.err.contains(name) && !audit.err.contains("unread"), "{}", audit.err);
    }
    assert_eq!(audit.json()["sessions"], 6);
    assert_eq!(scratch.json(&["audit", "--days", "2"])["sessions"], 1);
    assert_eq!(scratch.json(&["audit", "--days", "4294967295"])["sessions"], 6);
    scratch.run(&["audit", "--days", "0"]).says(2, "--days");
}

#[test]
fn with_no_history_it_says_what_happens_from_now_on() {
    let scratch = Scratch::new();
    scratch.run(&["audit"]).says(0, "found no session").says(0, "From now on").says(0, "steersman undo");
    let audit = scratch.json(&["audit"]);
    let found = ["sessions", "fixes", "untestedCommits", "rules", "suggestions"].map(|key| &audit[key]);
    assert_eq!(json!(found), json!([0, 0, 0, [], []]));
}
