"""Why laptops cannot see each other, with what to do about it on this system."""

import os
import platform
import socket
import sys
from collections.abc import AsyncIterator
from typing import NamedTuple

from ono99lan.errors import UserError
from ono99lan.net.interfaces import LOOPBACK, check_pinned, interfaces, own_addresses
from ono99lan.net.mdns import GROUP
from ono99lan.net.stream import bind
from ono99lan.peer.nearby import Found, look_around
from ono99lan.wire.txt import DEFAULT_PORT

_MDNS_GROUP = GROUP[0]
_LOOK_SECONDS = 2
_FIREWALL = {
    "win32": "In Settings, make this Wi-Fi a Private network. "
    "Then open 'Allow an app through Windows Firewall', and tick Python.",
    "darwin": "In System Settings, open Privacy & Security, then Local Network, and turn your terminal on. "
    "Under Network, then Firewall, allow Python.",
    "linux": f"With ufw, run: sudo ufw allow {DEFAULT_PORT}/tcp; sudo ufw allow 5353/udp. "
    f"With firewalld, run: sudo firewall-cmd --add-port={DEFAULT_PORT}/tcp --add-service=mdns",
}


class Finding(NamedTuple):
    topic: str
    fine: bool
    text: str


def firewall_steps(system: str = sys.platform) -> str:
    return _FIREWALL.get(system, _FIREWALL["linux"])


async def examine(pinned: str | None, port: int | None) -> AsyncIterator[Finding]:
    check_pinned(pinned)
    addresses = own_addresses(pinned)
    yield _network(addresses, pinned)
    yield wsl(platform.release())
    yield _multicast(addresses[0])
    yield _game_port(pinned, port or DEFAULT_PORT)
    tables, trouble = await look_around(pinned, _LOOK_SECONDS)
    if trouble:
        yield Finding("Port 5353", False, f"{trouble} Closing the program that holds it brings names back.")
    else:
        yield Finding("Port 5353", True, "It is free to share, so tables can be found by name.")
    for table in tables:
        yield _table(table)
    if not tables:
        yield Finding(
            "Tables",
            False,
            "None was found. If a friend is hosting, check that you are both on the same Wi-Fi, with no VPN, "
            "and try the address on the host's screen. If that fails too, the Wi-Fi may keep laptops apart: "
            f"use a phone's hotspot. A firewall can also be the cause. {firewall_steps()}",
        )


def _network(addresses: tuple[str, ...], pinned: str | None) -> Finding:
    if addresses == (LOOPBACK,):
        fix = "Leave out --interface and ONO99LAN_INTERFACE." if pinned else "Join a Wi-Fi network."
        return Finding("Network", False, f"Only this computer itself can be reached. {fix}")
    known = {str(each.address.ip): each for each in interfaces()}
    text = "This computer is at " + ", ".join(
        f"{address} ({known[address].name})" if address in known else address for address in addresses
    )
    if addresses[0] in known and known[addresses[0]].rank:
        return Finding(
            "Network", False, f"{text}, which looks like no Wi-Fi. Join one, and turn any VPN off."
        )
    return Finding("Network", True, f"{text}.")


def wsl(release: str) -> Finding:
    if "microsoft" not in release.lower():
        return Finding("WSL", True, "This is not Linux inside Windows.")
    return Finding(
        "WSL",
        False,
        "This is Linux inside Windows, which usually hides it from other laptops. Install the game on "
        "Windows itself, or join by address. To host from here, set networkingMode=mirrored in .wslconfig.",
    )


def _multicast(address: str) -> Finding:
    """On a port of its own, and with no hops to live, so that it disturbs nobody."""
    word, own = os.urandom(8), socket.inet_aton(address)
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:
            udp.settimeout(1)
            udp.bind(("" if sys.platform == "win32" else _MDNS_GROUP, 0))
            udp.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, socket.inet_aton(_MDNS_GROUP) + own)
            udp.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, own)
            udp.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_TTL, 0)
            udp.sendto(word, (_MDNS_GROUP, udp.getsockname()[1]))
            while udp.recv(64) != word:
                pass
    except OSError as error:
        cause = error.strerror or "nothing came back"
        return Finding(
            "Multicast", False, f"It does not work here ({cause}), so join by address. {firewall_steps()}"
        )
    return Finding("Multicast", True, "It works on this computer. The Wi-Fi may still filter it.")


def _game_port(pinned: str | None, port: int) -> Finding:
    try:
        with bind(pinned, port) as listener:
            free = listener.getsockname()[1] == port
    except UserError:
        return Finding(
            "Game port", False, "No port can be opened. Let Python through your security software."
        )
    if free:
        return Finding("Game port", True, f"TCP port {port} is free for hosting.")
    return Finding(
        "Game port", True, f"TCP port {port} is in use. A new table will take another, and show its number."
    )


def _table(found: Found) -> Finding:
    name = f"{found.listing.name} at {found.where}"
    if not found.trouble:
        return Finding("Table", True, f"{name} answers.")
    return Finding(
        "Table",
        False,
        f"{name} was found, but cannot be reached. Run doctor on the host's computer too. "
        f"On a system like this one, the fix is as follows. {firewall_steps()}",
    )
