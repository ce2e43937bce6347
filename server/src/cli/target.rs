//! `TARGET`: the language that a command works on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::PossibleValue;
use nerode_analysis::{Analysis, DefinitionId, Diagnostic, Effort, Errors, Settings, Source, Spec};
use nerode_automata::{Budget, Learned, Stop};
use nerode_formats::{Labels, READERS, ReadOptions, Reader};
use nerode_notation::list_up_to;

use super::progress::Progress;
use super::{Error, files, leak, one_of, report};
use crate::host::disk;

/// What messages call the text of `-e`.
const EXPRESSION: &str = "<expression>";
/// How many definitions a message offers.
const LISTED_NAMES: usize = 12;

#[derive(clap::Args)]
pub struct TargetArgs {
    /// FILE for its last definition, FILE::Name, a .jff, .dot or .att file, or - for standard input
    #[arg(required_unless_present = "expression")]
    pub target: Option<PathBuf>,
    /// An expression, which sees the definitions and the last alphabet of FILE if one is given
    #[arg(short, long, value_name = "EXPR", allow_hyphen_values = true)]
    pub expression: Option<String>,
    #[command(flatten)]
    pub read: ReadArgs,
}

impl TargetArgs {
    /// Reads the target, and all that it imports. Nothing is learned yet.
    pub fn open(&self, settings: Settings) -> Result<&'static Selected, Error> {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        crate::host::heap::prepare_for_one_job();
        let (path, name) = self.target.as_deref().map(split_name).unzip();
        let file = path.map(|path| self.read.only_spec(path)).transpose()?;
        let (spec, id) = match (&self.expression, &file, name.flatten()) {
            (Some(text), _, None) => expression(text, file.as_ref())?,
            (None, Some(file), name) => (Arc::clone(file), definition(file, name)?),
            _ => return Err(Error::Trouble("give FILE::Name or -e, not both".into())),
        };
        Ok(leak(Selected { analysis: Analysis::new(spec, &Arc::default(), settings), id }))
    }
}

/// The choices that another tool's file leaves open.
#[derive(clap::Args)]
pub struct ReadArgs {
    /// The start state of another tool's file
    #[arg(long, value_name = "STATE", help_heading = FOREIGN)]
    start: Option<String>,
    /// How to read a label such as `ab,c` in another tool's file
    #[arg(long, value_name = "READING", help_heading = FOREIGN,
        value_parser = one_of(&Labels::ALL, |labels| PossibleValue::new(labels.name())))]
    labels: Option<&'static Labels>,
    /// The format of standard input, or of a file whose extension does not tell
    #[arg(long, value_name = "FORMAT", help_heading = FOREIGN,
        value_parser = one_of(READERS, |reader| PossibleValue::new(reader.extensions[0])))]
    from: Option<&'static Reader>,
}

const FOREIGN: &str = "Other tools' files";

impl ReadArgs {
    pub fn options(&self) -> ReadOptions {
        ReadOptions { start: self.start.clone(), labels: self.labels.copied() }
    }

    /// The reader of a file, unless it is a spec.
    pub fn reader(&self, path: &Path) -> Option<&'static Reader> {
        Reader::for_path(path).or(self.from.filter(|_| !nerode_analysis::is_spec(path)))
    }

    /// Reads a spec or another tool's file.
    pub fn spec(&self, path: &Path) -> Result<Arc<Spec>, Error> {
        match self.reader(path) {
            Some(reader) => Ok(Spec::foreign(files::load(path)?, reader, &self.options())),
            None => files::spec(path),
        }
    }

    /// Reads the one file that these options can be meant for.
    pub fn only_spec(&self, path: &Path) -> Result<Arc<Spec>, Error> {
        if self.reader(path).is_none() && self.options() != ReadOptions::default() {
            let path = path.display();
            let message = format!(
                "--start and --labels are for other tools' files, and {path} is read as a spec"
            );
            return Err(Error::Trouble(message));
        }
        self.spec(path)
    }
}

/// The definition that the arguments select, ready to be learned.
pub struct Selected {
    pub analysis: Analysis,
    pub id: DefinitionId,
}

impl Selected {
    pub fn name(&self) -> &str {
        &self.analysis.spec()[self.id].name
    }

    /// What messages call it: its name, or the file if another tool wrote that.
    pub fn title(&self) -> &str {
        let spec = self.analysis.spec();
        if spec.is_foreign() { spec.source().name() } else { self.name() }
    }

    /// Learns it, and prints the warnings that it may not say what its author meant.
    pub fn tell_doubts(&self) -> Result<(), Error> {
        let doubts = self.with_progress(|effort, _| self.analysis.doubts(self.id, effort))?;
        report::tell_diagnostics(doubts.iter());
        Ok(())
    }

    /// The minimal DFA.
    pub fn learn(&self) -> Result<Arc<Learned>, Error> {
        self.with_progress(|effort, _| Ok(self.analysis.learn(self.id, effort)?))
    }

    /// Runs work that learns and prints nothing, under the limits and with a progress bar.
    pub fn with_progress<T>(&self, work: impl FnOnce(&Effort, &Budget) -> T) -> T {
        let (progress, limits) = (Progress::default(), self.analysis.settings().limits);
        let effort = Effort::full(&progress.monitor);
        let title = format!("Learning {}", self.title());
        progress.show(&title, limits.states, || work(&effort, &self.analysis.budget(&effort)))
    }

    /// The error for work on this target that met a limit.
    pub fn stopped(&self, stop: Stop) -> Error {
        Error::Refused(format!("`{}` {stop}", self.name()))
    }
}

/// `FILE::Name` as its parts. A file that really has such a name wins.
pub fn split_name(target: &Path) -> (&Path, Option<&str>) {
    match target.to_str().and_then(|text| text.rsplit_once("::")) {
        Some((file, name)) if !disk::exists(target) => (file.as_ref(), Some(name)),
        _ => (target, None),
    }
}

/// An expression as the last definition of a spec of its own.
pub fn expression(
    text: &str,
    after: Option<&Arc<Spec>>,
) -> Result<(Arc<Spec>, DefinitionId), Error> {
    after.map(|file| refuse_stray_lines(file)).transpose()?;
    let spec = Spec::expression(Source::unsaved(EXPRESSION, text), after);
    definition(&spec, None).map(|id| (spec, id))
}

/// The definition with this name, or else the last one.
pub fn definition(spec: &Spec, name: Option<&str>) -> Result<DefinitionId, Error> {
    refuse_stray_lines(spec)?;
    let found = name.map_or(spec.last_definition(), |name| spec.definition_named(name));
    if found.is_none() {
        // A statement that could not be read may have been the definition that was meant.
        let is_in_an_item = |error: &Diagnostic| spec.item_at(error.span.start).is_some();
        let unread = spec.diagnostics().iter().filter(|it| it.is_error() && !is_in_an_item(it));
        let unread: Errors = unread.cloned().collect();
        if !unread.is_empty() {
            return Err(Error::Invalid(unread));
        }
    }
    found.ok_or_else(|| {
        let (file, count) = (spec.source().name(), spec.definitions().len());
        let names = list_up_to(LISTED_NAMES, spec.definitions().map(|(_, found)| &found.name));
        match name.filter(|_| count > 0) {
            Some(name) => {
                Error::Trouble(format!("{file} has no definition `{name}`; it has {names}"))
            }
            None => Error::Refused(format!("{file} defines nothing")),
        }
    })
}

fn refuse_stray_lines(spec: &Spec) -> Result<(), Error> {
    spec.stray_lines().map_or(Ok(()), |errors| Err(Error::Invalid(Arc::clone(errors))))
}
