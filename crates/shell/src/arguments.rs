//! The one reading of a command's arguments, as flags with their values and as operands.

use crate::catalogue::{self, Style};
use crate::{Command, is_flag, listed};

/// Flags that take a value in nearly every tool that has them.
const CUSTOMARY: &str = "-C -c --profile --region --namespace --context --kube-context --kubeconfig --project \
    --project-name --account --subscription --resource-group --name --cluster --config --configuration --env \
    --environment --app --stack --host --user --file --filter --format --output --query --selector --description \
    --message --title --zone --repo --scope --team --org --token --cwd --prefix --workspace --database";
/// The parameters that take a value in PowerShell's cmdlets for files.
const CMDLET_PARAMETERS: &str = "path literalpath filepath destination filter include exclude erroraction ea value \
    encoding itemtype type name depth newname inputobject";
/// Flags whose value is prose.
const PROSE: &str = "-m --message --body --title";

pub(crate) enum Argument<'c> {
    Flag { name: &'c str, value: Option<&'c str> },
    Operand(Operand<'c>),
}

/// An argument that is neither a flag nor known to be the value of one.
#[derive(Clone, Copy, Debug)]
pub struct Operand<'c> {
    /// Its text.
    pub word: &'c str,
    /// Its place among the arguments.
    pub at: usize,
    /// It follows a flag that is not known to take a value, and yet may.
    pub follows_a_flag: bool,
}

