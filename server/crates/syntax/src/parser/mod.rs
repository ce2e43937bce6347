//! Tokens to a tree, by recursive descent. This file is the cursor that the grammar's files share.
//!
//! The cursor shows [`TokenKind::LineEnd`] only where a statement ends. After an error that leaves the rest of the
//! statement unreadable it shows the same, so every rule returns what it has, and `recovery` skips to the real end.

mod alphabet;
mod ambiguity;
mod assertion;
mod double_pipe;
mod expression;
mod flaws;
mod import;
mod inner_slash;
mod machine;
mod messages;
mod nested_class;
mod recovery;
mod repetition;
mod statement;
mod swallowed;

use crate::ast::{Expr, ExprKind, Link};
use crate::lexer::{Token, TokenKind, Tokens, tokens};
use crate::tree::Node;
use crate::{ExprId, List, Problem, ProblemKind, Span, Tree};

use repetition::count_length;

/// How many errors, and how many warnings, a file reports.
const MAX_ERRORS: usize = 200;

/// Parses a file of less than 4 GiB.
pub fn parse(source: &str) -> Tree {
    let mut parser = Parser::new(source, Place::TopLevel);
    parser.statements();
    parser.finish()
}

/// Parses text that is one expression, as a command line gives it. The tree has its nodes and no statements.
pub fn parse_expression(source: &str) -> (Tree, Expr) {
    let mut parser = Parser::new(source, Place::LoneExpression);
    let expr = parser.expression();
    if !parser.at(TokenKind::LineEnd) {
        parser.fail_after_expression();
    }
    (parser.finish(), expr)
}

/// Where the cursor is, as far as that decides whether the next line continues the statement.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    TopLevel,
    BeforeRelation,
    /// In a machine, before the arrow of a transition.
    Sources,
    /// Anywhere else in a machine.
    Machine,
    LoneExpression,
}

struct Parser<'a> {
    source: &'a str,
    tokens: Tokens<'a>,
    tree: Tree,
    /// The next token of code. At the end of the text it is an empty line end.
    token: Token,
    /// The kind of `token`, or a line end if the statement stops before it.
    kind: TokenKind,
    /// The last token taken.
    previous: Token,
    /// Whether there is a line end between `previous` and `token`.
    on_new_line: bool,
    /// Whether that line end, or the end of the text, closes the statement.
    line_ended: bool,
    place: Place,
    /// The parentheses and alphabet braces that are open.
    open_brackets: u32,
    nesting: u32,
    /// Whether a name such as `assert` or `start` could be valid in an expression from here on.
    keywords_may_be_symbols: bool,
    /// Whether the rest of the statement is given up.
    failed: bool,
    /// Counts errors, listed or not. A statement during which it grows is broken.
    faults: usize,
    /// The end of the last run of names like `log-in-again`, which gets one error.
    hyphenated_until: u32,
    /// Each `+` that was reported because it could mean union.
    doubtful_pluses: Vec<Span>,
    /// Operands of unfinished lists, which move to the tree together so that siblings are adjacent.
    pending_exprs: Vec<Expr>,
    pending_links: Vec<Link>,
}

/// The token that the cursor sees before the text, and after it.
fn empty_line_end(offset: u32) -> Token {
    Token { kind: TokenKind::LineEnd, span: Span::at(offset), flaw: None }
}

impl<'a> Parser<'a> {
    fn new(source: &'a str, place: Place) -> Parser<'a> {
        let start = empty_line_end(0);
        let mut parser = Parser {
            source,
            tokens: tokens(source),
            tree: Tree::default(),
            token: start,
            kind: start.kind,
            previous: start,
            on_new_line: false,
            line_ended: false,
            place,
            open_brackets: 0,
            nesting: 0,
            keywords_may_be_symbols: false,
            failed: false,
            faults: 0,
            hyphenated_until: 0,
            doubtful_pluses: Vec::new(),
            pending_exprs: Vec::new(),
            pending_links: Vec::new(),
        };
        parser.bump();
        parser
    }

    fn finish(mut self) -> Tree {
        self.tree.errors.sort_by_key(|error| error.span.start);
        // Pasted text and textbook expressions have the same fault many times over.
        messages::offer_to_fix_all(
            &mut self.tree.errors,
            |error| error.kind == ProblemKind::ConfusingCharacter,
            |count| format!("Mend all {count} pasted characters"),
        );
        messages::offer_to_fix_all(
            &mut self.tree.errors,
            |error| self.doubtful_pluses.contains(&error.span),
            |count| format!("Write `|` for union in all {count} places"),
        );
        self.tree
    }

    fn at(&self, kind: TokenKind) -> bool {
        self.kind == kind
    }

    fn at_word(&self, word: &str) -> bool {
        self.at(TokenKind::Name) && self.text() == word
    }

    fn at_end_of_text(&self) -> bool {
        self.token.kind == TokenKind::LineEnd
    }

    fn at_statement_end(&self) -> bool {
        matches!(self.kind, TokenKind::LineEnd | TokenKind::Semicolon)
            || self.at(TokenKind::CloseBrace) && self.in_machine()
    }

    fn in_machine(&self) -> bool {
        matches!(self.place, Place::Sources | Place::Machine)
    }

    /// Whether `token` follows the last one with nothing between them.
    fn is_tight(&self) -> bool {
        self.previous.span.end == self.token.span.start
    }

    fn text(&self) -> &'a str {
        &self.source[self.token.span]
    }

