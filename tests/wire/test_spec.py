"""The specification and the code must say the same."""

import json
import re
from hashlib import sha256
from typing import get_args

import jsonschema
import msgspec
import pytest

from ono99lan.addresses import DEFAULT_PORT
from ono99lan.model import error_codes as codes
from ono99lan.model import limits
from ono99lan.model.table import Listing
from ono99lan.rules.editions import EDITIONS, KNOWN_RULES
from ono99lan.wire.fallback_text import GOODBYES, REFUSALS
from ono99lan.wire.frames import EVENTS, MESSAGES, ORDERS
from ono99lan.wire.messages import EntryBody, ReceiptBody
from ono99lan.wire.txt import SERVICE, to_txt
from tools.harness.schema import json_schema
from tools.harness.spec import NAMED, V1, fields_of, rows, sections, vectors


def page(name):
    return (V1 / name).read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "kinds"), [("messages.md", MESSAGES), ("events.md", EVENTS), ("orders.md", ORDERS)]
)
def test_every_map_is_specified_key_by_key(name, kinds):
    assert sections(name) == {tag: fields_of(kind) for tag, kind in kinds.items()}


def test_every_record_is_specified_key_by_key():
    outer = [*MESSAGES.values(), *EVENTS.values(), *ORDERS.values()]
    found = {}

    def visit(kind):
        if isinstance(kind, type) and issubclass(kind, msgspec.Struct):
            if kind not in outer:
                found[kind.__name__] = fields_of(kind)
            for field in msgspec.structs.fields(kind):
                visit(field.type)
        for inner in get_args(kind):
            visit(inner)

    for kind in (*outer, EntryBody, ReceiptBody):
        visit(kind)
    assert sections("records.md") == found


def test_every_message_has_its_place_in_the_states():
    text = page("states.md") + page("handshake.md") + page("succession.md") + page("splits.md")
    assert [tag for tag in MESSAGES if not re.search(rf"\b{tag}\b", text)] == []


def test_the_limits_agree():
    specified = {row[0]: float(row[1]) for row in rows(page("limits.md"))}
    assert specified == {name: value for name, value in vars(limits).items() if name.isupper()}


def test_the_codes_agree():
    refusals, goodbyes = page("errors.md").split("## Goodbyes")
    assert {row[0] for row in rows(refusals)} == set(REFUSALS) == set(get_args(codes.RefusalCode))
    assert {row[0] for row in rows(goodbyes)} == set(GOODBYES) == set(get_args(codes.GoodbyeCode))
    assert {row[0] for row in rows(goodbyes) if row[1] == "yes"} == set(codes.FINAL_GOODBYES)


def test_the_types_and_the_rules_are_all_named():
    assert {row[0] for row in rows(page("framing.md"))} == set(NAMED)
    assert [rule for rule in (*KNOWN_RULES, *EDITIONS) if f"`{rule}`" not in page("game.md")] == []


def test_the_discovery_record_agrees():
    text = page("discovery.md")
    example = Listing(bytes(range(16)), "Kitchen", 2, 8, "classic", False, False)
    assert {row[0]: row[1].strip("`") for row in rows(text)} == to_txt(example)
    assert SERVICE in text
    assert str(DEFAULT_PORT) in text


def test_the_schema_is_the_one_that_the_types_give():
    assert json.loads(page("schema.json")) == json.loads(json.dumps(json_schema())), "run tools/schema.py"


@pytest.mark.parametrize("group", ["message", "event"])
def test_the_schema_takes_the_vectors_and_not_a_wrong_type(group):
    schema = jsonschema.Draft202012Validator(json.loads(page("schema.json")) | {"$ref": f"#/$defs/{group}"})
    for vector in vectors(f"{group}s"):
        schema.validate(vector["json"])
        for key in vector["json"]:
            assert not schema.is_valid(vector["json"] | {key: 0.5})


def test_links_lead_somewhere():
    root = V1.parents[1]
    for path in [root / "README.md", *root.glob("docs/*.md"), *root.glob("protocol/**/*.md")]:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
            linked = path.parent / target if target else path
            assert linked.exists(), f"{path} links to {target}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.M)
                assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_the_vectors_are_frozen():
    """A later release adds to the lists. It never changes what they began with."""
    first = {"messages": 33, "events": 29, "refused": 23, "rules": 10}
    names = ("messages", "events", "refused", "shuffle", "seat_proof", "code", "hand", "rules")
    frozen = [vectors(name)[: first[name]] if name in first else vectors(name) for name in names]
    digest = sha256(json.dumps(frozen, sort_keys=True).encode())
    assert digest.hexdigest()[:16] == "59b22a2ac5510018"
