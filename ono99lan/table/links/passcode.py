"""The code of a private table: making one, and proving it with SPAKE2 without giving it away."""

import hmac
import unicodedata
from random import Random
from typing import Literal

from ono99lan.model.error_codes import ProtocolError

# Short, known to children, and with one spelling each.
_WORDS = """
    acorn apple arrow badger banana basket beetle bench bird blanket boat bottle bridge bucket butter cabin
    cake camel candle carrot castle cherry chicken circus cloud coffee comet cookie crab crown daisy desk
    dolphin dragon drum duck eagle elbow engine falcon farm feather finger fish flag forest fox frog garden
    ghost ginger goat grape hammer helmet hippo honey igloo jacket jelly jungle kettle kitten koala ladder
    lamp lemon lion lizard magnet mango melon milk monkey moon muffin music noodle ocean olive onion orange
    otter owl panda paper parrot peach pencil penguin pepper piano pillow pirate pizza planet pocket pony
    potato pumpkin puppy rabbit radio river robot rocket salad shark sheep silver snake snow sock spider
    spoon star sugar tiger toast tomato tulip turtle violin wagon walrus window wizard zebra
"""


def make_code(rng: Random) -> str:
    words = _WORDS.split()
    return f"{rng.choice(words)} {rng.choice(words)} {rng.randrange(10, 100)}"


def plain_code(code: str) -> bytes:
    """Only letters and digits count, in any case."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", code).casefold())).encode()


class CodeProof:
    """One side of one try. `binding` ties it to this connection, its certificate and both keys."""

    def __init__(self, side: Literal["caller", "listener"], code: str, binding: bytes, rng: Random) -> None:
        from spake2 import SPAKE2_A, SPAKE2_B

        self._pake = (SPAKE2_A if side == "caller" else SPAKE2_B)(
            plain_code(code), idA=b"caller" + binding, idB=b"listener" + binding, entropy_f=rng.randbytes
        )
        self.message: bytes = self._pake.start()

    def proofs(self, theirs: bytes) -> tuple[bytes, bytes]:
        """The caller's proof and the listener's."""
        try:
            key = self._pake.finish(theirs)
        except Exception:  # spake2 has no one error for a bad point: some are bare Exceptions and asserts
            raise ProtocolError("malformed", "a bad SPAKE2 message") from None
        return hmac.digest(key, b"caller", "sha256"), hmac.digest(key, b"listener", "sha256")
