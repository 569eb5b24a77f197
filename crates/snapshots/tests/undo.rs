//! Real folders and real git: what a call does, an undo takes back.

#![cfg(unix)]

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;

use fastrand::Rng;
use guard::Record;
use jiff::{SignedDuration, Timestamp};
use shell::Dialect;
use snapshots::{Call, Config, Error, Footprint, Plan, Request, Return, Skip, Snapshots, Turn};
use store::Home;
use trace::Invocation;

struct World {
    folder: tempfile::TempDir,
    working_copy: PathBuf,
    snapshots: Snapshots,
    turn: u32,
}

impl World {
    fn with(config: &Config, script: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let top = folder.path().canonicalize().unwrap();
        let world = Self {
            working_copy: top.join("app"),
            snapshots: Snapshots::new(&Home::new(top.join("home")), config),
            folder,
            turn: 0,
        };
        fs::create_dir(&world.working_copy).unwrap();
        world.sh(script);
        world
    }

    /// A repository in which the user has an edit, an untracked file and an ignored one.
    fn new() -> Self {
        let script = "git init -q; echo 'one two' > a.txt; echo b > b.txt; printf '.env\nnode_modules\n' > .gitignore; git add .; \
                      git commit -qm first; echo 'the edit of a whole afternoon' >> a.txt; echo KEY=mine > .env; echo ideas > notes";
        Self::with(&Config::default(), script)
    }

    fn sh(&self, script: &str) -> String {
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).current_dir(&self.working_copy).env("GIT_CONFIG_GLOBAL", "/dev/null");
        for role in ["AUTHOR", "COMMITTER"] {
            shell.env(format!("GIT_{role}_NAME"), "test").env(format!("GIT_{role}_EMAIL"), "test@example.com");
        }
        let done = shell.output().unwrap();
        assert!(done.status.success(), "{script}: {}", String::from_utf8_lossy(&done.stderr));
        String::from_utf8_lossy(&done.stdout).into_owned()
    }

    /// The call of `command` in a new turn.
    fn call(&mut self, session: &str, command: &str) -> Call {
        self.turn += 1;
        let call = trace::Call::read(Invocation::shell(command, Dialect::Bash), self.working_copy.to_str().unwrap());
        Call {
            id: "call".into(),
            agent: session.into(),
            project: "app".into(),
            turn: Turn {
                home: self.working_copy.clone(),
                session: session.into(),
                number: self.turn,
                prompt: String::new(),
            },
            summary: command.into(),
            footprint: Footprint::of(&call, |_| false),
            waits: false,
        }
    }

    /// A turn of one call, for which `work` stands. Returns what the user is told to have lost.
    fn turn_of(&mut self, session: &str, command: &str, work: impl FnOnce(&Self)) -> Vec<String> {
        let call = self.call(session, command);
        self.snapshots.before(&call, Timestamp::now()).unwrap();
        work(self);
        self.snapshots.after(&call.id, &Return::default(), Timestamp::now()).unwrap();
        self.snapshots.take_losses(session).unwrap().iter().flat_map(|lost| lost.names()).collect()
    }

    /// A turn that runs a script with this text.
    fn turn(&mut self, script: &str) -> Vec<String> {
        self.turn_of("s", "./script", |world| drop(world.sh(script)))
    }

    fn undo(&self, snapshot: Option<String>) -> Plan {
        self.snapshots.undo(&self.working_copy, &Request { snapshot, ..Request::default() }, Timestamp::now()).unwrap()
    }

    fn tree(&self) -> BTreeMap<PathBuf, (u32, Vec<u8>)> {
        files_below(&self.working_copy, |name| name != ".git")
    }

    fn objects(&self) -> usize {
        fs::read_dir(self.folder.path().join("home/steersman/snapshots/objects")).unwrap().count()
    }
}

/// The mode and the content of each file and link.
fn files_below(folder: &Path, enters: impl Fn(&OsStr) -> bool) -> BTreeMap<PathBuf, (u32, Vec<u8>)> {
    let entries = walkdir::WalkDir::new(folder).into_iter().filter_entry(|entry| enters(entry.file_name())).flatten();
    let read = |entry: walkdir::DirEntry| {
        let target = fs::read_link(entry.path()).map(|target| target.as_os_str().as_bytes().to_vec());
        let content = target.or_else(|_| fs::read(entry.path())).unwrap();
        (entry.path().to_owned(), (fs::symlink_metadata(entry.path()).unwrap().permissions().mode(), content))
    };
    entries.filter(|entry| !entry.file_type().is_dir()).map(read).collect()
}

