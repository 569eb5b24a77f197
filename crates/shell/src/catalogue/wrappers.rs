//! Programs that run another: with other rights, limits, variables or tools.

use super::entry::Example::{Changes, Is};
use super::entry::{Ecosystem, Program, Style, UNKNOWN, Wrapper, any_language};
use crate::Kind::{Elevates, Launcher, Scheduler, Tests, VersionManager};

pub(super) const WRAPPERS: Ecosystem = any_language(Style::System, WRAPPERS_PROGRAMS);
const WRAPPERS_PROGRAMS: &[Program] = &[
    Program {
        names: "sudo doas gsudo",
        kinds: &[Elevates],
        valued: "-u -g -h -p -C -D --user --group",
        wraps: &[Wrapper::Prefix],
        example: Is("sudo -u bob pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "builtin unbuffer busybox winpty",
        wraps: &[Wrapper::Prefix],
        example: Is("unbuffer pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "nohup setsid",
        kinds: &[Scheduler],
        wraps: &[Wrapper::Prefix],
        example: Changes("setsid -f rm a", "a"),
        ..UNKNOWN
    },
    Program {
        names: "exec",
        kinds: &[Scheduler],
        valued: "-a",
        wraps: &[Wrapper::Prefix],
        example: Is("exec -a name pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "time nice",
        kinds: &[Scheduler],
        valued: "-f -o -n",
        wraps: &[Wrapper::Prefix],
        example: Is("nice -n 5 pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "timeout gtimeout",
        kinds: &[Scheduler],
        valued: "-s -k --signal --kill-after",
        wraps: &[Wrapper::AfterOperand("")],
        example: Is("timeout -s 9 60 pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "ionice stdbuf",
        valued: "-n -c -i -o -e",
        wraps: &[Wrapper::Prefix],
        example: Is("stdbuf -o L pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "watch",
        valued: "-n --interval",
        wraps: &[Wrapper::Quoted("", 0), Wrapper::Prefix],
        example: Is("watch -n 5 pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "caffeinate",
        valued: "-t -w",
        wraps: &[Wrapper::Prefix],
        example: Is("caffeinate -i pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "xvfb-run",
        valued: "-e -f -n -p -s -w --server-args",
        wraps: &[Wrapper::Prefix],
        example: Is("xvfb-run -a npm test", Tests),
        ..UNKNOWN
    },
    Program {
        names: "rtk",
        wraps: &[Wrapper::AfterVerb("proxy test err summary"), Wrapper::Prefix],
        example: Is("rtk proxy pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "flock",
        valued: "-w -c --command",
        wraps: &[Wrapper::Script("-c --command"), Wrapper::AfterOperand("")],
        example: Is("flock lock -c pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "runuser",
        valued: "-c --command",
        wraps: &[Wrapper::Script("-c --command")],
        example: Is("runuser bob -c pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "taskset chroot envchain envdir gosu su-exec",
        wraps: &[Wrapper::AfterOperand("")],
        example: Is("gosu bob pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "xargs parallel",
        valued: "-I -n -P -d -L -s -E -a -j",
        wraps: &[Wrapper::Xargs],
        example: Is("xargs -n 1 pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "sshpass",
        valued: "-p -f -d",
        wraps: &[Wrapper::Prefix],
        example: Is("sshpass -f a ssh web pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "wsl",
        valued: "-d -u --distribution --user --cd",
        wraps: &[Wrapper::Prefix],
        example: Is("wsl -d Debian pytest", Tests),
        ..UNKNOWN
    },
    // Variables and secrets
    Program {
        names: "dotenv cross-env env-cmd",
        valued: "-e -f -c -v",
        wraps: &[Wrapper::AfterVerb("run"), Wrapper::Prefix],
        example: Is("dotenv -e .env.ci pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "doppler infisical op dotenvx railway foreman honcho",
        valued: "-a --app -e --env -s --service -c --config -p --project -f --command",
        wraps: &[Wrapper::Script("--command"), Wrapper::AfterDashes("run exec"), Wrapper::AfterVerb("run")],
        example: Is("doppler run -c dev -- pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "bws teller phase vlt esc berglas secretspec varlock chamber fnox saml2aws",
        wraps: &[Wrapper::AfterDashes("run exec x")],
        example: Is("chamber exec app -- pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "aws-vault direnv",
        wraps: &[Wrapper::AfterDashes("exec"), Wrapper::AfterOperand("exec")],
        example: Is("direnv exec . pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "sops",
        wraps: &[Wrapper::Quoted("exec-env", 2), Wrapper::AfterOperand("exec-env")],
        example: Is("sops exec-env a.yml 'pytest -q'", Tests),
        ..UNKNOWN
    },
    // Versions of tools
    Program {
        names: "asdf rbenv pyenv",
        kinds: &[VersionManager, Launcher],
        wraps: &[Wrapper::AfterVerb("exec")],
        example: Is("pyenv exec pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "nvm fnm rvm chruby sdk nodenv module",
        kinds: &[VersionManager, Launcher],
        example: Is("nvm use 22", VersionManager),
        ..UNKNOWN
    },
    Program { names: "nix xcrun", kinds: &[Launcher], example: Is("nix develop -c pytest", Tests), ..UNKNOWN },
    Program {
        names: "nix-shell",
        kinds: &[Launcher],
        valued: "-p --run --command",
        wraps: &[Wrapper::Script("--run --command")],
        example: Is("nix-shell --run pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "devbox",
        kinds: &[Launcher],
        valued: "-c --config -e --env",
        wraps: &[Wrapper::AfterVerb("run")],
        example: Is("devbox run pytest", Tests),
        ..UNKNOWN
    },
];
