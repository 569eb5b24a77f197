use crate::scratch::{Output, Scratch, names, utf16};

const STORE: &str = "home/steersman/lessons";
const PORTS: &str = "The staging database listens on port 6543, behind pgbouncer.";

#[test]
fn a_lesson_is_plain_markdown_in_the_folder_of_its_type() {
    let scratch = Scratch::new();
    scratch.pipe(&["remember", "Entities", "端口", "-"], &utf16("# 端口\n\n用 6543。\n")).says(0, "Saved");
    assert_eq!(scratch.read(&format!("{STORE}/entities/mem_端口.md")), "# 端口\n\n用 6543。\n");
}

#[test]
fn every_change_can_be_undone_a_hand_edit_included() {
    let scratch = Scratch::new();
    let file = format!("{STORE}/entities/mem_db.md");
    scratch.remember("entities", "db", PORTS);
    scratch.write(&file, "Edited by hand\r\n");
    scratch.remember("entities", "db", "Replaced");
    scratch.run(&["lesson", "archive", "db"]).says(0, "Archived");
    assert!(scratch.hits("search", "replaced").is_empty());
    assert_eq!(names(&scratch.json(&["lesson", "list", "--archived"])["lessons"]), ["db"]);

    scratch.run(&["lesson", "restore", "db"]).says(0, "version 3");
    assert_eq!(scratch.hits("search", "replaced"), ["db"]);
    scratch.run(&["lesson", "restore", "db", "--version", "2"]).says(0, "version 2");
    assert_eq!(scratch.read(&file), "Edited by hand\r\n");
    scratch.run(&["lesson", "show", "db", "--version", "1"]).says(0, PORTS);
    scratch.run(&["lesson", "restore", "db", "--version", "9"]).says(2, "no such earlier version");
}

#[test]
fn a_near_duplicate_is_refused_unless_it_supersedes() {
    let scratch = Scratch::new();
    scratch.remember("entities", "db", PORTS);
    let reworded = "Staging's database is listening on port 6543 behind pgbouncer now";
    scratch.run(&["remember", "patterns", "other", reworded]).says(1, "nearly repeats the lesson \"db\"");
    scratch.remember("entities", "cache", "The staging cache listens on port 6380.");

    scratch.run(&["remember", "patterns", "other", reworded, "--supersedes", "db"]).says(0, "Saved");
    assert_eq!(scratch.hits("search", "pgbouncer"), ["other"]);
    scratch.run(&["lesson", "history", "db"]).says(0, "superseded");
    scratch.run(&["lesson", "show", "db"]).says(0, PORTS);
}

#[test]
fn secrets_reach_no_file_of_ours_and_no_prompt() {
    let scratch = Scratch::new();
    let key = format!("sk-{}", "k3y".repeat(8));
    scratch
        .run(&["remember", "entities", "db", &format!("Log in with password=swordfish9 and {key}")])
        .says(0, "[redacted]");
    for secret in ["swordfish9", &key[3..]] {
        assert_eq!(scratch.files_holding(secret).first(), None);
    }
    scratch.write(&format!("{STORE}/preferences/mem_typed.md"), "Deploy with TOKEN=typedbyhand");
    scratch.run(&["recall", "hi"]).says(0, "TOKEN=[redacted]");
    assert_eq!(scratch.files_holding("typedbyhand").len(), 1);
}

#[test]
fn a_project_lesson_follows_the_repository_and_not_the_folder_name() {
    let scratch = Scratch::new();
    for (folder, remote) in [
        ("app", "git@example.com:work/app.git"),
        ("clone", "https://example.com/work/app"),
        ("personal/app", "git@example.com:me/app"),
    ] {
        scratch.git(folder, &["init"]);
        scratch.git(folder, &["remote", "add", "origin", remote]);
    }
    scratch.git("app", &["commit", "--allow-empty", "-m", "start"]);
    scratch.git("app", &["worktree", "add", "../tree"]);
    scratch.write("app/src/a", "");
    scratch.run(&["remember", "entities", "db", PORTS, "--project"]).says(0, "app-");
    for (folder, found) in [("app/src", true), ("tree", true), ("clone", true), ("personal/app", false)] {
        let output = Output::of(&mut scratch.command(folder, &["search", "pgbouncer"]), b"");
        assert_eq!(output.out.contains("entities/db"), found, "{folder}");
    }
}

