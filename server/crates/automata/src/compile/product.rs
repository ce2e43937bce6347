//! Learned automata run side by side: intersection, difference, composition and interleaving.
//!
//! A state of the product is a tuple with a state of each *factor*. Say that the factors in the
//! tuple (p, q) have the edges p -a-> p′ and q -a-> q′. In an intersection, `a` leads to (p′, q′).
//! In an interleaving, it leads to both (p′, q) and (p, q′).

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use crate::interner::{Interner, UNNUMBERED};
use crate::nfa::Nfa;
use crate::{Budget, Edge, Letter, Lists, PartialDfa, StateId, Stop};

/// One of the automata of a product.
#[derive(Clone)]
pub(super) struct Factor {
    pub(super) dfa: Rc<PartialDfa>,
    pub(super) role: Role,
}

/// How a factor takes part. [`Role::Interleaved`] and [`Role::Synchronized`] mix with no other, and
/// the first factor is never excluded.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Role {
    /// Every letter moves it.
    Required,
    /// The `B` of `A - B`. Every letter moves it, it may die, and the product accepts only where it does not.
    Excluded,
    /// These letters, in order, move it, together with the other factors that have them.
    Synchronized(Vec<Letter>),
    /// It moves alone.
    Interleaved,
}

/// The tuples of states, one from each factor, that words reach, as far as they have been made.
pub(super) struct Product<'a> {
    budget: &'a Budget,
    fields: Vec<Field>,
    /// For each letter that has been read, the factors that it moves together.
    movers: Vec<OnceCell<Box<[usize]>>>,
    tuples: Tuples,
    /// The edges of the tuples that have been visited, and whether those accept.
    edges: Lists<Edge>,
    accepting: Vec<bool>,
}

/// A factor, and where its state stands in a tuple, which is packed into 64-bit words.
struct Field {
    factor: Factor,
    dead: StateId,
    /// The state after which the product accepts nothing: the factor's dead state, or if it is
    /// excluded, a state that accepts everything. Tuples with it are left out.
    fatal: Option<StateId>,
    word: usize,
    shift: u32,
    mask: u64,
}

impl<'a> Product<'a> {
    pub(super) fn new(factors: &[Factor], budget: &'a Budget) -> Self {
        let (mut word, mut used) = (0, 0);
        let place = |factor: &Factor| {
            let dead = factor.dfa.live_count() as StateId;
            let is_excluded = factor.role == Role::Excluded;
            let largest = if is_excluded { dead } else { dead.saturating_sub(1) };
            let bits = u32::BITS - largest.max(1).leading_zeros();
            if used + bits > u64::BITS {
                (word, used) = (word + 1, 0);
            }
            used += bits;
            let fatal = if is_excluded { universal_state(&factor.dfa) } else { Some(dead) };
            let (shift, mask) = (used - bits, (1 << bits) - 1);
            Field { factor: factor.clone(), dead, fatal, word, shift, mask }
        };
        let fields = factors.iter().map(place).collect();
        let movers = vec![OnceCell::new(); factors[0].dfa.letters as usize];
        let tuples = Tuples::new(word + 1, used);
        Self { budget, fields, movers, tuples, edges: Lists::default(), accepting: Vec::new() }
    }

    /// Makes tuples until the budget's work passes `deadline`. True if there are no more to make.
    pub(super) fn finish_by(&mut self, deadline: u64) -> Result<bool, Stop> {
        let (mut tuple, mut next) = (self.tuples.list[0].to_vec(), self.tuples.list[0].to_vec());
        let (mut leaving, mut own_edges) = (Vec::new(), Vec::new());
        let (fields, budget) = (&self.fields, self.budget);
        // A required factor has an edge for each letter that the product can read.
        let leaders = if fields[0].factor.role == Role::Required { 1 } else { fields.len() };
        while self.edges.len() < self.tuples.list.len() && budget.work_done() <= deadline {
            let number = self.edges.len() as StateId;
            tuple.copy_from_slice(&self.tuples.list[number]);
            leaving.clear();
            leaving.extend(fields.iter().map(|field| field.factor.dfa.edges(field.state(&tuple))));
            self.accepting.push(fields.iter().all(|field| field.accepts(&tuple)));
            let mut work = 20 + 3 * fields.len();
            for (leader, field) in fields[..leaders].iter().enumerate() {
                for &Edge { letter, target } in leaving[leader] {
                    let movers = self.movers[letter as usize].get_or_init(|| {
                        (0..fields.len()).filter(|&at| fields[at].is_moved_by(letter, at)).collect()
                    });
                    // Each edge is made once, from the edge of the first factor that it moves.
                    let (&first, followers) = movers.split_first().unwrap_or((&leader, &[]));
                    next.copy_from_slice(&tuple);
                    field.set(&mut next, target);
                    work += 3;
                    let follows = |&at: &usize| {
                        work += 3;
                        fields[at].follow(&mut next, Edge::follow(leaving[at], letter))
                    };
                    if first == leader && followers.iter().all(follows) {
                        let stays = next.iter().eq(&tuple);
                        let target = if stays { number } else { self.tuples.number(&next) };
                        own_edges.push(Edge { letter, target });
                    }
                }
            }
            budget.work(work + 20 * own_edges.len())?;
            budget.allocate(32 + size_of_val(&*tuple) + size_of_val(&*own_edges))?;
            budget.show_progress(self.tuples.list.len());
            self.edges.push(own_edges.drain(..));
        }
        Ok(self.edges.len() == self.tuples.list.len())
    }

