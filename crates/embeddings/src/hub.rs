//! Downloading into Hugging Face's standard cache, which other tools share.
//!
//! The `hf-hub` crate is not used: it trusts only the certificates built into it, and ignores most of the variables below.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, process};

use anyhow::{Context, Result, ensure};

const ANSWER_TIME: Duration = Duration::from_secs(60);
const DOWNLOAD_TIME: Duration = Duration::from_secs(3600);

pub(crate) fn is_a_name(model: &str) -> bool {
    let is_plain = |part: &str| {
        part.starts_with(char::is_alphanumeric) && part.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
    };
    model.split_once('/').is_some_and(|(owner, name)| is_plain(owner) && is_plain(name))
}

/// One model on the hub, and its folder in the cache.
pub(crate) struct Repository {
    url: String,
    folder: PathBuf,
}

impl Repository {
    pub(crate) fn new(model: &str) -> Result<Self> {
        let endpoint = variable("HF_ENDPOINT").unwrap_or_else(|| "https://huggingface.co".to_owned());
        let folder = folder_in_cache(&format!("models--{}", model.replace('/', "--")))
            .context("there is no home folder to keep it in: set HF_HOME")?;
        Ok(Self { url: format!("{}/{model}", endpoint.trim_end_matches('/')), folder })
    }

    /// The cached `file`, or `None` if the model has none. The network is used only if the cache knows neither.
    pub(crate) fn fetch(&self, file: &str, progress: &mut dyn FnMut(usize, usize)) -> Result<Option<PathBuf>> {
        // Later files come from the commit of the first, so that they fit together however the model has changed since.
        let reference = self.folder.join("refs/main");
        let pinned = fs::read_to_string(&reference).ok().map(|commit| commit.trim().to_owned());
        let pinned = pinned.filter(|commit| !commit.is_empty());
        let present = |commit: &str| self.folder.join("snapshots").join(commit).join(file);
        let absent = |commit: &str| self.folder.join(".no_exist").join(commit).join(file);
        match &pinned {
            Some(commit) if present(commit).is_file() => return Ok(Some(present(commit))),
            Some(commit) if absent(commit).is_file() => return Ok(None),
            _ => ensure!(!is_offline(), "HF_HUB_OFFLINE is set, and {} lacks its {file}", self.folder.display()),
        }

        let url = format!("{}/resolve/{}/{file}", self.url, pinned.as_deref().unwrap_or("main"));
        let commit = match &pinned {
            Some(commit) => commit.clone(),
            None => commit_at(&url)?,
        };
        let response = net::agent(DOWNLOAD_TIME).get(&url).call().with_context(|| format!("cannot reach {url}"))?;
        if response.status() == 404 && pinned.is_some() {
            // In a cache that cannot be written, the question is only asked again.
            let _ = store::write(&absent(&commit), "");
            return Ok(None);
        }
        ensure!(response.status().is_success(), "{url} answers {}", response.status());
        let total = response.body().content_length().unwrap_or_default() as usize;
        save(response.into_body().into_reader(), &present(&commit), |done| progress(done, total.max(done)))
            .with_context(|| format!("cannot download {url}"))?;
        store::write(&reference, &commit)?;
        Ok(Some(present(&commit)))
    }
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn is_offline() -> bool {
    variable("HF_HUB_OFFLINE").is_some_and(|value| ["1", "on", "true", "yes"].contains(&value.to_lowercase().as_str()))
}

/// Where Hugging Face's own client would keep the folder `name`.
fn folder_in_cache(name: &str) -> Option<PathBuf> {
    let under = |key: &str, path: &str| Some(Path::new(&variable(key)?).join(path).join(name));
    under("HF_HUB_CACHE", "").or_else(|| under("HF_HOME", "hub")).or_else(|| {
        let xdg = under("XDG_CACHE_HOME", "huggingface/hub");
        let usual = env::home_dir().map(|home| home.join(".cache/huggingface/hub").join(name));
        // A model that is already in the usual place is not downloaded a second time.
        let downloaded = [&xdg, &usual].into_iter().flatten().find(|folder| folder.is_dir()).cloned();
        downloaded.or(xdg).or(usual)
    })
}

/// Only the hub's own answer names the commit. The store that it redirects to does not.
fn commit_at(url: &str) -> Result<String> {
    let head = net::agent(ANSWER_TIME).head(url).config().max_redirects(0).build().call();
    let head = head.with_context(|| format!("cannot reach {url}"))?;
    let commit = head.headers().get("x-repo-commit").and_then(|commit| commit.to_str().ok());
    let commit = commit.filter(|commit| !commit.is_empty() && commit.chars().all(|c| c.is_ascii_hexdigit()));
    Ok(commit.unwrap_or("main").to_owned())
}

/// Writes `file` whole or not at all.
fn save(from: impl Read, file: &Path, progress: impl FnMut(usize)) -> io::Result<()> {
    file.parent().map_or(Ok(()), fs::create_dir_all)?;
    let partial = file.with_extension(format!("{}.incomplete", process::id()));
    let saved = copy(from, File::create(&partial)?, progress).and_then(|()| fs::rename(&partial, file));
    if saved.is_err() {
        let _ = fs::remove_file(&partial);
    }
    saved
}

fn copy(mut from: impl Read, mut to: File, mut progress: impl FnMut(usize)) -> io::Result<()> {
    let (mut buffer, mut done) = (vec![0; 1 << 20], 0);
    while let length @ 1.. = from.read(&mut buffer)? {
        to.write_all(&buffer[..length])?;
        done += length;
        progress(done);
    }
    to.sync_all()
}
