//! Sessions in, lessons out. A line is a command, with ` => ` and its error if it fails.

use std::collections::BTreeSet;
use std::sync::Arc;

use learn::{Case, Doubt, Finding, Job, Learner, Origin, wording};
use shell::Dialect;
use trace::{Call, Ending, Intent, Invocation, Observation, Report};

/// An error may begin with its exit status, as in `[137]`. The lines `END` and `SUBAGENT` are no commands.
fn findings(session: &str) -> Vec<Finding> {
    let (mut learner, mut findings, mut made) = (Learner::default(), Vec::new(), BTreeSet::new());
    for (line, index) in session.split(" ;; ").zip(0..) {
        let (command, error) = line.split_once(" => ").unwrap_or((line, ""));
        let mut invocation = Invocation::shell(command, Dialect::Bash);
        match command {
            "END" => learner.end_turn(),
            "SUBAGENT" => invocation.intent = Intent::Subagent { waits: false },
            _ => {}
        }
        let stated = error.strip_prefix('[').and_then(|rest| rest.split_once("] "));
        let stated = stated.and_then(|(status, output)| Some((status.parse().ok()?, output)));
        let (status, output) = stated.unwrap_or(((!error.is_empty()).into(), error));
        let ending = if error == "denied" { Ending::Stopped } else { Ending::Exited { status } };
        let report = Report { ending, output: output.into(), job: None };
        let observation = Observation::read(index, Arc::new(Call::read(invocation, "/app")), &report);
        made.extend(observation.call.effects().iter().map(|effect| effect.path().to_owned()));
        findings.extend(learner.observe(&observation, "/app", &made));
    }
    findings
}

fn first_case(session: &str) -> Option<Box<Case>> {
    findings(session)
        .into_iter()
        .find_map(|finding| if let Finding::Mended(case) = finding { Some(case) } else { None })
}

/// The last line of the first lesson with a fix.
fn learnt(session: &str) -> Option<String> {
    wording::lesson(&*first_case(session)?, "linux").lines().last().map(String::from)
}

fn origin(session: &str) -> Origin {
    first_case(session).expect(session).origin("linux", String::new())
}

