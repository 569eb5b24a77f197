//! The model reads our skills and the confirmed lessons, and suggests what to do with them.

use std::collections::BTreeMap;

use anyhow::Result;
use jiff::Timestamp;
use learn::{Record, Standing};
use runtime::Scorebook;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use skills::{Draft, Entry, Llm, Status, Suggestion};
use store::Home;
use trace::text::{digest, head, one_line};

use crate::model::{Error, Model};
use crate::{state, wording};

/// Stands for the confirmed lessons among the things that have been reviewed. No skill can have this name.
const LESSONS: &str = "(lessons)";
const MAX_LESSONS: usize = 30;
const LESSON_CHARS: usize = 1500;

/// What a review did.
#[derive(Debug, Default, Serialize)]
pub struct Reviewed {
    /// The skills that are fine as they are.
    pub kept: Vec<String>,
    /// The proposals that are open because of it.
    pub proposals: Vec<skills::Proposal>,
    /// Replies that were rejected, and why it stopped early if it did. What they concern is sent again next time.
    pub problems: Vec<String>,
    /// The tokens that it used.
    pub tokens: u32,
}

#[derive(Deserialize, JsonSchema)]
struct Ballot {
    /// The name of the skill that is voted on.
    skill: String,
    vote: Vote,
    /// One or two sentences.
    #[schemars(length(max = 400))]
    reason: String,
    /// For `patch`: the whole new body.
    body: Option<String>,
    /// For `consolidate`: the skill that takes this one's place.
    into: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Vote {
    Keep,
    Patch,
    Consolidate,
    Archive,
}

#[derive(Deserialize, JsonSchema)]
struct Merged {
    description: String,
    body: String,
}

#[derive(Deserialize, JsonSchema)]
struct Distilled {
    skills: Vec<NewSkill>,
}

#[derive(Deserialize, JsonSchema)]
struct NewSkill {
    name: String,
    description: String,
    body: String,
    lessons: Vec<String>,
}

/// A lesson that has been seen to help.
struct Confirmed {
    text: String,
    record: Record,
}

struct Reviewer<'a> {
    book: Scorebook<'a>,
    model: Model<'a>,
    /// Our skills that are not pinned.
    skills: &'a [Entry],
}

/// Reviews what has changed or gained evidence since the last review.
pub fn review(
    home: &Home,
    book: Scorebook,
    config: &Llm,
    now: Timestamp,
    mut progress: impl FnMut(usize, usize),
) -> Result<Reviewed> {
    let file = home.own("reviewed.json");
    let mut seen: BTreeMap<String, String> = state::load(&file)?;
    let mut skills = book.shelf.list(now);
    skills.retain(|entry| matches!(entry.status, Status::Active | Status::Stale));
    let mut reviewer = Reviewer { book, model: Model::new(config, 0)?, skills: &skills };
    let lessons = reviewer.confirmed_lessons()?;

    let mut due: Vec<_> = skills.iter().map(|entry| (entry.name.as_str(), reviewer.mark(entry))).collect();
    if lessons.len() > 1 {
        let texts: Vec<_> = lessons.values().map(|lesson| &lesson.text).collect();
        due.push((LESSONS, digest(json!(texts).to_string())));
    }
    due.retain(|(name, mark)| seen.get(*name) != Some(mark));
    let mut reviewed = Reviewed::default();
    for (done, (name, mark)) in due.iter().enumerate() {
        progress(done, due.len());
        let suggestions = match skills.iter().find(|entry| entry.name == *name) {
            Some(entry) => reviewer.vote_on(entry).map(Vec::from_iter),
            None => reviewer.distil(&lessons),
        };
        let propose = |suggestion| book.shelf.propose(suggestion, now).map_err(|error| Error::Reply(error.to_string()));
        match suggestions.and_then(|suggestions| suggestions.into_iter().map(propose).collect::<Result<Vec<_>, _>>()) {
            Ok(proposals) => {
                if proposals.is_empty() && *name != LESSONS {
                    reviewed.kept.push((*name).to_owned());
                }
                let open = proposals.into_iter().filter(|proposal| proposal.state == skills::State::Open);
                reviewed.proposals.extend(open);
                seen.insert((*name).to_owned(), mark.clone());
                state::save(&file, &seen)?;
            }
            Err(error @ Error::Reply(_)) => reviewed.problems.push(format!("{name}: {error}")),
            Err(error) => {
                reviewed.problems.push(format!("stopped with {} left to review: {error}", due.len() - done));
                break;
            }
        }
    }
    Ok(Reviewed { tokens: reviewer.model.spent, ..reviewed })
}

fn outcomes(Record { given, cleared, persisted, held, .. }: Record) -> String {
    format!(
        "given {given}×; then an error cleared {cleared}×, an error persisted {persisted}×, and the turn was held {held}×"
    )
}

