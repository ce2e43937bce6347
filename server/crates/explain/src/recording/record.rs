//! Runs the learner with an observer that writes the recording.

use nerode_automata::{Budget, Classes, Dfa, PartialDfa, Target};
use nerode_lstar::{Split, Table};

use super::scripted::ScriptedTeacher;
use super::{MOST_ROWS_ON_REQUEST, Recording, Refutation, Round, Size, Step, StepKind};
use crate::letters::Letters;
use crate::{Error, Options};

pub(crate) fn record(
    name: &str,
    target: Target,
    letters: &Letters,
    options: &Options,
    budget: &Budget,
) -> Result<Recording, Error> {
    let mut teacher =
        ScriptedTeacher::new(target.teacher, name, letters, &options.counterexamples)?;
    let mut recorder = Recorder {
        classes: &target.classes,
        supplied: options.counterexamples.len(),
        steps: Vec::new(),
        rounds: vec![Round::default()],
        hypothesis: PartialDfa::default(),
        dropped_splits: None,
    };
    let mut observe = |step: nerode_lstar::Step, table: &Table| recorder.observe(step, table);
    let run = nerode_lstar::learn(&mut teacher, options.algorithm, budget, Some(&mut observe))?;
    let Recorder { steps, rounds, dropped_splits, .. } = recorder;
    Ok(Recording { run, parts: target.parts, steps, rounds, dropped_splits })
}

struct Recorder<'a> {
    classes: &'a Classes,
    /// How many of the first hypotheses the user refutes.
    supplied: usize,
    steps: Vec<Step>,
    rounds: Vec<Round>,
    hypothesis: PartialDfa,
    dropped_splits: Option<Vec<Split>>,
}

impl Recorder<'_> {
    fn observe(&mut self, step: nerode_lstar::Step, table: &Table) {
        use nerode_lstar::Step as Seen;

        let after = Size {
            words: table.words.count(),
            columns: table.suffixes.count(),
            splits: table.splits.len(),
            has_fringe_moved: self.dropped_splits.is_some(),
        };
        let before = self.steps.last().map(|step| step.after).unwrap_or_default();
        let number = self.rounds.len() - 1;
        let round = &mut self.rounds[number];
        let kind = match step {
            Seen::Started => StepKind::Started,
            Seen::NotClosed => {
                round.closings += 1;
                StepKind::NotClosed
            }
            Seen::Inconsistent { words, letter, suffix } => {
                round.inconsistencies += 1;
                StepKind::Inconsistent { words, letter, suffix }
            }
            Seen::FringeMoves => {
                self.dropped_splits = Some(table.splits.clone());
                // The rows that a counterexample has just added were never sorted into classes.
                let unsorted =
                    self.steps.last_mut().filter(|it| it.kind == StepKind::Counterexample);
                unsorted.into_iter().for_each(|step| step.sorted_words = step.before.words);
                return;
            }
            Seen::FringeMoved => {
                round.moved_words = Some(after.words - before.words);
                StepKind::FringeMoved
            }
            Seen::Hypothesis(hypothesis) => {
                (round.size, round.refined, round.states) =
                    (after, after, hypothesis.state_count());
                let can_be_shown = round.states * self.classes.len() <= MOST_ROWS_ON_REQUEST;
                round.dfa = can_be_shown
                    .then(|| Dfa::from_hypothesis(hypothesis.clone(), self.classes.clone()));
                self.hypothesis.clone_from(hypothesis);
                StepKind::Hypothesis
            }
            Seen::Counterexamples(words) => {
                round.refined = after;
                round.refutation = words.split_first().map(|(word, further)| Refutation {
                    word: word.clone(),
                    is_in_target: !self.hypothesis.accepts(word),
                    is_supplied: number < self.supplied,
                    further: further.to_vec(),
                });
                self.rounds.push(Round::default());
                StepKind::Counterexample
            }
        };
        self.steps.push(Step { round: number, kind, before, after, sorted_words: after.words });
    }
}
