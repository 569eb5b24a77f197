//! What snapshots keep, and what is asked about because they do not.

use serde_json::json;

use crate::hook::{Hooked, bash};
use crate::scratch::{Output, Scratch};

fn claude(scratch: &Scratch) -> Hooked<'_> {
    let session = Hooked::new(scratch, "claude");
    session.prompt("Tidy up");
    session
}

#[test]
fn no_name_leaves_a_file_out() {
    let scratch = Scratch::repository("uploads output *.local.js tmp");
    let files = ["public/uploads/a.png", "output/run.csv", "config.local.js", "tmp/dev.sqlite3", "scene.obj"];
    files.iter().for_each(|file| scratch.write(&format!("app/{file}"), file));
    let session = claude(&scratch);
    assert_eq!(files.map(|file| session.is_asked_about(&format!("rm {file}"))), [true, false, true, true, false]);
    session.script(&format!("rm {}", files.join(" "))).shows("config.local.js, public/uploads/a.png, tmp/dev.sqlite3.");
    scratch.undo("");
    assert_eq!(files.map(|file| scratch.read(&format!("app/{file}"))), files);
}

#[test]
fn local_settings_are_asked_about_in_a_folder_that_is_named_like_output() {
    let scratch = Scratch::repository("lib");
    scratch.sh("mkdir lib; echo KEY=1 > lib/.env; echo compiled > lib/a.js");
    let session = claude(&scratch);
    assert_eq!(["rm lib/.env", "rm -r lib", "rm lib/a.js"].map(|it| session.is_asked_about(it)), [true, true, false]);
}

#[test]
fn output_that_is_not_kept_is_asked_about_once_for_the_project() {
    let scratch = Scratch::repository("dist");
    scratch.configure("maxFileMb: 1");
    let fill = "mkdir -p dist; head -c 2000000 /dev/zero > dist/film.mp4";
    scratch.sh(fill);
    let (session, removal) = (claude(&scratch), bash("rm -r dist"));
    session.before(&removal).decides("ask", "one yes lasts");
    scratch.sh("rm -r dist");
    assert!(session.after(&removal, 0, "").is_silent());

    scratch.sh(fill);
    assert!(claude(&scratch).run("rm -r dist").is_silent());
    scratch.sh(&format!("{fill}; echo KEY=1 > dist/.env"));
    assert!(claude(&scratch).is_asked_about("rm -r dist"));
}

#[test]
fn the_loss_of_what_is_not_kept_is_still_noticed() {
    let scratch = Scratch::repository("results");
    scratch.configure("maxFileMb: 1");
    scratch.sh("mkdir results; head -c 2000000 /dev/zero > results/all.csv");
    let session = claude(&scratch);
    session.before(&bash("true > /dev/null; ./look.sh")).shows("results/all.csv");
    assert!(session.is_asked_about("curl -o results/all.csv localhost"));
    session.script("rm -r results .git").shows("No snapshot has results/all.csv, .git");
}

#[test]
fn what_a_tool_makes_again_is_left_out_unless_git_tracks_it() {
    let scratch = Scratch::repository("cached env1 report.xml");
    scratch.sh("mkdir -p cached env1 web/node_modules action/node_modules; touch cached/CACHEDIR.TAG env1/pyvenv.cfg; \
                for folder in cached env1 web/node_modules; do echo remade > $folder/lib; done; \
                echo shipped > action/node_modules/x; git add action; git commit -qm vendor; echo patched >> action/node_modules/x");
    let session = claude(&scratch);
    session.run_as("pytest", "echo '<testsuite/>' > report.xml");
    assert!(session.run("rm -r cached env1 web report.xml").is_silent());
    assert_eq!(scratch.files_holding("remade").len(), 0);
    assert!(session.is_asked_about("rm -r action/node_modules"));
}

#[test]
fn edits_that_git_was_told_to_overlook_are_kept() {
    let scratch = Scratch::repository("");
    scratch.sh("git update-index --skip-worktree a.py; git update-index --assume-unchanged b.py; echo mine | tee -a a.py >> b.py");
    claude(&scratch).script("rm a.py b.py").shows("a.py, b.py");
    scratch.undo("");
    assert_eq!(scratch.sh("cat a.py b.py"), "a\nmine\nb\nmine\n");
}

#[test]
fn files_come_back_byte_for_byte_with_their_modes() {
    let scratch = Scratch::repository("");
    scratch.sh("git config core.autocrlf true; git config filter.rot.clean 'tr a-z n-za-m'; git config filter.rot.smudge 'tr a-z n-za-m'; \
                echo 'rot.txt filter=rot' > .gitattributes; echo plain > rot.txt; printf 'x\\r\\ny\\r\\n' > dos.txt; \
                printf 'x\\r\\ny\\n' > mixed.txt; mkdir -m 700 keys; echo key > keys/k; chmod 600 b.py; git add .; git commit -qm more");
    let state = || scratch.sh("cksum *.* keys/k; ls -ld *.* keys keys/k | cut -c 1-10");
    let (before, session) = (state(), claude(&scratch));
    session.edit("a.py", "a", "edited");
    session.script("rm -r b.py rot.txt dos.txt mixed.txt keys");
    assert_eq!((&scratch.undo("")["skipped"], state()), (&json!([]), before));
}

#[test]
fn the_history_of_another_version_control_system_is_never_touched() {
    let scratch = Scratch::repository("");
    scratch.sh("mkdir -p .jj/heads; echo '/*' > .jj/.gitignore; echo old > .jj/heads/one");
    let session = claude(&scratch);
    session.script("mv .jj/heads/one .jj/heads/two; echo edit >> a.py");
    assert_eq!((&scratch.undo("")["restored"], scratch.sh("ls .jj/heads")), (&json!(["a.py"]), "two\n".into()));
    assert!(session.is_asked_about("rm -r .jj"));
}

