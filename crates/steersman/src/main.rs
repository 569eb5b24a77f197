//! The `steersman` command line, the `serve` loop that the DSH adapter talks to, and the other hosts' hooks.

mod app;
mod batch;
mod commands;
mod exit;
mod help;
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

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::app::App;
use crate::commands::{
    audit, chat, config, connect, curate, diff, doctor, gates, guard, improve, index, learn, lesson, migrate, purge,
    recall, receipt, remember, replay, report, rule, skill, status, ui, undo,
};
use crate::exit::Exit;

/// Your rules hold, "done" is checked, any turn can be taken back, and fixes are remembered, in Claude Code, Codex and
/// DeepSeek Harness (DSH)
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
    /// Add Steersman to Claude Code and Codex
    Connect(connect::Args),
    /// Take it out again. Your lessons, rules and skills are kept
    Disconnect(connect::Args),
    /// Let a stopped call run once
    Allow {
        /// The id that was shown when it was stopped
        id: String,
    },
    /// Withdraw a lesson or a rule, so that it is not learnt again
    Forget { name: String },
    /// Turn recall, learning and notices off for the latest session here
    Off,
    /// Turn them on again
    On,
    /// Show the control loop's figures for the latest session here
    Details,
    /// Save a lesson
    Remember(remember::Args),
    /// Show the best matching lessons, however weak
    Search(recall::SearchArgs),
    /// Show exactly the lessons that a prompt would get, and why
    Recall(recall::RecallArgs),
    /// Update the index of lessons, and send queued changes to the server
    Index(index::Args),
    /// List, show, archive, restore, move and import lessons
    #[command(subcommand)]
    Lesson(lesson::Verb),
    /// List, add, try and remove your rules
    #[command(alias = "rules")]
    Rule {
        #[command(subcommand)]
        verb: Option<rule::Verb>,
    },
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
    /// Check the verdicts, the use of lessons and the files of finished work
    CloseGate(gates::CloseArgs),
    /// Find fixes, untested commits and work at risk in this project's past sessions
    Audit(audit::Args),
    /// Show what Steersman would have done in recorded sessions, changing nothing
    Replay(replay::Args),
    /// Learn lessons from your past sessions in DSH, Claude Code and Codex
    Learn(learn::Args),
    /// Show repeated errors, the best and worst lessons, and whether they help
    Report(report::Args),
    /// Open the dashboard in a browser
    Ui(ui::Args),
    /// Show how the latest sessions are going
    Status(status::Args),
    /// Show each setting and where its value comes from
    Config,
    /// Check the installation, and whether events arrive from each host
    Doctor(doctor::Args),
    /// Take over from the plugins that Steersman replaces, and update config.yaml
    Migrate(migrate::Args),
    /// Erase a lesson or a skill with its history, or all snapshots, for good
    Purge(purge::Args),
    /// Serve the tools for lessons, rules and skills to an MCP client
    Mcp {
        /// The host that starts it from the plugin
        #[arg(long, value_name = "HOST", value_parser = connect::host())]
        plugin: Option<hosts::setup::Host>,
    },
    /// Answer one hook event of Claude Code or Codex from standard input
    Hook {
        #[arg(value_parser = hosts::WITH_HOOKS.map(|host| host.name))]
        host: String,
        /// The plugin has sent it, so stand back if `connect` has added a hook too
        #[arg(long)]
        plugin: bool,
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
    let outcome = if args == ["serve"] { app::home().and_then(|home| serve::run(&home)) } else { run(parse()) };
    outcome.unwrap_or_else(|error| report_error(&error)).into()
}

fn parse() -> Cli {
    Cli::from_arg_matches(&help::grouped(Cli::command()).get_matches()).unwrap_or_else(|error| error.exit())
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
        Command::Mcp { plugin } => mcp::run(&app::home()?, plugin),
        Command::Allow { id } => chat::allow(&App::open_naming_errors(json)?, &id),
        Command::Forget { name } => chat::forget(&app()?, &name),
        Command::Off => chat::in_latest_session(&app()?, "off"),
        Command::On => chat::in_latest_session(&app()?, "on"),
        Command::Details => chat::in_latest_session(&app()?, "details"),
        Command::Remember(args) => remember::run(&app()?, args),
        Command::Search(args) => recall::search(&app()?, args),
        Command::Recall(args) => recall::recall(&app()?, args),
        Command::Index(args) => index::run(&app()?, &args),
        Command::Lesson(verb) => lesson::run(&app()?, verb),
        Command::Rule { verb } => rule::run(&app()?, verb.unwrap_or(rule::Verb::List)),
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
        Command::Audit(args) => audit::run(&App::open_without_writing(json)?, &args),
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
