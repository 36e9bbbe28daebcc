"""The four ways to a table: play the computer, host, join and resume."""

import contextlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random, SystemRandom
from typing import TYPE_CHECKING, NamedTuple

from ono99lan.errors import UserError, WrongUsage
from ono99lan.model.clean_text import clean, folded
from ono99lan.model.commands import Command
from ono99lan.model.events import Table
from ono99lan.peer.choices import SOLO_BOTS, check_bots, options_of, player_name, rules_of, table_name
from ono99lan.peer.clock import now
from ono99lan.peer.peer import Peer
from ono99lan.store.journal import Journal, journals
from ono99lan.store.settings import Choices
from ono99lan.table.durable import Durable, Identity
from ono99lan.table.effects import Effect
from ono99lan.table.links.passcode import make_code, plain_code
from ono99lan.table.node import Node
from ono99lan.wire.txt import DEFAULT_PORT

if TYPE_CHECKING:
    from ono99lan.peer.nearby import Found
    from ono99lan.peer.network import Network

_CODE_CHARS = 60


class Autoplay(NamedTuple):
    """How this seat is played. `auto` is the level of a bot that plays it."""

    auto: str | None = None
    always_ready: bool = False


def _network(pinned: str | None, port: int) -> "Network":
    from ono99lan.peer.network import Network

    return Network(pinned, port)


def _member(memory: Durable, manner: Autoplay, network: "Network | None", rng: Random | None = None) -> Node:
    return Node(memory, rng or SystemRandom(), now(), network.certificate if network else b"", *manner)


def solo(choices: Choices, manner: Autoplay, seed: int | None = None) -> Peer:
    rules, bots = rules_of(choices), SOLO_BOTS if choices.bots is None else choices.bots
    check_bots(rules, bots, people=1, least=1)
    rng = SystemRandom() if seed is None else Random(seed)
    identity = Identity(rng.randbytes(16), bytes(32), player_name(choices), solo=True)
    member = _member(Durable(identity), manner, None, rng)

    def first(time: float) -> list[Effect]:
        opened = member.open(time, table_name(choices), rules, options_of(choices), bots)
        return opened + member.command(time, Command("start"))

    return Peer(member, Journal(identity), first)


def host(
    choices: Choices,
    manner: Autoplay,
    code: str | None = None,
    headless: bool = False,
    start_at: int | None = None,
) -> Peer:
    """An empty `code` asks for one to be made."""
    rng, rules, bots = SystemRandom(), rules_of(choices), choices.bots or 0
    check_bots(rules, bots, people=0 if headless else 1)
    if start_at is not None and not (0 if headless else 1) <= start_at <= rules.box.seats - bots:
        raise WrongUsage(
            f"There is room for {rules.box.seats - bots} people, so --start-at {start_at} cannot work."
        )
    if code == "" or (code is None and choices.private):
        code = make_code(rng)
    code = code and checked_code(code)
    port = DEFAULT_PORT if choices.port is None else choices.port
    network = _network(choices.interface, port)
    identity = Identity(
        rng.randbytes(16), rng.randbytes(32), player_name(choices), code,
        headless=headless, port=network.port, start_at=start_at,
    )  # fmt: skip
    member = _member(Durable(identity), manner, network)
    first = partial(
        member.open, name=table_name(choices), rules=rules, options=options_of(choices), bots=bots
    )
    peer = Peer(member, Journal(identity), first, network)
    if port not in (0, network.port):
        peer.warnings.append(f"Port {port} could not be used, so this table is on port {network.port}.")
    return peer


def checked_code(code: str) -> str:
    code = clean(code, _CODE_CHARS)
    if not plain_code(code):
        raise WrongUsage("A code needs letters or digits in it. Try one like: tiger lemon 42")
    return code


def has_seat_at(found: "Found", choices: Choices) -> bool:
    """Whether joining would take an old seat back, for which no code is needed."""
    reclaimed = _old_seat(found, choices, [])
    if reclaimed:
        reclaimed[0].close()
    return reclaimed is not None and (reclaimed[1].log is not None or reclaimed[1].identity.code is not None)


def _old_seat(found: "Found", choices: Choices, warnings: list[str]) -> tuple[Journal, Durable] | None:
    def fits(memory: Durable) -> bool:
        return (
            memory.identity.table == found.listing.id and not memory.ended and _is_named(memory, choices.name)
        )

    try:
        return _reclaim(journals(found.listing.id), fits)
    except UserError as trouble:
        warnings.append(f"{trouble} You join as somebody new.")
        return None


def join(
    found: "Found", choices: Choices, manner: Autoplay, watch: bool = False, code: str | None = None
) -> Peer:
    if found.trouble:
        raise UserError(found.trouble)
    warnings: list[str] = []
    reclaimed = _old_seat(found, choices, warnings)
    if reclaimed and not _suits(reclaimed[1], watch, code):
        reclaimed[0].close()
        reclaimed = None
    if reclaimed:
        journal, memory = reclaimed
        network = _network(choices.interface, memory.identity.port)
    else:
        code = code and checked_code(code)
        rng, network = SystemRandom(), _network(choices.interface, 0)
        identity = Identity(
            found.listing.id, rng.randbytes(32), player_name(choices), code, watch, port=network.port
        )
        journal, memory = Journal(identity), Durable(identity)
        # On disk before the seat is asked for, or a crash could leave a seat that nobody can claim.
        warnings += filter(None, [journal.write([memory.promise])])
    member = _member(memory, manner, network)
    peer = Peer(member, journal, partial(member.join, place=(found.address, found.port)), network)
    peer.warnings = warnings
    return peer


def _suits(memory: Durable, watch: bool, code: str | None) -> bool:
    # A journal with no log may hold a wrong code, so one that is typed now wins.
    return memory.identity.watch == watch and not (code and not memory.log)


def unfinished_table() -> Table | None:
    """The table that `resume` would go back to, if its journal can be read."""
    with contextlib.suppress(UserError):
        if reclaimed := _unfinished(None, None):
            reclaimed[0].close()
            return reclaimed[1].log.table if reclaimed[1].log else None
    return None


def _unfinished(name: str | None, path: Path | None) -> tuple[Journal, Durable] | None:
    """The latest match that can be resumed. The caller closes its journal."""

    def fits(memory: Durable) -> bool:
        goes_on = memory.log is not None and memory.log.table.board.phase != "over" and not memory.ended
        return goes_on and _is_named(memory, name)

    return _reclaim([path] if path else journals(), fits)


def resume(choices: Choices, manner: Autoplay, name: str | None = None, path: Path | None = None) -> Peer:
    reclaimed = _unfinished(name, path)
    if reclaimed is None:
        whose = f" in {path}" if path else f" of {name}'s" if name else ""
        raise UserError(
            f"There is no unfinished match{whose} to resume, or it is open in another window. "
            "Start a new one instead."
        )
    journal, memory = reclaimed
    network = None if memory.identity.solo else _network(choices.interface, memory.identity.port)
    member = _member(memory, manner, network)
    return Peer(member, journal, member.resume, network)


def _is_named(memory: Durable, name: str | None) -> bool:
    return name is None or folded(memory.identity.name) == folded(player_name(Choices(name=name)))


def _reclaim(paths: list[Path], fits: Callable[[Durable], bool]) -> tuple[Journal, Durable] | None:
    for path in paths:
        if reclaimed := Journal.reclaim(path):
            if fits(reclaimed[1]):
                return reclaimed
            reclaimed[0].close()
    return None
