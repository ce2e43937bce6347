//! The formatter. It sets spaces, indentation and blank lines, and leaves the breaking of long lines to the writer.

use crate::ast::{MachineBlock, StatementKind};
use crate::lexer::{Token, TokenKind, is_line_end, tokens};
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
    let mut formatter = Formatter {
        source,
        tokens: tokens(source).peekable(),
        line_ending: line_ending(source),
        output: String::with_capacity(source.len() + 1),
        previous: TokenKind::LineEnd,
        line_ends: 0,
    };
    formatter.output.extend(source.chars().next().filter(|&first| first == '\u{feff}'));
    formatter.file(&tree);
    Ok(formatter.output)
}

/// What separates a token from the one before.
#[derive(Clone, Copy, PartialEq)]
enum Gap {
    /// Nothing, unless a comment is in the way.
    Tight,
    /// A space, unless a comment is in the way.
    Space,
    /// A line end.
    Line,
    /// A line end, and one blank line if the source has any.
    Paragraph,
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

impl Formatter<'_> {
    fn file(&mut self, tree: &Tree) {
        for statement in tree.statements() {
            self.token(0, Gap::Paragraph);
            match statement.kind {
                StatementKind::Machine(machine) => self.machine(tree, machine),
                StatementKind::Alphabet(_) => self.alphabet(statement.span.end),
                _ => self.rest_of_statement(statement.span.end, 0),
            }
        }
        self.comments(0);
        if self.previous != TokenKind::LineEnd {
            self.output.push_str(self.line_ending);
        }
    }

    fn machine(&mut self, tree: &Tree, machine: MachineBlock) {
        // The name, and the opening brace.
        self.token(0, Gap::Space);
        self.token(0, Gap::Space);
        let on_one_line = !self.source[machine.body].contains(is_line_end);
        for (index, line) in tree.lines(machine, self.source).iter().enumerate() {
            if on_one_line && index > 0 {
                self.output.push(';');
            }
            self.token(1, if on_one_line { Gap::Space } else { Gap::Paragraph });
            self.rest_of_statement(line.span.end, 1);
        }
        self.closing_brace(on_one_line);
    }

    /// An alphabet with any line end in its braces has each brace on a line without symbols.
    fn alphabet(&mut self, end: u32) {
        let opening = self.token(0, Gap::Space).span;
        let on_one_line = !self.source[opening.end as usize..end as usize].contains(is_line_end);
        loop {
            self.comments(1);
            let is_first = self.previous == TokenKind::OpenBrace;
            let gap = match self.next_kind() {
                TokenKind::CloseBrace => return self.closing_brace(on_one_line),
                TokenKind::Comma => Gap::Tight,
                _ if self.line_ends > 0 || is_first && !on_one_line => Gap::Paragraph,
                _ if self.previous == TokenKind::Dots => Gap::Tight,
                _ => Gap::Space,
            };
            self.token(1, gap);
        }
    }

    fn closing_brace(&mut self, on_one_line: bool) {
        self.comments(1);
        let gap = match self.previous {
            TokenKind::OpenBrace => Gap::Tight,
            _ if on_one_line => Gap::Space,
            _ => Gap::Line,
        };
        self.token(0, gap);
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
            let gap = match (self.previous, kind) {
                _ if in_count || kind.starts_repetition() || kind == TokenKind::Comma => Gap::Tight,
                _ if self.line_ends > 0 => Gap::Line,
                (TokenKind::OpenParen | TokenKind::Tilde | TokenKind::Function, _) => Gap::Tight,
                (_, TokenKind::CloseParen | TokenKind::Colon) => Gap::Tight,
                _ => Gap::Space,
            };
            if gap == Gap::Line || self.previous == TokenKind::Comment {
                line_depth = closed.unwrap_or(inner);
            }
            self.token(line_depth, gap);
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
                    self.write(token, depth, Gap::Paragraph)
                }
                TokenKind::Comment => self.write(token, depth, Gap::Space),
                _ => {}
            }
        }
    }

    /// Writes the next token of code, after the comments before it.
    fn token(&mut self, depth: usize, gap: Gap) -> Token {
        self.comments(depth);
        let token = self.tokens.next().expect("the parser has read this token");
        self.write(token, depth, gap);
        token
    }

    fn write(&mut self, token: Token, depth: usize, gap: Gap) {
        match gap {
            _ if self.previous == TokenKind::LineEnd => {}
            Gap::Tight if self.previous != TokenKind::Comment => {}
            Gap::Space if self.previous != TokenKind::Comment => self.output.push(' '),
            _ => {
                let opens_block = self.previous == TokenKind::OpenBrace;
                let blank = gap == Gap::Paragraph && self.line_ends > 1 && !opens_block;
                self.output.extend(std::iter::repeat_n(self.line_ending, 1 + usize::from(blank)));
                self.output.extend(std::iter::repeat_n(INDENT, depth));
            }
        }
        self.output.push_str(self.source[token.span].trim_end());
        self.previous = token.kind;
        self.line_ends = 0;
    }
}
