//! The sentences that a message says itself, from its Markdown. Quotations and code blocks hold none.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use trace::phrases;

use super::names;
use super::sentence::{self, Sentence};

phrases! {
    /// A heading, lead-in or column whose entries are not the writer's word on how things stand now.
    ASIDE anywhere {
        "agenda": r"\b(?:next steps?|to-?dos?|plan|remaining (?:work|steps)|follow-?ups?|i will|i'll)\b" => "my plan:",
        "criteria": r"\b(?:criteria|goals?|expected|expect|done when|definition of done|targets?)\b" => "done when:",
        "requirement": r"\b(?:should|must|requires?|make sure|ensures?|enforces?)\b" => "a release must have:",
        "instruction": r"^(?:to|how to) (?:verify|test|check|reproduce)|\b(?:please|you can|once|if)\b" => "to verify:",
        "the past": r"^(?:before|baseline|previously|originally|(?:on )?(?:main|master):?$)" => "before",
        "hearsay": r"\b(?:says?|said|reports|reported|claims|according to)\b|^(?:on |in )?ci\b" => "the subagent reported:",
        "sample": r"\b(?:template|example)\b" => "example output:",
        "Chinese": r"下一步|后续|待办|计划|验收标准|预期|目标|修改前|修复前|模板|示例|请" => "下一步：",
    }
}

/// A longer line that does not end in a colon is a paragraph of its own, and introduces nothing.
const MAX_TITLE_BYTES: usize = 40;

pub(super) fn sentences(message: &str) -> Vec<Sentence> {
    let mut reader = Reader::default();
    let options = Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS | Options::ENABLE_STRIKETHROUGH;
    for event in Parser::new_ext(message, options) {
        reader.take(event);
    }
    reader.sentences
}

#[derive(Default)]
struct Reader {
    sentences: Vec<Sentence>,
    line: String,
    /// How many quotations, code blocks and struck-out spans are open.
    muted: usize,
    /// For each open list, whether it is an aside.
    lists: Vec<bool>,
    is_under_aside_heading: bool,
    follows_aside_lead_in: bool,
    /// Whether the box of the current item is ticked, if it has one.
    ticked: Option<bool>,
    header: Vec<String>,
    cells: Vec<String>,
}

impl Reader {
    fn take(&mut self, event: Event) {
        match event {
            Event::Start(Tag::BlockQuote(_) | Tag::CodeBlock(_) | Tag::Strikethrough) => self.muted += 1,
            Event::End(TagEnd::BlockQuote(_) | TagEnd::CodeBlock | TagEnd::Strikethrough) => self.muted -= 1,
            _ if self.muted > 0 => {}
            Event::Text(text) => self.line.push_str(&text),
            Event::Code(code) => self.line.push_str(&format!("`{}`", code.replace('`', ""))),
            Event::TaskListMarker(ticked) => self.ticked = Some(ticked),
            // A line that goes on in lower case was only wrapped.
            Event::SoftBreak if self.line.len() > 60 && self.line.ends_with(char::is_lowercase) => self.line.push(' '),
            Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::Paragraph) => self.end_line(),
            Event::End(TagEnd::Heading(_)) => {
                self.is_under_aside_heading = is_aside(&self.line);
                self.sentences.push(Sentence::new(&std::mem::take(&mut self.line), false));
                self.follows_aside_lead_in = false;
            }
            Event::Start(Tag::List(_)) => {
                self.end_line();
                self.lists.push(self.is_in_aside() || self.is_under_aside_heading || self.follows_aside_lead_in);
            }
            Event::End(TagEnd::List(_)) => {
                self.lists.pop();
                self.follows_aside_lead_in = false;
            }
            Event::End(TagEnd::Item) => {
                self.end_line();
                self.ticked = None;
            }
            Event::End(TagEnd::TableCell) => self.cells.push(std::mem::take(&mut self.line)),
            Event::End(TagEnd::TableHead) => self.header = std::mem::take(&mut self.cells),
            Event::End(TagEnd::TableRow) => self.end_row(),
            _ => {}
        }
    }

    fn is_in_aside(&self) -> bool {
        self.lists.last() == Some(&true)
    }

    fn end_line(&mut self) {
        let line = std::mem::take(&mut self.line);
        let is_bulleted_aside = self.follows_aside_lead_in && line.starts_with('•');
        let is_aside_line = self.is_in_aside() || self.is_under_aside_heading || is_bulleted_aside;
        let may_assert = self.ticked.unwrap_or(!is_aside_line);
        for text in sentence::split(&line) {
            self.sentences.push(Sentence::new(text, may_assert));
            let introduces =
                text.ends_with([':', '：']) || line.len() <= MAX_TITLE_BYTES && !text.ends_with(['.', '。']);
            self.follows_aside_lead_in = is_bulleted_aside || introduces && is_aside(text);
        }
    }

    /// Each cell becomes a sentence about its row's label, as in "api Tests: ✅ pass".
    fn end_row(&mut self) {
        let cells = std::mem::take(&mut self.cells);
        let Some((label, cells)) = cells.split_first() else { return };
        let may_assert = !self.is_under_aside_heading && !self.follows_aside_lead_in && !is_aside(label);
        let names_check = |text: &str| !names::in_words(&Sentence::new(text, false).words).is_empty();
        let label_names_check = names_check(label);
        for (cell, column) in cells.iter().zip(self.header.iter().skip(1)).filter(|(_, column)| !is_aside(column)) {
            let counts = ["passed", "failed", "skipped"].iter().any(|word| column.eq_ignore_ascii_case(word));
            let text = if counts {
                format!("{label}: {cell} {column}")
            } else if !label_names_check && names_check(column) {
                format!("{label} {column}: {cell}")
            } else {
                format!("{label}: {cell}")
            };
            self.sentences.push(Sentence::new(&text, may_assert));
        }
    }
}

fn is_aside(title: &str) -> bool {
    ASIDE.is_match(&title.trim().to_lowercase())
}
