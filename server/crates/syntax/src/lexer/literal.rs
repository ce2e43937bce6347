//! Finds the ends of strings, classes, regex literals and comments.

use nerode_notation::is_name_char;

use super::{Flaw, Lexer, TokenKind, class, extend_while, is_blank, is_line_end, lookalike};

/// The length of `text` up to its first LF or CR. Rarer line ends are content inside a literal.
fn line_length(text: &str) -> usize {
    memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())
}

fn run_to_line_end(lexer: &mut Lexer) {
    lexer.bump(line_length(lexer.remainder()));
    lexer.extras = Some(Flaw::Unclosed);
}

pub(super) fn quoted(lexer: &mut Lexer) {
    let quote = lexer.slice().as_bytes()[0];
    let mut escaped = false;
    for (index, byte) in lexer.remainder().bytes().enumerate() {
        if byte == quote && !escaped {
            return lexer.bump(index + 1);
        } else if matches!(byte, b'\n' | b'\r') {
            break;
        } else if byte == b'\\' || !byte.is_ascii() {
            lexer.extras = Some(Flaw::Unchecked);
        }
        escaped = byte == b'\\' && !escaped;
    }
    run_to_line_end(lexer);
}

pub(super) fn curly_quoted(lexer: &mut Lexer, quote: char) -> TokenKind {
    let closes = |character| lookalike::is_quote(character, quote);
    extend_while(lexer, |character| !closes(character) && !is_line_end(character));
    let closing = lexer.remainder().chars().next().filter(|&next| closes(next));
    lexer.bump(closing.map_or(0, char::len_utf8));
    lexer.extras = Some(Flaw::Lookalike);
    if quote == '"' { TokenKind::String } else { TokenKind::QuotedName }
}

pub(super) fn class(lexer: &mut Lexer) {
    match class::scan(&lexer.source()[lexer.span().start..]) {
        Some(class) => {
            lexer.bump(class.length - 1);
            lexer.extras = (class.doubtful_bracket.is_some() || !lexer.slice().is_ascii())
                .then_some(Flaw::Unchecked);
        }
        None => run_to_line_end(lexer),
    }
}

pub(super) fn slash(lexer: &mut Lexer) -> TokenKind {
    let rest = lexer.remainder();
    if let Some(length) = block_comment_length(rest) {
        lexer.bump(length);
        lexer.extras = Some(Flaw::Lookalike);
        return TokenKind::Comment;
    }
    let pattern = scan_pattern(rest, |_, _| ()).map(|length| rest.split_at(length));
    match pattern
        .filter(|(pattern, after)| line_length(pattern) == pattern.len() || is_verbose(&after[1..]))
    {
        Some((pattern, _)) => {
            lexer.bump(pattern.len() + 1);
            extend_while(lexer, is_name_char);
            lexer.extras = Some(Flaw::Unchecked);
        }
        None => run_to_line_end(lexer),
    }
    TokenKind::Regex
}

/// The length of the pattern at the start of `text`, up to its closing slash. `visit` sees each class and its offset.
pub(crate) fn scan_pattern(
    text: &str,
    mut visit: impl FnMut(usize, class::Class),
) -> Option<usize> {
    let mut index = 0;
    loop {
        index += match text.as_bytes().get(index)? {
            b'/' => return Some(index),
            b'\\' => 2,
            b'[' => {
                let class = class::scan(&text[index..])?;
                visit(index, class);
                class.length
            }
            _ => 1,
        };
    }
}

pub(crate) fn is_regex_flag(letter: char) -> bool {
    matches!(letter, 'i' | 'm' | 's' | 'x')
}

/// Whether `text` starts with flags that have an `x`. Only such a literal may span lines; any other is unclosed.
fn is_verbose(text: &str) -> bool {
    let after = text.trim_start_matches(is_regex_flag);
    let is_next_pattern = after
        .split(char::is_whitespace)
        .next()
        .is_some_and(|word| word.contains('/') && !word.contains("//"));
    !is_next_pattern
        && !after.starts_with(is_name_char)
        && text[..text.len() - after.len()].contains('x')
}

/// The length of a `/* */` comment, given the text after its slash. No pattern can start with a star.
fn block_comment_length(text: &str) -> Option<usize> {
    let body = text.strip_prefix('*')?;
    let mut slashes = body.match_indices('/').map(|(index, _)| index);
    let slash = slashes
        .find(|&index| body[..index].ends_with('*') || body[index + 1..].starts_with('*'))?;
    body[..slash].ends_with('*').then_some(slash + 2)
}

pub(super) fn comment(lexer: &mut Lexer) {
    extend_while(lexer, |character| !is_line_end(character));
}

/// A `#` that starts its line or stands before a word was meant as a comment. Any other was meant as a symbol.
pub(super) fn hash(lexer: &mut Lexer) -> TokenKind {
    let before = lexer.source()[..lexer.span().start].trim_end_matches(is_blank);
    let after = lexer.remainder().trim_start_matches(' ');
    let letters = after.chars().take(2).filter(|next| next.is_alphabetic());
    if !(before.is_empty() || before.ends_with(is_line_end) || letters.count() == 2) {
        return TokenKind::Unknown;
    }
    comment(lexer);
    lexer.extras = Some(Flaw::Lookalike);
    TokenKind::Comment
}
