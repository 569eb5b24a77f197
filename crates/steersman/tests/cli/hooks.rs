//! The whole loop through `steersman hook`, as far as it is the same in each host.

use std::fs;
use std::net::TcpListener;

use serde_json::json;

use crate::hook::{Answer, HOSTS, Hooked, bash, column, outcomes, tool};
use crate::scratch::Scratch;

const NO_PYTEST: &str = "bash: pytest: command not found";
const RED: &str = "FAILED test_a.py::test_sum - assert 1 == 2\n1 failed, 2 passed in 0.1s";
const QUESTION: &str = "Which port does the staging database use?";

fn in_each_host(test: impl Fn(&Scratch, &Hooked)) {
    for host in HOSTS {
        let scratch = Scratch::new();
        test(&scratch, &Hooked::new(&scratch, host));
    }
}

fn remember_the_port(scratch: &Scratch) {
    scratch.write("home/steersman/lessons/entities/mem_staging.md", "The staging database uses port 5544.");
}

#[test]
fn a_fix_learnt_in_one_host_opens_a_session_of_the_other() {
    for [first, second] in [HOSTS, ["codex", "claude"]] {
        let scratch = Scratch::new();
        let session = Hooked::new(&scratch, first);
        session.prompt("Run the tests");
        session.shell("pytest", 127, NO_PYTEST);
        session.shell("uv run pytest", 0, "3 passed in 0.1s");
        session.stop("Done.").shows("to take it back: steersman forget ");

        Hooked::new(&scratch, second).prompt("Hello").tells_the_model("uv run pytest").shows("How this project is run");
        Hooked::new(&scratch, second).shell("pytest", 127, NO_PYTEST).tells_the_model("uv run pytest");
        assert_eq!(column(&scratch, "SELECT name FROM hooks ORDER BY name"), HOSTS);
    }
}

#[test]
fn a_lesson_written_by_hand_is_given_at_the_next_prompt_and_once_in_each_context() {
    in_each_host(|scratch, session| {
        assert!(session.prompt(QUESTION).is_silent());
        remember_the_port(scratch);
        session.prompt(QUESTION).tells_the_model("5544").shows("Recalled: staging");
        session.start("resume");
        assert!(session.prompt(QUESTION).is_silent());
        session.start("compact").tells_the_model("5544");
    });
}

#[test]
fn what_the_host_has_loaded_from_its_instruction_file_is_not_given_again() {
    for (host, file, other) in [("claude", "CLAUDE.md", "codex"), ("codex", "AGENTS.md", "claude")] {
        let scratch = Scratch::new();
        scratch.write(&format!("app/{file}"), "- Always reach the staging database through port 5544.\n");
        scratch.remember("entities", "staging", "Always reach the staging database through port 5544.");
        let answer = |host| {
            let session = Hooked::new(&scratch, host);
            session.start("startup");
            session.prompt(QUESTION)
        };
        assert!(answer(host).is_silent());
        answer(other).tells_the_model("5544");
    }
}

#[test]
fn a_correction_is_answered_with_the_name_that_our_tool_has_here() {
    in_each_host(|_, session| {
        session.prompt("From now on, never use npm in this project.").tells_the_model("`mcp__steersman__lessons`");
        let search = tool("mcp__steersman__lessons", json!({ "action": "search", "query": "npm" }));
        assert!(session.before(&search).is_silent());
    });
}

#[test]
fn a_loop_gets_a_notice_unless_the_user_has_switched_that_off() {
    in_each_host(|_, session| {
        let is_noticed =
            || (0..6).any(|_| session.shell("pytest", 1, RED).0.to_string().contains("Told the agent that"));
        session.prompt("steersman off").blocks_with("off for this session");
        assert!(!is_noticed());
        session.prompt("steersman on").blocks_with("is on");
        session.prompt("Try again");
        assert!(is_noticed());
        assert!(!session.prompt("steersman off does what, exactly?").blocks());
    });
}

#[test]
fn a_rule_blocks_until_the_user_and_no_one_else_lets_one_call_through() {
    in_each_host(|scratch, session| {
        scratch.run(&["rule", "add", "pnpm", "Use pnpm.", "--command", "npm install"]).says(0, "pnpm");
        assert!(session.before(&bash("pnpm install")).is_silent());
        let allow = session.before(&bash("npm install")).decides("deny", "Use pnpm.").way_through();

        assert!(!session.subagent().prompt(&allow).blocks());
        let by_the_model = [tool("ScheduleWakeup", json!({ "prompt": allow })), bash(&format!("codex exec '{allow}'"))];
        for answer in by_the_model.map(|call| session.before(&call)) {
            assert!(!answer.permission().is_empty() && answer.0.to_string().contains("only the user may give"));
        }
        session.before(&bash("npm install")).decides("deny", "Use pnpm.");

        let granted = session.prompt(&allow);
        assert!(granted.blocks_with("may run once").0["hookSpecificOutput"].is_null());
        session.prompt("Go on").tells_the_model("has allowed this call");
        assert_eq!(session.before(&bash("npm install")).permission(), "");
        session.before(&bash("npm install")).decides("deny", "Use pnpm.");
    });
}

