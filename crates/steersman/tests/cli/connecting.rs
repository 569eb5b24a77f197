//! `connect` and `disconnect` on settings as people keep them, and what `doctor` then says.

use std::fs;

use serde_json::{Value, json};

use crate::scratch::{Output, Scratch, utf16};

const SETTINGS: &str = "claude/settings.json";
const STATE: &str = "claude/.claude.json";
const HOOKS: &str = "codex/hooks.json";
const CONFIG: &str = "codex/config.toml";

const OWN_HOOKS: &str = r#"{
	// Ask Ana before you change this.
	"model": "opus",
	"hooks": {
		"Stop": [
			{ "hooks": [{ "type": "command", "command": "say 'steersman hook claude'" }] } /* loud */
		]
	},
	"env": { "Z": "1", "A": "é" }
}
"#;
const OWN_SERVERS: &str = r#"{
  "numStartups": 1.50,
  "mcpServers": {
    "docs": {
      "command": "docs-server"
    }
  }
}"#;
const OWN_CONFIG: &str = r#"# Mine.
tui.theme   = 'dark'
model = "small"  # cheap
tui.mouse = true

[mcp_servers.docs]
command = "docs-server"
# args = ["--verbose"]
"#;

/// How many files of settings change, apart from the slash commands.
fn changed(scratch: &Scratch, args: &[&str]) -> usize {
    let is_of_settings = |path: &&Value| !path.as_str().unwrap().ends_with(".md");
    scratch.json(args)["changed"].as_array().unwrap().iter().filter(is_of_settings).count()
}

fn parsed(scratch: &Scratch, file: &str) -> Value {
    serde_json::from_str(&scratch.read(file)).unwrap()
}

fn finding(scratch: &Scratch, check: &str) -> String {
    let report: Value = serde_json::from_str(&scratch.run(&["doctor", "--json"]).out).unwrap();
    let found = report["findings"].as_array().unwrap().iter().find(|finding| finding["check"] == check).unwrap();
    format!("{} {}", found["level"].as_str().unwrap(), found["detail"].as_str().unwrap())
}

fn prompt(scratch: &Scratch) -> Vec<u8> {
    let event =
        json!({ "hook_event_name": "UserPromptSubmit", "session_id": "s", "cwd": scratch.path("app"), "prompt": "hi" });
    event.to_string().into_bytes()
}

#[test]
fn connecting_twice_is_as_once_and_disconnecting_gives_back_every_byte() {
    let savings: [fn(&str) -> String; 7] = [
        |text| text.replace("[\n\t\t\t", "[").replace(" /* loud */\n\t\t", ""),
        |text| if text.contains("numStartups") { text.split_whitespace().collect() } else { text.to_owned() },
        str::to_owned,
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
        |text| text.replacen('\n', "\r\n", 2),
        |text| text.trim_end().to_owned(),
        |text| format!("\n\n{text}\n\n"),
    ];
    for save in savings {
        for (host, files) in [
            ("claude", [(SETTINGS, OWN_HOOKS), (STATE, OWN_SERVERS)]),
            ("codex", [(HOOKS, OWN_HOOKS), (CONFIG, OWN_CONFIG)]),
        ] {
            let scratch = Scratch::new();
            files.iter().for_each(|(file, text)| scratch.write(file, save(text)));
            assert_eq!(changed(&scratch, &["connect", host]), 2);
            for (file, text) in files {
                let (before, after) = (save(text), scratch.read(file));
                let only_crlf = |text: &str| text.matches('\n').count() == text.matches("\r\n").count();
                assert!(after.contains("bin/steersman") || cfg!(windows), "{after}");
                assert_eq!(only_crlf(&after), only_crlf(&before), "{after:?}");
            }
            assert_eq!(changed(&scratch, &["connect", host]), 0);
            assert_eq!(changed(&scratch, &["disconnect", host]), 2);
            files.iter().for_each(|(file, text)| assert_eq!(scratch.read(file), save(text)));
            assert_eq!(changed(&scratch, &["disconnect", host]), 0);
        }
    }
}

#[test]
fn a_dry_run_shows_the_change_without_the_keys_beside_it_and_writes_nothing() {
    let scratch = Scratch::new();
    let before = "{\n  \"primaryApiKey\": \"sk-ant-api03-Zq8LmP4vT1xWc7RbN2kYd9Fh\"\n}\n";
    scratch.write(STATE, before);
    let shown = scratch.run(&["connect", "claude", "--dry-run"]);
    shown.says(0, "+    \"PreToolUse\": [").says(0, "hook claude").says(0, "+  \"mcpServers\"");
    assert!(!shown.out.contains("Zq8LmP4v"), "{}", shown.out);
    assert_eq!(changed(&scratch, &["connect", "claude", "--dry-run"]), 2);
    assert_eq!(scratch.read(STATE), before);
    assert!(!scratch.path(SETTINGS).exists() && !scratch.path("home").exists());
}

