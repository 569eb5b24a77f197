//! An undo as a plan: what it takes back, what it leaves, and that it does what was shown.

use rusqlite::Connection;
use serde_json::json;

use crate::hook::{Hooked, tool, with};
use crate::scratch::{Output, Scratch};

fn turn<'a>(scratch: &'a Scratch, prompt: &str) -> Hooked<'a> {
    let session = Hooked::new(scratch, "claude");
    session.prompt(prompt);
    session
}

/// A database with a write-ahead log that stays when it is closed, as after a program is killed.
fn database(scratch: &Scratch, sql: &str) -> Connection {
    let db = Connection::open(scratch.path("app/shop.data")).unwrap();
    db.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true).unwrap();
    db.execute_batch(&format!("PRAGMA journal_mode = WAL; CREATE TABLE IF NOT EXISTS rows(x); {sql}")).unwrap();
    db
}

fn rows(scratch: &Scratch) -> (String, u32) {
    let sql = "SELECT (SELECT * FROM pragma_integrity_check), count(*) FROM rows";
    database(scratch, "").query_row(sql, [], |row| row.try_into()).unwrap()
}

/// A call that does `work`.
fn during(session: &Hooked, work: impl FnOnce()) {
    let call = crate::hook::bash("./seed.sh");
    session.before(&call);
    work();
    session.after(&call, 0, "");
}

#[test]
fn a_database_goes_back_whole_or_stays_with_its_journals() {
    for (megabytes, rows_after) in [(20, 2), (1, 3)] {
        let scratch = Scratch::repository("shop.*");
        scratch.configure(&format!("maxFileMb: {megabytes}"));
        drop(database(
            &scratch,
            "INSERT INTO rows VALUES (zeroblob(2e6)); PRAGMA wal_checkpoint(TRUNCATE); INSERT INTO rows VALUES (1)",
        ));
        during(&turn(&scratch, "Seed it"), || {
            drop(database(&scratch, "INSERT INTO rows VALUES (zeroblob(9e4)); PRAGMA wal_checkpoint(TRUNCATE)"))
        });
        scratch.undo("");
        assert_eq!(rows(&scratch), ("ok".to_owned(), rows_after));
    }
}

#[test]
fn a_database_that_is_open_stays_until_it_is_closed() {
    let scratch = Scratch::repository("shop.*");
    let server = database(&scratch, "");
    let insert = || server.execute_batch("INSERT INTO rows VALUES (1)").unwrap();
    during(&turn(&scratch, "Seed it"), insert);
    scratch.run(&["undo", "--yes"]).says(0, "a running program has it open");
    insert();
    drop(server);
    assert_eq!(rows(&scratch).1, 2);
}

#[test]
fn a_moved_folder_is_moved_back_with_the_files_that_are_too_large_to_keep() {
    let scratch = Scratch::repository("/data");
    scratch.configure("maxFileMb: 1");
    scratch.sh(
        "mkdir data; for n in $(seq 400); do echo $n > data/$n.csv; done; head -c 2000000 /dev/urandom > data/all.bin",
    );
    let before = scratch.sh("cksum data/*");
    assert!(turn(&scratch, "Rename it").run("mv data dataset").is_silent());
    let undone = scratch.undo("");
    assert_eq!((scratch.sh("cksum data/*"), scratch.has("dataset")), (before, false));
    scratch.undo(undone["id"].as_str().unwrap());
    assert_eq!((scratch.has("dataset/all.bin"), scratch.has("data")), (true, false));
}

#[test]
fn a_file_that_was_moved_in_from_outside_is_left_and_is_the_users() {
    for command in ["mv ../thesis.tex .", "./fetch.sh"] {
        let scratch = Scratch::repository("");
        scratch.sh("echo years > ../thesis.tex; sleep 0.05");
        let session = turn(&scratch, "Fetch it");
        session.run_as(command, "mv ../thesis.tex .");
        assert!(session.is_asked_about("rm thesis.tex"));
        assert_eq!(scratch.undo("")["removed"], json!([]));
        assert!(scratch.has("thesis.tex"));
    }
}