/// Few names, so that files, folders and links keep taking each other's place.
fn change_at_random(working_copy: &Path, dice: &mut Rng, modes: &[u32]) {
    let names: [&[u8]; 7] = [
        b"a",
        b"b c",
        b"-n",
        b"*.\"x\"\n",
        "名".as_bytes(),
        if cfg!(target_os = "linux") { b"\xff" } else { b"z" },
        b"local.db",
    ];
    let mut name = || OsStr::from_bytes(names[dice.usize(..names.len())]);
    let parts = [name(), name(), name()];
    let path = parts[..dice.usize(1..=3)].iter().fold(working_copy.to_owned(), |path, part| path.join(part));
    for above in
        path.ancestors().skip(1).take_while(|above| *above != working_copy).collect::<Vec<_>>().into_iter().rev()
    {
        let _ = fs::remove_file(above);
        let _ = fs::create_dir(above);
    }
    let (choice, mode) = (dice.u8(..8), Permissions::from_mode(modes[dice.usize(..modes.len())]));
    if choice == 0 && !path.is_symlink() && path.is_file() {
        return fs::set_permissions(path, mode).unwrap();
    }
    let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
    match choice {
        1 | 2 => {}
        3 => symlink(parts[2], path).unwrap(),
        _ => {
            fs::write(&path, vec![dice.u8(..); dice.usize(..3)]).and_then(|()| fs::set_permissions(path, mode)).unwrap()
        }
    }
}

#[test]
fn an_undo_restores_any_tree_exactly_and_undoing_it_restores_the_other_side() {
    for seed in 0..60 {
        let (dice, has_git) = (&mut Rng::with_seed(seed), seed % 3 > 0);
        let modes = &[0o644, 0o755, 0o600, 0o444];
        let mut world = World::with(&Config::default(), "echo '*.db' > .gitignore");
        (0..15).for_each(|_| change_at_random(&world.working_copy, dice, modes));
        world.sh(if has_git { "git init -q; git add -A; git commit -qm first" } else { ":" });
        (0..6).for_each(|_| change_at_random(&world.working_copy, dice, modes));
        let before = world.tree();
        world.turn_of("s", "./script", |world| {
            (0..10).for_each(|_| change_at_random(&world.working_copy, dice, modes));
            world.sh(if seed % 3 == 2 {
                "echo new > new; git add -A; git commit -qm second"
            } else {
                "echo new > new"
            });
        });
        let (after, git) = (world.tree(), files_below(&world.working_copy.join(".git"), |_| true));
        let plan = world.undo(None);
        assert_eq!((world.tree(), &plan.skipped), (before, &vec![]), "seed {seed}");
        world.undo(plan.id);
        assert_eq!(world.tree(), after, "seed {seed}");
        assert!(files_below(&world.working_copy.join(".git"), |_| true) == git, "seed {seed}");
    }
}

#[test]
fn only_the_users_work_that_is_gone_for_good_is_a_loss() {
    let lost = |script| World::new().turn(script);
    assert_eq!(lost("git checkout -q .; git clean -qfdx"), [".env", "a.txt", "notes"]);
    assert_eq!(lost("echo KEY=example > .env"), [".env"]);
    for harmless in [
        "rm b.txt",
        "git stash -qu",
        "git add -A; git commit -qm all",
        "mv notes ideas",
        "echo more >> a.txt; echo B=1 >> .env",
    ] {
        assert_eq!(lost(harmless), [""; 0], "{harmless}");
    }
    let mut world = World::new();
    let edits = "echo scratch > mine; echo edit >> b.txt; echo edit >> notes";
    world.turn_of("s", edits, |world| drop(world.sh(edits)));
    world.turn("echo result > made");
    let record = world.snapshots.record(&world.working_copy, "app", Timestamp::now());
    let is_at_stake = |name| !record.at_stake(world.working_copy.join(name).to_str().unwrap()).unwrap().is_empty();
    assert_eq!(["mine", "b.txt", "notes", ".env", "made"].map(is_at_stake), [false, false, true, true, true]);
    assert_eq!(world.turn("rm mine made notes; git checkout -q b.txt"), ["notes"]);
}

#[test]
fn turns_are_taken_back_one_by_one_and_a_later_change_is_never_overwritten() {
    let mut world = World::new();
    world.turn("echo 1 > b.txt; echo 1 > c.txt; echo 1 > d.txt");
    world.turn("echo 2 > b.txt; git commit -qam second");
    world.turn_of("other", "./script", |world| drop(world.sh("echo theirs > d.txt")));
    world.sh("echo mine > c.txt");
    let own = Request { session: Some("s".into()), ..Request::default() };
    let undo = || world.snapshots.undo(&world.working_copy, &own, Timestamp::now());
    let second = undo().unwrap();
    assert_eq!(
        (second.restored, second.commits_since, world.sh("cat b.txt")),
        (vec!["b.txt".into()], Some(1), "1\n".into())
    );
    assert_eq!(undo().unwrap().skipped, ["c.txt", "d.txt"].map(|name| (name.to_owned(), Skip::ChangedSince)));
    assert_eq!(world.sh("cat b.txt c.txt d.txt; git log --format=%s"), "b\nmine\ntheirs\nsecond\nfirst\n");
    assert!(matches!(undo(), Err(Error::NothingInSession)));
}

