//! Whether the text that was skipped after an error may hold the beginning of another statement.
//! If so, a name that seems undefined may be defined there.

use super::count_length;
use super::messages::closest;
use crate::ast::{Statement, StatementKind};
use crate::lexer::{Flaw, TokenKind, tokens};

/// A token of code, with its kind and those of the next two. The `{` of `a{2}` counts as a `*`.
struct Lookahead<'a> {
    text: &'a str,
    starts_line: bool,
    kinds: [TokenKind; 3],
}

impl Statement {
    /// For a broken statement, whether a part of it may have been meant as a definition, an
    /// alphabet or an import of its own.
    pub fn may_hold_another(&self, source: &str) -> bool {
        use TokenKind::*;
        let text = &source[self.span];
        let is_machine = matches!(self.kind, StatementKind::Machine(_));
        let mut awaits_sign = matches!(self.kind, StatementKind::Let(_) | StatementKind::Assert(_));
        let (mut open_braces, mut looks_like_head) = (0, false);
        for token in lookaheads(text).skip(1) {
            looks_like_head |= match token.kinds {
                _ if token.is_keyword_of_head() => return true,
                [Name, Equals, _] => token.starts_line || !awaits_sign,
                [Name, Colon | OpenBrace, _] | [Name, Name, OpenBrace] => token.starts_line,
                _ => false,
            };
            let kind = token.kinds[0];
            awaits_sign &= kind != Equals && !kind.is_relation();
            open_braces += i32::from(token.text == "{") - i32::from(token.text == "}");
        }
        // A quote that is missing turns the rest of its line into a literal.
        let is_in_literal = || {
            let mut parts = text.split(['"', '\'', '/', '[']).skip(1);
            tokens(text).any(|token| token.flaw == Some(Flaw::Unclosed))
                && parts.any(|part| lookaheads(part).any(|token| token.is_keyword_of_head()))
        };
        // Between a machine's braces, `start = s` is a faulty line of that machine.
        looks_like_head && !(is_machine && open_braces == 0) || is_in_literal()
    }
}

impl Lookahead<'_> {
    fn is_keyword_of_head(&self) -> bool {
        use TokenKind::*;
        let is_like = |keyword| closest(self.text, [keyword]).is_some();
        match (self.text, self.kinds) {
            ("let", [_, Name, Equals | DoubleEquals | Colon]) | ("import", [_, Name, _]) => true,
            ("let" | "dfa" | "nfa" | "alphabet", [_, Name, _]) if self.starts_line => true,
            (_, [Name, Name, OpenBrace]) => ["dfa", "nfa"].contains(&&*self.text.to_lowercase()),
            (_, [Name, OpenBrace, _]) => is_like("alphabet"),
            _ => false,
        }
    }
}

fn lookaheads(text: &str) -> impl Iterator<Item = Lookahead<'_>> {
    let mut code = tokens(text).filter(|token| !token.is_trivia()).map(move |token| {
        let is_count = token.kind == TokenKind::OpenBrace
            && count_length(&text[token.span.start as usize..]).is_some();
        (&text[token.span], if is_count { TokenKind::Star } else { token.kind })
    });
    let mut window = [None, code.next(), code.next()];
    std::iter::from_fn(move || {
        let starts_line = matches!(window[0], Some((_, TokenKind::LineEnd)));
        window = [window[1], window[2], code.next()];
        let kinds = window.map(|token| token.map_or(TokenKind::LineEnd, |(_, kind)| kind));
        Some(Lookahead { text: window[0]?.0, starts_line, kinds })
    })
}
