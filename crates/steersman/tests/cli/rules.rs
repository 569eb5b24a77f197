use std::fs;

use serde_json::{Value, json};

use crate::child::{Child, call, prompt, result, tool};
use crate::scratch::{Output, Scratch, names, utf16};

const PNPM: &str = "---\ncommand: npm install\naction: block\n---\n\nThis project uses pnpm.\n";
const CARRIED: &str = "app/.steersman/lessons/pnpm.md";

fn repository() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("app/README.md", "A shop.\n");
    scratch.git("app", &["init", "-b", "main"]);
    commit(&scratch);
    scratch
}

fn commit(scratch: &Scratch) {
    scratch.git("app", &["add", "."]);
    scratch.git("app", &["commit", "-m", "Work"]);
}

fn add_pnpm_rule(scratch: &Scratch) {
    scratch.run(&["rule", "add", "pnpm", "This project uses pnpm.", "--command", "npm install"]).says(0, "blocks");
}

fn slash(input: &str) -> Value {
    json!({ "kind": "command", "name": "steersman", "input": input })
}

fn approved(mut event: Value, approval: &str) -> Value {
    event["approval"] = approval.into();
    event
}

#[test]
fn a_block_gives_the_rules_words_is_counted_and_can_be_lifted_once() {
    let scratch = repository();
    add_pnpm_rule(&scratch);
    scratch.run(&["guard", "cd web && npm i"]).says(1, "block: `npm i` is against the rule \"pnpm\"");
    let mut child = Child::start(&scratch);
    child.ask("s", prompt("Add a dependency"));
    let refusal = child.ask("s", call("npm install zod"));
    assert!(refusal.contains("\"deny\"") && refusal.contains("This project uses pnpm."), "{refusal}");

    let permit = &refusal.split("/steersman allow ").nth(1).unwrap()[..8];
    child.ask("s", slash(&format!("allow {permit}")));
    assert!(!child.ask("s", call("npm install zod")).contains("deny"));
    assert!(child.ask("s", call("npm install zod")).contains("deny"));
    drop(child);
    assert_eq!(scratch.json(&["rule", "list"])["rules"][0]["fired"], 2);

    scratch.git("other", &["init"]);
    Output::of(&mut scratch.command("other", &["guard", "npm install"]), b"").says(0, "allow");
}

#[test]
fn a_rule_that_asks_is_not_waived_by_the_setting_for_unattended_runs() {
    let scratch = repository();
    scratch.write("home/steersman/config.yaml", "guard: { unattended: warn }");
    let mut child = Child::start(&scratch);
    assert!(
        child
            .ask("s", slash("rule deploys --command “make deploy” --action ask Don't ship unasked."))
            .contains("Saved")
    );
    assert!(child.ask("s", call("make deploy")).contains("Don't ship unasked."));
    let answered = json!({ "kind": "answered", "callId": "c", "approval": "unavailable" });
    assert!(child.ask("s", answered).contains("deny"));
    assert!(child.ask("s", slash("rule")).contains("asks before `make deploy`"));
}

#[test]
fn the_model_may_add_and_tighten_a_rule_and_needs_approval_to_loosen_it() {
    let scratch = repository();
    let mut child = Child::start(&scratch);
    let save = |text: &str, enforce: &str| {
        tool(
            "lessons",
            json!({ "action": "save", "name": "pnpm", "text": text, "command": "npm i", "enforce": enforce }),
        )
    };
    assert!(child.ask("s", save("Use pnpm.", "ask")).contains("/steersman forget pnpm"));
    assert!(!child.ask("s", save("Use pnpm.", "block")).contains("\"approve\""));

    let retire = tool("lessons", json!({ "action": "retire", "name": "pnpm" }));
    let replace = tool("lessons", json!({ "action": "save", "name": "new", "text": "Any.", "supersedes": "pnpm" }));
    for loosening in [save("Use pnpm.", "remind"), save("Anything goes.", "block"), retire.clone(), replace] {
        assert!(child.ask("s", loosening.clone()).contains("\"approve\""), "{loosening}");
        assert!(child.ask("s", approved(loosening, "unavailable")).contains("Nothing was changed"));
    }
    let rule = &scratch.json(&["rule", "list"])["rules"][0];
    let file = scratch.path("home/steersman/lessons").join(rule["path"].as_str().unwrap());
    assert_eq!((&rule["action"], &rule["text"]), (&json!("block"), &json!("Use pnpm.")));
    assert!(child.ask("s", call(&format!("echo > {}", file.display()))).contains("would change or remove the rule"));

    child.ask("s", approved(retire, "granted"));
    assert!(!child.ask("s", call("npm i")).contains("deny"));
}

