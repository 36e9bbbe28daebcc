"""The JSON Schema of everything on the wire, made from the types."""

from typing import Any

import msgspec

from ono99lan.wire.frames import EVENTS, MESSAGES, ORDERS
from ono99lan.wire.messages import EntryBody, ReceiptBody


def json_schema() -> dict[str, Any]:
    groups: dict[str, list[type]] = {
        "message": list(MESSAGES.values()),
        "event": list(EVENTS.values()),
        "order": list(ORDERS.values()),
    }
    kinds = [*groups["message"], *groups["event"], *groups["order"], EntryBody, ReceiptBody]
    _, definitions = msgspec.json.schema_components(kinds)
    for definition in definitions.values():
        # Docstrings are for this code's readers. The spec has the meanings.
        definition.pop("description", None)
        for field in definition["properties"].values():
            # msgspec's own order changes between its releases.
            field.get("anyOf", []).sort(key=lambda choice: choice == {"type": "null"})
    for group, members in groups.items():
        definitions[group] = {"oneOf": [{"$ref": f"#/$defs/{each.__name__}"} for each in members]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "ono99lan protocol v1, with msgpack's bin written as base64",
        "$ref": "#/$defs/message",
        "$defs": definitions,
    }
