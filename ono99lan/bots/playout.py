"""Plays a guessed deal to the end of the hand, many times faster than the engine can."""

from operator import mul
from random import Random

from ono99lan.bots.guess import Counts, Guess
from ono99lan.bots.habits import habits
from ono99lan.rules.cards import CARDS, HAND_SIZE, Card, Move
from ono99lan.rules.match import LOSER_POINTS, card_points
from ono99lan.rules.moves import why_barred
from ono99lan.rules.view import View


class Playouts:
    """The seat on turn plays by the expert's habits, and everyone else greedily.

    `work` stands in for a clock, which would make moves unrepeatable. One unit is about one card played.
    """

    def __init__(self, view: View, rng: Random) -> None:
        self.board = board = view.board
        self.seat = board.turn or 0
        self.rng = rng
        self.work = 0
        self.players = board.still_in
        self.box = board.rules.box
        self.habits = habits(board.rules)
        self.ring = _ring(self.players)
        self.points = {card: card_points(board.rules, card) for card in CARDS}
        self.dearest_first = sorted(CARDS, key=self.points.__getitem__, reverse=True)
        # A rebuilt pile is close to this: the O'NO 99 cards stay in the hands.
        self.rebuilt = [card for card in self.box.deck if card != "ono"]

    def cost(self, guess: Guess, first: Move) -> float:
        """1 for a lost hand and else 0; under `score`, this seat's points less the others' average."""
        me, board, players, ring = self.seat, self.board, self.players, self.ring
        mine, theirs = self.habits.expert(len(players)), self.habits.greedy
        hands = [hand.copy() for hand in guess.hands]
        # With a pile for each seat, every first move meets the same luck, so few deals tell them apart.
        piles = [guess.pile[seat :: len(hands)] for seat in range(len(hands))]
        four_onos_lose = self.box.four_onos == "lose"
        seat, total = me, board.total
        owed: int = board.owed
        direction: int = board.direction
        effects = {first: mine[owed][total][first]}
        work = len(hands) + 3
        while True:
            hand = hands[seat]
            hand["redraw"] = hand["ono"] == HAND_SIZE
            for move in effects:
                if hand[move]:
                    break
            else:
                if seat == me or not self.box.last_one_wins or len(players) == 2:
                    break
                players = [player for player in players if player != seat]
                seat, owed = ring[direction][seat], 1
                ring, mine = _ring(players), self.habits.expert(len(players))
                effects = (mine if seat == me else theirs)[owed][total]
                continue
            work += 1
            pile = piles[seat]
            if move == "redraw":
                hand["ono"] = 0
                for _ in range(HAND_SIZE - 1):
                    hand[pile.pop() if pile else self._reshuffled()] += 1
            else:
                hand[move] -= 1
            hand[pile.pop() if pile else self._reshuffled()] += 1
            if four_onos_lose and hand["ono"] == HAND_SIZE:
                break
            total, owed, passes = effects[move]
            if passes:
                # Between two players the direction makes no difference, so it may as well turn.
                if move == "reverse":
                    direction = -direction
                seat = ring[direction][seat]
            effects = (mine if seat == me else theirs)[owed][total]
        self.work += work
        return self._points_behind(hands, seat, total, owed) if board.rules.match == "score" else seat == me

    def _reshuffled(self) -> Card:
        return self.rebuilt[int(self.rng.random() * len(self.rebuilt))]

    def _points_behind(self, hands: list[Counts], loser: int, total: int, owed: int) -> float:
        points = {seat: sum(map(mul, hands[seat].values(), self.points.values())) for seat in self.players}
        points[loser] += LOSER_POINTS
        for card in self.dearest_first:
            if hands[loser][card] and not why_barred(self.board.rules, card, (card,), total, owed):
                points[loser] -= self.points[card]
                break
        self.work += 2 * len(points) + 4
        mine = points.pop(self.seat)
        return mine - sum(points.values()) / len(points)


def _ring(players: list[int]) -> dict[int, dict[int, int]]:
    """Who follows whom, in each direction."""
    following = players[1:] + players[:1]
    return {1: dict(zip(players, following, strict=True)), -1: dict(zip(following, players, strict=True))}
