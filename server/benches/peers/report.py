"""The result of one workload, and its row of a Markdown table."""

from dataclasses import dataclass

from measure import Measurement

HEADER = (
    "| Workload | Size | Live states | Nerode, ms | OpenFst | foma | Others | Nerode, MiB | OpenFst, MiB |\n"
    "|---|--:|--:|--:|--:|--:|---|--:|--:|"
)
MAIN_PEERS = ["OpenFst", "foma"]


@dataclass
class Result:
    family: str
    size: int
    seed: int
    spec_bytes: int
    states: int | None
    by_tool: dict[str, Measurement]

    def __str__(self) -> str:
        return f"{self.family}, {self.size:,}"

    @property
    def ours(self) -> Measurement:
        return self.by_tool["Nerode"]

    @property
    def refused(self) -> bool:
        return not self.ours.finished

    def ratio(self, tool: str) -> float:
        """A refusal counts as zero, so that it cannot flatter a median."""
        return 0 if self.refused else self.by_tool[tool].seconds / self.ours.seconds

    def cell(self, tool: str) -> str:
        """With no time of ours to divide by, the peer's own."""
        if tool not in self.by_tool:
            return ""
        bound, ratio = "> " * (not self.by_tool[tool].finished), self.ratio(tool)
        if self.refused:
            return f"{bound}{self.by_tool[tool].seconds * 1000:,.0f} ms"
        return f"{bound}{ratio:,.{0 if ratio >= 10 else 1 if ratio >= 0.1 else 3}f}×"

    def row(self) -> str:
        others = [f"{tool} {self.cell(tool)}" for tool in self.by_tool if tool not in ["Nerode", *MAIN_PEERS]]
        memory = [getattr(self.by_tool.get(tool), "mebibytes", None) for tool in ["Nerode", "OpenFst"]]
        cells = [self.family, f"{self.size:,}", "" if self.states is None else f"{self.states:,}"]
        cells.append("refused" if self.refused else f"{self.ours.seconds * 1000:,.1f}")
        cells += [*map(self.cell, MAIN_PEERS), ", ".join(others), *(f"{m:.0f}" if m else "" for m in memory)]
        return "| " + " | ".join(cells) + " |"
