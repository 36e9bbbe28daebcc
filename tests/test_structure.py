"""Rules about the source that import-linter cannot state."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

from ono99lan.table import roles
from ono99lan.table.succession import election
from tests.support.source import nodes

STATES = (Path(__file__).parents[1] / "protocol" / "v1" / "states.md").read_text("utf-8")


def test_there_is_no_import_circle_even_for_types():
    graph = grimp.build_graph("ono99lan", cache_dir=None)
    order = TopologicalSorter({each: graph.find_modules_directly_imported_by(each) for each in graph.modules})
    assert len([*order.static_order()]) == len(graph.modules)


@pytest.mark.no_cover
def test_nothing_writes_another_objects_fields():
    def is_anothers(node):
        return isinstance(node, ast.Attribute) and ast.unparse(node.value) != "self"

    written = [
        f"{path}: {ast.unparse(node)}"
        for path, node in nodes()
        # Its tallies live for one run.
        if path != "bots/arena.py"
        and isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        and (is_anothers(node) or (isinstance(node, ast.Subscript) and is_anothers(node.value)))
    ]
    # These belong to libraries, which offer no other way.
    assert {each.partition(":")[0] for each in written} <= {
        "net/tls.py",
        "ui/flags.py",
        "ui/screen/toolkit/app.py",
        "ui/screen/toolkit/canvas.py",
    }, written


@pytest.mark.parametrize(
    ("heading", "transitions"), [("A peer", roles.TRANSITIONS), ("An election", election.TRANSITIONS)]
)
def test_the_states_and_their_changes_are_those_of_the_specification(heading, transitions):
    section = STATES.split(f"## {heading}\n")[1].split("\n## ")[0]
    specified = set(re.findall(r"^\| `([A-Z-]+)` \| `([A-Z-]+)` \|", section, re.M))

    def name(state):
        return re.sub(r"(?<=.)(?=[A-Z])", "-", state.__name__).upper()

    assert specified == {(name(old), name(new)) for old, news in transitions.items() for new in news}
