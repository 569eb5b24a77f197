//! What well-known programs are for.

use super::Command;
use crate::listed;

const LOOKS: &str = "cat head tail less more ls ll dir tree find fd grep egrep fgrep rg ag wc stat file du df pwd cd pushd \
    popd echo printf which whereis type command test [ [[ diff cmp comm sort uniq cut tr awk sed nl od xxd hexdump strings \
    jq yq column basename dirname realpath readlink ps pgrep pidof lsof free uname whoami id date env printenv nproc true : \
    set sleep wait tee md5sum shasum sha256sum get-content gc get-childitem gci select-string sls findstr test-path get-item \
    get-command get-location set-location write-host write-output select-object where-object measure-object out-string \
    format-table format-list start-sleep";
const GIT_LOOKS: &str = "status log diff show blame grep ls-files rev-parse describe shortlog cat-file ls-tree reflog";
const ANSWERS_BY_STATUS: &str = "grep egrep fgrep zgrep rg ag diff cmp test [ [[ which whereis type command hash pgrep pidof \
    pkill lsof findstr where select-string";
/// They move files and processes about, and run none of the project's code.
const CHORES: &str = "mkdir rmdir cp mv rm ln touch chmod chown tar bsdtar zip unzip gzip gunzip rsync scp patch kill pkill \
    killall export unset local declare read exit false trap mktemp source . open code new-item remove-item copy-item \
    move-item set-content add-content out-file apply_patch";
const VERSION_CONTROL: &str = "git gh glab hg svn jj gt";
const FETCHERS: &str = "curl wget http xh invoke-webrequest invoke-restmethod iwr irm";
const LOCAL_HOSTS: [&str; 4] = ["localhost", "127.0.0.1", "0.0.0.0", "[::1]"];
/// Programs, and the words with which they only show something that is kept elsewhere.
const VIEWERS: [(&str, &str); 5] = [
    ("gh glab", "view list diff checks watch status api search trace"),
    ("docker podman docker-compose kubectl oc systemctl", "logs ps images inspect get describe status"),
    ("tmux", "capture-pane"),
    ("npm pnpm yarn pip cargo go brew gem mise", "ls list view info show tree why doc env search metadata outdated"),
    ("journalctl dmesg zcat zgrep bat man", ""),
];
const INSTALLERS: &str = "apt apt-get apk dnf yum zypper brew port choco winget scoop pip pip3 pipx uv poetry pdm conda mamba \
    micromamba npm pnpm yarn bun gem bundle cargo rustup go cpan cpanm composer opam cabal luarocks tlmgr";

impl Command {
    /// Whether it only looks at things, so that what it prints is data rather than news of its own success.
    pub fn only_looks(&self) -> bool {
        // A project's `bin/test` shares its name with the shell's `test`.
        let is_reader = (self.is(LOOKS) && !(self.is("test") && self.check().is_some()))
            || (self.is("git") && listed(GIT_LOOKS, self.subcommand()));
        is_reader && self.effects.iter().all(super::Effect::is_void)
    }

    /// Whether exit status 1 is its way of saying "no".
    pub(crate) fn answers_by_status(&self) -> bool {
        (self.is(ANSWERS_BY_STATUS) && self.check().is_none())
            || (self.is("git") && listed("grep diff check-ignore merge-base config", self.subcommand()))
    }

    /// Whether its status tells how some other run stands: failed, or still going.
    pub(crate) fn relays_status(&self) -> bool {
        self.is("gh") && matches!(self.operands("-R")[..], ["pr", "checks", ..] | ["run", "watch", ..])
    }

    /// Whether it waits for something to happen, or asks whether it has.
    pub(crate) fn waits(&self) -> bool {
        let looks_at_progress = match self.program.as_str() {
            "gh" => self.operands("").iter().any(|word| listed("checks watch", word)) || self.subcommand() == "run",
            "kubectl" | "docker" | "systemctl" => {
                self.operands("").iter().take(3).any(|word| listed("wait logs ps get status is-active", word))
            }
            "tmux" => self.subcommand() == "capture-pane",
            "tail" => self.has("-f") || self.args.iter().any(|arg| arg.ends_with(".log") || arg.ends_with(".out")),
            _ => false,
        };
        looks_at_progress
            || self.is("sleep start-sleep wait wait-job wait-process jobs ps pgrep squeue nvidia-smi pg_isready")
    }

    /// Whether it installs software.
    pub fn installs(&self) -> bool {
        let asks_to = self.operands("").iter().take(2).any(|verb| listed("install add i get sync", verb))
            || (self.is("npm") && self.subcommand() == "ci");
        (self.is(INSTALLERS) && asks_to)
            || self.is("cpanm install-module ensurepip")
            || (self.is("pacman") && self.has("-S"))
    }

    /// Whether what it prints is text from somewhere else, such as a file, a log or a server.
    pub(crate) fn displays(&self) -> bool {
        let views = |(programs, words): &(&str, &str)| {
            let asked = if self.is("gh glab docker podman") { 2 } else { 1 };
            self.is(programs)
                && (words.is_empty() || self.operands("-n -f -R").iter().take(asked).any(|word| listed(words, word)))
        };
        let reads = self.is(LOOKS) || self.is(FETCHERS) || (self.is("git") && listed(GIT_LOOKS, self.subcommand()));
        (reads || VIEWERS.iter().any(views)) && self.check().is_none()
    }

    /// What it prints, if it is an `echo`.
    pub(crate) fn echoes(&self) -> Option<String> {
        let words = self.args.iter().map(String::as_str).skip_while(|arg| listed("-n -e", arg));
        self.is("echo").then(|| words.collect::<Vec<_>>().join(" "))
    }

    /// Whether it only moves files or processes about.
    pub(crate) fn is_chore(&self) -> bool {
        self.is(CHORES)
    }

    /// Whether it may exercise the project's code: a script, an interpreter, a task, a request to a local server.
    pub fn may_run_code(&self) -> bool {
        if self.is(FETCHERS) {
            return self.args.iter().any(|arg| LOCAL_HOSTS.iter().any(|host| arg.contains(host)));
        }
        let asks_version = matches!(&self.args[..], [only] if listed("--version -V version", only));
        let is_inert = self.displays() || self.is_chore() || self.is(VERSION_CONTROL) || asks_version;
        self.check().is_some() || !(is_inert || self.installs() || self.formats())
    }
}
