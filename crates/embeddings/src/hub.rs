//! Downloading into Hugging Face's standard cache, which other tools share.
//!
//! `hf-hub` knows the cache's layout. Its own client is not used, since it trusts only the certificates built into it.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::PathBuf;
use std::time::Duration;
use std::{env, process};

use anyhow::{Context, Result, ensure};
use hf_hub::Cache;

const DOWNLOAD_TIME: Duration = Duration::from_secs(3600);

pub(crate) fn is_a_name(model: &str) -> bool {
    let is_plain = |part: &str| {
        part.starts_with(char::is_alphanumeric) && part.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
    };
    model.split_once('/').is_some_and(|(owner, name)| is_plain(owner) && is_plain(name))
}

/// The cached file `name` of `model`. The network is used only if it is not there yet.
pub(crate) fn fetch(model: &str, name: &str, progress: &mut impl FnMut(usize, usize)) -> Result<PathBuf> {
    let cache = env::var_os("HF_HUB_CACHE").map_or_else(Cache::from_env, |folder| Cache::new(folder.into()));
    let repository = cache.model(model.to_owned());
    if let Some(file) = repository.get(name) {
        return Ok(file);
    }
    let endpoint = env::var("HF_ENDPOINT")
        .ok()
        .filter(|url| !url.is_empty())
        .unwrap_or_else(|| "https://huggingface.co".to_owned());
    let (url, agent) =
        (format!("{}/{model}/resolve/main/{name}", endpoint.trim_end_matches('/')), net::agent(DOWNLOAD_TIME));

    // Only the hub's own answer names the commit. The store that it redirects to does not.
    let head = agent.head(&url).config().max_redirects(0).timeout_global(Some(Duration::from_secs(60))).build().call();
    let head = head.with_context(|| format!("cannot reach {url}"))?;
    let commit = head.headers().get("x-repo-commit").and_then(|commit| commit.to_str().ok());
    let commit = commit.filter(|commit| commit.chars().all(|c| c.is_ascii_hexdigit())).unwrap_or("main");
    let response = agent.get(&url).call().with_context(|| format!("cannot reach {url}"))?;
    ensure!(response.status().is_success(), "{url} answers {}", response.status());

    let file = repository.pointer_path(commit).join(name);
    fs::create_dir_all(repository.pointer_path(commit))?;
    let partial = file.with_extension(format!("{}.incomplete", process::id()));
    let total = response.body().content_length().unwrap_or_default() as usize;
    let copied =
        copy(response.into_body().into_reader(), File::create(&partial)?, |done| progress(done, total.max(done)));
    if let Err(error) = copied.and_then(|()| fs::rename(&partial, &file)) {
        let _ = fs::remove_file(&partial);
        return Err(error).with_context(|| format!("cannot download {url}"));
    }
    repository.create_ref(commit)?;
    Ok(file)
}

fn copy(mut from: impl Read, mut to: File, mut progress: impl FnMut(usize)) -> std::io::Result<()> {
    let (mut buffer, mut done) = (vec![0; 1 << 20], 0);
    while let length @ 1.. = from.read(&mut buffer)? {
        to.write_all(&buffer[..length])?;
        done += length;
        progress(done);
    }
    to.sync_all()
}
