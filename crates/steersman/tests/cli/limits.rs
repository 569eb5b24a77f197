//! Input past each stated limit.

use std::fs::File;

use crate::child::{Child, call, prompt, result, save_lesson};
use crate::scratch::Scratch;

/// Makes a file of zeros that takes no room, and that no test could afford to read whole.
fn endless(scratch: &Scratch, path: &str) {
    scratch.write(path, "");
    File::create(scratch.path(path)).unwrap().set_len(if cfg!(windows) { 80 << 20 } else { 100 << 30 }).unwrap();
}

#[test]
fn a_file_past_its_limit_is_refused_without_being_read() {
    for (file, args, code) in [
        ("home/steersman/config.yaml", &["config"][..], 2),
        ("home/steersman/lessons/mem_big.md", &["index"], 0),
        ("home/skills/big/SKILL.md", &["skill", "lint"], 1),
        ("app/plan.md", &["plan-gate", "plan.md"], 2),
        ("app/runs.jsonl", &["replay", "runs.jsonl"], 2),
    ] {
        let scratch = Scratch::new();
        endless(&scratch, file);
        scratch.run(args).says(code, "than the limit of");
    }
}

#[test]
fn standard_input_past_its_limit_is_refused() {
    let (scratch, input) = (Scratch::new(), vec![b'x'; 17 << 20]);
    scratch.pipe(&["recall", "-"], &input).says(2, "than the limit of");
    scratch
        .pipe(&["guard", "--batch"], &[&input[..], b"\n{\"command\":\"ls\"}"].concat())
        .says(0, "limit")
        .says(0, "allow");
    scratch.run(&["verify", &"a;".repeat(10_001)]).says(2, "than the limit of");
}

#[test]
fn a_session_cuts_long_prompts_and_output_and_refuses_long_commands_and_lessons() {
    let (scratch, long) = (Scratch::new(), "staging ".repeat(130_000));
    scratch.remember("entities", "staging", "Staging is shared.");
    let mut child = Child::start(&scratch);
    assert!(child.ask("s", prompt(&long)).contains("Staging is shared."));
    assert!(child.ask("s", call(&format!("echo {long}"))).contains("over the limit"));
    assert!(child.ask("s", save_lesson("long", &long)).contains("larger than the limit"));
    child.ask("other", result("jq .", 127, &format!("{long}\nbash: jq: command not found")));
    child.ask("other", result("mise x -- jq .", 0, "{}"));
    assert!(scratch.run(&["lesson", "list"]).out.contains("jq: command not found"));
}
