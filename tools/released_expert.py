"""The first release's expert, read from this repository's history, as one more player for the arena."""

import re
import subprocess
import sys
from functools import cache
from types import ModuleType

from environment import ROOT

COMMIT = "1915bf9"
# Each imports only those before it.
MODULES = ("habits", "reading", "guess", "playout", "expert")


@cache
def released_expert():
    """Raises OSError or CalledProcessError where there is no git, or no such commit."""
    for name in MODULES:
        show = ["git", "-C", ROOT, "show", f"{COMMIT}:ono99lan/bots/{name}.py"]
        source = subprocess.run(show, capture_output=True, encoding="utf-8", check=True).stdout
        module = sys.modules[f"released_{name}"] = ModuleType(f"released_{name}")
        exec(re.sub(rf"ono99lan\.bots\.(?={'|'.join(MODULES)})", "released_", source), vars(module))
    return module.expert_move