impl Command {
    /// Its arguments in order. A flag takes a value if the catalogue says so, or `is_also_valued` does.
    pub(crate) fn arguments(&self, is_also_valued: impl Fn(&str) -> bool) -> Vec<Argument<'_>> {
        let (ecosystem, program) = catalogue::find(&self.program);
        let mut arguments = Vec::new();
        let mut args = self.args.iter().map(String::as_str).enumerate().peekable();
        let (mut verb, mut valued_after_verb, mut has_only_operands_left) = (None, None, false);
        while let Some((at, word)) = args.next() {
            let is_valued = || {
                valued_after_verb.map_or_else(|| self.takes_value(word), |valued| listed(valued, word))
                    || is_also_valued(word)
            };
            if word == "--" && !has_only_operands_left {
                // Any other program hands what follows to one that has flags of its own.
                has_only_operands_left = ecosystem.style == Style::System;
            } else if !has_only_operands_left && is_valued() {
                let value = args.next_if(|(_, value)| !is_flag(value)).map(|(_, value)| value);
                arguments.push(Argument::Flag { name: word, value });
            } else if !has_only_operands_left && is_flag(word) {
                let (name, value) = word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value)));
                arguments.push(Argument::Flag { name, value });
            } else {
                let follows_a_flag = matches!(arguments.last(), Some(Argument::Flag { value: None, .. }));
                arguments.push(Argument::Operand(Operand { word, at, follows_a_flag }));
                let verb = *verb.get_or_insert(word);
                valued_after_verb = program.valued_after.iter().find(|(verbs, _)| listed(verbs, verb)).map(|row| row.1);
            }
        }
        arguments
    }

    /// Whether `flag`, before the verb, is known to take the next argument for its value.
    pub fn takes_value(&self, flag: &str) -> bool {
        let (ecosystem, program) = catalogue::find(&self.program);
        listed(program.valued, flag)
            || (ecosystem.style == Style::Customary && is_flag(flag) && listed(CUSTOMARY, flag))
    }

    /// Its operands with their places, if the space-separated flags `also_valued` take a value too.
    pub fn placed_operands(&self, also_valued: &str) -> Vec<Operand<'_>> {
        let operand = |argument| if let Argument::Operand(operand) = argument { Some(operand) } else { None };
        self.arguments(|flag| listed(also_valued, flag)).into_iter().filter_map(operand).collect()
    }

    /// The arguments that are not flags or their values.
    pub fn operands(&self) -> Vec<&str> {
        self.placed_operands("").into_iter().map(|operand| operand.word).collect()
    }

    /// The arguments that are not flags. Any of them may be a path.
    pub fn values_and_operands(&self) -> impl Iterator<Item = &str> {
        self.args.iter().map(String::as_str).filter(|arg| !is_flag(arg))
    }

    /// Its first operand, or nothing. A toolchain such as `+nightly` is passed over.
    pub fn verb(&self) -> &str {
        self.operands().into_iter().find(|word| !word.starts_with('+')).unwrap_or_default()
    }

    /// Whether the argument `at` is text for people, such as the message of a commit.
    pub fn is_prose(&self, at: usize) -> bool {
        at > 0 && listed(PROSE, &self.args[at - 1])
    }

    /// Whether any of the space-separated `flags` is given. `-f` is also found in `-rf`, and `--to` in `--to=x`.
    pub fn has(&self, flags: &str) -> bool {
        let mut given = self.args.iter().take_while(|arg| *arg != "--").filter(|arg| arg.starts_with('-'));
        given.any(|arg| {
            let is_cluster = arg.len() <= 7 && arg[1..].bytes().all(|byte| byte.is_ascii_alphabetic());
            let name = arg.split('=').next().unwrap_or(arg);
            let is_given = |flag: &str| flag == name || (is_cluster && flag.len() == 2 && arg.contains(&flag[1..]));
            !arg.ends_with("=false") && flags.split(' ').any(is_given)
        })
    }

    /// Whether one of the space-separated `words` is an argument, even after `--`. Only the system's tools join flags.
    pub(crate) fn has_argument(&self, words: &str) -> bool {
        self.args.iter().any(|arg| listed(words, arg.split('=').next().unwrap_or(arg)) && !arg.ends_with("=false"))
            || (catalogue::find(&self.program).0.style == Style::System && self.has(words))
    }

    /// The value of the first of the space-separated `flags` that is given.
    pub fn value(&self, flags: &str) -> Option<&str> {
        self.args.iter().enumerate().find_map(|(at, arg)| match arg.split_once('=') {
            Some((name, value)) if listed(flags, name) => Some(value),
            _ if listed(flags, arg) => self.args.get(at + 1).map(String::as_str),
            _ => None,
        })
    }

    /// `args` from the first that is neither one of this program's flags nor the value of one.
    pub(crate) fn after_flags<'a>(&self, args: &'a [String]) -> &'a [String] {
        skip_flags(args, |flag| self.takes_value(flag))
    }

    /// Whether a PowerShell parameter is given, by any prefix of at least `shortest` letters and in any case.
    pub(crate) fn has_parameter(&self, name: &str, shortest: usize) -> bool {
        self.args.iter().any(|arg| is_parameter(arg, name, shortest) && !arg.to_lowercase().ends_with(":false"))
    }

    /// The values that follow a PowerShell parameter.
    pub(crate) fn parameter(&self, name: &str, shortest: usize) -> Vec<&str> {
        let after = self.args.iter().skip_while(|arg| !is_parameter(arg, name, shortest)).skip(1);
        after.map(String::as_str).take_while(|arg| !arg.starts_with('-')).collect()
    }

    /// The paths that a PowerShell cmdlet is given: by position, or by one of the lower-case `parameters`.
    pub(crate) fn cmdlet_paths(&self, parameters: &str) -> Vec<&str> {
        let (mut paths, mut wanted) = (Vec::new(), true);
        for arg in &self.args {
            match arg.strip_prefix('-').map(str::to_lowercase) {
                Some(name) => wanted = listed(parameters, &name) || !listed(CMDLET_PARAMETERS, &name),
                None if wanted => paths.push(arg.as_str()),
                None => {}
            }
        }
        paths
    }
}

/// `args` from the first that is neither a flag nor the value of one that `is_valued`.
pub(crate) fn skip_flags(mut args: &[String], is_valued: impl Fn(&str) -> bool) -> &[String] {
    while let [first, rest @ ..] = args
        && first.starts_with('-')
    {
        args = if is_valued(first) { rest.get(1..).unwrap_or_default() } else { rest };
    }
    args
}

fn is_parameter(arg: &str, name: &str, shortest: usize) -> bool {
    let given = arg.strip_prefix('-').and_then(|arg| arg.split(':').next()).unwrap_or_default().to_lowercase();
    given.len() >= shortest && name.starts_with(&given)
}
