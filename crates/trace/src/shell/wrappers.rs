//! Looking through the programs that only run another: `sudo`, `xargs`, `ssh`, `sh -c` and their like.

use super::reader::{Io, Reader, Stream};
use super::values::append;
use super::{Command, Dialect, Link, Place, find};
use crate::{listed, path};

/// Programs that run the rest of their line: their names, the words that must come next, their flags that take a
/// value, and how many operands of their own stand before the command.
const PREFIXES: [(&str, &str, &str, usize); 14] = [
    ("sudo doas gsudo", "", "-u -g -h -p -C -D --user --group", 0),
    ("env", "", "-u --unset", 0),
    ("nohup time exec builtin command setsid unbuffer caffeinate busybox xvfb-run winpty", "", "-a -f -o", 0),
    ("nice ionice stdbuf watch", "", "-n -c -i -o -e --interval", 0),
    ("timeout flock taskset chroot", "", "-s -k -w --signal --kill-after", 1),
    ("npx bunx pnpx uvx", "", "-p --package --from --with", 0),
    ("npm pnpm yarn bundle mise", "exec", "--filter -w", 0),
    ("pnpm yarn", "dlx", "", 0),
    ("poetry pipenv pdm hatch uv pipx rye pixi", "run", "--with --python -p --project --group --extra", 0),
    ("conda mamba micromamba", "run", "-n -p --name --prefix", 0),
    ("dotenv cross-env", "", "-e -f", 0),
    ("heroku railway doppler op", "run", "-a --app", 0),
    ("aws-vault direnv", "exec", "", 1),
    ("wsl", "", "-d -u --distribution --user --cd", 0),
];
const SHELLS: &str = "sh bash zsh dash ksh ash su";
const SSH_VALUED: &str = "-b -c -D -E -e -F -i -J -L -l -m -O -o -p -R -S -W -w";
const CONTAINER_VALUED: &str =
    "-e -u -w -c -n --env --env-file --user --workdir --container --namespace --context --index";

impl Reader {
    /// Takes one simple command, and returns what it would print.
    pub(super) fn run(&mut self, text: &str, words: Vec<String>, io: Io) -> Stream {
        let origin = Command { text: text.to_owned(), words, ..Command::default() };
        self.unwrap(&origin, &origin.words, io)
    }

    /// Takes the redirections of a block or a nested script, as if its output were piped through `cat`.
    pub(super) fn write_through(&mut self, io: Io) -> Stream {
        self.run("", vec!["cat".to_owned()], io)
    }

    fn unwrap(&mut self, origin: &Command, words: &[String], io: Io) -> Stream {
        let words = &words[words.iter().take_while(|word| is_assignment(word)).count()..];
        let Some((program, args)) = words.split_first() else { return Stream::default() };
        if !self.spend(origin.text.len()) || !self.descend() {
            return Stream::default();
        }
        let command = Command {
            program: program_name(program),
            args: args.to_vec(),
            cwd: self.shell.cwd.clone(),
            place: self.shell.place.clone(),
            elevated: self.shell.elevated,
            ..origin.clone()
        };
        let printed = self.look_through(command, io);
        self.ascend();
        printed
    }

    fn look_through(&mut self, command: Command, io: Io) -> Stream {
        let args = &command.args[..];
        if let Some(rest) = after_prefix(&command) {
            let was = self.shell.elevated;
            self.shell.elevated |= command.is("sudo doas gsudo");
            let printed = self.unwrap(&command, rest, io);
            self.shell.elevated = was;
            return printed;
        }
        if let Some((source, dialect)) = inner_script(&command, &io) {
            let outer = self.shell.clone();
            self.shell.elevated |= command.is("su");
            if command.is(SHELLS) {
                (self.shell.exits_on_error, self.shell.pipes_fail) = (false, false);
                self.shell.set_options(args);
            }
            let printed = self.script(&source, dialect);
            self.shell = outer;
            if !io.outputs.is_empty() {
                self.write_through(io);
            }
            return printed;
        }
        match command.program.as_str() {
            "xargs" | "parallel" => {
                let rest = after_options(args, "-I -n -P -d -L -s -E -a -j");
                let attached = args.iter().find_map(|arg| arg.strip_prefix("-I").filter(|rest| !rest.is_empty()));
                let replaced = command.value("-I").or(attached).unwrap_or("{}");
                self.unwrap(&command, &fill(rest, replaced, &io.stdin.items), Io { stdin: Stream::default(), ..io })
            }
            "find" => {
                let matches = find::matches(&command);
                for action in find::actions(args) {
                    self.unwrap(&command, &fill(&action, "{}", &matches), Io::default());
                }
                self.record(command, io)
            }
            "ssh" if let [host, rest @ ..] = after_options(args, SSH_VALUED) => {
                let source = if rest.is_empty() { "sh".to_owned() } else { rest.join(" ") };
                self.elsewhere(host, |reader| match &io.stdin.text {
                    Some(_) => reader.unwrap(
                        &command,
                        &source.split_whitespace().map(String::from).collect::<Vec<_>>(),
                        Io::from(io.stdin.clone()),
                    ),
                    None => reader.script(&source, Dialect::Bash),
                });
                self.record(command, io)
            }
            "docker" | "podman" | "docker-compose" | "kubectl" | "oc"
                if let Some(at) = args.iter().position(|arg| arg == "exec")
                    && let [container, rest @ ..] = after_options(&args[at + 1..], CONTAINER_VALUED) =>
            {
                self.elsewhere(container, |reader| {
                    reader.unwrap(&command, after_options(rest, CONTAINER_VALUED), Io::from(io.stdin.clone()))
                });
                self.record(Command { args: args[..=at].to_vec(), ..command.clone() }, io)
            }
            _ => self.record(command, io),
        }
    }

