//! Rules that need facts: git, the disk, the snapshots and what has passed.

use serde_json::json;

use crate::hook::{Answer, HOSTS, Hooked, bash, tool};
use crate::scratch::Scratch;

const COMMIT: &str = "git commit -am work";

/// A repository that carries these of the ready rules.
fn ruled(names: &str) -> Scratch {
    let scratch = Scratch::repository(".env cache.db");
    for name in names.split(' ') {
        let rule = std::fs::read(format!("../../examples/rules/{name}.md")).unwrap();
        scratch.write(&format!("app/.steersman/lessons/{name}.md"), rule);
    }
    scratch
}

fn at_work<'a>(scratch: &'a Scratch, host: &'static str) -> Hooked<'a> {
    let session = Hooked::new(scratch, host);
    session.prompt("Get to work");
    session
}

/// The answer to a call that then does not run.
fn tried(session: &Hooked, call: &serde_json::Value) -> Answer {
    let answer = session.before(call);
    session.send("PostToolBatch", json!({ "tool_calls": [call] }));
    answer
}

fn may_run(session: &Hooked, command: &str) -> bool {
    tried(session, &bash(command)).permission().is_empty()
}

fn first_line(answer: &Answer) -> &str {
    answer.0["hookSpecificOutput"]["permissionDecisionReason"].as_str().unwrap().lines().next().unwrap()
}

#[test]
fn a_commit_waits_for_a_pass_on_the_code_as_it_is() {
    for host in HOSTS {
        let scratch = ruled("check-before-commit");
        let session = at_work(&scratch, host);
        let refusal = tried(&session, &bash(COMMIT));
        refusal.decides("deny", "`make check` has not passed");
        assert!(refusal.0.to_string().contains("run exactly `make check`"));
        assert!(first_line(&refusal).starts_with("Steersman") && first_line(&refusal).ends_with("before you commit."));

        session.shell("make check | head -1", 0, "");
        let refusal = tried(&session, &bash(COMMIT));
        assert!(refusal.decides("deny", "A pipe or a later command hides").0.to_string().contains("with no pipe"));
        session.shell("make check", 0, "");
        session.run("echo more >> NOTES.md");
        assert!(may_run(&session, COMMIT));
        tried(&session, &bash(&format!("echo c >> a.py && {COMMIT}"))).decides("deny", "`echo c` may change the code");
        session.script("echo c >> a.py");
        assert!(!may_run(&session, COMMIT));

        session.shell("make check", 2, "a.py:1:1: F821 undefined name 'a'\nmake: *** [check] Error 1");
        let question = tried(&session, &bash(COMMIT));
        question.decides(if host == "claude" { "ask" } else { "deny" }, "undefined name");
        assert!(
            first_line(&question).starts_with("Steersman") && first_line(&question).ends_with("before you commit.")
        );
    }
}

#[test]
fn a_pass_goes_stale_when_anyone_changes_the_code() {
    let scratch = ruled("check-before-commit");
    scratch.write("home/steersman/config.yaml", "gates: false");
    let session = at_work(&scratch, "claude");
    for (users_change, is_stale) in [("echo x > cache.db; echo x > TODO.md", false), ("echo mine >> b.py", true)] {
        session.shell("make check", 0, "");
        session.stop("Checked.");
        scratch.sh(users_change);
        session.prompt("Commit that");
        assert_eq!(may_run(&session, COMMIT), !is_stale, "{users_change}");
    }
    scratch.sh("echo before the check >> b.py");
    session.shell("make check", 0, "");
    assert!(may_run(&session, COMMIT));
    session.shell("git pull", 0, "");
    assert!(!may_run(&session, COMMIT));
}

#[test]
fn a_turn_is_held_for_its_check_twice_at_most() {
    for host in HOSTS {
        let scratch = ruled("tests-before-done");
        let session = at_work(&scratch, host);
        session.run("echo c >> a.py");
        session.stop("Done.").blocks_with("cannot end yet. The rule \"tests-before-done\" says: The tests must");
        session.shell("npm test 2>&1 | tail -3", 0, "Tests: 4 passed, 4 total");
        session.stop("Done.").shows("✓");

        session.prompt("More");
        session.run("echo d >> a.py");
        assert!(session.stop("Done.").blocks() && session.stop("Done.").blocks());
        session.stop("Done.").shows("unverified");
        assert_eq!(scratch.json(&["rule", "list"])["rules"][0]["fired"], 3);
    }
}

