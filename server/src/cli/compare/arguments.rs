//! Files and expressions, in the order in which the command line mixes them.

use std::path::PathBuf;
use std::sync::Arc;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use nerode_analysis::{DefinitionId, Spec};
use nerode_formats::Reader;

use super::reference::Reference;
use crate::cli::target::{ReadArgs, definition, expression, split_name};
use crate::cli::{Error, folders};

const FILES: &str = "target";
const EXPRESSIONS: &str = "expression";

#[derive(Clone)]
pub enum Argument {
    File { path: PathBuf, name: Option<String> },
    Expression(String),
}

/// The file whose definitions expressions see, with the path that named it.
pub type Scope = (PathBuf, Arc<Spec>);

/// The definition that an argument stands for.
pub struct Opened {
    pub spec: Arc<Spec>,
    pub id: DefinitionId,
    /// A warning, if the definition is a guess.
    pub doubt: Option<String>,
}

pub struct Arguments(Vec<Argument>);

impl Arguments {
    /// The reference, the targets with folders expanded, and the first file if expressions need it.
    pub fn resolve(
        &self,
        read: &ReadArgs,
    ) -> Result<(Argument, Vec<Argument>, Option<Scope>), Error> {
        let has_expression =
            self.0.iter().any(|argument| matches!(argument, Argument::Expression(_)));
        let scope = match self.0.first() {
            Some(Argument::File { path, .. }) if has_expression => {
                Some((path.clone(), read.spec(path)?))
            }
            _ => None,
        };
        // `FILE -e EXPR` is the expression alone, unless that would leave nothing to compare it with.
        let (reference, targets) = match &self.0[..] {
            [
                Argument::File { name: None, .. },
                reference @ Argument::Expression(_),
                targets @ ..,
            ] if !targets.is_empty() => (reference, targets),
            [reference, targets @ ..] if !targets.is_empty() => (reference, targets),
            _ => {
                return Err(Error::Trouble(
                    "give a reference, and at least one target to compare with it".into(),
                ));
            }
        };
        let mut expanded = Vec::new();
        for target in targets {
            let Argument::File { path, name } = target else {
                expanded.push(target.clone());
                continue;
            };
            let paths = folders::all_files(path)?;
            expanded
                .extend(paths.into_iter().map(|path| Argument::File { path, name: name.clone() }));
        }
        Ok((reference.clone(), expanded, scope))
    }
}

impl Argument {
    /// With no name of its own, a file stands for its counterpart to `reference`.
    pub fn open(
        &self,
        read: &ReadArgs,
        scope: Option<&Scope>,
        reference: Option<&Reference>,
    ) -> Result<Opened, Error> {
        match self {
            Argument::Expression(text) => {
                let (spec, id) = expression(text, scope.map(|(_, spec)| spec))?;
                Ok(Opened { spec, id, doubt: None })
            }
            Argument::File { path, name } => {
                let spec = match scope {
                    Some((known, spec)) if known == path => Arc::clone(spec),
                    _ => read.spec(path)?,
                };
                let (id, doubt) = match reference {
                    Some(reference) if name.is_none() => reference.counterpart(&spec)?,
                    _ => (definition(&spec, name.as_deref())?, None),
                };
                Ok(Opened { spec, id, doubt })
            }
        }
    }

    pub fn path(&self) -> Option<&PathBuf> {
        if let Argument::File { path, .. } = self { Some(path) } else { None }
    }

    /// The file, or the text of the expression.
    pub fn origin(&self) -> String {
        match self {
            Argument::File { path, .. } => path.display().to_string(),
            Argument::Expression(text) => text.clone(),
        }
    }

    /// For people: with the definition that was taken, if the file could have several.
    pub fn label(&self, taken: Option<&str>) -> String {
        match self {
            Argument::File { path, name } if Reader::for_path(path).is_none() => {
                let name =
                    taken.or(name.as_deref()).map_or(String::new(), |name| format!("::{name}"));
                self.origin() + &name
            }
            _ => self.origin(),
        }
    }
}

impl clap::Args for Arguments {
    fn augment_args(command: Command) -> Command {
        let files = Arg::new(FILES)
            .value_name("TARGET")
            .action(ArgAction::Append)
            .value_parser(value_parser!(PathBuf))
            .help("The reference, then what to compare with it: FILE, FILE::Name, or a folder of files");
        let expressions = Arg::new(EXPRESSIONS)
            .short('e')
            .long(EXPRESSIONS)
            .value_name("EXPR")
            .action(ArgAction::Append)
            .allow_hyphen_values(true)
            .help("An expression in place of a file; it sees the definitions of a FILE that comes first");
        command.arg(files).arg(expressions)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Arguments {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let places = |id| matches.indices_of(id).into_iter().flatten();
        let files = matches.get_many::<PathBuf>(FILES).into_iter().flatten().map(|target| {
            let (path, name) = split_name(target);
            Argument::File { path: path.into(), name: name.map(String::from) }
        });
        let expressions =
            matches.get_many(EXPRESSIONS).into_iter().flatten().cloned().map(Argument::Expression);
        let mut placed: Vec<_> =
            places(FILES).zip(files).chain(places(EXPRESSIONS).zip(expressions)).collect();
        placed.sort_by_key(|&(place, _)| place);
        Ok(Arguments(placed.into_iter().map(|(_, argument)| argument).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|arguments| *self = arguments)
    }
}
