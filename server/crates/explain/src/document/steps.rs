//! A section for each step: why it happened, and the table that it left.

use nerode_automata::{Algorithm, Letter};
use nerode_formats::{list, plural};
use nerode_lstar::Column;

use super::observations::{blocks, grid, grid_with_states};
use super::prose::agree;
use super::{Aside, Block, Code, Grid, Machine, Prose, Section};
use crate::Explanation;
use crate::trace::{Event, Refutation, Round, Step};

pub(super) fn sections(explanation: &Explanation, machines: &[Option<Machine>]) -> Vec<Section> {
    let section = |(number, step): (usize, &Step)| {
        let (title, line) = match step.event {
            Event::Started => ("The first table".into(), "L1"),
            Event::Inconsistent { .. } => ("The table is not consistent".into(), "L4"),
            Event::NotClosed => ("The table is not closed".into(), "L6"),
            Event::Hypothesis => (format!("Hypothesis {}", step.round + 1), "L7"),
            Event::Counterexample => ("A counterexample".into(), "L10"),
        };
        let hypothesis = |round| Aside::new(explanation, machines, round);
        let refuted = |round: usize| {
            Some(hypothesis(round)?.again(format!("Hypothesis {}, refuted", round + 1)))
        };
        let aside = match step.event {
            Event::Hypothesis => hypothesis(step.round),
            Event::Counterexample => {
                refuted(step.round).map(|aside| aside.refuted(explanation, machines))
            }
            _ => step.round.checked_sub(1).and_then(refuted),
        };
        Section {
            title: format!("Step {number}: {title}"),
            place: format!("round {}, line {line}", step.round + 1),
            blocks: [Block::Paragraph(reason(explanation, step))]
                .into_iter()
                .chain(blocks(table(explanation, step)))
                .collect(),
            aside,
        }
    };
    (1..).zip(&explanation.trace.steps).map(section).collect()
}

/// Why a step happened, and what it added.
pub(crate) fn reason(explanation: &Explanation, step: &Step) -> Prose {
    let round = &explanation.trace.rounds[step.round];
    Prose(match step.event {
        Event::Started => {
            "S and E start with only the empty word. The teacher fills in the cells.".into()
        }
        Event::NotClosed => not_closed(explanation, step),
        Event::Inconsistent { words, letter, suffix } => {
            inconsistent(explanation, words, letter, suffix)
        }
        Event::Hypothesis => format!(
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
        Event::Counterexample => answer(explanation, round),
    })
}

/// The teacher's answer to the hypothesis of a round, and what it added.
pub(super) fn answer(explanation: &Explanation, round: &Round) -> String {
    let Some(refutation) = &round.refutation else { return acceptance(explanation) };
    let (theirs, ours) =
        if refutation.is_in_target { ("accepts", "rejects") } else { ("rejects", "accepts") };
    let additions = match explanation.trace.stats().algorithm {
        Algorithm::Angluin => new_prefixes(explanation, round),
        Algorithm::Fast => new_suffixes(explanation, round, refutation),
    };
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
    let word = explanation.word(&explanation.trace.table().word(step.before.words));
    format!(
        "No word of S has the row of {word}, so a hypothesis would have no state for it to reach. \
         {word} moves up into S, and its extensions join S·Σ."
    )
}

fn inconsistent(
    explanation: &Explanation,
    words: [u32; 2],
    letter: Letter,
    column: Column,
) -> String {
    let trace = &explanation.trace;
    let suffix: Vec<Letter> = trace.table().suffix(column).collect();
    let longer = [&[letter], suffix.as_slice()].concat();
    let words = words.map(|number| trace.table().word(number));
    let [one, other] = words.each_ref().map(|word| explanation.word(word));
    let [first, second] = words.map(|word| {
        let query = [word.as_slice(), &longer].concat();
        let verdict = if trace.result().accepts(&query) { "accepted" } else { "rejected" };
        format!("{} is {verdict}", explanation.word(&query))
    });
    format!(
        "{one} and {other} had equal rows, but after the symbol {} they differ in column {}: {first}, \
         and {second}. They cannot be one state. That symbol followed by that suffix, {}, joins E \
         and tells them apart.",
        explanation.word(&[letter]),
        explanation.word(&suffix),
        explanation.word(&longer),
    )
}

fn new_prefixes(explanation: &Explanation, round: &Round) -> String {
    let numbers = round.size.words..round.refined.words;
    let count = numbers.len();
    format!(
        "S takes all its prefixes, of which {} {} new.",
        list(numbers.map(|number| explanation.word(&explanation.trace.table().word(number)))),
        agree(count, "is", "are"),
    )
}

fn new_suffixes(explanation: &Explanation, round: &Round, refutation: &Refutation) -> String {
    let source = match refutation.word.split_at(refutation.known_letters) {
        ([], _) => "E takes its suffixes".into(),
        (known, rest) => format!(
            "It starts with {}, which is in S, so E takes only the suffixes of the rest, {}",
            explanation.word(known),
            explanation.word(rest)
        ),
    };
    let further = match refutation.further {
        0 => String::new(),
        count => format!(
            ". The same query found {}, and E takes suffixes of {} too",
            plural(count, "more counterexample"),
            agree(count, "that", "those")
        ),
    };
    let columns = round.size.columns..round.refined.columns;
    let count = columns.len();
    let suffix =
        |column| explanation.word(&Vec::from_iter(explanation.trace.table().suffix(column)));
    format!(
        "{source}{further}. {} {}.",
        agree(count, "New is", "New are"),
        list(columns.map(suffix))
    )
}

fn table(explanation: &Explanation, step: &Step) -> Grid {
    let (trace, table) = (&explanation.trace, explanation.trace.table());
    let (snapshot, round) = (trace.snapshot(step.before, step.after), &trace.rounds[step.round]);
    let old_columns = 0..step.before.columns as usize;
    let remarks: Vec<(Vec<Letter>, _)> = match step.event {
        Event::Hypothesis => return grid_with_states(explanation, &snapshot, round.dfa.as_ref()),
        Event::Started => Vec::new(),
        Event::NotClosed => vec![(table.word(step.before.words), ("new in S", old_columns))],
        Event::Inconsistent { words, letter, suffix } => {
            let (words, column) = (words.map(|number| table.word(number)), suffix as usize);
            let longer = words.each_ref().map(|word| [word.as_slice(), &[letter]].concat());
            let equal = words.map(|word| (word, ("were equal", old_columns.clone())));
            equal
                .into_iter()
                .chain(longer.map(|word| (word, ("differ", column..column + 1))))
                .collect()
        }
        Event::Counterexample => round
            .refutation
            .iter()
            .map(|found| (found.word.clone(), ("the counterexample", 0..0)))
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
