//! Whether a loss is still one. The record says only that it happened, so the snapshots and the disk are asked.

use anyhow::Result;
use evidence::{Moment, Occasion};
use jiff::SignedDuration;
use serde::Serialize;
use snapshots::Fate;

use crate::Dashboard;
use crate::mirror::mirror;

/// The user may have wanted a loss, so it is pointed out only for this long.
const POINTED_OUT: SignedDuration = SignedDuration::from_hours(3 * 24);

mirror!(struct Files = evidence::Files { names: Vec<String>, count: usize });

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "state", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Loss {
    /// These files are still lost.
    Open { files: Files, can_come_back: bool },
    /// Every file is as it was before.
    Back,
    /// None is missing, but someone has written one anew.
    Rewritten,
    /// The snapshot or its folder is no longer there.
    Gone,
}

impl Dashboard<'_> {
    /// How the loss after a snapshot stands, if the snapshots can tell.
    pub(crate) fn loss(self, root: &str, snapshot: &str) -> Option<Loss> {
        let Some(fates) = self.snapshots.fates(root.as_ref(), snapshot).ok()? else { return Some(Loss::Gone) };
        let has = |wanted| fates.iter().any(|(_, fate)| *fate == wanted);
        if has(Fate::Lost) || has(Fate::Unkept) {
            let lost = fates.iter().filter(|(_, fate)| matches!(fate, Fate::Lost | Fate::Unkept));
            let files = evidence::Files::of(lost.map(|(name, _)| name)).into();
            return Some(Loss::Open { files, can_come_back: has(Fate::Lost) });
        }
        if has(Fate::Rewritten) { Some(Loss::Rewritten) } else { has(Fate::Back).then_some(Loss::Back) }
    }

    /// The recent losses that are neither mended nor dismissed, the newest first.
    pub(crate) fn open_losses(self) -> Result<Vec<Occasion>> {
        let mut losses = self.book.evidence.losses(self.now.checked_sub(POINTED_OUT)?)?;
        losses.retain(|occasion| match &occasion.moment {
            Moment::Changed { root, snapshot, .. } => matches!(self.loss(root, snapshot), Some(Loss::Open { .. })),
            _ => false,
        });
        Ok(losses)
    }

    pub(crate) fn dismiss_loss(self, root: String, snapshot: String) -> Result<()> {
        Ok(self.book.evidence.dismiss_loss(&root, &snapshot)?)
    }
}
