"""A table that has been found on the network."""

from typing import NamedTuple

from ono99lan.addresses import place_text
from ono99lan.errors import UserError
from ono99lan.model.table import Listing


class Found(NamedTuple):
    """`trouble` is why it cannot be joined."""

    listing: Listing
    address: str
    port: int
    trouble: UserError | None = None

    @property
    def where(self) -> str:
        return place_text(self.address, self.port)
