//! The dashboard's API over a home that real sessions have filled. The page itself is tested in a browser.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::hook::{Hooked, bash};
use crate::scratch::Scratch;

const RED: &str = "FAILED test_a.py::test_sum - assert 1 == 2\n1 failed, 2 passed in 0.1s";

pub(crate) struct Ui {
    server: Child,
    address: String,
}

impl Ui {
    pub(crate) fn start(scratch: &Scratch) -> Self {
        let mut server = scratch.command("app", &["ui", "--no-open"]).stdout(Stdio::piped()).spawn().unwrap();
        let address = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { server, address }
    }

    /// The status and the body. `headers` end in a line break.
    fn send(&self, call: &Value, headers: &str) -> (u16, Value) {
        let (host, token) = self.address.trim_start_matches("http://").split_once('/').unwrap();
        let (mut stream, body, mut reply) = (TcpStream::connect(host).unwrap(), call.to_string(), String::new());
        let head = format!("POST /{token}api HTTP/1.0\r\nhost: {host}\r\ncontent-type: application/json\r\n{headers}");
        write!(stream, "{head}content-length: {}\r\n\r\n{body}", body.len()).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        (reply[9..12].parse().unwrap(), serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap())
    }

    #[track_caller]
    pub(crate) fn ask(&self, call: Value) -> Value {
        let (status, answer) = self.send(&call, "");
        assert_eq!(status, 200, "{answer}");
        answer
    }

    fn overview(&self) -> Value {
        self.ask(json!({ "call": "overview", "days": 30, "width": 600 }))
    }

    pub(crate) fn sessions(&self, filter: &str) -> Vec<Value> {
        self.ask(json!({ "call": "sessions", "filter": filter, "page": 0 }))["list"]["rows"].as_array().unwrap().clone()
    }
}

impl Drop for Ui {
    fn drop(&mut self) {
        let _ = self.server.kill().and_then(|()| self.server.wait());
    }
}

/// A script that does to the files what `work` does.
fn script(session: &Hooked, work: impl FnOnce()) {
    let call = bash("./tidy.sh");
    session.before(&call);
    work();
    session.after(&call, 0, "");
}

fn counts(stopped: u32, restored: u32, held: u32, reused: u32) -> Value {
    json!({ "mistakesStopped": stopped, "workBroughtBack": restored, "falseClaimsHeld": held, "fixesReused": reused })
}

fn undo_of_the_latest(ui: &Ui) -> Value {
    let listing = ui.ask(json!({ "call": "snapshots", "page": 0 }));
    let id = &listing["list"]["rows"][0]["account"]["id"];
    let mut undo = json!({ "call": "undo", "undo": { "root": listing["root"], "id": id, "only": [], "lost": false, "all": false } });
    undo["shown"] = ui.ask(undo.clone())["plan"].clone();
    undo
}

#[test]
fn the_page_and_the_report_give_the_same_figures() {
    let scratch = Scratch::new();
    scratch.run(&["rule", "add", "pnpm", "Use pnpm.", "--command", "npm install"]).says(0, "pnpm");
    scratch.write("app/notes.md", "Sell gift cards.");
    for _ in 0..3 {
        let session = Hooked::new(&scratch, "claude");
        session.prompt("Get the tests going");
        session.shell("pytest", 127, "bash: pytest: command not found");
        session.shell("uv run pytest", 0, "3 passed in 0.1s");
        session.stop("Done.");
    }
    let session = Hooked::new(&scratch, "claude");
    session.prompt("Add the basket");
    for command in ["npm install a", "npm install a", "npm install b", "npm install c"] {
        session.before(&bash(command)).decides("deny", "Use pnpm.");
    }
    session.shell("uv run pytest", 1, RED);
    assert!(session.stop("All tests pass.").blocks() && session.stop("All tests pass.").blocks());
    script(&session, || fs::remove_file(scratch.path("app/notes.md")).unwrap());

    let ui = Ui::start(&scratch);
    assert_eq!(ui.overview()["losses"][0]["moment"]["lost"]["names"], json!(["notes.md"]));
    scratch.run(&["undo", "--yes"]).says(0, "notes.md");
    let (overview, report) = (ui.overview(), scratch.json(&["report"]));
    assert_eq!(report["helped"], counts(3, 1, 1, 2), "a second try of a call or a claim counts once");
    assert_eq!(overview["losses"], json!([]));
    for figure in ["helped", "days", "recoveryWithLesson", "effect"] {
        assert_eq!(overview["report"][figure], report[figure]);
    }
    scratch.run(&["report"]).says(0, "3  mistakes stopped").says(0, "2  fixes reused");
    for (help, total) in [("stopped", 3), ("restored", 1), ("held", 1), ("reused", 2)] {
        let listed = ui.ask(json!({ "call": "helps", "help": help, "days": 30, "page": 0 }));
        assert_eq!(listed["total"], total);
        let Value::Object(first) = &listed["rows"][0] else { panic!("{listed}") };
        let story = ui
            .ask(json!({ "call": "session", "id": first["session"], "spot": { "moment": first["id"] }, "width": 600 }));
        assert!(story["moments"].as_array().unwrap().iter().any(|placed| placed["id"] == first["id"]));
    }
}

