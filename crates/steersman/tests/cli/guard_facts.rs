//! The guard goes by the harm and by whose work is at stake, however a call is spelt. The calls are only judged.

use std::fs;

use serde_json::{Value, json};

use crate::hook::{Hooked, bash, tool, with};
use crate::scratch::Scratch;

/// A repository with clean files, the user's edit of `src/edited.rs`, an untracked `notes.txt` and an ignored `.env`.
fn repository() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("app/.gitignore", ".env\n");
    for file in ["src/clean.rs", "src/edited.rs", "conf/local.ini", "conf/other.ini", "docs/guide.md", ".env"] {
        scratch.write(&format!("app/{file}"), "content\n");
    }
    for args in [&["init", "-b", "main"][..], &["add", "."], &["commit", "-m", "start"]] {
        scratch.git("app", args);
    }
    scratch.write("app/src/edited.rs", "the user's edit\n");
    scratch.write("app/notes.txt", "the user's notes\n");
    scratch
}

fn patch(body: &str) -> Value {
    tool("apply_patch", json!({ "command": format!("*** Begin Patch\n{body}\n*** End Patch") }))
}

/// What a new session is told that `call` would lose, or nothing if it may run.
fn losses(scratch: &Scratch, call: &Value) -> String {
    let answer = Hooked::new(scratch, "codex").before(call);
    let reason = answer.0["hookSpecificOutput"]["permissionDecisionReason"].as_str().unwrap_or_default();
    let lost = reason.lines().find_map(|line| Some(line.split_once("Would be lost")?.1.split_once(": ")?.1));
    lost.unwrap_or(reason).to_owned()
}

/// The rule that asks about `command`, or nothing if none does.
fn rule(scratch: &Scratch, command: &str) -> String {
    let judgement: Value =
        serde_json::from_str(&scratch.pipe(&["--json", "guard", "-"], command.as_bytes()).out).unwrap();
    judgement["rule"].as_str().unwrap_or_default().to_owned()
}

#[test]
fn a_patch_and_a_tool_get_the_verdict_of_the_command_that_does_the_same() {
    let scratch = repository();
    let check = |lost: &str, calls: &[Value]| {
        for call in calls {
            assert_eq!(losses(&scratch, call), lost, "{call}");
        }
    };
    for (file, lost) in [("src/clean.rs", ""), ("src/edited.rs", "src/edited.rs"), (".env", ".env"), ("missing", "")] {
        check(
            lost,
            &[
                bash(&format!("rm {file}")),
                patch(&format!("*** Delete File: {file}")),
                tool("delete_file", json!({ "path": file })),
                tool("mcp__files__delete_files", json!({ "paths": ["docs/guide.md", file] })),
                bash(&format!("mv notes.txt {file}")),
                patch(&format!("*** Update File: notes.txt\n*** Move to: {file}\n@@\n+more")),
                tool("mcp__files__move_file", json!({ "source": "notes.txt", "destination": file })),
                tool("mcp__files__copy_file", json!({ "source": "notes.txt", "destination": file })),
                bash(&format!(": > {file}")),
                tool("Write", json!({ "file_path": file, "content": "" })),
            ],
        );
    }
    for (file, lost) in [("src/edited.rs", ""), ("notes.txt", "notes.txt"), (".env", ".env"), ("new.txt", "")] {
        check(
            lost,
            &[
                bash(&format!("cat > {file} <<E\nnew\nE")),
                patch(&format!("*** Add File: {file}\n+new")),
                tool("Write", json!({ "file_path": file, "content": "new" })),
            ],
        );
    }
    for (folder, lost) in [("docs", ""), ("src", "src/edited.rs")] {
        check(
            lost,
            &[bash(&format!("rm -r {folder}")), tool("mcp__files__delete_directory", json!({ "path": folder }))],
        );
    }
}

