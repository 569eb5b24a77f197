//! Tables of the ways in which one thing is said.

use std::sync::OnceLock;

use regex::Regex;

/// A name, a pattern, and an example that the pattern matches.
type Row = (&'static str, &'static str, &'static str);

/// Rows that are searched as one pattern, in which an earlier row wins over a later one.
pub struct Phrases {
    rows: &'static [Row],
    is_anchored: bool,
    regex: OnceLock<Regex>,
}

impl Phrases {
    /// Phrases that count wherever they stand.
    pub const fn anywhere(rows: &'static [Row]) -> Self {
        Self { rows, is_anchored: false, regex: OnceLock::new() }
    }

    /// Phrases that count only at the start of a text.
    pub const fn leading(rows: &'static [Row]) -> Self {
        Self { rows, is_anchored: true, regex: OnceLock::new() }
    }

    fn compile(&self, rows: &[Row]) -> Regex {
        let patterns: Vec<_> = rows.iter().map(|(_, pattern, _)| format!("(?:{pattern})")).collect();
        // Chinese puts no space before a Latin word, and the ASCII boundary also keeps the fast engine in use.
        let any = patterns.join("|").replace(r"\b", r"(?-u:\b)");
        let anchor = if self.is_anchored { "^" } else { "" };
        Regex::new(&format!("{anchor}(?:{any})")).expect("a built-in pattern is valid")
    }

    /// The example of each row.
    pub fn examples(&self) -> impl Iterator<Item = &'static str> {
        self.rows.iter().map(|(_, _, example)| *example)
    }

    /// Panics unless each row matches its own example.
    pub fn check_examples(&self) {
        for row @ (name, _, example) in self.rows {
            assert!(self.compile(&[*row]).is_match(example), "the row \"{name}\" misses \"{example}\"");
        }
    }
}

impl std::ops::Deref for Phrases {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        self.regex.get_or_init(|| self.compile(self.rows))
    }
}

/// Declares tables of [`Phrases`], and the test of their examples.
#[macro_export]
macro_rules! phrases {
    ($($(#[$doc:meta])* $vis:vis $name:ident $place:ident { $($row:literal: $pattern:literal => $example:literal,)+ })+) => {
        $(
            $(#[$doc])*
            $vis static $name: $crate::Phrases =
                $crate::Phrases::$place(&[$(($row, $pattern, $example)),+]);
        )+

        #[test]
        fn each_row_matches_its_example() {
            $($name.check_examples();)+
        }
    };
}
