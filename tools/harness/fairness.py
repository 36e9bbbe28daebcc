"""What people would hold against the game, judged by what they saw and by their My matches.

That nobody is rewound unasked is checked by `World`, for every test.
"""

from ono99lan.model.events import TookOver
from ono99lan.rules.events import Dealt
from ono99lan.store.recorded import read_played_match
from ono99lan.table.roles import Electing
from tools.harness.entries import DROPPED_MOVES

_QUICK_SECONDS = 0.01
_SETTLED_SECONDS = 0.1


def _entries_seen(laptop):
    written = laptop.world.entries.written
    signed = (each for record in laptop.records for each in getattr(record, "entries", ()))
    return [written[each] for each in dict.fromkeys(signed)]


def _move(table, card):
    """What tells one move from any other. `table` is as it was before."""
    return table.branch, table.match_number, table.board.move, table.board.total, card


def check_every_move_is_kept(laptop, listed):
    kept = set()
    with laptop.at_home():
        for match in listed:
            if match.summary.state in ("finished", "set_aside") or "resume" in match.actions:
                kept |= {_move(turn.table, turn.move) for turn in read_played_match(match.path).turns}
    lost_in_a_row = {}
    for each in _entries_seen(laptop):
        lost = lost_in_a_row.get(each.parent and each.parent.step.signed, 0)
        lost += each.is_a_persons_move and _move(each.step.base, each.step.events[0].move) not in kept
        lost_in_a_row[each.step.signed] = lost
        assert lost <= DROPPED_MOVES, f"moves are lost: {laptop.name} saw move {each.step.table.board.move}"


def check_every_result_is_kept(laptop, listed):
    summaries = [each.summary for each in listed]
    results = {(each.match_number, each.move, *each.winning_seats) for each in summaries}
    counted = [each.match_number for each in summaries if each.state == "finished"]
    for table in (each.step.table for each in _entries_seen(laptop)):
        if table.board.phase == "over":
            winners = [table.players[seat].name for seat in table.board.winners]
            is_kept = (table.match_number, table.board.move, *winners) in results
            assert is_kept, f"a result is gone: {laptop.name} saw {winners} win"
            assert counted.count(table.match_number) == 1, f"a result is not counted once by {laptop.name}"


def _is_present(laptop, winner, branch):
    """Whether it was looking for a host of that branch, and had reached the winner in good time."""
    world = laptop.world
    if laptop is winner:
        return True
    if not (laptop.node and world.reaches(laptop, winner) and world.delay < _QUICK_SECONDS):
        return False
    own = laptop.node.own
    if not isinstance(own.roles.role, Electing) or own.roles.going_over.heading:
        return False
    calls = [end for number, end in laptop.ends.items() if number in own.outbound.links and end.other]
    return laptop.node.context.table.branch == branch and any(
        end.other.laptop is winner
        and end.other.alive
        and (end.address, end.other.address) == (laptop.address, winner.address)
        and (end.has_supported or world.now > end.other.opened_at + _SETTLED_SECONDS)
        for end in calls
    )


def _plays_of(seat, board):
    return [each for each in board.plays if each.seat == seat]


def check_cards_stay(winner, written):
    took_over = written.step.events[0] if written.step.events else None
    if not isinstance(took_over, TookOver) or not took_over.redealt or written.held is None:
        return
    table, before = written.step.base, written.parent.cards
    for laptop in winner.world.laptops:
        if _is_present(laptop, winner, table.branch):
            for seat in took_over.redealt:
                player, cards = table.players[seat], sorted(before[seat])
                # They have not seen a card that a bot has drawn for them since.
                seen = laptop.cards_seen.get(player.key)
                is_current = seen and _plays_of(seat, seen.board) == _plays_of(seat, table.board)
                had_them = is_current and sorted(seen.hand) == cards
                is_changed = had_them and sorted(written.held[seat]) != cards
                assert not is_changed, f"cards changed: those of {player.name}, at {laptop.name}'s laptop"


def check_somebody_is_there(written):
    if any(isinstance(event, Dealt) for event in written.step.events):
        table = written.step.base
        statuses = {table.players[seat].status for seat in table.board.still_in}
        assert "here" in statuses or "away" not in statuses, "dealt to nobody: all who are still in are away"
