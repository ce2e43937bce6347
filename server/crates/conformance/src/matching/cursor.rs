//! The place of a line in a DFA, with tables that make a step one look-up.

use nerode_automata::{Dfa, Letter, StateId};

use super::{Found, Rejection};

const DEAD: StateId = StateId::MAX;
/// A full table may have this many cells, or eight for each edge. A sparser DFA is searched.
const FREE_CELLS: usize = 1 << 24;

pub(super) struct Cursor<'a> {
    pub(super) dfa: &'a Dfa,
    /// For each letter, the target of each state. The last letter is for what the alphabet lacks.
    table: Vec<StateId>,
    states: usize,
    ascii: [Letter; 128],
    /// One more than the letter of each code point that has come up. Untouched pages cost nothing.
    others: Vec<Letter>,
    state: StateId,
    read: u64,
    fault: Option<Found<'a>>,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(dfa: &'a Dfa) -> Self {
        let states = dfa.state_count();
        let cells = states.saturating_mul(dfa.classes().len() + 1);
        let mut table = Vec::new();
        if cells <= FREE_CELLS.max(8 * dfa.edge_count()) {
            table.resize(cells, DEAD);
            for state in 0..dfa.live_count() {
                for edge in dfa.edges(state as StateId) {
                    table[edge.letter as usize * states + state] = edge.target;
                }
            }
        }
        let ascii = std::array::from_fn(|code| letter_of(dfa, char::from(code as u8)));
        let others = vec![0; char::MAX as usize + 1];
        Cursor { dfa, table, states, ascii, others, state: 0, read: 0, fault: None }
    }

    #[inline]
    pub(super) fn has_failed(&self) -> bool {
        self.fault.is_some()
    }

    /// Ends the run here, unless it has already gone wrong.
    #[inline]
    pub(super) fn fail(&mut self, found: Found<'a>) {
        self.fault.get_or_insert(found);
    }

    #[inline]
    fn target(&self, state: StateId, letter: Letter) -> StateId {
        match self.table.get(letter as usize * self.states + state as usize) {
            Some(&target) => target,
            None => self.dfa.step(state, letter).unwrap_or(DEAD),
        }
    }

    #[inline]
    pub(super) fn step(&mut self, letter: Letter, found: Found<'a>) {
        match self.target(self.state, letter) {
            DEAD => self.fail(found),
            target => (self.state, self.read) = (target, self.read + 1),
        }
    }

    #[inline]
    pub(super) fn step_char(&mut self, character: char) {
        let known = &mut self.others[character as usize];
        if *known == 0 {
            *known = letter_of(self.dfa, character) + 1;
        }
        let letter = *known - 1;
        self.step(letter, Found::Char(character));
    }

    /// Steps over characters, and says how many bytes that took: all, but for a character that is
    /// cut off at the end.
    #[inline]
    pub(super) fn step_text(&mut self, bytes: &[u8]) -> usize {
        let (mut state, mut at) = (self.state, 0);
        while let Some(&letter) = bytes.get(at).and_then(|&byte| self.ascii.get(usize::from(byte)))
        {
            match self.target(state, letter) {
                DEAD => {
                    (self.state, self.read) = (state, self.read + at as u64);
                    self.fault = Some(Found::Char(char::from(bytes[at])));
                    return bytes.len();
                }
                target => (state, at) = (target, at + 1),
            }
        }
        (self.state, self.read) = (state, self.read + at as u64);
        if at == bytes.len() { at } else { at + self.step_unicode(&bytes[at..]) }
    }

    fn step_unicode(&mut self, bytes: &[u8]) -> usize {
        let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        for character in valid.chars() {
            self.step_char(character);
            if self.has_failed() {
                return bytes.len();
            }
        }
        match &bytes[valid.len()..] {
            rest @ [first, ..] if rest.len() >= char::MAX_LEN_UTF8 => {
                self.fail(Found::BadByte(*first));
                bytes.len()
            }
            _ => valid.len(),
        }
    }

    /// The verdict on what was read. The cursor goes back to the start.
    #[inline]
    pub(super) fn finish(&mut self) -> Option<Rejection<'a>> {
        let (state, read) = (std::mem::take(&mut self.state), std::mem::take(&mut self.read));
        let found =
            self.fault.take().or_else(|| (!self.dfa.is_accepting(state)).then_some(Found::End))?;
        Some(Rejection { read, state, found })
    }
}

fn letter_of(dfa: &Dfa, character: char) -> Letter {
    dfa.classes().char_letter(character).unwrap_or(dfa.classes().len() as Letter)
}
