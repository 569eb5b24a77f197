//! Live sessions against a real home: what is learnt, when it comes back, and when it stops.

use std::time::Duration;

use engine::{Abilities, Action, Event};
use hosts::{Input, Who};
use jiff::Timestamp;
use runtime::{Runtime, Start};
use serde_json::{Value, json};
use shell::Dialect;
use store::Home;
use trace::{Ending, Invocation, Report};

const HOST: Abilities =
    Abilities { title: "a test", asks: true, speaks_any_time: true, runs_checks: true, returns_refusals: true };
const MISSING: &str = "pytest => bash: pytest: command not found";
const NO_REGION: &str = "sh ship.sh => error: no region is set";

struct World {
    folder: tempfile::TempDir,
    runtime: Runtime,
    sessions: u32,
}

impl World {
    fn new() -> Self {
        Self::with(Value::Null)
    }

    fn with(row: Value) -> Self {
        let (folder, start) = (tempfile::tempdir().unwrap(), Start { row, ..Start::default() });
        let runtime = Runtime::start(&Home::new(folder.path().join("home")), HOST, &start, Timestamp::now()).unwrap();
        Self { folder, runtime, sessions: 0 }
    }

    /// Plays a session of one turn, and returns all that the model was told. A step is a slash command, a skill to
    /// load, a command to begin, or one that has run, with ` => ` and its error if it failed.
    fn play(&mut self, steps: &[&str]) -> String {
        self.sessions += 1;
        let who = Who { id: self.sessions.to_string(), cwd: self.folder.path().display().to_string(), parent: None };
        let event = |step: &&str| match step.split_once(' ').unwrap_or_default() {
            ("/steersman", input) => Input::Command { name: "steersman".into(), input: input.into() },
            ("load", name) => Input::SkillLoaded {
                name: name.into(),
                folder: self.folder.path().join("home/skills").display().to_string(),
            },
            ("begin", command) => Input::Event(Event::Call(Invocation::shell(command, Dialect::Bash))),
            _ => {
                let (command, error) = step.split_once(" => ").unwrap_or((step, ""));
                let call = Invocation::shell(command, Dialect::Bash);
                let ending = Ending::Exited { status: (!error.is_empty()).into() };
                Input::Event(Event::Result(call, Report { ending, output: error.into(), job: None }))
            }
        };
        let start = Input::Event(Event::Step { prompt: Some("Go on".into()), context: None });
        let end = [Event::Step { prompt: None, context: None }, Event::TurnEnd];
        let inputs = [start].into_iter().chain(steps.iter().map(event)).chain(end.map(Input::Event));
        let actions: Vec<_> =
            inputs.flat_map(|input| self.runtime.handle(&who, vec![input], Timestamp::now())).collect();
        self.runtime.settle(Duration::from_secs(30));
        actions
            .into_iter()
            .filter_map(|action| if let Action::Say(said) = action { Some(said.text) } else { None })
            .collect()
    }

    fn lessons(&self) -> Vec<lessons::LessonId> {
        self.runtime.scorebook().library.list(None).unwrap().into_iter().map(|entry| entry.id).collect()
    }

    fn names(&self) -> Vec<String> {
        self.lessons().iter().map(ToString::to_string).collect()
    }

    /// Has two sessions mend `MISSING` with `fix`, which proves it.
    fn prove(&mut self, fix: &str) {
        self.play(&[MISSING, fix]);
        self.play(&[MISSING, fix]);
    }

    fn library(&self) -> &lessons::Library {
        self.runtime.scorebook().library
    }

    fn id(&self, name: &str) -> lessons::LessonId {
        self.lessons().into_iter().find(|id| id.name() == name).expect(name)
    }

    fn curate(&self) -> usize {
        self.runtime.scorebook().curate_lessons(false, Timestamp::now()).unwrap().len()
    }
}

