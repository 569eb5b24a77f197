//! What the disk and git say about the folder that an agent works in.

mod disk;
mod folder;
mod git;
mod locator;
mod project;
mod status;
mod status_cache;
mod working_copy;

pub use disk::Disk;
pub use folder::Folder;
pub use git::{Git, GitError};
pub use project::Project;
pub use status::{MAX_PATHSPECS, Purpose, StatusEntry, StatusReader};
pub use working_copy::{GitFolders, is_too_wide, is_working_copy, working_copy_for_session, working_copy_of};