#[test]
fn a_rule_with_nothing_to_require_speaks_once_at_the_end() {
    let scratch = Scratch::repository("");
    scratch.run(&["rule", "add", "look", "Read your diff.", "--finish"]).says(0, "holds the end of a turn");
    scratch.run(&["rule", "add", "say", "Name the ticket.", "--finish", "--action", "remind"]).says(0, "reminds");
    let session = at_work(&scratch, "claude");
    assert!(session.stop("Nothing to do.").is_silent());
    session.prompt("Then edit");
    session.run("echo c >> a.py");
    session.stop("Done.").blocks_with("Read your diff.");
    assert!(!session.stop("Done.").blocks());
    session.prompt("Thanks").tells_the_model("Name the ticket.");
}

#[test]
fn a_push_is_judged_by_where_git_would_send_it() {
    let scratch = ruled("no-push-to-main");
    let is_stopped = |command| scratch.run(&["guard", command]).out.starts_with("block");
    assert!(
        ["git push", "git push origin HEAD", "git push origin x:main", "git checkout a.py; git push"]
            .into_iter()
            .all(is_stopped)
    );
    scratch.sh("git switch -qc fix");
    assert!(!["git push", "git push origin HEAD", "git push origin x:y"].into_iter().any(is_stopped));
    assert!(["git push origin x:main", "git switch - && git push", "git push --all"].into_iter().all(is_stopped));
    scratch.sh("git config push.default upstream; git config branch.fix.merge refs/heads/main");
    assert!(is_stopped("git push"));
}

#[test]
fn a_secret_file_is_not_shown_by_a_tool_a_link_or_a_search() {
    let scratch = ruled("keep-secrets");
    scratch.sh("echo DATABASE_URL=local > .env; ln -s .env settings");
    let session = at_work(&scratch, "claude");
    for (call, is_stopped) in [
        (tool("Read", json!({ "file_path": scratch.path("app/.env") })), true),
        (tool("Grep", json!({ "pattern": "URL", "path": ".env" })), true),
        (tool("Grep", json!({ "pattern": "URL", "glob": ".env*", "output_mode": "content" })), true),
        (tool("mcp__files__read_text_file", json!({ "path": ".env" })), true),
        (bash("cat settings"), true),
        (bash("cat .e*"), true),
        (bash("grep -rn 'PORT\\|DATABASE' ."), true),
        (bash("rg -uu DATABASE"), true),
        (tool("Grep", json!({ "pattern": ".env" })), false),
        (tool("Grep", json!({ "pattern": "URL", "output_mode": "content" })), false),
        (tool("Glob", json!({ "pattern": ".env*" })), false),
        (bash("grep -rn checkout ."), false),
        (bash("grep -rn DATABASE --include='*.py' ."), false),
        (bash("grep -rn DATABASE --exclude=.env ."), false),
        (bash("rg DATABASE"), false),
        (bash("source .env && npm start"), false),
    ] {
        assert_eq!(tried(&session, &call).permission() == "deny", is_stopped, "{call}");
    }
}

