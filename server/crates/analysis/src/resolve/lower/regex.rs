//! Reads classes and regex literals with `regex-syntax`, and puts its errors at their places.

use std::sync::Arc;

use nerode_automata::{Symbol, SymbolSet, Term};
use nerode_syntax::Span;
use nerode_syntax::ast::{Expr, ExprKind};
use regex_automata::meta;
use regex_syntax::ast::parse::ParserBuilder;
use regex_syntax::ast::{self, Ast, ErrorKind, Flag};
use regex_syntax::hir::translate::TranslatorBuilder;
use regex_syntax::hir::{self, Class, ClassUnicode, ClassUnicodeRange, Hir, HirKind, Look};
use rustc_hash::FxHashSet;

use crate::diagnostic::OrError;
use crate::{Code, Diagnostic, Source};

/// A pattern that has been parsed.
pub(crate) struct Regex<'a> {
    source: &'a Arc<Source>,
    pub(crate) span: Span,
    pub(crate) ast: Ast,
    /// Has the flags that stand after a regex literal.
    translator: TranslatorBuilder,
}

/// A character, class or dot of a pattern.
pub(super) struct Leaf {
    pub(super) span: Span,
    /// The character, if it is one.
    pub(super) literal: Option<char>,
    pub(super) matches: SymbolSet,
}

/// The characters of the class that is written at `span`.
pub(crate) fn read_class(source: &Arc<Source>, span: Span) -> OrError<SymbolSet> {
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
    pub(crate) fn of(source: &'a Arc<Source>, expr: &Expr) -> OrError<Regex<'a>> {
        let (span, flags) = match expr.kind {
            ExprKind::Regex { pattern } => (pattern, expr.regex_flags(source.text())),
            _ => (expr.span, ""),
        };
        let mut parser = ParserBuilder::new().ignore_whitespace(flags.contains('x')).build();
        let ast =
            parser.parse(&source.text()[span]).map_err(|error| explain(source, span, &error))?;
        let mut translator = TranslatorBuilder::new();
        translator.case_insensitive(flags.contains('i')).multi_line(flags.contains('m'));
        translator.dot_matches_new_line(flags.contains('s'));
        Ok(Regex { source, span, ast, translator })
    }

    pub(super) fn term(&self) -> OrError<Term> {
        self.hir().map(|hir| Term::from_regex(&hir))
    }

    /// Tells whether a whole one of these names matches, with no learning.
    pub(super) fn matcher_for(&self, names: &[Arc<str>]) -> OrError<meta::Regex> {
        let chars: FxHashSet<char> = names.iter().flat_map(|name| name.chars()).collect();
        let chars = ClassUnicode::new(chars.into_iter().map(|c| ClassUnicodeRange::new(c, c)));
        let pattern = cut_down(&self.hir()?, &chars);
        let whole = Hir::concat(vec![Hir::look(Look::Start), pattern, Hir::look(Look::End)]);
        meta::Builder::new().build_from_hir(&whole).map_err(|_| {
            let message = "the pattern is too large to match against the names of events";
            Diagnostic::new(Code::Limit, self.source, self.span, message).into()
        })
    }

    fn hir(&self) -> OrError<Hir> {
        self.translate(&self.ast, &self.translator).map_err(|error| {
            let span = within(self.span, error.span());
            Diagnostic::new(Code::InvalidRegex, self.source, span, error.kind().to_string()).into()
        })
    }

    /// The leaves from left to right. A `Hir` has merged them, and lost their places.
    pub(super) fn leaves(&self) -> Vec<Leaf> {
        let mut leaves = Vec::new();
        self.collect(&self.ast, &mut self.translator.clone(), &mut leaves);
        leaves
    }

    /// `modes` is updated since `(?i)` holds to the end of its group, later alternatives included.
    fn collect(&self, ast: &Ast, modes: &mut TranslatorBuilder, leaves: &mut Vec<Leaf>) {
        match ast {
            Ast::Empty(_) | Ast::Assertion(_) => {}
            Ast::Flags(set) => set_flags(modes, &set.flags),
            Ast::Repetition(repetition) => self.collect(&repetition.ast, modes, leaves),
            Ast::Group(group) => {
                let mut inner = modes.clone();
                group.flags().into_iter().for_each(|flags| set_flags(&mut inner, flags));
                self.collect(&group.ast, &mut inner, leaves);
            }
            Ast::Alternation(all) => all.asts.iter().for_each(|it| self.collect(it, modes, leaves)),
            Ast::Concat(all) => all.asts.iter().for_each(|ast| self.collect(ast, modes, leaves)),
            _ => leaves.extend(self.translate(ast, modes).map(|hir| Leaf {
                span: within(self.span, ast.span()),
                literal: if let Ast::Literal(literal) = ast { Some(literal.c) } else { None },
                matches: characters(Term::from_regex(&hir)),
            })),
        }
    }

    fn translate(&self, ast: &Ast, translator: &TranslatorBuilder) -> Result<Hir, hir::Error> {
        translator.build().translate(&self.source.text()[self.span], ast)
    }
}

/// Sets the flags that change what a single character, class or dot matches.
fn set_flags(translator: &mut TranslatorBuilder, flags: &ast::Flags) {
    flags.flag_state(Flag::CaseInsensitive).map(|is_on| translator.case_insensitive(is_on));
    flags.flag_state(Flag::DotMatchesNewLine).map(|is_on| translator.dot_matches_new_line(is_on));
    flags.flag_state(Flag::Unicode).map(|is_on| translator.unicode(is_on));
}

pub(crate) fn within(pattern: Span, part: &ast::Span) -> Span {
    Span::new(pattern.start + part.start.offset as u32, pattern.start + part.end.offset as u32)
}

/// A pattern with only `chars` in its classes. A whole `\w` would take tens of kilobytes for each repetition.
fn cut_down(hir: &Hir, chars: &ClassUnicode) -> Hir {
    let each = |parts: &[Hir]| parts.iter().map(|part| cut_down(part, chars)).collect();
    match hir.kind() {
        HirKind::Class(Class::Unicode(class)) => {
            let mut class = class.clone();
            class.intersect(chars);
            Hir::class(Class::Unicode(class))
        }
        HirKind::Repetition(it) => Hir::repetition(it.with(cut_down(&it.sub, chars))),
        HirKind::Capture(it) => cut_down(&it.sub, chars),
        HirKind::Concat(parts) => Hir::concat(each(parts)),
        HirKind::Alternation(parts) => Hir::alternation(each(parts)),
        _ => hir.clone(),
    }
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
