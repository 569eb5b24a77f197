//! Where a lesson lies, which says what sort it is and where it applies.

use std::fmt;
use std::str::FromStr;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use trace::text::one_line;

use crate::{Error, Result};

const MAX_NAME_BYTES: usize = 200;
const PROJECTS: &str = "projects";
/// No file in the store has a path which starts with a dot, so these two cannot be mistaken for one.
const REMOTE: &str = ".from-";
pub(crate) const REPOSITORY: &str = ".repo/";
/// Where a working copy keeps its lessons.
pub(crate) const REPOSITORY_FOLDER: &str = ".steersman/lessons";

/// What sort of thing a lesson records. Each kind has a folder of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    /// A way of doing something that works.
    Patterns,
    /// A fact about a system, a service or a tool.
    Entities,
    /// How the user wants things done. These apply whatever the prompt says.
    Preferences,
    /// Something that went wrong, and what came of it.
    Experiences,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Patterns, Self::Entities, Self::Preferences, Self::Experiences];

    /// The name of the kind and of its folder.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl FromStr for Kind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let known = Self::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(text.trim()));
        known.ok_or_else(|| Error::UnknownKind(text.to_owned()))
    }
}

/// Where a lesson applies, or where someone works. Each scope lies within the one before it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    /// In every project.
    Global,
    /// In the project with this key.
    Project(String),
    /// In one working copy of a project, which holds the lesson's file itself.
    Repository {
        /// The project's key.
        key: String,
        /// The top of the working copy, with `/`.
        root: String,
    },
}

impl Scope {
    /// The working copy at `root` of the project with this key.
    pub fn working_copy(key: &str, root: &str) -> Self {
        Self::Repository { key: key.to_owned(), root: trace::path::resolve("/", root) }
    }

    /// The whole project, in place of one of its working copies.
    pub fn project(&self) -> Self {
        if *self == Self::Global { Self::Global } else { Self::Project(self.key().to_owned()) }
    }

    /// The top of the working copy, if it is one.
    pub fn root(&self) -> Option<&str> {
        if let Self::Repository { root, .. } = self { Some(root) } else { None }
    }

    /// What the paths of its lessons begin with. A drive's colon and a share's backslashes are escaped, since the
    /// history uses these as folders.
    pub(crate) fn prefix(&self) -> String {
        match self {
            Self::Global => String::new(),
            Self::Project(key) => format!("{PROJECTS}/{key}/"),
            Self::Repository { key, root } => {
                let root = root.trim_start_matches('/').replace('%', "%25").replace(':', "%3A").replace('\\', "%5C");
                format!("{REPOSITORY}{key}/{root}/{REPOSITORY_FOLDER}/")
            }
        }
    }

    /// The project's key. It is empty for the global scope.
    pub fn key(&self) -> &str {
        match self {
            Self::Global => "",
            Self::Project(key) | Self::Repository { key, .. } => key,
        }
    }

    /// Whether a lesson of this scope applies to someone working in `place`.
    pub fn reaches(&self, place: &Self) -> bool {
        match self {
            Self::Global => true,
            Self::Project(key) => key == place.key(),
            Self::Repository { .. } => self == place,
        }
    }
}

/// A lesson's path below the store, which also says its scope, kind and name:
/// `[projects/<key>/]<kind>/mem_<name>.md`. One in a repository has `.repo/<key>/` and then the whole path of its file.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LessonId(String);

impl LessonId {
    /// Where a new lesson goes, which is never into a repository. The name is checked, so that the path stays in
    /// its folder on every system.
    pub fn new(scope: &Scope, kind: Kind, name: &str) -> Result<Self> {
        let name = bare_name(name.trim());
        let refuse = |rule| Err(Error::BadName { name: one_line(name, 80), rule });
        if name.is_empty() {
            return refuse("it is empty");
        }
        if name.len() > MAX_NAME_BYTES {
            return refuse("it is longer than 200 bytes");
        }
        if name.contains("..") || name.contains(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c)) {
            return refuse(r#"a name holds no .., no control character and none of / \ : * ? " < > |"#);
        }
        if trace::redact(name) != name {
            return Err(Error::BadName { name: trace::redact(name), rule: "it holds a secret" });
        }
        Ok(Self(format!("{}{}/mem_{name}.md", scope.project().prefix(), kind.name())))
    }

