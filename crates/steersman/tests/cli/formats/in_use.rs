//! `homes/v2-in-use`: a user's folders as commit fa14fa5 left them in the middle of a turn. The script beside it shows
//! what had happened by then.

use std::fs;
use std::path::Path;

use jiff::{SignedDuration, Timestamp};
use rusqlite::Connection;
use rusqlite::types::Value as Cell;
use serde_json::{Value, json};

use crate::dashboard::Ui;
use crate::hook::{Answer, Hooked, bash, column, with};
use crate::scratch::{Scratch, names};

/// The folder that it was made in.
const ROOT: &str = "/srv";
const FAILURE: &str = "the latest run, `uv run pytest`, failed: FAILED test_cart.py::test_total - assert 1 == 2";

#[test]
fn its_rules_hold_and_keep_their_firings() {
    let scratch = home_in_use();
    let listed = scratch.json(&["rule", "list"]);
    let mut rules: Vec<_> = listed["rules"].as_array().unwrap().iter().collect();
    rules.sort_by_key(|rule| rule["name"].as_str());
    assert_eq!(
        json!(rules.iter().map(|rule| [&rule["name"], &rule["action"], &rule["fired"]]).collect::<Vec<_>>()),
        json!([["deploy", "ask", 0], ["generated", "block", 1], ["lint", "remind", 1], ["pnpm", "block", 1]])
    );
    let session = Hooked::new(&scratch, "claude");
    session.before(&bash("npm install zod")).decides("deny", "This project uses pnpm.");
    session.before(&bash("echo > gen/api.py")).decides("deny", "Edit the schema.");
    session.before(&bash("make deploy")).decides("ask", "Deploys need a yes.");
    session.before(&bash("ruff check .")).tells_the_model("Lint with --fix.");
    session.shell("pytest", 127, "bash: pytest: command not found").tells_the_model("uv run pytest");
}

#[test]
fn its_open_turn_goes_on_and_every_turn_can_be_undone() {
    let scratch = home_in_use();
    let result = json!({ "tool_use_id": "running", "tool_response": { "stdout": "" } });
    send(&scratch, "PostToolUse", with(&bash("python3 reprice.py"), result));
    assert!(!send(&scratch, "Stop", json!({ "last_assistant_message": "Tidied." })).blocks());

    let calls = column(&scratch, "SELECT number || ' ' || summary FROM calls WHERE session = 'open' ORDER BY number");
    assert_eq!(calls, ["0 npm install left-pad", "1 make tidy", "2 uv run pytest", "3 python3 reprice.py"]);
    let receipt = scratch.json(&["receipt", "open"]);
    assert_eq!(receipt["changed"][0], "notes.md");
    assert_eq!([&receipt["checks"][0]["command"], &receipt["checks"][0]["outcome"]], ["uv run pytest", "failed"]);
    assert_eq!(column(&scratch, "SELECT text FROM problems"), [""; 0]);

    assert_eq!(scratch.undo("--all")["restored"], json!(["notes.md", "prices.csv"]));
    assert_eq!(scratch.read("app/notes.md"), "Sell gift cards from March.\n");
    assert_eq!(scratch.read("app/prices.csv"), "tea,3\n");
    let earlier = scratch.undo("");
    assert_eq!((&earlier["restored"], &earlier["removed"]), (&json!(["cart.py"]), &json!(["basket.py"])));
    assert_eq!(scratch.read("app/cart.py"), "total = 0\n");
}

#[test]
fn its_open_turn_can_be_undone_if_the_running_call_never_ends() {
    let scratch = home_in_use();
    send(&scratch, "UserPromptSubmit", json!({ "prompt": "Stop that", "prompt_id": "later" }));
    assert_eq!(scratch.undo("--all")["restored"], json!(["notes.md", "prices.csv"]));
    assert_eq!(scratch.read("app/prices.csv"), "tea,3\n");
}

