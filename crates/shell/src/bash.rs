//! Walks bash's syntax tree.

use tree_sitter::Node;

use crate::Link;
use crate::reader::{Io, Reader, Stream};
use crate::syntax::{children, field};
use crate::values::{append, unknown};

pub(crate) fn read(reader: &mut Reader, root: Node, source: &str) -> Stream {
    reader.complete &= !root.has_error();
    Bash { reader, source, last_operand: 0 }.statement(root, Io::default())
}

struct Bash<'r, 's> {
    reader: &'r mut Reader,
    source: &'s str,
    /// Where the commands of `b` start, in the latest `a && b > file`.
    last_operand: usize,
}

impl<'s> Bash<'_, 's> {
    fn text(&self, node: Node) -> &'s str {
        self.source.get(node.byte_range()).unwrap_or_default()
    }

    fn statement(&mut self, node: Node, io: Io) -> Stream {
        if !self.reader.descend() {
            return Stream::default();
        }
        let first = self.reader.commands.len();
        let printed = match node.kind() {
            "command" => self.command(node, io),
            "redirected_statement" => self.redirected(node, io),
            "pipeline" => self.pipeline(node, io),
            "list" => self.list(node, io),
            "subshell" | "command_substitution" | "process_substitution" | "function_definition" => {
                let outer = self.reader.saved_shell();
                let printed = self.sequence(node, io);
                self.reader.shell = outer;
                printed
            }
            "variable_assignment" => {
                let (name, values) = self.assignment(node);
                self.reader.assign(name, values);
                Stream::default()
            }
            "declaration_command" | "test_command" => {
                self.sequence(node, Io::default());
                let words = self.text(node).split_whitespace().map(String::from).collect();
                self.reader.run(self.text(node), words, io)
            }
            "for_statement" => self.for_loop(node, io),
            _ => self.sequence(node, io),
        };
        match node.kind() {
            "if_statement" | "case_statement" | "function_definition" => self.reader.make_optional_from(first),
            "negated_command" => self.reader.mask_from(first),
            _ => {}
        }
        self.reader.ascend();
        printed
    }

    /// Statements one after another. Only the last can set the exit status, unless `set -e` is in force.
    fn sequence(&mut self, node: Node, Io { stdin, outputs, .. }: Io) -> Stream {
        if !outputs.is_empty() {
            self.reader.write_through(Io { outputs, ..Io::default() });
        }
        let mut printed = Stream::default();
        let mut previous = self.reader.commands.len();
        let is_block = crate::listed("program subshell compound_statement do_group", node.kind());
        for child in children(node) {
            if child.kind() == "&" {
                self.reader.mask_from(previous);
                self.reader.link(previous, Link::Background);
            }
            if !child.is_named() || child.child_count() == 0 {
                continue;
            }
            if is_block && self.reader.shell.exits_on_error {
                // `set -e` overlooks a failure to the left of `&&`.
                for command in &mut self.reader.commands[previous..] {
                    command.masked |= command.link == Link::And;
                }
            } else {
                self.reader.mask_from(previous);
            }
            previous = self.reader.commands.len();
            self.reader.spend(stdin.text.as_ref().map_or(0, String::len));
            printed = self.statement(child, Io::from(stdin.clone()));
        }
        printed
    }

    /// `a && b || c`. The tree leans left by one level for each operator, so it is unrolled rather than recursed.
    fn list(&mut self, mut node: Node, io: Io) -> Stream {
        let mut later = Vec::new();
        while node.kind() == "list" {
            let mut parts = children(node);
            later.extend(parts.drain(1..).rev());
            node = parts[0];
        }
        let first = self.reader.commands.len();
        let mut link = Link::Then;
        for part in later.into_iter().rev().filter(|part| part.kind() != "comment") {
            if part.is_named() {
                node = part;
                continue;
            }
            self.operand(link, node, Io::default());
            link = self.operator(part, first);
        }
        self.operand(link, node, io)
    }

    /// Takes the `&&` or `||` of a list whose commands start at `first`.
    fn operator(&mut self, operator: Node, first: usize) -> Link {
        let link = if operator.kind() == "||" { Link::Or } else { Link::And };
        if link == Link::Or {
            self.reader.mask_from(first);
        }
        self.reader.link(first, link);
        link
    }

    /// Takes the part of a list that comes `after` an operator.
    fn operand(&mut self, after: Link, node: Node, io: Io) -> Stream {
        let first = self.reader.commands.len();
        let printed = self.statement(node, io);
        if after == Link::Or {
            self.reader.make_optional_from(first);
        }
        self.last_operand = first;
        printed
    }

    fn pipeline(&mut self, node: Node, mut io: Io) -> Stream {
        let stages: Vec<_> =
            children(node).into_iter().filter(|stage| stage.is_named() && stage.kind() != "comment").collect();
        let Some((last, earlier)) = stages.split_last() else { return Stream::default() };
        let mut first = self.reader.commands.len();
        // A here-document after the last stage feeds that stage, in place of the pipe.
        let own_input = io.stdin.text.is_some().then(|| io.stdin.clone());
        for stage in earlier {
            io.stdin = self.statement(*stage, Io::from(io.stdin));
            // The grammar reads `a && b 2>&1 | c` as if `a` were piped too.
            if stage.child_by_field_name("body").is_some_and(|body| body.kind() == "list") {
                first = self.last_operand;
            }
            self.reader.link(first, Link::Pipe);
        }
        if !self.reader.shell.pipes_fail {
            self.reader.mask_from(first);
        }
        io.stdin.text = io.stdin.text.or(own_input.and_then(|input| input.text));
        self.statement(*last, io)
    }

    fn redirected(&mut self, node: Node, mut io: Io) -> Stream {
        let body = node.child_by_field_name("body");
        let redirects: Vec<_> =
            children(node).into_iter().filter(|child| child.kind().ends_with("_redirect")).collect();
        let first = self.reader.commands.len();
        let mut last = body;
        let mut link = Link::Then;
        // The grammar hangs the redirections of `cd x && a > f` on the whole list, but `f` lies where `cd` went.
        if let Some(list) = body.filter(|body| body.kind() == "list")
            && let [before, operator, .., end] = children(list)[..]
        {
            self.statement(before, Io::default());
            link = self.operator(operator, first);
            last = Some(end);
        }
        for redirect in &redirects {
            self.redirect(*redirect, &mut io);
        }
        let mut printed = match last {
            Some(last) => self.operand(link, last, io),
            None => self.reader.run(self.text(node), vec![":".to_owned()], io),
        };
        // What follows `<<EOF` on its line is also filed under the redirection.
        for redirect in redirects {
            if let Some(pipe) = children(redirect).into_iter().find(|child| child.kind() == "pipeline") {
                self.reader.mask_from(first);
                self.reader.link(first, Link::Pipe);
                printed = self.statement(pipe, Io::from(printed));
            }
            if let Some(next) = redirect.child_by_field_name("right") {
                let operator = redirect.child_by_field_name("operator");
                let link = operator.map_or(Link::And, |operator| self.operator(operator, first));
                printed = self.operand(link, next, Io::default());
            }
        }
        printed
    }

    fn redirect(&mut self, node: Node, io: &mut Io) {
        match node.kind() {
            "heredoc_redirect" => self.here_document(node, io),
            "herestring_redirect" => {
                let words = children(node).last().map(|word| self.words(*word)).unwrap_or_default();
                io.stdin = Stream::literal(words.join(" "));
            }
            _ => self.file_redirect(node, io),
        }
    }

    fn here_document(&mut self, node: Node, io: &mut Io) {
        for part in children(node) {
            match part.kind() {
                "file_redirect" => self.file_redirect(part, io),
                "heredoc_body" => {
                    self.statement(part, Io::default());
                    io.stdin = Stream::literal(self.text(part).to_owned());
                }
                _ => {}
            }
        }
        for argument in field(node, "argument") {
            io.late_args.extend(self.words(argument));
        }
    }

    fn file_redirect(&mut self, node: Node, io: &mut Io) {
        let operator = children(node).iter().find(|part| !part.is_named()).map_or("", Node::kind);
        let destinations = field(node, "destination");
        let Some((destination, late)) = destinations.split_first() else { return };
        for target in self.words(*destination) {
            match operator {
                "<" => {
                    let file = crate::path::resolve(&self.reader.shell.cwd, &target);
                    io.stdin = Stream { reads: vec![file], ..Stream::default() };
                }
                ">" | ">>" | ">|" | "&>" | "&>>" if destination.kind() != "process_substitution" => {
                    io.outputs.push(self.reader.redirection(operator, &target));
                }
                _ => {}
            }
        }
        for word in late {
            io.late_args.extend(self.words(*word));
        }
    }

    fn for_loop(&mut self, node: Node, io: Io) -> Stream {
        let listed = field(node, "value");
        let values = if listed.is_empty() {
            unknown()
        } else {
            listed.into_iter().flat_map(|value| self.words(value)).collect()
        };
        if let Some(variable) = node.child_by_field_name("variable") {
            self.reader.assign(self.text(variable), values);
        }
        node.child_by_field_name("body").map(|body| self.statement(body, io)).unwrap_or_default()
    }

    fn assignment(&mut self, node: Node) -> (&'s str, Vec<String>) {
        let name = node.child_by_field_name("name").map_or("", |name| self.text(name));
        (name, node.child_by_field_name("value").map_or_else(|| vec![String::new()], |value| self.words(value)))
    }

    fn command(&mut self, node: Node, mut io: Io) -> Stream {
        let mut words = Vec::new();
        for part in children(node).into_iter().filter(Node::is_named) {
            match part.kind() {
                "variable_assignment" => {
                    let (name, values) = self.assignment(part);
                    words.push(format!("{name}={}", values.join(" ")));
                }
                kind if kind.ends_with("_redirect") => self.redirect(part, &mut io),
                _ => words.extend(self.words(part)),
            }
        }
        words.append(&mut io.late_args);
        self.reader.run(self.text(node), words, io)
    }

    /// The words that one written word expands to.
    fn words(&mut self, node: Node) -> Vec<String> {
        let values = self.values(node);
        let is_bare = |node: Node| matches!(node.kind(), "simple_expansion" | "expansion");
        if is_bare(node) || (node.kind() == "command_name" && node.child(0).is_some_and(is_bare)) {
            return values.iter().flat_map(|value| value.split_whitespace()).map(String::from).collect();
        }
        let has_braces = node.kind() == "concatenation" && children(node).iter().any(|part| self.text(*part) == "{");
        if has_braces { values.iter().flat_map(|value| expand_braces(value)).collect() } else { values }
    }

    /// Every value that a piece of a word may have.
    fn values(&mut self, node: Node) -> Vec<String> {
        if !self.reader.descend() {
            return unknown();
        }
        let text = self.text(node);
        let values = match node.kind() {
            "raw_string" => vec![text.trim_matches('\'').to_owned()],
            "ansi_c_string" => vec![text.trim_start_matches('$').trim_matches('\'').replace("\\n", "\n")],
            "string" | "concatenation" | "command_name" => self.joined(node),
            "array" => children(node).into_iter().filter(Node::is_named).flat_map(|item| self.words(item)).collect(),
            "simple_expansion" => self.reader.variable(&text.trim_start()[1..]),
            "expansion" => self.expansion(node),
            "command_substitution" | "process_substitution" => {
                let first = self.reader.commands.len();
                let printed = self.statement(node, Io::default());
                self.reader.mask_from(first);
                self.reader.link(first, Link::Pipe);
                printed.text.map_or(printed.items, |text| vec![text.trim_end().to_owned()])
            }
            "arithmetic_expansion" | "brace_expression" => vec!["0".to_owned()],
            _ => vec![unescape(text, |_| true)],
        };
        self.reader.ascend();
        values
    }

    /// A quoted string or a concatenation: the text between its expansions is taken from the source.
    fn joined(&mut self, node: Node) -> Vec<String> {
        let quoted = node.kind() == "string";
        let literal = |text: &str| [unescape(text, |c| !quoted || "$`\"\\".contains(c))];
        let mut values = vec![String::new()];
        let mut from = node.start_byte() + usize::from(quoted);
        for part in children(node).into_iter().filter(|part| part.is_named() && part.kind() != "string_content") {
            // Inside quotes, the grammar counts the space before an expansion as part of it.
            let start = part.end_byte() - self.text(part).trim_start().len();
            append(&mut values, &literal(self.source.get(from..start).unwrap_or_default()));
            append(&mut values, &self.values(part));
            from = part.end_byte();
        }
        let end = node.end_byte().saturating_sub(usize::from(quoted));
        append(&mut values, &literal(self.source.get(from..end).unwrap_or_default()));
        values
    }

    /// `${name}`, `${name[@]}`, `${name:?}` and `${name:-default}`. Anything cleverer is unknown.
    fn expansion(&mut self, node: Node) -> Vec<String> {
        self.sequence(node, Io::default());
        let inner = self.text(node).trim_start().trim_start_matches("${").trim_end_matches('}');
        let (name, rest) =
            inner.split_at(inner.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(inner.len()));
        let is_plain = ["", "[@]", "[*]"].contains(&rest) || rest.starts_with(":?") || rest.starts_with(":-");
        if is_plain { self.reader.variable(name) } else { unknown() }
    }
}

/// Removes the backslash before each character that `is_escapable`.
fn unescape(text: &str, is_escapable: impl Fn(char) -> bool) -> String {
    let (mut plain, mut chars) = (String::with_capacity(text.len()), text.chars().peekable());
    while let Some(c) = chars.next() {
        match chars.next_if(|&next| c == '\\' && (next == '\n' || is_escapable(next))) {
            Some('\n') => {}
            escaped => plain.push(escaped.unwrap_or(c)),
        }
    }
    plain
}

/// `a{b,c}d` is `abd` and `acd`.
fn expand_braces(word: &str) -> Vec<String> {
    let (mut words, mut rest) = (vec![String::new()], word);
    while let Some((before, after)) = rest.split_once('{')
        && let Some((choices, after)) = after.split_once('}').filter(|(choices, _)| choices.contains(','))
    {
        append(&mut words, &choices.split(',').map(|choice| format!("{before}{choice}")).collect::<Vec<_>>());
        rest = after;
    }
    append(&mut words, &[rest.to_owned()]);
    words
}
