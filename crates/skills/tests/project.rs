//! A project's skills, in real repositories.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use jiff::{SignedDuration, Timestamp};
use skills::{Change, Config, CuratorAction, Draft, Error, Request, Scope, Shelf, Shelves, Status};
use store::Home;
use workspace::Project;

/// A home, and a repository in `app`.
struct World {
    root: tempfile::TempDir,
    global: Shelf,
}

/// Git gives files the real time, so the simulated one starts there.
fn day(number: i64) -> Timestamp {
    Timestamp::now() + SignedDuration::from_hours(24 * number)
}

fn draft(body: &str) -> Draft {
    Draft { description: Some("How it is done".into()), body: Some(body.into()), when_to_use: None }
}

fn patch(find: &str, replace: &str) -> Change {
    Change::Patch { find: find.into(), replace: replace.into() }
}

fn stamped(name: &str) -> String {
    let metadata = "metadata:\n  authoredBy: dsh-self-evolve\n  createdAt: 2020-01-01T00:00:00.000Z";
    format!("---\nname: {name}\ndescription: Theirs\n{metadata}\n---\nRun make.\n")
}

impl World {
    fn with(names: &[&str]) -> Self {
        let root = tempfile::tempdir().unwrap();
        let world = Self { global: Shelf::new(&Home::new(root.path().join("home")), &Config::default()), root };
        fs::create_dir(world.path("app")).unwrap();
        world.git("init");
        names.iter().for_each(|name| world.shelf("app").create(name, &draft("Run make."), day(0)).unwrap());
        world
    }

    fn path(&self, path: &str) -> PathBuf {
        self.root.path().join(path)
    }

    fn write(&self, path: &str, text: &str) {
        store::write(&self.path(path), text).unwrap();
    }

    fn git(&self, words: &str) -> String {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]).args(words.split(' '));
        let output = git.current_dir(self.path("app")).env("GIT_CONFIG_GLOBAL", self.path("none")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    fn commit(&self) {
        self.git("add .");
        self.git("commit -m skills");
    }

    fn shelf(&self, folder: &str) -> Shelf {
        self.global.of_project(&Project::of(&self.path(folder))).unwrap()
    }

    fn shelves(&self) -> Shelves<'_> {
        Shelves::new(&self.global, &Project::of(&self.path("app")))
    }

    fn curate(&self, folder: &str, number: i64) -> Vec<(String, CuratorAction)> {
        let curated = self.shelf(folder).curate(false, day(number)).unwrap();
        curated.into_iter().map(|done| (done.name, done.fate)).collect()
    }
}

#[test]
fn only_the_skill_itself_lies_in_the_working_copy() {
    let world = World::with(&["ship"]);
    let shelf = world.shelf("app");
    shelf.change("ship", &patch("make", "just"), day(0)).unwrap();
    assert!(shelf.record_use("ship", &world.path("app/.agents/skills/ship"), day(0)).unwrap());
    shelf.restore("ship", None, day(0)).unwrap();
    assert_eq!(shelf.owned("ship").unwrap().body().trim(), "Run make.");
    assert_eq!((shelf.versions("ship", day(0)).unwrap().len(), shelf.find("ship", day(0)).unwrap().uses), (2, 1));
    assert_eq!(world.git("status --porcelain -uall"), "?? .agents/skills/ship/SKILL.md\n");
    assert!(world.global.list(day(0)).is_empty());

    shelf.archive("ship", day(0)).unwrap();
    assert_eq!(world.git("status --porcelain -uall"), "");
    world.shelves().holding("ship").restore("ship", None, day(0)).unwrap();
    assert_eq!(shelf.find("ship", day(0)).unwrap().status, Status::Active);
}

