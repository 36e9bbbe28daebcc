"""Real peers, with TLS and journals, that note when they make each move and when their view has it."""

import asyncio
import json
import sys
import time

from ono99lan.model.commands import Command
from ono99lan.net.probe import probe
from ono99lan.peer import starting
from ono99lan.peer.nearby import Found
from ono99lan.rules.events import Played
from ono99lan.store.settings import Choices

HERE = "127.0.0.1"


async def main(role, count, moves, pause):
    """`count` is the seats for a host, and otherwise how many peers this process holds."""
    made, seen, loop = {}, [], asyncio.get_running_loop()
    choices = Choices(name=role, tokens=9999, pace=0, interface=HERE)
    manner, unfinished = starting.Autoplay(always_ready=True), 1 if role == "host" else count

    async def seat(peer):
        times, joined = {}, asyncio.Event()
        seen.append(times)

        def play():
            if (sight := peer.sight).legal and sight.table.board.move < moves:
                command = Command("play", move=(sight.view.safe_moves() or sight.legal)[0])
                made[sight.table.board.move + 1] = time.monotonic()
                peer.command(command)

        def hear(happening, sight):
            nonlocal unfinished
            joined.set()
            if isinstance(happening, Played):
                times[sight.table.board.move] = time.monotonic()
                unfinished -= sight.table.board.move == moves
                if not unfinished:
                    timed = json.dumps({"event": "timed", "made": made, "seen": seen})
                    loop.call_later(0.2, lambda: print(timed, flush=True))
            if sight.legal:
                loop.call_later(pause, play)

        await peer.begin(hear)
        await joined.wait()

    if role == "host":
        await seat(starting.host(choices, manner, start_at=count))
    for _ in range(0 if role == "host" else count):
        found = Found(await probe(HERE, 29999, HERE), HERE, 29999)
        await seat(starting.join(found, choices, manner, watch=role == "watcher"))
    print('{"event": "seated"}', flush=True)
    await asyncio.Future()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), float(sys.argv[4])))
