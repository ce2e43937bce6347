//! The formatter. It sets spaces, indentation and blank lines, and leaves the breaking of long lines to the writer.

use crate::ast::{Statement, StatementKind};
use crate::lexer::{Token, TokenKind, tokens};
use crate::{Problem, Tree, line_ending, parse};

/// One level of indentation.
pub const INDENT: &str = "  ";

/// Rewrites a file in the one style, or gives its first syntax error.
///
/// Tokens and comments stay as they are and in their order; only semicolons and white space change. The result has
/// the line end that the file uses first, and keeps a byte-order mark.
pub fn format(source: &str) -> Result<String, Problem> {
    let tree = parse(source);
    if let Some(error) = tree.errors().first() {
        return Err(error.clone());
    }
    let mut formatter = Formatter::new(source);
    for statement in tree.statements() {
        formatter.statement(&tree, statement);
    }
    Ok(formatter.finish())
}

/// What separates a token from the one before.
#[derive(Clone, Copy)]
enum Gap {
    /// The token stays on the line unless a comment is in the way.
    Join,
    /// The token starts a line, after a blank one if the source has any and `blank` allows it.
    Line { blank: bool },
}

struct Formatter<'a> {
    source: &'a str,
    tokens: std::iter::Peekable<crate::Tokens<'a>>,
    line_ending: &'static str,
    output: String,
    /// The kind of the last token or comment written; a line end at the start of the file.
    previous: TokenKind,
    /// How many line ends the source has had since then.
    line_ends: usize,
}

