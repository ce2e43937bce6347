//! What the labels of a written machine mean, and whether it is deterministic.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use nerode_automata::{
    Budget, Dfa, Lists, Machine, StateId, Stop, Symbol, SymbolSet, Term, Transition, Word,
};
use nerode_syntax::ast::MachineKind;
use rustc_hash::FxHashMap;

use super::Cached;
use super::lesson::{Operands, single_symbols};
use crate::{Analysis, DefinitionId, Effort, Failure, WrittenMachine, errors};

/// Finding more faults than this in one machine helps nobody.
const MOST_FAULTS: usize = 20;

/// A deterministic written machine, with the symbols of each label known.
#[derive(Debug)]
pub struct Moves {
    /// The same states, and the same transitions in the same order, with a label for each meaning of `else`.
    pub graph: Arc<Machine>,
    /// The symbols of each label of `graph`.
    pub symbols: Vec<Arc<SymbolSet>>,
    leaving: OnceLock<Lists<u32>>,
    reach: OnceLock<Reach>,
}

/// What a breadth-first walk from the start finds out about each state.
#[derive(Debug)]
struct Reach {
    minimal_states: Vec<Option<StateId>>,
    /// The last transition of a shortest path to it, or `u32::MAX` if there is none.
    arrivals: Vec<u32>,
}

/// What keeps a machine from being a DFA.
#[derive(Debug, Default)]
pub(crate) struct Irregularities {
    /// Labels with a word that is not one symbol long.
    pub(crate) wide_labels: Vec<u32>,
    pub(crate) conflicts: Vec<Conflict>,
}

/// Two transitions, the earlier first, from one state on one symbol to different states.
#[derive(Debug)]
pub(crate) struct Conflict {
    pub(crate) transitions: [usize; 2],
    pub(crate) symbol: Symbol,
}

type Examined = Result<Arc<Moves>, Irregularities>;

impl Cached for Examined {
    fn bytes(&self) -> usize {
        self.as_ref().map_or(0, |moves| {
            let labels: usize = moves.symbols.iter().map(|set| 64 + bytes_of(set)).sum();
            16 * moves.graph.transitions.len() + 16 * moves.graph.states as usize + labels
        })
    }
}

fn bytes_of(set: &SymbolSet) -> usize {
    8 * set.ranges().len() + size_of_val(set.events())
}

impl Moves {
    /// The transitions that leave a state, by their places in `graph.transitions`.
    pub fn leaving(&self, state: StateId) -> &[u32] {
        &self.leaving.get_or_init(|| leaving(&self.graph))[state]
    }

    /// For each written state, its state in `minimal`, which must be this machine's own minimal DFA;
    /// `None` if it is unreachable. Walking the two in step is enough, as both read the same words.
    pub fn minimal_states(&self, minimal: &Dfa) -> &[Option<StateId>] {
        &self.reach(minimal).minimal_states
    }

    /// A shortest word that leads to a written state, unless it is unreachable.
    pub fn word_to(&self, state: StateId, minimal: &Dfa) -> Option<Word> {
        let Reach { minimal_states, arrivals } = self.reach(minimal);
        minimal_states[state as usize]?;
        let arrive = |state: StateId| self.graph.transitions.get(arrivals[state as usize] as usize);
        let backwards = std::iter::successors(arrive(state), |transition| arrive(transition.from));
        let symbols = backwards.filter_map(|it| self.symbols[it.label as usize].example());
        let mut word: Word = symbols.collect();
        word.reverse();
        Some(word)
    }

    fn reach(&self, minimal: &Dfa) -> &Reach {
        self.reach.get_or_init(|| {
            let letter = |set: &Arc<SymbolSet>| minimal.classes().letter(&set.iter().next()?);
            let letters: Vec<_> = self.symbols.iter().map(letter).collect();
            let dead = minimal.live_count() as StateId;
            let mut states = vec![None; self.graph.states as usize];
            let mut arrivals = vec![u32::MAX; states.len()];
            let mut pending = VecDeque::from([(self.graph.starts[0], 0)]);
            states[self.graph.starts[0] as usize] = Some(0);
            while let Some((state, image)) = pending.pop_front() {
                for &index in self.leaving(state) {
                    let transition = self.graph.transitions[index as usize];
                    let target = &mut states[transition.to as usize];
                    if let (None, Some(letter)) = (&target, letters[transition.label as usize]) {
                        let next = *target.insert(minimal.step(image, letter).unwrap_or(dead));
                        arrivals[transition.to as usize] = index;
                        pending.push_back((transition.to, next));
                    }
                }
            }
            Reach { minimal_states: states, arrivals }
        })
    }
}

