use std::io::IsTerminal;
use std::path::PathBuf;

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use clap::ColorChoice;
use snapshots::{Painter, Tone};

use super::undo::Location;
use crate::app::App;
use crate::exit::Exit;
use crate::pager;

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
    let diff = snapshots.diff(&location.working_copy, None, id, &paths)?;
    if app.json {
        return app.print(&diff, []);
    }
    let is_terminal = std::io::stdout().is_terminal();
    let wants_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let has_colour = color == ColorChoice::Always || (color == ColorChoice::Auto && is_terminal && wants_colour);
    let colour = if has_colour { coloured } else { |_, text| text };
    let lines = Painter { colour, language: app.language() }.lines(&diff, stat);
    if is_terminal && !no_pager && pager::page(&location.working_copy, &(lines.join("\n") + "\n")) {
        return Ok(Exit::Success);
    }
    app.print(&diff, lines)
}

fn coloured(tone: Tone, text: String) -> String {
    let style = match tone {
        Tone::Plain => Style::new(),
        Tone::Note => AnsiColor::Yellow.on_default(),
        Tone::Heading => Style::new().bold(),
        Tone::Hunk => AnsiColor::Cyan.on_default(),
        Tone::Added => AnsiColor::Green.on_default(),
        Tone::Removed => AnsiColor::Red.on_default(),
    };
    format!("{style}{text}{style:#}")
}
