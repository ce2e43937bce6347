"""An NFA as plain data, and its text for each tool."""

from collections import defaultdict
from dataclasses import dataclass, field

Arc = tuple[int, str | None, int]
"""A source, a symbol or None for the empty word, and a target."""


@dataclass
class Automaton:
    """State 0 is the start."""

    arcs: list[Arc] = field(default_factory=list)
    accepting: list[int] = field(default_factory=list)

    def symbols(self) -> list[str]:
        return sorted({symbol for _, symbol, _ in self.arcs if symbol is not None})

    def is_deterministic(self) -> bool:
        choices = {(source, symbol) for source, symbol, _ in self.arcs if symbol is not None}
        return len(choices) == len(self.arcs)

    def reachable(self) -> "Automaton":
        """Without the states that cannot be reached, which foma would count."""
        targets = defaultdict(list)
        for source, _, target in self.arcs:
            targets[source].append(target)
        seen, queue = {0}, [0]
        for state in queue:
            queue += set(targets[state]) - seen
            seen.update(targets[state])
        return Automaton([arc for arc in self.arcs if arc[0] in seen], [s for s in self.accepting if s in seen])

    def ignoring(self, symbols: list[str]) -> "Automaton":
        """With a loop on each of `symbols` at every state."""
        states = sorted({0, *(target for _, _, target in self.arcs)})
        return Automaton(self.arcs + [(s, symbol, s) for s in states for symbol in symbols], self.accepting)

    def spec(self, name: str = "M") -> str:
        lines = [alphabet_line(self.symbols())]
        lines.append(f"{'dfa' if self.is_deterministic() else 'nfa'} {name} {{\n  start 0")
        if self.accepting:
            lines.append("  accept " + ", ".join(map(str, self.accepting)))
        lines += [f"  {source} -> {target}: {symbol or 'ε'}" for source, symbol, target in self.arcs]
        return "\n".join(lines) + "\n}\n"

    def att(self, labels: dict[str | None, str]) -> str:
        """AT&T text, which starts at the source of its first line."""
        arcs = sorted(self.arcs, key=lambda arc: arc[0])
        lines = [f"{source}\t{target}\t{labels[symbol]}" for source, symbol, target in arcs]
        return "\n".join(lines + [str(state) for state in self.accepting]) + "\n"


def alphabet_line(symbols: list[str]) -> str:
    return "alphabet { " + ", ".join(symbols) + " }"


def live_states(att: str) -> int:
    """The states of AT&T text that accept or have an arc."""
    return len({line.split("\t", 1)[0] for line in att.splitlines()})
