"""Seeded families of languages, by theme."""

from families import check_digits, counters, formats, protocols, puzzles, synthetic, words

THEMES = {
    "Synthetic": synthetic.FAMILIES,
    "Check digits": check_digits.FAMILIES,
    "Counters": counters.FAMILIES,
    "Protocols": protocols.FAMILIES,
    "Puzzles": puzzles.FAMILIES,
    "Bounded formats": formats.FAMILIES,
    "Words and long operators": words.FAMILIES,
}
FAMILIES = {name: family for theme in THEMES.values() for name, family in theme.items()}
