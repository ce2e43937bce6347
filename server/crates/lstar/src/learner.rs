//! The loop of L*. Line numbers are those of `docs/learning.md`.

use rustc_hash::FxHashMap;

use crate::{Budget, Column, Hypothesis, Letter, Observer, Step, Stop, Table, Teacher};

/// What the learner does with a counterexample.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Algorithm {
    /// Adds its suffixes to E (Maler and Pnueli), and takes several from one equivalence query.
    /// The rows of S stay distinct, so the table is always consistent.
    #[default]
    Fast,
    /// Adds its prefixes to S, as in Angluin's paper.
    Angluin,
}

impl Algorithm {
    /// Every algorithm.
    pub const ALL: [Self; 2] = [Self::Fast, Self::Angluin];

    /// The name in options and output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fast => "fast",
            Self::Angluin => "angluin",
        }
    }
}

/// What a run asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// The algorithm that ran.
    pub algorithm: Algorithm,
    /// The size of the learner's alphabet.
    pub letters: usize,
    /// |S|.
    pub rows: usize,
    /// |E|.
    pub columns: usize,
    /// The cells of the table, |S ∪ S·Σ| · |E|, however many the teacher answered at once.
    pub membership_queries: u64,
    /// The hypotheses that the teacher saw.
    pub equivalence_queries: usize,
    /// The length of the longest word with which the teacher refuted one.
    pub longest_counterexample: usize,
}

/// A finished run.
#[derive(Debug)]
pub struct Run {
    table: Table,
    /// Whether each word of S is in the target.
    accepting: Vec<bool>,
    stats: Stats,
}

impl Run {
    /// The hypothesis that the teacher accepted.
    pub fn hypothesis(&self) -> Hypothesis<'_> {
        Hypothesis { table: &self.table, accepting: &self.accepting }
    }

    /// What the run asked.
    pub fn stats(&self) -> Stats {
        let (rows, columns) = (self.table.word_count(), self.table.column_count() as usize);
        // S is prefix-closed, so all of it but ε is in S·Σ.
        let words = 1 + rows as u64 * u64::from(self.table.letters);
        Stats { rows, columns, membership_queries: words * columns as u64, ..self.stats }
    }
}

/// Learns the teacher's language.
pub fn learn(
    teacher: &mut impl Teacher,
    algorithm: Algorithm,
    budget: &Budget,
    observer: &mut impl Observer,
) -> Result<Run, Stop> {
    let table = Table::new(teacher, budget)?;
    observer.observe(Step::Started, &table);
    let stats = Stats { algorithm, letters: table.letters as usize, ..Stats::default() };
    let run = Run { table, accepting: Vec::new(), stats };
    let mut learner = Learner { run, teacher, budget, observer };
    let mut refuted_states = 0;
    loop {
        // A row that L6 adds equals no other, so closing cannot undo consistency.
        while algorithm == Algorithm::Angluin && learner.mend_inconsistency()? {}
        learner.close()?;
        if learner.run.table.states.len() <= refuted_states {
            return Err(Stop::Contradiction);
        }
        refuted_states = learner.run.table.states.len();
        if !learner.refine()? {
            return Ok(learner.run);
        }
    }
}

struct Learner<'a, T, O> {
    run: Run,
    teacher: &'a mut T,
    budget: &'a Budget,
    observer: &'a mut O,
}

impl<T: Teacher, O: Observer> Learner<'_, T, O> {
    /// Line L4, for the first fault in row, letter and column order. False if there is none.
    fn mend_inconsistency(&mut self) -> Result<bool, Stop> {
        let table = &mut self.run.table;
        // Where two equal rows disagree, one of them disagrees with the first of their kind.
        let mut fault: Option<([u32; 2], Letter)> = None;
        for (later, word) in (0..).zip(&table.words) {
            let row = table.row_of(word.prefix).expect("every word of S has a row");
            let first = table.states[row.state as usize];
            // Words with one handle have the same extensions.
            let is_other = table.words[first as usize].prefix != word.prefix;
            if is_other && fault.is_none_or(|(words, _)| first < words[0]) {
                self.budget.work(4 * table.edges(later).len())?;
                let letter = table.first_disagreement(first, later);
                fault = letter.map(|letter| ([first, later], letter)).or(fault);
            }
        }
        let Some((words, letter)) = fault else { return Ok(false) };
        let [one, other] = words.map(|word| table.extension(word, letter));
        self.budget.work(table.column_count() as usize)?;
        let suffix = (0..table.column_count())
            .find(|&at| self.teacher.accepts(one, at) != self.teacher.accepts(other, at))
            .ok_or(Stop::Contradiction)?;
        let columns = table.column_count();
        if table.add_column(letter, suffix, self.teacher, self.budget)? < columns {
            return Err(Stop::Contradiction);
        }
        table.fill(self.teacher, self.budget)?;
        self.observer.observe(Step::Inconsistent { words, letter, suffix }, table);
        Ok(true)
    }

    /// Line L6, until the table is closed.
    fn close(&mut self) -> Result<(), Stop> {
        let table = &mut self.run.table;
        let mut row = 0;
        while row < table.rows.len() {
            if !table.classify_row(row) {
                let (origin, prefix) = (table.rows[row].origin, table.rows[row].prefix);
                table.add_word(origin, prefix, self.teacher, self.budget)?;
                self.observer.observe(Step::NotClosed, table);
            }
            row += 1;
        }
        let new_words = &table.words[self.run.accepting.len()..];
        self.run
            .accepting
            .extend(new_words.iter().map(|word| self.teacher.accepts(word.prefix, 0)));
        Ok(())
    }

    /// Lines L7 to L10. False if the teacher accepts the hypothesis.
    fn refine(&mut self) -> Result<bool, Stop> {
        self.run.stats.equivalence_queries += 1;
        let hypothesis = self.run.hypothesis();
        self.observer.observe(Step::Hypothesis(hypothesis), &self.run.table);
        let Some(found) = self.teacher.counterexample(&hypothesis)? else { return Ok(false) };
        let word = [hypothesis.access_word(found.state).as_slice(), &found.rest].concat();
        let stats = &mut self.run.stats;
        stats.longest_counterexample = stats.longest_counterexample.max(word.len());
        match stats.algorithm {
            Algorithm::Angluin => self.add_prefixes(&word)?,
            Algorithm::Fast => {
                self.add_suffixes(&found.rest, 0)?;
                while let Some((letters, rest)) =
                    self.teacher.further_tail(&self.run.hypothesis())?
                {
                    self.add_suffixes(&letters, rest)?;
                }
                self.run.table.fill(self.teacher, self.budget)?;
            }
        }
        self.observer.observe(Step::Counterexample(&word), &self.run.table);
        Ok(true)
    }

    fn add_prefixes(&mut self, counterexample: &[Letter]) -> Result<(), Stop> {
        let table = &mut self.run.table;
        self.budget.work(20 * table.words.len())?;
        let in_s: FxHashMap<_, u32> = table.words.iter().map(|word| word.origin).zip(0..).collect();
        let mut word = 0;
        for &letter in counterexample {
            word = match in_s.get(&(word, letter)) {
                Some(&longer) => longer,
                None => {
                    let prefix = table.extension(word, letter);
                    table.add_word((word, letter), prefix, self.teacher, self.budget)?
                }
            };
        }
        Ok(())
    }

    fn add_suffixes(&mut self, letters: &[Letter], mut rest: Column) -> Result<(), Stop> {
        for &letter in letters.iter().rev() {
            rest = self.run.table.add_column(letter, rest, self.teacher, self.budget)?;
        }
        Ok(())
    }
}
