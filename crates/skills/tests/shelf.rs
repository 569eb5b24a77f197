//! Skills on a real disk, under a simulated clock.

use std::fs::{self, File};
use std::path::PathBuf;

use jiff::{SignedDuration, Timestamp};
use skills::{Change, Config, CuratorAction, Draft, Shelf, Status};
use store::Home;

struct World {
    home: tempfile::TempDir,
    shelf: Shelf,
}

fn day(number: i64) -> Timestamp {
    "2026-01-01T00:00:00Z".parse::<Timestamp>().unwrap() + SignedDuration::from_hours(24 * number)
}

fn draft(description: &str, body: &str) -> Draft {
    Draft { description: Some(description.into()), body: Some(body.into()), when_to_use: None }
}

fn patch(find: &str, replace: &str) -> Change {
    Change::Patch { find: find.into(), replace: replace.into() }
}

impl World {
    fn with(names: &[&str]) -> Self {
        let home = tempfile::tempdir().unwrap();
        let shelf = Shelf::new(&Home::new(home.path()), &Config::default());
        for name in names {
            shelf
                .create(name, &draft(&format!("Use when: {name}"), &format!("1. Run {name}.\n2. Check it.")), day(0))
                .unwrap();
        }
        Self { home, shelf }
    }

    fn path(&self, path: &str) -> PathBuf {
        self.home.path().join(path)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(&format!("skills/{name}/SKILL.md"))).unwrap()
    }

    fn write(&self, path: &str, text: &str) {
        store::write(&self.path(path), text).unwrap();
        File::options().write(true).open(self.path(path)).unwrap().set_modified(day(0).try_into().unwrap()).unwrap();
    }

    fn curate(&self, number: i64) -> Vec<(String, CuratorAction)> {
        self.shelf.curate(false, day(number)).unwrap().into_iter().map(|done| (done.name, done.fate)).collect()
    }

    fn refusal(&self, name: &str, change: &Change) -> String {
        self.shelf.change(name, change, day(1)).unwrap_err().to_string()
    }
}

#[test]
fn an_idle_skill_is_stale_at_30_days_and_archived_at_90() {
    let world = World::with(&["idle", "pinned", "used"]);
    let used = |number| assert!(world.shelf.record_use("used", &world.path("skills/used"), day(number)).unwrap());
    world.shelf.change("pinned", &Change::Pin(true), day(0)).unwrap();
    assert_eq!(world.curate(29), []);
    assert_eq!(world.curate(30), [("idle".into(), CuratorAction::Stale), ("used".into(), CuratorAction::Stale)]);
    assert_eq!(world.path("skills/idle/SKILL.md").metadata().unwrap().modified().unwrap(), day(0).try_into().unwrap());
    used(88);
    assert_eq!(world.curate(89), [("used".into(), CuratorAction::Revived)]);

    let before = world.read("idle");
    assert_eq!(world.curate(90), [("idle".into(), CuratorAction::Archived)]);
    assert!(world.path("self-evolve/archive/idle-2026-04-01T00-00-00-000Z/SKILL.md").exists());
    world.shelf.restore("idle", None, day(91)).unwrap();
    assert_eq!(world.read("idle"), before);
    assert_eq!(world.curate(92), [("idle".into(), CuratorAction::Revived)]);
    assert!(world.shelf.archive("pinned", day(92)).unwrap_err().to_string().contains("unpin it first"));
}

#[test]
fn a_due_pass_is_taken_once_and_comes_round_again() {
    let world = World::with(&[]);
    let claims = |number| {
        std::thread::scope(|scope| {
            let racers = [(); 4].map(|()| scope.spawn(|| world.shelf.claim_due_pass(day(number)).unwrap()));
            racers.into_iter().filter_map(|racer| racer.join().unwrap().then_some(())).count()
        })
    };
    assert_eq!([claims(1), claims(1), claims(2)], [1, 0, 1]);
}

#[test]
fn concurrent_uses_all_count_and_a_damaged_ledger_archives_nothing() {
    let world = World::with(&["busy"]);
    let record = || (0..10).all(|_| world.shelf.record_use("busy", &world.path("skills/busy"), day(99)).unwrap());
    std::thread::scope(|scope| drop([(); 4].map(|()| scope.spawn(record))));
    assert!(!world.shelf.record_use("busy", &world.path("project/skills/busy"), day(99)).unwrap());
    assert_eq!(world.shelf.find("busy", day(99)).unwrap().uses, 40);

    world.write("self-evolve/usage.json", "{\"skills\":{\"bu");
    assert!(world.shelf.curate(true, day(100)).unwrap().is_empty());
    assert_eq!([world.curate(100), world.curate(101)], [[], []]);
    assert!(world.path("self-evolve/usage.damaged-2026-04-11T00-00-00-000Z.json").exists());
}