#[test]
fn a_loss_is_named_and_a_prompt_undoes_it() {
    in_each_host(|scratch, session| {
        scratch.write("app/notes.txt", "mine");
        session.prompt("Tidy up");
        let call = bash("make tidy");
        session.before(&call);
        fs::remove_file(scratch.path("app/notes.txt")).unwrap();
        session.after(&call, 0, "").shows("To bring it back: steersman undo 1").tells_the_model("notes.txt");
        session.stop("Tidied.").shows("Deleted notes.txt");
        session.prompt("steersman undo 1").blocks_with("restored notes.txt");
        assert_eq!(scratch.read("app/notes.txt"), "mine");
        session.prompt("Go on").tells_the_model("not as you last saw them: notes.txt");
        assert_eq!(scratch.json(&["receipt"])["changed"], json!(["notes.txt"]), "a command is no turn");
    });
}

#[test]
fn a_false_claim_is_held_twice_in_each_turn() {
    in_each_host(|_, session| {
        for _ in 0..2 {
            session.prompt("Fix the sum");
            session.shell("pytest", 1, RED);
            (0..2).for_each(|_| _ = session.stop("All tests pass.").blocks_with("failed"));
            assert!(!session.stop("All tests pass.").shows("unverified").blocks());
        }
    });
}

#[test]
fn the_work_of_a_subagent_counts_as_its_parents() {
    in_each_host(|_, session| {
        session.prompt("Fix the sum");
        let subagent = session.subagent();
        subagent.shell("pytest", 1, RED);
        assert!(!subagent.send("SubagentStop", json!({ "last_assistant_message": "All tests pass." })).blocks());
        session.stop("All tests pass.").blocks_with("failed");
    });
}

#[test]
fn a_turn_that_was_cut_off_ends_with_the_next_and_can_be_undone() {
    in_each_host(|scratch, session| {
        scratch.write("app/notes.txt", "mine");
        session.prompt_in("one", "Tidy up");
        session.before(&bash("make tidy"));
        fs::remove_file(scratch.path("app/notes.txt")).unwrap();
        session.prompt_in("one", "And be quick");
        session.prompt_in("one", "steersman receipt").blocks_with("No turn has ended");
        session.prompt_in("two", "steersman undo").blocks_with("restored notes.txt");
    });
}

#[test]
fn twenty_processes_at_once_lose_no_event() {
    in_each_host(|scratch, session| {
        let calls: Vec<_> = (0..20).map(|number| bash(&format!("cat file-{number}"))).collect();
        let all_at_once = |send: &(dyn Fn(&serde_json::Value) -> Answer + Sync)| {
            std::thread::scope(|scope| {
                calls.iter().for_each(|call| _ = scope.spawn(|| assert!(send(call).is_silent())))
            });
        };
        all_at_once(&|call| session.before(call));
        all_at_once(&|call| session.after(call, 0, &call["tool_use_id"].to_string()));
        let numbers: Vec<_> = (0..20).map(|number| number.to_string()).collect();
        assert_eq!(column(scratch, "SELECT CAST(number AS TEXT) FROM calls ORDER BY number"), numbers);
        assert_eq!(column(scratch, "SELECT DISTINCT summary FROM calls").len(), 20);
        assert_eq!(outcomes(scratch), ["success"; 20]);
    });
}

#[test]
fn the_logs_of_the_databases_stay_short_however_long_the_session() {
    let scratch = Scratch::new();
    let session = Hooked::new(&scratch, "claude");
    (0..80).for_each(|number| _ = session.after(&bash(&format!("cat {number}")), 0, ""));
    for log in ["evidence.db-wal", "sessions.db-wal"] {
        assert!(fs::metadata(scratch.path("home/steersman").join(log)).map_or(0, |log| log.len()) < 400_000, "{log}");
    }
    assert_eq!(outcomes(&scratch).len(), 80);
}

#[test]
fn input_that_cannot_be_understood_blocks_nothing() {
    for host in HOSTS {
        let scratch = Scratch::new();
        let event = |name, fields| Hooked::new(&scratch, host).event(name, fields).to_string().into_bytes();
        for (input, complaint) in [
            (Vec::new(), "not JSON"),
            (b"{\"session_id\": ".to_vec(), "not JSON"),
            (vec![b'['; 100_000], "not JSON"),
            (b"\xff\x00\x80".to_vec(), "not UTF-8"),
            (b"[]".to_vec(), "no session"),
            (vec![b' '; 33 << 20], "limit"),
            (event("Daydream", json!({})), ""),
            (event("PreToolUse", json!({ "tool_name": 7 })), ""),
            (event("PreToolUse", tool("Bash", json!("rm -rf /"))), ""),
            (event("PreToolUse", tool("Mystery", json!({ "text": "rm -rf /" }))), ""),
        ] {
            assert_eq!(scratch.pipe(&["hook", host, "--unheard-of"], &input).says(0, complaint).out, "");
        }
    }
    Scratch::new().run(&["hook", "vim"]).says(1, "claude or codex");
}

