//! Names, quoted names and strings, read from bytes that may arrive in parts.

use nerode_automata::SymbolSet;
use rustc_hash::FxHashSet;

use crate::quote::{closing_quote, name_text, read_escape, unescape};
use crate::wording::LONGEST_CITATION;

/// The bytes of `\u{10FFFF}`.
const LONGEST_ESCAPE: usize = 10;

/// Takes what a [`WordReader`] finds. The bytes need not be UTF-8.
pub trait WordSink {
    /// One symbol, by its name with no quotes.
    fn name(&mut self, name: &[u8]);

    /// Characters of a string, with its escapes read.
    fn text(&mut self, text: &[u8]);

    /// A quote is not closed, or an escape is unknown.
    fn bad_quoting(&mut self);

    /// Whether the rest of the word no longer matters.
    fn has_failed(&self) -> bool;
}

/// Reads a word such as `open 'SYN ACK' "abc"`, in memory that does not grow with the word.
///
/// Blanks separate names. So do commas and semicolons, unless a symbol has one. `ε` is the empty
/// word, unless it is a symbol.
pub struct WordReader<'a> {
    separators: [bool; 256],
    /// The events that are not ASCII. These are taken as written, and other such names normalized.
    unicode_events: FxHashSet<&'a [u8]>,
    pub(super) epsilon_is_symbol: bool,
    lookahead: usize,
    is_in_string: bool,
}

impl<'a> WordReader<'a> {
    /// A reader of words over `alphabet`. It also passes on symbols that are not in it.
    pub fn new(alphabet: &'a SymbolSet) -> Self {
        let events = alphabet.events().iter();
        let is_in_a_symbol =
            |mark| alphabet.contains_char(mark) || events.clone().any(|name| name.contains(mark));
        let separators = std::array::from_fn(|byte| match byte as u8 {
            mark @ (b',' | b';') => !is_in_a_symbol(mark.into()),
            other => other.is_ascii_whitespace(),
        });
        // Room for any event with every character escaped, and for what a message shows of a name.
        let longest_name = events.clone().map(|name| name.len()).fold(LONGEST_CITATION, usize::max);
        WordReader {
            separators,
            unicode_events: events.filter(|it| !it.is_ascii()).map(|it| it.as_bytes()).collect(),
            epsilon_is_symbol: alphabet.contains_char('ε'),
            lookahead: LONGEST_ESCAPE * longest_name + 2,
            is_in_string: false,
        }
    }

    /// The most bytes that [`Self::read_part`] leaves unread.
    pub fn lookahead(&self) -> usize {
        self.lookahead
    }

    /// Whether this byte separates names.
    #[inline]
    pub fn separates(&self, byte: u8) -> bool {
        self.separators[usize::from(byte)]
    }

    /// Reads from a word that goes on, and says how many bytes it took. The rest must come again.
    pub fn read_part(&mut self, part: &[u8], sink: &mut impl WordSink) -> usize {
        self.read(part, self.lookahead, sink)
    }

    /// Reads the rest of a word, and makes ready for the next.
    #[inline]
    pub fn finish(&mut self, rest: &[u8], sink: &mut impl WordSink) {
        self.read(rest, 0, sink);
        if std::mem::take(&mut self.is_in_string) {
            sink.bad_quoting();
        }
    }

    /// Reads until at most `spare` bytes are left, so that no name or escape is cut in two.
    fn read(&mut self, bytes: &[u8], spare: usize, sink: &mut impl WordSink) -> usize {
        let mut rest = bytes;
        while rest.len() > spare {
            let taken = match rest[0] {
                _ if sink.has_failed() => rest.len(),
                b'"' => {
                    self.is_in_string = !self.is_in_string;
                    1
                }
                b'\\' if self.is_in_string => read_escaped(rest, sink),
                _ if self.is_in_string => read_text(rest, spare, sink),
                byte if self.separates(byte) => 1,
                b'\'' => self.read_quoted_name(rest, sink),
                _ => self.read_bare_name(rest, sink),
            };
            rest = &rest[taken..];
        }
        bytes.len() - rest.len()
    }

    fn read_bare_name(&self, rest: &[u8], sink: &mut impl WordSink) -> usize {
        let near = &rest[..rest.len().min(self.lookahead)];
        let name = &near[..near.iter().position(|&it| self.separates(it)).unwrap_or(near.len())];
        if !name.is_ascii() && !self.unicode_events.contains(name) {
            return self.read_unicode_name(name, sink);
        }
        sink.name(name);
        name.len()
    }

    /// As in a spec, any white space ends a name, and an accent may be a character of its own.
    #[cold]
    fn read_unicode_name(&self, bytes: &[u8], sink: &mut impl WordSink) -> usize {
        let text = valid_start(bytes);
        let (name, taken) = match text.char_indices().find(|(_, it)| it.is_whitespace()) {
            Some((at, blank)) => (&text[..at], at + blank.len_utf8()),
            None if text.len() == bytes.len() => (text, bytes.len()),
            None => {
                sink.name(bytes);
                return bytes.len();
            }
        };
        if !name.is_empty() && (name != "ε" || self.epsilon_is_symbol) {
            sink.name(name_text(name).as_bytes());
        }
        taken
    }

    fn read_quoted_name(&self, rest: &[u8], sink: &mut impl WordSink) -> usize {
        let Some(length) = closing_quote(&rest[1..rest.len().min(self.lookahead)], b'\'') else {
            sink.bad_quoting();
            return rest.len();
        };
        match str::from_utf8(&rest[..length + 2]) {
            Ok(quoted) => sink.name(unescape(quoted).as_bytes()),
            Err(_) => sink.name(&rest[1..=length]),
        }
        length + 2
    }
}

fn read_escaped(rest: &[u8], sink: &mut impl WordSink) -> usize {
    let near = valid_start(&rest[..rest.len().min(LONGEST_ESCAPE)]);
    let Some((character, length)) = read_escape(near) else {
        sink.bad_quoting();
        return rest.len();
    };
    sink.text(character.encode_utf8(&mut [0; 4]).as_bytes());
    length
}

/// Reads a string up to its end or next escape, or else up to a character near the `spare` bytes.
fn read_text(rest: &[u8], spare: usize, sink: &mut impl WordSink) -> usize {
    let end = memchr::memchr2(b'"', b'\\', rest).unwrap_or_else(|| {
        let starts_character = |&at: &usize| rest[at] & 0xC0 != 0x80;
        (rest.len() - spare..rest.len()).find(starts_character).unwrap_or(rest.len())
    });
    sink.text(&rest[..end]);
    end
}

/// The text before the first byte that is not UTF-8.
pub fn valid_start(bytes: &[u8]) -> &str {
    bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid())
}
