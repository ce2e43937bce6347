//! Finds the heads of statements in the text that a broken statement took with it.

use super::count_length;
use super::messages::closest;
use crate::ast::{Statement, StatementKind};
use crate::lexer::{Flaw, TokenKind, tokens};

/// A token of code, with the kinds of the two after it. A count such as `{2}` opens no brace.
struct Word<'a> {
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
        for word in words(text).skip(1) {
            looks_like_head |= match word.kinds {
                _ if word.is_keyword_of_head() => return true,
                [Name, Equals, _] => word.starts_line || !awaits_sign,
                [Name, Colon | OpenBrace, _] | [Name, Name, OpenBrace] => word.starts_line,
                _ => false,
            };
            let kind = word.kinds[0];
            awaits_sign &= kind != Equals && !kind.is_relation();
            open_braces += i32::from(word.text == "{") - i32::from(word.text == "}");
        }
        // A quote that is missing turns the rest of its line into a literal.
        let is_in_literal = || {
            let mut parts = text.split(['"', '\'', '/', '[']).skip(1);
            tokens(text).any(|token| token.flaw == Some(Flaw::Unclosed))
                && parts.any(|part| words(part).any(|word| word.is_keyword_of_head()))
        };
        // Between a machine's braces, `start = s` is a faulty line of that machine.
        looks_like_head && !(is_machine && open_braces == 0) || is_in_literal()
    }
}

impl Word<'_> {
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

fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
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
        Some(Word { text: window[0]?.0, starts_line, kinds })
    })
}
