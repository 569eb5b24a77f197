use std::io::IsTerminal;
use std::path::PathBuf;

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use clap::ColorChoice;
use snapshots::{Diff, Difference, FileDiff, wording};
use trace::Language;

use super::undo::Location;
use crate::app::App;
use crate::exit::Exit;
use crate::pager;

/// The longest bar of `--stat`.
const BAR: usize = 40;
const HEADING: Style = Style::new().bold();
const NOTE: Style = AnsiColor::Yellow.on_default();
const HUNK: Style = AnsiColor::Cyan.on_default();
const ADDED: Style = AnsiColor::Green.on_default();
const REMOVED: Style = AnsiColor::Red.on_default();

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A snapshot from `undo --list`, then files and folders. Write a file that is named like a number as ./12
    #[arg(value_name = "ID or PATH")]
    words: Vec<PathBuf>,
    /// Show only how many lines each file has gained and lost
    #[arg(long)]
    stat: bool,
    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value_t, num_args = 0..=1, require_equals = true, default_missing_value = "always")]
    color: ColorChoice,
    /// Print to the terminal itself, not through git's pager
    #[arg(long)]
    no_pager: bool,
}

pub(crate) fn run(app: &App, Args { words, stat, color, no_pager }: Args) -> Result<Exit> {
    let snapshots = app.snapshots();
    let location = Location::here(&snapshots)?;
    let id = words.first().and_then(|word| word.to_str()).filter(|word| word.parse::<u64>().is_ok());
    let paths: Vec<_> = words.iter().skip(id.iter().count()).map(|path| location.name(path)).collect();
    let diff = snapshots.diff(&location.working_copy, id, &paths)?;
    if app.json {
        return app.print(&diff, []);
    }
    let is_terminal = std::io::stdout().is_terminal();
    let wants_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let has_colour = color == ColorChoice::Always || (color == ColorChoice::Auto && is_terminal && wants_colour);
    let lines = Painter { has_colour, language: app.language() }.lines(&diff, stat);
    if is_terminal && !no_pager && pager::page(&location.working_copy, &(lines.join("\n") + "\n")) {
        return Ok(Exit::Success);
    }
    app.print(&diff, lines)
}

struct Painter {
    has_colour: bool,
    language: Language,
}

impl Painter {
    /// A file's own control characters must not reach the terminal.
    fn paint(&self, style: Style, text: &str) -> String {
        let text = text.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}");
        if self.has_colour { format!("{style}{text}{style:#}") } else { text }
    }

    fn lines(&self, Diff { prompt, before, files, unsure }: &Diff, stat: bool) -> Vec<String> {
        let mut lines = vec![self.paint(NOTE, &wording::title(prompt, before, self.language))];
        lines.extend(if stat { self.stat(files) } else { files.iter().flat_map(|file| self.patch(file)).collect() });
        lines.extend((!unsure.is_empty()).then(|| self.paint(NOTE, &wording::unshown(unsure, self.language))));
        lines
    }

    fn patch(&self, FileDiff { path, change, modes, difference, .. }: &FileDiff) -> Vec<String> {
        let side = |letter, is_missing| if is_missing { "/dev/null".to_owned() } else { format!("{letter}/{path}") };
        let mut heading = vec![format!("diff a/{path} b/{path}")];
        heading.extend(modes.iter().flat_map(|(old, new)| [format!("old mode {old:o}"), format!("new mode {new:o}")]));
        heading.push(format!("--- {}", side("a", *change == "added")));
        heading.push(format!("+++ {}", side("b", *change == "removed")));
        let line = |line: &str| match line.chars().next() {
            Some('@') => self.paint(HUNK, line),
            Some('+') => self.paint(ADDED, line),
            Some('-') => self.paint(REMOVED, line),
            _ => self.paint(Style::new(), line),
        };
        let mut lines: Vec<_> = heading.iter().map(|line| self.paint(HEADING, line)).collect();
        match difference {
            Difference::Text(hunks) if !hunks.is_empty() || modes.is_some() || *change != "edited" => {
                lines.extend(hunks.lines().map(line));
            }
            hidden => lines.push(wording::why_hidden(hidden, self.language).to_owned()),
        }
        lines
    }

    fn stat(&self, files: &[FileDiff]) -> Vec<String> {
        let width = files.iter().map(|file| file.path.chars().count()).max().unwrap_or_default();
        let most = files.iter().map(|file| file.added + file.removed).max().unwrap_or_default().max(BAR);
        let bar = |style, mark: &str, lines: usize| self.paint(style, &mark.repeat((lines * BAR).div_ceil(most)));
        let line = |FileDiff { path, added, removed, .. }: &FileDiff| {
            let name = self.paint(Style::new(), &format!("{path:width$}"));
            format!(" {name} | {:>4} {}{}", added + removed, bar(ADDED, "+", *added), bar(REMOVED, "-", *removed))
        };
        let (added, removed) = files.iter().fold((0, 0), |sums, file| (sums.0 + file.added, sums.1 + file.removed));
        let count = files.len();
        let total = self.language.pick(
            format!(" {count} {} changed, +{added} -{removed}", if count == 1 { "file" } else { "files" }),
            format!(" {count} 个文件有改动，+{added} -{removed}"),
        );
        files.iter().map(line).chain([total]).collect()
    }
}