    /// The lesson at a `/`-separated path. People drop files anywhere, so any Markdown but a README is one.
    pub fn at(path: String) -> Option<Self> {
        let file = path.rsplit('/').next()?;
        let is_lesson = strip_extension(file).is_some_and(|stem| !stem.eq_ignore_ascii_case("readme"));
        is_lesson.then_some(Self(path))
    }

    /// The path below the store.
    pub fn path(&self) -> &str {
        &self.0
    }

    /// The file's name without `mem_` and `.md`.
    pub fn name(&self) -> &str {
        bare_name(self.file_name())
    }

    fn file_name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    /// The kind that the nearest folder names, else experiences.
    pub fn kind(&self) -> Kind {
        let below = self.in_repository().map_or(self.path(), |(_, below)| below);
        below.rsplit('/').find_map(|folder| folder.parse().ok()).unwrap_or(Kind::Experiences)
    }

    /// The id of a lesson that is only on a server: the user's own, or one that `author` has shared.
    pub(crate) fn received_from(&self, author: Option<&str>) -> Self {
        Self(format!("{REMOTE}{}/{}", trace::text::slug(author.unwrap_or("openviking"), 40), self.0))
    }

    /// Where a lesson that is not in the store comes from.
    pub fn origin(&self) -> Option<&str> {
        self.0.strip_prefix(REMOTE)?.split('/').next()
    }

    /// Its name, with its origin if it has one.
    pub fn label(&self) -> String {
        self.origin().map_or_else(|| self.name().to_owned(), |origin| format!("{} (from {origin})", self.name()))
    }

    /// Where the same lesson lies when it applies in every project.
    pub(crate) fn globally(&self) -> Self {
        self.moved_to(&Scope::Global)
    }

    /// Where the same lesson lies in another scope.
    pub fn moved_to(&self, scope: &Scope) -> Self {
        Self(format!("{}{}/{}", scope.prefix(), self.kind().name(), self.file_name()))
    }

    /// Whether its file lies in a working copy, where only a person may change it.
    pub fn is_in_repository(&self) -> bool {
        self.in_repository().is_some()
    }

    /// The working copy that holds it, and its path below the folder of lessons there.
    pub(crate) fn in_repository(&self) -> Option<(Scope, &str)> {
        let (key, file) = self.0.strip_prefix(REPOSITORY)?.split_once('/')?;
        let (root, below) = file.split_once(&format!("/{REPOSITORY_FOLDER}/"))?;
        Some((Scope::working_copy(key, &root.replace("%3A", ":").replace("%5C", "\\").replace("%25", "%")), below))
    }

    /// Where the lesson applies.
    pub fn scope(&self) -> Scope {
        match self.0.splitn(3, '/').collect::<Vec<_>>()[..] {
            [PROJECTS, key, _] => Scope::Project(key.to_owned()),
            _ => self.in_repository().map_or(Scope::Global, |(scope, _)| scope),
        }
    }
}

impl fmt::Display for LessonId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Serialize for LessonId {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("name", self.name())?;
        map.serialize_entry("type", self.kind().name())?;
        map.serialize_entry("project", &Some(self.scope().key()).filter(|key| !key.is_empty()))?;
        map.serialize_entry("path", self.path())?;
        if let Some(root) = self.scope().root() {
            map.serialize_entry("repository", root)?;
        }
        if let Some(origin) = self.origin() {
            map.serialize_entry("origin", origin)?;
        }
        map.end()
    }
}

fn strip_extension(file: &str) -> Option<&str> {
    let (stem, extension) = file.rsplit_once('.')?;
    ["md", "markdown"].iter().any(|known| extension.eq_ignore_ascii_case(known)).then_some(stem)
}

/// A name as people type it, without the prefix and the extension of its file.
pub(crate) fn bare_name(file: &str) -> &str {
    let stem = strip_extension(file).unwrap_or(file);
    stem.split_at_checked(4).filter(|(prefix, _)| prefix.eq_ignore_ascii_case("mem_")).map_or(stem, |(_, name)| name)
}
