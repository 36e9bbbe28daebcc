import asyncio
import socket

import pytest

from ono99lan.errors import UserError
from ono99lan.model.choices import Choices
from ono99lan.model.commands import StartMatch
from ono99lan.peer import starting
from ono99lan.player.menu import Menu
from ono99lan.player.seat.preferences import Preferences
from ono99lan.player.seat.seat import SeatStyle
from tests.support.errors import refused
from tests.support.seats import crash


@pytest.mark.parametrize("turns", range(4))
def test_a_caller_who_arrives_as_the_table_closes_is_no_fault(turns):
    faults = []

    async def main():
        asyncio.get_running_loop().set_exception_handler(lambda _, context: faults.append(context))
        seat = await Menu(Preferences(Choices(interface="127.0.0.1", port=0)), SeatStyle()).host()
        with socket.create_connection(("127.0.0.1", seat.invitation.port)):
            for _ in range(turns):
                await asyncio.sleep(0)
            await seat.close()
            await asyncio.sleep(0.05)

    # Only in debug mode does asyncio report a connection that it could not set up.
    with asyncio.Runner(debug=True, loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(main())
    assert faults == []


def test_a_match_can_still_be_resumed_after_its_network_failed_to_open(simulated, monkeypatch):
    def no_port(*_):
        raise UserError("no_port", cause="none")

    ann = simulated.sit(simulated.menu("Ann", bots=1).host(Choices(bots=1)))
    ann.do(StartMatch())
    simulated.run(1)
    crash(simulated, ann)
    with monkeypatch.context() as patch, refused("No network port"):
        patch.setattr(starting, "open_network", no_port)
        simulated.wait_for(simulated.menu("Ann").resume())
    assert simulated.sit(simulated.menu("Ann").resume()).view.board.hand_number == 1
