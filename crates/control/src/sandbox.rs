use schemars::JsonSchema;
use serde::Deserialize;
use strum::{EnumString, IntoStaticStr};
use trace::Approval;

// In order, from the narrowest. A doc comment here would be sent to the model with every request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema, EnumString, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs, reason = "see above")]
pub enum Sandbox {
    ReadOnly,
    WorkspaceWrite,
    DangerFullAccess,
}

/// What to do when the model asks for another sandbox mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SandboxChange {
    /// It has that mode already.
    Needless,
    /// The user must be asked first.
    Ask,
    /// The user said no.
    Declined,
    /// It would allow more, and no one can be asked.
    Unapproved,
    /// Make the change.
    Make,
}

impl Sandbox {
    /// The name in the tool's arguments.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether changing to it from the mode named `current` could allow anything more. An unknown mode may be the
    /// narrowest, so that the sandbox never widens by error.
    pub fn widens(self, current: Option<&str>) -> bool {
        self > current.and_then(|name| name.parse().ok()).unwrap_or(Self::ReadOnly)
    }

    /// What becomes of a request for this mode, once the user has given `approval` or before they are asked.
    pub fn change_from(self, current: Option<&str>, approval: Option<Approval>) -> SandboxChange {
        match approval {
            _ if current == Some(self.name()) => SandboxChange::Needless,
            None => SandboxChange::Ask,
            Some(Approval::Rejected) => SandboxChange::Declined,
            Some(Approval::Unavailable) if self.widens(current) => SandboxChange::Unapproved,
            Some(Approval::Granted | Approval::Unavailable) => SandboxChange::Make,
        }
    }
}
