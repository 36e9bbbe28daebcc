"""The commands that run a table: its bots and options, and starting, pausing and ending its match."""

from collections.abc import Iterator

from ono99lan.clean_text import bare, folded
from ono99lan.model import commands as c
from ono99lan.model.choices import Choices
from ono99lan.player.offers import options
from ono99lan.player.offers.about_people import level_and_bot
from ono99lan.player.offers.commands import ChangeOptions, PlayAgain, QuickMatch, SeatCommand, SetOptions
from ono99lan.player.offers.leaving import ADJOURN, ADJOURN_HELP, why_not_saved
from ono99lan.player.offers.situation import Situation
from ono99lan.player.offers.spec import CommandSpec, Offer, Question, Urgency, check_no_words, yes
from ono99lan.text.language import _
from ono99lan.text.shared import ARRIVING
from ono99lan.text.typed_words import TypedLine, Verb
from ono99lan.text.words import all_of, value_name


def _runs_the_lobby(now: Situation) -> bool:
    return now.view.board.phase == "lobby" and now.runs_table


class StartMatchSpec(CommandSpec[c.StartMatch]):
    label, keys, place = _("Start"), "S", "button"
    verbs = (Verb("start", _("start the match")),)

    def offers(self, now: Situation) -> Iterator[Offer]:
        # It is offered too early as well, so that it keeps its place and says what is missing.
        if now.view.board.phase == "lobby" and (now.runs_table or self.is_open(now)):
            help_ = _("Deal the first hand.") if self.is_open(now) else _("Wait for a friend, or add a bot.")
            yield self.offer(c.StartMatch(), help=help_)

    def question(self, command: c.StartMatch, now: Situation) -> Question | None:
        view = now.view
        waiting = [each.name for each in view.queue if not each.away]
        if not self.is_open(now) or not (view.is_arriving or (waiting and view.table.away)):
            return None
        text = ARRIVING
        if not view.is_arriving:
            text = _(
                "Away: {away}. Waiting for a seat: {waiting}. Remove a player to free their seat.",
                away=all_of(view.table.away),
                waiting=all_of(waiting),
            )
        return Question(_("Start without them?"), text, [yes(command, self.label)], _("Keep waiting"))


class AddBotSpec(CommandSpec[c.AddBot]):
    label, keys, place = _("Add a bot"), "A", "button"
    verbs = (
        Verb(
            "add",
            _("add a bot, or change one: easy, normal or expert"),
            "[LEVEL] [for BOT]",
            ("bot", "addbot"),
        ),
    )

    def offers(self, now: Situation) -> Iterator[Offer]:
        if _runs_the_lobby(now):
            level = value_name(now.view.table.options.level)
            help_ = _("Seat a computer player, at the level {level}.", level=level)
            yield self.offer(
                c.AddBot(), help=help_, short_label=_("Bot"), is_off=not self.is_open(now), is_minor=True
            )

    def read(self, line: TypedLine, now: Situation) -> SeatCommand | None:
        level, bot = level_and_bot(line.rest, now.language)
        return None if bot else c.AddBot(level)


class QuickMatchSpec(CommandSpec[QuickMatch]):
    label, keys, place = _("Quick match"), "K", "button"
    help = _("One token each, so your second loss puts you out.")
    verbs = (Verb("quick", _("make it a quick match"), also=("quick match", "quickmatch")),)
    is_for_host = is_for_phones = True

    def offers(self, now: Situation) -> Iterator[Offer]:
        if _runs_the_lobby(now):
            is_off = "tokens" not in now.view.board.rules.variant.formats
            yield self.offer(QuickMatch(), short_label=_("Quick"), is_off=is_off, is_minor=True)


class PauseSpec(CommandSpec[c.Pause]):
    label, keys = _("Pause"), "S"
    verbs = (Verb("pause", _("stop every clock; unpause goes on")),)

    def offers(self, now: Situation) -> Iterator[Offer]:
        if self.is_open(now):
            yield self.offer(c.Pause())
            if now.is_pause_wanted:
                yield self.offer(c.Pause(), place="button", urgency=Urgency.ASKED_FOR)

    def read(self, line: TypedLine, now: Situation) -> SeatCommand:
        """A guest's `pause` is read as the order too, and the table passes it on as a request."""
        check_no_words(line)
        return c.Unpause() if now.view.table.paused else c.Pause()


class UnpauseSpec(CommandSpec[c.Unpause]):
    label, keys = _("Go on"), "G"
    verbs = (Verb("unpause", also=("resume", "continue")),)


