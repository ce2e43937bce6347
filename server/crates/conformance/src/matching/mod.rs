//! Runs each line of a stream through a DFA, in memory that does not grow with the stream.

mod cursor;
mod lines;
mod suite;
mod window;

use std::io::{self, Read};

use nerode_automata::{Dfa, StateId, SymbolSet};
use nerode_notation::{WordReader, valid_start};

use crate::SUITE_MARK;
use cursor::Cursor;
use lines::{EventLines, TextLines};
use suite::SuiteLines;
use window::Window;

/// How a line spells a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineFormat {
    /// Each character is a symbol.
    Text,
    /// Names between blanks, with quotes as in a spec: `open 'SYN+ACK' "abc"`.
    Events,
    /// `accept` or `reject`, and then a word as in [`Self::Events`]. Blank lines and comments are skipped.
    Suite,
}

impl LineFormat {
    /// The format in which people would write the words of this DFA.
    pub fn usual_for(dfa: &Dfa) -> LineFormat {
        // With no `alphabet` line, events come with any import, whether they are used or not.
        let is_unlisted = SymbolSet::all_chars().is_subset(dfa.alphabet());
        let symbols = if is_unlisted { &dfa.used_symbols() } else { dfa.alphabet() };
        if symbols.events().is_empty() { LineFormat::Text } else { LineFormat::Events }
    }
}

/// What became of one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome<'a> {
    /// Its number, counted from 1.
    pub line: u64,
    /// Where it went wrong, unless it is accepted.
    pub rejection: Option<Rejection<'a>>,
    /// In a suite, whether the line says that it is accepted.
    pub claim: Option<bool>,
}

/// The first place from which no word of the language goes on as the line does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection<'a> {
    /// How many symbols were fine.
    pub read: u64,
    /// The state after those.
    pub state: StateId,
    /// What came next.
    pub found: Found<'a>,
}

/// What stands where a line goes wrong.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Found<'a> {
    /// The line ends too soon.
    End,
    /// A character, which need not be in the alphabet.
    Char(char),
    /// An event of the alphabet.
    Event(&'a str),
    /// A name that is not in the alphabet, or the start of a long one.
    Unknown(Box<str>),
    /// A byte that is no part of a UTF-8 character.
    BadByte(u8),
    /// A quote that is not closed, or an unknown escape.
    BadQuoting,
}

impl Outcome<'_> {
    /// Whether the line is accepted or, in a suite, has the verdict that it claims.
    #[inline]
    pub fn passes(&self) -> bool {
        match self.rejection.as_ref().map(|rejection| &rejection.found) {
            None => self.claim != Some(false),
            // A test that cannot be read shows nothing.
            Some(Found::BadByte(_) | Found::BadQuoting) => false,
            Some(_) => self.claim == Some(false),
        }
    }
}

/// The first bytes of a suite in JSON lines.
const JSON_SUITE_STARTS: [&[u8]; 2] =
    [br#"{"accepted":true,"word":["#, br#"{"accepted":false,"word":["#];

/// A line of up to this many bytes is read only once it has ended, so that a cut in it can be seen.
const SHORT_LINE: usize = 1024;

/// Takes the outcomes.
pub trait LineSink<'a> {
    /// Called for each line in turn.
    fn take(&mut self, outcome: Outcome<'a>) -> io::Result<()>;

    /// Called before each read, which may wait: the time to flush.
    fn pause(&mut self) -> io::Result<()>;
}

/// Why not every line has an outcome.
#[derive(Debug)]
pub enum MatchError {
    /// The input failed.
    Read(io::Error),
    /// The input is a suite in JSON lines, whose lines are no words.
    JsonSuite,
    /// The line with this number is in a suite, but does not begin with a verdict.
    NoVerdict(u64),
    /// A suite has fewer tests than its first line says.
    CutShort {
        /// How many it should have.
        promised: u64,
    },
    /// The line with this number is the last of a suite, and seems to be only a part of a test.
    CutInLine(u64),
    /// The line with this number begins a suite, but those above it were taken for words.
    LateSuite(u64),
    /// The first line is the heading of a suite, but for no-break spaces or a terminal's colour codes.
    GarbledSuite,
    /// The sink failed.
    Write(io::Error),
}

/// Gives `sink` the outcome of each line of `input`, in UTF-8. Lines end as in a spec: at LF, CRLF or CR.
///
/// With no `format`, a stream that has [`SUITE_MARK`] after nothing but comments and blank lines
/// is a suite, and any other is in the format that is usual for the DFA.
pub fn match_lines<'a>(
    dfa: &'a Dfa,
    format: Option<LineFormat>,
    input: impl Read,
    sink: &mut impl LineSink<'a>,
) -> Result<(), MatchError> {
    let words = WordReader::new(dfa.alphabet());
    let mut window = Window::new(input, words.lookahead().max(SHORT_LINE));
    let is_guess = format.is_none();
    let format = match format {
        Some(format) => format,
        None if window.starts_with(SUITE_MARK.as_bytes())? || has_heading(window.bytes()) => {
            LineFormat::Suite
        }
        None if has_garbled_heading(window.bytes()) => return Err(MatchError::GarbledSuite),
        None => LineFormat::usual_for(dfa),
    };
    let cursor = Cursor::new(dfa);
    match format {
        LineFormat::Text => read_lines(TextLines(cursor), window, is_guess, sink),
        LineFormat::Events => read_lines(EventLines(cursor, words), window, is_guess, sink),
        LineFormat::Suite => read_lines(SuiteLines::new(cursor, words), window, false, sink),
    }
}