/// A permit's id is drawn from the call's folder, so the one that was granted cannot be spent in this copy.
#[test]
fn its_permits_are_known_and_its_open_session_can_get_another() {
    let scratch = home_in_use();
    let prompt = |text: &str| send(&scratch, "UserPromptSubmit", json!({ "prompt": text }));
    let permits = column(&scratch, "SELECT detail ->> 'permit' FROM moments WHERE help = 'stopped' ORDER BY id");
    assert_eq!(permits.len(), 2);
    for (permit, call) in permits.iter().zip(["gen/api.py", "npm install left-pad"]) {
        prompt(&format!("steersman allow {permit}")).blocks_with(call);
    }
    let install = || send(&scratch, "PreToolUse", bash("npm install zod"));
    prompt(&install().decides("deny", "pnpm").way_through()).blocks_with("may run once");
    assert_eq!(install().permission(), "");
}

#[test]
fn its_evidence_keeps_every_text_and_its_receipts() {
    let scratch = home_in_use();
    let decisions = || column(&scratch, "SELECT kind || ' ' || reason || ' ' || text FROM decisions ORDER BY id");
    let before = decisions();
    assert_eq!(
        scratch.json(&["report"])["helped"],
        json!({ "mistakesStopped": 2, "workBroughtBack": 0, "falseClaimsHeld": 1, "fixesReused": 0 })
    );
    assert_eq!((decisions(), before.len()), (before, 11));
    assert_eq!(column(&scratch, "SELECT account ->> '$' FROM decisions WHERE kind = 'hold'"), [FAILURE; 2]);

    let ui = Ui::start(&scratch);
    let told =
        |language| ui.ask(json!({ "call": "session", "id": "ended", "spot": {}, "width": 600, "language": language }));
    let story = json!([told("en"), told("zh")]);
    for text in ["Add the basket", "Edit the schema.", "Lint with --fix.", "All tests pass.", FAILURE, "最近一次运行"]
    {
        assert!(story.to_string().contains(text), "{text} is not in {story:#}");
    }
    assert_eq!(scratch.json(&["receipt", "ended"])["changed"], json!(["basket.py", "cart.py"]));
    scratch.run(&["receipt", "ended"]).says(0, "FAILED test_cart.py::test_total");
}

#[test]
fn its_skills_are_still_the_agents_and_their_links_follow_them() {
    let scratch = home_in_use();
    let mut skills = names(&scratch.json(&["skill", "list"])["skills"]);
    skills.sort();
    assert_eq!(skills, ["release", "ship"]);
    for (skill, link) in [("release", "app/.claude/skills/release"), ("ship", "codex/skills/ship")] {
        assert_eq!(scratch.json(&["skill", "show", skill])["status"], "active");
        scratch.run(&["skill", "archive", skill]).says(0, "");
        assert!(!scratch.path(link).is_symlink());
        scratch.run(&["skill", "restore", skill]).says(0, "");
        assert!(scratch.read(&format!("{link}/SKILL.md")).contains("Run make."));
    }
}

#[test]
fn connect_brings_its_hosts_settings_up_to_date_and_disconnect_gives_back_the_users() {
    let made = made();
    let own_settings = made["ownSettings"].as_object().unwrap();
    let connect = |scratch: &Scratch, verb| ["claude", "codex"].map(|host| scratch.json(&[verb, host]));

    let (upgraded, fresh) = (home_in_use(), Scratch::new());
    own_settings.iter().for_each(|(file, text)| fresh.write(file, text.as_str().unwrap()));
    connect(&upgraded, "connect");
    connect(&fresh, "connect");
    for file in own_settings.keys().map(String::as_str).chain(["home/steersman/bin/steersman"]) {
        let settings = |scratch: &Scratch| scratch.read(file).replace(scratch.path("home").to_str().unwrap(), "");
        assert_eq!(settings(&upgraded), settings(&fresh), "{file}");
    }

    for scratch in [upgraded, home_in_use()] {
        connect(&scratch, "disconnect");
        own_settings.iter().for_each(|(file, text)| assert_eq!(&scratch.read(file), text));
        made["links"].as_object().unwrap().keys().for_each(|link| assert!(!scratch.path(link).is_symlink(), "{link}"));
    }
}

/// An event of the open session.
fn send(scratch: &Scratch, event: &str, fields: Value) -> Answer {
    Hooked::new(scratch, "claude").send(event, with(&fields, json!({ "session_id": "open" })))
}

fn folder() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/homes/v2-in-use"))
}

