//! A Markdown file as a flat list of what it says.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// A longer paragraph does more than introduce a list.
const MAX_LEAD_BYTES: usize = 400;

trace::patterns! {
    COLOUR = r"\x1b\[[0-9;]*m";
}

/// A heading, a paragraph, a list item, a table's cell, or one line of a code block.
#[derive(Debug)]
pub(super) struct Block {
    /// On one line, with no markup but the backticks around code.
    pub(super) text: String,
    /// For a list item, the words that introduce its list.
    pub(super) lead: String,
    /// Where it starts, counted from 1.
    pub(super) line: usize,
    pub(super) is_code: bool,
    pub(super) is_heading: bool,
}

impl Block {
    /// The pieces of code in it.
    pub(super) fn code(&self) -> Vec<&str> {
        match self.is_code {
            true => vec![self.text.split(" #").next().unwrap_or_default().trim_start_matches("$ ").trim()],
            false => self.text.split('`').skip(1).step_by(2).collect(),
        }
    }
}

pub(super) fn blocks(markdown: &str) -> Vec<Block> {
    // Text from a web page has no-break spaces where Markdown needs plain ones, and text from a terminal has colours.
    let markdown = &COLOUR.replace_all(markdown, "").replace('\u{a0}', " ");
    let line_ends: Vec<_> = markdown.match_indices('\n').map(|(at, _)| at).collect();
    let options = Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS | Options::ENABLE_STRIKETHROUGH;
    let mut reader = Reader::default();
    for (event, span) in Parser::new_ext(markdown, options).into_offset_iter() {
        reader.take(event, line_ends.partition_point(|end| *end < span.start) + 1);
    }
    reader.blocks
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    text: String,
    line: usize,
    /// One for each list that is open.
    leads: Vec<String>,
    is_in_code: bool,
    is_in_heading: bool,
    is_struck_out: bool,
}

impl Reader {
    fn take(&mut self, event: Event, line: usize) {
        if self.text.is_empty() {
            self.line = line;
        }
        match event {
            Event::Start(Tag::Strikethrough) => self.is_struck_out = true,
            Event::End(TagEnd::Strikethrough) => self.is_struck_out = false,
            Event::Text(_) | Event::Code(_) if self.is_struck_out => {}
            Event::Text(code) if self.is_in_code => {
                for text in code.lines() {
                    self.text = text.to_owned();
                    self.end_block();
                }
            }
            Event::Text(text) => self.text += &text.replace('`', "'"),
            Event::Code(code) => self.text += &format!("`{}`", code.replace('`', "'")),
            Event::InlineHtml(tag) => self.text += &tag.replace('`', "'"),
            Event::SoftBreak | Event::HardBreak => self.text.push(' '),
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Link { .. }) => {}
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link) => {}
            Event::Start(tag) => {
                self.end_block();
                self.is_in_code = matches!(tag, Tag::CodeBlock(_));
                self.is_in_heading = matches!(tag, Tag::Heading { .. });
                if matches!(tag, Tag::List(_)) {
                    let before = self.blocks.last().filter(|block| !block.is_code);
                    self.leads.push(before.map(|block| block.text.clone()).unwrap_or_default());
                }
            }
            Event::End(tag) => {
                self.end_block();
                (self.is_in_code, self.is_in_heading) = (false, false);
                if matches!(tag, TagEnd::List(_)) {
                    self.leads.pop();
                }
            }
            _ => {}
        }
    }

    fn end_block(&mut self) {
        let text = std::mem::take(&mut self.text).split_whitespace().collect::<Vec<_>>().join(" ");
        if !text.is_empty() {
            let last_sentence = |lead: &String| crate::sentences::sentences(lead).pop().map(String::from);
            let lead = self.leads.last().filter(|lead| lead.len() <= MAX_LEAD_BYTES).and_then(last_sentence);
            self.blocks.push(Block {
                text,
                lead: lead.unwrap_or_default(),
                line: self.line,
                is_code: self.is_in_code,
                is_heading: self.is_in_heading,
            });
        }
    }
}
