"""Shamir's secret sharing: any `needed` points give a polynomial's value at 0, and fewer say nothing."""

from collections.abc import Sequence
from random import Random

# The first prime above every 32-byte number.
PRIME = 2**256 + 297
Point = tuple[int, int]


def split(secret: int, needed: int, count: int, rng: Random) -> list[Point]:
    coefficients = [secret, *(rng.randrange(PRIME) for _ in range(needed - 1))]
    return [
        (x, sum(each * x**power for power, each in enumerate(coefficients)) % PRIME)
        for x in range(1, count + 1)
    ]


def combine(points: Sequence[Point]) -> int:
    """Lagrange's formula at 0. No two points may have the same x."""
    secret = 0
    for x, y in points:
        for other, _ in points:
            if other != x:
                y = y * other * pow(other - x, -1, PRIME) % PRIME
        secret += y
    return secret % PRIME
