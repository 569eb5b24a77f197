use schemars::JsonSchema;
use serde::Deserialize;

// In order, from the narrowest. A doc comment here would be sent to the model with every request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "see above")]
pub enum Sandbox {
    ReadOnly,
    WorkspaceWrite,
    DangerFullAccess,
}

impl Sandbox {
    /// The host's name for it.
    pub fn name(self) -> &'static str {
        ["read-only", "workspace-write", "danger-full-access"][self as usize]
    }

    /// Whether changing to it from the mode named `current` could allow anything more. An unknown mode may be the
    /// narrowest, so that the sandbox never widens by error.
    pub fn widens(self, current: Option<&str>) -> bool {
        let known =
            [Self::WorkspaceWrite, Self::DangerFullAccess].into_iter().find(|mode| Some(mode.name()) == current);
        self > known.unwrap_or(Self::ReadOnly)
    }
}
