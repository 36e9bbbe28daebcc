"""`tools/simulate.py` runs many more of these."""

from collections import Counter

import pytest

from tools.harness.entries import TAKEOVERS, WHOLE
from tools.harness.schedules import NIGHTS, SMALL, Schedule


# Counting the lines that run would make them twice as slow.
@pytest.mark.no_cover
@pytest.mark.parametrize("seeds", [range(20), pytest.param(range(20, 100), marks=pytest.mark.slow)], ids=str)
def test_every_match_survives_its_faults(seeds, tmp_path):
    counts = Counter()
    for seed in seeds:
        print("seed", seed)
        counts += Schedule(seed, tmp_path / str(seed)).run()
    assert min(counts[TAKEOVERS], counts[NIGHTS]) >= 3, "the faults were too mild to show anything"
    assert counts[SMALL] > len(seeds) / 2 and counts[WHOLE] >= 0.85 * counts[TAKEOVERS]