#[test]
fn a_lost_file_is_the_last_thing_that_a_full_store_drops() {
    let scratch = Scratch::repository(".env dev.db");
    scratch.configure("maxStoreMb: 1");
    scratch.sh("echo KEY=1 > .env; head -c 400000 /dev/urandom > dev.db");
    let session = claude(&scratch);
    let offered = session.script("rm .env").offered_undo();
    (0..6).for_each(|_| drop(session.run_as("pytest", "head -c 400000 /dev/urandom > dev.db")));
    session.stop("Done.");
    assert!(scratch.sh("cat ../home/steersman/snapshots/objects/* | wc -c").trim().parse::<u64>().unwrap() < 1 << 20);
    assert_eq!(scratch.undo(&offered)["restored"], json!([".env"]));
}

#[test]
fn a_damaged_log_is_told_of_and_its_contents_stay() {
    for damage in ["no database", ""] {
        let scratch = Scratch::repository(".env");
        scratch.write("app/.env", "KEY=only-copy");
        let session = claude(&scratch);
        session.script("rm .env");
        scratch.sh("rm -f ../home/steersman/snapshots/log.db-*");
        scratch.write("home/steersman/snapshots/log.db", damage.repeat(1000));
        session.before(&bash("./chore.sh")).shows("the log of snapshots");
        session.stop("Done.");
        assert_eq!(scratch.files_holding("KEY=only-copy").len(), 1);
    }
}

#[test]
fn what_matters_most_is_kept_beside_more_files_than_fit() {
    let scratch = Scratch::repository(".env");
    scratch.write("app/.env", "KEY=a value that is longer than any sample");
    (0..10_100).for_each(|n| scratch.write(&format!("app/{n}.sample"), "x"));
    claude(&scratch).script("rm .env").shows("To bring it back");
    assert_eq!(scratch.undo("")["restored"], json!([".env"]));
}

#[test]
fn each_of_many_repositories_in_a_folder_is_followed() {
    let scratch = Scratch::new();
    scratch.sh("for n in $(seq 10 28); do git init -q $n; echo KEY=$n > $n/.env; done");
    claude(&scratch).script("rm */.env");
    assert_eq!(scratch.undo("")["restored"].as_array().unwrap().len(), 19);
}

#[test]
fn a_repository_that_git_will_not_speak_of_is_kept_and_gits_reason_told() {
    let scratch = Scratch::repository("");
    let (session, call) = (claude(&scratch), bash("./chore.sh"));
    let mut hook = scratch.command("app", &["hook", "claude"]);
    hook.env("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
        .env("GIT_CONFIG_GLOBAL", "/dev/null")
        .env("GIT_CONFIG_NOSYSTEM", "1");
    Output::of(hook.env("LC_ALL", "C"), session.event("PreToolUse", call.clone()).to_string().as_bytes())
        .says(0, "dubious ownership");
    scratch.sh("rm a.py");
    session.after(&call, 0, "");
    assert_eq!(scratch.undo("")["restored"], json!(["a.py"]));
}

#[test]
fn a_deleted_branch_and_a_dropped_stash_need_no_question_and_outlast_a_prune() {
    let scratch = Scratch::repository("");
    scratch.sh("git checkout -qb topic; echo work > c.py; git add .; git commit -qm work; git checkout -q main; \
                git merge -q --squash topic; git commit -qm squashed; echo idea >> a.py; git stash -qm idea");
    let refs = || {
        scratch.sh("git rev-parse topic; git stash list --format='%H %gs'; git stash show -p; git fsck --no-dangling")
    };
    let (before, session) = (refs(), claude(&scratch));
    assert!(session.run("git branch -D topic").is_silent() && session.run("git stash drop").is_silent());
    scratch.sh("git reflog expire --expire=now --all; git gc -q --prune=now");
    assert_eq!((&scratch.undo("")["refs"], refs()), (&json!(["branch topic", "stash \"On main: idea\""]), before));
}

#[test]
fn what_is_not_kept_is_asked_about_through_a_link_and_before_an_edit_in_place() {
    let scratch = Scratch::repository("*.csv");
    scratch.configure("maxFileMb: 1");
    scratch.sh("seq 400000 > all.csv; ln -s all.csv latest.csv; seq 9 > few.csv");
    let session = claude(&scratch);
    for command in ["echo x > latest.csv", "cp a.py latest.csv", "sed -i 1,200000d all.csv"] {
        assert!(session.is_asked_about(command), "{command}");
    }
    for command in ["echo x >> latest.csv", "ln -sf few.csv latest.csv", "sed -i 1d few.csv"] {
        assert!(!session.is_asked_about(command), "{command}");
    }
}

#[test]
fn code_that_lies_right_in_a_virtual_environment_is_kept() {
    let scratch = Scratch::repository("tool env");
    scratch.sh("for d in tool env; do mkdir -p $d/bin; echo home=/usr > $d/pyvenv.cfg; echo x > $d/bin/pip; done");
    scratch.write("app/tool/main.py", "mine");
    let session = claude(&scratch);
    assert_eq!(["rm -r tool", "rm -r env"].map(|it| session.is_asked_about(it)), [true, false]);
    session.script("rm -r tool env").shows("tool/main.py");
    scratch.undo("");
    assert_eq!(scratch.read("app/tool/main.py"), "mine");
}
