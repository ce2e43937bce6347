"""Word lists, and long chains of `&`, `|` and `-`."""

import re
import string
from pathlib import Path
from random import Random

from automaton import Arc
from workload import ANY, Family, Workload, machine, patterns

BANNED = "admin password qwerty letmein welcome login root guest master dragon monkey secret test user".split()
TOKENS = ["[A-Z][A-Za-z0-9_]*", "[0-9]+", r"[0-9]+\.[0-9]+(e-?[0-9]+)?", r'"([^"\\]|\\.)*"', "#.*", "[-+*<>=]=?", " +"]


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


def password(count: int, random: Random) -> Workload:
    """The manual's idiom."""
    banned = [*BANNED, *english(count, random)][:count]
    return patterns(".{8,}", [("&", r".*\d.*"), *(("& ~", f".*{word}.*") for word in banned)])


def word_filter(count: int, random: Random) -> Workload:
    """The same with nothing before it, so that only complements are intersected."""
    banned = [*BANNED, *english(count, random)][:count]
    spec = "let M = " + "\n  & ".join(f"~/.*{word}.*/" for word in banned) + "\n"
    return patterns(f"{ANY}*", [("& ~", f".*{word}.*") for word in banned], spec)


def any_word(count: int, random: Random) -> Workload:
    first, *others = (f".*{word}.*" for word in english(count, random))
    return patterns(first, [("|", other) for other in others])


def every_letter(count: int, _: Random) -> Workload:
    return patterns("[a-z]*", [("&", f".*{letter}.*") for letter in string.ascii_lowercase[:count]])


def user_name(count: int, random: Random) -> Workload:
    """A format, less reserved names, beginnings, endings and parts."""
    shapes = ["{}[0-9]*", "{}.*", ".*{}", ".*_{}_.*"]
    reserved = [random.choice(shapes).format(word) for word in english(count, random)]
    return patterns("[a-z][a-z0-9_]{2,31}", [("-", pattern) for pattern in reserved])


def lexer(keywords: int, random: Random) -> Workload:
    """Any one token."""
    words = english(keywords, random)
    spec = "let M = " + "\n  | ".join([*(f"/{token}/" for token in TOKENS), *(f'"{word}"' for word in words)]) + "\n"
    # One pattern, since nobody would start a process for each keyword.
    return patterns("|".join([*TOKENS, *words]), spec=spec)


def narrowed(gap: int, _: Random) -> Workload:
    """A huge operand, of which one word is left. With none left, foma crashes in `write att`."""
    pattern, word = f"(a|b)*a(a|b){{{gap}}}", "a" + "b" * gap
    return patterns(pattern, [("&", word)], f'let M = /{pattern}/ & "{word}"\n')


FAMILIES: dict[str, Family] = {
    "word trie": (word_trie, [200, 2_000, 20_000]),
    "word union": (word_union, [200, 2_000, 20_000]),
    "password, n banned words (& ~)": (password, [3, 14, 100]),
    "none of n words (& ~)": (word_filter, [3, 14, 100]),
    "any of n words (union)": (any_word, [3, 14, 100]),
    "all of n letters (&)": (every_letter, [8, 11, 15]),
    "user name less n patterns (-)": (user_name, [3, 14, 60]),
    "lexer, n keywords (union)": (lexer, [200, 2_000, 20_000]),
    "nth from the end & one word": (narrowed, [9, 12, 17]),
}