#[test]
fn a_home_of_dsh_self_evolve_works_as_it_is() {
    let world = World::with(&[]);
    let text = |name| {
        format!(
            "---\r\nname: {name}\r\ndescription: >-\r\n  Ship it\r\nlicense: MIT # mine\r\nmetadata:\r\n  authoredBy: dsh-self-evolve\r\n  \
             createdAt: '2026-01-01T00:00:00.000Z'\r\n  updatedAt: 2026-01-01T00:00:00.000Z\r\n  version: 3\r\n  status: stale\r\n---\r\nRun make.\r\n"
        )
    };
    world.write("skills/ship/SKILL.md", &text("ship"));
    world.write("self-evolve/archive/old-2025-08-19T00-00-00-000Z/SKILL.md", &text("old"));
    world.write("self-evolve/usage.json", r#"{"skills":{"ship":{"lastUsedAt":"2026-03-01T00:00:00.000Z","uses":7}},"lastCuratorRunAt":"2026-04-10T00:00:00.000Z"}"#);
    assert!(!world.shelf.claim_due_pass(day(99)).unwrap());
    assert_eq!(world.curate(100), []);
    assert_eq!(world.shelf.change("ship", &patch("make", "just"), day(100)).unwrap(), 4);
    assert!(world.read("ship").contains("license: MIT # mine") && !world.read("ship").contains("stale"));
    assert_eq!(
        world.shelf.find("ship", day(100)).map(|entry| (entry.uses, entry.status)).unwrap(),
        (7, Status::Active)
    );
    world.shelf.restore("old", None, day(100)).unwrap();
    assert_eq!(world.read("old"), text("old"));
}

#[test]
fn each_refusal_says_what_to_do_and_changes_nothing() {
    let world = World::with(&["ours"]);
    let (ours, theirs) =
        (world.read("ours"), "---\nname: theirs\ndescription: Mine\n---\nauthoredBy: dsh-self-evolve\n");
    world.write("skills/theirs/SKILL.md", theirs);
    let write = |path: &str| Change::WriteFile { path: path.into(), content: "x".into() };
    for change in [patch("Mine", "Ours"), write("a"), Change::Pin(true), Change::Edit(draft("a", "b"))] {
        assert!(world.refusal("theirs", &change).contains("never changed"));
    }
    for path in ["../theirs/a", "/tmp/a", r"a\..\..\b", "C:a", "./skill.md", ""] {
        assert!(world.refusal("ours", &write(path)).contains("relative path inside it"), "{path}");
    }
    for (change, advice) in [
        (patch("2. Chek it.", "x"), "nearest text is:\n2. Check it."),
        (patch(". ", "x"), "matches 2 places"),
        (patch("dsh-self-evolve", "me"), "cannot change"),
        (patch("name: ours", "name: ours: ["), "would not load"),
        (patch("Check", &"x".repeat(16_000)), "the limit is 15360"),
    ] {
        assert!(world.refusal("ours", &change).contains(advice), "{}", world.refusal("ours", &change));
    }
    assert_eq!(world.curate(200), [("ours".into(), CuratorAction::Archived)]);
    world.shelf.restore("ours", None, day(200)).unwrap();
    assert_eq!((world.read("ours"), world.read("theirs").as_str()), (ours, theirs));

    let steps = "Build the image, push it to staging, then restart the queue workers.";
    world.shelf.create("deploy", &draft("Deploy", steps), day(1)).unwrap();
    let twin = world.shelf.create("release", &draft("Release", &steps.replace("then", "and")), day(1));
    assert!(twin.unwrap_err().to_string().contains("\"deploy\"; patch"));
}

#[cfg(unix)]
#[test]
fn no_link_leads_out_of_a_skill() {
    let world = World::with(&["ours", "linked"]);
    fs::rename(world.path("skills/linked"), world.path("elsewhere")).unwrap();
    for link in ["skills/linked", "skills/ours/out"] {
        std::os::unix::fs::symlink(world.path("elsewhere"), world.path(link)).unwrap();
    }
    assert!(
        world.refusal("ours", &Change::WriteFile { path: "out/a".into(), content: "x".into() }).contains("no link")
    );
    assert!(world.refusal("linked", &Change::Pin(true)).contains("never changed"));
}

#[test]
fn every_change_can_be_undone_and_holds_no_secret() {
    let world = World::with(&["ours"]);
    let created = world.read("ours");
    let by_hand = created.replace("Check it", "Look at it");
    world.write("skills/ours/SKILL.md", &by_hand);
    world.shelf.change("ours", &patch("Run", "With PASSWORD=hunter2hunter2 run"), day(1)).unwrap();
    assert!(world.read("ours").contains("PASSWORD=[redacted] run"));
    let reasons: Vec<_> =
        world.shelf.versions("ours", day(1)).unwrap().into_iter().map(|version| version.reason).collect();
    assert_eq!(reasons, ["edited-by-hand", "patched"]);

    world.shelf.change("ours", &Change::WriteFile { path: "bin/go.sh".into(), content: "go".into() }, day(1)).unwrap();
    world.shelf.change("ours", &Change::RemoveFile { path: "bin/go.sh".into() }, day(1)).unwrap();
    world.shelf.restore("ours", None, day(1)).unwrap();
    assert!(
        world.shelf.changes_since("ours", None, day(1)).unwrap().contains("+++ b/ours/bin/go.sh\n@@ -0,0 +1 @@\n+go")
    );
    for (number, text) in [(2, by_hand), (1, created)] {
        world.shelf.restore("ours", Some(number), day(1)).unwrap();
        assert_eq!((world.read("ours"), world.path("skills/ours/bin/go.sh").exists()), (text, false));
    }
}
