"""Learns a DFA with AALpy's L* and an exact equivalence oracle, and prints its live states."""

import json
import sys
from pathlib import Path

from aalpy.automata import Dfa, DfaState
from aalpy.learning_algs import run_Lstar
from aalpy.oracles import PerfectKnowledgeEqOracle
from aalpy.SULs import AutomatonSUL

arcs, accepting = json.loads(Path(sys.argv[1]).read_text())
alphabet = sorted({symbol for _, symbol, _ in arcs})
states = [DfaState(f"s{number}") for number in range(2 + max(max(arc[0], arc[2]) for arc in arcs))]
for state in states:
    state.transitions = dict.fromkeys(alphabet, states[-1])
for source, symbol, target in arcs:
    states[source].transitions[symbol] = states[target]
for number in accepting:
    states[number].is_accepting = True

model = Dfa(states[0], states)
system = AutomatonSUL(model)
learned = run_Lstar(alphabet, system, PerfectKnowledgeEqOracle(alphabet, system, model), "dfa", print_level=0)
print(sum(state.is_accepting or set(state.transitions.values()) != {state} for state in learned.states))
