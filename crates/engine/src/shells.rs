//! Where a call leaves a shell that outlives it.

use shell::{Command, Kind, Script};
use trace::path::UNKNOWN;
use trace::{Call, Ending, Report};

/// How a shell starts to say that it could not move.
const COMPLAINTS: [&str; 5] = ["cd: ", "pushd: ", "popd: ", "-Location: ", "-Location : "];

/// The folder that the shell is in after `call`, which is unknown if a `cd` may have failed or been passed over.
pub(crate) fn folder_after(call: &Call, report: &Report) -> String {
    let has_run = !matches!(report.ending, Ending::Stopped | Ending::Error { .. });
    let Some(script) = call.script().filter(|_| has_run) else { return call.cwd.clone() };
    let moves: Vec<_> = script.commands.iter().filter(|command| command.is_a(Kind::ChangesFolder)).collect();
    // A script that ends where it began, and not by coming back, has moved only in subshells.
    if script.ends_in == call.cwd && moves.iter().all(|command| command.cwd == call.cwd) {
        return call.cwd.clone();
    }
    let complains = COMPLAINTS.iter().any(|complaint| report.output.contains(complaint));
    if complains
        && moves.len() == 1
        && script.commands[0].is_a(Kind::ChangesFolder)
        && report.output.lines().count() == 1
    {
        call.cwd.clone()
    } else if !complains && script.complete && has_made_its_moves(script, &moves, &report.ending) {
        script.ends_in.clone()
    } else {
        UNKNOWN.to_string()
    }
}

/// Whether each of `moves` has run and worked, given that the shell has not complained.
fn has_made_its_moves(script: &Script, moves: &[&Command], ending: &Ending) -> bool {
    let contains_any = |texts: &[&str]| texts.iter().any(|text| script.source.contains(text));
    let has_branches = script.source.contains("||")
        || script.source.split_whitespace().any(|word| trace::listed("if case while", word));
    let status_vouches = *ending == Ending::Exited { status: 0 } && moves.iter().all(|command| !command.masked);
    let come_first = script.commands.iter().take(moves.len()).all(|command| command.is_a(Kind::ChangesFolder));
    let all_ran = come_first || (!has_branches && !script.source.contains("&&") && *ending != Ending::Running);
    let would_complain = !contains_any(&["2>/dev/null", "2> /dev/null", "&>", "SilentlyContinue"]);
    (status_vouches && !has_branches) || (all_ran && would_complain)
}

#[cfg(test)]
mod tests {
    use shell::Dialect;
    use trace::Invocation;

    use super::*;

    #[test]
    fn a_shell_moves_only_as_far_as_is_sure() {
        let unknown = UNKNOWN.to_string();
        for (command, status, output, folder) in [
            ("make", 2, "", "/app"),
            ("cd api", 0, "", "/app/api"),
            ("cd api && make", 2, "no rule", "/app/api"),
            ("mkdir api; cd api; ls", 0, "", "/app/api"),
            ("make && cd api", 0, "", "/app/api"),
            ("(cd api && make)", 2, "", "/app"),
            ("cd api", 1, "bash: cd: api: No such file or directory", "/app"),
            ("make && cd api", 2, "", &unknown),
            ("cd api && make && cd ..", 2, "", &unknown),
            ("cd api 2>/dev/null; ls", 0, "", &unknown),
            ("test -d api && cd api; ls", 0, "", &unknown),
        ] {
            let call = Call::read(Invocation::shell(command, Dialect::Bash), "/app");
            let report = Report { ending: Ending::Exited { status }, output: output.into(), job: None };
            assert_eq!(folder_after(&call, &report), folder, "{command}");
        }
    }
}