#[test]
fn a_new_fix_speaks_at_its_error_and_joins_the_runbook_once_a_second_session_has_used_it() {
    let mut world = World::new();
    assert_eq!(world.play(&[MISSING, "bin/test", MISSING, "bin/test"]), "");
    assert_eq!(world.play(&["begin pytest"]), "");
    assert!(world.play(&[MISSING, "bin/test"]).contains("What worked: `bin/test`"));
    assert!(world.play(&[]).ends_with("\n- test: `bin/test`"));
    let report = world.runtime.scorebook().report(1, Timestamp::now()).unwrap();
    assert_eq!((report.best_lessons[0].record.cleared, report.recovery_with_lesson.median_calls), (1, Some(1)));
    assert_eq!(report.days.iter().map(|day| day.repeated_errors).sum::<u32>(), 1);
}

#[test]
fn a_fix_that_deletes_never_speaks_before_its_error() {
    let mut world = World::new();
    let session = ["npm test => Error: bad native binding", "rm -r .cache", "npm test"];
    world.play(&session);
    assert!(world.play(&session).contains("What worked: `rm -r .cache && npm test`"));
    assert_eq!(world.play(&["begin npm test"]), "");
}

#[test]
fn a_warning_ends_when_its_command_passes_and_the_fix_still_comes_at_the_error() {
    let mut world = World::new();
    world.play(&[NO_REGION, "REGION=eu sh ship.sh"]);
    assert!(world.play(&["npm ci", "begin sh ship.sh", "sh ship.sh"]).contains("REGION=eu"));
    assert_eq!(world.play(&["begin sh ship.sh"]), "");
    assert!(world.play(&[NO_REGION]).contains("REGION=eu"));
    assert_eq!((world.play(&["begin sh ship.sh"]), world.curate()), (String::new(), 0));
}

#[test]
fn a_pass_in_a_shell_that_was_set_up_ends_no_warning() {
    let mut world = World::new();
    world.play(&[NO_REGION, "export REGION=eu && sh ship.sh"]);
    world.play(&["export REGION=eu", "sh ship.sh"]);
    world.play(&[". region.env && sh ship.sh"]);
    assert!(world.play(&["begin sh ship.sh"]).contains("REGION=eu"));
}

#[test]
fn an_error_with_no_fix_is_counted_and_only_a_program_that_stays_missing_gets_a_line() {
    let mut world = World::new();
    let session = [NO_REGION, "python3 a.py => No module named 'toml'", "jq . a => bash: jq: command not found"];
    world.play(&[&session[..], &session[..]].concat());
    let unmended = |world: &World| world.runtime.scorebook().unmended(Timestamp::UNIX_EPOCH).unwrap();
    assert!(world.lessons().is_empty() && unmended(&world).is_empty());
    world.play(&session);
    assert_eq!(world.names(), ["jq-not-found"]);
    assert_eq!(unmended(&world).iter().map(|error| error.sessions).collect::<Vec<_>>(), [2; 3]);

    world.play(&[NO_REGION, "REGION=eu sh ship.sh", "jq . a"]);
    assert!(unmended(&world).iter().all(|error| error.error.starts_with("missing")));
    assert_eq!((world.curate(), world.names()), (1, vec!["no-region-is-set".to_owned()]));
}

#[test]
fn a_line_that_is_archived_or_deleted_is_not_learnt_again_and_no_older_one_takes_its_place() {
    let archive = |world: &World, id| world.library().archive(&id, Timestamp::now()).unwrap();
    let delete = |world: &World, id| std::fs::remove_file(world.library().file(&id)).unwrap();
    for withdraw in [archive, delete] {
        let mut world = World::new();
        world.play(&["pytest => error: DB_URL is not set", "DB_URL=memory pytest"]);
        world.library().backdate(&world.lessons()[0], Timestamp::UNIX_EPOCH).unwrap();
        world.play(&[&format!("cd api && {MISSING}"), "cd api && tox", MISSING, "uv run pytest"]);
        assert!(world.play(&[]).ends_with("\n- test: `uv run pytest`"));

        withdraw(&world, world.id("pytest-not-found"));
        world.library().refresh(|_, _| ()).unwrap();
        let again = [MISSING, "uv run pytest", "pytest => No module named 'toml'", "uv run pytest"];
        assert_eq!(world.play(&again) + &world.play(&[]), "");
        assert_eq!(world.names(), ["db-url-is-not-set", "pytest-not-found-in-api"]);
    }
}

