"""The commands by which somebody leaves the table, or is sent away from it."""

from collections.abc import Iterator

from ono99lan.model import commands as c
from ono99lan.model.commands import Person
from ono99lan.model.permissions import bots_for_good
from ono99lan.player.offers.commands import ChooseHeir, RemoveCompanion, SeatCommand
from ono99lan.player.offers.personal import chatters
from ono99lan.player.offers.situation import Situation
from ono99lan.player.offers.spec import CommandSpec, Offer, PersonSpec, Question, yes
from ono99lan.text.language import Text, _, sentences
from ono99lan.text.shared import KEPT
from ono99lan.text.typed_words import TypedLine, Verb
from ono99lan.text.words import all_of

ADJOURN, ADJOURN_HELP = _("Stop for tonight"), _("Everyone leaves, and Resume goes on from the same move.")
QUIT = Verb("quit", _("leave the table"), also=("q", "exit", "leave"))


def why_not_saved(now: Situation) -> Text:
    if not now.view.board.hand_number:
        return _("No card has been dealt yet, so there will be nothing to resume.")
    return _("This match could not be saved, so you may not be able to come back to it.")


def _companions(now: Situation) -> list[Person]:
    return now.laptop.companions if now.laptop else []


def _heirs(now: Situation) -> list[Person]:
    people = {each.key: Person(each.name, each.key) for each in now.view.table.players}
    return [people[key] for key in now.view.heirs if key in people]


class RemoveSpec(PersonSpec[c.Remove]):
    label, help = _("Remove from the table"), _("They are kept out. You can undo it in the list of players.")
    verbs = (
        Verb("remove", _("remove a player, a watcher or a bot; undo lets them back"), "NAME", ("kick",)),
    )

    def offers_about(self, now: Situation, person: Person) -> Iterator[Offer]:
        if person not in _companions(now):
            yield self.offer(c.Remove(person), help=self.help if person in chatters(now.view) else "")

    def question(self, command: c.Remove, now: Situation) -> Question | None:
        person = command.person
        if not now.may_order(command) or (not person.key and person in bots_for_good(now.view.table)):
            return None
        name, out = person.name, yes(command, self.label)
        text = _(
            "{name} is sent away at once, and kept out until you undo it in the list of players.", name=name
        )
        return Question(_("Remove {name}?", name=name), text, [out], _("Let them stay"))


class ReadmitSpec(PersonSpec[c.Readmit]):
    place = "people"
    verbs = (Verb("undo"),)
    nobody = "nobody_removed"

    def offers(self, now: Situation) -> Iterator[Offer]:
        for person in super().candidates("", now) if now.runs_table else ():
            yield self.offer(c.Readmit(person), label=_("Let {name} back in", name=person.name))

    def offers_about(self, now: Situation, person: Person) -> list[Offer]:
        return []

    def candidates(self, name: str, now: Situation) -> list[Person]:
        """With no name, it is whoever was removed last."""
        removed = super().candidates(name, now)
        return removed if name else removed[-1:]


class RemoveCompanionSpec(CommandSpec[RemoveCompanion]):
    label, place = _("Take them out of the game"), "person"
    verbs = (Verb("without"),)

    def offers_about(self, now: Situation, person: Person) -> list[Offer]:
        return [self.offer(RemoveCompanion(person))] if person in _companions(now) else []

    def read(self, line: TypedLine, now: Situation) -> SeatCommand:
        return RemoveCompanion(now.person_meant(line.rest, _companions(now), "no_companion"))

    def question(self, command: RemoveCompanion, now: Situation) -> Question | None:
        name = command.person.name
        text = _("A bot plays that seat from now on, and {name} cannot come back to it.", name=name)
        question = Question(_("Take {name} out?", name=name), text, [yes(command, self.label)], _("Play on"))
        return question if now.view.table.in_match and command.person.key else None


