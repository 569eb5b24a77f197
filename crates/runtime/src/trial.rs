//! Trying rules on a project's past sessions, in the engine that would enforce them.

use std::time::{Duration, Instant};

use anyhow::Result;
use engine::Event;
use evidence::{Kind, Note};
use hosts::{Listing, Transcript};
use jiff::Timestamp;
use rules::Rule;
use serde::Serialize;
use settings::Config;
use store::Home;
use trace::{Call, Language};
use words::say;
use workspace::Project;

use crate::{Replay, Sites};

/// Where some rules would have fired.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Trial {
    /// How many sessions of the project were read.
    pub sessions: usize,
    /// Time ran out before the oldest logs.
    pub cut_short: bool,
    /// The newest first.
    pub firings: Vec<PastFiring>,
}

/// A moment at which a rule would have fired.
#[derive(Debug, Serialize)]
pub struct PastFiring {
    /// The rule's name.
    pub rule: String,
    /// The session's id.
    pub session: String,
    /// When.
    pub at: Timestamp,
    /// The call in one line, unless it is the end of a turn.
    pub call: Option<String>,
}

impl Trial {
    /// Reads the logs of every host, the newest first, for as long as there is `patience`. Nothing is changed.
    pub fn of(rules: &[Rule], home: &Home, project: &Project, patience: Duration) -> Result<Self> {
        let deadline = Instant::now() + patience;
        let (mut reader, mut sites, mut cut_short) = (hosts::Reader::default(), Sites::default(), false);
        let logs = Listing::below(&hosts::log_folders(home)).logs.into_iter().rev().take_while(|_| {
            cut_short = Instant::now() > deadline;
            !cut_short
        });
        let sessions = logs.flat_map(|log| {
            // A log that cannot be read has nothing to say about a rule.
            let transcripts = sites.may_be_of(&log, project).then(|| reader.read(&log.file).ok()).flatten();
            let placed = |transcript: Transcript| Some((sites.working_copy(transcript.site(), project)?, transcript));
            transcripts.into_iter().flatten().flatten().filter_map(placed).collect::<Vec<_>>()
        });
        let trial = Self::on(rules, sessions)?;
        Ok(Self { cut_short, ..trial })
    }

    /// Tries `rules` on these sessions, each in its working copy.
    pub(crate) fn on(rules: &[Rule], sessions: impl IntoIterator<Item = (Project, Transcript)>) -> Result<Self> {
        let scratch = tempfile::tempdir()?;
        let replay = Replay::in_scratch(&Home::new(scratch.path()), only_rules())?;
        let mut trial = Self::default();
        for (working_copy, transcript) in sessions {
            trial.play(&replay, rules, &working_copy, transcript);
        }
        trial.firings.sort_by_key(|firing| std::cmp::Reverse(firing.at));
        Ok(trial)
    }

    fn play(&mut self, replay: &Replay, rules: &[Rule], working_copy: &Project, transcript: Transcript) {
        let mut session = Replay::begin(working_copy, &transcript);
        session.family.session_rules = rules.to_vec();
        self.sessions += usize::from(transcript.parent.is_none());
        for (at, event) in transcript.events {
            let invocation = if let Event::Call(invocation) = &event { Some(invocation.clone()) } else { None };
            for note in replay.handle(&mut session, event, at).notes {
                if let Note::Decision(decision) = note
                    && decision.kind == Kind::Rule
                {
                    let call = invocation.clone().map(|invocation| Call::read(invocation, &session.cwd).summary(100));
                    self.firings.push(PastFiring { rule: decision.reason, session: transcript.id.clone(), at, call });
                }
            }
        }
    }

    /// How often `rule` would have fired, and then a line for each of the latest times, up to `shown`.
    pub fn lines(&self, rule: &str, shown: usize, language: Language) -> Vec<String> {
        if self.sessions == 0 {
            return vec![say!(language, "lessons-trial-no-session")];
        }
        let firings: Vec<_> = self.firings.iter().filter(|firing| firing.rule == rule).collect();
        let count =
            say!(language, "lessons-trial", cut = self.cut_short, times = firings.len(), sessions = self.sessions);
        let line = |firing: &&PastFiring| {
            let moment = firing.call.clone().unwrap_or_else(|| say!(language, "lessons-trial-turn-end"));
            format!("  {}  {moment}", firing.at.strftime("%Y-%m-%d"))
        };
        std::iter::once(count).chain(firings.iter().take(shown).map(line)).collect()
    }
}

fn only_rules() -> Config {
    let mut config = Config::default();
    config.learning.enabled = false;
    config.lessons.recall.enabled = false;
    config.control.control.enabled = false;
    config.guard.guard.enabled = false;
    config.gates.gates.enabled = false;
    config
}