#[test]
fn a_database_and_its_journal_go_back_together_or_not_at_all() {
    let mut world = World::with(&Config::default(), "echo old > dev.db; echo row > dev.db-wal");
    assert_eq!(world.turn("cat dev.db-wal >> dev.db; rm dev.db-wal"), [""; 0]);
    world.sh("echo later >> dev.db; rm -f dev.db-wal");
    assert_eq!(world.undo(None).skipped, ["dev.db", "dev.db-wal"].map(|name| (name.to_owned(), Skip::ChangedSince)));

    world.sh("echo row > dev.db-wal");
    assert_eq!(world.turn("rm dev.db*"), ["dev.db"]);
    let only = Request { only: vec!["dev.db".into()], ..Request::default() };
    assert_eq!(
        world.snapshots.undo(&world.working_copy, &only, Timestamp::now()).unwrap().restored,
        ["dev.db", "dev.db-wal"]
    );
}

#[test]
fn a_moved_file_stays_if_it_cannot_go_back() {
    let mut world = World::new();
    world.turn("mv notes ideas");
    world.sh("echo other > notes");
    assert_eq!(world.undo(None).skipped, [("ideas".into(), Skip::OnlyCopy), ("notes".into(), Skip::ChangedSince)]);
}

#[test]
fn local_settings_are_kept_in_a_folder_that_is_named_like_output() {
    let mut world = World::new();
    world.sh("mkdir lib; echo code > lib/a.rb; echo KEY=lib > lib/.env; git add lib; git commit -qm lib");
    assert_eq!(world.turn("git clean -qfdX"), [".env", "lib/.env"]);
}

#[test]
fn a_stash_that_converts_line_ends_and_a_rewritten_lock_file_are_no_loss() {
    let mut world = World::new();
    world.sh("git config core.autocrlf input; printf 'dos\\r\\n' > dos.txt; echo one > yarn.lock");
    assert_eq!(world.turn("echo two > yarn.lock"), [""; 0]);
    assert_eq!(world.turn("git stash -qu"), [""; 0]);
}

#[test]
fn a_nested_repository_is_its_own_working_copy_and_its_removal_is_not_passed_over() {
    let mut world = World::new();
    world.turn("git clone -q . nested");
    let nested = world.working_copy.join("nested");
    assert_eq!(world.snapshots.working_copy(&nested).unwrap(), nested);
    world.turn("rm -rf nested");
    assert_eq!(world.undo(None).skipped[0], ("nested/.git".to_owned(), Skip::NotKept));
}

#[test]
fn submodules_nested_repositories_and_worktrees_are_followed() {
    let mut world = World::new();
    world.sh("git clone -q . ../origin; git -c protocol.file.allow=always submodule -q add \"$PWD/../origin\" sub; git commit -qm sub; \
              git clone -q ../origin nested; echo draft > sub/draft; echo draft >> nested/a.txt; git worktree add -q ../copy");
    let before = world.tree();
    assert_eq!(world.turn("rm sub/draft sub/b.txt nested/a.txt"), ["nested/a.txt", "sub/draft"]);
    world.undo(None);
    assert_eq!(world.tree(), before);
    world.working_copy.set_file_name("copy");
    world.turn("rm b.txt");
    assert_eq!(world.undo(None).restored, ["b.txt"]);
}

#[test]
fn none_of_the_repositorys_programs_run_and_line_ends_come_back() {
    let mut world = World::new();
    world.sh("printf 'b.txt filter=spy\nw.txt eol=crlf\n' > .gitattributes; printf 'w\r\n' > w.txt; git add .; git commit -qm more; \
              for key in filter.spy.clean filter.spy.smudge core.fsmonitor; do git config $key 'touch ../ran; cat'; done; touch b.txt");
    world.turn("rm b.txt w.txt");
    assert_eq!(world.undo(None).restored, ["b.txt", "w.txt"]);
    assert_eq!(world.sh("cat b.txt w.txt; ls .."), "b\nw\r\napp\nhome\n");
}

#[test]
fn the_store_stays_small_and_private() {
    let config = Config { max_file_mb: 1, max_store_mb: 2, ..Config::default() };
    let mut world = World::with(
        &config,
        "head -c 2000000 /dev/zero > large; mkdir node_modules; echo x > node_modules/x; echo a > a",
    );
    let call = world.call("s", "./script");
    let uncovered = || world.snapshots.before(&call, Timestamp::now()).unwrap().uncovered;
    assert_eq!((uncovered(), uncovered(), world.objects()), (vec!["large".to_owned()], vec![], 1));
    assert_eq!(world.sh("ls -ld ../home/steersman/snapshots | cut -c 1-10"), "drwx------\n");
    world.turn("echo more >> large");
    assert_eq!(world.undo(None).skipped, [("large".to_owned(), Skip::NotKept)]);

    (0..5).for_each(|n| drop(world.turn(&format!("head -c 60000{n} /dev/zero > a"))));
    world.snapshots.tidy(Timestamp::now()).unwrap();
    // The file as it is, the two versions before that, and the user's own.
    assert_eq!(world.objects(), 4);
    world.snapshots.tidy(Timestamp::now() + SignedDuration::from_hours(8 * 24)).unwrap();
    assert_eq!(world.objects(), 0);
    for working_copy in [std::env::home_dir().unwrap().canonicalize().unwrap(), "/".into()] {
        assert!(matches!(world.snapshots.list(&working_copy, Timestamp::now()), Err(Error::TooWide(_))));
    }
}
