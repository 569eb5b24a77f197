//! The verdict on each command of a call, and the checks among them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shell::Check::{Build, Lint, Tests, Types};
use shell::{Check, Command, Dialect, Script};
use trace::{Call, Ending, Invocation, Observation, Report, Tally, Verdict};

const GREEN: &str = "3 passed in 0.1s";
const RED: &str = "FAILED tests/test_a.py::test_up - assert 0\n1 failed, 2 passed in 0.1s";
const GO_GREEN: &str = "ok  \tshop/a\t0.1s";
const GO_RED: &str = "--- FAIL: TestUp (0.00s)\n    a_test.go:9: got 1\nFAIL\nFAIL\tshop/b\t0.1s\nFAIL";
const COMPILED: &str = "    Finished `dev` profile target(s) in 1s";

fn ended(command: &str, ending: Ending, output: &str) -> Observation {
    let call = Call::read(Invocation::shell(command, Dialect::Bash), "/app");
    Observation::read(0, call.into(), &Report { ending, output: output.into(), job: None })
}

fn read(command: &str, status: Option<i32>, output: &str) -> Observation {
    ended(command, status.map_or(Ending::Unreported, |status| Ending::Exited { status }), output)
}

fn letter(verdict: Verdict) -> char {
    match verdict {
        Verdict::Passed => 'P',
        Verdict::Failed => 'F',
        Verdict::Unknown => '?',
    }
}

fn checks(seen: &Observation) -> Vec<(Check, char)> {
    seen.checks.iter().map(|check| (check.kind, letter(check.verdict))).collect()
}

fn command(source: &str) -> Command {
    Script::parse(source, Dialect::Bash, "/app").commands.remove(0)
}

