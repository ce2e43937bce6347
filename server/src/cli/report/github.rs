//! Diagnostics as the workflow commands of GitHub Actions.

use nerode_analysis::Diagnostic;

use super::{Format, Region, place, portable_name};
use crate::cli::Error;
use crate::cli::output::to_stdout;

pub const FORMAT: Format =
    Format { name: "github", description: "annotations for GitHub Actions", print };

fn print(diagnostics: &[Diagnostic]) -> Result<(), Error> {
    to_stdout(|out| {
        diagnostics.iter().try_for_each(|found| Ok(writeln!(out, "{}", command(found))?))
    })
}

fn command(diagnostic: &Diagnostic) -> String {
    let Region { line, column, end_line, end_column } =
        Region::new(&diagnostic.source, diagnostic.span);
    let file = escape_property(&portable_name(&diagnostic.source));
    // GitHub takes columns only for a single line.
    let columns = if line == end_line {
        format!(",col={column},endColumn={end_column}")
    } else {
        String::new()
    };
    // The log shows only the message, so that names the place too.
    let mut message =
        format!("{}: {}", place(&diagnostic.source, diagnostic.span), diagnostic.message);
    for related in &diagnostic.related {
        message += &format!("\n{}: {}", place(&related.source, related.span), related.message);
    }
    message.extend(diagnostic.help.iter().map(|help| format!("\nhelp: {help}")));
    format!(
        "::{} file={file},line={line},endLine={end_line}{columns},title={}::{}",
        diagnostic.severity().as_str(),
        diagnostic.code,
        escape_data(&message)
    )
}

fn escape_data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn escape_property(text: &str) -> String {
    escape_data(text).replace(':', "%3A").replace(',', "%2C")
}
