"""Where tables and their pages are on the network, and addresses as people type and paste them."""

import re
import unicodedata
from typing import NamedTuple

from ono99lan.clean_text import clean
from ono99lan.errors import WrongUsage

DEFAULT_PORT = 29999
PHONE_PORT = 29998
# The longest code that a private table can have.
CODE_CHARS = 60
_DOT = r"\s*[.,。]\s*"
_ADDRESS = re.compile(rf"[0-9]{{1,3}}(?:{_DOT}[0-9]{{1,3}}){{3}}")
_PLACE = re.compile(
    rf"""(?: (?P<scheme>[a-z0-9]+):// )?
    (?: (?P<address>{_ADDRESS.pattern}) | (?P<name>[\w.-]+) )
    (?: (?(address) (?:\s*[:;]\s*|\s+) | :) (?P<port>[0-9]+) )?
    (?P<path>[/\#]\S*)? [.,;:]?""",
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)
_AROUND = "\"'`<>()[]“”‘’„«» "
_LONGEST = 500


def place_text(address: str, port: int) -> str:
    """As it is typed after `ono99lan join`."""
    return address if port == DEFAULT_PORT else f"{address}:{port}"


class PhoneLink(NamedTuple):
    """Where one laptop serves the phones' page. The `invitation` stands in for a private table's code."""

    address: str
    port: int
    invitation: str

    @property
    def place(self) -> str:
        return f"{self.address}:{self.port}"

    @property
    def in_groups(self) -> str:
        """The invitation as it is read out."""
        return f"{self.invitation[:4]} {self.invitation[4:]}"

    @property
    def is_loopback(self) -> bool:
        return self.address.startswith("127.")

    @property
    def url(self) -> str:
        return f"http://{self.place}/#{self.invitation}"


class HostAndPort(NamedTuple):
    """`host` is an address, or what may be the name of a computer or a table."""

    host: str
    port: int | None = None


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", clean(text[:_LONGEST], _LONGEST)).strip(_AROUND)


def read_address(text: str) -> str | None:
    """Each number is decimal. The system would take 010 for octal, and reach another computer."""
    if not _ADDRESS.fullmatch(plain := _plain(text)):
        return None
    numbers = [int(each) for each in re.split(_DOT, plain)]
    return ".".join(map(str, numbers)) if max(numbers) < 256 else None


def is_numeric(host: str) -> bool:
    """No computer has such a name, though the system would make some address of it."""
    return re.fullmatch(r"(?i)(.*[.,] ?)?([0-9]+|0x[0-9a-f]*)\.?", host) is not None


def read_place(text: str) -> HostAndPort:
    """Raises WrongUsage for a port that cannot be."""
    plain = _plain(text)
    match = _PLACE.fullmatch(plain)
    if not match or (match["path"] and not (match["scheme"] or match["address"] or match["port"])):
        return HostAndPort(plain)
    host, port = match["address"] or match["name"], match["port"]
    if port and not 0 < int(port) < 65536:
        raise WrongUsage("bad_port", port=port)
    # The link that phones open leads to the right computer, and the wrong port.
    is_for_phones = "#" in (match["path"] or "") or (match["scheme"] and port == str(PHONE_PORT))
    return HostAndPort(read_address(host) or host, int(port) if port and not is_for_phones else None)