/// The transitions of a machine, grouped by their sources.
pub fn leaving(graph: &Machine) -> Lists<u32> {
    Lists::group(graph.states as usize, graph.transitions.iter().map(|t| t.from).zip(0..))
}

impl Analysis {
    /// The moves of a definition that is a deterministic machine, even if it is an `nfa` or imported.
    pub fn moves(&self, id: DefinitionId, effort: &Effort) -> Result<Option<Arc<Moves>>, Failure> {
        let (analysis, id) = self.origin(id);
        if let Some(known) = analysis.slot(id).moves.get() {
            return Ok(known.clone());
        }
        let (_, operands) = analysis.prepare(id, effort)?;
        analysis.examine(id, &operands, effort)
    }

    /// For a `dfa`, checks that it is one, and gives its term with each `else` worked out.
    pub(super) fn with_else_resolved(
        &self,
        id: DefinitionId,
        operands: &Operands,
        effort: &Effort,
    ) -> Result<Option<Term>, Failure> {
        if self.spec[id].machine.as_ref().is_none_or(|machine| machine.kind == MachineKind::Nfa) {
            return Ok(None);
        }
        Ok(self.examine(id, operands, effort)?.map(|moves| Term::Machine(Arc::clone(&moves.graph))))
    }

    /// For a `dfa` with `else`, its term over another alphabet, other operands or, as `reread`,
    /// other labels than its own.
    pub(super) fn with_else_over(
        &self,
        id: DefinitionId,
        reread: Option<&WrittenMachine>,
        operands: &Operands,
        effort: &Effort,
    ) -> Result<Option<Term>, Failure> {
        let definition = &self.spec[id];
        let machine = reread.or(definition.machine.as_deref());
        let Some(machine) = machine.filter(|it| it.else_label.is_some()) else {
            return Ok(None);
        };
        let key = operands.key(&Term::Machine(Arc::clone(&machine.graph)));
        let examined = self
            .cached(("else", key, machine.else_label), effort, |budget| {
                examine(machine, operands, budget)
            })
            .map_err(|halt| self.failure(halt, definition.name_span))?;
        // Labels that overlap only there leave `else` with the meaning that it has as written.
        let moves = (*examined).as_ref().ok().cloned().or(self.moves(id, effort)?);
        Ok(moves.map(|moves| Term::Machine(Arc::clone(&moves.graph))))
    }

    fn examine(
        &self,
        id: DefinitionId,
        operands: &Operands,
        effort: &Effort,
    ) -> Result<Option<Arc<Moves>>, Failure> {
        let definition = &self.spec[id];
        let Some(machine) =
            definition.machine.as_ref().filter(|machine| machine.graph.starts.len() == 1)
        else {
            return Ok(None);
        };
        let examined = self
            .cached(("moves", self.key(id)), effort, |budget| examine(machine, operands, budget))
            .map_err(|halt| self.failure(halt, definition.name_span))?;
        match (&*examined, machine.kind) {
            (Err(faults), MachineKind::Dfa) => {
                Err(Failure::Errors(errors::not_a_dfa(&self.spec, id, faults)))
            }
            (moves, _) => {
                Ok(self.slot(id).moves.get_or_init(|| moves.as_ref().ok().cloned()).clone())
            }
        }
    }
}

fn examine(
    machine: &WrittenMachine,
    operands: &Operands,
    budget: &Budget,
) -> Result<Examined, Stop> {
    let (alphabet, dfas) = (&operands.alphabet.symbols, operands.dfas());
    let mut faults = Irregularities::default();
    let mut symbols = Vec::with_capacity(machine.graph.labels.len());
    for (label, term) in (0..).zip(&machine.graph.labels) {
        let set = match machine.else_label {
            Some(otherwise) if otherwise == label => Some(SymbolSet::default()),
            _ => single_symbols(term, alphabet, &dfas, budget)?,
        };
        if set.is_none() && faults.wide_labels.len() < MOST_FAULTS {
            faults.wide_labels.push(label);
        }
        let set = set.unwrap_or_default();
        budget.allocate(bytes_of(&set))?;
        symbols.push(Arc::new(set));
    }
    budget.allocate(16 * machine.graph.transitions.len())?;
    let (graph, leaving) = (Arc::clone(&machine.graph), OnceLock::new());
    let mut moves = Moves { graph, symbols, leaving, reach: OnceLock::new() };
    if let Some(otherwise) = machine.else_label {
        resolve_else(&mut moves, otherwise, alphabet, budget)?;
    }
    if !is_plainly_deterministic(&moves) {
        faults.conflicts = conflicts(&moves, alphabet, budget)?;
    }
    let is_dfa = faults.wide_labels.is_empty() && faults.conflicts.is_empty();
    Ok(if is_dfa { Ok(Arc::new(moves)) } else { Err(faults) })
}

