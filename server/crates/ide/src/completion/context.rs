//! What may be typed at a cursor. The tree finds the statement or line, and its tokens tell the rest.

use nerode_analysis::Spec;
use nerode_notation::is_name_char;
use nerode_syntax::ast::{Statement, StatementKind};
use nerode_syntax::{Span, Token, TokenKind, tokens_from};

use super::keywords::{Fixed, IN_IMPORT, READINGS, STATEMENTS};

/// What can stand at a cursor.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slot {
    /// One of these words, whatever the spec has.
    Keyword(&'static [Fixed]),
    /// The head of a line in a machine.
    Line,
    State,
    Label,
    Expression,
    /// After an operand on the left of an assertion.
    ExpressionOrRelation,
    Definition,
    AlphabetItem,
    ImportedName,

    Path,
    /// After the path of an import.
    With,
    ImportOption,
    /// After an import's `start`.
    ImportedState,
}

pub(super) struct Context<'a> {
    pub(super) slot: Slot,
    /// The token that is being typed, or the empty span at the cursor.
    pub(super) word: Span,
    /// The last statement that starts before the word.
    pub(super) statement: Option<&'a Statement>,
}

/// `None` inside a comment or literal, and where a new name is chosen.
pub(super) fn context(spec: &Spec, offset: u32) -> Option<Context<'_>> {
    let (text, tree) = (spec.text(), spec.tree());
    let statements = tree.statements();
    let statement = statements[..statements.partition_point(|it| it.span.start < offset)].last();
    let mut node = statement.map_or(Span::at(0), |statement| statement.span);
    let mut in_machine = false;
    if let Some(&Statement { kind: StatementKind::Machine(machine), span, .. }) = statement {
        let is_closed = text[span].ends_with('}')
            && spec.lines(machine).last().is_none_or(|line| line.span.end < span.end);
        let is_open = machine.body.start < offset && text[machine.body].starts_with('{');
        in_machine = is_open && (offset < span.end || !is_closed);
        if in_machine {
            let lines = spec.lines(machine);
            let line = lines[..lines.partition_point(|line| line.span.start < offset)].last();
            node = line.map_or(Span::at(machine.body.start), |line| line.span);
        }
    }
    let mut before = Before::read(text, node, offset);
    let current =
        before.tokens.pop_if(|last| last.span.end >= offset && is_word(text, last, offset));
    let word = current.map_or(Span::at(offset), |token| token.span);
    let slot = if in_machine { before.in_line() } else { before.in_statement()? };
    let fits = match current.map(|token| token.kind) {
        Some(TokenKind::Class | TokenKind::Regex) => false,
        kind => (kind == Some(TokenKind::String)) == (slot == Slot::Path),
    };
    (fits && !before.in_comment).then_some(Context { slot, word, statement })
}

/// Whether typing at `offset` would go into `token`.
fn is_word(text: &str, token: &Token, offset: u32) -> bool {
    let written = &text[token.span];
    let is_open =
        |close| offset < token.span.end || written.len() == 1 || !written.ends_with(close);
    match token.kind {
        TokenKind::String => is_open('"'),
        TokenKind::QuotedName => is_open('\''),
        TokenKind::Class => is_open(']'),
        TokenKind::Regex | TokenKind::Function => true,
        _ => written.ends_with(is_name_char),
    }
}

/// The tokens of the cursor's statement or line that start before the cursor.
struct Before<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    /// For each bracket that is open, the place in `tokens` of its opening.
    open: Vec<usize>,
    in_comment: bool,
}

impl<'a> Before<'a> {
    fn read(text: &'a str, node: Span, offset: u32) -> Before<'a> {
        let mut before = Before { text, tokens: Vec::new(), open: Vec::new(), in_comment: false };
        for token in tokens_from(text, node.start).take_while(|token| token.span.start < offset) {
            before.in_comment = token.kind == TokenKind::Comment;
            let goes_on = token.span.start < node.end
                || !before.open.is_empty()
                || before.tokens.last().is_some_and(|last| last.kind.continues_line_after());
            match token.kind {
                TokenKind::Comment => {}
                TokenKind::LineEnd if goes_on => {}
                TokenKind::LineEnd | TokenKind::Semicolon => before.restart(),
                // The brace of a machine that has no line yet.
                TokenKind::OpenBrace if before.tokens.is_empty() => {}
                kind => {
                    match kind {
                        TokenKind::OpenParen | TokenKind::OpenBrace => {
                            before.open.push(before.tokens.len());
                        }
                        TokenKind::CloseParen | TokenKind::CloseBrace => _ = before.open.pop(),
                        _ => {}
                    }
                    before.tokens.push(token);
                }
            }
        }
        before
    }

    fn restart(&mut self) {
        self.tokens.clear();
        self.open.clear();
    }

    fn has(&self, kind: TokenKind) -> bool {
        self.tokens.iter().any(|token| token.kind == kind)
    }

    fn word(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &self.text[token.span])
    }

    fn in_line(&self) -> Slot {
        match self.tokens.last().map(|last| last.kind) {
            None => Slot::Line,
            Some(_) if !self.has(TokenKind::Colon) => Slot::State,
            Some(TokenKind::Colon | TokenKind::Comma) if self.open.is_empty() => Slot::Label,
            Some(_) => self.in_expression(),
        }
    }

    fn in_statement(&self) -> Option<Slot> {
        use TokenKind::*;
        let Some(last) = self.tokens.last().map(|last| last.kind) else {
            return Some(Slot::Keyword(STATEMENTS));
        };
        let count = self.tokens.len();
        match self.word(0) {
            "let" if self.has(Equals) => Some(self.in_expression()),
            "assert" => {
                let needs_operand = last.continues_line_after() || last == Tilde || count == 1;
                let has_relation = self.tokens.iter().any(|token| token.kind.is_relation());
                let may_relate = !needs_operand && !has_relation && self.open.is_empty();
                Some(if may_relate { Slot::ExpressionOrRelation } else { self.in_expression() })
            }
            "alphabet" if last == Dots => Some(Slot::Definition),
            "alphabet" if matches!(last, OpenBrace | Comma) => Some(Slot::AlphabetItem),
            "import" if self.has(String) => self.after_import_path(),
            "import" if count == 1 || last == Comma => Some(Slot::ImportedName),
            "import" if self.word(count - 1) == "from" => Some(Slot::Path),
            "import" if last == Name && self.word(count - 1) != "as" => {
                Some(Slot::Keyword(IN_IMPORT))
            }
            _ => None,
        }
    }

    fn after_import_path(&self) -> Option<Slot> {
        let path = self.tokens.iter().position(|token| token.kind == TokenKind::String)?;
        // `with` or a comma, an option and its value take turns.
        match (self.tokens.len() - path - 1, self.word(self.tokens.len() - 1)) {
            (0, _) => Some(Slot::With),
            (count, "with" | ",") if count % 3 == 1 => Some(Slot::ImportOption),
            (count, "start") if count % 3 == 2 => Some(Slot::ImportedState),
            (count, "labels") if count % 3 == 2 => Some(Slot::Keyword(READINGS)),
            _ => None,
        }
    }

    fn in_expression(&self) -> Slot {
        let callee = self.open.last().and_then(|opening| opening.checked_sub(1));
        if callee.is_some_and(|at| self.word(at) == "@sync") {
            Slot::Definition
        } else {
            Slot::Expression
        }
    }
}