    /// The tokens after `token` on its line.
    fn rest_of_line(&self) -> impl Iterator<Item = Token> + use<'a> {
        self.tokens
            .clone()
            .take_while(|token| !matches!(token.kind, TokenKind::LineEnd | TokenKind::Comment))
    }

    /// The token after `token`, if nothing is between them.
    fn tight_next(&self) -> Option<Token> {
        self.rest_of_line().next().filter(|next| next.span.start == self.token.span.end)
    }

    fn peek(&self) -> TokenKind {
        self.rest_of_line().next().map_or(TokenKind::LineEnd, |token| token.kind)
    }

    /// From `start` to the end of the last token taken.
    fn span_from(&self, start: u32) -> Span {
        Span::new(start.min(self.previous.span.end), self.previous.span.end)
    }

    #[inline]
    fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.at(kind);
        if found {
            self.bump();
        }
        found
    }

    /// Takes `token`, and returns where it is.
    fn bump(&mut self) -> Span {
        if let Some(flaw) = self.token.flaw {
            self.check_flaw(flaw);
        }
        self.previous = self.token;
        self.on_new_line = false;
        let token = loop {
            match self.tokens.next() {
                Some(token) if token.kind == TokenKind::LineEnd => self.on_new_line = true,
                Some(token) if token.is_trivia() => self.trivia(token),
                Some(token) => break token,
                None => break empty_line_end(self.source.len() as u32),
            }
        };
        self.token = token;
        self.line_ended =
            token.kind == TokenKind::LineEnd || self.on_new_line && !self.statement_goes_on();
        self.kind = if self.line_ended || self.failed { TokenKind::LineEnd } else { token.kind };
        self.previous.span
    }

    /// The expression from `start` to the last token taken.
    #[inline]
    fn node(&self, start: u32, kind: ExprKind) -> Expr {
        Expr { span: self.span_from(start), kind }
    }

    /// Begins the next statement: the cursor shows `token` again, in place of a line end.
    fn resume(&mut self) {
        self.line_ended = self.at_end_of_text();
        self.failed = false;
        self.open_brackets = 0;
        self.kind = self.token.kind;
    }

    /// Records an error after which the statement can be read on.
    #[cold]
    fn report(&mut self, error: Problem) {
        self.faults += 1;
        if !self.failed {
            self.list_error(error);
        }
    }

    /// Records an error and gives up the rest of the statement.
    #[cold]
    fn fail(&mut self, error: Problem) {
        self.report(error);
        self.give_up();
    }

    fn give_up(&mut self) {
        self.faults += 1;
        self.failed = true;
        self.kind = TokenKind::LineEnd;
    }

    fn list_error(&mut self, error: Problem) {
        let errors = &mut self.tree.errors;
        if errors.last().is_some_and(|last| last.span == error.span) {
            // A half-typed word is both misspelt and followed by too little; one error says enough.
        } else if errors.len() < MAX_ERRORS {
            errors.push(error);
        } else if errors.len() == MAX_ERRORS {
            let message =
                format!("more than {MAX_ERRORS} syntax errors; those from here on are not listed");
            errors.push(Problem::new(error.span, message).with_kind(ProblemKind::Limit));
        }
    }

    /// Whether the work of describing another error would be wasted.
    fn errors_are_full(&self) -> bool {
        self.tree.errors.len() > MAX_ERRORS
    }

    fn mark<T: Node>(&mut self) -> usize {
        T::arena(&mut self.tree).len()
    }

    fn push<T: Node>(&mut self, node: T) {
        T::arena(&mut self.tree).push(node);
    }

    /// The nodes pushed since `mark`.
    fn list_from<T: Node>(&mut self, mark: usize) -> List<T> {
        List::new(mark, self.mark::<T>())
    }

    fn store(&mut self, expr: Expr) -> ExprId {
        let id = ExprId(self.mark::<Expr>() as u32);
        self.push(expr);
        id
    }

    /// Parses `first` and further items for as long as `next` gives them, into one list.
    #[inline]
    fn expr_list(
        &mut self,
        first: Expr,
        mut next: impl FnMut(&mut Self) -> Option<Expr>,
    ) -> List<Expr> {
        let pending = self.pending_exprs.len();
        while let Some(expr) = next(self) {
            self.pending_exprs.push(expr);
        }
        let mark = self.mark::<Expr>();
        self.push(first);
        if self.pending_exprs.len() > pending {
            Expr::arena(&mut self.tree).extend(self.pending_exprs.drain(pending..));
        }
        self.list_from(mark)
    }
}
