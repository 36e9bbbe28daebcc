"""Carries out the orders of whoever runs the table."""

from typing import assert_never

from msgspec.structs import replace

from ono99lan.model import commands as c
from ono99lan.model import events as e
from ono99lan.model.commands import Person
from ono99lan.model.permissions import check_order, seat_of
from ono99lan.model.table import Options, Removal
from ono99lan.rules.editions import Rules
from ono99lan.rules.events import Started
from ono99lan.rules.match import leaders, opening_standing
from ono99lan.table.context import Context
from ono99lan.table.host.attendees import Attendees
from ono99lan.table.host.claims import Claims
from ono99lan.table.host.dealer import Dealer
from ono99lan.table.host.log_writer import LogWriter
from ono99lan.table.host.seating import Seating
from ono99lan.wire.fallback_text import nudge


class Orders:
    def __init__(
        self, context: Context, writer: LogWriter, attendees: Attendees, seating: Seating, dealer: Dealer
    ) -> None:
        self._context = context
        self._writer = writer
        self._attendees = attendees
        self._seating = seating
        self._dealer = dealer
        self.claims = Claims(context, writer, attendees, seating)

    def check(self, order: c.Order, by: bytes) -> None:
        context = self._context
        waited = context.now - context.runtime.waiting_since
        check_order(order, context.table, self._seating.watching.watchers(), by, waited)

    def carry_out(self, order: c.Order, by: bytes) -> None:
        """Raises UserError, and changes nothing, if it may not be."""
        table, append = self._context.table, self._writer.append
        self.check(order, by)
        match order:
            case c.StartMatch():
                self._start()
            case c.EndMatch():
                self._writer.end_match(
                    leaders(table.board) if table.board.has_ended_a_hand else (), early=True
                )
            case c.Pause() | c.Unpause():
                append(e.Paused(isinstance(order, c.Pause)))
            case c.SkipToResult():
                self._dealer.skip_to_result()
            case c.SetRules(rules, options):
                self._set_rules(rules, options)
            case c.AddBot(level):
                self._seating.add_bot(level or table.options.level)
            case c.SetBotLevel(person, level):
                self._set_level(self._seat(person), level or table.options.level)
            case c.Remove(person):
                self._remove(person)
            case c.Readmit(person):
                append(e.Readmitted(next(each for each in reversed(table.removed) if each.key == person.key)))
            case c.GiveTokens(person, tokens) if table.board.rules.match == "score" and table.in_match:
                self._seating.promise_head_start(person, tokens)
            case c.GiveTokens(person, tokens):
                append(e.TokensGiven(self._seat(person), tokens))
            case c.SeatWatcher(person, instead):
                [visitor] = [each for each in self._seating.watching.guests() if each.name == person.name]
                self._seating.promise_seat(visitor, instead)
            case c.AnswerClaim(person):
                self.claims.answer(order, self._seat(person))
            case c.RetireBot(person) | c.KeepBot(person):
                append(e.Retiring(self._seat(person), isinstance(order, c.RetireBot)))
            case c.StandIn(person):
                self._stand_in(self._seat(person))
            case c.Nudge(person):
                self._attendees.tell_all(nudge(self._seating.name_of(by), person.name, self._seat(person)))
            case c.Promote(person):
                # Whoever only minds the table cannot give away the organiser's claim to it.
                if person.key and (by == table.organiser or not table.is_on_loan):
                    append(e.OrganiserNamed(person.key))
            case c.Adjourn():
                pass  # it ends the host itself, so `Leaving` carries it out
            case _:
                assert_never(order)

    def _seat(self, person: Person) -> int:
        seat = seat_of(person, self._context.table)
        assert seat is not None, "check_order has found them"
        return seat

    def _stand_in(self, seat: int) -> None:
        if self._context.table.players[seat].status == "here":
            # As somebody who is away, they hold up neither a turn nor a deal.
            self._writer.append(e.StatusChanged(seat, "away", idle=True), e.StoodIn(seat))
        else:
            self._writer.append(e.StoodIn(seat))

    def _start(self) -> None:
        context, table = self._context, self._context.table
        standings = tuple(opening_standing(table.board.rules, each.extra_tokens) for each in table.players)
        self._writer.start_match(
            Started(standings, 0 if context.solo else context.rng.randrange(len(standings)))
        )

    def _set_rules(self, rules: Rules, options: Options) -> None:
        table = self._context.table
        for attendee in self._attendees:
            if not rules.needs() <= set(attendee.sit.knows):
                attendee.link.close("unknown_rule")
        self._writer.append(e.RulesChanged(rules, options))
        # Whoever was ready was ready for other rules. Any change of status clears that.
        for seat, player in enumerate(table.players):
            if player.ready and rules != table.board.rules:
                self._writer.append(e.StatusChanged(seat, "here", new_rules=True))
        # Bots that were at the table's level stay at it.
        for seat, player in enumerate(table.players if table.board.phase == "lobby" else ()):
            if player.level == table.options.level != options.level:
                self._set_level(seat, options.level)

    def _set_level(self, seat: int, level: str) -> None:
        self._writer.append(e.Seated(seat, replace(self._context.table.players[seat], level=level), None))

    def _remove(self, person: Person) -> None:
        watching = {each.name: each.key for each in self._seating.watching.guests()}
        key = person.key or watching.get(person.name)
        if key is None:
            self._writer.append(e.Unseated(self._seat(person), person.name))
            return
        address, contact = None, self._context.table.contact_of(key)
        if attendee := self._attendees.get(key):
            address = attendee.link.address or None
            # A phone has the address of the laptop that carries it, where other phones may still come.
            if not attendee.sit.port and any(
                each.sit.port and each.link.address == address for each in self._attendees
            ):
                address = None
            attendee.link.close("removed")
        elif contact and contact.addresses:
            address = contact.addresses[0]
        self._writer.append(e.Removed(Removal(person.name, key, address)))
        self._seating.leave(key, resigned=False)
