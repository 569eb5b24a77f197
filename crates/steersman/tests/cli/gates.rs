use std::fs;

use crate::scratch::{Scratch, utf16};

const PLAN: &str = include_str!("../../../../examples/plan.md");
const RECORD: &str = include_str!("../../../../examples/acceptance.md");

#[test]
fn verify_tells_a_false_claim_from_a_wrong_call() {
    let scratch = Scratch::new();
    scratch.write("app/docs/a.md", utf16("the word"));
    scratch.write("app/binary", [0xff, 0, 1]);
    scratch.run(&["verify", r"docs\a.md:contains=word;binary"]).says(0, "verify: PASS");
    scratch.run(&["verify", " ; "]).says(2, "there is no claim to verify");
    scratch.run(&["verify", "binary:contains="]).says(2, "names no word");
    scratch.run(&["verify", "binary:contains=word"]).says(2, "binary is not UTF-8 or UTF-16 text");
    scratch.run(&["verify", "docs:contains=word"]).says(2, "it is not a file");
    scratch.run(&["verify", "docs/a.md", "b.md"]).says(1, "b.md does not exist");
    scratch.run(&["verify", "docs/a.md:contains=other"]).says(1, "does not hold \"other\"");
    scratch.run(&["verify", r"Q:\work\a.md:contains=word"]).says(1, r"Q:\work\a.md does not exist");
    scratch
        .run(&["verify", "binary;binary", "--require-claims", "2"])
        .says(1, "2 claims are required, and the list has 1");
}

#[test]
fn the_plan_gate_wants_both_verifiers() {
    let scratch = Scratch::new();
    for plan in [PLAN.into(), utf16(&PLAN.to_uppercase()), PLAN.to_lowercase().into_bytes()] {
        scratch.write("app/plan.md", plan);
        scratch.run(&["plan-gate", "plan.md"]).says(0, "plan-gate: PASS");
    }
    scratch.write("app/plan.md", "验收员A 对照需求检查");
    scratch.run(&["plan-gate", "plan.md"]).says(1, "does not name verifier B");
    scratch.run(&["plan-gate", "gone.md"]).says(2, "gone.md");
}

#[test]
fn the_close_gate_wants_verdicts_and_this_projects_recent_lessons() {
    let scratch = Scratch::new();
    let close = |folder| {
        let record = scratch.path("app/record.md");
        let record = record.to_str().unwrap();
        crate::scratch::Output::of(
            &mut scratch.command(folder, &["close-gate", "--acceptance", record, "--claims", record]),
            b"",
        )
    };
    scratch.write("app/record.md", utf16(RECORD));
    close("app").says(1, "lessons were not searched").says(1, "no lesson was saved");
    scratch.run(&["search", "export"]);
    scratch.remember("patterns", "csv", "Quote every field of an export.");
    close("app").says(0, "close-gate: PASS");
    fs::create_dir(scratch.path("other")).unwrap();
    close("other").says(1, "no lesson was saved");

    scratch.write("app/record.md", "Verifier A: PASS\nVerifier B: NOT PASS");
    close("app").says(1, "verifier B does not say PASS: \"Verifier B: NOT PASS\"");
    scratch.write("app/record.md", "Verifier A: PASS PASS\nVerifier B: found a bypass");
    close("app").says(1, "no verdict of verifier B");
    scratch.write("home/steersman/config.yaml", "claimsTtlMs: 0");
    close("app").says(1, "lessons were not searched");
}
