//! Everything that reaches the disk goes through here, so that no file is ever half written or lost.
//!
//! [`write`] replaces a file atomically, [`History`] keeps what it replaced, and a [`Lock`] makes the two one step
//! among several processes. [`Document`] reads Markdown as people write it, and [`database`] opens versioned SQLite.

mod case;
pub mod database;
mod document;
mod error;
pub mod executable;
mod files;
mod history;
mod home;
mod lock;
mod mark;
pub mod private;
pub mod yaml;

pub use case::{Case, as_listed};
pub use document::Document;
pub use error::{AtPath, Error, Result};
pub use files::{decode, read_bytes, read_tail, read_text, slashed, write, write_private};
pub use history::{DELETED_BY_HAND, History, Snapshot, Version, snapshot};
pub use home::Home;
pub use lock::Lock;
pub use mark::Mark;
