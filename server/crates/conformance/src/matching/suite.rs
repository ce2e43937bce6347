//! The lines of a suite: tests, each a verdict and a word, and the comments that frame them.

use nerode_automata::Symbol;
use nerode_notation::{WordReader, valid_start};

use super::cursor::Cursor;
use super::{LineReader, MatchError, Outcome};
use crate::{SUITE_END, SUITE_MARK, verdict_word};

/// What the beginning of a line makes it.
#[derive(Clone, Copy)]
enum Line {
    Blank,
    Comment,
    Test { claim: bool },
    NoVerdict,
}

pub(super) struct SuiteLines<'a> {
    cursor: Cursor<'a>,
    words: WordReader<'a>,
    line: Line,
    /// How many tests the headings so far say there are, and how many there were.
    promised: u64,
    tests: u64,
    /// Whether the last heading announces a `// end` that has not come yet.
    awaits_end: bool,
}

impl<'a> SuiteLines<'a> {
    pub(super) fn new(cursor: Cursor<'a>, words: WordReader<'a>) -> Self {
        SuiteLines { cursor, words, line: Line::Blank, promised: 0, tests: 0, awaits_end: false }
    }

    /// Reads the verdict or comment that begins the line, if that is still to do, and returns what
    /// follows. With at most `spare` bytes after the blanks, it waits for more.
    #[inline]
    fn read_beginning<'b>(&mut self, bytes: &'b [u8], spare: usize) -> &'b [u8] {
        let Line::Blank = self.line else { return bytes };
        let rest = &bytes[bytes.iter().take_while(|&&byte| self.words.separates(byte)).count()..];
        if rest.len() <= spare {
            return rest;
        }
        for claim in [true, false] {
            if let Some(word) = rest.strip_prefix(verdict_word(claim).as_bytes())
                && word.first().is_none_or(|&byte| self.words.separates(byte))
            {
                self.line = Line::Test { claim };
                return word;
            }
        }
        self.line = if rest.starts_with(b"//") { self.read_comment(rest) } else { Line::NoVerdict };
        &[]
    }

    /// Suites may be joined, so any comment may be a heading.
    fn read_comment(&mut self, rest: &[u8]) -> Line {
        let text = valid_start(&rest[..rest.len().min(self.words.lookahead())]).trim_end();
        let heading = text.strip_prefix(SUITE_MARK);
        if heading.is_some() || text == SUITE_END {
            self.awaits_end = heading.is_some_and(|heading| heading.ends_with(SUITE_END));
        }
        let count =
            heading.and_then(|text| text.strip_prefix(": ")?.split(' ').next()?.parse().ok());
        self.promised = self.promised.saturating_add(count.unwrap_or(0));
        Line::Comment
    }

    /// Whether a test seems cut off: it ends in a blank, its verdict, an open quote or half a name.
    fn breaks_off(&self, line: &[u8]) -> bool {
        let Ok(text) = str::from_utf8(line) else { return true };
        let Some((_, last)) = text.trim_start().rsplit_once([' ', '\t']) else { return true };
        let alphabet = self.cursor.dfa.alphabet();
        let is_half = !alphabet.contains(&Symbol::named(last))
            && alphabet.events().iter().any(|event| event.starts_with(last));
        last.is_empty() || is_half || WordReader::new(alphabet).whole(text).is_none()
    }
}

impl<'a> LineReader<'a> for SuiteLines<'a> {
    fn read_part(&mut self, part: &[u8]) -> usize {
        let rest = self.read_beginning(part, self.words.lookahead());
        let unread = match self.line {
            Line::Blank => rest.len(),
            Line::Test { .. } => rest.len() - self.words.read_part(rest, &mut self.cursor),
            Line::Comment | Line::NoVerdict => 0,
        };
        part.len() - unread
    }

    fn finish(&mut self, rest: &[u8], line: u64) -> Result<Option<Outcome<'a>>, MatchError> {
        let word = self.read_beginning(rest, 0);
        match std::mem::replace(&mut self.line, Line::Blank) {
            Line::Blank | Line::Comment => Ok(None),
            Line::NoVerdict => Err(MatchError::NoVerdict(line)),
            Line::Test { claim } => {
                self.words.finish(word, &mut self.cursor);
                self.tests += 1;
                Ok(Some(Outcome { line, rejection: self.cursor.finish(), claim: Some(claim) }))
            }
        }
    }

    fn is_cut(&self, whole: Option<&[u8]>) -> bool {
        let is_test = whole.is_none_or(|line| !line.trim_ascii_start().starts_with(b"//"));
        // In a suite with no `// end`, a last test may be whole and only lack its line end.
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
