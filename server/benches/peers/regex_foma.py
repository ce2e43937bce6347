"""A regex in foma's own syntax, over symbol classes."""

from regex_tree import REST, Choice, Classes, Repeat, Tree


def regex_foma(tree: Tree, classes: Classes) -> str:
    words = []
    for node in tree:
        if isinstance(node, Choice):
            words.append("[" + " | ".join(regex_foma(branch, classes) for branch in node.branches) + "]")
        elif isinstance(node, Repeat):
            words.append(repeat(f"[{regex_foma(node.body, classes)}]", node.least, node.most))
        else:
            words.append(one_of(node, classes))
    return " ".join(words) or "0"


def repeat(body: str, least: int, most: int | None) -> str:
    if most is None:
        return {0: f"{body}*", 1: f"{body}+"}.get(least, f"{body}^>{least - 1}")
    if (least, most) == (0, 1):
        return f"({body})"
    return f"{body}^{most}" if least == most else f"{body}^{{{least},{most}}}"


def one_of(chars: frozenset[str], classes: Classes) -> str:
    """The class of `REST` is foma's unknown symbol, so that `.` and `[^,]` stay as short as a user writes them."""
    is_negated = REST in chars
    listed = "|".join(symbol for char, symbol in classes.items() if (char in chars) != is_negated)
    if is_negated:
        return f"[\\[{listed}]]" if listed else "?"
    return f"[{listed}]" if "|" in listed else listed
