"""The JSON lines, which `docs/command-line.md` describes. Programs depend on every key."""

import json
from typing import Any

import msgspec

from ono99lan.model.seat_view import Happening, Notice, SeatView
from ono99lan.rules import events as game
from ono99lan.rules.match import opening_standing
from ono99lan.text.narration import seconds_left

_ABOUT = {"refused": "code", "hint": "card", "said": "name", "rival": "name"}


def json_line(event: str, text: str, sight: SeatView | None, details: dict[str, Any] | None = None) -> str:
    return json.dumps({"event": event, "text": text, **(details or {}), "view": sight and view_of(sight)})


def details_of(happening: Happening) -> dict[str, Any]:
    match happening:
        case game.Played(seat, move):
            return {"seat": seat, "card": move}
        case game.HandEnded(ending, loser, hands, points):
            return {"ending": ending, "loser": loser, "hands": hands, "points": points}
        case Notice("said", text, name):
            return {"name": name, "words": text}
        case Notice(kind, about=about):
            return {_ABOUT[kind]: about} if kind in _ABOUT else {}
    return {"seat": happening.seat} if hasattr(happening, "seat") else {}


def view_of(sight: SeatView) -> dict[str, Any]:
    table, board, waiting = sight.table, sight.table.board, sight.waiting
    return {
        "phase": board.phase,
        "hand_number": board.hand_number,
        "move": board.move,
        "seat": sight.seat,
        "host": table.seat_of(table.host),
        "hand": sight.hand,
        "legal": sight.legal,
        "total": board.total,
        "turn": board.turn,
        "direction": board.direction,
        "owed": board.owed,
        "winners": board.winners,
        "players": [_player(sight, seat) for seat in range(len(table.players))],
        "table": table.name,
        "rules": msgspec.to_builtins(board.rules),
        "role": sight.role,
        "paused": table.paused or sight.stalled,
        "clock": waiting and {"kind": waiting.kind, "seat": waiting.seat, "seconds": seconds_left(sight)},
        "watchers": [each.name for each in sight.watchers],
    }


def _player(sight: SeatView, seat: int) -> dict[str, Any]:
    player, board = sight.table.players[seat], sight.table.board
    in_lobby = board.phase == "lobby"
    standing = opening_standing(board.rules, player.extra_tokens) if in_lobby else board.standings[seat]
    return {
        "name": player.name,
        "status": player.status,
        "cards": 0 if in_lobby else board.cards[seat],
        "tokens": standing.tokens,
        "score": standing.score,
        "out": standing.out,
        "ready": player.ready,
        "wins": player.wins,
    }
