"""The orders about one player, watcher or bot."""

import re
from collections.abc import Iterator

from ono99lan.bots import LEVELS
from ono99lan.clean_text import bare, loosely, named
from ono99lan.errors import UserError
from ono99lan.model import commands as c
from ono99lan.model import limits
from ono99lan.model.commands import Person
from ono99lan.model.patience import holding_up
from ono99lan.model.permissions import bots_for_good, seat_of
from ono99lan.model.seat_view import SeatView
from ono99lan.player.offers.commands import SeatCommand
from ono99lan.player.offers.situation import Situation
from ono99lan.player.offers.spec import Offer, PersonSpec, Question, Urgency, yes
from ono99lan.rules.match import head_start_points
from ono99lan.text import typed_words
from ono99lan.text.cells import fit_name
from ono99lan.text.language import Language, _, ngettext, pgettext
from ono99lan.text.typed_numbers import read_number
from ono99lan.text.typed_words import ARTICLE, INSTEAD, T_, TypedLine, Verb, first_word, in_english
from ono99lan.text.words import value_name

_LONGEST_GIFT = 100
_RUN_THE_TABLE = _("Let them run the table")


def _and_instead(words: str, language: Language) -> tuple[str, str]:
    first, *instead = re.split(r"(?:^| )for ", in_english(words, [INSTEAD], language), maxsplit=1)
    return first, "".join(instead)


def level_and_bot(words: str, language: Language) -> tuple[str | None, str]:
    """Read what follows `add`, such as: an easy bot for Bolt."""
    words, bot = _and_instead(words, language)
    words = in_english(words, (*typed_words.LEVELS, ARTICLE, T_("bot")), language)
    level = " ".join(word for word in bare(words).lower().split() if word not in ("a", "bot")) or None
    if level and level not in LEVELS:
        raise UserError("bad_level", levels=LEVELS)
    return level, bot


def _before_giving_up(command: c.Order, person: Person | None, now: Situation) -> Question | None:
    if person is None or not person.key or not now.may_order(command):
        return None
    title = _("Give up {name}'s seat?", name=person.name)
    text = _("From the next hand, {name} cannot come back to it.", name=person.name)
    return Question(title, text, [yes(command, _("Give it up"))], _("Keep it for them"))


def _awaited(view: SeatView) -> list[Person]:
    """List the people at other keyboards who are connected, and are being waited for."""
    seats = [] if view.stalled else [each for each in holding_up(view.table) if each not in view.own_seats]
    return [Person(view.table.players[each].name, view.table.players[each].key) for each in seats]


def _overdue(now: Situation, kind: type[c.Nudge | c.StandIn]) -> list[Person]:
    """Name the first whom the table has waited for long enough to give that order, if there is one."""
    awaited = _awaited(now.view) if now.view.waited >= limits.NUDGE_SECONDS else []
    return [each for each in awaited if now.may_order(kind(each))][:1]


class SeatWatcherSpec(PersonSpec[c.SeatWatcher]):
    label, help = _("Give them a new seat"), _("From the next hand, level with the last player still in.")
    verbs = (Verb("seat", _("deal a watcher in at the next hand"), "NAME [for BOT]"),)
    nobody = "nobody_wants_a_seat"

    def offers(self, now: Situation) -> Iterator[Offer]:
        if now.view.board.phase == "between" and (person := next_to_seat(now)):
            urgency = Urgency.BEFORE_THE_DEAL
            yield Offer(c.SeatWatcher(person), _("Seat a friend"), keys="S", urgency=urgency, dialog="person")

    def offers_about(self, now: Situation, person: Person) -> Iterator[Offer]:
        yield self.offer(c.SeatWatcher(person))
        for bot in bots_for_good(now.view.table):
            yield Offer(c.SeatWatcher(person, bot), _("Seat them in {name}'s place", name=bot.name))

    def read(self, line: TypedLine, now: Situation) -> SeatCommand:
        (name, bot), table = _and_instead(line.rest, now.language), now.view.table
        person, needs_room = self.named(name, now), bot or not table.has_room
        return c.SeatWatcher(
            person, now.person_meant(bot, bots_for_good(table), "no_bot") if needs_room else None
        )

    def question(self, command: c.SeatWatcher, now: Situation) -> Question | None:
        return _before_giving_up(command, command.instead, now)


