"""A table's listing as an mDNS TXT record."""

from collections.abc import Mapping

from ono99lan.clean_text import clean
from ono99lan.model import limits
from ono99lan.model.error_codes import ProtocolError
from ono99lan.model.table import Listing
from ono99lan.wire.frames import typed
from ono99lan.wire.messages import VERSIONS

SERVICE = "_ono99lan._tcp.local."


def to_txt(listing: Listing) -> dict[str, str]:
    return {
        "v": ",".join(map(str, VERSIONS)),
        "id": listing.id.hex(),
        # 40 characters are at most 160 bytes, so this fits the 255 of an entry.
        "name": listing.name,
        "players": str(listing.players),
        "seats": str(listing.seats),
        "edition": listing.edition,
        "locked": str(int(listing.locked)),
        "playing": str(int(listing.playing)),
    }


def lost_txt(table: bytes) -> dict[str, str]:
    """With no `id` or `name`, it is in nobody's list of tables."""
    return {"lost": table.hex()}


def leads_to(record: Mapping[bytes, bytes | None], table: bytes) -> bool:
    return table.hex().encode() in (record.get(b"id"), record.get(b"lost"))


def from_txt(record: Mapping[bytes, bytes | None]) -> Listing | None:
    """None unless the record makes sense: anybody can advertise anything."""
    text = {key.lower(): (value or b"").decode(errors="replace") for key, value in record.items()}
    try:
        fields = {
            "id": bytes.fromhex(text[b"id"]),
            "name": clean(text[b"name"], limits.TABLE_NAME_CHARS) or "?",
            "players": int(text.get(b"players", 0)),
            "seats": int(text.get(b"seats", 0)),
            "edition": text.get(b"edition", "unknown"),
            "locked": text.get(b"locked") == "1",
            "playing": text.get(b"playing") == "1",
        }
        return typed(fields, Listing)
    except (KeyError, ValueError, ProtocolError):
        return None
