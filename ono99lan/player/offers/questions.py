"""What a player is asked before a command that they might regret."""

from typing import NamedTuple

from ono99lan.model import commands as c
from ono99lan.model.permissions import bots_for_good
from ono99lan.model.seat_view import SeatView
from ono99lan.player.offers.actions import may_order
from ono99lan.player.offers.card_outcomes import is_needless_loss
from ono99lan.player.offers.commands import (
    Action,
    AddCompanion,
    ChooseHeir,
    Confirmed,
    PlayAgain,
    RemoveCompanion,
    SeatCommand,
)
from ono99lan.player.offers.split import cost_of_going
from ono99lan.text import actions as say
from ono99lan.text import split
from ono99lan.text.language import sentences
from ono99lan.text.words import all_of


class Question(NamedTuple):
    """`decline` is the label for doing nothing. If `cautious`, that is the answer to offer first."""

    title: str
    text: str
    answers: list[Action]
    decline: str
    cautious: bool = True


def question_before(command: SeatCommand, view: SeatView, saved: bool, offline: bool) -> Question | None:
    """`saved`: this laptop has a journal that `resume` could go on from. `offline`: it has no network."""
    match command:
        case c.PlayCard(move, turn) if turn in (None, view.turn_id) and is_needless_loss(view, move):
            text = say.LOSING_CARD(total=view.game.total_after(move))
            # The answer names this turn, so a late one cannot play the card in another.
            anyway = Action(Confirmed(c.PlayCard(move, view.turn_id)), say.PLAY_ANYWAY())
            return Question(say.LOSING_CARD_TITLE(), text, [anyway], say.KEEP_CARD())
        case c.TakeOver() if view.role == "lost" or view.stalled:
            go_on = Action(Confirmed(command), say.TAKE_OVER())
            text = say.TAKE_OVER_OFFLINE() if offline else say.TAKE_OVER_WARNING()
            return Question(say.TAKE_OVER_TITLE(), text, [go_on], say.KEEP_WAITING())
        case c.FollowRival(host) if any(each.host.key == host and not each.main for each in view.rivals):
            go = Action(Confirmed(command), split.FOLLOW_ANYWAY())
            return Question(split.LEAVE_MAIN_TITLE(), cost_of_going(view), [go], split.STAY())
        case c.EndMatch() | PlayAgain() if view.table.in_match:
            end = Action(Confirmed(command), say.END_ANYWAY())
            return Question(say.END_TITLE(), say.END_WARNING(), [end], say.PLAY_ON())
        case RemoveCompanion(person) if view.table.in_match:
            name, out = person.name, Action(Confirmed(command), say.REMOVE_COMPANION())
            text = say.REMOVE_COMPANION_WARNING(name=name)
            return Question(say.REMOVE_COMPANION_TITLE(name=name), text, [out], say.PLAY_ON())
        case c.Quit(None):
            return _before_leaving(view, saved)
    return _to_the_host(command, view, saved) if view.role == "host" else None


def _to_the_host(command: SeatCommand, view: SeatView, saved: bool) -> Question | None:
    match command:
        case c.Promote(person) if person.key in view.heirs:
            name, give = person.name, Action(Confirmed(command), say.PROMOTE_ANYWAY())
            return Question(
                say.PROMOTE_TITLE(name=name), say.PROMOTE_WARNING(name=name), [give], say.KEEP_TABLE()
            )
        case c.Remove(person) if person not in bots_for_good(view.table) or person.key:
            text, out = say.REMOVE_WARNING(name=person.name), Action(Confirmed(command), say.REMOVE())
            if may_order(view, command):
                return Question(say.REMOVE_TITLE(name=person.name), text, [out], say.LET_THEM_STAY())
        case c.RetireBot(person) | c.SeatWatcher(instead=c.Person() as person) if person.key:
            text, give_up = (
                say.SEAT_LOST_WARNING(name=person.name),
                Action(Confirmed(command), say.GIVE_SEAT_UP()),
            )
            if may_order(view, command):
                return Question(say.SEAT_LOST_TITLE(name=person.name), text, [give_up], say.KEEP_SEAT())
        case ChooseHeir() if heirs := _heirs(view):
            answers = [Action(Confirmed(c.Quit(each)), each.name) for each in heirs]
            return Question(say.CHOOSE_HEIR_TITLE(), "", answers, say.STAY())
        case c.SkipToResult() if view.awaits_players and (away := view.table.still_in_and_away):
            skip = Action(Confirmed(command), say.SKIP())
            return Question(
                say.SKIP_TITLE(), say.SKIP_WARNING(names=all_of(away)), [skip], say.KEEP_WAITING()
            )
        case c.Adjourn() if view.table.in_match:
            text = say.ADJOURN_HELP() if saved else _why_not_saved(view)
            stop = Action(Confirmed(command), say.ADJOURN())
            return Question(say.ADJOURN_TITLE(), text, [stop], say.PLAY_ON(), cautious=not saved)
        case c.CloseTable() if view.table.in_match:
            close = Action(Confirmed(command), say.CLOSE_ANYWAY())
            text = say.CLOSE_WARNING() if saved else _why_not_saved(view)
            return Question(say.CLOSE_TITLE(), text, [close], say.PLAY_ON())
    return None


