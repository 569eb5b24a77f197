//! No crate has an import cycle among its files.
//!
//! A file imports another if it names one of its items, in a `use` or in a path, directly or through re-exports.
//! Declaring a module, re-exporting and `#[cfg(test)]` modules import nothing.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Item, ItemMod, ItemUse, UseTree, Visibility};

/// The segments of a path, such as `["crate", "index", "Index"]`.
type Segments = Vec<String>;
type Imports = BTreeMap<PathBuf, BTreeSet<PathBuf>>;

#[test]
fn no_crate_has_an_import_cycle() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let crates = fs::read_dir(root.join("crates")).unwrap().map(|entry| entry.unwrap().path());
    let entries = crates.chain([root.join("xtask")]).flat_map(|it| [it.join("src/lib.rs"), it.join("src/main.rs")]);
    let mut report = String::new();
    for entry in entries.filter(|entry| entry.exists()) {
        let folder = entry.parent().unwrap();
        for cycle in cycles(&entry, &|file| fs::read_to_string(file).ok()) {
            report += &format!("{}: {cycle}\n", folder.strip_prefix(root).unwrap().display());
        }
    }
    assert!(report.is_empty(), "these files import each other:\n{report}");
}

#[test]
fn a_planted_cycle_is_found() {
    let check = |c: &str| {
        let files = [
            ("lib.rs", "mod a; mod b; mod c; pub use a::A; pub use b::*;"),
            ("a.rs", "use crate::B; pub struct A(B);"),
            ("b.rs", "pub struct B(super::c::C);"),
            ("c.rs", &format!("pub struct C; {c}")),
        ];
        let read = |file: &Path| files.iter().find(|(name, _)| file == Path::new(name)).map(|it| it.1.to_owned());
        cycles(Path::new("lib.rs"), &read)
    };
    for planted in ["use crate::{A as Z};", "fn f() { crate::a::A::new(); }", "fn f() { dbg!(crate::A::new()); }"] {
        assert_eq!(check(planted), ["a.rs -> b.rs -> c.rs -> a.rs"], "{planted}");
    }
    for harmless in ["pub use crate::A;", "#[cfg(test)] mod tests { use crate::A; }", "pub(crate) fn a(a: u8) { a; }"] {
        assert!(check(harmless).is_empty(), "{harmless}");
    }
}

/// The shortest cycle through each file of the crate that begins at `entry`.
fn cycles(entry: &Path, read: &dyn Fn(&Path) -> Option<String>) -> Vec<String> {
    let folder = entry.parent().unwrap();
    let mut tree = Tree::default();
    tree.add(Vec::new(), entry, &parse(entry, &read(entry).unwrap()), folder, read);
    let imports = tree.imports();
    let found: BTreeSet<_> = imports.keys().filter_map(|file| cycle_through(file, &imports)).collect();
    let name = |file: &&PathBuf| file.strip_prefix(folder).unwrap().display().to_string();
    found.iter().map(|cycle| cycle.iter().chain(&cycle[..1]).map(name).collect::<Vec<_>>().join(" -> ")).collect()
}

fn cycle_through<'a>(start: &'a PathBuf, imports: &'a Imports) -> Option<Vec<&'a PathBuf>> {
    let mut seen = BTreeSet::new();
    let mut routes = VecDeque::from([vec![start]]);
    while let Some(mut route) = routes.pop_front() {
        for next in &imports[*route.last()?] {
            if next == start {
                // The same cycle reads the same from whichever file it was found.
                let first = (0..route.len()).min_by_key(|&at| route[at])?;
                route.rotate_left(first);
                return Some(route);
            }
            if seen.insert(next) {
                routes.push_back([&route[..], &[next]].concat());
            }
        }
    }
    None
}

fn parse(file: &Path, source: &str) -> Vec<Item> {
    syn::parse_file(source).unwrap_or_else(|error| panic!("{}: {error}", file.display())).items
}

/// The modules of one crate, by their paths from its root.
#[derive(Default)]
struct Tree(BTreeMap<Segments, Module>);

impl Tree {
    fn add(
        &mut self,
        at: Segments,
        file: &Path,
        items: &[Item],
        folder: &Path,
        read: &dyn Fn(&Path) -> Option<String>,
    ) {
        let mut module = Module { file: file.to_owned(), ..Module::default() };
        for item in items {
            module.defined.extend(name_of(item));
            module.visit_item(item);
            let Item::Mod(child) = item else { continue };
            let name = child.ident.to_string();
            let (at, folder) = ([at.clone(), vec![name.clone()]].concat(), folder.join(name));
            match &child.content {
                _ if child.attrs.iter().any(is_cfg_test) => {}
                Some((_, items)) => self.add(at, file, items, &folder, read),
                None => {
                    let files = [folder.with_extension("rs"), folder.join("mod.rs")];
                    let found = files.iter().find_map(|file| Some((file, read(file)?)));
                    let (file, source) = found.unwrap_or_else(|| panic!("no file for {}", folder.display()));
                    self.add(at, file, &parse(file, &source), &folder, read);
                }
            }
        }
        self.0.insert(at, module);
    }

