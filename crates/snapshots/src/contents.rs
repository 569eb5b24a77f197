//! Getting at the bytes of versions, from our objects or from git, many at a time.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::git::{LINK_MODE, Repository};
use crate::name::Name;
use crate::objects::{Objects, id_of};
use crate::version::{Stamp, Version};

const GIT_TIME: Duration = Duration::from_secs(20);
/// About this much is fetched from git at once.
const BATCH_BYTES: u64 = 32 << 20;

/// A version with its content at hand.
pub(crate) enum Content {
    Absent,
    File { bytes: Vec<u8>, mode: u32 },
    Link(Name),
}

/// A version, and the file that it is one of.
pub(crate) type Wanted<'v> = (&'v Name, &'v Version);

pub(crate) struct Contents<'a> {
    working_copy: &'a Path,
    objects: &'a Objects,
    /// For versions that git has, the same as we would keep it.
    identities: RefCell<HashMap<Version, Option<Version>>>,
}

impl<'a> Contents<'a> {
    pub(crate) fn new(working_copy: &'a Path, objects: &'a Objects) -> Self {
        Self { working_copy, objects, identities: RefCell::default() }
    }

    fn git(&self, repository: &Name) -> Repository {
        Repository::at(repository.at(self.working_copy), Instant::now() + GIT_TIME)
    }

    /// The content of each, in order, if it can still be had.
    pub(crate) fn of<'s>(&'s self, wanted: &'s [Wanted]) -> impl Iterator<Item = Option<Content>> + 's {
        let mut rest = wanted;
        let batches = std::iter::from_fn(move || {
            let mut bytes = 0;
            let is_within = |(_, version): &&Wanted| {
                let before = bytes;
                bytes += if let Version::Blob { size, .. } = version { *size } else { 0 };
                before < BATCH_BYTES
            };
            let batch;
            (batch, rest) = rest.split_at(rest.iter().take_while(is_within).count());
            (!batch.is_empty()).then_some(batch)
        });
        batches.flat_map(move |batch| {
            let blobs = self.blobs(batch);
            batch.iter().map(move |wanted| self.content(*wanted, &blobs))
        })
    }

    pub(crate) fn one(&self, name: &Name, version: &Version) -> Option<Content> {
        self.of(&[(name, version)]).next().flatten()
    }

    fn blobs(&self, wanted: &[Wanted]) -> HashMap<String, Vec<u8>> {
        let fetch = |(repository, blobs): (&Name, Vec<(&str, u64)>)| {
            let (ids, sizes): (Vec<_>, Vec<_>) = blobs.into_iter().unzip();
            self.git(repository).contents(&ids, sizes.iter().sum()).unwrap_or_default()
        };
        by_repository(wanted).into_iter().flat_map(fetch).collect()
    }

    fn content(&self, (name, version): Wanted, blobs: &HashMap<String, Vec<u8>>) -> Option<Content> {
        Some(match version {
            Version::Absent => Content::Absent,
            Version::Kept { object, mode, .. } => Content::File { bytes: self.objects.get(object)?, mode: *mode },
            Version::Link(target) => Content::Link(target.clone()),
            Version::Blob { blob, mode, crlf: false, .. } => {
                Content::File { bytes: blobs.get(blob)?.clone(), mode: *mode }
            }
            Version::Blob { blob, mode, .. } => {
                let lines: Vec<_> = blobs.get(blob)?.split(|byte| *byte == b'\n').collect();
                Content::File { bytes: lines.join(&b"\r\n"[..]), mode: *mode }
            }
            Version::Committed { repository, blob, mode } => return self.checked_out(name, repository, blob, *mode),
            Version::Unkept { .. } | Version::Ref(_) => return None,
        })
    }

