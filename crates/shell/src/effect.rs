use crate::path;

/// A change to a file. Paths are absolute, and may be patterns.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Effect {
    /// It is removed.
    Delete {
        /// What is removed.
        path: String,
        /// A folder goes with all that it holds.
        recursive: bool,
    },
    /// It is emptied before the command reads anything, as by `>`.
    Truncate(String),
    /// It gets new content.
    Replace(String),
    /// It is added to or edited in place.
    Change(String),
    /// It is made if it is missing, and otherwise left as it is.
    Create(String),
    /// It gets another name. A `Replace` of the new name comes with this, unless that cannot overwrite.
    Move {
        /// The old name.
        from: String,
        /// The new name, or the folder that it goes into.
        to: String,
    },
}

impl Effect {
    /// The paths that it names.
    pub fn paths(&self) -> Vec<&str> {
        match self {
            Self::Move { from, to } => vec![from, to],
            _ => vec![self.path()],
        }
    }

    /// The file that is changed, or for a move the one that appears.
    pub fn path(&self) -> &str {
        let (Self::Delete { path, .. }
        | Self::Truncate(path)
        | Self::Replace(path)
        | Self::Change(path)
        | Self::Create(path)
        | Self::Move { to: path, .. }) = self;
        path
    }

    /// The same effect, with its paths taken from the folder `cwd`.
    pub fn resolved(mut self, cwd: &str) -> Self {
        let resolve = |file: &mut String| *file = path::resolve(cwd, file);
        match &mut self {
            Self::Move { from, to } => [from, to].into_iter().for_each(resolve),
            Self::Delete { path, .. }
            | Self::Truncate(path)
            | Self::Replace(path)
            | Self::Change(path)
            | Self::Create(path) => resolve(path),
        }
        self
    }

    /// Whether it goes to a sink such as `/dev/null`, and so changes nothing.
    pub fn is_void(&self) -> bool {
        let sink = self.path().strip_prefix("/dev/").and_then(|device| device.split('/').next());
        sink.is_some_and(|sink| crate::listed("null stdout stderr tty fd tcp udp zero", sink))
            || path::name(self.path()).eq_ignore_ascii_case("nul")
    }
}
