"""A small neural network in plain Python, and the trained ones that come with the game."""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import mul
from pkgutil import get_data
from struct import unpack
from typing import Literal

import msgspec

from ono99lan.bots.inputs import Inputs

NetworkName = Literal["duel", "table", "duel-score", "table-score", "modern"]
Vector = Sequence[float]


class Weights(msgspec.Struct):
    """A file in `weights/`. Each `bytes` is a row of little-endian half floats."""

    version: Literal[1]
    # The command that made the file.
    made_by: str
    # For each input, what it adds to the units of the first layer.
    first: dict[str, bytes]
    # For each unit of the second layer, and for the output: a weight for each unit before it, then a bias.
    second: list[bytes]
    output: bytes


class NeuralNetwork:
    """Two layers of ReLU units, and one output."""

    def __init__(self, weights: Weights) -> None:
        self._first = {name: _row(packed) for name, packed in weights.first.items()}
        self._second = [tuple(_row(packed)) for packed in weights.second]
        self._output = _row(weights.output)

    def sums(self, inputs: Inputs) -> Vector:
        """What these inputs add to the first layer. Moves share most inputs, which are summed once."""
        values = tuple(inputs.values())
        columns = zip(*map(self._first.__getitem__, inputs), strict=True)
        return [sum(map(mul, values, column)) for column in columns]

    def output(self, *sums: Vector) -> float:
        first = _units(map(sum, zip(*sums, strict=True)))
        second = _units(sum(map(mul, first, row)) for row in self._second)
        return float(sum(map(mul, second, self._output)))


def _units(sums: Iterable[float]) -> Vector:
    """The last is always 1, so that its weight acts as a bias."""
    return [*[each if each > 0 else 0.0 for each in sums], 1.0]


def _row(packed: bytes) -> Vector:
    return array("f", unpack(f"<{len(packed) // 2}e", packed))


@lru_cache(maxsize=2)
def trained(name: NetworkName) -> NeuralNetwork:
    packed = get_data("ono99lan.bots", f"weights/{name}.msgpack")
    return NeuralNetwork(msgspec.msgpack.decode(packed or b"", type=Weights))