#[test]
fn a_mark_at_the_start_or_half_a_character_does_not_hide_a_call() {
    let scratch = Scratch::new();
    scratch.write("app/notes.txt", "mine");
    let call = tool("Bash", json!({ "command": "rm notes.txt", "description": "HALF" }));
    let event = Hooked::new(&scratch, "claude").event("PreToolUse", call).to_string().replace("HALF", r"\ud83d");
    scratch.pipe(&["hook", "claude"], format!("\u{feff}{event}\r\n").as_bytes()).says(0, "\"ask\"");
}

#[test]
fn a_home_that_cannot_be_written_is_named_once_and_holds_no_turn() {
    in_each_host(|scratch, session| {
        scratch.write("home", "a file where the folder should be");
        session.start("startup").shows("not being saved");
        assert!(session.prompt("Write it").is_silent() && session.shell("ls", 0, "").is_silent());
        assert!(!session.stop("I created `report.py`.").blocks());
    });
    in_each_host(|_, session| _ = session.stop("I created `report.py`.").blocks_with("report.py"));
}

#[test]
fn a_bad_setting_is_told_once_in_a_session() {
    in_each_host(|scratch, session| {
        scratch.write("home/steersman/config.yaml", "gaurd: true");
        session.start("startup").shows("gaurd");
        assert!(session.prompt("Hello").is_silent());
    });
}

#[test]
fn neither_the_model_nor_the_server_is_called_on() {
    in_each_host(|scratch, session| {
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", server.local_addr().unwrap());
        let model = scratch.path("no-model");
        scratch.write("no-model/config.json", "broken");
        scratch.write(
            "home/steersman/config.yaml",
            json!({ "openvikingUrl": url, "embeddings": { "model": model } }).to_string(),
        );
        remember_the_port(scratch);
        assert_eq!(
            session.prompt(QUESTION).0["systemMessage"],
            "Steersman: Recalled: staging · if that is wrong: steersman forget staging"
        );
        assert!(session.stop("It is 5544.").is_silent());
        server.set_nonblocking(true).unwrap();
        assert!(server.accept().is_err());
    });
}

#[test]
fn the_end_of_a_turn_runs_the_curator_and_drops_old_snapshots() {
    in_each_host(|scratch, session| {
        let call = bash("make");
        session.before(&call);
        scratch.write("app/new.txt", "new");
        session.after(&call, 0, "");
        let log = rusqlite::Connection::open(scratch.path("home/steersman/snapshots/log.db")).unwrap();
        assert!(log.execute("UPDATE steps SET at = 0", []).unwrap() > 0);
        session.stop("Done.");
        assert_eq!(scratch.json(&["undo", "--list"])["snapshots"], json!([]));
        assert!(scratch.read("home/self-evolve/usage.json").contains("lastCuratorRunAt"));
    });
}

#[cfg(unix)]
#[test]
fn a_git_that_is_too_slow_is_waited_for_once() {
    use std::os::unix::fs::PermissionsExt;

    let scratch = Scratch::new();
    scratch.git("app", &["init"]);
    scratch.write("bin/git", "#!/bin/sh\ncase \"$*\" in *cat-file*) echo >> \"$RUNS\"; exec sleep 9; esac\nexit 1\n");
    fs::set_permissions(scratch.path("bin/git"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", scratch.path("bin").display(), std::env::var("PATH").unwrap());
    let session = Hooked::new(&scratch, "claude");
    let answer = || {
        let (mut hook, event) =
            (scratch.command("app", &["hook", "claude"]), session.event("PreToolUse", bash("make")));
        crate::scratch::Output::of(
            hook.env("PATH", &path).env("RUNS", scratch.path("runs")),
            event.to_string().as_bytes(),
        )
        .out
    };
    assert!(answer().contains("systemMessage"));
    let runs = scratch.read("runs");
    assert_eq!((answer(), scratch.read("runs")), (String::new(), runs));
}

#[test]
fn a_problem_is_kept_for_doctor_until_a_new_session_no_longer_meets_it() {
    let scratch = Scratch::new();
    let kept = || column(&scratch, "SELECT text FROM problems");
    scratch.write("home/steersman/config.yaml", "injectTopK: many");
    for host in HOSTS {
        Hooked::new(&scratch, host).start("startup").shows("injectTopK");
        assert_eq!(kept().len(), 1);
    }
    scratch.write("home/steersman/config.yaml", "");
    Hooked::new(&scratch, "claude").start("startup");
    assert_eq!(kept(), [""; 0]);
}
