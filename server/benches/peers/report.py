"""The results as a Markdown table, a summary and a plot."""

import math
import statistics
from dataclasses import dataclass
from html import escape

from measure import Measurement

HEADER = (
    "| Workload | Size | Live states | Nerode, ms | OpenFst | foma | Others | Nerode, MiB | OpenFst, MiB |\n"
    "|---|--:|--:|--:|--:|--:|---|--:|--:|"
)
COLOURS = {"OpenFst": "#0072b2", "foma": "#d55e00"}


@dataclass
class Result:
    family: str
    size: int
    by_tool: dict[str, Measurement]

    def ratio(self, tool: str) -> float:
        return self.by_tool[tool].seconds / self.by_tool["Nerode"].seconds

    def cell(self, tool: str) -> str:
        if tool not in self.by_tool:
            return ""
        bound, ratio = "> " * (self.by_tool[tool].mebibytes is None), self.ratio(tool)
        return f"{bound}{ratio:,.{0 if ratio >= 10 else 1}f}×"

    def row(self) -> str:
        ours = self.by_tool["Nerode"]
        others = [f"{tool} {self.cell(tool)}" for tool in self.by_tool if tool not in ["Nerode", *COLOURS]]
        memory = [getattr(self.by_tool.get(tool), "mebibytes", None) for tool in ["Nerode", "OpenFst"]]
        cells = [self.family, f"{self.size:,}", f"{ours.states:,}", f"{ours.seconds * 1000:,.1f}"]
        cells += [*map(self.cell, COLOURS), ", ".join(others), *(f"{m:.0f}" if m else "" for m in memory)]
        return "| " + " | ".join(cells) + " |"


def summary(results: list[Result]) -> str:
    lines = []
    for tool in dict.fromkeys(tool for result in results for tool in result.by_tool if tool != "Nerode"):
        ran = sorted((result for result in results if tool in result.by_tool), key=lambda r: r.ratio(tool))
        median, worst = statistics.median(result.ratio(tool) for result in ran), ran[0]
        lines.append(
            f"- {tool}, {len(ran)} workloads: {median:,.1f}× at the median, "
            f"{worst.cell(tool)} at worst ({worst.family}, {worst.size:,})."
        )
    return "\n".join(lines)


def plot(results: list[Result]) -> str:
    """An SVG with a line for each family, and a dot for each peer and workload on a log scale."""
    families = list(dict.fromkeys(result.family for result in results))
    bottom = 50 + 24 * len(families)

    def x(ratio: float) -> float:
        return round(260 + 160 * math.log10(min(max(ratio, 0.4), 1200)), 1)

    def text(left: float, top: float, words: str, anchor: str = "middle", colour: str = "#222") -> str:
        return f'<text x="{left}" y="{top}" text-anchor="{anchor}" fill="{colour}">{escape(words)}</text>'

    shapes = [text(20, 24, "A peer's CPU time over Nerode's. Larger dots are larger inputs.", "start")]
    shapes += [text(640 + 80 * at, 24, f"● {tool}", "start", COLOURS[tool]) for at, tool in enumerate(COLOURS)]
    for ratio in [0.5, 1, 2, 10, 100, 1000]:
        shapes.append(f'<path d="M{x(ratio)} 40V{bottom}" stroke="{"#222" if ratio == 1 else "#ddd"}"/>')
        shapes.append(text(x(ratio), bottom + 18, f"{ratio}×"))
    for line, family in enumerate(families):
        own, y = [result for result in results if result.family == family], 58 + 24 * line
        sizes = sorted({result.size for result in own})
        shapes.append(text(190, y + 4, family, "end"))
        for result, tool in ((result, tool) for result in own for tool in COLOURS if tool in result.by_tool):
            radius = 3 + 1.5 * sizes.index(result.size)
            shapes.append(f'<circle cx="{x(result.ratio(tool))}" cy="{y}" r="{radius}" fill="{COLOURS[tool]}b0"/>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 790 {bottom + 32}" font-family="sans-serif" '
        'font-size="13">\n<rect width="100%" height="100%" fill="#fff"/>\n' + "\n".join(shapes) + "\n</svg>\n"
    )
