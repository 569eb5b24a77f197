//! Giving recorded sessions to the same engine as live ones.

use std::collections::{BTreeMap, HashMap};

use control::Estimate;
use engine::{Abilities, Agent, Effects, Event, Session};
use evidence::{CallRecord, Decision, Entry, Evidence, Note};
use gates::Milestone;
use hosts::Transcript;
use jiff::Timestamp;
use lessons::LessonId;
use serde::{Serialize, Serializer};
use serde_json::json;
use settings::Config;
use store::Home;
use trace::Verdict;
use workspace::Project;

use crate::services::Stores;
use crate::world::{RuntimeWorld, place};
use crate::{Scorebook, Sites};

/// Sees no disk, keeps no journal, and keeps no score, since the recorded model never saw what it is given.
pub struct Replay {
    stores: Stores,
    /// The sessions whose turns come as transcripts of their own.
    unfinished: HashMap<String, Session>,
    learnt_at: HashMap<LessonId, Timestamp>,
}

/// What Steersman would have done in one transcript. Calls are counted from its start.
#[derive(Debug, Default, Serialize)]
pub struct Replayed {
    /// The transcript's id.
    pub id: String,
    /// The health gauge at its end.
    pub health: u8,
    /// The decisions, in order.
    pub events: Vec<Decision>,
    /// The calls, in order.
    #[serde(serialize_with = "outcomes")]
    pub calls: Vec<CallRecord>,
    /// What the calls with these numbers achieved.
    #[serde(rename = "untestedCommits", serialize_with = "untested_commits")]
    pub milestones: Vec<(u32, Milestone)>,
    /// When each call returned.
    #[serde(skip)]
    pub times: HashMap<u32, Timestamp>,
}

impl Replayed {
    /// Keeps a decision or a call. The session's earlier turns have taken the numbers below `first_call`.
    fn add(&mut self, note: Note, first_call: u32, now: Timestamp) {
        let renumbered = |call: u32| call.checked_sub(first_call);
        match note {
            Note::Decision(decision) => {
                self.events.push(Decision { call: decision.call.and_then(renumbered), ..decision });
            }
            Note::Call(call) if let Some(number) = renumbered(call.number) => {
                self.calls.push(CallRecord { number, ..call });
                self.times.insert(number, now);
            }
            _ => {}
        }
    }
}

/// One entry for each call. A background job is on record twice, and its end stands.
fn outcomes<S: Serializer>(calls: &[CallRecord], serializer: S) -> Result<S::Ok, S::Error> {
    let latest: BTreeMap<_, _> = calls.iter().map(|call| (call.number, call)).collect();
    let entry = |number| match latest.get(&number).map(|call| (call.outcome.as_str(), &call.error)) {
        Some(("success", _)) => json!({ "outcome": Verdict::Passed, "cause": null }),
        Some(("failure", cause)) => json!({ "outcome": Verdict::Failed, "cause": cause }),
        _ => json!({ "outcome": Verdict::Unknown, "cause": null }),
    };
    let count = latest.last_key_value().map_or(0, |(last, _)| last + 1);
    serializer.collect_seq((0..count).map(entry))
}

fn untested_commits<S: Serializer>(milestones: &[(u32, Milestone)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(milestones.iter().filter_map(|(call, milestone)| match milestone {
        Milestone::Commit { untested: Some(file), .. } => Some(json!({ "call": call, "file": file })),
        _ => None,
    }))
}

impl Replay {
    /// A replay with the user's thresholds, whose lessons go to the empty folder `scratch`.
    pub fn in_scratch(scratch: &Home, config: Config) -> lessons::Result<Self> {
        Self::as_host(scratch, config, hosts::runs::ABILITIES)
    }

    /// As [`Self::in_scratch`], for a host that can do only this.
    pub fn as_host(scratch: &Home, mut config: Config, abilities: Abilities) -> lessons::Result<Self> {
        config.lessons.store_path.clear();
        config.learning.holdout = 0.0;
        let stores = Stores::open(scratch, config, abilities, Evidence::in_memory()?)?;
        Ok(Self { stores, unfinished: HashMap::new(), learnt_at: HashMap::new() })
    }

    /// What the sessions played so far have taught, and which errors they met.
    pub fn scorebook(&self) -> Scorebook<'_> {
        self.stores.scorebook(&self.stores.evidence)
    }

    /// When a session last taught this lesson, if its record carries times.
    pub fn learnt_at(&self, lesson: &LessonId) -> Option<Timestamp> {
        self.learnt_at.get(lesson).copied().filter(|time| *time != Timestamp::UNIX_EPOCH)
    }

    /// Plays one transcript. Its project is the one that it names, else its folder.
    pub fn play(&mut self, transcript: Transcript) -> Replayed {
        let identity = transcript.project.clone().unwrap_or_else(|| transcript.cwd.clone());
        self.play_in(&Project { identity, working_copy: transcript.cwd.clone().into() }, transcript)
    }

    /// Plays one transcript in the project that it names, else in the one that `sites` finds for it.
    pub fn play_at(&mut self, sites: &mut Sites, transcript: Transcript) -> Replayed {
        match transcript.project {
            Some(_) => self.play(transcript),
            None => self.play_in(sites.project(transcript.site()), transcript),
        }
    }

    /// Plays one transcript of `project`.
    pub fn play_in(&mut self, project: &Project, transcript: Transcript) -> Replayed {
        let earlier = transcript.session.as_ref().and_then(|key| self.unfinished.remove(key));
        let mut session = earlier.unwrap_or_else(|| Self::begin(project, &transcript));
        let Transcript { id, session: key, cwd, events, .. } = transcript;
        session.cwd = cwd;
        let first_call = session.agent.next_call();
        let end = events.last().map(|(time, _)| *time).unwrap_or_default();
        let mut replayed = Replayed { id, ..Replayed::default() };
        for (time, event) in events {
            let Effects { lessons, notes, milestones, .. } = self.handle(&mut session, event, time);
            self.learnt_at.extend(lessons.into_iter().map(|lesson| (lesson.id, time)));
            for note in notes {
                replayed.add(note, first_call, time);
            }
            let renumbered = |(call, milestone): (u32, _)| Some((call.checked_sub(first_call)?, milestone));
            replayed.milestones.extend(milestones.into_iter().filter_map(renumbered));
        }
        replayed.health = session.agent.monitor.gauges(&self.stores.config.control, end).health;
        if let Some(key) = key {
            self.unfinished.insert(key, session);
        }
        replayed
    }

    /// The session that a transcript starts with.
    pub fn begin(project: &Project, Transcript { id, session, cwd, parent, .. }: &Transcript) -> Session {
        let agent = Agent::new(place(project, cwd), parent.clone(), Estimate::default(), 0);
        Session { id: session.as_ref().unwrap_or(id).clone(), cwd: cwd.clone(), agent, ..Session::default() }
    }

    /// Has the engine decide about one event, and saves what it learns.
    pub fn handle(&self, session: &mut Session, event: Event, now: Timestamp) -> Effects {
        let effects = session.handle(event, now, &RuntimeWorld { stores: &self.stores, live: None, now });
        self.stores.apply(&effects, now);
        // These hold whatever the recorded model was told.
        let is_a_fact = |note: &&Note| matches!(note, Note::Sighting(_) | Note::Finding(..) | Note::Revived(_));
        let entry = |note: &Note| Entry { session: session.id.clone(), at: now, note: note.clone() };
        let facts: Vec<_> = effects.notes.iter().filter(is_a_fact).map(entry).collect();
        if !facts.is_empty() {
            self.stores.problems.check(self.stores.evidence.store(&facts));
        }
        effects
    }
}
