//! Cuts the input into messages. tower-lsp ends the session at the first one that it cannot read.

use std::io::{self, BufRead, Read};

use tower_lsp::jsonrpc::{ErrorCode, Id};

use super::body::{self, Body};

/// A file of the largest size fits, unless most of it needs escapes.
const MAX_BODY: u64 = 4 * nerode_analysis::MAX_FILE_SIZE as u64;
const MAX_HEADER_LINE: u64 = 1 << 16;

/// The bodies up to `exit` or the end of the input, each of which tower-lsp can read.
pub struct Reader<R> {
    input: R,
}

impl<R: BufRead> Reader<R> {
    pub fn new(input: R) -> Self {
        Reader { input }
    }

    /// Reads up to the start of a body, past any stray text.
    fn content_length(&mut self) -> Option<u64> {
        let mut length = None;
        let mut line = Vec::new();
        loop {
            line.clear();
            if self.input.by_ref().take(MAX_HEADER_LINE).read_until(b'\n', &mut line).ok()? == 0 {
                return None;
            }
            let text = String::from_utf8_lossy(&line).to_ascii_lowercase();
            // The rest of a body whose length was wrong may stand before the header.
            if let Some((_, number)) = text.rsplit_once("content-length:") {
                length = number.trim().parse().ok();
            } else if length.is_some() && text.trim().is_empty() {
                return length;
            }
        }
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        let length = self.content_length()?;
        let mut content = self.input.by_ref().take(length);
        if length > MAX_BODY {
            io::copy(&mut content, &mut io::sink()).ok()?;
            let reason = format!("the message is larger than {} MiB", MAX_BODY >> 20);
            return Some(body::refusal(Id::Null, ErrorCode::ParseError, reason));
        }
        let mut bytes = Vec::with_capacity(length as usize);
        content.read_to_end(&mut bytes).ok().filter(|&read| read as u64 == length)?;
        match body::check(bytes) {
            Body::Message(text) => Some(text),
            Body::Exit => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_oversized_body_is_skipped_and_refused() {
        let header = format!("Content-Length: {}\r\n\r\n", MAX_BODY + 1);
        let next = r#"{"jsonrpc":"2.0","method":"next"}"#;
        let tail = format!("Content-Length: {}\r\n\r\n{next}", next.len());
        let input = header.as_bytes().chain(io::repeat(b' ').take(MAX_BODY + 1));
        let bodies: Vec<_> =
            Reader::new(io::BufReader::new(input.chain(tail.as_bytes()))).collect();
        assert!(bodies[0].contains("larger than 256 MiB"));
        assert_eq!(bodies[1..], [next]);
    }
}