#[test]
fn what_made_the_difference_is_learnt() {
    let mut wrong = Vec::new();
    for (session, fix) in [
        (
            "jq . a => bash: jq: command not found ;; ls ;; apt-get install -y jq ;; jq .x b",
            "It worked after `apt-get install -y jq`.",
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
        (
            "grep -r rate --include=*.rb lib => zsh: no matches found: --include=*.rb ;; source keys.sh && grep -r rate --include='*.rb' lib",
            "What worked: `grep -r rate --include='*.rb' lib`",
        ),
        (
            "python3 -m pytest | tail => [0] /usr/bin/python3: No module named pytest ;; .venv/bin/python -m pytest",
            "What worked: `.venv/bin/python -m pytest`",
        ),
        (
            "npm run check => Error: Cannot find package 'svelte-preprocess' imported from /app/a.js ;; npm i -D svelte-preprocess ;; npm run check",
            "What worked: `npm i -D svelte-preprocess && npm run check`",
        ),
        (
            "export TZ=UTC && rake db => error: no DB_URL given ;; export TZ=UTC && git status && DB_URL=mem rake db | tail",
            "What worked: `DB_URL=mem rake db`",
        ),
        ("npm run lint => npm error Missing script: \"lint\" ;; npm run lint:js", "What worked: `npm run lint:js`"),
        (
            "cargo test ab cd => error: unexpected argument 'cd' found ;; cargo test -- ab cd",
            "What worked: `cargo test -- ab cd`",
        ),
        ("python a.py => bash: python: command not found ;; python3 b.py", "What worked: `python3 …`"),
        ("jest => bash: jest: command not found ;; yarn jest", "What worked: `yarn jest`"),
        (
            "rake db => Connection refused on port 5432 ;; bundle install ;; docker compose up -d pg ;; sleep 3 ;; rake db",
            "What worked: `docker compose up -d pg && rake db`",
        ),
    ] {
        wrong.extend(Some((session, learnt(session))).filter(|(_, learnt)| learnt.as_deref() != Some(fix)));
    }
    assert_eq!(wrong, []);
}

#[test]
fn another_command_is_no_fix() {
    for session in [
        "cargo test rises falls => error: unexpected argument 'falls' found ;; cargo fmt",
        "cargo test rises falls => error: unexpected argument 'falls' found ;; cargo test rises",
        "file a => bash: file: command not found ;; gzip -t a",
        "npm test => Error: listen EADDRINUSE ;; npm test -- --verbose",
        "npm run deploy => npm error Missing script: \"deploy\" ;; npm run deploy:prod",
        "npm run lint => npm error Missing script: \"lint\" ;; npm run lint:fix",
        "npm run lint => npm error Missing script: \"lint\" ;; npm run lint --if-present",
        "npm test => Error: connect ECONNREFUSED 127.0.0.1:5432 ;; DEBUG=1 npm test",
        "staticcheck ./... => bash: staticcheck: command not found ;; go vet ./...",
        "pytest => bash: pytest: command not found ;; go test ./...",
        "pytest t/a.py => ERROR: file or directory not found: t/a.py ;; pytest t/b.py",
        "make lint => make: *** No rule to make target 'lint'.  Stop. ;; make build",
        "pytest => error: no display ;; pytest -k pure",
        "yamllint . => bash: yamllint: command not found ;; pre-commit run -a",
        "bun test src => error: Cannot find module 'core' from '/app/src/a.ts' ;; bun run test",
        "psql -c 'select age from pets' => error: column \"select age from pets\" is odd ;; psql -c 'select 1'",
        "git switch -c a/b => fatal: cannot lock ref 'a/b' ;; git switch -c b",
        "zig build => bash: zig: command not found ;; mise x zig -- sh -c 'zig fmt src && zig build'",
    ] {
        assert_eq!(learnt(session), None, "{session}");
    }
}

#[test]
fn a_failure_that_is_not_the_commands_own_is_neither_learnt_nor_counted() {
    for session in [
        "go test ./... => [137] --- PASS: TestOpen/returns_error (0.00s) ;; go test -p 1 ./... ;; go test ./store",
        "gh pr comment -b \"Drops `useMemo` here\" => [0] bash: useMemo: command not found ;; gh pr comment -b 'Drops `useMemo` here'",
        "for path in a b; do curl -s h/$path; done => zsh: command not found: curl ;; /usr/bin/curl -s h/a",
        "path=v1/a; curl -s h => zsh: command not found: curl ;; curl -s h",
        "cd lib && make => bash: cd: lib: No such file or directory ;; make",
        "git commit -m a => .git/hooks/pre-commit: line 2: lint: command not found ;; npm ci ;; git commit -m a",
    ] {
        let mut findings = findings(session);
        findings.retain(|finding| !matches!(finding, Finding::Cleared { .. }));
        assert_eq!(findings, [], "{session}");
    }
}

#[test]
fn nothing_is_learnt_across_an_edit_a_subagent_or_the_end_of_a_turn() {
    let session = |between| format!("./up => Error: no env ;; {between} ;; ENV=dev ./up");
    assert!(learnt(&session("echo tried > notes.md")).is_some());
    for between in ["sed -i s/a/b/ up", "git pull", "SUBAGENT", "END"] {
        assert_eq!(learnt(&session(between)), None, "{between}");
    }
}

#[test]
fn only_a_command_that_is_repeated_word_for_word_is_proven_at_once() {
    let is_proven = |fix| origin(&format!("pytest => bash: pytest: command not found ;; {fix}")).proven;
    assert!(
        ["uv run pytest", ". env/bin/activate && pytest -q", "pip install pytest ;; pytest"].map(is_proven)
            == [true; 3]
    );
    assert!(["bin/test", "uv run pytest -n 4"].map(is_proven) == [false; 2]);
}

#[test]
fn a_fix_that_deletes_is_for_its_error_alone() {
    let origin = origin("npm test => Error: bad native binding ;; rm -rf node_modules ;; npm ci ;; npm test");
    assert_eq!(origin.run.as_deref(), Some("rm -rf node_modules && npm ci && npm test"));
    assert_eq!((origin.job, origin.goal), (None, None));
}

#[test]
fn a_fix_that_rewrites_files_or_changes_two_things_at_once_is_for_its_error_alone() {
    for session in [
        "eslint . => Error: a comma too many ;; eslint . --fix",
        "npm run build => sh: tsc: command not found ;; npm ci ;; cd cli && npm run build",
    ] {
        let Origin { job, goal, proven, .. } = origin(session);
        assert_eq!((job, goal, proven), (None, None, false), "{session}");
    }
}

#[test]
fn an_error_that_went_away_by_itself_does_not_get_the_fix_of_the_next() {
    let case = first_case("./up => Error: stale lock ;; ./up => Error: no env ;; ENV=dev ./up").unwrap();
    assert_eq!(case.failure.line, "Error: no env");
    let looks_twice = "./up => Error: gave up ;; ./up | tail => [0] Error: no env ;; ENV=dev ./up";
    assert_eq!(first_case(looks_twice).unwrap().failure.line, "Error: gave up");
}

#[test]
fn a_run_with_flags_for_the_day_is_not_the_projects_way_to_do_a_job() {
    let job =
        |fix| first_case(&format!("staticcheck ./... => bash: staticcheck: command not found ;; {fix}"))?.fix?.job;
    assert_eq!(job("make lint"), Some(Job::Lint));
    assert_eq!(job("golangci-lint run --no-config --default none --enable unused --tests=false ./..."), None);
    assert_eq!(job("mise x -- staticcheck -checks U1000 -tests=false ./..."), None);
}

#[test]
fn a_learner_that_was_saved_with_episodes_of_another_shape_loads_without_them() {
    let saved = r#"{"episodes":[{"goal":1}],"shell":[],"has_prepared":true,"last_refusal":null,"has_invited":true}"#;
    let case = Case { attempts: 9, ..*first_case("./up => Error: no env ;; ENV=dev ./up").unwrap() };
    assert!(
        !serde_json::from_str::<Learner>(saved).unwrap().invites_for(&case) && Learner::default().invites_for(&case)
    );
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
        "cd lib && go vet => go: cannot find main module ;; go vet",
        "jq . a => bash: jq: command not found ;; sudo apt-get install jq ;; jq . a",
        "sh /var/tmp/try.sh => Error: no env ;; ENV=dev sh /var/tmp/try.sh",
        "top -b => sh: top: not found ;; ./render ;; top -b",
        "ruby a.rb => sh: ruby: not found ;; RB=/opt/bin/ruby; $RB b.rb",
        "rm a => Error: no env ;; rm -f a",
        "gh auth status => error: the token is invalid ;; git fetch ;; gh auth status",
        "xcodebuild test => error: the runner is locked ;; xcodebuild test -only-testing:Unit",
        "./up => Error: no env ;; ./probe ;; ./guess ;; ./up",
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
fn an_old_lesson_is_judged_by_its_text() {
    let judge = |command: &str, error: &str, fix: &str| {
        let old = Origin { format: 2, signature: error.into(), ..origin("./up => Error: no env ;; ENV=dev ./up") };
        let new = old.retried(&format!("`{command}` failed (linux): `{error}`\n{fix}"));
        new.withheld.map_or(Ok(new.proven), Err)
    };
    for (fix, verdict) in [
        ("What worked: `GL=0 make | tail -3`", Ok(true)),
        ("What worked: `cd gl && make`\nSet `KEY` first. The value is not saved.", Ok(true)),
        ("What worked: `make GL=0`", Ok(false)),
        ("It worked after `apt-get install libgl-dev`.", Ok(false)),
        ("What worked: `HUSKY=0 make`", Err(Doubt::Bypass)),
        ("What worked: `cargo fmt`", Err(Doubt::AnotherCommand)),
        ("What worked: `make`", Err(Doubt::UnclearCause)),
        ("No fix is known yet.", Err(Doubt::NoFix)),
    ] {
        assert_eq!(judge("make", "error: no GL", fix), verdict, "{fix}");
    }
    assert_eq!(judge("make", "exit status 2", "It worked after `make clean`."), Err(Doubt::PassingError));
    let quoted = "What worked: `source keys.sh && ls '*.rb'`";
    assert_eq!(judge("ls *.rb", "zsh: no matches found: *.rb", quoted), Err(Doubt::UnclearCause));
}
