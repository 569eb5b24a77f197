//! Whose each change is, whatever the host leaves unsaid.

use serde_json::{Value, json};

use crate::hook::{Hooked, bash, tool, with};
use crate::scratch::Scratch;

const DISCARD: &str = "git checkout -- . && git clean -fd";
const BY_HAND: &str = "echo mine >> b.py; echo mine > notes.md";

/// A session whose turn has edited `a.py`.
fn at_work(scratch: &Scratch) -> Hooked<'_> {
    let session = Hooked::new(scratch, "claude");
    session.prompt("Rename the function");
    session.edit("a.py", "a", "renamed");
    session
}

#[track_caller]
fn assert_only_the_edit_goes(scratch: &Scratch, session: &Hooked) -> Value {
    assert!(session.is_asked_about("git checkout -- b.py") && session.is_asked_about("git clean -fd"));
    let plan = scratch.undo("");
    assert_eq!(
        (&plan["restored"], scratch.sh("cat a.py b.py notes.md")),
        (&json!(["a.py"]), "a\nb\nmine\nmine\n".into())
    );
    plan
}

#[test]
fn what_the_user_writes_after_esc_or_no_stays_theirs() {
    for (says_no, prompts_again) in [(false, false), (false, true), (true, false), (true, true)] {
        let scratch = Scratch::repository("");
        let (session, call) = (at_work(&scratch), bash("./migrate.sh && sed -i s/b/c/ b.py"));
        session.before(&call);
        says_no.then(|| session.send("PermissionRequest", call));
        scratch.sh(BY_HAND);
        prompts_again.then(|| session.prompt("Leave that"));
        assert!(session.is_asked_about(DISCARD));
        assert_eq!(assert_only_the_edit_goes(&scratch, &session)["unsure"], json!(["b.py", "notes.md"]));
        assert_eq!(scratch.undo("--all")["removed"], json!(["notes.md"]));
    }
}

#[test]
fn what_the_user_saves_during_a_check_or_a_download_stays_theirs() {
    for command in ["pytest b.py", "curl -s localhost:1", "git push"] {
        let scratch = Scratch::repository("");
        let session = at_work(&scratch);
        session.run_as(command, BY_HAND);
        assert_only_the_edit_goes(&scratch, &session);
    }
}

#[test]
fn what_the_user_saves_while_an_edit_waits_stays_theirs_in_that_very_file_too() {
    for file in ["a.py", "b.py"] {
        let scratch = Scratch::repository("");
        let session = at_work(&scratch);
        let call = session.edit_call(file, "\n", "\n");
        session.before(&call);
        session.send("PermissionRequest", call.clone());
        scratch.sh(BY_HAND);
        session.finish_edit(&call);
        assert_only_the_edit_goes(&scratch, &session);
    }
}

#[test]
fn an_approved_script_is_undone_without_what_was_saved_while_its_question_waited() {
    let scratch = Scratch::repository("");
    let (session, call) = (at_work(&scratch), bash("./generate.sh"));
    session.before(&call);
    session.send("PermissionRequest", call.clone());
    scratch.sh(&format!("{BY_HAND}; sleep 0.4"));
    let start = std::time::Instant::now();
    scratch.sh("echo made > made.py");
    let result = json!({ "tool_response": { "stdout": "" }, "duration_ms": start.elapsed().as_millis() as u64 });
    session.send("PostToolUse", with(&call, result));
    let plan = assert_only_the_edit_goes(&scratch, &session);
    assert!(plan["unsure"].as_array().unwrap().contains(&json!("notes.md")), "{plan}");
    // A hook that starts late makes the call seem to have begun late too, which errs towards leaving its file.
    assert!(!scratch.has("made.py") || start.elapsed().as_millis() > 250, "{plan}");
}

#[test]
fn work_that_goes_through_the_stash_stays_whose_it_was() {
    let scratch = Scratch::repository("");
    scratch.sh(BY_HAND);
    let session = at_work(&scratch);
    for command in ["git stash -u", "true", "git stash pop"] {
        assert!(session.run(command).is_silent());
    }
    assert!(!session.is_asked_about("git checkout -- a.py"));
    assert_only_the_edit_goes(&scratch, &session);
}

#[test]
fn a_stash_of_the_users_that_the_agent_applies_stays_on_the_disk() {
    for command in ["git stash pop", "git stash apply"] {
        let scratch = Scratch::repository("");
        scratch.sh(&format!("{BY_HAND}; git stash -qu"));
        let session = at_work(&scratch);
        session.run(command);
        assert_eq!(assert_only_the_edit_goes(&scratch, &session)["refs"], json!([]));
    }
}

#[test]
fn what_is_saved_after_a_patch_that_never_returned_is_not_the_agents() {
    let scratch = Scratch::repository("");
    let session = Hooked::new(&scratch, "codex");
    session.prompt("Rename the function");
    session.run("echo edit >> a.py");
    let patch = "*** Begin Patch\n*** Update File: b.py\n@@\n-missing\n+x\n*** End Patch";
    session.before(&tool("apply_patch", json!({ "command": patch })));
    scratch.sh(BY_HAND);
    session.run("echo more >> a.py");
    session.stop("The patch failed.");
    assert_only_the_edit_goes(&scratch, &session);
}

