//! Pieces of messages. A user's text goes through here, so that it is short and safe to print.

use nerode_syntax::is_invisible;

/// The most characters of a user's text that a message quotes.
const LONGEST_QUOTE: usize = 60;

/// `text` in backticks, on one line, shortened if it is long.
pub(crate) fn code(text: &str) -> String {
    let mut quoted = String::from("`");
    let mut characters = text.chars();
    for character in characters.by_ref().take(LONGEST_QUOTE) {
        match character {
            '\n' | '\r' | '\t' if quoted.ends_with(' ') => {}
            '\n' | '\r' | '\t' => quoted.push(' '),
            _ if is_invisible(character) => quoted.extend(character.escape_unicode()),
            _ => quoted.push(character),
        }
    }
    quoted.extend(characters.next().map(|_| '…'));
    quoted + "`"
}
