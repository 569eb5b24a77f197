use crate::scratch::Scratch;

const PATCH: &str = r"
- id: experience-flywheel
  config: { injectTopK: 5, storePath: ./store, suppressKeywords: [skip it] }
- id: self-evolve
  config: { staleDays: 10 }
- insert:
    - id: cybernetics
      config:
        control: { alpha: 0.3 }
        feedforward:
          - { id: push, tools: [bash], pattern: '\\bgit\\s+push\\b', action: { strategy: dry-run+confirm } }
";

fn with_predecessors() -> Scratch {
    let scratch = Scratch::new();
    scratch.write(
        "home/profiles/web/package.json",
        r#"{"dependencies":{"dsh-experience-flywheel":"1","@fork/evolve":"1"}}"#,
    );
    scratch.write("home/profiles/web/cordis.patch.yml", PATCH);
    scratch.write("home/profiles/web/node_modules/@fork/evolve/cordis.patch.yml", "- insert: [{ id: self-evolve }]");
    scratch.write(
        "home/profiles/web/node_modules/dsh-experience-flywheel/store/patterns/mem_端口.md",
        "重启 nginx 之前先查端口",
    );
    scratch
}

#[test]
fn migrating_brings_lessons_and_settings_and_names_what_to_remove() {
    let scratch = with_predecessors();
    let mine = "# mine\nstaleDays: 20\ncontrol:\n  escalateAt: 0.5 # keen\n";
    scratch.write("home/steersman/config.yaml", mine);
    scratch.run(&["migrate", "--dry-run"]).says(0, "Would import 1 lessons");
    assert_eq!(
        (scratch.read("home/steersman/config.yaml").as_str(), scratch.path("home/steersman/lessons").exists()),
        (mine, false)
    );

    let output = scratch.run(&["migrate"]);
    output
        .says(0, "dsh plugin --profile web remove @fork/evolve")
        .says(0, "delete the row `cybernetics`")
        .says(0, "`staleDays` is set already");
    let config = scratch.read("home/steersman/config.yaml");
    assert!(config.contains("# keen") && config.contains("alpha: 0.3") && !config.contains("storePath"), "{config}");
    assert_eq!(scratch.hits("search", "nginx"), ["端口"]);
    scratch.run(&["guard", "git push"]).says(1, "push");
    scratch.run(&["migrate"]).says(0, "Imported 0 lessons.\nCopied into config.yaml: nothing.");
}

#[test]
fn migrating_translates_or_drops_the_retired_keys_of_a_row() {
    let scratch = with_predecessors();
    let rows = "- { id: experience-flywheel, config: { logDir: ./logs, verifyCooldownMs: 5 } }\n\
                - { id: cybernetics, config: { control: { stability: { maxToolCallsPerTurn: 9 } } } }\n";
    scratch.write("home/cordis.patch.yml", rows);
    scratch.run(&["migrate"]).says(0, "`logDir` is dropped").says(0, "`control.stability` becomes `stability`");
    assert!(!scratch.read("home/steersman/config.yaml").contains("logDir"));
    scratch.run(&["config"]).says(0, "maxToolCallsPerTurn: 9");
}

#[test]
fn a_key_without_effect_is_named_and_holds_nothing_up() {
    let scratch = Scratch::new();
    scratch.write("home/steersman/config.yaml", "verifyKeywords: [done]\ninjectTopK: 2\n");
    scratch.run(&["config"]).says(0, "`verifyKeywords` has no effect").says(0, "steersman migrate");
    scratch.run(&["migrate"]).says(0, "`verifyKeywords` is dropped");
    assert_eq!(scratch.read("home/steersman/config.yaml"), "injectTopK: 2\n");
}

#[test]
fn a_moved_key_names_the_upgrade_step_which_keeps_its_values() {
    let scratch = Scratch::new();
    let old = "# mine\ncontrol:\n  alpha: 0.3\n  stability:\n    maxToolCallsPerTurn: 9\n  \
               modes:\n    fast: { label: quick, zeta: 0.1 }\nmodes:\n  fast:\n    zeta: 0.2\n\
               feedforward: [{ id: push, pattern: push, action: { strategy: dry-run+confirm } }]\n";
    scratch.write("home/steersman/config.yaml", old);
    scratch.run(&["config"]).says(2, "as `stability`, as `steersman migrate` does");
    let session = crate::hook::Hooked::new(&scratch, "claude");
    assert_eq!(session.before(&crate::hook::bash("git push")).permission(), "ask");
    scratch.run(&["migrate", "--dry-run"]).says(0, "`control.modes` becomes `modes`");
    assert_eq!(scratch.read("home/steersman/config.yaml"), old);

    scratch.run(&["migrate"]).says(0, "`modes.fast.zeta` is 0.2 already");
    assert!(scratch.read("home/steersman/config.yaml").starts_with("# mine\n"));
    for setting in ["alpha: 0.3", "maxToolCallsPerTurn: 9", "quick", "zeta: 0.2"] {
        scratch.run(&["config"]).says(0, setting);
    }
    assert_eq!(scratch.json(&["migrate"])["notes"], serde_json::json!([]));
}

#[test]
fn a_setting_that_cannot_be_copied_is_named() {
    let scratch = with_predecessors();
    scratch.write(
        "home/cordis.patch.yml",
        "- id: cybernetics\n  config:\n    stateLog: !!js dshHomePath('x')\n    colour: red\n",
    );
    scratch.run(&["migrate"]).says(1, "`stateLog` in").says(1, "colour").says(1, "Imported 1");
    scratch.run(&["config"]).says(0, "alpha");
}

#[test]
fn a_purge_leaves_no_trace_in_any_file() {
    let scratch = Scratch::new();
    scratch.remember("entities", "door", "The door opens to swordfish.");
    scratch.remember("entities", "door", "The door is shut.");
    scratch.remember("entities", "window", "Windows stay open.");
    scratch.write("home/skills/enter/SKILL.md", crate::skills::stamped("enter", "Say swordfish."));
    for verb in ["pin", "unpin", "archive"] {
        scratch.run(&["skill", verb, "enter"]).says(0, "enter");
    }
    scratch.run(&["purge", "lesson", "door"]).says(2, "add --yes");
    scratch.run(&["purge", "lesson", "door", "--yes"]).says(0, "Erased door");
    scratch.run(&["purge", "skill", "enter", "--yes"]).says(0, "Erased enter");
    assert_eq!(scratch.files_holding("swordfish"), [""; 0].map(std::path::PathBuf::from));
    assert_eq!(scratch.hits("search", "door windows"), ["window"]);
}

#[test]
fn completions_offer_the_public_commands() {
    let script = Scratch::new().run(&["completions", "bash"]).out;
    assert!(script.contains("close-gate") && !script.contains("serve"));
}
