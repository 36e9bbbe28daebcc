"""Real peers, with TLS and journals, that note when they make each move and when their view has it."""

import asyncio
import json
import sys
import time

from ono99lan.found import Found
from ono99lan.model.choices import Choices
from ono99lan.model.commands import PlayCard
from ono99lan.net.probe import probe
from ono99lan.player.menu import JoinQuestions, Menu
from ono99lan.player.seat.preferences import Preferences
from ono99lan.player.seat.seat import SeatStyle
from ono99lan.rules.events import Played

HERE = "127.0.0.1"


async def main(role, count, moves, pause):
    """`count` is the seats for a host, and otherwise how many peers this process holds."""
    made, seen, loop = {}, [], asyncio.get_running_loop()
    choices = Choices(name=role, tokens=9999, pace=0, interface=HERE)
    menu = Menu(Preferences(choices), SeatStyle(asks="nothing", always_ready=True))
    unfinished = 1 if role == "host" else count

    def take(seat):
        times = {}
        seen.append(times)

        def play():
            if (view := seat.view).legal and view.board.move < moves:
                command = PlayCard((view.game.safe_moves() or view.legal)[0])
                made[view.board.move + 1] = time.monotonic()
                seat.do(command)

        def hear(told):
            nonlocal unfinished
            if isinstance(told.change, Played):
                times[told.view.board.move] = time.monotonic()
                unfinished -= told.view.board.move == moves
                if not unfinished:
                    timed = json.dumps({"event": "timed", "made": made, "seen": seen})
                    loop.call_later(0.2, lambda: print(timed, flush=True))
            if told.view.legal:
                loop.call_later(pause, play)

        seat.listen(hear)

    if role == "host":
        take(await menu.host(start_at=count))
    for _ in range(0 if role == "host" else count):
        found = Found(await probe(HERE, 29999, HERE), HERE, 29999)
        take(await menu.join([found], JoinQuestions(), watch=role == "watcher"))
    print('{"event": "seated"}', flush=True)
    await asyncio.Future()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), float(sys.argv[4])))
