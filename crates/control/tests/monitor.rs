//! Short runs in, notices and gauges out.

use std::sync::Arc;
use std::time::Duration;

use control::{Config, Gauges, Mode, Monitor, Notice, Sandbox, wording};
use jiff::{SignedDuration, Timestamp};
use proptest::prelude::*;
use serde_json::{Value, json};
use shell::Dialect;
use trace::{Call, Edit, Ending, Intent, Invocation, Observation, Report};

fn intent(arguments: &Value) -> Intent {
    let text = |name: &str| arguments[name].as_str().map(String::from);
    match (text("command"), text("new_string")) {
        (Some(command), _) => Intent::Shell { command, dialect: Dialect::Bash, abridged: false },
        (_, Some(to)) => {
            Intent::Write { path: "a.py".into(), whole: false, edits: vec![Edit { from: text("old_string"), to }] }
        }
        _ if arguments["job_id"].is_string() => Intent::Wait,
        _ => Intent::Read,
    }
}

#[derive(Default)]
struct Run {
    config: Config,
    monitor: Monitor,
    notices: Vec<Notice>,
    now: Timestamp,
}

impl Run {
    fn call(&mut self, tool: &str, arguments: Value, status: i32, output: &str) -> &mut Self {
        self.monitor.handle_request(false);
        self.in_same_request(tool, arguments, status, output)
    }

    fn in_same_request(&mut self, tool: &str, arguments: Value, status: i32, output: &str) -> &mut Self {
        let call = Arc::new(Call::read(
            Invocation { tool: tool.into(), intent: intent(&arguments), arguments, ..Invocation::default() },
            "/app",
        ));
        self.notices.extend(self.monitor.handle_call(&call, &self.config, self.now));
        self.monitor.handle_return(tool, Duration::from_millis(tool.len() as u64));
        let observation =
            Observation::read(0, call, &Report { ending: Ending::Exited { status }, output: output.into(), job: None });
        self.notices.extend(self.monitor.handle_outcome(&observation, &self.config, self.now).notices);
        self
    }

    fn bash(&mut self, command: &str, status: i32, output: &str) -> &mut Self {
        self.call("bash", json!({ "command": command }), status, output)
    }

    fn edit(&mut self, from: &str, to: &str) -> &mut Self {
        self.call("edit", json!({ "file_path": "a.py", "old_string": from, "new_string": to }), 0, "edited")
    }

    /// Different calls that meet one error.
    fn failures(&mut self, count: usize) -> &mut Self {
        for n in 0..count {
            self.bash(&format!("step{n}"), 1, &format!("error: no licence {}", "long ".repeat(99)));
        }
        self
    }

    /// Different calls, with different errors where they fail.
    fn outcomes(&mut self, failures: &[bool]) -> &mut Self {
        for (n, failed) in failures.iter().enumerate() {
            self.bash(&format!("step{n}"), (*failed).into(), &format!("error: cause{n} {}", "long ".repeat(99)));
        }
        self
    }

    fn detectors(&self) -> Vec<&str> {
        self.notices.iter().map(|notice| notice.detector).collect()
    }

    fn gauges(&self) -> Gauges {
        self.monitor.gauges(&self.config, self.now)
    }
}

fn times(count: usize, mut step: impl FnMut(&mut Run, usize) -> &mut Run) -> Run {
    let mut run = Run::default();
    (0..count).for_each(|n| _ = step(&mut run, n));
    run
}

