//! A section for each step: why it happened, and the table that it left.

use nerode_automata::{Algorithm, Letter};
use nerode_lstar::Column;
use nerode_notation::{list, plural};

use super::observations::{self, grid, grid_with_states};
use super::prose::agree;
use super::{Aside, Block, Code, Grid, Prose, Section};
use crate::Explanation;
use crate::recording::{Round, Step, StepKind};

pub(super) fn sections(explanation: &Explanation) -> Vec<Section> {
    let section = |(number, step): (usize, &Step)| {
        let (title, line) = match step.kind {
            StepKind::Started => ("The first table".into(), "line L1"),
            StepKind::Inconsistent { .. } => ("The table is not consistent".into(), "line L4"),
            StepKind::NotClosed => ("The table is not closed".into(), "line L6"),
            StepKind::FringeMoved => ("S takes every row".into(), "a step of the sparse table"),
            StepKind::Hypothesis => (format!("Hypothesis {}", step.round + 1), "line L7"),
            StepKind::Counterexample => ("A counterexample".into(), "line L10"),
        };
        let hypothesis = |round| Aside::new(explanation, round);
        let refuted = |round: usize| {
            Some(hypothesis(round)?.again(format!("Hypothesis {}, refuted", round + 1)))
        };
        let aside = match step.kind {
            StepKind::Hypothesis => hypothesis(step.round),
            StepKind::Counterexample => refuted(step.round).map(|aside| aside.refuted(explanation)),
            _ => step.round.checked_sub(1).and_then(refuted),
        };
        let mut blocks = observations::blocks(table(explanation, step));
        blocks.insert(0, Block::Paragraph(reason(explanation, step)));
        let place = format!("round {}, {line}", step.round + 1);
        Section { title: format!("Step {number}: {title}"), place, blocks, aside }
    };
    (1..).zip(&explanation.recording.steps).map(section).collect()
}

/// Why a step happened, and what it added.
pub(crate) fn reason(explanation: &Explanation, step: &Step) -> Prose {
    let round = &explanation.recording.rounds[step.round];
    Prose(match step.kind {
        StepKind::Started => {
            let dead = dead_word(explanation, 0..step.after.words);
            format!("S and E start with only the empty word. The teacher fills in the cells.{dead}")
        }
        StepKind::NotClosed => not_closed(explanation, step),
        StepKind::Inconsistent { words, letter, suffix } => {
            inconsistent(explanation, step, words, letter, suffix)
        }
        StepKind::FringeMoved => fringe_moved(round),
        StepKind::Hypothesis => format!(
            "The table is closed and consistent, so its {} in S {} of a hypothesis. A state accepts \
             if its row has 1 in column {}, and a symbol leads to the row of the word with that \
             symbol added. {}",
            plural(round.states, "distinct row"),
            agree(round.states, "is the only state", "are the states"),
            Code("ε"),
            match round.refutation {
                Some(_) => "L* asks the teacher whether it is right.".into(),
                None => acceptance(explanation),
            }
        ),
        StepKind::Counterexample => answer(explanation, round),
    })
}

/// The teacher's answer to the hypothesis of a round, and what it added.
pub(super) fn answer(explanation: &Explanation, round: &Round) -> String {
    let Some(refutation) = &round.refutation else { return acceptance(explanation) };
    let (theirs, ours) =
        if refutation.is_in_target { ("accepts", "rejects") } else { ("rejects", "accepts") };
    let additions = new_prefixes(explanation, round, &refutation.further);
    format!(
        "The teacher says no, with the {}counterexample {}: {} {theirs} it, but the hypothesis \
         {ours} it. {additions}",
        if refutation.is_supplied { "supplied " } else { "" },
        explanation.word(&refutation.word),
        Code(&explanation.name),
    )
}

fn acceptance(explanation: &Explanation) -> String {
    format!("The teacher says yes: it accepts exactly the words of {}.", Code(&explanation.name))
}

fn not_closed(explanation: &Explanation, step: &Step) -> String {
    let word = explanation.word(&explanation.recording.table().words.word(step.before.words));
    format!(
        "No word of S has the row of {word}, so a hypothesis would have no state for it to reach. \
         {word} moves up into S, and its extensions join S·Σ.{}",
        dead_word(explanation, step.before.words..step.after.words)
    )
}

