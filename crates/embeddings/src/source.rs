//! Where a model's files are: in a folder of the user's, or on the hub.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use store::Home;

use crate::hub::{self, Repository};

const MAX_SETTINGS_BYTES: u64 = 1 << 20;

pub(crate) struct Source<'a> {
    /// As the user wrote it.
    pub(crate) name: &'a str,
    place: Place,
    progress: &'a mut dyn FnMut(usize, usize),
}

enum Place {
    Folder(PathBuf),
    Hub(Repository),
}

impl<'a> Source<'a> {
    pub(crate) fn find(name: &'a str, home: &Home, progress: &'a mut dyn FnMut(usize, usize)) -> Result<Self> {
        let folder = home.resolve(name);
        if folder.is_dir() {
            return Ok(Self { name, place: Place::Folder(folder), progress });
        }
        ensure!(hub::is_a_name(name), "there is no such folder, and it is not a name such as `owner/model`");
        Ok(Self { name, place: Place::Hub(Repository::new(name)?), progress })
    }

    /// A file that every model has.
    pub(crate) fn required(&mut self, file: &str) -> Result<PathBuf> {
        self.optional(file)?.with_context(|| format!("it has no {file}"))
    }

    /// What a JSON file says, if the model has it.
    pub(crate) fn json<T: DeserializeOwned>(&mut self, file: &str) -> Result<Option<T>> {
        let Some(path) = self.optional(file)? else { return Ok(None) };
        let text = store::read_text(&path, MAX_SETTINGS_BYTES)?;
        serde_json::from_str(&text).with_context(|| format!("cannot read its {file}"))
    }

    /// The model card of a folder, which tells what the model is when the folder's name does not.
    pub(crate) fn card(&self) -> Option<String> {
        let Place::Folder(folder) = &self.place else { return None };
        store::read_text(&folder.join("README.md"), MAX_SETTINGS_BYTES).ok()
    }

    fn optional(&mut self, file: &str) -> Result<Option<PathBuf>> {
        match &self.place {
            Place::Folder(folder) => Ok(Some(folder.join(file)).filter(|path| path.is_file())),
            Place::Hub(repository) => repository.fetch(file, self.progress),
        }
    }
}
