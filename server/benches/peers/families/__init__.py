"""Seeded families of languages, by theme."""

from families import check_digits, counters, formats, layers, protocols, puzzles, rules, styles, synthetic, words

THEMES = {
    "Synthetic": synthetic.FAMILIES,
    "Check digits": check_digits.FAMILIES,
    "Counters": counters.FAMILIES,
    "Protocols": protocols.FAMILIES,
    "Puzzles": puzzles.FAMILIES,
    "Bounded formats": formats.FAMILIES,
    "Words and long operators": words.FAMILIES,
    "Rules and searches": rules.FAMILIES,
    "Layers of definitions": layers.FAMILIES,
    "Other ways of writing": styles.FAMILIES,
}
FAMILIES = {name: family for theme in THEMES.values() for name, family in theme.items()}
