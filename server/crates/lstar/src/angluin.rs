//! L* as Angluin wrote it, with every cell filled. Line numbers are those of `docs/learning.md`.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    Algorithm, Budget, Class, Column, DEAD, Edge, Handle, Letter, Observer, PartialDfa, Run, Split,
    StateId, Stats, Step, Stop, Table, Teacher, WordTree,
};

pub(crate) fn learn<T: Teacher>(
    teacher: &mut T,
    budget: &Budget,
    mut observer: Observer,
) -> Result<Run, T::Error> {
    // L1
    let mut full = FullTable::new(teacher, budget)?;
    full.table.report(Step::Started, &mut observer);
    let mut refuted_states = 0;
    loop {
        // L4
        while let Some((words, letter, suffix)) = full.inconsistency()? {
            full.table.suffixes.insert(suffix, letter);
            full.fill()?;
            full.table.report(Step::Inconsistent { words, letter, suffix }, &mut observer);
        }
        // L6. The row that it adds equals no other, so the table stays consistent.
        let mut in_s: FxHashSet<u32> = full.words().map(|word| full.contents_of(word)).collect();
        let mut row = 1;
        while let Some(&contents) = full.contents.get(row) {
            if in_s.insert(contents) {
                let (word, letter) = ((row - 1) / full.letters, (row - 1) % full.letters);
                full.add_word(word as u32, letter as Letter)?;
                full.table.report(Step::NotClosed, &mut observer);
            }
            budget.reach_states(in_s.len())?;
            row += 1;
        }
        budget.reach_states(in_s.len())?;
        if in_s.len() <= refuted_states {
            return Err(Stop::Contradiction.into());
        }
        refuted_states = in_s.len();
        // L7
        let (dfa, word_of_state) = full.hypothesis();
        full.table.report(Step::Hypothesis(&dfa), &mut observer);
        full.stats.equivalence_queries += 1;
        let counterexamples = full.teacher.counterexamples(&dfa)?;
        let Some(counterexample) = counterexamples.first() else {
            return Ok(full.finish(dfa, &word_of_state));
        };
        // L10
        full.stats.note_counterexample(counterexample);
        counterexample.iter().try_fold(0, |word, &letter| full.add_word(word, letter))?;
        full.table.report(Step::Counterexamples(&counterexamples[..1]), &mut observer);
    }
}

/// (S, E, T). Row 0 is that of ε, and then each word of S has a row for each letter after it.
struct FullTable<'a, T> {
    teacher: &'a mut T,
    budget: &'a Budget,
    letters: usize,
    table: Table,
    /// The teacher's handle for each row.
    handles: Vec<Handle>,
    /// T, by column and then row.
    cells: Vec<Vec<bool>>,
    /// Each row's cells as a word of 0s and 1s in `all_contents`, so equal rows have equal numbers.
    contents: Vec<u32>,
    all_contents: WordTree,
    stats: Stats,
}

impl<'a, T: Teacher> FullTable<'a, T> {
    fn new(teacher: &'a mut T, budget: &'a Budget) -> Result<Self, T::Error> {
        let letters = teacher.letters() as usize;
        let mut full = Self {
            handles: vec![teacher.start()],
            stats: Stats { algorithm: Algorithm::Angluin, letters, ..Stats::default() },
            table: Table::default(),
            cells: Vec::new(),
            contents: Vec::new(),
            all_contents: WordTree::default(),
            teacher,
            budget,
            letters,
        };
        full.add_extensions(0)?;
        Ok(full)
    }

    fn words(&self) -> std::ops::Range<u32> {
        0..self.table.words.count()
    }

    fn row_after(&self, word: u32, letter: Letter) -> usize {
        1 + word as usize * self.letters + letter as usize
    }

    fn row_of(&self, word: u32) -> usize {
        self.table.words.parent(word).map_or(0, |(shorter, last)| self.row_after(shorter, last))
    }

    fn contents_of(&self, word: u32) -> u32 {
        self.contents[self.row_of(word)]
    }

    /// The contents of a word's row after each letter.
    fn contents_after(&self, word: u32) -> &[u32] {
        &self.contents[self.row_after(word, 0)..][..self.letters]
    }

    /// Puts a word of S followed by a letter in S, unless it is there. Gives its number.
    fn add_word(&mut self, shorter: u32, letter: Letter) -> Result<u32, T::Error> {
        let (new, word) = (self.table.words.count(), self.table.words.insert(shorter, letter));
        if word == new {
            self.add_extensions(word)?;
        }
        Ok(word)
    }

