"""The words over and under your hand: what is happening, and what you can do about it."""

from ono99lan.model.seat_view import SeatView
from ono99lan.text import words
from ono99lan.text.narration import seconds_left
from ono99lan.ui.screen.toolkit.cells import fit_name

_NAME_WIDTH = 18
_LATE = "The host can deal you in when this hand is over."


def _name(sight: SeatView, seat: int | None) -> str:
    return fit_name(words.name_of(sight.table, seat), _NAME_WIDTH)


def banner(sight: SeatView, at_rest: bool, has_mouse: bool) -> tuple[str, str]:
    """Its text and its look. `at_rest` is False while the last card of a hand is still on show."""
    board = sight.table.board
    clock = f" ({seconds_left(sight)} s)" if sight.waiting else ""
    if board.phase == "playing":
        return _in_play(sight, clock)
    if not at_rest:
        loser = board.result.loser if board.result else None
        who = "You lose" if loser == sight.seat else f"{_name(sight, loser)} loses"
        return ("The hand is over!" if loser is None else f"O'NO! {who} the hand."), "alarm"
    if board.phase == "over":
        won = "YOU WIN THE MATCH!" if len(board.winners) == 1 else "YOU SHARE THE WIN!"
        return (won if sight.seat in board.winners else words.who_won(sight.table)), "turn"
    people = [seat for seat in board.still_in if sight.table.players[seat].status == "here"]
    unready = [seat for seat in people if not sight.table.players[seat].ready]
    alone = sum(player.key is not None for player in sight.table.players) == 1
    if sight.seat in unready and (board.hand_number or alone):
        how = "Click anywhere or press Enter" if has_mouse else "Press Enter"
        return f"{how} {'to deal' if alone else 'when ready'}{clock}", "turn"
    if unready and board.hand_number:
        who = _name(sight, unready[0]) if len(unready) == 1 else f"{len(unready)} players"
        return f"Waiting for {who} to be ready{clock}", "felt strong"
    return "Dealing…", "felt strong"


def _in_play(sight: SeatView, clock: str) -> tuple[str, str]:
    board = sight.table.board
    if "draw" in sight.legal:
        return "►►  TAKE A CARD from the draw pile  ◄◄", "turn"
    if board.turn != sight.seat:
        away = board.turn is not None and sight.table.players[board.turn].status == "away" and clock
        name = _name(sight, board.turn)
        return f"Waiting for {name}, who is away{clock}" if away else f"{name}'s turn{clock}", "felt"
    second = bool(board.plays) and board.plays[-1].seat == sight.seat and board.plays[-1].owed == 2
    more = ": play TWO cards" if board.owed == 2 else ": one more card" if second else ""
    return f"►►  YOUR TURN{more}{clock}  ◄◄", "turn"


def advice(sight: SeatView, has_mouse: bool, wants_seat: bool) -> str:
    table, board = sight.table, sight.table.board
    if board.phase == "over":
        asking = [player.name for player in table.players if player.ready]
        return f"A rematch needs the host, or most players. So far: {words.listed(asking)}." * bool(asking)
    if sight.seat is None:
        when = "You get a seat at the rematch." if board.rules.match == "single" else _LATE
        return f"You are watching. {when * wants_seat}"
    if board.standings[sight.seat].out:
        return "You are out. Stay and see who wins!"
    if "draw" in sight.legal:
        return (
            f"{'Click the draw pile or press' if has_mouse else 'Press'} D, before the next card is played."
        )
    if sight.legal and not sight.view.safe_moves():
        return "No card is safe, but you have to play one."
    if board.result and board.rules.match == "tokens" and not board.standings[sight.seat].tokens:
        return "No token left: you are in until you lose again."
    if board.hand_number > 1 or board.result:
        return ""
    goal = "Play a card each turn, and keep the total under 99."
    if not sight.legal:
        return goal
    how = "Drag one to the discard pile, or press 1 to 4." if has_mouse else "Press 1 to 4."
    return f"{goal} {how}"
