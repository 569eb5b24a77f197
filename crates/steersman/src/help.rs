//! The first page of `--help`. The parser would list every command in one run, so they are put in groups here.

use std::fmt::Write;

use clap::Command;

/// Each heading, with its commands.
const GROUPS: [(&str, &str); 7] = [
    ("Every day", "undo diff receipt rule audit status ui doctor"),
    ("Setting up", "connect disconnect config migrate completions"),
    ("Answering what a session shows", "allow forget off on details"),
    ("Lessons", "learn remember lesson search recall report index"),
    ("Skills", "skill curate review evolve proposal"),
    ("Checking and erasing", "guard replay verify plan-gate close-gate purge"),
    ("For hosts to start", "hook mcp"),
];

const EXAMPLES: &str = "\
Examples:
  steersman connect      Connect Claude Code and Codex, if they are installed
  steersman audit        See what this project's past sessions hold
  steersman diff --stat  See which files the last turn changed
  steersman undo         Take that turn back
  steersman rule add use-pnpm 'This project uses pnpm.' --command 'npm install'
  steersman rule add checked 'Check first.' --command 'git commit' --require 'make check'

`steersman help COMMAND` explains one command. The exit status is 0 for success, 1 for a
failed gate or a refusal, and 2 for a wrong call or unreadable input. Data lives in $DSH_HOME, or ~/.dsh.";

/// `parser`, with its commands listed in groups.
pub(crate) fn grouped(parser: Command) -> Command {
    let heading = *parser.get_styles().get_header();
    let mut list = String::new();
    for (title, names) in GROUPS {
        let _ = writeln!(list, "{heading}{title}:{heading:#}");
        for command in names.split(' ').filter_map(|name| parser.find_subcommand(name)) {
            let about = command.get_about().map(ToString::to_string).unwrap_or_default();
            let _ = writeln!(list, "  {:12} {about}", command.get_name());
        }
        list.push('\n');
    }
    parser.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{list}{heading}Options:{heading:#}\n{{options}}\n\n{EXAMPLES}\n"
    ))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn each_command_is_in_one_group() {
        let parser = crate::Cli::command();
        let mut all: Vec<_> = parser.get_subcommands().map(Command::get_name).collect();
        let mut grouped: Vec<_> = GROUPS.iter().flat_map(|(_, names)| names.split(' ')).collect();
        all.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(all, grouped);
    }
}
