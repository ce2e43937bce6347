//! The options that say how to learn.

use clap::builder::PossibleValue;
use nerode_analysis::Settings;
use nerode_automata::{Algorithm, Limits};

use super::one_of;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// The most states that one definition may have
    #[arg(long, value_name = "N", default_value_t = Limits::default().states, value_parser = count)]
    max_states: usize,
    /// The most working memory for one definition: MiB, or with a unit as in 4G
    #[arg(long, value_name = "SIZE", default_value_t = Limits::default().memory >> 20, value_parser = mebibytes)]
    max_memory: usize,
}

impl LimitArgs {
    pub fn limits(&self) -> Limits {
        Limits::new(self.max_states, self.max_memory.saturating_mul(1 << 20))
    }

    /// For the default algorithm.
    pub fn settings(&self) -> Settings {
        Settings { limits: self.limits(), ..Settings::default() }
    }
}

/// The parser of `--algorithm`.
pub fn algorithm() -> impl clap::builder::TypedValueParser<Value = &'static Algorithm> {
    one_of(&Algorithm::ALL, |algorithm| PossibleValue::new(algorithm.name()))
}

/// A positive number, perhaps with its digits in groups.
pub fn count(text: &str) -> Result<usize, String> {
    let number = text.replace(['_', ','], "").parse().ok().filter(|&number| number > 0);
    number.ok_or_else(|| "expected a whole number above 0".into())
}

fn mebibytes(text: &str) -> Result<usize, String> {
    let (digits, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let factor = match &*unit.to_ascii_uppercase() {
        "" | "M" | "MB" | "MIB" => 1,
        "G" | "GB" | "GIB" => 1024,
        _ => return Err("expected a size such as 512M or 4G".into()),
    };
    Ok(count(digits.trim())?.saturating_mul(factor))
}
