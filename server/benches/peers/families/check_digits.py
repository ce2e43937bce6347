"""Numbers that carry a checksum."""

import string
from collections.abc import Iterator
from random import Random

from workload import Family, Workload, generated

DIGITS = [(str(digit), digit) for digit in range(10)]
POLYNOMIALS = {8: 0x07, 12: 0x80F, 16: 0x1021}


def divisible(divisor: int, _: Random) -> Workload:
    return generated(0, lambda rest: [(name, (rest * 10 + d) % divisor) for name, d in DIGITS], lambda rest: rest == 0)


def mod_97(length: int, _: Random) -> Workload:
    """ISO 7064: exactly `length` digits, which leave 1."""
    return generated(
        (0, 0),
        lambda s: [(name, (s[0] + 1, (s[1] * 10 + digit) % 97)) for name, digit in DIGITS if s[0] < length],
        lambda s: s == (length, 1),
    )


def iban(length: int, _: Random) -> Workload:
    """At most `length` characters, of which a letter counts as two digits."""

    def moves(state: tuple[int, int]) -> Iterator[tuple[str, tuple[int, int]]]:
        read, rest = state
        for char in string.digits + string.ascii_uppercase if read < length else "":
            yield char, (read + 1, (rest * (10 if char.isdigit() else 100) + int(char, 36)) % 97)

    start: tuple[int, int] = (0, 0)
    return generated(start, moves, lambda state: state[1] == 1)


def luhn(length: int, _: Random) -> Workload:
    """At most `length` digits. Doubling counts from the right, so both sums are kept."""

    def moves(state: tuple[int, int, int]) -> Iterator[tuple[str, tuple[int, int, int]]]:
        read, if_last, if_doubled = state
        for name, digit in DIGITS if read < length else []:
            yield name, (read + 1, (if_doubled + digit) % 10, (if_last + sum(divmod(2 * digit, 10))) % 10)

    return generated((0, 0, 0), moves, lambda state: state[0] > 1 and state[1] == 0)


def isbn(modulus: int, _: Random) -> Workload:
    """ISBN-10 for a modulus of 11: falling weights, hyphens anywhere, and X for a last digit of ten."""

    def moves(state: tuple[int, int]) -> Iterator[tuple[str, tuple[int, int]]]:
        weight, total = state
        if weight:
            yield "hyphen", state
            for name, digit in DIGITS + [("X", 10)] * (weight == 1):
                yield name, (weight - 1, (total + weight * digit) % modulus)

    return generated((modulus - 1, 0), moves, lambda state: state == (0, 0))


def crc(width: int, _: Random) -> Workload:
    """Bit strings that the polynomial divides."""
    polynomial = 1 << width | POLYNOMIALS.get(width, 0x03)
    return generated(
        0,
        lambda rest: [(str(bit), min(shifted := rest << 1 | bit, shifted ^ polynomial)) for bit in [0, 1]],
        lambda rest: rest == 0,
    )


FAMILIES: dict[str, Family] = {
    "divisible by n": (divisible, [361, 3_599, 36_001]),
    "mod 97, n digits": (mod_97, [6, 34, 340]),
    "IBAN, up to n characters": (iban, [3, 15, 150]),
    "Luhn, up to n digits": (luhn, [5, 40, 400]),
    "ISBN, modulo n": (isbn, [11, 41, 151]),
    "CRC of n bits": (crc, [8, 12, 16]),
}
