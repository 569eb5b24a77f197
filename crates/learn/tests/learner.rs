//! Sessions in, lessons out. A line is a command, with ` => ` and its error if it fails.

use std::sync::Arc;

use learn::{Finding, Learner, wording};
use shell::Dialect;
use trace::{Call, Ending, Invocation, Observation, Report};

fn findings(session: &str) -> Vec<Finding> {
    let (mut learner, mut findings, mut made) = (Learner::default(), Vec::new(), std::collections::BTreeSet::new());
    for (line, index) in session.split(" ;; ").zip(0..) {
        let (command, error) = line.split_once(" => ").unwrap_or((line, ""));
        let invocation = Invocation::shell(command, Dialect::Bash);
        let ending =
            if error == "denied" { Ending::Stopped } else { Ending::Exited { status: (!error.is_empty()).into() } };
        let report = Report { ending, output: error.into(), job: None };
        let observation = Observation::read(index, Arc::new(Call::read(invocation, "/app")), &report);
        made.extend(observation.call.effects().iter().map(|effect| effect.path().to_owned()));
        findings.extend(learner.observe(&observation, "/app", &made));
    }
    findings
}

/// The last line of the lesson on the first error that teaches, as it stands in the end.
fn learnt(session: &str) -> Option<String> {
    let (mut error_taught, mut last) = (None, None);
    for finding in findings(session) {
        if let Finding::Lesson(case) = finding
            && *error_taught.get_or_insert_with(|| case.failure.signature.clone()) == case.failure.signature
        {
            last = wording::lesson(&case, "linux").lines().last().map(String::from);
        }
    }
    last
}

#[test]
fn what_made_the_difference_is_learnt() {
    for (session, fix) in [
        (
            "jq . a => bash: jq: command not found ;; ls ;; apt-get install -y jq ;; jq .x b",
            "What worked: `apt-get install -y jq && jq .x b`",
        ),
        (
            "npm start => Error: ENOENT: no such file or directory, open '.env' ;; cp .env.example .env ;; npm start",
            "What worked: `cp .env.example .env && npm start`",
        ),
        ("python a.py => bash: python: command not found ;; python3 a.py", "What worked: `python3 a.py`"),
        (
            "rspec => bash: rspec: command not found ;; rm spec.tmp ;; bundle exec rspec",
            "What worked: `bundle exec rspec`",
        ),
        (
            "cargo build => error: could not find `Cargo.toml` ;; cd core && cargo build",
            "What worked: `cd core && cargo build`",
        ),
        (
            "yarn build => Error: digital envelope routines ;; NODE_OPTIONS=--openssl yarn build",
            "What worked: `NODE_OPTIONS=--openssl yarn build`",
        ),
        (
            "yarn build => Error: heap limit ;; export NODE_OPTIONS=--big && yarn build",
            "What worked: `export NODE_OPTIONS=--big && yarn build`",
        ),
        (
            "npm start => Error: client is not initialised ;; npx prisma generate ;; npm start",
            "What worked: `npx prisma generate && npm start`",
        ),
        (
            "./go.sh => bash: ./go.sh: Permission denied ;; chmod +x go.sh ;; ./go.sh",
            "What worked: `chmod +x go.sh && ./go.sh`",
        ),
        (
            "cmake . => Error: no GL ;; cmake . -DA=1 => Error: no GL ;; cmake . -DGL=OFF",
            "What worked: `cmake . -DGL=OFF`",
        ),
        ("./up => Error: no env ;; ./up --verbose => Error: no env ;; ENV=dev ./up", "What worked: `ENV=dev ./up`"),
        ("file a => bash: file: command not found ;; gzip -t a", "No fix is known yet."),
        (
            "npm test => sh: 1: jest: not found ;; npm ci ;; npm test => 1 failed, 2 passed",
            "What worked: `npm ci && npm test`",
        ),
        (
            "go test => a.go:1: missing go.sum entry\nFAIL a [setup failed]\nFAIL ;; go mod tidy ;; go test",
            "What worked: `go mod tidy && go test`",
        ),
        ("time make => sh: 1: time: not found ;; make", "What worked: `make`"),
        (
            "pytest => bash: pytest: command not found ;; python3 -m venv env ;; . env/bin/activate ;; pip install pytest ;; pytest => No module named 'toml' ;; git fetch ;; pip install toml ;; pytest 2>&1",
            "What worked: `python3 -m venv env && . env/bin/activate && pip install pytest && pip install toml && pytest`",
        ),
        (
            "./up => Error: API_TOKEN is not set ;; API_TOKEN=abc123def456 ./up",
            "Set `API_TOKEN` first. The value is not saved.",
        ),
        (
            "docker-compose up => bash: docker-compose: command not found ;; docker compose up",
            "What worked: `docker compose up`",
        ),
        ("xxd a => bash: xxd: command not found ;; cat a ;; rm a", "No fix is known yet."),
        ("jq . a => bash: jq: command not found ;; sudo apt-get install jq ;; jq . a", "No fix is known yet."),
    ] {
        assert_eq!(learnt(session).as_deref(), Some(fix), "{session}");
    }
}

