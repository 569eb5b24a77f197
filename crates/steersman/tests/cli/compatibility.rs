//! Every command, flag and `--json` key in the table of docs/compatibility.md exists.

use std::process::Stdio;
use std::thread;

use serde_json::{Deserializer, Value, json};
use tiny_http::{Response, Server};

use crate::child::{Child, call, prompt, result};
use crate::logs::{Log, app};
use crate::scratch::Scratch;
use crate::skills::stamped;

const PAGE: &str = include_str!("../../../../docs/compatibility.md");

/// A use of each command, in an order that gives each something to report. `ID` is an open proposal.
const USES: &str = "
    remember patterns ports Staging listens on port 6543. --project
    search staging port; recall Which port does staging listen on?; recall thanks; index; lesson list
    lesson edit ports --text Elsewhere.; lesson show ports; lesson history ports; lesson restore ports
    lesson share ports; lesson unshare ports; lesson promote ports; lesson move ports --to repo
    remember patterns old Outdated.; lesson archive old; purge lesson old --yes
    rule add pnpm Never. --command yarn; rule add env Never. --read .env --finish; rule list; rule remove env
    rule add tox Never. --command tox --dry-run; rule propose; lesson import notes; lesson import AGENTS.md; lesson export
    review; proposal list; proposal show ID; proposal accept ID; proposal reject ID; evolve a --tasks tasks.json
    skill pin a; skill unpin a; skill list; skill show a; skill history a; skill diff a; skill lint
    skill archive a; skill restore a; purge skill b --yes; curate
    guard rm notes.txt; verify gone.md; plan-gate AGENTS.md; close-gate --acceptance AGENTS.md --claims gone.md
    receipt; diff; undo --list; undo --yes; purge snapshots --yes; replay session.jsonl; learn session.jsonl
    audit; report; status; ui --no-open; config; doctor; migrate; connect claude; disconnect claude";

/// The texts in backticks, each with what follows it.
fn spans(text: &str) -> Vec<(&str, &str)> {
    let parts: Vec<_> = text.split('`').skip(1).collect();
    parts.chunks(2).map(|pair| (pair[0], pair[1])).collect()
}

struct Row {
    commands: Vec<String>,
    flags: Vec<&'static str>,
    /// Each as its path from the top of the output.
    keys: Vec<Vec<&'static str>>,
}

fn rows() -> Vec<Row> {
    let table = PAGE.lines().skip_while(|line| !line.starts_with("| `steersman …`")).skip(2);
    let row = |line: &'static str| {
        let (commands, rest) = line[2..].split_once(" |").unwrap();
        let (flags, keys) = rest.split_once('|').unwrap();
        let flags = spans(flags).into_iter().map(|(flag, _)| flag).filter(|flag| flag.starts_with("--"));
        Row {
            commands: commands_in(commands),
            flags: flags.collect(),
            keys: keys.split(';').flat_map(keys_in).collect(),
        }
    };
    let rows: Vec<_> = table.take_while(|line| line.starts_with('|')).map(row).collect();
    assert!(!rows.is_empty(), "the table has moved");
    rows
}

/// In "`lesson archive`, `promote`", the second is of the same group as the first.
fn commands_in(cell: &str) -> Vec<String> {
    let (mut commands, mut group) = (Vec::new(), None);
    for (span, _) in spans(cell) {
        let is_a_verb = |word: &&str| word.chars().all(|c| c.is_ascii_lowercase() || c == '-');
        let mut words: Vec<_> = span.split(' ').take_while(is_a_verb).collect();
        match words[..] {
            [first, _] => group = Some(first),
            _ => words = group.into_iter().chain(words).collect(),
        }
        commands.push(words.join(" "));
    }
    commands
}

/// The keys after "`hits`:" lie within `hits`, and "a lesson" or "a skill" stands for the keys that the page gives it.
fn keys_in(clause: &'static str) -> Vec<Vec<&'static str>> {
    let implied = |prose: &str| match prose {
        _ if prose.contains("lesson") => keys_between("A lesson has", ", and `"),
        _ if prose.contains("skill") => keys_between("A skill has", "\n\n"),
        _ => Vec::new(),
    };
    let mut keys: Vec<_> = implied(clause.split('`').next().unwrap()).into_iter().map(|key| vec![key]).collect();
    let mut parent = None;
    // The prose names commands too.
    let is_a_key = |(span, after): &(&str, &str)| !span.contains(' ') && after.trim() != "adds";
    for (key, after) in spans(clause).into_iter().filter(is_a_key) {
        keys.push(parent.into_iter().chain([key]).collect());
        if after.starts_with(':') || after.contains("each with") {
            parent = Some(key);
            keys.extend(implied(after).into_iter().map(|inner| vec![key, inner]));
        }
    }
    keys
}

/// The keys that a sentence lists. What it has in brackets are values.
fn keys_between(start: &str, end: &str) -> Vec<&'static str> {
    let sentence = PAGE.split_once(start).and_then(|(_, rest)| rest.split(end).next()).unwrap();
    sentence.split(['(', ')']).step_by(2).flat_map(spans).map(|(key, _)| key).collect()
}

fn has(output: &Value, path: &[&str]) -> bool {
    match (output, path) {
        (_, []) => true,
        (Value::Array(items), _) => items.iter().any(|item| has(item, path)),
        (_, [key, rest @ ..]) => output.get(key).is_some_and(|value| has(value, rest)),
    }
}

