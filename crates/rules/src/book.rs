//! All the rules in force in one working copy, and what they say to a call.

use std::sync::OnceLock;

use trace::Call;

use crate::commands::runs;
use crate::deeds::Deeds;
use crate::matcher::Matcher;
use crate::tampering::RuleEdits;
use crate::{Firing, Objection, Rule, Ruling, Scene, cues};

/// Rules, each of which is read when a call first answers to one of its cues.
#[derive(Debug, Default)]
pub struct Rulebook {
    entries: Vec<Entry>,
    cues: Vec<Cue>,
}

#[derive(Debug)]
struct Entry {
    stored: String,
    matcher: OnceLock<Option<Box<Matcher>>>,
}

#[derive(Debug)]
struct Cue {
    kind: char,
    text: Box<str>,
    entry: usize,
}

impl Rulebook {
    /// A book of these rules.
    pub fn new<'r>(rules: impl IntoIterator<Item = &'r Rule>) -> Self {
        Self::from_stored(rules.into_iter().map(Rule::to_stored))
    }

    /// A book of the rules that [`Rule::to_stored`] has made these texts of.
    pub fn from_stored(texts: impl IntoIterator<Item = String>) -> Self {
        let mut book = Self::default();
        texts.into_iter().for_each(|stored| book.add(Entry { stored, matcher: OnceLock::new() }));
        book
    }

    /// A book of the entries of `feedforward` that ask or advise.
    pub fn of_settings(config: &guard::Config) -> Self {
        let mut book = Self::default();
        for matcher in config.settings_rules().into_iter().map(Matcher::of_setting) {
            book.add(Entry { stored: cues::ANY.into(), matcher: Some(matcher.into()).into() });
        }
        book
    }

    fn add(&mut self, new: Entry) {
        let entry = self.entries.len();
        self.cues.extend(cues::of(&new.stored).map(|(kind, text)| Cue { kind, text: text.into(), entry }));
        self.entries.push(new);
    }

    /// Whether it has no rule.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The rules with a cue that `is_sought`, by its kind and its text.
    pub(crate) fn cued(&self, is_sought: impl Fn(char, &str) -> bool) -> impl Iterator<Item = &Matcher> {
        let mut places: Vec<_> =
            self.cues.iter().filter(|cue| is_sought(cue.kind, &cue.text)).map(|cue| cue.entry).collect();
        places.dedup();
        places.into_iter().map(|at| &self.entries[at]).filter_map(|Entry { stored, matcher }| {
            matcher.get_or_init(|| Rule::from_stored(stored).map(Matcher::new).map(Box::new)).as_deref()
        })
    }

    /// Whether a rule's answer to `call` depends on what has passed, so that the ledger should be brought up to date.
    pub fn requires_a_check_for(&self, call: &Call) -> bool {
        let runs = runs(call.commands());
        let mut likely = self.cued(|kind, cue| cues::is_run(kind, cue, &runs));
        likely.any(|matcher| !matcher.rule.terms.require.is_empty() && matcher.named(&runs).next().is_some())
    }

    /// What the rules say to a call that is about to run.
    pub fn judge(&self, call: &Call, scene: &Scene) -> Ruling<'_> {
        let (deeds, mut found) = (Deeds::of(call, scene), Ruling::default());
        let requiring = || self.cued(|kind, _| kind == cues::REQUIRES);
        let checks = || requiring().flat_map(|matcher| &matcher.rule.terms.require).map(String::as_str).collect();
        let likely = self.cued(|kind, cue| deeds.answer_to(kind, cue));
        likely.filter_map(|matcher| matcher.judge(&deeds, &checks)).for_each(|firing| found.add(firing));
        found.objections.extend(self.tampered_with(&deeds).map(Objection::Tampers));
        let mut ruling = Ruling::default();
        ruling.join(found);
        ruling
    }

    fn tampered_with(&self, Deeds { call, writes, .. }: &Deeds) -> Option<Firing<'_>> {
        let edits = Some(RuleEdits::of(call, writes)).filter(|edits| !edits.is_empty())?;
        let likely = self.cued(|kind, name| kind == cues::OWN_FILE && edits.may_include(name));
        let rule =
            likely.map(|matcher| &matcher.rule).filter(|rule| edits.include(rule)).min_by_key(|rule| &rule.name)?;
        Some(Firing::new(rule, &call.summary(120), Vec::new()))
    }
}
