//! DSH's calls, results and messages, whether they come from the adapter or from a log.

use engine::Event;
use shell::Dialect;
use trace::{Ending, Intent, Invocation, Report};

use super::markers::{self, Sign, Source};
use super::tools::TOOLS;
use super::wire::{Entering, Execution, ToolResult};
use crate::tools;

/// The tools that run a command line.
pub const SHELL_TOOLS: [&str; 3] = ["bash", "pwsh", "terminal_send"];
/// In code mode the model calls only this.
const CODE_TOOL: &str = "run_code";
/// The persistent shell says this before the output, and not after it.
const PERSISTENT_TIMEOUT: &str = "Your command timed out after ";

trace::patterns! {
    /// What stands where some of the output was left out.
    GAP = r"<response clipped><NOTE>[^\n]*?</NOTE>|(?m:^)\[output truncated; full output: [^\n]*\]\n";
    /// The last line of a result that was too long to show.
    SPILLED = r"\(Omitted [^\n]* Full formatted result stored at: ([^\n]+?)\. [^\n]*\)\s*$";
    SKILL_FOLDER = r"(?m)^Base directory for this skill: (.*)$";
}

pub(super) fn call(Execution { call_id, within, name, arguments }: Execution) -> Invocation {
    // The two shells share a name. The one that starts afresh each time refuses a call without a description.
    let is_persistent = arguments.as_object().is_some_and(|fields| fields.keys().eq(["command"]));
    let mut call = Invocation { within, ..tools::invocation(&[TOOLS], call_id, name, arguments) };
    let text = |name: &str| call.arguments[name].as_str().unwrap_or_default().to_owned();
    match call.tool.as_str() {
        CODE_TOOL => call.intent = Intent::Delegate,
        "bash" | "pwsh" if is_persistent => call.lasting_shell = Some(call.tool.clone()),
        "terminal_send" if text("text").trim().is_empty() => call.intent = Intent::Wait,
        "terminal_send" if call.arguments["submit"] != false || text("text").ends_with(['\n', '\r']) => {
            call.intent = Intent::Shell { command: text("text"), dialect: Dialect::Bash, abridged: false };
            call.lasting_shell = Some(text("sessionId"));
        }
        "job_output" if text("job_id").starts_with("subagent") => call.intent = Intent::Subagent { waits: true },
        _ => {}
    }
    call
}

/// The result of a call, and then what it has done to a shell that outlives it.
pub(super) fn result(call: Invocation, ToolResult { is_error, code, text }: ToolResult) -> Vec<Event> {
    let source = match call.tool.as_str() {
        "bash" | "pwsh" => Some(Source::Shell),
        "job_output" => Some(Source::Job),
        "terminal_send" => Some(Source::Terminal),
        _ => None,
    };
    let opened = opened_terminal(&call, &text);
    let (report, is_reset) = match source {
        _ if is_error => {
            let resets = source == Some(Source::Shell) && code.as_deref() == Some("ABORTED");
            (Report { ending: tools::error_ending(code, &text), output: text, job: None }, resets)
        }
        Some(source) => command_result(&call, source, &stored_result(&text).unwrap_or(text)),
        // The shell of an MCP server tells no status.
        None if matches!(call.intent, Intent::Shell { .. }) => {
            (Report { ending: Ending::Unreported, output: text, job: None }, false)
        }
        None => (Report { ending: Ending::Exited { status: 0 }, output: text, job: None }, false),
    };
    let reset = call.lasting_shell.clone().filter(|_| is_reset).map(|shell| Event::ShellReset { shell });
    [Event::Result(call, report)].into_iter().chain(opened).chain(reset).collect()
}

fn stored_result(text: &str) -> Option<String> {
    let spilled = text.contains(" stored at: ").then(|| SPILLED.captures(text))??;
    tools::stored_output(&spilled[1])
}

