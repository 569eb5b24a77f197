//! What the receipt states, from real files and a real repository.

use serde_json::{Value, json};

use crate::hook::{Hooked, bash, tool, with};
use crate::scratch::Scratch;

const GREEN: &str = "12 passed in 0.3s";
const RED: &str = "FAILED tests/test_a.py::test_up\n1 failed, 11 passed in 0.3s";

fn at_work(scratch: &Scratch) -> Hooked<'_> {
    let session = Hooked::new(scratch, "claude");
    session.prompt("Fix it");
    session
}

/// The line that the user sees at the end of the turn.
#[track_caller]
fn line(session: &Hooked) -> String {
    let answer = session.stop("Done.");
    answer.0["systemMessage"].as_str().unwrap_or_default().trim_start_matches("Steersman: ").to_owned()
}

fn receipt(scratch: &Scratch) -> Value {
    scratch.json(&["receipt"])
}

/// The concerns of a turn in which a script makes `change` to what `setup` has committed, and the tests then pass.
fn concerns(setup: &str, change: &str) -> Value {
    let scratch = Scratch::repository("");
    scratch.sh(&format!("{setup}; git add .; git commit -qm second --allow-empty"));
    let session = at_work(&scratch);
    session.script(change);
    session.shell("pytest", 0, GREEN);
    let line = line(&session);
    let concerns = receipt(&scratch)["concerns"].clone();
    assert_eq!(line.contains('✓'), concerns == json!([]), "{line}");
    concerns
}

#[test]
fn a_command_that_changes_nothing_is_no_change() {
    let scratch = Scratch::repository("");
    let session = at_work(&scratch);
    session.run("sed -i s/nothing/x/ a.py");
    assert!(session.stop("All tests pass.").is_silent());

    session.prompt("Again");
    session.edit("b.py", "b", "c");
    session.shell("pytest", 0, GREEN);
    session.run("sed -i s/nothing/x/ a.py");
    session.stop("All tests pass.").shows("Changed b.py · ✓ tests passed on the final code");
}

#[test]
fn files_are_named_as_added_edited_or_deleted_with_their_lines() {
    let scratch = Scratch::repository("");
    let session = at_work(&scratch);
    session.edit("a.py", "a", "one\ntwo");
    session.edit("b.py", "b", "c");
    session.run("echo x > new.py; echo x > scratch.py");
    session.shell("pytest", 0, GREEN);
    session.run("rm scratch.py b.py");
    assert_eq!(line(&session), "Changed 2 files, deleted b.py · ⚠ b.py changed after `pytest` ran");
    let file =
        |path, change, added, removed| json!({ "path": path, "change": change, "added": added, "removed": removed });
    let files = [file("a.py", "edited", 2, 1), file("b.py", "removed", 0, 1), file("new.py", "added", 1, 0)];
    assert_eq!(receipt(&scratch)["files"], json!(files));

    session.prompt("Tidy up");
    session.run("git clean -f new.py");
    assert!(line(&session).starts_with("Deleted new.py"));
}

#[test]
fn an_edit_by_a_script_counts_where_it_stands_in_the_call() {
    for (command, is_fresh) in [("./generate.sh && pytest", true), ("pytest && ./generate.sh", false)] {
        let scratch = Scratch::repository("");
        let (session, call) = (at_work(&scratch), bash(command));
        session.before(&call);
        scratch.sh("echo changed > a.py");
        session.after(&call, 0, GREEN);
        assert_eq!(line(&session).contains('✓'), is_fresh, "{command}");
    }
}

#[test]
fn it_outlasts_a_follow_up_question_and_another_session() {
    let scratch = Scratch::repository("");
    let session = at_work(&scratch);
    session.edit("a.py", "a", "c");
    line(&session);
    for asking in [session, Hooked::new(&scratch, "codex")] {
        asking.prompt("Why?");
        assert!(asking.stop("Because.").is_silent());
        assert_eq!(receipt(&scratch)["changed"], json!(["a.py"]));
    }
}

#[test]
fn it_states_what_was_committed_and_pushed() {
    let scratch = Scratch::repository("");
    scratch.sh("git init -q --bare ../remote; git remote add origin ../remote; git push -qu origin main");
    scratch.sh("echo private > notes.md");
    let session = at_work(&scratch);
    session.edit("a.py", "a", "c");
    session.shell("pytest", 0, GREEN);
    session.run("git add -A && git commit -qm 'Rename, at last'");
    session.edit("b.py", "b", "d");
    let rejected = " ! [rejected]        main -> main (fetch first)\nerror: failed to push some refs to '../remote'";
    session.shell("pytest", 0, GREEN);
    session.shell("git push 2>&1 | tail -3", 0, rejected);
    assert!(line(&session).starts_with("Changed 2 files · tests passed · 1 commit, not pushed · ⚠ the push failed: "));
    let Value::Object(receipt) = receipt(&scratch) else { panic!() };
    assert_eq!(receipt["git"]["commits"][0]["subject"], "Rename, at last");
    assert_eq!((&receipt["git"]["unpushed"], &receipt["git"]["uncommitted"]), (&json!(1), &json!(["b.py"])));
    assert_eq!(receipt["concerns"][1], "a commit took in files of yours: notes.md");

    session.prompt("Commit the rest, and push");
    session.run("git commit -qam rest && git push -q");
    assert_eq!(line(&session), "1 commit");
}

