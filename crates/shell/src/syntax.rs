//! From the text of a script to its syntax tree.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use tree_sitter::{Node, ParseOptions, Parser};

/// The parser reports progress every hundred steps or so. A count, unlike a timeout, gives the same result each time.
const MAX_PARSER_REPORTS: usize = 5000;

/// The language of a shell command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    /// Bash, and the shells like it.
    #[default]
    #[serde(alias = "sh", alias = "zsh")]
    Bash,
    /// PowerShell.
    #[serde(alias = "pwsh")]
    PowerShell,
}

pub(crate) fn parse(source: &str, dialect: Dialect) -> Option<tree_sitter::Tree> {
    let mut parser = Parser::new();
    let language = match dialect {
        Dialect::Bash => tree_sitter_bash::LANGUAGE,
        Dialect::PowerShell => tree_sitter_powershell::LANGUAGE,
    };
    parser.set_language(&language.into()).ok()?;
    let mut reports = 0;
    let mut progress = |_: &_| {
        reports += 1;
        if reports > MAX_PARSER_REPORTS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let options = ParseOptions::new().progress_callback(&mut progress);
    parser.parse_with_options(&mut |offset, _| source.as_bytes().get(offset..).unwrap_or_default(), None, Some(options))
}

pub(crate) fn children(node: Node) -> Vec<Node> {
    node.children(&mut node.walk()).collect()
}

/// The children that the grammar files under `name`.
pub(crate) fn field<'tree>(node: Node<'tree>, name: &str) -> Vec<Node<'tree>> {
    node.children_by_field_name(name, &mut node.walk()).collect()
}
