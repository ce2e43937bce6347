//! Words as people type them.

mod reader;

use nerode_automata::{Symbol, SymbolSet, Word};

use crate::quote::{closing_quote, is_name_char};

pub use reader::{WordReader, WordSink, valid_start};

/// Reads a word that may be plain text (`abb`) or what a [`WordReader`] reads (`open, close`,
/// `"a b"`, `ε`). It takes the first reading whose symbols are all in `alphabet`. After a typo there
/// is none, and it takes the likeliest, so that the caller can name the unknown symbol.
pub fn read_word(text: &str, alphabet: &SymbolSet) -> Word {
    let is_as_in_a_spec = is_as_in_a_spec(text.trim());
    let mut reader = WordReader::new(alphabet);
    reader.epsilon_is_symbol &= !is_as_in_a_spec;
    let names = reader.whole(text);
    // Even where a symbol has a comma, `open, close` can only be meant as a list.
    let listed = reader.whole(&text.replace([',', ';'], " "));
    let plain = Some(text.chars().map(Symbol::Char).collect());
    let readings = if !alphabet.events().is_empty() {
        vec![names, listed, Some(vec![Symbol::named(text.trim())]), plain]
    } else if is_as_in_a_spec {
        vec![names, plain]
    } else {
        let unspaced = text.chars().filter(|c| !c.is_whitespace()).map(Symbol::Char).collect();
        vec![plain, names, listed, Some(unspaced)]
    };
    let mut readings: Vec<Word> = readings.into_iter().flatten().collect();
    let is_known = |word: &Word| word.iter().all(|symbol| alphabet.contains(symbol));
    readings.swap_remove(readings.iter().position(is_known).unwrap_or(0))
}

/// Whether `text` is `ε`, or has quotes with only names between them: `"a" b`, but not `"a": 1`.
fn is_as_in_a_spec(text: &str) -> bool {
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c: char| is_name_char(c) || c.is_whitespace());
        let [quote @ (b'"' | b'\''), inside @ ..] = rest.as_bytes() else { break };
        let Some(length) = closing_quote(inside, *quote) else { break };
        rest = &rest[length + 2..];
    }
    rest.is_empty() && (text == "ε" || text.contains(['"', '\'']))
}

impl WordReader<'_> {
    /// Reads all of a word at once. `None` if its quoting is bad.
    pub fn whole(&mut self, text: &str) -> Option<Word> {
        let mut word = Some(Word::new());
        self.finish(text.as_bytes(), &mut word);
        word
    }
}

impl WordSink for Option<Word> {
    fn name(&mut self, name: &[u8]) {
        self.iter_mut().for_each(|word| word.push(Symbol::named(valid_start(name))));
    }

    fn text(&mut self, text: &[u8]) {
        self.iter_mut().for_each(|word| word.extend(valid_start(text).chars().map(Symbol::Char)));
    }

    fn bad_quoting(&mut self) {
        *self = None;
    }

    fn has_failed(&self) -> bool {
        self.is_none()
    }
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
        assert_eq!(read("ε", &unicode), "");
        assert_eq!(read(r#""a": 1"#, &unicode), r#"<"><a><"><:>< ><1>"#);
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
        let events: SymbolSet =
            ["open", "SYN+ACK", "log in"].into_iter().map(Symbol::named).collect();
        assert_eq!(read("open, SYN+ACK", &events), "<open><SYN+ACK>");
        assert_eq!(read("open 'log in'", &events), "<open><log in>");
        assert_eq!(read("log in", &events), "<log in>");
        assert_eq!(read("open opne", &events), "<open><opne>");
        assert_eq!(read("", &events), "");
        assert_eq!(read("open;open", &events), "<open><open>");
        assert_eq!(read("open, open", &events.union(&SymbolSet::all_chars())), "<open><open>");
    }
}
