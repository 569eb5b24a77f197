//! The `steersman` command line, the `serve` loop that the DSH adapter talks to, and the other hosts' hooks.

mod app;
mod batch;
mod commands;
mod exit;
mod hook;
mod launcher;
mod mcp;
mod pager;
mod profiles;
mod projects;
mod queues;
mod search_backends;
mod serve;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::app::App;
use crate::commands::{
    audit, config, connect, curate, diff, doctor, gates, guard, improve, index, learn, lesson, migrate, purge, recall,
    receipt, remember, replay, report, rule, skill, status, ui, undo,
};
use crate::exit::Exit;

/// Lessons, rules, a guard, undo and delivery gates for Claude Code, Codex and DeepSeek Harness (DSH).
///
/// Start with `steersman connect claude` or `steersman connect codex`, and check with `steersman doctor`.
///
/// Exit status: 0 for success or a passed gate, 1 for a failed gate or a refusal, 2 for a wrong call or unreadable
/// input. Data lives in $DSH_HOME, or ~/.dsh.
#[derive(Parser)]
#[command(name = "steersman", version)]
struct Cli {
    /// Print JSON instead of text
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Add Steersman's hooks, tools and skills to Claude Code or Codex
    Connect(connect::Args),
    /// Take them out again. Your lessons, rules and skills are kept
    Disconnect(connect::Args),
    /// Save a lesson
    Remember(remember::Args),
    /// Show the best matching lessons, however weak
    Search(recall::SearchArgs),
    /// Show exactly the lessons that a prompt would get, and why
    Recall(recall::RecallArgs),
    /// Bring the index of lessons up to date, embed them, and send queued changes to the server
    Index(index::Args),
    /// List, show, archive, restore, move and import lessons
    #[command(subcommand)]
    Lesson(lesson::Verb),
    /// Add, try, list and remove rules, which hold at a command, a write, a read or the end of a turn
    #[command(subcommand)]
    Rule(rule::Verb),
    /// List, compare, pin, restore and lint skills
    #[command(subcommand)]
    Skill(skill::Verb),
    /// Run the curator now, whatever its schedule says
    Curate(curate::Args),
    /// Have a model review the agent's skills, and propose changes
    Review,
    /// Search for a better text for a skill by trying rewrites on tasks, and propose it
    Evolve(improve::EvolveArgs),
    /// List, show, accept and reject proposed changes to skills
    #[command(subcommand)]
    Proposal(improve::Verb),
    /// Judge a shell command without running it. Exits 1 if it would be blocked or need approval
    Guard(guard::Args),
    /// Take back the last turn that changed files, or list the snapshots
    Undo(undo::Args),
    /// Show what the last turn that changed files did to them, as a unified diff
    Diff(diff::Args),
    /// Show what the last turn changed, and how that was checked
    Receipt(receipt::Args),
    /// Check that files exist, and hold a word
    Verify(gates::VerifyArgs),
    /// Check that a plan names two independent verifiers
    PlanGate(gates::PlanArgs),
    /// Check that both verifiers passed the work, lessons were searched and saved, and the files are there
    CloseGate(gates::CloseArgs),
    /// Show what this project's past sessions hold: fixes, untested commits, work at risk. Changes nothing
    Audit(audit::Args),
    /// Show what Steersman would have done in recorded sessions, changing nothing
    Replay(replay::Args),
    /// Learn lessons from your past sessions in DSH, Claude Code and Codex
    Learn(learn::Args),
    /// Show repeated errors, recoveries, the best and worst lessons, and whether lessons help
    Report(report::Args),
    /// Open the dashboard in a browser
    Ui(ui::Args),
    /// Show how the latest sessions are going
    Status(status::Args),
    /// Show each setting and where its value comes from
    Config,
    /// Check the installation, and whether events arrive from each host
    Doctor(doctor::Args),
    /// Take over the lessons and settings of the plugins that Steersman replaces, and update config.yaml
    Migrate(migrate::Args),
    /// Erase a lesson or a skill with its history, or all snapshots, for good
    Purge(purge::Args),
    /// Serve the tools for lessons, rules and skills over standard input and output, for an MCP client to start
    Mcp,
    /// Answer one hook event of Claude Code or Codex from standard input
    Hook {
        #[arg(value_parser = hosts::WITH_HOOKS.map(|host| host.name))]
        host: String,
    },
    /// Print a script that completes these commands in your shell
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    // A hook does not go through the parser, whose complaints would block the host's call.
    let args: Vec<_> = std::env::args_os().skip(1).filter(|arg| arg != "--json").collect();
    if args.first().is_some_and(|verb| verb == "hook") && !args.iter().any(|arg| arg == "--help" || arg == "-h") {
        return hook::run(&args);
    }
    // `serve` is private to the adapter, so it stays out of the help and the completions.
    let outcome = if args == ["serve"] { app::home().and_then(|home| serve::run(&home)) } else { run(Cli::parse()) };
    outcome.unwrap_or_else(|error| report_error(&error)).into()
}

