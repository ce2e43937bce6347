//! Words as people type them.

use nerode_automata::{Symbol, SymbolSet, Word};
use nerode_notation::unescape;
use nerode_syntax::ast::Name;
use nerode_syntax::{TokenKind, parse_expression, tokens};

/// Reads plain text (`abb`), symbols with spaces or commas between (`open, close`), or a word as a
/// spec spells it (`"a b"`, `'SYN+ACK' ack`, `ε`). The word may have symbols outside `alphabet`.
pub fn read_word(text: &str, alphabet: &SymbolSet) -> Word {
    let is_known = |word: &Word| word.iter().all(|symbol| alphabet.contains(symbol));
    let plain: Word = text.chars().map(Symbol::Char).collect();
    let literal = Some(text.trim()).filter(|text| text.contains(['"', '\'']) || *text == "ε");
    if let Some(word) = literal.and_then(read_literal)
        && (is_known(&word) || !is_known(&plain))
    {
        return word;
    }
    let whole = vec![Symbol::named(text.trim())];
    let names = text.split(|character: char| character.is_whitespace() || character == ',');
    let listed: Word = names.filter(|name| !name.is_empty()).map(Symbol::named).collect();
    let has_events = !alphabet.events().is_empty();
    let by_spaces: Word = text.split_whitespace().map(Symbol::named).collect();
    let spaced: Word = text.chars().filter(|c| !c.is_whitespace()).map(Symbol::Char).collect();
    // With a typo no reading fits, and the first is the one to complain about.
    let readings = match has_events {
        true => [listed, by_spaces, whole, plain],
        false => [plain, listed, by_spaces, spaced],
    };
    readings.iter().find(|word| is_known(word)).unwrap_or(&readings[0]).clone()
}

/// A sequence of strings and names.
fn read_literal(text: &str) -> Option<Word> {
    parse_expression(text).0.errors().is_empty().then_some(())?;
    let mut word = Word::new();
    for token in tokens(text) {
        match token.kind {
            TokenKind::String => word.extend(unescape(&text[token.span]).chars().map(Symbol::Char)),
            TokenKind::Epsilon => {}
            kind if kind.is_name() => {
                word.push(Symbol::named(&Name { span: token.span }.text(text)))
            }
            _ => return None,
        }
    }
    Some(word)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, alphabet: &SymbolSet) -> String {
        read_word(text, alphabet).iter().map(|symbol| format!("<{symbol}>")).collect()
    }

    #[test]
    fn over_characters_text_is_itself_unless_it_is_quoted() {
        let unicode = SymbolSet::all_chars();
        assert_eq!(read("a, b", &unicode), "<a><,>< ><b>");
        assert_eq!(read(r#""a\n""#, &unicode), "<a><\n>");
        assert_eq!(read("it's", &unicode), "<i><t><'><s>");
        assert_eq!(read(r#""""#, &unicode), "");
    }

    #[test]
    fn separators_outside_the_alphabet_only_separate() {
        let bits = SymbolSet::from_ranges(['0'..='1']);
        assert_eq!(read("0, 1", &bits), "<0><1>");
        assert_eq!(read("01 10", &bits), "<0><1><1><0>");
        assert_eq!(read("012", &bits), "<0><1><2>");
        assert_eq!(read("ε", &bits), "");
    }

    #[test]
    fn events_are_read_by_name() {
        let events = ["open", "SYN+ACK", "log in"].into_iter().map(Symbol::named).collect();
        assert_eq!(read("open, SYN+ACK", &events), "<open><SYN+ACK>");
        assert_eq!(read("open 'log in'", &events), "<open><log in>");
        assert_eq!(read("log in", &events), "<log in>");
        assert_eq!(read("open opne", &events), "<open><opne>");
        assert_eq!(read("", &events), "");
    }
}