#[test]
fn a_forbidden_line_is_stopped_and_a_moved_one_is_not() {
    let scratch = ruled("no-ts-ignore");
    scratch.sh("printf '// @ts-ignore\\nlet a;\\nlet b;\\n' > a.ts; git add .; git commit -qm ts");
    let session = at_work(&scratch, "claude");
    let addition = || session.edit_call("a.ts", "let b;", "// @ts-ignore\nlet b;");
    tried(&session, &addition()).decides("deny", "a.ts gains the line `// @ts-ignore`");
    let rewrite =
        json!({ "file_path": scratch.path("app/a.ts"), "content": "let b;\r\n  // @ts-ignore\r\nlet a;\r\n" });
    assert!(tried(&session, &tool("Write", rewrite)).is_silent());

    for edit in [session.edit_call("a.ts", "// @ts-ignore\n", ""), addition()] {
        assert!(session.before(&edit).is_silent() && session.finish_edit(&edit).is_silent());
    }
    let patch =
        |lines: &str| tool("apply_patch", json!({ "command": format!("*** Begin Patch\n{lines}\n*** End Patch") }));
    let codex = at_work(&scratch, "codex");
    codex.before(&patch("*** Add File: b.ts\n+// @ts-ignore")).decides("deny", "Do not silence it.");
    assert!(codex.before(&patch("*** Delete File: a.ts\n*** Add File: b.ts\n+// @ts-ignore")).is_silent());
}

#[test]
fn what_a_script_wrote_is_reported_and_holds_the_turn_only_for_a_line() {
    let scratch = ruled("no-ts-ignore ask-before-new-docs");
    let session = at_work(&scratch, "claude");
    session.script("echo plan > PLAN.md").tells_the_model("changed PLAN.md, against the user's rule");
    assert!(session.script("echo more >> PLAN.md").is_silent());
    assert!(!session.stop("Done.").blocks());

    session.prompt("Go on");
    session.script("echo '// @ts-ignore' > a.ts").tells_the_model("It added `// @ts-ignore`").shows("steersman undo");
    session.stop("Done.").blocks_with("Do not silence it.");
    session.script("echo 'let a;' > a.ts");
    assert!(!session.stop("Done.").blocks());
}

#[test]
fn only_a_file_that_is_not_there_is_new() {
    let scratch = ruled("ask-before-new-docs");
    scratch.sh("echo a > README.md; echo b > draft.txt; git add .; git commit -qm docs");
    scratch.run(&["guard", "echo x >> PLAN.md"]).says(1, "PLAN.md would be a new file");
    for command in ["echo x > README.md", "mv draft.txt README.md"] {
        scratch.run(&["guard", command]).says(0, "allow");
    }
}

#[test]
fn a_file_that_must_change_too_counts_for_the_whole_session() {
    for snapshots in [true, false] {
        let scratch = ruled("changelog");
        scratch.write("home/steersman/config.yaml", format!("snapshots: {snapshots}"));
        let session = at_work(&scratch, "codex");
        session.run("mkdir src && echo a > src/a.py && git add . && git commit -qm a");
        session.stop("Done.").blocks_with("Change `CHANGELOG.md` too");
        session.run("echo a >> CHANGELOG.md");
        assert!(!session.stop("Done.").blocks());
        session.prompt("And b");
        session.run("echo b > src/b.py");
        assert!(!session.stop("Done.").blocks());
    }
}

#[test]
fn one_refusal_gives_all_that_the_call_must_satisfy() {
    let scratch = ruled("conventional-commits no-attribution");
    scratch.write("app/message.txt", "Wip\n\nCo-Authored-By: a\n");
    scratch
        .run(&["guard", "git commit -F message.txt"])
        .says(1, "Write one that matches")
        .says(1, "Leave out whatever");
}

#[test]
fn a_rule_from_the_chat_may_hold_for_one_session() {
    let scratch = Scratch::repository("");
    let (session, other) = (at_work(&scratch, "claude"), at_work(&scratch, "claude"));
    session
        .prompt("steersman rule add wait 'No --amend today.' --command=“git commit” --branch main --session")
        .blocks_with("this session");
    session.prompt("steersman rule x --command make --requires tox No.").blocks_with("no --requires");
    tried(&session.subagent(), &bash(COMMIT)).decides("deny", "\"wait\": No --amend today.");
    assert!(may_run(&other, COMMIT));
    session.prompt("steersman rule").blocks_with("blocks `git commit` on the branch `main` · this session");
    session.prompt("steersman rule remove wait").blocks_with("Withdrew");
    assert!(may_run(&session, COMMIT));
    scratch.run(&["rule", "add", "wait", "No.", "--command", "make", "--session"]).says(2, "in its chat");
}
