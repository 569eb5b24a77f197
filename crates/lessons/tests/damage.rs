//! The index and the vector cache are two files, and damage to one costs nothing of the other.

use std::fs;
use std::path::PathBuf;

use lessons::{Config, Embedder, LessonId, Library, Role};
use store::Home;
use tempfile::TempDir;

const LESSON: &str = "entities/mem_db.md";
/// Damage from the first byte shows on opening, and from the second page only in a query.
const DEPTHS: [usize; 2] = [0, 4096];

struct Model;

impl Embedder for Model {
    fn id(&self) -> &str {
        "constant"
    }

    fn embed(&self, _: &str, _: Role) -> Result<Vec<f32>, String> {
        Ok(vec![1.0])
    }
}

/// A home with one lesson, indexed and embedded.
struct World(TempDir);

impl World {
    fn new() -> Self {
        let world = Self(tempfile::tempdir().unwrap());
        store::write(&world.library().root().join(LESSON), "pgbouncer listens on 6432").unwrap();
        assert_eq!(world.embeddings_needed(), 1);
        world
    }

    fn library(&self) -> Library {
        Library::open(&Home::new(self.0.path()), &Config::default()).unwrap()
    }

    fn embeddings_needed(&self) -> usize {
        let (library, mut needed) = (self.library(), 0);
        library.refresh(|_, _| ()).unwrap();
        library.use_model(Box::new(Model)).unwrap();
        library.embed(|_, total| needed = total).unwrap();
        needed
    }

    fn files(&self, ending: &str) -> Vec<PathBuf> {
        let files = fs::read_dir(Home::new(self.0.path()).own("index")).unwrap().map(|file| file.unwrap().path());
        files.filter(|file| file.to_string_lossy().ends_with(ending)).collect()
    }

    fn vectors(&self) -> PathBuf {
        self.files(".vectors.db").remove(0)
    }

    fn index(&self) -> PathBuf {
        self.files(".db").into_iter().find(|file| *file != self.vectors()).unwrap()
    }

    fn kept(&self) -> Vec<Vec<u8>> {
        self.files(".damaged").iter().map(|file| fs::read(file).unwrap()).collect()
    }
}

fn damage(file: PathBuf, from: usize) -> Vec<u8> {
    let mut bytes = fs::read(&file).unwrap();
    bytes[from..].fill(0x5a);
    fs::write(file, &bytes).unwrap();
    bytes
}

#[test]
fn a_damaged_index_is_kept_and_costs_no_vector() {
    for from in DEPTHS {
        let world = World::new();
        let (vectors, damaged) = (fs::read(world.vectors()).unwrap(), damage(world.index(), from));
        assert_eq!(world.embeddings_needed(), 0);
        assert_eq!(world.library().count().unwrap(), 1);
        assert!(world.kept() == [damaged] && fs::read(world.vectors()).unwrap() == vectors);
    }
}

#[test]
fn a_damaged_vector_cache_is_kept_and_leaves_the_index_alone() {
    for from in DEPTHS {
        let world = World::new();
        let (index, damaged) = (fs::read(world.index()).unwrap(), damage(world.vectors(), from));
        assert_eq!([world.embeddings_needed(), world.embeddings_needed()], [1, 0]);
        assert!(world.kept() == [damaged] && fs::read(world.index()).unwrap() == index);
    }
}

#[test]
fn two_libraries_on_one_damaged_index_set_it_aside_once() {
    let world = World::new();
    damage(world.index(), 4096);
    for library in [world.library(), world.library()] {
        assert_eq!(library.search_words("pgbouncer", None, 5).unwrap().len(), 1);
    }
    assert_eq!((world.kept().len(), world.files(".damaged.2").len()), (1, 0));
}

#[test]
fn a_purge_erases_the_kept_copies() {
    for from in DEPTHS {
        let world = World::new();
        for _ in 0..2 {
            damage(world.index(), from);
            world.embeddings_needed();
        }
        assert_eq!(world.files(".damaged.2").len(), 1);
        damage(world.vectors(), from);
        world.library().purge(&LessonId::at(LESSON.to_owned()).unwrap()).unwrap();
        let left = world.files("");
        assert!(left.iter().all(|file| !file.to_string_lossy().contains(".damaged")), "{left:?}");
    }
}
