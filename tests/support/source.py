import ast
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[2] / "ono99lan"


@cache
def nodes():
    """Every node of the package's syntax, with its file's path inside the package."""
    return [
        (path.relative_to(PACKAGE).as_posix(), node)
        for path in sorted(PACKAGE.rglob("*.py"))
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
    ]