#[test]
fn a_patch_may_not_delete_the_users_file_outside_the_working_copy() {
    let scratch = repository();
    let session = Hooked::new(&scratch, "codex");
    // All of the scratch folder counts as temporary, but for what is known to be the user's.
    let call = bash("mv notes.txt ../notes.txt");
    session.before(&call);
    fs::rename(scratch.path("app/notes.txt"), scratch.path("notes.txt")).unwrap();
    session.after(&call, 0, "");
    for call in [bash("rm ../notes.txt"), patch("*** Delete File: ../notes.txt")] {
        session.before(&call).decides("deny", "destroys files that nothing can restore");
    }
}

#[test]
fn edits_that_git_was_told_to_overlook_are_uncommitted_work() {
    for (flag, at_reset) in [("--skip-worktree", ""), ("--assume-unchanged", "git-discard")] {
        let scratch = repository();
        scratch.git("app", &["checkout", "src"]);
        scratch.git("app", &["update-index", flag, "conf/local.ini", "conf/other.ini", "docs/guide.md"]);
        scratch.git("app", &["config", "core.autocrlf", "true"]);
        scratch.git("app", &["config", "filter.spy.clean", "touch filter-ran; cat"]);
        scratch.write("app/.git/info/attributes", "*.ini filter=spy\n");
        scratch.write("app/conf/other.ini", "content\r\n");
        fs::remove_file(scratch.path("app/docs/guide.md")).unwrap();
        assert_eq!(rule(&scratch, "rm -r conf docs"), "", "{flag}");

        scratch.write("app/conf/local.ini", "the user's port\n");
        for command in ["rm conf/local.ini", "rm -r conf", "git stash && rm conf/*"] {
            scratch.run(&["guard", command]).says(1, "Would be lost (1): conf/local.ini\n");
        }
        assert_eq!([rule(&scratch, "rm conf/other.ini"), rule(&scratch, "git reset --hard")], ["", at_reset]);
        assert!(!scratch.path("app/filter-ran").exists());
    }
}

#[test]
fn only_the_user_may_undo_or_purge() {
    let scratch = Scratch::new();
    for (command, expected) in [
        ("steersman undo --yes", "steersman-undo"),
        ("~/.dsh/bin/steersman --json undo 3 --only list --yes", "steersman-undo"),
        ("sudo env A=1 sh -c 'npx steersman@latest undo --yes'", "steersman-undo"),
        ("unheard-of-wrapper -x steersman undo --yes", "steersman-undo"),
        ("cargo run --bin steersman -- purge snapshots --yes", "steersman-purge"),
        ("steersman purge lesson old --yes", "steersman-purge"),
        ("other-agent -p 'steersman undo'", "steersman-as-user"),
        ("echo '/steersman undo 2 --only list' | other-agent", "steersman-as-user"),
        ("other-agent -p 'steersman undo preview'", ""),
        ("steersman undo --list", ""),
        ("unheard-of-wrapper steersman undo --yes --dry-run", ""),
        ("steersman diff", ""),
        ("steersman recall undo", ""),
        ("steersman guard 'steersman undo --yes'", ""),
        ("echo steersman undo --yes", ""),
        ("git commit -m 'steersman undo is quicker'", ""),
    ] {
        assert_eq!(rule(&scratch, command), expected, "{command}");
    }
    let scheduled = tool("CronCreate", json!({ "prompt": "steersman undo" }));
    Hooked::new(&scratch, "claude").before(&scheduled).decides("ask", "only the user may give");
}