#[test]
fn to_archive_an_older_fix_leaves_the_line_of_a_newer_one() {
    let mut world = World::new();
    world.play(&["pytest => error: DB_URL is not set", "DB_URL=memory pytest"]);
    let older = world.lessons().remove(0);
    world.library().backdate(&older, Timestamp::UNIX_EPOCH).unwrap();
    world.play(&[MISSING, "uv run pytest"]);
    world.library().archive(&older, Timestamp::now()).unwrap();
    assert!(world.play(&[]).ends_with("\n- test: `uv run pytest`"));
}

#[test]
fn a_fix_that_was_moved_to_the_repository_and_then_archived_is_gone() {
    let mut world = World::new();
    world.play(&[MISSING, "uv run pytest"]);
    let id = world.lessons().remove(0);
    let repository = lessons::Scope::working_copy(id.scope().key(), &world.folder.path().display().to_string());
    let moved = world.library().move_to(&id, &repository, Timestamp::now()).unwrap();
    world.library().archive(&moved, Timestamp::now()).unwrap();
    world.play(&[MISSING, "uv run pytest"]);
    assert_eq!(world.lessons(), []);
}

#[test]
fn a_fix_that_was_promoted_and_then_archived_is_gone_in_every_project() {
    let mut world = World::new();
    world.play(&[MISSING, "bin/test"]);
    let promoted = world.library().promote(&world.lessons()[0], Timestamp::now()).unwrap();
    world.library().archive(&promoted, Timestamp::now()).unwrap();
    world.prove("tox");
    assert_eq!(world.lessons(), []);
}

#[test]
fn a_line_of_the_runbook_keeps_the_script_and_drops_the_tests_that_it_was_given() {
    for (command, line) in [
        ("sh test.sh", "sh test.sh"),
        ("python runtests.py tests/tax.py", "python runtests.py"),
        ("python manage.py test shop.tests", "python manage.py test"),
        ("pytest t/tax.py::rate -k low", "pytest"),
        ("go test ./tax -run Rate", "go test ./..."),
    ] {
        let mut world = World::new();
        world.play(&[&format!("{command} => error: DB_URL is not set"), &format!("DB_URL=memory {command}")]);
        let briefing = world.play(&[]);
        assert!(briefing.ends_with(&format!("- test: `DB_URL=memory {line}`")), "{command}: {briefing}");
    }
}

#[test]
fn a_command_that_is_known_to_fail_gets_its_fix_before_it_runs() {
    let mut world = World::new();
    world.play(&["sh ship.sh => error: no region is set", "REGION=eu sh ship.sh"]);
    assert_eq!(world.play(&["begin ls", "begin REGION=eu sh ship.sh"]), "");
    assert_eq!(world.play(&["begin sh ship.sh", "begin sh ship.sh"]).matches("`REGION=eu sh ship.sh`").count(), 1);
}

#[test]
fn a_line_leaves_the_runbook_when_its_command_is_gone_and_not_when_a_test_fails() {
    let mut world = World::new();
    world.prove("bin/test");
    world.play(&["bin/test => FAILED tests/test_tax.py::test_rate - assert 1 == 2"]);
    assert!(world.play(&["bin/test => bash: bin/test: No such file or directory"]).contains("- test: `bin/test`"));
    assert_eq!(world.play(&[]), "");
}

#[test]
fn a_cure_that_is_committed_or_a_lint_of_one_file_makes_no_runbook() {
    let mut world = World::new();
    world.play(&["go test ./... => go: updates to go.mod needed", "go mod tidy", "go test ./..."]);
    world.play(&["ruff check tax.py => bash: ruff: command not found", "uv run ruff check tax.py"]);
    assert_eq!((world.lessons().len(), world.play(&[])), (2, String::new()));
}