    fn checked_out(&self, name: &Name, repository: &Name, blob: &str, git_mode: u32) -> Option<Content> {
        let git = self.git(repository);
        if git_mode == LINK_MODE {
            return Some(Content::Link(Name(git.git("cat-file blob").args([blob]).output().ok()?)));
        }
        // Git knows only whether a file may be run, so the rest of the mode stays as it is.
        let present = name.at(self.working_copy).symlink_metadata().ok().filter(std::fs::Metadata::is_file);
        let plain = present.map_or(0o644, |file| Stamp::of(&file).mode) & !0o111;
        let mode = if git_mode & 0o100 == 0 { plain } else { plain | (plain & 0o444) >> 2 };
        Some(Content::File { bytes: git.checked_out(blob, &name.below(repository)?)?, mode })
    }

    /// Those of `wanted` whose content cannot be had.
    pub(crate) fn missing<'v>(&self, wanted: &[Wanted<'v>]) -> HashSet<&'v Version> {
        let sizes = |(repository, blobs): (&Name, Vec<(&str, u64)>)| {
            self.git(repository).sizes(blobs.into_iter().map(|(id, _)| id)).unwrap_or_default()
        };
        let in_git: HashMap<_, _> = by_repository(wanted).into_iter().flat_map(sizes).collect();
        let is_missing = |(name, version): &&Wanted| match version {
            Version::Kept { object, size, .. } => !self.objects.has(object, *size),
            Version::Blob { blob, .. } => !in_git.contains_key(blob),
            _ => self.one(name, version).is_none(),
        };
        wanted.iter().filter(is_missing).map(|(_, version)| *version).collect()
    }

    /// Makes ready to compare the versions in each pair, so that git is asked once for all.
    pub(crate) fn prepare<'v>(&self, pairs: impl Iterator<Item = (&'v Name, &'v Version, &'v Version)>) {
        let doubtful = pairs.filter(|(_, one, other)| only_content_can_tell(one, other));
        let mut wanted: Vec<_> = doubtful.flat_map(|(name, one, other)| [(name, one), (name, other)]).collect();
        wanted.retain(|(_, version)| is_in_git(version) && !self.identities.borrow().contains_key(version));
        for ((_, version), content) in wanted.iter().zip(self.of(&wanted)) {
            let identity = content.map(|content| match content {
                Content::Absent => Version::Absent,
                Content::Link(target) => Version::Link(target),
                Content::File { bytes, mode } => {
                    Version::Kept { object: id_of(&bytes), size: bytes.len() as u64, mode }
                }
            });
            self.identities.borrow_mut().insert((*version).clone(), identity);
        }
    }

    /// Whether two versions of a file are the same. A commit changes how a file is known, and not the file.
    pub(crate) fn are_same(&self, name: &Name, one: &Version, other: &Version) -> bool {
        if let (Version::Committed { blob, .. }, Version::Blob { blob: other, .. })
        | (Version::Blob { blob, .. }, Version::Committed { blob: other, .. }) = (one, other)
        {
            return blob == other;
        }
        if !only_content_can_tell(one, other) {
            return one == other;
        }
        self.prepare([(name, one, other)].into_iter());
        let identities = self.identities.borrow();
        let [one, other] = [one, other].map(|version| identities.get(version).map_or(Some(version), Option::as_ref));
        one.is_some() && one == other
    }
}

fn is_in_git(version: &Version) -> bool {
    matches!(version, Version::Blob { .. } | Version::Committed { .. })
}

fn only_content_can_tell(one: &Version, other: &Version) -> bool {
    let is_so = |in_git: &Version, other: &Version| match (in_git, other) {
        (Version::Blob { size, mode, .. }, Version::Kept { size: other, mode: other_mode, .. }) => {
            (size, mode) == (other, other_mode)
        }
        (Version::Committed { .. }, Version::Kept { .. } | Version::Link(_)) => true,
        _ => false,
    };
    is_so(one, other) || is_so(other, one)
}

/// The ids and the sizes of the blobs among `wanted`.
fn by_repository<'v>(wanted: &[Wanted<'v>]) -> BTreeMap<&'v Name, Vec<(&'v str, u64)>> {
    let mut blobs = BTreeMap::<_, Vec<_>>::new();
    for (_, version) in wanted {
        if let Version::Blob { repository, blob, size, .. } = version {
            blobs.entry(repository).or_default().push((blob.as_str(), *size));
        }
    }
    blobs
}