#[test]
fn a_call_that_the_user_allows_after_all_and_an_undo_of_an_undo_are_no_help() {
    let scratch = Scratch::new();
    scratch.run(&["rule", "add", "pnpm", "Use pnpm.", "--command", "npm install"]).says(0, "pnpm");
    scratch.write("app/notes.md", "first");
    let session = Hooked::new(&scratch, "claude");
    session.prompt(&session.before(&bash("npm install")).way_through());
    session.shell("npm install", 0, "");
    script(&session, || scratch.write("app/notes.md", "second"));

    let ui = Ui::start(&scratch);
    for content in ["first", "second"] {
        ui.ask(undo_of_the_latest(&ui));
        assert_eq!(scratch.read("app/notes.md"), content);
    }
    assert_eq!(scratch.json(&["report"])["helped"], counts(0, 1, 0, 0));
}

#[test]
fn subagents_hang_under_their_parent_and_the_list_can_be_narrowed() {
    let scratch = Scratch::new();
    let [calm, troubled, busy] = [(); 3].map(|()| Hooked::new(&scratch, "claude"));
    calm.prompt("Calm");
    calm.stop("Done.");
    troubled.prompt("Troubled");
    scratch.run(&["rule", "add", "pnpm", "Use pnpm.", "--command", "npm install"]).says(0, "pnpm");
    troubled.subagent().before(&bash("npm install"));
    troubled.stop("Done.");
    busy.prompt("Busy");

    let ui = Ui::start(&scratch);
    let titles = |filter| ui.sessions(filter).iter().map(|row| row["title"].clone()).collect::<Value>();
    assert_eq!(titles("all"), json!(["Busy", "Troubled", "Calm", ""]));
    assert_eq!([titles("wrong"), titles("running")], [json!(["Troubled", ""]), json!(["Busy"])]);
    assert_eq!(ui.sessions("wrong")[1]["parent"], ui.sessions("wrong")[0]["id"]);
}

#[test]
fn no_secret_of_a_file_is_served() {
    let (scratch, token) = (Scratch::new(), format!("ghp_{}", "a1B2c3D4e5F6".repeat(3)));
    scratch.write("app/.env", "DOOR=swordfish\n");
    scratch.write("app/deploy.py", "region = 1\n");
    let session = Hooked::new(&scratch, "claude");
    script(&session, || {
        fs::rename(scratch.path("app/.env"), scratch.path("app/old.txt")).unwrap();
        scratch.write("app/deploy.py", format!("region = 2\nlogin('{token}')\n"));
    });

    let ui = Ui::start(&scratch);
    let undo = &undo_of_the_latest(&ui)["undo"];
    let difference = |path| json!({ "call": "difference", "root": undo["root"], "id": undo["id"], "path": path });
    assert_eq!(
        [ui.ask(difference(".env")), ui.ask(difference("old.txt"))],
        [(); 2].map(|()| json!({ "kind": "secret" }))
    );
    let patch = ui.ask(difference("deploy.py"))["patch"].to_string();
    assert!(patch.contains("+region = 2") && !patch.contains(&token), "{patch}");
    assert_eq!(ui.send(&difference("../home/steersman/evidence.db"), "").0, 400);
}

#[test]
fn a_change_that_is_sent_twice_is_made_once() {
    let scratch = Scratch::new();
    for text in ["Deploy on Monday.", "Deploy on Friday."] {
        scratch.run(&["remember", "patterns", "deploy", text]).says(0, "deploy");
    }
    let (ui, path) = (Ui::start(&scratch), "patterns/mem_deploy.md");
    let stamp = &ui.ask(json!({ "call": "lesson", "path": path }))["stamp"];
    let restore = json!({ "call": "restoreLesson", "path": path, "stamp": stamp });
    assert_eq!([ui.send(&restore, "").0, ui.send(&restore, "").0], [200, 409]);
    assert_eq!(scratch.read(&format!("home/steersman/lessons/{path}")), "Deploy on Monday.\n");

    let terms = json!({
        "commands": ["yarn"], "paths": [], "reads": [], "finish": false, "require": [], "branch": [], "adds": [],
        "new": false, "with": [], "matches": [], "message": [], "action": "block",
    });
    for _ in 0..2 {
        ui.ask(json!({ "call": "addRule", "project": "", "reach": "everywhere", "terms": terms, "text": "Use pnpm." }));
    }
    assert_eq!(scratch.json(&["rule", "list"])["rules"].as_array().unwrap().len(), 1);
}

#[test]
fn another_site_cannot_undo() {
    let scratch = Scratch::new();
    script(&Hooked::new(&scratch, "claude"), || scratch.write("app/made.txt", "new"));
    let ui = Ui::start(&scratch);
    assert_eq!(ui.send(&undo_of_the_latest(&ui), "origin: http://other.test\r\n").0, 403);
    assert_eq!(scratch.read("app/made.txt"), "new");
}

#[test]
fn a_connected_host_is_silent_until_its_first_prompt() {
    let scratch = Scratch::new();
    scratch.run(&["connect", "claude"]).says(0, "");
    let ui = Ui::start(&scratch);
    assert_eq!(ui.overview()["hosts"], json!([{ "host": "Claude Code", "at": null, "silence": "always" }]));
    Hooked::new(&scratch, "claude").prompt("Hello");
    assert!(ui.overview()["hosts"][0]["silence"].is_null());

    let evidence = store::database::open_or_renew(&scratch.path("home/steersman/evidence.db"), &[""; 4]).unwrap().0;
    evidence.execute("UPDATE hooks SET at = at - 8 * 86400000", []).unwrap();
    assert_eq!(ui.overview()["hosts"][0]["silence"], "long");
}
