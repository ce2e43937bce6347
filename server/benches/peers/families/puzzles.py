"""The moves that solve a puzzle, and other walks over large state spaces."""

import itertools
import string
from collections.abc import Iterator
from random import Random

from automaton import Arc, Automaton
from workload import Family, Workload, generated, machine, shuffle

Row = tuple[int, ...]
COMPASS = [("north", 0, -1), ("south", 0, 1), ("east", 1, 0), ("west", -1, 0)]


def hanoi(discs: int, _: Random) -> Workload:
    """A state is the peg of each disc, from the smallest."""

    def moves(pegs: Row) -> Iterator[tuple[str, Row]]:
        for source, target in itertools.permutations(range(3), 2):
            if source in pegs and target not in pegs[: (top := pegs.index(source))]:
                yield f"move{source}{target}", (*pegs[:top], target, *pegs[top + 1 :])

    return generated((0,) * discs, moves, lambda pegs: set(pegs) == {2})


def pancakes(count: int, _: Random) -> Workload:
    """The flips that sort a stack which starts upside down."""
    goal = tuple(range(count))
    return generated(
        goal[::-1],
        lambda stack: [(f"flip{top}", stack[:top][::-1] + stack[top:]) for top in range(2, count + 1)],
        lambda stack: stack == goal,
    )


def sliding_tiles(cells: int, _: Random) -> Workload:
    """Rows of three, of which the last may be short. Tile 0 is the gap."""
    goal = tuple(range(cells))

    def moves(tiles: Row) -> Iterator[tuple[str, Row]]:
        gap = tiles.index(0)
        for name, right, down in COMPASS:
            if 0 <= gap % 3 + right < 3 and 0 <= (other := gap + right + 3 * down) < cells:
                yield name, tuple({0: tiles[other], tiles[other]: 0}.get(tile, tile) for tile in tiles)

    return generated(goal, moves, lambda tiles: tiles == goal)


def each_once(count: int, _: Random) -> Workload:
    """Every order of some tasks."""
    tasks = [f"task{number}" for number in range(count)]
    return shuffle([(task, task, Automaton([(0, task, 1)], [1])) for task in tasks])


def torus(side: int, _: Random) -> Workload:
    return generated(
        (0, 0),
        lambda at: [(name, ((at[0] + x) % side, (at[1] + y) % side)) for name, x, y in COMPASS],
        lambda at: at == (0, 0),
    )


def maze(side: int, random: Random) -> Workload:
    """A fifth of the cells are walls, but none on the top or right edge, which leaves a way through."""
    floor = {(x, y) for x in range(side) for y in range(side) if random.random() > 0.2 or y == 0 or x == side - 1}
    return generated(
        (0, 0),
        lambda at: [(name, to) for name, x, y in COMPASS if (to := (at[0] + x, at[1] + y)) in floor],
        lambda at: at == (side - 1, side - 1),
    )


def levenshtein(edits: int, random: Random) -> Workload:
    """Within some edits of a word of 20 letters."""
    word = random.choices(string.ascii_lowercase, k=20)

    def moves(state: tuple[int, int]) -> Iterator[tuple[str | None, tuple[int, int]]]:
        at, spent = state
        if at < len(word):
            yield word[at], (at + 1, spent)
        if spent < edits:
            yield from ((letter, (at, spent + 1)) for letter in string.ascii_lowercase)
            if at < len(word):
                yield from ((letter, (at + 1, spent + 1)) for letter in [None, *string.ascii_lowercase])

    return generated((0, 0), moves, lambda state: state[0] == len(word))


def substrings(length: int, random: Random) -> Workload:
    """Every piece of a strand of DNA."""
    strand = random.choices("acgt", k=length)
    arcs: list[Arc] = [(source, base, at + 2) for at, base in enumerate(strand) for source in [0, at + 1]]
    text = "".join(strand)
    return machine(arcs, list(range(length + 2)), f'@prefixes(@reverse(@prefixes("{text[::-1]}")))')


FAMILIES: dict[str, Family] = {
    "towers of Hanoi": (hanoi, [6, 8, 10]),
    "pancake flips": (pancakes, [6, 7, 8]),
    "sliding tiles": (sliding_tiles, [6, 8, 9]),
    "each task once (@shuffle)": (each_once, [9, 13, 16]),
    "walks on a torus": (torus, [30, 100, 300]),
    "walks through a maze": (maze, [30, 100, 300]),
    "Levenshtein NFA": (levenshtein, [2, 4, 6]),
    "substrings (@prefixes, @reverse)": (substrings, [500, 5_000, 50_000]),
}
