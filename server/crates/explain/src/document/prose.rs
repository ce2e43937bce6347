//! Sentences in which the user's words stay apart from ours, so that each format can escape them.

use std::fmt;

use serde::{Serialize, Serializer};

/// Comes before and after code. A user's text is spelled without control characters, so never has it.
const DELIMITER: char = '\u{1f}';

/// Text that was formatted with [`Code`] around whatever came from the user.
#[derive(Clone, Debug, Default)]
pub(crate) struct Prose(pub(crate) String);

/// A spelled word or name.
pub(crate) struct Code<T>(pub(crate) T);

impl Prose {
    /// Text and code in turn, starting with text.
    fn pieces(&self) -> impl Iterator<Item = &str> {
        self.0.split(DELIMITER)
    }

    /// The whole, with one function for our text and one for code.
    pub(crate) fn render(
        &self,
        text: impl Fn(&str) -> String,
        code: impl Fn(&str) -> String,
    ) -> String {
        let render = |(at, piece)| if at % 2 == 0 { text(piece) } else { code(piece) };
        self.pieces().enumerate().map(render).collect()
    }

    /// The whole, with code in backticks.
    pub(crate) fn plain(&self) -> String {
        self.0.replace(DELIMITER, "`")
    }

    /// The parts between which a line may break: at the spaces outside code.
    pub(crate) fn words(&self) -> impl Iterator<Item = Self> {
        let mut is_code = false;
        let is_break = move |c| {
            is_code ^= c == DELIMITER;
            c == ' ' && !is_code
        };
        self.0.split(is_break).map(|word| Self(word.into()))
    }
}

impl Serialize for Prose {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.pieces())
    }
}

impl<T: fmt::Display> fmt::Display for Code<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{DELIMITER}{}{DELIMITER}", self.0)
    }
}

/// The form of a word that fits a count.
pub(super) fn agree<'a>(count: usize, one: &'a str, many: &'a str) -> &'a str {
    if count == 1 { one } else { many }
}
