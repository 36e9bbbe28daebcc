"""This computer's addresses, read from its adapters. Its host name may point anywhere."""

import socket
import struct
import sys
from collections.abc import Collection, Iterable
from ipaddress import IPv4Address, IPv4Interface
from typing import NamedTuple

import ifaddr

from ono99lan.errors import UserError
from ono99lan.model import limits

LOOPBACK = "127.0.0.1"
# Bridges to containers and virtual machines, where no friend's laptop is.
_INTERNAL = ("docker", "virbr", "vboxnet", "vmnet", "lxcbr", "lxdbr", "podman", "cni", "virtualbox", "vmware")
# Tunnels and the like: friends may be behind one, but try the Wi-Fi first.
_UNLIKELY = ("tun", "tap", "utun", "wg", "tailscale", "zt", "ppp", "br-", "bridge", "hyper-v", "wireguard")
_SIOCGIFFLAGS, _IFF_RUNNING = 0x8913, 0x40


class Interface(NamedTuple):
    name: str
    address: IPv4Interface

    @property
    def rank(self) -> int:
        name = self.name.lower()
        if self.address.is_loopback:
            return 4
        if name.startswith(_INTERNAL):
            return 3
        return 2 if self.address.is_link_local else int(name.startswith(_UNLIKELY))


def interfaces() -> list[Interface]:
    """Every IPv4 address, the likeliest to reach a friend first."""
    found = [
        Interface(adapter.nice_name, IPv4Interface((ip.ip, ip.network_prefix)))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    return sorted(found, key=lambda each: each.rank)


def own_addresses(pinned: str | None) -> tuple[str, ...]:
    """The addresses to advertise and browse on."""
    if pinned:
        return (pinned,)
    found = interfaces()
    plausible = [each for each in found if each.rank < 3] or [each for each in found if each.rank == 3]
    return tuple(dict.fromkeys(str(each.address.ip) for each in plausible))[: limits.ADDRESSES] or (LOOPBACK,)


def is_loopback(address: str) -> bool:
    return IPv4Address(address).is_loopback


def is_connected(addresses: Collection[str]) -> bool:
    """Whether any of these, our own, is still on a network."""
    ours = [
        each for each in interfaces() if str(each.address.ip) in addresses and not each.address.is_loopback
    ]
    return any(map(_is_up, ours))


def _is_up(interface: Interface) -> bool:
    """With no link, a Mac gives up the address, Windows will not bind to it, and Linux clears a flag."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind((str(interface.address.ip), 0))
            if sys.platform == "linux":
                import fcntl

                answer = fcntl.ioctl(probe, _SIOCGIFFLAGS, struct.pack("16s24x", interface.name.encode()))
                return bool(struct.unpack_from("H", answer, 16)[0] & _IFF_RUNNING)
    except OSError:
        return False
    return True


def check_pinned(pinned: str | None) -> None:
    known = [str(each.address.ip) for each in interfaces()]
    if pinned and pinned not in known and not (is_address(pinned) and IPv4Address(pinned).is_loopback):
        raise UserError("no_such_address", address=pinned, known=known)


def is_address(text: str) -> bool:
    try:
        IPv4Address(text)
    except ValueError:
        return False
    return True


def nearest_first(addresses: Iterable[str]) -> list[str]:
    own = interfaces()

    def distance(address: str) -> int:
        return min((each.rank for each in own if IPv4Address(address) in each.address.network), default=2)

    return sorted(addresses, key=distance)
