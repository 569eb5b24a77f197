//! Looking through the programs that only run another: `sudo`, `xargs`, `ssh`, `sh -c` and their like.

use super::command::after_options;
use super::reader::{Io, Reader, Stream};
use super::remotes::Contained;
use super::values::append;
use super::{Command, Dialect, Effect, Link, Place, find, remotes};
use crate::{listed, path};

/// A program that runs the rest of its line.
struct Prefix {
    programs: &'static str,
    /// One of these must come next, if there are any.
    verbs: &'static str,
    /// Its flags that take a value.
    valued: &'static str,
    /// How many operands of its own stand before the command.
    own_operands: usize,
}

const fn prefix(programs: &'static str, valued: &'static str) -> Prefix {
    Prefix { programs, verbs: "", valued, own_operands: 0 }
}

impl Prefix {
    const fn after(self, verbs: &'static str) -> Self {
        Self { verbs, ..self }
    }

    const fn with_an_operand(self) -> Self {
        Self { own_operands: 1, ..self }
    }

    /// What follows its own words among `args`, unless its verb is missing.
    fn rest<'a>(&self, args: &'a [String]) -> Option<&'a [String]> {
        let rest = match after_options(args, self.valued) {
            rest if self.verbs.is_empty() => rest,
            [verb, rest @ ..] if listed(self.verbs, verb) => after_options(rest, self.valued),
            _ => return None,
        };
        rest.get(self.own_operands..)
    }
}

#[rustfmt::skip]
const PREFIXES: &[Prefix] = &[
    prefix("sudo doas gsudo", "-u -g -h -p -C -D --user --group"),
    prefix("env", "-u --unset"),
    prefix("nohup time exec builtin command setsid unbuffer caffeinate busybox xvfb-run winpty", "-a -f -o"),
    prefix("nice ionice stdbuf watch", "-n -c -i -o -e --interval"),
    prefix("timeout flock taskset chroot", "-s -k -w --signal --kill-after").with_an_operand(),
    prefix("npx bunx pnpx uvx", "-p --package --from --with"),
    prefix("npm pnpm yarn bundle mise asdf rbenv pyenv composer ddev", "--filter -F -w --workspace -C --dir --prefix").after("exec"),
    prefix("npm pnpm yarn bun", "--package").after("dlx x"),
    prefix("poetry pipenv pdm hatch uv pipx rye pixi", "--with --with-requirements --python -p --project --directory -C --package --group --extra --env-file -e").after("run"),
    prefix("conda mamba micromamba", "-n -p --name --prefix").after("run"),
    prefix("dotenv", "-e -f").after("run"),
    prefix("dotenv cross-env env-cmd", "-e -f -c -v"),
    prefix("heroku railway doppler op infisical dotenvx foreman honcho devbox", "-a --app -e --env -s --service -c --config -p --project -f").after("run"),
    prefix("aws-vault direnv", "").after("exec").with_an_operand(),
    prefix("envchain envdir gosu su-exec", "").with_an_operand(),
    prefix("sshpass", "-p -f -d"),
    prefix("wsl", "-d -u --distribution --user --cd"),
];
const SHELLS: &str = "sh bash zsh dash ksh ash su";
/// Wrappers that only decide when, or for how long, a command runs.
const SCHEDULERS: &str = "exec nice nohup setsid time timeout";
/// Programs that set up secrets or tools and then run what follows `--`, and the verbs that make them do so.
const BEFORE_DASHES: &[(&str, &str)] = &[
    ("doppler op infisical dotenvx bws teller phase railway heroku vlt esc berglas secretspec varlock", "run exec"),
    ("chamber aws-vault mise fnox saml2aws", "exec x"),
    ("pulumi vercel", "run"),
];
/// Programs, and their options that hold a script.
const SCRIPT_OPTIONS: &[(&str, &str)] =
    &[("doppler infisical", "--command"), ("nix-shell", "--run --command"), ("runuser flock", "-c --command")];

