//! The recording for scripts. A word is an array of symbols; `docs/explain.md` lists the fields.

use nerode_automata::{Dfa, Letter, StateId};
use nerode_lstar::{Branch, Node};
use serde_json::{Map, Value, json};

use super::{Format, Layout};
use crate::Explanation;
use crate::cost::{Cost, costs};
use crate::document::{left_out, reason, state_names};
use crate::recording::{Round, Row, Step, StepKind};

pub(super) const FORMAT: Format =
    Format { name: "json", extension: "json", description: "the run as data", render };

fn render(explanation: &Explanation, _: Layout) -> String {
    let (recording, letters, json) =
        (&explanation.recording, &explanation.letters, Json(explanation));
    let speller = letters.speller();
    let letter =
        |(at, set)| json!({ "symbol": json.symbol(at), "stands_for": speller.display(set) });
    let cost = |cost: Cost| {
        let bound = cost.bound.map(|(_, bound)| bound);
        (cost.key.to_owned(), json!({ "count": cost.count, "bound": bound }))
    };
    let steps = || Value::from_iter(recording.steps.iter().map(|step| json.step(step)));
    let fields = [
        ("name", json!(explanation.name)),
        ("algorithm", json!(recording.stats().algorithm.name())),
        ("states", json!(explanation.dfa.state_count())),
        ("letters", (0..).zip(letters.classes.sets()).map(letter).collect()),
        ("left_out", json!(left_out(explanation))),
        ("steps", if explanation.is_summary { Value::Null } else { steps() }),
        ("rounds", recording.rounds.iter().map(|round| json.round(round)).collect()),
        ("longest_counterexample", json!(recording.stats().longest_counterexample)),
        ("bill", Map::from_iter(costs(recording).into_iter().map(cost)).into()),
        ("certificate", json.certificate()),
    ];
    let line =
        |(key, value): (&str, Value)| match value.as_array().filter(|items| !items.is_empty()) {
            Some(items) => {
                let items: Vec<_> = items.iter().map(Value::to_string).collect();
                format!("  \"{key}\": [\n    {}\n  ]", items.join(",\n    "))
            }
            None => format!("  \"{key}\": {value}"),
        };
    format!("{{\n{}\n}}\n", fields.map(line).join(",\n"))
}

struct Json<'a>(&'a Explanation);

impl Json<'_> {
    fn symbol(&self, letter: Letter) -> Value {
        self.0.letters.symbols[letter as usize].to_string().into()
    }

    fn word(&self, word: &[Letter]) -> Value {
        word.iter().map(|&letter| self.symbol(letter)).collect()
    }

    fn suffix(&self, column: u32) -> Value {
        self.word(&self.0.recording.suffix(column))
    }

    fn step(&self, step: &Step) -> Value {
        let (recording, round) = (&self.0.recording, &self.0.recording.rounds[step.round]);
        let in_s = |number| self.word(&recording.table().words.word(number));
        let mut fields = match step.kind {
            StepKind::Started => json!({ "kind": "start" }),
            StepKind::NotClosed => json!({ "kind": "not-closed", "word": in_s(step.before.words) }),
            StepKind::Inconsistent { words, letter, suffix } => json!({
                "kind": "inconsistent",
                "words": words.map(in_s),
                "symbol": self.symbol(letter),
                "suffix": self.suffix(suffix),
            }),
            StepKind::FringeMoved => json!({ "kind": "fringe-moved" }),
            StepKind::Hypothesis => json!({
                "kind": "hypothesis",
                "states": round.dfa.as_ref().map(|dfa| self.hypothesis(dfa)),
            }),
            StepKind::Counterexample => json!({
                "kind": "counterexample",
                "word": round.refutation.as_ref().map(|refutation| self.word(&refutation.word)),
            }),
        };
        let snapshot = recording.snapshot(step);
        let row = |row: &Row| {
            let cells = Vec::from_iter(row.cells.iter().map(|cell| cell.map(|it| u8::from(it.0))));
            json!({ "word": self.word(&row.word), "new": row.is_new, "cells": cells })
        };
        let column =
            |(suffix, is_new): &(Vec<_>, _)| json!({ "word": self.word(suffix), "new": is_new });
        fields["round"] = json!(step.round + 1);
        fields["why"] = json!(reason(self.0, step).plain());
        fields["table"] = json!({
            "suffixes": Value::from_iter(snapshot.suffixes.iter().map(column)),
            "words": Value::from_iter(snapshot.words.iter().map(row)),
            "extensions": Value::from_iter(snapshot.extensions.iter().map(row)),
        });
        fields
    }

    fn hypothesis(&self, dfa: &Dfa) -> Value {
        let letters = &self.0.letters;
        let state = |(state, name): (StateId, String)| {
            let next = Vec::from_iter((0..letters.count()).map(|at| letters.step(dfa, state, at)));
            json!({ "name": name, "accepting": dfa.is_accepting(state), "next": next })
        };
        (0..).zip(state_names(dfa)).map(state).collect()
    }

    fn round(&self, round: &Round) -> Value {
        let counterexample = round.refutation.as_ref().map(|refutation| {
            json!({
                "word": self.word(&refutation.word),
                "in_language": refutation.is_in_target,
                "supplied": refutation.is_supplied,
                "further": refutation.further.len(),
            })
        });
        json!({
            "not_closed": round.closings,
            "inconsistent": round.inconsistencies,
            "fringe_moved": round.moved_words.is_some(),
            "rows": round.size.words,
            "columns": round.size.columns,
            "states": round.states,
            "counterexample": counterexample,
        })
    }

    fn certificate(&self) -> Value {
        let (certificate, table) = (&self.0.certificate, self.0.recording.table());
        let state = |(state, name): (StateId, String)| {
            let mut fields = json!({ "name": name, "accepting": self.0.dfa.is_accepting(state) });
            let origin = certificate.origins[state as usize];
            let origin =
                origin.map(|(from, at)| json!({ "state": from, "symbol": self.symbol(at) }));
            match certificate.pairs {
                Some(_) => fields["word"] = self.word(&certificate.access_word(state)),
                None => fields["after"] = json!(origin),
            }
            fields
        };
        let states = Value::from_iter((0..).zip(state_names(&self.0.dfa)).map(state));
        if let Some(pairs) = &certificate.pairs {
            let pairs = pairs.iter().enumerate().flat_map(|(later, columns)| {
                let pair = move |(earlier, &at)| json!({ "states": [earlier, later], "suffix": self.suffix(at) });
                columns.iter().enumerate().map(pair)
            });
            return json!({ "kind": "pairs", "states": states, "pairs": Value::from_iter(pairs) });
        }
        let suffix = |column| {
            let (rest, letter) = table.suffixes.parent(column)?;
            Some(json!({ "symbol": self.symbol(letter), "rest": rest }))
        };
        let split = |split: &Branch| {
            let [rejecting, accepting] = split.sides.map(|part| match part {
                Node::State(state) => json!({ "state": state }),
                Node::Branch(split) => json!({ "split": split }),
            });
            json!({ "suffix": split.column, "accepting": accepting, "rejecting": rejecting })
        };
        json!({
            "kind": "tree",
            "states": states,
            "suffixes": Value::from_iter((0..table.suffixes.count()).map(suffix)),
            "splits": Value::from_iter(certificate.splits.iter().map(split)),
        })
    }
}
