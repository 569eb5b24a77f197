use std::sync::Arc;
use std::thread;

use parking_lot::Mutex;
use serde_json::{Value, json};
use tiny_http::{Header, Response, Server};

use crate::scratch::Scratch;
use crate::skills::stamped;

/// An HTTP status and a body. The status 0 never answers.
type Reply = (u16, String);

fn says(content: Value) -> Reply {
    (
        200,
        json!({ "choices": [{ "message": { "content": content.to_string() } }], "usage": { "total_tokens": 100 } })
            .to_string(),
    )
}

fn vote(skill: &str, vote: &str) -> Reply {
    says(json!({ "skill": skill, "vote": vote, "reason": "Because.", "body": "Run just.", "into": "b" }))
}

/// A home with the skills `a` and `b`, whose model gives `replies`. The list fills with what the model is sent.
fn scripted(replies: Vec<Reply>, budget: u32) -> (Scratch, Arc<Mutex<Vec<String>>>) {
    let (scratch, server, sent) =
        (Scratch::new(), Server::http("127.0.0.1:0").unwrap(), Arc::<Mutex<Vec<String>>>::default());
    let llm = json!({ "url": format!("http://{}/v1", server.server_addr()), "model": "m", "timeoutSeconds": 1, "budgetTokens": budget });
    scratch.write("home/steersman/config.yaml", json!({ "llm": llm }).to_string());
    scratch
        .write("home/skills/a/SKILL.md", stamped("a", "Run make with\nPASSWORD=hunter2hunter2").replace('\n', "\r\n"));
    scratch.write("home/skills/b/SKILL.md", stamped("b", "Run make."));
    let log = Arc::clone(&sent);
    thread::spawn(move || {
        let mut unanswered = Vec::new();
        for ((status, body), mut request) in replies.into_iter().zip(server.incoming_requests()) {
            log.lock().push(std::io::read_to_string(request.as_reader()).unwrap());
            let wait = Header::from_bytes("retry-after", if body == "later" { "3600" } else { "0" }).unwrap();
            match status {
                0 => unanswered.push(request),
                _ => request.respond(Response::from_string(body).with_status_code(status).with_header(wait)).unwrap(),
            }
        }
    });
    (scratch, sent)
}

fn first_proposal(scratch: &Scratch) -> String {
    scratch.json(&["proposal", "list"])["proposals"][0]["id"].as_str().unwrap().to_owned()
}

#[test]
fn a_merge_is_only_proposed_exports_as_a_patch_and_leaves_a_pointer() {
    let merged = says(json!({ "description": "Build", "body": "Run make, then check." }));
    let (scratch, sent) = scripted(vec![vote("a", "consolidate"), merged, vote("b", "keep")], 100_000);
    scratch.run(&["review"]).says(0, "merge a into b");
    scratch.run(&["review"]).says(0, "Nothing has changed");
    assert!(sent.lock().len() == 3 && !sent.lock().concat().contains("hunter2"));
    assert_eq!(scratch.read("home/skills/b/SKILL.md"), stamped("b", "Run make."));

    let id = first_proposal(&scratch);
    scratch.write("change.patch", scratch.run(&["proposal", "show", &id, "--patch"]).out);
    scratch.git("home/skills", &["apply", "--check", "../../change.patch"]);
    scratch.run(&["proposal", "accept", &id]).says(0, "accepted");
    scratch.run(&["skill", "show", "a"]).says(0, "now part of `b`");
    scratch.run(&["skill", "diff", "b"]).says(0, "+Run make, then check.");
    scratch.run(&["proposal", "reject", &id]).says(1, "decided already");
}

#[test]
fn a_proposal_is_refused_once_its_skill_has_changed_and_a_pinned_skill_is_not_sent() {
    let (scratch, sent) = scripted(vec![vote("b", "patch")], 100_000);
    scratch.run(&["skill", "pin", "a"]);
    scratch.run(&["review"]).says(0, "patch b");
    assert!(!sent.lock().concat().contains("About a"));
    scratch.write("home/skills/b/SKILL.md", stamped("b", "Run ninja."));
    scratch.run(&["proposal", "accept", &first_proposal(&scratch)]).says(1, "has changed since");
}

#[test]
fn a_malformed_reply_or_an_unknown_skill_is_rejected_and_asked_again_next_time() {
    let cut = (200, json!({ "choices": [{ "message": { "content": "{\"skill\": \"b\", \"vo" } }] }).to_string());
    let (scratch, _) = scripted(vec![vote("ghost", "archive"), cut, vote("a", "keep"), vote("b", "keep")], 100_000);
    scratch.run(&["review"]).says(1, "it names \"ghost\"").says(1, "not the JSON that was asked for");
    scratch.run(&["review"]).says(0, "Kept as they are: 2. Proposals: 0.");
}

