//! The settings: one flat map, made of each part's own struct.

mod config;
mod fallback;
mod layers;
mod loading;
mod predecessors;
mod remembered;
mod retired;
mod schema;

pub use config::{Config, LanguageSetting};
pub use layers::{Setting, Settings, Source};
pub use predecessors::{FLYWHEEL, PREDECESSORS, Predecessor};
pub use retired::upgrade;
pub use schema::{json_schema, reference};
