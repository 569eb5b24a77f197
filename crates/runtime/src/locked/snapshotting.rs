//! Carrying out what the engine asks of the snapshots, and bringing it what they find.

use engine::{Action, Event, Finished, Snapshot};
use snapshots::{CallChanges, Gaps, wording};

use super::LockedSession;

impl LockedSession<'_> {
    /// A snapshot that cannot be taken stops no call. The guard then knows no file as kept, and asks.
    pub(super) fn keep_snapshots(&mut self, steps: Vec<Snapshot>) {
        for step in steps {
            if let Err(error) = self.take(step) {
                self.show_once(error.to_string());
            }
        }
    }

    fn take(&mut self, step: Snapshot) -> snapshots::Result<()> {
        let (snapshots, now) = (&self.stores.snapshots, self.now);
        match step {
            Snapshot::Before(call) => self.show(snapshots.before(&call, now)?),
            Snapshot::Asking => return snapshots.asking(&self.session.id),
            Snapshot::Granted { call } => snapshots.granted(&call, now)?,
            Snapshot::NeverRan { call } => return snapshots.never_ran(&call),
            Snapshot::After { call, how, finished } => {
                let (aftermaths, gaps) = snapshots.after(&call, &how, now)?;
                self.show(gaps);
                return self.pass_on(Some((&finished, aftermaths)));
            }
            Snapshot::Reached(boundary) => snapshots.reach(&boundary, self.family_id(), now)?,
            Snapshot::GivenUp(folders) => return snapshots.give_up(&self.session.agent.place.key, &folders),
        }
        self.pass_on(None)
    }

    /// Tells the engine what a call has done, and of each loss that any look has found in this session.
    fn pass_on(&mut self, returned: Option<(&Finished, Vec<CallChanges>)>) -> snapshots::Result<()> {
        let snapshots = &self.stores.snapshots;
        let mut losses = snapshots.take_losses(self.family_id())?;
        if let Some((finished, aftermaths)) = returned {
            for aftermath in aftermaths {
                let lost = losses.extract_if(.., |lost| lost.snapshot == aftermath.snapshot).next();
                self.handle(Event::Changed(finished.clone(), aftermath, lost));
            }
        }
        losses.into_iter().for_each(|lost| self.handle(Event::Lost(lost)));
        snapshots.take_problems()?.into_iter().for_each(|problem| self.stores.problems.tell(problem));
        Ok(())
    }

    /// A subagent's calls belong to the session that the user talks to.
    fn family_id(&self) -> &str {
        self.session.agent.root.as_ref().unwrap_or(&self.session.id)
    }

    fn show(&mut self, Gaps { uncovered, refusals }: Gaps) {
        if !uncovered.is_empty() {
            self.actions.push(Action::Show { text: wording::uncovered(&uncovered, self.language()) });
        }
        refusals.iter().for_each(|refusal| self.show_once(wording::refused(refusal, self.language())));
    }

    fn show_once(&mut self, problem: String) {
        if self.stores.problems.remember(&problem) && self.session.family.is_news(&problem) {
            self.actions.push(Action::Show { text: problem });
        }
    }
}