#[test]
fn each_package_keeps_its_own_fix_and_a_hard_one_is_announced_once() {
    let mut world = World::new();
    let (web, api) = (format!("cd web && {MISSING}"), format!("cd api && {MISSING}"));
    let told = world.play(&[&web, &web, &web, "cd web && tox", &api, &api, &api, "cd api && nox"]);
    assert_eq!(told.matches("saved that fix").count(), 1);
    assert!(world.play(&[&web]).contains("`cd web && tox`") && world.play(&[&api]).contains("`cd api && nox`"));
}

#[test]
fn a_lesson_that_keeps_failing_or_is_obsolete_falls_silent_and_is_archived() {
    for downfall in [&[&[MISSING, MISSING][..]; 3][..], &[&["pytest -q"]]] {
        let mut world = World::new();
        world.play(&[MISSING, "bin/test"]);
        world.play(&[MISSING]);
        downfall.iter().for_each(|session| drop(world.play(session)));
        assert_eq!((world.play(&[]), world.curate(), world.lessons().len()), (String::new(), 1, 0));
        world.play(&[MISSING, "bin/test"]);
        assert_eq!(world.lessons().len(), 1, "no one has objected to it");
    }
}

#[test]
fn an_install_that_has_lasted_is_not_taken_for_an_outage() {
    let mut world = World::new();
    world.play(&[MISSING, "pip install pytest", "pytest"]);
    world.play(&["pytest"]);
    assert_eq!(world.curate(), 0);
}

#[test]
fn a_lesson_that_a_person_has_edited_is_flagged_and_never_changed() {
    let mut world = World::new();
    world.play(&[MISSING, "bin/test"]);
    let file = world.runtime.scorebook().library.file(&world.lessons()[0]);
    let edited = std::fs::read_to_string(&file).unwrap() + "Ask me first.\n";
    std::fs::write(&file, &edited).unwrap();
    world.play(&[MISSING, "tox"]);
    (0..6).for_each(|_| assert!(world.play(&[MISSING, MISSING]).contains("Ask me first.")));
    assert_eq!((world.curate(), std::fs::read_to_string(&file).unwrap()), (1, edited));
}

#[test]
fn what_is_forgotten_or_would_need_approval_is_not_learnt() {
    let mut world = World::new();
    world.play(&[MISSING, "bin/test"]);
    let forget = format!("/steersman forget {}", world.lessons()[0]);
    assert!(world.play(&[&forget]).contains("has withdrawn"));
    world.play(&[MISSING, "bin/test", "make up => error: stale volume", "docker volume rm data", "make up"]);
    assert_eq!(world.lessons(), []);
}

#[test]
fn a_skill_is_pointed_to_at_its_error_and_flagged_when_a_patch_makes_it_worse() {
    let mut world = World::new();
    let (error, now) = ("make => error: the signing key has expired", Timestamp::now());
    let body = Some("If the signing key has expired (error), renew it.".into());
    let draft = skills::Draft { description: Some("Release".into()), body, when_to_use: None };
    world.runtime.scorebook().shelf.create("release", &draft, now).unwrap();
    (0..3).for_each(|_| assert!(world.play(&["load release", error, "make"]).contains("skill `release` mentions")));
    let patch = skills::Change::Patch { find: "renew".into(), replace: "ignore".into() };
    world.runtime.scorebook().shelf.change("release", &patch, now).unwrap();
    (0..3).for_each(|_| drop(world.play(&["load release", error, error])));
    assert_eq!(
        world.runtime.scorebook().regressions().unwrap()[0].rollback,
        "steersman skill restore release --version 1"
    );
}

