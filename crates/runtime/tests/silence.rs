//! A process that lasts for one event must not pay for wording that no one reads. This test has a process to itself,
//! since a catalogue that has been parsed stays so.

use engine::{Event, Session};
use jiff::Timestamp;
use runtime::Replay;
use shell::Dialect;
use store::Home;
use trace::{Ending, Invocation, Report};

#[test]
fn events_that_are_answered_with_silence_parse_no_catalogue() {
    let scratch = tempfile::tempdir().unwrap();
    let replay = Replay::in_scratch(&Home::new(scratch.path()), settings::Config::default()).unwrap();
    let mut session = Session { id: "one".into(), cwd: "/app".into(), ..Session::default() };
    let mut handle = |event| replay.handle(&mut session, event, Timestamp::UNIX_EPOCH).actions;
    let call = |command| Invocation::shell(command, Dialect::Bash);
    let failure =
        Report { ending: Ending::Exited { status: 1 }, output: "1 failed, 2 passed in 0.1s".into(), job: None };
    for event in [
        Event::Step { prompt: Some("Do the tests pass?".into()), context: None },
        Event::Call(call("pytest")),
        Event::Result(call("pytest"), failure),
        Event::LastWord("One of them fails.".into()),
    ] {
        assert_eq!(handle(event), []);
    }
    assert_eq!(words::parsed_areas(), [""; 0]);

    assert_ne!(handle(Event::Call(call("docker volume rm data"))), []);
    assert!(words::parsed_areas().contains(&"guard"));
}
