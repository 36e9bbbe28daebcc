"""A recorded match, told again from its journal and checked again."""

import asyncio
from collections.abc import Iterator
from pathlib import Path

from ono99lan.errors import UserError
from ono99lan.model.events import Bookkeeping
from ono99lan.model.notices import Happening, Mismatch, Verdict
from ono99lan.model.places import Exits, exits_after
from ono99lan.model.played_match import Decision, JudgedMatch, decisions
from ono99lan.model.seat_view import SeatView, hand_shown
from ono99lan.model.table import Table
from ono99lan.rules.cards import AllHands, Card
from ono99lan.store.journal import journal_files
from ono99lan.store.recorded import chapters, read_played_match
from ono99lan.table.deal.check import verdicts
from ono99lan.table.deal.replay import revealed_hands
from ono99lan.table.keys import keys_of
from ono99lan.table.log import Step

_TURNS_AT_A_TIME = 200


def latest_match() -> tuple[Path, list[UserError]]:
    """The latest journal in which a card was dealt, and what is wrong with any later ones."""
    troubles: list[UserError] = []
    for file in journal_files():
        try:
            if any(durable.log and durable.log.table.board.hand_number for durable in chapters(file.path)):
                return file.path, troubles
        except UserError as error:
            troubles.append(error)
    raise troubles[0] if troubles else UserError("nothing_recorded")


def _follows(step: Step, last: Step) -> bool:
    """A peer may have missed entries, or gone over to another line, where the same numbers are used."""
    return last.n + 1 == step.n and (last.table.branch == step.table.branch or not step.is_snapshot)


def retell(path: Path, verify: bool) -> Iterator[tuple[Happening, SeatView, Table | None, AllHands | None]]:
    """Each with the view after it, the table before it, and everyone's cards if those are known."""
    last: Step | None = None
    exits: Exits = ()
    for durable in chapters(path):
        identity = durable.identity
        key = keys_of(identity).public
        cards: tuple[Card, ...] = ()
        assert durable.log, "every chapter has one"
        for step, dealt in zip(durable.log.steps, revealed_hands(durable.log), strict=True):
            hands = tuple(map(tuple, dealt.held)) if dealt else None
            if receipt := durable.receipts.get((step.term, step.n)):
                cards = receipt.cards
            # No receipt comes for the card that ends a hand.
            if hands and (seat := step.table.seat_of(key)) is not None and seat < len(hands):
                cards = hands[seat]
            found: list[Verdict] = []
            if verify and not identity.solo and not step.is_genuine():
                found.append(Mismatch(step.table.board.hand_number, "signature", {"entry": step.n}))
            if verify:
                found += verdicts(durable, last.table if last and _follows(step, last) else None, step, key)
            for happening, before, table in [*step.changes(), *((each, None, step.table) for each in found)]:
                if not isinstance(happening, Verdict):
                    exits = exits_after(exits, happening, table)
                if not isinstance(happening, Bookkeeping):
                    seat = table.seat_of(key)
                    yield (
                        happening,
                        SeatView(table, seat, hand_shown(table, seat, cards), exits=exits),
                        before,
                        hands,
                    )
            last = step
    if last is None:
        raise UserError("nothing_recorded_in", path=path)


async def judge(path: Path) -> JudgedMatch:
    """On a thread, and a few turns at a time, so that the table goes on and a long match can be given up."""
    match = await asyncio.to_thread(read_played_match, path)
    judged: list[Decision] = []
    for first in range(0, len(match.turns), _TURNS_AT_A_TIME):
        judged += await asyncio.to_thread(decisions, match.turns[first : first + _TURNS_AT_A_TIME])
    return JudgedMatch(match, judged)
