"""Every move of a match, with the cards behind it, from what one peer has recorded."""

from collections.abc import Iterator, Sequence

from ono99lan.model.events import Hinted, TimedOut
from ono99lan.model.places import left_seats
from ono99lan.model.played_match import PlayedMatch, Turn
from ono99lan.model.split import EntryId
from ono99lan.rules.cards import Card
from ono99lan.rules.events import Played
from ono99lan.rules.view import View
from ono99lan.table.deal.replay import revealed_hands
from ono99lan.table.durable import Durable
from ono99lan.table.history import id_of
from ono99lan.table.keys import keys_of
from ono99lan.table.live_hands import LiveHands
from ono99lan.table.match_history import FinalBranch, final_branch


def played_match(chapters: Sequence[Durable], live: LiveHands) -> PlayedMatch | None:
    """None if no card was dealt. The turns of a `live` hand have no cards."""
    branch = final_branch(each.log for each in chapters if each.log)
    if branch is None or not branch.last.board.hand_number:
        return None
    turns: dict[int, Turn] = {}
    own_name = None
    for durable in chapters:
        key = keys_of(durable.identity).public
        is_live = durable.log is not None and live.has(durable.log)
        for entry, turn in _turns(durable, key):
            if is_live:
                turn = turn._replace(cards=(), dealt=None)
            # A peer that comes back to a branch is sent its moves again, without the cards.
            if _stands(branch, entry, turn) and (turn.cards or turn.number not in turns):
                turns[turn.number] = turn._replace(table=branch.with_last_names(turn.table))
        if durable.log and (seat := durable.log.table.seat_of(key)) is not None:
            own_name = durable.log.table.players[seat].name
    left = left_seats(branch.last.board, branch.exits)
    return PlayedMatch(branch.last, [turns[number] for number in sorted(turns)], branch.ends, own_name, left)


def _stands(branch: FinalBranch, entry: EntryId, turn: Turn) -> bool:
    """Not if an election undid it, or it was made on a branch that this peer has left."""
    board = turn.table.board
    if not branch.leads_here(turn.table, entry) or turn.number > branch.last.board.move:
        return False
    end = (
        branch.last
        if board.hand_number == branch.last.board.hand_number
        else branch.ends.get(board.hand_number)
    )
    if end is None:
        return True
    # A snapshot keeps only the last plays of a hand, so those that both have are compared, by number.
    made = dict(enumerate([*(each.move for each in board.plays), turn.move], turn.number - len(board.plays)))
    stood = enumerate((each.move for each in end.board.plays), end.board.move - len(end.board.plays) + 1)
    return turn.number <= end.board.move and all(made.get(number, move) == move for number, move in stood)


def _turns(durable: Durable, key: bytes) -> Iterator[tuple[EntryId, Turn]]:
    assert durable.log, "every chapter has one"
    own: tuple[Card, ...] = ()
    dealt, timed_out, hinted = None, False, False
    for step, dealt_after in zip(durable.log.steps, revealed_hands(durable.log), strict=True):
        for event, table, _ in step.changes():
            timed_out |= isinstance(event, TimedOut)
            hinted |= isinstance(event, Hinted)
            if isinstance(event, Played) and table:
                seat, player = event.seat, table.players[event.seat]
                cards = tuple(dealt.held[seat]) if dealt else own if player.key == key else ()
                if event.move not in View(table.board, seat, cards).legal_moves():
                    cards = ()
                by_person = player.status == "here" and not timed_out
                yield id_of(step), Turn(table, seat, event.move, cards, dealt, by_person, hinted)
                own, timed_out, hinted = () if player.key == key else own, False, False
        if receipt := durable.receipts.get((step.term, step.n)):
            own = receipt.cards
        dealt = dealt_after
