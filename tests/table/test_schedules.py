"""`tools/simulate.py` runs many more of these."""

import pytest

from ono99lan.model.events import TookOver
from tests.support.schedules import Schedule


@pytest.mark.parametrize("seeds", [range(start, start + 25) for start in range(0, 200, 25)], ids=str)
def test_every_match_survives_its_faults(seeds):
    changes_of_host = 0
    for seed in seeds:
        print("seed", seed)
        schedule = Schedule(seed)
        schedule.run()
        changes_of_host += any(laptop.events(TookOver) for laptop in schedule.laptops)
    assert changes_of_host >= 3, "the faults were too mild to show anything"
