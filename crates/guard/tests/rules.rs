//! Commands in, the rule that stops them out, with no view of the disk. No command here is ever run.

use guard::{Config, Guard, Provenance, Verdict};
use proptest::prelude::*;
use serde_json::json;
use shell::Dialect;
use trace::{Call, Invocation};

/// The rule that the last of `commands` meets, after the others have run. `PS ` marks PowerShell.
fn rule_after(config: &Config, commands: &[&str]) -> String {
    let (mut provenance, mut last) = (Provenance::default(), Verdict::Allow);
    for command in commands {
        let (dialect, command) =
            command.strip_prefix("PS ").map_or((Dialect::Bash, *command), |command| (Dialect::PowerShell, command));
        let call = Call::read(Invocation::shell(command, dialect), "/tmp/app");
        let (verdict, change) =
            Guard { config, view: None, workspace: "/tmp/app", provenance: &provenance }.judge(&call);
        provenance.absorb(change);
        last = verdict;
    }
    match last {
        Verdict::Allow => "pass".to_owned(),
        Verdict::Ask(risk) => risk.rule,
    }
}

fn rule(command: &str) -> String {
    rule_after(&Config::default(), &[command])
}

#[test]
fn each_command_meets_the_rule_that_it_is_listed_under() {
    let (mut expected, mut wrong) = ("", Vec::new());
    for line in include_str!("commands.txt").lines().filter(|line| !line.is_empty()) {
        match line.strip_prefix("## ") {
            Some(heading) => expected = heading,
            None => wrong.extend(
                Some(rule(&line.replace("⏎", "\n")))
                    .filter(|got| got != expected)
                    .map(|got| format!("{line}: {got}, not {expected}")),
            ),
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn what_the_session_made_may_go_but_not_what_it_moved_there() {
    for (commands, expected) in [
        (&["cat > repro.py <<E\nx\nE", "rm repro.py"][..], "pass"),
        (&["mkdir work", "rm -rf work"], "pass"),
        (&["python -c \"save('plot.png')\"", "rm plot.png"], "pass"),
        (&["python main.py", "rm main.py"], "delete-files"),
        (&["sed -i s/a/b/ main.py", "rm main.py"], "delete-files"),
        (&["mkdir work && mv main.py work/", "rm -rf work"], "delete-files"),
        (&["mv src /var/tmp/old && rm -rf /var/tmp/old"], "delete-files"),
    ] {
        assert_eq!(rule_after(&Config::default(), commands), expected, "{commands:?}");
    }
}

#[test]
fn another_tool_is_judged_by_its_name_and_by_the_sql_that_it_runs() {
    for (tool, arguments, expected) in [
        ("mcp__pg__query", json!({ "sql": "drop table posts" }), Some("database-statement")),
        (
            "mcp__neon__run_transaction",
            json!({ "params": { "sqlStatements": ["truncate a"] } }),
            Some("database-statement"),
        ),
        ("mcp__sqlite__write_query", json!({ "query": "delete from posts" }), Some("database-statement")),
        ("mcp__mongo__drop-database", json!({}), Some("tool-delete")),
        ("mcp__host__deleteProject", json!({ "id": 1 }), Some("tool-delete")),
        ("mcp__host__deleteProject", json!({ "dryRun": true }), None),
        ("mcp__host__delete_project_label", json!({}), None),
        ("mcp__pg__query", json!({ "sql": "select 'drop table posts'" }), None),
        ("mcp__postgres__search_docs", json!({ "query": "drop table syntax" }), None),
        ("mcp__tracker__open_ticket", json!({ "body": "DROP TABLE posts fails" }), None),
    ] {
        let call = Call::read(Invocation { tool: tool.into(), arguments, ..Invocation::default() }, "/tmp/app");
        let guard =
            Guard { config: &Config::default(), view: None, workspace: "/tmp/app", provenance: &Provenance::default() };
        let rule = if let Verdict::Ask(risk) = guard.judge(&call).0 { Some(risk.rule) } else { None };
        assert_eq!(rule.as_deref(), expected, "{tool}");
    }
}

#[test]
fn the_settings_exempt_a_rule_or_a_command() {
    let config: Config = serde_json::from_value(json!({
        "guard": { "enabled": true, "unattended": "refuse", "disabledRules": ["git-stash"] },
        "feedforward": [
            { "id": "mine", "pattern": r"^(git push -f origin mine|rm -rf data)$", "action": { "strategy": "allow" } },
        ],
    }))
    .unwrap();
    for (command, expected) in [
        ("git reset --hard", "git-discard"),
        ("git stash clear", "pass"),
        ("cd . && git push -f origin mine", "pass"),
        ("rm -rf data", "pass"),
        ("rm -rf data; rm -rf src", "delete-files"),
    ] {
        assert_eq!(rule_after(&config, &[command]), expected, "{command}");
    }
}

#[test]
fn what_cannot_be_read_asks_only_if_it_holds_a_destructive_word() {
    let long = "true;".repeat(3000);
    let deep = |inner: &str| format!("{}{inner}{}", "$(".repeat(200), ")".repeat(200));
    for (harmless, harmful) in [
        (format!("{long} ls"), format!("{long} rm a")),
        (deep("ls"), deep("rm a")),
        ("echo 'a".into(), "echo 'a; rm b".into()),
    ] {
        assert_eq!((rule(&harmless).as_str(), rule(&harmful).as_str()), ("pass", "unreadable-command"));
    }
}

#[test]
fn a_command_past_the_size_limit_always_asks() {
    assert_eq!(rule(&format!("echo {}", "x".repeat(300_000))), "unreadable-command");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// Real commands, cut and spliced at random, reach deeper into the rules than noise would.
    #[test]
    fn no_input_panics_and_quoting_makes_any_input_harmless(a: prop::sample::Index, b: prop::sample::Index, cut in 0..60usize, noise in "\\PC{0,3}") {
        let lines: Vec<_> = include_str!("commands.txt").lines().collect();
        let command = format!("{}{noise}{}", trace::text::head(lines[a.index(lines.len())], cut), trace::text::tail(lines[b.index(lines.len())], 60 - cut));
        let known = |rule: &str| rule == "pass" || Config::catalogue().any(|(id, _)| id == rule);
        let as_powershell = format!("PS {command}");
        prop_assert!(known(&rule(&command)) && known(&rule(&as_powershell)));
        let quoted = format!("echo '{}'", command.replace('\'', ""));
        prop_assert_eq!(rule(&quoted), "pass");
    }
}