class CloseTableSpec(CommandSpec[c.CloseTable]):
    verbs = (Verb("close", _("close the table for everyone; an unfinished match stays in My matches")),)
    asked_in = ("everything", "endings")
    is_for_host = True

    def question(self, command: c.CloseTable, now: Situation) -> Question | None:
        if not now.is_host or not now.view.table.in_match:
            return None
        kept = _("This match is not finished. Everyone has to leave, and it stays in My matches.")
        text, close = kept if now.is_saved else why_not_saved(now), yes(command, _("Close the table"))
        return Question(_("Close the table?"), text, [close], _("Play on"))


class ChooseHeirSpec(CommandSpec[ChooseHeir]):
    def question(self, command: ChooseHeir, now: Situation) -> Question | None:
        answers = [yes(c.Quit(each), each.name, key="") for each in _heirs(now) if now.is_host]
        return Question(_("Who hosts from now on?"), "", answers, _("Stay")) if answers else None


class QuitSpec(CommandSpec[c.Quit]):
    label, keys, place = _("Leave"), "L", "settings"
    verbs = (QUIT,)
    is_for_phones = True

    def offers(self, now: Situation) -> Iterator[Offer]:
        yield self.offer(c.Quit(), label=_("Leave the table") if now.laptop else self.label)
        if now.laptop and not now.view.table.in_match:
            yield self.offer(c.Quit(), place="button", keys="L" if now.view.board.phase == "over" else "")

    def question(self, command: c.Quit, now: Situation) -> Question | None:
        view = now.view
        is_playing = view.table.in_match and view.seat is not None
        if not now.laptop:
            text = _("A bot plays for you while you are gone. You can come back from this page.")
            return _leave_or_stay(text if is_playing else "", cautious=False)
        if command.heir:
            return None
        # A host with no heir is told already that everyone has to wait.
        if now.laptop.stranded and (not now.is_host or view.heirs):
            names = all_of(now.laptop.stranded)
            return _leave_or_stay(
                _(
                    "No other laptop can take your phones, so {names} cannot play until you are back.",
                    names=names,
                )
            )
        if now.is_host and view.others_here:
            return _before_the_host_leaves(now)
        if is_playing:
            saved, bot = _("The match is saved."), _("A bot plays for you while you are gone.")
            resume = sentences(saved if now.is_host else "", _("Resume, in the menu, brings you back."))
            way_back = resume if now.is_saved else why_not_saved(now)
            return _leave_or_stay(sentences("" if now.is_host else bot, way_back), cautious=False)
        # Others may take the place of a guest who has gone, and a table's tally of wins goes with the seat.
        has_place = not now.is_host and (view.seat is not None or view.wants_seat)
        return _leave_or_stay(_("Your place is not kept for you.")) if has_place else None


def _leave_or_stay(text: Text, cautious: bool = True) -> Question:
    return Question(_("Leave the table?"), text, [yes(c.Quit(), _("Leave"))], _("Stay"), cautious)


def _before_the_host_leaves(now: Situation) -> Question:
    heirs, is_at_stake = _heirs(now), now.view.table.has_match_at_stake
    answers = [yes(c.Adjourn(), ADJOURN, ADJOURN_HELP, "S")] if is_at_stake else []
    if heirs:
        help_ = _("The others play on, and {name} hosts while you are gone.", name=heirs[0].name)
        answers.append(yes(c.Quit(), _("Hand over and leave"), help_))
        help_ = _("The table is then theirs, even if you come back.")
        answers.append(Offer(ChooseHeir(), _("Choose the next host and leave"), help_, "H"))
    elif is_at_stake:
        answers.append(yes(c.Quit(), _("Leave"), _("The others wait until you resume.")))
    help_ = KEPT if is_at_stake and now.is_saved else ""
    answers.append(Offer(c.CloseTable(), _("Close the table for everyone"), help_, "C"))
    text = sentences(
        _("You are the host."),
        "" if heirs else _("No other player's computer can be reached, so nobody can take over from you."),
        why_not_saved(now) if is_at_stake and not now.is_saved else "",
    )
    return Question(_("Leave the table?"), text, answers, _("Stay"), cautious=False)
