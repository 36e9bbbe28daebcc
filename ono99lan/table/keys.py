"""Ed25519 signatures. Each covers a purpose and a table, so that none can be used for something else."""

from typing import Literal

from ono99lan.model.fields import Signed
from ono99lan.table.records import Identity

Purpose = Literal["listener", "caller", "entry", "receipt"]


def signed_bytes(purpose: Purpose, table: bytes, body: bytes) -> bytes:
    return b"ono99lan/1 %b\0%b%b" % (purpose.encode(), table, body)


class Keys:
    """One peer's key pair for one table. A solo game signs nothing, and so loads no cryptography."""

    def __init__(self, secret: bytes, table: bytes, solo: bool = False) -> None:
        self._table = table
        self._private = None
        self.public = bytes(32)
        if not solo:
            from nacl.signing import SigningKey

            self._private = SigningKey(secret)
            self.public = bytes(self._private.verify_key)

    def sign(self, purpose: Purpose, body: bytes) -> Signed:
        if self._private is None:
            return Signed(body, bytes(64))
        return Signed(body, self._private.sign(signed_bytes(purpose, self._table, body)).signature)


def keys_of(identity: Identity) -> Keys:
    return Keys(identity.secret_key, identity.table, identity.solo)


def is_signed(key: bytes, purpose: Purpose, table: bytes, signed: Signed) -> bool:
    from nacl.exceptions import CryptoError
    from nacl.signing import VerifyKey

    try:
        VerifyKey(key).verify(signed_bytes(purpose, table, signed.body), signed.signature)
    except CryptoError:
        return False
    return True
