//! What the disk and git say about the folder that an agent works in.

mod disk;
mod git;
mod project;

pub use disk::Disk;
pub use project::Project;
