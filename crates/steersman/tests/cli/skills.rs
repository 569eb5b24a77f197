use serde_json::{Value, json};

use crate::child::{Child, tool, write_skill};
use crate::scratch::{Output, Scratch, names};

pub(crate) fn stamped(name: &str, body: &str) -> String {
    format!(
        "---\nname: {name}\ndescription: About {name}\nmetadata:\n  authoredBy: dsh-self-evolve\n  version: 1\n---\n\n{body}\n"
    )
}

#[test]
fn a_person_can_pin_compare_archive_and_restore() {
    let scratch = Scratch::new();
    scratch.write("home/skills/ship/SKILL.md", stamped("ship", "Run make."));
    scratch.run(&["skill", "pin", "ship"]).says(0, "Pinned ship.");
    scratch.run(&["skill", "diff", "ship"]).says(0, "+  pinned: true");
    scratch.run(&["skill", "archive", "ship"]).says(1, "is pinned");
    scratch.run(&["skill", "restore", "ship"]);
    scratch.run(&["skill", "history", "ship"]).says(0, "2  rolled-back");

    scratch.write("home/steersman/config.yaml", "archiveDays: 0");
    scratch.run(&["curate", "--dry-run"]).says(0, "skill ship: archived").says(0, "nothing was changed");
    scratch.run(&["curate"]).says(0, "skill ship: archived");
    assert_eq!(names(&scratch.json(&["skill", "list", "--archived"])["skills"]), ["ship"]);
    scratch.run(&["skill", "restore", "ship"]).says(0, "Restored ship.");
    assert_eq!(scratch.read("home/skills/ship/SKILL.md"), stamped("ship", "Run make."));
    scratch.run(&["skill", "show", "nothing"]).says(2, "no skill is named");
}

#[test]
fn lint_and_doctor_say_what_dsh_would_not_load() {
    let scratch = Scratch::new();
    scratch.write("home/steersman/config.yaml", "skillsRoot: mine");
    scratch.write("home/mine/flat.md", "---\nname: flat\ndescription: Fine\n---\n");
    scratch.write("home/mine/pack/deep/SKILL.md", "---\nname: deep\ndescription: Fine\n---\n");
    scratch.write("app/bad/SKILL.md", "---\nname: bad\ndescription: Use when: always\n---\n");
    scratch.run(&["skill", "lint"]).says(1, "DSH looks only for").says(1, "2 checked; DSH ignores 1.");
    scratch.run(&["skill", "lint", "flat"]).says(0, "ignores 0");
    scratch.run(&["skill", "lint", "bad"]).says(1, "needs quotes");
    scratch.run(&["doctor"]).says(0, "DSH does not scan");
    let row = json!([{ "id": "skill-filesystem", "config": { "customSkillDirs": [scratch.path("home/mine")] } }]);
    scratch.write("home/cordis.patch.yml", row.to_string());
    assert!(!scratch.run(&["doctor"]).out.contains("does not scan"));
}

/// A call of the model's tool on the skill `ship`, after the user has given `approval`.
fn manage(mut arguments: Value, approval: Option<&str>) -> Value {
    arguments["name"] = "ship".into();
    let mut event = tool("skill_manage", arguments);
    event["approval"] = json!(approval);
    event
}

fn create_for_project(approval: Option<&str>) -> Value {
    manage(json!({ "action": "create", "scope": "project", "description": "Ship it", "body": "Run make." }), approval)
}

