//! Results in, their meaning out.

use shell::Dialect;
use trace::{Call, Ending, Invocation, Observation, Outcome, Report};

fn read(tool: &str, command: &str, ending: Ending, output: &str) -> Outcome {
    let dialect = if tool == "pwsh" { Dialect::PowerShell } else { Dialect::Bash };
    let call = Call::read(Invocation::shell(command, dialect), "/app");
    Observation::read(0, call.into(), &Report { ending, output: output.into(), job: None }).outcome
}

fn signature(tool: &str, command: &str, status: i32, output: &str) -> String {
    match read(tool, command, Ending::Exited { status }, output) {
        Outcome::Failure(failure) => failure.signature,
        other => other.name().to_owned(),
    }
}

#[test]
fn a_no_is_an_answer_and_not_a_failure() {
    for (command, status, output) in [
        ("grep -rn x src", 1, ""),
        ("cd src && ls | grep x", 1, ""),
        ("diff a b", 1, "1c1\n< error: old\n---\n> new"),
        ("which a b", 2, ""),
        ("[ -f a ] && cat a", 1, ""),
        ("tail build.log | head", 0, "error: linker failed"),
        ("pytest | tail -1", 0, "12 passed, 0 failed"),
        ("python demo.py", 0, "ValueError: shown on purpose"),
    ] {
        assert_eq!(signature("bash", command, status, output), "success", "{command}");
    }
}

#[test]
fn failures_are_found_with_or_without_their_status() {
    for (command, status, output, expected) in [
        ("grep x gone", 2, "grep: gone: No such file or directory", "grep: gone: No such file or directory"),
        ("cat a/b.txt | grep x", 1, "cat: a/b.txt: No such file or directory", "cat: b.txt: No such file or directory"),
        ("xxd a | head", 0, "/bin/sh: 1: xxd: not found", "missing command: xxd"),
        ("pip install a || true", 0, "ERROR: No matching distribution", "ERROR: No matching distribution"),
        ("pytest | tail -1", 0, "2 failed, 40 passed in 1.2s", "# failed, # passed in # 2 failed"),
        (
            "python a.py",
            1,
            "Traceback:\n  File \"a.py\"\nModuleNotFoundError: No module named 'yaml'",
            "missing module: yaml",
        ),
        ("pytest", 127, "bash: pytest：未找到命令", "missing command: pytest"),
        (
            "gradle",
            1,
            "* What went wrong:\nA problem.\n> No plugin.\n   > Old Java.\n\n* Try:\n> Run.\nBUILD FAILED",
            "Old Java.",
        ),
        ("gradle", 1, "* What went wrong:\nNo such task.\n\n* Try:\n> Run.\nBUILD FAILED in 2s", "No such task."),
        ("npm i", 254, "npm error code ENOENT\nnpm error syscall open\nnpm error no package", "npm error no package"),
        ("make", 2, "src/a.c:3:1: error: expected ';'\nmake: *** [all] Error 1", "<path>:#: error: expected ';'"),
    ] {
        assert_eq!(signature("bash", command, status, output), expected);
    }
}

#[test]
fn powershell_errors_are_read_in_english_and_chinese() {
    for output in [
        "pytest: The term 'pytest' is not recognized as a name of a cmdlet",
        "pytest : 无法将“pytest”项识别为 cmdlet、函数",
    ] {
        assert_eq!(signature("pwsh", "pytest; Write-Host done", 0, output), "missing command: pytest");
    }
    let output = "Remove-Item: Cannot find path 'C:\\app\\a.txt' because it does not exist.";
    assert_eq!(
        signature("pwsh", "Remove-Item a.txt; dir", 0, output),
        "Remove-Item: Cannot find path 'a.txt' because it does not exist."
    );
}

#[test]
fn a_signature_ignores_paths_times_and_ids() {
    let [a, b] = [
        "2026-01-02T03:04:05Z error: job 9f8e7d6c5b (pid 4411) in /tmp/a1/x died after 1.5s",
        "2026-11-12T13:14:15Z error: job 0a1b2c3d4e (pid 97) in /var/b2/y died after 20s",
    ]
    .map(|output| signature("bash", "run", 1, output));
    assert_eq!(a, b);
}

#[test]
fn timeouts_fail_and_denials_do_not() {
    assert_eq!(read("bash", "make", Ending::TimedOut, "").name(), "failure");
    assert_eq!(read("bash", "make", Ending::Running, "").name(), "pending");
    assert_eq!(read("bash", "make", Ending::Stopped, "").name(), "refusal");
}
