"""Every command's spec, and what the front ends make of them all: offers, questions and verbs."""

from typing import Any

from ono99lan.errors import UserError
from ono99lan.model.commands import Order, Person
from ono99lan.player.offers import about_people, claiming, devices, leaving, personal, playing, running, sums
from ono99lan.player.offers.commands import SeatCommand
from ono99lan.player.offers.situation import Situation
from ono99lan.player.offers.spec import CommandSpec, Offer, Question, Urgency
from ono99lan.text.typed_words import TypedLine, Verb, as_typed

# Offers and help come in this order.
SPECS: dict[type, CommandSpec[Any]] = {
    spec.kind: spec
    for subject in (playing, sums, running, about_people, claiming, devices, personal, leaving)
    for spec in (
        each()
        for name, each in vars(subject).items()
        if name.endswith("Spec") and each.__module__ == subject.__name__
    )
}
VERBS = tuple(verb for spec in SPECS.values() for verb in spec.verbs)
PHONES_SPECS = {each.id: each for each in SPECS.values() if each.is_for_phones}
_ASKING_SPECS = [each for each in SPECS.values() if "unasked" in vars(type(each))]


def open_offers(now: Situation) -> list[Offer]:
    """List all that is offered now, apart from what a person's dialog has."""
    offers = [each for spec in (SPECS if now.laptop else PHONES_SPECS).values() for each in spec.offers(now)]
    way_on = next((each for each in offers if now.blocker and type(each.command) is now.blocker.way_on), None)
    if way_on:
        offers = [each for each in offers if each is not way_on or each.place == "menu"]
        offers.insert(
            0, way_on._replace(place="button", urgency=Urgency.WAY_ON, keys=SPECS[type(way_on.command)].keys)
        )
    most = max((each.urgency for each in offers if each.place == "button"), default=0)
    return [each for each in offers if each.place != "button" or each.urgency == most]


def offers_about(now: Situation, person: Person) -> list[Offer]:
    """List what can be done about one person. It is empty if they have gone."""
    return [
        each
        for spec in (SPECS if now.laptop else PHONES_SPECS).values()
        for each in spec.offers_about(now, person)
        if not isinstance(each.command, Order) or now.may_order(each.command)
    ]


def question_before(command: SeatCommand, now: Situation) -> Question | None:
    spec = SPECS[type(command)]
    return spec.question(command, now) if now.asks in spec.asked_in else None


def unasked_question(now: Situation) -> Question | None:
    return next(filter(None, (spec.unasked(now) for spec in _ASKING_SPECS)), None)


def read_command(line: TypedLine, now: Situation, other_verbs: tuple[Verb, ...] = ()) -> SeatCommand:
    """Read a typed command, or raise UserError. `other_verbs` are the front end's, to suggest for a slip."""
    for spec in SPECS.values():
        if any(each.english == line.verb for each in spec.verbs) and (command := spec.read(line, now)):
            return command
    from difflib import get_close_matches

    verbs = [now.language.render(as_typed(each.english)) for each in (*other_verbs, *VERBS)]
    if near := get_close_matches(line.verb_as_typed, verbs, 1):
        raise UserError("misspelt_verb", verb=line.verb_as_typed, near=near[0])
    raise UserError("no_such_verb", verb=line.verb_as_typed)
