//! What a person reads at the prompt and in the chat, in both languages.

use crate::hook::{Hooked, bash};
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
