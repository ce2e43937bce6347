//! Runs the learner with an observer that writes the trace.

use nerode_automata::{Budget, Classes, Dfa, Target};
use nerode_lstar::{Observer, Table};

use super::lecturer::Lecturer;
use super::{Event, MOST_ROWS_ON_REQUEST, Round, Size, Step, Trace};
use crate::letters::Letters;
use crate::{Error, Options};

pub(crate) fn record(
    name: &str,
    target: &Target,
    letters: &Letters,
    options: &Options,
    budget: &Budget,
) -> Result<Trace, Error> {
    let teacher = target.teacher(options.algorithm, budget)?;
    let mut lecturer = Lecturer::new(teacher, name, letters, &options.counterexamples)?;
    let mut recorder =
        Recorder { classes: target.classes(), steps: Vec::new(), rounds: vec![Round::default()] };
    let outcome = nerode_lstar::learn(&mut lecturer, options.algorithm, budget, &mut recorder);
    let refutations = lecturer.finish()?;
    let Recorder { steps, mut rounds, .. } = recorder;
    for (round, refutation) in rounds.iter_mut().zip(refutations) {
        round.refutation = Some(refutation);
    }
    Ok(Trace { run: outcome?, steps, rounds })
}

struct Recorder<'a> {
    classes: &'a Classes,
    steps: Vec<Step>,
    rounds: Vec<Round>,
}

impl Observer for Recorder<'_> {
    fn observe(&mut self, step: nerode_lstar::Step, table: &Table) {
        use nerode_lstar::Step as Seen;

        let after = Size { words: table.word_count() as u32, columns: table.column_count() };
        let before = self.steps.last().map(|step| step.after).unwrap_or_default();
        let number = self.rounds.len() - 1;
        let round = &mut self.rounds[number];
        let event = match step {
            Seen::Started => Event::Started,
            Seen::NotClosed => {
                round.closings += 1;
                Event::NotClosed
            }
            Seen::Inconsistent { words, letter, suffix } => {
                round.inconsistencies += 1;
                Event::Inconsistent { words, letter, suffix }
            }
            Seen::Hypothesis(hypothesis) => {
                (round.size, round.refined, round.states) =
                    (after, after, hypothesis.state_count());
                let can_be_shown = round.states * self.classes.len() <= MOST_ROWS_ON_REQUEST;
                round.dfa = can_be_shown.then(|| Dfa::from_hypothesis(&hypothesis, self.classes));
                Event::Hypothesis
            }
            Seen::Counterexample(_) => {
                round.refined = after;
                self.rounds.push(Round::default());
                Event::Counterexample
            }
        };
        self.steps.push(Step { round: number, event, before, after });
    }
}