    fn add_extensions(&mut self, word: u32) -> Result<(), T::Error> {
        let handle = self.handles[self.row_of(word)];
        self.budget.allocate(WordTree::WORD_BYTES + 16 * self.letters)?;
        self.teacher.extend(handle)?;
        let after = |letter| Edge::follow(self.teacher.extensions(handle), letter).unwrap_or(DEAD);
        self.handles.extend((0..self.letters as Letter).map(after));
        self.fill()
    }

    /// Asks for each cell that is missing.
    fn fill(&mut self) -> Result<(), T::Error> {
        let known_contents = self.all_contents.count();
        self.cells.resize(self.table.suffixes.count() as usize, Vec::new());
        self.contents.resize(self.handles.len(), 0);
        for (column, cells) in (0..).zip(&mut self.cells) {
            let rows = cells.len()..self.handles.len();
            self.budget.allocate(rows.len())?;
            self.budget.work(4 + 4 * rows.len())?;
            self.stats.membership_queries += rows.len() as u64;
            let suffix = self.table.suffixes.suffix(column);
            self.teacher.accepts(&self.handles[rows.clone()], suffix, cells)?;
            for row in rows {
                self.contents[row] =
                    self.all_contents.insert(self.contents[row], cells[row].into());
            }
        }
        let new_contents = (self.all_contents.count() - known_contents) as usize;
        Ok(self.budget.allocate(WordTree::WORD_BYTES * new_contents)?)
    }

    /// For each word of S, the first one that has the same row.
    fn first_equal_words(&self) -> Vec<u32> {
        let mut first = FxHashMap::default();
        self.words().map(|word| *first.entry(self.contents_of(word)).or_insert(word)).collect()
    }

    /// Two words with equal rows that differ after a letter in a column: the first such, in row,
    /// letter and column order.
    fn inconsistency(&self) -> Result<Option<([u32; 2], Letter, Column)>, Stop> {
        self.budget.work(self.words().len() * (20 + self.letters))?;
        // Where two equal rows disagree, one of them disagrees with the first word that has that row.
        let pairs = self.first_equal_words().into_iter().zip(self.words());
        let pair = pairs.filter(|&(a, b)| self.contents_after(a) != self.contents_after(b)).min();
        Ok(pair.and_then(|(one, other)| {
            let rows = |letter| [one, other].map(|word| self.row_after(word, letter));
            let letter = (0..self.letters as Letter)
                .find(|&at| self.contents[rows(at)[0]] != self.contents[rows(at)[1]])?;
            let [left, right] = rows(letter);
            let column = self.cells.iter().position(|cells| cells[left] != cells[right])?;
            Some(([one, other], letter, column as Column))
        }))
    }

    /// The DFA of the distinct rows of S, and a word of S for each of its states.
    fn hypothesis(&self) -> (PartialDfa, Vec<u32>) {
        let (mut classes, mut words) = (FxHashMap::default(), Vec::new());
        for word in self.words() {
            classes.entry(self.contents_of(word)).or_insert_with(|| {
                words.push(word);
                words.len() as Class - 1
            });
        }
        let accepts = |class: Class| self.cells[0][self.row_of(words[class as usize])];
        let edges = |class: Class| {
            let after = self.contents_after(words[class as usize]).iter().enumerate();
            after.map(|(at, contents)| Edge { letter: at as Letter, target: classes[contents] })
        };
        let (dfa, states) =
            PartialDfa::of_classes(self.letters as u32, (0, words.len()), accepts, edges);
        let mut word_of_state = words.clone();
        states.iter().zip(words).for_each(|(&state, word)| word_of_state[state as usize] = word);
        (dfa, word_of_state)
    }

    /// Divides the states by each column in turn, to list the splits.
    fn finish(mut self, dfa: PartialDfa, word_of_state: &[u32]) -> Run {
        let rows = Vec::from_iter(word_of_state.iter().map(|&word| self.row_of(word)));
        let mut classes = vec![Vec::from_iter(0..rows.len() as StateId)];
        for (column, cells) in (0..).zip(&self.cells) {
            for class in 0..classes.len() {
                let members = &mut classes[class];
                let leaving_cell = !cells[rows[members[0] as usize]];
                let leaves = |state: &mut StateId| cells[rows[*state as usize]] == leaving_cell;
                let leaving = Vec::from_iter(members.extract_if(.., leaves));
                if !leaving.is_empty() {
                    self.table.splits.push(Split { class: class as Class, column, leaving_cell });
                    classes.push(leaving);
                }
            }
        }
        let state_of_class = classes.iter().map(|members| members[0]).collect();
        Run { dfa, stats: self.stats.with_size_of(&self.table), table: self.table, state_of_class }
    }
}
