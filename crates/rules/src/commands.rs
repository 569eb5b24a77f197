//! Whether a parsed command is the one that a rule names.

use trace::listed;
use trace::shell::{Command, program_name};

use crate::Flaw;

/// Options that stand before a subcommand and take a value, as in `git -C app push`.
const VALUED: &str = "-C -c -F -f -n -p -w --config --context --cwd --dir --file --filter --git-dir --manifest-path \
    --namespace --prefix --profile --project --work-tree --workspace";
/// Options whose value is prose.
const PROSE: &str = "-m --message --body --title";

/// Spellings that a program takes for one and the same word.
struct Synonyms {
    programs: &'static str,
    /// The subcommand that they belong to, if they are its flags.
    under: Option<&'static str>,
    spellings: &'static str,
}

const SYNONYMS: [Synonyms; 8] = [
    Synonyms { programs: "npm", under: None, spellings: "install i add" },
    Synonyms { programs: "npm", under: None, spellings: "test t" },
    Synonyms { programs: "pnpm bun", under: None, spellings: "install i" },
    Synonyms { programs: "npm pnpm bun", under: None, spellings: "--global -g" },
    Synonyms { programs: "git", under: Some("push"), spellings: "--force -f" },
    Synonyms { programs: "git", under: Some("commit"), spellings: "--no-verify -n" },
    Synonyms { programs: "git", under: Some("add"), spellings: "--all -A" },
    Synonyms { programs: "rm", under: None, spellings: "--recursive -r -R" },
];

/// A rule's `command`, taken apart.
#[derive(Debug)]
pub(crate) struct Words {
    program: String,
    /// These come first among the operands, in this order.
    leading: Vec<String>,
    /// These may stand anywhere.
    flags: Vec<String>,
}

impl Words {
    pub(crate) fn read(trigger: &str) -> Result<Self, Flaw> {
        let flaw = || Flaw::NotWords(trigger.to_owned());
        // Permission lists end a command with a star, which here goes without saying.
        let plain = trigger.trim_matches('`').trim_end_matches(":*").trim_end_matches(" *");
        if plain.contains(|c| "|&;<>()$`*\"'\n".contains(c)) {
            return Err(flaw());
        }
        let mut words = plain.split_whitespace();
        let program = words.next().filter(|word| !word.starts_with('-') && !word.contains('=')).ok_or_else(flaw)?;
        let (flags, leading): (Vec<_>, Vec<_>) = words.map(String::from).partition(|word| is_flag(word));
        Ok(Self {
            program: program_name(program),
            leading,
            flags: flags.iter().flat_map(|flag| singly(flag)).collect(),
        })
    }

    /// Whether `run` is this command.
    pub(crate) fn matches(&self, run: &Run) -> bool {
        self.program == run.program
            && self.leads(run.args)
            && self.flags.iter().all(|flag| self.is_given(flag, run.args))
            && !run.args.iter().any(|arg| arg == "--help")
    }

    /// Whether the operands among `args` start with the leading words.
    fn leads(&self, args: &[String]) -> bool {
        let mut wanted = self.leading.iter().peekable();
        let mut may_be_a_value = false;
        for arg in args {
            let Some(word) = wanted.peek() else { break };
            if self.spellings(word).any(|spelling| is_same_word(spelling, arg)) {
                wanted.next();
            } else if !(may_be_a_value || is_flag(arg) || arg.starts_with('+')) {
                return false;
            }
            may_be_a_value = listed(VALUED, arg);
        }
        wanted.next().is_none()
    }

    fn is_given(&self, flag: &str, args: &[String]) -> bool {
        let is_prose = |at: usize| at > 0 && listed(PROSE, &args[at - 1]);
        let given = args.iter().enumerate().filter(|(at, arg)| is_flag(arg) && !is_prose(*at));
        given.flat_map(|(_, arg)| singly(arg)).any(|arg| {
            let name = arg.split_once('=').map_or(arg.as_str(), |(name, _)| name);
            self.spellings(flag).any(|spelling| spelling == arg || spelling == name)
        })
    }

    fn spellings<'a>(&self, word: &'a str) -> impl Iterator<Item = &'a str> {
        let applies = |row: &&Synonyms| {
            listed(row.programs, &self.program)
                && row.under.is_none_or(|under| self.leading.first().is_some_and(|first| first == under))
                && listed(row.spellings, word)
        };
        SYNONYMS.iter().find(applies).map_or(word, |row| row.spellings).split(' ')
    }
}

/// A program that a command starts: its own, or a wrapper on the way to that.
pub(crate) struct Run<'a> {
    pub(crate) command: &'a Command,
    program: String,
    args: &'a [String],
}

/// Every program that `commands` start.
pub(crate) fn runs(commands: &[Command]) -> Vec<Run<'_>> {
    let mut runs = Vec::new();
    for command in commands {
        runs.push(Run { command, program: command.program.clone(), args: &command.args });
        let wrappers = command.launcher().split_last().map_or(&[][..], |(_, wrappers)| wrappers);
        for (at, word) in wrappers.iter().enumerate().filter(|(_, word)| !is_flag(word) && !word.contains('=')) {
            runs.push(Run { command, program: program_name(word), args: &command.words[at + 1..] });
        }
    }
    runs
}

impl Run<'_> {
    /// Whether it comes through the very wrapper that `spelling` begins with, as `pytest -x` may by `uv run pytest`.
    pub(crate) fn is_wrapped_as(&self, spelling: &str) -> bool {
        let Some(wrapper) = spelling.split_whitespace().next().map(program_name) else { return false };
        let before = &self.command.words[..self.command.words.len().saturating_sub(self.args.len() + 1)];
        wrapper != self.program && before.iter().any(|word| program_name(word) == wrapper)
    }
}

fn is_flag(word: &str) -> bool {
    word.len() > 1 && word.starts_with('-')
}

/// `-rf` as `-r` and `-f`, and any other flag as it is.
fn singly(flag: &str) -> Vec<String> {
    let is_cluster = flag.len() <= 5 && flag[1..].bytes().all(|byte| byte.is_ascii_alphabetic());
    if is_cluster { flag[1..].chars().map(|letter| format!("-{letter}")).collect() } else { vec![flag.to_owned()] }
}

fn is_same_word(wanted: &str, given: &str) -> bool {
    wanted.trim_start_matches("./").eq_ignore_ascii_case(given.trim_start_matches("./"))
}