/// Gives each `else` a label of its own. States with the same other labels share one.
fn resolve_else(
    moves: &mut Moves,
    otherwise: u32,
    alphabet: &SymbolSet,
    budget: &Budget,
) -> Result<(), Stop> {
    let leaving = moves.leaving.get_or_init(|| leaving(&moves.graph));
    let graph = Arc::make_mut(&mut moves.graph);
    let mut meanings: FxHashMap<Vec<u32>, u32> = FxHashMap::default();
    let mut labels = Vec::new();
    for state in 0..graph.states {
        labels.clear();
        labels.extend(leaving[state].iter().map(|&index| graph.transitions[index as usize].label));
        if !labels.contains(&otherwise) {
            continue;
        }
        if !meanings.contains_key(&labels) {
            let taken =
                SymbolSet::union_of(labels.iter().map(|&label| &*moves.symbols[label as usize]));
            let rest = Arc::new(alphabet.difference(&taken));
            budget.allocate(bytes_of(&taken) + bytes_of(&rest))?;
            meanings.insert(labels.clone(), graph.labels.len() as u32);
            graph.labels.push(Term::Symbols(Arc::clone(&rest)));
            moves.symbols.push(rest);
        }
        let meaning = meanings[&labels];
        for &index in &leaving[state] {
            let label = &mut graph.transitions[index as usize].label;
            *label = if *label == otherwise { meaning } else { *label };
        }
    }
    Ok(())
}

/// Whether no two labels overlap, and each state's transitions stand together with no label twice.
/// Generated machines are like that, and this takes no index of their transitions.
fn is_plainly_deterministic(Moves { graph, symbols, .. }: &Moves) -> bool {
    let mut is_seen = vec![false; graph.states as usize];
    let mut last_source = vec![None; symbols.len()];
    let is_plain = |run: &[Transition]| {
        !std::mem::replace(&mut is_seen[run[0].from as usize], true)
            && run.iter().all(|it| last_source[it.label as usize].replace(it.from) != Some(it.from))
    };
    let all = || symbols.iter().map(Arc::as_ref);
    graph.transitions.chunk_by(|a, b| a.from == b.from).all(is_plain)
        && SymbolSet::union_of(all()).len() == all().map(SymbolSet::len).sum::<usize>()
}

/// Sweeps over each state's labels as ranges of numbers, with the events after the characters.
fn conflicts(moves: &Moves, alphabet: &SymbolSet, budget: &Budget) -> Result<Vec<Conflict>, Stop> {
    let ranges_of = |set: &Arc<SymbolSet>| -> Vec<(u32, u32)> {
        let events =
            set.events().iter().filter_map(|event| alphabet.events().binary_search(event).ok());
        let events =
            events.map(|index| char::MAX as u32 + 1 + index as u32).map(|code| (code, code));
        set.ranges()
            .map(|range| (*range.start() as u32, *range.end() as u32))
            .chain(events)
            .collect()
    };
    let ranges: Vec<_> = moves.symbols.iter().map(ranges_of).collect();
    let transition = |index: u32| moves.graph.transitions[index as usize];
    let (mut found, mut sweep) = (Vec::<Conflict>::new(), Vec::new());
    for state in (0..moves.graph.states).filter(|&state| moves.leaving(state).len() > 1) {
        sweep.clear();
        for &index in moves.leaving(state) {
            let label = &ranges[transition(index).label as usize];
            budget.work(4 * label.len())?;
            sweep.extend(label.iter().map(|&(first, last)| (first, last, index)));
        }
        sweep.sort();
        let mut furthest: Option<(u32, u32)> = None;
        for &(first, last, index) in &sweep {
            if let Some((reach, other)) = furthest
                && first <= reach
                && transition(index).to != transition(other).to
            {
                let transitions = [index.min(other) as usize, index.max(other) as usize];
                if found.iter().all(|known| known.transitions[1] != transitions[1]) {
                    let [one, other] =
                        [index, other].map(|at| &moves.symbols[transition(at).label as usize]);
                    found.extend(
                        one.intersection(other)
                            .example()
                            .map(|symbol| Conflict { transitions, symbol }),
                    );
                }
                if found.len() == MOST_FAULTS {
                    return Ok(found);
                }
            }
            furthest = furthest.filter(|&(reach, _)| reach >= last).or(Some((last, index)));
        }
    }
    Ok(found)
}
