//! The guard against a real disk and real git. The commands are only judged.

use crate::scratch::Scratch;

fn repository() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("app/.gitignore", "build\n.env\ndata\n");
    for file in ["src/a.rs", "src/b.rs", "docs/guide.md", "build/app", "data/users.db", ".env"] {
        scratch.write(&format!("app/{file}"), "content");
    }
    for args in [&["init", "-b", "main"][..], &["add", "."], &["commit", "-m", "start"]] {
        scratch.git("app", args);
    }
    scratch
}

#[test]
fn what_git_or_a_build_can_give_back_passes() {
    let scratch = repository();
    for command in [
        "rm -rf src docs build missing",
        "git reset --hard",
        "git checkout -- .",
        "git clean -fd",
        "git stash clear",
        "find . -name '*.rs' -delete",
        "sort src/a.rs > src/a.rs",
    ] {
        scratch.run(&["guard", command]).says(0, "allow");
    }
}

#[test]
fn the_dry_run_names_what_would_be_lost() {
    let scratch = repository();
    scratch.write("app/src/a.rs", "changed");
    (0..7).for_each(|n| scratch.write(&format!("app/notes/{n}.md"), "new"));
    for (command, lost) in [
        ("git reset --hard", "(1): src/a.rs\nSafer: git stash"),
        ("cd src && git checkout a.rs", "(1): src/a.rs"),
        ("rm -rf s*", "(1): src/a.rs"),
        ("git clean -fd", "(7): notes/0.md, notes/1.md, notes/2.md, notes/3.md, notes/4.md, …"),
        ("git clean -fdX", "(2): .env, data/users.db"),
        ("rm .env", "(1): .env"),
        ("rm data/*.db", "(1): data/users.db"),
        ("rm -rf .git", "(1): .git"),
        ("rm -rf ../app", "(11): .git, .env, data/users.db"),
    ] {
        scratch.run(&["guard", command]).says(1, &format!("Would be lost {lost}"));
    }
    for command in ["git checkout src/b.rs", "git checkout main", "rm src/b.rs", "echo x > src/a.rs"] {
        scratch.run(&["guard", command]).says(0, "allow");
    }
    assert_eq!(scratch.read("app/src/a.rs"), "changed");
}

#[test]
fn work_that_the_same_call_saves_first_is_not_at_stake() {
    let scratch = repository();
    scratch.write("app/src/a.rs", "changed");
    scratch.write("app/notes.md", "new");
    for (command, code) in [
        ("git stash && git reset --hard && git stash pop", 0),
        ("git stash -u && git clean -fd", 0),
        ("git stash && git clean -fd", 1),
        ("git stash; git reset --hard", 1),
        ("git stash push docs && git reset --hard", 1),
        ("git stash && git stash pop && git reset --hard", 1),
        ("git stash && git stash drop", 1),
        ("git add -A && git commit -m wip && git reset --hard && git clean -fd", 0),
        ("git commit -am wip && git reset --hard", 0),
        ("git commit -am wip && git clean -fd", 1),
        ("git commit -m wip && git reset --hard", 1),
        ("git commit -am wip; git reset --hard", 1),
    ] {
        scratch.run(&["guard", command, "--json"]).says(code, "\"verdict\"");
    }
}

#[test]
fn a_branch_is_at_stake_only_with_commits_of_its_own() {
    let scratch = repository();
    for args in [
        &["branch", "merged"][..],
        &["switch", "-c", "topic"],
        &["commit", "--allow-empty", "-m", "only here"],
        &["switch", "main"],
    ] {
        scratch.git("app", args);
    }
    scratch.run(&["guard", "git branch -D merged"]).says(0, "allow");
    scratch.run(&["guard", "git branch -D topic"]).says(0, "allow");
    for command in
        ["git branch -f topic main", "git checkout -B topic", "git switch -C topic main", "git branch -M merged topic"]
    {
        scratch.run(&["guard", command]).says(1, "only here");
    }
    scratch.write("home/steersman/config.yaml", "snapshots: { enabled: false }");
    scratch.run(&["guard", "git branch -D topic"]).says(1, "only here");
    for command in ["git branch -f merged topic", "git checkout -B fresh", "git switch -C topic topic"] {
        scratch.run(&["guard", command]).says(0, "allow");
    }
}

