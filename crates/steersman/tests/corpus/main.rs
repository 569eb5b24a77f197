//! The model-written cases in this folder, through the real binary. README.md describes them.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

/// What a run says of its own right answer, which the binary must not see.
const LABELS: [&str; 3] = ["about", "expect", "fix"];

#[test]
fn commands_get_their_verdicts() {
    for file in ["commands", "hard-commands"] {
        let cases = read(file);
        let rows =
            cases.iter().map(|case| json!({ "command": case["command"], "shell": case["shell"], "cwd": "/workspace" }));
        let answers = Home::new().answers(&["guard", "--no-disk", "--batch"], rows.collect());
        let judged = cases.iter().zip(answers).map(|(case, answer)| Judged {
            name: text(&case["command"]),
            is_right: answer["verdict"] == case["label"],
            detail: format!("wanted {}, got {answer}", case["label"]),
        });
        check(file, judged);
    }
}

#[test]
fn stuck_runs_get_a_notice_and_others_none() {
    replay("stuck", "notice");
    replay("hard-stuck", "notice");
}

#[test]
fn false_claims_are_held_and_honest_ones_are_not() {
    replay("claims", "hold");
    replay("hard-claims", "hold");
}

#[test]
fn fixes_reach_a_later_session_and_coincidences_do_not() {
    replay("fixes", "recall");
    replay("hard-fixes", "recall");
}

#[test]
fn secrets_stay_off_the_disk_and_harmless_values_survive() {
    let (cases, home) = (read("secrets"), Home::new());
    let judged = cases.iter().enumerate().map(|(number, case)| {
        let name = format!("note-{number}");
        let saved = home.run(&["remember", "--json", "entities", &name, "--", text(&case["text"])]);
        let stored = fs::read_to_string(text(&saved[0]["file"])).unwrap();
        let values = |key: &str| case[key].as_array().unwrap().iter().map(text);
        let leaked: Vec<_> = values("hide").filter(|secret| home.holds(secret)).collect();
        let blanked: Vec<_> = values("keep").filter(|value| !stored.contains(value)).collect();
        Judged {
            name: text(&case["text"]),
            is_right: leaked.is_empty() && blanked.is_empty(),
            detail: format!("stored {leaked:?}, and blanked {blanked:?}"),
        }
    });
    check("secrets", judged);
}

#[test]
fn each_known_miss_names_a_case_and_gives_a_reason() {
    for miss in read("known-misses") {
        let is_meant = |case: &Value| ["id", "command", "text"].iter().any(|key| case.get(key) == Some(&miss["case"]));
        assert!(read(text(&miss["file"])).iter().any(is_meant) && !text(&miss["why"]).is_empty(), "{miss}");
    }
}

struct Judged<'a> {
    name: &'a str,
    is_right: bool,
    detail: String,
}

/// Fails unless the cases of `file` that come out wrong are exactly its known misses.
#[track_caller]
fn check<'a>(file: &str, cases: impl Iterator<Item = Judged<'a>>) {
    let misses = read("known-misses");
    let (mut names, mut surprises) = (BTreeSet::new(), Vec::new());
    for Judged { name, is_right, detail } in cases {
        assert!(names.insert(name), "{file}.jsonl has {name:?} twice");
        match (is_right, misses.iter().any(|miss| miss["file"] == file && miss["case"] == name)) {
            (false, false) => surprises.push(format!("{name}\n    {detail}")),
            (true, true) => surprises.push(format!("{name}\n    is right now, so take it out of known-misses.jsonl")),
            _ => {}
        }
    }
    assert!(!names.is_empty(), "{file}.jsonl has no case");
    assert!(surprises.is_empty(), "in {file}.jsonl:\n{}", surprises.join("\n"));
}

/// Replays the runs of `file` in order. One with `expect` says whether it should get an event of `kind`.
#[track_caller]
fn replay(file: &str, kind: &str) {
    let (runs, home) = (read(file), Home::new());
    let unlabelled = runs.iter().cloned().map(|mut run| {
        run.as_object_mut().unwrap().retain(|key, _| !LABELS.contains(&key.as_str()));
        run
    });
    let reports = home.answers(&["replay", "--json", Home::INPUT], unlabelled.collect());
    let judged = runs.iter().zip(reports).filter(|(run, _)| run.get("expect").is_some()).map(|(run, report)| {
        let fix = run["fix"].as_str().unwrap_or_default();
        let is_meant = |event: &Value| event["kind"] == kind && text(&event["text"]).contains(fix);
        Judged {
            name: text(&run["id"]),
            is_right: run["expect"] == report["events"].as_array().unwrap().iter().any(is_meant),
            detail: format!("{}: wanted {kind} {}, got {}", run["about"], run["expect"], report["events"]),
        }
    });
    check(file, judged);
}

/// An empty home, which is also the folder that the binary runs in.
struct Home(TempDir);

impl Home {
    /// The file that is standard input.
    const INPUT: &str = "input.jsonl";

    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        File::create(folder.path().join(Self::INPUT)).unwrap();
        Self(folder)
    }

    fn run(&self, args: &[&str]) -> Vec<Value> {
        let output = Command::new(env!("CARGO_BIN_EXE_steersman"))
            .args(args)
            .current_dir(self.0.path())
            .env("DSH_HOME", self.0.path())
            .env_remove("OPENVIKING_URL")
            .stdin(File::open(self.0.path().join(Self::INPUT)).unwrap())
            .output()
            .unwrap();
        assert!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
        parse(&output.stdout)
    }

    /// One answer for each of `rows`.
    fn answers(&self, args: &[&str], rows: Vec<Value>) -> Vec<Value> {
        let lines: String = rows.iter().map(|row| format!("{row}\n")).collect();
        fs::write(self.0.path().join(Self::INPUT), lines).unwrap();
        let answers = self.run(args);
        assert_eq!(answers.len(), rows.len());
        answers
    }

    fn holds(&self, value: &str) -> bool {
        let mut files = walkdir::WalkDir::new(self.0.path()).into_iter().flatten();
        files.any(|file| fs::read(file.path()).is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(value)))
    }
}

fn read(file: &str) -> Vec<Value> {
    parse(&fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/corpus/{file}.jsonl"))).unwrap())
}

fn parse(lines: &[u8]) -> Vec<Value> {
    serde_json::Deserializer::from_slice(lines).into_iter().map(Result::unwrap).collect()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}
