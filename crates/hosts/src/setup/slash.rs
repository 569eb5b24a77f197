//! Claude Code's slash commands. It passes one to our hook only if a file of that name exists.

use std::path::Path;

use super::edit::Edit;

/// By this line we know a file that we may replace or remove.
const MARK: &str = "# Written by Steersman.";
const MAX_BYTES: u64 = 64 << 10;

/// Each verb, with its arguments and what it does.
const VERBS: [(&str, &str, &str); 10] = [
    ("undo", "[list | preview] [ID] [--all | --only PATH]", "Take back the last turn that changed files"),
    ("diff", "[ID] [--stat] [PATH]", "Show what the last turn did to your files"),
    ("receipt", "", "Show what the last turn changed, and how that was checked"),
    ("rule", "[add NAME TEXT --command WORDS | remove NAME | propose]", "List, add, remove or propose rules"),
    ("allow", "ID", "Let a stopped call run once"),
    ("forget", "NAME", "Withdraw a lesson or a rule"),
    ("status", "", "Show how this session is going"),
    ("details", "", "Show the control loop's figures for this session"),
    ("off", "", "Turn recall, learning and notices off for this session"),
    ("on", "", "Turn them on again"),
];

/// The file of each verb, by its name.
pub(super) fn files() -> impl Iterator<Item = (String, String)> {
    VERBS.into_iter().map(|(verb, hint, description)| (format!("{verb}.md"), text(hint, description)))
}

/// The model reads the body only if no hook answers, or if the command is work for it.
fn text(hint: &str, description: &str) -> String {
    format!(
        "---\n{MARK}\ndescription: {description}\nargument-hint: '{hint}'\ndisable-model-invocation: true\n---\n\
         The user has sent a command to Steersman, whose hook answers it. Do not carry it out yourself. If Steersman has\n\
         given you instructions for it, follow them. If neither those nor an answer came, tell the user that its hooks are\n\
         not running, and that `steersman doctor` in a shell says why.\n"
    )
}

/// The edits that leave our commands in the user's `folder` of commands, or take them out. A file of theirs stays.
pub(super) fn edits(folder: &Path, are_wanted: bool) -> Vec<Edit> {
    let of_verbs = files().map(|(name, text)| (folder.join("steersman").join(name), text));
    let bare =
        (folder.join("steersman.md"), text("[undo | diff | receipt | rule | allow ID]", "Give Steersman a command"));
    let edit = |(path, text): (std::path::PathBuf, String)| {
        let before = store::read_text(&path, MAX_BYTES).ok();
        let is_ours = before.as_ref().map_or(path.symlink_metadata().is_err(), |text| text.contains(MARK));
        let after = are_wanted.then_some(text);
        (is_ours && before != after).then_some(Edit { path, before, after })
    };
    of_verbs.chain([bare]).filter_map(edit).collect()
}
