//! Homes as released versions left them. None of them is ever edited: a new format adds a new one.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::child::Child;
use crate::dashboard::Ui;
use crate::hook::Hooked;
use crate::scratch::{Output, Scratch, names};

fn copy_of(home: &str) -> Scratch {
    let (scratch, root) = (Scratch::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/homes").join(home));
    for file in walkdir::WalkDir::new(&root).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        scratch.write(&format!("home/{}", store::slashed(&root, file.path())), fs::read(file.path()).unwrap());
    }
    scratch
}

#[test]
fn format_1_keeps_its_settings_lessons_and_evidence() {
    let scratch = copy_of("v1");
    scratch.run(&["config"]).says(0, "injectTopK: 2");
    assert_eq!(names(&scratch.json(&["lesson", "list", "--all"])["lessons"]).len(), 2);
    scratch.run(&["lesson", "show", "staging-db", "--version", "1"]).says(0, "5432");
    scratch.run(&["lesson", "restore", "old-cache"]).says(0, "Restored");

    let report = scratch.json(&["report", "--days", "65535"]);
    assert_eq!([&report["days"][0]["sessions"], &report["days"][0]["repeatedErrors"]], [2, 1]);
    let learnt = &report["bestLessons"][0];
    assert!(learnt["learnt"] == true && learnt["record"]["cleared"] == 1, "{learnt}");
    assert_eq!(scratch.json(&["status"])["sessions"][0]["failures"], 1);
    assert!(Child::start(&scratch).turn("second", "Which port has the staging database?").contains("6543"));
}

#[test]
fn the_sessions_of_format_1_become_stories_and_count() {
    let scratch = copy_of("v1");
    // The released home has a reused fix. These are a stopped call and a claim that was held twice, as it stored them.
    let old = store::database::open_or_renew(&scratch.path("home/steersman/evidence.db"), &[""]).unwrap().0;
    let rows = r#"INSERT INTO sessions VALUES ('old', 'app-dae668e4', 'Start over', 9, 9);
        INSERT INTO calls VALUES (NULL, 'old', 0, 11, 'git reset --hard', 'refusal', NULL, NULL, 0.1, 'fast');
        INSERT INTO decisions VALUES (NULL, 'old', 10, 0, 1, 'ask', 'git-discard', 'It discards changes.'),
            (NULL, 'old', 12, NULL, 1, 'hold', 'no test has run', 'You said "Tests pass.", but no test has run'),
            (NULL, 'old', 13, NULL, 1, 'hold', 'no test has run', 'You said "Tests pass.", but no test has run')"#;
    old.execute_batch(rows).unwrap();
    drop(old);

    assert_eq!(
        scratch.json(&["report", "--days", "65535"])["helped"],
        json!({ "mistakesStopped": 1, "workBroughtBack": 0, "falseClaimsHeld": 1, "fixesReused": 1 })
    );
    let ui = Ui::start(&scratch);
    assert_eq!((ui.sessions("all").len(), &ui.sessions("wrong")[0]["id"]), (3, &json!("old")));
    let story = ui.ask(json!({ "call": "session", "id": "old", "spot": {}, "width": 600 }));
    assert_eq!(story["moments"][0]["moment"], json!({ "kind": "prompt", "text": "Start over" }));
}

/// Stores a lesson as an earlier `format` learnt it, in which `fix` followed a failing `make`. Returns its file.
fn learnt_before(scratch: &Scratch, format: u32, name: &str, fix: &str) -> String {
    let text = format!("`make` failed (linux): `error: no {name} toolkit`\nWhat worked: `{fix}`");
    let id = lessons::LessonId::new(&lessons::Scope::Global, lessons::Kind::Experiences, name).unwrap();
    let revision = lessons::Lesson::parse(id, &text).revision();
    let origin = format!("format: {format}, signature: 'error: no {name} toolkit', system: linux, fix: command");
    let path = format!("home/steersman/lessons/experiences/mem_{name}.md");
    scratch.write(&path, format!("---\r\nlearnt: {{ {origin}, revision: '{revision}' }}\r\n---\r\n\r\n{text}\r\n"));
    path
}

fn is_recalled(scratch: &Scratch, name: &str) -> bool {
    scratch.hits("recall", &format!("I get error: no {name} toolkit")).iter().any(|hit| hit == name)
}

