//! The rules that an instruction file suggests.

use std::collections::HashSet;

use rules::{Action, Terms};
use serde::Serialize;
use trace::text::{length, slug};
use trace::{phrases, redact};

use super::blocks::{Block, blocks};
use super::requirements::Requirement;
use super::sentence::Sentence;
use super::triggers;
use crate::sentences::sentences;

/// A block up to this size is quoted whole, since its other sentences mostly say what to do instead.
const MAX_TEXT_CHARS: usize = 400;
/// No one wrote a longer one as an instruction.
const MAX_BLOCK_CHARS: usize = 4000;

phrases! {
    /// The whole lead of a list of things that must not be done.
    NEVER_LEAD leading {
        "English": r"[^a-z]*(?:(?:you |what |things )?(?:must |should |to )?(?:never|not|do not|don't)(?: to)?(?: do)?(?: (?:this|these|the following))?|don'ts|(?:forbidden|prohibited|banned)(?: commands| actions)?)[^a-z]*$" => "🚫 never do:",
        "Chinese": r"[^a-z]*(?:禁止|严禁|不要)(?:事项|操作|的命令|做)?[:：]?$" => "禁止事项",
    }
    /// The same, for things that need the user's word.
    ASK_LEAD leading {
        "English": r"[^a-z]*(?:ask first|ask before|requires? (?:approval|confirmation))[^a-z]*$" => "ask first",
    }
    /// A lead that limits what its list forbids.
    NARROW_LEAD leading {
        "condition": r"(?:if|when|while|during|unless)\b|如果" => "when releasing:",
    }
}

/// A rule that a file's words call for.
#[derive(Clone, Debug, Serialize)]
pub struct Proposal {
    /// A name made of its first trigger.
    pub name: String,
    /// The file's own words.
    pub text: String,
    /// When it would fire, and what then.
    #[serde(flatten)]
    pub terms: Terms,
    /// Where the words are, counted from 1.
    pub line: usize,
}

/// The rules for `markdown`, which speaks for `folder` of the project. That is empty for the whole.
pub fn proposals(markdown: &str, folder: &str) -> Vec<Proposal> {
    let blocks = blocks(&redact(markdown));
    let prose = blocks.iter().filter(|block| !block.is_code && length(&block.text) <= MAX_BLOCK_CHARS);
    let found: Vec<_> = prose.flat_map(|block| requirements(block, folder)).collect();
    let prohibitions = found.iter().map(|found| &found.requirement).filter(|requirement| requirement.forbids);
    let forbidden: HashSet<_> = prohibitions.flat_map(|requirement| requirement.commands.clone()).collect();
    let is_allowed = |code: &&str| !triggers::commands(code, true).iter().any(|command| forbidden.contains(command));
    let shown: Vec<_> = blocks.iter().flat_map(Block::code).filter(is_allowed).collect();

    let mut proposals: Vec<Proposal> = Vec::new();
    for Found { block, text, requirement } in found {
        let Requirement { mut commands, paths, mut action, forbids } = requirement;
        if forbids {
            // "Run `cargo test -p app`, never `cargo test`": no trigger tells the two apart.
            let beside: Vec<_> = block.code().into_iter().filter(is_allowed).collect();
            commands.retain(|command| !beside.iter().any(|code| is_a_use_of(code, command)));
            let is_used_elsewhere = commands.iter().any(|command| shown.iter().any(|code| is_a_use_of(code, command)));
            // A rule for a command holds in the whole project, which is more than the file of one folder can ask.
            let overreaches =
                !commands.is_empty() && (!folder.is_empty() || (is_used_elsewhere && action == Action::Block));
            if overreaches || NARROW_LEAD.is_match(&block.lead.to_lowercase()) {
                action = Action::Remind;
            }
        }
        commands.retain(|command| Terms::new(vec![command.clone()], Vec::new(), action).is_ok());
        let Ok(terms) = Terms::new(commands, paths, action) else { continue };
        let repeats = |earlier: &Proposal| earlier.terms.cover(&terms) && (forbids || earlier.text == text);
        if !proposals.iter().any(repeats) {
            proposals.push(Proposal { name: name(&terms, forbids), text, terms, line: block.line });
        }
    }
    proposals
}

/// A demand, with the block that it stands in and the words that say so.
struct Found<'a> {
    block: &'a Block,
    text: String,
    requirement: Requirement,
}

fn requirements<'a>(block: &'a Block, folder: &str) -> Vec<Found<'a>> {
    let texts = sentences(&block.text);
    let read: Vec<_> = texts.iter().map(|text| Sentence::new(text)).collect();
    let quote = |text: &str| if length(&block.text) <= MAX_TEXT_CHARS { block.text.clone() } else { text.to_owned() };
    let mut found = Vec::new();
    for (text, sentence) in texts.iter().zip(&read) {
        for requirement in sentence.requirements(&read[0], folder) {
            found.push(Found { block, text: quote(text), requirement });
        }
    }
    if let Some(first) = texts.first().filter(|_| found.is_empty()) {
        let text = format!("{}: {}", block.lead.trim_end_matches([':', '：']), quote(first));
        for requirement in under_lead(&block.lead, first, folder) {
            found.push(Found { block, text: text.clone(), requirement });
        }
    }
    found
}

/// What a list item demands when it is read as the end of a sentence that its lead begins.
fn under_lead(lead: &str, item: &str, folder: &str) -> Vec<Requirement> {
    let lowered = lead.to_lowercase().replace('’', "'");
    let start = match (NEVER_LEAD.is_match(&lowered), ASK_LEAD.is_match(&lowered)) {
        (true, _) if lead.contains(char::is_alphabetic) && !lead.contains(|c: char| c.is_ascii_alphabetic()) => "禁止",
        (true, _) => "never ",
        (_, true) => "ask before ",
        // Code in the lead would be found again with every item.
        _ if lead.is_empty() || lead.contains('`') => return Vec::new(),
        _ => &format!("{} ", lead.trim_end_matches([':', '：'])),
    };
    let sentence = Sentence::new(&format!("{start}{item}"));
    sentence.requirements(&sentence, folder)
}

fn is_a_use_of(code: &str, command: &str) -> bool {
    code.strip_prefix(command).is_some_and(|rest| rest.starts_with(' '))
}

fn name(terms: &Terms, forbids: bool) -> String {
    let start = match (terms.action, forbids, terms.commands.is_empty()) {
        (_, false, true) => "after-changing",
        (_, false, false) => "before",
        (Action::Ask, ..) => "ask-before",
        (_, _, true) => "do-not-edit",
        (_, _, false) => "no",
    };
    let trigger = terms.commands.iter().chain(&terms.paths).next().map_or("", String::as_str);
    slug(&format!("{start} {trigger}"), 50)
}
