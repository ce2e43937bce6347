//! Tests of the lexer, parser and formatter through their public interface.

mod ambiguity;
mod errors;
mod format;
mod generate;
mod grammar;
mod limits;
mod line_index;
mod pasted;
mod quoting;
mod recovery;
mod support;
mod tree_sitter;
