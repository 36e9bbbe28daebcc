"""Gives each message of one seat to the part that it is for: guest, host or election."""

from ono99lan.errors import TurnedAway, UserError
from ono99lan.model import limits
from ono99lan.model.error_codes import FINAL_GOODBYES, ProtocolError
from ono99lan.model.fields import Contact
from ono99lan.model.notices import Problem
from ono99lan.table.announcer import Announcer
from ono99lan.table.checkpoint import Checkpoint
from ono99lan.table.commands import Commands
from ono99lan.table.context import Context
from ono99lan.table.effects import Close
from ono99lan.table.guest.guest import Guest
from ono99lan.table.guest.seat_bot import Autoplay, SeatBot
from ono99lan.table.leaving import Leaving
from ono99lan.table.links.inbound import Inbound, InboundLink
from ono99lan.table.links.link import Link, LocalLink
from ono99lan.table.links.outbound import Outbound, OutboundLink, WrongListener
from ono99lan.table.links.phone_pages import PhonePages
from ono99lan.table.links.turning import Turning
from ono99lan.table.records import Ended
from ono99lan.table.roles import Electing, Following, Hosting, Joining, Roles, Starting
from ono99lan.wire import messages as m
from ono99lan.wire.frames import frame

_SWEEP_SECONDS = 0.5


