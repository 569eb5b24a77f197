//! Lessons: short Markdown notes that come back when a prompt needs them.
//!
//! The files are the truth. A [`Library`] reads and writes them, and keeps an index that can be deleted at any time.
//! [`Library::search`] ranks however weak the matches are; [`Library::recall`] adds a threshold and a budget, so that
//! most prompts get nothing. [`wording`] holds every text that this part shows to the model.

mod archive_search;
mod config;
mod context;
mod error;
mod excerpt;
mod export;
mod following;
mod freshness;
mod id;
mod import;
mod index;
mod indexing;
mod known_failures;
mod learnt;
mod lesson;
mod library;
mod masks;
mod meaning;
mod migration;
mod moving;
mod naming;
mod paste;
mod protected;
mod quote;
mod rank;
mod recall;
mod rehearsal;
mod reminder;
mod remote;
mod repository;
mod rule;
mod runbook;
mod search;
mod siblings;
mod tidy;
mod trigger;
mod vector_cache;
mod watch;
mod withdrawn;
pub mod wording;
mod writing;

pub use config::{Config, MAX_LESSON_BYTES};
pub use context::Context;
pub use error::{Error, Result};
pub use export::Export;
pub use id::{Kind, LessonId, Scope};
pub use import::Import;
pub use index::{Entry, Fault};
pub use known_failures::{KnownFailure, KnownFailures};
pub use learnt::Learnt;
pub use lesson::Lesson;
pub use library::Library;
pub use meaning::{Embedder, Role};
pub use protected::ProtectedChange;
pub use recall::{Audience, Recall, Recalled, Why};
pub use rehearsal::Rehearsal;
pub use reminder::Reminder;
pub use remote::{Found, Remote};
pub use rule::RuleLesson;
pub use runbook::{Line, Runbook};
pub use search::Hit;
pub use writing::{Draft, Saved, Source};