#[test]
fn a_stamp_that_a_repository_brings_proves_nothing() {
    let world = World::with(&["ship", "mine"]);
    world.commit();
    world.git("clone . ../clone");
    let teammate = Shelf::new(&Home::new(world.path("other-home")), &Config::default());
    let clone = teammate.of_project(&Project::of(&world.path("clone"))).unwrap();
    assert!(matches!(clone.owned("mine"), Err(Error::NotOurs(_))));
    assert!(!clone.claim_due_pass(day(400)).unwrap() && clone.curate(false, day(400)).unwrap().is_empty());
    assert!(!world.path("other-home").exists());

    // One has a name of its own, and the other has taken the place of ours.
    for name in ["theirs", "ship"] {
        world.write(&format!("app/.agents/skills/{name}/SKILL.md"), &stamped(name));
        let shelf = world.shelf("app");
        assert_eq!(shelf.find(name, day(0)).unwrap().status, Status::Foreign);
        assert!(matches!(shelf.change(name, &patch("make", "just"), day(0)), Err(Error::NotOurs(_))));
        assert!(matches!(shelf.purge(name, day(0)), Err(Error::NotOurs(_))));
    }
    assert_eq!(world.curate("app", 400), [("mine".into(), CuratorAction::Kept)]);
}

#[test]
fn a_skill_stays_ours_when_git_or_a_formatter_respells_it() {
    let world = World::with(&["ship"]);
    let text = world.shelf("app").owned("ship").unwrap().text().replace(['"', '\''], "").replace('\n', "\r\n");
    world.write("app/.agents/skills/ship/SKILL.md", &text);
    assert_eq!(world.shelf("app").change("ship", &patch("make", "just"), day(0)).unwrap(), 2);
}

#[test]
fn a_skill_keeps_its_author_and_history_when_the_project_gains_a_remote() {
    let world = World::with(&["ship"]);
    world.shelf("app").change("ship", &patch("make", "just"), day(0)).unwrap();
    world.git("remote add origin https://example.com/acme/app.git");
    world.shelf("app").restore("ship", None, day(0)).unwrap();
    assert_eq!(world.shelf("app").owned("ship").unwrap().body().trim(), "Run make.");
}

#[test]
fn a_purge_spares_a_namesake_in_another_project() {
    let world = World::with(&["ship"]);
    fs::create_dir(world.path("plain")).unwrap();
    let other = world.shelf("plain");
    other.create("ship", &draft("Run task."), day(1)).unwrap();
    other.change("ship", &patch("task", "just"), day(1)).unwrap();
    world.shelf("app").purge("ship", day(1)).unwrap();
    assert_eq!(other.versions("ship", day(1)).unwrap().len(), 1);
}

#[test]
fn the_curator_names_idle_skills_and_changes_nothing_in_the_project() {
    let world = World::with(&["tracked"]);
    world.commit();
    let shelf = world.shelf("app");
    for name in ["loose", "pinned", "used"] {
        shelf.create(name, &draft("Run just."), day(0)).unwrap();
    }
    shelf.change("pinned", &Change::Pin(true), day(0)).unwrap();
    let before = store::snapshot(&world.path("app")).unwrap();
    for (number, fate) in [(31, CuratorAction::Stale), (91, CuratorAction::Kept)] {
        shelf.record_use("used", &world.path("app/.agents/skills/used"), day(number - 1)).unwrap();
        assert!(shelf.claim_due_pass(day(number)).unwrap());
        assert_eq!(world.curate("app", number), [("loose".into(), fate.clone()), ("tracked".into(), fate)]);
    }
    assert_eq!(store::snapshot(&world.path("app")).unwrap(), before);
}

#[test]
fn worktrees_share_authorship_and_uses_but_each_undoes_its_own_changes() {
    let world = World::with(&["ship"]);
    world.commit();
    world.git("worktree add ../tree");
    let (main, tree) = (world.shelf("app"), world.shelf("tree"));
    tree.change("ship", &patch("make", "just"), day(0)).unwrap();
    tree.change("ship", &patch("just", "task"), day(0)).unwrap();
    assert!(tree.record_use("ship", &world.path("tree/.agents/skills/ship"), day(0)).unwrap());
    assert_eq!(main.find("ship", day(0)).unwrap().uses, 1);
    assert!(matches!(main.restore("ship", None, day(0)), Err(Error::NoSuchVersion(_))));
    assert_eq!(world.git("status --porcelain"), "");
    tree.restore("ship", None, day(0)).unwrap();
    assert_eq!(tree.owned("ship").unwrap().body().trim(), "Run just.");

    main.purge("ship", day(0)).unwrap();
    let left = store::snapshot(&world.path("home")).unwrap();
    assert_eq!(left.keys().find(|path| path.contains("ship")), None);
}

