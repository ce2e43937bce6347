//! Errors inside single tokens, most of them left by pasting, saving or the habits of other languages.

use nerode_notation::{cite, composes, escape_char, read_escape};
use unicode_normalization::UnicodeNormalization;

use super::{MAX_ERRORS, Parser, nested_class};
use crate::lexer::literal::{is_regex_flag, scan_pattern};
use crate::lexer::{Flaw, Token, TokenKind, class, is_line_end, is_zero_width, lookalike};
use crate::{Problem, ProblemKind, Span, TextEdit};

pub(super) const NUL_HELP: &str = "if the file is in UTF-16, it needs a byte-order mark";

fn confusing(span: Span, message: impl AsRef<str>) -> Problem {
    Problem::new(span, message).with_kind(ProblemKind::ConfusingCharacter)
}

/// The span of `character`, which is `offset` bytes into `span`.
fn character_span(span: Span, offset: usize, character: char) -> Span {
    let start = span.start as usize + offset;
    Span::from(start..start + character.len_utf8())
}

fn character_name(character: char) -> String {
    let name = match character {
        '\0' => "a NUL character",
        '\u{a0}' | '\u{202f}' => "a no-break space",
        '\u{ad}' => "a soft hyphen",
        '\u{200b}' | '\u{2060}' | '\u{feff}' => "a zero-width space",
        '\u{200c}' | '\u{200d}' => "a zero-width joining mark",
        '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            "a text direction mark"
        }
        _ if character.is_control() => "a control character",
        _ => "an invisible character",
    };
    format!("{name} (U+{:04X})", u32::from(character))
}

