//! Lines in which each character is a symbol.

use super::cursor::Cursor;
use super::{Found, LineReader, MatchError, Outcome};

pub(super) struct Text<'a>(pub(super) Cursor<'a>);

impl<'a> LineReader<'a> for Text<'a> {
    #[inline]
    fn read_part(&mut self, part: &[u8]) -> usize {
        if self.0.has_failed() { part.len() } else { self.0.step_text(part) }
    }

    #[inline]
    fn finish(&mut self, rest: &[u8], line: u64) -> Result<Option<Outcome<'a>>, MatchError> {
        if let Some(&byte) = rest.get(self.read_part(rest)) {
            self.0.fail(Found::BadByte(byte));
        }
        Ok(Some(Outcome { line, rejection: self.0.finish(), claim: None }))
    }
}
