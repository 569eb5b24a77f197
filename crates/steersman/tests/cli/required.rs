//! The user's own checks, in the hosts where the agent has to run them.

use serde_json::json;

use crate::hook::{HOSTS, Hooked};
use crate::scratch::Scratch;

fn requiring(command: &str) -> Scratch {
    let scratch = Scratch::repository("");
    let checks = json!({ "gates": { "checks": [{ "project": scratch.path("app"), "command": command }] } });
    scratch.write("home/steersman/config.yaml", checks.to_string());
    scratch
}

fn after_an_edit<'a>(scratch: &'a Scratch, host: &'static str) -> Hooked<'a> {
    let session = Hooked::new(scratch, host);
    session.prompt("Fix it");
    session.run("echo more >> a.py");
    session
}

#[test]
fn a_turn_waits_until_the_check_has_passed_on_the_final_code() {
    for host in HOSTS {
        let scratch = requiring("./check.sh");
        let session = after_an_edit(&scratch, host);
        session.stop("Done.").blocks_with("the user's check `./check.sh` has not passed on the final code");
        session.shell("./check.sh | head -3", 0, "");
        session.stop("Done.").blocks_with("with no pipe");
        session.shell("./check.sh", 0, "");
        session.run("echo note > notes.md");
        session.stop("Done.").shows("✓ your check passed on the final code");

        session.prompt("Why?");
        assert!(session.stop("Because.").is_silent());
    }
}

#[test]
fn a_narrower_or_earlier_run_does_not_do_and_a_respelt_one_does() {
    let green = "Tests: 4 passed, 4 total";
    for (command, is_held) in [
        ("npm test", false),
        ("npm run --silent test 2>&1 | tail -5", false),
        ("npm test -- cart", true),
        ("cd web && npm test", true),
        ("npm test; echo more >> b.py", true),
    ] {
        let scratch = requiring("npm test");
        let (session, call) = (after_an_edit(&scratch, "claude"), crate::hook::bash(command));
        session.before(&call);
        command.contains("b.py").then(|| scratch.sh("echo more >> b.py"));
        session.after(&call, 0, green);
        assert_eq!(session.stop("Done.").blocks(), is_held, "{command}");
    }
}

#[test]
fn a_failure_holds_once_for_each_state_of_the_code() {
    let scratch = requiring("make lint");
    let session = after_an_edit(&scratch, "codex");
    session.shell("make lint", 2, "a.py:1:1: F821 undefined name 'a'\nmake: *** [lint] Error 1");
    session.stop("Done.").blocks_with("undefined name");
    session.stop("I cannot mend it.").shows("unverified");
}

#[test]
fn a_check_that_only_asks_a_question_must_get_a_yes() {
    for (status, is_held) in [(0, false), (1, true)] {
        let scratch = requiring("grep -q licence a.py");
        let session = after_an_edit(&scratch, "codex");
        session.shell("grep -q licence a.py", status, "");
        assert_eq!(session.stop("Done.").blocks(), is_held);
    }
}

#[test]
fn a_script_that_is_run_word_for_word_goes_by_its_status_and_a_namesake_does_not_count() {
    for (required, ran, status, is_held) in [
        ("! grep -r TODO .", "! grep -r TODO .", 0, false),
        ("! grep -r TODO .", "grep -r TODO .", 0, true),
        ("test -z \"$(gofmt -l .)\"", "test -z \"$(gofmt -l .)\"", 0, false),
        ("./one.sh; ./two.sh", "./one.sh; ./two.sh", 0, false),
        ("./one.sh || exit 1", "./one.sh || exit 1", 1, true),
        ("./check.sh", "web/check.sh", 0, true),
        ("SLOW=1 ./check.sh", "./check.sh", 0, true),
        ("./check.sh", "CI=1 ./check.sh", 0, false),
    ] {
        let scratch = requiring(required);
        let session = after_an_edit(&scratch, "codex");
        session.shell(ran, status, "");
        assert_eq!(session.stop("Done.").blocks(), is_held, "{ran} for {required}");
    }
}
