"""This computer's addresses, read from its adapters. Its host name may point anywhere."""

import contextlib
import re
import socket
import struct
import sys
from collections.abc import Collection, Iterable
from enum import IntEnum, auto
from ipaddress import IPv4Address, IPv4Interface, IPv4Network
from typing import NamedTuple

import ifaddr

from ono99lan.addresses import read_address
from ono99lan.errors import UserError
from ono99lan.model import limits

LOOPBACK = "127.0.0.1"
MDNS_GROUP = "224.0.0.251"
# Bridges to containers and virtual machines, where no friend's laptop is.
_INTERNAL = re.compile(
    r"docker|virbr|vboxnet|vmnet|lx[cd]br|podman|\bcni|virtualbox|vmware|\bwsl|default switch"
)
# Tunnels and the like: friends may be behind one, but try the Wi-Fi first.
_UNLIKELY = re.compile(
    r"\b(u?tun|tap|wg|zt|ppp|br-|ipsec)|bridge|hyper-v|virtual|bluetooth|vpn|wintun|wireguard|tailscale|"
    r"zerotier|hamachi|anyconnect|nordlynx|cloudflare"
)
_WIFI = re.compile(r"wi-?fi|wireless|\bwl|802\.11|\ben0\b")
# On a network with IPv6 alone, a computer gives itself one of these, which nobody else can reach (RFC 7335).
_IPV6_ONLY = IPv4Network("192.0.0.0/29")
_SIOCGIFFLAGS, _IFF_RUNNING = 0x8913, 0x40


class Rank(IntEnum):
    """The likeliest to reach a friend comes first."""

    WIFI = auto()
    WIRED = auto()
    UNLIKELY = auto()
    SELF_ASSIGNED = auto()
    INTERNAL = auto()
    IPV6_ONLY = auto()
    LOOPBACK = auto()


class Interface(NamedTuple):
    """`name` and `driver` differ only on Windows, where the first is what Settings shows."""

    name: str
    driver: str
    address: IPv4Interface

    @property
    def rank(self) -> Rank:
        words = f"{self.name} {self.driver}".lower()
        if self.address.is_loopback:
            return Rank.LOOPBACK
        if self.address.ip in _IPV6_ONLY:
            return Rank.IPV6_ONLY
        if _INTERNAL.search(words):
            return Rank.INTERNAL
        if self.address.is_link_local:
            return Rank.SELF_ASSIGNED
        if _UNLIKELY.search(words):
            return Rank.UNLIKELY
        return Rank.WIFI if _WIFI.search(words) else Rank.WIRED


def interfaces() -> list[Interface]:
    """Every IPv4 address, by rank. Windows lists those of adapters that are disconnected too."""
    found = [
        # Windows gives 255 for a prefix length that it does not know.
        Interface(ip.nice_name, adapter.nice_name, IPv4Interface((ip.ip, min(ip.network_prefix, 32))))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    return sorted(found, key=lambda each: each.rank)


def own_addresses(pinned: str | None) -> tuple[str, ...]:
    """The addresses to advertise and browse on: those that work now, so that they change with the Wi-Fi."""
    if pinned:
        return (pinned,)
    found = [each for each in interfaces() if each.rank < Rank.IPV6_ONLY]
    # With no multicast at all, friends can still join by address.
    working = [each for each in found if _can_bind(each, join=True)] or [
        each for each in found if _can_bind(each)
    ]
    plausible = [each for each in working if each.rank < Rank.INTERNAL]
    if not plausible and not is_on_ipv6_only():
        plausible = working
    plausible.sort(key=lambda each: not _has_link(each))
    return tuple(dict.fromkeys(str(each.address.ip) for each in plausible))[: limits.ADDRESSES] or (LOOPBACK,)


def is_on_ipv6_only() -> bool:
    return any(each.rank == Rank.IPV6_ONLY for each in interfaces())


def is_loopback(address: str) -> bool:
    return IPv4Address(address).is_loopback


def is_connected(addresses: Collection[str]) -> bool:
    """Whether any of these, our own, is still on a network."""
    ours = [
        each for each in interfaces() if str(each.address.ip) in addresses and not each.address.is_loopback
    ]
    return any(_can_bind(each) and _has_link(each) for each in ours)


def _can_bind(interface: Interface, join: bool = False) -> bool:
    """With no link, a Mac gives up the address, and Windows will not bind to it or join a group on it."""
    own = interface.address.ip
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind((str(own), 0))
            if join:
                probe.setsockopt(
                    socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, socket.inet_aton(MDNS_GROUP) + own.packed
                )
    except OSError:
        return False
    return True


def _has_link(interface: Interface) -> bool:
    """Linux keeps the address, and only clears a flag."""
    if sys.platform == "linux":
        import fcntl

        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe, contextlib.suppress(OSError):
            answer = fcntl.ioctl(probe, _SIOCGIFFLAGS, struct.pack("16s24x", interface.name.encode()))
            return bool(struct.unpack_from("H", answer, 16)[0] & _IFF_RUNNING)
    return True


def check_pinned(pinned: str | None) -> None:
    known = [str(each.address.ip) for each in interfaces()]
    if pinned and pinned not in known and not (read_address(pinned) == pinned and is_loopback(pinned)):
        raise UserError("no_such_address", address=pinned, known=known)


def nearest_first(addresses: Iterable[str]) -> list[str]:
    own = interfaces()

    def distance(address: str) -> int:
        return min(
            (each.rank for each in own if IPv4Address(address) in each.address.network),
            default=Rank.SELF_ASSIGNED,
        )

    return sorted(addresses, key=distance)
