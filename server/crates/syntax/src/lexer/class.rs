//! Finds the end of a class where `regex-syntax` finds it.

const POSIX_NAMES: [&str; 14] = [
    "alnum", "alpha", "ascii", "blank", "cntrl", "digit", "graph", "lower", "print", "punct",
    "space", "upper", "word", "xdigit",
];

/// How far to look for the end of a class whose inner `[` may be a literal. Without a bound,
/// a line full of `[` would take quadratic time.
const NESTED_LOOKAHEAD: usize = 400;

/// The extent of a class.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Class {
    pub length: usize,
    /// The offset of the first `[` that most engines take for a literal, and `regex-syntax` for a nested class.
    pub doubtful_bracket: Option<usize>,
}

/// How to read a doubtful `[`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reading {
    Literal,
    Nested,
}

/// Scans the class at the start of `text`, if it closes on its line.
pub(crate) fn scan(text: &str) -> Option<Class> {
    let mut doubtful_bracket = None;
    let length = read(text, Reading::Literal, |offset| _ = doubtful_bracket.get_or_insert(offset))?;
    let nested_length = doubtful_bracket.and_then(|_| {
        let tail = &text[length..text.floor_char_boundary(length + NESTED_LOOKAHEAD)];
        let reach = length + tail.find(['/', ' ', '"', '\'']).unwrap_or(tail.len());
        read(&text[..reach], Reading::Nested, |_| ())
    });
    Some(Class { length: nested_length.unwrap_or(length), doubtful_bracket })
}

/// The length of the class at the start of `text` under one reading. `doubt` sees the offset of each doubtful `[`.
pub(crate) fn read(text: &str, reading: Reading, mut doubt: impl FnMut(usize)) -> Option<usize> {
    let mut rest = after_opening(text);
    let mut depth = 1;
    let mut after_operator = false;
    while depth > 0 {
        let operand_expected = std::mem::take(&mut after_operator);
        rest = match rest.as_bytes() {
            [b']', ..] => {
                depth -= 1;
                &rest[1..]
            }
            [b'[', ..] if let Some(after) = after_posix_class(rest) => after,
            [b'[', ..] => {
                if !operand_expected {
                    doubt(text.len() - rest.len());
                }
                let nests = operand_expected || reading == Reading::Nested;
                depth += usize::from(nests);
                if nests { after_opening(rest) } else { after_range(rest)? }
            }
            [b'&', b'&', ..] | [b'-', b'-', ..] => {
                after_operator = true;
                rest[2..].trim_start_matches(' ')
            }
            [b'~', b'~', ..] => &rest[2..],
            _ => after_range(rest)?,
        };
    }
    Some(text.len() - rest.len())
}

/// Skips `[`, a `^`, and the dashes or the one `]` that are literals there.
fn after_opening(text: &str) -> &str {
    let rest = text[1..].strip_prefix('^').unwrap_or(&text[1..]);
    rest.strip_prefix(']').unwrap_or_else(|| rest.trim_start_matches('-'))
}

fn after_posix_class(text: &str) -> Option<&str> {
    let name = text.strip_prefix("[:")?;
    let name = name.strip_prefix('^').unwrap_or(name);
    POSIX_NAMES.iter().find_map(|known| name.strip_prefix(known)?.strip_prefix(":]"))
}

/// Skips one character or one range, whose end may be a literal `[`.
fn after_range(text: &str) -> Option<&str> {
    let rest = after_character(text)?;
    match rest.strip_prefix('-') {
        Some(end) if !end.starts_with([']', '-']) => after_character(end),
        _ => Some(rest),
    }
}

fn after_character(text: &str) -> Option<&str> {
    let on_line = |character| !matches!(character, '\n' | '\r');
    let Some(escape) = text.strip_prefix('\\') else { return text.strip_prefix(on_line) };
    let rest = escape.strip_prefix(on_line)?;
    let most_digits = match escape.as_bytes()[0] {
        b'p' | b'P' => 1,
        b'x' => 2,
        b'u' => 4,
        b'U' => 8,
        _ => return Some(rest),
    };
    if let Some(braced) = rest.strip_prefix('{') {
        let after = braced.trim_start_matches(|next: char| {
            next.is_ascii_alphanumeric() || "_-=:! ".contains(next)
        });
        return Some(after.strip_prefix('}').unwrap_or(after));
    }
    Some(&rest[rest.bytes().take(most_digits).take_while(u8::is_ascii_alphanumeric).count()..])
}
