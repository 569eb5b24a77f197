//! Feeding recorded sessions through the same entry point as live ones.

use evidence::{CallRecord, Decision, Evidence};
use serde::Serialize;
use store::Home;
use transcripts::{Moment, Transcript};
use workspace::Project;

use crate::{Action, Config, Engine, Event, SessionRef};

/// An engine that sees no workspace, keeps no journal, and starts every session afresh.
pub struct Replay(Engine);

/// What Steersman would have done in one recorded session.
#[derive(Debug, Serialize)]
pub struct Replayed {
    /// The session's id.
    pub id: String,
    /// The health gauge at its end.
    pub health: u8,
    /// The decisions, in order.
    pub events: Vec<Decision>,
    /// The calls, in order.
    #[serde(skip)]
    pub calls: Vec<CallRecord>,
}

impl Replay {
    /// A replay with the user's thresholds, whose lessons go to the empty folder `scratch`.
    pub fn in_scratch(scratch: &Home, mut config: Config) -> lessons::Result<Self> {
        config.lessons.store_path.clear();
        Engine::recorded(scratch, config, Evidence::in_memory()?.into()).map(Self)
    }

    /// What the sessions played so far have taught, and which errors they met.
    pub fn scorebook(&self) -> crate::Scorebook<'_> {
        self.0.scorebook()
    }

    /// Plays one session. Its project is the one that it names, else its folder.
    pub fn play(&self, transcript: Transcript) -> Replayed {
        let identity = transcript.project.clone().unwrap_or_else(|| transcript.cwd.clone());
        self.play_in(Project { identity, root: transcript.cwd.clone().into() }, transcript)
    }

    /// Plays one session of `project`.
    pub fn play_in(&self, project: Project, transcript: Transcript) -> Replayed {
        let Transcript { id, cwd, parent, moments, .. } = transcript;
        let who = SessionRef { id, cwd, root: parent, off: false };
        let mut session = self.0.begin(&who, project);
        let (mut events, mut calls, mut context) = (Vec::new(), Vec::new(), Vec::new());
        let end = moments.last().map(|(time, _)| *time).unwrap_or_default();
        for (time, moment) in moments {
            let event = match moment {
                Moment::Request(prompt) => Event::Step { prompt, context: context.clone() },
                Moment::Call(call) => Event::Call { call },
                Moment::Result(call, report) => Event::Result { call, report },
                Moment::JobEnded(report) => Event::JobEnded { report },
                // The recorded model never saw a hold, so each of its answers is judged as a first one.
                Moment::Final(message) => Event::Stopping { message, holds: 0, checked: None },
                Moment::TurnEnd => Event::TurnEnd,
                Moment::Compaction => {
                    context.clear();
                    continue;
                }
            };
            let answer = self.0.exchange(&who, &mut session, event, time);
            context.extend(
                answer
                    .actions
                    .into_iter()
                    .filter_map(|action| if let Action::Say { text, .. } = action { Some(text) } else { None }),
            );
            events.extend(answer.decisions);
            calls.extend(answer.calls);
        }
        Replayed { health: session.monitor.gauges(&self.0.config.control, end).health, id: who.id, events, calls }
    }
}
