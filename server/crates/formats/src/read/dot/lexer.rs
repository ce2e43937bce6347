//! The tokens of DOT. Callbacks find the ends of long ones, as the code that logos generates
//! recurses for each character of a pattern that is more than one loop over bytes.

use logos::{FilterResult, Lexer, Logos};
use nerode_notation::closing_quote;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n\f]+")]
pub(super) enum Token {
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token(";")]
    Semicolon,
    #[token(",")]
    Comma,
    #[token(":")]
    Colon,
    #[token("=")]
    Equals,
    #[token("+")]
    Plus,
    #[token("->")]
    Arrow,
    /// A name or a keyword. Graphviz splits `5c` in two with a warning, but authors mean one name.
    #[regex(r"[A-Za-z0-9_\u{80}-\u{10FFFF}]", end_of_name)]
    #[regex(r"-[0-9]+|-?(\.[0-9]+|[0-9]+\.[0-9]*)")]
    Name,
    #[token("\"", end_of_string)]
    String,
    #[token("<", end_of_html)]
    Html,
    #[regex("//|#", |lexer| skip_past(lexer, None))]
    #[token("/*", |lexer| skip_past(lexer, Some("*/")))]
    Invalid,
    End,
}

fn end_of_name(lexer: &mut Lexer<Token>) {
    let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    lexer.bump(lexer.remainder().bytes().take_while(is_name).count());
}

/// Skips a comment, up to its closing mark or else to the end of its line.
fn skip_past(lexer: &mut Lexer<Token>, closing: Option<&str>) -> FilterResult<(), ()> {
    let rest = lexer.remainder();
    let end = match closing {
        Some(closing) => rest.find(closing).map(|at| at + closing.len()),
        None => rest.find(['\r', '\n']).or(Some(rest.len())),
    };
    end.map(|end| lexer.bump(end)).map_or(FilterResult::Emit(()), |()| FilterResult::Skip)
}

fn end_of_string(lexer: &mut Lexer<Token>) -> bool {
    closing_quote(lexer.remainder().as_bytes(), b'"').map(|length| lexer.bump(length + 1)).is_some()
}

fn end_of_html(lexer: &mut Lexer<Token>) -> bool {
    let mut depth = 1;
    let end = lexer.remainder().bytes().position(|byte| {
        depth += i32::from(byte == b'<') - i32::from(byte == b'>');
        depth == 0
    });
    end.map(|end| lexer.bump(end + 1)).is_some()
}