#[test]
fn a_commit_that_was_pulled_is_not_the_turns() {
    let scratch = Scratch::repository("");
    scratch.sh(
        "git checkout -qb other; echo x > c.py; git add .; GIT_COMMITTER_DATE=2020-01-01T00:00:00 git commit -qm old",
    );
    scratch.sh("git checkout -q main");
    let session = at_work(&scratch);
    session.run("git merge -q other");
    assert_eq!(line(&session), "");
}

#[test]
fn a_commit_may_have_run_the_tests_only_if_the_repository_has_a_hook() {
    let hooks = [
        ("true", true),
        ("touch .git/hooks/pre-commit", false),
        ("mkdir h; touch h/pre-commit; git config core.hooksPath h", false),
    ];
    for (setup, is_held) in hooks {
        let scratch = Scratch::repository("h");
        scratch.sh(setup);
        let session = at_work(&scratch);
        session.shell("pytest", 1, RED);
        session.edit("a.py", "a", "c");
        session.run("git commit -qam fix");
        assert_eq!(session.stop("All 40 tests pass.").blocks(), is_held, "{setup}");
    }
}

#[test]
fn skipped_hooks_are_a_concern_where_there_are_any() {
    for (setup, expected) in [("true", json!([])), ("touch .git/hooks/pre-commit", json!(["git's hooks were skipped"]))]
    {
        let scratch = Scratch::repository("");
        scratch.sh(setup);
        let (session, commit) = (at_work(&scratch), bash("git commit -qam fix --no-verify"));
        session.edit("a.py", "a", "c");
        session.shell("pytest", 0, GREEN);
        session.before(&commit);
        scratch.sh("git commit -qam fix --no-verify");
        session.after(&commit, 0, "");
        line(&session);
        assert_eq!(receipt(&scratch)["concerns"], expected);
    }
}

#[test]
fn a_check_that_was_made_easier_is_a_concern_however_it_was_written() {
    let tests = "printf 'def test_up():\\n    assert up(1) == 2\\n    assert up(2) == 3\\ndef test_down():\\n    assert down(1) == 0\\n' > test_a.py";
    let strict = r#"printf '{\n  "strict": true\n}\n' > tsconfig.json"#;
    let ruff = "echo 'ignore = [\"E501\"]' > ruff.toml";
    for (setup, change, expected) in [
        (tests, "sed -i 4,5d test_a.py", "a test was removed (test_a.py)"),
        (tests, "rm test_a.py", "a test was removed (test_a.py)"),
        (tests, "sed -i 3d test_a.py", "a test lost assertions (test_a.py)"),
        (tests, "sed -i '4i @pytest.mark.skip' test_a.py", "a test is now skipped (test_a.py)"),
        (
            "echo 'addopts = -q' > pytest.ini",
            "echo 'addopts = --ignore=tests/test_a.py' > pytest.ini",
            "tests were taken out of the run (pytest.ini)",
        ),
        ("true", "echo 'f()  # type: ignore' >> a.py", "a linter or type checker was silenced (a.py)"),
        (strict, "sed -i s/true/false/ tsconfig.json", "a checker's settings were loosened (tsconfig.json)"),
        (ruff, "echo 'ignore = [\"E501\", \"F401\"]' > ruff.toml", "a checker's settings were loosened (ruff.toml)"),
    ] {
        assert_eq!(concerns(setup, change), json!([expected]), "{change}");
    }
    for (setup, change) in [
        (tests, "mv test_a.py test_b.py"),
        (tests, "sed -i s/test_up/test_raise/ test_a.py"),
        ("echo 'f()  # noqa' > c.py", "cat c.py >> a.py; rm c.py"),
        (&strict.replace("true", "false"), "sed -i s/false/true/ tsconfig.json"),
    ] {
        assert_eq!(concerns(setup, change), json!([]), "{change}");
    }
}

#[test]
fn a_long_output_is_read_to_its_end_where_claude_code_has_stored_it() {
    let scratch = Scratch::repository("");
    let start = "tests/test_a.py::test_fine PASSED\n".repeat(900);
    scratch.write("host/output.txt", format!("{}{RED}", start.repeat(5)));
    let (session, call) = (at_work(&scratch), tool("Bash", json!({ "command": "pytest -v | tee /tmp/log" })));
    session.before(&call);
    let response = json!({ "stdout": start, "stderr": "", "persistedOutputPath": scratch.path("host/output.txt") });
    session.send("PostToolUse", with(&call, json!({ "tool_response": response })));
    session.stop("All tests pass.").blocks_with("test_up");
}

#[test]
fn a_pass_goes_stale_when_git_or_a_setting_changes_the_code() {
    for change in ["git merge -q other", "git stash push -q a.py", "echo pytest > requirements.txt"] {
        let scratch = Scratch::repository("");
        scratch.sh("git checkout -qb other; echo x > b.py; git commit -qam other; git checkout -q main");
        let session = at_work(&scratch);
        session.edit("a.py", "a", "c");
        session.run("echo x > c.py");
        session.shell("pytest", 0, GREEN);
        session.run(change);
        assert!(line(&session).contains("changed after `pytest` ran"), "{change}");
    }
}

#[test]
fn breaking_the_code_to_see_a_test_fail_is_not_held_against_the_agent() {
    for (breaks, mends) in
        [("cp a.py ../a.bak; echo x >> a.py", "cp ../a.bak a.py"), ("sed -i s/c/x/ a.py", "sed -i s/x/c/ a.py")]
    {
        let scratch = Scratch::repository("");
        let session = at_work(&scratch);
        session.edit("a.py", "a", "c");
        session.shell("pytest", 0, GREEN);
        session.run(breaks);
        session.shell("pytest", 1, RED);
        session.run(mends);
        assert!(!session.stop("All tests pass.").blocks(), "{mends}");
    }
}
