"""Reads the specification, and words the code's types as it does."""

import json
import re
import types
import typing
from pathlib import Path

import msgspec

from ono99lan.model import fields
from ono99lan.rules import cards, events

V1 = Path(__file__).parents[2] / "protocol" / "v1"
NAMED = {
    "count": events.Count,
    "seat": events.SeatNumber,
    "number": events.Number,
    "card": cards.Card,
    "move": cards.Move,
    "held": events.Held,
    "id": fields.Id,
    "bytes32": fields.Bytes32,
    "signature": fields.Signature,
    "name": fields.Name,
    "table name": fields.TableName,
    "chat": fields.Chat,
    "sentence": fields.Sentence,
    "word": fields.Word,
    "port": fields.Port,
    "ms": fields.Milliseconds,
    "address": fields.Address,
    "bool": bool,
    "bytes": bytes,
    "integer": int,
}


def vectors(name):
    [path] = (V1 / "vectors").glob(f"{name}.json*")
    text = path.read_text("utf-8")
    return [json.loads(line) for line in text.splitlines()] if path.suffix == ".jsonl" else json.loads(text)


def type_words(kind):
    for name, known in NAMED.items():
        if kind == known:
            return name
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.Annotated:
        return type_words(arguments[0])
    if origin in (typing.Union, types.UnionType):
        arguments = [each for each in arguments if each is not msgspec.UnsetType]
        return " or ".join("nil" if each is type(None) else type_words(each) for each in arguments)
    if origin is typing.Literal:
        return " or ".join(f"`{each}`" for each in arguments)
    if origin is tuple:
        inner = type_words(arguments[0])
        return f"array of ({inner})" if " or " in inner else f"array of {inner}"
    return "map" if origin is dict else kind.__name__


def default_words(default):
    return (
        "none" if default is msgspec.UNSET else msgspec.json.encode(default).decode().replace("null", "nil")
    )


def fields_of(kind):
    """Each field's name, type and default, as a row of the spec has them."""
    return [
        (
            each.name,
            type_words(each.type),
            "" if each.required else default_words(each.default),
        )
        for each in msgspec.structs.fields(kind)
    ]


def sections(page):
    """The rows under each third-level heading."""
    parts = re.split(r"^### `(\w+)`.*$", (V1 / page).read_text("utf-8"), flags=re.M)
    return {
        name: [(row[0], row[1], row[2].strip("`")) for row in rows(text.split("\n## ")[0])]
        for name, text in zip(parts[1::2], parts[2::2], strict=True)
    }


def rows(text):
    cells = [
        [cell.strip() for cell in line.split("|")[1:-1]] for line in text.splitlines() if line[:3] == "| `"
    ]
    return [(row[0].strip("`"), *row[1:]) for row in cells]
