"""The network of `ono99lan.bots.network`, with its gradient."""

import math

import numpy as np

from ono99lan.bots.network import Weights

from .fast_inputs import NAMES
from .fast_rules import record

FIRST, SECOND = 64, 32
NETWORK = record(
    first=(np.float32, (len(NAMES), FIRST)),
    second=(np.float32, (SECOND, FIRST)),
    second_bias=(np.float32, SECOND),
    output=(np.float32, SECOND),
    output_bias=np.float32,
)
UNITS = record(first=(np.float32, FIRST), second=(np.float32, SECOND), first_error=(np.float32, FIRST))


def untrained(rng):
    """A network, and the same memory as one flat array."""
    networks = np.zeros(1, NETWORK)
    network = networks[0]
    network.first[:] = rng.normal(0, 0.1, network.first.shape)
    network.second[:] = rng.normal(0, math.sqrt(2 / FIRST), network.second.shape)
    network.output[:] = rng.normal(0, 0.05, network.output.shape)
    return network, networks.view(np.float32)


def weights_of(network, made_by):
    def packed(row, *bias):
        return np.append(row, bias).astype("<f2").tobytes()

    first = dict(zip(NAMES, map(packed, network.first), strict=True))
    second = list(map(packed, network.second, network.second_bias))
    return Weights(1, made_by, first, second, packed(network.output, network.output_bias))


def sum_inputs(units, network, inputs):
    for unit in range(FIRST):
        units.first[unit] = 0
    for each in range(inputs.count):
        place, value = inputs.place[each], inputs.value[each]
        for unit in range(FIRST):
            units.first[unit] += value * network.first[place, unit]


def forward(units, table_units, network, scoring):
    """The output, given the sums of a move's inputs in `units` and of the table's in `table_units`."""
    for unit in range(FIRST):
        units.first[unit] = max(units.first[unit] + table_units.first[unit], np.float32(0))
    output = network.output_bias
    for unit in range(SECOND):
        value = network.second_bias[unit]
        for before in range(FIRST):
            value += units.first[before] * network.second[unit, before]
        units.second[unit] = max(value, np.float32(0))
        output += units.second[unit] * network.output[unit]
    return float(output) if scoring else 1 / (1 + math.exp(-output))


def backward(gradient, units, network, error):
    """Add to the later layers' gradient, and work out the first layer's share of the error."""
    gradient.output_bias += error
    for before in range(FIRST):
        units.first_error[before] = 0
    for unit in range(SECOND):
        if units.second[unit] > 0:
            share = error * network.output[unit]
            gradient.output[unit] += error * units.second[unit]
            gradient.second_bias[unit] += share
            for before in range(FIRST):
                gradient.second[unit, before] += share * units.first[before]
                units.first_error[before] += share * network.second[unit, before]
    for before in range(FIRST):
        if units.first[before] <= 0:
            units.first_error[before] = 0


def backward_to_inputs(gradient, units, inputs):
    for each in range(inputs.count):
        place, value = inputs.place[each], inputs.value[each]
        for unit in range(FIRST):
            gradient.first[place, unit] += value * units.first_error[unit]
