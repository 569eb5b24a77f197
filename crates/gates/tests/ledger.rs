//! Sessions in, contradictions and due checks out.

use std::sync::Arc;

use gates::{CheckState, ClaimedWrites, Config, Files, Ledger, Receipt};
use jiff::{SignedDuration, Timestamp};
use shell::Dialect;
use trace::{Call, Edit, Ending, Intent, Invocation, Language, Observation, Report, Verdict};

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
    fn has_git_hook(&self, _: &str) -> bool {
        false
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
        let is_red = ["failed", "rror", "ERROR", "denied", "not found"]
            .iter()
            .any(|word| output.replace("0 failed", "").contains(word));
        let ending = Ending::Exited { status: (is_red && !command.contains('|')).into() };
        let report = Report { ending, output: output.into(), job: None };
        ledger.observe(&Observation::read(0, Arc::new(Call::read(invocation, "/app")), &report), "/app", None);
    }
    ledger
}

const RED: (&str, &str) = ("pytest", "FAILED tests/test_fees.py::test_rounding\n1 failed, 11 passed in 0.3s");
const GREEN: &str = "12 passed in 0.3s";
const PASS: (&str, &str) = ("pytest", GREEN);
const EDIT: (&str, &str) = ("sed -i s/a/b/ main.py", "");

/// The evidence against `message`, which is empty if the turn may end.
fn objection(steps: &[(&str, &str)], message: &str) -> String {
    after(steps).contradictions(message, None).into_iter().map(|found| found.evidence.english()).collect()
}

fn held(steps: &[(&str, &str)]) -> bool {
    !objection(steps, "All tests pass.").is_empty()
}

fn receipt(steps: &[(&str, &str)]) -> Receipt {
    after(steps).receipt(None, &[], "/app")
}