fn shown(entry: &Entry) -> Value {
    json!({ "name": entry.name, "description": entry.description, "body": entry.skill.body() })
}

impl Reviewer<'_> {
    /// Changes when the skill does, or gains evidence.
    fn mark(&self, Entry { name, status, uses, skill, .. }: &Entry) -> String {
        let Record { given, cleared, persisted, held, .. } = self.book.skill_record(name, skill);
        digest(format!("{} {} {uses} {given} {cleared} {persisted} {held}", skill.revision(), status.name()))
    }

    fn evidence(&self, Entry { name, status, uses, skill, .. }: &Entry) -> String {
        format!(
            "skill {name}: {}, used {uses}× in all; this text was {}",
            status.name(),
            outcomes(self.book.skill_record(name, skill))
        )
    }

    fn catalog(&self) -> BTreeMap<&str, String> {
        self.skills.iter().map(|entry| (entry.name.as_str(), one_line(&entry.description, 200))).collect()
    }

    fn confirmed_lessons(&self) -> Result<BTreeMap<String, Confirmed>> {
        let tried = self.book.tried_lessons()?.into_iter();
        let mut confirmed = BTreeMap::new();
        for scored in tried.filter(|scored| scored.standing == Standing::Confirmed).take(MAX_LESSONS) {
            let Ok(lesson) = self.book.library.read(&scored.id) else { continue };
            let text = head(&lesson.text(), LESSON_CHARS).to_owned();
            confirmed.insert(scored.id.to_string(), Confirmed { text, record: scored.record });
        }
        Ok(confirmed)
    }

    fn vote_on(&mut self, entry: &Entry) -> Result<Option<Suggestion>, Error> {
        let name = &entry.name;
        let mut evidence = vec![self.evidence(entry)];
        let mut others = self.catalog();
        others.remove(name.as_str());
        let material = json!({ "skill": shown(entry), "use": evidence[0], "otherSkills": others });
        let Ballot { skill, vote, reason, body, into } = self.model.ask(wording::VOTE, &material)?;
        let unknown = |named: &str| {
            Error::Reply(format!("it names {:?}, which is not a skill that it may name here", one_line(named, 70)))
        };
        if skill != *name {
            return Err(unknown(&skill));
        }
        let edit = |entry: &Entry, draft| (entry.name.clone(), Some(entry.skill.clone()), draft);
        let (title, edits) = match vote {
            Vote::Keep => return Ok(None),
            Vote::Archive => (format!("archive {name}"), vec![edit(entry, None)]),
            Vote::Patch => (format!("patch {name}"), vec![edit(entry, Some(Draft { body, ..Draft::default() }))]),
            Vote::Consolidate => {
                let into = into.unwrap_or_default();
                let is_heir = |other: &&Entry| other.name == into && into != *name;
                let heir = self.skills.iter().find(is_heir).ok_or_else(|| unknown(&into))?;
                let Merged { description, body } =
                    self.model.ask(wording::MERGE, &json!([shown(heir), shown(entry)]))?;
                evidence.push(self.evidence(heir));
                let merged = Draft { description: Some(description), body: Some(body), when_to_use: None };
                let pointer = skills::wording::pointer_to(&into);
                (format!("merge {name} into {into}"), vec![edit(heir, Some(merged)), edit(entry, Some(pointer))])
            }
        };
        Ok(Some(Suggestion { title, reason, evidence, edits }))
    }

    fn distil(&mut self, known: &BTreeMap<String, Confirmed>) -> Result<Vec<Suggestion>, Error> {
        let texts: BTreeMap<_, _> = known.iter().map(|(name, lesson)| (name, &lesson.text)).collect();
        let material = json!({ "lessons": texts, "skills": self.catalog() });
        let Distilled { skills } = self.model.ask(wording::DISTIL, &material)?;
        let suggest = |NewSkill { name, description, body, mut lessons }| {
            lessons.sort();
            lessons.dedup();
            let cite = |lesson: &String| Some(format!("lesson {lesson}: {}", outcomes(known.get(lesson)?.record)));
            // One lesson that the model has made up voids them all.
            let evidence = lessons.iter().map(cite).collect::<Option<Vec<_>>>().unwrap_or_default();
            if evidence.len() < 2 {
                return Err(Error::Reply("a new skill does not rest on two or more of the lessons".to_owned()));
            }
            let draft = Draft { description: Some(description), body: Some(body), when_to_use: None };
            let reason = format!("{} confirmed lessons describe one procedure.", evidence.len());
            Ok(Suggestion { title: format!("create {name}"), reason, evidence, edits: vec![(name, None, Some(draft))] })
        };
        skills.into_iter().map(suggest).collect()
    }
}
