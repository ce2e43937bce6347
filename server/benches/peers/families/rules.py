"""Policies and searches, written as regexes."""

import string
from random import Random

from workload import ANY, Family, Workload, patterns

from families.words import english


def strong_password(most: int, _: Random) -> Workload:
    needs = [("&", f".*{chars}.*") for chars in ["[a-z]", "[A-Z]", "[0-9]", "[!@#$%]"]]
    triples = [("& ~", f".*{char * 3}.*") for char in string.ascii_lowercase + string.digits]
    return patterns(f"[!-~]{{12,{most}}}", needs + triples)


def isogram(letters: int, _: Random) -> Workload:
    used = string.ascii_lowercase[:letters]
    return patterns(f"[{used}]+", [("-", f".*{x}.*{x}.*") for x in used])


def process_rules(count: int, random: Random) -> Workload:
    """Declare's response, precedence and no-succession rules on 20 activities."""
    shapes = ["[^A]*(A.*B[^A]*)?", "[^AB]*(A.*)?", "[^A]*(A[^B]*)?"]
    pairs = [random.sample(string.ascii_lowercase[:20], 2) for _ in range(count)]
    rules = [random.choice(shapes).replace("A", a).replace("B", b) for a, b in pairs]
    return patterns("[a-t]*", [("&", rule) for rule in rules])


def ignore_file(count: int, random: Random) -> Workload:
    """Globs as in .gitignore."""
    shapes = [r"(.*\/)?[^\/]*\.{}", r"(.*\/)?{}(\/.*)?", r"{}\/.*", r"(.*\/)?{}[^\/]*\.log"]
    first, *others = (random.choice(shapes).format(word[:6]) for word in english(count, random))
    return patterns(first, [("|", other) for other in others])


def blocklist(count: int, random: Random) -> Workload:
    octet = "(25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])"
    blocked = [r"\.".join(str(random.randrange(256)) for _ in range(3)) + r"\.[0-9]+" for _ in range(count)]
    return patterns(rf"{octet}(\.{octet}){{3}}", [("-", one) for one in blocked])


def log_line(most: int, _: Random) -> Workload:
    when = r"\[[0-3][0-9]\/[A-Z][a-z]{2}\/[0-9]{4}(:[0-9]{2}){3} [+-][0-9]{4}\]"
    request = rf'"(GET|POST|HEAD) [^ ]{{1,{most}}} HTTP\/1\.[01]"'
    return patterns(rf'[^ ]{{1,{most}}} - [^ ]{{1,32}} {when} {request} [1-5][0-9]{{2}} ([0-9]+|-) "[^"]{{0,{most}}}"')


def commit_message(lines: int, _: Random) -> Workload:
    body = rf"(feat|fix|docs)(\([a-z]{{1,20}}\))?: .{{1,50}}\n(\n(.{{0,72}}\n){{1,{lines}}})?"
    return patterns(body, [("-", rf"{ANY}* \n{ANY}*"), ("-", rf"{ANY}*WIP{ANY}*")])


def nonogram(width: int, random: Random) -> Workload:
    blocks = "o+".join(f"x{{{random.randint(1, 5)}}}" for _ in range(width // 6))
    return patterns(f"o*{blocks}o*", [("&", f"[ox]{{{width}}}")])


def roster(days: int, _: Random) -> Workload:
    """Day, evening and night shifts, and days off."""
    rules = [("-", ".*n[de].*"), ("-", ".*[den]{6}.*"), ("-", ".*n{4}.*"), ("-", ".*[den]o[den].*")]
    counts = [("&", f"[^n]*(n[^n]*){{0,{days // 4}}}"), ("&", f"[^o]*(o[^o]*){{{days // 4},{days // 3}}}")]
    return patterns(f"[deno]{{{days}}}", rules + counts)


def motifs(gap: int, _: Random) -> Workload:
    """A PROSITE pattern anywhere in a protein."""
    return patterns(f".*C.{{2,4}}C.{{3}}[LIVMFYWC].{{{gap}}}H.{{3,5}}H.*")


def word_count(most: int, _: Random) -> Workload:
    return patterns(rf" *([a-z]+[,.]? *){{1,{most}}}", [("&", f".{{0,{most * 6}}}")])


def optional_flags(count: int, random: Random) -> Workload:
    """Options in a fixed order, each of which may be left out."""
    return patterns("run" + "".join(f"( --{word}(=[a-z0-9]+)?)?" for word in english(count, random)))


FAMILIES: dict[str, Family] = {
    "strong password": (strong_password, [16, 64]),
    "isogram": (isogram, [11, 15]),
    "process rules": (process_rules, [12, 24]),
    "ignore file": (ignore_file, [15, 60]),
    "IP blocklist": (blocklist, [30, 300]),
    "log line": (log_line, [200, 2_000]),
    "commit message": (commit_message, [20, 200]),
    "nonogram": (nonogram, [300, 1_000]),
    "roster": (roster, [28, 84]),
    "PROSITE motif": (motifs, [4, 8]),
    "word count": (word_count, [30, 150]),
    "optional flags": (optional_flags, [50, 500]),
}
