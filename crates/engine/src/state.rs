//! What is remembered between events. Each part bounds its own share, and keeps no secret in it.

use control::{Estimate, Monitor};
use evidence::Trial;
use gates::{ClaimedWrites, Delivery, Ledger, LessonUsage};
use guard::Provenance;
use instructions::Corrections;
use jiff::Timestamp;
use learn::{Arm, Learner, Trials};
use lessons::{Context, KnownFailures, Reminder, Scope};
use rules::Rule;
use serde::{Deserialize, Serialize};
use trace::Language;

use crate::Message;
use crate::calls::Calls;
use crate::rule_memory::RuleMemory;

const MAX_TOLD: usize = 64;

/// The project that an agent works in.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Place {
    /// The git remote, or else a folder.
    pub identity: String,
    /// The name under which its lessons and its evidence are filed.
    pub key: String,
    /// The top of the working copy, with links resolved.
    pub root: String,
    /// The same, spelt as the calls spell it.
    pub workspace: String,
}

impl Place {
    /// The scope of this working copy, which the lessons of its project reach too.
    pub fn scope(&self) -> Scope {
        Scope::working_copy(&self.key, &self.root)
    }
}

/// The state of one agent: the one that the user talks to, or a subagent.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Agent {
    /// Where it works.
    pub place: Place,
    /// The title of the host that it last had a turn in.
    #[serde(default)]
    pub host: String,
    /// For a subagent, the session that the user talks to.
    pub root: Option<String>,
    /// The language that the user last wrote in.
    pub spoken: Option<Language>,
    /// The control loop.
    pub monitor: Monitor,
    /// The lessons that it was given and has taught.
    pub reminder: Reminder,
    pub(crate) hazards: KnownFailures,
    /// The time of its latest model request. It has heard of every undo before that.
    pub(crate) last_request: Option<Timestamp>,
    pub(crate) context: Context,
    /// Messages that wait for the next model request.
    pub(crate) outbox: Vec<Message>,
    pub(crate) calls: Calls,
    pub(crate) writes: ClaimedWrites,
    pub(crate) delivery: Delivery,
    #[serde(default)]
    pub(crate) corrections: Corrections,
    pub(crate) learner: Learner,
    pub(crate) trials: Trials<Trial>,
    #[serde(default)]
    pub(crate) turn: Turn,
}

/// The turn that an agent is in.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Turn {
    /// The host's key for it, if the host tells.
    pub(crate) key: Option<String>,
    /// It has had a prompt or a call, and no end.
    pub(crate) is_open: bool,
    /// A subagent keeps the errand that it was started on, even if it works on after that turn's end.
    #[serde(default)]
    pub(crate) errand: UserTurn,
    /// A call that the user has allowed once, and that has failed.
    #[serde(default)]
    pub(crate) failed_permit: Option<FailedPermit>,
}

/// A sandbox may have kept an allowed call from doing anything. The user's yes then covers one more try.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct FailedPermit {
    pub(crate) id: String,
    /// Its error says that it lacked a right.
    pub(crate) was_denied: bool,
}

/// A turn as the user knows it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct UserTurn {
    pub(crate) number: u32,
    /// The start of its prompt, free of secrets.
    pub(crate) prompt: String,
}

impl Agent {
    /// An agent whose failure estimate starts at `estimate`, and whose calls are numbered from `next_call`.
    pub fn new(place: Place, root: Option<String>, estimate: Estimate, next_call: u32) -> Self {
        Self { place, root, monitor: Monitor::new(estimate), calls: Calls::new(next_call), ..Self::default() }
    }

    /// The number that its next call will get.
    pub fn next_call(&self) -> u32 {
        self.calls.next_index
    }
}

/// What an agent shares with its subagents, whose work counts as its own.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Family {
    /// The user has switched recall, learning and notices off.
    pub off: bool,
    /// Counts the turns that have ended.
    pub turn: u32,
    /// Its side of the holdout, if there was one when it began.
    #[serde(default)]
    pub arm: Option<Arm>,
    /// The rules that the user has given for this session alone.
    #[serde(default)]
    pub session_rules: Vec<Rule>,
    #[serde(default)]
    pub(crate) rules: RuleMemory,
    pub(crate) provenance: Provenance,
    pub(crate) ledger: Ledger,
    pub(crate) diligence: LessonUsage,
    /// The latest turn of the agent that the user talks to.
    #[serde(default)]
    pub(crate) errand: UserTurn,
    /// The plan of the undo that the user has just previewed in the chat, after the words that asked for it.
    #[serde(default)]
    pub previewed: Option<(String, String)>,
    /// The latest undo in the chat was a bare one, and came after this many turns.
    #[serde(default)]
    pub undone_after: Option<u32>,
    /// The fingerprints of the latest problems that the user has been told of, the newest first.
    #[serde(default)]
    told: Vec<u64>,
}

impl Family {
    /// Notes that the user is told of `problem`, and says whether it is news in this session.
    pub fn is_news(&mut self, problem: &str) -> bool {
        let mark = trace::text::fingerprint(problem);
        let is_news = !self.told.contains(&mark);
        if is_news {
            self.told.truncate(MAX_TOLD - 1);
            self.told.insert(0, mark);
        }
        is_news
    }
}
