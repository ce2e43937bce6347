"""Draws each machine of nfas.json as nfa0.dot and so on, its DFA as dfa0.dot, and a run as run0.dot."""

import json
from pathlib import Path

from automata.fa.dfa import DFA
from automata.fa.nfa import NFA

for number, machine in enumerate(json.loads(Path("nfas.json").read_text(encoding="utf-8"))):
    moves = {state: {} for state in machine["accepting"]}
    for source, symbol, target in machine["arcs"]:
        moves.setdefault(target, {})
        moves.setdefault(source, {}).setdefault(symbol, set()).add(target)
    nfa = NFA(
        states=set(moves),
        input_symbols={symbol for _, symbol, _ in machine["arcs"] if symbol},
        transitions=moves,
        initial_state=0,
        final_states=set(machine["accepting"]),
    )
    nfa.show_diagram().write(f"nfa{number}.dot")
    DFA.from_nfa(nfa).show_diagram().write(f"dfa{number}.dot")
    word = tuple(symbol for _, symbol, _ in machine["arcs"] if symbol)
    nfa.show_diagram(input_str=word).write(f"run{number}.dot")
