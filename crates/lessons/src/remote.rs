//! What a search needs of a server.

use crate::LessonId;

/// A server that holds lessons.
pub trait Remote: Send + Sync {
    /// The lessons nearest to `query`. It answers quickly, if only with why it has none.
    fn find(&self, query: &str) -> std::result::Result<Vec<Found>, String>;
}

/// A lesson on a server.
#[derive(Clone, Debug)]
pub struct Found {
    /// Where it would lie in a store.
    pub id: LessonId,
    /// The teammate who shared it, or `None` for one of the user's own.
    pub author: Option<String>,
    /// Its Markdown.
    pub text: String,
    /// How near it is to the query: 0 for an unrelated text, and 1 for the same.
    pub meaning: f64,
}
