//! What a call says of itself: where it runs, which files it names, and how far beyond them it may reach.

use serde::{Deserialize, Serialize};
use shell::{Command, Effect, Kind, Place};
use trace::path::UNKNOWN;
use trace::{Act, Call};

/// No more of a call's operands are looked up on the disk.
const MAX_OPERANDS: usize = 64;

/// What may be made of a change that a call does not name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Reach {
    /// A file tool. It changes nothing else.
    Named,
    /// It moves files about, installs or works git. The change is its own.
    Chores,
    /// As `Chores`, and to rewrite a file is as good as naming it.
    Formatter,
    /// A script, an unknown program or an unknown tool. The change is its own, and it may have moved a file in.
    Script,
    /// A build or a check. It writes its by-products, and any other change is unsure.
    Check,
    /// It waits, as for the network. The change is unsure.
    Idle,
    /// It runs in another working copy. The change is the user's, unless it is a loss.
    Bystander,
}

/// Paths are absolute, as the call spells them.
#[derive(Clone, Debug)]
pub struct Footprint {
    pub(crate) reach: Reach,
    /// The folders that its commands run in.
    pub(crate) folders: Vec<String>,
    pub(crate) effects: Vec<Effect>,
    /// Words that may be paths.
    pub(crate) operands: Vec<String>,
    /// The sources of its moves that the session has made itself.
    pub(crate) own_sources: Vec<String>,
    /// It takes files out of git's stash.
    pub(crate) unstashes: bool,
}

impl Footprint {
    /// That of `call`. `is_own` tells whether the session has made a path.
    pub fn of(call: &Call, is_own: impl Fn(&str) -> bool) -> Self {
        let acting: Vec<_> = call.commands().iter().filter(|command| !command.only_reads()).collect();
        let here = || acting.iter().filter(|command| command.place == Place::Here);
        let is_known = |effect: &&Effect| !effect.path().contains(UNKNOWN);
        let effects: Vec<_> = call.effects().into_iter().filter(is_known).cloned().collect();
        let operands = here().flat_map(|command| command.values_and_operands().map(|word| command.resolve(word)));
        let source = |effect: &Effect| if let Effect::Move { from, .. } = effect { Some(from.clone()) } else { None };
        Self {
            reach: reach(call, &acting),
            folders: guard::folders_of(call),
            operands: operands.take(MAX_OPERANDS).collect(),
            own_sources: effects.iter().filter_map(source).filter(|from| is_own(from)).collect(),
            effects,
            unstashes: here().any(|command| command.is_stash("pop apply branch")),
        }
    }
}

fn reach(call: &Call, acting: &[&Command]) -> Reach {
    let script = match &call.act {
        Act::Write(_) => return Reach::Named,
        Act::Shell(script) if script.complete => script,
        _ => return Reach::Script,
    };
    let any = |test: fn(&Command) -> bool| acting.iter().any(|command| test(command));
    if any(|command| command.may_run_code() && command.check().is_none() && !command.is_a(Kind::Network)) {
        Reach::Script
    } else if any(|command| command.is_a(Kind::Install)) {
        Reach::Chores
    } else if any(|command| command.check().is_some() && !command.formats()) {
        // Beside a check, a formatter's changes cannot be told from the user's.
        if any(Command::formats) { Reach::Chores } else { Reach::Check }
    } else if any(Command::formats) {
        Reach::Formatter
    } else if script.commands.iter().any(|command| command.is_a(Kind::Sleep) || command.is_a(Kind::Network)) {
        Reach::Idle
    } else {
        Reach::Chores
    }
}
