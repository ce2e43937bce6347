//! What must hold for any text. Each check panics where it does not.

mod reader;
mod spec;

use nerode_syntax::Span;

pub use reader::check_reader;
pub use spec::{check_formatter, check_parser};

fn check_span(text: &str, span: Span) {
    assert!(text.get(span.range()).is_some(), "{span:?} is not a piece of the text");
}

fn check_message(message: &str) {
    assert!(!message.is_empty() && !message.contains(char::is_control), "unprintable: {message:?}");
}
