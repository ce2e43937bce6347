//! Lines of names, quoted names and strings.

use nerode_automata::{Dfa, Letter, Symbol};
use nerode_notation::{name_text, read_escape, unescape};
use nerode_syntax::tokens;
use rustc_hash::FxHashMap;

use super::cursor::Cursor;
use super::{Found, LineReader, MatchError, Outcome};
use crate::{SUITE_END, SUITE_MARK, verdict_word};

/// The bytes of `\u{10FFFF}`.
const LONGEST_ESCAPE: usize = 10;
/// How many characters of an unknown name are kept.
const SHOWN_CHARS: usize = 60;

/// A token with more bytes than this is no symbol of the DFA, however it is quoted.
pub(super) fn longest_token(dfa: &Dfa) -> usize {
    let longest = dfa.alphabet().events().iter().map(|name| name.len()).max().unwrap_or(0);
    LONGEST_ESCAPE * longest.max(SHOWN_CHARS) + 2
}

/// What the next byte of a line is part of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Verdict,
    Word,
    String,
    Comment,
    NoVerdict,
}

pub(super) struct Trace<'a> {
    cursor: Cursor<'a>,
    events: FxHashMap<&'a [u8], (Letter, &'a str)>,
    separators: [bool; 256],
    longest_token: usize,
    line_start: Place,
    place: Place,
    claim: Option<bool>,
    /// How many tests the headings so far say there are, and how many there were.
    promised: u64,
    tests: u64,
    /// Whether the last heading names a last line that has not come yet.
    awaits_end: bool,
}

impl<'a> Trace<'a> {
    pub(super) fn of_events(cursor: Cursor<'a>) -> Self {
        let (classes, alphabet) = (cursor.dfa.classes(), cursor.dfa.alphabet());
        let entry = |name: &'a str| Some((name.as_bytes(), (classes.event_letter(name)?, name)));
        let is_in_a_symbol = |mark: char| {
            alphabet.contains_char(mark) || alphabet.events().iter().any(|name| name.contains(mark))
        };
        let separators = std::array::from_fn(|byte| match byte as u8 {
            mark @ (b',' | b';') => !is_in_a_symbol(mark.into()),
            other => other.is_ascii_whitespace(),
        });
        Trace {
            events: alphabet.events().iter().filter_map(|name| entry(name)).collect(),
            separators,
            longest_token: longest_token(cursor.dfa),
            cursor,
            line_start: Place::Word,
            place: Place::Word,
            claim: None,
            promised: 0,
            tests: 0,
            awaits_end: false,
        }
    }

    pub(super) fn of_suite(cursor: Cursor<'a>) -> Self {
        Trace { line_start: Place::Verdict, place: Place::Verdict, ..Trace::of_events(cursor) }
    }

    /// Says how many bytes it took. With `is_whole`, no more of the line will come.
    fn read(&mut self, bytes: &[u8], is_whole: bool) -> usize {
        let mut at = 0;
        while let rest @ [first, ..] = &bytes[at..] {
            let is_final = is_whole || rest.len() > self.longest_token;
            let taken = match (self.place, first) {
                _ if self.cursor.has_failed() => rest.len(),
                (Place::Comment | Place::NoVerdict, _) => rest.len(),
                (Place::String, _) => self.read_in_string(rest, is_final),
                _ if self.separators[usize::from(*first)] => 1,
                (Place::Verdict, b'/') if rest.starts_with(b"//") => {
                    self.read_comment(rest, is_final)
                }
                (Place::Word, b'"') => self.enter(Place::String, 1),
                (Place::Word, b'\'') => self.read_quoted_name(rest, is_final),
                _ => self.read_bare(rest, is_final),
            };
            if taken == 0 {
                break;
            }
            at += taken;
        }
        at
    }

    fn enter(&mut self, place: Place, taken: usize) -> usize {
        self.place = place;
        taken
    }

    fn fail(&mut self, found: Found<'a>, rest: &[u8]) -> usize {
        self.cursor.fail(found);
        rest.len()
    }

    /// Suites may be joined, so any comment may be a heading.
    fn read_comment(&mut self, rest: &[u8], is_final: bool) -> usize {
        if !is_final {
            return 0;
        }
        let text = valid_start(rest, self.longest_token).trim_end();
        let heading = text.strip_prefix(SUITE_MARK);
        if heading.is_some() || text == SUITE_END {
            self.awaits_end = heading.is_some_and(|heading| heading.ends_with(SUITE_END));
        }
        let count =
            heading.and_then(|text| text.strip_prefix(": ")?.split(' ').next()?.parse().ok());
        self.promised = self.promised.saturating_add(count.unwrap_or(0));
        self.enter(Place::Comment, rest.len())
    }

    fn read_bare(&mut self, rest: &[u8], is_final: bool) -> usize {
        let near = &rest[..rest.len().min(self.longest_token + 1)];
        let end = near.iter().position(|&byte| self.separators[usize::from(byte)]);
        let Some(end) = end.or(is_final.then_some(near.len())) else { return 0 };
        let token = &rest[..end];
        if self.place == Place::Verdict {
            self.claim =
                [true, false].into_iter().find(|&claim| verdict_word(claim).as_bytes() == token);
            return self
                .enter(if self.claim.is_some() { Place::Word } else { Place::NoVerdict }, end);
        }
        if !token.is_ascii() && !self.events.contains_key(token) {
            return self.read_unicode_name(token);
        }
        self.step_name(token);
        end
    }