    fn elsewhere(&mut self, host: &str, read: impl FnOnce(&mut Self) -> Stream) {
        let outer = self.shell.clone();
        (self.shell.place, self.shell.cwd) = (Place::Elsewhere(host.to_owned()), "~".to_owned());
        let first = self.commands.len();
        read(self);
        self.link(first, Link::Pipe);
        self.shell = outer;
    }
}

/// The command that a plain wrapper runs.
fn after_prefix(command: &Command) -> Option<&[String]> {
    let args = &command.args[..];
    if command.is("python") {
        let module = args.iter().take_while(|arg| arg.starts_with('-') && *arg != "-c").position(|arg| arg == "-m")?;
        return Some(&args[module + 1..]).filter(|rest| !rest.is_empty());
    }
    if command.is("command") && command.has("-v -V") {
        return None;
    }
    let applies = |(names, verb, ..): &(&str, &str, &str, usize)| {
        command.is(names) && (verb.is_empty() || args.first().is_some_and(|first| first == verb))
    };
    let (_, verb, valued, own) = PREFIXES.into_iter().find(applies)?;
    let rest = after_options(&args[usize::from(!verb.is_empty())..], valued).get(own..)?;
    Some(after_options(rest, "")).filter(|rest| !rest.is_empty())
}

/// The script that a command hands to a shell.
fn inner_script(command: &Command, io: &Io) -> Option<(String, Dialect)> {
    let args = &command.args;
    let after =
        |is_flag: fn(&str) -> bool| args.iter().position(|arg| is_flag(&arg.to_lowercase())).map(|at| &args[at + 1..]);
    match command.program.as_str() {
        program if listed(SHELLS, program) => match after(|arg| {
            arg.starts_with('-') && !arg.starts_with("--") && arg.ends_with('c')
        }) {
            Some(rest) => Some((with_arguments(rest.first()?, rest.get(2..).unwrap_or_default()), Dialect::Bash)),
            None => {
                io.stdin.text.clone().filter(|_| command.operands("-o").is_empty()).map(|text| (text, Dialect::Bash))
            }
        },
        "eval" => Some((args.join(" "), Dialect::Bash)),
        "trap" => Some((args.first()?.clone(), Dialect::Bash)),
        "pwsh" | "powershell" => Some((after(|arg| arg == "-c" || arg == "-command")?.join(" "), Dialect::PowerShell)),
        "cmd" => Some((after(|arg| arg == "/c")?.join(" ").replace(" & ", "; "), Dialect::PowerShell)),
        "invoke-expression" | "iex" => Some((command.operands("").join(" "), Dialect::PowerShell)),
        _ => None,
    }
}

/// `sh -c 'rm "$1"' _ a b` reads as if its parameters had been written in.
fn with_arguments(script: &str, arguments: &[String]) -> String {
    match arguments.first() {
        Some(first) if first.len() < 512 => script.replace("$1", first).replace("$@", first),
        _ => script.to_owned(),
    }
}

fn after_options<'a>(mut args: &'a [String], valued: &str) -> &'a [String] {
    while let [first, rest @ ..] = args
        && first.starts_with('-')
    {
        args = if listed(valued, first) { rest.get(1..).unwrap_or_default() } else { rest };
    }
    args
}

/// `words` with `items` in place of `placeholder`, or after them if there is none.
fn fill(words: &[String], placeholder: &str, items: &[String]) -> Vec<String> {
    if placeholder.is_empty() || !words.iter().any(|word| word.contains(placeholder)) {
        return [words, items].concat();
    }
    let filled = |word: &String| {
        let mut pieces = word.split(placeholder).map(|piece| [piece.to_owned()]);
        let mut values = Vec::from(pieces.next().unwrap_or_default());
        for piece in pieces.take(4) {
            append(&mut values, items);
            append(&mut values, &piece);
        }
        values
    };
    words.iter().flat_map(filled).collect()
}

fn is_assignment(word: &str) -> bool {
    word.split_once('=').is_some_and(|(name, _)| {
        !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    })
}

fn program_name(word: &str) -> String {
    let name = path::name(word).to_lowercase();
    let name =
        [".exe", ".cmd", ".bat", "@latest"].iter().fold(name.as_str(), |name, suffix| name.trim_end_matches(suffix));
    // `python3.12` and `pip3` are the same tools as `python` and `pip`.
    let unversioned = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    match unversioned {
        "python" | "pip" => unversioned.to_owned(),
        "py" => "python".to_owned(),
        _ => name.to_owned(),
    }
}