fn inconsistent(
    explanation: &Explanation,
    step: &Step,
    words: [u32; 2],
    letter: Letter,
    column: Column,
) -> String {
    let recording = &explanation.recording;
    let suffix = recording.suffix(column);
    let longer = [&[letter], suffix.as_slice()].concat();
    let words = words.map(|number| recording.table().words.word(number));
    let [one, other] = words.each_ref().map(|word| explanation.word(word));
    let [first, second] = words.map(|word| {
        let query = [word.as_slice(), &longer].concat();
        let verdict = if recording.result().accepts(&query) { "accepted" } else { "rejected" };
        format!("{} is {verdict}", explanation.word(&query))
    });
    let effect = match (recording.stats().algorithm, step.after.columns > step.before.columns) {
        (Algorithm::Angluin, _) => "joins E and tells them apart",
        (Algorithm::Fast, true) => {
            "joins E, and is filled in only for the rows that were equal to theirs"
        }
        (Algorithm::Fast, false) => {
            "is in E already, and is now filled in for the rows that were equal to theirs"
        }
    };
    format!(
        "{one} and {other} had equal rows, but after the symbol {} they differ in column {}: {first}, \
         and {second}. They cannot be one state. That symbol followed by that suffix, {}, \
         {effect}.",
        explanation.word(&[letter]),
        explanation.word(&suffix),
        explanation.word(&longer),
    )
}

fn new_prefixes(explanation: &Explanation, round: &Round, further: &[Vec<Letter>]) -> String {
    let (table, added) = (explanation.recording.table(), round.size.words..round.refined.words);
    let prefixes = Vec::from_iter(added.clone().filter(|&number| table.dead_word != Some(number)));
    let whose = match further.len() {
        0 => "S takes all its".into(),
        count => format!(
            "The same query found {}: {}. S takes all their",
            plural(count, "more counterexample"),
            list(further.iter().map(|word| explanation.word(word)))
        ),
    };
    format!(
        "{whose} prefixes, of which {} {} new.{}",
        list(prefixes.iter().map(|&number| explanation.word(&table.words.word(number)))),
        agree(prefixes.len(), "is", "are"),
        dead_word(explanation, added),
    )
}

/// A sentence on the sparse table's first dead word, if it is one of these words of S.
fn dead_word(explanation: &Explanation, added: std::ops::Range<u32>) -> String {
    let table = explanation.recording.table();
    table.dead_word.filter(|number| added.contains(number)).map_or(String::new(), |number| {
        let word = explanation.word(&table.words.word(number));
        format!(
            " {word} joins S at once, as the first word that the teacher knows no suffix completes."
        )
    })
}

/// Why the fringe moved into S in a round; nothing if it did not.
pub(super) fn fringe_moved(round: &Round) -> String {
    round.moved_words.map_or(String::new(), |words| {
        format!(
            "Queries for the rows outside S have become costly, so S takes {}, until every row of S·Σ \
             is shared with a word of S. The cells outside column {} are dropped. New ones can be read \
             off other rows, with no query.",
            plural(words as usize, "more word"),
            Code("ε"),
        )
    })
}

fn table(explanation: &Explanation, step: &Step) -> Grid {
    let (recording, table) = (&explanation.recording, explanation.recording.table());
    let (snapshot, round) = (recording.snapshot(step), &recording.rounds[step.round]);
    let old_columns = 0..step.before.columns as usize;
    let remarks: Vec<(Vec<Letter>, _)> = match step.kind {
        StepKind::Hypothesis => {
            return grid_with_states(explanation, &snapshot, round.dfa.as_ref());
        }
        StepKind::Started | StepKind::FringeMoved => Vec::new(),
        StepKind::NotClosed => {
            vec![(table.words.word(step.before.words), ("new in S", old_columns))]
        }
        StepKind::Inconsistent { words, letter, suffix } => {
            let (words, column) = (words.map(|number| table.words.word(number)), suffix as usize);
            let longer = words.each_ref().map(|word| [word.as_slice(), &[letter]].concat());
            let equal = words.map(|word| (word, ("were equal", old_columns.clone())));
            [equal, longer.map(|word| (word, ("differ", column..column + 1)))].concat()
        }
        StepKind::Counterexample => round
            .refutation
            .iter()
            .flat_map(|found| {
                let further = found.further.iter().map(|word| (word.clone(), ("another", 0..0)));
                further.chain([(found.word.clone(), ("the counterexample", 0..0))])
            })
            .collect(),
    };
    grid(explanation, &snapshot, |word| {
        let mut found =
            remarks.iter().filter(|(remarked, _)| remarked == word).map(|(_, remark)| remark);
        let (note, columns) = found.next()?;
        // A word can be one of the equal pair and the extension of the other.
        let notes = [*note].into_iter().chain(found.map(|(note, _)| *note));
        Some((notes.collect::<Vec<_>>().join("; "), columns.clone()))
    })
}