def next_to_seat(now: Situation) -> Person | None:
    """Name the first watcher whom this seat could deal in, and has not promised to."""
    view = now.view
    if not now.runs_table or not view.table.in_match or view.board.rules.match == "single":
        return None
    return next((Person(each.name) for each in view.watchers if each.wants_seat and not each.promised), None)


class NudgeSpec(PersonSpec[c.Nudge]):
    label, help = _("Nudge them"), _("Their laptop or phone rings, and says that you are waiting.")
    verbs = (Verb("nudge", _("ring for somebody who has wandered off"), "[NAME]"),)
    nobody = "nobody_to_nudge"

    def offers(self, now: Situation) -> Iterator[Offer]:
        # The lobby has no room for another button, so there it is in that person's dialog.
        for person in _overdue(now, c.Nudge):
            label = _("Nudge {name}", name=fit_name(person.name, 12))
            yield Offer(c.Nudge(person), label, keys="N", urgency=Urgency.IDLE, is_minor=True)

    def offers_about(self, now: Situation, person: Person) -> Iterator[Offer]:
        if seat_of(person, now.view.table) not in now.view.own_seats:
            yield self.offer(c.Nudge(person))

    def candidates(self, name: str, now: Situation) -> list[Person]:
        return ([] if name else _awaited(now.view)) or super().candidates(name, now)


class StandInSpec(PersonSpec[c.StandIn]):
    label, help = _("Let a bot play for them"), _("Until they touch a key, or their phone.")
    verbs = (Verb("skip", _("let a bot play for somebody, until they are back or touch a key"), "NAME"),)
    nobody = "nobody_away"

    def offers(self, now: Situation) -> Iterator[Offer]:
        for person in _overdue(now, c.StandIn):
            yield Offer(c.StandIn(person), _("Let a bot play"), keys="B", urgency=Urgency.IDLE, is_minor=True)

    def offers_about(self, now: Situation, person: Person) -> Iterator[Offer]:
        table, command = now.view.table, c.StandIn(person)
        seat = seat_of(person, table)
        is_playing = table.in_match and seat not in now.view.own_seats
        if is_playing and seat in table.board.still_in and not table.players[seat].stood_in:
            is_here = table.players[seat].status == "here"
            yield self.offer(command) if is_here else Offer(command, _("Let a bot stand in now"))

    def candidates(self, name: str, now: Situation) -> list[Person]:
        """Somebody who is here has to be named, and is meant only if nobody who is away could be."""
        among, wanted = super().candidates(name, now), loosely(bare(name))
        away = [each for each in among if each.name in now.view.table.away]
        is_whole = any(loosely(each.name) == wanted for each in among)
        could_be_away = not name or any(loosely(each.name).startswith(wanted) for each in away)
        return away if could_be_away and not is_whole else among


def _is_retiring(person: Person, now: Situation) -> bool:
    return any(each.retiring and each.name == person.name for each in now.view.table.players)


class RetireBotSpec(PersonSpec[c.RetireBot]):
    label, help = _("Retire the bot in this seat"), _("Before the next hand.")
    verbs = (
        Verb("retire", _("retire the bot in the seat of somebody who left; keep NAME keeps it"), "NAME"),
    )
    nobody = "nobody_left"

    def offers_about(self, now: Situation, person: Person) -> list[Offer]:
        return [] if _is_retiring(person, now) else [self.offer(c.RetireBot(person))]

    def question(self, command: c.RetireBot, now: Situation) -> Question | None:
        return _before_giving_up(command, command.person, now)


class KeepBotSpec(PersonSpec[c.KeepBot]):
    label = _("Keep the bot in this seat")
    verbs = (Verb("keep"),)
    nobody = "nobody_left"

    def offers_about(self, now: Situation, person: Person) -> list[Offer]:
        return [self.offer(c.KeepBot(person))] if _is_retiring(person, now) else []


class SetBotLevelSpec(PersonSpec[c.SetBotLevel]):
    verbs = (Verb("add"),)
    nobody = "no_bot"

    def offers_about(self, now: Situation, person: Person) -> Iterator[Offer]:
        levels = {each.name: each.level for each in now.view.table.players}
        for level in LEVELS:
            if level != levels.get(person.name):
                yield Offer(c.SetBotLevel(person, level), _("Make it {level}", level=value_name(level)))

    def read(self, line: TypedLine, now: Situation) -> SeatCommand:
        level, bot = level_and_bot(line.rest, now.language)
        return c.SetBotLevel(self.named(bot, now), level)


