"""Time that goes on while the lid is closed, so that a peer that wakes knows that it slept."""

import sys
import time


def now() -> float:
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME)
    elif sys.platform == "darwin":  # noqa: RET505 (mypy follows platforms through branches only)
        return time.clock_gettime(time.CLOCK_MONOTONIC)
    else:
        return time.monotonic()
