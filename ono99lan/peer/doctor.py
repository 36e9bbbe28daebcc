"""Why laptops cannot see each other."""

import os
import platform
import socket
import sys
from collections.abc import AsyncIterator
from typing import Literal

from msgspec import Struct

from ono99lan.addresses import DEFAULT_PORT, PHONE_PORT
from ono99lan.errors import UserError
from ono99lan.net.interfaces import (
    LOOPBACK,
    MDNS_GROUP,
    Rank,
    check_pinned,
    interfaces,
    is_loopback,
    is_on_ipv6_only,
    own_addresses,
)
from ono99lan.net.stream import bind
from ono99lan.peer.nearby import look_around

_LOOK_SECONDS = 2

FindingCode = Literal[
    "loopback_pinned", "loopback_only", "ipv6_only", "not_wifi", "network", "not_wsl", "wsl", "multicast",
    "no_multicast", "multicast_silent", "port_free", "port_taken", "no_port", "mdns", "no_mdns", "table",
    "table_unreachable", "own_table", "no_table", "phone_port_free", "phone_port_taken",
]  # fmt: skip


class Finding(Struct, frozen=True):
    """`text/doctor.py` has its words."""

    code: FindingCode
    fine: bool
    facts: dict[str, object] = {}


async def examine(pinned: str | None, port: int | None) -> AsyncIterator[Finding]:
    check_pinned(pinned)
    addresses = own_addresses(pinned)
    yield _network(addresses, pinned)
    yield wsl(platform.release())
    yield _multicast(addresses[0])
    yield _port(pinned, port or DEFAULT_PORT, "port_free", "port_taken")
    yield _port(pinned, PHONE_PORT, "phone_port_free", "phone_port_taken")
    tables, trouble = await look_around(pinned, _LOOK_SECONDS)
    yield Finding("no_mdns", False, {"trouble": trouble}) if trouble else Finding("mdns", True)
    for table in tables:
        facts: dict[str, object] = {"table": table.listing.name, "address": table.where}
        if table.trouble:
            yield Finding("table_unreachable", False, facts)
        elif table.address in addresses or is_loopback(table.address):
            # A firewall lets a computer reach itself.
            yield Finding("own_table", False, facts)
        else:
            yield Finding("table", True, facts)
    if not tables:
        yield Finding("no_table", False)


def _network(addresses: tuple[str, ...], pinned: str | None) -> Finding:
    if addresses == (LOOPBACK,):
        why: FindingCode = "ipv6_only" if is_on_ipv6_only() else "loopback_only"
        return Finding("loopback_pinned" if pinned else why, False)
    known = {str(each.address.ip): each for each in interfaces()}
    named = [f"{address} ({known[address].name})" if address in known else address for address in addresses]
    if addresses[0] in known and known[addresses[0]].rank > Rank.WIRED:
        return Finding("not_wifi", False, {"addresses": named})
    return Finding("network", True, {"addresses": named})


def wsl(release: str) -> Finding:
    return Finding("wsl", False) if "microsoft" in release.lower() else Finding("not_wsl", True)


def _multicast(address: str) -> Finding:
    """On a port of its own, and with no hops to live, so that it disturbs nobody."""
    word, own = os.urandom(8), socket.inet_aton(address)
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:
            udp.settimeout(1)
            udp.bind(("" if sys.platform == "win32" else MDNS_GROUP, 0))
            udp.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, socket.inet_aton(MDNS_GROUP) + own)
            udp.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, own)
            udp.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_TTL, 0)
            udp.sendto(word, (MDNS_GROUP, udp.getsockname()[1]))
            while udp.recv(64) != word:
                pass
    except TimeoutError:
        return Finding("multicast_silent", False)
    except OSError as error:
        return Finding("no_multicast", False, {"cause": error.strerror})
    return Finding("multicast", True)


def _port(pinned: str | None, port: int, if_free: FindingCode, if_taken: FindingCode) -> Finding:
    try:
        with bind(pinned, port) as listener:
            free = listener.getsockname()[1] == port
    except UserError:
        return Finding("no_port", False)
    return Finding(if_free if free else if_taken, True, {"port": port})