#[test]
fn three_failures_give_one_notice_and_the_deep_mode() {
    let run = times(3, |run, _| run.bash("make", 2, "ld: cannot find -lssl"));
    insta::assert_snapshot!(run.notices[0].text, @r#"Steersman: `make` gave the same result 3 times with nothing changed between. The error: "ld: cannot find -lssl". Running it again will not help. Use what it told you, or change something first."#);
    assert_eq!(run.notices.len(), 1);
    assert!(wording::gauges(&run.gauges(), &run.config).starts_with("mode: deep\npHat: 0.488\nhealth: 35\n"));
}

#[test]
fn failures_that_go_on_end_in_being_told_to_stop_once() {
    assert_eq!(Run::default().failures(14).detectors(), ["divergence", "stop"]);
    assert_eq!(Run::default().outcomes(&[true; 14]).detectors(), ["stop"]);
    assert_eq!(times(14, |run, _| run.bash("make", 2, "error: x")).detectors(), ["repeat", "stop"]);
}

#[test]
fn each_way_of_being_stuck_is_named_once() {
    let recurring = times(8, |run, n| {
        run.bash(&format!("serve --workers {n}"), 1, "error: port in use").bash(&format!("cat f{n}"), 0, "")
    });
    assert_eq!(recurring.detectors(), ["recurring-error"]);
    let cycle = times(5, |run, _| run.bash("a", 0, "").bash("b", 0, "").bash("c", 0, "").bash("d", 0, ""));
    assert_eq!(cycle.detectors(), ["cycle"]);
    assert_eq!(
        times(2, |run, n| run.edit("x", "y").bash(&format!("t{n}"), 0, "").edit("y", "x")).detectors(),
        ["reverted-edits"]
    );
    let by_sed = times(2, |run, n| {
        run.bash("sed -i s/x/y/ f", 0, "").bash(&format!("t{n}"), 0, "").bash("sed -i 's/y/x/' f", 0, "")
    });
    assert_eq!(by_sed.detectors(), ["reverted-edits"]);
    let file_named_first = times(2, |run, n| {
        let sed = |script| format!("sed -i src/a.rs -e {script}");
        run.bash(&sed("s/x/y/"), 0, "").bash(&format!("t{n}"), 0, "").bash(&sed("s/y/x/"), 0, "")
    });
    assert_eq!(file_named_first.detectors(), ["reverted-edits"]);
}

#[test]
fn waiting_and_progress_are_no_loop() {
    for run in [
        times(9, |run, _| run.bash("sleep 5; curl localhost", 7, "curl: (7) Failed to connect")),
        times(9, |run, _| run.bash("curl localhost/health", 0, "starting").bash("sleep 5", 0, "")),
        times(9, |run, _| run.call("job_output", json!({ "job_id": "1" }), 0, "")),
        times(9, |run, n| run.bash("cat progress", 0, &format!("{n}%"))),
        times(9, |run, n| run.edit("a", &format!("b{n}")).bash("git status", 0, "modified: a.py")),
        times(9, |run, n| run.edit("a", &format!("b{n}")).bash("pytest", 1, &format!("{} failed", 20 - n))),
    ] {
        assert_eq!(run.detectors(), [""; 0]);
    }
}

#[test]
fn a_loop_is_seen_through_noise_and_spelling() {
    let spellings = ["./sync -a -b", "./sync -b -a 2>&1 | tail -n 4", "cd /app && ./sync -a -b --verbose"];
    let run = times(3, |run, n| run.bash(spellings[n], 0, &format!("10:00:0{n} pid {n}71: nothing was sent")));
    assert_eq!(run.detectors(), ["repeat"]);
}

#[test]
fn polling_by_any_tool_is_left_alone_until_it_has_long_brought_nothing() {
    let poll = |count| times(count, |run, _| run.bash("cloudctl show db", 0, "state: provisioning"));
    assert_eq!(poll(14).detectors(), [""; 0]);
    assert_eq!(poll(40).detectors(), ["stalled-polling"]);
    let moving = times(40, |run, n| run.bash("sleep 9", 0, "").bash("cat count", 0, &format!("{n} rows")));
    assert_eq!(moving.detectors(), [""; 0]);
}

#[test]
fn one_error_recurs_only_without_progress() {
    let red = |failed: usize| format!("FAILED t.py::test_a - KeyError: 'k'\n{failed} failed, 2 passed in 1.0s");
    let attempt = |run: &mut Run, n: usize, failed| _ = run.edit("a", &format!("b{n}")).bash("pytest", 1, &red(failed));
    let (mut flat, mut falling, mut test_first) = (Run::default(), Run::default(), Run::default());
    for n in 0..6 {
        attempt(&mut flat, n, 3);
        attempt(&mut falling, n, 9 - n);
        attempt(&mut test_first, n, 1);
        test_first.edit("c", &format!("d{n}")).bash("pytest", 0, "3 passed in 1.0s");
    }
    assert_eq!(flat.detectors(), ["recurring-error"]);
    assert_eq!([falling.detectors(), test_first.detectors()], [[""; 0]; 2]);
}

#[test]
fn a_red_test_that_is_run_in_other_ways_is_being_examined() {
    let red = "FAILED t.py::test_a - KeyError: 'k'\n1 failed in 1.0s";
    let ways = ["pytest", "pytest t.py", "pytest t.py::test_a", "pytest t.py::test_a --showlocals", "pytest -k test_a"];
    assert_eq!(times(5, |run, n| run.bash(ways[n], 1, red)).detectors(), [""; 0]);
    let mending = times(5, |run, n| run.edit("a", &format!("b{n}")).bash(ways[n], 1, red));
    assert!(mending.notices[0].text.contains("Your changes are not reaching its cause"));
}

#[test]
fn no_change_is_blamed_where_none_was_made() {
    let run = times(4, |run, n| run.bash(&format!("find{n}"), 1, "error: no index").bash(&format!("cat f{n}"), 0, ""));
    assert!(run.notices[0].text.ends_with("reach your goal with another tool."), "{:?}", run.notices);
}

#[test]
fn no_change_is_blamed_for_a_search_that_fails() {
    let search = |n: usize| json!({ "pattern": format!("name{n}") });
    let run = times(4, |run, n| run.call("grep", search(n), 1, "error: cannot start rg").edit(&format!("a{n}"), "b"));
    assert!(run.notices[0].text.ends_with("reach your goal with another tool."), "{:?}", run.notices);
}

#[test]
fn calls_that_fail_together_are_one_attempt() {
    let ask = |n: usize| json!({ "command": format!("ask helper{n}") });
    let together = times(4, |run, n| run.in_same_request("bash", ask(n), 1, "error: no such helper"));
    assert_eq!(together.detectors(), [""; 0]);
    let in_turn = times(4, |run, n| run.call("bash", ask(n), 1, "error: no such helper"));
    assert_eq!(in_turn.detectors(), ["divergence"]);
}

#[test]
fn a_patch_that_fails_at_one_file_is_one_failure() {
    let hunk = |n: usize| json!({ "old_string": format!("a{n}"), "new_string": "b" });
    let failing_at =
        |file: &str| times(4, |run, n| run.call("edit", hunk(n), 1, &format!("error: no match in {file}")));
    assert_eq!(failing_at("/app/notes.md").detectors(), [""; 0]);
    assert_eq!(failing_at("/app/a.py").detectors(), ["divergence"]);
}

#[test]
fn a_few_different_errors_are_the_way_forward() {
    assert_eq!(Run::default().outcomes(&[true; 4]).detectors(), [""; 0]);
}

#[test]
fn slips_that_are_each_mended_at_once_are_no_recurring_error() {
    let run = times(5, |run, n| {
        let slip = json!({ "file_path": "a.py", "old_string": format!("typo {n}"), "new_string": "b" });
        run.call("edit", slip, 1, "String to replace not found in file.").edit(&format!("a{n}"), "b")
    });
    assert_eq!(run.detectors(), [""; 0]);
}

#[test]
fn a_new_error_after_each_change_is_progress() {
    let run = times(9, |run, n| run.bash(&format!("sed -i s/a{n}/b/ f.c && make"), 2, &format!("error: no name{n}")));
    assert_eq!(run.detectors(), [""; 0]);
}

#[test]
fn looking_for_a_file_is_no_divergence() {
    let run = times(3, |run, n| run.bash(&format!("cat f{n}"), 1, &format!("cat: f{n}: No such file or directory")));
    assert_eq!(run.detectors(), [""; 0]);
}

#[test]
fn an_unknown_outcome_leaves_the_estimate_alone() {
    let mut run = Run::default();
    let before = run.outcomes(&[true; 2]).monitor.estimate();
    let call = Arc::new(Call::read(Invocation::shell("./deploy", Dialect::Bash), "/app"));
    let unknown = Observation::read(2, call, &Report { ending: Ending::Unreported, output: String::new(), job: None });
    run.monitor.handle_outcome(&unknown, &run.config, run.now);
    assert_eq!(run.monitor.estimate(), before);
}

#[test]
fn the_call_limit_speaks_only_once_calls_are_failing() {
    let burst = |run: &mut Run| (0..9).for_each(|n| _ = run.in_same_request("read", json!({ "path": n }), 0, ""));
    let mut run = Run::default();
    burst(&mut run);
    assert_eq!(run.detectors(), [""; 0]);
    burst(run.failures(3));
    assert_eq!(run.detectors(), ["divergence", "call-limit"]);
}

#[test]
fn the_noisy_measures_speak_only_when_asked_to() {
    let flips = [true, false, true, false, true, false, true, false];
    assert_eq!(Run::default().outcomes(&flips).detectors(), [""; 0]);
    let mut run = Run::default();
    run.config.control.verbose = true;
    assert_eq!(run.outcomes(&flips).bash("step7", 0, "").detectors(), ["oscillation", "entropy", "redundancy"]);
}

#[test]
fn a_mode_set_by_hand_holds_for_a_minute() {
    let mut run = Run::default();
    run.monitor.hold_mode(Mode::Conservative, run.now);
    let after = |seconds| run.monitor.mode(run.now + SignedDuration::from_secs(seconds));
    assert_eq!((after(59), after(60)), (Mode::Conservative, Mode::Fast));
}

#[test]
fn an_unknown_sandbox_may_be_the_narrowest() {
    assert!(Sandbox::WorkspaceWrite.widens(None) && Sandbox::WorkspaceWrite.widens(Some("read-only")));
    assert!(!Sandbox::ReadOnly.widens(None) && !Sandbox::WorkspaceWrite.widens(Some("danger-full-access")));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_laws_hold_for_any_run(failures in prop::collection::vec(any::<bool>(), 1..60)) {
        let (mut run, mut since_switch) = (Run::default(), 0);
        for failed in failures {
            let before = run.gauges();
            let after = run.outcomes(&[failed]).gauges();
            prop_assert!((after.p_hat - (0.8 * before.p_hat + 0.2 * f64::from(failed))).abs() < 1e-12);
            prop_assert!((0.0..=1.0).contains(&after.p_hat) && f64::from(after.health) <= 100.5 - 100.0 * after.p_hat);
            prop_assert!((after.mode as i32 - before.mode as i32).abs() <= 1, "the mode moves one step at a time");
            prop_assert!(after.mode <= before.mode || after.diverging || after.p_hat >= 0.6);
            since_switch += 1;
            prop_assert!(after.mode >= before.mode || (after.p_hat <= 0.15 && since_switch >= 5), "it comes down slowly");
            since_switch *= usize::from(after.mode == before.mode);
        }
        prop_assert!(run.notices.iter().all(|notice| notice.text.chars().count() <= wording::MAX_NOTICE));
        prop_assert_eq!(run.outcomes(&[false; 25]).gauges().mode, Mode::Fast, "success always leads back");
    }
}
