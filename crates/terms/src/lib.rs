//! The words of a text in any script, as they are searched and compared. Pure.

mod routine;
mod stop_words;
mod term_set;
mod tokenizer;
mod vocabulary;
mod writing;

pub use routine::{asks_how, is_everyday, is_follow_up, is_routine};
pub use tokenizer::{Tokenizer, is_unspaced, lone_word};
pub use vocabulary::Vocabulary;
pub use writing::Writing;
