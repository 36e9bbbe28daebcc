import asyncio
import socket

import pytest

from ono99lan.model.choices import Choices
from ono99lan.player.menu import Menu
from ono99lan.player.preferences import Preferences
from ono99lan.player.seat import SeatStyle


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
