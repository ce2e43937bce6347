"""A regex as an NFA over symbol classes, for the peers that read no Unicode regexes."""

import itertools

from automaton import Automaton
from regex_tree import Choice, Classes, Repeat, Tree


def regex_nfa(tree: Tree, classes: Classes) -> Automaton:
    automaton, fresh = Automaton(accepting=[1]), itertools.count(2)
    arcs = automaton.arcs

    def add_sequence(nodes: Tree, source: int, target: int) -> None:
        if not nodes:
            arcs.append((source, None, target))
        for at, node in enumerate(nodes):
            end = target if at + 1 == len(nodes) else next(fresh)
            if isinstance(node, Choice):
                for branch in node.branches:
                    add_sequence(branch, source, end)
            elif isinstance(node, Repeat):
                add_repeat(node, source, end)
            else:
                arcs.extend((source, symbol, end) for char, symbol in classes.items() if char in node)
            source = end

    def add_repeat(node: Repeat, source: int, target: int) -> None:
        for done in range(node.least if node.most is None else node.most):
            if done >= node.least:
                arcs.append((source, None, target))
            add_sequence(node.body, source, source := next(fresh))
        if node.most is None:
            arcs.append((source, None, source := next(fresh)))
            add_sequence(node.body, source, source)
        arcs.append((source, None, target))

    add_sequence(tree, 0, 1)
    return automaton
