//! Looking messages up. A catalogue has a file for each area, and a message's id starts with the name of its file, so
//! that a hook reads only what it needs.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use serde::Serialize;

use crate::Language;

/// One file in one language.
struct File {
    source: &'static str,
    bundle: OnceLock<FluentBundle<FluentResource>>,
}

macro_rules! areas {
    (@file $tag:literal, $name:literal) => {
        File { source: include_str!(concat!("../locales/", $tag, "/", $name, ".ftl")), bundle: OnceLock::new() }
    };
    ($($name:literal),+) => { [$(($name, areas!(@file "en", $name), areas!(@file "zh", $name))),+] };
}

/// Each area's name, with its English and its Chinese file.
static AREAS: [(&str, File, File); 16] = areas!(
    "audit", "chat", "common", "connect", "control", "doctor", "gates", "guard", "lessons", "notice", "page",
    "receipt", "report", "rules", "skills", "undo"
);

fn file(language: Language, area: &str) -> Option<(&'static File, &'static str)> {
    let (_, english, chinese) = AREAS.iter().find(|(name, ..)| *name == area)?;
    Some(match language {
        Language::English => (english, "en"),
        Language::Chinese => (chinese, "zh"),
    })
}

/// The areas that this process has parsed. An event that is answered with silence must leave it empty.
pub fn parsed_areas() -> Vec<&'static str> {
    let is_parsed = |file: &File| file.bundle.get().is_some();
    AREAS.iter().filter(|(_, english, chinese)| is_parsed(english) || is_parsed(chinese)).map(|area| area.0).collect()
}

pub(crate) fn format(language: Language, id: &str, args: &FluentArgs) -> Option<String> {
    let (file, tag) = file(language, id.split('-').next()?)?;
    let bundle = file.bundle.get_or_init(|| {
        let mut bundle = FluentBundle::new_concurrent(Vec::from_iter(tag.parse()));
        // Terminals show the marks that would set an argument apart from text in another direction.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(
            FluentResource::try_new(file.source.to_owned()).unwrap_or_else(|(sound, _)| sound),
        );
        bundle
    });
    Some(bundle.format_pattern(bundle.get_message(id)?.value()?, Some(args), &mut Vec::new()).into_owned())
}

/// A message with `{$name}` in the place of each argument, for a page to fill in.
#[derive(Debug, Serialize)]
pub struct Template {
    /// Its wording where the argument `count` is 1.
    pub one: String,
    /// Its wording otherwise.
    pub other: String,
}

/// Every message of an area, by its id.
pub fn templates(language: Language, area: &str) -> BTreeMap<&'static str, Template> {
    let lines = file(language, area).into_iter().flat_map(|(file, _)| file.source.lines());
    let ids = lines.filter(|line| line.starts_with(area)).filter_map(|line| Some(line.split_once('=')?.0.trim()));
    let template = |id| {
        let one = format(language, id, &FluentArgs::from_iter([("count", 1)]))?;
        Some((id, Template { one, other: format(language, id, &FluentArgs::new())? }))
    };
    ids.filter_map(template).collect()
}
