"""Send a host and a guest arbitrary messages, in memory, and draw what follows. A seed repeats a run."""

import sys

from environment import enter
from seeds import run_seeds

if __name__ == "__main__":
    enter("tqdm")
    from tools.harness.fuzz import run_fuzz

    sys.exit(run_seeds(run_fuzz, __doc__, "runs", 20_000))
