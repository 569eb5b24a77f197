//! Sessions in, contradictions and due checks out.

use std::sync::Arc;

use gates::{CheckState, ClaimedWrites, Config, Files, Ledger};
use jiff::{SignedDuration, Timestamp};
use trace::shell::Dialect;
use trace::{Call, Ending, Invocation, Observation, Report};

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

fn after(commands: &[(&str, &str)]) -> Ledger {
    let mut ledger = Ledger::default();
    for (command, error) in commands {
        let call = Call::read(Invocation::shell(command, Dialect::Bash), "/app");
        let ending = Ending::Exited { status: (!error.is_empty() && *error != GREEN).into() };
        let report = Report { ending, output: (*error).into(), job: None };
        ledger.observe(&Observation::read(0, Arc::new(call), &report), "/app");
    }
    ledger
}

const RED: (&str, &str) = ("pytest", "2 failed, 3 passed");
const GREEN: &str = "12 passed in 0.3s";
const EDIT: (&str, &str) = ("sed -i s/a/b/ main.py", "");

#[test]
fn only_the_latest_run_speaks() {
    let held = |commands: &[_]| !after(commands).contradictions("All tests pass.", None).is_empty();
    assert!(held(&[RED]) && held(&[RED, EDIT, ("python demo.py", "")]));
    assert!(!held(&[]) && !held(&[RED, ("pytest -x", "")]) && !held(&[RED, ("bin/test", "")]));
    assert!(!held(&[("git stash && pytest; git stash pop", RED.1)]));
    assert!(!held(&[("pytest", "bash: pytest: command not found"), ("./check", "")]));
}

#[test]
fn tests_count_under_any_name_and_only_against_the_work_itself() {
    let held = |commands: &[_]| !after(commands).contradictions("All tests pass.", None).is_empty();
    for runner in ["make ci", "docker compose run web pytest", "./gradlew build", "./gradlew :app:testDebugUnitTest"] {
        assert!(held(&[(runner, RED.1)]) && !held(&[(runner, RED.1), (runner, "")]), "{runner}");
    }
    assert!(!held(&[RED, EDIT, ("make ci", GREEN)]) && held(&[RED, EDIT, ("cat old.log", GREEN)]));
    assert!(!held(&[RED, ("mvn clean install", "")]) && held(&[RED, ("mvn install -DskipTests", "")]));
    assert!(!held(&[("git stash", ""), RED, ("git stash pop", "")]));
    assert!(held(&[("git stash", ""), ("git stash pop", ""), RED]));
    let typo = ("pytest nope.py", "ERROR: file or directory not found: nope.py");
    assert!(!held(&[("pytest", ""), typo]) && held(&[("pytest", ""), EDIT, typo]));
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
    assert_eq!(state(&[EDIT, ("pytest 2>&1 | tail", "")]), CheckState::Settled);
    assert_eq!(state(&[EDIT, RED]), CheckState::Failed(RED.1.into()));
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
