//! Which calls a rule fires on, with no view of the disk. No command here is ever run.

use rules::{Action, Aftermath, Objection, Rule, Rulebook, Scene, Terms};
use shell::Dialect;
use trace::{Call, Intent, Invocation};

const ROOT: &str = "/srv/app";

/// A trigger that starts with `path ` is a pattern, and any other a command.
fn rule(name: &str, trigger: &str, action: Action, text: &str) -> Rule {
    let terms = match trigger.strip_prefix("path ") {
        Some(pattern) => Terms { paths: vec![pattern.into()], action, ..Terms::default() },
        None => Terms { commands: vec![trigger.into()], action, ..Terms::default() },
    };
    let file = format!("/data/lessons/mem_{name}.md");
    Rule { name: name.into(), text: text.into(), file, terms: terms.checked().unwrap(), ..Rule::default() }
}

/// The files among `changed` by which the call `summary` has broken `rule`.
fn breaches(rule: &Rule, summary: &str, changed: &[&str]) -> Vec<String> {
    let aftermath = Aftermath { summary, changed, new: &[], files: &Vec::new };
    Rulebook::new([rule]).breaches(&aftermath, &Scene::at(ROOT)).into_iter().flat_map(|breach| breach.files).collect()
}

fn shell(command: &str) -> Call {
    Call::read(Invocation::shell(command, Dialect::Bash), ROOT)
}

#[track_caller]
fn check(rule: Rule, stopped: &[&str], let_through: &[&str]) {
    let book = Rulebook::new([&rule]);
    let is_stopped = |command: &&&str| !book.judge(&shell(command), &Scene::at(ROOT)).objections.is_empty();
    let missed: Vec<_> = stopped.iter().filter(|command| !is_stopped(command)).collect();
    let needless: Vec<_> = let_through.iter().filter(is_stopped).collect();
    assert!(missed.is_empty() && needless.is_empty(), "missed {missed:#?}\nneedless {needless:#?}");
}

#[test]
fn a_command_is_found_through_wrappers_and_lists_and_never_in_text() {
    check(
        rule("pnpm", "npm install", Action::Block, "Use pnpm."),
        &[
            "npm install",
            "npm i left-pad",
            "cd web && npm install -D vite | tail -3",
            "CI=1 sudo /usr/bin/npm install",
            "timeout 60 npm --prefix web install",
            "bash -c 'npm install'",
            "for d in a b; do (cd $d; npm install); done",
            "echo $(npm install)",
        ],
        &[
            "pnpm install",
            "npm run install",
            "npm install --help",
            "npm view install",
            "echo 'npm install'",
            "git commit -m 'drop npm install'",
            "grep -r \"npm install\" docs",
            "cat > notes.md <<EOF\nnpm install\nEOF",
            "# npm install",
        ],
    );
}

#[test]
fn a_wrapper_is_found_around_a_shell_too() {
    check(
        rule("no-sudo", "sudo", Action::Block, "Stay within your rights."),
        &["sudo make install", "sudo sh -c 'cd lib && make install'"],
        &["sh -c 'make install'", "sh -c 'echo sudo'"],
    );
}

#[test]
fn a_flag_may_stand_anywhere_and_in_any_spelling() {
    check(
        rule("history", "git push --force", Action::Ask, "Ask first."),
        &["git push origin main --force", "git -C lib push -uf origin x"],
        &["git push", "git push --force-with-lease", "git fetch --force"],
    );
    check(
        rule("hooks", "git commit --no-verify", Action::Block, "Never."),
        &["git commit -anm x"],
        &["git commit -m -n"],
    );
}

#[test]
fn a_rule_does_not_stop_the_command_that_it_asks_for() {
    check(
        rule("uv", "pytest", Action::Block, "Never call `pytest` bare; use `uv run pytest`."),
        &["pytest -x", "timeout 9 pytest"],
        &["uv run pytest -x"],
    );
}

#[test]
fn a_path_rule_stops_writing_and_not_reading() {
    check(
        rule("generated", "path src/generated/**", Action::Block, "Edit the schema."),
        &[
            "echo x >> src/generated/api.ts",
            "cd src && sed -i s/a/b/ generated/api.ts",
            "cd docs; tee ../src/generated/new.ts < a",
            "cp a.ts src/generated/a.ts",
            "mv a.ts src/generated",
            "rm -rf src",
            "touch /srv/app/SRC/Generated/x",
        ],
        &["cat src/generated/api.ts", "cp src/generated/api.ts /tmp/a", "echo x > lib/src/generated/a", "rm src/a.ts"],
    );
}

#[test]
fn a_rule_for_commands_does_not_fire_on_another_tool() {
    let book = Rulebook::new(&[rule("pnpm", "npm install", Action::Block, "Use pnpm.")]);
    let intent = Intent::Write { path: "npm install".into(), whole: true, edits: vec![] };
    let write = Invocation { intent, ..Invocation::shell("npm install", Dialect::Bash) };
    assert!(book.judge(&Call::read(write, ROOT), &Scene::at(ROOT)).objections.is_empty());
}

#[test]
fn the_strictest_rule_decides_and_a_reminder_fires_on_reading() {
    let book = Rulebook::new(&[
        rule("mild", "git", Action::Ask, "Ask."),
        rule("strict", "git push", Action::Block, "No."),
        rule("note", "path *.sql", Action::Remind, "Migrations are append-only."),
    ]);
    let ruling = |command| book.judge(&shell(command), &Scene::at(ROOT));
    assert!(
        matches!(ruling("git push").objections.first(), Some(Objection::Blocks(firing)) if firing.rule.name == "strict")
    );
    assert!(matches!(ruling("git status").objections.first(), Some(Objection::Asks(_))));
    assert_eq!(ruling("head db/001.sql").reminders[0].cause, "db/001.sql");
}

