//! The model's tool for lessons.

use engine::{Action, Event};
use evidence::Deed;
use lessons::{Draft, Kind, LessonId, Saved, Scope, wording};
use schemars::JsonSchema;
use serde::Deserialize;
use trace::Language;

use super::arguments::required;
use crate::visit::{Reply, Visit};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Arguments {
    action: Verb,
    /// search: words to look for.
    query: Option<String>,
    /// read, save, retire: a short kebab-case name. Saving to an existing name updates it.
    name: Option<String>,
    /// save: the lesson, in Markdown.
    text: Option<String>,
    /// save: `preferences` are given in every session, so keep them few.
    #[serde(rename = "type")]
    #[schemars(extend("enum" = Kind::ALL.map(Kind::name)))]
    kind: Option<String>,
    /// save: `global` if it holds in every repository. Default `project`.
    scope: Option<Reach>,
    /// save: the name of a lesson that this one replaces.
    supersedes: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Verb {
    Search,
    Read,
    Save,
    Retire,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Reach {
    Global,
    Project,
}

pub(crate) fn run(visit: &mut Visit, arguments: Arguments) -> Reply {
    let (library, place) = (&visit.stores.library, visit.place());
    let name = required(arguments.name.as_deref(), "name");
    match arguments.action {
        Verb::Search => {
            let hits = library.search(&required(arguments.query, "query")?, &place, 5)?;
            visit.handle(Event::Did(Deed::Search));
            Ok(wording::matches(&hits))
        }
        Verb::Read => {
            let name = name?;
            let id =
                library.find(name, &place).or_else(|error| library.find_remote(name, &place).map_err(|_| error))?;
            Ok(wording::whole(&library.read(&id)?))
        }
        Verb::Retire => {
            let id = library.find(name?, &place)?;
            library.archive(&id, visit.now)?;
            Ok(wording::retired(&id))
        }
        Verb::Save => {
            let name = name?;
            // What the model leaves unsaid about an update stays as it was.
            let existing = library.find(name, &place).ok().filter(|_| !name.contains('/'));
            let kind = arguments.kind.map(|kind| kind.parse()).transpose()?.or(existing.as_ref().map(LessonId::kind));
            let scope = match arguments.scope {
                Some(Reach::Project) => place.clone(),
                Some(Reach::Global) => Scope::Global,
                None => existing.as_ref().map_or_else(|| place.clone(), LessonId::scope),
            };
            let id = match existing {
                Some(id) if Some(id.kind()) == kind && id.scope() == scope => id,
                _ => LessonId::new(&scope, kind.unwrap_or(Kind::Experiences), name)?,
            };
            let supersedes =
                arguments.supersedes.filter(|old| !old.is_empty()).map(|old| library.find(&old, &place)).transpose()?;
            let draft = Draft { id, text: required(arguments.text, "text")?, supersedes };
            let saved = library.save(&draft, visit.now)?;
            visit.handle(Event::Did(Deed::Save));
            visit.actions.push(Action::Show { text: announcement(&draft.id, saved, visit.language()) });
            Ok(wording::saved(&draft.id, saved))
        }
    }
}

/// The line that tells the user of a save, and how to take it back.
fn announcement(id: &LessonId, saved: Saved, language: Language) -> String {
    let reach = match id.scope() {
        Scope::Global => language.pick("every project", "所有项目"),
        Scope::Project(_) => language.pick("this project", "本项目"),
    };
    let (english, chinese) = if saved.updated { ("Updated", "更新") } else { ("Saved", "保存") };
    // Forgetting an updated lesson would take its earlier text away too.
    let undo = if saved.updated { "steersman lesson restore" } else { "/steersman forget" };
    language.pick(
        format!("{english} the lesson \"{id}\" for {reach}. To take it back: {undo} {id}"),
        format!("已为{reach}{chinese}经验“{id}”。如需撤回：{undo} {id}"),
    )
}
