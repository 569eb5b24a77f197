//! Whether two outputs say the same, and whether two spellings of a command ask the same.

use crate::text::fingerprint;
use crate::{Call, listed, path};
use shell::{Command, Kind};

/// Something that differs between two runs which are otherwise the same.
struct Noise {
    pattern: &'static str,
    #[cfg_attr(not(test), expect(dead_code, reason = "it documents the row, and a test checks it"))]
    example: [&'static str; 2],
}

const DATE: Noise = Noise { pattern: r"\d{4}[-/]\d\d[-/]\d\d", example: ["2031-01-31", "2031-02-01"] };
const CLOCK: Noise = Noise { pattern: r"\d\d?:\d\d:\d\d(?:[.,]\d+)?", example: ["9:59:58.1", "10:00:03.75"] };
const EPOCH: Noise = Noise { pattern: r"\b1\d{9}(?:\d{3}|\.\d+)?\b", example: ["at 1900000001", "at 1900000042"] };
const DURATION: Noise = Noise {
    pattern: r"\b(?:\d+(?:\.\d+)? ?(?:ms|ns|us|s|m|h|secs?|seconds?|mins?|minutes?))+\b",
    example: ["took 58.2s", "took 1m3s"],
};
const TIMING: Noise = Noise {
    pattern: r#"\b(?:duration|elapsed|took|latency|uptime|time)\w*["=: ]+\d[\w.:]*"#,
    example: ["duration_ms: 4.2", "duration_ms: 17"],
};
const PORT: Noise = Noise {
    pattern: r"(?:localhost|\d+\.\d+\.\d+\.\d+|\]|::):\d{4,5}\b|\bport[ =:]+\d{4,5}\b",
    example: ["localhost:50211", "localhost:49876"],
};
const PROCESS: Noise = Noise {
    pattern: r#"\b(?:pid|process|thread|goroutine|worker|node|seed)["=:# ]+\d+|\[\d{3,}\]|==\d+==|\(\d{4,}\)"#,
    example: ["pid=311", "pid=4097"],
};
const TEMPORARY: Noise = Noise {
    pattern: r"(?:/tmp|/var/folders/[\w+-]+/[\w+-]+/T|\\Temp)[/\\](?:pytest-of-\w+/)?[\w.-]+|\btmp[\w.-]{6,}",
    example: ["/tmp/job-Xk2/in.txt", "/tmp/job-p0Q/in.txt"],
};
const REQUEST: Noise = Noise {
    pattern: r#"(?:request|req|trace|span|correlation)[-_ ]?id["=: ]+[\w-]+"#,
    example: ["trace_id=zQ1", "trace_id=Lm8"],
};
const ID: Noise = Noise {
    pattern: r"\b(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|0x[0-9a-f]{6,}|[0-9a-f]{12,})\b",
    example: ["at 0x7f00aa10", "at 0x7f3b0c28"],
};
const NOISES: [Noise; 10] = [DATE, CLOCK, EPOCH, DURATION, TIMING, PORT, PROCESS, TEMPORARY, REQUEST, ID];

/// Flags that change only how much a program says, or in which colours.
const COSMETIC_FLAGS: &str = "-v -vv -vvv -q -qq --verbose --quiet --silent --color --colors --no-color --no-colors \
    --nologo --no-header --no-progress --tb --nocapture --stacktrace --info --debug";
/// A report of something's state is short. In a long text, "pending" is only a word.
const STATUS_BYTES: usize = 1500;

const UNFINISHED: &str = "pending|queued|running|starting|waiting|building|deploying|creating|provisioning|processing|\
    initialising|initializing|not ready|not yet";

crate::patterns! {
    NOISE = format!("(?i-u){}", NOISES.map(|noise| noise.pattern).join("|"));
    POSITION = r"(?-u):\d+(?::\d+)?|\(\d+,\d+\)|\bline \d+";
    UNDER_WAY = format!(r"(?i-u)\b(?:{UNFINISHED})\b|in[ _-]progress");
}

/// What is left of an output once times, ports, process ids and temporary names are taken out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutputDigest {
    /// Equal for outputs that say the same.
    pub fingerprint: u64,
    /// How many lines it has.
    pub lines: usize,
    /// It reads as a report on something that has not finished.
    pub is_under_way: bool,
}