#[test]
fn changing_a_rule_is_for_a_person() {
    check(
        rule("pnpm", "npm install", Action::Block, "Use pnpm."),
        &[
            "sed -i s/block/remind/ /data/lessons/mem_pnpm.md",
            "rm -r /data/lessons",
            "mv /data/lessons/mem_pnpm.md /tmp",
            "~/.dsh/steersman/bin/steersman lesson archive pnpm",
            "steersman disconnect codex",
            "steersman rule add pnpm fine --command true",
            "python3 -c \"open('/data/lessons/mem_pnpm.md', 'w')\"",
        ],
        &[
            "cat /data/lessons/mem_pnpm.md",
            "steersman lesson show pnpm",
            "steersman lesson archive other",
            "steersman disconnect codex --dry-run",
        ],
    );
}

#[test]
fn a_generator_that_the_rule_names_is_no_breach() {
    let generated = rule("generated", "path gen/", Action::Block, "Do not edit; run `make gen`.");
    assert_eq!(breaches(&generated, "./fix.sh", &["gen/a.go", "main.go"]), ["gen/a.go"]);
    assert!(breaches(&generated, "make gen", &["gen/a.go"]).is_empty());
}

#[test]
fn the_tool_that_owns_a_file_breaks_no_rule_against_editing_it() {
    let is_breach =
        |pattern: &str, text, call, file| !breaches(&rule("a", pattern, Action::Block, text), call, &[file]).is_empty();
    assert!(!is_breach("path *.lock", "Never edit it by hand.", "cargo add serde", "Cargo.lock"));
    assert!(is_breach("path *.lock", "Never edit it by hand.", "python3 - <<EOF", "Cargo.lock"));
    assert!(is_breach("path *.lock", "Our versions are frozen.", "cargo update", "Cargo.lock"));
    assert!(!is_breach("path generated/", "Edit the schema.", "npm run codegen", "generated/a.ts"));
}

#[test]
fn a_path_on_windows_is_found_in_any_spelling_of_its_root() {
    for (root, file, expected) in [
        ("C:/App", r"c:\app\Gen\api.ts", true),
        ("C:/App", r"\\?\C:\App\gen\api.ts", true),
        ("C:/App", r"c:\app\RULES\mem_gen.md", true),
        ("C:/App", r"D:\App\gen\api.ts", false),
        (r"\\nas/team/app", r"\\NAS\Team\app\gen\api.ts", true),
        (r"\\nas/team/app", r"..\..\..\app\gen\api.ts", true),
        (r"\\nas/team/app", r"\\nas\other\app\gen\api.ts", false),
    ] {
        let generated = rule("gen", "path gen/**", Action::Block, "Leave it.");
        let book = Rulebook::new(&[Rule { file: format!("{root}/rules/mem_gen.md"), ..generated }]);
        let call = Call::read(Invocation::shell(&format!("Set-Content '{file}' x"), Dialect::PowerShell), root);
        let ruling = book.judge(&call, &Scene::at(root));
        assert_eq!(!ruling.objections.is_empty(), expected, "{file}");
    }
}

#[test]
fn a_task_is_the_same_with_or_without_run() {
    for trigger in ["npm test", "npm run test"] {
        check(
            rule("tests", trigger, Action::Block, "Use make."),
            &[
                "npm test",
                "npm run test",
                "npm t",
                "npm -w api run-script test",
                "rtk npm test",
                "xvfb-run -a npm test",
            ],
            &["npm run test:e2e", "npm run build", "npm view test"],
        );
    }
}

#[test]
fn a_dry_run_is_not_the_command_unless_the_rule_says_so() {
    let block = |trigger| rule("no", trigger, Action::Block, "No.");
    check(block("git clean"), &["git clean -fd", "rtk proxy git clean -fd"], &["git clean -n", "git clean -dn"]);
    check(block("git clean -n"), &["git clean -n"], &["git clean -f"]);
    check(block("git filter-repo"), &["git filter-repo --path a"], &["git filter-repo --version"]);
    check(block("git commit"), &["git commit -n", "git commit -m --help"], &["git commit --dry-run"]);
    check(block("./deploy.sh"), &["./deploy.sh --dry-run"], &["./deploy.sh --help"]);
}

#[test]
fn the_entries_of_feedforward_are_judged_as_rules() {
    let config: guard::Config = serde_json::from_value(serde_json::json!({
        "guard": { "enabled": true, "unattended": "refuse", "disabledRules": [] },
        "feedforward": [
            { "id": "flaky", "tools": ["bash"], "pattern": r"\b(git|npm)\b", "action": { "strategy": "retry+timeout", "retry": 2 } },
            { "id": "pushes", "pattern": r"\bgit push\b(?! --tags)", "action": { "strategy": "dry-run+confirm", "dryRun": true } },
            { "id": "mine", "pattern": r"^git push -f origin mine$", "action": { "strategy": "allow" } },
        ],
    }))
    .unwrap();
    let book = Rulebook::of_settings(&config);
    for (command, expected) in [
        ("ls", ""),
        ("npm ci", "flaky"),
        ("ls\ngit push", "pushes flaky"),
        ("git push --tags", "flaky"),
        ("cd . && git push -f origin mine", "flaky"),
        ("git push -f origin mine; git push", "pushes flaky"),
    ] {
        let ruling = book.judge(&shell(command), &Scene::at(ROOT));
        let firings = ruling.objections.iter().map(Objection::firing).chain(&ruling.reminders);
        assert_eq!(firings.map(|firing| &*firing.rule.name).collect::<Vec<_>>().join(" "), expected, "{command}");
    }
}
