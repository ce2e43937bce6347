"""Runs words.json through ours.dot into verdicts.json, and saves the machine as theirs.dot."""

import json
from pathlib import Path

from aalpy.utils import load_automaton_from_file, save_automaton_to_file

dfa = load_automaton_from_file("ours.dot", "dfa")


def accepts(word: list[str]) -> bool:
    dfa.reset_to_initial()
    for symbol in word:
        dfa.step(int(symbol) if symbol.isdigit() else symbol)
    return dfa.current_state.is_accepting


words = json.loads(Path("words.json").read_text(encoding="utf-8"))
Path("verdicts.json").write_text(json.dumps([accepts(word) for word in words]))
save_automaton_to_file(dfa, "theirs")
