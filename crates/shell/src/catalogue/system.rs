//! The shell's own commands, the tools of a Unix system, and its package managers.

use super::entry::Example::{Changes, Is, Verb};
use super::entry::{
    DOWNLOADS, Ecosystem, INSTALLS, Program, SHOWS, Style, UNKNOWN, Use, Wrapper, Writes, any_language, on, with,
};
use crate::Kind::{
    ChangesFolder, Chore, Condition, Copy, Display, DryRun, Elevates, Format, HttpClient, Install, Interpreter,
    Launcher, Network, PassThrough, Poll, Predicate, PreparesInstall, PrintsFiles, Read, Reliable, RendersFiles,
    Searches, SearchesFolders, Setup, Sleep, TakesAScript, Tests,
};

pub(super) const SYSTEM: Ecosystem = any_language(Style::System, SYSTEM_PROGRAMS);
const SYSTEM_PROGRAMS: &[Program] = &[
    // The shell
    Program {
        names: "cd pushd popd chdir",
        kinds: &[Read, Reliable, ChangesFolder],
        valued: "-ErrorAction -EA",
        example: Is("cd src", ChangesFolder),
        ..UNKNOWN
    },
    Program {
        names: "echo printf pwd true : set ls wc",
        kinds: &[Read, Reliable],
        example: Is("ls -l", Read),
        ..UNKNOWN
    },
    Program { names: "export source .", kinds: &[Chore, Reliable], example: Is("export CI=1", Chore), ..UNKNOWN },
    Program {
        names: "unset local declare read exit false",
        kinds: &[Chore],
        valued: "-d -p",
        example: Is("read -p name a", Chore),
        ..UNKNOWN
    },
    Program {
        names: "test [ [[",
        kinds: &[Read, Predicate, Condition],
        example: Is("test -f a", Condition),
        ..UNKNOWN
    },
    Program {
        names: "sh bash zsh dash ksh ash",
        kinds: &[Interpreter],
        wraps: &[Wrapper::Shell],
        code: "-c",
        valued: "-o",
        family: "shell",
        example: Is("bash -lc pytest", Tests),
        ..UNKNOWN
    },
    Program {
        names: "su",
        kinds: &[Elevates],
        wraps: &[Wrapper::Shell],
        example: Is("su -c pytest", Tests),
        ..UNKNOWN
    },
    Program { names: "eval", wraps: &[Wrapper::Eval("")], example: Is("eval pytest -q", Tests), ..UNKNOWN },
    Program {
        names: "trap",
        kinds: &[Chore],
        wraps: &[Wrapper::Quoted("", 0)],
        example: Changes("trap 'rm a' EXIT", "a"),
        ..UNKNOWN
    },
    Program {
        names: "command",
        uses: &[with("-v -V", &[Read, Predicate])],
        wraps: &[Wrapper::Prefix],
        example: Is("command -v go", Predicate),
        ..UNKNOWN
    },
    Program {
        names: "env",
        kinds: &[Read],
        valued: "-u --unset -C --chdir",
        wraps: &[Wrapper::Script("-S --split-string"), Wrapper::Prefix],
        example: Is("env -u CI pytest", Tests),
        ..UNKNOWN
    },
    Program { names: "sleep", kinds: &[Read, Reliable, Poll, Sleep], example: Is("sleep 1", Sleep), ..UNKNOWN },
    // Reading
    Program {
        names: "cat",
        kinds: &[Read, PrintsFiles, PassThrough, Reliable],
        example: Is("cat a", PrintsFiles),
        ..UNKNOWN
    },
    Program { names: "less more", kinds: &[Read, RendersFiles, PassThrough], example: Is("less a", Read), ..UNKNOWN },
    Program {
        names: "head",
        kinds: &[Read, PrintsFiles, Reliable],
        valued: "-n -c",
        example: Verb("head -n 5 a", "a"),
        ..UNKNOWN
    },
    Program {
        names: "tail",
        kinds: &[Read, PrintsFiles, PassThrough, Reliable],
        uses: &[with("-f", &[Poll]), Use { mentions: ".log .out", ..on("", &[Poll]) }],
        valued: "-n -c",
        example: Is("tail -n 5 build.log", Poll),
        ..UNKNOWN
    },
    Program {
        names: "grep egrep fgrep ggrep",
        kinds: &[Read, PrintsFiles, Searches, Predicate, Display],
        family: "search",
        example: Is("grep -r tax src", Searches),
        ..UNKNOWN
    },
    Program {
        names: "rg ag ack",
        kinds: &[PrintsFiles, Searches, SearchesFolders, Predicate, Display],
        uses: &[on("", &[Read]).unless("--pre")],
        family: "search",
        example: Is("rg tax src", Read),
        ..UNKNOWN
    },
    Program {
        names: "sed gsed",
        kinds: &[Read, PrintsFiles, TakesAScript],
        valued: "-e -f --expression",
        writes: &[Writes::InPlace, Writes::Special],
        example: Changes("sed -i.bak -e s/a/b/ c", "c"),
        ..UNKNOWN
    },
    Program {
        names: "awk gawk",
        kinds: &[Read, PrintsFiles, TakesAScript],
        valued: "-F -v -f -i",
        writes: &[Writes::InPlace, Writes::Special],
        example: Changes("awk -i inplace 1 a", "a"),
        ..UNKNOWN
    },
    Program {
        names: "yq",
        kinds: &[Read, PrintsFiles, TakesAScript],
        valued: "-o -I -p",
        writes: &[Writes::InPlace],
        example: Changes("yq -i .a=1 b.yml", "b.yml"),
        ..UNKNOWN
    },
    Program {
        names: "sort",
        kinds: &[Read, PrintsFiles, Reliable],
        writes: &[Writes::Output("-o --output")],
        example: Changes("sort -o a b", "a"),
        ..UNKNOWN
    },
    Program {
        names: "uniq xxd",
        kinds: &[Read, PrintsFiles],
        valued: "-f -s -w -l -g",
        writes: &[Writes::Special],
        example: Changes("uniq a b", "b"),
        ..UNKNOWN
    },
    Program { names: "jq", kinds: &[Read, PrintsFiles, TakesAScript], example: Is("jq .name a.json", Read), ..UNKNOWN },
    Program { names: "nl tr cut bat envsubst", kinds: &[Read, PrintsFiles], example: Is("nl a.txt", Read), ..UNKNOWN },
    Program {
        names: "find",
        kinds: &[Read],
        wraps: &[Wrapper::Find],
        writes: &[Writes::Output("-fprint -fprint0 -fprintf -fls")],
        family: "find",
        example: Is("find . -exec black {} +", Format),
        ..UNKNOWN
    },
    Program {
        names: "fd fdfind",
        kinds: &[Read],
        wraps: &[Wrapper::Exec("-x -X --exec --exec-batch")],
        family: "find",
        example: Is("fd -e ts -x prettier -w", Format),
        ..UNKNOWN
    },
    Program {
        names: "tree",
        kinds: &[Read],
        writes: &[Writes::Output("-o")],
        example: Changes("tree -o a", "a"),
        ..UNKNOWN
    },
    Program { names: "diff", kinds: &[Read, RendersFiles, Predicate], example: Is("diff a b", Predicate), ..UNKNOWN },
    Program {
        names: "comm od hexdump strings column tac rev paste",
        kinds: &[Read, RendersFiles],
        example: Is("strings a", RendersFiles),
        ..UNKNOWN
    },
    Program { names: "base64", kinds: &[RendersFiles, Chore], example: Is("base64 a", RendersFiles), ..UNKNOWN },
    Program {
        names: "cmp which whereis type pidof lsof",
        kinds: &[Read, Predicate],
        example: Is("which go", Predicate),
        ..UNKNOWN
    },
    Program { names: "hash", kinds: &[Predicate], example: Is("hash go", Predicate), ..UNKNOWN },
    Program { names: "pgrep", kinds: &[Read, Predicate, Poll], example: Is("pgrep node", Poll), ..UNKNOWN },
    Program { names: "ps wait", kinds: &[Read, Poll], example: Is("ps aux", Poll), ..UNKNOWN },
    Program { names: "jobs squeue nvidia-smi pg_isready", kinds: &[Poll], example: Is("jobs", Poll), ..UNKNOWN },
    Program { names: "sha256sum shasum", kinds: &[Read], family: "sha", example: Is("shasum a", Read), ..UNKNOWN },
    Program { names: "md5sum md5", kinds: &[Read], family: "md5", example: Is("md5sum a", Read), ..UNKNOWN },
    Program {
        names: "ll dir stat file du df basename dirname realpath readlink free uname whoami \
            id date printenv nproc",
        kinds: &[Read],
        example: Is("du -sh .", Read),
        ..UNKNOWN
    },
    Program {
        names: "journalctl dmesg zcat man",
        kinds: &[Display],
        example: Is("journalctl -u app", Display),
        ..UNKNOWN
    },
    Program { names: "zgrep", kinds: &[Display, Predicate], example: Is("zgrep a b.gz", Predicate), ..UNKNOWN },
    Program {
        names: "tmux",
        uses: &[on("capture-pane", &[Display, Poll])],
        kinds: &[Launcher],
        example: Is("tmux capture-pane -p", Poll),
        ..UNKNOWN
    },
    Program {
        names: "systemctl",
        uses: &[on("status", &[Display]), on("status is-active", &[Poll])],
        example: Is("systemctl status db", Poll),
        ..UNKNOWN
    },
    // Writing
    Program {
        names: "rm",
        kinds: &[Chore],
        synonyms: &[("", "--recursive -r -R")],
        writes: &[Writes::Removes],
        example: Changes("rm -f a", "a"),
        ..UNKNOWN
    },
    Program {
        names: "unlink shred",
        valued: "-n -s",
        writes: &[Writes::Removes],
        example: Changes("shred -n 3 a", "a"),
        ..UNKNOWN
    },
    Program {
        names: "cp",
        kinds: &[Chore, Copy],
        valued: "-t -S --target-directory",
        writes: &[Writes::Copies],
        example: Changes("cp -t b a", "b/a"),
        ..UNKNOWN
    },
    Program {
        names: "mv",
        kinds: &[Chore, Copy],
        valued: "-t -S --target-directory",
        writes: &[Writes::Moves],
        example: Changes("mv a b", "b"),
        ..UNKNOWN
    },
    Program {
        names: "ln install",
        kinds: &[Chore],
        valued: "-t -S -m -o -g --target-directory",
        writes: &[Writes::Copies],
        example: Changes("install -m 755 a b", "b"),
        ..UNKNOWN
    },
    Program {
        names: "rsync",
        kinds: &[Chore],
        uses: &[with("-n --list-only", &[DryRun])],
        valued: "-e --exclude --include --filter --rsh",
        writes: &[Writes::Copies],
        example: Changes("rsync -t a b", "b"),
        ..UNKNOWN
    },
    Program {
        names: "mkdir",
        kinds: &[Chore, Reliable],
        valued: "-m",
        writes: &[Writes::Creates],
        example: Changes("mkdir -p a", "a"),
        ..UNKNOWN
    },
    Program {
        names: "touch",
        kinds: &[Chore],
        valued: "-t -d -r",
        writes: &[Writes::Creates],
        example: Changes("touch -r b a", "a"),
        ..UNKNOWN
    },
    Program {
        names: "tee",
        kinds: &[Read, PassThrough, Reliable],
        writes: &[Writes::Special],
        example: Changes("tee -a b", "b"),
        ..UNKNOWN
    },
    Program { names: "sponge", writes: &[Writes::Replaces], example: Changes("sponge a", "a"), ..UNKNOWN },
    Program {
        names: "truncate dd",
        valued: "-s --size",
        writes: &[Writes::Special],
        example: Changes("truncate -s 0 a", "a"),
        ..UNKNOWN
    },
    Program {
        names: "chmod chown tar bsdtar zip unzip gzip gunzip patch apply_patch mktemp open code kill killall",
        kinds: &[Chore],
        example: Is("tar xf a.tar", Chore),
        ..UNKNOWN
    },
    Program { names: "pkill", kinds: &[Chore, Predicate], example: Is("pkill node", Predicate), ..UNKNOWN },
    Program {
        names: "ldconfig update-alternatives locale-gen",
        kinds: &[Setup],
        example: Is("ldconfig", Setup),
        ..UNKNOWN
    },
    // The network
    Program {
        names: "curl",
        kinds: &[HttpClient, Network, Display],
        valued: CURL_VALUED,
        writes: &[Writes::Output("-o --output -Lo -sLo -sSLo -fsSLo")],
        family: "download",
        example: Changes("curl -Lo a localhost", "a"),
        ..UNKNOWN
    },
    Program {
        names: "wget",
        kinds: &[HttpClient, Network, Display],
        valued: "--header -e",
        writes: &[Writes::Output("-O --output-document -qO")],
        family: "download",
        example: Changes("wget -O a localhost", "a"),
        ..UNKNOWN
    },
    Program {
        names: "http https xh xhs curlie httpx",
        kinds: &[HttpClient, Display],
        uses: &[with("--offline", &[DryRun])],
        valued: "-a --auth -A --auth-type --session --verify --timeout -p --print -o --output -H",
        example: Verb("http -a bob DELETE :3000", "DELETE"),
        ..UNKNOWN
    },
    Program { names: "scp", kinds: &[Chore, Network], example: Is("scp a web:", Network), ..UNKNOWN },
    Program {
        names: "ssh",
        kinds: &[PassThrough],
        valued: "-b -c -D -E -e -F -i -J -L -l -m -O -o -p -R -S -W -w",
        wraps: &[Wrapper::Ssh],
        example: Is("ssh -p 22 web pytest", Tests),
        ..UNKNOWN
    },
];
const CURL_VALUED: &str = "-H --header -d --data --data-raw --data-binary --json -u --user -o --output -e --referer -x \
    --proxy -w --write-out -A -b -F";

pub(super) const PACKAGES: Ecosystem = any_language(Style::System, PACKAGES_PROGRAMS);
const PACKAGES_PROGRAMS: &[Program] = &[
    Program {
        names: "apt apt-get apk",
        uses: &[INSTALLS, DOWNLOADS, on("update", &[PreparesInstall])],
        family: "packages",
        example: Is("apt-get update", PreparesInstall),
        ..UNKNOWN
    },
    Program {
        names: "dnf yum brew",
        uses: &[INSTALLS, DOWNLOADS, SHOWS],
        family: "packages",
        example: Is("brew install jq", Install),
        ..UNKNOWN
    },
    Program {
        names: "zypper port choco winget scoop opam tlmgr",
        uses: &[INSTALLS],
        example: Is("winget install jq", Install),
        ..UNKNOWN
    },
    Program { names: "pacman", uses: &[with("-S", &[Install])], example: Is("pacman -Syu jq", Install), ..UNKNOWN },
];