impl Parser<'_> {
    /// Records a comment, or the error for trivia that should not be there.
    pub(super) fn trivia(&mut self, token: Token) {
        if token.kind == TokenKind::Comment {
            self.tree.comments.push(token.span);
        }
        if token.flaw.is_some() {
            let error = match token.kind {
                TokenKind::Comment => self.foreign_comment(token.span),
                _ => self.invisible(token.span),
            };
            // On a line of its own it breaks no statement; after code it may have been meant as a symbol.
            if self.on_new_line { self.list_error(error) } else { self.report(error) }
        }
    }

    #[cold]
    pub(super) fn check_flaw(&mut self, flaw: Flaw) {
        match (flaw, self.token.kind) {
            _ if self.failed => {}
            (Flaw::Unclosed, _) => self.fail(self.unclosed_literal()),
            (Flaw::Invisible, _) => self.report(self.invisible(self.token.span)),
            (Flaw::Lookalike, TokenKind::String | TokenKind::QuotedName) => {
                self.report(self.curly_quotes())
            }
            (Flaw::Lookalike, _) => self.report(self.lookalike()),
            (Flaw::Unchecked, kind) => {
                match kind {
                    TokenKind::Class => self.check_class(self.token.span),
                    TokenKind::Regex => self.check_regex(),
                    _ => self.check_escapes(),
                }
                self.check_hidden_characters();
            }
        }
    }

    fn foreign_comment(&self, span: Span) -> Problem {
        let text = &self.source[span];
        let marker = Span::new(span.start, span.start + if text.starts_with('#') { 1 } else { 2 });
        let message = format!("a comment starts with `//`, not {}", cite(&self.source[marker]));
        let error = Problem::new(marker, message);
        if text.starts_with('#') {
            let error = error.with_replacement(marker, "//");
            let starts_line = self.indentation(span.start).is_some();
            return if starts_line { error } else { error.with_replacement(marker, "'#'") };
        }
        let after = self.source[span.end as usize..].trim_start_matches([' ', '\t']);
        if !after.is_empty() && !after.starts_with(is_line_end) {
            return error;
        }
        let lines = text[2..text.len() - 2].trim_end().split_inclusive(is_line_end);
        let commented =
            lines.map(|line| if line == "\n" { line.into() } else { format!("//{line}") });
        error.with_edit("Write `//` comments", span, commented.collect::<String>())
    }

    fn invisible(&self, token: Span) -> Problem {
        if self.source[token].starts_with("\x1b[") {
            return confusing(token, "there is a terminal's colour code here").with_edit(
                "Remove it",
                token,
                "",
            );
        }
        let hidden =
            || self.source[token].char_indices().filter(|&(_, character)| is_zero_width(character));
        let (offset, first) = hidden().next().unwrap_or_default();
        let edits = hidden()
            .map(|(offset, character)| TextEdit::delete(character_span(token, offset, character)));
        let message = format!("there is {} here", character_name(first));
        let error =
            confusing(character_span(token, offset, first), message).with_fix("Remove it", edits);
        if first == '\0' { error.with_help(NUL_HELP) } else { error }
    }

    fn lookalike(&self) -> Problem {
        let (span, text) = (self.token.span, self.text());
        let right = lookalike::spelling(self.token.kind).unwrap_or_default();
        let cited = cite(text);
        let error = match text.chars().find(|character| !character.is_ascii()).map(u32::from) {
            Some(code) => {
                confusing(span, format!("{cited} (U+{code:04X}) is written `{right}` here"))
            }
            None => self.error(format!("{cited} is written `{right}` here")),
        };
        let error = error.with_replacement(span, right);
        if text == "!" { error.with_replacement(span, "'!'") } else { error }
    }

    fn curly_quotes(&self) -> Problem {
        let quote = if self.token.kind == TokenKind::String { '"' } else { '\'' };
        let inside = self.text().trim_matches(|character| lookalike::is_quote(character, quote));
        let message =
            format!("these are typographic quotes, where Nerode needs the straight `{quote}`");
        confusing(self.token.span, message)
            .with_replacement(self.token.span, &format!("{quote}{inside}{quote}"))
    }

    fn unclosed_literal(&self) -> Problem {
        let (span, text) = (self.token.span, self.text());
        let (what, closing) = match self.token.kind {
            TokenKind::String => ("string", '"'),
            TokenKind::QuotedName => ("quoted name", '\''),
            TokenKind::Class => ("class", ']'),
            _ => ("regex literal", '/'),
        };
        if let Some((offset, curly)) =
            text.char_indices().find(|&(_, it)| lookalike::straight_quote(it) == Some(closing))
        {
            let curly = character_span(span, offset, curly);
            let message =
                format!("this is a typographic quote, where Nerode needs the straight `{closing}`");
            return confusing(curly, message).with_replacement(curly, &closing.to_string());
        }
        let error = Problem::new(span, format!("this {what} is never closed"));
        if closing == '/' && self.is_tight() && self.previous.kind == TokenKind::Name {
            return error.with_help("a name with a slash needs quotes, as in `'in/out'`");
        } else if text.starts_with("[]") || text.starts_with("[^]") {
            return error.with_help("a `]` at the start of a class is a literal; no word at all is `nothing`, and any symbol is `.`");
        } else if closing == '/' && text[1..].contains('/') {
            return error.with_help("a `/` that is escaped or inside a class does not close it");
        } else if text.contains(&format!("\\{closing}")) {
            let help = format!("`\\{closing}` does not close it; a backslash is written `\\\\`");
            return error.with_help(help);
        }
        let in_braces = self.in_machine() || self.open_brackets > 0;
        let content = text.trim_end_matches(|c: char| c.is_whitespace() || in_braces && c == '}');
        error.with_insertion(span.start + content.len() as u32, &closing.to_string())
    }

    fn check_escapes(&mut self) {
        let (span, text) = (self.token.span, self.text());
        let mut bad = Vec::new();
        let mut offset = 0;
        while let Some(found) = text[offset..].find('\\') {
            let escape = read_escape(&text[offset + found..]);
            bad.extend(escape.is_none().then_some(offset + found));
            offset += found + escape.map_or(1, |(_, length)| length);
        }
        let Some(&first) = bad.first() else { return };
        let escape = Span::from(first..text.ceil_char_boundary(first + 2));
        let help = match &text[escape] {
            "\\u" | "\\x" | "\\U" => {
                "a Unicode scalar value is written in hexadecimal, like `\\u{1F600}`"
            }
            "\\d" | "\\w" | "\\s" | "\\p" => {
                "classes like this one work in a regex literal, as in `/\\d+/`"
            }
            _ => "the escapes are `\\n`, `\\r`, `\\t`, `\\\\`, `\\'`, `\\\"` and `\\u{1F600}`",
        };
        let message = format!("{} is not an escape", cite(&text[escape]));
        let place = Span::new(span.start + escape.start, span.start + escape.end);
        let mut error = Problem::new(place, message).with_help(help);
        // Text with one stray backslash, such as a Windows path, means all of them literally.
        let escaped_quote = format!(r"\{}", &text[..1]);
        if !text.ends_with(&escaped_quote) {
            let doubled = text.replace(r"\\", r"\").replace('\\', r"\\");
            let literal = doubled.replace(&format!(r"\{escaped_quote}"), &escaped_quote);
            error = error.with_edit(r"Write each backslash as `\\`", span, literal);
        }
        self.report(error);
    }

    fn check_class(&mut self, span: Span) {
        if self.errors_are_full() {
            let class = class::scan(&self.source[span]);
            self.faults += usize::from(class.is_none_or(|it| it.doubtful_bracket.is_some()));
        } else if let Some(error) = nested_class::check(self.source, span, self.token.span) {
            self.report(error);
        }
    }

    fn check_regex(&mut self) {
        if let Some(error) = self.inner_slash() {
            return self.fail(error);
        }
        let (span, text) = (self.token.span, self.text());
        let mut doubtful = Vec::new();
        let length = scan_pattern(&text[1..], |offset, class| {
            let start = span.start as usize + 1 + offset;
            doubtful
                .extend(class.doubtful_bracket.map(|_| Span::from(start..start + class.length)));
        });
        doubtful.into_iter().for_each(|class| self.check_class(class));

        let flags =
            Span::new(span.start + length.map_or(span.len(), |length| length as u32 + 2), span.end);
        if let Some(unknown) = self.source[flags].chars().find(|&letter| !is_regex_flag(letter)) {
            let known: String = self.source[flags].matches(is_regex_flag).collect();
            let error = Problem::new(flags, format!("`{unknown}` is not a regex flag"))
                .with_help("the flags are `i`, `m`, `s` and `x`; a slash inside the pattern is written `\\/`")
                .with_edit("Remove the unknown flags", flags, known)
                .with_fix("Add a space after the regex literal", [TextEdit::insert(flags.start, " ")]);
            self.report(error);
        }
    }

    /// Warns of the first place in a literal with an invisible or decomposed character. The first
    /// fix mends every such place in the literal.
    fn check_hidden_characters(&mut self) {
        if self.text().is_ascii() || self.tree.warnings.len() == MAX_ERRORS {
            return;
        }
        let (mut last_plain, mut found) = (' ', None::<Problem>);
        for (offset, character) in self.text().char_indices() {
            let previous = std::mem::replace(&mut last_plain, ' ');
            let span = character_span(self.token.span, offset, character);
            let (message, title, plain) = match character {
                '\u{a0}' | '\u{202f}' => {
                    (character_name(character), "Write a plain space", TextEdit::replace(span, " "))
                }
                '\u{ad}'
                | '\u{200b}'
                | '\u{202a}'..='\u{202e}'
                | '\u{2060}'
                | '\u{2066}'..='\u{2069}'
                | '\u{feff}' => (character_name(character), "Remove it", TextEdit::delete(span)),
                _ if composes(previous, character) => {
                    let pair = Span::new(span.start - previous.len_utf8() as u32, span.end);
                    let composed: String = self.source[pair].nfc().collect();
                    let (cited, code) = (cite(&composed), u32::from(character));
                    let message =
                        format!("{cited} as two characters, `{previous}` and U+{code:04X}");
                    (message, "Write it as one character", TextEdit::replace(pair, composed))
                }
                _ => {
                    last_plain = character;
                    continue;
                }
            };
            if let Some(first) = &mut found {
                first.fixes[0].edits.push(plain);
                continue;
            }
            let escape = escape_char(character);
            let warning = Problem::new(plain.span, format!("this text holds {message}"))
                .with_kind(ProblemKind::HiddenCharacter)
                .with_help(format!("to mean just that, write `{escape}`"))
                .with_fix(title, [plain])
                .with_replacement(span, &escape);
            found = Some(warning);
        }
        self.tree.warnings.extend(found);
    }
}
