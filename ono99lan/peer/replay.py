"""A recorded match, told again from its journal and checked again."""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ono99lan.errors import UserError
from ono99lan.model.events import Bookkeeping
from ono99lan.model.notices import Mismatch, TableUpdate, Verdict
from ono99lan.model.places import Exits, exits_after
from ono99lan.model.played_match import Decision, JudgedMatch, decisions
from ono99lan.model.seat_view import SeatView, hand_shown
from ono99lan.model.table import Table
from ono99lan.rules.cards import AllHands, Card
from ono99lan.rules.events import Dealt, HandEnded
from ono99lan.store.journal import is_in_use
from ono99lan.store.journal_files import journal_files
from ono99lan.store.recorded import chapters, live_hands, read_played_match
from ono99lan.table.deal.check import verdicts
from ono99lan.table.deal.replay import revealed_hands
from ono99lan.table.durable import Durable
from ono99lan.table.history import history_of, id_of
from ono99lan.table.keys import keys_of
from ono99lan.table.live_hands import face_down, with_result_face_down
from ono99lan.table.log import Log, Step
from ono99lan.table.match_history import FinalBranch

_TURNS_AT_A_TIME = 200


class Retold(NamedTuple):
    """An event or a verdict, with the view after it, the table before it, and everyone's cards if known."""

    change: TableUpdate
    view: SeatView
    before: Table | None
    hands: AllHands | None

    def face_down(self) -> "Retold":
        change = face_down(self.change) if isinstance(self.change, HandEnded) else self.change
        view = replace(self.view, table=with_result_face_down(self.view.table), hand=())
        return Retold(change, view, self.before, None)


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
    """A peer may have missed entries, or gone over to another branch, where the same numbers are used."""
    return last.n + 1 == step.n and (last.table.branch == step.table.branch or not step.is_snapshot)


def retell(path: Path, verify: bool) -> Iterator[Retold]:
    """Tell the match event by event, without the face-down cards of a hand that may still be in play."""
    live, live_numbers = live_hands(path), set[int]()
    own_branch = FinalBranch(live.own.table, history_of(live.own).forks, (), {})
    last: Step | None = None
    exits: Exits = ()
    for durable in chapters(path):
        log, key = durable.log, keys_of(durable.identity).public
        assert log, "every chapter has one"
        if log.first(Dealt) or log.steps[0].table.board.phase == "playing":
            number = {log.table.board.hand_number}
            live_numbers = live_numbers | number if live.has(log) else live_numbers - number
        for step, cards, hands in _with_cards(durable, log, key):
            # A branch that was left has a journal of its own, and its moves may give live cards away.
            is_left = not own_branch.leads_here(step.table, id_of(step))
            if is_left and (live.others or step.table.board.hand_number in live_numbers):
                continue
            found = _checked(durable, last, step, key) if verify else []
            for change, before, table in [*step.changes(), *((each, None, step.table) for each in found)]:
                if not isinstance(change, Verdict):
                    exits = exits_after(exits, change, table)
                if not isinstance(change, Bookkeeping):
                    seat = table.seat_of(key)
                    view = SeatView(table, seat, hand_shown(table, seat, cards), exits=exits)
                    told = Retold(change, view, before, hands)
                    yield told.face_down() if table.board.hand_number in live_numbers else told
            last = step


def _with_cards(
    durable: Durable, log: Log, key: bytes
) -> Iterator[tuple[Step, tuple[Card, ...], AllHands | None]]:
    """Each entry, with the cards of this key's seat after it, and everyone's if those are known."""
    cards: tuple[Card, ...] = ()
    for step, dealt in zip(log.steps, revealed_hands(log), strict=True):
        hands = tuple(map(tuple, dealt.held)) if dealt else None
        if receipt := durable.receipts.get((step.term, step.n)):
            cards = receipt.cards
        # No receipt comes for the card that ends a hand.
        if hands and (seat := step.table.seat_of(key)) is not None and seat < len(hands):
            cards = hands[seat]
        yield step, cards, hands


def _checked(durable: Durable, last: Step | None, step: Step, key: bytes) -> list[Verdict]:
    found = verdicts(durable, last.table if last and _follows(step, last) else None, step, key)
    if durable.identity.solo or step.is_genuine():
        return found
    return [Mismatch(step.table.board.hand_number, "signature", {"entry": step.n}), *found]


async def judge(path: Path) -> JudgedMatch:
    """On a thread, and a few turns at a time, so that the table goes on and a long match can be given up."""
    match = await asyncio.to_thread(read_played_match, path)
    if match.table.in_match and not match.table.options.hints and is_in_use(path):
        raise UserError("review_is_a_hint")
    judged: list[Decision] = []
    for first in range(0, len(match.turns), _TURNS_AT_A_TIME):
        judged += await asyncio.to_thread(decisions, match.turns[first : first + _TURNS_AT_A_TIME])
    return JudgedMatch(match, judged)
