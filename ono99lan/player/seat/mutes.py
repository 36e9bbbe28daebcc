"""Whose chat one seat hides. It goes by the person and not the name, and is kept in the journal."""

from typing import NamedTuple

from msgspec.structs import replace

from ono99lan.model.seat_view import SeatView
from ono99lan.peer.peer import Peer
from ono99lan.table.records import Mute

_MOST_MUTES = 64
_MOST_NEIGHBOURS = 32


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
    for player in view.table.players:
        if player.key:
            contact = view.table.contact_of(player.key)
            address = contact.addresses[0] if contact and contact.addresses else None
            found.append(_Speaker(player.name, player.key, address, player.status == "here"))
    return found


def _muted_by(mute: Mute, speakers: list[_Speaker]) -> list[_Speaker]:
    """Joining under a new name makes a new key, so whoever replaces them at their computer is muted too."""
    same = [each for each in speakers if each.is_in(mute)]
    if any(each.is_here for each in same):
        return same
    replacing = [each for each in speakers if mute.address and each.address == mute.address]
    return same + [each for each in replacing if each.key not in mute.neighbours]


def _with_neighbours(mute: Mute, speakers: list[_Speaker]) -> Mute:
    """A player's address is told a moment after their seat, so those with none count too."""
    others = [each.key for each in speakers if each.key and each.address in (mute.address, None)]
    keys = dict.fromkeys(key for key in (*others, *mute.neighbours) if mute.address and key != mute.key)
    return replace(mute, neighbours=tuple(keys)[:_MOST_NEIGHBOURS])


def _followed(mute: Mute, speakers: list[_Speaker]) -> Mute:
    person = next((each for each in speakers if each.is_in(mute) and each.is_here), None)
    return (
        _with_neighbours(replace(mute, address=person.address or mute.address), speakers) if person else mute
    )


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
        return frozenset(each.name for mute in self._own for each in _muted_by(mute, _speakers(view)))

    def change(self, view: SeatView, name: str, is_muted: bool) -> None:
        speakers = _speakers(view)
        for speaker in (each for each in speakers if each.name == name):
            own = [_with_neighbours(each, [speaker]) for each in self._own if not speaker.is_in(each)]
            new = Mute(self._key, speaker.name, speaker.key, speaker.address)
            self._keep([*own, _with_neighbours(new, speakers)] if is_muted else own)

    def follow(self, view: SeatView) -> None:
        """Called with each view. Whoever is here at the same time as a muted person is somebody else."""
        self._keep([_followed(each, _speakers(view)) for each in self._own])
