//! Settings that cannot be read, other users of the machine, and secrets under innocent names.

use std::fs;

use serde_json::json;

use crate::child::{Child, call, prompt, result};
use crate::hook::{Hooked, bash};
use crate::replay;
use crate::scratch::{Scratch, names};

const CONFIG: &str = "home/steersman/config.yaml";
const REMEMBERED: &str = "home/steersman/last-config.json";
const ASK_AT_DEPLOY: &str = "{ id: ask-at-deploy, pattern: deploy, action: { strategy: dry-run+confirm } }";
const SKILL: &str = include_str!("../homes/v1/skills/ship/SKILL.md");

/// A turn in which a script deletes `plan.txt`.
fn lose_a_file(scratch: &Scratch) {
    scratch.write("app/plan.txt", "mine");
    let mut child = Child::start(scratch);
    child.ask("s", prompt("Tidy up"));
    child.ask("s", call("make tidy"));
    fs::remove_file(scratch.path("app/plan.txt")).unwrap();
    child.ask("s", result("make tidy", 0, ""));
    child.ask("s", json!({ "kind": "turn-end" }));
}

fn age_snapshots_by_a_month(scratch: &Scratch) {
    let log = rusqlite::Connection::open(scratch.path("home/steersman/snapshots/log.db")).unwrap();
    log.execute("UPDATE steps SET at = at - 30 * 86400000", []).unwrap();
}

fn snapshots(scratch: &Scratch) -> usize {
    scratch.json(&["undo", "--list"])["snapshots"].as_array().unwrap().len()
}

/// Ends a turn in a process of one event and in a long-lived one, so that each does its upkeep.
fn end_turns(scratch: &Scratch) {
    let session = Hooked::new(scratch, "claude");
    session.prompt("Hello");
    session.stop("Hello.");
    Child::start(scratch).turn("other", "Hello");
}

fn asks_before(scratch: &Scratch, command: &str) -> bool {
    Hooked::new(scratch, "claude").before(&bash(command)).permission() == "ask"
}

#[test]
fn no_snapshot_expires_until_the_settings_are_mended() {
    for broken in ["snapshots: { keepDays: 90", "snapshots: { keepDays: ninety }", "snapshots: { keepdays: 90 }"] {
        let scratch = Scratch::new();
        lose_a_file(&scratch);
        age_snapshots_by_a_month(&scratch);
        scratch.write(CONFIG, broken);
        end_turns(&scratch);
        assert_eq!(snapshots(&scratch), 1, "{broken}");

        scratch.write(CONFIG, "snapshots: { keepDays: 7 }");
        end_turns(&scratch);
        assert_eq!(snapshots(&scratch), 0, "{broken}");
    }
}

#[test]
fn a_running_process_tidies_by_the_settings_as_they_are_now() {
    for later in ["snapshots: { keepDays: 90", "snapshots: { keepDays: 90 }"] {
        let scratch = Scratch::new();
        lose_a_file(&scratch);
        let mut child = Child::start(&scratch);
        scratch.write(CONFIG, later);
        age_snapshots_by_a_month(&scratch);
        child.turn("other", "Hello");
        drop(child);
        assert_eq!(snapshots(&scratch), 1, "{later}");
    }
}

#[test]
fn the_curator_waits_for_settings_without_errors() {
    let scratch = Scratch::new();
    scratch.write("home/skills/ship/SKILL.md", SKILL);
    scratch.write(CONFIG, "archiveDays: 0\ncuratorIntervalHour: 0");
    end_turns(&scratch);
    assert!(scratch.path("home/skills/ship").exists());

    scratch.write(CONFIG, "archiveDays: 0");
    end_turns(&scratch);
    assert!(!scratch.path("home/skills/ship").exists());
}

#[test]
fn undo_works_with_broken_settings_and_names_the_error() {
    let scratch = Scratch::new();
    lose_a_file(&scratch);
    scratch.write(CONFIG, "a: [");
    assert!(scratch.run(&["undo", "--yes"]).says(0, "plan.txt").err.contains("is not valid YAML"));
    assert_eq!(scratch.read("app/plan.txt"), "mine");
}

