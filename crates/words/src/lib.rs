//! What people read. Each language has one catalogue of Fluent messages, in `locales`.
//!
//! A [`Text`] is a message as data: it can be stored, and is worded when it is shown. [`say!`] words one at once.

mod catalogue;
mod language;
mod text;

pub use catalogue::{Template, parsed_areas, templates};
pub use language::Language;
pub use text::Text;

/// The message with this id as a [`Text`]. An argument is `name = value`, or a variable of that name.
#[macro_export]
macro_rules! text {
    (@value $name:ident) => { $crate::Text::from(&$name) };
    (@value $name:ident, $value:expr) => { $crate::Text::from($value) };
    ($id:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::Text::message($id, [$((stringify!($name), $crate::text!(@value $name $(, $value)?))),*])
    };
}

/// As [`text!`], worded in a language.
#[macro_export]
macro_rules! say {
    ($language:expr, $($message:tt)+) => { $crate::text!($($message)+).to($language) };
}
