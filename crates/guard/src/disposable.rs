//! What a path's name alone says about whether anyone would miss it.

use trace::{listed, path};

/// All that making a virtual environment, and installing into it, puts at its top.
const VENV_PARTS: &str = "pyvenv.cfg bin lib lib64 include Scripts Lib Include share etc man CACHEDIR.TAG .gitignore .lock \
    .DS_Store";
/// Folders that one tool owns, and makes again.
const RECREATED: &str = "node_modules bower_components __pycache__ .pytest_cache .mypy_cache .ruff_cache .hypothesis .tox .nox \
    .eggs .nyc_output .next .nuxt .svelte-kit .astro .angular .turbo .vite .parcel-cache .docusaurus .sass-cache .gradle \
    .dart_tool .stack-work dist-newstyle .zig-cache zig-cache DerivedData CMakeFiles autom4te.cache .pnpm-store";
/// Where version control systems keep their history.
const HISTORIES: &str = ".git .jj .hg .svn .sl .bzr .pijul _darcs";
/// What tools leave lying about, and no person makes.
const LITTER: &str = ".cache .venv .coverage .eslintcache .DS_Store Thumbs.db CMakeCache.txt nohup.out a.out";
const LITTER_EXTENSIONS: &str = "pyc pyo o class rlib rmeta gcda gcno profraw tsbuildinfo egg-info dist-info pid";
/// Most often made by a tool, wherever they are.
const GENERATED: &str = ".ipynb_checkpoints htmlcov .output .expo .terraform .serverless zig-out .build .vs storybook-static \
    playwright-report test-results TestResults";
const GENERATED_EXTENSIONS: &str = "obj gcov swp swo tmp temp";
/// Usually build output, but a person may keep work under such a name, so git is asked too.
const USUALLY_OUTPUT: &str =
    "build _build dist out target obj coverage venv tmp temp .tmp cache logs Debug Release Pods _site deps";
const USUALLY_OUTPUT_EXTENSIONS: &str = "log bak orig rej out so a dll dylib exe pdb whl aux map";
/// Build output when git ignores them, and otherwise quite possibly source.
const OUTPUT_IF_IGNORED: &str = "bin lib gen generated output site public vendor env esm cjs es types pkg artifacts reports log \
    debug release package-lock.json yarn.lock pnpm-lock.yaml Cargo.lock poetry.lock uv.lock";
const COMPILED_IF_IGNORED: &str = "js css jar war wasm tgz lock";
/// Output even outside the workspace, as in another package of the same repository.
const OUTPUT_ANYWHERE: &str = "dist _build";
const DATABASES: &str = "db sqlite sqlite3 duckdb kdbx tfstate";
const LOCAL_SETTINGS: &str = ".env .envrc .dev.vars master.key secrets.json secrets.yaml secrets.yml secrets.toml \
    credentials.json terraform.tfvars local_settings.py";
const TEMPLATES: &str = "example sample template dist tpl defaults test ci";
const DOCUMENTS: &str = "md mdx rst adoc";
const TEMPORARY: &str = "/tmp /var/tmp /private/tmp /var/folders /private/var/folders /dev/shm";
const SYSTEM_CACHES: &str =
    "/var/cache /var/lib/apt/lists /var/lib/dpkg/lock /var/lib/dpkg/lock-frontend /run /var/run /var/lock /proc /sys";
/// These lie in a user's folder, or at the root in a container that has none.
const USER_CACHES: &str =
    "/.npm /.cargo/registry /.m2/repository /.nuget/packages /go/pkg/mod /Library/Caches /.yarn/cache";
/// Linux desktops mount removable disks here, among the system's passing files.
const REMOVABLE_DISKS: &str = "/run/media /var/run/media";

/// Whether a folder of this name is one that a tool owns, and makes again.
pub fn is_recreated(name: &str) -> bool {
    listed(RECREATED, name)
}

/// Whether a folder that holds these `names` says of itself that a tool makes it again.
pub fn is_marked_as_recreated<N: AsRef<str>>(mut names: impl Iterator<Item = N> + Clone) -> bool {
    let holds = |marker: &str| names.clone().any(|name| name.as_ref() == marker);
    if holds("pyvenv.cfg") {
        // People also keep their code right in a virtual environment's folder.
        names.all(|name| listed(VENV_PARTS, name.as_ref()))
    } else {
        holds("CACHEDIR.TAG")
    }
}

