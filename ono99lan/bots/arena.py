"""Bots against bots on the real engine. Every game has its own seed, so games can be shared out freely."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from random import Random

from ono99lan.bots import BOTS, Bot
from ono99lan.bots.simple import greedy_move, random_move
from ono99lan.errors import WrongUsage
from ono99lan.rules.board import Board, fold
from ono99lan.rules.editions import Rules
from ono99lan.rules.events import Started
from ono99lan.rules.hand import Hand
from ono99lan.rules.match import opening_standing, outcome

PLAYERS: dict[str, Bot] = {**BOTS, "greedy": greedy_move, "random": random_move}

Stopwatch = Callable[[], float]
# The normal quantile of a 95% interval.
_Z = 1.96


@dataclass
class Tally:
    """The counters are by a player's place in the list of names."""

    hands: int = 0
    matches: int = 0
    lost: Counter[int] = field(default_factory=Counter)
    won: Counter[int] = field(default_factory=Counter)
    points: Counter[int] = field(default_factory=Counter)
    dealt: Counter[int] = field(default_factory=Counter)
    # How many decisions took each number of tenths of a millisecond, by player.
    times: Counter[tuple[int, int]] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.hands += other.hands
        self.matches += other.matches
        for name in ("lost", "won", "points", "dealt", "times"):
            getattr(self, name).update(getattr(other, name))

    def milliseconds(self, player: int, share: float) -> float:
        """The time within which this share of the player's decisions were made."""
        times = sorted((tenths, count) for (who, tenths), count in self.times.items() if who == player)
        wanted = share * sum(count for _, count in times)
        for tenths, count in times:
            wanted -= count
            if wanted <= 0:
                return tenths / 10
        return 0.0


@dataclass(frozen=True)
class Arena:
    """A game is one hand, or with `whole_matches` one match. `players` has the bot for each name."""

    rules: Rules
    names: Sequence[str]
    seed: int = 0
    whole_matches: bool = False
    clock: Stopwatch | None = None
    players: Mapping[str, Bot] = field(default_factory=PLAYERS.copy)

    def __post_init__(self) -> None:
        for name in self.names:
            if name not in self.players:
                raise WrongUsage("no_such_bot", name=name, names=(*PLAYERS, "FILE.py:FUNCTION"))
        most = self.rules.variant.seats
        if not 2 <= len(self.names) <= most:
            raise WrongUsage("arena_seats", edition=self.rules.edition, most=most, named=len(self.names))

    def play(self, games: range) -> Tally:
        tally = Tally()
        for game in games:
            self._game(game, tally)
        return tally

    def _game(self, game: int, tally: Tally) -> None:
        seats = len(self.names)
        # The players take turns in the leading seat with the same cards, which cancels much of the luck.
        deal, shift = divmod(game, seats)
        players = [(seat + shift) % seats for seat in range(seats)]
        dealer, rng = Random(f"deal {self.seed} {deal}"), Random(f"play {self.seed} {game}")
        board = opening_board(self.rules, seats)
        while (winners := outcome(board)) is None:
            board = self._hand(Hand.deal(board, dealer.randbytes(32))[0], players, rng, tally)
            if not self.whole_matches:
                return
        tally.matches += 1
        tally.won.update(players[seat] for seat in winners)

    def _hand(self, hand: Hand, players: list[int], rng: Random, tally: Tally) -> Board:
        while (result := hand.board.result) is None:
            if hand.board.may_draw is not None:
                hand.draw(hand.board.may_draw)
                continue
            seat = hand.board.turn or 0
            started = self.clock() if self.clock else 0
            move = self.players[self.names[players[seat]]](hand.view(seat), rng)
            if self.clock:
                tally.times[players[seat], round((self.clock() - started) * 10_000)] += 1
            hand.play(seat, move)
        tally.hands += 1
        for seat, player in enumerate(players):
            if result.hands[seat] is not None:
                tally.dealt[player] += 1
                tally.points[player] += result.points[seat]
                tally.lost[player] += result.is_lost_by(seat)
        return hand.board


def opening_board(rules: Rules, seats: int) -> Board:
    return fold(Board(rules), Started((opening_standing(rules),) * seats, 0))


def interval(count: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share."""
    middle = (count + _Z**2 / 2) / (trials + _Z**2)
    half = _Z * sqrt(count * (trials - count) / trials + _Z**2 / 4) / (trials + _Z**2)
    return max(middle - half, 0.0), min(middle + half, 1.0)


def report(arena: Arena, tally: Tally) -> str:
    """A table with a line for each player."""
    rows = []
    for player, name in enumerate(arena.names):
        row = {"player": name, "hands lost": _share(tally.lost[player], tally.dealt[player])}
        if arena.rules.match == "score":
            row["points a hand"] = f"{tally.points[player] / tally.dealt[player]:.1f}"
        if arena.whole_matches:
            row["matches won"] = _share(tally.won[player], tally.matches)
        if arena.clock:
            row["p99 ms"] = f"{tally.milliseconds(player, 0.99):.1f}"
            row["slowest ms"] = f"{tally.milliseconds(player, 1):.1f}"
        rows.append(row)
    rows.insert(0, {heading: heading for heading in rows[0]})
    widths = {heading: max(len(row[heading]) for row in rows) for heading in rows[0]}
    lines = [
        "   ".join(cell.ljust(widths[heading]) for heading, cell in row.items()).rstrip() for row in rows
    ]
    title = f"{arena.rules.edition}, {arena.rules.match}, seed {arena.seed}. Hands: {tally.hands}."
    return "\n".join([f"{title} In brackets: 95% intervals.", *lines])


def _share(count: int, trials: int) -> str:
    low, high = interval(count, trials)
    return f"{count / trials:.1%} ({low:.1%} to {high:.1%})"
