//! Characters that word processors, textbooks and input methods put in place of the language's own.

use super::TokenKind::{self, *};

/// Each punctuation token, its spelling, and the characters that stand in for it.
const PUNCTUATION: [(TokenKind, &str, &str); 18] = [
    (Arrow, "->", "→⟶⇒⟹➔➜➝↦"),
    (Minus, "-", "–—−‐‑∖"),
    (Pipe, "|", "∪∨∣｜"),
    (Ampersand, "&", "∩∧＆"),
    (Tilde, "~", "¬∼˜～"),
    (Star, "*", "∗⋆＊"),
    (Plus, "+", "⁺＋"),
    (Question, "?", "？"),
    (Equals, "=", "≔＝"),
    (DoubleEquals, "==", "≡"),
    (LessEquals, "<=", "⊆≤"),
    (Colon, ":", "：∶"),
    (Comma, ",", "，、"),
    (Semicolon, ";", "；\u{37e}"),
    (OpenParen, "(", "（"),
    (CloseParen, ")", "）"),
    (OpenBrace, "{", "｛"),
    (CloseBrace, "}", "｝"),
];

/// The token that `character` stands in for.
pub(crate) fn punctuation(character: char) -> Option<TokenKind> {
    PUNCTUATION.iter().find(|(_, _, others)| others.contains(character)).map(|&(kind, _, _)| kind)
}

/// How the language writes a punctuation token.
pub(crate) fn spelling(kind: TokenKind) -> Option<&'static str> {
    PUNCTUATION.iter().find(|&&(other, _, _)| other == kind).map(|&(_, spelling, _)| spelling)
}

/// Whether `character` is the straight `quote`, or stands in for it.
pub(crate) fn is_quote(character: char, quote: char) -> bool {
    straight_quote(character).unwrap_or(character) == quote
}

/// The straight quote that a typographic one stands in for.
pub(crate) fn straight_quote(character: char) -> Option<char> {
    match character {
        '“' | '”' | '„' | '«' | '»' | '＂' => Some('"'),
        '‘' | '’' | '‚' | '＇' => Some('\''),
        _ => None,
    }
}
