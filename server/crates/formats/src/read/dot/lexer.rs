//! The tokens of DOT.

use logos::{Lexer, Logos};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n\f]+")]
#[logos(skip(r"(//|#)[^\r\n]*", allow_greedy = true))]
#[logos(skip r"/\*[^*]*\*+([^/*][^*]*\*+)*/")]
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
    /// A keyword too. Graphviz cuts `5c` in two with a warning; as one name it fails no one.
    #[regex(r"[A-Za-z0-9_\u{80}-\u{10FFFF}]+")]
    #[regex(r"-[0-9]+|-?(\.[0-9]+|[0-9]+\.[0-9]*)")]
    Name,
    #[token("\"", end_of_string)]
    String,
    #[token("<", end_of_html)]
    Html,
    Invalid,
    End,
}

fn end_of_string(lexer: &mut Lexer<Token>) -> bool {
    length_before(lexer.remainder(), b'"').map(|length| lexer.bump(length + 1)).is_some()
}

/// The bytes before the closing quote, given the text after the opening one.
pub(super) fn length_before(text: &str, quote: u8) -> Option<usize> {
    let mut is_escaped = false;
    text.bytes().position(|byte| {
        let is_end = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    })
}

fn end_of_html(lexer: &mut Lexer<Token>) -> bool {
    let mut depth = 1;
    let end = lexer.remainder().bytes().position(|byte| {
        depth += i32::from(byte == b'<') - i32::from(byte == b'>');
        depth == 0
    });
    end.map(|end| lexer.bump(end + 1)).is_some()
}
