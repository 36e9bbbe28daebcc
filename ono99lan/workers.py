"""A pool of processes, for the arena and for a bot that is not the game's own."""

import os
import signal
from multiprocessing import get_context
from multiprocessing.pool import Pool


def worker_pool(most: int) -> Pool:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # Ctrl-C is for this process alone. Workers inherit ignoring it, except on Windows, where they are told.
    ignore = (signal.SIGINT, signal.SIG_IGN)
    handler = signal.signal(*ignore)
    # Spawn is what macOS and Windows do, so every system runs the same code.
    pool = get_context("spawn").Pool(min(most, cores), signal.signal, ignore)
    signal.signal(signal.SIGINT, handler)
    return pool