class SeatRouter:
    def __init__(self, context: Context, autoplay: Autoplay, certificate: bytes = b"") -> None:
        self.context = context
        self.guest = Guest(context)
        self.bot = SeatBot(context, self.guest, autoplay)
        self.inbound = Inbound(context, certificate)
        self.outbound = Outbound(context, context.laptop.key)
        self._announcer = Announcer(context, self.inbound)
        self._turning = Turning(context, self.inbound, self.outbound)
        self.phone_pages = PhonePages(context, self.guest, self.outbound)
        self.roles = Roles(context, self.guest, self.inbound, self.outbound, self._tell_role)
        leaving = Leaving(context, self.guest, self.inbound, self.roles)
        self.commands = Commands(context, self.guest, self.bot, self.roles, leaving)
        self.sweep_at = self._ping_at = context.now
        self._warned: set[str] = set()

    def link(self, number: int) -> Link | None:
        return self.inbound.links.get(number) or self.outbound.links.get(number)

    def _tell_role(self) -> None:
        self._announcer.tell_role(self.roles.role)

    def checkpoint(self) -> None:
        roles, durable = self.roles, self.context.durable
        hosts = roles.host.state_owners if roles.host else ()
        self._before = Checkpoint((durable, self.guest, *hosts)), roles.role

    def roll_back(self, source: Link | None) -> None:
        """Undo the input since `checkpoint`. `source` is the link that it came over, if that is ours."""
        (checkpoint, role), link = self._before, self.guest.link
        checkpoint.restore()
        self.bot.roll_back()
        self.commands.roll_back()
        self._announcer.forget()
        host = self.roles.host
        # A handshake or a log cannot go on with a piece missing. A guest's request can be made again.
        if source and not (host and host.attendee(source)):
            source.close()
        if self.roles.role is role and isinstance(role, Hosting | Following) and link is self.guest.link:
            if host:
                host.roll_back(source)
        else:
            # An election or a welcome has too much in flight to be undone piece by piece.
            self.roles.restart()
        for each in (*self.inbound.links.values(), *self.outbound.links.values()):
            if not each.open:
                self.context.emit(Close(each.number))

    def sweep(self) -> None:
        """Close the links that have gone silent, and ping the rest."""
        now, host = self.context.now, self.roles.host
        self.sweep_at = now + _SWEEP_SECONDS
        for link in (*self.inbound.links.values(), *self.outbound.links.values()):
            if link.is_overdue() or (link is self.guest.link and self.guest.is_kept_waiting):
                link.close("too_slow")
        if now >= self._ping_at:
            self._ping_at = now + limits.PING_SECONDS - _SWEEP_SECONDS / 2
            ping = host.ping() if host else m.Ping(0)
            framed = frame(ping)
            for link in self.inbound.admitted():
                link.send(ping, framed)
            if self.context.durable.log:
                self._announcer.tell_branch(self.roles.role, [*self.inbound.admitted()])
        if host or (self.roles.election and not self.context.carried):
            self._turning.offer(("host", "lost") if host else ("lost",))

    def keep_with(self, own: "SeatRouter") -> None:
        """Every seat of a laptop goes where its `own` player is: to the host in it, or to the same host."""
        role, link = self.roles.role, own.guest.link
        if self.roles.finished or self.roles.is_restarting:
            return
        if own.roles.host:
            if not (isinstance(self.guest.link, LocalLink) and self.guest.link.open):
                self._sit_locally(own)
        elif self is not own and isinstance(link, OutboundLink) and isinstance(own.roles.role, Following):
            if isinstance(role, Starting | Electing):
                self.outbound.add_lead(link.place)
            if isinstance(role, Starting):
                self.roles.join()
            elif self.context.durable.log and self.context.table.branch != own.context.table.branch:
                self.roles.keep_to(
                    own.context.table.branch, Contact(link.key, (link.address,), link.place[1])
                )

    def _sit_locally(self, own: "SeatRouter") -> None:
        if isinstance(self.roles.role, Joining | Following) and self.context.durable.log:
            self.roles.lose_host()
        to_host = LocalLink(self.context, own.context.key, self._hear_local_host)
        to_guest = LocalLink(own.context, self.context.key, own.hear_caller)
        to_host.join(to_guest)
        to_guest.join(to_host)
        self.roles.sit(to_host)

    def forget_closed_links(self) -> None:
        self.inbound.forget_closed()
        self.outbound.forget_closed()
        if self.roles.host:
            self.roles.host.attendees.forget_closed()

    def settle(self) -> bool:
        """Do what follows from the last change, and say whether anything more may follow."""
        if self.roles.advance():
            return True
        if self.roles.finished:
            return False
        self.phone_pages.advance()
        return self.commands.advance() or self.bot.act()

    def read(self, link: Link, data: bytes) -> None:
        try:
            for message in link.read(data):
                if isinstance(link, OutboundLink):
                    self._hear_listener(link, message)
                else:
                    self.hear_caller(link, message)
        except ProtocolError as error:
            self._drop(link, error)
        except WrongListener as wrong:
            link.close()
            if self.context.durable.log is None:
                self.roles.finish(wrong)
            elif wrong.code == "impostor" and self.roles.election:
                self._warn_once(wrong)

    def _drop(self, link: Link, error: ProtocolError) -> None:
        self.context.trace("link", link.number, "broke the protocol:", error)
        link.close(error.code)
        if link is self.guest.link or (isinstance(link, OutboundLink) and self.context.durable.log is None):
            is_newer = error.code == "unsupported"
            self.roles.finish(
                UserError("newer_host") if is_newer else UserError("broken_host", reason=error.code)
            )

    def hear_caller(self, link: Link, message: m.Message) -> None:
        host, election = self.roles.host, self.roles.election
        if isinstance(message, m.Goodbye):
            link.close()
        elif isinstance(link, InboundLink) and not link.key:
            self._shake_hands(link, message)
        elif isinstance(message, m.AskPhonePage):
            if self.context.table.knows(link.key) or (host and host.attendees.get(link.key)):
                self.phone_pages.hear_question(link)
        elif host and (attendee := host.attendee(link)):
            if isinstance(message, m.GiveOrder):
                self.commands.hear_order(link, message)
            else:
                host.hear(attendee, message)
        elif isinstance(message, m.TurnAround):
            if (host or election) and isinstance(link, InboundLink):
                self._turning.accept(link)
        elif host and isinstance(message, m.Sit):
            if not host.is_outdated_by(link, message):
                host.sit(link, message)
            elif message.promised > host.writer.term + limits.TERM_JUMP:
                raise ProtocolError("malformed")
            else:
                self.roles.lose_host()
        elif election:
            election.hear(link, message)

    def _shake_hands(self, link: InboundLink, message: m.Message) -> None:
        self.inbound.shake_hands(link, message, hosting=self.roles.host is not None)
        if link.key:
            self._announcer.greet(link, self.roles.role)
            # Whoever can reach us from there may be found there, whatever mDNS can do.
            if contact := self.context.table.contact_of(link.key):
                self.outbound.add_lead((link.address, contact.port))

    def _hear_local_host(self, link: Link, message: m.Message) -> None:
        try:
            if isinstance(message, m.Goodbye):
                self._hear_goodbye(link, message, from_host=True)
            else:
                self.roles.hear_host(link, message)
        except ProtocolError as error:
            self._drop(link, error)

    def _hear_listener(self, link: OutboundLink, message: m.Message) -> None:
        election, is_our_host = self.roles.election, link is self.guest.link
        if isinstance(message, m.Goodbye):
            is_ours = is_our_host or (election is not None and self._hosts_our_branch(link, message))
            if election and not is_ours and message.code == "removed":
                self._warn_once(UserError("removed_elsewhere"))
            self._hear_goodbye(link, message, is_ours)
            return
        if not link.key:
            self.outbound.shake_hands(link, message)
            if not link.key:
                return
        if isinstance(message, m.Role):
            self._hear_role(link, message)
        elif isinstance(message, m.Line):
            link.note_branch(message)
        elif isinstance(message, m.PhonePage):
            self.phone_pages.hear_answer(link, message)
        elif isinstance(message, m.TurnAround) and not link.is_turned:
            self._turn_around(link)
        elif is_our_host:
            self.roles.hear_host(link, message)
        elif isinstance(message, m.Ping):
            link.send(m.Pong(message.token))
        elif election and isinstance(message, m.Canvass | m.Elected):
            election.voter.hear(link, message)

    def _turn_around(self, link: OutboundLink) -> None:
        if link is self.guest.link or not self._turning.has_offered(link):
            link.close()
        else:
            self._announcer.greet(self._turning.complete(link), self.roles.role)

    def _hear_role(self, link: OutboundLink, role: m.Role) -> None:
        self.outbound.note_role(link, role)
        if self.context.durable.log is None:
            if role.role != "host":
                self.roles.finish(TurnedAway("not_hosting"))
            elif self.guest.link is None:
                self.roles.sit(link)
        elif link is self.guest.link and role.role != "host":
            self.roles.lose_host()

    def _hear_goodbye(self, link: Link, goodbye: m.Goodbye, from_host: bool) -> None:
        """Only a host can end our stay. Anyone else's goodbye ends that one link."""
        link.close()
        if self.context.durable.log is None or (from_host and goodbye.code in FINAL_GOODBYES):
            if goodbye.code == "closed" or goodbye.seat_given:
                self.context.record(Ended(closed=True, seat_given=goodbye.seat_given))
            if goodbye.adjourned or goodbye.seat_given:
                self.roles.finish(UserError("adjourned" if goodbye.adjourned else "seat_given"))
            else:
                self.roles.finish(TurnedAway(goodbye.code, goodbye.text))

    def _hosts_our_branch(self, link: OutboundLink, goodbye: m.Goodbye) -> bool:
        """For a peer with no host. Another branch's host, or one that was voted out, cannot send us home."""
        context, role = self.context, link.role
        if role:
            return (
                role.role == "host" and role.branch == context.table.branch and role.term >= context.log.term
            )
        return link.greeting is not None and link.greeting.hosting and goodbye.branch == context.table.branch

    def _warn_once(self, error: UserError) -> None:
        if error.code not in self._warned:
            self._warned.add(error.code)
            self.guest.show(Problem(error))
