"""Play matches through random faults, bugs and people's choices, on a fake clock. A seed repeats a run."""

import sys

from environment import enter
from seeds import run_seeds

if __name__ == "__main__":
    enter("tqdm")
    from tools.harness.schedules import run_schedule

    sys.exit(run_seeds(run_schedule, __doc__, "schedules", 10_000))
