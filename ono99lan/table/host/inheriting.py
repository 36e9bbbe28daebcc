"""What a host begins with when it did not open the table: the cards, and a successor's first entry."""

from msgspec.structs import replace

from ono99lan.model import events as e
from ono99lan.model.places import absent_among, out_among
from ono99lan.rules.board import Board
from ono99lan.rules.hand import Hand
from ono99lan.table.context import Context
from ono99lan.table.host.log_writer import LogWriter
from ono99lan.table.log import Log
from ono99lan.table.match_history import exits_of
from ono99lan.table.succession.election import Won
from ono99lan.table.succession.recovery import hand_from_contribution, reshuffled_hand, whole_hand


def take_saved_cards(context: Context, writer: LogWriter) -> bool:
    """Says whether the journal has them as they last lay."""
    secret = context.durable.secret
    if secret and (hand := whole_hand(context.log, secret)):
        writer.keep_hand(hand, secret.contribution)
        return True
    return False


def take_solo_game(context: Context, writer: LogWriter, solo_log: Log, hand: Hand | None) -> None:
    """Its player gets a real key. If no card has been dealt, friends are still in time for the lobby."""
    key, solo = context.key, solo_log.table
    players = tuple(replace(each, key=key) if each.key == solo.host else each for each in solo.players)
    identity, board = context.durable.identity, solo.board
    table = replace(
        solo, id=identity.table, locked=identity.code is not None, host=key, organiser=key, voters=(key,),
        former_voters=(key,), players=players, board=board if board.hand_number else Board(board.rules),
        paused=solo.paused and board.hand_number > 0,
    )  # fmt: skip
    if hand:
        writer.keep_hand(hand, None)
    exits = exits_of(solo_log)
    writer.append(e.Snapshot(table, exits=out_among(exits), absences=(*absent_among(exits),)))


def begin_term(context: Context, writer: LogWriter, won: Won) -> None:
    table = context.table
    redealt = _take_cards(context, writer, won) if table.board.phase == "playing" else None
    events: list[e.TableEvent] = [e.TookOver(context.key, won.branch, redealt is None, redealt or ())]
    # Whoever chooses to take over has stopped waiting for those who have not resumed.
    if won.is_chosen and isinstance(table.awaited, tuple):
        events.append(e.Paused(False))
    old = table.seat_of(table.host)
    if old is not None and table.players[old].status == "here" and not won.host_stays:
        events.append(e.StatusChanged(old, "away"))
    # New cards can leave the seat on turn with no move.
    writer.append(*events, *(writer.hand.judge() if writer.hand else ()))


def _take_cards(context: Context, writer: LogWriter, won: Won) -> tuple[int, ...] | None:
    """None if no card changes place. Otherwise the seats that are dealt new ones."""
    if take_saved_cards(context, writer):
        return None
    if found := hand_from_contribution(context.log, won.cards.values()):
        writer.keep_hand(*found)
        return None
    # A deck that cannot be checked is taken only from the host who has had it all along.
    hosts = won.cards.get(context.table.host)
    if hosts and hosts.secret and (hand := whole_hand(context.log, hosts.secret)):
        writer.keep_hand(hand, None)
        return None
    hand, redealt = reshuffled_hand(context.log, won.cards.values(), context.rng.randbytes(32))
    writer.keep_hand(hand, None)
    return redealt
