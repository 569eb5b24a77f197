//! What a command is, by its program's entry in the catalogue.

use crate::catalogue::{self, Program, Style, Use};
use crate::{Command, Effect, Kind, is_known, listed, program_name};

/// Where the system keeps its tools. Anywhere else, a file that is named `sort` may be anything.
const SYSTEM_FOLDERS: [&str; 7] =
    ["/bin/", "/sbin/", "/usr/bin/", "/usr/sbin/", "/usr/local/bin/", "/opt/homebrew/", "/nix/store/"];
const LOCAL_HOSTS: [&str; 4] = ["localhost", "127.0.0.1", "0.0.0.0", "[::1]"];

impl Command {
    pub(crate) fn entry(&self) -> &'static Program {
        catalogue::find(&self.program).1
    }

    /// Whether its program has no entry, or only shares its name with a tool of the system. It may then do anything.
    pub fn is_unknown(&self) -> bool {
        !is_known(&self.program) || self.has_a_namesake()
    }

    /// Whether it, or one of its wrappers, is a file that is named like a tool of the system and lies elsewhere.
    fn has_a_namesake(&self) -> bool {
        let mut paths = self.launcher().iter().filter(|word| word.contains('/') && !is_of_the_system(word));
        paths.any(|path| !path.contains('=') && catalogue::find(&program_name(path)).0.style == Style::System)
    }

    /// Whether it is of this kind. For the kinds of check, [`Self::checks`] also knows tasks and scripts.
    pub fn is_a(&self, kind: Kind) -> bool {
        let entry = self.entry();
        let is_used_so = || entry.uses.iter().any(|usage| usage.kinds.contains(&kind) && self.fits(usage));
        // To take it for one of these adds protection, so they go by the name alone.
        let needs_no_trust = matches!(kind, Kind::Copy | Kind::Elevates | Kind::Interpreter);
        (entry.kinds.contains(&kind) || is_used_so()) && (needs_no_trust || !self.has_a_namesake())
    }

    pub(crate) fn fits(&self, usage: &Use) -> bool {
        let has_verb = || {
            let verbs = self.operands().into_iter().filter(|word| !word.starts_with('+'));
            verbs.take(usage.depth).any(|word| listed(usage.verbs, word))
        };
        let mentions = || usage.mentions.split(' ').any(|part| self.args.iter().any(|arg| arg.contains(part)));
        (usage.verbs.is_empty() || has_verb())
            && (usage.with.is_empty() || self.has_argument(usage.with))
            && (usage.unless.is_empty() || !self.has_argument(usage.unless))
            && (usage.mentions.is_empty() || mentions())
    }

    /// Whether it is known to write nothing, so that what it prints is data rather than news of its own success.
    pub fn only_reads(&self) -> bool {
        self.is_a(Kind::Read) && self.effects.iter().all(Effect::is_void)
    }

    /// Whether what it prints is text from somewhere else, such as a file, a log or a server.
    pub fn displays(&self) -> bool {
        (self.is_a(Kind::Read) || self.is_a(Kind::Display)) && self.check().is_none()
    }

    /// Whether it is asked only for its help, its version, or what it would do.
    pub fn is_dry_run(&self) -> bool {
        let is_switched_off = self.value("--dry-run").is_some_and(|value| listed("none false False no 0", value));
        let mut flags = self.args.iter().enumerate().take_while(|(_, arg)| *arg != "--");
        let asks_for_help = flags.any(|(at, arg)| arg == "--help" && !self.is_prose(at));
        // Followed by anything, it names the version to work on.
        let asks_for_version = self.args.last().is_some_and(|last| last == "--version");
        (self.has("--dry-run") && !is_switched_off)
            || asks_for_help
            || asks_for_version
            || self.has_parameter("whatif", 6)
            || self.is_a(Kind::DryRun)
    }

    /// Whether its program takes its first operand for the verb, so that any later word is only a name.
    pub fn has_verb_first(&self) -> bool {
        self.entry().verb_first
    }

    /// All the spellings that its program takes for `word`, which may belong to `verb`.
    pub fn spellings<'w>(&self, verb: &str, word: &'w str) -> impl Iterator<Item = &'w str> + use<'w> {
        let applies =
            |(under, spellings): &&(&str, &str)| (under.is_empty() || *under == verb) && listed(spellings, word);
        self.entry().synonyms.iter().find(applies).map_or(word, |(_, spellings)| spellings).split(' ')
    }

    /// Whether its program can stand in for that of `other`, as `pnpm` can for `npm`.
    pub fn is_related_to(&self, other: &Self) -> bool {
        self.entry().family.split(' ').any(|family| listed(other.entry().family, family))
    }

    /// The packages that an install names.
    pub fn packages(&self) -> Vec<&str> {
        let is_package = |word: &&str| !listed("install add i get sync ci pip", word) && !word.starts_with('.');
        self.operands().into_iter().filter(is_package).collect()
    }

    /// The code that an interpreter is handed, in an argument or on its input.
    pub fn inline_code(&self) -> Option<&str> {
        self.value(self.entry().code).or(self.input.as_deref()).filter(|_| self.is_a(Kind::Interpreter))
    }

    /// The file that it runs, by its path or through an interpreter.
    pub fn script(&self) -> Option<&str> {
        let entry = self.entry();
        if self.is_a(Kind::Interpreter) && entry.tasks.is_none() {
            return self.operands().first().copied().filter(|_| !self.has_argument(entry.code));
        }
        let program = self.launcher().last()?;
        ((program.contains('/') && !is_of_the_system(program)) || program.ends_with(".sh")).then_some(program)
    }

    /// What it prints, if it is an `echo`.
    pub fn echoes(&self) -> Option<String> {
        let words = self.args.iter().map(String::as_str).skip_while(|arg| listed("-n -e", arg));
        self.is("echo").then(|| words.collect::<Vec<_>>().join(" "))
    }

    /// Whether it may exercise the project's code: a script, an interpreter, a task, a request to a local server.
    pub fn may_run_code(&self) -> bool {
        if self.is_a(Kind::HttpClient) {
            return self.args.iter().any(|arg| LOCAL_HOSTS.iter().any(|host| arg.contains(host)));
        }
        let asks_version = matches!(&self.args[..], [only] if listed("--version -V version", only));
        let is_inert = [Kind::Chore, Kind::VersionControl, Kind::Install].into_iter().any(|kind| self.is_a(kind));
        self.check().is_some() || !(is_inert || asks_version || self.displays() || self.formats())
    }
}

fn is_of_the_system(program: &str) -> bool {
    SYSTEM_FOLDERS.iter().any(|folder| program.starts_with(folder)) && !program.contains("/../")
}