/// Each case is a command, its status, its output, and a letter for the verdict on each of its commands.
fn expect(cases: &[(&str, Option<i32>, &str, &str)]) {
    let wrong = cases.iter().filter_map(|(command, status, output, expected)| {
        let found: String = read(command, *status, output).verdicts.into_iter().map(letter).collect();
        (found != *expected).then(|| format!("{command}: {found}, not {expected}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_status_speaks_for_the_last_chain() {
    expect(&[
        ("ruff check && pytest", Some(0), "", "PP"),
        ("ruff check && pytest && git push", Some(1), RED, "PF?"),
        ("ruff check && pytest", Some(1), "a.py:1:1: F401 unused\nFound 1 error.", "F?"),
        ("pytest && git push", Some(1), GREEN, "PF"),
        ("cargo check && cargo clippy", Some(101), &format!("{COMPILED}\nerror: unused\n --> a.rs:1:1"), "PF"),
        ("cargo fmt --check && cargo test", Some(101), "error: no such target", "PF"),
        ("go test ./a && go test ./b", Some(1), &format!("{GO_GREEN}\n{GO_RED}"), "PF"),
        ("make lint && make test", Some(2), "make: *** [Makefile:9: test] Error 1", "PF"),
        ("git add . && git push", Some(1), "error: failed to push some refs", "PF"),
        ("./a.sh && ./b.sh", Some(1), "", "??"),
        ("go vet && go test 2>&1 | tail", Some(0), GO_RED, "PFP"),
        ("(go vet && go test) | tail -1", Some(0), "error", "??P"),
        ("set -e; ./a.sh; ./b.sh", Some(0), "", "PPP"),
        ("./a.sh; ./b.sh", Some(0), "", "?P"),
        ("set -o pipefail; pytest | wc -l", Some(0), "9", "PPP"),
        ("true || pytest", Some(0), "", "P?"),
        ("pytest &", Some(0), "", "?"),
    ]);
}

#[test]
fn without_a_status_the_output_decides() {
    expect(&[
        ("pytest || true", Some(0), RED, "F?"),
        ("pytest", None, GREEN, "P"),
        ("cargo test", None, COMPILED, "?"),
        ("cargo clippy", None, COMPILED, "P"),
        ("pytest > log; tail -2 log", Some(0), RED, "FP"),
        ("pytest > log; echo \"status $?\"", Some(0), "status 1", "FP"),
        ("pytest > log && echo fine || echo broken", Some(0), "fine", "PP?"),
        ("tsc | head", Some(0), "", "PP"),
        ("tsc > /dev/null; ls", Some(0), "", "?P"),
        ("tsc | grep tax", Some(0), "", "?P"),
        ("go test ./... | grep ok", Some(0), GO_GREEN, "?P"),
        ("go test ./... | grep -E 'ok|FAIL'", Some(0), GO_GREEN, "PP"),
        ("go test ./... | head -1", Some(0), GO_GREEN, "?P"),
        ("pytest | grep passed", Some(0), GREEN, "PP"),
        ("pytest | tail", Some(0), &format!("ERROR: expected by the test\n{GREEN}"), "PP"),
        ("cat ci.log; ./a.sh | tail", Some(0), RED, "P?P"),
        ("gh run view 7 --log | tail", None, GO_RED, "PP"),
        ("gh pr checks 7", Some(8), "unit\tpending", "P"),
    ]);
}

#[test]
fn a_green_tally_is_not_always_a_pass() {
    expect(&[
        ("vitest run | tail", Some(0), " Tests  3 passed (3)\n Errors  1 error", "FP"),
        ("jest | tail", Some(0), "Test Suites: 1 failed, 1 passed, 2 total\nTests: 3 passed, 3 total", "FP"),
        ("pytest | tail", Some(0), &format!("FAIL Required test coverage of 90% not reached\n{GREEN}"), "FP"),
        ("pytest", Some(1), GREEN, "F"),
        ("make test", Some(0), RED, "F"),
    ]);
    for (command, output) in [
        ("cargo test nothing", "test result: ok. 0 passed; 0 failed; 0 ignored"),
        ("go test -run Nothing", "PASS\nok  \tshop\t0.1s [no tests to run]"),
        ("pytest", "2 skipped in 0.1s"),
        ("python -m unittest", "Ran 0 tests in 0.0s\n\nOK"),
    ] {
        assert_eq!(checks(&read(command, Some(0), output)), [(Tests, '?')], "{command}");
    }
}

#[test]
fn tallies_are_summed_over_suites() {
    for (output, passed, failed, skipped) in [
        ("test result: ok. 4 passed; 0 failed; 1 ignored\ntest result: FAILED. 2 passed; 1 failed; 0 ignored", 6, 1, 1),
        ("Ran 9 tests in 0.1s\n\nFAILED (failures=1, errors=1, skipped=2)", 5, 2, 2),
        ("[ERROR] Tests run: 9, Failures: 1, Errors: 1, Skipped: 2", 5, 2, 2),
        ("9 examples, 2 failures, 2 pending", 5, 2, 2),
        ("Tests: 9, Assertions: 20, Failures: 2, Skipped: 2.", 5, 2, 2),
        ("Failed!  - Failed: 2, Passed: 5, Skipped: 2, Total: 9", 5, 2, 2),
        ("78% tests passed, 2 tests failed out of 9", 7, 2, 0),
        ("api:test:  5 pass\napi:test:  0 fail\nweb:test: \x1b[31m 2 fail\x1b[0m", 5, 2, 0),
    ] {
        assert_eq!(
            read("make test", Some(1), output).checks[0].tally,
            Some(Tally { passed, failed, skipped }),
            "{output}"
        );
    }
}

#[test]
fn a_task_of_no_known_name_is_known_by_its_output() {
    let output = format!("{GREEN}\na.py:1:1: F401 unused\nFound 1 error.\nmake: *** [ci] Error 1");
    assert_eq!(checks(&read("make ci", Some(2), &output)), [(Tests, 'P'), (Lint, 'F')]);
    assert_eq!(checks(&read("./run.sh", Some(0), "Passed: 3, Failed: 0")), [(Tests, 'P')]);
    assert_eq!(checks(&read("./run.sh", Some(1), GREEN)), [(Tests, '?')]);
    assert_eq!(checks(&read("cat log", Some(0), GREEN)), []);
}

#[test]
fn a_check_that_has_not_ended_is_unknown() {
    for ending in [Ending::Running, Ending::TimedOut] {
        assert_eq!(checks(&ended("go test ./...", ending, GO_GREEN)), [(Tests, '?')]);
    }
}

#[test]
fn a_failure_names_its_cause_and_its_tests() {
    let cause = |output: &str| read("mise run test", Some(1), output).failure().unwrap().clone();
    assert_eq!(cause("[test] a.go:1:2: undefined: b\n[test] ERROR task failed").line, "a.go:1:2: undefined: b");
    assert_eq!(cause("The database is asleep\n[test] ERROR task failed").line, "The database is asleep");
    assert_eq!(cause("E   KeyError: 'a'\nERROR tests/test_a.py\n1 error in 0.1s").line, "E KeyError: 'a'");
    assert_ne!(cause(GO_RED).signature, cause(&format!("{GO_RED}\n--- FAIL: TestDown (0.00s)")).signature);
    assert_eq!(cause(GO_RED).signature, cause(&GO_RED.replace("0.00", "1.25")).signature);
    assert_eq!(read("go test", Some(1), GO_RED).checks[0].failing, ["TestUp", "a_test.go"]);
}

#[test]
fn checks_are_known_through_launchers_and_tasks() {
    for (source, expected) in [
        ("docker compose run --rm api pytest -q", Some(Tests)),
        ("docker compose run api sh -c 'cd a && npm test'", Some(Tests)),
        ("mise x node@22 -- npm test", Some(Tests)),
        ("mise test", Some(Tests)),
        ("pnpm -C web exec vitest", Some(Tests)),
        ("coverage run -m pytest", Some(Tests)),
        ("./scripts/run_tests.sh", Some(Tests)),
        ("yarn tsc --noEmit", Some(Types)),
        ("npm run test:types", Some(Types)),
        ("npm run format:check", Some(Lint)),
        ("go test -c", Some(Build)),
        ("cargo test --no-run", Some(Build)),
        ("mvn package -DskipTests", Some(Build)),
        ("cargo test -- --list", None),
        ("pytest --collect-only", None),
        ("npm install jest", None),
        ("make test-setup", None),
        ("test -f a", None),
    ] {
        let commands = Script::parse(source, Dialect::Bash, "/app").commands;
        assert_eq!(commands.iter().find_map(Command::check), expected, "{source}");
    }
}

#[test]
fn formatting_and_running_code_are_told_apart() {
    for (source, formats, runs_code) in [
        ("mise run fmt", true, false),
        ("npm run lint-fix", true, true),
        ("cargo fmt --check", false, true),
        ("git commit -m x", false, false),
        ("npm ci", false, false),
        ("just ci", false, true),
        ("cp a b", false, false),
        ("target/debug/shop", false, true),
        ("curl localhost:3000", false, true),
        ("curl https://example.org", false, false),
    ] {
        assert_eq!((command(source).formats(), command(source).may_run_code()), (formats, runs_code), "{source}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_script_gets_a_verdict_for_each_command(
        source in r"((pytest|go test|make a|echo \$\?|tail|A=1|\(|\)|é) ?(&&|\|\||\||;|&|2>&1|> a) ){0,6}ls",
        output in prop::collection::vec(prop::sample::select(vec![GREEN, RED, GO_GREEN, GO_RED, "Error:", "1", "é"]), 0..4),
        status in prop::option::of(0..3),
    ) {
        let seen = read(&source, status, &output.join("\n"));
        prop_assert_eq!(seen.verdicts.len(), seen.call.commands().len());
        prop_assert!(seen.checks.iter().all(|check| check.failure.is_some() == (check.verdict == Verdict::Failed)));
    }
}

#[test]
fn zig_bats_and_testthat_are_read_behind_a_pipe() {
    let testthat = "Rscript -e 'testthat::test_local()'";
    for (command, output, verdict, passed) in [
        ("zig build test --summary all", "Build Summary: 3/3 steps succeeded; 4/4 tests passed", 'P', 4),
        ("zig build test", "Build Summary: 1/3 steps succeeded; 1 failed; 3/4 tests passed; 1 failed", 'F', 3),
        ("zig test tax.zig", "All 4 tests passed.", 'P', 4),
        ("bats --pretty test", "4 tests, 0 failures", 'P', 4),
        ("bats test", "1..1\nnot ok 1 rounds up\n# (in test file test/tax.bats, line 4)", 'F', 0),
        (testthat, "[ FAIL 0 | WARN 0 | SKIP 0 | PASS 4 ]", 'P', 4),
        (testthat, "[ FAIL 1 | WARN 0 | SKIP 0 | PASS 3 ]", 'F', 3),
    ] {
        let seen = read(&format!("{command} 2>&1 | tail"), Some(0), output);
        assert_eq!(checks(&seen), [(Tests, verdict)], "{command}");
        assert_eq!(seen.checks[0].tally.unwrap_or_default().passed, passed, "{command}");
    }
}

#[test]
fn a_list_of_packages_hides_no_failure_before_it() {
    let output = "ModuleNotFoundError: No module named 'numpy'\npip 24.0";
    assert!(read("python3 -c 'import numpy'; pip list", Some(0), output).failure().is_some());
}

#[test]
fn what_the_shell_says_as_it_starts_is_no_failure_of_the_command() {
    let noise = "/home/a/.bashrc: line 7: alias: --: not found";
    assert!(read("git branch -vv | grep gone | cut -c1-9", Some(0), noise).succeeded());
    let failed = read("git branch -d old", Some(1), &format!("{noise}\nerror: the branch 'old' is not fully merged"));
    assert!(failed.failure().unwrap().line.contains("not fully merged"));
}

#[test]
fn counts_are_read_from_progress_lines_and_from_single_tests() {
    let tally = |command, output| {
        let check = read(command, Some(0), output).checks.remove(0);
        (letter(check.verdict), check.tally.map(|tally| (tally.passed, tally.failed, tally.skipped)))
    };
    let progress = "[ FAIL 0 | WARN 0 | SKIP 0 | PASS 1 ]\n[ FAIL 1 | WARN 0 | SKIP 0 | PASS 1 ]";
    assert_eq!(tally("Rscript -e 'testthat::test_file(\"a.R\")'", progress), ('F', Some((1, 1, 0))));
    assert_eq!(tally("bats test", "1..2\nok 1 up\nok 2 down # skip"), ('P', Some((1, 0, 1))));
    assert_eq!(tally("bats test", "1..1\nok 1 up # skip"), ('?', Some((0, 0, 1))));
    assert_eq!(tally("node --test", "ok 1 - up\n# pass 1\n# fail 0"), ('P', Some((1, 0, 0))));
    assert_eq!(tally("pytest | tail -3", "!!!!!! KeyboardInterrupt !!!!!!\n1 passed in 0.38s").0, 'F');
}