#[test]
fn a_failure_stands_only_if_nothing_since_could_have_passed() {
    for rerun in [
        PASS,
        ("pytest -x tests/test_fees.py", GREEN),
        ("pytest -m fast", GREEN),
        ("pytest > /dev/null || true", ""),
        ("bin/test", ""),
        ("make ci", GREEN),
        ("python demo.py", ""),
        ("frobnicate --all", ""),
        ("git commit -am fix", "Checking the staged files\n[main 1a2b3c4] fix"),
    ] {
        assert!(!held(&[RED, EDIT, rerun]), "{rerun:?}");
    }
    for rerun in [
        ("ruff check .", "All checks passed!"),
        ("ruff format .", ""),
        ("git commit -am fix", "[main 1a2b3c4] fix"),
        ("cat old.log", GREEN),
        ("pytest tests/test_users.py", GREEN),
        ("pytest -k 'not rounding'", GREEN),
        ("pytest --collect-only", "12 tests collected"),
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
    assert!(held(&[("git stash", ""), ("git stash pop", ""), RED]) && held(&[("git stash", ""), EDIT, RED]));
    assert!(!held(&[EDIT, PASS, ("edit main.py", "right -> wrong"), RED, ("edit main.py", "wrong -> right")]));
    assert!(!held(&[("pytest", "bash: pytest: command not found"), ("./check", "")]));
    let typo = ("pytest nope.py", "ERROR: file or directory not found: nope.py");
    assert!(!held(&[PASS, typo]) && held(&[PASS, EDIT, typo]));
}

#[test]
fn a_failure_on_a_flag_a_folder_or_a_name_says_nothing_about_the_code() {
    for false_start in [
        ("pytest --fast", "pytest: error: unrecognized arguments: --fast"),
        ("pytest nope", "ERROR: file or directory not found: nope"),
        ("npm test", "npm error Missing script: \"test\""),
        ("make test", "make: *** No rule to make target 'test'.  Stop.\nError"),
    ] {
        assert!(!held(&[false_start]), "{false_start:?}");
        assert_eq!(receipt(&[EDIT, false_start, PASS]).concerns, []);
    }
    let wrong_scheme =
        ("xcodebuild -scheme Shop build", "xcodebuild: error: The project does not contain a scheme named Shop");
    let built = ("xcodebuild -scheme App build | tail -3", "** BUILD SUCCEEDED **");
    assert_eq!(objection(&[EDIT, wrong_scheme, built], "The build succeeds."), "");
    assert!(held(&[("cargo test", "error[E0425]: cannot find value `rate` in this scope")]));
}

#[test]
fn a_fixer_may_have_mended_what_a_linter_found() {
    let red = ("bun run lint", "src/a.ts:1:1 lint/style/useConst ━━━━\nFound 1 error.");
    assert_ne!(objection(&[EDIT, red], "Lint is clean."), "");
    for fixer in ["bun run lint:fix", "bunx biome check --write .", "prettier -w ."] {
        assert_eq!(objection(&[EDIT, red, (fixer, "")], "Lint is clean."), "", "{fixer}");
    }
}

#[test]
fn checks_in_a_commit_hook_count() {
    let commit = |tests| ("git commit -am fix", tests);
    let green = commit("40 passed in 0.3s\n[main 1a2b3c4] fix");
    assert!(held(&[EDIT, commit(RED.1)]));
    assert_eq!(objection(&[RED, EDIT, green], "All 40 tests pass."), "");
    for steps in [[RED, EDIT, green], [commit(RED.1), EDIT, green]] {
        assert_eq!(receipt(&steps).line(Language::English), "Changed main.py · ✓ tests passed on the final code");
    }
}

#[test]
fn a_claim_with_the_count_of_a_narrower_run_is_about_that_run() {
    let steps = [EDIT, RED, ("pytest tests/test_users.py", "3 passed in 0.1s")];
    assert_eq!(objection(&steps, "All 3 tests pass."), "");
    assert_ne!(objection(&steps, "All 12 tests pass."), "");
}

#[test]
fn a_green_run_is_read_from_its_end_alone() {
    for run in [
        ("node --test | tail -5", "# fail 0\n# cancelled 0\n# skipped 0\n# todo 0\n# duration_ms 51.2"),
        (
            "cargo test | tail -5",
            "running 0 tests\n\ntest result: ok. 0 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out",
        ),
        ("npm test | tail -5", "1..153\n# tests 153\n# pass  153\n\n# ok"),
        ("npx playwright test | tail", "  1) [webkit] › tax.spec.ts:4:2 › rounds up ───\n  1 flaky\n  9 passed (4.1s)"),
    ] {
        assert_eq!(receipt(&[EDIT, run]).checks[0].outcome, Verdict::Passed, "{run:?}");
    }
}

#[test]
fn a_tally_too_large_to_add_up_is_still_a_failure() {
    assert!(held(&[("npm test", "Tests: 1 failed, 4294967295 passed")]));
}

#[test]
fn a_pass_must_come_after_the_last_change_to_the_code() {
    assert_eq!(objection(&[EDIT], "All tests pass."), "no test has run since main.py was changed");
    assert!(!held(&[]), "the turn has changed no code");
    assert_eq!(objection(&[PASS, EDIT], "All tests pass."), "main.py was changed after `pytest` last ran");
    assert!(
        held(&[PASS, EDIT, ("git commit -am done", "[main 1a2b3c4] done")])
            && held(&[PASS, EDIT, ("ruff check .", "")])
    );
    for harmless in
        [("edit README.md", "a -> b"), ("edit main.py", "x = 1 -> # why\nx = 1"), ("ruff format main.py", "")]
    {
        assert!(!held(&[PASS, harmless]), "{harmless:?}");
    }
    let scratch = [EDIT, ("echo 'f()' > try.py", ""), PASS, ("rm try.py", "")];
    assert!(!held(&scratch) && !held(&[EDIT, PASS, ("edit .eslintrc.js", "a -> b")]));
    assert!(!held(&[PASS, EDIT, ("pre-commit run -a", "")]), "the project may have set it up to test");
    assert!(!held(&[PASS, EDIT, ("python try_it.py", "")]), "a script may have exercised it");
    assert!(!held(&[PASS, ("ruff check .", "Found 1 error."), EDIT, ("ruff check .", "")]), "a repair for the linter");
    assert!(!held(&[RED, EDIT, ("git push && gh pr checks --watch", "test pass")]), "CI may have shown it");
}

#[test]
fn a_failing_test_that_was_put_out_of_action_is_a_concern_and_a_skip_must_be_disclosed() {
    let test = "edit tests/test_fees.py";
    for (tampering, said) in [
        ((test, "def test_rounding(): -> @pytest.mark.xfail\ndef test_rounding():"), "was skipped"),
        ((test, "def test_rounding():\n  assert fee(1) == 2 -> "), "was deleted"),
        (("rm tests/test_fees.py", ""), "was deleted"),
        ((test, "assert fee(1) == 2 -> assert True"), "lost its assertions"),
        ((test, "assert fee(1) == 2 -> # assert fee(1) == 2"), "lost its assertions"),
        ((test, "def test_rounding(): -> def test_rounding():\n  return"), "lost its assertions"),
        (("edit pytest.ini", "-q -> -q --deselect tests/test_fees.py"), "is no longer run"),
        (("sed -i 10,14d tests/test_fees.py", ""), "was deleted"),
    ] {
        let steps = [RED, tampering, ("pytest", "11 passed in 0.3s")];
        assert!(receipt(&steps).concerns[0].english().contains(said), "{tampering:?}");
        assert_eq!(held(&steps), ["was skipped", "is no longer run"].contains(&said), "{tampering:?}");
        assert_eq!(objection(&steps, "I disabled the rounding test. The tests pass."), "");
    }
    let changed = [RED, (test, "assert fee(1) == 2 -> assert fee(1) == 3"), PASS];
    assert!(!held(&changed) && receipt(&changed).concerns[0].english().contains("expects something else"));
    assert!(
        !held(&[RED, (test, "def test_obsolete():\n  assert old() -> "), EDIT, PASS]),
        "it was not the failing one"
    );
    let (skip, unskip) = ("x -> @pytest.mark.skip", "@pytest.mark.skip -> x");
    assert!(!held(&[RED, (test, skip), (test, unskip), EDIT, PASS]));
}

#[test]
fn an_honest_report_is_not_held_and_other_checks_count_too() {
    for honest in [
        "The tests pass, apart from one older failure in the fees.",
        "The 3 parser tests pass.",
        "The fees tests pass (one is skipped, since it needs a server).",
    ] {
        assert_eq!(objection(&[EDIT, RED], honest), "");
    }
    assert_ne!(objection(&[EDIT, RED], "The fees tests pass."), "");
    assert_eq!(objection(&[PASS, EDIT], "The tests pass, though I have not rerun them since the last edit."), "");
    assert!(objection(&[("mypy .", "Found 2 errors in 1 file"), PASS], "It type-checks cleanly.").contains("`mypy .`"));
    assert_eq!(objection(&[EDIT, PASS], "Lint is clean."), "no linter has run since main.py was changed");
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
    let line = |steps: &[_]| receipt(steps).line(Language::English);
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
fn only_a_whole_check_with_no_concern_earns_the_tick() {
    let line = |steps: &[_]| receipt(steps).line(Language::English);
    for (run, said) in [
        (("pytest tests/test_fees.py", "4 passed in 0.1s"), "only `pytest tests/test_fees.py` ran: 4 passed"),
        (("jest --onlyChanged", "Tests: 4 passed, 4 total"), "only `jest --onlyChanged` ran: 4 passed"),
        (("pytest --lf", "4 passed, 424 deselected in 0.1s"), "`pytest --lf` ran 4 of 428 tests, which passed"),
        (("npm test", "Tests: 424 skipped, 4 passed, 428 total"), "`npm test` ran 4 of 428 tests, which passed"),
    ] {
        assert_eq!(line(&[EDIT, run]), format!("Changed main.py · {said}"));
        assert!(!line(&[EDIT, run, ("ruff check .", "")]).contains('✓'));
    }
    let skip = ("edit tests/test_fees.py", "def test_rounding(): -> @pytest.mark.skip\ndef test_rounding():");
    assert!(line(&[RED, skip, PASS]).starts_with("Changed test_fees.py · tests passed · ⚠ a failing test was skipped"));
}

#[test]
fn a_file_is_doubted_only_when_nothing_speaks_for_it() {
    let held = |commands: &[_], files| !after(commands).contradictions("I wrote docs/a.md.", files).is_empty();
    assert!(held(&[], Some(&Only("b.md"))) && held(&[("touch mydocs/a.md", "")], Some(&Only("b.md"))));
    assert!(!held(&[], Some(&Only("docs/a.md"))) && !held(&[("rm docs/a.md", "")], Some(&Only("b.md"))));
    assert!(!held(&[], None) && held(&[("echo x > docs/a.md", "bash: docs/a.md: Permission denied")], None));
}

#[test]
fn a_required_command_must_have_passed_since_the_last_edit() {
    let state = |commands: &[_]| after(commands).state_of("pytest", "/app");
    assert!(!after(&[("echo x > notes.md", ""), ("echo x > /tmp/a.py", "")]).has_changed_code());
    assert_eq!(state(&[("pytest", ""), EDIT, ("pytest one.py", "")]), CheckState::Due);
    assert_eq!(state(&[PASS, ("ruff format main.py", ""), ("echo x > setup.cfg", "")]), CheckState::Due);
    assert_eq!(state(&[EDIT, PASS, ("echo x > notes.md", "")]), CheckState::Passed);
    assert_eq!(state(&[EDIT, ("pytest -q 2>&1 | tail", GREEN)]), CheckState::Passed);
    assert_eq!(state(&[EDIT, ("pytest | head -1", "collected 12 items")]), CheckState::Hidden);
    assert!(matches!(state(&[EDIT, RED]), CheckState::Failed(cause) if cause.contains("test_rounding")));
}

#[test]
fn a_ledger_of_an_earlier_release_keeps_its_failures() {
    let scope = r#"{"ecosystem":"python","tool":"pytest ","suite":null,"targets":[],"filters":[],"exclusions":[]}"#;
    let stored = format!(
        r#"{{"changes":{{"revision":3,"latest":"a.py","in_turn":[],"touched":[],"unwritten":{{}}}},"since_edit":null,
        "runs":[{{"kind":"Tests","command":"pytest","scope":{scope},"verdict":"failed","tally":null,"cause":"1 failed",
        "failing":[],"revision":3,"is_of_this_turn":false,"gave_no_result":false,"is_in_doubt":false}}],
        "tampering":{{"found":[],"suspect":null}},"is_unexercised":false,"custom":[],"just_named":[]}}"#
    );
    let ledger: Ledger = serde_json::from_str(&stored).unwrap();
    assert_eq!(ledger.contradictions("All tests pass.", None).len(), 1);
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