impl Reader {
    /// Takes one simple command, and returns what it would print.
    pub(super) fn run(&mut self, text: &str, words: Vec<String>, io: Io) -> Stream {
        let inherited = self.shell.launcher.len();
        let origin = Command {
            text: text.to_owned(),
            words: self.shell.launcher.iter().cloned().chain(words).collect(),
            inherits_words: inherited > 0,
            ..Command::default()
        };
        self.unwrap(&origin, &origin.words[inherited..], io)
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
            addresses: self.shell.addresses(),
            ..origin.clone()
        };
        let printed = self.look_through(command, io);
        self.ascend();
        printed
    }

    fn look_through(&mut self, command: Command, io: Io) -> Stream {
        if let Some((source, dialect)) = inner_script(&command, &io) {
            self.in_inner_shell(&command, &source, dialect, io)
        } else if let Some(rest) = after_prefix(&command) {
            self.behind_prefix(&command, rest, io)
        } else if command.is("xargs parallel") {
            self.with_piped_arguments(&command, io)
        } else if command.is("find") {
            let matches = find::matches(&command);
            for action in find::actions(&command.args) {
                self.unwrap(&command, &fill(&action, "{}", &matches), Io::default());
            }
            self.record(command, io)
        } else if let Some((host, source)) = remotes::script(&command) {
            self.on_host(&command, host, &source, &io.stdin);
            self.record(command, io)
        } else if let Some(inner) = remotes::contained(&command) {
            self.in_container(&command, &inner, &io.stdin);
            self.record(Command { args: command.args[..inner.own_args].to_vec(), ..command.clone() }, io)
        } else {
            self.record(command, io)
        }
    }

    fn in_inner_shell(&mut self, command: &Command, source: &str, dialect: Dialect, io: Io) -> Stream {
        let outer = self.saved_shell();
        self.shell.elevated |= command.is("su");
        if command.is("git") {
            // Each submodule in turn, and there is no telling which.
            self.shell.cwd = command.resolve(&path::UNKNOWN.to_string());
        }
        if command.is(SHELLS) {
            self.shell.exits_on_error = false;
            self.shell.pipes_fail = false;
            self.shell.set_options(&command.args);
            if command.place == Place::Here {
                self.shell.launcher = inherited_words(command).to_vec();
            }
        }
        let printed = self.script(source, dialect);
        self.shell = outer;
        if !io.outputs.is_empty() {
            self.write_through(io);
        }
        printed
    }

    fn behind_prefix(&mut self, command: &Command, rest: &[String], io: Io) -> Stream {
        let was_elevated = self.shell.elevated;
        self.shell.elevated |= command.is("sudo doas gsudo");
        let printed = self.unwrap(command, rest, io);
        self.shell.elevated = was_elevated;
        printed
    }

    fn with_piped_arguments(&mut self, xargs: &Command, io: Io) -> Stream {
        let rest = after_options(&xargs.args, "-I -n -P -d -L -s -E -a -j");
        let attached = xargs.args.iter().find_map(|arg| arg.strip_prefix("-I").filter(|rest| !rest.is_empty()));
        let placeholder = xargs.value("-I").or(attached).unwrap_or("{}");
        let words = fill(rest, placeholder, &io.stdin.items);
        self.unwrap(xargs, &words, Io { stdin: Stream::default(), ..io })
    }

    fn on_host(&mut self, command: &Command, host: &str, source: &str, stdin: &Stream) {
        self.elsewhere(host, |reader| {
            if stdin.text.is_none() {
                return reader.script(source, Dialect::Bash);
            }
            // A script cannot be handed an input, so one that has any is read as a simple command.
            let words: Vec<_> = source.split_whitespace().map(String::from).collect();
            reader.unwrap(command, &words, Io::from(stdin.clone()))
        });
    }

    fn in_container(&mut self, command: &Command, inner: &Contained, stdin: &Stream) {
        let first = self.commands.len();
        self.elsewhere(inner.container, |reader| {
            if let Some(folder) = &inner.folder {
                reader.shell.cwd = path::resolve("/", folder);
            }
            reader.unwrap(command, &inner.words, Io::from(stdin.clone()))
        });
        let Some(mounts) = &inner.mounts else { return };
        let is_mounted = |file: &str| mounts.iter().any(|mount| path::below(file, mount).is_some());
        // A single file that goes there is most often a probe that the same script made.
        let matters = |effect: &Effect| matches!(effect, Effect::Delete { path, recursive: true } if is_mounted(path));
        for command in &mut self.commands[first..] {
            command.effects.retain(matters);
        }
    }

    fn elsewhere(&mut self, host: &str, read: impl FnOnce(&mut Self) -> Stream) {
        let outer = self.saved_shell();
        self.shell.place = Place::Elsewhere(host.to_owned());
        self.shell.cwd = "~".to_owned();
        self.shell.launcher.clear();
        let first = self.commands.len();
        read(self);
        self.link(first, Link::Pipe);
        self.shell = outer;
    }
}

