"""The commands about this laptop: going on without the others, and who else plays through it."""

from collections.abc import Iterator

from ono99lan.model import commands as c
from ono99lan.model.permissions import claimable, namesake
from ono99lan.player.offers import commands as own
from ono99lan.player.offers.situation import Situation
from ono99lan.player.offers.spec import CommandSpec, Offer, OfferPlace, Question, Urgency, yes
from ono99lan.player.offers.split import GO_ANYWAY, cost_of_going
from ono99lan.text.language import _
from ono99lan.text.typed_words import TypedLine, Verb


class TakeOverSpec(CommandSpec[c.TakeOver]):
    label, keys = _("Take over"), "O"
    verbs = (
        Verb(
            "takeover",
            _("go on as the host, when the host or too many players are gone"),
            also=("take over",),
        ),
    )

    def offers(self, now: Situation) -> Iterator[Offer]:
        # Off the network it is not advised, but whoever has gone home may want to finish against the bots.
        is_at_home = now.lost_advice == "offline" and (now.is_host or now.view.may_take_over)
        if is_at_home or (now.blocker and now.blocker.way_on is c.TakeOver):
            # In the menu, its key belongs to the table's options.
            yield self.offer(c.TakeOver(), keys="")

    def question(self, command: c.TakeOver, now: Situation) -> Question | None:
        if now.view.role != "lost" and not now.view.stalled:
            return None
        text = _(
            "You become the host, and bots play for those who are away. If it is your own Wi-Fi that failed, "
            "the others are playing on without you, and the match would split in two."
        )
        if now.lost_advice == "offline":
            text = _(
                "This computer is off the network, so the others are probably playing on. "
                "Taking over splits the match."
            )
        return Question(_("Go on without the others?"), text, [yes(command, self.label)], _("Keep waiting"))


class FollowRivalSpec(CommandSpec[c.FollowRival]):
    label, keys, place = _("Other table"), "F", "key"
    verbs = (Verb("follow", _("go over to the other table, if the match has split in two")),)

    def offers(self, now: Situation) -> list[Offer]:
        return [self.offer(c.FollowRival(each.host.key), dialog="split") for each in now.view.rivals[:1]]

    def question(self, command: c.FollowRival, now: Situation) -> Question | None:
        if not any(each.host.key == command.host and not each.main for each in now.view.rivals):
            return None
        go = yes(command, GO_ANYWAY)
        return Question(_("Leave the main table?"), cost_of_going(now.view), [go], _("Stay here"))


class PutAwaySpec(CommandSpec[own.PutAway]):
    label, keys, place = _("Put it away"), "A", "button"
    help = _("For a match that went on without you. It stays in My matches.")
    verbs = (
        Verb(
            "put away",
            _("leave a match that went on without you, so that resume no longer offers it"),
            also=("putaway", "put it away"),
        ),
    )

    def offers(self, now: Situation) -> Iterator[Offer]:
        if now.laptop and now.laptop.is_left_behind:
            yield self.offer(own.PutAway(), urgency=Urgency.WAY_ON)


class InvitePhonesSpec(CommandSpec[own.InvitePhones]):
    label, keys = _("Invite phones"), "I"
    help = _("Shows a code to scan. A phone on this Wi-Fi needs nothing installed.")
    verbs = (
        Verb("phones", _("invite phones, which then play through this computer"), also=("phone", "invite")),
    )
    is_for_phones = True

    def offers(self, now: Situation) -> Iterator[Offer]:
        if now.laptop is None:
            place: OfferPlace = "button" if now.view.board.phase == "lobby" else "menu"
            yield self.offer(own.InvitePhones(), place=place, dialog="invite", is_minor=True)
        elif now.laptop.can_serve_phones:
            yield self.offer(own.InvitePhones())
            if not now.is_solo:
                yield self.offer(own.InvitePhones(), place="always", short_label=_("Phones"))
            if now.view.board.phase == "lobby":
                yield self.offer(own.InvitePhones(), place="button", keys="")


class OpenToFriendsSpec(CommandSpec[own.OpenToFriends]):
    label, keys = _("Open to friends"), "F"
    help = _("This game goes on, and other laptops on this Wi-Fi can join it.")
    verbs = (Verb("open", _("open a game against the computer to friends on this network")),)
    is_for_host = True

    def is_open(self, now: Situation) -> bool:
        return now.is_solo


class AddCompanionSpec(CommandSpec[own.AddCompanion]):
    verbs = (Verb("with", _("seat somebody else at this keyboard; without NAME has them leave"), "NAME"),)
    # A typed `with` may be the start of a sentence.
    asked_in = ("endings", "cards")

    def offers_about(self, now: Situation, person: c.Person) -> Iterator[Offer]:
        view = now.view
        has_own_player = view.seat is not None or view.wants_seat
        is_elsewhere = now.laptop and person not in now.laptop.companions and person.key != view.key
        if is_elsewhere and has_own_player and view.host_takes_orders and person in claimable(view.table):
            help_ = _("They get their seat and cards back, on this computer.")
            yield Offer(own.AddCompanion(person.name), _("Let them play at this keyboard"), help_)

    def read(self, line: TypedLine, now: Situation) -> own.SeatCommand:
        return own.AddCompanion(line.rest)

    def question(self, command: own.AddCompanion, now: Situation) -> Question | None:
        # Under the name of somebody who is away, the table asks whether it is them.
        if not now.view.table.in_match or namesake(command.name, now.view.table):
            return None
        text = _(
            "Does somebody called {name} want to play at this keyboard?",
            name=own.companion_name(command.name),
        )
        return Question(
            _("Share this keyboard"), text, [yes(command, _("Share this keyboard"))], _("Play on")
        )
