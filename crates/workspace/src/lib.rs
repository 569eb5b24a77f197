//! What the disk and git say about the folder that an agent works in.

mod disk;
mod folder;
mod git;
mod hidden_edits;
mod locator;
mod project;
mod status;

pub use disk::Disk;
pub use folder::Folder;
pub use git::{git_bytes, without_filters};
pub use project::Project;
