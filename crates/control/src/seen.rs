//! What is kept of one call. Arguments and outputs may be huge, so only their fingerprints are.

use serde::{Deserialize, Serialize};
use shell::Kind;
use trace::text::fingerprint;
use trace::{Act, Call, Class, FileChange, Observation, Outcome, listed, path, sameness};

/// Words in the name of a tool that asks how something is getting on.
const POLLING_WORDS: &str = "status wait poll watch output taskoutput bashoutput logs progress checks stdin terminal";

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Seen {
    pub(crate) summary: String,
    /// The call, however it was spelt.
    pub(crate) request: u64,
    /// Its tool, and for a shell the program and the verb that do its work.
    #[serde(default)]
    pub(crate) means: u64,
    /// The call together with its result.
    pub(crate) exchange: u64,
    pub(crate) role: Role,
    pub(crate) passed: bool,
    pub(crate) setback: Option<RatedFailure>,
    /// It may have changed something, so that another call may now rightly give another answer.
    pub(crate) moves_on: bool,
    /// It is known to have written or installed something.
    pub(crate) mends: bool,
    /// It only reads or searches.
    #[serde(default)]
    pub(crate) looks: bool,
    pub(crate) edit: Option<Edit>,
    /// How many polls, up to this one, have had this answer with no news between.
    pub(crate) polls: usize,
}

/// What a call is for, which decides how often it may rightly be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Role {
    /// It waits, or asks how something is getting on.
    Poll,
    /// It runs tests, a linter, a type checker or a build.
    Check,
    /// A tool that we know nothing about.
    Opaque,
    Other,
}

/// A failure, and how bad it was.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct RatedFailure {
    pub(crate) line: String,
    /// Equal for the same error in the same file.
    pub(crate) error: u64,
    /// It has no message, so there is no telling it from another.
    #[serde(default)]
    pub(crate) is_mute: bool,
    /// It only looked for something that is not there.
    pub(crate) is_a_miss: bool,
    /// The call as it was spelt. Only then do the lengths of two outputs compare.
    spelling: u64,
    lines: usize,
    failed: Option<u32>,
    passed: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Edit {
    pub(crate) path: String,
    /// The text taken out. For a whole file, that is what it was last given, if we saw it.
    pub(crate) from: Option<u64>,
    pub(crate) to: u64,
}

impl Seen {
    pub(crate) fn of(observation: &Observation) -> Self {
        let call = &observation.call;
        let went_through = matches!(observation.outcome, Outcome::Success | Outcome::Unknown | Outcome::Pending);
        // A script may well write, and then fail at the run that follows.
        let may_have_written = went_through || (call.script().is_some() && observation.failure().is_some());
        let installs = call.commands().iter().any(|command| command.is_a(Kind::Install));
        let mends = may_have_written && (installs || !call.effects().is_empty());
        let looks = call.only_reads();
        let request = sameness::of_call(call);
        Self {
            summary: call.summary(70),
            request,
            means: means(call),
            exchange: fingerprint((request, observation.result.fingerprint)),
            role: Role::of(observation),
            passed: observation.succeeded(),
            setback: RatedFailure::of(observation),
            moves_on: mends || (went_through && !looks),
            mends,
            looks,
            edit: Edit::of(call).filter(|_| may_have_written),
            polls: 0,
        }
    }

    pub(crate) fn is_poll(&self) -> bool {
        self.role == Role::Poll
    }
}

fn means(call: &Call) -> u64 {
    let commands = call.commands();
    let main = commands.iter().find(|command| !command.only_reads()).or(commands.last());
    fingerprint((&call.tool, main.map(|command| (&command.program, command.verb()))))
}

impl Role {
    fn of(observation: &Observation) -> Self {
        let call = &observation.call;
        let is_opaque = matches!(call.act, Act::Other);
        let is_named_so = || call.tool.split(['_', '-']).any(|word| listed(POLLING_WORDS, &word.to_lowercase()));
        let is_told_to_wait = observation.result.is_under_way
            && observation.failure().is_none()
            && call.effects().is_empty()
            && !call.only_reads();
        if call.waits() || (is_opaque && is_named_so() && observation.failure().is_none()) {
            Self::Poll
        } else if !observation.checks.is_empty() {
            Self::Check
        } else if is_told_to_wait {
            Self::Poll
        } else if is_opaque {
            Self::Opaque
        } else {
            Self::Other
        }
    }
}

impl RatedFailure {
    fn of(observation: &Observation) -> Option<Self> {
        let failure = observation.failure().filter(|failure| !blames_another_file(&observation.call, &failure.line))?;
        let tallies = || observation.checks.iter().filter_map(|check| check.tally);
        // Without a message, only the same command failing again is the same error.
        let is_mute = matches!(failure.class, Class::Silent | Class::Timeout);
        let command = is_mute.then(|| sameness::of_call(&observation.call));
        let first_failing = observation.checks.iter().find_map(|check| check.failing.first());
        let test = first_failing.map(|name| sameness::of_error(name));
        Some(Self {
            line: failure.line.clone(),
            error: fingerprint((sameness::of_error(&failure.line), command, test)),
            is_mute,
            is_a_miss: failure.class == Class::NotFound && observation.call.only_reads(),
            spelling: observation.call.identity,
            lines: observation.result.lines,
            failed: tallies().map(|tally| tally.failed).reduce(u32::saturating_add),
            passed: tallies().map(|tally| tally.passed).fold(0, u32::saturating_add),
        })
    }

    /// Whether less is wrong than at `earlier`: by the runner's count, or failing that by the length of its complaint.
    pub(crate) fn improves_on(&self, earlier: &Self) -> bool {
        match self.failed.zip(earlier.failed) {
            Some((now, before)) => now < before || self.passed > earlier.passed,
            None => self.spelling == earlier.spelling && self.lines < earlier.lines,
        }
    }
}

/// A patch that fails at one file fails for all that it touches, and that is one failure.
fn blames_another_file(call: &Call, error: &str) -> bool {
    let is_named = |change: &FileChange| error.contains(path::name(change.effect.path()));
    let names_a_file = error.split_whitespace().any(|word| path::is_rooted(word) && path::extension(word).is_some());
    let changes = call.file_changes();
    !changes.is_empty() && names_a_file && !changes.iter().any(is_named)
}

impl Edit {
    fn of(call: &Call) -> Option<Self> {
        let edit = |path: &str, from: Option<&str>, to: &str| Self {
            path: path.to_owned(),
            from: from.map(fingerprint),
            to: fingerprint(to),
        };
        if let Some(change) = call.file_changes().first() {
            let first = change.edits.first()?;
            return Some(edit(change.effect.path(), first.from.as_deref(), &first.to));
        }
        call.commands().iter().find_map(|command| {
            let path = command.effects.iter().find(|effect| !effect.is_void())?.path();
            if command.is("cat tee") {
                return Some(edit(path, None, command.input.as_deref()?));
            }
            let (from, to) = command.args.iter().filter(|_| command.is("sed")).find_map(|arg| substitution(arg))?;
            Some(edit(path, Some(from), to))
        })
    }
}

/// The two sides of sed's `s/from/to/`. A letter may be the delimiter too, but then the word is far likelier a file.
fn substitution(script: &str) -> Option<(&str, &str)> {
    let sides = script.strip_prefix('s')?;
    let delimiter = sides.chars().next().filter(char::is_ascii_punctuation)?;
    let mut parts = sides.split(delimiter).skip(1);
    Some((parts.next()?, parts.next()?))
}
