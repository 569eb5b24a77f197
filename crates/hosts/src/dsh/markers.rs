//! The lines that DSH adds after a command's output.

use trace::Ending;

/// What wrote a result. Each has markers of its own, and another's are only something that the command printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Shell,
    Job,
    Terminal,
}

/// What a marker tells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    Ended(Ending),
    /// The command goes on as this job.
    Job(String),
    /// The persistent shell was replaced by a new one.
    Reset,
    /// Some of the result is elsewhere.
    Spilled,
    Nothing,
}

struct Marker {
    #[cfg_attr(not(test), expect(dead_code, reason = "it names the row for the reader, and in a failing test"))]
    name: &'static str,
    from: &'static [Source],
    /// The line starts with this.
    start: &'static str,
    /// Reads the rest of the line.
    read: fn(&str) -> Option<Sign>,
    #[cfg_attr(not(test), expect(dead_code, reason = "it is for the reader, and for the test"))]
    example: &'static str,
}

const SHELL: &[Source] = &[Source::Shell];
const SHELL_OR_JOB: &[Source] = &[Source::Shell, Source::Job];
const TERMINAL: &[Source] = &[Source::Terminal];
const ANY: &[Source] = &[Source::Shell, Source::Job, Source::Terminal];

const MARKERS: &[Marker] = &[
    Marker { name: "exit status", from: SHELL, start: "[exit code: ", read: status, example: "[exit code: 2]" },
    Marker {
        name: "persistent shell's exit status",
        from: SHELL,
        start: "[Command finished with exit code ",
        read: status,
        example: "[Command finished with exit code 1]",
    },
    Marker {
        name: "persistent shell exited",
        from: SHELL,
        start: "[shell exited: code ",
        read: status,
        example: "[shell exited: code 3]",
    },
    Marker {
        name: "persistent shell vanished",
        from: SHELL,
        start: "[shell exited]",
        read: |_| Some(Sign::Ended(Ending::Unreported)),
        example: "[shell exited]",
    },
    Marker {
        name: "persistent shell killed",
        from: SHELL,
        start: "[shell killed by signal: ",
        read: |_| Some(Sign::Ended(exited(None))),
        example: "[shell killed by signal: SIGKILL]",
    },
    Marker {
        name: "persistent shell reset",
        from: SHELL,
        start: "The persistent ",
        read: |rest| rest.contains(" shell was reset;").then_some(Sign::Reset),
        example: "The persistent bash shell was reset; the next bash call starts from the workspace.",
    },
    Marker {
        name: "killed",
        from: SHELL,
        start: "[killed by signal: ",
        read: |_| Some(Sign::Ended(exited(None))),
        example: "[killed by signal: SIGSEGV]",
    },
    Marker {
        name: "timed out",
        from: SHELL,
        start: "[timed out after ",
        read: |_| Some(Sign::Ended(Ending::TimedOut)),
        example: "[timed out after 60000ms]",
    },
    Marker {
        name: "stopped from outside",
        from: SHELL,
        start: "[stopped: ",
        read: |_| Some(Sign::Ended(Ending::Stopped)),
        example: "[stopped: by the user]",
    },
    Marker {
        name: "denied by the sandbox",
        from: SHELL_OR_JOB,
        start: "[sandbox: file access denied",
        read: |_| Some(Sign::Ended(Ending::Stopped)),
        example: "[sandbox: file access denied under read-only mode]",
    },
    Marker {
        name: "sandbox runner failed",
        from: SHELL_OR_JOB,
        start: "[sandbox: the sandbox runner itself failed",
        read: |_| Some(Sign::Ended(Ending::Stopped)),
        example: "[sandbox: the sandbox runner itself failed under read-only mode]",
    },
    Marker {
        name: "sandbox hint",
        from: SHELL_OR_JOB,
        start: "[sandbox: ",
        read: |_| Some(Sign::Nothing),
        example: "[sandbox: escalation available]",
    },
    Marker {
        name: "moved to the background",
        from: SHELL,
        start: "[still running after ",
        read: |rest| Some(Sign::Job(job_id(rest.split_once("background job ")?.1)?)),
        example: "[still running after 500ms; moved to background job bash-1]",
    },
    Marker {
        name: "background hint",
        from: SHELL,
        start: "The command keeps running in the background",
        read: |_| Some(Sign::Nothing),
        example: "The command keeps running in the background.",
    },
    Marker {
        name: "job status",
        from: &[Source::Job],
        start: "[status: ",
        read: |rest| Some(Sign::Ended(job_ending(rest))),
        example: "[status: completed, exit code: 5]",
    },
    Marker {
        name: "terminal's wait ran out",
        from: TERMINAL,
        start: "[wait: timeout]",
        read: |_| Some(Sign::Ended(Ending::Running)),
        example: "[wait: timeout]",
    },
    Marker {
        name: "terminal fell quiet",
        from: TERMINAL,
        start: "[wait: ",
        read: |_| Some(Sign::Nothing),
        example: "[wait: stdin_read]",
    },
    Marker {
        name: "terminal exited",
        from: TERMINAL,
        start: "[session: exited code=",
        read: |rest| Some(Sign::Ended(exited(number(rest)))),
        example: "[session: exited code=1 signal=null]",
    },
    Marker {
        name: "terminal lives on",
        from: TERMINAL,
        start: "[session: running]",
        read: |_| Some(Sign::Nothing),
        example: "[session: running]",
    },
    Marker {
        name: "truncated",
        from: ANY,
        start: "[output truncated",
        read: |_| Some(Sign::Nothing),
        example: "[output truncated; full output: /tmp/out.log]",
    },
    Marker {
        name: "dropped from memory",
        from: SHELL_OR_JOB,
        start: "[some output was dropped from memory",
        read: |_| Some(Sign::Nothing),
        example: "[some output was dropped from memory; full output: /tmp/out.log]",
    },
    Marker {
        name: "silence",
        from: ANY,
        start: "(no ",
        read: |rest| matches!(rest, "output)" | "new output)").then_some(Sign::Nothing),
        example: "(no new output)",
    },
    Marker {
        name: "spilled to a file",
        from: ANY,
        start: "(",
        read: |rest| rest.contains(" Full formatted result stored at: ").then_some(Sign::Spilled),
        example: "(Omitted 9000 bytes. Full formatted result stored at: /tmp/bash.txt. Read it there.)",
    },
];

