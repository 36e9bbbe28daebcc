"""One seat's presentation, laid out for the page. A test holds `page/types.js` to the same shape."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from ono99lan.addresses import PhoneLink
from ono99lan.model.commands import Readmit
from ono99lan.model.seat_view import SeatView
from ono99lan.model.series import series_at, standings
from ono99lan.model.table import Table
from ono99lan.player.laptop.phone_practice import PhonePractice
from ono99lan.player.offers import options
from ono99lan.player.offers.card_outcomes import outcomes
from ono99lan.player.offers.commands import ChangeOptions
from ono99lan.player.offers.spec import Offer, Question
from ono99lan.player.seat.presentation import Presentation
from ono99lan.player.seat.result import Result, chart_sentences, result_sentences
from ono99lan.player.seat.seat import Seat
from ono99lan.rules.board import discarded
from ono99lan.rules.cards import LIMIT
from ono99lan.text import status, table_status, words
from ono99lan.text.language import _, pgettext, sentences
from ono99lan.text.narration import headline, why_it_ended
from ono99lan.text.series import series_points, series_title, which_match, who_is_champion
from ono99lan.ui.qr_code import qr_modules
from ono99lan.ui.web.requests import command_state, offer_state

PageState = dict[str, Any]
_LOG_LINES = 30


def table_state(seat: Seat) -> PageState:
    shown = seat.presentation
    view = shown.view
    return _shown_state(shown) | {
        "name": view.own_name,
        "watch": view.seat is None and not view.wants_seat,
        "ending": _ending(view, seat.result(view)) if view.board.phase == "over" else None,
        "practice": None,
        "chat": shown.chat,
        "question": shown.question and question_state(shown.question),
        "rings": shown.rings,
        "muted": sorted(seat.muted_at(view)),
        "receipt": seat.receipt,
    }


def practice_state(practising: PhonePractice) -> PageState:
    """Lay out a hand of practice, to go over the state of the phone's own table."""
    practice, ways = practising.practice, practising.ways_on
    state = _shown_state(practising.presentation)
    buttons = [
        {"label": label, "isMain": way is ways[-1][1], "dialog": None, "command": command_state(way)}
        for label, way in ways
    ]
    return state | {
        "title": practice.title,
        "subtitle": "",
        "deal": f"practice {practising.number}",
        "practice": {"what": practising.asked.what, "index": practising.asked.index, "note": practice.note},
        "buttons": [*state["buttons"], *buttons],
        "ending": None,
    }


def _shown_state(shown: Presentation) -> PageState:
    view, table, board = shown.view, shown.view.table, shown.view.board
    return {
        "kind": "table",
        "title": which_match(table) or words.table_title(table.name),
        "subtitle": _("Hand {number}", number=board.hand_number) if board.hand_number else "",
        "series": _series(table),
        "summary": words.rules_summary(board.rules),
        "phase": board.phase,
        "seat": view.seat,
        "turn": view.turn_id,
        "mayPlay": bool(shown.at("hand")) and not view.is_idle,
        "deal": f"{table.match_number}/{board.hand_number}",
        "move": board.move,
        "ownMoves": sum(each.seat == view.seat for each in board.plays),
        "mover": board.plays[-1].seat if board.plays else None,
        "banner": shown.banner.text,
        "tone": shown.banner.tone,
        "advice": shown.reminder or shown.advice,
        "isIdle": view.is_idle,
        "seconds": view.seconds_left if view.waiting and not shown.is_blocked else None,
        "total": board.total,
        "limit": LIMIT,
        "mood": table_status.mood_of(board.total),
        "room": table_status.tension(view),
        "direction": board.direction,
        "way": _("Clockwise") if board.direction == 1 else _("Anticlockwise"),
        "owed": _("{card}: 2 cards", card=words.card_name("double", board.rules)) if board.owed == 2 else "",
        "discard": _card(view, board.discards[-1]) if board.discards else None,
        "pile": table_status.cards_left(board.draw_pile) if board.phase == "playing" else "",
        "players": [
            _player(view, at) if at == view.seat else each for at, each in enumerate(_players(table))
        ],
        "hand": hand_state(view),
        "buttons": _offers(shown.at("step", "button", "key")),
        "menu": _offers(shown.at("menu", "new_game", "people")),
        "settings": _offers(shown.at("settings")),
        "presets": _offers(shown.at("presets")),
        "results": _results(view),
        "log": shown.log[-_LOG_LINES:],
        "news": shown.news,
        "hinted": shown.hinted,
    }


