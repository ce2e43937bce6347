"""A workload as pipelines of OpenFst's commands."""

from dataclasses import dataclass
from pathlib import Path

from automaton import Automaton
from workload import Workload

Commands = list[list[str]]
OPERATORS = {"&": "fstintersect", "|": "fstunion", "-": "fstdifference"}


@dataclass
class Fst:
    """A file and what is known of it, so that the peer is charged for no needless command."""

    name: str
    commands: Commands
    has_epsilons: bool
    is_deterministic: bool
    is_sorted: bool = False
    is_minimal: bool = False

    def apply(self, command: str, *options: str) -> None:
        self.commands.append([command, *options, self.name, self.name])

    def remove_epsilons(self) -> None:
        if self.has_epsilons:
            self.apply("fstrmepsilon")
            self.has_epsilons = self.is_sorted = False

    def determinize(self) -> None:
        self.remove_epsilons()
        if not self.is_deterministic:
            self.apply("fstdeterminize")
            self.is_deterministic = self.is_sorted = True

    def minimize(self) -> None:
        self.determinize()
        if not self.is_minimal:
            self.apply("fstminimize")
            self.is_minimal = self.is_sorted = True

    def combine(self, operator: str, other: "Fst") -> "Fst":
        if operator == "|":
            known = Fst(self.name, self.commands, has_epsilons=True, is_deterministic=False)
        else:
            self.remove_epsilons()
            other.remove_epsilons()
            if operator == "-":
                other.determinize()
            if not other.is_sorted:
                other.apply("fstarcsort")
            known = Fst(self.name, self.commands, False, self.is_deterministic and other.is_deterministic)
        self.commands.append([OPERATORS[operator], self.name, other.name, self.name])
        return known


def pipelines(workload: Workload, folder: Path) -> list[Commands]:
    """Whether minimizing between steps pays depends on the job, so both ways are offered."""
    labels = {symbol: str(number) for number, symbol in enumerate([None, *workload.symbols()])}
    for number, part in enumerate(workload.parts()):
        (folder / f"{number}.txt").write_text(part.att(labels))
    if workload.hidden:
        (folder / "hide").write_text("".join(f"{labels[symbol]} 0\n" for symbol in workload.hidden))
    return [pipeline(workload, eagerly) for eagerly in ([True, False] if workload.steps else [False])]


def pipeline(workload: Workload, minimizes_eagerly: bool) -> Commands:
    commands: Commands = []

    def compiled(number: int, part: Automaton) -> Fst:
        commands.append(["fstcompile", "--acceptor", f"{number}.txt", f"{number}.fst"])
        return Fst(f"{number}.fst", commands, any(arc[1] is None for arc in part.arcs), part.is_deterministic())

    whole = compiled(0, workload.first)
    for number, (operator, part) in enumerate(workload.steps, 1):
        other = compiled(number, part)
        if minimizes_eagerly:
            whole.minimize()
            if not other.is_deterministic:
                other.minimize()
        whole = whole.combine(operator, other)
    if workload.hidden:
        whole.apply("fstrelabel", "--relabel_ipairs=hide", "--relabel_opairs=hide")
        whole = Fst(whole.name, commands, has_epsilons=True, is_deterministic=False)
    whole.minimize()
    return [*commands, ["fstprint", "--acceptor", whole.name]]
