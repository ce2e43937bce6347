//! `nerode/diagram`: a definition as DOT, with its states' sources and the path of a word.

use nerode_analysis::Item;
use nerode_ide::{self as ide, DiagramMode, DiagramOptions, DiagramView, WordRun};
use serde::{Deserialize, Serialize};
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::Location;

use super::refusal;
use crate::lsp::selector::Selector;
use crate::lsp::server::Server;
use crate::lsp::snapshot::Snapshot;
use crate::lsp::work::failed;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Params {
    #[serde(flatten)]
    selector: Selector,
    #[serde(with = "View")]
    view: DiagramMode,
    #[serde(default)]
    show_dead: bool,
    word: Option<String>,
}

#[derive(Deserialize, Serialize)]
#[serde(remote = "DiagramMode", rename_all = "camelCase")]
enum View {
    Minimal,
    Written,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Response {
    name: String,
    summary: String,
    #[serde(with = "View")]
    view: DiagramMode,
    has_written: bool,
    has_dead: bool,
    #[serde(flatten)]
    outcome: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    witness: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    run: Option<Run>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Outcome {
    Picture { dot: String, states: Vec<State> },
    TooLarge(String),
}

#[derive(Serialize)]
struct State {
    id: String,
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    location: Option<Location>,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<u32>,
}

#[derive(Serialize)]
struct Run {
    steps: Vec<Step>,
    accepted: bool,
    verdict: String,
}

#[derive(Serialize)]
struct Step {
    #[serde(skip_serializing_if = "Option::is_none")]
    symbol: Option<String>,
    states: Vec<String>,
    edges: Vec<String>,
}

pub async fn handle(server: &Server, params: Params) -> Result<Response> {
    let Params { selector, view, show_dead, word } = params;
    let options = DiagramOptions { mode: view, show_dead };
    let uri = selector.uri.clone();
    let diagram = server.learn(&uri, move |snapshot, effort| {
        let (analysis, item) = (snapshot.analysis(), subject(snapshot, selector)?);
        let view = ide::diagram(analysis, item, options, effort).map_err(refusal)?;
        let view = view.ok_or_else(|| failed("there is no definition to draw"))?;
        let word = word.or_else(|| view.witness.clone()).filter(|word| !word.is_empty());
        let run = word.map(|word| ide::run_word(analysis, item, options, &word, effort));
        let run = run.transpose().map_err(refusal)?.flatten();
        Ok(Response {
            outcome: outcome(snapshot, &view),
            name: view.name,
            summary: view.summary,
            view: view.mode,
            has_written: view.is_machine,
            has_dead: view.has_dead,
            witness: view.witness,
            run: run.map(Run::from),
        })
    });
    diagram.await?
}

/// A diagram follows the cursor, so the position goes first. The name keeps the last diagram in view
/// while the cursor is between definitions.
fn subject(snapshot: &Snapshot, selector: Selector) -> Result<Item> {
    let spec = snapshot.spec();
    let at_cursor = selector.position.and_then(|at| ide::subject_at(spec, snapshot.offset(at)));
    match at_cursor.filter(|&item| ide::definition_of(spec, item).is_some()) {
        Some(item) => Ok(item),
        None => selector.definition(snapshot).map(Item::Definition),
    }
}

fn outcome(snapshot: &Snapshot, view: &DiagramView) -> Outcome {
    match &view.picture {
        Err(too_large) => Outcome::TooLarge(format!("{too_large}.")),
        Ok(ide::Picture { diagram, states, .. }) => {
            let states = (0..).zip(states).map(|(number, state)| State {
                id: state_id(number),
                name: diagram.nodes[number as usize].label.clone(),
                location: snapshot.location(&view.source, state.span.unwrap_or(view.name_span)),
                group: state.group,
            });
            Outcome::Picture { dot: diagram.to_dot(), states: states.collect() }
        }
    }
}

fn state_id(number: u32) -> String {
    format!("s{number}")
}

impl From<WordRun> for Run {
    fn from(WordRun { steps, accepted, verdict }: WordRun) -> Run {
        let steps = steps.into_iter().map(|step| Step {
            symbol: step.symbol,
            states: step.states.into_iter().map(state_id).collect(),
            edges: step.arrows.iter().map(|number| format!("e{number}")).collect(),
        });
        Run { steps: steps.collect(), accepted, verdict }
    }
}
