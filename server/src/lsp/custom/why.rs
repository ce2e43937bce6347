//! "Why is this state different from…": `nerode/otherStates`, `nerode/stateDifference`, and the
//! command `nerode.whyDifferent`. Each is about the state at a selector's position.

use nerode_analysis::Effort;
use nerode_ide::StateChoices;
use nerode_notation::plural;
use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};

use super::refusal;
use crate::lsp::selector::Selector;
use crate::lsp::server::Server;
use crate::lsp::snapshot::Snapshot;
use crate::lsp::work::failed;

/// The most states that the command compares one with.
const MOST_ANSWERS: usize = 100;

#[derive(Deserialize)]
pub struct Params {
    #[serde(flatten)]
    selector: Selector,
    other: String,
}

pub async fn other_states(server: &Server, selector: Selector) -> Result<Value> {
    let uri = selector.uri.clone();
    let StateChoices { state, others } =
        server.read(&uri, move |snapshot| choices(snapshot, &selector)).await??;
    Ok(json!({ "state": state, "others": others }))
}

pub async fn difference(server: &Server, Params { selector, other }: Params) -> Result<String> {
    let uri = selector.uri.clone();
    server.learn(&uri, move |snapshot, effort| answer(snapshot, &selector, &other, effort)).await?
}

/// What the command opens in a client with no plugin. That cannot ask for the other state, so it
/// gets an answer for each.
pub fn all_answers(snapshot: &Snapshot, selector: &Selector, effort: &Effort) -> Result<String> {
    let others = choices(snapshot, selector)?.others;
    let mut text = String::new();
    for other in others.iter().take(MOST_ANSWERS) {
        text += &(answer(snapshot, selector, other, effort)? + "\n");
    }
    if others.len() > MOST_ANSWERS {
        text += &format!("Left out: {}.\n", plural(others.len() - MOST_ANSWERS, "more state"));
    }
    Ok(text)
}

fn choices(snapshot: &Snapshot, selector: &Selector) -> Result<StateChoices> {
    let choices = nerode_ide::other_states(snapshot.spec(), offset(snapshot, selector)?)
        .ok_or_else(no_state)?;
    if choices.others.is_empty() {
        Err(failed("this machine has no other state"))
    } else {
        Ok(choices)
    }
}

fn answer(
    snapshot: &Snapshot,
    selector: &Selector,
    other: &str,
    effort: &Effort,
) -> Result<String> {
    let found = nerode_ide::state_difference(
        snapshot.analysis(),
        offset(snapshot, selector)?,
        other,
        effort,
    );
    match found.map_err(refusal)? {
        Some(sentence) => Ok(sentence),
        None => {
            choices(snapshot, selector)?;
            Err(failed(format!("this machine has no state {}", nerode_notation::cite(other))))
        }
    }
}

fn offset(snapshot: &Snapshot, selector: &Selector) -> Result<u32> {
    Ok(snapshot.offset(selector.position.ok_or_else(no_state)?))
}

fn no_state() -> Error {
    failed("put the cursor on a state of a `dfa` or `nfa` first")
}
