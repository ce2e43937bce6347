"""A regex as a tree, and the classes of characters that regexes tell apart."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

REST = "€"
# Beyond ASCII, the patterns tell apart only letters, digits, spaces and the rest.
SAMPLES = [chr(code) for code in range(128)] + ["é", "٣", "\u2003", REST]


@dataclass
class Choice:
    branches: list["Tree"]


@dataclass
class Repeat:
    body: "Tree"
    least: int
    most: int | None


Tree = list[frozenset[str] | Choice | Repeat]
"""A sequence. A set holds the samples that one character may be."""

Classes = dict[str, str]
"""For each class, one of its samples and the symbol that stands for it."""


def parse(pattern: str) -> Tree:
    return convert(re._parser.parse(pattern))  # type: ignore[attr-defined]


def convert(items: Any) -> Tree:
    tree: Tree = []
    for item in items:
        kind, value = str(item[0]), item[1]
        if kind == "BRANCH":
            tree.append(Choice([convert(branch) for branch in value[1]]))
        elif kind == "SUBPATTERN":
            tree += convert(value[3])
        elif kind == "MAX_REPEAT":
            least, most, body = value
            tree.append(Repeat(convert(body), least, None if str(most) == "MAXREPEAT" else most))
        else:
            one = re._compiler.compile(re._parser.SubPattern(items.state, [item]))  # type: ignore[attr-defined]
            tree.append(frozenset(filter(one.fullmatch, SAMPLES)))
    return tree


def character_sets(tree: Tree) -> Iterator[frozenset[str]]:
    for node in tree:
        if isinstance(node, Choice):
            for branch in node.branches:
                yield from character_sets(branch)
        elif isinstance(node, Repeat):
            yield from character_sets(node.body)
        else:
            yield node


def symbol_classes(trees: list[Tree]) -> Classes:
    """The last sample of a class stands for it, so `REST` is always among them."""
    sets = {chars for tree in trees for chars in character_sets(tree)}
    samples = {tuple(char in chars for chars in sets): char for char in SAMPLES}.values()
    return {char: f"c{ord(char)}" for char in samples}