/// Splits a result into the output and what the markers after it tell, the last marker first.
pub(super) fn split(text: &str, source: Source) -> (&str, Vec<Sign>) {
    let (mut output, mut signs) = (text, Vec::new());
    loop {
        let trimmed = output.trim_end();
        let (before, line) = trimmed.rsplit_once('\n').unwrap_or(("", trimmed));
        let Some((_, sign)) = recognise(line, source) else { return (output, signs) };
        signs.push(sign);
        output = before;
    }
}

fn recognise(line: &str, source: Source) -> Option<(&'static Marker, Sign)> {
    let mut possible = MARKERS.iter().filter(|marker| marker.from.contains(&source));
    possible.find_map(|marker| Some((marker, (marker.read)(line.strip_prefix(marker.start)?)?)))
}

/// How a job stands, from what follows `[status: `.
pub(super) fn job_ending(status: &str) -> Ending {
    let not_allowed = status.contains("access denied") || status.contains("runner itself failed");
    match status.split([',', ']']).next().unwrap_or_default() {
        "running" => Ending::Running,
        "killed" | "stopping" => Ending::Stopped,
        _ if not_allowed => Ending::Stopped,
        _ if let Some((_, code)) = status.split_once("exit code: ") => exited(number(code)),
        "failed" => exited(None),
        _ => Ending::Unreported,
    }
}

/// The id that `text` starts with.
pub(super) fn job_id(text: &str) -> Option<String> {
    let id = text.split(|c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c)).next()?;
    (!id.is_empty()).then(|| id.to_owned())
}

/// A process that was killed has no status. Windows reports one as unsigned, which the cast brings into range.
pub(super) fn exited(status: Option<i64>) -> Ending {
    Ending::Exited { status: status.map_or(-1, |status| status as i32) }
}

fn status(rest: &str) -> Option<Sign> {
    number(rest).map(|status| Sign::Ended(exited(Some(status))))
}

fn number(text: &str) -> Option<i64> {
    text.split(|c: char| !c.is_ascii_digit() && c != '-').next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_example_is_read_by_its_own_row() {
        for marker in MARKERS {
            let found = recognise(marker.example, marker.from[0]).map(|(found, _)| found.name);
            assert_eq!(found, Some(marker.name));
        }
    }
}