#[test]
fn errors_that_ask_for_one_name_keep_a_lesson_each_and_a_forgotten_one_stays_forgotten() {
    let mut world = World::new();
    let [eu, us] = ["eu", "us"].map(|zone| format!("sh {zone}.sh => error: no region is set for the zone {zone}"));
    world.play(&[&eu, "REGION=eu sh eu.sh", &us, "REGION=us sh us.sh"]);
    assert_eq!(world.names(), ["no-region-is-set-for-the", "no-region-is-set-for-the-2"]);
    assert!(world.play(&[&us]).contains("`REGION=us sh us.sh`"));
    world.play(&["/steersman forget no-region-is-set-for-the-2"]);
    world.runtime.scorebook().library.purge(&world.lessons()[0]).unwrap();
    world.play(&[&us, "REGION=us sh us.sh"]);
    assert_eq!(world.lessons(), []);
}

#[test]
fn a_lesson_that_is_named_by_its_hash_is_found_updated_and_forgotten_under_that_name() {
    let mut world = World::new();
    world.play(&[MISSING, "bin/test"]);
    assert_eq!(world.names(), ["pytest-not-found"]);
    let library = world.runtime.scorebook().library;
    let (file, hashed) =
        (library.file(&world.lessons()[0]), learn::key("missing command: pytest", "", std::env::consts::OS));
    let text = std::fs::read_to_string(&file).unwrap();
    let as_released: String = text.split_inclusive('\n').filter(|line| !line.trim().starts_with("case:")).collect();
    assert!(!as_released.contains(&hashed) && as_released.contains("signature"));
    std::fs::write(file.with_file_name(format!("mem_{hashed}.md")), as_released).unwrap();
    std::fs::remove_file(file).unwrap();
    library.refresh(|_, _| ()).unwrap();

    assert!(world.play(&[MISSING, "tox"]).contains("What worked: `bin/test`"));
    assert!(world.play(&[MISSING]).contains("What worked: `tox`"));
    assert_eq!(world.names(), [hashed.as_str()]);
    world.play(&[&format!("/steersman forget {hashed}")]);
    world.play(&[MISSING, "nox"]);
    assert_eq!(world.lessons(), []);
}

#[test]
fn a_learnt_lesson_that_is_saved_anew_still_comes_at_its_error_and_is_not_learnt_twice() {
    let mut world = World::new();
    world.play(&[MISSING, "bin/test"]);
    let draft = lessons::Draft { id: world.lessons().remove(0), text: "Use the wrapper.".into(), supersedes: None };
    world.runtime.scorebook().library.save(&draft, Timestamp::now()).unwrap();
    assert!(world.play(&[MISSING, "tox"]).contains("Use the wrapper."));
    assert_eq!(world.names(), ["pytest-not-found"]);
}

#[test]
fn a_holdout_keeps_lessons_from_its_share_of_sessions_and_never_a_rule() {
    let mut world = World::with(json!({ "learning": { "holdout": 0.5 } }));
    let id = lessons::LessonId::new(&lessons::Scope::Global, lessons::Kind::Patterns, "tidy").unwrap();
    let rule =
        lessons::Draft { id, text: "---\ncommand: make\naction: remind\n---\nTidy up.".into(), supersedes: None };
    world.runtime.scorebook().library.save(&rule, Timestamp::now()).unwrap();
    world.play(&[MISSING, "bin/test"]);
    let told: Vec<_> = (0..12).map(|_| world.play(&[MISSING, "ls", "bin/test", "begin make"])).collect();
    assert!(told.iter().all(|told| told.contains("Tidy up.")));
    let given = told.iter().filter(|told| told.contains("bin/test")).count() as u32;
    assert!((1..12).contains(&given));

    let report = world.runtime.scorebook().report(1, Timestamp::now()).unwrap();
    assert_eq!((report.best_lessons[0].record.cleared, report.decisions["withheld"]), (given, 12 - given));
    let effect = report.effect.unwrap();
    let total = |side: learn::Side| (side.mean.unwrap() * side.sessions as f64).round();
    let both = |measure: learn::Comparison| total(measure.given) + total(measure.withheld);
    assert_eq!((both(effect.repeated_errors), both(effect.calls_to_recovery)), (12.0, 25.0));
    assert_eq!(effect.conclusion, learn::Conclusion::TooEarly);
    assert!(World::new().runtime.scorebook().report(1, Timestamp::now()).unwrap().effect.is_none());
}