#[test]
fn an_endpoint_that_fails_is_retried_within_bounds_and_loses_nothing() {
    let status = |code| (code, String::new());
    for (failures, message) in [
        (vec![status(401)], "check STEERSMAN_LLM_API_KEY"),
        (vec![(429, "later".into())], "left for 3600 s"),
        (vec![status(500); 3], "answers 500, after 3 attempts"),
    ] {
        let (scratch, _) = scripted([vec![vote("a", "archive")], failures, vec![vote("b", "keep")]].concat(), 100_000);
        scratch.run(&["review"]).says(1, message).says(1, "archive a");
        scratch.run(&["review"]).says(0, "Kept as they are: 1.");
    }
    let replies =
        vec![status(429), status(0), vote("a", "keep"), (200, "{\"choi".into()), status(400), vote("b", "keep")];
    let (scratch, sent) = scripted(replies, 100_000);
    scratch.run(&["review"]).says(0, "Kept as they are: 2.");
    assert!(sent.lock()[5].contains("json_object"));
}

fn refusal(message: &str) -> Reply {
    (400, json!({ "error": { "message": message } }).to_string())
}

fn cut_off(content: &str) -> Reply {
    let choice = json!({ "finish_reason": "length", "message": { "content": content } });
    (200, json!({ "choices": [choice], "usage": { "total_tokens": 6000 } }).to_string())
}

/// The value of `key` in each request.
fn each(sent: &Mutex<Vec<String>>, key: &str) -> Value {
    sent.lock().iter().map(|body| serde_json::from_str::<Value>(body).unwrap()[key].clone()).collect()
}

#[test]
fn a_reasoning_model_gets_the_limit_by_the_name_that_it_asks_for_and_room_to_think() {
    let rename = refusal("'max_tokens' is not for this model; send 'max_completion_tokens'.");
    let (scratch, sent) = scripted(vec![rename, cut_off(""), vote("a", "keep"), vote("b", "keep")], 100_000);
    scratch.run(&["review"]).says(0, "Kept as they are: 2.");
    assert_eq!(each(&sent, "max_tokens"), json!([6000, null, null, null]));
    assert_eq!(each(&sent, "max_completion_tokens"), json!([null, 6000, 24_000, 24_000]));
    assert!(sent.lock()[3].contains("json_schema"));
}

#[test]
fn room_to_think_ends_at_what_the_endpoint_and_the_budget_allow() {
    let thinking = || cut_off("<think>Let me see");
    let (scratch, sent) = scripted(vec![thinking(), refusal("at most 8192"), thinking(), vote("b", "keep")], 100_000);
    scratch.run(&["review"]).says(1, "cut off").says(1, "Kept as they are: 1.");
    assert_eq!(each(&sent, "max_tokens"), json!([6000, 24_000, 6000, 6000]));

    let (scratch, sent) = scripted(vec![thinking(), vote("a", "keep"), vote("b", "keep")], 20_000);
    scratch.run(&["review"]).says(0, "Kept as they are: 2.");
    assert!((6001..14_000).contains(&each(&sent, "max_tokens")[1].as_u64().unwrap()));

    let (scratch, sent) = scripted(vec![cut_off("{\"reason\": \"On and on"), vote("b", "keep")], 100_000);
    scratch.run(&["review"]).says(1, "cut off");
    assert_eq!(each(&sent, "max_tokens"), json!([6000, 6000]), "an answer that rambles gets no more");
}

#[test]
fn the_budget_stops_a_review_before_it_is_exceeded() {
    let (scratch, sent) = scripted(vec![vote("a", "keep")], 500);
    scratch.run(&["review"]).says(1, "stopped with 2 left to review: the budget of tokens is used up");
    assert!(sent.lock().is_empty());
}

#[cfg(unix)]
#[test]
fn a_rollout_that_hangs_is_stopped_and_fails_its_task() {
    let (scratch, _) = scripted(Vec::new(), 0);
    let evolve = json!({ "command": ["sleep", "60"], "timeoutSeconds": 1 });
    scratch.write(
        "home/steersman/config.yaml",
        json!({ "evolve": evolve, "llm": { "url": "http://127.0.0.1:9", "model": "m", "budgetTokens": 0 } })
            .to_string(),
    );
    scratch.write("app/tasks.yaml", "- {prompt: a, check: 'true'}\n- {prompt: b, check: 'true'}\n");
    scratch.run(&["evolve", "b", "--tasks", "tasks.yaml"]).says(2, "at least three tasks");
    scratch.write("app/tasks.yaml", scratch.read("app/tasks.yaml") + "- {prompt: c, check: 'true'}");
    scratch
        .run(&["evolve", "b", "--tasks", "tasks.yaml"])
        .says(0, "after 2 rollouts and 0 tokens: the budget of tokens");
}