#[test]
fn what_a_checkout_or_a_merge_brought_stays_and_no_earlier_turn_is_undone_in_its_place() {
    for command in ["git checkout -q other", "git pull -q . other", "git rebase -q other", "git reset -q --keep other"]
    {
        let scratch = Scratch::repository("");
        scratch.sh("git checkout -qb other; echo theirs | tee b.py > c.py; git add .; git commit -qm theirs; git checkout -q main");
        let session = turn(&scratch, "Write a note");
        session.run("echo good > note.md");
        session.prompt("Update");
        session.run(command);
        scratch
            .run(&["undo", "--yes"])
            .says(0, "\"Update\" has nothing that can be taken back")
            .says(0, "skipped b.py: a checkout");
        assert_eq!(scratch.sh("cat b.py c.py note.md"), "theirs\ntheirs\ngood\n", "{command}");
    }
}

#[test]
fn the_agents_commit_stays_and_its_edit_is_undone_beside_what_a_pull_brought() {
    let scratch = Scratch::repository("");
    scratch.sh("git checkout -qb other; echo theirs > b.py; git commit -qam theirs; git checkout -q main");
    turn(&scratch, "Fix it").script("echo fix >> a.py; git commit -qam fix; git pull -q --rebase . other");
    assert_eq!(scratch.undo("")["restored"], json!(["a.py"]));
    assert_eq!(scratch.sh("cat a.py b.py; git log --format=%s"), "a\ntheirs\nfix\ntheirs\nfirst\n");
}

#[test]
fn a_turn_that_wrote_only_outside_the_working_copy_says_so() {
    let scratch = Scratch::repository("");
    let session = turn(&scratch, "Write a note");
    session.run("echo good > note.md");
    session.prompt("Save it elsewhere");
    let call = tool("Write", json!({ "file_path": scratch.path("elsewhere.md"), "content": "x" }));
    session.before(&call);
    scratch.write("elsewhere.md", "x");
    session.send("PostToolUse", with(&call, json!({ "tool_response": {} })));
    scratch.run(&["undo", "--yes"]).says(0, "elsewhere.md: it lies outside the working copy");
    assert!(scratch.has("note.md"));
}

#[test]
fn the_offered_undo_brings_back_many_lost_files_and_takes_back_nothing_else() {
    for count in [8, 25] {
        let scratch = Scratch::repository("");
        (0..count).for_each(|n| scratch.write(&format!("app/notes/day {n}.md"), format!("day {n}")));
        let session = turn(&scratch, "Tidy up");
        let offered = session.script("rm -r notes; echo kept >> b.py").offered_undo();
        session.edit("a.py", "a", "later");
        session.prompt(&format!("steersman undo {offered}")).blocks_with("restored notes/day 7.md");
        assert_eq!(scratch.sh("ls notes | wc -l | tr -d ' '; cat a.py b.py"), format!("{count}\nlater\nb\nkept\n"));
    }
}

#[test]
fn an_undo_does_what_its_preview_showed_or_nothing() {
    let scratch = Scratch::repository("");
    let session = turn(&scratch, "Write two files");
    let helper = session.subagent();
    helper.run("echo 1 > first.py");
    session
        .prompt("steersman undo preview")
        .blocks_with("\"Write two files\" would be taken back:\nwould remove first.py");
    let shown = scratch.json(&["undo", "--dry-run"])["plan"].as_str().unwrap().to_owned();
    helper.run("echo 2 > second.py");

    scratch.run(&["undo", "--yes", "--plan", &shown]).says(2, "nothing was taken back");
    session.prompt("steersman undo").blocks_with("nothing was taken back").blocks_with("would remove second.py");
    assert!(scratch.has("first.py") && scratch.has("second.py"));
    session.prompt("steersman undo").blocks_with("removed first.py\nremoved second.py");
}

