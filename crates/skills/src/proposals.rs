//! Changes to skills that a model has suggested, and that wait for a person.

use std::fs;
use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use store::{AtPath, Lock, Snapshot};
use trace::redact;

use crate::skill::{FILE, MAX_FILE_BYTES};
use crate::{Change, Draft, Error, Result, Shelf, Skill, diff};

const MAX_PROPOSAL_BYTES: u64 = 16 << 20;

/// A suggested change to one or more skills.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Proposal {
    /// Stands for the change, so that the same one is never proposed twice.
    pub id: String,
    /// When it was made.
    pub created_at: Timestamp,
    /// What a person has decided.
    pub state: State,
    /// What it does, in a few words.
    pub title: String,
    /// Why.
    pub reason: String,
    /// The facts that it rests on, a line each.
    pub evidence: Vec<String>,
    /// The change as a patch that `git apply` takes in the folder of skills.
    pub patch: String,
    edits: Vec<Edit>,
}

/// Where a proposal stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum State {
    Open,
    Accepted,
    Rejected,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Edit {
    name: String,
    /// The revision that it was made for, or `None` if it makes a new skill.
    base: Option<String>,
    /// What the skill is to say, or `None` if it is to be archived.
    draft: Option<Draft>,
}

/// What a model suggests.
#[derive(Clone, Debug)]
pub struct Suggestion {
    /// As in [`Proposal`].
    pub title: String,
    /// As in [`Proposal`].
    pub reason: String,
    /// As in [`Proposal`].
    pub evidence: Vec<String>,
    /// Each skill's name, the skill as the model saw it (`None` for a new one), and its draft (`None` to archive it).
    pub edits: Vec<(String, Option<Skill>, Option<Draft>)>,
}

impl Shelf {
    fn proposal_file(&self, id: &str) -> PathBuf {
        self.proposals.join(format!("{}.json", trace::text::slug(id, 40)))
    }

    /// Stores a suggestion that passes every check which the change itself would meet. One that was made before stays
    /// as it was decided.
    pub fn propose(
        &self,
        Suggestion { title, reason, evidence, edits }: Suggestion,
        now: Timestamp,
    ) -> Result<Proposal> {
        let clean = |text: Option<String>| text.map(|text| redact(&text));
        let edit = |(name, seen, draft): (String, Option<Skill>, Option<Draft>)| Edit {
            name,
            base: seen.map(|skill| skill.revision()),
            draft: draft.map(|draft| Draft {
                description: clean(draft.description),
                body: clean(draft.body),
                when_to_use: clean(draft.when_to_use),
            }),
        };
        let edits: Vec<_> = edits.into_iter().map(edit).collect();
        let patch = edits.iter().map(|edit| self.checked_patch(edit, now)).collect::<Result<String>>()?;
        let id = trace::text::digest(serde_json::json!(edits).to_string());
        let evidence = evidence.iter().map(|line| redact(line)).collect();
        let _lock = Lock::acquire(&self.proposals.with_extension("lock"))?;
        if let Ok(known) = self.proposal(&id) {
            return Ok(known);
        }
        let reason = redact(&reason);
        self.store_proposal(Proposal { id, created_at: now, state: State::Open, title, reason, evidence, patch, edits })
    }

    /// Checks that `edit` could be made now, and returns it as a patch.
    fn checked_patch(&self, Edit { name, base, draft }: &Edit, now: Timestamp) -> Result<String> {
        let mut before = Snapshot::new();
        if let Some(base) = base {
            let current = self.owned(name)?;
            if current.revision() != *base {
                return Err(Error::Outdated(name.clone()));
            }
            if current.is_pinned() && draft.is_none() {
                return Err(Error::Pinned(name.clone()));
            }
            before.insert(FILE.to_owned(), store::read_bytes(&self.file(name), MAX_FILE_BYTES)?);
        }
        let mut after = Snapshot::new();
        if let Some(draft) = draft {
            let skill = match base {
                Some(_) => self.preview_edit(name, draft, now)?,
                None => self.preview_new(name, draft, now)?,
            };
            if Some(skill.revision()) == *base {
                return Err(Error::NoChange(name.clone()));
            }
            after.insert(FILE.to_owned(), skill.text.into());
        }
        Ok(diff(name, &before, &after))
    }

    /// Every proposal that can be read: the open ones first, and the newest first among those.
    pub fn proposals(&self) -> Vec<Proposal> {
        let files = fs::read_dir(&self.proposals).into_iter().flatten().flatten();
        let mut all: Vec<_> =
            files.filter_map(|file| self.proposal(file.file_name().to_str()?.strip_suffix(".json")?).ok()).collect();
        all.sort_by_key(|proposal| (proposal.state != State::Open, std::cmp::Reverse(proposal.created_at)));
        all
    }

    /// The proposal with this id.
    pub fn proposal(&self, id: &str) -> Result<Proposal> {
        let text = store::read_text(&self.proposal_file(id), MAX_PROPOSAL_BYTES).ok();
        text.and_then(|text| serde_json::from_str(&text).ok()).ok_or_else(|| Error::NoSuchProposal(id.to_owned()))
    }

    /// Accepts or rejects a proposal. Accepting makes its changes as the model's tool would, with their history.
    pub fn decide(&self, id: &str, accept: bool, now: Timestamp) -> Result<Proposal> {
        let _lock = Lock::acquire(&self.proposals.with_extension("lock"))?;
        let proposal = self.proposal(id)?;
        if proposal.state != State::Open {
            return Err(Error::Decided(id.to_owned()));
        }
        if accept {
            // All are checked before any is made, so that a merge is not left half done.
            for edit in &proposal.edits {
                self.checked_patch(edit, now)?;
            }
            for Edit { name, base, draft } in &proposal.edits {
                match draft {
                    Some(draft) if base.is_some() => drop(self.change(name, &Change::Edit(draft.clone()), now)?),
                    Some(draft) => self.create(name, draft, now)?,
                    None => self.archive(name, now)?,
                }
            }
        }
        self.store_proposal(Proposal { state: if accept { State::Accepted } else { State::Rejected }, ..proposal })
    }

    /// Erases the proposals that change the skill `name`, or whose evidence names a lesson of that name.
    pub fn purge_proposals(&self, name: &str) -> Result<()> {
        let concerns = |proposal: &Proposal| {
            proposal.edits.iter().any(|edit| edit.name == name)
                || proposal.evidence.iter().any(|line| line.starts_with(&format!("lesson {name}:")))
        };
        for proposal in self.proposals().into_iter().filter(concerns) {
            let file = self.proposal_file(&proposal.id);
            fs::remove_file(&file).at("remove", &file)?;
        }
        Ok(())
    }

    fn store_proposal(&self, proposal: Proposal) -> Result<Proposal> {
        store::write_private(&self.proposal_file(&proposal.id), format!("{:#}\n", serde_json::json!(proposal)))?;
        Ok(proposal)
    }
}
