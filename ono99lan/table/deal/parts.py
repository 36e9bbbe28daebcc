"""The dealer's contribution, the one secret of a hand, in parts that most of the voters can put together."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from random import Random

from ono99lan.table.deal import shamir
from ono99lan.wire.messages import DeckPart

_Y_BYTES = 33
_FEWEST_VOTERS = 3


def parts_for(
    voters: Sequence[bytes], host: bytes, contribution: bytes, snapshot: bytes, rng: Random
) -> dict[bytes, DeckPart]:
    """By key. Of two voters, the guest gets none: only the whole secret would be of any use to it."""
    secret = int.from_bytes(contribution, "big")
    # The host knows it anyway, and so can give it to a successor even if its journal has lost the cards.
    parts = {host: DeckPart(snapshot, rng.randbytes(16), 1, 1, secret.to_bytes(_Y_BYTES, "big"))}
    if len(voters) >= _FEWEST_VOTERS:
        guests, needed = [key for key in voters if key != host], len(voters) // 2 + 1
        sharing = rng.randbytes(16)
        for key, (x, y) in zip(guests, shamir.split(secret, needed, len(guests), rng), strict=True):
            parts[key] = DeckPart(snapshot, sharing, needed, x, y.to_bytes(_Y_BYTES, "big"))
    return parts


def contributions_from(shown: Iterable[Iterable[DeckPart]], snapshot: bytes) -> Iterator[bytes]:
    """Every value that some of the voters' parts give. Only the dealer's commitment says which is right."""
    sharings: dict[tuple[bytes, int], list[shamir.Point]] = defaultdict(list)
    for parts in shown:
        # One point of a sharing from each voter, so that a liar cannot multiply the subsets to try.
        points = {(each.sharing, each.needed): each for each in parts if each.snapshot == snapshot}
        for sharing, part in points.items():
            sharings[sharing].append((part.x, int.from_bytes(part.y, "big")))
    for (_, needed), found in sharings.items():
        for subset in combinations(found, needed):
            if len(dict(subset)) == needed and (secret := shamir.combine(subset)) < 2**256:
                yield secret.to_bytes(32, "big")
