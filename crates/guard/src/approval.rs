//! What follows a verdict of "ask".

use serde::{Deserialize, Serialize};
use shell::Dialect;
use trace::text::digest;
use trace::{Act, Approval, Call, Invocation};

use crate::config::{RuleId, Unattended};
use crate::{Config, Guard, Provenance, SettingsRule, Verdict, wording};

/// A call that waits for the user's word.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Question {
    /// Stands for this exact call in this folder. A person can grant it ahead of the next try.
    pub permit: String,
    /// The call in one line.
    pub call: String,
    /// Why it waits, as the user reads it.
    #[serde(default)]
    pub why: String,
    /// Why it waits, in the model's language.
    dry_run: String,
    /// No setting lets it run without a person's word.
    #[serde(default)]
    is_binding: bool,
}

/// What becomes of a call that needed approval.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Resolution {
    /// It runs.
    Run,
    /// It runs, and the model is told this.
    RunWithWarning(String),
    /// The user said no. The model gets this in place of a result.
    Refuse(String),
    /// As `Refuse`, but no one was asked, so a person may still grant its permit.
    RefuseForNow(String),
}

impl Question {
    /// The question about `call`, as yet without its reasons. A call that has its permit needs none.
    pub fn about(call: &Call, is_binding: bool) -> Self {
        // A model describes the same command in other words at each try.
        let what = match &call.act {
            Act::Shell(script) => script.source.clone(),
            _ => call.argument_text(),
        };
        Self {
            permit: digest(format!("{}\n{}\n{what}", call.tool, call.cwd)),
            why: String::new(),
            call: call.summary(200),
            dry_run: String::new(),
            is_binding,
        }
    }

    /// With its reasons. `dry_run` is what the model is told if the call does not run, and `why` is for the user.
    pub fn because(self, dry_run: String, why: String) -> Self {
        Self { dry_run, why, ..self }
    }

    /// What becomes of the call, given what came of asking.
    pub fn resolve(&self, approval: Approval, config: &Config) -> Resolution {
        match (approval, config.guard.unattended) {
            (Approval::Granted, _) => Resolution::Run,
            (Approval::Rejected, _) => Resolution::Refuse(wording::rejected(&self.dry_run)),
            (Approval::Unavailable, Unattended::Warn) if !self.is_binding => {
                Resolution::RunWithWarning(wording::warning(&self.dry_run))
            }
            (Approval::Unavailable, _) => Resolution::RefuseForNow(wording::unattended(&self.dry_run, &self.permit)),
        }
    }
}

/// Whether `command` could need approval some day, whatever is at stake today and even if the guard is off now.
pub fn could_need_approval(command: &str, dialect: Dialect, cwd: &str, workspace: &str, config: &Config) -> bool {
    let mut config = config.clone();
    config.guard.enabled = true;
    // Making a file from its example is how a project is set up. Should the file exist that day, the guard asks then.
    config.guard.disabled_rules.extend(RuleId::try_from("overwrite-only-copy".to_owned()));
    let guard = Guard { config: &config, view: None, workspace, provenance: &Provenance::default() };
    let call = Call::read(Invocation::shell(command, dialect), cwd);
    let asks = |rule: &SettingsRule| rule.advice().is_none() && rule.is_about(&call, command);
    matches!(guard.judge(&call).0, Verdict::Ask(_)) || config.settings_rules().iter().any(asks)
}
