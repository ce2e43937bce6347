//! Reads classes and regex literals with `regex-syntax`, and puts its errors at their places.

use std::sync::Arc;

use nerode_automata::{Symbol, SymbolSet, Term};
use nerode_syntax::Span;
use nerode_syntax::ast::{Expr, ExprKind};
use regex_automata::meta;
use regex_syntax::ast::{self, Ast, ErrorKind, Flag};
use regex_syntax::hir::translate::TranslatorBuilder;
use regex_syntax::hir::{self, Hir, Look};

use crate::{Code, Diagnostic, Source};

/// A pattern that has been parsed.
pub(crate) struct Regex<'a> {
    source: &'a Arc<Source>,
    pub(crate) span: Span,
    pub(crate) ast: Ast,
    modes: Modes,
}

/// A character, class or dot of a pattern.
pub(super) struct Leaf {
    pub(super) span: Span,
    /// The character, if it is one.
    pub(super) literal: Option<char>,
    pub(super) matches: SymbolSet,
}

/// The flags that change what a pattern matches.
#[derive(Clone, Copy)]
struct Modes {
    ignore_case: bool,
    multi_line: bool,
    dot_all: bool,
    unicode: bool,
}

/// The characters of the class that is written at `span`.
pub(crate) fn read_class(source: &Arc<Source>, span: Span) -> Result<SymbolSet, Box<Diagnostic>> {
    Regex::of(source, &Expr { span, kind: ExprKind::Class })?.term().map(characters)
}

fn characters(term: Term) -> SymbolSet {
    match term {
        Term::Symbols(set) => Arc::unwrap_or_clone(set),
        Term::Text(text) => text.chars().map(Symbol::Char).collect(),
        _ => SymbolSet::default(),
    }
}

impl<'a> Regex<'a> {
    /// The pattern of a class or a regex literal.
    pub(crate) fn of(source: &'a Arc<Source>, expr: &Expr) -> Result<Regex<'a>, Box<Diagnostic>> {
        let (span, flags) = match expr.kind {
            ExprKind::Regex { pattern } => (pattern, expr.regex_flags(source.text())),
            _ => (expr.span, ""),
        };
        let [verbose, ignore_case, multi_line, dot_all] =
            ['x', 'i', 'm', 's'].map(|flag| flags.contains(flag));
        let mut parser = ast::parse::ParserBuilder::new().ignore_whitespace(verbose).build();
        let ast =
            parser.parse(&source.text()[span]).map_err(|error| explain(source, span, &error))?;
        let modes = Modes { ignore_case, multi_line, dot_all, unicode: true };
        Ok(Regex { source, span, ast, modes })
    }

    pub(super) fn term(&self) -> Result<Term, Box<Diagnostic>> {
        self.hir().map(|hir| Term::from_regex(&hir))
    }

    /// Tells whether a whole text matches, with no learning.
    pub(super) fn whole_matcher(&self) -> Result<meta::Regex, Box<Diagnostic>> {
        let whole = Hir::concat(vec![Hir::look(Look::Start), self.hir()?, Hir::look(Look::End)]);
        meta::Builder::new().build_from_hir(&whole).map_err(|_| {
            let message = "the pattern is too large to match against the names of events";
            Diagnostic::new(Code::Limit, self.source, self.span, message).into()
        })
    }

    fn hir(&self) -> Result<Hir, Box<Diagnostic>> {
        self.translate(&self.ast, self.modes).map_err(|error| {
            let span = within(self.span, error.span());
            Diagnostic::new(Code::InvalidRegex, self.source, span, error.kind().to_string()).into()
        })
    }

    /// The leaves from left to right. A `Hir` has merged them, and lost their places.
    pub(super) fn leaves(&self) -> Vec<Leaf> {
        let mut leaves = Vec::new();
        self.collect(&self.ast, &mut { self.modes }, &mut leaves);
        leaves
    }

    /// `modes` is updated since `(?i)` holds to the end of its group, later alternatives included.
    fn collect(&self, ast: &Ast, modes: &mut Modes, leaves: &mut Vec<Leaf>) {
        match ast {
            Ast::Empty(_) | Ast::Assertion(_) => {}
            Ast::Flags(set) => modes.update(&set.flags),
            Ast::Repetition(repetition) => self.collect(&repetition.ast, modes, leaves),
            Ast::Group(group) => {
                let mut inner = *modes;
                group.flags().into_iter().for_each(|flags| inner.update(flags));
                self.collect(&group.ast, &mut inner, leaves);
            }
            Ast::Alternation(all) => all.asts.iter().for_each(|it| self.collect(it, modes, leaves)),
            Ast::Concat(all) => all.asts.iter().for_each(|ast| self.collect(ast, modes, leaves)),
            _ => leaves.extend(self.translate(ast, *modes).map(|hir| Leaf {
                span: within(self.span, ast.span()),
                literal: if let Ast::Literal(literal) = ast { Some(literal.c) } else { None },
                matches: characters(Term::from_regex(&hir)),
            })),
        }
    }

    fn translate(&self, ast: &Ast, modes: Modes) -> Result<Hir, hir::Error> {
        TranslatorBuilder::new()
            .case_insensitive(modes.ignore_case)
            .multi_line(modes.multi_line)
            .dot_matches_new_line(modes.dot_all)
            .unicode(modes.unicode)
            .build()
            .translate(&self.source.text()[self.span], ast)
    }
}

impl Modes {
    fn update(&mut self, flags: &ast::Flags) {
        self.ignore_case = flags.flag_state(Flag::CaseInsensitive).unwrap_or(self.ignore_case);
        self.dot_all = flags.flag_state(Flag::DotMatchesNewLine).unwrap_or(self.dot_all);
        self.unicode = flags.flag_state(Flag::Unicode).unwrap_or(self.unicode);
    }
}

pub(crate) fn within(pattern: Span, part: &ast::Span) -> Span {
    Span::new(pattern.start + part.start.offset as u32, pattern.start + part.end.offset as u32)
}

fn explain(source: &Arc<Source>, pattern: Span, error: &ast::Error) -> Diagnostic {
    let span = within(pattern, error.span());
    let text = source.text();
    let (before, rest) = (&text[..span.start as usize], &text[span.start as usize..]);
    let is_named_reference =
        rest.starts_with("\\k") || before.ends_with("(?") && rest.starts_with("P=");
    let invalid = |message: &str| Diagnostic::new(Code::InvalidRegex, source, span, message);
    match error.kind() {
        ErrorKind::UnsupportedLookAround => {
            invalid("look-around is not supported: a literal stands only for the text that it matches")
                .help("join patterns with `&` and `~`: `/(?=A)B/` is `/A/ .* & /B/`, and `/(?!A)B/` is `~(/A/ .*) & /B/`")
        }
        kind if is_named_reference || *kind == ErrorKind::UnsupportedBackreference => {
            invalid("back-references are not supported: no finite automaton can remember any text")
                .help("if the group has few values, write an alternative for each; join conditions with `&` and `~`")
        }
        ErrorKind::NestLimitExceeded(limit) => {
            let message = format!("the pattern nests more than {limit} deep, the limit");
            Diagnostic::new(Code::Limit, source, span, message)
        }
        kind => invalid(&kind.to_string()),
    }
}
