//! What one project's past sessions hold, by the same replay as `replay`, `learn` and the trial of a rule.

use std::cmp::Reverse;
use std::sync::mpsc::sync_channel;

use anyhow::Result;
use evidence::Kind;
use gates::Milestone;
use hosts::{Listing, Log, Transcript};
use jiff::Timestamp;
use rules::Rule;
use serde::Serialize;
use workspace::Project;

use crate::{Habits, Replay, Replayed, Sites, Trial};

/// The sum of a project's sessions. What they teach is in the [`Replay`] that played them.
#[derive(Debug, Default)]
pub struct Audit {
    /// How many sessions were played, with those of subagents.
    pub sessions: usize,
    /// How many of them are a subagent's.
    pub subagents: usize,
    /// How many calls they made.
    pub calls: usize,
    /// The commits of untested code, each with a file that shows it. The newest first.
    pub untested_commits: Vec<Incident>,
    /// The calls that the guard would have asked about, each with its harm. The newest first.
    pub at_risk: Vec<Incident>,
    /// Where the rules would have fired.
    pub trial: Trial,
    /// How work was checked and committed.
    pub habits: Habits,
    /// Why each log that was left out could not be read.
    pub skipped: Vec<String>,
}

/// A call in a past session that is worth a look.
#[derive(Debug, Serialize)]
pub struct Incident {
    /// The session's id.
    pub session: String,
    /// When.
    pub at: Timestamp,
    /// What there is to say of it, in one line and free of secrets.
    pub detail: String,
}

impl Audit {
    /// Has `replay` play each session of `project` that went on after `since`, and tries `rules` on it. Only one log
    /// is read at a time, and of another project's only the start.
    pub fn of(
        project: &Project,
        Listing { mut logs, unreadable }: Listing,
        since: Timestamp,
        rules: &[Rule],
        replay: &mut Replay,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Self> {
        let mut audit = Self { skipped: unreadable.iter().map(ToString::to_string).collect(), ..Self::default() };
        let (mut reader, mut sites) = (hosts::Reader::default(), Sites::default());
        logs.retain(|log| may_reach(log, since) && sites.may_be_of(log, project));
        // A rule that blocks a call hides it from the guard, so the rules get a pass of their own, beside the other.
        let (to_the_trial, sessions) = sync_channel(1);
        audit.trial = std::thread::scope(|scope| {
            let trial = scope.spawn(|| Trial::on(rules, sessions));
            for (done, log) in logs.iter().enumerate() {
                for transcript in audit.read(&mut reader, log) {
                    let end = transcript.events.last().map(|(time, _)| *time).unwrap_or_default();
                    let Some(working_copy) = sites.working_copy(transcript.site(), project).filter(|_| end >= since)
                    else {
                        continue;
                    };
                    if !rules.is_empty() {
                        // A trial that has ended early gives its reason below.
                        let _ = to_the_trial.send((working_copy, transcript.clone()));
                    }
                    audit.subagents += usize::from(transcript.parent.is_some());
                    audit.add(replay.play_at(&mut sites, transcript), end);
                }
                progress(done + 1, logs.len());
            }
            drop(to_the_trial);
            trial.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })?;
        for incidents in [&mut audit.untested_commits, &mut audit.at_risk] {
            incidents.sort_by_key(|incident| Reverse(incident.at));
        }
        Ok(audit)
    }

    fn read(&mut self, reader: &mut hosts::Reader, log: &Log) -> Vec<Transcript> {
        reader.read(&log.file).and_then(Iterator::collect).unwrap_or_else(|error| {
            self.skipped.push(error.to_string());
            Vec::new()
        })
    }

    fn add(&mut self, Replayed { id, events, milestones, times, .. }: Replayed, end: Timestamp) {
        self.sessions += 1;
        self.calls += times.len();
        let incident = |call: Option<u32>, text: &str| Incident {
            session: id.clone(),
            at: call.and_then(|call| times.get(&call).copied()).unwrap_or(end),
            detail: trace::redact(text.lines().next().unwrap_or_default()),
        };
        let questions = events.iter().filter(|decision| decision.kind == Kind::Ask);
        self.at_risk.extend(questions.map(|question| incident(question.call, &question.text)));
        for (call, milestone) in milestones {
            if let Milestone::Commit { untested: Some(file), .. } = &milestone {
                self.untested_commits.push(incident(Some(call), file));
            }
            self.habits.note(milestone);
        }
    }
}

/// A log that was last written before `since` holds nothing later.
fn may_reach(log: &Log, since: Timestamp) -> bool {
    let written = log.file.metadata().and_then(|file| file.modified()).ok();
    written.and_then(|time| Timestamp::try_from(time).ok()).is_none_or(|time| time >= since)
}