#[test]
fn what_the_user_tightened_outlasts_an_error() {
    for broken in [&b"a: ["[..], b"\xff\x00", b"feedforward: 3\nsnapshots: never", b"feedfoward: []\nsnapshot: false"] {
        let scratch = Scratch::new();
        scratch.write(CONFIG, format!("storePath: mine\nsnapshots: false\nfeedforward: [{ASK_AT_DEPLOY}]"));
        scratch
            .run(&["rule", "add", "no-release", "Ask me.", "--command", "make release", "--action", "ask"])
            .says(0, "");
        scratch.write(CONFIG, broken);
        Hooked::new(&scratch, "claude").start("startup").shows("the last valid settings stand in");
        assert!(asks_before(&scratch, "make deploy") && asks_before(&scratch, "make release"));
        lose_a_file(&scratch);
        assert_eq!(snapshots(&scratch), 0);
    }
}

#[test]
fn an_exemption_from_the_guard_does_not_outlast_an_error() {
    for exemption in [
        "guard: false",
        "guard: { disabledRules: [git-push] }",
        "feedforward: [{ id: any-push, pattern: push, action: { strategy: allow } }]",
    ] {
        let scratch = Scratch::new();
        scratch.write(CONFIG, exemption);
        assert!(!asks_before(&scratch, "git push --force origin main"), "{exemption}");
        scratch.write(CONFIG, "guard: ture");
        assert!(asks_before(&scratch, "git push --force origin main"), "{exemption}");
    }
}

#[test]
fn with_nothing_remembered_each_legible_protection_holds() {
    for broken in [
        format!("recall: [\nguard: false\nfeedforward:\n- {ASK_AT_DEPLOY}"),
        format!("feedforward: [{{ id: unfinished }}, {ASK_AT_DEPLOY}]"),
        format!("feedForward: [{ASK_AT_DEPLOY}]"),
    ] {
        let scratch = Scratch::new();
        scratch.write(CONFIG, &broken);
        assert!(asks_before(&scratch, "make deploy"), "{broken}");
    }
}

#[test]
fn in_doubt_nothing_is_learnt_or_sent() {
    for (broken, assumed) in [
        ("a: [", "`backend: \"local\"` is assumed; `learning.enabled: false` is assumed"),
        ("lerning: false", "`learning.enabled: false` is assumed"),
        ("backend: lokal", "`backend: \"local\"` is assumed"),
    ] {
        let scratch = Scratch::new();
        scratch.write(CONFIG, broken);
        Hooked::new(&scratch, "claude").start("startup").shows(assumed);
    }
}

#[test]
fn remembered_settings_are_written_only_when_they_change_and_never_over_a_newer_format() {
    let scratch = Scratch::new();
    scratch.write(CONFIG, "injectTopK: 2");
    for stored in [r#"{ "format": 1, "settings": { "injectTopK": 2 } }"#, r#"{ "format": 2 }"#] {
        scratch.write(REMEMBERED, stored);
        Hooked::new(&scratch, "claude").prompt("Hello");
        assert_eq!(scratch.read(REMEMBERED), stored);
    }
}

#[test]
fn a_fix_is_learnt_without_its_random_value() {
    let (scratch, value) = (Scratch::new(), "Vq3kR8zT1mXw6LpB9dHs2YcN7fJg4EaU");
    let failed = replay::bash("npm run mail", 1, "Error: environment variable MAILER is not set");
    let fixed = replay::bash(&format!("MAILER={value} npm run mail"), 0, "sent");
    scratch.write("runs.jsonl", json!({ "id": 1, "cwd": scratch.path("app"), "calls": [failed, fixed] }).to_string());
    let name = names(&scratch.json(&["learn", "../runs.jsonl"])["lessons"]).remove(0);
    scratch.run(&["lesson", "show", &name]).says(0, "$MAILER");

    let session = Hooked::new(&scratch, "claude");
    session.shell(&format!("MAILER={value} npm run mail"), 0, "sent");
    assert!(scratch.files_holding(value).is_empty());
}