#[test]
fn each_write_in_a_project_needs_approval_and_a_hopeless_one_asks_no_one() {
    let scratch = Scratch::new();
    let mut child = Child::start(&scratch);
    for (approval, said) in [
        (None, r#""approve":"Save the project skill"#),
        (Some("rejected"), "user declined"),
        (Some("unavailable"), "interactive session"),
    ] {
        assert!(child.ask("s", create_for_project(approval)).contains(said), "{said}");
        assert!(!scratch.path("app/.agents").exists());
    }
    assert!(child.ask("s", create_for_project(Some("granted"))).contains("Created"));
    let too_early = child.ask("s", manage(json!({ "action": "restore" }), None));
    assert!(too_early.contains("no such earlier version") && !too_early.contains(r#""approve":"#));
    let patch = json!({ "action": "patch", "find": "Run", "replace": "Call" });
    assert!(child.ask("s", manage(patch.clone(), None)).contains(r"\n- Run\n+ Call"));
    assert!(child.ask("s", manage(patch, Some("granted"))).contains("now at v2"));

    let before = store::snapshot(&scratch.path("app")).unwrap();
    for arguments in [
        json!({ "action": "patch", "find": "make", "replace": "just" }),
        json!({ "action": "edit", "body": "Run just." }),
        json!({ "action": "write_file", "path": "notes.md", "content": "More." }),
        json!({ "action": "pin" }),
        json!({ "action": "delete" }),
        json!({ "action": "restore" }),
    ] {
        assert!(child.ask("s", manage(arguments, None)).contains(r#""approve":"#));
    }
    let hopeless = child.ask("s", manage(json!({ "action": "patch", "find": "absent", "replace": "" }), None));
    assert!(hopeless.contains("matches nothing") && !hopeless.contains(r#""approve":"#));
    assert_eq!(store::snapshot(&scratch.path("app")).unwrap(), before);
}

#[test]
fn the_commands_see_the_current_projects_skills() {
    let scratch = Scratch::new();
    scratch.git("app", &["init"]);
    scratch.git("other", &["init"]);
    Child::start(&scratch).ask("s", create_for_project(Some("granted")));
    scratch.write("app/.agents/skills/theirs/SKILL.md", stamped("theirs", "Run it."));
    scratch.git("app", &["add", "."]);
    let run_in = |folder, args: &[&str]| Output::of(&mut scratch.command(folder, args), b"");
    run_in("app/.agents", &["skill", "list"]).says(0, "ship    project  active").says(0, "theirs  project  foreign");
    run_in("other", &["skill", "show", "ship"]).says(2, "no skill is named");
    assert_eq!(scratch.json(&["skill", "show", "ship"])["scope"], "project");
    scratch.run(&["skill", "lint"]).says(0, "2 checked");
    scratch.run(&["doctor"]).says(0, "2 in ");
    scratch.run(&["skill", "pin", "theirs"]).says(1, "never changed");
    scratch.run(&["skill", "pin", "ship"]).says(0, "Pinned");
    scratch.run(&["skill", "diff", "ship"]).says(0, "+  pinned: true");
    scratch.run(&["skill", "restore", "ship"]).says(0, "Restored");

    scratch.write("home/steersman/config.yaml", "archiveDays: 0");
    scratch.run(&["curate"]).says(0, "`steersman skill archive ship` retires it");
    scratch.run(&["skill", "archive", "ship"]).says(0, "Archived ship.");
    assert_eq!(names(&scratch.json(&["skill", "list", "--archived"])["skills"]), ["ship"]);
    scratch.run(&["purge", "skill", "ship", "--yes"]).says(0, "Git, other working copies");
    assert!(scratch.files_holding("Run make.").is_empty());
}

#[cfg(unix)]
#[test]
fn a_folder_of_skills_that_leads_out_of_the_project_is_named_and_not_written() {
    let scratch = Scratch::new();
    scratch.write("outside/notes.txt", "Mine.");
    std::os::unix::fs::symlink(scratch.path("outside"), scratch.path("app/.agents")).unwrap();
    let mut child = Child::start(&scratch);
    assert!(child.ask("s", create_for_project(Some("granted"))).contains("leads out"));
    assert!(!scratch.path("outside/skills").exists());
    scratch.run(&["doctor"]).says(0, "leads out");
    assert!(child.ask("s", write_skill("create", "ship", "Run make.")).contains("Created"));
}

#[test]
fn the_users_own_folder_is_no_project() {
    let scratch = Scratch::new();
    let mut command = scratch.command("app", &["serve"]);
    command.env("HOME", scratch.path("app")).env("USERPROFILE", scratch.path("app"));
    let answer = Child::of(&scratch, command).ask("s", create_for_project(Some("granted")));
    assert!(answer.contains("holds the skills of every project"), "{answer}");
}
