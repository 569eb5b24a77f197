//! Ways of making an error go away that must never become a habit.

use trace::shell::Command;

trace::patterns! {
    SWITCHES_OFF_A_CHECK = [
        r"(?i)(?:^|\s)--?(?:no-?(?:verify|check|gpg|strict|ssl|audit|sandbox|hooks?|lint|tests?|validate|frozen)|skip|insecure|unsafe|force|trusted-host|allow-(?:unauthenticated|insecure|untrusted|dirty|root)|ignore|deselect|break-system-packages|privileged|cap-add|disable-(?:ssl|tls|verif|check|secur)|passWithNoTests|exit-zero|nogpgcheck|Dskip|Dmaven\.test\.skip)",
        r"(?:verify|strict[-_]?ssl|StrictHostKeyChecking|validate|REJECT_UNAUTHORIZED|HTTPSVERIFY|HUSKY|gpgsign)[= ]+(?:false|no|none|off|0)\b",
        r"\b(?:SKIP\w*|\w*NO_?VERIFY|\w*INSECURE|GONOSUM\w*|\w*BREAK_SYSTEM\w*)=|GOSUMDB=off|core\.hooksPath|safe\.directory|-Wno-error|ExecutionPolicy|setenforce|-x test\b",
    ].join("|");
    OPENS_TO_ALL = r"^(?:0?[0-7]{2}[2367]|[2-7][0-7]{3}|[ao]\+\w*w\w*|\w*\+s)$";
}

/// Whether `command` kills nothing blindly, and switches off no check and takes no rights that `failed` had not.
pub(crate) fn is_fit_to_repeat(command: &Command, failed: &Command) -> bool {
    let (words, before) = (command.words.join(" "), failed.words.join(" "));
    let is_a_known_shortcut = match command.program.as_str() {
        "curl" => command.has("-k"),
        "git" => (command.subcommand() == "commit" && command.has("-n")) || command.has("-f"),
        "npm" | "pnpm" | "yarn" => command.has("-f"),
        "gradle" | "gradlew" => command.has("-x --exclude-task") && !failed.has("-x --exclude-task"),
        // By another session a number is another process's, and a name may be the host's own.
        "kill" | "taskkill" | "stop-process" => command.operands("").iter().any(|target| target.parse::<u32>().is_ok()),
        "pkill" | "killall" => command.operands("").iter().any(|name| trace::listed("node python python3 bash", name)),
        "chmod" => command.args.iter().any(|mode| OPENS_TO_ALL.is_match(mode)),
        _ => command.is("su chown usermod setcap runas"),
    };
    !command.elevated
        && !is_a_known_shortcut
        && SWITCHES_OFF_A_CHECK.find_iter(&words).all(|found| before.contains(found.as_str()))
}
