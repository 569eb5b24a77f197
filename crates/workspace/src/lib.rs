//! What the disk and git say about the folder that an agent works in.

mod git;
mod project;

pub use project::Project;
