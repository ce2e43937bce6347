"""Word lists, and long chains of `&`, `|` and `-`."""

import re
from pathlib import Path
from random import Random

from automaton import Arc
from workload import Family, Workload, machine


def english(count: int, random: Random) -> list[str]:
    words = Path("/usr/share/dict/words").read_text(encoding="utf-8").split()
    return random.sample([word for word in words if re.fullmatch("[a-z]+", word)], count)


def word_trie(count: int, random: Random) -> Workload:
    words, states = english(count, random), {"": 0}
    for word in words:
        for length in range(1, len(word) + 1):
            states.setdefault(word[:length], len(states))
    arcs: list[Arc] = [(states[head[:-1]], head[-1], state) for head, state in states.items() if head]
    return machine(arcs, [states[word] for word in words])


def word_union(count: int, random: Random) -> Workload:
    words = english(count, random)
    arcs: list[Arc] = []
    for word in words:
        inner = range(len(arcs) + 2, len(arcs) + 1 + len(word))
        arcs += zip([0, *inner], word, [*inner, 1], strict=True)
    workload = machine(arcs, [1], "\n  | ".join(f'"{word}"' for word in words), '@txt"words"')
    workload.foma_files["words"] = "\n".join(words) + "\n"
    return workload


FAMILIES: dict[str, Family] = {
    "word trie": (word_trie, [200, 2_000, 20_000]),
    "word union": (word_union, [200, 2_000, 20_000]),
}
