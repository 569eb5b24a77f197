//! Terms as keys and values: in a file's front matter, from the model's tool and from the page.

use serde_json::{Map, Value};
use trace::listed;

use crate::{Action, RuleError, Terms};

type Fields = Map<String, Value>;

const ACTION: &str = "action";

impl Terms {
    /// The terms in a lesson's front matter, if it is meant as a rule. Other keys may stand beside them.
    pub fn from_front_matter(front: &Fields) -> Result<Option<Self>, RuleError> {
        let action = field(front, ACTION).and_then(Value::as_str).map(str::parse::<Action>);
        let is_given = |key| field(front, key).is_some_and(|value| value.as_array().is_none_or(|all| !all.is_empty()));
        let action = match action {
            None | Some(Err(_)) if !["command", "path", "read", "finish"].into_iter().any(is_given) => return Ok(None),
            None => return Err(RuleError::NoAction),
            Some(action) => action?,
        };
        // A misspelt condition would leave a rule that fires on far more than was meant.
        for key in front.keys().map(|key| key.trim().to_lowercase()) {
            let is_nearly = |known: &&str| *known != key && stem(known) == stem(&key);
            if let Some(meant) = keys().into_iter().find(is_nearly).filter(|meant| field(front, meant).is_none()) {
                return Err(RuleError::UnknownKey { key, known: format!("`{meant}`") });
            }
        }
        Self { action, ..Self::read(front)? }.checked_as_found().map(Some)
    }

    /// The terms that `fields` state, and nothing else. They are yet to be [checked](Self::checked).
    pub fn from_fields(fields: &Fields) -> Result<Self, RuleError> {
        // Some models fill in every key, and leave those that they do not mean empty.
        let is_meant =
            |(_, value): &(String, Value)| !value.is_null() && value.as_str().is_none_or(|it| !it.is_empty());
        let fields: Fields = fields.clone().into_iter().filter(is_meant).collect();
        if let Some(key) = fields.keys().find(|key| !keys().contains(&key.trim().to_lowercase().as_str())) {
            return Err(RuleError::UnknownKey { key: key.clone(), known: keys().join(", ") });
        }
        let action = field(&fields, ACTION).map(|it| it.as_str().map_or_else(|| it.to_string().parse(), str::parse));
        Ok(Self { action: action.transpose()?.unwrap_or_default(), ..Self::read(&fields)? })
    }

    /// The front matter that states them.
    pub fn to_front_matter(&self) -> Fields {
        let mut terms = self.clone();
        let mut front: Fields =
            terms.switches().iter().filter(|(_, is_on)| **is_on).map(|(key, _)| ((*key).into(), true.into())).collect();
        for (key, values) in terms.lists() {
            match values.as_slice() {
                [] => {}
                [only] => _ = front.insert(key.into(), only.as_str().into()),
                several => _ = front.insert(key.into(), several.into()),
            }
        }
        front.insert(ACTION.into(), self.action.name().into());
        front
    }

    fn read(fields: &Fields) -> Result<Self, RuleError> {
        let mut terms = Self::default();
        for (key, list) in terms.lists() {
            let Some(value) = field(fields, key) else { continue };
            for item in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
                list.push(item.as_str().ok_or(RuleError::NotText(key))?.to_owned());
            }
        }
        for (key, is_on) in terms.switches() {
            *is_on = match field(fields, key) {
                None => false,
                Some(Value::Bool(value)) => *value,
                Some(Value::String(word)) if listed("true yes on", &word.to_lowercase()) => true,
                Some(Value::String(word)) if listed("false no off", &word.to_lowercase()) => false,
                Some(_) => return Err(RuleError::NotASwitch(key)),
            };
        }
        Ok(terms)
    }
}

fn keys() -> Vec<&'static str> {
    let mut terms = Terms::default();
    let lists = terms.lists().map(|(key, _)| key);
    lists.into_iter().chain(terms.switches().map(|(key, _)| key)).chain([ACTION]).collect()
}

fn field<'f>(fields: &'f Fields, key: &str) -> Option<&'f Value> {
    fields.iter().find(|(name, _)| name.trim().eq_ignore_ascii_case(key)).map(|(_, value)| value)
}

/// Equal for `require`, `requires` and `required`, and for `branch` and `branches`.
fn stem(key: &str) -> &str {
    key.trim_end_matches(['s', 'e', 'd'])
}
