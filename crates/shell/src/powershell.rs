//! Walks PowerShell's syntax tree.
//!
//! The grammar is sound on statements, pipes and blocks, but stumbles over everyday arguments such as `$env:TEMP\x`
//! and `"a",b`. So a command's arguments are split from its text, and the tree only says where nested code lies.

use std::iter::Peekable;
use std::str::CharIndices;

use tree_sitter::Node;

use crate::reader::{Io, Reader, Stream, TEMPORARY};
use crate::syntax::children;
use crate::values::{append, unknown};

const NESTED: &str = "script_block_expression parenthesized_expression sub_expression array_expression invokation_expression redirection";

pub(crate) fn read(reader: &mut Reader, root: Node, source: &str) -> Stream {
    PowerShell { reader, source }.statement(root, Stream::default())
}

struct PowerShell<'r, 's> {
    reader: &'r mut Reader,
    source: &'s str,
}

impl<'s> PowerShell<'_, 's> {
    fn text(&self, node: Node) -> &'s str {
        self.source.get(node.byte_range()).unwrap_or_default()
    }

    fn statement(&mut self, mut node: Node, stdin: Stream) -> Stream {
        // Each level of operator precedence wraps an expression once more.
        while node.kind().ends_with("_expression")
            && node.child_count() == 1
            && let Some(only) = node.child(0)
        {
            node = only;
        }
        if !self.reader.descend() {
            return Stream::default();
        }
        self.reader.complete &= !node.is_error() && !node.is_missing();
        let printed = match node.kind() {
            "command" => self.command(node, stdin),
            "pipeline_chain" => self.pipeline(node, stdin),
            "assignment_expression" => {
                let values =
                    node.child_by_field_name("value").map_or_else(unknown, |value| self.statement(value, stdin).items);
                self.assign(node.child(0), values);
                Stream::default()
            }
            "foreach_statement" => {
                let parts: Vec<_> = children(node).into_iter().filter(Node::is_named).collect();
                if let [variable, items, body] = parts[..] {
                    let values = self.statement(items, stdin).items;
                    self.assign(Some(variable), values);
                    self.statement(body, Stream::default());
                }
                Stream::default()
            }
            "invokation_expression" => self.method(node),
            "string_literal" | "variable" | "member_access" | "array_literal_expression" => {
                let items = self.arguments(node, &mut Io::default());
                Stream { text: Some(items.join("\n")), ..Stream::of(items) }
            }
            _ => self.sequence(node),
        };
        self.reader.ascend();
        printed
    }

    fn sequence(&mut self, node: Node) -> Stream {
        let is_statement = |child: &Node| child.is_named() && !crate::listed("empty_statement comment", child.kind());
        let mut printed = Stream::default();
        let mut previous = self.reader.commands.len();
        for child in children(node).into_iter().filter(is_statement) {
            self.reader.mask_from(previous);
            previous = self.reader.commands.len();
            printed = self.statement(child, Stream::default());
        }
        printed
    }

    fn pipeline(&mut self, node: Node, mut stream: Stream) -> Stream {
        let first = self.reader.commands.len();
        for stage in children(node).into_iter().filter(Node::is_named) {
            self.reader.mask_from(first);
            self.reader.link(first, crate::Link::Pipe);
            stream = if stage.kind() == "redirections" {
                let mut io = Io::from(stream);
                self.arguments(stage, &mut io);
                self.reader.write_through(io)
            } else {
                self.statement(stage, stream)
            };
        }
        stream
    }

    fn assign(&mut self, variable: Option<Node>, values: Vec<String>) {
        let name = variable.map_or("", |variable| self.text(variable)).trim().trim_start_matches('$').to_lowercase();
        let name = name.rsplit('$').next().unwrap_or_default();
        // Assigning to `$home` is an error that the script runs on past, with the user's folder still in it.
        if name.trim_start_matches("global:").trim_start_matches("script:") != "home" {
            self.reader.assign(name, values);
        }
    }

    fn command(&mut self, node: Node, stdin: Stream) -> Stream {
        // Inside a block, `$_` is each item of the pipe.
        if node.prev_sibling().is_some() {
            self.reader.assign("_", stdin.items.clone());
        }
        let mut io = Io::from(stdin);
        let mut words = self.arguments(node, &mut io);
        if words.first().is_some_and(|first| first == "&" || first == ".") {
            words.remove(0);
        }
        self.reader.run(self.text(node).trim_end(), words, io)
    }

    /// The .NET calls that stand in for cmdlets.
    fn method(&mut self, node: Node) -> Stream {
        let Some(list) = children(node).into_iter().find(|child| child.kind() == "argument_list") else {
            return self.sequence(node);
        };
        let callee = self.source.get(node.start_byte()..list.start_byte()).unwrap_or_default();
        let callee = callee.to_lowercase().replace("system.", "");
        let arguments =
            list.named_child(0).map(|arguments| self.arguments(arguments, &mut Io::default())).unwrap_or_default();
        let words = match (callee.as_str(), &arguments[..]) {
            ("[io.path]::gettemppath", _) => return Stream::of(vec![TEMPORARY.to_owned()]),
            ("[io.directory]::delete", [path, recursive]) if recursive == "true" => {
                vec!["remove-item", "-recurse", path]
            }
            ("[io.file]::delete", [path]) => vec!["remove-item", path],
            ("[io.file]::writealltext" | "[io.file]::writealllines" | "[io.file]::writeallbytes", [path, ..]) => {
                vec!["set-content", path]
            }
            _ => return Stream::default(),
        };
        self.reader.run(self.text(node), words.into_iter().map(String::from).collect(), Io::default())
    }

    /// Splits the text of `node` at spaces and commas, expanding quotes, variables and nested code.
    fn arguments(&mut self, node: Node, io: &mut Io) -> Vec<String> {
        let mut chars = self.text(node).char_indices().peekable();
        let mut nested = nested_code(node).into_iter().peekable();
        let mut words = Vec::new();
        // Every value that the word being read may have so far.
        let mut word: Option<Vec<String>> = None;
        let mut quote = None;
        while let Some((offset, c)) = chars.next() {
            let at = node.start_byte() + offset;
            while nested.next_if(|code| code.start_byte() < at).is_some() {}
            let piece = if let Some(code) = nested.next_if(|code| code.start_byte() == at) {
                while chars.next_if(|(offset, _)| node.start_byte() + offset < code.end_byte()).is_some() {}
                if code.kind() == "redirection" {
                    self.redirect(code, io);
                    continue;
                }
                self.statement(code, Stream::default()).items
            } else {
                match (c, quote) {
                    ('\'' | '"', None) | ('\'', Some('\'')) | ('"', Some('"')) => {
                        quote = if quote.is_none() { Some(c) } else { None };
                        vec![String::new()]
                    }
                    (_, Some('\'')) => vec![c.to_string()],
                    ('`', _) => match chars.next() {
                        Some((_, escaped)) if escaped != '\n' => vec![escaped.to_string()],
                        _ => continue,
                    },
                    ('$', _) => self.variable(&mut chars, quote.is_none()),
                    (_, None) if c == ',' || c.is_whitespace() => {
                        words.extend(word.take().into_iter().flatten());
                        continue;
                    }
                    _ => vec![c.to_string()],
                }
            };
            append(word.get_or_insert_with(|| vec![String::new()]), &piece);
        }
        words.extend(word.into_iter().flatten());
        words
    }

    /// The values of the variable whose name comes next.
    fn variable(&mut self, chars: &mut Peekable<CharIndices>, has_members: bool) -> Vec<String> {
        let mut name = String::new();
        let braced = chars.next_if(|(_, c)| *c == '{').is_some();
        while let Some((_, c)) =
            chars.next_if(|&(_, c)| c.is_alphanumeric() || "_:".contains(c) || (c == '.' && has_members))
        {
            name.extend(c.to_lowercase());
        }
        chars.next_if(|(_, c)| braced && *c == '}');
        self.reader.variable(name.trim_end_matches(".fullname").trim_end_matches(".path"))
    }

    fn redirect(&mut self, node: Node, io: &mut Io) {
        if let [operator, file] = children(node)[..] {
            for target in self.arguments(file, &mut Io::default()) {
                io.outputs.push(self.reader.redirection(self.text(operator), &target));
            }
        }
    }
}

/// The outermost blocks, subexpressions and redirections below `node`, in order.
fn nested_code(node: Node) -> Vec<Node> {
    let (mut found, mut pending) = (Vec::new(), children(node));
    pending.reverse();
    while let Some(next) = pending.pop() {
        if crate::listed(NESTED, next.kind()) {
            found.push(next);
        } else {
            pending.extend(children(next).into_iter().rev());
        }
    }
    found
}
