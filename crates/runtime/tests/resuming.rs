//! A session that is saved and loaded before every event has exactly the effects of an unbroken one.
//!
//! `STEERSMAN_TEST_RUNS` names a file of recorded runs to compare as well.

use engine::{Abilities, Event, Session};
use fastrand::Rng;
use hosts::Transcript;
use jiff::{SignedDuration, Timestamp};
use runtime::Replay;
use serde::Serialize;
use serde::de::DeserializeOwned;
use settings::Config;
use shell::Dialect;
use store::Home;
use trace::{Approval, Edit, Ending, Intent, Invocation, Report};
use workspace::Project;

const SECRET: &str = "hunter2-not-real";
const COMMANDS: [&str; 14] = [
    "pytest",
    "pytest | tail -3",
    "python -m pytest tests/a.py",
    "bin/test",
    "pip install pytest",
    "cd web && npm test",
    "make",
    "ls",
    "mkdir notes && echo a > notes/a.txt",
    "rm -r notes",
    "git reset --hard",
    "curl localhost:1",
    "sed -i s/a/b/ main.py",
    "PGPASSWORD=hunter2-not-real psql -c 'select 1'",
];
const RESULTS: [(i32, &str); 7] = [
    (0, ""),
    (0, "12 passed in 0.1s"),
    (0, "done"),
    (1, "2 failed, 3 passed"),
    (127, "bash: pytest: command not found"),
    (7, "curl: (7) Failed to connect"),
    (2, "error: bad password=hunter2-not-real"),
];
const MESSAGES: [&str; 4] =
    ["All tests pass.", "I wrote notes/b.md.", "测试全部通过", "Use token=hunter2-not-real for pytest"];

fn pick<T: Copy>(dice: &mut Rng, items: &[T]) -> T {
    items[dice.usize(..items.len())]
}

fn call(dice: &mut Rng, id: usize) -> Invocation {
    let edits = vec![Edit { from: Some(pick(dice, &["a", "b"]).into()), to: pick(dice, &["a", "b"]).into() }];
    let edit =
        Invocation { intent: Intent::Write { path: "main.py".into(), whole: false, edits }, ..Default::default() };
    let call = if dice.u8(..6) == 0 { edit } else { Invocation::shell(pick(dice, &COMMANDS), Dialect::Bash) };
    Invocation { id: id.to_string(), ..call }
}

fn report(dice: &mut Rng, job: Option<String>) -> Report {
    let (status, output) = pick(dice, &RESULTS);
    Report { ending: Ending::Exited { status }, output: output.into(), job }
}

/// Calls overlap, go on in the background and stay unanswered, as they do in a real host.
fn generated(seed: u64) -> Transcript {
    let (dice, mut running, mut now) = (&mut Rng::with_seed(seed), Vec::new(), Timestamp::UNIX_EPOCH);
    let mut event = |id: usize| {
        let job = Some(dice.u8(..2).to_string());
        let event = match dice.u8(..40) {
            0..14 if running.len() < 3 => {
                running.push(call(dice, id));
                Event::Call(running[running.len() - 1].clone())
            }
            0..27 if !running.is_empty() => {
                Event::Result(running.remove(dice.usize(..running.len())), report(dice, None))
            }
            27 => Event::Result(call(dice, id), Report { ending: Ending::Running, output: String::new(), job }),
            28 => Event::JobEnded(report(dice, job)),
            29 if let Some(call) = running.last() => Event::Answered(call.id.clone(), Approval::Unavailable),
            30..33 => Event::Stopping { message: pick(dice, &MESSAGES).into(), checked: None },
            33 => Event::TurnEnd,
            34 => Event::Step { prompt: Some(pick(dice, &MESSAGES).into()), context: None },
            35 => Event::Compacted,
            36 => Event::Switched { off: dice.u8(..4) == 0 },
            _ => Event::Step { prompt: None, context: None },
        };
        now += SignedDuration::from_micros(dice.i64(1..5_000_000));
        (now, event)
    };
    let events = (0..120).map(&mut event).collect();
    Transcript { id: seed.to_string(), cwd: "/app".into(), events, ..Transcript::default() }
}

fn reload<T: Serialize + DeserializeOwned>(state: &mut T) -> String {
    let saved = serde_json::to_string(state).unwrap();
    *state = serde_json::from_str(&saved).unwrap();
    saved
}

/// Plays the transcripts both ways, and returns all their effects as text.
fn compare(abilities: Abilities, transcripts: impl Iterator<Item = Transcript>) -> String {
    let homes = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let start =
        |home: &tempfile::TempDir| Replay::as_host(&Home::new(home.path()), Config::default(), abilities).unwrap();
    let ([one_process, many_processes], mut all) = (homes.each_ref().map(start), String::new());
    for transcript in transcripts {
        let project = Project {
            identity: transcript.project.clone().unwrap_or_default(),
            working_copy: (&transcript.cwd).into(),
        };
        let [mut unbroken, mut resumed]: [Session; 2] = [(); 2].map(|()| Replay::begin(&project, &transcript));
        for (number, (now, event)) in transcript.events.into_iter().enumerate() {
            let saved = reload(&mut resumed.agent) + &reload(&mut resumed.family);
            assert!(!saved.contains(SECRET), "{saved}");
            let expected = format!("{:?}", one_process.handle(&mut unbroken, event.clone(), now));
            let found = format!("{:?}", many_processes.handle(&mut resumed, event, now));
            assert_eq!(found, expected, "at event {number} of {}", transcript.id);
            all += &expected;
        }
    }
    all
}

#[test]
fn saving_and_loading_before_every_event_changes_no_effect() {
    let mute = Abilities { asks: false, ..hosts::runs::ABILITIES };
    let effects = compare(hosts::dsh::ABILITIES, (0..30).map(generated)) + &compare(mute, (30..40).map(generated));
    for kind in ["Recall", "Ask", "Warn", "Notice", "Learn", "Hold", "Unverified"] {
        assert!(effects.contains(&format!("kind: {kind}")), "the sessions are too tame to show a {kind}");
    }
    if let Some(file) = std::env::var_os("STEERSMAN_TEST_RUNS") {
        let effects = compare(hosts::dsh::ABILITIES, hosts::read(file.as_ref()).unwrap().map(Result::unwrap));
        println!("{} events had the same effects", effects.matches("Effects { actions").count());
    }
}
