"""One seat's view as the page draws it, with every word. `page/types.js` has the same shape."""

from typing import Any

from ono99lan.model import commands as c
from ono99lan.model.seat_view import SeatView
from ono99lan.player.offers.card_outcomes import outcomes
from ono99lan.player.offers.commands import SetMute
from ono99lan.player.seat.banner import banner
from ono99lan.player.seat.result import Result, chart_sentences, result_sentences
from ono99lan.player.seat.seat import Seat
from ono99lan.rules.board import discarded
from ono99lan.rules.cards import LIMIT
from ono99lan.text import phone as say
from ono99lan.text import screen_table as table_words
from ono99lan.text import status, table_status, words
from ono99lan.text.actions import REDRAW
from ono99lan.text.language import sentences
from ono99lan.text.narration import who_won, why_it_ended
from ono99lan.text.result import LAST_HAND

State = dict[str, Any]
_BUTTONS: dict[type, str] = {
    c.DrawCard: "draw", c.BeReady: "ready", c.RequestHint: "hint", c.RequestRematch: "rematch",
    c.RequestSeat: "sit", c.ComeBack: "back",
}  # fmt: skip


def turn_name(view: SeatView) -> str:
    match, hand, move, cards = view.turn_id
    return f"{match}/{hand}/{move}/{','.join(cards)}"


def table_state(seat: Seat) -> State:
    view = seat.view
    table, board, step, blocker = view.table, view.board, seat.next_step(view), seat.blocker(view)
    mood, room = table_status.tension(board)
    text, tone = banner(view, step)
    return {
        "kind": "table",
        "title": words.table_title(table.name),
        "subtitle": table_words.HAND(number=board.hand_number) if board.hand_number else "",
        "summary": words.rules_summary(board.rules),
        "phase": board.phase,
        "seat": view.seat,
        "name": None if view.seat is None else table.players[view.seat].name,
        "watch": view.seat is None and not view.wants_seat,
        "turn": turn_name(view),
        "deal": f"{table.match_number}/{board.hand_number}",
        "move": board.move,
        "ownMoves": sum(each.seat == view.seat for each in board.plays),
        "mover": board.plays[-1].seat if board.plays else None,
        "banner": blocker.text if blocker else text,
        "tone": "alarm" if blocker else tone,
        "advice": (not blocker and seat.reminder()) or _advice(view, blocker is not None),
        "isIdle": view.is_idle,
        "seconds": view.seconds_left if view.waiting and not blocker else None,
        "total": board.total,
        "limit": LIMIT,
        "mood": mood,
        "room": room,
        "direction": board.direction,
        "way": table_words.CLOCKWISE() if board.direction == 1 else table_words.ANTICLOCKWISE(),
        "owed": table_words.TWO_OWED(card=words.card_name("double", board.rules)) if board.owed == 2 else "",
        "discard": _card(view, board.discards[-1]) if board.discards else None,
        "pile": table_words.cards_left(board.draw_pile) if board.phase == "playing" else "",
        "players": [_player(view, each) for each in range(len(table.players))],
        "hand": _hand(view),
        "buttons": _buttons(seat, view),
        "menu": [
            {"label": each.label, "command": {"do": "ask_pause"}}
            for each in seat.actions()
            if isinstance(each.command, c.RequestPause)
        ],
        "results": _results(view),
        "ending": _ending(view, seat.result(view)) if board.phase == "over" else None,
        "people": [_person(seat, *each) for each in seat.people()],
    }


def _card(view: SeatView, card: str) -> State:
    return {"card": card, "name": words.card_name(card, view.board.rules)}


def _hand(view: SeatView) -> list[State]:
    return [
        _card(view, each.card)
        | {
            "outcome": table_words.OUTCOMES[each.kind](total=each.total),
            "kind": "barred" if each.is_barred else each.kind,
        }
        for each in (outcomes(view) if view.board.phase == "playing" else ())
    ]


def _buttons(seat: Seat, view: SeatView) -> list[State]:
    buttons: list[State] = [
        {"label": each.label, "command": {"do": _BUTTONS[type(each.command)]}}
        for each in seat.actions()
        if type(each.command) in _BUTTONS
    ]
    if "redraw" in view.legal:
        buttons.insert(
            0, {"label": REDRAW(), "command": {"do": "play", "card": "redraw", "turn": turn_name(view)}}
        )
    return buttons


def _person(seat: Seat, person: c.Person, text: str) -> State:
    mutes = [
        {"label": each.label, "command": {"do": "mute", "name": person.name, "muted": each.command.muted}}
        for each in seat.actions_about(person)
        if isinstance(each.command, SetMute)
    ]
    return {"text": text, "buttons": mutes}


def _player(view: SeatView, seat: int) -> State:
    board, player = view.board, view.table.players[seat]
    standing = view.table.standing_of(seat)
    last = next((each.move for each in reversed(board.plays) if each.seat == seat), None)
    has_tokens = board.rules.match == "tokens" and not standing.out
    return {
        "name": player.name,
        "about": status.who(view, seat),
        "tokens": standing.tokens if has_tokens else None,
        "standing": table_status.standing_briefly(board.rules, standing),
        "last": last and _card(view, discarded(last)[0]),
        "note": table_status.seat_note(view, seat),
        "ready": player.ready,
        "away": player.status == "away",
        "out": standing.out,
        "onTurn": board.turn == seat,
    }


def _results(view: SeatView) -> State | None:
    board, result = view.board, view.board.result
    if result is None:
        return None
    rows = []
    for seat in range(len(view.table.players)):
        hand = result.hands[seat] if seat < len(result.hands) else None
        is_scored = hand is not None and board.rules.match == "score"
        rows.append(
            {
                "seat": seat,
                "cards": [_card(view, card) for card in hand or ()],
                "mark": table_words.LOST() if result.loser == seat else "",
                "look": "lost" if result.loser == seat else "",
                "points": f"{result.points[seat]:+}" if is_scored else "",
            }
        )
    return {
        "title": table_words.HAND(number=board.hand_number),
        "why": why_it_ended(view.table, result),
        "rows": rows,
    }


def _ending(view: SeatView, result: Result) -> State:
    (low, high), winners = result.span, view.board.winners

    def bar(value: int, look: str) -> State:
        return {"value": value, "height": round((value - low) / (high - low), 2), "look": look}

    rows = [
        {
            "seat": row.place.seat,
            "place": f"{row.place.number}." if winners else "",
            "note": row.note,
            "said": said,
            "won": row.place.seat in winners,
            "bars": [
                each and bar(each.value, "lost" if each.lost or each.out else "") for each in row.points
            ],
        }
        for row, said in zip(result.rows, result_sentences(result), strict=False)
    ]
    return {
        "title": who_won(view.table),
        "hasWinner": bool(winners),
        "rows": rows,
        "chartTitle": result.chart_title if result.hands or result.totals else "",
        "chartSaid": sentences(*chart_sentences(result, view.board.rules.match)),
        "totals": [bar(each, table_status.mood_of(each)) for each in result.totals],
        "highlights": result.highlights,
        "lastHand": LAST_HAND(),
    }


def _advice(view: SeatView, is_blocked: bool) -> str:
    if view.is_idle and view.table.in_match:
        return say.TAP_TO_COME_BACK()
    if is_blocked:
        return ""
    if view.seat is None and not view.wants_seat:
        return ""  # the page then tells each move, for the room to follow
    if view.board.phase == "lobby":
        return table_words.WATCHING() if view.seat is None else table_words.GOAL()
    return table_status.advice(view, how_to_draw=say.TAP_TO_DRAW(), how_to_play=say.TAP_TO_PLAY())
