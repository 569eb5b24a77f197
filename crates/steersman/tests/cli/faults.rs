//! Crashes, rival writers, a full disk and damaged files.

use std::fs;
use std::time::Duration;

use serde_json::{Value, json};

use crate::child::{Child, load_skill, result, tool, write_skill};
use crate::scratch::{Scratch, names};

const LESSON: &str = "home/steersman/lessons/experiences/mem_notes.md";
const SKILL: &str = "home/skills/ship/SKILL.md";
const LEDGER: &str = "home/self-evolve/usage.json";
const JOURNAL: &str = "home/cybernetics/state_log.ndjson";
const DONE: &str = r#""ok":true"#;

/// Saves for every project, so that the lesson's file has a fixed path.
fn save_lesson(name: &str, text: &str) -> Value {
    tool("lessons", json!({ "action": "save", "name": name, "text": text, "scope": "global" }))
}

/// A text of several pages that shows whether it is whole.
fn numbered(n: usize) -> String {
    format!("Staging {n}\n{}End {n}", "filler line\n".repeat(500))
}

/// The number of the whole [`numbered`] text that a file ends with.
#[track_caller]
fn number_in(text: &str) -> usize {
    let n = text.trim_end().rsplit(' ').next().unwrap().parse().unwrap();
    assert!(text.ends_with(&format!("{}\n", numbered(n))), "{text}");
    n
}

/// A home with one lesson, one skill that has been used, and one turn on record.
fn furnished() -> Scratch {
    let scratch = Scratch::new();
    let mut child = Child::start(&scratch);
    for event in [save_lesson("notes", &numbered(0)), write_skill("create", "ship", &numbered(0))] {
        assert!(child.ask("first", event).contains(DONE));
    }
    child.ask("first", load_skill(&scratch, "ship"));
    child.turn("first", "Hello");
    scratch
}

fn uses(scratch: &Scratch) -> u64 {
    serde_json::from_str::<Value>(&scratch.read(LEDGER)).unwrap()["skills"]["ship"]["uses"].as_u64().unwrap()
}

fn is_clean(response: &Value) -> bool {
    response["answer"]
        .as_object()
        .is_some_and(|answer| answer.iter().all(|(kind, part)| kind == "show" || part["ok"] == true))
}

#[test]
fn a_kill_at_any_point_loses_nothing_that_was_acknowledged() {
    let (scratch, mut dice) = (furnished(), fastrand::Rng::with_seed(12));
    let (mut acknowledged, mut loads) = ([0; 6], 1);
    for n in 1..=200 {
        let file = json!({ "action": "write_file", "name": "ship", "path": "more.md", "content": numbered(n) + "\n" });
        let mut writes = [
            (0, save_lesson("notes", &numbered(n))),
            (1, write_skill("edit", "ship", &numbered(n))),
            (2, tool("skill_manage", file)),
            (3, load_skill(&scratch, "ship")),
            (4, result("ls", 0, "")),
            (5, save_lesson(&format!("new-{n}"), &format!("Fact{n} holds{n}."))),
        ];
        dice.shuffle(&mut writes);
        let mut child = Child::start(&scratch);
        // Each goes in a session of its own, so that the one kill strikes several of them.
        writes.into_iter().for_each(|(kind, event)| child.send(kind, &kind.to_string(), event));
        let mut responses: Vec<_> = (0..dice.usize(..=6)).flat_map(|_| child.receive()).collect();
        std::thread::sleep(Duration::from_micros(dice.u64(..5000)));
        child.kill();
        responses.extend(std::iter::from_fn(|| child.receive()));
        for response in responses {
            assert!(is_clean(&response), "{response}");
            acknowledged[response["id"].as_u64().unwrap() as usize] = n;
        }
        loads += u64::from(acknowledged[3] == n);

        for (file, latest) in [LESSON, SKILL, "home/skills/ship/more.md"].into_iter().zip(acknowledged) {
            assert!((latest == 0 && !scratch.path(file).exists()) || number_in(&scratch.read(file)) >= latest);
        }
        let new = fs::read_to_string(scratch.path(&format!("home/steersman/lessons/experiences/mem_new-{n}.md")));
        assert!(new.map_or(acknowledged[5] < n, |text| text == format!("Fact{n} holds{n}.\n")));
        assert!(uses(&scratch) >= loads);
    }
    assert!(acknowledged.iter().all(|latest| *latest > 0));
    for (library, name, file) in [("lesson", "notes", "lesson.md"), ("skill", "ship", "SKILL.md")] {
        for version in scratch.json(&[library, "history", name])["versions"].as_array().unwrap() {
            number_in(&fs::read_to_string(format!("{}/{file}", version["folder"].as_str().unwrap())).unwrap());
        }
    }
    assert_eq!(scratch.hits("search", "staging"), ["notes"]);
    let doctor = scratch.run(&["doctor"]);
    assert!(!doctor.says(0, "").out.contains("damaged") && !doctor.out.contains("left out"), "{}", doctor.out);
}