#[cfg(unix)]
#[test]
fn a_path_rule_holds_through_links_and_a_write_inside_a_script_is_reported() {
    let scratch = repository();
    scratch.write("app/gen/api.ts", "export {};\n");
    std::os::unix::fs::symlink("gen", scratch.path("app/short")).unwrap();
    std::os::unix::fs::symlink("gen/api.ts", scratch.path("app/api.ts")).unwrap();
    commit(&scratch);
    let pattern = scratch.path("app/gen/**").display().to_string();
    scratch.run(&["rule", "add", "generated", "Edit the schema.", "--path", &pattern]).says(0, "`/gen/**`");
    for command in ["echo x > short/new.ts", "echo x >> api.ts"] {
        scratch.run(&["guard", command]).says(1, "Edit the schema.");
    }
    let mut child = Child::start(&scratch);
    let edit =
        json!({ "callId": "e", "name": "write", "arguments": { "file_path": "docs/../gen/a.ts", "content": "" } });
    assert!(child.ask("s", json!({ "kind": "call", "call": edit })).contains("deny"));

    assert!(!child.ask("s", call("./patch.sh")).contains("deny"));
    scratch.write("app/gen/api.ts", "export const patched = true;\n");
    let shown = child.ask("s", result("./patch.sh", 0, ""));
    assert!(shown.contains("changed gen/api.ts, against your rule") && shown.contains("/steersman undo"), "{shown}");
}

#[test]
fn a_rule_in_the_repository_follows_the_branch_and_reaches_worktrees() {
    let scratch = repository();
    add_pnpm_rule(&scratch);
    scratch.git("app", &["checkout", "-b", "strict"]);
    scratch.run(&["lesson", "move", "pnpm", "--to", "repo"]).says(0, "Commit it");
    assert_eq!(scratch.read("app/.steersman/lessons/preferences/mem_pnpm.md"), PNPM);
    commit(&scratch);

    let mut child = Child::start(&scratch);
    assert!(child.ask("s", call("npm install")).contains("deny"));
    scratch.git("app", &["diff", "--exit-code"]);
    scratch.git("app", &["checkout", "main"]);
    assert!(!child.ask("s", call("npm install")).contains("deny"));

    scratch.git("app", &["worktree", "add", "../tree", "strict"]);
    let in_tree = |args: &[&str]| Output::of(&mut scratch.command("tree", args), b"");
    in_tree(&["guard", "npm install"]).says(1, "pnpm");
    scratch.run(&["guard", "npm install"]).says(0, "allow");
    in_tree(&["lesson", "move", "pnpm", "--to", "everywhere"]).says(0, "every project");
    scratch.run(&["guard", "npm install"]).says(1, "pnpm");
}

#[test]
fn a_lesson_goes_into_the_repository_without_personal_paths_and_is_recalled_from_there() {
    let scratch = repository();
    let script = fs::canonicalize(scratch.path("app")).unwrap().join("bin/seed");
    scratch.remember("patterns", "seeding", &format!("Seed the staging database with `{}`.", script.display()));
    assert!(scratch.json(&["lesson", "move", "seeding", "--to", "repo"])["repository"].is_string());
    assert_eq!(
        scratch.read("app/.steersman/lessons/patterns/mem_seeding.md"),
        "Seed the staging database with `bin/seed`.\n"
    );
    assert_eq!(scratch.hits("search", "seed the staging database"), ["seeding"]);

    let overwrite = tool("lessons", json!({ "action": "save", "name": "seeding", "text": "Never mind." }));
    assert!(Child::start(&scratch).ask("s", overwrite).contains("Let the agent change the repository's lesson"));
}

#[cfg(unix)]
#[test]
fn a_link_in_the_repository_is_neither_read_nor_written_through() {
    let scratch = repository();
    scratch.write("outside/diary.md", "The vault opens with a marmalade sandwich.\n");
    scratch.write(CARRIED, PNPM);
    for (target, link) in [("outside/diary.md", "diary.md"), ("outside", "preferences")] {
        std::os::unix::fs::symlink(scratch.path(target), scratch.path("app/.steersman/lessons").join(link)).unwrap();
    }
    assert_eq!(scratch.hits("search", "vault marmalade sandwich"), [""; 0]);
    scratch.run(&["rule", "add", "yarn", "No.", "--command", "yarn", "--repo"]).says(2, "through a link");
    assert_eq!(fs::read_dir(scratch.path("outside")).unwrap().count(), 1);
}

#[test]
fn a_rule_file_is_read_as_people_save_it() {
    for file in [
        utf16(PNPM),
        format!("\u{feff}\r\n{}", PNPM.replace('\n', "\r\n")).into(),
        format!("# Packages\n\n{PNPM}").into(),
        "---\nCommand: [yarn, npm install]\nACTION: Block\n---\nThis project uses pnpm.".into(),
        "---\ncommand: npm install\npath: *.lock\naction: block\n---\nThis project uses pnpm.".into(),
    ] {
        let scratch = Scratch::new();
        scratch.write(CARRIED, &file);
        scratch.run(&["guard", "npm install"]).says(1, "This project uses pnpm.");
    }
}

#[test]
fn a_broken_rule_is_named_and_blocks_nothing() {
    for (front, cause) in [
        ("command: npm install\naction: blok", "\"blok\" is no action"),
        ("command: npm install", "needs an `action`"),
        ("command: [npm install\naction: block", "cannot be read"),
        ("command: npm install && x\naction: block", "not one program"),
    ] {
        let scratch = Scratch::new();
        scratch.write(CARRIED, format!("---\n{front}\n---\nUse pnpm.\n"));
        scratch.run(&["guard", "npm install"]).says(0, "allow");
        scratch.run(&["doctor"]).says(0, "pnpm.md is not enforced").says(0, cause);
        assert_eq!(names(&scratch.json(&["rule", "list"])["rules"]), [""; 0]);
    }
}