#[test]
fn a_loss_after_the_turns_end_is_noticed_and_comes_back_with_that_turn() {
    for by_a_job in [false, true] {
        let scratch = Scratch::repository(".env");
        scratch.write("app/.env", "KEY=1");
        let (session, call) = (at_work(&scratch), bash("./watch.sh"));
        let helper = session.subagent();
        helper.send("SubagentStart", json!({}));
        if by_a_job {
            session.before(&call);
            session.send(
                "PostToolUse",
                with(&call, json!({ "tool_response": { "stdout": "", "backgroundTaskId": "b1" } })),
            );
        } else {
            helper.before(&call);
        }
        session.stop("It goes on in the background.");
        scratch.sh("rm .env");
        if by_a_job { session.prompt("How is it going?") } else { helper.after(&call, 0, "") }.shows("your .env");
        let plan = scratch.undo("");
        assert_eq!((&plan["restored"], &plan["prompt"]), (&json!([".env", "a.py"]), &json!("Rename the function")));
    }
}

#[test]
fn saves_during_a_job_do_not_make_its_turn_the_last() {
    let scratch = Scratch::repository("");
    let (session, call) = (Hooked::new(&scratch, "claude"), bash("./serve.sh"));
    session.prompt("Start the server");
    session.before(&call);
    session.send("PostToolUse", with(&call, json!({ "tool_response": { "stdout": "", "backgroundTaskId": "b1" } })));
    session.prompt("Rename the function");
    session.script("echo edit >> a.py");
    scratch.sh(BY_HAND);
    assert_only_the_edit_goes(&scratch, &session);
}

#[test]
fn a_session_takes_back_only_its_own_files() {
    for folder in [".", ".claude/worktrees/w"] {
        let scratch = Scratch::repository(".claude");
        scratch.sh("git worktree add -q .claude/worktrees/w");
        let (one, other) =
            (Hooked::new(&scratch, "claude"), Hooked::new(&scratch, "claude").in_folder(&format!("app/{folder}")));
        let call = bash("./generate.sh");
        one.before(&call);
        scratch.sh("echo one > one.py");
        other.edit(&format!("{folder}/b.py"), "b", "theirs");
        other.script(&format!("echo theirs > {folder}/other.py"));
        one.after(&call, 0, "");
        one.prompt("steersman undo").blocks_with("removed one.py");
        assert_eq!(scratch.sh(&format!("cat {folder}/b.py {folder}/other.py")), "theirs\ntheirs\n");
    }
}

#[test]
fn a_call_in_a_sibling_work_tree_is_followed_there() {
    let scratch = Scratch::repository(".env");
    scratch.sh("git worktree add -q ../sibling; echo KEY=1 > ../sibling/.env");
    scratch.run(&["rule", "add", "generated", "Edit the schema.", "--path", "gen/**"]).says(0, "generated");
    let session = at_work(&scratch);
    session.prompt("Now the other branch");
    let there = session.in_folder("sibling");
    there.before(&bash("echo x > gen/a.py")).decides("deny", "Edit the schema.");
    assert!(session.is_asked_about("cd ../sibling && rm .env"));
    there.script("cd ../sibling; rm .env; echo edit >> b.py").shows("your .env");
    assert_eq!(scratch.undo("")["prompt"], "Now the other branch");
    assert_eq!(scratch.sh("cat a.py ../sibling/b.py ../sibling/.env"), "renamed\nb\nKEY=1\n");
}

#[test]
fn the_agent_removes_what_it_named_unasked_until_the_user_has_touched_it() {
    let scratch = Scratch::repository("");
    let session = at_work(&scratch);
    session.run("echo x > named.txt; mkdir folder; echo x > folder/x; cp b.py copy.txt");
    session.script("echo y > unnamed.txt");
    let removals = ["rm named.txt copy.txt", "rm -r folder", "git checkout a.py", "rm unnamed.txt"];
    assert_eq!(removals.map(|it| session.is_asked_about(it)), [false, false, false, true]);
    scratch.sh("echo mine | tee -a named.txt a.py > folder/mine");
    assert_eq!(removals.map(|it| session.is_asked_about(it)), [true; 4]);
}

#[test]
fn an_edit_that_an_unsure_change_has_held_up_goes_with_it() {
    let scratch = Scratch::repository("");
    at_work(&scratch).run_as("pytest", "echo formatted >> a.py");
    assert_eq!(scratch.undo("")["unsure"], json!(["a.py"]));
    scratch.undo("--all");
    assert_eq!(scratch.read("app/a.py"), "a\n");
}

#[test]
fn a_change_of_mode_alone_is_undone() {
    let scratch = Scratch::repository("");
    let session = Hooked::new(&scratch, "claude");
    session.prompt("Make it a program");
    session.run("chmod +x b.py");
    assert_eq!(scratch.undo("")["restored"], json!(["b.py"]));
    scratch.sh("test ! -x b.py");
}
