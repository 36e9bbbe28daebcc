"""The game's own words for cards, players and standings, shared by the screen and the line modes."""

import re
from collections.abc import Iterable, Sequence

from ono99lan.model.events import Table
from ono99lan.model.seat_view import SeatView
from ono99lan.rules.cards import LIMIT, Card, Move
from ono99lan.rules.editions import Rules
from ono99lan.rules.events import HandEnded, Standing
from ono99lan.rules.length import rough_moves
from ono99lan.rules.moves import Barred, why_barred
from ono99lan.wire.messages import Listing, Watcher

_NAMES: dict[str, str] = {
    "-10": "Minus Ten",
    "hold": "Hold",
    "reverse": "Reverse",
    "double": "Double Play",
    "ono": "O'NO 99",
}
_MODERN_NAMES = _NAMES | {"double": "Play 2", "ono": "ONO 99"}
_SECONDS_A_MOVE = 3.5
# A handover or an election is usually over by then, and nobody need be asked to take over.
ADVICE_SECONDS = 6


def card_name(move: str, rules: Rules) -> str:
    return (_MODERN_NAMES if rules.edition == "modern" else _NAMES).get(move, move)


def cards_named(cards: Iterable[Card], rules: Rules) -> str:
    return ", ".join(card_name(card, rules) for card in cards) or "nothing"


def count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if abs(number) == 1 else 's'}"


def listed(items: Sequence[str], joiner: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def name_of(table: Table, seat: int | None) -> str:
    return table.players[seat].name if seat is not None and seat < len(table.players) else "Somebody"


def wish(watcher: Watcher) -> str:
    return (
        "plays from the next hand"
        if watcher.promised
        else "wants a seat"
        if watcher.wants_seat
        else "watching"
    )


def standing_words(rules: Rules, standing: Standing) -> str:
    if rules.match == "score":
        return count(standing.score, "point") + (", out" if standing.out else "")
    if standing.out:
        return "out"
    return count(standing.tokens, "token") if rules.match == "tokens" else "in"


def ranking(table: Table) -> list[int]:
    """The seats, the best placed first."""
    board = table.board

    last_hand = [
        seat for seat, hand in enumerate(board.result.hands if board.result else ()) if hand is not None
    ]

    def place(seat: int) -> tuple[bool, bool, bool, int, int]:
        standing = board.standings[seat]
        out_before = standing.out and seat not in last_hand
        return seat not in board.winners, out_before, standing.out, standing.score, -standing.tokens

    return sorted(range(len(board.standings)), key=place)


def why_it_ended(table: Table, result: HandEnded) -> str:
    board, loser = table.board, name_of(table, result.loser)
    match result.ending:
        case "reached_99":
            return f"{loser} loses the hand by taking the total to {board.total}."
        case "no_move":
            return f"{loser} loses the hand, with no card that may be played."
        case "four_onos":
            return f"{loser} loses the hand by holding all four O'NO 99 cards."
    return f"{listed([name_of(table, seat) for seat in board.still_in])} is the last one left."


def who_won(table: Table) -> str:
    winners = [name_of(table, seat) for seat in table.board.winners]
    if not winners:
        return "The match is over, with no winner."
    return f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'} the match!"


def match_words(rules: Rules) -> str:
    if rules.match == "tokens":
        return f"{count(rules.tokens, 'token')} each"
    return f"score to {rules.score_limit}" if rules.match == "score" else "a single hand"


def length_words(rules: Rules, players: int) -> str:
    moves = rough_moves(rules, players)
    minutes = max(round(moves * _SECONDS_A_MOVE / 60), 1)
    return (
        f"about {int(float(f'{moves:.2g}'))} moves, {minutes if minutes < 12 else 5 * round(minutes / 5)} min"
    )


def rules_summary(rules: Rules) -> str:
    house = [
        *(["O'NO on tens"] if rules.ono_on_tens else []),
        *(["manual draw"] if rules.manual_draw else []),
        *([f"Minus Ten scores {rules.minus_ten_points}"] if rules.minus_ten_points != -10 else []),
    ]
    if rules.hold_deflects != rules.box.hold_deflects:
        house.append("Hold deflects" if rules.hold_deflects else "Hold does not deflect")
    return ", ".join([f"{rules.edition} edition", match_words(rules), *house])


def listing_words(listing: Listing, reachable: bool) -> str:
    marks = [f"{listing.players}/{listing.seats} players", listing.edition]
    marks += ["private"] * listing.locked + ["in play"] * listing.playing
    return ", ".join(marks + ["found but not reachable"] * (not reachable))


def join_command(address: str, code: str | None) -> str:
    """The code is spelt so that no shell needs quotes for it."""
    spelt = "-".join(re.findall(r"[^\W_]+", code or ""))
    return f"ono99lan join {address}" + (f" --code {spelt}" if code else "")


def why_barred_now(sight: SeatView, move: Move) -> Barred | None:
    """A Double Play that somebody else owes bars nothing of ours."""
    board = sight.table.board
    return why_barred(
        board.rules, move, sight.hand, board.total, board.owed if board.turn == sight.seat else 1
    )


def is_needless_loss(sight: SeatView, move: Move) -> bool:
    view = sight.view
    return move in sight.legal and view.total_after(move) >= LIMIT and bool(view.safe_moves())