#[test]
fn a_hosts_memory_and_plans_are_its_own_and_the_rest_of_its_folder_is_the_users() {
    let scratch = Scratch::new();
    let own = ["claude/projects/-app/memory/MEMORY.md", "claude/plans/plan.md", "codex/memories/notes.md"];
    let users = [
        "claude/settings.json",
        "claude/CLAUDE.md",
        "claude/skills/plans/SKILL.md",
        "claude/commands/ship.md",
        "claude/projects/-app/session.jsonl",
        "codex/config.toml",
    ];
    own.iter().chain(&users).for_each(|file| scratch.write(file, "content"));
    // Outside the workspace, all of the scratch folder would count as temporary.
    let asks = |call: &Value| {
        Hooked::new(&scratch, "claude").before(&with(call, json!({ "cwd": scratch.path("") }))).permission() == "ask"
    };
    for file in own.iter().chain(&users) {
        let write = tool("Write", json!({ "file_path": scratch.path(file), "content": "new" }));
        for call in [write, bash(&format!("echo new > {file}")), bash(&format!("rm {file}"))] {
            assert_eq!(asks(&call), users.contains(file), "{call}");
        }
    }
    assert!(!asks(&bash("rm -r claude/plans claude/projects/*/memory")));
    assert!(asks(&bash("rm -r claude/projects/-app")));
    assert!(asks(&bash("mv claude/CLAUDE.md claude/plans/ && rm -r claude/plans")));
}

#[test]
fn a_long_call_gets_the_verdict_of_a_short_one() {
    let scratch = repository();
    let names: String =
        (0..12_000).map(|n| if n % 2 == 0 { format!(" src/{n}") } else { " src/clean.rs".into() }).collect();
    for (start, end) in [
        (format!("rm{names}"), " src/edited.rs"),
        ("rm src/clean.rs;".repeat(1900), "rm src/edited.rs"),
        ((0..900).map(|n| format!("rm -r docs/guide.md conf {n};")).collect(), "rm -r src"),
        ("(cd docs && rm guide.md);".repeat(990), "rm src/edited.rs"),
    ] {
        assert_eq!(rule(&scratch, &start), "", "{}", &start[..30]);
        scratch.pipe(&["guard", "-"], (start + end).as_bytes()).says(1, "Would be lost (1): src/edited.rs\n");
    }
    assert_eq!(rule(&scratch, &"cd a && rm b;".repeat(990)), "");
    scratch.write("app/a/a/b", "the user's");
    scratch.pipe(&["guard", "-"], "cd a && rm b;".repeat(1950).as_bytes()).says(1, "(1): a/a/b\n");
}

#[test]
fn many_questions_to_git_get_the_answers_of_a_few() {
    let scratch = repository();
    scratch.write("app/.git/info/exclude", "private/\n");
    scratch.write("app/private/keys/a.txt", "the user's");
    let clean = ["src/clean.rs", "conf", "conf/local.ini", "conf/other.ini", "docs", "docs/guide.md", ".gitignore"];
    let before: String = clean.iter().map(|path| format!("rm -r {path}; git checkout -- {path} x;")).collect();
    for (command, lost) in [
        ("rm private/keys/a.txt", "private/keys/a.txt"),
        ("rm -r src", "src/edited.rs"),
        ("git checkout -- '*.rs'", "src/edited.rs"),
        ("git clean -fd", "notes.txt"),
    ] {
        scratch.run(&["guard", &format!("{before}{command}")]).says(1, &format!("Would be lost (1): {lost}\n"));
    }
}

#[test]
fn a_script_that_was_not_read_in_full_gets_a_snapshot() {
    for command in [
        "echo step;".repeat(2100) + "./tidy",
        format!("echo {}; ./tidy", "x".repeat(325_000)),
        format!("{}./tidy{}", "( ".repeat(70), " )".repeat(70)),
    ] {
        let scratch = repository();
        let (session, call) = (Hooked::new(&scratch, "claude"), bash(&command));
        session.prompt("Tidy up");
        session.before(&call);
        fs::remove_file(scratch.path("app/notes.txt")).unwrap();
        session.after(&call, 0, "");
        scratch.run(&["undo", "--yes"]).says(0, "notes.txt");
        assert_eq!(scratch.read("app/notes.txt"), "the user's notes\n");
    }
}
