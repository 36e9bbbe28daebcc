"""The lesson: a few set positions, each of which teaches one thing."""

from collections import Counter
from typing import NamedTuple, cast

from msgspec.structs import replace

from ono99lan.errors import UserError
from ono99lan.model import notices as n
from ono99lan.model.choices import Choices, options_of, rules_of
from ono99lan.model.table import BOT_NAMES, Player, Table
from ono99lan.player.learning.lesson_words import lesson_words
from ono99lan.player.learning.practice import Practice
from ono99lan.player.offers import options
from ono99lan.player.seat.preferences import player_name
from ono99lan.player.seat.update import SeatUpdate
from ono99lan.rules.board import Board
from ono99lan.rules.cards import HAND_SIZE, LIMIT, NUMBERS, Card, Move
from ono99lan.rules.editions import Rules
from ono99lan.rules.hand import Hand
from ono99lan.rules.match import opening_standing
from ono99lan.rules.moves import deflects
from ono99lan.text.language import Text, _, ngettext, sentences
from ono99lan.text.language_choice import language_for
from ono99lan.text.words import card_name, match_size, name_of

# The learner, the player after them, and the player before them.
_YOU, _NEXT, _PREVIOUS = range(3)
_NEXT_HOLDS, _PREVIOUS_HOLDS = "4 5 8 10", "6 9 10 double"


class LessonPosition(NamedTuple):
    """`right` are the cards that it asks for. `before` and `after` are the other players' moves."""

    topic: str
    total: int
    cards: str
    right: str
    before: str = ""
    after: str = ""


def _positions(rules: Rules) -> list[LessonPosition]:
    variant = rules.variant
    hold, other_deflector = ("hold", "hold") if "hold" in variant.deck else ("0", "double")
    deflectors = " ".join(each for each in _cards(f"reverse {other_deflector}") if deflects(rules, each, 0))
    # Where a player with no safe card drops out, no losing card is played.
    loses = "" if variant.last_one_wins else "10"
    ono = {
        "nothing": LessonPosition("ono_loses", 35, "5 ono 7 6", "ono"),
        "lose": LessonPosition("ono_is_stuck", 35, "ono ono 7 ono", "7"),
        "redraw": LessonPosition("ono_redraws", 35, "ono ono ono ono", "redraw"),
    }
    # The learner holds no 1 to 4, whose keys could mean a card or its place.
    return [
        LessonPosition("total", 0, "7 8 10 5", "7 8 10 5", after="8 9"),
        LessonPosition("limit", 91, "10 8 6 9", "6", after=loses),
        LessonPosition("minus_ten", 97, "5 -10 9 7", "-10"),
        LessonPosition("hold", 98, f"8 6 {hold} 10", hold, after=loses),
        LessonPosition("reverse", 92, "reverse 7 5 8", "reverse", before="6", after=loses),
        LessonPosition("double", 88, "9 7 5 double", "double", after="4 5"),
        LessonPosition("deflect", 85, f"5 reverse 9 {other_deflector}", deflectors, before="double"),
        ono[variant.four_onos],
    ]


def _cards(names: str) -> list[Card]:
    return cast(list[Card], names.split())


class Lesson:
    def __init__(self, choices: Choices) -> None:
        self._match_rules = rules_of(options.first_match(choices))
        rules = replace(self._match_rules, manual_draw=False, tokens=Rules().tokens)
        self._positions = _positions(rules)
        # Where to begin again. Whoever came to the last step starts over.
        self.left_at = 0
        names = [each for each in BOT_NAMES if each != player_name(choices)]
        players = (
            Player(player_name(choices), b"", "here"),
            *(Player(name, None, "bot", "easy") for name in names[:2]),
        )
        self._table = Table(
            b"",
            language_for(choices.language).render(_("Learn to play")),
            False,
            b"",
            options_of(Choices(pace=choices.pace)),
            Board(rules),
            players=players,
        )

    def __len__(self) -> int:
        return len(self._positions)

    def step(self, index: int) -> "LessonStep":
        self.left_at = index if index + 1 < len(self) else 0
        return LessonStep(self._table, self._positions[index], index + 1, len(self))

    @property
    def offer(self) -> Text:
        return ngettext(
            "Play a short first match against two easy bots? It takes about {count} minute.",
            "Play a short first match against two easy bots? It takes about {count} minutes.",
            match_size(self._match_rules, 1 + options.FIRST_MATCH_BOTS)["minutes"],
        )


class LessonStep(Practice):
    def __init__(self, table: Table, position: LessonPosition, number: int, count: int) -> None:
        hand = _laid_out(table.board.rules, position)
        super().__init__(replace(table, board=hand.board), hand, _YOU)
        self._right = _cards(position.right)
        self._script: list[Move] = [*_cards(position.before), *_cards(position.after)]
        self._has_played = False
        self._words = lesson_words(position.topic, self._table, self._right)
        self.title = _(
            "Lesson {number} of {count}: {topic}", number=number, count=count, topic=self._words.title
        )
        self.task = self._words.task

    @property
    def is_over(self) -> bool:
        return self._has_played and not self._script

    @property
    def note(self) -> Text:
        if not self.is_over:
            return self._words.before
        board = self._hand.board
        if board.total < LIMIT or not board.result or board.result.loser in (None, _YOU):
            return self._words.after
        # The total on show is the loser's, and needs explaining first.
        loser = name_of(self._table, board.result.loser)
        return sentences(_("{name} made it {total}.", name=loser, total=board.total), self._words.after)

    def _bot_move(self) -> Move:
        return self._script.pop(0)

    def play(self, move: Move) -> list[SeatUpdate]:
        view = self.view
        if "redraw" in view.legal and move != "redraw":
            return [SeatUpdate(n.Declined(UserError("only_redraw")), view)]
        if move not in view.legal:
            return super().play(move)
        if move not in self._right:
            card, total = card_name(move, view.board.rules), view.game.total_after(move)
            error = UserError("not_this_card", card=card)
            if total >= LIMIT:
                error = UserError("this_card_loses", card=card, total=total)
            return [SeatUpdate(n.Declined(error), view)]
        told = super().play(move)
        self._has_played = True
        return told


def _laid_out(rules: Rules, position: LessonPosition) -> Hand:
    held = [_cards(each) for each in (position.cards, _NEXT_HOLDS, _PREVIOUS_HOLDS)]
    if position.topic == "reverse":
        # With a safe card, they would not be caught by it.
        held[_PREVIOUS][-1] = "4"
    discards: tuple[Card, ...] = ("2",) if position.total else ()
    rest = Counter(rules.variant.deck) - Counter([*discards, *(card for cards in held for card in cards)])
    board = Board(
        rules,
        "playing",
        hand_number=1,
        standings=(opening_standing(rules),) * len(held),
        cards=(HAND_SIZE,) * len(held),
        missed=(0,) * len(held),
        total=position.total,
        turn=_PREVIOUS if position.before else _YOU,
        discards=discards,
    )
    # One of each number comes first, from the biggest down, so that no draw gets in the way.
    numbers = sorted(
        (card for card in rest if NUMBERS.get(card, 0) > 2), key=NUMBERS.__getitem__, reverse=True
    )
    return Hand(board, held, [*numbers, *(rest - Counter(numbers)).elements()], seed=b"")
