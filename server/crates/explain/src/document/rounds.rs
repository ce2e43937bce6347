//! A section for each round, for a run with too many steps to read.

use nerode_automata::Algorithm;
use nerode_notation::{list, plural};

use super::hypothesis::shown_dfa;
use super::observations::{self, grid_with_states};
use super::{Aside, Section, paragraph, steps};
use crate::Explanation;
use crate::recording::{Round, Size};

/// Of many rounds, this many at each end are told.
const FIRST_ROUNDS: usize = 16;
const LAST_ROUNDS: usize = 4;
/// Of a table with more rows or columns than this, only the corners are shown.
const MOST_ROWS: usize = 40;
const MOST_COLUMNS: u32 = 16;
const CORNER_WORDS: u32 = 4;
const CORNER_COLUMNS: u32 = 3;

pub(super) fn sections(explanation: &Explanation) -> Vec<Section> {
    let rounds = &explanation.recording.rounds;
    let told = |round| section(explanation, round);
    let skipped = FIRST_ROUNDS..rounds.len().saturating_sub(LAST_ROUNDS);
    if skipped.len() < 2 {
        return (0..rounds.len()).map(told).collect();
    }
    let text = format!(
        "These {} are left out. In them the hypothesis grew from {} to {}. The JSON format has every \
         round.",
        plural(skipped.len(), "round"),
        rounds[skipped.start - 1].states,
        plural(rounds[skipped.end - 1].states, "state"),
    );
    let title = format!("Rounds {} to {}", skipped.start + 1, skipped.end);
    let gap = Section { title, blocks: vec![paragraph(text)], ..Section::default() };
    (0..skipped.start).map(told).chain([gap]).chain((skipped.end..rounds.len()).map(told)).collect()
}

fn section(explanation: &Explanation, number: usize) -> Section {
    let dfa = shown_dfa(explanation, number);
    let (recording, round) = (&explanation.recording, &explanation.recording.rounds[number]);
    let (step, Size { words, columns, .. }) = (recording.whole_round(number), round.size);
    let rows = recording.row_count(words);
    let mut blocks = vec![paragraph(format!(
        "{} Hypothesis {} has {}{}. {}",
        [steps::fringe_moved(round), repairs(explanation, round)].join(" ").trim_start(),
        number + 1,
        plural(round.states, "state"),
        if dfa.is_some() { "" } else { ", too many to show" },
        steps::answer(explanation, round),
    ))];
    if rows <= MOST_ROWS && columns <= MOST_COLUMNS {
        let snapshot = recording.snapshot(&step);
        blocks.extend(observations::blocks(grid_with_states(explanation, &snapshot, dfa)));
    } else {
        let shown_columns = Vec::from_iter(ends(columns, CORNER_COLUMNS));
        let snapshot = recording.excerpt(&step, ends(words, CORNER_WORDS), &shown_columns);
        let mut grid = grid_with_states(explanation, &snapshot, dfa);
        if snapshot.words.len() < words as usize {
            grid.mark_missing_rows(CORNER_WORDS as usize);
        }
        if snapshot.suffixes.len() < columns as usize {
            grid.mark_missing_columns(CORNER_COLUMNS as usize);
        }
        let text = format!(
            "The table of this hypothesis has {} and {}, so only the corners of the part for S are shown.",
            plural(rows, "row"),
            plural(columns as usize, "column"),
        );
        blocks.push(paragraph(text));
        blocks.extend(observations::blocks(grid));
    }
    Section {
        title: format!("Round {} of {}", number + 1, recording.rounds.len()),
        place: plural(round.states, "state"),
        blocks,
        aside: Aside::new(explanation, number).map(|aside| aside.refuted(explanation)),
    }
}

/// The first and the last `each` numbers below `count`.
fn ends(count: u32, each: u32) -> impl Iterator<Item = u32> {
    (0..each.min(count)).chain(count.saturating_sub(each).max(each)..count)
}

fn repairs(explanation: &Explanation, round: &Round) -> String {
    let (mend, why) = match explanation.recording.stats().algorithm {
        Algorithm::Angluin => ("column", "to E to make the table consistent"),
        Algorithm::Fast => ("split", "of equal rows to make the table consistent"),
    };
    let repairs =
        [(round.inconsistencies, mend, why), (round.closings, "word", "to S to close the table")];
    let made = repairs.iter().filter(|(count, ..)| *count > 0);
    let made: Vec<_> =
        made.map(|(count, noun, why)| format!("{} {why}", plural(*count, noun))).collect();
    if made.is_empty() {
        return "The table is closed and consistent as it stands.".into();
    }
    format!("L* adds {}.", list(made.iter()))
}