class ChangeOptionsSpec(CommandSpec[ChangeOptions]):
    verbs = (
        Verb(
            "set", _("hear the options, or change one, such as: set tokens 2"), "[OPTION VALUE]", ("options",)
        ),
    )
    is_for_host = is_for_phones = True

    def read(self, line: TypedLine, now: Situation) -> SeatCommand:
        return ChangeOptions(options.read_setting(line.rest, options.AT_THE_TABLE, now.language))


class SetOptionsSpec(CommandSpec[SetOptions]):
    label, keys = _("Table options"), "O"
    is_for_phones = True

    def offers(self, now: Situation) -> Iterator[Offer]:
        if now.runs_table and now.view.table.in_match:
            yield self.offer(SetOptions(Choices()), dialog="options")
        # A player's lobby on the screen has the form itself.
        elif _runs_the_lobby(now) and (now.laptop is None or now.view.seat is None):
            yield self.offer(SetOptions(Choices()), dialog="options", place="button", is_minor=True)


def _before_ending(command: c.EndMatch | PlayAgain, now: Situation) -> Question | None:
    false_start = _("No hand has been played to its end, so nobody wins.")
    text = _("Whoever is ahead wins.") if now.view.board.has_ended_a_hand else false_start
    question = Question(_("End the match now?"), text, [yes(command, _("End the match"))], _("Play on"))
    return question if now.runs_table and now.view.table.in_match else None


class EndMatchSpec(CommandSpec[c.EndMatch]):
    label, keys = _("End the match now"), "E"
    verbs = (Verb("end", _("end the match now, with standings")),)
    asked_in = ("everything", "endings")
    question = staticmethod(_before_ending)


class PlayAgainSpec(CommandSpec[PlayAgain]):
    label, keys, place = _("Play again with these players"), "P", "new_game"
    help = _("Ends this match, and goes back to the lobby.")
    is_for_phones = True
    question = staticmethod(_before_ending)

    def is_open(self, now: Situation) -> bool:
        table = now.view.table
        # It would decide the series, and hurry past its champion.
        is_last_match = table.in_match and table.series and table.series.played + 1 >= table.series.matches
        return now.runs_table and table.board.phase != "lobby" and not is_last_match


class SkipToResultSpec(CommandSpec[c.SkipToResult]):
    label, keys, place = _("Skip to the result"), "K", "button"
    help = _("Bots play the rest of the match at once.")
    verbs = (Verb("skip", _("skip to the result, when only bots and absent players are left")),)

    def is_open(self, now: Situation) -> bool:
        return not now.is_skipping and now.may_order(c.SkipToResult())

    def read(self, line: TypedLine, now: Situation) -> SeatCommand | None:
        """A bare `skip` is also for the one player who is away."""
        table, rest = now.view.table, folded(bare(line.rest))
        is_bare = not line.rest and table.in_match and (table.is_unattended or not table.away)
        return (
            c.SkipToResult() if is_bare or rest in ("totheresult", "toresult", "totheend", "toend") else None
        )

    def question(self, command: c.SkipToResult, now: Situation) -> Question | None:
        if not (now.runs_table and now.view.awaits_players and (away := now.view.table.still_in_and_away)):
            return None
        text = _("Bots play the rest of the match for {names}.", names=all_of(away))
        return Question(_("Skip to the result?"), text, [yes(command, self.label)], _("Keep waiting"))


class AdjournSpec(CommandSpec[c.Adjourn]):
    label, help, keys = ADJOURN, ADJOURN_HELP, "A"
    verbs = (Verb("adjourn", _("stop for tonight; everyone leaves, and resume goes on from the same move")),)
    asked_in = ("everything", "endings")

    def is_open(self, now: Situation) -> bool:
        has_company = bool(now.view.others_here) or not now.is_host
        return now.runs_table and now.view.table.has_match_at_stake and has_company

    def question(self, command: c.Adjourn, now: Situation) -> Question | None:
        # Whoever has typed it is asked only if something would be lost.
        if not now.runs_table or not now.view.table.in_match or (now.is_saved and now.asks == "endings"):
            return None
        text, stop = self.help if now.is_saved else why_not_saved(now), yes(command, self.label, key="S")
        return Question(_("Stop for tonight?"), text, [stop], _("Play on"), cautious=not now.is_saved)


class RequestPauseSpec(CommandSpec[c.RequestPause]):
    label, keys = _("Ask for a pause"), "S"
    help = _("Everyone is told, and the host decides.")
    verbs = (Verb("pause", _("ask the host for a pause")),)
    is_for_phones = True

    def is_open(self, now: Situation) -> bool:
        view = now.view
        is_asking = view.role == "guest" and not now.runs_table and view.seat is not None
        return is_asking and view.table.in_match and not view.table.paused
