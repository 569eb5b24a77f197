//! Today's rule, applied to the text of a lesson that an earlier release learnt.

use std::collections::BTreeSet;

use shell::{Command, Dialect, Script};
use trace::{Class, Failure, Verdict};

use crate::culprit::is_about_a_cd;
use crate::episode::Episode;
use crate::fix::Pass;
use crate::site::Site;
use crate::step::{Step, sets_up_the_shell};
use crate::{Case, Doubt, FORMAT, Origin, safety};

/// Stands for the working copy, whose place a lesson does not tell.
const TOP: &str = "/project";

trace::patterns! {
    TEXT = concat!(
        r"\A`(?<command>[^`]+)` failed \([^,)]+(?:, in (?<folder>[^\n]+?))?\): `(?<error>[^`]*)`\n",
        r"(?:What worked: `+ ?(?<whole>[^\n]+?) ?`+(?:\n|\z)|It worked after `+ ?(?<steps>[^\n]+?) ?`+\.)?",
    );
}

impl Origin {
    /// This block in today's format, for the lesson that says `text`.
    pub fn retried(self, text: &str) -> Self {
        match retry(text, &self.signature) {
            Ok(case) => Self { case: self.case, ..case.origin(&self.system, self.revision) },
            Err(doubt) => Self { format: FORMAT, withheld: Some(doubt), ..self },
        }
    }
}

/// Plays the lesson as a session of two calls, which must teach all of its fix.
fn retry(text: &str, signature: &str) -> Result<Case, Doubt> {
    let told = TEXT.captures(text).ok_or(Doubt::UnclearCause)?;
    let site = Site { top: TOP, made: &BTreeSet::new() };
    let folder = format!("{TOP}/{}", told.name("folder").map_or("", |folder| folder.as_str()));
    let failure = failure(&told["error"], signature);
    let mut before = steps(&told["command"], &folder);
    let failed = before.pop().ok_or(Doubt::UnclearCause)?;
    let fix = match (told.name("whole"), told.name("steps")) {
        (Some(line), _) => steps(line.as_str(), TOP),
        (_, Some(line)) => [steps(line.as_str(), TOP), vec![failed.clone()]].concat(),
        _ => return Err(Doubt::NoFix),
    };
    if fix.iter().any(|step| safety::bypass(&step.command).is_some()) {
        return Err(Doubt::Bypass);
    }
    let mut episode = Episode::open(0, &failed.command, &failure, &before);
    if is_about_a_cd(&failure) || !episode.can_teach(site) {
        return Err(Doubt::PassingError);
    }
    let (step, earlier) = fix.split_last().ok_or(Doubt::NoFix)?;
    let change = episode.failed().change(&step.command).ok_or(Doubt::AnotherCommand)?;
    earlier.iter().for_each(|step| episode.note(step, site));
    let shell: Vec<_> = earlier.iter().filter(|step| sets_up_the_shell(&step.command)).cloned().collect();
    let mut learnt = episode.fix(&Pass { step, change, shell: &shell, index: 1, site }).ok_or(Doubt::UnclearCause)?;
    if steps(&learnt.line, TOP).len() + usize::from(learnt.is_only_steps) != fix.len() || text.contains("[redacted]") {
        return Err(Doubt::UnclearCause);
    }
    // Such a text does not say which command then worked.
    if told.name("steps").is_some() || step.command.text.ends_with('…') {
        (learnt.is_word_for_word, learnt.run, learnt.job) = (false, None, None);
    }
    Ok(episode.case(TOP, Some(learnt)))
}

fn failure(line: &str, signature: &str) -> Failure {
    let class = match signature.split_once(": ") {
        Some(("missing command", name)) => Class::MissingCommand(name.to_owned()),
        Some(("missing module", name)) => Class::MissingModule(name.to_owned()),
        _ => Class::of_line(line),
    };
    Failure { line: line.to_owned(), signature: signature.to_owned(), class, code: None }
}

/// The commands of a line, without its `cd`s and pagers.
fn steps(line: &str, folder: &str) -> Vec<Step> {
    let mut commands = Script::parse(line, Dialect::Bash, folder).commands;
    commands.retain(|command| !command.is_a(shell::Kind::ChangesFolder));
    commands.dedup_by(|next, command| {
        command.link == shell::Link::Pipe && (next.only_reads() || next.text == command.text)
    });
    let step = |(at, command): (usize, Command)| Step { command, verdict: Verdict::Passed, at, stands_alone: true };
    commands.into_iter().enumerate().map(step).collect()
}
