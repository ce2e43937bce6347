"""Seeded families of languages, by theme."""

from families import counters, formats, protocols, synthetic, words

THEMES = {
    "Synthetic": synthetic.FAMILIES,
    "Counters": counters.FAMILIES,
    "Protocols": protocols.FAMILIES,
    "Bounded formats": formats.FAMILIES,
    "Words and long operators": words.FAMILIES,
}
FAMILIES = {name: family for theme in THEMES.values() for name, family in theme.items()}