    /// The whole product.
    pub(super) fn finish(mut self) -> Result<Nfa, Stop> {
        self.finish_by(u64::MAX)?;
        drop(self.tuples);
        Ok(Nfa::of_edges(self.movers.len() as Letter, Some(0), self.accepting, self.edges))
    }
}

/// Numbers for tuples, in the order in which they were met. Number 0 has each factor at its start.
struct Tuples {
    list: Interner<u64>,
    /// The number of each possible tuple of one word. It only affects speed: it replaces hashing,
    /// a third of the time on the benchmark's nonogram, once enough tuples are met to be worth it.
    table: Vec<u32>,
    table_len: usize,
}

impl Tuples {
    /// The most entries that the table may have for each tuple met.
    const MOST_ENTRIES: usize = 32;

    fn new(words: usize, bits_in_last: u32) -> Self {
        let mut list = Interner::default();
        list.intern(&vec![0; words]);
        let table_len = 1_usize.checked_shl(bits_in_last).filter(|_| words == 1);
        Self { list, table: Vec::new(), table_len: table_len.unwrap_or(usize::MAX) }
    }

    #[inline]
    fn number(&mut self, tuple: &[u64]) -> u32 {
        if let Some(place) = self.table.get_mut(tuple[0] as usize) {
            return self.list.intern_at(place, tuple);
        }
        let number = self.list.intern(tuple);
        if self.list.len() >= self.table_len / Self::MOST_ENTRIES {
            self.table = vec![UNNUMBERED; self.table_len];
            (0..self.list.len() as u32).for_each(|at| self.table[self.list[at][0] as usize] = at);
        }
        number
    }
}

impl Role {
    /// The role of the product of two factors, of which this is the first's.
    pub(super) fn joined_with(&self, second: &Self) -> Self {
        let (Self::Synchronized(ours), Self::Synchronized(theirs)) = (self, second) else {
            return self.clone();
        };
        Self::Synchronized(Vec::from_iter(BTreeSet::from_iter(ours.iter().chain(theirs).copied())))
    }
}

impl Field {
    /// Whether the factor at this place must be moved with the others on a letter. One that loops
    /// on the letter in every state, as `/.*a.*/` does on `b`, can be left alone.
    fn is_moved_by(&self, letter: Letter, place: usize) -> bool {
        let Factor { dfa, role } = &self.factor;
        match role {
            Role::Interleaved => false,
            Role::Synchronized(letters) => letters.binary_search(&letter).is_ok(),
            Role::Required | Role::Excluded => {
                place == 0
                    || dfa.live_count() == 0
                    || (0..self.dead).any(|at| dfa.step(at, letter) != at)
            }
        }
    }

    #[inline]
    fn state(&self, tuple: &[u64]) -> StateId {
        (tuple[self.word] >> self.shift & self.mask) as StateId
    }

    #[inline]
    fn set(&self, tuple: &mut [u64], state: StateId) {
        let word = &mut tuple[self.word];
        *word = *word & !(self.mask << self.shift) | u64::from(state) << self.shift;
    }

    /// Moves to a state, or to the dead one. False if that state is fatal.
    #[inline]
    fn follow(&self, tuple: &mut [u64], target: Option<StateId>) -> bool {
        let state = target.unwrap_or(self.dead);
        let goes_on = Some(state) != self.fatal;
        if goes_on {
            self.set(tuple, state);
        }
        goes_on
    }

    #[inline]
    fn accepts(&self, tuple: &[u64]) -> bool {
        self.factor.dfa.is_accepting(self.state(tuple))
            != matches!(self.factor.role, Role::Excluded)
    }
}

/// The state of a minimal DFA that accepts every word.
fn universal_state(dfa: &PartialDfa) -> Option<StateId> {
    (0..dfa.live_count() as StateId).find(|&state| {
        let edges = dfa.edges(state);
        dfa.is_accepting(state)
            && edges.len() == dfa.letters as usize
            && edges.iter().all(|edge| edge.target == state)
    })
}
