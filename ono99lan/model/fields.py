"""The kinds of value that messages and events are made of."""

from typing import Annotated, cast

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from ono99lan.clean_text import clean
from ono99lan.model import limits

Id = Annotated[bytes, Meta(min_length=16, max_length=16)]
Bytes32 = Annotated[bytes, Meta(min_length=32, max_length=32)]
Key = Bytes32
Signature = Annotated[bytes, Meta(min_length=64, max_length=64)]
Name = Annotated[str, Meta(max_length=limits.NAME_CHARS)]
TableName = Annotated[str, Meta(max_length=limits.TABLE_NAME_CHARS)]
Chat = Annotated[str, Meta(max_length=limits.CHAT_CHARS)]
Sentence = Annotated[str, Meta(max_length=limits.SENTENCE_CHARS)]
# A word from a list that later releases may add to.
Word = Annotated[str, Meta(pattern=r"^[a-z0-9_]{1,32}$(?!\n)")]
Port = Annotated[int, Meta(ge=0, le=65535)]
Milliseconds = Annotated[int, Meta(ge=0, le=86_400_000)]
_OCTET = r"(25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])"
Address = Annotated[str, Meta(pattern=rf"^({_OCTET}\.){{3}}{_OCTET}$(?!\n)")]
Addresses = Annotated[tuple[Address, ...], Meta(max_length=limits.ADDRESSES)]
Branches = Annotated[tuple[Id, ...], Meta(max_length=limits.BRANCHES)]


class HasText:
    """A base for records with people's text, which is cleaned as they are made so that nobody can forget."""

    __slots__ = ()

    def __post_init__(self) -> None:
        for field in ("name", "text", "instead"):
            if text := getattr(self, field, None):
                force_setattr(cast(Struct, self), field, clean(text, len(text)))


class Signed(Struct, frozen=True):
    """`body` is one msgpack map, kept as it was sent because the signature covers those very bytes."""

    body: bytes
    signature: Signature


class Contact(Struct, frozen=True):
    """Where a peer listens."""

    key: Key
    addresses: Addresses
    port: Port
