"""Names who runs a table whose host has no seat: a phone that came through the host's own laptop."""

from ono99lan.model import limits
from ono99lan.model.events import OrganiserNamed
from ono99lan.table.context import Context
from ono99lan.table.host.attendees import Attendees
from ono99lan.table.host.log_writer import LogWriter


class Organising:
    """Such a phone had this laptop's invitation, so its player is in the room."""

    def __init__(self, context: Context, writer: LogWriter, attendees: Attendees) -> None:
        self._context = context
        self._writer = writer
        self._attendees = attendees
        self._away_since: float | None = None
        # An organiser who stayed away, and the phone that runs the table until they are back.
        self._loan: tuple[bytes, bytes] | None = None

    def step(self) -> bool:
        """Name another organiser if it is time to, and say whether it was."""
        context, table = self._context, self._context.table
        if not context.durable.identity.headless:
            return False
        here = [each.key for each in table.players if each.key and each.status == "here"]
        owner = self._loan[0] if self._loan and self._loan[1] == table.organiser else None
        if owner and (owner in here or (table.queued(owner) and owner in self._attendees.present)):
            return self._name(owner, None)
        seat, is_queued = table.organiser_seat, table.queued(table.organiser or None) is not None
        is_waiting_here = is_queued and table.organiser in self._attendees.present
        if is_waiting_here or (seat is not None and table.players[seat].status == "here"):
            self._away_since = None
            return False
        self._away_since = self._away_since or context.now
        has_organiser = is_queued or seat is not None
        if has_organiser and not context.reached_or_wake(self._away_since + limits.PATIENCE_SECONDS):
            return False
        remote = {each.link.key for each in self._attendees.remote()}
        phones = [key for key in here if key in self._attendees.present and key not in remote]
        return bool(phones) and self._name(
            phones[0], owner or (table.organiser or None if has_organiser else None)
        )

    def follow_seat(self, old: bytes | None, new: bytes) -> None:
        """Keep the loan when either of its two people comes back on another device."""
        if self._loan:
            owner, minder = (new if each == old else each for each in self._loan)
            self._loan = owner, minder

    def _name(self, key: bytes, instead_of: bytes | None) -> bool:
        self._loan, self._away_since = (instead_of, key) if instead_of else None, None
        self._writer.append(OrganiserNamed(key))
        return True