#[test]
fn a_snapshots_undo_leaves_what_another_session_did_since() {
    let scratch = Scratch::repository("");
    turn(&scratch, "First").script("echo one | tee -a a.py >> b.py");
    turn(&scratch, "Second").script("echo two | tee -a a.py > c.py");
    let plan = scratch.undo("1");
    assert_eq!((&plan["restored"], &plan["skipped"], scratch.has("c.py")), (&json!(["b.py"]), &json!(["a.py"]), true));
}

#[test]
fn an_undo_that_cannot_write_a_file_fails_and_can_be_run_again() {
    let scratch = Scratch::repository("");
    scratch.write("app/big.txt", "x".repeat(3 << 20));
    turn(&scratch, "Tidy up").script("rm big.txt");
    // A limit on the size of files does to a write what a full disk does.
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 2048; exec \"$0\" undo --yes", env!("CARGO_BIN_EXE_steersman")]);
    Output::of(limited.current_dir(scratch.path("app")).env("DSH_HOME", scratch.path("home")), b"")
        .says(1, "skipped big.txt");
    assert_eq!(scratch.undo("")["restored"], json!(["big.txt"]));
}

#[test]
fn the_list_has_the_steps_of_each_turn_under_its_prompt() {
    let scratch = Scratch::repository("");
    let session = turn(&scratch, "Write two files");
    ["echo 1 > first.py", "echo 2 > second.py"].iter().for_each(|command| drop(session.run(command)));
    session.prompt("And a third, with the token ghp_0123456789abcdefghijABCDEFGHIJ012345");
    session.run("echo 3 > third.py");
    let listing = scratch.run(&["undo", "--list"]).out;
    let without_times: Vec<_> =
        listing.lines().map(|line| line.split_once("  The").map_or(line, |(_, rest)| rest).trim()).collect();
    assert!(without_times[0].starts_with("turn \"And a third") && !listing.contains("ghp_0"), "{listing}");
    let rest = [
        "3  echo 3 > third.py  → third.py",
        "turn \"Write two files\"",
        "2  echo 2 > second.py  → second.py",
        "1  echo 1 > first.py  → first.py",
    ];
    assert_eq!(without_times[1..], rest);
}

#[test]
fn a_diff_shows_what_the_turn_did_and_no_secret() {
    let scratch = Scratch::repository(".env");
    scratch.write("app/.env", "GREETING=hunter2\n");
    let session = turn(&scratch, "Fix it");
    session.edit("a.py", "a", "one\n\u{1b}[2Jtwo");
    session.script(
        "rm b.py; cp .env copy.txt; echo MORE=1 | tee -a copy.txt >> .env; echo 'password = \"Tr0ub4dor-3x9\"' > c.py",
    );
    session.run_as("pytest", "echo mine > notes.md");

    let shown = scratch.run(&["diff"]);
    shown
        .says(0, "--- a/a.py\n+++ b/a.py\n@@ -1 +1,2 @@\n-a\n+one\n")
        .says(0, "--- a/b.py\n+++ /dev/null")
        .says(0, "perhaps by you");
    assert!(!["hunter2", "Tr0ub4dor", "\u{1b}"].iter().any(|hidden| shown.out.contains(hidden)), "{}", shown.out);
    scratch.run(&["diff", "--color", "a.py"]).says(0, "\u{1b}[32m+one");
    scratch.run(&["diff", "--stat"]).says(0, " a.py     |    3 ++-\n").says(0, "5 files changed, +6 -2");
    let file = &scratch.json(&["diff", "1"])["files"][0];
    assert_eq!(json!([file["path"], file["change"], file["added"], file["removed"]]), json!(["a.py", "edited", 2, 1]));
    scratch.run(&["diff", "notes.md"]).says(0, "+mine");
}
