//! A user, two sessions and a background job work in one repository, in a seeded random order. Whatever an undo or a
//! call that needed no approval does, each line that the user wrote is still there.
//!
//! `AUTHORSHIP_CASES=0..10000` runs other seeds than the default.

#![cfg(unix)]

mod desk;

use engine::Action;
use fastrand::Rng;
use jiff::Timestamp;
use serde_json::{Value, json};
use snapshots::{Error, Plan, Request};

use crate::desk::Desk;

const STEPS: usize = 14;
const SESSIONS: [&str; 2] = ["one", "two"];
const FILES: [&str; 7] = ["src/a.py", "b.txt", "c.txt", "notes.md", "src/new.py", ".env", "data/rows.csv"];

/// A call that has been announced, and has not returned.
struct Open {
    call: Value,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Script,
    Check,
    /// A script that waits for the user's answer.
    Question,
    /// An edit of this file that does.
    Edit(&'static str),
}

struct Line {
    text: String,
    /// A script was running, so the line cannot be told from the script's.
    may_pass_for_the_agents: bool,
}

struct Story {
    desk: Desk,
    dice: Rng,
    open: [Option<Open>; 2],
    /// The sessions whose script was interrupted, which they will hear of only with their next prompt.
    interrupted: [bool; 2],
    job: Option<usize>,
    lines: Vec<Line>,
    count: u32,
    told: Vec<String>,
}

fn asks(actions: &[Action]) -> bool {
    actions.iter().any(|action| matches!(action, Action::Ask { .. }))
}

impl Story {
    fn tell(&mut self, what: String) {
        self.told.push(what);
    }

    fn next(&mut self) -> u32 {
        self.count += 1;
        self.count
    }

    fn file(&mut self) -> &'static str {
        FILES[self.dice.usize(..FILES.len())]
    }

    fn tool(&mut self, name: &str, input: Value) -> Value {
        json!({ "tool_name": name, "tool_input": input, "tool_use_id": format!("call-{}", self.next()) })
    }

    fn announce(&mut self, who: usize, command: &str) -> (Value, bool) {
        let call = self.tool("Bash", json!({ "command": command }));
        let is_asked = asks(&self.desk.send(SESSIONS[who], "PreToolUse", call.clone()));
        self.tell(format!("{who}: `{command}`{}", if is_asked { " is asked about" } else { "" }));
        (call, is_asked)
    }

    fn finish(&mut self, who: usize, mut call: Value) -> Vec<Action> {
        call["tool_response"] = json!({ "stdout": "", "stderr": "" });
        self.desk.send(SESSIONS[who], "PostToolUse", call)
    }

    fn prompt(&mut self, who: usize) {
        let turn = self.next();
        self.tell(format!("{who}: a prompt"));
        self.desk.send(SESSIONS[who], "UserPromptSubmit", json!({ "prompt": "Go on", "prompt_id": turn.to_string() }));
        (self.open[who], self.interrupted[who]) = (None, false);
    }

    fn step(&mut self) {
        let who = self.dice.usize(..2);
        match (self.dice.u8(..20), self.open[who].is_some()) {
            (0..=5, _) => self.user_writes(),
            (6..=8, _) => self.undo(who),
            (9, _) => self.job(who),
            _ if self.interrupted[who] => self.prompt(who),
            (_, true) => self.end_call(who),
            (10, _) => {
                self.desk.send(SESSIONS[who], "Stop", json!({ "last_assistant_message": "Done." }));
                self.prompt(who);
            }
            (11..=13, _) => self.open_call(who),
            (14, _) => self.destructive_script(who),
            _ => self.command(who),
        }
    }

    fn user_writes(&mut self) {
        let (file, text) = (self.file(), format!("user {};", self.next()));
        self.tell(format!("the user adds `{text}` to {file}"));
        self.desk.append(file, &text);
        let is_running =
            |who: usize| self.open[who].as_ref().is_some_and(|it| it.kind == Kind::Script) && !self.interrupted[who];
        self.lines.push(Line { text, may_pass_for_the_agents: is_running(0) || is_running(1) });
    }