#[test]
fn four_writers_share_one_home() {
    let scratch = &furnished();
    std::thread::scope(|scope| {
        for writer in 0..4 {
            scope.spawn(move || {
                let (mut child, session) = (Child::start(scratch), &format!("writer-{writer}"));
                for n in writer * 20 + 1..=writer * 20 + 20 {
                    for event in [
                        save_lesson("notes", &numbered(n)),
                        save_lesson(&format!("new-{n}"), &format!("Fact{n}")),
                        write_skill("edit", "ship", &numbered(n)),
                    ] {
                        assert!(child.ask(session, event).contains(DONE));
                    }
                    assert_eq!(child.ask(session, load_skill(scratch, "ship")), "{}");
                    assert_eq!(child.ask(session, result(&format!("echo {n}"), 0, "")), "{}");
                }
            });
        }
    });
    assert_eq!((names(&scratch.json(&["lesson", "list"])["lessons"]).len(), uses(scratch)), (81, 81));
    for (library, name) in [("lesson", "notes"), ("skill", "ship")] {
        assert_eq!(scratch.json(&[library, "history", name])["versions"].as_array().unwrap().len(), 80);
    }
    let entries: Vec<Value> = scratch.read(JOURNAL).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(entries.iter().filter(|entry| entry["event"] == "result" && entry["tool"] == "bash").count(), 81);
}

#[cfg(unix)]
#[test]
fn a_full_disk_refuses_writes_and_the_turn_goes_on() {
    // In blocks: too few for the databases, and then too few only for a large write or a grown log.
    for limit in [2, 100] {
        let scratch = furnished();
        let mut limited = std::process::Command::new("sh");
        // With the signal ignored, a write past the limit fails as it does on a full disk.
        limited.args(["-c", &format!("trap '' XFSZ; ulimit -f {limit}; exec \"$0\" serve")]);
        limited.arg(env!("CARGO_BIN_EXE_steersman")).env("DSH_HOME", scratch.path("home")).env_remove("OPENVIKING_URL");
        scratch.write("home/steersman/config.yaml", "maxSkillBytes: 300000");
        let (mut child, large) = (Child::of(&scratch, limited), "large text\n".repeat(20_000));
        for event in [save_lesson("notes", &large), save_lesson("other", &large), write_skill("edit", "ship", &large)] {
            let answer = child.ask("full", event);
            assert!(answer.contains("cannot write") && !answer.contains(DONE), "{answer}");
        }
        for session in 0..20 {
            assert!(child.turn(&session.to_string(), "Staging notes").contains("past-lessons"));
        }
        drop(child);
        assert_eq!([LESSON, SKILL].map(|file| number_in(&scratch.read(file))), [0, 0]);
        assert_eq!(names(&scratch.json(&["lesson", "list"])["lessons"]), ["notes"]);
        assert_eq!(scratch.files_holding("large text").len(), 0);
        assert!(Child::start(&scratch).ask("later", save_lesson("notes", &large)).contains(DONE));
    }
}

#[test]
fn a_damaged_index_database_ledger_or_journal_costs_no_lesson_and_no_turn() {
    let damages: [fn(&mut Vec<u8>); 4] = [
        Vec::clear,
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes.fill(0xfe),
        // A database still opens with its first page intact.
        |bytes| bytes.iter_mut().skip(4096).for_each(|byte| *byte = 0xfe),
    ];
    for damage in damages {
        let scratch = furnished();
        // The last process to close a database moves its log into the file, where the damage reaches it.
        scratch.json(&["report"]);
        let index = fs::read_dir(scratch.path("home/steersman/index")).unwrap().map(|file| file.unwrap().path());
        let index = index.filter(|file| file.extension().is_some_and(|kind| kind == "db"));
        for file in index.chain(
            ["home/steersman/evidence.db", "home/steersman/sessions.db", LEDGER, JOURNAL]
                .map(|file| scratch.path(file)),
        ) {
            let mut bytes = fs::read(&file).unwrap();
            damage(&mut bytes);
            fs::write(file, bytes).unwrap();
        }
        for session in ["damaged", "recovered"] {
            let mut child = Child::start(&scratch);
            child.ask(session, load_skill(&scratch, "ship"));
            assert!(child.turn(session, "Staging notes").contains("past-lessons"));
        }
        assert_eq!([LESSON, SKILL].map(|file| number_in(&scratch.read(file))), [0, 0]);
        assert!(uses(&scratch) >= 2);
        assert!(scratch.json(&["report"])["decisions"]["recall"].as_u64() >= Some(1));
        assert_eq!(scratch.json(&["status"])["sessions"][0]["id"], "recovered");
    }
}
