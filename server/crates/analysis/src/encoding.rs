//! Between bytes and text. Text is UTF-8, unless a byte-order mark says UTF-16.

use std::io::{self, BufRead, Read};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Bytes that are no text in the encoding that they were read in.
#[derive(Debug)]
pub struct Malformed {
    pub(crate) encoding: &'static str,
    /// The line of the first bad byte, counted from 1.
    pub(crate) line: usize,
}

/// How a file encodes its text, so that it can be written back alike.
#[derive(Clone, Copy, Debug, Default)]
pub struct Encoding {
    /// What its byte-order mark says, if it has one.
    marked: Option<&'static encoding_rs::Encoding>,
}

impl Encoding {
    /// The text of a whole file, without its byte-order mark.
    pub(crate) fn decode(bytes: Vec<u8>) -> Result<(String, Encoding), Malformed> {
        let bytes = match String::from_utf8(bytes) {
            // The usual case needs no copy.
            Ok(text) if !text.starts_with('\u{feff}') => return Ok((text, Encoding::default())),
            other => other.map_or_else(|error| error.into_bytes(), String::into_bytes),
        };
        let marked = encoding_rs::Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
        match UTF_8.decode(&bytes) {
            (text, _, false) => Ok((text.into_owned(), Encoding { marked })),
            (text, encoding, true) => {
                let valid = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
                let line = 1 + valid.matches('\n').count();
                Err(Malformed { line, encoding: encoding.name() })
            }
        }
    }

    /// The bytes of a whole file with this text.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = [self.marked.map_or("", |_| "\u{feff}"), text].concat();
        // encoding_rs writes no UTF-16.
        match self.marked {
            Some(it) if it == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some(it) if it == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into_bytes(),
        }
    }
}

/// A stream of any length as UTF-8, without its byte-order mark. Bytes that are not UTF-8 pass.
pub fn decode_stream<'a>(mut stream: impl BufRead + 'a) -> io::Result<Box<dyn Read + 'a>> {
    // The decoder waits for three bytes, so a shorter first line on a pipe would get no answer.
    if stream.fill_buf()?.first().is_some_and(u8::is_ascii) {
        return Ok(Box::new(stream));
    }
    Ok(Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(stream)))
}