    fn agent_writes(&mut self, file: &str) {
        let text = format!("agent {};", self.next());
        self.tell(format!("  it adds `{text}` to {file}"));
        self.desk.append(file, &text);
    }

    /// A command that the guard can read. If it asks, the user says no.
    fn command(&mut self, who: usize) {
        let (file, other, number) = (self.file(), self.file(), self.next());
        let command = match self.dice.u8(..16) {
            0 | 1 => format!("echo 'agent {number};' >> {file}"),
            2 => format!("rm -f {file}"),
            3 | 4 => format!("mv {file} {other}"),
            5 => format!("mv {0} {0}-{number}", ["src", "data"][self.dice.usize(..2)]),
            6 => format!("cp {file} {other}"),
            7 => "git checkout -- . && git clean -fdx".to_owned(),
            8 => "git reset --hard".to_owned(),
            9 | 10 => ["git stash", "git stash -u"][self.dice.usize(..2)].to_owned(),
            11 | 12 => "git stash pop".to_owned(),
            13 | 14 => ["git checkout main", "git checkout other"][self.dice.usize(..2)].to_owned(),
            _ => "git add -A && git commit -m more".to_owned(),
        };
        let (call, is_asked) = self.announce(who, &command);
        if is_asked {
            self.user_writes();
            if self.dice.bool() {
                self.desk.send(SESSIONS[who], "PostToolBatch", json!({ "tool_calls": [call] }));
            } else {
                self.prompt(who);
            }
        } else {
            self.desk.sh(&command);
            self.finish(who, call);
            self.assert_nothing_is_lost();
        }
    }

    fn open_call(&mut self, who: usize) {
        let file = self.file();
        let kind = [Kind::Script, Kind::Script, Kind::Check, Kind::Question, Kind::Edit(file)][self.dice.usize(..5)];
        let call = match kind {
            Kind::Script | Kind::Question => self.announce(who, "./generate.sh").0,
            Kind::Check => self.announce(who, "pytest").0,
            Kind::Edit(file) => {
                let input =
                    json!({ "file_path": self.desk.root.join(file), "old_string": "", "new_string": "edited\n" });
                let call = self.tool("Edit", input);
                self.tell(format!("{who}: an edit of {file}"));
                self.desk.send(SESSIONS[who], "PreToolUse", call.clone());
                call
            }
        };
        if matches!(kind, Kind::Question | Kind::Edit(_)) {
            self.tell("  it waits for an answer".to_owned());
            self.desk.send(SESSIONS[who], "PermissionRequest", call.clone());
        }
        self.open[who] = Some(Open { call, kind });
    }

    fn end_call(&mut self, who: usize) {
        if self.dice.u8(..3) == 0 {
            self.tell(format!("{who}: Esc"));
            self.interrupted[who] = true;
            return;
        }
        let Open { call, kind } = self.open[who].take().unwrap();
        self.tell(format!("{who}: the call returns"));
        let file = self.file();
        match kind {
            Kind::Script | Kind::Question => self.agent_writes(file),
            Kind::Edit(file) => self.desk.append(file, "edited"),
            Kind::Check => {}
        }
        self.finish(who, call);
    }

    fn job(&mut self, who: usize) {
        match self.job {
            None if self.open[who].is_none() => {
                let mut call = self.announce(who, "./watch.sh").0;
                call["tool_response"] = json!({ "stdout": "", "backgroundTaskId": "job" });
                self.desk.send(SESSIONS[who], "PostToolUse", call);
                self.job = Some(who);
            }
            None => {}
            Some(_) => {
                let file = self.file();
                self.tell("the job is at work".to_owned());
                self.agent_writes(file);
            }
        }
    }

    /// The guard cannot see into it, so what it destroys must come back.
    fn destructive_script(&mut self, who: usize) {
        self.prompt(who);
        let (call, file) = (self.announce(who, "./clean.sh").0, self.file());
        self.tell(format!("  it removes {file}"));
        self.desk.sh(&format!("rm -f {file}"));
        self.finish(who, call);
        if !self.missing().is_empty() {
            self.carry_out(&Request { session: Some(SESSIONS[who].into()), ..Request::default() });
            self.assert_nothing_is_lost();
        }
    }

