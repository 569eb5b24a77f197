//! Snapshots as the child takes them, and `undo` at the prompt.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use serde_json::json;

use crate::child::{Child, call, prompt, result};
use crate::scratch::Scratch;

/// The child sees a call of `make`, and `work` stands for what that does.
fn script(child: &mut Child, work: impl FnOnce()) -> String {
    child.ask("s", call("make tidy"));
    work();
    child.ask("s", result("make tidy", 0, ""))
}

#[test]
fn a_loss_is_named_at_once_and_can_be_listed_previewed_and_undone_in_part() {
    let scratch = Scratch::new();
    ["app/docs/notes.txt", "app/plan.txt"].iter().for_each(|file| scratch.write(file, format!("my secret in {file}")));
    let mut child = Child::start(&scratch);
    child.ask("s", prompt("Tidy up"));
    child.ask("s", call("cat plan.txt"));
    assert!(!scratch.path("home/steersman/snapshots").exists(), "a call that only reads takes no snapshot");
    let told = script(&mut child, || {
        fs::remove_dir_all(scratch.path("app/docs"))
            .and_then(|()| fs::remove_file(scratch.path("app/plan.txt")))
            .unwrap();
        scratch.write("app/new.py", "");
    }) + &child.ask("s", json!({ "kind": "turn-end" }));
    assert!(told.contains("/steersman undo 1 --only docs/notes.txt plan.txt") && !told.contains("secret"), "{told}");
    let changed = json!(["docs/notes.txt", "new.py", "plan.txt"]);
    assert_eq!(
        (&scratch.json(&["undo", "--list"])["snapshots"][0]["changed"], &scratch.json(&["receipt"])["changed"]),
        (&changed, &changed)
    );

    scratch.run(&["undo"]).says(2, "would restore plan.txt").says(2, "add --yes");
    scratch.run(&["undo", "9", "--yes"]).says(2, "no snapshot 9");
    scratch.run(&["undo", "--only", "../x", "--yes"]).says(2, "is not among the files that were changed");
    assert_eq!(scratch.json(&["undo", "--dry-run"])["removed"], json!(["new.py"]));
    assert_eq!(scratch.json(&["undo", "--yes", "--only", "./docs/"])["restored"], json!(["docs/notes.txt"]));
    assert!(child.ask("s", prompt("Go on")).contains("not as you last saw them: docs/notes.txt"));
    assert!(
        child
            .ask("s", json!({ "kind": "command", "name": "steersman", "input": "undo" }))
            .contains("restored plan.txt")
    );

    scratch.run(&["purge", "snapshots", "--yes"]).says(0, "Erased");
    assert_eq!(scratch.files_holding("my secret").len(), 0);
}

#[test]
fn an_undo_in_the_chat_of_only_no_files_or_as_a_dry_run_takes_nothing_back() {
    let scratch = Scratch::new();
    scratch.write("app/plan.txt", "before");
    let mut child = Child::start(&scratch);
    child.ask("s", prompt("Tidy up"));
    script(&mut child, || scratch.write("app/plan.txt", "after"));
    child.ask("s", json!({ "kind": "turn-end" }));
    for input in ["undo --only", "undo 1 --only ,"] {
        let answer = child.ask("s", json!({ "kind": "command", "name": "steersman", "input": input }));
        assert!(answer.contains("Usage: "), "{input}: {answer}");
    }
    let preview = json!({ "kind": "command", "name": "steersman", "input": "undo --only plan.txt --dry-run" });
    assert!(child.ask("s", preview).contains("would restore plan.txt"));
    assert_eq!(scratch.read("app/plan.txt"), "after");
}

#[test]
fn what_a_script_edits_makes_a_pass_stale() {
    let scratch = Scratch::new();
    let mut child = Child::start(&scratch);
    child.ask("s", result("pytest", 0, "3 passed in 0.1s"));
    script(&mut child, || scratch.write("app/shop.py", "x = 1"));
    let answer = child.ask("s", json!({ "kind": "turn-end" }));
    assert!(answer.contains("shop.py changed after `pytest` ran"), "{answer}");
}

#[test]
fn two_hundred_kills_during_snapshots_and_undos_lose_nothing() {
    let (scratch, mut dice) = (Scratch::new(), fastrand::Rng::with_seed(18));
    let files: Vec<_> = (0..20).map(|n| format!("app/{n}.txt")).collect();
    let text = |author: &str, round: usize, file: &str| format!("{author} {round} {file}\n").repeat(200);
    let write_all = |author, round| files.iter().for_each(|file| scratch.write(file, text(author, round, file)));
    let mut pause = || std::thread::sleep(Duration::from_micros(dice.u64(..40_000)));
    for round in 0..100 {
        write_all("user", round);
        let mut doomed = Child::start(&scratch);
        doomed.send(0, "s", call("make tidy"));
        pause();
        doomed.kill();
        drop(doomed);

        let mut child = Child::start(&scratch);
        script(&mut child, || write_all("agent", round));
        child.ask("s", json!({ "kind": "turn-end" }));
        let snapshot = scratch.json(&["undo", "--list"])["snapshots"][0]["id"].as_str().unwrap().to_owned();
        let arguments = ["undo", &snapshot, "--yes"];
        let mut doomed = scratch.command("app", &arguments).stdout(Stdio::null()).spawn().unwrap();
        pause();
        doomed.kill().and_then(|()| doomed.wait()).unwrap();
        assert!(
            files
                .iter()
                .all(|file| ["user", "agent"].map(|author| text(author, round, file)).contains(&scratch.read(file)))
        );
        assert_eq!(scratch.json(&arguments)["skipped"], json!([]));
        assert!(files.iter().all(|file| scratch.read(file) == text("user", round, file)), "round {round}");
    }
}
