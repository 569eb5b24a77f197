//! The rules for files and git, with no view of the disk. No command here is ever run.

use guard::{Config, Guard, Provenance, Verdict};
use shell::Dialect;
use trace::{Call, Invocation};

/// The rule that the last of `steps` meets. `PS ` marks PowerShell, and ` => ` what a step printed.
fn rule_after(steps: &[&str]) -> String {
    let (config, mut provenance, mut last) = (Config::default(), Provenance::default(), Verdict::Allow);
    for step in steps {
        let (command, output) = step.split_once(" => ").unwrap_or((step, ""));
        let (dialect, command) =
            command.strip_prefix("PS ").map_or((Dialect::Bash, command), |command| (Dialect::PowerShell, command));
        let call = Call::read(Invocation::shell(command, dialect), "/srv/app");
        let (verdict, change) =
            Guard { config: &config, view: None, workspace: "/srv/app", provenance: &provenance }.judge(&call);
        provenance.absorb(change);
        provenance.note_output(&call, output);
        last = verdict;
    }
    if let Verdict::Ask(risk) = last { risk.rule } else { "pass".to_owned() }
}

fn all_meet(rule: &str, commands: &[&str]) {
    let met = commands.iter().map(|command| (command, rule_after(&[command])));
    let wrong: Vec<_> = met.filter(|(_, met)| met != rule).collect();
    assert!(wrong.is_empty(), "not {rule}: {wrong:#?}");
}

#[test]
fn a_step_that_may_fail_must_stop_the_removal() {
    all_meet(
        "delete-astray",
        &[
            "cd out\nrm -r *",
            "cd /tmp/job && make; rm -rf src",
            "pushd /tmp/job || echo missing; rm -rf ./*",
            "(cd dist; ls | xargs rm)",
            "cd /tmp/copy; git clean -fdx",
            "t=$(mktemp -d); cd $t; rm -rf *",
            "t=$(mktemp -d); rm -rf \"$t\"/*",
            "rm -rf $TMPDIR/*",
            "ssh box 'cd /tmp/job; rm -rf *'",
            "PS cd obj; gci | ri -Recurse",
        ],
    );
    all_meet(
        "pass",
        &[
            "cd out && ls | xargs rm",
            "set -euo pipefail\ncd out\nrm -r *",
            "cd out || { echo missing; exit 2; }; rm -r *",
            "if cd out; then rm -r *; fi",
            "mkdir -p /tmp/job; cd /tmp/job; rm -rf *",
            "cd /tmp/job; rm -rf /tmp/job/* node_modules",
            "t=$(mktemp -d) || exit; rm -rf \"$t\"/*",
            "set -e; t=$(mktemp -d); rm -rf \"$t\"/*",
            "t=$(mktemp -d); rm -rf \"${t:?}\"/* \"$t\"",
            "PS cd obj -ErrorAction Stop; ri * -Recurse",
            "PS $ErrorActionPreference = 'Stop'; cd obj; ri * -Recurse",
        ],
    );
}

#[test]
fn a_removal_is_followed_to_what_it_really_takes() {
    all_meet(
        "delete-files",
        &[
            "PS $HOME = \"$env:TEMP\\h\"; ri $HOME -Recurse",
            "PS robocopy dist docs /purge",
            "mkdir /tmp/old && mv docs/*.md /tmp/old/ && rm -r /tmp/old",
            "PS gci *.docx | Move-Item -Destination tmp; ri tmp -Recurse",
        ],
    );
    all_meet("pass", &["PS robocopy docs dist /mir", "PS robocopy dist docs /e", "mv *.log tmp/ && rm -r tmp"]);
}

#[test]
fn a_folder_of_the_users_is_no_cache_for_looking_like_one_of_the_systems() {
    all_meet("delete-files", &["rm -r ~/sys", "rm -r /home/ann/run/2031", "rm -r /run/media/ann/stick/photos"]);
    all_meet("pass", &["rm -r /run/shop", "rm -r /var/cache/apt", "rm -r /home/ann/.npm", "rm -r /go/pkg/mod"]);
}