def _why_not_saved(view: SeatView) -> str:
    return say.NOT_SAVED() if view.board.hand_number else say.NOT_DEALT()


def _heirs(view: SeatView) -> list[c.Person]:
    people = {each.key: c.Person(each.name, each.key) for each in view.table.players}
    return [people[key] for key in view.heirs if key in people]


def _before_the_host_leaves(view: SeatView, saved: bool) -> Question:
    heirs, is_at_stake = _heirs(view), view.table.has_match_at_stake
    answers = [Action(Confirmed(c.Adjourn()), say.ADJOURN(), say.ADJOURN_HELP())] if is_at_stake else []
    if heirs:
        answers.append(Action(Confirmed(c.Quit()), say.HAND_OVER(), say.HAND_OVER_HELP(name=heirs[0].name)))
        answers.append(Action(ChooseHeir(), say.CHOOSE_HEIR(), say.CHOOSE_HEIR_HELP()))
    elif is_at_stake:
        answers.append(Action(Confirmed(c.Quit()), say.LEAVE(), say.LEAVE_THEM_WAITING_HELP()))
    answers.append(Action(c.CloseTable(), say.CLOSE_TABLE(), say.KEPT() if is_at_stake and saved else ""))
    text = sentences(
        say.YOU_HOST(), "" if heirs else say.NO_HEIR(), say.NOT_SAVED() if is_at_stake and not saved else ""
    )
    return Question(say.LEAVE_TITLE(), text, answers, say.STAY(), cautious=False)


def before_sharing(command: AddCompanion) -> Question:
    """For a typed `with`, which may be the start of a sentence."""
    text, share = say.SHARE_WARNING(name=command.name), Action(Confirmed(command), say.ADD_COMPANION())
    return Question(say.ADD_COMPANION(), text, [share], say.PLAY_ON())


def _leave_or_stay(text: str, cautious: bool = True) -> Question:
    leave = Action(Confirmed(c.Quit()), say.LEAVE())
    return Question(say.LEAVE_TITLE(), text, [leave], say.STAY(), cautious=cautious)


def before_a_phone_leaves(view: SeatView) -> Question:
    return _leave_or_stay(say.PHONE_LEAVES() if view.table.in_match and view.seat is not None else "")


def before_stranding_phones(names: list[str]) -> Question:
    return _leave_or_stay(say.PHONES_STRANDED(names=all_of(names)))


def _before_leaving(view: SeatView, saved: bool) -> Question | None:
    hosts = view.role == "host"
    if hosts and view.others_here:
        return _before_the_host_leaves(view, saved)
    if not view.table.in_match or view.seat is None:
        # Others may take the place of a guest who has gone, and a table's tally of wins goes with the seat.
        if hosts or (view.seat is None and not view.wants_seat):
            return None
        return _leave_or_stay(say.PLACE_LOST())
    resume_later = sentences(say.SAVED() if hosts else "", say.RESUME_LATER())
    way_back = resume_later if saved else _why_not_saved(view)
    return _leave_or_stay(sentences("" if hosts else say.BOT_PLAYS_ON(), way_back), cautious=False)
