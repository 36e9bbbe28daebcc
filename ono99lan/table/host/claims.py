"""Gives the seat of a player who is away to the device that they have come back on."""

from ono99lan.errors import UserError
from ono99lan.model import events as e
from ono99lan.model.commands import AnswerClaim
from ono99lan.model.error_codes import RefusalCode
from ono99lan.model.permissions import claimable
from ono99lan.table.context import Context
from ono99lan.table.host.attendees import Attendee, Attendees
from ono99lan.table.host.log_writer import LogWriter
from ono99lan.table.host.seating import Seating
from ono99lan.wire.fallback_text import refused


class Claims:
    def __init__(self, context: Context, writer: LogWriter, attendees: Attendees, seating: Seating) -> None:
        self._context = context
        self._writer = writer
        self._attendees = attendees
        self._seating = seating
        self._watching = seating.watching

    def hear(self, attendee: Attendee, claimed: bytes) -> RefusalCode | None:
        table, key = self._context.table, attendee.link.key
        is_asked_for = any(each.claims == claimed and each.key != key for each in self._watching)
        if is_asked_for or claimed == key or all(each.key != claimed for each in claimable(table)):
            return "seat_not_free"
        if key == table.host or (table.seat_of(key) is not None and table.board.phase != "lobby"):
            return "wrong_time"
        visitor = self._watching.get(key) or self._seating.stand_up(attendee)
        self._watching.put(visitor._replace(claims=claimed, wish=visitor.name))
        return None

    def answer(self, order: AnswerClaim, seat: int) -> None:
        visitor, claimant = self._watching.get(order.claimant), self._attendees.get(order.claimant)
        if visitor is None or claimant is None:
            raise UserError("no_claim")
        if not order.is_granted:
            self._watching.put(visitor._replace(claims=None))
            claimant.link.send(refused("claim_denied"))
            return
        # A seat that a bot plays for somebody idle is still connected.
        if old := self._attendees.remove(order.person.key or b""):
            self._seating.shut_out(old.link)
        self._watching.remove(visitor.key)
        self._writer.append(e.Reseated(seat, visitor.key), e.StatusChanged(seat, "here"))
