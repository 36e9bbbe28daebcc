"""The commands about who a person is: taking their seat back on another device, and changing their name."""

from collections.abc import Iterator

from msgspec.structs import replace

from ono99lan.errors import UserError
from ono99lan.model import commands as c
from ono99lan.model.commands import Person
from ono99lan.model.permissions import claimable, claimant_of
from ono99lan.model.seat_view import SeatView
from ono99lan.player.offers.commands import SeatCommand
from ono99lan.player.offers.situation import Situation
from ono99lan.player.offers.spec import CommandSpec, Offer, PersonSpec, Question, yes
from ono99lan.text.language import N_, _, sentences
from ono99lan.text.shared import NAMESAKE_AWAY, SEAT_CLAIMED
from ono99lan.text.typed_words import TypedLine, Verb

_I_AM = N_("I am {name}")


class ClaimSeatSpec(CommandSpec[c.ClaimSeat]):
    help, place = _("Ask for that seat and its cards. Everyone is told."), "people"
    verbs = (Verb("claim", _("ask for your own seat back, if you were playing on another device"), "NAME"),)
    is_for_phones = True

    def offers(self, now: Situation) -> Iterator[Offer]:
        for person in claimable(now.view.table):
            yield from self.offers_about(now, person)

    def offers_about(self, now: Situation, person: Person) -> Iterator[Offer]:
        view = now.view
        is_theirs = person == view.namesake or (view.seat is None and view.may_claim)
        if is_theirs and person in claimable(view.table):
            yield self.offer(c.ClaimSeat(person), label=_I_AM(name=person.name))

    def read(self, line: TypedLine, now: Situation) -> SeatCommand:
        view = now.view
        if view.seat is not None and view.board.phase != "lobby":
            raise UserError("seated_already")
        people = [view.namesake] if view.namesake and not line.rest else claimable(view.table)
        return c.ClaimSeat(now.person_meant(line.rest, people, "nobody_to_claim"))

    def unasked(self, now: Situation) -> Question | None:
        if (person := now.view.namesake) is None:
            return None
        name = person.name
        return Question(
            _("Are you {name}?", name=name),
            sentences(NAMESAKE_AWAY(name=name), _("If that is you, ask for it back, with its cards.")),
            [yes(c.ClaimSeat(person), _I_AM(name=name), key="")],
            _("No, I am somebody else"),
            cautious=False,
            on_decline=c.Rename(now.view.name),
        )


def claims_to_answer(view: SeatView) -> list[c.AnswerClaim]:
    """List the yes that this seat could give to each claim."""
    if not any(each.claims for each in view.watchers):
        return []
    claims = [(each, claimant_of(each, view.watchers)) for each in claimable(view.table)]
    answers = [c.AnswerClaim(person, True, claimant) for person, claimant in claims if claimant]
    return [each for each in answers if view.may_order(each)]


class AnswerClaimSpec(PersonSpec[c.AnswerClaim]):
    verbs = (
        Verb("allow", _("give somebody the seat that they ask to have back; deny NAME refuses"), "NAME"),
        Verb("deny"),
    )
    nobody = "no_claim"

    def offers_about(self, now: Situation, person: Person) -> list[Offer]:
        return []

    def read(self, line: TypedLine, now: Situation) -> SeatCommand:
        person = self.named(line.rest, now)
        return c.AnswerClaim(person, line.verb == "allow", claimant_of(person, now.view.watchers) or b"")

    def unasked(self, now: Situation) -> Question | None:
        for answer in claims_to_answer(now.view):
            name, no = answer.person.name, replace(answer, is_granted=False)
            give = yes(answer, _("Yes, give {name} the seat back", name=name), key="")
            return Question(
                _("Is that {name}?", name=name), SEAT_CLAIMED(name=name), [give], _("No"), on_decline=no
            )
        return None


class RenameSpec(CommandSpec[c.Rename]):
    label, keys, place = _("Your name"), "Y", "menu"
    verbs = (Verb("name", _("change your name"), "NAME", ("rename",)),)
    is_for_phones = True

    def offers(self, now: Situation) -> Iterator[Offer]:
        view = now.view
        has_name = view.table.seat_of(view.key) is not None or view.as_watcher is not None
        if has_name and not now.is_solo and view.role != "lost" and view.host_takes_orders:
            yield self.offer(c.Rename(view.own_name), dialog="name")

    def read(self, line: TypedLine, now: Situation) -> SeatCommand:
        return c.Rename(line.rest)