#[test]
fn one_file_that_cannot_be_understood_leaves_all_as_they_were() {
    let cases = [
        ("claude", STATE, SETTINGS, b"{\n\"a\": 1\n\"b\": 2}".to_vec(), "line 2"),
        ("claude", STATE, SETTINGS, b"{\"mcpServers\": []}".to_vec(), "`mcpServers` is not an object"),
        ("claude", SETTINGS, STATE, b"[]".to_vec(), "not a JSON object"),
        ("claude", SETTINGS, STATE, b"{\"hooks\": {}, \"hooks\": {}}".to_vec(), "twice"),
        ("claude", SETTINGS, STATE, utf16("{}"), "not UTF-8"),
        ("codex", HOOKS, CONFIG, b"{\"hooks\": {\"Stop\": 1}}".to_vec(), "`hooks.Stop` is not a list"),
        ("codex", CONFIG, HOOKS, b"a = 1\nmodel = small\n".to_vec(), "line 2"),
        ("codex", CONFIG, HOOKS, b"mcp_servers = 3\n".to_vec(), "not a table"),
    ];
    for (host, bad, other, bytes, cause) in cases {
        let scratch = Scratch::new();
        scratch.write(bad, &bytes);
        scratch.run(&["connect", host]).says(2, cause).says(2, bad.rsplit('/').next().unwrap());
        assert_eq!(fs::read(scratch.path(bad)).unwrap(), bytes);
        assert!(!scratch.path(other).exists());
    }
}