    fn imports(&self) -> Imports {
        let mut imports = Imports::new();
        for (at, module) in &self.0 {
            let owners = module.paths.iter().filter_map(|path| self.owner(at, path, 0));
            let files = owners.map(|owner| self.0[&owner].file.clone()).filter(|file| *file != module.file);
            imports.entry(module.file.clone()).or_default().extend(files);
        }
        imports
    }

    /// The module that defines what `path` means in the module `at`, unless that is in another crate.
    fn owner(&self, at: &[String], path: &[String], hops: usize) -> Option<Segments> {
        let Some((name, rest)) = path.split_first() else { return Some(at.to_vec()) };
        let module = &self.0[at];
        let child = [at, &path[..1]].concat();
        // Two globs can lead to each other, and `use log::log` leads to itself.
        let follow = |target: &[String], rest| self.owner(at, &[target, rest].concat(), hops + 1);
        match name.as_str() {
            _ if hops > 6 => None,
            "crate" => self.owner(&[], rest, hops),
            "super" => self.owner(&at[..at.len() - 1], rest, hops),
            "self" => self.owner(at, rest, hops),
            _ if self.0.contains_key(&child) && !(rest.is_empty() && module.defined.contains(name)) => {
                self.owner(&child, rest, hops)
            }
            _ if module.defined.contains(name) => Some(at.to_vec()),
            _ => match module.aliases.get(name) {
                Some(target) => follow(target, rest),
                None => module.globs.iter().find_map(|glob| follow(glob, path)),
            },
        }
    }
}

#[derive(Default)]
struct Module {
    file: PathBuf,
    defined: BTreeSet<String>,
    /// What each name that a `use` brings in stands for.
    aliases: BTreeMap<String, Segments>,
    globs: Vec<Segments>,
    /// Every path that the module imports or mentions.
    paths: BTreeSet<Segments>,
}

impl Module {
    fn add_use(&mut self, mut path: Segments, tree: &UseTree, is_import: bool) {
        let (ident, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree, is_import);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|it| self.add_use(path.clone(), it, is_import));
            }
            UseTree::Glob(_) => {
                self.paths.extend(is_import.then(|| path.clone()));
                return self.globs.push(path);
            }
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        path.extend((ident != "self").then(|| ident.to_string()));
        self.paths.extend(is_import.then(|| path.clone()));
        self.aliases.insert(alias.unwrap_or_else(|| path[path.len() - 1].clone()), path);
    }

    /// A lone lower-case name is a variable, or something that a `use` has accounted for.
    fn mention(&mut self, path: Segments) {
        if path.len() > 1 || path.iter().any(|name| name.starts_with(char::is_uppercase)) {
            self.paths.insert(path);
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item_mod(&mut self, _: &ItemMod) {}

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_use(Vec::new(), &item.tree, matches!(item.vis, Visibility::Inherited));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mention(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    /// The arguments of a macro have no grammar, so a path there is any run of names joined by `::`.
    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        let (mut path, mut colons) = (Vec::new(), 0);
        for token in tokens.clone() {
            if matches!(&token, TokenTree::Punct(punct) if punct.as_char() == ':') {
                colons += 1;
                continue;
            }
            if std::mem::take(&mut colons) != 2 {
                self.mention(std::mem::take(&mut path));
            }
            match token {
                TokenTree::Ident(name) => path.push(name.to_string()),
                TokenTree::Group(group) => self.visit_token_stream(&group.stream()),
                _ => {}
            }
        }
        self.mention(path);
    }
}

fn name_of(item: &Item) -> Option<String> {
    let ident = match item {
        Item::Const(it) => &it.ident,
        Item::Enum(it) => &it.ident,
        Item::Fn(it) => &it.sig.ident,
        Item::Macro(it) => it.ident.as_ref()?,
        Item::Static(it) => &it.ident,
        Item::Struct(it) => &it.ident,
        Item::Trait(it) => &it.ident,
        Item::Type(it) => &it.ident,
        _ => return None,
    };
    Some(ident.to_string())
}

fn is_cfg_test(attribute: &Attribute) -> bool {
    attribute.path().is_ident("cfg") && attribute.parse_args::<syn::Ident>().is_ok_and(|it| it == "test")
}

#[test]
fn only_the_hosts_crate_knows_a_hosts_tools_and_markers() {
    const DSH_WORDS: [&str; 12] = [
        "[exit code",
        "[timed out",
        "background job bash",
        "tool-jobs",
        "skill-invocation",
        "job_output",
        "\"run_code",
        "run_in_background",
        "str_replace_editor",
        "sandbox_permissions",
        "SANDBOX_DENIED",
        "file_path",
    ];
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates");
    for file in walkdir::WalkDir::new(&crates).into_iter().flatten().map(walkdir::DirEntry::into_path) {
        let parts: Vec<_> = file.strip_prefix(&crates).unwrap().iter().collect();
        if parts.len() > 2 && parts[0] != "hosts" && parts[1] == "src" && file.is_file() {
            let source = std::fs::read_to_string(&file).unwrap();
            assert_eq!(DSH_WORDS.iter().find(|word| source.contains(**word)), None, "{}", file.display());
        }
    }
}
