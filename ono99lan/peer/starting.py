"""Putting a peer together, for each of the four ways to a table: solo, host, join and resume."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random, SystemRandom
from typing import TYPE_CHECKING, NamedTuple

from ono99lan.addresses import CODE_CHARS, DEFAULT_PORT
from ono99lan.clean_text import clean
from ono99lan.errors import UserError, WrongUsage
from ono99lan.found import Found
from ono99lan.model.choices import SOLO_BOTS, Choices, check_bots, options_of, rules_of
from ono99lan.model.commands import StartMatch
from ono99lan.peer import clock, saved_seats
from ono99lan.peer.peer import Peer
from ono99lan.store.journal import Journal
from ono99lan.table.durable import Durable
from ono99lan.table.effects import Effect
from ono99lan.table.guest.seat_bot import Autoplay
from ono99lan.table.links.passcode import make_code, plain_code
from ono99lan.table.node import Node
from ono99lan.table.records import Identity, Logged, Origin

if TYPE_CHECKING:
    from ono99lan.peer.network import Network


class Setup(NamedTuple):
    """What every way to a table needs. `name` is the player's, whether they chose it or not."""

    choices: Choices
    name: str
    autoplay: Autoplay
    trace: Callable[[str], None] | None = None
    companions: int = 0


def open_network(pinned: str | None, port: int) -> "Network":
    # Imported late, so that a solo game pays for no network.
    from ono99lan.peer.network import Network

    return Network(pinned, port)


def _node(setup: Setup, durable: Durable, network: "Network | None", rng: Random | None = None) -> Node:
    certificate = network.certificate if network else b""
    return Node(durable, rng or SystemRandom(), clock.now(), setup.autoplay, certificate, bool(setup.trace))


def solo(setup: Setup, table: str, seed: int | None = None) -> Peer:
    choices = setup.choices
    rules, bots = rules_of(choices), SOLO_BOTS if choices.bots is None else choices.bots
    check_bots(rules, bots, people=1 + setup.companions, least=0 if setup.companions else 1)
    rng = SystemRandom() if seed is None else Random(seed)
    identity = Identity(rng.randbytes(16), bytes(32), setup.name, solo=True)
    node = _node(setup, Durable(identity), None, rng)

    def first(now: float) -> list[Effect]:
        return node.open(now, table, rules, options_of(choices), bots) + node.command(
            now, node.key, StartMatch()
        )

    return Peer(node, Journal(identity), first, trace=setup.trace)


def _wanted_port(choices: Choices) -> int:
    return DEFAULT_PORT if choices.port is None else choices.port


def _new_table(
    choices: Choices,
    name: str,
    code: str | None = None,
    *,
    headless: bool = False,
    start_at: int | None = None,
    origin: Origin | None = None,
) -> tuple["Network", Identity]:
    """Where its host listens, and who that is."""
    rng = SystemRandom()
    if code == "" or (code is None and choices.private):
        code = make_code(rng)
    code = code and _checked_code(code)
    network = open_network(choices.interface, _wanted_port(choices))
    return network, Identity(
        rng.randbytes(16), rng.randbytes(32), name, code,
        headless=headless, port=network.port, start_at=start_at, origin=origin,
    )  # fmt: skip


def host(
    setup: Setup, table: str, code: str | None = None, headless: bool = False, start_at: int | None = None
) -> Peer:
    """An empty `code` asks for one to be made."""
    choices = setup.choices
    rules, bots, port = rules_of(choices), choices.bots or 0, _wanted_port(choices)
    check_bots(rules, bots, people=0 if headless else 1 + setup.companions)
    if start_at is not None and not (0 if headless else 1) <= start_at <= rules.variant.seats - bots:
        raise WrongUsage("start_at", count=rules.variant.seats - bots, start_at=start_at)
    network, identity = _new_table(choices, setup.name, code, headless=headless, start_at=start_at)
    node = _node(setup, Durable(identity), network)
    first = partial(node.open, name=table, rules=rules, options=options_of(choices), bots=bots)
    problems = () if port in (0, network.port) else (UserError("other_port", wanted=port, port=network.port),)
    return Peer(node, Journal(identity), first, network, problems, setup.trace)