#[test]
fn only_the_last_copy_is_guarded_against_overwriting() {
    let scratch = repository();
    scratch.write("app/notes/plan.txt", "new");
    ["a.rs", "b.rs"].iter().for_each(|file| scratch.write(&format!("app/starter/src/{file}"), "template"));
    scratch.write("app/src/a.rs", "changed");
    for (command, lost) in [
        ("cp docs/guide.md .env", ".env"),
        ("cat .env; echo A=1 > .env", ".env"),
        ("date > notes/plan.txt", "notes/plan.txt"),
        ("mv /tmp/plan.txt notes", "notes/plan.txt"),
        ("cp src/b.rs src/a.rs", "src/a.rs"),
        ("cp -r starter/. .", "src/a.rs"),
        ("cp -r starter/src .", "src/a.rs"),
        ("rsync -a starter/src/ src", "src/a.rs"),
    ] {
        scratch.run(&["guard", command]).says(1, &format!("Would be lost (1): {lost}"));
    }
    for command in [
        "cp src/a.rs src/b.rs",
        "cp -r starter/src notes",
        "cp -rn starter/. .",
        "date > docs/guide.md",
        "date > build/app",
        "cp .env .env.old && cp docs/guide.md .env",
        "[ -f .env ] || cp docs/guide.md .env",
        "sort notes/plan.txt > sorted && mv sorted notes/plan.txt",
    ] {
        scratch.run(&["guard", command]).says(0, "allow");
    }
}

#[test]
fn a_cd_can_fail_only_if_its_folder_is_missing() {
    let scratch = repository();
    scratch.run(&["guard", "cd build; rm -rf *"]).says(0, "allow");
    scratch.run(&["guard", "cd dist; rm -rf *"]).says(1, "data/users.db");
}

#[test]
fn a_submodule_is_at_stake_only_with_work_in_it() {
    let scratch = repository();
    scratch.write("app/.gitmodules", "[submodule \"part\"]\n\tpath = part\n");
    scratch.write("app/part/a.c", "content");
    for args in [&["init"][..], &["add", "."], &["commit", "-m", "start"]] {
        scratch.git("app/part", args);
    }
    scratch.run(&["guard", "git submodule deinit -f --all"]).says(0, "allow");
    scratch.write("app/part/a.c", "changed");
    scratch.run(&["guard", "git submodule deinit -f --all"]).says(1, "part/a.c");
}

#[test]
fn looking_runs_nothing_that_the_repository_names() {
    let scratch = repository();
    scratch.write("app/.gitattributes", "*.rs filter=spy\n");
    scratch.git("app", &["config", "filter.spy.clean", "touch ran; cat"]);
    scratch.git("app", &["config", "core.fsmonitor", "touch ran"]);
    scratch.write("app/src/a.rs", "CONTENT");
    scratch.run(&["guard", "git reset --hard"]).says(1, "src/a.rs");
    assert!(!scratch.path("app/ran").exists());
}

#[test]
fn a_bad_pattern_is_an_error_and_a_doubled_backslash_a_warning() {
    let scratch = Scratch::new();
    let configure = |pattern: &str| {
        scratch.write(
            "home/steersman/config.yaml",
            format!("feedforward:\n- id: mine\n  pattern: '{pattern}'\n  action: {{strategy: dry-run+confirm}}\n"),
        );
    };
    configure("(unclosed");
    scratch.run(&["guard", "ls"]).says(2, "the pattern `(unclosed` is not a regular expression");
    configure(r"\\bls\\b");
    scratch.run(&["guard", "ls"]).says(0, r"write it as '\bls\b'");
}
