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

/// A sentence that no rule was made of. Whether it is an order is for a reader to say.
#[derive(Clone, Debug, Serialize)]
pub struct Left {
    /// Where its paragraph starts, counted from 1.
    pub line: usize,
    /// Its words.
    pub text: String,
}

/// What is made of an instruction file.
#[derive(Debug, Default)]
pub struct Reading {
    /// The rules that its words call for.
    pub proposals: Vec<Proposal>,
    /// The rest of its prose.
    pub left: Vec<Left>,
}

impl Reading {
    /// Reads `markdown`, which speaks for `folder` of the project. That is empty for the whole.
    pub fn of(markdown: &str, folder: &str) -> Self {
        let blocks = blocks(&redact(markdown));
        let prose = blocks.iter().filter(|block| !block.is_code);
        let brief = prose.clone().filter(|block| length(&block.text) <= MAX_BLOCK_CHARS);
        let found: Vec<_> = brief.flat_map(|block| requirements(block, folder)).collect();
        let prohibitions =
            found.iter().map(|found| &found.requirement).filter(|it| it.forbids && it.terms.branch.is_empty());
        let forbidden: HashSet<_> = prohibitions.flat_map(|requirement| requirement.terms.commands.clone()).collect();
        let is_allowed =
            |code: &&str| !triggers::commands(code, true).iter().any(|command| forbidden.contains(command));
        let shown: Vec<_> = blocks.iter().flat_map(Block::code).filter(is_allowed).collect();

        let (mut reading, mut taken) = (Self::default(), HashSet::new());
        for Found { block, sentence, text, requirement: Requirement { mut terms, forbids } } in found {
            let is_narrowed = NARROW_LEAD.is_match(&block.lead.to_lowercase());
            if forbids {
                let beside: Vec<_> = block.code().into_iter().filter(is_allowed).collect();
                soften(&mut terms, &beside, &shown, is_narrowed, folder);
            } else if is_narrowed && !terms.require.is_empty() {
                continue;
            }
            terms
                .commands
                .retain(|command| Terms { commands: vec![command.clone()], ..Terms::default() }.checked().is_ok());
            let Ok(terms) = terms.checked() else { continue };
            taken.insert((block.line, sentence));
            let repeats = |earlier: &Proposal| earlier.terms.cover(&terms) && (forbids || earlier.text == text);
            if !reading.proposals.iter().any(repeats) {
                reading.proposals.push(Proposal { name: name(&terms, forbids), text, terms, line: block.line });
            }
        }
        for block in prose.filter(|block| !block.is_heading) {
            // One that ends in a colon only leads up to a list, whose items are named.
            let is_left =
                |sentence: &&str| !taken.contains(&(block.line, *sentence)) && !sentence.ends_with([':', '：']);
            let left = sentences(&block.text).into_iter().filter(is_left);
            reading.left.extend(left.map(|text| Left { line: block.line, text: text.to_owned() }));
        }
        reading
    }
}

/// Keeps a prohibition from stopping the commands that stand `beside` it, or that are `shown` elsewhere in the file.
fn soften(terms: &mut Terms, beside: &[&str], shown: &[&str], is_narrowed: bool, folder: &str) {
    let is_used =
        |command: &String, code: &[&str]| terms.branch.is_empty() && code.iter().any(|it| is_a_use_of(it, command));
    // "Run `cargo test -p app`, never `cargo test`": no trigger tells the two apart.
    terms.commands.retain(|command| !is_used(command, beside));
    let is_used_elsewhere = terms.commands.iter().any(|command| is_used(command, shown));
    // A rule for a command holds in the whole project, which is more than the file of one folder can ask.
    let overreaches =
        !terms.commands.is_empty() && (!folder.is_empty() || (is_used_elsewhere && terms.action == Action::Block));
    if overreaches || is_narrowed {
        terms.action = Action::Remind;
    }
}

/// A demand, with the sentence that makes it and the words that a rule would quote.
struct Found<'a> {
    block: &'a Block,
    sentence: &'a str,
    text: String,
    requirement: Requirement,
}

fn requirements<'a>(block: &'a Block, folder: &str) -> Vec<Found<'a>> {
    let texts = sentences(&block.text);
    let read: Vec<_> = texts.iter().map(|text| Sentence::new(text)).collect();
    let quote = |text: &str| if length(&block.text) <= MAX_TEXT_CHARS { block.text.clone() } else { text.to_owned() };
    let is_introduced = block.lead.ends_with([':', '：']);
    let mut found = Vec::new();
    for (text, sentence) in texts.iter().zip(&read) {
        for requirement in sentence.requirements(&read[0], is_introduced, folder) {
            found.push(Found { block, sentence: text, text: quote(text), requirement });
        }
    }
    if let Some(first) = texts.first().filter(|_| found.is_empty()) {
        let text = format!("{}: {}", block.lead.trim_end_matches([':', '：']), quote(first));
        for requirement in under_lead(&block.lead, first, folder) {
            found.push(Found { block, sentence: first, text: text.clone(), requirement });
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
    // Only a lead that is nothing but a "never" leaves no doubt about the object.
    sentence.requirements(&sentence, !NEVER_LEAD.is_match(&lowered), folder)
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