def with_friends(setup: Setup, solo: Peer) -> Peer:
    """A table that goes on from this solo game, which has to be stopped before the table begins."""
    solo_host = solo.node.host
    assert solo_host, "a solo game has its own host"
    network, identity = _new_table(setup.choices, solo.identity.name, origin=solo.as_origin)
    node = _node(setup, Durable(identity, [Logged(carried=solo.carried)]), network)
    return Peer(node, Journal(identity), partial(node.open_solo, solo=solo_host), network, trace=setup.trace)


def _checked_code(code: str) -> str:
    code = clean(code, CODE_CHARS)
    if not plain_code(code):
        raise WrongUsage("bad_code")
    return code


def _saved_seat(setup: Setup, found: Found, watch: bool, code: str | None) -> saved_seats.SavedSeat | None:
    name = None if setup.choices.name is None else setup.name
    or_companions = not watch and not setup.companions
    return saved_seats.seat_at(found.listing.id, name, watch, bool(code), or_companions)


def _reopen_network(setup: Setup, saved: saved_seats.SavedSeat) -> "Network":
    try:
        return open_network(setup.choices.interface, saved.durable.identity.port)
    except UserError:
        # Its lock would keep the player from trying again.
        saved.journal.close()
        raise


def _old_place(setup: Setup, found: Found, watch: bool) -> Durable | None:
    """Look at what this player has saved of that table, without keeping its journal open."""
    try:
        saved = _saved_seat(setup, found, watch, None)
    except UserError:
        return None
    if saved:
        saved.journal.close()
    return saved.durable if saved else None


def has_place(setup: Setup, found: Found) -> bool:
    """Say whether this player has been at that table, and so may have a seat to go back to."""
    return _old_place(setup, found, watch=False) is not None


def needs_code(setup: Setup, found: Found, watch: bool) -> bool:
    """Taking an old place back needs none."""
    if not found.listing.locked or found.trouble:
        return False
    place = _old_place(setup, found, watch)
    return place is None or (place.log is None and place.identity.code is None)


def join(setup: Setup, found: Found, watch: bool = False, code: str | None = None) -> Peer:
    if found.trouble:
        raise found.trouble
    problems, saved = [], None
    try:
        saved = _saved_seat(setup, found, watch, code)
    except UserError as error:
        problems.append(UserError("old_seat_lost", trouble=error))
    if saved:
        journal, durable = saved
        network = _reopen_network(setup, saved)
    else:
        code = code and _checked_code(code)
        network = open_network(setup.choices.interface, 0)
        identity = Identity(
            found.listing.id, SystemRandom().randbytes(32), setup.name, code, watch, port=network.port
        )
        journal, durable = Journal(identity), Durable(identity)
        # On disk before the seat is asked for, or a crash could leave a seat that nobody can claim.
        if problem := journal.write([durable.promise]):
            problems.append(problem)
    node = _node(setup, durable, network)
    if not watch:
        node.own.guest.want_seat()
    first = partial(node.join, place=(found.address, found.port))
    return Peer(node, journal, first, network, tuple(problems), setup.trace)


def resume(setup: Setup, name: str | None = None, path: Path | None = None) -> Peer:
    saved, troubles = (saved_seats.unfinished_in(path, name), []) if path else saved_seats.unfinished(name)
    if saved is None:
        if troubles:
            raise troubles[0]
        raise UserError("nothing_to_resume_for", name=name) if name else UserError("nothing_to_resume")
    identity = saved.durable.identity
    network = None if identity.solo else _reopen_network(setup, saved)
    node = _node(setup, saved.durable, network)
    problems = tuple(UserError("earlier_match", trouble=each) for each in troubles[:1])
    return Peer(node, saved.journal, node.resume, network, problems, setup.trace)
