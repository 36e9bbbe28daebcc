"""The command `arena`: bots play each other on every core, and nothing is recorded."""

import argparse
import json
import time
from functools import partial

from tqdm import tqdm

from ono99lan import own_bot
from ono99lan.bots import is_own_bot
from ono99lan.bots.arena import PLAYERS, Arena, Tally, report
from ono99lan.model.choices import Choices, rules_of
from ono99lan.player.offers import options
from ono99lan.workers import worker_pool

_HANDS = 1000
_BATCH = 20


def print_arena(given: argparse.Namespace) -> None:
    own = [name for name in given.names if is_own_bot(name)]
    for name in own:
        own_bot.load(name)
    arena = Arena(
        rules_of(Choices(**{each.key: getattr(given, each.key) for each in options.RULES})),
        given.names,
        given.seed,
        whole_matches=bool(given.matches),
        clock=time.perf_counter if given.time else None,
        players=PLAYERS | {name: partial(own_bot.ask, name) for name in own},
    )
    tally = _play(arena, given.matches or given.hands or _HANDS, given.jobs)
    players = range(len(given.names))
    counts: dict[str, object] = {"hands": tally.hands, "lost": [tally.lost[each] for each in players]}
    if given.matches:
        counts |= {"matches": tally.matches, "won": [tally.won[each] for each in players]}
    if given.time:
        counts["p99_ms"] = [tally.milliseconds(each, 0.99) for each in players]
    print(json.dumps(counts) if given.json else report(arena, tally))


def _play(arena: Arena, games: int, jobs: int | None) -> Tally:
    size = 1 if arena.whole_matches else _BATCH
    starts = range(0, games, size)
    batches = (range(start, min(start + size, games)) for start in starts)
    tally = Tally()
    pool = worker_pool(min(jobs or len(starts), len(starts)))
    with pool, tqdm(total=games, unit="match" if arena.whole_matches else "hand", leave=False) as bar:
        for part in pool.imap_unordered(arena.play, batches):
            tally.add(part)
            bar.update(part.matches or part.hands)
    return tally
