//! The calls that the page makes. They are private to it, and `page/protocol.d.ts` is generated from them.

use anyhow::Result;
use hosts::web::PageResponse;
use serde::Deserialize;

use crate::Dashboard;
use crate::changing::is_outdated;
use crate::lesson_views::{EarlierLesson, Edited, LessonPage, LessonRow, Runbook};
use crate::moment_views::{Help, Occasion};
use crate::overview::{Figures, Overview};
use crate::paging::Paged;
use crate::projects::Project;
use crate::response::{JSON, refusal, response};
use crate::rule_views::{Reach, Rules};
use crate::session_views::{Filter, Position, Sessions, Story};
use crate::skill_views::{Proposal, Skill, SkillName, SkillPage};
use crate::snapshot_views::{Difference, Plan, Snapshot, Snapshots, Undo};
use crate::terms::Terms;
use crate::trial_views::{Judgement, Rehearsal, Trial, TriedCall};
use crate::word_views::{LanguageTag, Settings, Words};

/// Each line is a call, with the method that answers it, that method's arguments, and the answer.
macro_rules! calls {
    ($($call:ident => $method:ident($($argument:ident: $kind:ty),*) -> $answer:ty;)+) => {
        #[derive(Deserialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(tag = "call", rename_all = "camelCase")]
        pub(crate) enum Call {
            $($call { $($argument: $kind),* }),+
        }

        #[cfg(test)]
        #[derive(ts_rs::TS)]
        #[ts(rename_all = "camelCase")]
        #[expect(dead_code, reason = "only its declaration is used")]
        pub(crate) struct Answers {
            $($method: $answer),+
        }

        impl Dashboard<'_> {
            fn answer(self, call: Call) -> Result<String> {
                Ok(match call {
                    $(Call::$call { $($argument),* } => serde_json::to_string::<$answer>(&self.$method($($argument),*)?)?),+
                })
            }
        }
    };
}

calls! {
    Settings => settings() -> Settings;
    Words => words() -> Words;
    Pulse => pulse() -> String;
    Projects => projects() -> Vec<Project>;

    Overview => overview(days: u16, width: u32) -> Overview;
    Helps => helps(help: Help, days: u16, page: u32) -> Paged<Occasion>;
    Figures => figures(days: u16, width: u32) -> Figures;
    Losses => losses(page: u32) -> Paged<Occasion>;
    DismissLoss => dismiss_loss(root: String, snapshot: String) -> ();

    Sessions => sessions(filter: Filter, project: Option<String>, query: Option<String>, page: u32) -> Sessions;
    Session => session(id: String, spot: Position, width: u32) -> Story;

    Snapshots => snapshots(root: Option<String>, project: Option<String>, page: u32) -> Snapshots;
    Snapshot => snapshot(root: String, id: String, page: u32) -> Snapshot;
    Difference => difference(root: String, id: String, path: String) -> Difference;
    Undo => undo(undo: Undo, shown: Option<String>) -> Plan;

    Rules => rules(project: String, page: u32) -> Rules;
    AddRule => add_rule(project: String, reach: Reach, terms: Terms, text: String) -> Edited;
    SaveRule => save_rule(path: String, terms: Terms, text: String, stamp: String) -> Edited;
    TryRule => try_rule(project: String, terms: Terms) -> Trial;
    Judge => judge(project: String, tried: TriedCall) -> Judgement;
    TryPrompt => try_prompt(project: String, prompt: String) -> Rehearsal;

    Runbook => runbook(project: String) -> Runbook;
    Lessons => lessons(query: String, project: String, archived: bool, page: u32) -> Paged<LessonRow>;
    Lesson => lesson(path: String) -> LessonPage;
    EarlierLesson => earlier_lesson(path: String, version: u32) -> EarlierLesson;
    SaveLesson => save_lesson(path: String, text: String, stamp: String) -> Edited;
    ArchiveLesson => archive_lesson(path: String, stamp: String) -> ();
    RestoreLesson => restore_lesson(path: String, version: Option<u32>, stamp: String) -> ();

    Skills => skills(page: u32) -> Paged<Skill>;
    Skill => skill(skill: SkillName) -> SkillPage;
    SkillDiff => skill_diff(skill: SkillName, version: u32) -> String;
    PinSkill => pin_skill(skill: SkillName, pinned: bool, stamp: String) -> ();
    ArchiveSkill => archive_skill(skill: SkillName, stamp: String) -> ();
    RestoreSkill => restore_skill(skill: SkillName, version: Option<u32>, stamp: String) -> ();
    Proposals => proposals(page: u32) -> Paged<Proposal>;
    Decide => decide(id: String, project: Option<String>, accept: bool) -> ();
}

/// A host passes on few headers, so the language travels beside the call.
#[derive(Deserialize)]
struct Body {
    language: Option<LanguageTag>,
    #[serde(flatten)]
    call: Call,
}

impl Dashboard<'_> {
    pub(crate) fn respond_to_call(self, body: &str) -> PageResponse {
        let answer = |Body { language, call }| {
            Self { language: language.map_or(self.language, Into::into), ..self }.answer(call)
        };
        match serde_json::from_str(body).map_err(anyhow::Error::from).and_then(answer) {
            Ok(answer) => response(200, JSON, &answer),
            Err(error) => refusal(if is_outdated(&error) { 409 } else { 400 }, &error.to_string()),
        }
    }
}
