//! A buffer over a stream that, unlike `BufReader`, keeps unread bytes when it reads more.

use std::io::{ErrorKind, Read};
use std::ops::Range;

use super::MatchError;

const CHUNK: usize = 1 << 16;

pub(super) struct Window<R> {
    input: R,
    buffer: Vec<u8>,
    unread: Range<usize>,
    has_ended: bool,
}

impl<R: Read> Window<R> {
    /// No more than `carried` bytes may be left unread at a refill.
    pub(super) fn new(input: R, carried: usize) -> Self {
        Window { input, buffer: vec![0; CHUNK + carried], unread: 0..0, has_ended: false }
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.buffer[self.unread.clone()]
    }

    pub(super) fn consume(&mut self, count: usize) {
        self.unread.start += count;
    }

    /// Reads once. False at the end of the stream.
    pub(super) fn refill(&mut self) -> Result<bool, MatchError> {
        self.buffer.copy_within(self.unread.clone(), 0);
        self.unread = 0..self.unread.len();
        while !self.has_ended {
            match self.input.read(&mut self.buffer[self.unread.end..]) {
                Ok(0) => self.has_ended = true,
                Ok(count) => {
                    self.unread.end += count;
                    return Ok(true);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(MatchError::Read(error)),
            }
        }
        Ok(false)
    }

    /// Waits for more bytes only while those at hand leave the answer open.
    pub(super) fn starts_with(&mut self, mark: &[u8]) -> Result<bool, MatchError> {
        while self.bytes().len() < mark.len() && mark.starts_with(self.bytes()) && self.refill()? {}
        Ok(self.bytes().starts_with(mark))
    }
}
