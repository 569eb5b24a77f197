//! What the disk and git say about the folder that an agent works in.

mod disk;
mod folder;
mod git;
mod hidden_edits;
mod locator;
mod project;
mod status;
mod working_copy;

pub use disk::Disk;
pub use folder::Folder;
pub use git::{Git, GitError, without_filters};
pub use hidden_edits::edited_in_hiding;
pub use project::Project;
pub use working_copy::{GitFolders, is_too_wide, working_copy};
