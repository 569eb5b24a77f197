use crate::scratch::{Scratch, names};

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
    let row =
        serde_json::json!([{ "id": "skill-filesystem", "config": { "customSkillDirs": [scratch.path("home/mine")] } }]);
    scratch.write("home/cordis.patch.yml", row.to_string());
    assert!(!scratch.run(&["doctor"]).out.contains("does not scan"));
}
