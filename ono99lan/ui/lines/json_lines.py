"""The JSON lines, which `docs/command-line.md` describes. Programs depend on every key."""

import json
from typing import Any, assert_never

import msgspec

from ono99lan.found import Found
from ono99lan.model import notices as n
from ono99lan.model.seat_view import SeatView
from ono99lan.rules import events as game
from ono99lan.text.words import SOMEBODY

Details = dict[str, Any]


def json_line(event: str, text: str, view: SeatView | None, details: Details | None = None) -> str:
    return json.dumps({"event": event, "text": text, **(details or {}), "view": view and view_of(view)})


def event_of(change: n.TableUpdate) -> tuple[str, Details]:
    """A line's `event`, and its own keys."""
    if isinstance(change, n.Notice):
        return _notice(change)
    event = str(change.__struct_config__.tag)
    match change:
        case game.Played(seat, move):
            return event, {"seat": seat, "card": move}
        case game.HandEnded(ending, loser, hands, points):
            return event, {"ending": ending, "loser": loser, "hands": hands, "points": points}
    return event, {"seat": change.seat} if hasattr(change, "seat") else {}


def _notice(notice: n.Notice) -> tuple[str, Details]:
    match notice:
        case n.Joined():
            return "joined", {}
        case n.Rejoined():
            return "back", {}
        case n.HostLost():
            return "lost", {}
        case n.RivalFound(rival):
            return "rival", {"name": rival.name or SOMEBODY(), "main": rival.main}
        case n.Refusal(code):
            return "refused", {"code": code}
        case n.Declined():
            return "refused", {"code": "command"}
        case n.Problem() | n.NoHeir() | n.NoPhoneYet() | n.LaptopsMissing():
            return "warning", {}
        case n.ChatHeard(name, text):
            return "said", {"name": name, "words": text}
        case n.PauseAsked(name):
            return "pause_asked", {"name": name}
        case n.Nudged(seat=seat):
            return "nudged", {"seat": seat}
        case n.ClockChanged():
            return "clock", {}
        case n.WatchersChanged():
            return "watchers", {}
        case n.Hint(advice):
            return "hint", {"card": advice.best, "costs": advice.costs}
        case n.PhonesInvited(link):
            return "phones", {"url": link.url}
        case n.SeatClaimed(person):
            return "claim", {"name": person.name}
        case n.Verified():
            return "verified", {}
        case n.Unchecked():
            return "unchecked", {}
        case n.Mismatch():
            return "mismatch", {}
        case (
            n.StillLost()
            | n.GivingWay()
            | n.AlreadyEnded()
            | n.RivalGone()
            | n.SeatPromised()
            | n.HeadStartPromised()
            | n.MuteChanged()
            | n.BellChanged()
            | n.LanguageChanged()
            | n.PhonesAtTable()
            | n.CardsChanged()
        ):
            return "info", {}
        case _:
            assert_never(notice)


def view_of(view: SeatView) -> dict[str, Any]:
    table, board, waiting = view.table, view.table.board, view.waiting
    return {
        "phase": board.phase,
        "hand_number": board.hand_number,
        "move": board.move,
        "seat": view.seat,
        "host": table.seat_of(table.host),
        "hand": view.hand,
        "legal": view.legal,
        "total": board.total,
        "turn": board.turn,
        "direction": board.direction,
        "owed": board.owed,
        "winners": board.winners,
        "players": [_player(view, seat) for seat in range(len(table.players))],
        "table": table.name,
        "rules": msgspec.to_builtins(board.rules),
        "role": view.role,
        "paused": table.paused or view.stalled or view.awaits_players,
        "clock": waiting and {"kind": waiting.kind, "seat": waiting.seat, "seconds": view.seconds_left},
        "watchers": [each.name for each in view.watchers],
    }


def _player(view: SeatView, seat: int) -> dict[str, Any]:
    player, board = view.table.players[seat], view.table.board
    standing = view.table.standing_of(seat)
    return {
        "name": player.name,
        "status": player.status,
        "cards": 0 if board.phase == "lobby" else board.cards[seat],
        "tokens": standing.tokens,
        "score": standing.score,
        "out": standing.out,
        "ready": player.ready,
        "wins": player.wins,
    }


def table_object(found: Found) -> dict[str, object]:
    listing = found.listing
    return {
        "name": listing.name,
        "address": found.address,
        "port": found.port,
        "players": listing.players,
        "locked": listing.locked,
        "reachable": found.trouble is None,
        "seats": listing.seats,
        "edition": listing.edition,
        "playing": listing.playing,
    }
