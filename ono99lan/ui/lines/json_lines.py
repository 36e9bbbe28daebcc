"""The JSON lines, which `docs/command-line.md` describes. Programs depend on every key."""

from typing import Any

import msgspec

from ono99lan.found import Found
from ono99lan.model.seat_view import SeatView
from ono99lan.model.series import ranking, series_at
from ono99lan.model.table import Series


def view_of(view: SeatView) -> dict[str, Any]:
    table, board, waiting = view.table, view.table.board, view.waiting
    return {
        "phase": board.phase,
        "hand_number": board.hand_number,
        "move": board.move,
        "seat": view.seat,
        "host": table.seat_of(table.host),
        "organiser": table.organiser_seat,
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
        "queue": [each.name for each in view.queue],
        "series": series_object(series_at(table)),
    }


def series_object(series: Series | None) -> dict[str, object] | None:
    if series is None:
        return None
    standings = [
        {"name": score.name, "points": score.points, "matches": score.matches, "place": place}
        for place, score in ranking(series)
    ]
    return {"matches": series.matches, "played": series.played, "standings": standings}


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