#[test]
fn lessons_of_earlier_formats_stay_and_are_withheld_unless_they_pass_or_were_edited() {
    for format in [1, 2] {
        let scratch = Scratch::new();
        learnt_before(&scratch, format, "audio", "AUDIO=0 make");
        let wrong = learnt_before(&scratch, format, "video", "cargo fmt");
        let edited = learnt_before(&scratch, format, "fonts", "cargo fmt");
        scratch.write(&edited, scratch.read(&edited) + "Odd, but it works.\n");
        let (old, by_hand) = (scratch.read(&wrong), scratch.read(&edited));

        assert_eq!(names(&scratch.json(&["lesson", "list"])["lessons"]), ["audio", "fonts", "video"]);
        assert_eq!(["audio", "fonts", "video"].map(|name| is_recalled(&scratch, name)), [true, true, false]);
        scratch.run(&["curate"]).says(0, "video: withheld until it is learnt again, as what worked was another");
        assert_eq!(names(&scratch.json(&["curate"])["withheld"]), ["video"]);
        assert!(scratch.read(&wrong).contains("format: 3") && scratch.read(&edited) == by_hand);
        let history = scratch.json(&["lesson", "history", "video"]);
        let kept = Path::new(history["versions"][0]["folder"].as_str().unwrap()).join("lesson.md");
        assert_eq!(fs::read_to_string(kept).unwrap(), old);

        scratch.write(&wrong, scratch.read(&wrong) + "Odd, but it works.\n");
        assert!(is_recalled(&scratch, "video"));
    }
}