fn opened_terminal(call: &Invocation, text: &str) -> Option<Event> {
    let id = text.strip_prefix("started terminal session ").filter(|_| call.tool == "terminal_open")?;
    let folder = call.arguments["cwd"].as_str().unwrap_or_default().to_owned();
    Some(Event::ShellOpened { shell: id.split_whitespace().next()?.to_owned(), folder })
}

/// What came of a command, and whether its shell was reset.
fn command_result(call: &Invocation, source: Source, text: &str) -> (Report, bool) {
    if call.arguments["run_in_background"] == true
        && let Some(job) = text.strip_prefix("started background job ")
    {
        return (Report { ending: Ending::Running, output: String::new(), job: markers::job_id(job) }, false);
    }
    let (mut output, mut signs) = markers::split(text, source);
    let is_reset = signs.contains(&Sign::Reset);
    if is_reset && output.starts_with(PERSISTENT_TIMEOUT) {
        output = output.split_once('\n').map_or("", |(_, partial)| partial);
        signs.push(Sign::Ended(Ending::TimedOut));
    }
    let started = signs.iter().find_map(|sign| if let Sign::Job(id) = sign { Some(id.clone()) } else { None });
    let is_all_elsewhere = signs == [Sign::Spilled] && output.trim().is_empty();
    let ending = match told_ending(&signs) {
        _ if started.is_some() => Ending::Running,
        Some(ending) => ending,
        // Only the shell's silence about the status means 0.
        None if source == Source::Shell && !is_all_elsewhere => Ending::Exited { status: 0 },
        // A job that is not known to have ended may still be heard of.
        None if source == Source::Job => Ending::Running,
        None => Ending::Unreported,
    };
    let job = call.arguments["job_id"].as_str().map(String::from).or(started);
    (Report { ending, output: without_gaps(output), job }, is_reset)
}

/// Why a command was cut short says more than its status. Of two statuses, the earlier is the command's own output.
fn told_ending(signs: &[Sign]) -> Option<Ending> {
    let is_told = |ending: &Ending| signs.contains(&Sign::Ended(ending.clone()));
    let last =
        || signs.iter().find_map(|sign| if let Sign::Ended(ending) = sign { Some(ending.clone()) } else { None });
    [Ending::Stopped, Ending::TimedOut].into_iter().find(is_told).or_else(last)
}

fn without_gaps(output: &str) -> String {
    let has_gaps = output.contains("<response clipped>") || output.contains("[output truncated;");
    if has_gaps { GAP.replace_all(output, "").into_owned() } else { output.to_owned() }
}

/// What the user has typed in these messages, if anything.
pub(super) fn prompt(messages: &[Entering]) -> Option<String> {
    let typed = messages.iter().filter(|message| message.source["kind"] == "user");
    let texts: Vec<_> = typed.map(|message| message.text.as_str()).collect();
    (!texts.is_empty()).then(|| texts.join("\n"))
}

/// The end of a background job, if this message is DSH's word of one.
pub(super) fn job_end(Entering { source, text }: &Entering) -> Option<Report> {
    let is_about_a_job = source["kind"] == "tool-jobs" || source["plugin"] == "tool-jobs";
    let job = text.strip_prefix("background job ").filter(|_| is_about_a_job)?;
    let (_, status) = text.rsplit_once("[status: ")?;
    Some(Report { ending: markers::job_ending(status), output: String::new(), job: markers::job_id(job) })
}

/// The instruction files that DSH has loaded, if this message carries them.
pub(super) fn instructions(Entering { source, text }: &Entering) -> Option<Event> {
    let is_instructions = source["kind"] == "agent-instructions" || source["plugin"] == "agent-instructions";
    let mut changes = source["changes"].as_array().into_iter().flatten();
    let replaces = source["baseline"] == true || changes.any(|change| change["action"] != "set");
    is_instructions.then(|| Event::Instructed { text: text.clone(), replaces })
}

/// The folder of the skill that DSH has loaded as `text`.
pub(super) fn skill_folder(text: &str) -> Option<String> {
    Some(SKILL_FOLDER.captures(text)?[1].replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"))
}
