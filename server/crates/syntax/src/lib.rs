//! The lexer, parser and formatter of the Nerode language.
//!
//! Broken text is ordinary input: [`parse`] always gives a [`Tree`], with the errors beside the nodes. This crate
//! knows no automata and does no I/O. It finds where classes and regex literals end, but does not read them.

#![allow(dead_code)]

pub mod ast;
mod error;
mod line_index;
mod quote;
mod span;
mod tree;

pub use error::{ErrorCode, Fix, SyntaxError, TextEdit, apply_edits};
pub use line_index::{ColumnUnit, LineColumn, LineIndex, line_ending};
pub use quote::{
    RESERVED_WORDS, is_bare_name, is_invisible, is_name_char, quote_name, spell_name, spell_string,
    unescape,
};
pub use span::Span;
pub use tree::{ExprId, List, Tree};

/// How deep parentheses, calls and unary operators may nest.
pub const MAX_NESTING: u32 = 256;

/// Parses a file.
pub fn parse(_source: &str) -> Tree {
    todo!("the parser")
}

/// Parses text that is one expression, as a command line gives it. The tree has its nodes and errors, and no statements.
pub fn parse_expression(_source: &str) -> (Tree, ast::Expr) {
    todo!("the parser")
}

/// Rewrites a file in the one style, or gives its first syntax error.
pub fn format(_source: &str) -> Result<String, SyntaxError> {
    todo!("the formatter")
}
