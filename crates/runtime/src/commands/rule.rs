//! `/steersman rule`: listing the rules, and adding or removing one.

use std::error::Error;
use std::path::Path;

use lessons::{Scope, wording};
use rules::{Rule, Terms};
use trace::redact;
use words::say;

use super::input::{first_word, usage};
use crate::locked::{LockedSession, Reply};
use crate::rule_list;

const FORM: &str = "/steersman rule [NAME --command \"WORDS\" | --path PATTERN | --read PATTERN | --finish \
    [--require COMMAND] [--branch NAME] [--adds REGEX] [--new] [--with PATTERN] [--matches REGEX] [--message REGEX] \
    [--action block|ask|remind] [--session | --repo | --everywhere] TEXT | remove NAME | propose [FILE…]]";
const QUOTES: [char; 4] = ['"', '\'', '“', '‘'];
const MAX_SESSION_RULES: usize = 50;
const MAX_SESSION_TEXT: usize = 600;

trace::patterns! {
    /// A chat box may have made the quotes curly.
    VALUE = r#"^(?:"([^"]*)"|'([^']*)'|`([^`]*)`|“([^”]*)”|‘([^’]*)’|(\S+))\s*"#;
}

/// The files after `rule propose`, if that is what `input` asks for.
pub(super) fn proposing(input: &str) -> Option<&str> {
    let (noun, rest) = first_word(input);
    let (verb, files) = first_word(rest);
    (trace::listed("rule rules", &noun.to_lowercase()) && verb.eq_ignore_ascii_case("propose") && !files.contains("--"))
        .then_some(files)
}

pub(super) fn run(locked: &mut LockedSession, input: &str) -> Reply {
    match first_word(input) {
        ("" | "list", "") => rule_list::lines(locked, locked.language()),
        ("remove", name) if !name.is_empty() && !name.contains(' ') => remove(locked, name),
        ("add", rest) => add(locked, rest),
        _ => add(locked, input),
    }
}

fn remove(locked: &mut LockedSession, name: &str) -> Reply {
    if !locked.session.family.session_rules.iter().any(|rule| rule.name.eq_ignore_ascii_case(name)) {
        locked.stores.library.find_rule(name, &locked.place())?;
    }
    super::lessons::forget(locked, name)
}

/// What follows a rule's name.
#[derive(Default)]
struct Typed<'a> {
    terms: Terms,
    /// The flag that says where it applies.
    reach: &'a str,
    words: Vec<&'a str>,
    is_quoted: bool,
}

fn add(locked: &mut LockedSession, input: &str) -> Reply {
    let (name, rest) = first_word(input);
    let Typed { terms, reach, words, .. } = Typed::read(rest)?;
    if name.starts_with('-') || words.is_empty() || terms == Terms::default() {
        return usage(locked, FORM);
    }
    let (place, text) = (locked.place(), words.join(" "));
    let terms = terms.checked_within(place.root(), |path| Path::new(path).exists())?;
    let scope = match reach {
        "--session" => return add_to_the_session(locked, name, &text, terms),
        "--repo" => place,
        "--everywhere" => Scope::Global,
        _ => place.project(),
    };
    let library = &locked.stores.library;
    let (id, saved) = library.add_rule(&scope, name, &text, &terms, locked.now)?;
    Ok(wording::announcement(&library.read(&id)?, saved, locked.language()))
}

fn add_to_the_session(locked: &mut LockedSession, name: &str, text: &str, terms: Terms) -> Reply {
    // It is held to all that a saved rule is, such as its name and its freedom from secrets.
    let name = locked.stores.library.rule_draft(&Scope::Global, name, text, &terms)?.id.name().to_owned();
    let (language, rules) = (locked.language(), &mut locked.session.family.session_rules);
    rules.retain(|rule| !rule.name.eq_ignore_ascii_case(&name));
    if rules.len() >= MAX_SESSION_RULES {
        return Err(format!("A session has at most {MAX_SESSION_RULES} rules of its own.").into());
    }
    let (text, effect) =
        (trace::text::one_line(&redact(text), MAX_SESSION_TEXT), rules::wording::effect(&terms, language));
    let reply = say!(language, "lessons-session-rule-saved", name, text, effect);
    rules.push(Rule { name, text, terms, ..Rule::default() });
    Ok(reply)
}

impl<'a> Typed<'a> {
    fn read(mut rest: &'a str) -> Result<Self, Box<dyn Error>> {
        let mut typed = Self::default();
        while !rest.is_empty() {
            rest = if rest.starts_with("--") { typed.take_flag(rest)? } else { typed.take_text(rest) };
        }
        Ok(typed)
    }

    /// Takes what `input` starts with, and returns the rest.
    fn take_flag(&mut self, input: &'a str) -> Result<&'a str, Box<dyn Error>> {
        let (word, rest) = first_word(input);
        let flag = word[2..].split('=').next().unwrap_or_default();
        let (value, after_value) = first_value(if word.contains('=') { &input[flag.len() + 3..] } else { rest });
        if let Some((_, values)) = self.terms.lists().into_iter().find(|(key, _)| *key == flag) {
            values.push(value.to_owned());
            return Ok(after_value);
        }
        if let Some((_, is_on)) = self.terms.switches().into_iter().find(|(key, _)| *key == flag) {
            *is_on = true;
            return Ok(rest);
        }
        match flag {
            "action" => self.terms.action = value.parse()?,
            "session" | "repo" | "everywhere" => self.reach = word,
            // A misspelt condition would leave a rule that fires on far more than was meant.
            _ if self.words.is_empty() || rest.starts_with(QUOTES) || self.is_quoted => {
                return Err(
                    format!("A rule has no {word}. If that is a part of its text, put the text in quotes.").into()
                );
            }
            _ => self.words.push(word),
        }
        Ok(if flag == "action" { after_value } else { rest })
    }

    /// A text that is quoted as a whole, as in a shell, may name any flag.
    fn take_text(&mut self, input: &'a str) -> &'a str {
        let (text, rest) = first_value(input);
        self.is_quoted =
            self.words.is_empty() && input.starts_with(QUOTES) && (rest.is_empty() || rest.starts_with("--"));
        let (text, rest) = if self.is_quoted { (text, rest) } else { first_word(input) };
        self.words.push(text);
        rest
    }
}

/// The word, or the text in quotes, that `input` starts with, and the rest.
fn first_value(input: &str) -> (&str, &str) {
    let found = VALUE.captures(input).map(|found| found.extract());
    found.map_or(("", input.trim_start()), |(whole, [value])| (value, &input[whole.len()..]))
}