def _series(table: Table) -> PageState | None:
    """Lay out the standings, which are on show between matches."""
    series = None if table.in_match else series_at(table)
    if series is None or not series.played:
        return None
    rows = [
        {"place": each.number, "name": each.score.name, "points": series_points(series, each)}
        for each in standings(series)
    ]
    return {"title": series_title(series), "rows": rows}


def _offers(offers: Iterable[Offer]) -> list[PageState]:
    """Lay out those that can be pressed. The page has its own button for the chat."""
    return [offer_state(each) for each in offers if not each.is_off and each.dialog != "chat"]


def people_state(seat: Seat) -> list[PageState]:
    """List who is here, and then those who were removed and can be let back in."""
    rows = [(who.name, text, seat.offers_about(who)) for who, text in seat.people().items()]
    for offer in seat.presentation.at("people"):
        if isinstance(offer.command, Readmit):
            rows.append((offer.command.person.name, offer.command.person.name, [offer]))
    return [{"name": name, "text": text, "buttons": _offers(offers)} for name, text, offers in rows]


def question_state(question: Question) -> PageState:
    return {
        "title": question.title,
        "text": question.text,
        "answers": _offers(question.answers),
        "decline": question.decline,
        "cautious": question.cautious,
        "wantsTotal": question.wants_total,
        "onDecline": question.on_decline and command_state(question.on_decline),
    }


def options_state(seat: Seat) -> list[PageState]:
    """Describe each option that can be changed now, with the commands that step it back and on."""
    choices = seat.choices
    return [
        {
            "label": each.label,
            "help": each.help,
            "value": each.in_words(options.value_of(each, choices)),
            "steps": [command_state(ChangeOptions(options.stepped(each, choices, by))) for by in (-1, 1)],
        }
        for each in options.suited(options.changeable(seat.view.table), choices)
    ]


def invitation_state(links: list[PhoneLink]) -> PageState:
    link, *others = links
    rows = ["".join(map(str, row)) for row in qr_modules(link.url)]
    return {
        "code": rows,
        "place": link.place,
        "invitation": link.in_groups,
        "others": words.other_addresses(others),
    }


def _card(view: SeatView, card: str) -> PageState:
    return {"card": card, "name": words.card_name(card, view.board.rules)}


def hand_state(view: SeatView) -> list[PageState]:
    return [
        _card(view, each.card)
        | {
            "outcome": table_status.outcome_label(each),
            "kind": "barred" if each.is_barred else each.kind,
        }
        for each in (outcomes(view) if view.board.phase == "playing" else ())
    ]


@lru_cache(maxsize=1)
def _players(table: Table) -> list[PageState]:
    """Describe the players as others see them, once for all the phones."""
    return [_player(SeatView(table), seat) for seat in range(len(table.players))]


def _player(view: SeatView, seat: int) -> PageState:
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
        "cards": board.cards[seat] if board.phase == "playing" else 0,
        "wins": player.wins,
        "ready": player.ready,
        "away": player.status == "away",
        "out": standing.out,
        "onTurn": board.turn == seat,
    }


def _results(view: SeatView) -> PageState | None:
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
                "mark": pgettext("lost the hand", "lost") if result.loser == seat else "",
                "look": "lost" if result.loser == seat else "",
                "points": f"{result.points[seat]:+}" if is_scored else "",
            }
        )
    return {
        "title": _("Hand {number}", number=board.hand_number),
        "why": why_it_ended(view.table, result, view.you),
        "rows": rows,
    }


def _ending(view: SeatView, result: Result) -> PageState:
    (low, high), winners = result.span, view.board.winners

    def bar(value: int, look: str) -> PageState:
        return {"value": value, "height": round((value - low) / (high - low), 2), "look": look}

    rows = [
        {
            "seat": row.place.seat,
            "place": f"{row.place.number}." if winners else "",
            "note": row.note,
            "said": said,
            "won": row.place.seat in winners and not row.place.has_left,
            "bars": [
                each and bar(each.value, "lost" if each.lost or each.out else "") for each in row.points
            ],
        }
        for row, said in zip(result.rows, result_sentences(result), strict=False)
    ]
    return {
        "title": (view.table.series and who_is_champion(view.table.series))
        or headline(view.table, view.left),
        "hasWinner": bool(winners),
        "rows": rows,
        "chartTitle": result.chart_title if result.hands or result.totals else "",
        "chartSaid": sentences(*chart_sentences(result, view.board.rules.match)),
        "totals": [bar(each, table_status.mood_of(each)) for each in result.totals],
        "highlights": result.highlights,
        "lastHand": _("Last hand"),
    }
