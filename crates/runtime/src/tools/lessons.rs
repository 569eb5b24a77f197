//! The model's tool for lessons.

use std::error::Error;
use std::path::Path;

use engine::{Action, Event};
use evidence::LessonUse;
use lessons::{Draft, Kind, Lesson, LessonId, Library, Scope, wording};
use rules::Terms;
use schemars::JsonSchema;
use serde::Deserialize;
use trace::Approval;

use super::arguments::required;
use super::protection::require_approval;
use crate::locked::{LockedSession, Reply};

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
    // These three make it a rule. They are accepted and not offered, since the tool for rules says more.
    #[schemars(skip)]
    command: Option<String>,
    #[schemars(skip)]
    path: Option<String>,
    #[schemars(skip)]
    enforce: Option<rules::Action>,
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

pub(crate) fn run(locked: &mut LockedSession, arguments: Arguments, approval: Option<Approval>) -> Reply {
    let (library, place) = (&locked.stores.library, locked.place());
    let name = required(arguments.name.as_deref(), "name");
    match arguments.action {
        Verb::Search => {
            let hits = library.search(&required(arguments.query, "query")?, &place, 5)?;
            locked.handle(Event::UsedLessons(LessonUse::Search));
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
            require_approval(locked, library.protected_change(&id, None).as_slice(), approval)?;
            library.archive(&id, locked.now)?;
            Ok(wording::retired(&id))
        }
        Verb::Save => {
            let draft = draft(library, &place, arguments)?;
            require_approval(locked, &library.protected_changes(&draft), approval)?;
            let saved = library.save(&draft, locked.now)?;
            locked.handle(Event::UsedLessons(LessonUse::Save));
            let lesson = Lesson::parse(draft.id, &draft.text);
            locked.actions.push(Action::Show { text: wording::announcement(&lesson, saved, locked.language()) });
            Ok(wording::saved(&lesson, saved))
        }
    }
}

/// What the model leaves unsaid about an update stays as it was.
fn draft(library: &Library, place: &Scope, arguments: Arguments) -> Result<Draft, Box<dyn Error>> {
    let Arguments { name, text, kind, scope, supersedes, command, path, enforce, .. } = arguments;
    let (name, text) = (required(name, "name")?, required(text, "text")?);
    let existing = library.find(&name, place).ok().filter(|_| !name.contains('/'));
    let earlier = existing.as_ref().and_then(|id| library.read(id).ok()?.terms_of_rule().ok()?);
    let terms = terms(command, path, enforce, earlier);
    let terms = terms.map(|terms| terms.checked_within(place.root(), |path| Path::new(path).exists())).transpose()?;

    let kind = kind.map(|kind| kind.parse()).transpose()?.or(existing.as_ref().map(LessonId::kind));
    let scope = match scope {
        Some(Reach::Project) => place.project(),
        Some(Reach::Global) => Scope::Global,
        None => existing.as_ref().map_or(place.project(), |id| id.scope().project()),
    };
    let usual_kind = if terms.is_some() { Kind::Preferences } else { Kind::Experiences };
    let id = match existing {
        Some(id) if Some(id.kind()) == kind && id.scope().project() == scope => id,
        _ => LessonId::new(&scope, kind.unwrap_or(usual_kind), &name)?,
    };
    let supersedes = supersedes.filter(|old| !old.is_empty()).map(|old| library.find(&old, place)).transpose()?;
    Ok(match terms {
        Some(terms) => Draft { supersedes, ..Draft::rule(id, &text, &terms)? },
        None => Draft { id, text, supersedes },
    })
}

fn terms(
    command: Option<String>,
    path: Option<String>,
    action: Option<rules::Action>,
    earlier: Option<Terms>,
) -> Option<Terms> {
    // Some models fill in every argument, and leave those that they do not mean empty.
    let listed = |trigger: Option<String>| Vec::from_iter(trigger.filter(|trigger| !trigger.trim().is_empty()));
    let (commands, paths) = (listed(command), listed(path));
    let action = action.or(earlier.as_ref().map(|earlier| earlier.action)).unwrap_or(rules::Action::Block);
    if commands.is_empty() && paths.is_empty() {
        return earlier.map(|earlier| Terms { action, ..earlier });
    }
    Some(Terms { commands, paths, action, ..Terms::default() })
}
