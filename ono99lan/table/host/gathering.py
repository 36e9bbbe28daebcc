"""A match that was adjourned stays paused until those who were playing are back, or its host goes on."""

from ono99lan.model.events import Paused
from ono99lan.table.context import Context
from ono99lan.table.host.attendees import Attendees
from ono99lan.table.host.log_writer import LogWriter


class Gathering:
    def __init__(self, context: Context, writer: LogWriter, attendees: Attendees) -> None:
        self._context = context
        self._writer = writer
        self._attendees = attendees
        self._awaited = {each.key for each in context.table.players if each.status == "here"}
        self._has_paused = False

    def advance(self) -> bool:
        """Says whether it still waits."""
        table = self._context.table
        if table.paused != self._has_paused or not table.in_match:
            # The host's player has decided.
            return False
        playing = (each.key for each in table.players if each.status != "left")
        waits = any(key in self._awaited and not self._attendees.get(key) for key in playing)
        if waits != self._has_paused:
            self._has_paused = waits
            self._writer.append(Paused(waits))
        return waits
