//! Keeps users' text as text inside terminals and LaTeX.

use std::borrow::Cow;

use crate::quote::{escape_char, is_invisible};

/// The names of `α` to `ω`. TeX has a command for nearly each.
const GREEK: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu \
    nu xi omicron pi rho sigmaf sigma tau upsilon phi chi psi omega";

/// Text made safe for one line of a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_invisible) {
        return text.into();
    }
    let escape = |c: char| if is_invisible(c) { escape_char(c) } else { c.into() };
    text.chars().map(escape).collect::<String>().into()
}

/// Text for LaTeX's text mode, with no package. A character that its fonts lack is shown by number.
pub fn escape_latex(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut previous = ' ';
    for c in text.chars() {
        match c {
            // Only the typewriter font has these characters at their ASCII codes.
            '\\' | '{' | '}' | '$' | '^' | '_' | '~' | '"' | '<' | '>' | '|' => {
                escaped += &format!(r"\texttt{{\char{}}}", u32::from(c));
            }
            '#' | '%' | '&' => escaped.extend(['\\', c]),
            // `\\` would take these as its arguments.
            '[' | ']' | '*' => escaped.extend(['{', c, '}']),
            // These form ligatures with what comes before.
            '-' | '\'' | '`' | ',' if previous == c || c == '`' => escaped.extend(['{', '}', c]),
            ' ' if previous == ' ' => escaped += r"\ ",
            'Ð' | 'Þ' | 'ð' | 'þ' | '×' | '÷' => escaped += &latex_symbol(c),
            ' '..='~' | 'À'..='ÿ' => escaped.push(c),
            _ => escaped += &latex_symbol(c),
        }
        previous = c;
    }
    escaped
}

fn latex_symbol(c: char) -> String {
    let greek = |first: char| GREEK.split(' ').nth(c as usize - first as usize).unwrap_or_default();
    let command = match c {
        'ε' => "varepsilon".into(),
        'ς' => "varsigma".into(),
        'α'..='ω' if c != 'ο' => greek('α').into(),
        _ if "ΓΔΘΛΞΠΣΥΦΨΩ".contains(c) => {
            greek('Α')[..1].to_uppercase() + &greek('Α')[1..]
        }
        '∅' => "emptyset".into(),
        '…' => "ldots".into(),
        '→' => "rightarrow".into(),
        '·' => "cdot".into(),
        '×' => "times".into(),
        '÷' => "div".into(),
        _ => format!(r"langle\mathtt{{U{{+}}{:04X}}}\rangle", u32::from(c)),
    };
    format!(r"\ensuremath{{\{command}}}")
}
