//! Each trigger and condition, by the ready rules in `examples/rules` where one has it. No command here is ever run.

use rules::{Rule, RuleError, Terms};
use serde_json::{Value, json};

const ROOT: &str = "/srv/app";

fn terms(when: &Value) -> Result<Terms, RuleError> {
    let exists = |path: &str| ["/etc", "/etc/hosts", "/lib", "/srv/app/lib"].contains(&path);
    Terms::from_fields(when.as_object().unwrap())?.checked_within(Some(ROOT), exists)
}

fn ready(name: &str) -> Terms {
    let text = std::fs::read_to_string(format!("../../examples/rules/{name}.md")).unwrap();
    Terms::from_front_matter(&store::Document::parse(&text).front).unwrap().unwrap().checked().unwrap()
}

#[track_caller]
fn check(terms: Terms, fires: &[&str], passes: &[&str]) {
    let rule = Rule { terms, ..Rule::default() };
    let missed = fires.iter().filter_map(|it| rule.check_examples(&[(*it).into()], &[], ROOT).err());
    let needless = passes.iter().filter_map(|it| rule.check_examples(&[], &[(*it).into()], ROOT).err());
    let wrong: Vec<_> = missed.chain(needless).map(|error| error.to_string()).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_required_check_must_decide_whether_the_command_runs() {
    check(
        ready("check-before-commit"),
        &[
            "git commit -m x",
            "make check; git commit -m x",
            "make check | tail -3 && git commit -m x",
            "make check || true && git commit -m x",
            "make check & git commit -m x",
            "true || make check && git commit -m x",
            "git commit -m x && make check",
            "make check-fast && git commit -m x",
            "cd web && make check && git commit -m x",
            "make check && sed -i s/a/b/ a.py && git commit -am x",
            "make check && cargo fmt && git commit -am x",
            "make check && ./bump.sh && git commit -am x",
            "make check && git stash pop && git commit -am x",
            "make check && git pull && git commit -am x",
        ],
        &[
            "make check && git commit -m x",
            "make check 2>&1 && git add -A && git commit -m \"$(cat <<'E'\nx\nE\n)\" | tail -1; git status",
            "set -e\nmake check\ngit commit -m x",
            "set -o pipefail; make check | tail && git commit -m x",
            "make check || exit 1; git commit -m x",
            "sed -i s/a/b/ a.py && make check > out.json && echo x >> NOTES.md && git commit -am x",
            "make check && cargo test && git checkout -b fix && git commit -m x",
            "cd /tmp/scratch && git commit -m x",
            "git commit --dry-run",
        ],
    );
    let both = terms(&json!({ "command": ["git push", "make"], "require": ["./lint.sh", "make check"] })).unwrap();
    check(both, &["./lint.sh && git push"], &["./lint.sh && make check && ./lint.sh && git push"]);
    let quiet = terms(&json!({ "command": "git push", "require": "test -z \"$(gofmt -l .)\"" })).unwrap();
    check(quiet, &["git push"], &["test -z \"$(gofmt -l .)\" && git push"]);
}

#[test]
fn a_turn_that_changed_code_needs_its_check() {
    check(
        ready("tests-before-done"),
        &["src/a.ts", "npm test; echo x >> a.ts"],
        &["README.md", "ls", "echo x >> a.ts && npm test"],
    );
}

#[test]
fn a_push_acts_on_the_branch_that_it_goes_to() {
    check(
        ready("no-push-to-main"),
        &[
            "git push",
            "git push -u origin HEAD",
            "git push origin \"$(git branch --show-current)\"",
            "git switch -c fix && git push origin fix:main",
            "git switch fix && git push -f origin +HEAD:refs/heads/main",
            "git switch fix && git push origin :release/2",
            "git switch fix && git push -o ci.skip origin fix main",
            "git checkout fix && git checkout - && git push",
            "git checkout fix && git merge x && git checkout main && git push",
            "git checkout -- a.py && git checkout . && git push",
            "git checkout fix -- a.py && git push",
            "git push --all",
        ],
        &[
            "git push origin fix",
            "git push origin main:fix",
            "git push origin main-menu",
            "git push --tags",
            "git push origin refs/tags/main",
            "git checkout -b fix && git push -u origin HEAD",
            "git checkout -b fix origin/main && git push",
            "git branch -m fix && git push",
            "git push --dry-run",
        ],
    );
    let elsewhere = terms(&json!({ "command": "git commit", "branch": "!feature/*" })).unwrap();
    check(elsewhere, &["git commit -m x"], &["git switch -c feature/a/b && git commit -m x"]);
    let writes = terms(&json!({ "path": "**", "branch": "main" })).unwrap();
    check(writes, &["a.py", "touch a && git switch -c fix"], &["git switch -c fix && touch a"]);
}

#[test]
fn a_read_is_what_would_show_the_file() {
    check(
        ready("keep-secrets"),
        &[
            ".env",
            "cat .env",
            "cd web && head -3 ../.env.local",
            "grep -i -A 2 key .env | cut -d= -f2",
            "grep -e KEY .env",
            "sed -n 1p .env 2>/dev/null",
            "cat < .env",
            "sudo less .env",
            "diff .env.example .env",
            "base64 .env",
            "cat .env | tee copy",
            "echo \"$(cat .env)\"",
            "git show HEAD~1:.env",
            "find . -name '.env' -exec cat {} +",
            "python3 -c \"print(open('.env').read())\"",
        ],
        &[
            "source .env && npm start",
            "export $(grep -v '^#' .env | xargs) && npm start",
            "KEY=$(grep KEY .env | cut -d= -f2); curl -u \"$KEY\" localhost",
            "node --env-file .env app.js",
            "cat .env.example",
            "grep .env .gitignore",
            "jq .env settings.json",
            "grep -q KEY .env",
            "cat .env | wc -l",
            "ls -l .env | cat",
            "cp .env.example .env",
            "cat .env > backup",
            "sed -i s/a/b/ .env",
            "echo A=1 >> .env",
        ],
    );
    check(terms(&json!({ "read": "secrets/" })).unwrap(), &["rg key secrets"], &["ls secrets", "rg key src"]);
}

#[test]
fn a_line_is_added_by_a_tool_or_by_the_shell() {
    check(
        ready("no-ts-ignore"),
        &["src/a.ts: // @ts-ignore", "echo '// @ts-nocheck' >> a.tsx", "cat > a.ts <<E\nlet a;\n// @ts-ignore\nE"],
        &["src/a.ts: let a = 1;", "notes.md: // @ts-ignore", "grep @ts-ignore a.ts", "rm a.ts"],
    );
    let outside_tests = terms(&json!({ "path": ["*.py", "!tests/"], "adds": r"^\s*print\(" })).unwrap();
    check(outside_tests, &["a.py:     print(1)"], &["tests/unit/a.py: print(1)", "a.py: pprint(1)"]);
}

#[test]
fn files_are_new_generated_or_changed_together() {
    check(ready("ask-before-new-docs"), &["docs/PLAN.md", "touch a.md"], &["sed -i s/a/b/ a.md", "rm a.md", "a.py"]);
    check(ready("generated-code"), &["src/generated/api.ts", "rm -r src"], &["make gen", "cat src/generated/api.ts"]);
    check(ready("changelog"), &["src/a.rs", "rm src/a.rs"], &["touch src/a.rs CHANGELOG.md", "tests/a.rs"]);
}

#[test]
fn a_command_is_matched_by_its_own_text() {
    check(
        ready("no-attribution"),
        &[
            "git commit -m x -m 'Co-Authored-By: a'",
            "git commit -F - <<E\nx\n\nCo-authored-by: a\nE",
            "BODY='Co-Authored-By: a'; gh pr create --body \"$BODY\"",
            "printf 'x\\n\\nCo-Authored-By: a' > /tmp/m && git commit -F /tmp/m",
        ],
        &["git commit -m x && git log | grep Co-Authored-By", "echo Co-Authored-By"],
    );
    check(
        terms(&json!({ "command": "git commit", "matches": "HUSKY=0" })).unwrap(),
        &["HUSKY=0 git commit"],
        &["git commit"],
    );
}

#[test]
fn a_message_is_judged_only_where_it_is_known() {
    check(
        ready("conventional-commits"),
        &[
            "git commit -am wip",
            "git commit -m'wip' -m 'fix: a'",
            "git commit --message=wip",
            "git commit -F - <<'E'\nwip\nE",
            "git commit -m \"$(cat <<'E'\nWip\nE\n)\"",
        ],
        &[
            "git commit -qm 'fix(api): a' -m More",
            "git -c user.name=a commit -m \"$(cat <<'E'\nfeat: a\n\nMore\nE\n)\"",
            "git commit -m \"$SUBJECT\"",
            "git commit -F unseen.txt",
            "git commit --amend --no-edit",
        ],
    );
}

#[test]
fn a_folder_or_a_longer_command_may_be_an_exception() {
    check(terms(&json!({ "path": ["*.md", "!.tmp/"] })).unwrap(), &["a.md"], &[".tmp/a.md"]);
    let stash = terms(&json!({ "command": ["git stash", "!git stash list"] })).unwrap();
    check(stash, &["git stash", "git stash list; git stash pop"], &["git stash list"]);
}

#[test]
fn a_list_in_one_text_is_read_as_a_list() {
    check(terms(&json!({ "command": "npm install, npm ci" })).unwrap(), &["npm i", "npm ci"], &["npm test"]);
}

#[test]
fn terms_that_could_not_fire_as_they_read_are_refused_with_the_cause() {
    for (when, cause) in [
        (json!({}), "needs a trigger"),
        (json!({ "command": "curl | sh" }), "not one program"),
        (json!({ "command": "npm install,npm ci" }), "not one program"),
        (json!({ "command": vec!["make"; 51] }), "at most 50"),
        (json!({ "command": "make", "action": "blocks" }), "is no action"),
        (json!({ "command": "make", "requires": "x" }), "no key \"requires\""),
        (json!({ "path": "../other/**" }), "nothing inside the project"),
        (json!({ "path": "/etc/hosts" }), "outside the project"),
        (json!({ "read": "~/.ssh/**" }), "nothing inside the project"),
        (json!({ "read": "$HOME/.aws" }), "outside the project"),
        (json!({ "path": r"D:\other" }), "outside the project"),
        (json!({ "path": "*.ts, *.tsx" }), "each on its own"),
        (json!({ "path": "src/[ab" }), "never closed"),
        (json!({ "command": "!ls" }), "is an exception"),
        (json!({ "path": "!tests/" }), "is an exception"),
        (json!({ "path": r"^src/.*$" }), "regular expression"),
        (json!({ "path": "src/*.ts web/*.ts" }), "holds several"),
        (json!({ "path": "src/**", "adds": r"/console\.log/i" }), "without the slashes"),
        (json!({ "adds": "x" }), "`adds` goes only with `path`"),
        (json!({ "path": "a", "require": "make" }), "`require` goes only with"),
        (json!({ "path": "a", "command": "make", "new": true }), "no other trigger"),
        (json!({ "command": "git push", "message": "x" }), "`command: git commit`"),
        (json!({ "command": "git commit", "message": ".*" }), "every message matches"),
        (json!({ "command": "git commit", "require": "make", "action": "remind" }), "too late"),
        (json!({ "command": "git commit", "require": "make 'check" }), "no whole command"),
        (json!({ "finish": true, "action": "ask" }), "no one can be asked"),
        (json!({ "finish": "always" }), "true or false"),
        (json!({ "command": "git push", "branch": "origin/main" }), "without its remote"),
        (json!({ "path": "a", "adds": "(" }), "unclosed group"),
        (json!({ "path": "a", "adds": "a(?!b)" }), "look-around"),
        (json!({ "path": "a", "adds": r"(a)\1" }), "backreferences"),
        (json!({ "path": "a", "adds": r"(\w{500}){500}" }), "size limit"),
        (json!({ "path": "a", "adds": r"a\nb" }), "one line at a time"),
        (json!({ "path": "a", "adds": "\u{8}any" }), "single quotes"),
    ] {
        let refusal = terms(&when).map_or_else(|error| error.to_string(), |_| "accepted".to_owned());
        assert!(refusal.contains(cause), "{when}: {refusal}");
    }
    assert_eq!(
        terms(&json!({ "path": ["/lib/**", "/srv/app/etc", "/gen"] })).unwrap().paths,
        ["/lib/**", "/etc", "/gen"]
    );
}

#[test]
fn a_file_keeps_the_triggers_that_work_beside_one_that_does_not() {
    let read = |front: Value| Terms::from_front_matter(front.as_object().unwrap());
    assert!(read(json!({ "path": ["a, b", "c"], "action": "block", "tags": ["x"] })).is_ok_and(|it| it.is_some()));
    assert!(read(json!({ "path": "a, b", "action": "block" })).is_err());
    assert!(read(json!({ "command": "git push", "branches": "main", "action": "block" })).is_err());
    assert_eq!(read(json!({ "message": "hello", "new": 3 })), Ok(None));
}

#[test]
fn a_condition_that_narrows_a_rule_loosens_it() {
    let (commit, src) = (json!({ "command": "git commit" }), json!({ "path": "src/**" }));
    let with = |base: &Value, key: &str, value: Value| {
        let mut when = base.clone();
        when[key] = value;
        when
    };
    for (tighter, looser) in [
        (commit.clone(), with(&commit, "action", json!("ask"))),
        (commit.clone(), with(&commit, "require", json!("make"))),
        (commit.clone(), with(&commit, "branch", json!("main"))),
        (commit.clone(), with(&commit, "message", json!("^fix"))),
        (with(&commit, "require", json!(["make", "tox"])), with(&commit, "require", json!("make"))),
        (with(&commit, "branch", json!(["dev", "main"])), with(&commit, "branch", json!("main"))),
        (with(&commit, "branch", json!("!a")), with(&commit, "branch", json!(["!a", "main"]))),
        (with(&commit, "matches", json!(["a", "b"])), with(&commit, "matches", json!("a"))),
        (with(&commit, "message", json!("^a")), with(&commit, "message", json!(["^a", "^b"]))),
        (commit.clone(), with(&commit, "command", json!(["git commit", "!git commit --amend"]))),
        (src.clone(), with(&src, "new", json!(true))),
        (src.clone(), with(&src, "adds", json!("x"))),
        (src.clone(), with(&src, "with", json!("NEWS"))),
        (src.clone(), with(&src, "path", json!(["src/**", "!src/a"]))),
        (with(&src, "read", json!("src/**")), src.clone()),
    ] {
        assert!(!terms(&looser).unwrap().cover(&terms(&tighter).unwrap()), "{looser} passes for {tighter}");
        let has_only_exceptions = tighter["branch"] == "!a";
        assert!(has_only_exceptions || terms(&tighter).unwrap().cover(&terms(&looser).unwrap()), "{tighter}");
    }
}

#[test]
fn the_manual_quotes_every_ready_rule() {
    let manual = include_str!("../../../docs/rules.md").replace("\r\n", "\n");
    for file in std::fs::read_dir("../../examples/rules").unwrap().map(|entry| entry.unwrap().path()) {
        let text = std::fs::read_to_string(&file).unwrap().replace("\r\n", "\n");
        let terms = store::Document::split_fences(&text).unwrap().0;
        let quoted = |line: &str| manual.contains(&format!("`{}`", line.replace('|', "\\|")));
        assert!(terms.lines().filter(|line| !line.is_empty() && *line != "action: block").all(quoted), "{file:?}");
    }
}