#[cfg(unix)]
mod on_unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::path::PathBuf;

    use super::*;

    fn mode(scratch: &Scratch, path: &str) -> u32 {
        scratch.path(path).metadata().unwrap().permissions().mode() & 0o777
    }

    fn set_mode(scratch: &Scratch, path: &str, mode: u32) {
        fs::set_permissions(scratch.path(path), PermissionsExt::from_mode(mode)).unwrap();
    }

    fn open_to_others(scratch: &Scratch) -> Vec<PathBuf> {
        let folders = ["home/steersman", "home/cybernetics", "home/self-evolve"].map(|folder| scratch.path(folder));
        let entries = folders.into_iter().flat_map(walkdir::WalkDir::new).map(Result::unwrap);
        let open = entries
            .filter(|it| !it.path_is_symlink() && it.path().metadata().unwrap().permissions().mode() & 0o077 != 0);
        open.map(walkdir::DirEntry::into_path).collect()
    }

    #[test]
    fn a_new_home_is_private_and_a_repository_keeps_ordinary_modes() {
        let scratch = Scratch::new();
        scratch.git("app", &["init"]);
        scratch.write("home/skills/ship/SKILL.md", SKILL);
        lose_a_file(&scratch);
        ["It is 5544.", "It is 5545."].iter().for_each(|text| scratch.remember("entities", "port", text));
        scratch.run(&["skill", "archive", "ship"]).says(0, "");
        scratch.run(&["connect", "claude"]).says(0, "");
        scratch.run(&["rule", "add", "no-release", "Never.", "--command", "make release", "--repo"]).says(0, "");
        end_turns(&scratch);
        Hooked::new(&scratch, "claude").shell("make", 0, "");

        assert!(scratch.path("home/steersman/evidence.db-wal").exists());
        assert_eq!(open_to_others(&scratch), [] as [PathBuf; 0]);
        scratch.write("app/ordinary.txt", "");
        assert_eq!(
            mode(&scratch, "app/.steersman/lessons/preferences/mem_no-release.md"),
            mode(&scratch, "app/ordinary.txt")
        );
        assert_eq!(mode(&scratch, "app/.steersman"), mode(&scratch, "app"));
    }

    #[test]
    fn an_open_home_is_closed_but_not_what_is_linked_or_shared() {
        let scratch = Scratch::new();
        let ours =
            ["home/steersman/evidence.db", "home/cybernetics/state_log.ndjson", "home/self-evolve/archive/a/run"];
        for file in ours.iter().chain(&["outside/notes.txt"]) {
            scratch.write(file, "");
            set_mode(&scratch, file, if file.ends_with("run") { 0o755 } else { 0o644 });
        }
        for folder in ["home", "home/steersman", "home/cybernetics", "home/self-evolve", "outside"] {
            set_mode(&scratch, folder, 0o755);
        }
        symlink(scratch.path("outside"), scratch.path("home/steersman/linked")).unwrap();
        Hooked::new(&scratch, "claude").prompt("Hello");

        assert_eq!(open_to_others(&scratch), [] as [PathBuf; 0]);
        assert_eq!(ours.map(|file| mode(&scratch, file)), [0o600, 0o600, 0o700]);
        assert_eq!(["home", "outside", "outside/notes.txt"].map(|path| mode(&scratch, path)), [0o755, 0o755, 0o644]);
    }

    #[test]
    fn a_link_to_missing_settings_is_not_taken_for_no_settings() {
        let scratch = Scratch::new();
        scratch.write("dotfiles/steersman.yaml", format!("feedforward: [{ASK_AT_DEPLOY}]"));
        fs::create_dir_all(scratch.path("home/steersman")).unwrap();
        symlink(scratch.path("dotfiles/steersman.yaml"), scratch.path(CONFIG)).unwrap();
        scratch.run(&["config"]).says(0, "ask-at-deploy");
        fs::remove_dir_all(scratch.path("dotfiles")).unwrap();
        assert!(asks_before(&scratch, "make deploy"));
    }
}
