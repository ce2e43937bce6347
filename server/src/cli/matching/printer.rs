//! Counts and writes outcomes. Millions come each second, so lines are made without `format!`.

use std::io::{self, Write};

use nerode_conformance::{LineSink, Outcome};

use super::wording::Wording;
use crate::cli::output::BUFFER_SIZE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Show {
    All,
    Failures,
    Nothing,
}

pub struct Printer<'a, 'o> {
    pub passed: u64,
    pub failed: u64,
    pub is_suite: bool,
    wording: Wording<'a>,
    show: Show,
    pending: Vec<u8>,
    out: &'o mut dyn Write,
}

impl<'a, 'o> Printer<'a, 'o> {
    pub fn new(wording: Wording<'a>, show: Show, out: &'o mut dyn Write) -> Self {
        Printer { passed: 0, failed: 0, is_suite: false, wording, show, pending: Vec::new(), out }
    }
}

impl<'a> LineSink<'a> for Printer<'a, '_> {
    #[inline]
    fn take(&mut self, outcome: Outcome<'a>) -> io::Result<()> {
        let passes = outcome.passes();
        self.passed += u64::from(passes);
        self.failed += u64::from(!passes);
        self.is_suite = outcome.claim.is_some();
        if self.show == Show::All || self.show == Show::Failures && !passes {
            self.wording.write(outcome, &mut self.pending);
        }
        if self.pending.len() >= BUFFER_SIZE { self.pause() } else { Ok(()) }
    }

    fn pause(&mut self) -> io::Result<()> {
        self.out.write_all(&self.pending)?;
        self.pending.clear();
        self.out.flush()
    }
}
