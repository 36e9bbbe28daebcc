"""Play a written situation through the engine, so that another implementation can be compared with it."""

from typing import Any

import msgspec
from msgspec import Struct

from ono99lan.rules.board import Board
from ono99lan.rules.cards import Card
from ono99lan.rules.editions import EditionName, make_rules
from ono99lan.rules.events import Held, Standing
from ono99lan.rules.hand import Hand
from ono99lan.rules.match import outcome
from ono99lan.rules.moves import IllegalMove


class BadScenarioError(Exception):
    pass


class House(Struct, forbid_unknown_fields=True):
    ono_on_tens: bool | None = None
    hold_deflects: bool | None = None
    minus_ten_points: int | None = None


class Scenario(Struct):
    rules: EditionName
    hands: list[Held]
    draw: list[Card]
    # Not only real moves: a made-up one is refused like any card that is not in hand.
    moves: list[Any]
    house: House = msgspec.field(default_factory=House)
    total: int = 0
    turn: int = 0
    tokens: list[int] | None = None
    scores: list[int] | None = None


def run_scenario(line: str) -> dict[str, object]:
    try:
        scenario = msgspec.json.decode(line, type=Scenario)
    except msgspec.DecodeError as error:
        raise BadScenarioError(f"This is not a scenario: {error}.") from None
    hand = _lay_out(scenario)
    hand.judge()
    refused = []
    for index, move in enumerate(scenario.moves):
        try:
            hand.play(hand.board.turn or 0, move)
        except IllegalMove:
            refused.append(index)
    return _describe(hand) | {"refused": refused}


def _lay_out(scenario: Scenario) -> Hand:
    house = msgspec.structs.asdict(scenario.house)
    rules = make_rules(scenario.rules, None if scenario.scores is None else "score", **house)
    seats = len(scenario.hands)
    tokens, scores = scenario.tokens or [rules.tokens] * seats, scenario.scores or [0] * seats
    if not (2 <= seats == len(tokens) == len(scores) and 0 <= scenario.turn < seats):
        raise BadScenarioError(
            "A scenario needs two hands or more, with a standing for each and a turn among them."
        )
    board = Board(
        rules,
        phase="playing",
        standings=tuple(map(Standing, tokens, scores)),
        cards=tuple(map(len, scenario.hands)),
        missed=(0,) * seats,
        total=scenario.total,
        turn=scenario.turn,
    )
    return Hand(board, scenario.hands, scenario.draw, seed=b"")


def _describe(hand: Hand) -> dict[str, object]:
    board = hand.board
    told: dict[str, object] = {
        "total": board.total,
        "hands": [sorted(cards) for cards in hand.held],
        "over": board.result is not None,
        "out": [seat for seat, standing in enumerate(board.standings) if standing.out],
    }
    if board.result is None:
        legal = sorted(hand.view(board.turn or 0).legal_moves())
        return told | {"turn": board.turn, "direction": board.direction, "owed": board.owed, "legal": legal}
    told["winners"] = list(outcome(board) or ())
    if board.result.loser is not None:
        told["loser"] = board.result.loser
        if board.rules.match == "score":
            told["scores"] = [standing.score for standing in board.standings]
        else:
            told["tokens"] = [standing.tokens for standing in board.standings]
    return told