impl<'a> Formatter<'a> {
    fn new(source: &'a str) -> Formatter<'a> {
        let mut output = String::with_capacity(source.len() + 1);
        output.extend(source.chars().next().filter(|&first| first == '\u{feff}'));
        let tokens = tokens(source).peekable();
        Formatter {
            source,
            tokens,
            line_ending: line_ending(source),
            output,
            previous: TokenKind::LineEnd,
            line_ends: 0,
        }
    }

    fn finish(mut self) -> String {
        self.comments(0);
        if self.previous != TokenKind::LineEnd {
            self.output.push_str(self.line_ending);
        }
        self.output
    }

    fn statement(&mut self, tree: &Tree, statement: &Statement) {
        let StatementKind::Machine(machine) = statement.kind else {
            let is_alphabet = matches!(statement.kind, StatementKind::Alphabet(_));
            self.token(0, Gap::Line { blank: true }, true);
            if is_alphabet {
                return self.alphabet(statement.span.end);
            }
            return self.rest_of_statement(statement.span.end, 0);
        };
        self.token(0, Gap::Line { blank: true }, true);
        self.token(0, Gap::Join, true);
        self.token(0, Gap::Join, true);
        let lines = tree.lines(machine, self.source);
        let on_one_line = !self.source[machine.body].contains(crate::lexer::is_line_end);
        for (index, line) in lines.iter().enumerate() {
            if on_one_line && index > 0 {
                self.output.push(';');
            }
            self.token(1, if on_one_line { Gap::Join } else { Gap::Line { blank: true } }, true);
            self.rest_of_statement(line.span.end, 1);
        }
        self.comments(1);
        let is_empty = self.previous == TokenKind::OpenBrace;
        self.token(
            0,
            if on_one_line || is_empty { Gap::Join } else { Gap::Line { blank: false } },
            !is_empty,
        );
    }

    /// An alphabet with any line end in its braces has each brace on a line without symbols.
    fn alphabet(&mut self, end: u32) {
        let opening = self.token(0, Gap::Join, true);
        let on_one_line = !self.source[opening.span.end as usize..end as usize]
            .contains(crate::lexer::is_line_end);
        loop {
            self.comments(1);
            let is_first = self.previous == TokenKind::OpenBrace;
            match self.next_kind() {
                TokenKind::CloseBrace => {
                    self.token(
                        0,
                        if on_one_line || is_first {
                            Gap::Join
                        } else {
                            Gap::Line { blank: false }
                        },
                        !is_first,
                    );
                    return;
                }
                TokenKind::Comma => self.token(1, Gap::Join, false),
                _ if self.line_ends > 0 || is_first && !on_one_line => {
                    self.token(1, Gap::Line { blank: true }, true)
                }
                _ => self.token(1, Gap::Join, self.previous != TokenKind::Dots),
            };
        }
    }

    /// Writes the tokens up to `end`, of a statement that starts at the depth `base`.
    fn rest_of_statement(&mut self, end: u32, base: usize) {
        // The depth of the line on which each open parenthesis stands.
        let mut parentheses: Vec<usize> = Vec::new();
        let mut line_depth = base;
        let mut in_count = false;
        while self.tokens.peek().is_some_and(|next| next.span.start < end) {
            let inner = parentheses.last().unwrap_or(&base) + 1;
            self.comments(inner);
            let kind = self.next_kind();
            let closed = if kind == TokenKind::CloseParen { parentheses.pop() } else { None };
            let gap =
                if self.line_ends > 0 && !in_count && !is_postfix(kind) && kind != TokenKind::Comma
                {
                    Gap::Line { blank: false }
                } else {
                    Gap::Join
                };
            if matches!(gap, Gap::Line { .. }) || self.previous == TokenKind::Comment {
                line_depth = closed.unwrap_or(inner);
            }
            self.token(line_depth, gap, !in_count && needs_space(self.previous, kind));
            match kind {
                TokenKind::OpenParen => parentheses.push(line_depth),
                TokenKind::OpenBrace | TokenKind::CloseBrace => in_count = !in_count,
                _ => {}
            }
        }
    }

    fn next_kind(&mut self) -> TokenKind {
        self.tokens.peek().map_or(TokenKind::LineEnd, |next| next.kind)
    }

    /// Writes the comments before the next token of code, those on lines of their own at `depth`.
    fn comments(&mut self, depth: usize) {
        let is_layout = |next: &Token| {
            matches!(next.kind, TokenKind::LineEnd | TokenKind::Comment | TokenKind::Semicolon)
        };
        while let Some(token) = self.tokens.next_if(is_layout) {
            match token.kind {
                TokenKind::LineEnd => self.line_ends += 1,
                TokenKind::Comment if self.line_ends > 0 => {
                    self.write(token, depth, Gap::Line { blank: true }, true)
                }
                TokenKind::Comment => self.write(token, depth, Gap::Join, true),
                _ => {}
            }
        }
    }

    /// Writes the next token of code, after the comments before it.
    fn token(&mut self, depth: usize, gap: Gap, spaced: bool) -> Token {
        self.comments(depth);
        let token = self
            .tokens
            .next()
            .expect("the tree of a file without errors has only tokens that exist");
        self.write(token, depth, gap, spaced);
        token
    }

    fn write(&mut self, token: Token, depth: usize, gap: Gap, spaced: bool) {
        match gap {
            _ if self.previous == TokenKind::LineEnd => {}
            Gap::Join if self.previous != TokenKind::Comment => {
                self.output.extend(spaced.then_some(' '))
            }
            _ => {
                let opens_block = self.previous == TokenKind::OpenBrace;
                let blank =
                    matches!(gap, Gap::Line { blank: true }) && self.line_ends > 1 && !opens_block;
                self.output.extend(std::iter::repeat_n(self.line_ending, 1 + usize::from(blank)));
                self.output.extend(std::iter::repeat_n(INDENT, depth));
            }
        }
        self.output.push_str(self.source[token.span].trim_end());
        self.previous = token.kind;
        self.line_ends = 0;
    }
}

fn is_postfix(kind: TokenKind) -> bool {
    matches!(kind, TokenKind::Star | TokenKind::Plus | TokenKind::Question | TokenKind::OpenBrace)
}

fn needs_space(before: TokenKind, after: TokenKind) -> bool {
    let opens = matches!(before, TokenKind::OpenParen | TokenKind::Tilde | TokenKind::Function);
    !(opens
        || is_postfix(after)
        || matches!(after, TokenKind::CloseParen | TokenKind::Comma | TokenKind::Colon))
}
