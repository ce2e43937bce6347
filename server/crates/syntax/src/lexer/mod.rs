//! Text to tokens. No token depends on what stands before it, so lexing can start at any token.

pub(crate) mod class;
pub(crate) mod literal;
pub(crate) mod lookalike;

use logos::{Filter, Logos};
use nerode_notation::{is_invisible, is_name_char};

use crate::Span;

/// A token. Keywords other than the reserved words are [`TokenKind::Name`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    /// What it is, or what it was meant to be: `→` is an arrow, and an unclosed string a string.
    pub kind: TokenKind,
    /// Where it is.
    pub span: Span,
    pub(crate) flaw: Option<Flaw>,
}

/// Why the parser has to look closer at a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// A literal runs into the end of its line.
    Unclosed,
    /// Other characters stand in for the right ones.
    Lookalike,
    /// The token is, or a name holds, characters that do not show.
    Invisible,
    /// A literal has escapes, inner brackets or characters beyond ASCII, which may well be fine.
    Unchecked,
}

/// The kinds of token.
#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[logos(extras = Option<Flaw>)]
#[logos(skip r"[ \t\x0B\x0C]+")]
pub enum TokenKind {
    /// A bare name.
    #[regex("[A-Za-z0-9_]+", name)]
    Name,
    /// `'name'`
    #[token("'", literal::quoted)]
    QuotedName,
    /// `"text"`
    #[token("\"", literal::quoted)]
    String,
    /// `[a-z]`
    #[token("[", literal::class)]
    Class,
    /// `/pattern/flags`
    #[token("/", literal::slash)]
    Regex,
    /// `@name`
    #[regex("@[A-Za-z0-9_]*")]
    Function,
    /// `accepts`
    Accepts,
    /// `rejects`
    Rejects,
    /// `else`
    Else,
    /// `nothing` or `∅`
    Nothing,
    /// `ε`
    Epsilon,
    /// `=`
    #[token("=")]
    #[token(":=", misspelt)]
    #[token("::=", misspelt)]
    Equals,
    /// `==`
    #[token("==")]
    #[token("===", misspelt)]
    DoubleEquals,
    /// `<=`
    #[token("<=")]
    LessEquals,
    /// `->`
    #[token("->")]
    #[regex("=>|-->|[–—−]>", misspelt)]
    Arrow,
    /// `:`
    #[token(":")]
    Colon,
    /// `,`
    #[token(",")]
    Comma,
    /// `;`
    #[token(";")]
    Semicolon,
    /// `|`, or `||`, which is an error
    #[token("|")]
    #[token("||")]
    Pipe,
    /// `&`
    #[token("&")]
    #[token("&&", misspelt)]
    Ampersand,
    /// `-`
    #[token("-")]
    Minus,
    /// `~`
    #[token("~")]
    #[token("!", misspelt)]
    Tilde,
    /// `*`
    #[token("*")]
    #[token("^*", misspelt)]
    Star,
    /// `+`
    #[token("+")]
    #[token("^+", misspelt)]
    Plus,
    /// `?`
    #[token("?")]
    Question,
    /// `.`
    #[token(".")]
    Dot,
    /// `..`, or a longer run of dots.
    #[regex(r"\.\.+")]
    Dots,
    /// `(`
    #[token("(")]
    OpenParen,
    /// `)`
    #[token(")")]
    CloseParen,
    /// `{`
    #[token("{")]
    OpenBrace,
    /// `}`
    #[token("}")]
    CloseBrace,
    /// A comment, without its line end.
    #[token("//", literal::comment)]
    #[token("#", literal::hash)]
    Comment,
    /// A line end.
    #[regex("\r\n|[\n\r\u{85}\u{2028}\u{2029}]")]
    LineEnd,
    /// Text that has no meaning in the language.
    #[regex("!=|>=")]
    #[regex(r"[^\x00-\x7F]", beyond_ascii, priority = 1)]
    #[regex(r"[\x00-\x08\x0E-\x1F\x7F]|\x1B\[[0-9;]*[mK]", invisible)]
    Unknown,
}

type Lexer<'a> = logos::Lexer<'a, TokenKind>;

/// The tokens of a text, comments and line ends included.
#[derive(Clone)]
pub struct Tokens<'a>(Lexer<'a>);

/// The tokens of `source`.
pub fn tokens(source: &str) -> Tokens<'_> {
    tokens_from(source, 0)
}

/// The tokens of `source` from `offset` on, which must not be inside a token. A statement's start will do.
pub fn tokens_from(source: &str, offset: u32) -> Tokens<'_> {
    let mut lexer = TokenKind::lexer(source);
    lexer.bump(offset as usize);
    Tokens(lexer)
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    #[inline]
    fn next(&mut self) -> Option<Token> {
        let kind = self.0.next()?.unwrap_or(TokenKind::Unknown);
        Some(Token { kind, span: self.0.span().into(), flaw: self.0.extras.take() })
    }
}

