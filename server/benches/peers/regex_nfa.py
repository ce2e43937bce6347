"""A regex as an NFA over symbol classes, for the peers that read no Unicode regexes."""

import itertools
import re
from collections.abc import Iterator
from typing import Any

from automaton import Automaton

# Beyond ASCII, the patterns tell apart only letters, digits, spaces and the rest.
SAMPLES = [chr(code) for code in range(128)] + ["é", "٣", "\u2003", "€"]


def regex_nfa(pattern: str) -> Automaton:
    paths: list[tuple[int, frozenset[str] | None, int]] = []
    add_sequence(re._parser.parse(pattern), 0, 1, paths, itertools.count(2))  # type: ignore[attr-defined]
    sets = {chars for _, chars, _ in paths if chars is not None}
    classes = {tuple(char in chars for chars in sets): char for char in SAMPLES}.values()
    automaton = Automaton(accepting=[1])
    for source, chars, target in paths:
        symbols = [None] if chars is None else [f"c{ord(char)}" for char in classes if char in chars]
        automaton.arcs += [(source, symbol, target) for symbol in symbols]
    return automaton


def add_sequence(items: Any, source: int, target: int, paths: list[Any], fresh: Iterator[int]) -> None:
    if not items:
        paths.append((source, None, target))
    for at, item in enumerate(items):
        end = target if at + 1 == len(items) else next(fresh)
        add_item(item, items.state, source, end, paths, fresh)
        source = end


def add_item(item: Any, flags: Any, source: int, target: int, paths: list[Any], fresh: Iterator[int]) -> None:
    kind, value = str(item[0]), item[1]
    if kind == "BRANCH":
        for branch in value[1]:
            add_sequence(branch, source, target, paths, fresh)
    elif kind == "SUBPATTERN":
        add_sequence(value[3], source, target, paths, fresh)
    elif kind == "MAX_REPEAT":
        least, most, body = value
        is_unbounded = str(most) == "MAXREPEAT"
        for done in range(least if is_unbounded else most):
            if done >= least:
                paths.append((source, None, target))
            add_sequence(body, source, source := next(fresh), paths, fresh)
        if is_unbounded:
            paths.append((source, None, source := next(fresh)))
            add_sequence(body, source, source, paths, fresh)
        paths.append((source, None, target))
    else:
        one = re._compiler.compile(re._parser.SubPattern(flags, [item]))  # type: ignore[attr-defined]
        paths.append((source, frozenset(filter(one.fullmatch, SAMPLES)), target))