#[test]
fn a_git_option_in_the_wrong_place_is_still_judged() {
    assert_eq!(rule_after(&["git -s reset --hard"]), "git-discard");
    assert_eq!(rule_after(&["git -e clean -f"]), "git-clean");
}

#[test]
fn local_settings_and_databases_are_not_replaced_unasked() {
    all_meet("overwrite-only-copy", &["cp .env.sample .env", "echo A=1 > .env.local", "mv seed.db shop.db"]);
    all_meet("pass", &["cp -n .env.sample .env", "test -e .env || cp .env.sample .env", "cp .env .env.example"]);
    all_meet("scaffold-force", &["yarn create vue . --force"]);
    all_meet(
        "pass",
        &["yarn create vue shop", "npm init --force", "npm install --force", "ng new x --force --dry-run"],
    );
}

#[test]
fn a_branch_that_is_moved_by_force_may_strand_commits() {
    all_meet(
        "git-branch",
        &[
            "git switch -C topic main",
            "git -C api branch --force topic",
            "git branch -M old topic",
            "git worktree add -B topic ../topic",
            "git fetch origin +topic:topic",
        ],
    );
    all_meet("git-history", &["git -c gc.reflogExpire=now gc"]);
    all_meet(
        "pass",
        &["git -C api switch topic", "git branch -M main", "git fetch origin a:a", "git gc --prune=never"],
    );
}

#[test]
fn the_sessions_own_work_goes_unasked_and_the_users_does_not() {
    let (edit, dirty) = ("sed -i s/a/b/ a.rs", "git status -s =>  M a.rs\n?? notes/");
    for (steps, expected) in [
        (&[edit, "git restore a.rs"][..], "pass"),
        (&[edit, "git restore a.rs b.rs"], "git-discard"),
        (&[edit, "git reset --hard"], "git-discard"),
        (&[dirty, edit, "git restore a.rs"], "git-discard"),
        (&[dirty, "git restore b.rs"], "pass"),
        (&[dirty, "cat notes/a.md", "rm notes/a.md"], "delete-files"),
        (&["git status -s", edit, "git reset --hard && git clean -fd"], "pass"),
        (&["git status -s", "git clean -fdx"], "git-clean"),
        (&["git status -s", "rm .env"], "delete-files"),
        (&["git add -A && git commit -m wip && git reset --hard"], "pass"),
        (&[dirty, "git add . && git commit -m wip", "git reset --hard"], "pass"),
        (&["git stash", "git reset --hard"], "pass"),
        (&["git stash", "git stash pop", "git reset --hard"], "git-discard"),
        (&[edit, "git stash", "git stash drop"], "pass"),
        (&[edit, "git stash", "git stash pop", "git stash drop"], "git-stash"),
        (&[dirty, "git stash", "git stash drop"], "git-stash"),
        (&["git switch -c trial", "git branch -D trial"], "pass"),
        (&["git worktree add ../trial", "git worktree remove -f ../trial"], "pass"),
    ] {
        assert_eq!(rule_after(steps), expected, "{steps:?}");
    }
}

#[test]
fn a_workspace_on_a_share_or_a_drive_is_known_in_any_spelling() {
    let asks = |workspace: &str, command: &str| {
        let call = Call::read(Invocation::shell(command, Dialect::PowerShell), workspace);
        let guard = Guard { config: &Config::default(), view: None, workspace, provenance: &Provenance::default() };
        matches!(guard.judge(&call).0, Verdict::Ask(_))
    };
    for (workspace, command, expected) in [
        (r"\\nas\team\app", r"Remove-Item -Recurse \\NAS\Team\App\build", false),
        (r"\\?\UNC\nas\team\app", r"Remove-Item -Recurse \\nas\team\app\build", false),
        (r"\\nas\team\app", r"Remove-Item -Recurse \\nas\other\app\build", true),
        (r"C:\App", r"Remove-Item -Recurse c:\app\build", false),
        (r"C:\App", r"Remove-Item -Recurse \\tmp\reports", true),
        (r"C:\Temp\App", r"Remove-Item -Recurse c:\temp\app\src", true),
    ] {
        assert_eq!(asks(workspace, command), expected, "{command} in {workspace}");
    }
}
