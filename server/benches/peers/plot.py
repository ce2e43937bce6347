"""An SVG with a line for each family, and a dot for each peer and workload on a log scale."""

import math
from html import escape

from families import THEMES
from report import Result

COLOURS = {"OpenFst": "#0072b2", "foma": "#d55e00"}
TICKS = [0.1, 0.5, 1, 2, 10, 100, 1000]
WIDTH, TOP, LINE = 860, 58, 17


def x(ratio: float) -> float:
    return round(440 + 130 * math.log10(min(max(ratio, TICKS[0]), TICKS[-1])), 1)


def text(left: float, top: float, words: str, anchor: str = "start", colour: str = "#222", more: str = "") -> str:
    return f'<text x="{left}" y="{top}" text-anchor="{anchor}" fill="{colour}"{more}>{escape(words)}</text>'


def dots(own: list[Result], y: float) -> list[str]:
    sizes = sorted({result.size for result in own})
    return [
        f'<circle cx="{x(result.ratio(tool))}" cy="{y}" r="{2.5 + 1.5 * sizes.index(result.size)}" '
        f'fill="{colour}" fill-opacity="0.65"/>'
        for result in own
        for tool, colour in COLOURS.items()
        if tool in result.by_tool and not result.refused
    ]


def plot(results: list[Result]) -> str:
    back, front, y = [], [], TOP
    for theme, families in THEMES.items():
        lines = [own for family in families if (own := [result for result in results if result.family == family])]
        if lines:
            front.append(text(16, y + LINE - 4, theme, more=' font-weight="bold"'))
            y += LINE
        for at, own in enumerate(lines):
            if at % 2 == 0:
                back.append(f'<rect x="16" y="{y}" width="{WIDTH - 32}" height="{LINE}" fill="#f4f4f4"/>')
            front += [text(28, y + LINE - 4, own[0].family), *dots(own, y + LINE / 2)]
            if any(result.refused for result in own):
                front.append(text(x(0) - 10, y + LINE - 4, "refused", "end", "#b00020"))
            y += LINE
    for ratio in TICKS:
        back.append(f'<path d="M{x(ratio)} {TOP}V{y}" stroke="{"#222" if ratio == 1 else "#ccc"}"/>')
        front += [text(x(ratio), top, f"{ratio}×", "middle") for top in [TOP - 6, y + 16]]
    front.append(text(16, 24, "A peer's CPU time over Nerode's. Larger dots are larger inputs."))
    front += [text(700 + 80 * at, 24, f"● {tool}", colour=COLOURS[tool]) for at, tool in enumerate(COLOURS)]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y + 28}" font-family="sans-serif" '
        'font-size="12">\n<rect width="100%" height="100%" fill="#fff"/>\n' + "\n".join(back + front) + "\n</svg>\n"
    )
