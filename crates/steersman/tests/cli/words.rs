//! What a person reads at the prompt and in the chat, in both languages.

use ::words::{Language, Text};

use crate::hook::{Hooked, bash, column};
use crate::scratch::Scratch;

const CONFIG: &str = "home/steersman/config.yaml";

fn learn_a_fix(scratch: &Scratch) -> Hooked<'_> {
    let session = Hooked::new(scratch, "claude");
    session.prompt("Run the tests");
    session.shell("pytest", 127, "bash: pytest: command not found");
    session.shell("uv run pytest", 0, "3 passed in 0.1s");
    session.stop("Done.").shows("steersman forget pytest-not-found");
    session
}

#[test]
fn the_top_level_names_a_project_by_its_remote_and_keeps_our_insides_one_level_down() {
    for (language, going, caveat) in
        [("en", "No run of failures", "not what caused it"), ("zh", "没有连续失败", "不说明原因")]
    {
        let scratch = Scratch::new();
        scratch.write(CONFIG, format!("language: {language}"));
        scratch.git("app", &["init"]);
        scratch.git("app", &["remote", "add", "origin", "git@example.com:acme/shop.git"]);
        let session = learn_a_fix(&scratch);
        let key = scratch.json(&["status"])["sessions"][0]["project"].as_str().unwrap().to_owned();

        let elsewhere = |args: &[&str]| crate::scratch::Output::of(&mut scratch.command("home", args), b"");
        let texts = [
            elsewhere(&["status"]).says(0, "example.com/acme/shop").says(0, going).says(0, "Run the tests").out.clone(),
            elsewhere(&["lesson", "list", "--all"]).says(0, "pytest-not-found  [example.com/acme/shop]").out.clone(),
            elsewhere(&["report"]).says(0, caveat).says(0, "learning.holdout").out.clone(),
            elsewhere(&["doctor"]).out,
            session.prompt("steersman").blocks_with(going).0.to_string(),
        ];
        for text in texts {
            assert!(["pHat", "fast", "Mode", &key].iter().all(|inside| !text.contains(inside)), "{text}");
        }
        scratch.run(&["status", "--details"]).says(0, "pHat");
        session.prompt("steersman details").blocks_with("pHat");
    }
}

#[test]
fn a_question_says_the_harm_in_the_users_language_and_not_the_id_of_its_rule() {
    let scratch = Scratch::new();
    let session = Hooked::new(&scratch, "claude");
    session.prompt("请清理一下容器");
    let answer = session.before(&bash("docker volume rm data"));
    assert!(!answer.decides("ask", "会删除数据卷及其中的数据。").0.to_string().contains("container-volumes"));
    scratch.run(&["guard", "docker volume rm data"]).says(1, "Rule: container-volumes");
}

#[test]
fn a_young_holdout_is_too_early_to_tell() {
    let scratch = Scratch::new();
    scratch.write(CONFIG, "learning: { holdout: 0.5 }");
    learn_a_fix(&scratch);
    scratch.run(&["report"]).says(0, "too early to tell").says(0, "(sessions: 1)");
    assert_eq!(scratch.json(&["report"])["effect"]["conclusion"], "tooEarly");
    scratch.write(CONFIG, "learning: { holdout: 20 }");
    scratch.run(&["report"]).says(2, "learning.holdout");
}

/// The account of the latest decision of a kind in Chinese, and whether its text went to the model.
fn account(scratch: &Scratch, kind: &str) -> (String, bool) {
    let latest = |what| {
        column(scratch, &format!("SELECT {what} FROM decisions WHERE kind = '{kind}' ORDER BY id")).pop().unwrap()
    };
    let text: Text = serde_json::from_str(&latest("account")).unwrap();
    (text.to(Language::Chinese), latest("is_for_the_model || ''") == "1")
}

#[test]
fn what_happened_in_an_english_session_can_be_read_in_chinese() {
    let scratch = Scratch::new();
    learn_a_fix(&scratch);
    let lesson = scratch.json(&["lesson", "show", "pytest-not-found"])["text"].as_str().unwrap().to_owned();
    assert_eq!(account(&scratch, "learn"), (lesson, false));

    scratch.run(&["rule", "add", "gently", "Go slowly.", "--command", "make", "--action", "remind"]).says(0, "gently");
    let session = Hooked::new(&scratch, "claude");
    session.prompt("Please mend the sum");
    assert_eq!(account(&scratch, "recall"), ("test: `uv run pytest`".to_owned(), true));
    session.shell("make", 0, "");
    assert_eq!(account(&scratch, "rule"), ("规则“gently”要求：Go slowly.".to_owned(), true));
    session.before(&bash("docker volume rm data"));
    let question = "`docker volume rm data` 会删除数据卷及其中的数据。\n更稳妥的做法：不要连带数据卷，或先备份";
    assert_eq!(account(&scratch, "ask"), (question.to_owned(), false));

    session.shell("uv run pytest", 1, "FAILED test_a.py::test_sum - assert 1 == 2\n1 failed, 2 passed in 0.1s");
    session.stop("All tests pass.").blocks_with("the latest run");
    let (reason, is_for_the_model) = account(&scratch, "hold");
    assert!(reason.starts_with("最近一次运行 `uv run pytest` 失败了") && is_for_the_model, "{reason}");
    session.stop("One test fails.");
    assert!(scratch.json(&["receipt"])["concerns"][0].as_str().unwrap().starts_with("`uv run pytest` failed"));
    scratch.write(CONFIG, "language: zh");
    scratch.run(&["receipt"]).says(0, "`uv run pytest` 失败：");
}

#[test]
fn a_recall_is_told_as_the_lessons_own_text_which_a_purge_erases() {
    let scratch = Scratch::new();
    let text = "Indent with three spaces, as the old compiler wants.";
    scratch.json(&["remember", "preferences", "indent", text]);
    Hooked::new(&scratch, "claude").prompt("Please mend the sum").tells_the_model("<past-lessons>");
    assert_eq!(account(&scratch, "recall"), (text.to_owned(), true));
    scratch.json(&["purge", "lesson", "indent", "--yes"]);
    assert_eq!(column(&scratch, "SELECT account FROM decisions"), [""; 0]);
}

#[test]
fn the_audit_and_disconnect_speak_chinese() {
    let scratch = Scratch::new();
    scratch.write(CONFIG, "language: zh");
    scratch.run(&["audit", "--days", "3"]).says(0, "最近 3 天的会话。\n\n从现在起").says(0, "\n  - 命令失败后");
    scratch.run(&["disconnect", "codex"]).says(0, "Codex 未连接。");
}
