//! The lexer, parser and formatter of the Nerode language.
//!
//! Broken text is ordinary input: [`parse`] always gives a [`Tree`], with the errors beside the nodes. This crate
//! builds no automata and does no I/O. It finds where classes and regex literals end, but does not read them.

pub mod ast;
mod format;
mod lexer;
mod line_index;
mod parser;
mod tree;

pub use ast::{ExprId, List};
pub use format::{INDENT, format};
pub use lexer::{Token, TokenKind, Tokens, is_line_end, tokens, tokens_from};
pub use line_index::{ColumnUnit, LineColumn, LineIndex, line_ending};
pub use nerode_notation::{Fix, Problem, ProblemKind, Span, TextEdit, apply_edits};
pub use parser::{parse, parse_expression};
pub use tree::Tree;
pub use tree::plain_lines::{CompactLine, PlainLine};

/// How deep parentheses, calls and complements may nest.
pub const MAX_NESTING: u32 = 256;
