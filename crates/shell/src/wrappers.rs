//! Looking through the programs that only run another: `sudo`, `xargs`, `ssh`, `sh -c` and their like.

use crate::arguments::skip_flags;
use crate::catalogue::Wrapper;
use crate::reader::{Io, Reader, Stream};
use crate::remotes::{self, Contained};
use crate::values::append;
use crate::{Command, Dialect, Effect, Kind, Link, Place, catalogue, find, listed, path, program_name};

/// What a wrapper runs.
enum Inner<'c> {
    /// The rest of its line.
    Words(&'c [String]),
    Script(String, Dialect),
    /// The rest of its line, on the words of its input.
    Piped,
    /// These commands, with `{}` for the files that it finds.
    Actions(Vec<Vec<String>>, Vec<String>),
    /// A script on this host.
    Remote(&'c str, String),
    Contained(Contained<'c>),
}

impl Reader {
    /// Takes one simple command, and returns what it would print.
    pub(crate) fn run(&mut self, text: &str, words: Vec<String>, io: Io) -> Stream {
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
    pub(crate) fn write_through(&mut self, io: Io) -> Stream {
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

    fn look_through(&mut self, mut command: Command, io: Io) -> Stream {
        let mut own_args = command.args.len();
        match command.entry().wraps.iter().find_map(|wrapper| inner(&command, *wrapper, &io)) {
            Some(Inner::Words(rest)) => return self.behind_prefix(&command, rest, io),
            Some(Inner::Script(source, dialect)) => return self.in_inner_shell(&command, &source, dialect, io),
            Some(Inner::Piped) => return self.with_piped_arguments(&command, io),
            Some(Inner::Actions(actions, files)) => {
                for action in actions {
                    self.unwrap(&command, &fill(&action, "{}", &files), Io::default());
                }
            }
            Some(Inner::Remote(host, source)) => self.on_host(&command, host, &source, &io.stdin),
            Some(Inner::Contained(inner)) => {
                self.in_container(&command, &inner, &io.stdin);
                own_args = inner.own_args;
            }
            None => {}
        }
        command.args.truncate(own_args);
        self.record(command, io)
    }

    fn in_inner_shell(&mut self, command: &Command, source: &str, dialect: Dialect, io: Io) -> Stream {
        let outer = self.saved_shell();
        self.shell.elevated |= command.is_a(Kind::Elevates);
        if command.is("git") {
            // Each submodule in turn, and there is no telling which.
            self.shell.cwd = command.resolve(&path::UNKNOWN.to_string());
        }
        if command.entry().wraps.contains(&Wrapper::Shell) {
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
        self.shell.elevated |= command.is_a(Kind::Elevates);
        let own = || Command { args: command.args[..command.args.len() - rest.len()].to_vec(), ..command.clone() };
        let folder = command.is("env").then(|| own().value("-C --chdir").map(|folder| command.resolve(folder)));
        let outer_folder = folder.flatten().map(|folder| std::mem::replace(&mut self.shell.cwd, folder));
        let printed = self.unwrap(command, rest, io);
        self.shell.elevated = was_elevated;
        if let Some(folder) = outer_folder {
            self.shell.cwd = folder;
        }
        printed
    }

    fn with_piped_arguments(&mut self, xargs: &Command, io: Io) -> Stream {
        let rest = xargs.after_flags(&xargs.args);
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
    let schedules = |word: &str| catalogue::find(word).1.kinds.contains(&Kind::Scheduler);
    if words.iter().all(|word| schedules(word) || is_a_setting(word)) { &[] } else { words }
}

/// What `command` runs as this sort of `wrapper`, if it is used as one.
fn inner<'c>(command: &'c Command, wrapper: Wrapper, io: &Io) -> Option<Inner<'c>> {
    let args = &command.args[..];
    let after = |words: &str| match words {
        "" => Some(args),
        _ => args.iter().position(|arg| listed(words, &arg.to_lowercase())).map(|at| &args[at + 1..]),
    };
    let words =
        |rest: &'c [String]| Some(skip_flags(rest, |_| false)).filter(|rest| !rest.is_empty()).map(Inner::Words);
    let bash = |script: String| Some(Inner::Script(script, Dialect::Bash));
    match wrapper {
        // `command -v` only asks after its operand.
        Wrapper::Prefix if command.is_a(Kind::Predicate) => None,
        Wrapper::Prefix => words(after_verb(command, "")?),
        Wrapper::AfterVerb(verbs) => words(after_verb(command, verbs)?),
        Wrapper::AfterOperand(verbs) => words(after_verb(command, verbs)?.get(1..)?),
        Wrapper::AfterDashes(verbs) => words(after_dashes(args, verbs)?),
        Wrapper::Module => {
            let mut flags = args.iter().take_while(|arg| arg.starts_with('-') && *arg != "-c");
            words(&args[flags.position(|arg| arg == "-m")? + 1..])
        }
        Wrapper::Xargs => Some(Inner::Piped),
        Wrapper::Find => Some(Inner::Actions(find::actions(args), find::matches(command))),
        Wrapper::Exec(flags) => {
            let action = after(flags)?.iter().take_while(|arg| *arg != ";").cloned().collect();
            Some(Inner::Actions(vec![action], find::by_extension(command)))
        }
        Wrapper::Shell => bash(shell_script(command, io)?),
        // After `flock FILE program`, a `-c` is the program's.
        Wrapper::Script(_) if command.entry().wraps.len() > 1 && command.operands().len() > 1 => None,
        Wrapper::Script(flags) if command.entry().wraps.contains(&Wrapper::Prefix) && !opens_with(command, flags) => {
            None
        }
        Wrapper::Script(flags) => bash(command.value(flags)?.to_owned()),
        Wrapper::Eval(verb) if !verb.is_empty() && command.operands().get(1) != Some(&verb) => None,
        Wrapper::Eval(verb) => bash(skip_flags(after(verb)?, |_| false).join(" ")),
        Wrapper::Quoted(verb, _) if !verb.is_empty() && command.verb() != verb => None,
        Wrapper::Quoted(_, at) => bash((*command.operands().get(at).filter(|word| word.contains(' '))?).to_owned()),
        Wrapper::PowerShell(flags) => {
            let script = skip_flags(after(flags)?, |_| false).join(" ");
            // What `cmd` joins with `&`, PowerShell joins with `;`.
            Some(Inner::Script(
                if command.is("cmd") { script.replace(" & ", "; ") } else { script },
                Dialect::PowerShell,
            ))
        }
        Wrapper::Ssh => remotes::over_ssh(command).map(|(host, script)| Inner::Remote(host, script)),
        Wrapper::Remote(word, flags) => {
            after(word).and(Some(Inner::Remote(&command.program, command.value(flags)?.to_owned())))
        }
        Wrapper::Container | Wrapper::Pod => remotes::contained(command, wrapper == Wrapper::Pod).map(Inner::Contained),
    }
}

/// Whether one of `flags` stands among a wrapper's own, and not after the program that it runs.
fn opens_with(command: &Command, flags: &str) -> bool {
    let own = command.args.len() - command.after_flags(&command.args).len();
    command.args[..own].iter().any(|arg| listed(flags, arg))
}

/// What follows a wrapper's own flags, and one of `verbs` if there are any.
fn after_verb<'c>(command: &'c Command, verbs: &str) -> Option<&'c [String]> {
    match command.after_flags(&command.args) {
        rest if verbs.is_empty() => Some(rest),
        [verb, rest @ ..] if listed(verbs, verb) => Some(command.after_flags(rest)),
        _ => None,
    }
}

fn after_dashes<'c>(args: &'c [String], verbs: &str) -> Option<&'c [String]> {
    let dashes = args.iter().position(|arg| arg == "--")?;
    let verb = args[..dashes].iter().position(|arg| listed(verbs, arg))?;
    // In `run npm test -- x`, the dashes belong to the inner command.
    let has_begun = args[verb + 1..dashes].windows(2).any(|pair| pair.iter().all(|word| !word.starts_with('-')));
    (!has_begun).then(|| &args[dashes + 1..])
}

/// The script that a shell is given after `-c`, or on its input.
fn shell_script(shell: &Command, io: &Io) -> Option<String> {
    let ends_in_c = |arg: &String| arg.starts_with('-') && !arg.starts_with("--") && arg.ends_with('c');
    // After the name of a script's file, a `-c` is that script's. The name after `su` is a user's.
    let runs_a_file = !shell.is_a(Kind::Elevates) && shell.args.first().is_some_and(|arg| !arg.starts_with(['-', '+']));
    match shell.args.iter().position(ends_in_c).filter(|_| !runs_a_file) {
        Some(at) => Some(with_arguments(shell.args.get(at + 1)?, shell.args.get(at + 3..).unwrap_or_default())),
        None => io.stdin.text.clone().filter(|_| shell.operands().is_empty()),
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
