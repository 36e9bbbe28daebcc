"""Whose chat one seat hides. It goes by the person and not the name, and is kept in the journal."""

from typing import NamedTuple

from msgspec.structs import replace

from ono99lan.model.seat_view import SeatView
from ono99lan.peer.peer import Peer
from ono99lan.table.records import Mute

_MOST_MUTES = 64


class _Speaker(NamedTuple):
    """Somebody who can chat. A host need not tell a watcher's `key`, and a phone has no `address`."""

    name: str
    key: bytes | None
    address: str | None
    is_here: bool = True

    def is_in(self, mute: Mute) -> bool:
        return self.key == mute.key if self.key and mute.key else self.name == mute.name


def _speakers(view: SeatView) -> list[_Speaker]:
    found = [_Speaker(each.name, each.key or None, each.address or None) for each in view.watchers]
    for seat, player in enumerate(view.table.players):
        if player.key and seat not in view.own_seats:
            contact = view.table.contact_of(player.key)
            address = contact.addresses[0] if contact and contact.addresses else None
            found.append(_Speaker(player.name, player.key, address, player.status == "here"))
    return found


def _muted_by(mute: Mute, view: SeatView) -> list[str]:
    """Name those whom a mute hides. A new name makes a new key, so once they go it covers their computer."""
    speakers = _speakers(view)
    address = None if any(each.is_in(mute) and each.is_here for each in speakers) else mute.address
    return [each.name for each in speakers if each.is_in(mute) or (address and each.address == address)]


class Mutes:
    def __init__(self, peer: Peer, key: bytes) -> None:
        self._peer, self._key = peer, key

    @property
    def _own(self) -> list[Mute]:
        return [each for each in self._peer.carried.mutes if each.by == self._key]

    def _keep(self, own: list[Mute]) -> None:
        others = [each for each in self._peer.carried.mutes if each.by != self._key]
        if own != self._own:
            self._peer.remember(replace(self._peer.carried, mutes=(*others, *own)[-_MOST_MUTES:]))

    def names(self, view: SeatView) -> frozenset[str]:
        return frozenset(name for mute in self._own for name in _muted_by(mute, view))

    def change(self, view: SeatView, name: str, is_muted: bool) -> None:
        new = [Mute(self._key, name, each.key, each.address) for each in _speakers(view) if each.name == name]
        others = [each for each in self._own if name not in _muted_by(each, view)]
        self._keep([*others, *new] if is_muted else others)

    def follow(self, view: SeatView) -> None:
        """Note where each muted person is now, for they may come from another address tomorrow."""

        def followed(mute: Mute) -> Mute:
            addresses = (each.address for each in _speakers(view) if each.is_in(mute) and each.is_here)
            return replace(mute, address=next(addresses, None) or mute.address)

        self._keep([*map(followed, self._own)])