/// Stands in for both a model that patches every skill and an OpenViking server that holds one lesson.
fn services() -> String {
    let server = Server::http("127.0.0.1:0").unwrap();
    let address = format!("http://{}", server.server_addr());
    thread::spawn(move || {
        for mut request in server.incoming_requests() {
            let asked: Value = serde_json::from_reader(request.as_reader()).unwrap_or_default();
            let answer = if let Some(material) = asked["messages"][1]["content"].as_str() {
                let skill = &serde_json::from_str::<Value>(material).unwrap()["skill"]["name"];
                let vote = json!({ "skill": skill, "vote": "patch", "reason": "Dated.", "body": "Run just." });
                json!({ "choices": [{ "message": { "content": vote.to_string() } }] })
            } else if let Some(root) = asked["target_uri"].as_str() {
                let score = if asked["query"].to_string().contains("staging") { 0.9 } else { 0.1 };
                json!({ "result": { "memories": [{ "uri": format!("{root}/patterns/mem_far.md"), "score": score }] } })
            } else {
                json!({ "result": "Staging is rebuilt each night." })
            };
            let _ = request.respond(Response::from_string(answer.to_string()));
        }
    });
    address
}

/// A home with two skills, in which a session has written a file and run the tests.
fn furnished() -> Scratch {
    let scratch = Scratch::new();
    let mut child = Child::start(&scratch);
    child.ask("s", prompt("Add the module"));
    child.ask("s", call("make module"));
    scratch.write("app/module.py", "size = 1\n");
    for event in [result("make module", 0, ""), call("pytest"), result("pytest", 0, "3 passed in 0.1s")] {
        child.ask("s", event);
    }
    child.ask("s", json!({ "kind": "turn-end" }));
    drop(child);

    let (url, evolve) = (services(), json!({ "command": [env!("CARGO_BIN_EXE_steersman"), "--version"] }));
    let config = json!({ "llm": { "url": url, "model": "m" }, "openvikingUrl": url, "evolve": evolve });
    scratch.write("home/steersman/config.yaml", config.to_string());
    ["a", "b"]
        .iter()
        .for_each(|name| scratch.write(&format!("home/skills/{name}/SKILL.md"), stamped(name, "Run make.")));
    let tasks = ["a", "b", "c"].map(|prompt| json!({ "prompt": prompt, "check": "exit 0" }));
    scratch.write("app/tasks.json", json!(tasks).to_string());
    scratch.write("app/notes/cache.md", "Clear the cache after an upgrade.");
    scratch.write("app/AGENTS.md", "- Never run `npm install`.\n- Be brief.\n");

    let mut log = vec![json!({ "version": 4, "id": "s", "cwd": "/app" })];
    for id in ["a", "b", "c"] {
        let call = json!({ "callId": id, "name": "bash", "arguments": r#"{"command":"make"}"# });
        let result =
            json!({ "toolCallId": id, "content": [{ "type": "text", "text": "error: no linker\n[exit code: 2]" }] });
        log.push(json!({ "type": "tool/call", "data": call }));
        log.push(json!({ "type": "tool/result", "data": { "message": result } }));
    }
    let past = (0..3).fold(Log::claude("past", &app(&scratch), 1), |log, _| log.bash("pytest", 0, "3 passed in 0.1s"));
    scratch.write("claude/projects/app/past.jsonl", past.text());
    scratch.write("app/session.jsonl", log.iter().map(|line| format!("{line}\n")).collect::<String>());
    scratch
}

/// The first value that `line` prints with `--json`.
fn output(scratch: &Scratch, line: &str) -> Value {
    let mut line = format!("--json {line}");
    if line.ends_with(" ID") {
        let listed = scratch.json(&["proposal", "list"]);
        let open = listed["proposals"].as_array().unwrap().iter().find(|proposal| proposal["state"] == "open");
        line = line.replace("ID", open.unwrap()["id"].as_str().unwrap());
    }
    let mut command = scratch.command("app", &line.split(' ').collect::<Vec<_>>());
    let mut process = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap();
    let first = Deserializer::from_reader(process.stdout.as_mut().unwrap()).into_iter().next();
    if line.contains("--no-open") {
        process.kill().unwrap();
    }
    process.wait().unwrap();
    first.and_then(Result::ok).unwrap_or_else(|| panic!("`{line}` prints no JSON"))
}

#[test]
fn every_listed_command_takes_its_listed_flags() {
    let scratch = Scratch::new();
    for Row { commands, flags, .. } in rows() {
        let help = |command: &String| {
            let words: Vec<_> = command.split(' ').chain(["--help"]).collect();
            scratch.run(&words).says(0, "--json").out.clone()
        };
        let helps: String = commands.iter().map(help).collect();
        for flag in flags {
            assert!(helps.split([' ', '\n', '[']).any(|word| word == flag), "{commands:?} lack {flag}");
        }
    }
}

#[test]
fn every_listed_key_is_printed() {
    let scratch = furnished();
    let lines = USES.split(['\n', ';']).map(str::trim).filter(|line| !line.is_empty());
    let outputs: Vec<_> = lines.map(|line| (format!("{line} "), output(&scratch, line))).collect();
    let mut missing = Vec::new();
    for Row { commands, keys, .. } in rows().into_iter().filter(|row| !row.keys.is_empty()) {
        let mut printed = Vec::new();
        for command in &commands {
            let uses: Vec<_> = outputs.iter().filter(|(line, _)| line.starts_with(&format!("{command} "))).collect();
            assert!(!uses.is_empty(), "add a use of `{command}` to USES");
            printed.extend(uses.into_iter().map(|(_, output)| output));
        }
        let absent = keys.iter().filter(|key| !printed.iter().any(|output| has(output, key)));
        missing.extend(absent.map(|key| format!("{}: {}", commands.join(", "), key.join("."))));
    }
    assert!(missing.is_empty(), "{missing:#?}");
}
