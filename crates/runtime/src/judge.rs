//! What the rules and the guard would say to a call outside any session, for `steersman guard` and the dashboard.

use guard::{Guard, Provenance, Verdict, View};
use jiff::Timestamp;
use lessons::{Library, Scope};
use rules::{Action, Checkout, Rulebook, Ruling, Scene};
use serde::Serialize;
use snapshots::Snapshots;
use trace::{Call, Invocation, Language};
use workspace::Project;

use crate::{DiskCheckout, disk};

/// Judges calls in one working copy, as if no check had passed. Nothing is run.
pub struct Judge<'a> {
    /// The guard's settings.
    pub config: &'a guard::Config,
    /// Holds the rules.
    pub library: &'a Library,
    /// Without them the disk is not looked at, and any source may hold unsaved work.
    pub snapshots: Option<&'a Snapshots>,
    /// The working copy.
    pub project: &'a Project,
    /// Whose rules apply.
    pub place: &'a Scope,
    /// The language of a [`Judgement::account`].
    pub language: Language,
}

/// What would become of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "from the mildest to the strictest")]
pub enum Stance {
    Allow,
    Warn,
    Ask,
    Block,
}

/// The strictest thing that is said to a call.
#[derive(Debug, Serialize)]
pub struct Judgement {
    /// What would become of it.
    pub verdict: Stance,
    /// The name of the user's rule, or the id of the guard's.
    pub rule: Option<String>,
    /// Why, in English and with what the model would be told to do.
    pub reason: String,
    /// Why, for a person. It is empty if nothing objects.
    #[serde(skip)]
    pub account: String,
    /// The guard speaks, and no rule of the user's.
    #[serde(skip)]
    pub is_built_in: bool,
}

impl Stance {
    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Allow => "allow",
            Self::Warn => "warn",
            Self::Ask => "ask",
            Self::Block => "block",
        }
    }
}

impl Judge<'_> {
    /// Judges a call that is made in the folder `cwd`.
    pub fn judge(&self, invocation: Invocation, cwd: &str, now: Timestamp) -> lessons::Result<Judgement> {
        let (call, project) = (Call::read(invocation, cwd), self.project);
        let root = project.working_copy.to_string_lossy();
        let disk = self.snapshots.map(|snapshots| disk(snapshots, &project.working_copy, &project.key(), now));
        let view = disk.as_ref().map(|disk| disk as &dyn View);
        self.library.follow(self.place)?;
        let rulebook = self.library.rulebook(self.place)?;
        let (settings, workspace) = (Rulebook::of_settings(self.config), project.working_copy_from(cwd.as_ref()));
        let checkout = view.map(|_| &DiskCheckout as &dyn Checkout);
        let scene = Scene { workspace: &workspace, view, checkout, ..Scene::at(&root) };
        let mut ruling = rulebook.judge(&call, &scene);
        ruling.join(settings.judge(&call, &scene));

        let workspace = if view.is_some() { &root } else { cwd };
        let guard = Guard { config: self.config, view, workspace, provenance: &Provenance::default() };
        Ok(strictest(&ruling, guard.judge(&call).0, self.language))
    }
}

fn strictest(ruling: &Ruling, verdict: Verdict, language: Language) -> Judgement {
    match (ruling.objections.first(), verdict, ruling.reminders.first()) {
        (first, Verdict::Ask(risk), _) if first.is_none_or(|objection| objection.firing().rule.is_a_setting) => {
            Judgement {
                verdict: Stance::Ask,
                rule: Some(risk.rule.clone()),
                reason: guard::wording::dry_run(&risk, Language::English),
                account: guard::wording::dry_run(&risk, language),
                is_built_in: true,
            }
        }
        (Some(objection), ..) => Judgement {
            verdict: if objection.action() == Action::Block { Stance::Block } else { Stance::Ask },
            rule: Some(objection.firing().rule.name.clone()),
            reason: rules::wording::objections_with_remedies(&ruling.objections),
            account: rules::wording::objections(&ruling.objections, language),
            is_built_in: false,
        },
        (None, _, Some(firing)) => Judgement {
            verdict: Stance::Warn,
            rule: Some(firing.rule.name.clone()),
            reason: rules::wording::reminder(firing),
            account: firing.rule.text.clone(),
            is_built_in: false,
        },
        (None, _, None) => Judgement {
            verdict: Stance::Allow,
            rule: None,
            reason: "no rule sees an irreversible loss in it".to_owned(),
            account: String::new(),
            is_built_in: false,
        },
    }
}