#[test]
fn a_file_that_cannot_be_written_takes_back_the_one_before_it() {
    let scratch = Scratch::new();
    scratch.write(HOOKS, OWN_HOOKS);
    scratch.write(CONFIG, OWN_CONFIG);
    let mut permissions = fs::metadata(scratch.path(CONFIG)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(scratch.path(CONFIG), permissions).unwrap();
    scratch.run(&["connect", "codex"]).says(2, "read-only");
    assert_eq!(scratch.read(HOOKS), OWN_HOOKS);
}

#[test]
fn entries_for_another_home_are_replaced_and_what_the_user_added_to_them_stays() {
    let scratch = Scratch::new();
    let hooks = [json!({ "command": "/old/steersman hook codex" }), json!({ "command": "lint" })];
    scratch.write(HOOKS, json!({ "hooks": { "Stop": [{ "hooks": hooks }] } }).to_string());
    let (top, rest) = ("model = \"small\"\n", "\n[tui]\nmouse = true\n");
    let server = "\n[mcp_servers.steersman]\ncommand = \"/old/steersman\"\n\n[mcp_servers.steersman.env]\nA = \"1\"\n";
    scratch.write(CONFIG, format!("{top}{server}{rest}"));
    assert!(finding(&scratch, "codex").starts_with("warn"));

    scratch.run(&["connect", "codex"]).says(0, "/hooks");
    assert!(!scratch.read(HOOKS).contains("/old/") && !scratch.read(CONFIG).contains("/old/"));
    assert!(scratch.read(CONFIG).contains("A = \"1\""));
    scratch.write(HOOKS, scratch.read(HOOKS).replace("\"timeout\": 30", "\"timeout\": 90"));
    assert_eq!(changed(&scratch, &["connect", "codex"]), 0);

    scratch.run(&["disconnect", "codex"]).says(0, "Disconnected");
    assert_eq!(parsed(&scratch, HOOKS), json!({ "hooks": { "Stop": [{ "hooks": [{ "command": "lint" }] }] } }));
    assert_eq!(scratch.read(CONFIG), format!("{top}{rest}"));
}

#[test]
fn servers_in_any_shape_of_toml_take_one_more() {
    for before in
        ["mcp_servers = { docs = { command = \"d\" } }\n", "mcp_servers.docs.command = \"d\"\n", "[mcp_servers]\n"]
    {
        let scratch = Scratch::new();
        scratch.write(CONFIG, before);
        assert_eq!(changed(&scratch, &["connect", "codex"]), 2);
        assert_eq!(changed(&scratch, &["connect", "codex"]), 0);
        assert_eq!(changed(&scratch, &["disconnect", "codex"]), 2);
        assert_eq!(scratch.read(CONFIG).replace(' ', ""), before.replace(' ', ""));
    }
}

#[test]
fn doctor_says_whether_events_arrive_and_asks_no_one_for_dsh() {
    let scratch = Scratch::new();
    assert!(finding(&scratch, "codex").starts_with("ok not connected"));
    assert!(finding(&scratch, "plugin").starts_with("warn in no host"));

    scratch.run(&["connect", "codex"]).says(0, "Connected");
    let silent = finding(&scratch, "codex");
    assert!(silent.starts_with("warn connected, but no event") && silent.contains("/hooks"), "{silent}");
    scratch.pipe(&["hook", "claude"], &prompt(&scratch)).says(0, "");
    assert_eq!(finding(&scratch, "codex"), silent);

    scratch.pipe(&["hook", "codex"], &prompt(&scratch)).says(0, "");
    assert!(finding(&scratch, "codex").starts_with("ok connected"));
    assert!(!scratch.run(&["doctor"]).says(0, "").out.contains("warn"));

    let later = std::time::SystemTime::now() + std::time::Duration::from_secs(60);
    fs::File::options().write(true).open(scratch.path(HOOKS)).unwrap().set_modified(later).unwrap();
    assert!(finding(&scratch, "codex").contains("since its hooks changed"));
}

#[test]
fn a_file_that_the_host_itself_would_pass_over_is_named_with_the_cause() {
    let scratch = Scratch::new();
    scratch.write(SETTINGS, OWN_HOOKS);
    scratch.write(HOOKS, "\u{feff}{}");
    for (host, cause) in [("claude", "comment or trailing comma near line 2"), ("codex", "byte order mark")] {
        scratch.run(&["connect", host]).says(0, cause);
        scratch.run(&["doctor"]).says(1, cause);
    }
}

#[test]
fn the_hook_shows_the_user_a_rule_that_was_saved_over_mcp() {
    let scratch = Scratch::new();
    let line = "Saved the rule \"use-pnpm\" · To take it back: steersman lesson archive use-pnpm";
    let content =
        json!([{ "type": "text", "text": "Saved." }, { "type": "text", "text": format!("Tell the user: {line}") }]);
    for (host, response) in [("claude", content.clone()), ("codex", json!({ "content": content }))] {
        let shown = |action| {
            let event = json!({
                "hook_event_name": "PostToolUse", "session_id": host, "cwd": scratch.path("app"), "tool_use_id": action,
                "tool_name": "mcp__steersman__lessons", "tool_input": { "action": action }, "tool_response": response,
            });
            scratch.pipe(&["hook", host], event.to_string().as_bytes())
        };
        assert_eq!(shown("save").json()["systemMessage"], format!("Steersman: {line}"));
        assert_eq!(shown("read").out, "");
    }
}

#[cfg(unix)]
#[test]
fn a_linked_file_stays_a_link_and_keeps_its_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let scratch = Scratch::new();
    scratch.write(STATE, "");
    symlink("../dotfiles/claude.json", scratch.path(SETTINGS)).unwrap();
    scratch.run(&["connect", "claude"]).says(2, "settings.json");

    scratch.write("dotfiles/claude.json", OWN_HOOKS);
    fs::set_permissions(scratch.path(SETTINGS), PermissionsExt::from_mode(0o640)).unwrap();
    scratch.run(&["connect", "claude"]).says(0, "Connected");
    assert!(scratch.path(SETTINGS).is_symlink() && scratch.read("dotfiles/claude.json").contains("PreToolUse"));
    assert_eq!(fs::metadata(scratch.path(SETTINGS)).unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn the_hook_runs_from_any_path_and_blocks_nothing_once_the_binary_has_gone() {
    let scratch = Scratch::new();
    let home = scratch.path("Ana's \"home\" $HOME `x` \\ 家");
    let steersman = |args| Output::of(scratch.command("app", args).env("DSH_HOME", &home), b"");
    steersman(&["connect", "codex"]).says(0, "Connected");
    steersman(&["connect", "codex"]).says(0, "already");
    let command = parsed(&scratch, HOOKS)["hooks"]["UserPromptSubmit"][0]["hooks"][0]["command"].clone();
    let fire = || {
        let mut shell = std::process::Command::new("sh");
        Output::of(shell.args(["-c", command.as_str().unwrap()]).env_remove("DSH_HOME"), &prompt(&scratch)).code
    };
    assert_eq!(fire(), 0);
    steersman(&["doctor"]).says(0, "latest prompt or session arrived");

    let launcher = home.join("steersman/bin/steersman");
    let script = fs::read_to_string(&launcher).unwrap();
    fs::write(&launcher, script.replace(env!("CARGO_BIN_EXE_steersman"), "/gone")).unwrap();
    assert_eq!(fire(), 1);
    steersman(&["doctor"]).says(1, "no longer runs");
    steersman(&["connect", "codex"]).says(0, "");
    assert_eq!(fire(), 0);
}
