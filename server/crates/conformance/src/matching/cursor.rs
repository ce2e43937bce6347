//! The place of a line in a DFA, with tables that make a step one look-up.

use nerode_automata::{Dfa, Letter, StateId, Symbol};
use nerode_notation::{LONGEST_CITATION, WordSink, shorten, valid_start};
use rustc_hash::FxHashMap;

use super::{Found, Rejection};

const DEAD: StateId = StateId::MAX;
/// The table may have this many cells, or eight for each edge. A larger one is not built, and each
/// step then searches the edges of its state.
const MOST_CELLS: usize = 1 << 24;

pub(super) struct Cursor<'a> {
    pub(super) dfa: &'a Dfa,
    /// For each letter, the target of each state. The last letter is for what the alphabet lacks.
    table: Vec<StateId>,
    states: usize,
    ascii: [Letter; 128],
    /// For each code point, one more than its letter, or 0 until it comes up. The system provides
    /// zeroed memory lazily, so the rest costs nothing.
    others: Vec<Letter>,
    events: FxHashMap<&'a [u8], (Letter, &'a str)>,
    state: StateId,
    read: u64,
    fault: Option<Found<'a>>,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(dfa: &'a Dfa) -> Self {
        let states = dfa.state_count();
        let cells = states.saturating_mul(dfa.classes().len() + 1);
        let mut table = Vec::new();
        if cells <= MOST_CELLS.max(8 * dfa.edge_count()) {
            table.resize(cells, DEAD);
            for state in 0..dfa.live_count() {
                for edge in dfa.edges(state as StateId) {
                    table[edge.letter as usize * states + state] = edge.target;
                }
            }
        }
        let ascii = std::array::from_fn(|code| letter_of(dfa, char::from(code as u8)));
        let others = vec![0; char::MAX as usize + 1];
        let entry =
            |name: &'a str| Some((name.as_bytes(), (dfa.classes().event_letter(name)?, name)));
        let events = dfa.alphabet().events().iter().filter_map(|name| entry(name)).collect();
        Cursor { dfa, table, states, ascii, others, events, state: 0, read: 0, fault: None }
    }

    /// Ends the run here, unless it has already gone wrong.
    #[inline]
    fn fail(&mut self, found: Found<'a>) {
        self.fault.get_or_insert(found);
    }

    // As a call for each character, this adds a third to the instructions of `match` on text.
    #[inline(always)]
    fn target(&self, state: StateId, letter: Letter) -> StateId {
        match self.table.get(letter as usize * self.states + state as usize) {
            Some(&target) => target,
            None => self.dfa.step(state, letter).unwrap_or(DEAD),
        }
    }

    #[inline]
    fn step(&mut self, letter: Letter, found: Found<'a>) {
        match self.target(self.state, letter) {
            DEAD => self.fail(found),
            target => (self.state, self.read) = (target, self.read + 1),
        }
    }

    #[inline]
    fn step_char(&mut self, character: char) {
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
        let valid = valid_start(bytes);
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

    fn step_other_name(&mut self, name: &[u8]) {
        let text = valid_start(name);
        let is_long = text.chars().nth(LONGEST_CITATION).is_some();
        match (name.get(text.len()), Symbol::named(text)) {
            // The reader may have cut a long name in the middle of a character.
            (Some(&byte), _) if !is_long => self.fail(Found::BadByte(byte)),
            (_, Symbol::Char(character)) => self.step_char(character),
            _ => self.fail(Found::Unknown(shorten(text, LONGEST_CITATION).into())),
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

impl WordSink for Cursor<'_> {
    #[inline]
    fn name(&mut self, name: &[u8]) {
        match self.events.get(name) {
            Some(&(letter, name)) => self.step(letter, Found::Event(name)),
            None => self.step_other_name(name),
        }
    }

    #[inline]
    fn text(&mut self, text: &[u8]) {
        if let Some(&byte) = text.get(self.step_text(text)) {
            self.fail(Found::BadByte(byte));
        }
    }

    fn bad_quoting(&mut self) {
        self.fail(Found::BadQuoting);
    }

    #[inline]
    fn has_failed(&self) -> bool {
        self.fault.is_some()
    }
}

fn letter_of(dfa: &Dfa, character: char) -> Letter {
    dfa.classes().char_letter(character).unwrap_or(dfa.classes().len() as Letter)
}