fn report_error(error: &anyhow::Error) -> Exit {
    // The reader has seen enough, as in `steersman lesson list | head`.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return Exit::Success;
    }
    eprintln!("steersman: {error:#}");
    let is_refusal = error.downcast_ref().is_some_and(lessons::Error::is_refusal)
        || error.downcast_ref().is_some_and(skills::Error::is_refusal);
    if is_refusal { Exit::Failed } else { Exit::Unreadable }
}

fn run(Cli { json, command }: Cli) -> anyhow::Result<Exit> {
    let app = || App::open(json);
    match command {
        Command::Connect(args) => connect::connect(&app()?, &args),
        // A fault in our own settings must not keep anyone from leaving.
        Command::Disconnect(args) => connect::disconnect(&App::open_despite_errors(json)?, &args),
        Command::Mcp => mcp::run(&app::home()?),
        Command::Remember(args) => remember::run(&app()?, args),
        Command::Search(args) => recall::search(&app()?, args),
        Command::Recall(args) => recall::recall(&app()?, args),
        Command::Index(args) => index::run(&app()?, &args),
        Command::Lesson(verb) => lesson::run(&app()?, verb),
        Command::Rule(verb) => rule::run(&app()?, verb),
        Command::Skill(verb) => skill::run(&app()?, verb),
        Command::Curate(args) => curate::run(&app()?, &args),
        Command::Review => improve::review(&app()?),
        Command::Evolve(args) => improve::evolve(&app()?, &args),
        Command::Proposal(verb) => improve::proposal(&app()?, verb),
        Command::Guard(args) => guard::run(&app()?, &args),
        Command::Undo(args) => undo::run(&App::open_naming_errors(json)?, args),
        Command::Diff(args) => diff::run(&App::open_naming_errors(json)?, args),
        Command::Receipt(args) => receipt::run(&app()?, args),
        Command::Verify(args) => gates::verify(&app()?, args),
        Command::PlanGate(args) => gates::plan(&app()?, args),
        Command::CloseGate(args) => gates::close(&app()?, args),
        Command::Audit(args) => audit::run(&app()?, &args),
        Command::Replay(args) => replay::run(&app()?, &args),
        Command::Learn(args) => learn::run(&app()?, args),
        Command::Report(args) => report::run(&app()?, &args),
        Command::Ui(args) => ui::run(&app()?, &args),
        Command::Status(args) => status::run(&app()?, &args),
        Command::Config => config::run(&app()?),
        Command::Doctor(args) => doctor::run(&App::open_despite_errors(json)?, &args),
        // It is the cure for a retired key, and checks the rest itself.
        Command::Migrate(args) => migrate::run(&App::open_despite_errors(json)?, &args),
        Command::Purge(args) => purge::run(&app()?, args),
        Command::Hook { .. } => unreachable!("a hook is answered before the command line is parsed"),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "steersman", &mut script);
            io::stdout().write_all(&script)?;
            Ok(Exit::Success)
        }
    }
}