/// Whether a folder of this name holds the history of a version control system.
pub fn is_history(name: &str) -> bool {
    listed(HISTORIES, name)
}

/// Whether `path` is, or lies in, something that only a tool makes.
pub(crate) fn is_remade(path: &str) -> bool {
    has_part(path, RECREATED, "") || has_part(path, LITTER, LITTER_EXTENSIONS) || path.ends_with(".git/index.lock")
}

/// Whether `path` is, or lies in, something that a tool most often makes.
pub fn is_generated(path: &str) -> bool {
    is_remade(path) || has_part(path, GENERATED, GENERATED_EXTENSIONS) || path.ends_with('~') && path.len() > 1
}

/// Whether `relative`, a path below the workspace, is named like build output even where git has no say.
pub fn is_named_like_output(relative: &str) -> bool {
    is_generated(relative) || is_usually_output(relative)
}

/// The outermost folder in `path` that is named like build output.
pub(crate) fn output_folder(path: &str) -> Option<&str> {
    let mut folders = path.match_indices('/').map(|(end, _)| &path[..end]);
    folders.find(|folder| is_generated(path::name(folder)) || is_ignored_output(path::name(folder)))
}

/// Whether `relative`, a path below the workspace, is what projects usually call their output.
pub(crate) fn is_usually_output(relative: &str) -> bool {
    let is_build_folder = |part: &str| {
        ["build-", "build_", "cmake-build-", "bazel-", "venv-", "venv_", ".venv"]
            .iter()
            .any(|start| part.starts_with(start))
            && path::extension(part).is_none_or(|_| part.starts_with('.'))
    };
    // `src/build` and `app/cache` are more often code about those things.
    let outside_source =
        relative.split('/').take_while(|part| !listed("src app lib", part)).collect::<Vec<_>>().join("/");
    has_part(&outside_source, USUALLY_OUTPUT, "")
        || has_part(path::name(relative), "", USUALLY_OUTPUT_EXTENSIONS)
        || outside_source.split('/').any(is_build_folder)
}

/// Whether `relative`, which git ignores, is output rather than the likes of `.env` or a local database.
pub fn is_ignored_output(relative: &str) -> bool {
    is_usually_output(relative)
        || has_part(relative, USUALLY_OUTPUT, "")
        || has_part(path::name(relative), OUTPUT_IF_IGNORED, COMPILED_IF_IGNORED)
}

pub(crate) fn is_output_anywhere(path: &str) -> bool {
    listed(OUTPUT_ANYWHERE, path::name(path))
}

/// Whether files of this name are kept out of git, and cannot be made again: local settings, keys and databases.
pub fn is_private(path: &str) -> bool {
    let has_extension = |extensions| path::extension(path).is_some_and(|extension| listed(extensions, &extension));
    let name = path::name(path);
    listed(LOCAL_SETTINGS, name)
        || has_extension(DATABASES)
        || name.contains(".local.")
        || name.starts_with(".env.") && !has_extension(TEMPLATES)
}

/// Whether files of this name are nearly always kept in git: code and its documents.
pub(crate) fn is_usually_tracked(path: &str) -> bool {
    let is_document = path::extension(path).is_some_and(|extension| listed(DOCUMENTS, &extension));
    (path::is_source(path) || is_document) && !is_private(path)
}

/// Whether `path` lies in a temporary folder or in a cache of the system or of a package manager.
pub fn is_temporary(path: &str) -> bool {
    let in_home = ["~", "/root"].iter().find_map(|home| path.strip_prefix(home)).or_else(|| {
        let user = path.strip_prefix("/home/").or(path.strip_prefix("/Users/"))?;
        user.find('/').map(|end| &user[end..])
    });
    let lower = path.to_lowercase();
    lies_in(path, TEMPORARY)
        || (lies_in(path, SYSTEM_CACHES) && !lies_in(path, REMOVABLE_DISKS))
        || lies_in(in_home.unwrap_or(path), USER_CACHES)
        || ["/appdata/local/temp/", ":/windows/temp/", ":/temp/"].iter().any(|folder| lower.contains(folder))
}

fn lies_in(path: &str, folders: &str) -> bool {
    folders.split(' ').any(|folder| path::below(path, folder).is_some())
}

fn has_part(path: &str, names: &str, extensions: &str) -> bool {
    path.split('/').any(|part| {
        listed(names, part.trim_end_matches('*'))
            || path::extension(part).is_some_and(|extension| listed(extensions, &extension))
    })
}