    /// As in a spec, any white space separates names, and an accent may be a character of its own.
    #[cold]
    fn read_unicode_name(&mut self, token: &[u8]) -> usize {
        let text = valid_start(token, token.len());
        let (name, taken) =
            match text.char_indices().find(|(_, character)| character.is_whitespace()) {
                Some((at, blank)) => (&text[..at], at + blank.len_utf8()),
                None if text.len() == token.len() => (text, token.len()),
                None => {
                    self.step_name(token);
                    return token.len();
                }
            };
        let is_empty_word = name == "ε" && !self.cursor.dfa.alphabet().contains_char('ε');
        if !name.is_empty() && !is_empty_word {
            self.step_name(name_text(name).as_bytes());
        }
        taken
    }

    fn read_quoted_name(&mut self, rest: &[u8], is_final: bool) -> usize {
        let mut is_escaped = true;
        let end = rest.iter().take(self.longest_token).position(|&byte| {
            let closes = byte == b'\'' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            closes
        });
        let Some(end) = end else {
            return if is_final { self.fail(Found::BadQuoting, rest) } else { 0 };
        };
        match str::from_utf8(&rest[..=end]) {
            Ok(literal) => self.step_name(unescape(literal).as_bytes()),
            Err(error) => self.cursor.fail(Found::BadByte(rest[error.valid_up_to()])),
        }
        end + 1
    }

    fn read_in_string(&mut self, rest: &[u8], is_final: bool) -> usize {
        match rest[0] {
            b'"' => self.enter(Place::Word, 1),
            b'\\' => match read_escape(valid_start(rest, LONGEST_ESCAPE)) {
                Some((character, length)) => {
                    self.cursor.step_char(character);
                    length
                }
                None if is_final => self.fail(Found::BadQuoting, rest),
                None => 0,
            },
            first => {
                let end = memchr::memchr2(b'"', b'\\', rest);
                match self.cursor.step_text(&rest[..end.unwrap_or(rest.len())]) {
                    0 if is_final || end.is_some() => self.fail(Found::BadByte(first), rest),
                    taken => taken,
                }
            }
        }
    }

    /// Whether a test ends as no written one does: in a blank, a verdict, a quote or half a name.
    fn breaks_off(&self, line: &[u8]) -> bool {
        let Ok(text) = str::from_utf8(line) else { return true };
        let Some(last) = tokens(text).skip(1).last() else {
            return true;
        };
        let (name, alphabet) = (&text[last.span], self.cursor.dfa.alphabet());
        let is_half = !alphabet.contains(&Symbol::named(name))
            && alphabet.events().iter().any(|event| event.starts_with(name));
        is_half || !last.is_well_formed() || text.ends_with(' ')
    }

    fn step_name(&mut self, name: &[u8]) {
        if let Some(&(letter, name)) = self.events.get(name) {
            return self.cursor.step(letter, Found::Event(name));
        }
        let text = valid_start(name, (SHOWN_CHARS + 1) * char::MAX_LEN_UTF8);
        if text.chars().nth(SHOWN_CHARS).is_some() {
            let start: String = text.chars().take(SHOWN_CHARS).chain(['…']).collect();
            return self.cursor.fail(Found::Unknown(start.into()));
        }
        match (name.get(text.len()), Symbol::named(text)) {
            (Some(&byte), _) => self.cursor.fail(Found::BadByte(byte)),
            (None, Symbol::Char(character)) => self.cursor.step_char(character),
            (None, Symbol::Event(_)) => self.cursor.fail(Found::Unknown(text.into())),
        }
    }
}

/// The text with which at most `most` bytes begin.
fn valid_start(bytes: &[u8], most: usize) -> &str {
    bytes[..bytes.len().min(most)].utf8_chunks().next().map_or("", |chunk| chunk.valid())
}

impl<'a> LineReader<'a> for Trace<'a> {
    fn read_part(&mut self, part: &[u8]) -> usize {
        self.read(part, false)
    }

    fn finish(&mut self, rest: &[u8], line: u64) -> Result<Option<Outcome<'a>>, MatchError> {
        self.read(rest, true);
        match std::mem::replace(&mut self.place, self.line_start) {
            Place::Verdict | Place::Comment => return Ok(None),
            Place::NoVerdict => return Err(MatchError::NoVerdict(line)),
            Place::String => self.cursor.fail(Found::BadQuoting),
            Place::Word => {}
        }
        self.tests += 1;
        Ok(Some(Outcome { line, rejection: self.cursor.finish(), claim: self.claim.take() }))
    }

    fn is_cut(&self, whole: Option<&[u8]>) -> bool {
        let is_test = whole.is_none_or(|line| !line.trim_ascii_start().starts_with(b"//"));
        // A suite with no last line of its own may only have lost its line end to an editor.
        let breaks_off = self.promised > self.tests && whole.is_some_and(|it| self.breaks_off(it));
        is_test && (self.awaits_end || breaks_off)
    }

    fn end(&self) -> Result<(), MatchError> {
        match self.promised {
            promised if promised > self.tests => Err(MatchError::CutShort { promised }),
            _ => Ok(()),
        }
    }
}
