"""`tools/simulate.py` runs many more of these."""

from collections import Counter

import pytest

from tests.support.entries import TAKEOVERS, WHOLE
from tests.support.schedules import Schedule


@pytest.mark.parametrize("seeds", [range(start, start + 50) for start in range(0, 200, 50)], ids=str)
def test_every_match_survives_its_faults(seeds):
    counts = Counter()
    for seed in seeds:
        print("seed", seed)
        schedule = Schedule(seed)
        schedule.run()
        counts += schedule.world.entries.takeovers()
    assert counts[TAKEOVERS] >= 8, "the faults were too mild to show anything"
    assert counts[WHOLE] >= 0.85 * counts[TAKEOVERS]