class GiveTokensSpec(PersonSpec[c.GiveTokens]):
    help = _("A head start for a child.")
    verbs = (
        Verb(
            "give", _("give somebody a head start, in tokens or points; take NAME takes one back"), "NAME [N]"
        ),
        Verb("take"),
    )
    nobody = "no_person"

    def offers_about(self, now: Situation, person: Person) -> Iterator[Offer]:
        table, rules = now.view.table, now.view.board.rules
        if (seat := seat_of(person, table)) is None:
            return
        give, take = _("Give an extra token"), _("Take a token back")
        if rules.match == "score":
            points = head_start_points(rules, 1)
            give = ngettext(
                "Give a head start of {count} point", "Give a head start of {count} points", points
            )
            take = ngettext(
                "Take {count} point of head start back", "Take {count} points of head start back", points
            )
        yield self.offer(c.GiveTokens(person), label=give)
        is_in_play = rules.match != "score" and table.board.phase != "lobby"
        if table.board.standings[seat].tokens if is_in_play else table.players[seat].extra_tokens:
            yield Offer(c.GiveTokens(person, -1), take)

    def read(self, line: TypedLine, now: Situation) -> SeatCommand:
        name, number = _name_and_number(line.rest, now)
        return c.GiveTokens(self.named(name, now), number if line.verb == "give" else -number)


def _name_and_number(words: str, now: Situation) -> tuple[str, int]:
    """Read "Ann 2 tokens" or "2 tokens to Ann". Chinese has no spaces between them."""
    language, names = now.language, [each.name for each in now.view.table.players]
    # "Ann 2" may be a player's whole name.
    if named(words, names):
        return words, 1
    # Translators: as in "give Ann 2 tokens".
    text = bare(in_english(words, [T_("token", ("tokens",))], language))[:_LONGEST_GIFT]
    if (first := re.fullmatch(r"(.+?) ?token (.+)", text)) and (number := _tokens(first[1], language)):
        return first[2], number
    is_counted, text = text.endswith("token"), re.sub(r" ?token$", "", text)
    cuts = [
        (text[:at].strip(), number)
        for at in range(len(text))
        if (at == 0 or " " in text[at - 1 : at + 1] or not text[at - 1 : at + 1].isascii())
        and (number := _tokens(text[at:], language)) is not None
    ]
    # A name may end in a numeral, so the cut that leaves a whole name comes first.
    whole = [each for each in cuts if named(each[0], names)]
    if named(text, names) and not (is_counted and whole):
        return text, 1
    return next(iter(whole + cuts), (text, 1))


def _tokens(text: str, language: Language) -> int | None:
    # Chinese puts a measure word after a number.
    text = text.strip().rstrip("个枚")
    is_one = text and first_word(text, [ARTICLE], language) == ("a", "")
    return 1 if is_one else read_number(text, language)


class PromoteSpec(PersonSpec[c.Promote]):
    label, help = _("Make them the host"), _("You stay in the game, and no card changes.")
    verbs = (Verb("promote", _("let somebody else run the table, and stay in the game"), "NAME"),)
    nobody = "nobody_to_promote"

    def offers_about(self, now: Situation, person: Person) -> Iterator[Offer]:
        if person.key in now.view.heirs:
            yield self.offer(c.Promote(person))
        elif _may_only_organise(person, now):
            help_ = _("They give the orders, and the same computer goes on dealing.")
            yield Offer(c.Promote(person), _RUN_THE_TABLE, help_)

    def question(self, command: c.Promote, now: Situation) -> Question | None:
        name, keep = command.person.name, pgettext("the table", "Keep it")
        if command.person.key in now.view.heirs:
            title = _("Make {name} the host?", name=name)
            text = _("{name} will then run the table, and only they can give it back.", name=name)
            return Question(title, text, [yes(command, _("Hand the table over"))], keep)
        if not now.may_order(command) or not _may_only_organise(command.person, now):
            return None
        text = _("{name} can then start, change the rules, and remove people.", name=name)
        return Question(_("Let {name} run the table?", name=name), text, [yes(command, _RUN_THE_TABLE)], keep)


def _may_only_organise(person: Person, now: Situation) -> bool:
    """Say whether promoting them leaves the dealing where it is. A host hands that over to a laptop too."""
    table, seat = now.view.table, seat_of(person, now.view.table)
    has_laptop = table.contact_of(person.key or b"") is not None
    return seat not in (table.organiser_seat, *now.view.own_seats) and not (now.is_host and has_laptop)
