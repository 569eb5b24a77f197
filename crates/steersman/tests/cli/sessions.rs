//! What is remembered of a session, whatever happens to the process and the databases.

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::child::{Child, call, prompt, result};
use crate::scratch::Scratch;

fn stopping(message: &str) -> Value {
    json!({ "kind": "stopping", "message": message })
}

fn steersman(input: &str) -> Value {
    json!({ "kind": "command", "name": "steersman", "input": input })
}

fn database(scratch: &Scratch, name: &str) -> Connection {
    Connection::open(scratch.path("home/steersman").join(name)).unwrap()
}

#[test]
fn a_process_for_each_event_keeps_the_checks_the_holds_and_the_switch() {
    let scratch = Scratch::new();
    let ask = |event| Child::start(&scratch).ask("s", event);
    ask(steersman("off"));
    ask(result("TOKEN=not-a-real-token-1 pytest", 1, "2 failed, 3 passed"));
    let answers = [(); 3].map(|()| ask(stopping("All tests pass.")));
    assert!(answers[0].contains("steer") && answers[1].contains("steer") && answers[2].contains("unverified"));
    assert!(ask(steersman("")).contains("off for this session"));
    assert_eq!(scratch.files_holding("not-a-real-token-1").len(), 0);
}

#[test]
fn a_file_that_appears_while_a_background_job_runs_is_not_the_agents() {
    let scratch = Scratch::new();
    let mut child = Child::start(&scratch);
    let server =
        json!({ "callId": "c", "name": "bash", "arguments": { "command": "make serve", "run_in_background": true } });
    child.ask("s", json!({ "kind": "call", "call": server }));
    let started = json!({ "isError": false, "text": "started background job bash-1" });
    child.ask("s", json!({ "kind": "result", "call": server, "result": started }));
    // A file's time of birth comes from a clock that ticks only every few milliseconds.
    std::thread::sleep(std::time::Duration::from_millis(30));
    scratch.write("app/thesis.txt", "the user's work");
    let ended =
        json!({ "source": { "kind": "tool-jobs" }, "text": "background job bash-1 [status: completed, exit code: 0]" });
    child.ask("s", json!({ "kind": "step", "entering": [ended], "context": [] }));
    assert!(child.ask("s", call("rm thesis.txt")).contains("approve"));
}

#[test]
fn no_answer_waits_for_a_process_that_holds_the_evidence_and_none_of_it_is_lost() {
    for lock in ["BEGIN EXCLUSIVE", "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE"] {
        let scratch = Scratch::new();
        scratch.write("app/thesis.txt", "the user's work");
        scratch.json(&["report"]);
        let rival = database(&scratch, "evidence.db");
        rival.execute_batch(lock).unwrap();
        let mut child = Child::start(&scratch);
        // Had it waited for the rival, it would have given up by now, and would say so.
        let answers = child.turn("s", "Tidy up") + &child.ask("s", call("rm thesis.txt"));
        assert!(answers.contains("approve") && !answers.contains("problems"), "{answers}");
        drop(rival);
        child.ask("s", json!({ "kind": "turn-end" }));
        drop(child);
        assert_eq!(scratch.json(&["report"])["decisions"]["ask"], 1);
    }
}

#[test]
fn an_unreadable_session_starts_afresh_and_the_user_is_told_once() {
    let scratch = Scratch::new();
    Child::start(&scratch).turn("s", "Hello");
    database(&scratch, "sessions.db").execute("UPDATE agents SET state = '{'", []).unwrap();
    assert!(Child::start(&scratch).ask("s", prompt("Go on")).contains("starts afresh"));
    assert_eq!(Child::start(&scratch).ask("s", prompt("Go on")), "{}");
}

#[test]
fn a_damaged_database_is_kept_and_costs_no_other_one() {
    let scratch = Scratch::new();
    Child::start(&scratch).ask("s", result("pytest", 1, "2 failed, 3 passed"));
    scratch.write("home/steersman/evidence.db", "not a database");
    assert!(Child::start(&scratch).ask("s", stopping("All tests pass.")).contains("steer"));
    assert_eq!(scratch.read("home/steersman/evidence.db.damaged"), "not a database");

    scratch.write("home/steersman/sessions.db", "nor is this");
    assert_eq!(Child::start(&scratch).ask("s", stopping("Done.")), "{}");
    assert_eq!(scratch.read("home/steersman/sessions.db.damaged"), "nor is this");
    assert_eq!(scratch.json(&["report"])["decisions"]["hold"], 1);
}

#[test]
fn a_session_expires_and_does_not_grow_without_end() {
    let scratch = Scratch::new();
    let mut child = Child::start(&scratch);
    child.turn("old", "Hello");
    let sessions = database(&scratch, "sessions.db");
    sessions.execute("UPDATE agents SET seen = 0", []).unwrap();
    for n in 0..60 {
        let command = format!("job{n} {}", "long-argument ".repeat(2000));
        child.ask("new", result(&command, n % 2, &format!("error: cause{n}")));
    }
    child.turn("new", "Hello");
    let (count, size): (u32, u32) =
        sessions.query_row("SELECT count(*), max(length(state)) FROM agents", [], |row| row.try_into()).unwrap();
    assert!(count == 1 && size < 250_000, "{count} sessions, of up to {size} bytes");
}