#[test]
fn slips_luck_and_shortcuts_teach_nothing() {
    for session in [
        "git log --short => fatal: unrecognized argument: --short ;; git log --oneline -- src/tax.rs",
        "pytest => 1 failed, 2 passed ;; pip install x ;; pytest",
        "python a.py => NameError: x ;; sed -i s/x/y/ a.py ;; python a.py -v",
        "make => error: no rule ;; echo x >> Makefile ;; make clean ;; make",
        "echo x > helper.py; python t/a.py => ModuleNotFoundError: No module named 'helper'",
        "dockr ps => bash: dockr: command not found ;; docker ps",
        "npm run biuld => npm error Missing script: biuld ;; npm run build",
        "cat a => cat: a: No such file or directory ;; cat b",
        "git fetch => fatal: unable to connect ;; sleep 5 ;; git fetch",
        "make => error: no rule ;; make -k || true",
        "npm start => Error: listen EADDRINUSE ;; kill -9 4312 ;; npm start",
        "./gradlew build => error: style violations ;; ./gradlew build -x checkstyleMain",
        "curl https://a.test => curl: (60) bad certificate ;; curl -sk https://a.test",
        "git pull => fatal: bad certificate ;; git config http.sslVerify false ;; git pull",
        "make install => error: Permission denied ;; sudo make install",
        "make => error: read-only ;; touch /x => denied ;; make --out=/tmp",
        "mvn package => [ERROR] a ;; mvn package -U => [ERROR] a ;; mvn package -o => [ERROR] a",
    ] {
        assert_eq!(learnt(session), None, "{session}");
    }
}

#[test]
fn a_command_in_a_wrapped_shell_does_not_show_that_it_works_bare() {
    let works = findings("zig build");
    assert_eq!(findings("timeout 60 sh -c 'zig build'"), works);
    for launcher in ["mise x zig --", "PATH=/opt/zig", "env ZIG_HOME=/opt/zig"] {
        let wrapped = format!("{launcher} sh -c 'zig fmt src && zig build'");
        assert!(findings(&wrapped).iter().all(|finding| !works.contains(finding)), "{wrapped}");
        let session = format!("zig build => bash: zig: command not found ;; {wrapped}");
        assert_eq!(learnt(&session).as_deref(), Some("No fix is known yet."), "{session}");
    }
}

#[test]
fn an_old_lesson_is_judged_by_its_text() {
    let judge = |line: &str, fix: &str| learn::refusal(&format!("`make` failed (linux): `{line}`\n{fix}"), line);
    assert_eq!(judge("error: no GL", "What worked: `make GL=0`"), None);
    assert_eq!(judge("error: no GL", "What worked: `HUSKY=0 make`"), Some("its fix skips hooks"));
    assert_eq!(judge("exit status 2", "It worked after `make clean`."), Some("its error names no cause"));
    assert!(judge("error: no GL", "No fix is known yet.").is_some());
}