/// The variables and wrappers before a shell, unless they change nothing about whether its commands work.
fn inherited_words(shell: &Command) -> &[String] {
    let program = shell.launcher().iter().rposition(|word| program_name(word) == shell.program);
    let words = &shell.words[..program.unwrap_or_default()];
    let is_a_setting = |word: &str| word.starts_with(|c: char| c == '-' || c.is_ascii_digit());
    if words.iter().all(|word| listed(SCHEDULERS, word) || is_a_setting(word)) { &[] } else { words }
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
    if let Some(dashes) = args.iter().position(|arg| arg == "--")
        && let Some((_, verbs)) = BEFORE_DASHES.iter().find(|(names, _)| command.is(names))
        && let Some(verb) = args[..dashes].iter().position(|arg| listed(verbs, arg))
        // In `run npm test -- x`, the dashes belong to the inner command.
        && !args[verb + 1..dashes].windows(2).any(|pair| pair.iter().all(|word| !word.starts_with('-')))
    {
        return Some(&args[dashes + 1..]).filter(|rest| !rest.is_empty());
    }
    let rest = PREFIXES.iter().filter(|prefix| command.is(prefix.programs)).find_map(|prefix| prefix.rest(args))?;
    Some(after_options(rest, "")).filter(|rest| !rest.is_empty())
}

/// The script that a command hands to a shell.
fn inner_script(command: &Command, io: &Io) -> Option<(String, Dialect)> {
    let args = &command.args;
    let after =
        |is_flag: fn(&str) -> bool| args.iter().position(|arg| is_flag(&arg.to_lowercase())).map(|at| &args[at + 1..]);
    match command.program.as_str() {
        program if listed(SHELLS, program) => {
            let ends_in_c = |arg: &str| arg.starts_with('-') && !arg.starts_with("--") && arg.ends_with('c');
            // After the name of a script's file, a `-c` is that script's.
            let runs_a_file = args.first().is_some_and(|arg| !arg.starts_with(['-', '+']));
            let script = match after(ends_in_c).filter(|_| !runs_a_file) {
                Some(rest) => with_arguments(rest.first()?, rest.get(2..).unwrap_or_default()),
                None if command.operands("-o").is_empty() => io.stdin.text.clone()?,
                None => return None,
            };
            Some((script, Dialect::Bash))
        }
        "eval" => Some((args.join(" "), Dialect::Bash)),
        "trap" => Some((args.first()?.clone(), Dialect::Bash)),
        "pwsh" | "powershell" => Some((after(|arg| arg == "-c" || arg == "-command")?.join(" "), Dialect::PowerShell)),
        "cmd" => Some((after(|arg| arg == "/c")?.join(" ").replace(" & ", "; "), Dialect::PowerShell)),
        "invoke-expression" | "iex" => Some((command.operands("").join(" "), Dialect::PowerShell)),
        "git" if command.subcommand() == "submodule" => {
            Some((after_options(after(|arg| arg == "foreach")?, "").join(" "), Dialect::Bash))
        }
        "sops" if command.subcommand() == "exec-env" => Some((args.last()?.clone(), Dialect::Bash)),
        "heroku" if command.subcommand() == "run" => {
            let quoted = command.operands("-a --app").get(1).copied().filter(|word| word.contains(' '))?;
            Some((quoted.to_owned(), Dialect::Bash))
        }
        _ => {
            let (_, options) = SCRIPT_OPTIONS.iter().find(|(names, _)| command.is(names))?;
            // After `flock FILE program`, a `-c` is the program's.
            let is_own = !command.is("flock runuser") || command.operands("-c --command -w").len() == 1;
            Some((command.value(options).filter(|_| is_own)?.to_owned(), Dialect::Bash))
        }
    }
}

/// `sh -c 'rm "$1"' _ a` reads as if its first parameter had been written in. Later ones are followed only in `"$@"`.
fn with_arguments(script: &str, arguments: &[String]) -> String {
    match arguments.first() {
        Some(first) if first.len() < 512 => {
            let all = format!("\"{}\"", arguments.join("\" \""));
            script.replacen("\"$@\"", &all, 1).replace("$1", first).replace("$@", first)
        }
        _ => script.to_owned(),
    }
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

/// The name by which a program is known, however it is spelt.
pub fn program_name(word: &str) -> String {
    let name = path::name(word).to_lowercase();
    // `npx` takes a version after the name.
    let name = name.split_once('@').map(|(name, _)| name).filter(|name| !name.is_empty()).unwrap_or(&name);
    let name = [".exe", ".cmd", ".bat"].iter().fold(name, |name, suffix| name.trim_end_matches(suffix));
    // `python3.12` and `pip3` are the same tools as `python` and `pip`.
    let unversioned = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    match unversioned {
        "python" | "pip" => unversioned.to_owned(),
        "py" => "python".to_owned(),
        _ => name.to_owned(),
    }
}
