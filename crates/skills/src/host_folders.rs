//! The folders in which other hosts look for skills.
//!
//! They are recorded in the home, because the process that writes a skill may not know of any host but its own.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use store::{AtPath, Home};

const FORMAT: u32 = 1;
const MAX_BYTES: u64 = 1 << 20;

/// Where one host looks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HostFolder {
    /// The folder for the skills of every project.
    pub global: PathBuf,
    /// The folder below the top of a working copy, unless the host reads the one in which a project's skills lie.
    pub project: Option<PathBuf>,
}

/// Where the connected hosts look.
#[derive(Debug)]
pub struct HostFolders {
    file: PathBuf,
    pub(crate) all: Vec<HostFolder>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    format: u32,
    #[serde(default, rename = "outlets")]
    hosts: Vec<HostFolder>,
}

impl HostFolders {
    /// What the home records.
    pub fn read(home: &Home) -> store::Result<Self> {
        let file = home.own("skill-links.json");
        if !file.exists() {
            return Ok(Self { file, all: Vec::new() });
        }
        let record = serde_json::from_str::<Record>(&store::read_text(&file, MAX_BYTES)?);
        let problem = match record {
            Ok(Record { format: FORMAT, hosts }) => return Ok(Self { file, all: hosts }),
            Ok(_) => "a newer version of Steersman wrote it".to_owned(),
            Err(error) => format!("{error}; delete it, and connect each host again"),
        };
        Err(std::io::Error::other(problem)).at("read", &file)
    }

    /// These, and `host_folder`.
    pub fn with(mut self, host_folder: HostFolder) -> Self {
        if !self.all.contains(&host_folder) {
            self.all.push(host_folder);
        }
        self
    }

    /// These, but for `host_folder`.
    pub fn without(mut self, host_folder: &HostFolder) -> Self {
        self.all.retain(|other| other != host_folder);
        self
    }

    /// Records them. A home in which no host was ever connected gets no file.
    pub fn save(&self) -> store::Result<()> {
        if self.all.is_empty() && !self.file.exists() {
            return Ok(());
        }
        let text = serde_json::to_string_pretty(&Record { format: FORMAT, hosts: self.all.clone() });
        store::write_private(&self.file, text.map_err(std::io::Error::other).at("write", &self.file)?)
    }
}
