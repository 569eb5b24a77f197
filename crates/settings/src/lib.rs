//! The settings: one flat map, made of each part's own struct.

mod config;
mod layers;
mod predecessors;
mod schema;

pub use config::{Config, LanguageSetting};
pub use layers::{Setting, Settings, Source};
pub use predecessors::{FLYWHEEL, PREDECESSORS, Predecessor};
pub use schema::{json_schema, reference};
