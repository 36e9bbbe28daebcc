"""Rules about the source that import-linter cannot state."""

import ast
import re
from collections import Counter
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
        "own_bot.py",
        "ui/flags.py",
        "ui/screen/toolkit/app.py",
        "ui/screen/toolkit/canvas.py",
    }, written


@pytest.mark.no_cover
def test_nothing_changes_another_objects_list_set_or_dict_by_a_method():
    changing = {
        "append", "appendleft", "extend", "insert", "remove", "pop", "popleft", "popitem", "clear", "sort",
        "reverse", "add", "discard", "update", "setdefault",
    }  # fmt: skip
    containers = {
        ast.unparse(target).removeprefix("self.")
        for _, node in nodes()
        if isinstance(node, ast.Assign | ast.AnnAssign)
        and re.search(r"[:=] (\[|\{|(list|set|dict|deque|Counter)\b)", ast.unparse(node))
        for target in getattr(node, "targets", None) or [node.target]
        if isinstance(node, ast.AnnAssign) or isinstance(target, ast.Attribute)
    }
    changed = [
        f"{path}: {ast.unparse(node.func)}"
        for path, node in nodes()
        if path != "bots/arena.py"
        and isinstance(node, ast.Call)
        and getattr(node.func, "attr", None) in changing
        and isinstance(field := node.func.value, ast.Attribute)
        and field.attr in containers
        and ast.unparse(field.value) != "self"
    ]
    assert "solo_companions" in containers and changed == []


@pytest.mark.no_cover
def test_no_two_types_have_one_name():
    """The public API has short names of its own, and nothing else uses its types by them."""
    names = Counter(
        node.name for path, node in nodes() if isinstance(node, ast.ClassDef) and path != "api.py"
    )
    assert [name for name, times in names.items() if times > 1] == []


@pytest.mark.parametrize(
    ("heading", "transitions"), [("A peer", roles.TRANSITIONS), ("An election", election.TRANSITIONS)]
)
def test_the_states_and_their_changes_are_those_of_the_specification(heading, transitions):
    section = STATES.split(f"## {heading}\n")[1].split("\n## ")[0]
    specified = set(re.findall(r"^\| `([A-Z-]+)` \| `([A-Z-]+)` \|", section, re.M))

    def name(state):
        return re.sub(r"(?<=.)(?=[A-Z])", "-", state.__name__).upper()

    assert specified == {(name(old), name(new)) for old, news in transitions.items() for new in news}
