//! Snapshots, and taking changes back.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use serde_json::json;
use snapshots::Request;

use crate::paging::Page;
use crate::{Answer, Dashboard};

const FILES_LISTED: usize = 5;

impl Dashboard<'_> {
    /// Without a `root`, those of the working copy that has changed last.
    pub(crate) fn snapshots(self, root: Option<String>, page: u32) -> Answer {
        let copies = self.snapshots.working_copies()?;
        let root = root.map(PathBuf::from).or(copies.first().cloned()).unwrap_or_default();
        let ids = self.snapshots.ids(&root)?;
        let (page, mut rows) = (Page::new(page, ids.len()), Vec::new());
        for id in page.of(&ids) {
            let mut account = self.snapshots.account(&root, id)?;
            let count = account.files.len();
            account.files.truncate(FILES_LISTED);
            rows.push(json!({ "account": account, "count": count }));
        }
        let mut answer = page.with(rows);
        answer["copies"] = copies.iter().map(|copy| copy.to_string_lossy()).collect();
        answer["root"] = json!(root.to_string_lossy());
        answer["isOn"] = json!(self.config.snapshots.enabled);
        Ok(answer)
    }

    pub(crate) fn snapshot(self, root: &str, id: &str, page: u32) -> Answer {
        let mut account = self.snapshots.account(root.as_ref(), id)?;
        let page = Page::new(page, account.files.len());
        account.files = page.of(&account.files).to_vec();
        let mut answer = page.with(());
        answer["account"] = json!(account);
        Ok(answer)
    }

    /// Only a working copy that has this snapshot is ever touched, whatever folder is sent. Without the plan that
    /// was `shown`, this is only a preview.
    pub(crate) fn undo(self, root: &str, id: String, only: Vec<String>, lost: bool, shown: Option<String>) -> Answer {
        let root = Path::new(root);
        self.snapshots.account(root, &id)?;
        ensure!(root.is_dir(), "{} is no longer there", root.display());
        let request = Request { snapshot: Some(id), only, lost, dry_run: shown.is_none(), shown, ..Request::default() };
        let plan = self.snapshots.undo(root, &request, self.now)?;
        // The files are back, and the user must hear of that even if it cannot be counted.
        let _ = self.book.evidence.store(runtime::entry_of_undo(root, &plan, self.now).as_slice());
        let mut answer = json!(plan);
        answer["skipped"] = json!(plan.skipped);
        Ok(answer)
    }
}
