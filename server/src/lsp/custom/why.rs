//! "Why is this state different from…": `nerode/otherStates`, `nerode/stateDifference`, and the
//! command `nerode.whyDifferent`. Each is about the state at a target's position.

use nerode_analysis::Effort;
use nerode_ide::StateChoices;
use nerode_notation::plural;
use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp::jsonrpc::{Error, Result};

use super::refusal;
use crate::lsp::server::{Server, failed};
use crate::lsp::snapshot::Snapshot;
use crate::lsp::target::Target;

/// The most states that the command compares one with.
const MOST_ANSWERS: usize = 100;

#[derive(Deserialize)]
pub struct Params {
    #[serde(flatten)]
    target: Target,
    other: String,
}

pub async fn other_states(server: &Server, target: Target) -> Result<Value> {
    let uri = target.uri.clone();
    let StateChoices { state, others } =
        server.read(&uri, move |snapshot| choices(snapshot, &target)).await??;
    Ok(json!({ "state": state, "others": others }))
}

pub async fn difference(server: &Server, Params { target, other }: Params) -> Result<String> {
    let uri = target.uri.clone();
    server.learn(&uri, move |snapshot, effort| answer(snapshot, &target, &other, effort)).await?
}

/// What the command opens in a client with no plugin, which cannot ask which state is meant.
pub fn all_answers(snapshot: &Snapshot, target: &Target, effort: &Effort) -> Result<String> {
    let others = choices(snapshot, target)?.others;
    let mut text = String::new();
    for other in others.iter().take(MOST_ANSWERS) {
        text += &(answer(snapshot, target, other, effort)? + "\n");
    }
    if others.len() > MOST_ANSWERS {
        text += &format!("Left out: {}.\n", plural(others.len() - MOST_ANSWERS, "more state"));
    }
    Ok(text)
}

fn choices(snapshot: &Snapshot, target: &Target) -> Result<StateChoices> {
    let choices = nerode_ide::other_states(snapshot.spec(), offset(snapshot, target)?)
        .ok_or_else(no_state)?;
    if choices.others.is_empty() {
        Err(failed("this machine has no other state"))
    } else {
        Ok(choices)
    }
}

fn answer(snapshot: &Snapshot, target: &Target, other: &str, effort: &Effort) -> Result<String> {
    let found =
        nerode_ide::state_difference(snapshot.analysis(), offset(snapshot, target)?, other, effort);
    match found.map_err(refusal)? {
        Some(sentence) => Ok(sentence),
        None => {
            choices(snapshot, target)?;
            Err(failed(format!("this machine has no state {}", nerode_notation::cite(other))))
        }
    }
}

fn offset(snapshot: &Snapshot, target: &Target) -> Result<u32> {
    Ok(snapshot.offset(target.position.ok_or_else(no_state)?))
}

fn no_state() -> Error {
    failed("put the cursor on a state of a `dfa` or `nfa` first")
}