#[test]
fn a_new_skill_neither_hides_nor_repeats_one_on_the_other_shelf() {
    let world = World::with(&["ship"]);
    let steps = "Rotate the signing certificate, upload every bundle, then notify the store reviewers.";
    world.global.create("sign", &draft(steps), day(0)).unwrap();
    let shelves = world.shelves();
    let check = |scope, name, request| shelves.check(shelves.of(scope).unwrap(), name, &request, day(0));
    assert!(matches!(check(Scope::Global, "ship", Request::Create(draft("New."))), Err(Error::Exists(_))));
    assert!(matches!(check(Scope::Project, "sign", Request::Create(draft("New."))), Err(Error::Exists(_))));
    assert!(matches!(check(Scope::Project, "twin", Request::Create(draft(steps))), Err(Error::NearDuplicate(_))));
    assert!(matches!(check(Scope::Project, "sign", Request::Archive), Err(Error::OtherScope { .. })));

    world.write("app/.agents/skills/sign/SKILL.md", &stamped("sign"));
    assert_eq!(shelves.holding("sign").scope(), Scope::Project);
    check(Scope::Global, "sign", Request::Archive).unwrap();
}

#[cfg(unix)]
mod links {
    use super::*;

    impl World {
        fn link(&self, link: &str, target: &str) {
            fs::create_dir_all(self.path(link).parent().unwrap()).unwrap();
            std::os::unix::fs::symlink(self.path(target), self.path(link)).unwrap();
        }
    }

    #[test]
    fn a_folder_of_skills_that_leads_out_is_not_used() {
        for (link, target) in [
            ("app/.agents", "outside"),
            ("app/.agents/skills", "outside/skills"),
            ("app/.agents/skills", "missing"),
            ("app/.agents/skills", "app/.git"),
        ] {
            let world = World::with(&[]);
            world.write("outside/skills/far/SKILL.md", &stamped("far"));
            world.link(link, target);
            let shelves = world.shelves();
            assert!(matches!(shelves.of(Scope::Project), Err(Error::LeadsOutside(_))), "{link} to {target}");
            assert!(shelves.list(day(0)).is_empty());
        }
    }

    #[test]
    fn a_folder_of_skills_may_be_a_link_within_the_working_copy() {
        let world = World::with(&[]);
        fs::create_dir_all(world.path("app/tools/skills")).unwrap();
        world.link("app/.agents/skills", "app/tools/skills");
        let shelf = world.shelf("app");
        shelf.create("ship", &draft("Run make."), day(0)).unwrap();
        assert!(world.path("app/tools/skills/ship/SKILL.md").is_file());
        assert!(shelf.record_use("ship", &world.path("app/.agents/skills/ship"), day(0)).unwrap());
    }

    #[test]
    fn a_link_among_the_skills_is_neither_read_nor_written_through() {
        let world = World::with(&["ship", "old", "gone"]);
        let shelf = world.shelf("app");
        shelf.archive("old", day(0)).unwrap();
        shelf.archive("gone", day(0)).unwrap();
        world.write("outside/far/SKILL.md", &stamped("far"));
        let before = store::snapshot(&world.path("outside")).unwrap();
        world.link("app/.agents/skills/far", "outside/far");
        world.link("app/.agents/skills/file/SKILL.md", "outside/far/SKILL.md");
        world.link("app/.agents/skills/old", "outside");
        world.link("app/.agents/skills/ship/notes", "outside");
        world.link("app/.agents/skills/gone/notes", "outside");

        assert!(matches!(shelf.restore("gone", None, day(0)), Err(Error::InTheWay(_))));
        assert_eq!(shelf.list(day(0)).iter().map(|entry| &entry.name).collect::<Vec<_>>(), ["ship"]);
        assert!(matches!(shelf.create("file", &draft("New."), day(0)), Err(Error::Exists(_))));
        assert!(matches!(shelf.restore("old", None, day(0)), Err(Error::NotOurs(_))));
        let write = Change::WriteFile { path: "notes/new.md".into(), content: "New.".into() };
        assert!(matches!(shelf.change("ship", &write, day(0)), Err(Error::BadPath(_))));
        shelf.purge("ship", day(0)).unwrap();
        assert_eq!(store::snapshot(&world.path("outside")).unwrap(), before);
    }
}