#[test]
fn an_old_lesson_that_cannot_be_migrated_is_withheld_all_the_same() {
    let scratch = Scratch::new();
    let bypass = learnt_before(&scratch, 1, "video", "HUSKY=0 make");
    scratch.write("home/steersman/history", "a file where the folder must go");
    assert!(!is_recalled(&scratch, "video") && scratch.read(&bypass).contains("format: 1"));

    fs::remove_file(scratch.path("home/steersman/history")).unwrap();
    assert_eq!(scratch.json(&["curate"])["withheld"][0]["why"], "bypass");
    assert!(scratch.read(&bypass).contains("format: 3"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_released_fix_keeps_its_line_and_a_withheld_lesson_comes_back_when_it_is_learnt_again() {
    let scratch = second_home();
    scratch.run(&["lesson", "export"]).says(0, "- test: `uv run pytest`");
    scratch.run(&["lesson", "restore", "pytest-not-found", "--version", "1"]).says(0, "Restored");
    assert_eq!(scratch.json(&["curate"])["withheld"][0]["why"], "no-fix");

    let session = Hooked::new(&scratch, "claude");
    assert!(session.shell("pytest", 127, "bash: pytest: command not found").is_silent());
    session.shell("tox", 0, "3 passed in 0.1s");
    assert_eq!(scratch.json(&["curate"])["withheld"], json!([]));
    scratch.run(&["lesson", "show", "pytest-not-found"]).says(0, "What worked: `tox`");
}

#[test]
fn the_evidence_of_both_releases_keeps_its_calls_and_sightings_and_loses_its_table_of_permits() {
    for (home, format) in [("v1", 1), ("v2", 2)] {
        let scratch = copy_of(home);
        let count = |format: usize, rows: &str| -> u32 {
            let database =
                store::database::open_or_renew(&scratch.path("home/steersman/evidence.db"), &[""; 4][..format]);
            database.unwrap().0.query_row(&format!("SELECT count(*) FROM {rows}"), [], |row| row.get(0)).unwrap()
        };
        let (permits, calls) = ("sqlite_schema WHERE name = 'permits'", count(format, "calls"));
        let sightings = count(format, "sightings");
        assert!(count(format, permits) == 1 && calls > 0 && sightings > 0);
        scratch.json(&["status"]);
        assert_eq!((count(4, permits), count(4, "calls")), (0, calls));
        assert_eq!(count(4, "sightings WHERE at > 0"), sightings);
    }
}

#[test]
fn format_1_keeps_its_skills_and_proposals() {
    let scratch = copy_of("v1");
    assert_eq!(scratch.json(&["skill", "show", "ship"])["uses"], 1);
    scratch.run(&["skill", "diff", "ship"]).says(0, "+Run just.");
    scratch.run(&["review"]).says(0, "Nothing has changed");
    if cfg!(unix) {
        // One was interrupted before the home was kept.
        assert_eq!(scratch.json(&["evolve", "ship", "--tasks", "../home/tasks.yaml"])["rollouts"], 3);
    }
    let proposals = scratch.json(&["proposal", "list"]);
    scratch.run(&["proposal", "accept", proposals["proposals"][0]["id"].as_str().unwrap()]).says(0, "accepted");
    scratch.run(&["skill", "show", "ship"]).says(0, "then check");
    scratch.run(&["skill", "restore", "lint"]).says(0, "Restored");
}

#[test]
fn format_1_keeps_what_is_shared() {
    let scratch = copy_of("v1");
    let database = store::database::open_or_renew(&scratch.path("home/steersman/openviking.db"), &[""]).unwrap().0;
    let shared = || database.query_row("SELECT count(*) FROM shared", [], |row| row.get::<_, u32>(0)).unwrap();
    assert_eq!(shared(), 1);
    let mut unshare = scratch.command("app", &["lesson", "unshare", "staging-db"]);
    Output::of(unshare.env("OPENVIKING_URL", "http://127.0.0.1:9"), b"").says(0, "no longer shared");
    assert_eq!(shared(), 0);
}

/// The second home, with a clone of the project that its sessions worked in.
fn second_home() -> Scratch {
    let scratch = copy_of("v2");
    scratch.git("app", &["init"]);
    scratch.git("app", &["remote", "add", "origin", "git@example.com:acme/shop.git"]);
    scratch
}

#[test]
fn format_2_keeps_its_rules_lessons_and_evidence() {
    let scratch = second_home();
    scratch.run(&["guard", "pip install six"]).says(1, "This project uses uv.");
    assert_eq!(scratch.json(&["rule", "list"])["rules"][0]["fired"], 1);
    scratch.run(&["lesson", "show", "pytest-not-found"]).says(0, "uv run pytest");
    assert_eq!(
        scratch.json(&["report", "--days", "65535"])["helped"],
        json!({ "mistakesStopped": 1, "workBroughtBack": 0, "falseClaimsHeld": 0, "fixesReused": 1 })
    );
    assert_eq!(Ui::start(&scratch).sessions("all").len(), 3);
}

#[test]
fn format_2_keeps_its_sessions_permits_and_receipts() {
    let scratch = second_home();
    assert_eq!(scratch.json(&["receipt", "first"])["checks"][0]["command"], "uv run pytest");
    let mut child = Child::start(&scratch);
    let mut typed = |input| child.ask("third", json!({ "kind": "command", "name": "steersman", "input": input }));
    let state = typed("status");
    assert!(state.contains("off for this session") && !state.contains("\"problems\""), "{state}");
    assert!(typed("allow 98de11d5").contains("pip install stripe"));
}

#[cfg(unix)]
#[test]
fn format_2_keeps_its_snapshots() {
    let scratch = second_home();
    // Snapshots belong to one folder and expire, so these are moved here and to today.
    let log = store::database::open_or_renew(&scratch.path("home/steersman/snapshots/log.db"), &[""]).unwrap().0;
    let root = fs::canonicalize(scratch.path("app")).unwrap().into_os_string().into_encoded_bytes();
    log.execute("UPDATE copies SET root = ?", [&root]).unwrap();
    log.execute("UPDATE steps SET root = ?, at = 1000 * unixepoch()", [&root]).unwrap();
    drop(log);

    assert_eq!(scratch.json(&["undo", "5", "--yes"])["restored"], json!(["plan.md"]));
    assert_eq!(scratch.read("app/plan.md"), "Sell gift cards from March.\n");
}

#[cfg(unix)]
#[test]
fn format_2_lists_and_undoes_edits_of_committed_files_and_knows_what_was_undone() {
    let scratch = second_home();
    scratch.sh("echo old > a.py; git add .; git commit -qm first; echo new > a.py; echo new > made.py");
    let kept = json!({ "Kept": { "object": "7aa7a5359173d05b63cfd682e3c38487f3cb4f7f1d60659fe59fab1505977d4c", "size": 4, "mode": 0o644 } });
    let blob = scratch.sh("chmod 644 *.py; git rev-parse HEAD:a.py");
    let committed = json!({ "Committed": { "repository": "", "blob": blob.trim(), "mode": 0o100644 } });
    let entries = ["a.py", "made.py"].map(|name| json!([name, { "version": kept, "stamp": null, "is_users": false }]));
    let state = json!({ "repositories": [], "entries": entries, "unseen": [], "uncovered": [] });
    let edit = json!({ "name": "a.py", "before": committed, "after": kept });
    let root = fs::canonicalize(scratch.path("app")).unwrap().into_os_string().into_encoded_bytes();
    let log = store::database::open_or_renew(&scratch.path("home/steersman/snapshots/log.db"), &[""]).unwrap().0;
    log.execute("UPDATE copies SET root = ?, state = ?", (&root, state.to_string())).unwrap();
    log.execute("UPDATE steps SET root = ?, at = 1000 * unixepoch(), undone_by = 6", [&root]).unwrap();
    log.execute(
        "INSERT INTO steps VALUES (4, ?, 1000 * unixepoch() - 9, 'agent', 'second', 0, NULL, 'Edit', NULL, NULL)",
        [&root],
    )
    .unwrap();
    log.execute("INSERT INTO changes VALUES (0, 4, ?)", [edit.to_string()]).unwrap();
    drop(log);

    let listed = scratch.json(&["undo", "--list"]);
    let changed: Vec<_> =
        listed["snapshots"].as_array().unwrap().iter().map(|step| step["changed"][0].clone()).collect();
    assert_eq!(changed, ["plan.md", "a.py"]);
    scratch.run(&["guard", "rm made.py"]).says(0, "allow");
    assert_eq!((&scratch.undo("")["restored"], scratch.read("app/a.py")), (&json!(["a.py"]), "old\n".into()));
}
