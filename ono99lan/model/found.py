"""A table that has been found on the network."""

from typing import NamedTuple

from ono99lan.errors import UserError
from ono99lan.model.table import Listing

DEFAULT_PORT = 29999
# The longest code that a private table can have.
CODE_CHARS = 60


def place_text(address: str, port: int) -> str:
    """As it is typed after `ono99lan join`."""
    return address if port == DEFAULT_PORT else f"{address}:{port}"


class Found(NamedTuple):
    """`trouble` is why it cannot be joined."""

    listing: Listing
    address: str
    port: int
    trouble: UserError | None = None

    @property
    def where(self) -> str:
        return place_text(self.address, self.port)
