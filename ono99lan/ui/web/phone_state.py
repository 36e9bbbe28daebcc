"""What a phone's page is sent: its table, or else why it has none. `page/types.js` has the same shape."""

from ono99lan.errors import TurnedAway
from ono99lan.player.laptop.phone import Phone
from ono99lan.player.seat.seat import Ending, Seat
from ono99lan.text.language import _
from ono99lan.ui.web.review_state import review_state
from ono99lan.ui.web.table_state import PageState, practice_state, table_state

ADJOURNED = _("The host has stopped for tonight. When the match is resumed, this page takes you back to it.")
LOST: PageState = {"kind": "lost", "text": ""}
ELSEWHERE: PageState = {
    "kind": "elsewhere",
    "text": _("Your seat is open in another tab, or on another phone."),
}


def phone_state(phone: Phone, own: Seat) -> PageState:
    """Give all of it every time, so that nothing depends on what was missed. `own` is its laptop's seat."""
    seat, ending = phone.seat, phone.ending
    # A table that was only stopped for tonight is not closed, and the page has to wait for it.
    if ending and ending.is_closed and phone.last_seat and phone.last_seat.view.board.phase == "over":
        # The result stays on show.
        return _table(phone, phone.last_seat) | {
            "advice": ending.text,
            "news": None,
            "buttons": [],
            "isLast": True,
        }
    if ending:
        return {"kind": "left", "text": _("You have left the table.")} if phone.has_left else _ended(ending)
    if not phone.is_awake:
        return LOST
    if seat is None:
        no_host, sitting = _("The table is waiting for its host. Your seat is kept."), _("Taking your seat…")
        return {"kind": "waiting", "text": no_host if own.presentation.is_blocked else sitting}
    return _table(phone, seat) | (practice_state(phone.practice) if phone.practice else {})


def _table(phone: Phone, seat: Seat) -> PageState:
    return table_state(seat) | {"review": phone.review and review_state(phone.review)}


def _ended(ending: Ending) -> PageState:
    match ending.error:
        case None:
            return LOST
        case TurnedAway(reason="replaced"):
            return ELSEWHERE | {"kind": "replaced"}
        case TurnedAway(reason="removed"):
            text = _("The host removed you from this table. If they let you back in, tap Try again.")
            return {"kind": "over", "text": text}
        case error if error.code == "adjourned":
            return {"kind": "adjourned", "text": ADJOURNED}
        case error if error.code == "seat_given":
            return {"kind": "givenAway", "text": ending.text}
    return {"kind": "over", "text": ending.text}
