//! Lines that are each a word: its characters, or the names of its symbols.

use nerode_notation::{WordReader, WordSink};

use super::cursor::Cursor;
use super::{LineReader, MatchError, Outcome};

pub(super) struct TextLines<'a>(pub(super) Cursor<'a>);

impl<'a> LineReader<'a> for TextLines<'a> {
    #[inline]
    fn read_part(&mut self, part: &[u8]) -> usize {
        if self.0.has_failed() { part.len() } else { self.0.step_text(part) }
    }

    #[inline]
    fn finish(&mut self, rest: &[u8], line: u64) -> Result<Option<Outcome<'a>>, MatchError> {
        if !self.0.has_failed() {
            self.0.text(rest);
        }
        Ok(Some(Outcome { line, rejection: self.0.finish(), claim: None }))
    }
}

pub(super) struct EventLines<'a>(pub(super) Cursor<'a>, pub(super) WordReader<'a>);

impl<'a> LineReader<'a> for EventLines<'a> {
    fn read_part(&mut self, part: &[u8]) -> usize {
        self.1.read_part(part, &mut self.0)
    }

    #[inline]
    fn finish(&mut self, rest: &[u8], line: u64) -> Result<Option<Outcome<'a>>, MatchError> {
        self.1.finish(rest, &mut self.0);
        Ok(Some(Outcome { line, rejection: self.0.finish(), claim: None }))
    }
}