fn made() -> Value {
    serde_json::from_slice(&fs::read(folder().join("made.json")).unwrap()).unwrap()
}

/// A copy, as if it had been made here a minute ago: sessions and snapshots belong to one folder, and expire.
fn home_in_use() -> Scratch {
    let (scratch, made) = (Scratch::new(), made());
    scratch.sh(made["clone"].as_str().unwrap());
    let moving = Move::new(&scratch, made["seconds"].as_i64().unwrap());
    for file in walkdir::WalkDir::new(folder()).into_iter().flatten().filter(|entry| entry.file_type().is_file()) {
        let name = moving.text(&store::slashed(folder(), file.path()));
        if name.ends_with(".db") {
            scratch.write(&name, fs::read(file.path()).unwrap());
            moving.database(&Connection::open(scratch.path(&name)).unwrap());
        } else {
            scratch.write(&name, moving.text(&fs::read_to_string(file.path()).unwrap()));
        }
    }
    for (link, target) in made["links"].as_object().unwrap() {
        fs::create_dir_all(scratch.path(link).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(moving.text(target.as_str().unwrap()), scratch.path(link)).unwrap();
    }
    scratch
}

/// Rewrites paths and times, and knows nothing of the formats that hold them.
struct Move {
    root: String,
    /// When the home was made, and how much later it is to seem, in seconds.
    made: i64,
    delay: i64,
}

impl Move {
    fn new(scratch: &Scratch, made: i64) -> Self {
        let root = fs::canonicalize(scratch.path("")).unwrap().to_str().unwrap().to_owned();
        Self { root, made, delay: Timestamp::now().as_second() - 60 - made }
    }

    /// Moves `number` if it is a time of that hour, in milliseconds or finer.
    fn number(&self, number: i64) -> i64 {
        let unit = [1000, 1_000_000, 1_000_000_000].into_iter().find(|unit| (number / unit).abs_diff(self.made) < 3600);
        number + unit.map_or(0, |unit| unit * self.delay)
    }

    fn text(&self, text: &str) -> String {
        let moved = |word: &str| match (word.parse::<i64>(), word.parse::<Timestamp>()) {
            (Ok(number), _) if self.number(number) != number => self.number(number).to_string(),
            (_, Ok(time)) => (time + SignedDuration::from_secs(self.delay)).to_string(),
            _ => word.to_owned(),
        };
        let in_string = |string: &str| {
            let runs = string.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
            moved(&runs.map(|run| moved(str::from_utf8(run).unwrap())).collect::<String>())
        };
        let key = |root: &str| trace::text::content_key(format!("{root}/app"));
        let in_line = |line: &str| line.split('"').map(in_string).collect::<Vec<_>>().join("\"");
        let text = text.split('\n').map(in_line).collect::<Vec<_>>().join("\n");
        text.replace(ROOT, &self.root).replace(&key(ROOT), &key(&self.root))
    }

    fn cell(&self, cell: Cell) -> Cell {
        match cell {
            Cell::Integer(number) => Cell::Integer(self.number(number)),
            Cell::Text(text) => Cell::Text(self.text(&text)),
            Cell::Blob(bytes) => Cell::Blob(self.text(&String::from_utf8(bytes).unwrap()).into_bytes()),
            other => other,
        }
    }

    fn database(&self, database: &Connection) {
        let rows = |sql: &str| -> Vec<Vec<Cell>> {
            let mut query = database.prepare(sql).unwrap();
            let width = query.column_count();
            query.query_map([], |row| (0..width).map(|at| row.get(at)).collect()).unwrap().map(Result::unwrap).collect()
        };
        let columns = "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'";
        database.execute_batch("PRAGMA foreign_keys = OFF; BEGIN").unwrap();
        for names in rows(columns) {
            let [Cell::Text(table), Cell::Text(column)] = &names[..] else { panic!("{names:?}") };
            for cell in rows(&format!("SELECT DISTINCT \"{column}\" FROM {table}")).concat() {
                let update = format!("UPDATE {table} SET \"{column}\" = ? WHERE \"{column}\" = ?");
                database.execute(&update, (self.cell(cell.clone()), cell)).unwrap();
            }
        }
        database.execute_batch("COMMIT").unwrap();
    }
}