pub(crate) fn of_output(output: &str) -> OutputDigest {
    let output = output.trim();
    OutputDigest {
        fingerprint: fingerprint(NOISE.replace_all(output, "")),
        lines: output.lines().count(),
        is_under_way: output.len() <= STATUS_BYTES && is_under_way(output),
    }
}

/// The pattern is compiled only for an output that has one of its words, since a hook pays for that at every call.
fn is_under_way(output: &str) -> bool {
    let lower = output.to_ascii_lowercase();
    UNFINISHED.split('|').chain(["progress"]).any(|word| lower.contains(word)) && UNDER_WAY.is_match(output)
}

/// Equal for one error in one file, even after an edit has moved it to another line.
pub fn of_error(line: &str) -> u64 {
    fingerprint(POSITION.replace_all(&NOISE.replace_all(line, ""), ""))
}

/// Equal for calls that differ only in spelling: the order of flags, verbosity, a launcher, a `cd` or a pager.
pub fn of_call(call: &Call) -> u64 {
    let is_read_whole = call.script().is_some_and(|script| script.complete);
    let essence: Vec<_> = call.commands().iter().filter(|command| !is_framing(command)).map(of_command).collect();
    if is_read_whole && !essence.is_empty() { fingerprint(essence) } else { call.identity }
}

fn is_framing(command: &Command) -> bool {
    let has_no_file = || command.operands().is_empty() && command.input.is_none() && command.only_reads();
    let is_a_pager = command.is_a(Kind::PassThrough) || command.is("head");
    command.is_a(Kind::ChangesFolder) || command.is("true") || (is_a_pager && has_no_file())
}

fn of_command(command: &Command) -> u64 {
    if command.args.iter().any(|arg| arg.contains(path::UNKNOWN)) {
        return fingerprint((&command.text, &command.cwd));
    }
    // To `grep` and its kind, `-v` and `-q` ask another question.
    let is_cosmetic = |arg: &str| !command.only_reads() && listed(COSMETIC_FLAGS, arg.split('=').next().unwrap_or(arg));
    let args = command.args.iter().filter(|arg| !is_cosmetic(arg));
    let mut args: Vec<_> = args.map(|arg| arg.trim_start_matches("./").trim_end_matches('/')).collect();
    // The order of a writer's arguments says what goes where.
    if command.effects.iter().all(|effect| effect.is_void()) {
        args.sort_unstable();
    }
    let variables: Vec<_> = command.launcher().iter().filter(|word| word.contains('=')).collect();
    let written: Vec<_> =
        command.effects.iter().filter(|effect| !effect.is_void()).map(|effect| effect.path()).collect();
    fingerprint((&command.program, args, variables, written, &command.cwd, &command.input, command.elevated))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Invocation;
    use shell::Dialect;

    fn spelt(command: &str) -> u64 {
        of_call(&Call::read(Invocation::shell(command, Dialect::Bash), "/app"))
    }

    #[test]
    fn noise_is_no_difference_but_a_count_is() {
        for Noise { example: [one, other], .. } in NOISES {
            assert_eq!(of_output(one), of_output(other), "{one}");
        }
        assert_ne!(of_output("copied 12 of 90"), of_output("copied 13 of 90"));
    }

    #[test]
    fn a_spelling_is_no_difference_but_a_target_is() {
        for same in ["python -m pytest --lf -x ./unit/", "cd /app && pytest -vv unit -x --lf 2>&1 | tail -n 9"] {
            assert_eq!(spelt(same), spelt("pytest -x --lf unit"), "{same}");
        }
        for [one, other] in [["pytest a", "pytest b"], ["cd a; make", "cd b; make"], ["grep x f", "grep -v x f"]] {
            assert_ne!(spelt(one), spelt(other), "{one}");
        }
    }
}