/// Does not wait for more bytes: a blank first line may be a word from a program that waits for
/// its verdict.
fn has_heading(bytes: &[u8]) -> bool {
    let lines = bytes.split(|byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii_start);
    let mut comments = lines.take_while(|line| line.is_empty() || line.starts_with(b"//"));
    comments.any(|line| line.starts_with(SUITE_MARK.as_bytes()))
}

/// Whether the text would begin with [`SUITE_MARK`], with plain spaces and no colour codes.
fn has_garbled_heading(bytes: &[u8]) -> bool {
    let text =
        valid_start(&bytes[..bytes.len().min(SHORT_LINE)]).replace(['\u{a0}', '\u{202f}'], " ");
    // A colour code is `ESC [`, numbers, and `m`.
    let mut parts = text.split("\x1b[");
    let first = parts.next().into_iter();
    let plain: String =
        first.chain(parts.filter_map(|part| Some(part.split_once('m')?.1))).collect();
    plain.starts_with(SUITE_MARK)
}

/// Fails if a line that would be taken for a word shows that the input is a suite.
#[inline]
fn refuse_suite(start: &[u8], line: u64) -> Result<(), MatchError> {
    match start.trim_ascii_start() {
        text @ [b'/', ..] if text.starts_with(SUITE_MARK.as_bytes()) => {
            Err(MatchError::LateSuite(line))
        }
        text @ [b'{', ..] if JSON_SUITE_STARTS.iter().any(|start| text.starts_with(start)) => {
            Err(MatchError::JsonSuite)
        }
        _ => Ok(()),
    }
}

/// Reads one format, a piece of a line at a time.
trait LineReader<'a> {
    /// Reads from a line that may go on, and says how many bytes it took. The rest comes again.
    fn read_part(&mut self, part: &[u8]) -> usize;

    /// Reads the rest of a line, and makes ready for the next. `None` if the line holds no word.
    fn finish(&mut self, rest: &[u8], line: u64) -> Result<Option<Outcome<'a>>, MatchError>;

    /// Whether a last line with no line end is only a part. `whole` is that line, if it is short.
    fn is_cut(&self, _whole: Option<&[u8]>) -> bool {
        false
    }

    /// Fails if more lines should have come.
    fn end(&self) -> Result<(), MatchError> {
        Ok(())
    }
}

fn read_lines<'a>(
    mut reader: impl LineReader<'a>,
    mut window: Window<impl Read>,
    may_be_suite: bool,
    sink: &mut impl LineSink<'a>,
) -> Result<(), MatchError> {
    let (mut line, mut is_in_line, mut follows_cr) = (1, false, false);
    loop {
        let (bytes, mut start) = (window.bytes(), 0);
        for end in memchr::memchr2_iter(b'\n', b'\r', bytes) {
            let completes_crlf = follows_cr && end == start && !is_in_line && bytes[end] == b'\n';
            if !completes_crlf {
                if may_be_suite && !is_in_line {
                    refuse_suite(&bytes[start..end], line)?;
                }
                if let Some(outcome) = reader.finish(&bytes[start..end], line)? {
                    sink.take(outcome).map_err(MatchError::Write)?;
                }
                line += 1;
            }
            (start, is_in_line, follows_cr) = (end + 1, false, bytes[end] == b'\r');
        }
        if may_be_suite && !is_in_line {
            refuse_suite(&bytes[start..], line)?;
        }
        is_in_line |= bytes.len() - start > SHORT_LINE;
        let taken = if is_in_line { reader.read_part(&bytes[start..]) } else { 0 };
        window.consume(start + taken);
        sink.pause().map_err(MatchError::Write)?;
        if !window.refill()? {
            break;
        }
    }
    let rest = window.bytes();
    let is_open = is_in_line || !rest.is_empty();
    if is_open && reader.is_cut((!is_in_line).then_some(rest)) {
        return Err(MatchError::CutInLine(line));
    }
    if is_open && let Some(outcome) = reader.finish(rest, line)? {
        sink.take(outcome).map_err(MatchError::Write)?;
    }
    sink.pause().map_err(MatchError::Write)?;
    reader.end()
}
