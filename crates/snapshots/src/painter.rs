//! A diff as a person reads it, in a terminal or a chat.

use trace::Language;
use words::say;

use crate::{Diff, Difference, FileDiff, wording};

/// The longest bar of `--stat`.
const BAR: usize = 40;

/// What a piece of a diff's text is.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Tone {
    Plain,
    Note,
    Heading,
    Hunk,
    Added,
    Removed,
}

/// Words a diff.
pub struct Painter {
    /// Marks a piece of text as what it is.
    pub colour: fn(Tone, String) -> String,
    /// The language of the notes around it.
    pub language: Language,
}

impl Painter {
    /// A file's own control characters must not reach the terminal.
    fn paint(&self, tone: Tone, text: &str) -> String {
        let text = text.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}");
        (self.colour)(tone, text)
    }

    /// All of it, or with `stat` only how many lines each file has gained and lost.
    pub fn lines(&self, Diff { prompt, before, files, unsure }: &Diff, stat: bool) -> Vec<String> {
        let mut lines = vec![self.paint(Tone::Note, &wording::title(prompt, before, self.language))];
        lines.extend(if stat { self.stat(files) } else { files.iter().flat_map(|file| self.patch(file)).collect() });
        lines.extend((!unsure.is_empty()).then(|| self.paint(Tone::Note, &wording::unshown(unsure, self.language))));
        lines
    }

    fn patch(&self, FileDiff { path, change, modes, difference, .. }: &FileDiff) -> Vec<String> {
        let side = |letter, is_missing| if is_missing { "/dev/null".to_owned() } else { format!("{letter}/{path}") };
        let mut heading = vec![format!("diff a/{path} b/{path}")];
        heading.extend(modes.iter().flat_map(|(old, new)| [format!("old mode {old:o}"), format!("new mode {new:o}")]));
        heading.push(format!("--- {}", side("a", *change == "added")));
        heading.push(format!("+++ {}", side("b", *change == "removed")));
        let line = |line: &str| match line.chars().next() {
            Some('@') => self.paint(Tone::Hunk, line),
            Some('+') => self.paint(Tone::Added, line),
            Some('-') => self.paint(Tone::Removed, line),
            _ => self.paint(Tone::Plain, line),
        };
        let mut lines: Vec<_> = heading.iter().map(|line| self.paint(Tone::Heading, line)).collect();
        match difference {
            Difference::Text(hunks) if !hunks.is_empty() || modes.is_some() || *change != "edited" => {
                lines.extend(hunks.lines().map(line));
            }
            hidden => lines.push(wording::why_hidden(hidden, self.language)),
        }
        lines
    }

    fn stat(&self, files: &[FileDiff]) -> Vec<String> {
        let width = files.iter().map(|file| file.path.chars().count()).max().unwrap_or_default();
        let most = files.iter().map(|file| file.added + file.removed).max().unwrap_or_default().max(BAR);
        let bar = |tone, mark: &str, lines: usize| self.paint(tone, &mark.repeat((lines * BAR).div_ceil(most)));
        let line = |FileDiff { path, added, removed, .. }: &FileDiff| {
            let name = self.paint(Tone::Plain, &format!("{path:width$}"));
            format!(
                " {name} | {:>4} {}{}",
                added + removed,
                bar(Tone::Added, "+", *added),
                bar(Tone::Removed, "-", *removed)
            )
        };
        let (added, removed) = files.iter().fold((0, 0), |sums, file| (sums.0 + file.added, sums.1 + file.removed));
        let total = format!(" {}", say!(self.language, "undo-diff-total", count = files.len(), added, removed));
        files.iter().map(line).chain([total]).collect()
    }
}