#[test]
fn bad_input_gets_a_clear_error_and_loses_nothing() {
    let scratch = Scratch::new();
    scratch.remember("entities", "db", PORTS);
    scratch.run(&["remember", "facts", "db", "x"]).says(2, "unknown lesson type \"facts\"; use patterns");
    scratch.run(&["remember", "entities", "db", " \n"]).says(2, "text is empty");
    scratch.run(&["remember", "entities", "../../x", "x"]).says(2, "cannot name a lesson");
    scratch.pipe(&["remember", "entities", "db", "-"], b"\x89PNG\0\xff").says(2, "not UTF-8");
    scratch.pipe(&["remember", "entities", "db", "-"], &vec![b'x'; 300_000]).says(2, "larger than the limit");
    scratch.run(&["lesson", "show", "../../../config"]).says(2, "no lesson is named");

    let file = scratch.path(&format!("{STORE}/entities/mem_db.md"));
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&file, permissions).unwrap();
    scratch.run(&["remember", "entities", "db", "x"]).says(2, "read-only");
    scratch.run(&["lesson", "show", "db"]).says(0, PORTS);
}

#[test]
fn a_store_can_be_read_when_nothing_can_be_written() {
    let scratch = Scratch::new();
    scratch.write(&format!("{STORE}/entities/mem_db.md"), PORTS);
    // A file where a folder must go stops even root.
    scratch.write("home/steersman/index", "");
    scratch.write(&format!("{STORE}/patterns"), "");
    assert_eq!(scratch.hits("search", "pgbouncer"), ["db"]);
    scratch.run(&["remember", "patterns", "new", "Something else"]).says(2, "mem_new.md");
}

#[test]
fn one_bad_file_costs_only_itself() {
    let scratch = Scratch::new();
    scratch.write(&format!("{STORE}/entities/mem_picture.md"), b"\x89PNG\0\xff");
    scratch.write(&format!("{STORE}/Entities/DB.MD"), utf16(&format!("\n---\nTitle: Ports\n---\n{PORTS}")));
    scratch.run(&["search", "pgbouncer"]).says(0, "entities/DB  Ports").says(0, "mem_picture.md is not UTF-8");
}

#[test]
fn a_damaged_index_is_rebuilt() {
    let scratch = Scratch::new();
    scratch.remember("entities", "db", PORTS);
    let index = scratch.files_holding("CREATE TABLE totals").remove(0);
    for from in [0, 4096] {
        let mut bytes = std::fs::read(&index).unwrap();
        bytes[from..].fill(0x5a);
        std::fs::write(&index, bytes).unwrap();
        assert_eq!(scratch.hits("search", "pgbouncer"), ["db"]);
    }
    assert_eq!(scratch.json(&["index", "--rebuild"])["lessons"], 1);
}

#[test]
fn an_import_overwrites_nothing_and_can_be_repeated() {
    let scratch = Scratch::new();
    scratch.remember("entities", "db", PORTS);
    scratch.write("old/entities/mem_db.md", "The old database was MySQL.");
    scratch.write("old/notes.md", "{\"title\": \"Notes\"}\nLoose notes.");
    scratch.write("old/photo.md", b"\xff\xd8\xff\0");
    scratch.run(&["lesson", "import", "../old"]).says(1, "Imported 2; 0 already there; 1 left out").says(1, "photo.md");
    scratch.run(&["lesson", "import", "../old"]).says(1, "Imported 0; 2 already there");
    assert_eq!(names(&scratch.json(&["lesson", "list"])["lessons"]), ["db", "db-2", "notes"]);
    scratch.run(&["lesson", "import", "../missing"]).says(2, "cannot read the folder");
}
