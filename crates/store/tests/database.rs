//! Damaged databases, and databases that other processes are using.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rusqlite::Connection;
use store::database::{condemn, erase_damaged, open_or_renew, open_or_renew_within};
use store::{Error, Lock};
use tempfile::TempDir;

const SCHEMA: &[&str] = &["CREATE TABLE t(a)"];
const BRIEF: Duration = Duration::from_millis(50);

fn database_with_a_row() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.db");
    open_or_renew(&path, SCHEMA).unwrap().0.execute("INSERT INTO t VALUES (1)", []).unwrap();
    (folder, path)
}

fn damage(path: &Path, from: usize, byte: u8) {
    let mut bytes = fs::read(path).unwrap();
    bytes[from..].fill(byte);
    fs::write(path, bytes).unwrap();
}

fn rows(connection: &Connection) -> u32 {
    connection.query_row("SELECT count(*) FROM t", [], |row| row.get(0)).unwrap()
}

#[test]
fn the_first_damaged_copies_and_the_latest_are_kept_until_erased() {
    let (folder, path) = database_with_a_row();
    for byte in 1..=5 {
        damage(&path, 0, byte);
        assert!(open_or_renew(&path, SCHEMA).unwrap().1.is_some());
    }
    let kept =
        || ["", ".2", ".3", ".4"].map(|n| Some(fs::read(folder.path().join(format!("a.db.damaged{n}"))).ok()?[0]));
    assert_eq!(kept(), [Some(1), Some(2), Some(5), None]);
    erase_damaged(&path).unwrap();
    assert_eq!((kept(), path.exists()), ([None; 4], true));
}

#[test]
fn a_late_report_of_damage_spares_the_new_database() {
    let (folder, path) = database_with_a_row();
    damage(&path, 4096, 0xfe);
    condemn(&path).unwrap();
    let (renewed, aside) = open_or_renew(&path, SCHEMA).unwrap();
    assert_eq!((rows(&renewed), aside), (0, Some(folder.path().join("a.db.damaged"))));
    renewed.execute("INSERT INTO t VALUES (2)", []).unwrap();
    condemn(&path).unwrap();
    let (again, aside) = open_or_renew(&path, SCHEMA).unwrap();
    assert_eq!((rows(&again), aside), (1, None));
}

#[test]
fn of_several_who_find_the_same_damage_only_one_moves_the_file() {
    let (_folder, path) = database_with_a_row();
    damage(&path, 0, 0xfe);
    let recover = || {
        let (connection, aside) = open_or_renew(&path, SCHEMA).unwrap();
        connection.execute("INSERT INTO t VALUES (1)", []).unwrap();
        aside
    };
    let moved = std::thread::scope(|scope| [(); 8].map(|()| scope.spawn(recover)).map(|rival| rival.join().unwrap()));
    assert_eq!((moved.iter().flatten().count(), rows(&open_or_renew(&path, SCHEMA).unwrap().0)), (1, 8));
}

#[test]
fn a_writer_holds_up_no_open_and_every_wait_ends_with_the_patience() {
    let (folder, path) = database_with_a_row();
    let (writer, start) = (open_or_renew(&path, SCHEMA).unwrap().0, Instant::now());
    writer.execute_batch("BEGIN IMMEDIATE; INSERT INTO t VALUES (2)").unwrap();
    let (reader, _) = open_or_renew_within(&path, SCHEMA, BRIEF).unwrap();
    assert_eq!(rows(&reader), 1);
    assert!(reader.execute("INSERT INTO t VALUES (3)", []).is_err());

    let lock = folder.path().join("a.db.lock");
    let opening = fs::File::open(&lock).unwrap();
    opening.lock_shared().unwrap();
    open_or_renew_within(&path, SCHEMA, BRIEF).unwrap();
    drop(opening);

    let _migrating = Lock::acquire_within(&lock, BRIEF).unwrap();
    assert!(matches!(open_or_renew_within(&path, SCHEMA, BRIEF), Err(Error::Busy(_))));
    assert!(start.elapsed() < Duration::from_secs(8));
}