impl TokenKind {
    /// Whether it is a bare or quoted name.
    pub fn is_name(self) -> bool {
        matches!(self, TokenKind::Name | TokenKind::QuotedName)
    }

    /// Whether it is `==`, `<=`, `accepts` or `rejects`.
    pub fn is_relation(self) -> bool {
        use TokenKind::*;
        matches!(self, DoubleEquals | LessEquals | Accepts | Rejects)
    }

    /// Whether a statement goes on over a line end before this token.
    pub fn continues_line_before(self) -> bool {
        matches!(self, TokenKind::Pipe | TokenKind::Ampersand | TokenKind::Minus)
            || self.is_relation()
    }

    /// Whether a statement goes on over a line end after this token.
    pub fn continues_line_after(self) -> bool {
        use TokenKind::*;
        matches!(self, Equals | Comma | Colon | Arrow) || self.continues_line_before()
    }

    pub(crate) fn is_reserved_word(self) -> bool {
        use TokenKind::*;
        matches!(self, Accepts | Rejects | Else | Nothing | Epsilon)
    }

    /// Whether it is `*`, `+`, `?`, or the `{` of a count.
    pub(crate) fn starts_repetition(self) -> bool {
        use TokenKind::*;
        matches!(self, Star | Plus | Question | OpenBrace)
    }

    pub(crate) fn starts_operand(self) -> bool {
        use TokenKind::*;
        matches!(self, Name | QuotedName | String | Class | Regex | Function | Nothing | Epsilon)
            || matches!(self, Dot | Dots | Tilde | OpenParen)
    }
}

/// Whether `character` ends a line for the parser.
#[inline]
pub fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Whether `character` is white space within a line, or a byte-order mark.
pub(crate) fn is_blank(character: char) -> bool {
    character == '\u{feff}' || character.is_whitespace() && !is_line_end(character)
}

fn misspelt(lexer: &mut Lexer) {
    lexer.extras = Some(Flaw::Lookalike);
}

/// Takes the longest run of characters that pass `test` into the token.
fn extend_while(lexer: &mut Lexer, test: impl Fn(char) -> bool) {
    let rest = lexer.remainder();
    lexer.bump(rest.len() - rest.trim_start_matches(test).len());
}

#[inline]
fn name(lexer: &mut Lexer) -> TokenKind {
    if lexer.source().as_bytes().get(lexer.span().end).is_some_and(|byte| !byte.is_ascii()) {
        name_beyond_ascii(lexer);
    }
    name_kind(&lexer.source().as_bytes()[lexer.span()])
}

/// A name, or the reserved word that it spells.
#[inline]
pub(crate) fn name_kind(name: &[u8]) -> TokenKind {
    match name {
        b"accepts" => TokenKind::Accepts,
        b"rejects" => TokenKind::Rejects,
        b"else" => TokenKind::Else,
        b"nothing" => TokenKind::Nothing,
        word if word == "ε".as_bytes() => TokenKind::Epsilon,
        _ => TokenKind::Name,
    }
}

/// A zero-width character does not split a name, since its writer sees one word.
#[cold]
fn name_beyond_ascii(lexer: &mut Lexer) {
    extend_while(lexer, |character| is_name_char(character) || is_zero_width(character));
    if lexer.slice().contains(is_zero_width) {
        lexer.extras = Some(Flaw::Invisible);
    }
}

pub(crate) fn is_zero_width(character: char) -> bool {
    is_invisible(character) && !character.is_whitespace()
}

fn invisible(lexer: &mut Lexer) -> TokenKind {
    extend_while(lexer, is_zero_width);
    lexer.extras = Some(Flaw::Invisible);
    TokenKind::Unknown
}

fn beyond_ascii(lexer: &mut Lexer) -> Filter<TokenKind> {
    let character = lexer.slice().chars().next().unwrap_or_default();
    Filter::Emit(if is_blank(character) {
        // logos calls itself after each skip, so a long run must be one skip.
        extend_while(lexer, is_blank);
        return Filter::Skip;
    } else if character == '∅' {
        TokenKind::Nothing
    } else if is_name_char(character) {
        name_beyond_ascii(lexer);
        name(lexer)
    } else if is_invisible(character) {
        invisible(lexer)
    } else if let Some(quote) = lookalike::straight_quote(character) {
        literal::curly_quoted(lexer, quote)
    } else if let Some(kind) = lookalike::punctuation(character) {
        misspelt(lexer);
        kind
    } else {
        // An emoji's variation selector belongs to it.
        extend_while(lexer, |next| next == '\u{fe0f}');
        TokenKind::Unknown
    })
}

impl Token {
    /// Whether it is a comment or a run of invisible characters, which the grammar never sees.
    pub(crate) fn is_trivia(self) -> bool {
        self.kind == TokenKind::Comment
            || self.kind == TokenKind::Unknown && self.flaw == Some(Flaw::Invisible)
    }

    /// Whether it is closed, and has no lookalike or invisible characters.
    pub fn is_well_formed(self) -> bool {
        matches!(self.flaw, None | Some(Flaw::Unchecked))
    }
}