    fn carry_out(&mut self, request: &Request) -> Option<Plan> {
        let undo = |request: &Request| self.desk.runtime.snapshots().undo(&self.desk.root, request, Timestamp::now());
        let preview = match undo(&Request { dry_run: true, ..request.clone() }) {
            Err(Error::NothingToUndo(_) | Error::NothingInSession) => return None,
            preview => preview.unwrap(),
        };
        let plan = undo(&Request { shown: Some(preview.plan), ..request.clone() }).unwrap();
        self.tell(format!("an undo: {}", json!(plan)));
        assert_eq!((&plan.restored, &plan.removed), (&preview.restored, &preview.removed));
        Some(plan)
    }

    fn undo(&mut self, who: usize) {
        let before = self.desk.files();
        let session = self.dice.bool().then(|| SESSIONS[who].to_owned());
        let Some(plan) = self.carry_out(&Request { session, ..Request::default() }) else { return };
        let after = self.desk.files();
        let is_named = |file: &&String| plan.restored.contains(file) || plan.removed.contains(file);
        assert!(before.keys().chain(after.keys()).all(|file| is_named(&file) || before.get(file) == after.get(file)));

        let missing = self.missing();
        self.lines.retain(|line| !(line.may_pass_for_the_agents && missing.contains(&line.text)));
        self.assert_nothing_is_lost();
        if plan.id.is_some() && (!missing.is_empty() || self.dice.bool()) {
            let redo = self.carry_out(&Request { snapshot: plan.id, ..Request::default() }).unwrap();
            assert_eq!((self.desk.files(), redo.skipped), (before, Vec::new()));
        }
    }

    /// The user's lines that are neither in a file nor in git.
    fn missing(&self) -> Vec<String> {
        let files: String = self.desk.files().into_values().map(|(_, text)| text).collect();
        let mut missing: Vec<_> =
            self.lines.iter().map(|line| line.text.clone()).filter(|text| !files.contains(text)).collect();
        if !missing.is_empty() {
            let history = self.desk.history();
            missing.retain(|text| !history.contains(text));
        }
        missing
    }

    fn assert_nothing_is_lost(&self) {
        assert_eq!(self.missing(), [""; 0]);
    }
}

impl Drop for Story {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.told.join("\n"));
        }
    }
}

fn play(seed: u64) {
    let mut story = Story {
        desk: Desk::new(),
        dice: Rng::with_seed(seed),
        open: [None, None],
        interrupted: [false; 2],
        job: None,
        lines: Vec::new(),
        count: 0,
        told: vec![format!("seed {seed}")],
    };
    (0..2).for_each(|who| story.prompt(who));
    (0..STEPS).for_each(|_| story.step());
    story.undo(0);
}

#[test]
fn no_undo_and_no_unasked_call_loses_a_line_of_the_users() {
    let cases = std::env::var("AUTHORSHIP_CASES").unwrap_or("0..200".to_owned());
    let (first, end) = cases.split_once("..").unwrap();
    let seeds = first.parse::<u64>().unwrap()..end.parse().unwrap();
    let fails = |seed: &u64| std::panic::catch_unwind(|| play(*seed)).is_err();
    let failed: Vec<_> = std::thread::scope(|scope| {
        let half = |skip| {
            scope.spawn({
                let seeds = seeds.clone();
                move || seeds.skip(skip).step_by(2).filter(fails).collect::<Vec<_>>()
            })
        };
        [half(0), half(1)].into_iter().flat_map(|half| half.join().unwrap()).collect()
    });
    assert_eq!(failed, [0; 0]);
}

/// The user saves a file while a script runs, and another script removes it while a third call is open.
#[test]
fn a_file_that_may_be_the_users_comes_back_though_it_is_unsure_who_removed_it() {
    [569, 4144, 6345].into_iter().for_each(play);
}

#[test]
fn what_came_about_during_a_check_is_worth_a_question_once_it_has_been_moved() {
    play(5103);
}

#[test]
fn a_move_is_undone_only_if_its_file_gets_all_the_way_back() {
    play(7644);
}

#[test]
fn a_file_that_the_user_writes_where_one_was_moved_away_is_worth_a_question() {
    play(8254);
}
