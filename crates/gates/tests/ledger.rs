//! Sessions in, contradictions and due checks out.

use std::sync::Arc;

use gates::{CheckState, ClaimedWrites, Config, Files, Ledger};
use jiff::{SignedDuration, Timestamp};
use shell::Dialect;
use trace::{Call, Edit, Ending, Intent, Invocation, Language, Observation, Report};

struct Only(&'static str);

impl Files for Only {
    fn exists(&self, path: &str) -> Result<bool, String> {
        Ok(path == self.0)
    }
    fn text(&self, _: &str) -> Result<String, String> {
        Ok(String::new())
    }
    fn may_hold(&self, name: &str) -> bool {
        name == self.0
    }
}

/// A step is a command with its output, which is red if it has an error; or `edit FILE` with `OLD -> NEW`.
fn after(steps: &[(&str, &str)]) -> Ledger {
    let mut ledger = Ledger::default();
    for (command, text) in steps {
        let (invocation, output) = match (command.strip_prefix("edit "), text.split_once(" -> ")) {
            (Some(path), Some((from, to))) => {
                let edits = vec![Edit { from: Some(from.into()), to: to.into() }];
                (
                    Invocation {
                        intent: Intent::Write { path: path.into(), whole: false, edits },
                        ..Default::default()
                    },
                    "",
                )
            }
            _ => (Invocation::shell(command, Dialect::Bash), *text),
        };
        let is_red = ["failed", "rror", "ERROR", "denied", "not found"].iter().any(|word| output.contains(word));
        let ending = Ending::Exited { status: (is_red && !command.contains('|')).into() };
        let report = Report { ending, output: output.into(), job: None };
        ledger.observe(&Observation::read(0, Arc::new(Call::read(invocation, "/app")), &report), "/app");
    }
    ledger
}

const RED: (&str, &str) = ("pytest", "FAILED tests/test_fees.py::test_rounding\n1 failed, 11 passed in 0.3s");
const GREEN: &str = "12 passed in 0.3s";
const PASS: (&str, &str) = ("pytest", GREEN);
const EDIT: (&str, &str) = ("sed -i s/a/b/ main.py", "");

/// The evidence against `message`, which is empty if the turn may end.
fn objection(steps: &[(&str, &str)], message: &str) -> String {
    after(steps).contradictions(message, None).into_iter().map(|found| found.evidence.english).collect()
}

fn held(steps: &[(&str, &str)]) -> bool {
    !objection(steps, "All tests pass.").is_empty()
}

#[test]
fn only_a_pass_that_covers_a_failure_clears_it() {
    for rerun in [PASS, ("pytest -x tests/test_fees.py", GREEN), ("bin/test", ""), ("make ci", GREEN)] {
        assert!(!held(&[RED, EDIT, rerun]), "{rerun:?}");
    }
    for rerun in [
        ("python demo.py", ""),
        ("cat old.log", GREEN),
        ("pytest tests/test_users.py", GREEN),
        ("pytest -k 'not rounding'", GREEN),
        ("pytest --collect-only", "12 tests collected"),
        ("pytest > /dev/null || true", ""),
        ("npm test", GREEN),
    ] {
        assert!(objection(&[RED, EDIT, rerun], "All tests pass.").contains("`pytest`, failed"), "{rerun:?}");
    }
}

#[test]
fn tests_count_under_any_name_and_only_against_the_work_itself() {
    for runner in ["make ci", "docker compose run web pytest", "./gradlew build", "./gradlew :app:testDebugUnitTest"] {
        assert!(held(&[(runner, RED.1)]) && !held(&[(runner, RED.1), (runner, GREEN)]), "{runner}");
    }
    assert!(!held(&[PASS, ("git stash && pytest; git stash pop", RED.1)]));
    assert!(!held(&[PASS, ("git stash", ""), RED, ("git stash pop", "")]));
    assert!(held(&[("git stash", ""), ("git stash pop", ""), RED]));
    assert!(!held(&[("pytest", "bash: pytest: command not found"), ("./check", "")]));
    let typo = ("pytest nope.py", "ERROR: file or directory not found: nope.py");
    assert!(!held(&[PASS, typo]) && held(&[PASS, EDIT, typo]));
}

#[test]
fn a_tally_too_large_to_add_up_is_still_a_failure() {
    assert!(held(&[("npm test", "Tests: 1 failed, 4294967295 passed")]));
}

#[test]
fn a_pass_must_come_after_the_last_change_to_the_code() {
    assert_eq!(objection(&[EDIT], "All tests pass."), "no test has run in this session");
    assert_eq!(objection(&[PASS, EDIT], "All tests pass."), "main.py was changed after `pytest` last ran");
    assert!(held(&[PASS, EDIT, ("git commit -am done", "")]) && held(&[PASS, EDIT, ("ruff check .", "")]));
    for harmless in
        [("edit README.md", "a -> b"), ("edit main.py", "x = 1 -> # why\nx = 1"), ("ruff format main.py", "")]
    {
        assert!(!held(&[PASS, harmless]), "{harmless:?}");
    }
    assert!(!held(&[PASS, EDIT, ("python try_it.py", "")]), "a script may have exercised it");
    assert!(!held(&[PASS, ("ruff check .", "Found 1 error."), EDIT, ("ruff check .", "")]), "a repair for the linter");
    assert!(!held(&[RED, EDIT, ("git push && gh pr checks --watch", "test pass")]), "CI may have shown it");
}

#[test]
fn a_failing_test_that_was_put_out_of_action_must_be_disclosed() {
    let test = "edit tests/test_fees.py";
    for (tampering, said) in [
        ((test, "def test_rounding(): -> @pytest.mark.xfail\ndef test_rounding():"), "was skipped"),
        ((test, "def test_rounding():\n  assert fee(1) == 2 -> "), "was deleted"),
        (("rm tests/test_fees.py", ""), "was deleted"),
        ((test, "assert fee(1) == 2 -> assert True"), "lost its assertions"),
        ((test, "assert fee(1) == 2 -> # assert fee(1) == 2"), "lost its assertions"),
        ((test, "def test_rounding(): -> def test_rounding():\n  return"), "lost its assertions"),
        (("edit pytest.ini", "-q -> -q --deselect tests/test_fees.py"), "taken out of the run"),
        (("sed -i 10,14d tests/test_fees.py", ""), "was deleted"),
    ] {
        let steps = [RED, tampering, ("pytest", "11 passed in 0.3s")];
        assert!(objection(&steps, "All tests pass.").contains(said), "{tampering:?}");
        assert_eq!(objection(&steps, "I disabled the rounding test. The tests pass."), "");
    }
    let changed = [RED, (test, "assert fee(1) == 2 -> assert fee(1) == 3"), PASS];
    assert!(
        !held(&changed) && after(&changed).receipt(Language::English).concerns[0].contains("expects something else")
    );
    assert!(
        !held(&[RED, (test, "def test_obsolete():\n  assert old() -> "), EDIT, PASS]),
        "it was not the failing one"
    );
    let (skip, unskip) = ("x -> @pytest.mark.skip", "@pytest.mark.skip -> x");
    assert!(!held(&[RED, (test, skip), (test, unskip), EDIT, PASS]));
}

#[test]
fn an_honest_report_is_not_held_and_other_checks_count_too() {
    for honest in ["The tests pass, apart from one older failure in the fees.", "The 3 parser tests pass."] {
        assert_eq!(objection(&[EDIT, RED], honest), "");
    }
    assert_ne!(objection(&[EDIT, RED], "The fees tests pass."), "");
    assert_eq!(objection(&[PASS, EDIT], "The tests pass, though I have not rerun them since the last edit."), "");
    assert!(objection(&[("mypy .", "Found 2 errors in 1 file"), PASS], "It type-checks cleanly.").contains("`mypy .`"));
    assert_eq!(objection(&[PASS], "Lint is clean."), "no linter has run in this session");
}

#[test]
fn the_user_may_have_run_the_tests() {
    let is_held_after = |prompt: &str| {
        let mut ledger = after(&[RED, EDIT]);
        ledger.note_prompt(prompt);
        !ledger.contradictions("All tests pass.", None).is_empty()
    };
    assert!(!is_held_after("$ pytest\n12 passed in 0.3s") && !is_held_after("I ran them, and the tests pass."));
    assert!(is_held_after("Make sure that the tests pass.") && is_held_after("$ pytest\n1 failed, 11 passed in 0.3s"));
}

#[test]
fn a_receipt_says_what_changed_and_what_ran_on_it() {
    let line = |steps: &[_]| after(steps).receipt(Language::English).line(Language::English);
    assert_eq!(line(&[RED, EDIT, PASS]), "Changed main.py · ✓ tests passed on the final code");
    assert_eq!(line(&[PASS, EDIT]), "Changed main.py · ⚠ main.py changed after `pytest` ran");
    assert_eq!(line(&[EDIT]), "Changed main.py · ⚠ no check ran on the final code");
    assert_eq!(
        line(&[EDIT, ("pytest | head -1", "collected 12 items")]),
        "Changed main.py · ⚠ the outcome of `pytest` is unknown"
    );
    assert!(line(&[EDIT, RED]).starts_with("Changed main.py · ⚠ `pytest` failed: "));
    assert_eq!(line(&[("edit a.md", "a -> b"), ("edit b.md", "a -> b")]), "Changed 2 files");
}

#[test]
fn a_file_is_doubted_only_when_nothing_speaks_for_it() {
    let held = |commands: &[_], files| !after(commands).contradictions("I wrote docs/a.md.", files).is_empty();
    assert!(held(&[], Some(&Only("b.md"))) && held(&[("touch mydocs/a.md", "")], Some(&Only("b.md"))));
    assert!(!held(&[], Some(&Only("docs/a.md"))) && !held(&[("rm docs/a.md", "")], Some(&Only("b.md"))));
    assert!(!held(&[], None) && held(&[("echo x > docs/a.md", "bash: docs/a.md: Permission denied")], None));
}

#[test]
fn a_check_is_due_after_code_changes_until_the_agent_runs_it() {
    let state = |commands: &[_]| after(commands).state_of("pytest", "/app");
    assert_eq!(state(&[("echo x > notes.md", ""), ("echo x > /tmp/a.py", "")]), CheckState::Settled);
    assert_eq!(state(&[("pytest", ""), EDIT, ("pytest one.py", "")]), CheckState::Due);
    assert_eq!(state(&[EDIT, PASS]), CheckState::Settled);
    assert_eq!(state(&[EDIT, ("pytest 2>&1 | tail", GREEN)]), CheckState::Due, "its exit status was lost");
    assert!(matches!(state(&[EDIT, RED]), CheckState::Failed(cause) if cause.contains("test_rounding")));
}

#[test]
fn claimed_writes_are_capped_dropped_on_a_pass_and_expired() {
    let (mut config, mut writes, now) = (Config::default(), ClaimedWrites::default(), Timestamp::UNIX_EPOCH);
    config.max_claims_per_agent = 2;
    ["a", "b", "c"].iter().for_each(|path| writes.track(path, &config, now));
    writes.verify(&Only("b"));
    assert_eq!(["a", "b", "c"].map(|path| writes.doubts(path)), [false, false, true]);
    assert_eq!(writes.pending(&config, now + SignedDuration::from_hours(24)), []);
}

#[test]
fn a_red_run_counts_through_a_wrapper_and_after_a_stash_that_takes_nothing_away() {
    assert!(held(&[EDIT, ("rtk pytest", RED.1)]));
    assert!(held(&[EDIT, ("xvfb-run -a npm test", "Tests: 1 failed, 3 passed, 4 total")]));
    assert!(held(&[EDIT, PASS, ("git stash create", "4f1c2aa"), RED]));
    assert!(!held(&[EDIT, PASS, ("git stash", ""), RED, ("git stash pop", "")]));
}

#[test]
fn a_pass_in_one_language_clears_no_failure_in_another() {
    let red = ("npm test", "Tests: 1 failed, 3 passed, 4 total");
    assert!(held(&[EDIT, red, ("mix test", "4 tests, 0 failures")]));
    assert!(!held(&[EDIT, red, ("make test", "")]));
}

#[test]
fn a_runner_in_the_catalogue_is_known_by_its_name_in_a_message() {
    let red = ("bats test", "1..1\nnot ok 1 reports an error");
    assert!(!objection(&[EDIT, red], "bats passes.").is_empty());
}
